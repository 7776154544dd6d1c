//! What the text states and the code lacks, and what the code does and the text omits.

use super::doubt::may_restate;
use super::{Judge, messages};
use crate::code_facts::Claim;
use crate::fact::{Fact, Topic};
use crate::text_facts::Statement;

impl<'a> Judge<'a> {
    pub(super) fn facts(&mut self) {
        let (claims, text_facts) = (&self.code_facts.claims, self.text_facts);
        let is_claimed = |statement: &Statement| {
            statement.any_of[0].only_describes()
                || claims.iter().any(|claim| statement.meets(&claim.any_of) && self.pairing.faces(claim, statement))
        };
        let mut omitted: Vec<&Claim> = claims.iter().filter(|claim| claim.required && !self.is_stated(claim)).collect();
        let mut unfounded: Vec<&Statement> =
            text_facts.statements.iter().filter(|statement| !is_claimed(statement)).collect();
        // The amount and the doer of an effect that is not there are the same mistake.
        let missing: Vec<&str> = (unfounded.iter().flat_map(|statement| &statement.any_of))
            .filter(|fact| matches!(fact.topic, Topic::Effect | Topic::Timing))
            .map(|fact| fact.value.as_str())
            .collect();
        let is_detail =
            |fact: &Fact| !fact.about.is_empty() && missing.iter().any(|value| value.starts_with(&fact.about));
        let details = unfounded.extract_if(.., |statement| statement.any_of.iter().any(is_detail));
        let details: Vec<_> = details.map(|statement| statement.range.clone()).collect();

        let mut spare = Vec::new();
        for statement in unfounded {
            let fact = &statement.any_of[0];
            let is_rival = |claim: &Claim| {
                self.pairing.faces(claim, statement) && claim.any_of.iter().any(|other| other.is_rival_of(fact))
            };
            let contradicted = omitted.iter().position(|claim| is_rival(claim)).map(|at| omitted.remove(at));
            let rival = contradicted.or_else(|| claims.iter().find(|claim| !fact.about.is_empty() && is_rival(claim)));
            match rival {
                None if fact.topic == Topic::Connective => {}
                None => spare.push(statement),
                Some(_) if self.is_false(statement, rival, contradicted.is_some()) => self.unfounded(statement, rival),
                Some(_) => {
                    self.unread.push(statement.range.clone());
                    self.review.opaque.extend(contradicted.map(|claim| claim.span));
                }
            }
        }
        let (spare, doubtful): (Vec<_>, Vec<_>) =
            spare.into_iter().partition(|statement| self.is_false(statement, None, false));
        self.unread.extend(doubtful.iter().map(|statement| statement.range.clone()));
        let (omitted, doubtful): (Vec<_>, Vec<_>) = omitted.into_iter().partition(|claim| self.is_needed(claim));
        self.review.opaque.extend(doubtful.iter().map(|claim| claim.span));
        for &statement in &spare {
            let others =
                omitted.iter().filter(|claim| self.pairing.faces(claim, statement)).map(|claim| &claim.any_of[0]);
            if may_restate(&statement.any_of[0], others) {
                self.unread.push(statement.range.clone());
            } else {
                self.unfounded(statement, None);
            }
        }
        for claim in omitted {
            let others = spare
                .iter()
                .filter(|statement| self.pairing.faces(claim, statement))
                .map(|statement| &statement.any_of[0]);
            if may_restate(&claim.any_of[0], others) {
                self.review.opaque.push(claim.span);
            } else {
                let range = self.pairing.range(claim.rule, &text_facts.sentences);
                self.omitted(messages::omitted(self.passage, &claim.any_of[0], range, claim.span), claim);
            }
        }
        if self.review.conflicts.is_empty() {
            self.unread.extend(details);
        }
    }
}
