//! Which code says the same as each clause of a text.
//!
//! The deeds are paired as they are for a verdict, and so is what each stands under. Both sides carry their spans. The
//! two need not agree: a clause is tied to the code that it conflicts with, too.

use std::ops::Range;

use sgs_diagnostic::Span;
use sgs_runtime::vocabulary::Base;
use sgs_text_lint::Passage;

use super::Code;
use super::deeds::Deed;
use super::differences::{are_rivals, between, weight};
use super::findings::paired;
use crate::binding::{Reading, TEXT, range_of};
use crate::grammar::{Parsed, Phrase};
use crate::rule_tree::Term;

/// A clause of a skill's text, or a note in brackets.
#[derive(Debug, Clone)]
pub struct AlignedClause {
    /// In the file that has the text.
    pub span: Span,
    /// The effects, picks, tests and values that it says. One may be in a function or a skill that this skill uses.
    pub code: Vec<Span>,
    /// The heads of the rules whose timing it says.
    pub heads: Vec<Span>,
    pub cues: Vec<Cue>,
}

/// What a clause says that code says by a keyword, which has no term and so no span in a rule tree.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cue {
    Tag,
    Limit,
    /// 出牌阶段.
    Action,
    /// Whom a card is used on.
    Aim,
    May,
    /// 若如此做.
    Accepted,
    Menu,
    /// The number of an option.
    Option,
    Timing,
    If,
    Else,
    Duration,
}

const CUES: [(Cue, &[&str]); 12] = [
    (Cue::Tag, &["tag"]),
    (Cue::Limit, &["limit", "option_limit"]),
    (Cue::Action, &["at_will"]),
    (Cue::Aim, &["aimed"]),
    (Cue::May, &["may"]),
    (Cue::Accepted, &["so"]),
    (Cue::Menu, &["menu"]),
    (Cue::Option, &["option"]),
    (Cue::Timing, &["when", "loosely"]),
    (Cue::If, &["if"]),
    (Cue::Else, &["else"]),
    (Cue::Duration, &["lasting", "later", "ends"]),
];

/// How a clause that was not understood starts.
const OPENINGS: [(Cue, &str); 3] = [(Cue::Timing, "当"), (Cue::If, "若"), (Cue::May, "你可")];

/// These have the span of a whole rule or of a chooser, and are found by their [`Cue`].
const UNPLACED: [&str; 6] = ["may", "so", "limit", "option", "unpicked", "early"];

struct Aligner {
    /// In bytes of the text, for each of the clauses.
    ranges: Vec<Range<usize>>,
    clauses: Vec<AlignedClause>,
}

impl Code<'_> {
    /// In the order of the text.
    pub fn align(&self, reading: &Reading, parsed: &Parsed, passage: &Passage) -> Vec<AlignedClause> {
        let text = self.deeds_of(reading);
        let partners = paired(&text, &self.deeds, &passage.text).1;
        let mut aligner = Aligner::of(parsed, passage);
        for (said, partner) in text.iter().zip(&partners) {
            partner.iter().for_each(|&done| aligner.deeds(said, &self.deeds[done]));
        }
        aligner.gaps(&text, &self.deeds, &partners);
        aligner.clauses
    }
}

impl Aligner {
    fn of(parsed: &Parsed, passage: &Passage) -> Self {
        let clauses = parsed.clauses.iter().map(|clause| (&clause.range, clause.readings.first().map(|best| &best.0)));
        let mut all: Vec<_> = clauses.chain(parsed.notes.iter().map(|note| (&note.range, Some(note)))).collect();
        all.sort_by_key(|(range, _)| range.start);
        let clause = |&(range, phrase): &(&Range<usize>, Option<&Phrase>)| AlignedClause {
            span: passage.span(range.clone()),
            code: Vec::new(),
            heads: Vec::new(),
            cues: cues(phrase, passage.text.get(range.clone()).unwrap_or_default()),
        };
        Self { clauses: all.iter().map(clause).collect(), ranges: all.iter().map(|one| one.0.clone()).collect() }
    }

    fn deeds(&mut self, said: &Deed, done: &Deed) {
        if let Some(clause) = self.clause_for(&said.action).filter(|_| !said.action.is("aim")) {
            self.terms(clause, &said.action, &done.action);
        }
        let is_placed = |term: &&Term| !UNPLACED.contains(&term.view().0);
        let mut own: Vec<&Term> = said.context.iter().filter(is_placed).collect();
        let mut theirs: Vec<&Term> = done.context.iter().filter(is_placed).collect();
        let mut pairs = Vec::new();
        for (a, term) in own.iter().enumerate() {
            let rivals = theirs.iter().enumerate().filter(|(_, other)| are_rivals(term, other));
            pairs.extend(rivals.map(|(b, other)| (weight(&between(term, other)), a, b, *term, *other)));
        }
        pairs.sort_by_key(|pair| pair.0);
        let mut taken: Vec<(usize, usize)> = Vec::new();
        for (_, a, b, term, other) in pairs {
            if taken.iter().all(|pair| pair.0 != a && pair.1 != b) {
                taken.push((a, b));
                self.context(term, other, done);
            }
        }
        // A condition may be said in one form and written in another.
        let left = |terms: &[&'_ Term], is_taken: &dyn Fn(usize) -> bool| -> Vec<usize> {
            let is_test = |term: &Term| term.ty.base == Base::Bool || term.is("unread");
            (0..terms.len()).filter(|&at| !is_taken(at) && is_test(terms[at])).collect()
        };
        own = left(&own, &|at| taken.iter().any(|pair| pair.0 == at)).into_iter().map(|at| own[at]).collect();
        theirs = left(&theirs, &|at| taken.iter().any(|pair| pair.1 == at)).into_iter().map(|at| theirs[at]).collect();
        if self.only_clause(own.iter().copied()).is_some() {
            theirs.iter().for_each(|other| self.context(own[0], other, done));
        }
    }

