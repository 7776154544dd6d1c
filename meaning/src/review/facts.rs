//! What the text states and the code lacks, and what the code does and the text omits.
//!
//! A fact with a rival on the other side is a conflict. One that is merely missing is a conflict only as far as the
//! other side was understood, and is otherwise listed as unchecked.

use super::{Judge, messages};
use crate::conduct::Claim;
use crate::fact::{Fact, Topic};
use crate::reading::Statement;

impl<'a> Judge<'a> {
    pub(super) fn facts(&mut self) {
        let (claims, reading) = (&self.conduct.claims, self.reading);
        let is_stated = |claim: &Claim| {
            let mut all = reading.statements.iter().chain(&reading.implied);
            all.any(|statement| statement.meets(&claim.any_of) && self.pairing.faces(claim, statement))
        };
        let is_claimed = |statement: &Statement| {
            statement.any_of[0].only_describes()
                || claims.iter().any(|claim| statement.meets(&claim.any_of) && self.pairing.faces(claim, statement))
        };
        let mut omitted: Vec<&Claim> = claims.iter().filter(|claim| claim.required && !is_stated(claim)).collect();
        let mut unfounded: Vec<&Statement> =
            reading.statements.iter().filter(|statement| !is_claimed(statement)).collect();
        // The amount and the doer of an effect that is not there are the same mistake.
        let missing: Vec<&str> = (unfounded.iter().flat_map(|statement| &statement.any_of))
            .filter(|fact| matches!(fact.topic, Topic::Effect | Topic::Timing))
            .map(|fact| fact.value.as_str())
            .collect();
        let is_detail =
            |fact: &Fact| !fact.about.is_empty() && missing.iter().any(|value| value.starts_with(&fact.about));
        let details = unfounded.extract_if(.., |statement| statement.any_of.iter().any(is_detail));
        let details: Vec<_> = details.map(|statement| statement.range.clone()).collect();

        for statement in unfounded {
            let fact = &statement.any_of[0];
            let is_rival = |claim: &Claim| {
                self.pairing.faces(claim, statement) && claim.any_of.iter().any(|other| other.is_rival_of(fact))
            };
            let contradicted = omitted.iter().position(|claim| is_rival(claim)).map(|at| omitted.remove(at));
            let rival = contradicted.or_else(|| claims.iter().find(|claim| !fact.about.is_empty() && is_rival(claim)));
            if self.is_false(statement, rival, contradicted.is_some()) {
                self.unfounded(statement, rival);
            } else {
                self.unread.push(statement.range.clone());
                self.review.opaque.extend(contradicted.map(|claim| claim.span));
            }
        }
        for claim in omitted {
            if self.is_needed(claim) {
                let range = self.pairing.range(claim.rule, &reading.sentences);
                self.omitted(messages::omitted(self.passage, &claim.any_of[0], range, claim.span), claim);
            } else {
                self.review.opaque.push(claim.span);
            }
        }
        if self.review.conflicts.is_empty() {
            self.unread.extend(details);
        }
    }

    /// Whether a statement that the code does not bear out is wrong, rather than beyond this check.
    fn is_false(&self, statement: &Statement, rival: Option<&Claim>, is_contradicted: bool) -> bool {
        let fact = &statement.any_of[0];
        let (is_opaque, is_garbled) = (self.is_opaque(statement.sentence), self.is_garbled(statement));
        let is_plain =
            !is_opaque && !is_garbled && !self.rules(statement.sentence).any(|rule| self.is_roundabout(rule));
        let qualifies_effect =
            self.conduct.claims.iter().any(|claim| claim.any_of.contains(&Topic::Effect.is(&fact.about)));
        match fact.topic {
            Topic::Tag => true,
            Topic::Nuance => false,
            _ if is_contradicted => true,
            Topic::Limit => !self.is_hinted(Topic::Nuance.is("限")),
            Topic::Repetition => !is_garbled,
            Topic::Number => !is_garbled && self.is_nowhere(&fact.value),
            Topic::Amount if self.is_nowhere(&fact.value) && rival.is_none() => true,
            _ if qualifies_effect && rival.is_none() => false,
            Topic::Amount if ["至多", "至少", "角色", "其他角色"].contains(&fact.about.as_str()) => is_plain,
            Topic::Amount if rival.is_some_and(|claim| claim.any_of.iter().any(|other| other.value == "X")) => {
                !is_opaque && !is_garbled
            }
            _ if rival.is_some() => !is_garbled,
            Topic::Comparison if fact.value.starts_with(['<', '>']) && self.is_hinted(Topic::Nuance.is("计数")) => {
                !is_garbled
            }
            // Even code that is not understood has to name a card, or call an effect.
            _ if fact.is_concrete() => !is_garbled,
            Topic::Timing | Topic::Audience | Topic::Actor | Topic::Change => !is_opaque && !is_garbled,
            _ => is_plain,
        }
    }

    fn is_hinted(&self, fact: Fact) -> bool {
        self.conduct.claims.iter().any(|claim| claim.any_of.contains(&fact))
    }

    /// Whether it is a number above one that the code neither has nor counts up to.
    fn is_nowhere(&self, number: &str) -> bool {
        let mut facts = self.conduct.claims.iter().flat_map(|claim| &claim.any_of);
        number.parse().is_ok_and(|number: i32| number > 1)
            && !facts.any(|fact| fact.value.trim_start_matches(|c: char| !c.is_ascii_digit()) == number)
    }

    /// Whether a claim that the text does not state is left out, rather than said in a way that was not understood.
    fn is_needed(&self, claim: &Claim) -> bool {
        let (fact, is_unclear) = (&claim.any_of[0], self.is_unclear(claim.rule));
        let is_opaque = self.conduct.opaque.iter().any(|(rule, _)| *rule == claim.rule);
        match fact.topic {
            Topic::Tag | Topic::Limit | Topic::Repetition => true,
            Topic::Number => !self.is_roundabout(claim.rule) || !is_unclear,
            Topic::Timing | Topic::Audience => !self
                .reading
                .garbled
                .iter()
                .any(|clause| clause.is_head && self.pairing.joins(claim.rule, clause.sentence)),
            // A name or a suit has no paraphrase.
            Topic::Mention | Topic::Holding if fact.is_concrete() => {
                !is_unclear || !is_opaque && !self.is_roundabout(claim.rule)
            }
            // Intricate code has tests of its own making.
            Topic::Mention | Topic::Comparison | Topic::Holding | Topic::Reference | Topic::Owner => {
                !is_unclear && !is_opaque && !self.is_roundabout(claim.rule)
            }
            _ => !is_unclear,
        }
    }
}
