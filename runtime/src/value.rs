//! How values are packed into untagged machine words.
//!
//! The compiler has checked every type, so a word does not say what it is. Decoding never fails.

use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

use crate::ids::{CardId, NameId, Seats};
use crate::vocabulary::{Colour, Suit};

pub type Word = i64;

/// The absent value of every option type. No other value has this encoding.
pub const NONE: Word = Word::MIN;

/// What `unlimited` stands for.
pub const UNLIMITED: i32 = 1_000_000;

/// Whether a type holds cards.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shape {
    Card,
    Cards,
    Other,
}

pub trait Value: Copy {
    const SHAPE: Shape = Shape::Other;
    /// What a fresh record holds.
    const INITIAL: Word = 0;
    fn from_word(word: Word) -> Self;
    fn word(self) -> Word;

    /// How many items a built-in may have to walk when it takes or gives this.
    #[inline(always)]
    fn bulk(self) -> usize {
        0
    }
}

macro_rules! plain_values {
    ($($type:ty: |$word:ident| $decode:expr, |$value:pat_param| $encode:expr;)*) => {$(
        impl Value for $type {
            #[inline]
            fn from_word($word: Word) -> Self {
                $decode
            }
            #[inline]
            fn word(self) -> Word {
                let $value = self;
                $encode
            }
        }
    )*};
}

plain_values! {
    Word: |word| word, |word| word;
    i32: |word| word as i32, |number| number.into();
    bool: |word| word != 0, |truth| truth.into();
    (): |_word| (), |()| 0;
    Seats: |word| Seats(word as u32), |seats| seats.0.into();
    Event: |word| Event(word as u32), |event| event.0.into();
}

impl Value for Card {
    const SHAPE: Shape = Shape::Card;
    #[inline]
    fn from_word(word: Word) -> Self {
        Self(word)
    }
    #[inline]
    fn word(self) -> Word {
        self.0
    }
}

impl<T: Value> Value for Option<T> {
    const SHAPE: Shape = T::SHAPE;
    const INITIAL: Word = NONE;
    #[inline]
    fn from_word(word: Word) -> Self {
        (word != NONE).then(|| T::from_word(word))
    }
    #[inline]
    fn word(self) -> Word {
        self.map_or(NONE, T::word)
    }
}

/// The address of an event's record on the heap. Later events have higher addresses.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Event(pub(crate) u32);

impl Event {
    /// The scope of whatever lasts for the whole game.
    pub(crate) const GAME: Event = Event(0);
}

/// An immutable run of words on the heap.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct List<T> {
    pub start: u32,
    pub len: u32,
    item: PhantomData<T>,
}

impl<T> List<T> {
    pub const EMPTY: Self = Self::at(0, 0);

    pub const fn at(start: u32, len: u32) -> Self {
        Self { start, len, item: PhantomData }
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// All but the first item of a list that has one, from word to word.
    #[inline(always)]
    pub fn rest(list: Word) -> Word {
        list.wrapping_add((1 << 16) - 1)
    }
}

/// The longest list that a word can describe.
pub(crate) const MAX_LIST: usize = 0xFFFF;

impl<T: Value> Value for List<T> {
    const SHAPE: Shape = if matches!(T::SHAPE, Shape::Card) { Shape::Cards } else { Shape::Other };
    #[inline]
    fn from_word(word: Word) -> Self {
        Self::at((word >> 16) as u32 & 0xFFF_FFFF, word as u32 & MAX_LIST as u32)
    }
    #[inline]
    fn word(self) -> Word {
        Word::from(self.start) << 16 | Word::from(self.len)
    }
    #[inline(always)]
    fn bulk(self) -> usize {
        self.len as usize
    }
}

/// What a card looks like.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Face {
    pub name: NameId,
    pub suit: Option<Suit>,
    pub colour: Option<Colour>,
    /// 1 to 13, or 0 for none.
    pub rank: u8,
}

