//! Seeded randomness. Range sampling and shuffling are ours, so that no library update can change a game.

use rand_core::RngCore;
use rand_pcg::Pcg32;

#[derive(Debug, Clone)]
pub(crate) struct Rng(Option<Pcg32>);

impl Rng {
    /// Each stream of one seed is a separate sequence.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Some(Pcg32::new(Self::mix(seed ^ Self::mix(stream)), stream)))
    }

    /// For scenarios: leaves every order as it is, and always picks the first.
    pub fn inert() -> Self {
        Self(None)
    }

    /// The SplitMix64 finaliser, which makes neighbouring seeds unrelated.
    pub fn mix(value: u64) -> u64 {
        let value = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        value ^ value >> 31
    }

    /// Uniform in `0..bound` by multiplying and rejecting; 0 if the range is empty.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let Some(generator) = &mut self.0 else { return 0 };
        let bound = bound as u32;
        loop {
            let product = u64::from(generator.next_u32()) * u64::from(bound);
            if product as u32 >= bound || product as u32 >= bound.wrapping_neg() % bound {
                return (product >> 32) as usize;
            }
        }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..if self.0.is_some() { items.len() } else { 0 }).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
