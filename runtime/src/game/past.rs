//! The words of the heap from before the present turn, which clones of a game share.
//!
//! Invariant: where a word lies depends only on what was appended. Sharing decides whether a write copies first, and
//! nothing else, so a clone cannot differ from its original.

use std::sync::Arc;

use crate::value::Word;

/// In words. A clone that reaches a new turn copies one volume at most, however long the game has been.
const VOLUME: usize = 1 << 14;
/// Room for the turn that fills a volume.
const OVERRUN: usize = 1 << 12;

#[derive(Debug, Clone, Default)]
pub(super) struct Past {
    full: Arc<Vec<Volume>>,
    last: Volume,
}

#[derive(Debug, Clone, Default)]
struct Volume {
    /// The address of its first word.
    start: u32,
    words: Arc<Vec<Word>>,
}

impl Past {
    /// The words stay together.
    pub fn append(&mut self, words: &[Word]) {
        if self.last.words.len() >= VOLUME {
            let next = Volume { start: self.last.start + self.last.words.len() as u32, words: Arc::default() };
            Arc::make_mut(&mut self.full).push(std::mem::replace(&mut self.last, next));
        }
        let last = Arc::make_mut(&mut self.last.words);
        last.reserve(VOLUME + OVERRUN - last.len());
        last.extend_from_slice(words);
    }

    /// The words from an address to the end of its volume.
    #[inline]
    pub fn onward(&self, address: u32) -> &[Word] {
        let volume = self.full_volume(address).map_or(&self.last, |index| &self.full[index]);
        volume.words.get((address - volume.start) as usize..).unwrap_or_default()
    }

    pub fn write(&mut self, address: u32, word: Word) {
        let volume = match self.full_volume(address) {
            Some(index) => &mut Arc::make_mut(&mut self.full)[index],
            None => &mut self.last,
        };
        if let Some(slot) = Arc::make_mut(&mut volume.words).get_mut((address - volume.start) as usize) {
            *slot = word;
        }
    }

    #[inline]
    fn full_volume(&self, address: u32) -> Option<usize> {
        (address < self.last.start).then(|| self.full.partition_point(|volume| volume.start <= address) - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_is_found_and_a_write_reaches_no_other_clone() {
        let (mut past, words) = (Past::default(), Vec::from_iter(0..50_000));
        words.chunks(700).for_each(|turn| past.append(turn));
        let mut clone = past.clone();
        (0..50_000).step_by(999).for_each(|address| clone.write(address, -1));
        for address in 0..50_000 {
            assert_eq!(past.onward(address)[0], Word::from(address));
            assert_eq!(clone.onward(address)[0], if address % 999 == 0 { -1 } else { address.into() });
        }
        assert_eq!((past.full.len(), past.onward(50_000)), (2, &[][..]));
    }
}
