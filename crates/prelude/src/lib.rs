//! Every word of the language, declared once in the folder `words`. `README.md` says how to add one.
//!
//! The build script reads that folder, refuses a word that lacks an attribute, and leaves the tables here. So the
//! scanner has its spellings before anything is parsed, and no command pays for reading them. This crate depends on
//! nothing, and the runtime makes its own types from the `with_…` macros.

pub mod pattern;
pub mod released;

use std::sync::OnceLock;

use pattern::{Parameter, Pattern};

/// The declarations that the compiler reads, without their attributes.
pub const SOURCE: &str = include_str!(concat!(env!("OUT_DIR"), "/prelude.sgs"));

/// What is declared of a function, timing, query, field or term.
#[derive(Debug)]
pub struct Entry {
    pub name: &'static str,
    /// The heading that it stands under.
    pub topic: &'static str,
    /// Empty for a term, and for a function that packs cannot call.
    pub note: Note,
    /// A timing's are the fields of its event, and then `event`.
    pub parameters: &'static [Parameter<'static>],
    pub wording: Wording,
    /// Words that a text may use in speaking of a timing's event.
    pub mentions: &'static [&'static str],
    texts: &'static [WrittenPattern],
    patterns: OnceLock<Vec<Pattern>>,
}

type WrittenPattern = (&'static str, Option<&'static str>, &'static [(&'static str, &'static str)]);

/// Code between backticks has English keywords, and is shown in those of the reader's file.
#[derive(Debug, Clone, Copy)]
pub struct Note {
    pub en: &'static str,
    pub zh: &'static str,
}

/// How far a card text is held to a word's patterns.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Wording {
    /// A text may leave it unsaid.
    pub tacit: bool,
    /// Texts put it in many other ways, so one that has none of the patterns is unchecked, and not wrong.
    pub varied: bool,
}

/// What an effect that Rust implements is worth to bots. The unit is a card drawn from the deck.
#[derive(Debug, Clone, Copy)]
pub enum Worth {
    /// `value` to the parameter `to`, times the parameter `times`. The call's result is its parameter `gives`.
    Formula {
        to: Option<u8>,
        value: f32,
        times: Option<u8>,
        gives: Option<u8>,
    },
    /// The bots work it out from the game.
    Computed(Computed),
    Waived,
}

/// The Chinese for an English word or phrase.
#[derive(Debug)]
pub struct Spelling {
    /// The heading that it stands under.
    pub topic: &'static str,
    /// A word or a phrase, in which `#` stands for a number.
    pub english: &'static str,
    /// The usual spelling, and then the others that are accepted.
    pub chinese: &'static [&'static str],
    /// Where this row is the one to write. Empty for anywhere else.
    pub places: &'static [&'static str],
}

include!(concat!(env!("OUT_DIR"), "/tables.rs"));

impl Entry {
    pub fn patterns(&self) -> &[Pattern] {
        let parse = |&(zh, en, when): &WrittenPattern| {
            Pattern::new(zh, en, when, self.parameters).expect("the build script has checked it")
        };
        self.patterns.get_or_init(|| self.texts.iter().map(parse).collect())
    }
}

impl Builtin {
    pub fn entry(self) -> &'static Entry {
        &ENTRIES[self as usize]
    }

    /// Its place in the runtime's table, if Rust implements it.
    pub const fn native(self) -> Option<u16> {
        if (self as usize) < NATIVE_COUNT { Some(self as u16) } else { None }
    }

    /// Whether it is a `fn`.
    pub fn is_pure(self) -> bool {
        PURE[self as usize]
    }

    pub const fn of_native(native: u16) -> Self {
        Self::BY_INDEX[native as usize]
    }

    /// Its declaration without the body, on one line. Absent unless packs can call it.
    pub fn signature(self) -> Option<&'static str> {
        SIGNATURES[self as usize]
    }

    /// The one whose name is declared at this offset of [`SOURCE`].
    pub fn declared_at(offset: usize) -> Option<Self> {
        OFFSETS.iter().position(|&other| other == Some(offset)).map(|index| Self::BY_INDEX[index])
    }

    /// Absent unless it is an effect that Rust implements. Bots read the bodies of the others.
    #[inline]
    pub const fn worth(self) -> Option<Worth> {
        WORTHS[self as usize]
    }
}
