//! A set of small values, such as physical cards or seats, that answers in constant time.

use crate::value::Word;

const INLINE: usize = 8;
/// Every physical card is below this.
const LIMIT: Word = 1 << 16;

#[derive(Debug, Clone, Default)]
pub(crate) struct ItemSet {
    /// An ordinary deck fits here, with no allocation.
    low: [u64; INLINE],
    high: Vec<u64>,
}

impl ItemSet {
    /// False if it was there already, or is no small value.
    #[inline]
    pub fn insert(&mut self, item: Word) -> bool {
        let Some((index, bit)) = place(item) else { return false };
        let bits = self.low.get_mut(index).unwrap_or_else(|| {
            self.high.resize(self.high.len().max(index - INLINE + 1), 0);
            &mut self.high[index - INLINE]
        });
        std::mem::replace(bits, *bits | bit) & bit == 0
    }

    #[inline]
    pub fn contains(&self, item: Word) -> bool {
        place(item).is_some_and(|(index, bit)| {
            self.low.get(index).or_else(|| self.high.get(index - INLINE)).is_some_and(|bits| bits & bit != 0)
        })
    }
}

#[inline]
fn place(item: Word) -> Option<(usize, u64)> {
    (0..LIMIT).contains(&item).then(|| ((item >> 6) as usize, 1 << (item & 63)))
}

impl FromIterator<Word> for ItemSet {
    fn from_iter<I: IntoIterator<Item = Word>>(items: I) -> Self {
        let mut set = Self::default();
        for item in items {
            set.insert(item);
        }
        set
    }
}
