//! Which differences are conflicts.
//!
//! A difference may mean that the code is wrong, or only that it gets there by another road. It is a conflict when it is
//! plain and nothing else is left that could make up for it. Any other makes the skill partly unchecked.

use std::ops::Range;

use sgs_diagnostic::{Diagnostic, Severity, Span};
use sgs_runtime::Program;
use sgs_runtime::vocabulary::Base;
use sgs_text_lint::Passage;

use super::differences::Difference;
use super::messages::{Messages, topic};
use super::{Code, Comparison, Finding};
use crate::binding::{Doubt, Reading, TEXT, range_of};
use crate::rule_tree::{Rule, Step, Term, mirrored};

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

/// What code keeps for itself, and what was not read. Either could stand for anything.
fn is_murky(term: &Term) -> bool {
    term.contains(&|part| {
        ["memory", "var", "?", "unread", "while", "unpicked", "crosses", "tag"].contains(&part.view().0)
    })
}

/// Two answers to one question: numbers, names of one kind, people, signs, or one word around the same parts.
fn is_swap(difference: &Difference) -> bool {
    let (Some(text), Some(code)) = (&difference.text, &difference.code) else { return false };
    let is_small = |term: &Term| term.size() <= 2;
    let is_named = [Base::Pile, Base::Mark].contains(&text.ty.base)
        || difference.under.last().is_some_and(|outer| outer.is("mark")) && text.constant;
    let same_kind = text.ty.base == code.ty.base && is_small(text) && is_small(code) && text.constant == code.constant;
    !is_named
        && !is_murky(text)
        && !is_murky(code)
        && (same_kind || text.negated() == *code || text.parts == code.parts && !text.parts.is_empty())
}

/// One that no other way of coding the text would give.
fn is_flat(difference: &Difference) -> bool {
    let (Some(text), Some(code)) = (&difference.text, &difference.code) else { return false };
    let is_counted = difference.under.last().is_none_or(|outer| !outer.is("option") && !outer.is("on"));
    let are_numbers = text.int().is_some() && code.int().is_some() && is_counted;
    let are_names = text.constant
        && code.constant
        && text.ty.base == code.ty.base
        && ![Base::Void, Base::Bool, Base::Period].contains(&text.ty.base);
    is_swap(difference)
        && (are_numbers || are_names || mirrored(&text.head).is_some() && text.parts[0].ty.base == Base::Int)
}

