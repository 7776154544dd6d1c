//! Words of the heap in about a sixth of the room, for a game that is kept waiting.

use std::sync::Arc;

use crate::value::{NONE, Word};

/// Most fields of most records hold one of these, and take two bits. Any other word follows in as few bytes as it needs.
const USUAL: [Word; 3] = [0, 1, NONE];
const PER_BYTE: usize = 4;

#[derive(Debug, Clone)]
pub(super) struct Packed(Arc<[u8]>);

impl Packed {
    pub fn new(words: &[Word]) -> Self {
        let code = |word: &Word| USUAL.iter().position(|usual| usual == word).unwrap_or(USUAL.len()) as u8;
        let byte = |words: &[Word]| words.iter().rfold(0, |byte, word| byte << 2 | code(word));
        let codes: Vec<u8> = words.chunks(PER_BYTE).map(byte).collect();
        let others: Vec<u64> = words.iter().filter(|word| !USUAL.contains(word)).map(|&word| word as u64).collect();
        Self(postcard::to_allocvec(&(words.len(), codes, others)).expect("numbers can be written").into())
    }

    #[cold]
    pub fn unpack(&self) -> Vec<Word> {
        let (len, codes, others): (usize, &[u8], Vec<u64>) = postcard::from_bytes(&self.0).expect("`new` wrote it");
        let mut others = others.into_iter().map(|word| word as Word);
        let code = |index: usize| usize::from(codes[index / PER_BYTE] >> (index % PER_BYTE * 2) & 3);
        (0..len).map(|index| USUAL.get(code(index)).copied().or_else(|| others.next()).unwrap_or(0)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_words_come_back_as_they_were() {
        let words = [0, NONE, 1, -1, Word::MAX, NONE + 1, 0, 1 << 40, 2];
        (0..=words.len()).for_each(|len| assert_eq!(Packed::new(&words[..len]).unpack(), words[..len]));
        assert!(Packed::new(&[NONE; 400]).0.len() < 110);
    }
}
