//! The conventions of card text, checked with no code at hand.
//!
//! A [`Passage`] is one skill's text without its markup, which remembers where each character came from. `readers`
//! find passages in other people's files, and [`lint`] holds them to the rules. This crate does no I/O.

mod likeness;
mod own_names;
mod passage;
mod pattern;
mod readers;
mod rules;
mod spelling;

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Deserialize;
use sgs_diagnostic::{Diagnostic, Span};

pub use own_names::OwnNames;
pub use passage::Passage;
pub use readers::{Cells, Columns, FileKind, PassedOver, Place, Reading, Sheet, read, sheets, tables};
pub use rules::{RULES, Rule, findings, lint, rule_named};

/// A house style.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    /// 三国杀OL.
    #[default]
    Online,
    /// 规则集.
    Rulebook,
    /// The cards of about 2008 to 2014, and QSanguosha.
    Older,
    /// 无名杀.
    Noname,
}

impl Dialect {
    pub const NAMES: [&str; 4] = ["online", "rulebook", "older", "noname"];
}

impl std::str::FromStr for Dialect {
    type Err = serde::de::value::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::deserialize(serde::de::value::StrDeserializer::new(&name.to_ascii_lowercase()))
    }
}

/// What a text may refer to.
#[derive(Debug, Clone, Default)]
pub struct Known {
    pub cards: BTreeSet<String>,
    pub skills: BTreeSet<String>,
    /// From the other files that are checked with it.
    pub own: OwnNames,
    /// Whether these are all that there are. If not, an unknown name is wrong only when it is nearly a known one.
    pub complete: bool,
}

#[derive(Debug, Clone)]
pub struct Finding {
    /// The position of its passage.
    pub passage: usize,
    pub rule: &'static Rule,
    pub diagnostic: Diagnostic,
    /// A repair that cannot change the meaning.
    pub fix: Option<(Span, String)>,
}
