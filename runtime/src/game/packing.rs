//! Words of the heap in about a seventh of the room, for a game that is kept waiting.

use std::sync::Arc;

use crate::value::{NONE, Word};

/// Most fields of most records hold one of these, and take two bits. Any other word follows in as few bytes as it needs.
const USUAL: [Word; 3] = [0, 1, NONE];
const PER_BYTE: usize = 4;
/// Where an address lies in a header, a list and an event. It is most often near, so the distance is what is kept.
const SHIFTS: [u32; 3] = [32, 16, 0];

#[derive(Debug, Clone)]
pub(super) struct Packed(Arc<[u8]>);

impl Packed {
    /// `start` is the address of the first word.
    pub fn new(words: &[Word], start: u32) -> Self {
        let code = |word: &Word| USUAL.iter().position(|usual| usual == word).unwrap_or(USUAL.len()) as u8;
        let byte = |words: &[Word]| words.iter().rfold(0, |byte, word| byte << 2 | code(word));
        let (codes, mut numbers) = (Vec::from_iter(words.chunks(PER_BYTE).map(byte)), Vec::new());
        for (&word, address) in words.iter().zip(i128::from(start)..).filter(|(word, _)| !USUAL.contains(word)) {
            spell(word.into(), address, &mut numbers);
        }
        Self(postcard::to_allocvec(&(start, words.len(), codes, numbers)).expect("numbers can be written").into())
    }

    #[cold]
    pub fn unpack(&self) -> Vec<Word> {
        let (start, len, codes, numbers): (u32, usize, &[u8], Vec<i128>) =
            postcard::from_bytes(&self.0).expect("`new` wrote it");
        let mut numbers = numbers.into_iter();
        let word = |(index, address): (usize, i128)| {
            let usual = USUAL.get(usize::from(codes[index / PER_BYTE] >> (index % PER_BYTE * 2) & 3));
            usual.copied().unwrap_or_else(|| read(address, || numbers.next().unwrap_or(0)) as Word)
        };
        (0..len).zip(i128::from(start)..).map(word).collect()
    }
}

/// The low two bits of the first number say which of [`SHIFTS`] it is by, if any.
fn spell(word: i128, address: i128, numbers: &mut Vec<i128>) {
    let distance = |shift: u32| address - (word >> shift);
    match SHIFTS.into_iter().zip(0..).find(|&(shift, _)| distance(shift).abs() < word >> shift) {
        Some((shift, way)) => {
            numbers.push(distance(shift) << 2 | way);
            numbers.extend((shift > 0).then_some(word & ((1 << shift) - 1)));
        }
        None => numbers.push(word << 2 | SHIFTS.len() as i128),
    }
}

fn read(address: i128, mut next: impl FnMut() -> i128) -> i128 {
    let first = next();
    match SHIFTS.get((first & 3) as usize) {
        Some(&shift) => (address - (first >> 2)) << shift | if shift > 0 { next() } else { 0 },
        None => first >> 2,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_words_come_back_as_they_were() {
        let words = [0, NONE, 1, -1, Word::MAX, NONE + 1, 0, 1 << 40, 2, 9_000, 9_100 << 16 | 3, 8_990 << 32 | 77];
        for (len, start) in (0..=words.len()).flat_map(|len| [(len, 0), (len, 9_000)]) {
            assert_eq!(Packed::new(&words[..len], start).unpack(), words[..len]);
        }
    }

    #[test]
    fn blanks_and_addresses_nearby_take_little_room() {
        assert!(Packed::new(&[NONE; 400], 0).0.len() < 110);
        let lists = Vec::from_iter((50_000..50_400).map(|address| (address - 3) << 16 | 2));
        assert!(Packed::new(&lists, 50_000).0.len() < 920);
    }
}
