//! Holding each effect to one verb of the text, and each verb to one effect, with all that describes it.
//!
//! Without this, 你摸一张牌，其摸两张牌 would agree with code that has the numbers the other way round.

use super::Judge;
use crate::code_facts::Claim;
use crate::fact::Topic;
use crate::text_facts::Statement;

impl<'a> Judge<'a> {
    pub(super) fn deeds(&mut self) {
        let (claims, statements) = (&self.code_facts.claims, &self.text_facts.statements);
        let is_pair = |claim: &Claim, verb: &Statement| verb.meets(&claim.any_of) && self.pairing.faces(claim, verb);
        let mut found = Vec::new();
        for (_, verb) in statements.iter().enumerate().filter(|(at, verb)| verb.deed == Some(*at)) {
            let effects = claims.iter().filter(|claim| is_pair(claim, verb));
            found.extend(nearest(effects.map(|effect| self.differences(verb, effect))));
        }
        for (_, effect) in claims.iter().enumerate().filter(|(at, claim)| claim.deed == Some(*at)) {
            let verbs: Vec<&Statement> = statements.iter().filter(|verb| is_pair(effect, verb)).collect();
            let is_alike = |other: &&Claim| other.deed.is_some() && other.any_of == effect.any_of;
            // A pick can go unsaid, as long as the text names fewer characters than the code picks.
            let picks = claims.iter().filter(is_alike).filter(|other| other.rule == effect.rule);
            if effect.required
                || effect.any_of[0].verb().is_none()
                    && verbs.len()
                        + usize::from(
                            self.text_facts
                                .statements
                                .iter()
                                .any(|pair| pair.deed.is_some() && pair.any_of[0] == Topic::Amount.of("角色", "2")),
                        )
                        >= picks.count()
            {
                // The alternatives of one clause share their code, and a text words it for one of them.
                let twins = claims.iter().filter(is_alike).filter(|other| other.span == effect.span);
                found.extend(nearest(twins.flat_map(|twin| verbs.iter().map(|verb| self.differences(verb, twin)))));
            }
        }
        for (statement, claim) in found {
            if !self.is_garbled(statement) && !statement.is_loose {
                self.unfounded(statement, Some(claim));
            }
        }
    }

    /// What the text says of this verb that the code says otherwise of this effect.
    fn differences(&self, verb: &Statement, effect: &Claim) -> Vec<(&'a Statement, &'a Claim)> {
        let details =
            self.text_facts.statements.iter().filter(|detail| verb.deed.is_some() && detail.deed == verb.deed);
        let difference = |detail: &'a Statement| {
            let own = self.code_facts.claims.iter().filter(|claim| effect.deed.is_some() && claim.deed == effect.deed);
            let said = &detail.any_of[0];
            let mut rivals =
                own.filter(|claim| said.describes_deed() && claim.any_of.iter().any(|fact| fact.is_rival_of(said)));
            // One verb can have two objects, which are two effects, and an X can be worked out case by case.
            let twins = details
                .clone()
                .filter(|twin| twin.any_of[0].topic == Topic::Amount && twin.any_of[0].is_rival_of(said));
            if twins.count() > 1 || said.value == "X" && self.works_out(effect.rule, &said.about) {
                return None;
            }
            Some((detail, rivals.clone().next().filter(|_| !rivals.any(|claim| detail.meets(&claim.any_of)))?))
        };
        details.clone().filter_map(difference).collect()
    }
}

/// The first difference from the counterpart that differs least, if every one differs.
fn nearest<T>(counterparts: impl Iterator<Item = Vec<T>>) -> Option<T> {
    counterparts.min_by_key(Vec::len)?.into_iter().next()
}
