//! The plain facts that a rule tree or some words state, with no regard to how they hang together.
//!
//! Whatever form a skill is coded in, to draw two cards takes a `draw` and a 2, and a text has to say 摸 and 两张.

use std::collections::HashMap;
use std::sync::LazyLock;

use sgs_diagnostic::Span;

use crate::words::is_among;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Fact {
    pub aspect: &'static str,
    pub value: String,
    /// Whether it is stated outright, and so asks for a counterpart. Any fact can be one.
    pub is_stated: bool,
    pub span: Span,
}

impl Fact {
    /// One card or point, some number that is worked out, or a period that code needs for its own ends.
    pub fn goes_without_saying(&self) -> bool {
        ["1", "X", "cards", "turn", "phase"].contains(&&*self.value)
    }

    /// The usual way for a text to state it, if it has one that stands alone.
    pub fn words(&self) -> Option<String> {
        if self.aspect == "name" {
            return Some(format!("【{}】", self.value));
        } else if let Some((unit, measures)) = UNITS.into_iter().find(|(unit, _)| *unit == self.aspect) {
            let number: usize = self.value.parse().ok()?;
            let numeral = "一两三四五六七八九".chars().nth(number.checked_sub(1)?)?;
            let figure = if is_among(unit, "points marks number") { number.to_string() } else { numeral.into() };
            return Some(figure.chars().chain(measures.chars().next()).collect());
        }
        let states_it = |(words, entry): &&(&str, Entry)| {
            entry.0 == self.aspect && entry.1 == self.value && entry.2 && !words.contains('#')
        };
        TABLE.words.iter().flatten().find(states_it).map(|(words, _)| words.to_string())
    }

    pub fn meets(&self, other: &Fact) -> bool {
        // 【借刀】 is short for a name, and 火【杀】 is one.
        let is_part = |long: &str, short: &str| long.starts_with(short) && short.len() > 3 || long.ends_with(short);
        self.aspect == other.aspect
            && (self.value == other.value
                || self.aspect == "name" && (is_part(&self.value, &other.value) || is_part(&other.value, &self.value)))
    }
}

/// How the facts of one aspect can fail to match.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    /// Each side has one that the other does not.
    Rivals,
    /// The text has one that is nowhere in the code, and the code has another more often than the text.
    Outnumbered,
    /// Words that were read state one that is nowhere in the code.
    Undone,
    /// The code has one that no words could mean.
    Unsaid,
}

impl Gap {
    /// Whether right code is hardly ever found to have it.
    pub fn is_mistake_in(self, aspect: &str) -> bool {
        TABLE.mistakes.get(aspect).is_some_and(|gaps| is_among(&format!("{self:?}"), gaps))
    }
}

/// An aspect, a fact, and whether it is stated outright.
pub(super) type Entry = (&'static str, &'static str, bool);

#[derive(Default)]
pub(super) struct Table {
    pub by_token: HashMap<&'static str, Vec<Entry>>,
    /// For each aspect, the gaps in it that are conflicts.
    mistakes: HashMap<&'static str, &'static str>,
    /// For each aspect.
    pub words: Vec<Vec<(&'static str, Entry)>>,
}

pub(super) const FACTS: &str = include_str!("facts.txt");

pub(super) static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let (mut table, mut aspect) = (Table::default(), "");
    for line in FACTS.lines().filter(|line| !line.starts_with('#')) {
        if let Some((name, gaps)) = line.strip_prefix('[').and_then(|line| line.split_once(']')) {
            aspect = name;
            table.mistakes.insert(name, gaps);
            table.words.push(Vec::new());
        }
        let Some((fact, (tokens, words))) = line.split_once(" =").and_then(|(a, b)| Some((a, b.split_once(" : ")?)))
        else {
            continue;
        };
        let entries = |list: &'static str| {
            let (stated, rest) = list.split_once('(').unwrap_or((list, ""));
            let each = move |list: &'static str, is_stated| {
                list.split_whitespace().map(move |word| (word, (aspect, fact, is_stated)))
            };
            each(stated, true).chain(each(rest.trim_end_matches(')'), false))
        };
        entries(tokens).for_each(|(token, entry)| table.by_token.entry(token).or_default().push(entry));
        table.words.last_mut().into_iter().for_each(|known| known.extend(entries(words)));
    }
    table
});

/// What a number can count, and the measure words for it.
pub(super) const UNITS: [(&str, &str); 6] =
    [("cards", "张"), ("points", "点"), ("people", "名位"), ("marks", "枚"), ("times", "次"), ("number", "")];