impl Face {
    pub fn new(name: NameId, suit: Option<Suit>, rank: u8) -> Self {
        Self { name, suit, colour: suit.map(Suit::colour), rank }
    }
}

pub const RANKS: [&str; 14] = ["", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

/// The most kinds of card that a program may declare.
pub const MAX_NAMES: usize = 1 << 13;

/// A card as the language sees it.
///
/// A *live* card is a physical card, whose face depends on who holds it now. A *fixed* card is one being used,
/// played or judged: it keeps the face it had then, and stands for any number of physical cards.
///
/// Bits: 0-15 physical card, 16 fixed, 17 converted, 18-20 suit, 21-22 colour, 23-26 rank, 27-39 name,
/// 40-62 the address of a list of several physical cards.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Card(Word);

impl Card {
    const NO_ID: Word = 0xFFFF;
    const FIXED: Word = 1 << 16;
    const CONVERTED: Word = 1 << 17;

    #[inline]
    pub fn live(id: CardId) -> Self {
        Self(id.word())
    }

    /// A card of this name with no physical card behind it.
    #[inline]
    pub fn named(name: NameId) -> Self {
        Self::fixed(Face::new(name, None, 0), None, true)
    }

    #[inline]
    pub(crate) fn fixed(face: Face, id: Option<CardId>, converted: bool) -> Self {
        let suit = face.suit.map_or(0, |suit| suit as Word + 1);
        let colour = face.colour.map_or(0, |colour| colour as Word + 1);
        let name = Word::from(face.name.0 % MAX_NAMES as u16);
        let looks = suit << 18 | colour << 21 | Word::from(face.rank & 15) << 23 | name << 27;
        Self(id.map_or(Self::NO_ID, CardId::word) | Self::FIXED | Word::from(converted) << 17 | looks)
    }

    pub(crate) fn with_several(self, address: u32) -> Self {
        Self(self.0 | Word::from(address & 0x7F_FFFF) << 40)
    }

    /// The same physical cards with other looks.
    pub(crate) fn with_face(self, face: Face, converted: bool) -> Self {
        Self::fixed(face, self.id(), converted).with_several(self.several().unwrap_or(0))
    }

    pub(crate) fn several(self) -> Option<u32> {
        Some((self.0 >> 40) as u32 & 0x7F_FFFF).filter(|&address| address != 0)
    }

    /// The one physical card behind this one, if there is exactly one.
    #[inline]
    pub(crate) fn id(self) -> Option<CardId> {
        (self.0 & Self::NO_ID != Self::NO_ID).then_some(CardId(self.0 as u16))
    }

    pub(crate) fn is_converted(self) -> bool {
        self.0 & Self::CONVERTED != 0
    }

    /// The name of a fixed card. For a live one it is the blank's.
    #[inline(always)]
    pub(crate) fn fixed_name(self) -> NameId {
        NameId((self.0 >> 27) as u16 % MAX_NAMES as u16)
    }

    #[inline(always)]
    pub(crate) fn is_fixed(self) -> bool {
        self.0 & Self::FIXED != 0
    }

    #[inline]
    pub(crate) fn fixed_face(self) -> Option<Face> {
        let bits = |shift: u32, mask: Word| (self.0 >> shift & mask) as usize;
        self.is_fixed().then(|| Face {
            name: self.fixed_name(),
            suit: Suit::ALL.get(bits(18, 7).wrapping_sub(1)).copied(),
            colour: Colour::ALL.get(bits(21, 3).wrapping_sub(1)).copied(),
            rank: bits(23, 15) as u8,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fixed_card_keeps_its_face_and_its_physical_card() {
        let face = Face::new(NameId(8191), Some(Suit::Diamond), 13);
        let card = Card::fixed(face, Some(CardId(160)), true).with_several(0x7F_FFFF);
        assert_eq!((card.fixed_face(), card.id(), card.is_converted()), (Some(face), Some(CardId(160)), true));
        assert_ne!(card.word(), NONE);
        assert_eq!(Card::live(CardId(160)).fixed_face(), None);
    }
}
