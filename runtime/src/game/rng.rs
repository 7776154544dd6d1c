//! Seeded randomness. Range sampling and shuffling are ours, so that no library update can change a game.

use std::fmt;

use rand_chacha::ChaCha20Rng;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

/// A seed that cannot be worked out from what is dealt, as a number's can. It is written as 64 hexadecimal digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct SecretSeed(pub [u8; 32]);

impl fmt::Display for SecretSeed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

#[derive(Debug, Clone)]
pub(crate) enum Rng {
    Quick(Pcg32),
    Secret(Box<ChaCha20Rng>),
    Inert,
}

impl Rng {
    /// Each stream of one seed is a separate sequence.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self::Quick(Pcg32::new(Self::mix(seed ^ Self::mix(stream)), stream))
    }

    pub fn secret(seed: SecretSeed) -> Self {
        Self::Secret(Box::new(ChaCha20Rng::from_seed(seed.0)))
    }

    /// For scenarios: leaves every order as it is, and always picks the first.
    pub fn inert() -> Self {
        Self::Inert
    }

    /// The SplitMix64 finaliser, which makes neighbouring seeds unrelated.
    #[inline]
    pub fn mix(value: u64) -> u64 {
        let value = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        value ^ value >> 31
    }

    /// Uniform in `0..bound` by multiplying and rejecting; 0 if the range is empty.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        match self {
            Self::Quick(generator) => below(generator, bound),
            Self::Secret(generator) => secretly_below(generator, bound),
            Self::Inert => 0,
        }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..if matches!(self, Self::Inert) { 0 } else { items.len() }).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[inline(always)]
fn below(generator: &mut impl RngCore, bound: usize) -> usize {
    let bound = bound as u32;
    loop {
        let product = u64::from(generator.next_u32()) * u64::from(bound);
        if product as u32 >= bound || product as u32 >= bound.wrapping_neg() % bound {
            return (product >> 32) as usize;
        }
    }
}

#[cold]
#[inline(never)]
fn secretly_below(generator: &mut ChaCha20Rng, bound: usize) -> usize {
    below(generator, bound)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The block of ChaCha20 for a key of zeros begins 76 b8 e0 ad a0 f1 3d 90.
    #[test]
    fn a_secret_seed_drives_chacha20() {
        let mut rng = Rng::secret(SecretSeed([0; 32]));
        assert_eq!([rng.below(1 << 16), rng.below(1 << 16)], [0xade0, 0x903d]);
    }

    #[test]
    fn every_order_of_three_is_about_equally_likely() {
        let mut rng = Rng::new(1, 0);
        let mut counts = std::collections::BTreeMap::new();
        for _ in 0..6000 {
            let mut items = [0, 1, 2];
            rng.shuffle(&mut items);
            *counts.entry(items).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 6);
        assert!(counts.values().all(|count| (900..1100).contains(count)), "{counts:?}");
    }
}
