//! The words of the heap from before the present turn, which clones of a game share.
//!
//! Invariant: a word keeps its address. Sharing decides whether a write copies first, and packing whether a read
//! unpacks first, and nothing else, so a clone cannot differ from its original.

use std::sync::{Arc, OnceLock};

use super::packing::Packed;
use crate::value::Word;

/// In words. A clone that reaches a new turn copies one volume at most, however long the game has been.
const VOLUME: usize = 1 << 14;
/// Room for the turn that fills a volume.
const OVERRUN: usize = 1 << 12;
/// The fewest words that are worth packing.
const THIN_VOLUME: usize = 1 << 9;

#[derive(Debug, Clone, Default)]
pub(super) struct Past {
    full: Arc<Vec<Volume>>,
    /// The address of the first word that is in no full volume.
    start: u32,
    last: Arc<Vec<Word>>,
    /// A game that gets packed would rather be small than have room ready.
    is_packed: bool,
}

#[derive(Debug, Clone)]
struct Volume {
    /// The address of its first word.
    start: u32,
    words: Words,
}

#[derive(Debug, Clone)]
enum Words {
    Plain(Arc<Vec<Word>>),
    /// With the words themselves, if they have been read since.
    Packed(Packed, Arc<OnceLock<Vec<Word>>>),
}

impl Past {
    /// The words stay together.
    pub fn append(&mut self, words: &[Word]) {
        if self.last.len() >= VOLUME {
            self.close_volume();
        }
        let last = Arc::make_mut(&mut self.last);
        if !self.is_packed {
            last.reserve(VOLUME + OVERRUN - last.len());
        }
        last.extend_from_slice(words);
    }

    fn close_volume(&mut self) {
        let (start, words) = (self.start, std::mem::take(&mut self.last));
        self.start += words.len() as u32;
        Arc::make_mut(&mut self.full).push(Volume { start, words: Words::Plain(words) });
    }

    /// Packs all but the last few words, and lets go of what reading has unpacked.
    pub fn pack(&mut self) {
        self.is_packed = true;
        if self.last.len() >= THIN_VOLUME {
            self.close_volume();
        }
        for Volume { start, words } in Arc::make_mut(&mut self.full) {
            match words {
                Words::Plain(plain) => *words = Words::Packed(Packed::new(plain, *start), Arc::default()),
                Words::Packed(_, read) if read.get().is_some() => *read = Arc::default(),
                Words::Packed(..) => {}
            }
        }
    }

    /// The words from an address to the end of its volume.
    #[inline]
    pub fn onward(&self, address: u32) -> &[Word] {
        let (start, words) = match self.full_volume(address) {
            Some(index) => (self.full[index].start, self.full[index].words.read()),
            None => (self.start, &self.last[..]),
        };
        words.get((address - start) as usize..).unwrap_or_default()
    }

    pub fn write(&mut self, address: u32, word: Word) {
        let (start, words) = match self.full_volume(address) {
            Some(index) => (self.full[index].start, Arc::make_mut(&mut self.full)[index].words.edit()),
            None => (self.start, Arc::make_mut(&mut self.last)),
        };
        if let Some(slot) = words.get_mut((address - start) as usize) {
            *slot = word;
        }
    }

    #[inline]
    fn full_volume(&self, address: u32) -> Option<usize> {
        (address < self.start).then(|| self.full.partition_point(|volume| volume.start <= address) - 1)
    }
}

impl Words {
    #[inline]
    fn read(&self) -> &[Word] {
        match self {
            Self::Plain(words) => words,
            Self::Packed(packed, read) => read.get_or_init(|| packed.unpack()),
        }
    }

    fn edit(&mut self) -> &mut Vec<Word> {
        match self {
            Self::Plain(words) => Arc::make_mut(words),
            Self::Packed(packed, _) => {
                *self = Self::Plain(Arc::new(packed.unpack()));
                self.edit()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_is_found_and_a_write_reaches_no_other_clone() {
        for (is_packed, volumes) in [(false, 2), (true, 71)] {
            let (mut past, words) = (Past::default(), Vec::from_iter(0..50_000));
            for turn in words.chunks(700) {
                past.append(turn);
                is_packed.then(|| past.pack());
            }
            let mut clone = past.clone();
            (0..50_000).step_by(999).for_each(|address| clone.write(address, -1));
            is_packed.then(|| clone.pack());
            for address in 0..50_000 {
                assert_eq!(past.onward(address)[0], Word::from(address));
                assert_eq!(clone.onward(address)[0], if address % 999 == 0 { -1 } else { address.into() });
            }
            assert_eq!((past.full.len(), past.onward(50_000)), (volumes, &[][..]));
        }
    }

    #[test]
    fn packing_again_lets_go_of_what_was_read() {
        let mut past = Past::default();
        past.append(&[7; THIN_VOLUME]);
        past.pack();
        assert_eq!(past.onward(1), [7; THIN_VOLUME - 1]);
        past.pack();
        assert!(matches!(&past.full[0].words, Words::Packed(_, read) if read.get().is_none()));
    }
}
