//! Which sentences of a text are about which rules of its code.
//!
//! Each rule goes with the sentence that says most of what only that rule does. A sentence that no rule goes with
//! may be about any of them, as may a note in brackets.

use std::ops::Range;

use crate::code_facts::{Claim, CodeFacts, RuleIndex};
use crate::fact::Topic;
use crate::text_facts::{Statement, TextFacts};

pub(super) struct Pairing {
    /// For each sentence, its rules.
    rules: Vec<Vec<usize>>,
}

impl Pairing {
    pub fn of(text_facts: &TextFacts, code_facts: &CodeFacts) -> Self {
        let mut rules = vec![Vec::new(); text_facts.sentences.len()];
        if rules.len() < 2 || code_facts.roundabout.len() < 2 {
            return Self { rules };
        }
        let says = |sentence: usize, claim: &Claim| {
            text_facts
                .statements
                .iter()
                .any(|statement| statement.sentence == Some(sentence) && statement.meets(&claim.any_of))
        };
        let required =
            |rule: usize| code_facts.claims.iter().filter(move |claim| claim.required && claim.rule == Some(rule));
        let all_rules = 0..code_facts.roundabout.len();
        for rule in all_rules.clone() {
            let weight = |claim: &Claim| {
                let sharers =
                    all_rules.clone().filter(|&other| required(other).any(|same| same.any_of[0] == claim.any_of[0]));
                (if is_main(claim) { 120 } else { 60 }) / sharers.count()
            };
            let scores: Vec<usize> = (0..rules.len())
                .map(|sentence| required(rule).filter(|claim| says(sentence, claim)).map(weight).sum())
                .collect();
            let best = scores.iter().max();
            rules.iter_mut().zip(&scores).filter(|(_, score)| Some(*score) == best).for_each(|(own, _)| own.push(rule));
        }
        // A rule can run on into a sentence that is mainly another's, unless that opens with the other's timing.
        let mut pairing = Self { rules };
        for (rule, claim) in
            all_rules.flat_map(|rule| required(rule).filter(|claim| is_main(claim)).map(move |claim| (rule, claim)))
        {
            let is_taken = |sentence: usize| {
                let mut statements =
                    text_facts.statements.iter().filter(|statement| statement.sentence == Some(sentence));
                statements.any(|statement| statement.any_of[0].topic == Topic::Timing)
                    && pairing.rules[sentence]
                        .iter()
                        .any(|&other| required(other).any(|same| same.any_of[0] == claim.any_of[0]))
            };
            let places: Vec<usize> = (0..pairing.rules.len()).filter(|&sentence| says(sentence, claim)).collect();
            if !places.iter().any(|&sentence| pairing.joins(Some(rule), Some(sentence)))
                && let Some(&sentence) = places.iter().find(|&&sentence| !is_taken(sentence))
            {
                pairing.rules[sentence].push(rule);
            }
        }
        pairing
    }

    pub fn joins(&self, rule: RuleIndex, sentence: Option<usize>) -> bool {
        rule.zip(sentence)
            .is_none_or(|(rule, sentence)| self.rules[sentence].is_empty() || self.rules[sentence].contains(&rule))
    }

    /// Tags and limits are often said once for several rules.
    pub fn faces(&self, claim: &Claim, statement: &Statement) -> bool {
        [Topic::Tag, Topic::Limit].contains(&statement.any_of[0].topic) || self.joins(claim.rule, statement.sentence)
    }

    /// The stretch of text that is about a rule.
    pub fn range(&self, rule: RuleIndex, sentences: &[Range<usize>]) -> Range<usize> {
        let mut own =
            sentences.iter().enumerate().filter(|(at, _)| self.joins(rule, Some(*at))).map(|(_, range)| range);
        let first = own.next().cloned().unwrap_or_default();
        first.start..own.next_back().unwrap_or(&first).end
    }
}

fn is_main(claim: &Claim) -> bool {
    claim.any_of[0].topic == Topic::Timing || claim.any_of[0].verb().is_some()
}
