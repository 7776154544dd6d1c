//! Clauses to a rule tree: what each word refers to, and which clause stands under which.
//!
//! The binder reads the clauses in order, as a player does, with the blocks that are open and the things that have been
//! mentioned. A clause that cannot be bound becomes a hole, and the state before it is kept. Wherever a text can be
//! taken in two ways it takes the usual one and notes a [`Fork`], so that a caller can ask for the other.

mod amending;
mod blocks;
mod boundaries;
mod branches;
mod calls;
mod conversions;
mod deeds;
mod descriptions;
mod events;
mod finishing;
pub(crate) mod forms;
mod guards;
mod heads;
mod loops;
mod memories;
mod options;
pub(crate) mod picks;
mod pronouns;
mod provisos;
mod rationing;
mod referents;
mod scope;
mod selections;
mod sense;
mod sentences;
mod standing;
mod unknowns;
mod values;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

use sgs_compiler::tree::Body;
use sgs_diagnostic::{FileId, Span};
use sgs_runtime::ids::{FunctionId, PackId, Table};
use sgs_runtime::program::Function;

use crate::grammar::{Lexicon, Parsed, Phrase};
use crate::rule_tree::{Aim, Rule, Term};
use blocks::Block;
pub(crate) use conversions::as_conversion;
pub(crate) use events::field_of;
pub(crate) use finishing::hoist;
use referents::Mention;

/// The file of the spans that count bytes of a card text.
pub(crate) const TEXT: FileId = FileId(u32::MAX);

/// How many readings of one text are tried.
const MOST_READINGS: usize = 48;

/// One way to take a whole text.
#[derive(Debug, Clone, Default)]
pub(crate) struct Reading {
    pub tags: Vec<Term>,
    pub aim: Option<Aim>,
    pub rules: Vec<Rule>,
    pub holes: Vec<Hole>,
    pub forks: Vec<Fork>,
    pub choices: Choices,
}

