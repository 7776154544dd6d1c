//! Telling the compiler which way a test mostly goes, so that the usual way is straight and its code lies together.

#[inline(always)]
pub(crate) fn rarely(holds: bool) -> bool {
    if holds {
        std::hint::cold_path();
    }
    holds
}