    fn context(&mut self, said: &Term, done: &Term, of: &Deed) {
        if said.is("on") {
            // That of an action has the span of its whole rule.
            let is_action = |&at: &usize| self.clauses[at].cues.contains(&Cue::Action);
            let clause = self.clause_at(said.span).or_else(|| self.under(said.span).find(is_action));
            if let Some(clause) = clause.filter(|_| is_written(done.span)) {
                add(&mut self.clauses[clause].heads, done.span);
            }
            return;
        }
        // What a head takes for granted is written nowhere.
        let is_implied =
            done.span == of.action.span || of.context.iter().any(|term| term.is("on") && term.span == done.span);
        if let Some(clause) = self.clause_for(said).filter(|_| !is_implied) {
            self.terms(clause, said, done);
        }
    }

    fn terms(&mut self, clause: usize, said: &Term, done: &Term) {
        if let Some(written) = done.find(&|part| is_written(part.span)) {
            add(&mut self.clauses[clause].code, written.span);
        }
        self.parts(clause, said, done);
    }

    /// A later clause may give a part, as `X为…` does. A part from an earlier one is only referred to.
    fn parts(&mut self, outer: usize, said: &Term, done: &Term) {
        if said.head != done.head || said.is("result") {
            return;
        }
        for (own, theirs) in said.parts.iter().zip(done.parts.iter()) {
            match self.clause_at(own.span) {
                Some(clause) if clause < outer => {}
                Some(clause) if clause > outer && !own.is("self") || is_worked_out(theirs) => {
                    self.terms(clause, own, theirs);
                }
                _ => self.parts(outer, own, theirs),
            }
        }
    }

    /// Where one clause alone is left between two pairs, it says whatever code is left between them.
    fn gaps(&mut self, text: &[Deed], code: &[Deed], partners: &[Option<usize>]) {
        let all: Vec<usize> = (0..text.len()).collect();
        for run in all.chunk_by(|&a, &b| partners[a].is_none() && partners[b].is_none()) {
            let (first, last) = (run[0], run[run.len() - 1]);
            if partners[first].is_some() || self.only_clause(run.iter().map(|&at| &text[at].action)).is_none() {
                continue;
            }
            let start = first.checked_sub(1).and_then(|before| partners[before]).map_or(0, |partner| partner + 1);
            let end = partners.get(last + 1).copied().flatten().unwrap_or(code.len());
            for done in (start..end).filter(|&at| !partners.contains(&Some(at))) {
                self.deeds(&text[first], &code[done]);
            }
        }
    }

    fn only_clause<'t>(&self, mut terms: impl Iterator<Item = &'t Term>) -> Option<usize> {
        let first = self.clause_for(terms.next()?)?;
        terms.all(|term| self.clause_for(term) == Some(first)).then_some(first)
    }

    /// A term with the span of a whole rule belongs to the clause of its first part that has one, or else to the last.
    fn clause_for(&self, term: &Term) -> Option<usize> {
        let is_within = |at: usize| term.span.start >= term.span.end || self.under(term.span).any(|other| other == at);
        let placed = |part: &Term| self.clause_at(part.span).filter(|&at| !part.is("self") && is_within(at));
        let is_plain = |&at: &usize| !self.clauses[at].cues.iter().any(|cue| [Cue::Tag, Cue::Limit].contains(cue));
        let of_part = || term.find(&|part| placed(part).is_some()).and_then(placed);
        self.clause_at(term.span).or_else(of_part).or_else(|| self.under(term.span).filter(is_plain).last())
    }

    /// The shortest that holds all of it.
    fn clause_at(&self, span: Span) -> Option<usize> {
        let Range { start, end } = range_of(span);
        let holding = self.under(span).filter(|&at| self.ranges[at].start <= start && end <= self.ranges[at].end);
        holding.min_by_key(|&at| self.ranges[at].len())
    }

    /// Those that it overlaps.
    fn under(&self, span: Span) -> impl Iterator<Item = usize> {
        let Range { start, end } = if span.file == TEXT { range_of(span) } else { 0..0 };
        (0..self.ranges.len()).filter(move |&at| start.max(self.ranges[at].start) < end.min(self.ranges[at].end))
    }
}

fn cues(phrase: Option<&Phrase>, words: &str) -> Vec<Cue> {
    match phrase {
        Some(phrase) => CUES.iter().filter(|cue| says(phrase, cue.1)).map(|cue| cue.0).collect(),
        None => OPENINGS.iter().filter(|cue| words.starts_with(cue.1)).map(|cue| cue.0).collect(),
    }
}

/// A guard only asks whether something is so.
fn says(phrase: &Phrase, heads: &[&str]) -> bool {
    heads.contains(&&*phrase.head) || !phrase.is("unless") && phrase.parts.iter().any(|part| says(part, heads))
}

fn is_written(span: Span) -> bool {
    span.start < span.end && span.file != TEXT && span.file.0 > 0
}

/// Whether a `let` may have worked it out, away from where it is used.
fn is_worked_out(term: &Term) -> bool {
    !term.parts.is_empty() && !term.head.starts_with('.') && !term.is("result")
}

fn add(spans: &mut Vec<Span>, span: Span) {
    if !spans.contains(&span) {
        spans.push(span);
    }
}
