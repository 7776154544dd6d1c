//! Matching each 可以 with a place where the code lets someone decline.

use super::{Evidence, Judge, messages};
use crate::code_facts::{Claim, Offer};
use crate::fact::{Fact, Topic};
use crate::text_facts::Permission;

impl Judge<'_> {
    pub(super) fn offers(&mut self) {
        let (offers, permissions) = (&self.code_facts.offers, &self.text_facts.permissions);
        let mut pairs: Vec<(&Offer, usize)> = Vec::new();
        // Clear pairs first, so that an offer does not take the 可以 of a later step.
        for (is_strict, required) in [(true, true), (true, false), (false, true), (false, false)] {
            for offer in offers.iter().filter(|offer| offer.required == required) {
                // The alternatives of one clause share a span.
                if pairs
                    .iter()
                    .any(|(paired, _)| is_twin(paired, offer) && (paired.rule != offer.rule || offer.required))
                {
                    continue;
                }
                let holders = |at: usize| pairs.iter().filter(move |pair| pair.1 == at).map(|pair| pair.0.rule);
                let open = (0..permissions.len()).filter(|&at| holders(at).all(|rule| rule != offer.rule));
                let fitting = open.filter(|&at| self.fits(offer, &permissions[at], is_strict));
                pairs.extend(fitting.min_by_key(|&at| holders(at).count()).map(|at| (offer, at)));
            }
        }
        for (at, permission) in permissions.iter().enumerate() {
            let own: Vec<&Offer> = pairs.iter().filter(|pair| pair.1 == at).map(|pair| pair.0).collect();
            if own.iter().any(|offer| offer.required) {
                self.who_may(permission, &own);
                self.is_offered_by_all(permission);
            }
        }
        for offer in offers.iter().filter(|offer| offer.required) {
            if pairs.iter().any(|(paired, _)| is_twin(paired, offer)) {
                continue;
            }
            if !offer.invokes && (self.is_unclear(offer.rule) || self.is_roundabout(offer.rule)) {
                self.review.opaque.push(offer.span);
            } else {
                let lead = self.code_facts.lead(offer).filter(|_| !offer.invokes);
                let fact = Topic::Optional
                    .of(lead.and_then(|at| self.code_facts.claims[at].any_of[0].verb()).unwrap_or_default(), "");
                let range = self.pairing.range(offer.rule, &self.text_facts.sentences);
                self.report(
                    messages::omitted(self.passage, &fact, range, offer.span),
                    offer.rule,
                    Evidence::fair_if(offer.invokes),
                );
            }
        }
        for (_, permission) in permissions.iter().enumerate().filter(|(at, _)| pairs.iter().all(|pair| pair.1 != *at)) {
            // One rule can be told as several cases, each with its own 可以.
            let is_restated = |&(offer, at): &(&Offer, usize)| {
                let is_instead = self
                    .passage
                    .text
                    .get(permissions[at].range.end..permission.range.start)
                    .is_some_and(|between| between.contains("否则"));
                offer.invokes
                    && (is_instead || permissions[at].case != permission.case && self.fits(offer, permission, false))
            };
            if pairs.iter().any(is_restated) {
                continue;
            } else if permission.is_note
                || self.text_facts.garbled.iter().any(|clause| clause.range.contains(&permission.range.start))
                    && !pairs.is_empty()
            {
                self.unread.push(permission.range.clone());
                continue;
            }
            let is_first = permissions
                .iter()
                .find(|other| other.sentence == permission.sentence)
                .is_some_and(|first| first.range == permission.range);
            let is_done =
                self.code_facts.claims.iter().any(|claim| claim.required && governs(permission, &claim.any_of));
            if is_done
                || !self.is_opaque(Some(permission.sentence)) && (is_first || !permission.verbs.is_empty())
                || is_first
                    && self
                        .code_facts
                        .offers
                        .iter()
                        .all(|offer| !self.pairing.joins(offer.rule, Some(permission.sentence)))
            {
                let fact =
                    Topic::Optional.of(permission.verbs.first().filter(|_| !is_first).map_or("", String::as_str), "");
                let home = self.home(Some(permission.sentence));
                self.report(
                    messages::unfounded(self.passage, &fact, permission.range.clone(), None, home),
                    None,
                    Evidence::fair_if(is_first && is_done && pairs.is_empty()),
                );
            } else {
                self.unread.push(permission.range.clone());
            }
        }
    }

    fn who_may(&mut self, permission: &Permission, offers: &[&Offer]) {
        if let Some(who) = permission.who.as_ref().filter(|who| offers.iter().all(|offer| offer.who != *who)) {
            let (offer, fact) = (offers[0], Topic::Actor.of("决定", who));
            let rival = Claim {
                any_of: vec![Topic::Actor.of("决定", offer.who)],
                required: true,
                span: offer.span,
                rule: offer.rule,
                deed: None,
            };
            self.report(
                messages::unfounded(self.passage, &fact, permission.range.clone(), Some(&rival), self.home),
                offer.rule,
                Evidence::Fair,
            );
        }
    }

    /// Where one 可以 is about several rules, each of them must offer what it governs.
    fn is_offered_by_all(&mut self, permission: &Permission) {
        let code_facts = self.code_facts;
        for (at, effect) in code_facts
            .claims
            .iter()
            .enumerate()
            .filter(|(_, claim)| claim.required && claim.any_of[0].topic == Topic::Effect)
        {
            let mut verbs = self
                .text_facts
                .statements
                .iter()
                .filter(|verb| verb.meets(&effect.any_of) && self.pairing.faces(effect, verb))
                .peekable();
            let is_governed =
                verbs.peek().is_some() && verbs.all(|verb| Some(verb.range.start) == permission.first_verb);
            if is_governed && effect.rule.is_some() && code_facts.offers.iter().all(|offer| !offer.covers.contains(&at))
            {
                let fact = Topic::Optional.of(&effect.any_of[0].value, "");
                self.report(
                    messages::unfounded(self.passage, &fact, permission.range.clone(), None, effect.span),
                    effect.rule,
                    Evidence::Weak,
                );
            }
        }
    }

    fn fits(&self, offer: &Offer, permission: &Permission, is_strict: bool) -> bool {
        if !self.pairing.joins(offer.rule, Some(permission.sentence))
            || offer.invokes && permission.is_question
            || !offer.required && permission.who.as_ref().is_some_and(|who| who != offer.who)
        {
            return false;
        }
        let claims = &self.code_facts.claims;
        let lead = self.code_facts.lead(offer).or(offer.covers.clone().next()).map_or(&[][..], |at| &claims[at].any_of);

        let is_first_verb =
            |fact: &Fact| fact.verb().is_some() && fact.verb() == permission.verbs.first().map(String::as_str);
        let mut meant = (0..claims.len())
            .filter(|&at| {
                claims[at].required && claims[at].rule == offer.rule && claims[at].any_of.iter().any(is_first_verb)
            })
            .peekable();
        let is_about_another =
            !lead.iter().any(is_first_verb) && meant.peek().is_some() && meant.all(|at| !offer.covers.contains(&at));
        let comes_late = self.text_facts.statements.iter().any(|statement| {
            statement.sentence == Some(permission.sentence)
                && statement.range.end <= permission.range.start
                && statement.deed.is_some()
                && statement.any_of[0].verb().is_some()
                && statement.meets(lead)
        });
        !is_about_another && (governs(permission, lead) || !(is_strict || comes_late && offer.required))
    }
}

fn governs(permission: &Permission, facts: &[Fact]) -> bool {
    facts.iter().filter_map(Fact::verb).any(|verb| permission.verbs.iter().any(|governed| governed == verb))
}

fn is_twin(one: &Offer, another: &Offer) -> bool {
    (one.span, one.invokes) == (another.span, another.invokes)
}
