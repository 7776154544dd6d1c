//! The review of a text: its conflicts, and what was not compared.

use std::ops::Range;

use sgs_diagnostic::{Diagnostic, Span};
use sgs_runtime::Program;
use sgs_text_lint::Passage;

use super::differences::Difference;
use super::findings::{Finding, Part};
use super::messages::{Messages, topic};
use super::mistakes::{Case, Ruling};
use super::{Code, Comparison};
use crate::binding::{Doubt, Reading, TEXT, range_of};
use crate::rule_tree::{Rule, Step, Term};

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

impl Code<'_> {
    pub fn review(&self, reading: &Reading, passage: &Passage, program: &Program) -> Review {
        let comparison = self.compare(reading);
        let messages = Messages { passage, program, home: self.tree.skill.span };
        let mut review = Review { conflicts: self.tags(reading, &messages), ..Review::default() };
        let mut unread: Vec<Range<usize>> = reading.holes.iter().map(|hole| hole.range.clone()).collect();
        // A pronoun, a subject or a parse that has to be stretched to fit is no proof of agreement.
        let stretched = reading.forks.iter().filter(|fork| {
            [Doubt::Pronoun, Doubt::Subject, Doubt::Parse].contains(&fork.doubt) && reading.choices.way(fork) > 0
        });
        unread.extend(stretched.map(|fork| fork.range.clone()));
        review.opaque.extend(self.split_limits(reading).into_iter().chain(self.too_early(passage)));
        let case = Case {
            text: &comparison.deeds,
            code: &self.deeds,
            findings: &comparison.findings,
            reading,
            words: &passage.text,
        };
        for (finding, ruling) in comparison.findings.iter().zip(case.rulings()) {
            let said = [&finding.difference.text.as_ref(), &finding.text.map(|at| &comparison.deeds[at].action)];
            let said = said
                .into_iter()
                .flatten()
                .map(|term| term.span)
                .find(|span| span.file == TEXT && span.start < span.end);
            let done = [&finding.difference.code.as_ref(), &finding.code.map(|at| &self.deeds[at].action)];
            let done = done.into_iter().flatten().map(|term| term.span).find(|span| span.start < span.end);
            match ruling {
                Ruling::Told => {}
                Ruling::Conflict(severity) => {
                    let conflict = messages.conflict(finding, topic(&finding.difference), said.map(range_of), done);
                    review.conflicts.push(Diagnostic { severity, ..conflict });
                }
                Ruling::Unchecked => {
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

    /// `agrees` tells whether another text would.
    pub fn slip(
        &self,
        reading: &Reading,
        passage: &Passage,
        program: &Program,
        agrees: &dyn Fn(&Passage) -> bool,
    ) -> Option<Diagnostic> {
        super::slips::slip(reading, &Messages { passage, program, home: self.tree.skill.span }, agrees)
    }

    /// 使用…时 is `before using` only for a rule that changes the use.
    fn too_early(&self, passage: &Passage) -> Option<Span> {
        let rule = self.tree.rules.iter().find(|rule| rule.timing() == Some("before using"))?;
        let changes_it = rule.does(&["prevent"]) || Step::any(&rule.steps, &|step| matches!(step, Step::Set { .. }));
        (!changes_it && !passage.text.contains('前')).then_some(rule.span)
    }

    /// Where the text has one limit for several rules, and the code has one for each.
    fn split_limits(&self, reading: &Reading) -> Vec<Span> {
        let limited = || reading.rules.iter().filter(|rule| !rule.limits.is_empty());
        let is_shared =
            limited().count() == 1 || limited().any(|rule| rule.limits.iter().any(|limit| limit.whole_skill));
        let own = self.tree.rules.iter().filter(|rule| rule.limits.iter().any(|limit| !limit.whole_skill));
        let mut bodies: Vec<Span> =
            own.map(|rule| rule.steps.first().and_then(Step::span).unwrap_or(rule.span)).collect();
        bodies.dedup();
        if is_shared && bodies.len() > 1 { bodies } else { Vec::new() }
    }

    fn tags(&self, reading: &Reading, messages: &Messages) -> Vec<Diagnostic> {
        let has = |tag: &Term| match self.tree.card {
            // Equipment that offers no choice is a 锁定技.
            Some(card) => {
                card.slot.is_some() && tag.name() == Some("锁定技") && !self.tree.rules.iter().any(Rule::is_at_will)
            }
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
        let found = |Finding { difference: Difference { text, code, .. }, part, .. }: &Finding| {
            let [text, code] = [text, code].map(|side| side.as_ref().map_or("-".into(), Term::to_string));
            format!("  {} {text}  <>  {code}\n", if *part == Part::Order { "order" } else { "diff" })
        };
        listed("text", &deeds) + &listed("code", &self.deeds) + &findings.iter().map(found).collect::<String>()
    }
}
