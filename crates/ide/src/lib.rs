//! What an editor asks about source, as plain functions of a path and a byte offset.
//!
//! A [`Workspace`] holds the text of every pack, with `\n` ending each line. Diagnostics come from that text as it is.
//! Every other answer comes from a mended copy, so that a half-typed statement costs only itself.
//! A [`Session`] keeps one up to date with the open documents, and reads the rest through `Files`.
//! This crate does no I/O, and knows nothing of any editor or protocol.

mod colours;
mod completion;
mod description;
mod fixes;
mod formatting;
mod glossary;
mod holes;
mod hover;
mod links;
mod locale;
mod manifest;
mod mending;
mod navigation;
mod outline;
mod overlay;
mod problems;
mod projects;
mod rename;
mod search;
mod session;
mod snapshots;
mod words;
mod workspace;

use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;
use sgs_compiler::analysis::Kind;
use sgs_runtime::vocabulary::Base;

pub use colours::Colour;
pub use completion::{Completion, Completions};
pub use description::Description;
pub use fixes::Fix;
pub use holes::Hole;
pub use hover::Call;
pub use links::{Link, Links};
pub use manifest::dependency_to_insert;
pub use outline::{Symbol, start_of};
pub use problems::Problem;
pub use projects::tidy;
pub use search::{folded, sound};
pub use session::{Change, News, Session};
pub use words::{code_in, code_of, is_keyword};
pub use workspace::{Workspace, range_of};

/// A range of bytes in a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Place {
    pub path: String,
    pub range: Range<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Edit {
    pub place: Place,
    pub text: String,
}

/// What sort of thing a piece of source is, for icons and colours.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "CodeCategory")]
pub enum Category {
    General,
    Skill,
    Card,
    Deck,
    Mode,
    Test,
    Function,
    /// An event or a timing.
    Event,
    /// A kingdom, tag, suit or the like.
    Constant,
    /// A mark, a memory, a pile or a mode's option.
    State,
    Local,
    Parameter,
    Field,
    Type,
    Keyword,
    Comment,
    String,
    Number,
}

impl From<Kind> for Category {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Constant(Base::General) => Self::General,
            Kind::Constant(Base::Skill) => Self::Skill,
            Kind::Constant(Base::Name) => Self::Card,
            Kind::Constant(Base::Pile) | Kind::Mark | Kind::Memory | Kind::Option => Self::State,
            Kind::Constant(_) | Kind::Choice => Self::Constant,
            Kind::Function { .. } | Kind::Query(_) => Self::Function,
            Kind::Event | Kind::Timing(_) => Self::Event,
            Kind::Mode => Self::Mode,
            Kind::Local | Kind::Seat => Self::Local,
            Kind::Parameter | Kind::Label => Self::Parameter,
            Kind::Field(_) => Self::Field,
            Kind::Type => Self::Type,
            Kind::Word => Self::Keyword,
        }
    }
}

impl Place {
    fn new(path: &str, range: Range<usize>) -> Self {
        Self { path: path.to_string(), range }
    }

    fn order(&self) -> (&str, usize, usize) {
        (&self.path, self.range.start, self.range.end)
    }
}

/// Whether a cursor at this offset is in the range, or at either end of it.
fn touches(range: &Range<usize>, offset: usize) -> bool {
    (range.start..=range.end).contains(&offset)
}
