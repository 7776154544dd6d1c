//! Names resolved to indices, each kind with a type of its own.

use std::hint::cold_path;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::value::{Value, Word};

pub trait Id: Copy {
    fn index(self) -> usize;
    fn from_index(index: usize) -> Self;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident($repr:ty) $(below $bound:expr)?;)*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub $repr);

        impl Id for $name {
            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
            #[inline]
            fn from_index(index: usize) -> Self {
                Self(index as $repr)
            }
        }

        impl Value for $name {
            #[inline]
            fn from_word(word: Word) -> Self {
                Self(word as $repr $(% $bound as $repr)?)
            }
            #[inline]
            fn word(self) -> Word {
                self.0 as Word
            }
        }
    )*};
}

ids! {
    /// A place at the table, in turn order. Whatever word it is read from, it has a bit of its own in [`Seats`].
    Seat(u8) below MAX_SEATS;
    /// One physical card of a game.
    CardId(u16);
    /// A kind of card, such as 杀. Zero is the blank card.
    NameId(u16);
    /// A skill. Every card and mode also has one, which owns its clauses.
    SkillId(u16);
    GeneralId(u16);
    ClauseId(u16);
    FunctionId(u32);
    /// A kingdom, role, nature, slot, tag or pile. Zero stands for "no kingdom" and "no nature".
    SymbolId(u16);
    /// A mark or a memory.
    VariableId(u16);
    PackId(u16);
    ModeId(u16);
}

impl NameId {
    /// For a quick test of many names at once. Others may have the same bit.
    #[inline(always)]
    pub(crate) fn bit(self) -> u64 {
        1 << (self.0 % 64)
    }
}

/// A list indexed by one kind of id.
///
/// Values are untagged, so forged bytecode can present any number as an id. Indexing therefore falls back to the
/// first entry instead of panicking, and the verifier refuses a program with an empty table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Table<I, T>(Vec<T>, #[serde(skip)] PhantomData<I>);

impl<I: Id, T> Table<I, T> {
    pub fn add(&mut self, item: T) -> I {
        self.0.push(item);
        I::from_index(self.0.len() - 1)
    }

    pub fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + use<I, T> {
        (0..self.0.len()).map(I::from_index)
    }

    pub fn entries(&self) -> impl Iterator<Item = (I, &T)> {
        self.ids().zip(&self.0)
    }

    pub fn holds(&self, id: I) -> bool {
        id.index() < self.0.len()
    }
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<I, T> FromIterator<T> for Table<I, T> {
    fn from_iter<It: IntoIterator<Item = T>>(items: It) -> Self {
        Self(items.into_iter().collect(), PhantomData)
    }
}

impl<I, T> Deref for Table<I, T> {
    type Target = [T];
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<I, T> DerefMut for Table<I, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;
    #[inline]
    fn index(&self, id: I) -> &T {
        self.0.get(id.index()).unwrap_or_else(|| {
            cold_path();
            &self.0[0]
        })
    }
}

impl<I: Id, T> IndexMut<I> for Table<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        if id.index() >= self.0.len() {
            cold_path();
            return &mut self.0[0];
        }
        &mut self.0[id.index()]
    }
}

pub const MAX_SEATS: usize = 32;

/// A set of seats, as a bit mask.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Seats(pub u32);

impl Seats {
    pub const NONE: Seats = Seats(0);
    pub const ALL: Seats = Seats(u32::MAX);

    #[inline]
    pub fn only(seat: Seat) -> Self {
        Self(1u32.wrapping_shl(seat.0.into()))
    }

    #[inline]
    pub fn has(self, seat: Seat) -> bool {
        self.0 & Self::only(seat).0 != 0
    }

    #[inline]
    pub fn with(self, seat: Seat) -> Self {
        Self(self.0 | Self::only(seat).0)
    }

    #[inline]
    pub fn without(self, seat: Seat) -> Self {
        Self(self.0 & !Self::only(seat).0)
    }

    #[inline]
    pub fn and(self, other: Seats) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub fn or(self, other: Seats) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn count(self) -> i32 {
        // Plain x86-64 has no instruction for this, and distances count all the time.
        const ONES: [u8; 256] = {
            let (mut ones, mut bits) = ([0; 256], 0);
            while bits < ones.len() {
                ones[bits] = bits.count_ones() as u8;
                bits += 1;
            }
            ones
        };
        ONES.get(self.0 as usize).map_or_else(|| self.0.count_ones() as i32, |&ones| ones.into())
    }

    /// The members in turn order, starting at `first`.
    #[inline]
    pub fn in_order_from(self, first: Seat) -> impl Iterator<Item = Seat> {
        let mut rest = self.0.rotate_right(first.0.into());
        std::iter::from_fn(move || {
            (rest != 0).then(|| {
                let offset = rest.trailing_zeros();
                rest &= rest - 1;
                Seat(((offset + u32::from(first.0)) % MAX_SEATS as u32) as u8)
            })
        })
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<It: IntoIterator<Item = Seat>>(seats: It) -> Self {
        seats.into_iter().fold(Seats::NONE, Seats::with)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turn_order_wraps_round_the_table() {
        let seats: Seats = [0, 2, 5].map(Seat).into_iter().collect();
        assert_eq!(seats.in_order_from(Seat(1)).collect::<Vec<_>>(), [2, 5, 0].map(Seat));
    }
}
