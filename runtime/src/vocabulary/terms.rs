//! The closed sets of words that every game shares.

use serde::{Deserialize, Serialize};
use sgs_diagnostic::Lang;

use crate::value::{Value, Word};

macro_rules! terms {
    ($($name:ident { $($variant:ident $word:literal $zh:literal $text_en:literal $text_zh:literal,)+ })*) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum $name {
            $($variant),+
        }

        impl $name {
            pub const ALL: &[$name] = &[$($name::$variant),+];

            /// As written in source.
            pub fn spelling(self) -> &'static str {
                [$($word),+][self as usize]
            }

            /// As shown to a player.
            pub fn shown(self, lang: Lang) -> String {
                lang.pick(self.spelling(), [$($zh),+][self as usize]).replace('_', " ")
            }

            /// As card text has it.
            pub fn worded(self, lang: Lang) -> &'static str {
                lang.pick([$($text_en),+][self as usize], [$($text_zh),+][self as usize])
            }
        }

        impl Value for $name {
            #[inline]
            fn from_word(word: Word) -> Self {
                Self::ALL.get(word as usize).copied().unwrap_or(Self::ALL[0])
            }
            #[inline]
            fn word(self) -> Word {
                self as Word
            }
        }
    )*};
}

sgs_prelude::with_terms!(terms);

impl Suit {
    #[inline]
    pub fn colour(self) -> Colour {
        match self {
            Suit::Heart | Suit::Diamond => Colour::Red,
            Suit::Spade | Suit::Club => Colour::Black,
        }
    }
}

impl Zone {
    /// Whether cards here belong to a player.
    pub fn is_personal(self) -> bool {
        matches!(self, Zone::Hand | Zone::Equipment | Zone::Judgement | Zone::Pile)
    }
}