impl Code<'_> {
    pub fn review(&self, reading: &Reading, passage: &Passage, program: &Program) -> Review {
        let comparison = self.compare(reading);
        let messages = Messages { passage, program, home: self.tree.skill.span };
        let mut review = Review { conflicts: self.tags(reading, &messages), ..Review::default() };
        let mut unread: Vec<Range<usize>> = reading.holes.iter().map(|hole| hole.range.clone()).collect();
        // A pronoun that has to be stretched to fit is no proof of agreement.
        let stretched =
            reading.forks.iter().filter(|fork| fork.doubt == Doubt::Pronoun && reading.choices.way(fork) > 0);
        unread.extend(stretched.map(|fork| fork.range.clone()));
        for finding in &comparison.findings {
            let said = [&finding.difference.text.as_ref(), &finding.text.map(|at| &comparison.deeds[at].action)];
            let said = said
                .into_iter()
                .flatten()
                .map(|term| term.span)
                .find(|span| span.file == TEXT && span.start < span.end);
            let done = [&finding.difference.code.as_ref(), &finding.code.map(|at| &self.deeds[at].action)];
            let done = done.into_iter().flatten().map(|term| term.span).find(|span| span.start < span.end);
            match self.severity(finding, &comparison, reading) {
                Some(severity) => {
                    let conflict = messages.conflict(finding, topic(&finding.difference), said.map(range_of), done);
                    review.conflicts.push(Diagnostic { severity, ..conflict });
                }
                None => {
                    unread.extend(said.filter(|_| finding.difference.text.is_some()).map(range_of));
                    review.opaque.extend(
                        done.or(Some(messages.home)).filter(|_| finding.difference.code.is_some() || said.is_none()),
                    );
                }
            }
        }
        review.conflicts.dedup_by(|a, b| a.span == b.span && a.message == b.message);
        review.opaque.sort_unstable();
        review.opaque.dedup();
        unread.sort_by_key(|range| (range.start, std::cmp::Reverse(range.end)));
        unread.dedup_by(|inner, outer| inner.end <= outer.end);
        Review { unread: unread.into_iter().map(|range| passage.as_typed(range)).collect(), ..review }
    }

    fn severity(&self, finding: &Finding, comparison: &Comparison, reading: &Reading) -> Option<Severity> {
        let Comparison { deeds, findings } = comparison;
        let difference = &finding.difference;
        let (text_rule, code_rule) =
            (finding.text.map(|at| deeds[at].rule), finding.code.map(|at| self.deeds[at].rule));
        // A deed that has no partner may belong with any rule.
        let is_near = |other: &&Finding| {
            let (text, code) = (other.text.map(|at| deeds[at].rule), other.code.map(|at| self.deeds[at].rule));
            text.is_none()
                || code.is_none()
                || text_rule.is_none()
                || code_rule.is_none()
                || text == text_rule
                || code == code_rule
        };
        let near: Vec<&Finding> = findings.iter().filter(is_near).collect();
        let has_hole =
            |rule: &Rule| Step::any(&rule.steps, &Step::is_hole) || rule.all_terms().iter().any(|term| term.is("todo"));
        let is_in = |rule: &&Rule| {
            finding.text.is_none_or(|at| range_of(rule.span).contains(&(deeds[at].action.span.start as usize)))
        };
        let is_unread = reading.rules.iter().filter(is_in).any(has_hole)
            || difference.text.is_none()
                && reading
                    .rules
                    .iter()
                    .any(|rule| has_hole(rule) && (finding.text.is_none() || rule.timing() == Some("?")));
        let sides = |finding: &Finding| {
            [finding.difference.text.clone(), finding.difference.code.clone()].into_iter().flatten()
        };
        let is_clear = !near.iter().copied().flat_map(sides).any(|term| is_murky(&term));
        let in_pair = findings.iter().filter(|other| (other.text, other.code) == (finding.text, finding.code)).count();
        let is_plain =
            is_swap(difference) || finding.is_order || difference.text.is_none() || difference.code.is_none();
        match () {
            () if is_flat(difference) && in_pair == 1 && near.len() <= 2 && !is_unread => Some(Severity::Error),
            () if is_flat(difference) && in_pair <= 2 && !is_unread => Some(Severity::Warning),
            () if is_plain && is_clear && !is_unread && near.len() <= 2 => Some(Severity::Warning),
            () => None,
        }
    }

    fn tags(&self, reading: &Reading, messages: &Messages) -> Vec<Diagnostic> {
        let has = |tag: &Term| match self.tree.card {
            // Equipment that offers no choice is a 锁定技.
            Some(_) => tag.name() == Some("锁定技") && !self.tree.rules.iter().any(Rule::is_at_will),
            None => self.tree.tags.iter().any(|known| **known == *tag.head),
        };
        let missing =
            reading.tags.iter().filter(|tag| !has(tag)).map(|tag| messages.missing_tag(&tag.head, range_of(tag.span)));
        let is_said = |tag: &str| {
            let is_implied =
                ["锁定技", "限定技"].contains(&tag) && self.tree.tags.iter().any(|known| known == "觉醒技");
            is_implied || messages.passage.text.contains(tag.trim_end_matches('技'))
        };
        missing.chain(self.tree.tags.iter().filter(|tag| !is_said(tag)).map(|tag| messages.unsaid_tag(tag))).collect()
    }
}

impl Code<'_> {
    /// Both lists of deeds and what differs, for work on the grammar.
    pub fn explain(&self, reading: &Reading) -> String {
        let Comparison { deeds, findings } = self.compare(reading);
        let listed = |side: &str, deeds: &[super::Deed]| {
            deeds.iter().map(|deed| format!("  {side} {} {:?}\n", deed.action, deed.context)).collect::<String>()
        };
        let found = |Finding { difference: Difference { text, code, .. }, is_order, .. }: &Finding| {
            let [text, code] = [text, code].map(|side| side.as_ref().map_or("-".into(), Term::to_string));
            format!("  {} {text}  <>  {code}\n", if *is_order { "order" } else { "diff" })
        };
        listed("text", &deeds) + &listed("code", &self.deeds) + &findings.iter().map(found).collect::<String>()
    }
}
