//! The check at which an opening stopped, with the author's own words and the values that they had.

use sgs_diagnostic::{Span, Text, text};

use super::Words;
use crate::program::{Check, CheckKind};
use crate::value::{Card, Event, List, Value, Word};
use crate::vocabulary::Base;
use crate::vocabulary::records::request;
use crate::why::{Reason, Verdict};

impl Words<'_> {
    /// On one line.
    fn source(&self, span: Span) -> String {
        let file = self.game.program.files.get(span.file.0 as usize);
        file.map_or("", |file| file.slice(span)).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn check(&self, check: &Check, values: &[Word]) -> Reason {
        let words = self.source(check.words);
        let shown: Vec<Text> = check.values.iter().zip(values).map(|(&(_, ty), &word)| self.value(ty, word)).collect();
        let equations =
            |skipped: usize| self.equations(check.values.iter().map(|(span, _)| *span).zip(&shown).skip(skipped));
        let (verdict, message) = match (check.kind, &shown[..]) {
            (CheckKind::Pattern, [subject, ..]) => {
                let values = equations(1);
                let message = text!("{subject} does not match `{words}`{values}", "{subject}不符合 `{words}`{values}"; subject, values);
                (Verdict::Pattern, message)
            }
            (CheckKind::Pick { cost }, [_, fitting, pool]) => {
                (if cost { Verdict::Cost } else { Verdict::Pick }, Self::pick(&words, values, fitting, pool))
            }
            (CheckKind::Debit, [held, amount]) => {
                let message = text!("`{words}` takes {amount}, and there is {held}", "`{words}` 需要 {amount}，而现在只有 {held}"; amount, held);
                (Verdict::Cost, message)
            }
            (CheckKind::Requirement(function), _) => {
                let (effect, values) =
                    (self.game.program.functions[function].name.trim_end_matches(": requires"), equations(0));
                let message = text!(
                    "`{effect}` cannot be done: it requires `{words}`{values}",
                    "无法执行 `{effect}`：它要求 `{words}`{values}"; values
                );
                (Verdict::NoEffect, message)
            }
            (CheckKind::Cards, _) => (
                Verdict::NoEffect,
                text!("`{words}` has no cards, or not all can be moved", "`{words}` 里没有牌，或有牌不能移动"),
            ),
            (CheckKind::Options, _) => {
                (Verdict::NoEffect, text!("none of its options can be carried out", "它的选项都无法执行"))
            }
            (CheckKind::Hole, _) => (
                Verdict::NoEffect,
                text!("part of it is still to be written: `{words}`", "它还有一部分没有写：`{words}`"),
            ),
            (CheckKind::Purpose, _) => {
                (Verdict::Unwanted, text!("its `to` rules this out", "它限定的用途（使用或打出）与此不符"))
            }
            _ => {
                let values = equations(0);
                (Verdict::Condition, text!("`{words}` is false{values}", "`{words}` 不成立{values}"; values))
            }
        };
        Reason { verdict, message, span: check.span, causes: Vec::new() }
    }

    fn equations<'t>(&self, values: impl Iterator<Item = (Span, &'t Text)> + Clone) -> Text {
        Text::build(|lang| {
            let mut equations: Vec<String> = Vec::new();
            for (span, value) in values.clone() {
                let equation = format!("{} = {}", self.source(span), value.get(lang));
                equations.extend((!equations.contains(&equation)).then_some(equation));
            }
            let ((open, close), listed) = (lang.pick((" (", ")"), ("（", "）")), equations.join(lang.pick(", ", "，")));
            if equations.is_empty() { listed } else { format!("{open}{listed}{close}") }
        })
    }

    fn pick(words: &str, values: &[Word], fitting: &Text, pool: &Text) -> Text {
        let (fewest, [found, all]) = (values[0], [1, 2].map(|index| List::<Word>::from_word(values[index]).len));
        match (found, all) {
            _ if Word::from(found) >= fewest => {
                text!("`{words}` cannot be made up from {fitting}", "从 {fitting} 里凑不出 `{words}`"; fitting)
            }
            (_, 0) => text!("`{words}` needs {fewest}, and there is none", "`{words}` 需要 {fewest} 个，而一个也没有"),
            (0, _) => text!(
                "`{words}` needs {fewest}, and none of {pool} will do",
                "`{words}` 需要 {fewest} 个，而 {pool} 都不符合"; pool
            ),
            _ => text!(
                "`{words}` needs {fewest}, and only {fitting} will do",
                "`{words}` 需要 {fewest} 个，而符合的只有 {fitting}"; fitting
            ),
        }
    }

    /// For the card of a conversion, which its request does not accept.
    pub fn refused_card(&self, check: &Check, asking: Event, made: Card) -> Reason {
        let (heap, card) = (&self.game.heap, self.value(Base::Card.one(), made.word()));
        let uses = self
            .game
            .uses_so_far(heap.get(asking, request::PLAYER), made)
            .filter(|_| heap.get(asking, request::COUNTED));
        let message = match uses {
            _ if !heap.get(asking, request::TO_USE) => text!("{card} cannot be played", "不能打出{card}"; card),
            _ if heap.get(asking, request::WINDOW).is_some() => text!("{card} cannot be used", "不能使用{card}"; card),
            Some((used, limit)) if used >= limit => text!(
                "{card} cannot be used: the card's limit is {limit}, and it has been used {used}",
                "不能使用{card}：此牌限用 {limit} 次，已使用 {used} 次"; card
            ),
            _ => text!("{card} cannot be used on anyone", "{card}没有合法的目标"; card),
        };
        Reason { verdict: Verdict::Unusable, message, span: check.span, causes: Vec::new() }
    }
}
