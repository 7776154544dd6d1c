//! The review of a text: its conflicts, and what was not compared.

use std::ops::Range;

use sgs_diagnostic::{Diagnostic, Severity, Span};
use sgs_runtime::Program;
use sgs_runtime::vocabulary::Base;
use sgs_text_lint::Passage;

use super::case::Case;
use super::differences::Difference;
use super::findings::{Finding, Part};
use super::ledger::{Ledger, Shortfall};
use super::messages::{Messages, Shape, Topic};
use super::mistakes::Ruling;
use super::slips::Reader;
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
    pub fn review(&self, reading: &Reading, passage: &Passage, program: &Program, read: Reader) -> Review {
        let comparison = self.compare(reading, &passage.text);
        let messages = Messages { passage, program, home: self.tree.skill.span };
        let mut review = Review { conflicts: self.tags(reading, &messages), ..Review::default() };
        let mut unread: Vec<Range<usize>> = reading.holes.iter().map(|hole| hole.range.clone()).collect();
        // A pronoun, a subject, a parse or a timing that has to be stretched to fit is no proof of agreement.
        let stretched = reading.forks.iter().filter(|fork| {
            [Doubt::Pronoun, Doubt::Subject, Doubt::Parse, Doubt::Near].contains(&fork.doubt)
                && reading.choices.way(fork) > 0
        });
        unread.extend(stretched.map(|fork| fork.range.clone()));
        review.opaque.extend(self.split_limits(reading).into_iter().chain(self.too_early(passage)));
        let (case, of_tags) = (self.case(&comparison, reading, &passage.text), review.conflicts.len());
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
                    let conflict =
                        messages.conflict(Shape::of(finding), Topic::of(&finding.difference), said.map(range_of), done);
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
        // One mistake leaves many facts over.
        if review.conflicts.len() == of_tags && self.tree.skill.holes.is_empty() && !case.is_clear() {
            let ledger = self.ledger(&case);
            let found = self.shortfall(&case, &ledger).map(|found| messages.shortfall(&found));
            review.conflicts.extend(found.or_else(|| self.slip(reading, &ledger, &messages, read)));
        }
        unread.extend(super::places::unkept(&case, &self.tree.rules).map(range_of));
        review.conflicts.extend(self.stray_name(&messages));
        review.conflicts.dedup_by(|a, b| a.span == b.span && a.message == b.message);
        review.opaque.sort_unstable();
        review.opaque.dedup();
        unread.sort_by_key(|range| (range.start, std::cmp::Reverse(range.end)));
        unread.dedup_by(|inner, outer| inner.end <= outer.end);
        Review { unread: unread.into_iter().map(|range| passage.as_typed(range)).collect(), ..review }
    }

    fn case<'c>(&'c self, comparison: &'c Comparison, reading: &'c Reading, words: &'c str) -> Case<'c> {
        let Comparison { deeds, all, findings } = comparison;
        let written = if findings.is_empty() { Vec::new() } else { super::word_facts::of_words(words, 0..words.len()) };
        Case { text: deeds, code: &self.deeds, all, findings, reading, words, written }
    }

    fn ledger(&self, case: &Case) -> Ledger {
        Ledger::of(case, &sgs_dsl::simplified(&self.tree.skill.name))
    }

    /// The plainest mistake that no single difference shows.
    fn shortfall(&self, case: &Case, ledger: &Ledger) -> Option<Shortfall> {
        if case.findings.is_empty() {
            return None;
        }
        let of_facts = ledger.shortfalls().into_iter().next();
        of_facts
            .or_else(|| super::heads::shortfall(case, &self.tree.rules))
            .or_else(|| super::contraries::shortfall(case, &self.tree.rules))
    }

    /// 此【杀】 is a card that the text has spoken of, or that the code tests for.
    fn stray_name(&self, messages: &Messages) -> Option<Diagnostic> {
        let text = &messages.passage.text;
        let stray = text.match_indices("此【").chain(text.match_indices("该【")).find_map(|(start, lead)| {
            let name = text[start + lead.len()..].split_once('】')?.0;
            let is_it = |part: &Term| part.constant && part.ty.base == Base::Name && part.head.ends_with(name);
            let is_named = |part: &Term| part.constant && part.ty.base == Base::Name;
            let is_known = text[..start].contains(name)
                || self.tree.skill.name.ends_with(name)
                || self.deeds.iter().any(|deed| deed.any(&is_it));
            let other = self
                .deeds
                .iter()
                .flat_map(|deed| deed.context.iter().chain([&deed.action]))
                .find_map(|term| term.find(&is_named))?;
            (!is_known).then(|| (start..start + lead.len() + name.len() + '】'.len_utf8(), other.span))
        })?;
        Some(Diagnostic {
            severity: Severity::Warning,
            ..messages.conflict(Shape::Both, Topic::Detail, Some(stray.0), Some(stray.1))
        })
    }

    /// 使用…时 is `before using` only for a rule that changes the use.
    fn too_early(&self, passage: &Passage) -> Option<Span> {
        let rule = self.tree.rules.iter().find(|rule| rule.timing() == Some("before using"))?;
        let sets_field = |step: &Step| matches!(step, Step::Set { target, .. } if target.head.starts_with('.'));
        let changes_it = rule.does(&["prevent"]) || Step::any(&rule.steps, &sets_field);
        (!changes_it && !passage.text.replace("当前", "").contains('前')).then_some(rule.span)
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
        let unsaid = self.tree.tags.iter().filter(|tag| !is_said(tag)).map(|tag| messages.unsaid_tag(tag));
        let recasts = self.tree.card.filter(|card| card.recastable && !messages.passage.text.contains("重铸"));
        missing.chain(unsaid).chain(recasts.map(|_| messages.unsaid_recasting())).collect()
    }
}

impl Code<'_> {
    /// Both lists of deeds and what differs, for work on the grammar.
    pub fn explain(&self, reading: &Reading, words: &str) -> String {
        let comparison = self.compare(reading, words);
        let (case, Comparison { deeds, findings, .. }) = (self.case(&comparison, reading, words), &comparison);
        let gaps = self.shortfall(&case, &self.ledger(&case));
        let gap = |found: &Shortfall| {
            let said = found.text.filter(|span| span.file == TEXT).map_or("-", |span| &words[range_of(span)]);
            format!("  diff in facts: {:?} {} {said}\n", found.gap, found.aspect)
        };
        let listed = |side: &str, deeds: &[super::Deed]| {
            deeds.iter().map(|deed| format!("  {side} {} {:?}\n", deed.action, deed.context)).collect::<String>()
        };
        let found = |finding: &Finding| {
            let Finding { difference: Difference { text, code, .. }, part, .. } = finding;
            let [text, code] = [text, code].map(|side| side.as_ref().map_or("-".into(), Term::to_string));
            let label = if *part == Part::Order { "order" } else { "diff" };
            format!("  {label} {:?}: {text}  <>  {code}\n", case.kind(finding))
        };
        listed("text", deeds)
            + &listed("code", &self.deeds)
            + &findings.iter().map(found).collect::<String>()
            + &gaps.iter().map(gap).collect::<String>()
    }
}
