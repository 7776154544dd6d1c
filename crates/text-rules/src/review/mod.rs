//! Holding a text's statements against a behaviour's claims, a sentence against a rule.

mod deeds;
mod doubt;
mod facts;
mod messages;
mod offers;
mod pairing;
mod severity;

use std::ops::Range;

use sgs_diagnostic::{Diagnostic, Span};
use sgs_text_lint::Passage;

use crate::code_facts::{Claim, CodeFacts, RuleIndex};
use crate::text_facts::{Statement, TextFacts};
use pairing::Pairing;
use severity::Evidence;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Agrees,
    Conflicts,
    PartlyUnchecked,
}

#[derive(Debug, Clone, Default)]
pub struct Review {
    pub conflicts: Vec<Diagnostic>,
    /// The phrases of the text that were not compared with the code.
    pub unread: Vec<String>,
    /// The places in the code that were not compared with the text.
    pub opaque: Vec<Span>,
}

impl Review {
    /// Whether some conflict is an error.
    pub fn fails(&self) -> bool {
        self.conflicts.iter().any(Diagnostic::is_error)
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            _ if !self.conflicts.is_empty() => Verdict::Conflicts,
            _ if self.unread.is_empty() && self.opaque.is_empty() => Verdict::Agrees,
            _ => Verdict::PartlyUnchecked,
        }
    }
}

struct Judge<'a> {
    passage: &'a Passage,
    text_facts: &'a TextFacts,
    code_facts: &'a CodeFacts,
    pairing: Pairing,
    /// Where the skill is defined.
    home: Span,
    review: Review,
    /// For each conflict.
    evidence: Vec<Evidence>,
    unread: Vec<Range<usize>>,
}

pub(crate) fn compare(passage: &Passage, text_facts: &TextFacts, code_facts: &CodeFacts, home: Span) -> Review {
    let (pairing, unread) = (Pairing::of(text_facts, code_facts), text_facts.unread.clone());
    let review = Review { opaque: code_facts.opaque.iter().map(|(_, span)| *span).collect(), ..Review::default() };
    let mut judge = Judge { passage, text_facts, code_facts, pairing, home, review, evidence: Vec::new(), unread };
    judge.facts();
    if judge.review.conflicts.is_empty() {
        judge.deeds();
    }
    judge.offers();
    judge.grade();
    let Judge { mut review, mut unread, .. } = judge;
    review.opaque.sort_unstable();
    review.opaque.dedup();
    unread.sort_by_key(|range| range.start);
    unread.dedup();
    Review { unread: unread.into_iter().map(|range| passage.as_typed(range)).collect(), ..review }
}

impl Judge<'_> {
    fn rules(&self, sentence: Option<usize>) -> impl Iterator<Item = RuleIndex> {
        (0..self.code_facts.roundabout.len()).map(Some).filter(move |&rule| self.pairing.joins(rule, sentence))
    }

    /// Whether some of the code behind a sentence was not understood.
    fn is_opaque(&self, sentence: Option<usize>) -> bool {
        self.code_facts.opaque.iter().any(|(rule, _)| self.pairing.joins(*rule, sentence))
    }

    fn is_roundabout(&self, rule: RuleIndex) -> bool {
        rule.is_some_and(|rule| self.code_facts.roundabout[rule])
    }

    /// Whether the sentences about a rule have words that are not in the lexicon, and so could be saying anything.
    fn is_unclear(&self, rule: RuleIndex) -> bool {
        self.text_facts.garbled.iter().any(|clause| self.pairing.joins(rule, clause.sentence))
    }

    /// Whether a statement stands in a clause with such words, and so may have been misread.
    fn is_garbled(&self, statement: &Statement) -> bool {
        self.text_facts.garbled.iter().any(|clause| clause.range.contains(&statement.range.start))
    }

    fn is_stated(&self, claim: &Claim) -> bool {
        let mut all = self.text_facts.statements.iter().chain(&self.text_facts.implied);
        all.any(|statement| statement.meets(&claim.any_of) && self.pairing.faces(claim, statement))
    }

    /// The code behind a sentence.
    fn home(&self, sentence: Option<usize>) -> Span {
        let mut rules = self.rules(sentence);
        let only = rules.next().filter(|_| rules.next().is_none() && self.code_facts.roundabout.len() > 1);
        let first = only.and_then(|rule| self.code_facts.claims.iter().find(|claim| claim.rule == rule));
        first.map_or(self.home, |claim| claim.span)
    }

    fn unfounded(&mut self, statement: &Statement, rival: Option<&Claim>) {
        let (range, home) = (statement.range.clone(), self.home(statement.sentence));
        let conflict = messages::unfounded(self.passage, &statement.any_of[0], range, rival, home);
        self.report(conflict, rival.and_then(|claim| claim.rule), self.evidence_against(statement, rival));
    }

    /// One piece of code earns one conflict.
    fn omitted(&mut self, conflict: Diagnostic, claim: &Claim) {
        let holds_claim = |(span, _): &(Span, _)| {
            span.file == claim.span.file && span.start <= claim.span.start && claim.span.end <= span.end
        };
        if !self.review.conflicts.iter().any(|earlier| earlier.related.iter().any(holds_claim)) {
            self.report(conflict, claim.rule, Evidence::of_lone(&claim.any_of[0]));
        }
    }

    fn report(&mut self, conflict: Diagnostic, rule: RuleIndex, evidence: Evidence) {
        if !self
            .review
            .conflicts
            .iter()
            .any(|earlier| earlier.span == conflict.span && earlier.message == conflict.message)
        {
            self.review.conflicts.push(conflict);
            self.evidence.push(if self.is_understood(rule) { evidence } else { Evidence::Weak });
        }
    }
}