#[derive(Debug, Clone)]
pub(crate) struct Hole {
    pub range: Range<usize>,
    /// The word of its meaning that could not be bound, if it parsed.
    pub cause: Option<Rc<str>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Doubt {
    /// Words for which the game has two forms, such as a timing.
    Form,
    /// Words that are loosely said of a form that is not quite theirs.
    Near,
    Parse,
    /// Whether a sentence starts a rule of its own.
    Boundary,
    /// Whether a clause is under the 若 or 可以 before it.
    Scope,
    Subject,
    Pronoun,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Fork {
    pub doubt: Doubt,
    pub range: Range<usize>,
    /// For each way, the words that it ties this phrase to. An empty range is the skill's owner, or nothing.
    pub ways: Vec<Range<usize>>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Choices {
    /// Where it is not the first.
    pub ways: BTreeMap<(Doubt, usize, usize), usize>,
    /// Places in the text whose clauses are to be left as holes.
    pub unread: BTreeSet<usize>,
}

impl Choices {
    pub fn way(&self, fork: &Fork) -> usize {
        self.ways.get(&(fork.doubt, fork.range.start, fork.range.end)).copied().unwrap_or(0)
    }

    pub fn taking(&self, fork: &Fork, way: usize) -> Self {
        let mut choices = self.clone();
        choices.ways.insert((fork.doubt, fork.range.start, fork.range.end), way);
        choices
    }
}

/// A parsed text, and what its names mean.
pub(crate) struct Source<'a> {
    /// In simplified characters.
    pub name: String,
    pub text: &'a str,
    pub parsed: Parsed,
    pub lexicon: &'a Lexicon,
    /// For the procedures of the packs that have patterns.
    pub bodies: &'a Table<FunctionId, Option<Body>>,
    pub functions: &'a Table<FunctionId, Function>,
    /// The pack whose text it is. A draft is in none.
    pub pack: Option<PackId>,
}

impl Source<'_> {
    /// The reading with the fewest holes, and of those the lowest score. It changes one fork at a time.
    pub fn best(&self, start: &Choices, score: &dyn Fn(&Reading) -> usize) -> Reading {
        let mut best = self.search(start, score, &|_, _| true);
        // The loose meaning is the plain one where the text makes no sense with the other.
        for fork in best.forks.iter_mut().filter(|fork| fork.doubt == Doubt::Near) {
            if best.choices.way(fork) > 0 && self.read(&best.choices.taking(fork, 0)).holes.len() > best.holes.len() {
                fork.doubt = Doubt::Form;
            }
        }
        best
    }

    /// With no code to go by. To join two sentences only because one cannot stand alone would be a guess.
    pub fn likeliest(&self, start: &Choices) -> Reading {
        let is_timing = |fork: &Fork| {
            let clause = self.parsed.clauses.iter().find(|clause| clause.range == fork.range);
            clause.is_some_and(|clause| ["when", "loosely"].contains(&boundaries::lead(clause)))
        };
        self.search(start, &|_| 0, &|fork, way| {
            fork.doubt != Doubt::Boundary || fork.ways[way].is_empty() && is_timing(fork)
        })
    }

    fn search(
        &self,
        start: &Choices,
        score: &dyn Fn(&Reading) -> usize,
        may_take: &dyn Fn(&Fork, usize) -> bool,
    ) -> Reading {
        let rate =
            |reading: &Reading| (reading.holes.iter().filter(|hole| hole.cause.is_some()).count(), score(reading));
        let mut best = self.read(start);
        let (mut lowest, mut tried) = (rate(&best), vec![start.clone()]);
        while lowest != (0, 0) {
            let ways = best.forks.iter().flat_map(|fork| (0..fork.ways.len()).map(move |way| (fork, way)));
            let others = ways.filter(|&(fork, way)| way != best.choices.way(fork) && may_take(fork, way));
            let mut others = others.map(|(fork, way)| best.choices.taking(fork, way));
            let Some(next) = others.find(|next| !tried.contains(next)).filter(|_| tried.len() < MOST_READINGS) else {
                break;
            };
            let reading = self.read(&next);
            tried.push(next);
            let rating = rate(&reading);
            if rating < lowest {
                (best, lowest) = (reading, rating);
            }
        }
        best
    }

    pub fn read(&self, choices: &Choices) -> Reading {
        let mut in_force = choices.clone();
        loop {
            // A clause can bind and still have no place in a rule. Each round makes one more a hole.
            match sentences::read(self, &in_force) {
                Err(at) if in_force.unread.insert(at) => {}
                Err(_) => in_force.unread.extend(self.parsed.clauses.iter().map(|clause| clause.range.start)),
                Ok(reading) => return Reading { choices: choices.clone(), ..reading },
            }
        }
    }
}

/// The word of a meaning that failed.
#[derive(Debug)]
struct Unbound(Rc<str>);

type Bound<T = Term> = Result<T, Unbound>;

fn unbound<T>(phrase: &Phrase) -> Bound<T> {
    Err(Unbound(phrase.head.clone()))
}

fn span_of(phrase: &Phrase) -> Span {
    Span::new(TEXT, phrase.range.clone())
}

pub(crate) fn range_of(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}

/// The state of reading one rule.
#[derive(Clone)]
struct Binder<'a> {
    source: &'a Source<'a>,
    choices: &'a Choices,
    forks: Vec<Fork>,
    /// The first is the rule's own.
    blocks: Vec<Block>,
    mentions: Vec<Mention>,
    /// What `with` has named, the innermost last.
    names: Vec<(Rc<str>, Term)>,
    /// The events and queries whose fields are in sight, the innermost last.
    events: Vec<Term>,
    /// The picks and pronouns that are already bound, for a meaning that names a slot twice.
    settled: Vec<(Phrase, Term)>,
    /// Who does a verb that has no subject, and whom the last 令 named.
    subject: Term,
    causee: Option<Term>,
    /// The last one in this sentence.
    duration: Option<standing::Duration>,
    /// The period of a 每名角色限一次 that no pick has taken up yet.
    once_each: Option<Term>,
    /// Whether the rule is a 使命技's success, or its failure.
    mission: Option<Term>,
    /// Whether a noun phrase says what something is, and picks nothing.
    is_describing: bool,
    /// Whether a hole has come, which may have mentioned anything.
    is_past_hole: bool,
    tags: Vec<Term>,
    aim: Option<Aim>,
    serial: i32,
    /// Bounds the work, since `|` tries again and X may be defined by itself.
    fuel: Rc<std::cell::Cell<u32>>,
    depth: u32,
}

impl Binder<'_> {
    fn next_serial(&mut self) -> i32 {
        self.serial += 1;
        self.serial
    }

    /// Leaves no trace if it fails.
    fn attempt<T>(&mut self, bind: impl FnOnce(&mut Self) -> Bound<T>) -> Bound<T> {
        let before = self.clone();
        bind(self).inspect_err(|_| *self = before)
    }

    fn fork(&mut self, doubt: Doubt, range: &Range<usize>, ways: Vec<Range<usize>>) -> usize {
        let fork = Fork { doubt, range: range.clone(), ways };
        let way = self.choices.way(&fork).min(fork.ways.len().saturating_sub(1));
        if fork.ways.len() > 1 && !self.forks.contains(&fork) {
            self.forks.push(fork);
        }
        way
    }
}
