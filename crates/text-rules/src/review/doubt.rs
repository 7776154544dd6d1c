//! Whether a difference between a text and its code is a conflict, or only something that was not understood.
//!
//! Two rival answers to one question are a conflict. A fact that is merely missing is one only as far as the other
//! side was understood.

use super::Judge;
use crate::code_facts::{Claim, RuleIndex};
use crate::fact::{Fact, Topic};
use crate::text_facts::Statement;

impl Judge<'_> {
    /// Whether a statement that the code does not bear out is wrong.
    pub(super) fn is_false(&self, statement: &Statement, rival: Option<&Claim>, is_contradicted: bool) -> bool {
        let (fact, is_opaque) = (&statement.any_of[0], self.is_opaque(statement.sentence));
        let any_rule = |test: &dyn Fn(RuleIndex) -> bool| self.rules(statement.sentence).any(test);
        let is_sure = !is_opaque && !any_rule(&|rule| self.is_intricate(rule) || self.is_unclear(rule));
        let remembers = any_rule(&|rule| self.remembers(rule));
        let is_variable = |claim: &Claim| claim.any_of.iter().any(|other| other.value == "X");
        let is_supple_deed =
            |claim: &Claim| claim.required && claim.any_of[0].is_supple() && self.pairing.faces(claim, statement);
        match (fact.topic, rival) {
            (Topic::Tag, _) => true,
            (Topic::Nuance, _) => false,
            (Topic::Limit, _) => is_contradicted || !self.is_hinted(Topic::Nuance.is("限")),
            _ if statement.is_loose => false,
            // An X that is given no value is the player's to choose.
            (Topic::Amount, Some(claim))
                if fact.value == "X" && claim.any_of[0].value == "任意" && !self.passage.text.contains("X为") =>
            {
                false
            }
            (Topic::Amount | Topic::Change | Topic::Mention, _) if is_contradicted => true,
            _ if self.is_garbled(statement) => false,
            _ if is_contradicted => true,
            (Topic::Repetition, _) => {
                !remembers || self.text_facts.statements.iter().any(|other| other.any_of[0].value.ends_with("伤害后"))
            }
            (Topic::Number, _) => self.is_nowhere(&fact.value) && !any_rule(&|rule| self.is_roundabout(rule)),
            (Topic::Amount, None) if self.is_nowhere(&fact.value) => true,
            (_, None) if self.is_hinted(Topic::Effect.is(&fact.about)) || self.is_gloss(statement) => false,
            (Topic::Amount, _) if ["至多", "至少", "角色", "其他角色"].contains(&fact.about.as_str()) => {
                is_sure && !remembers
            }
            (Topic::Amount, Some(claim)) if is_variable(claim) => !is_opaque,
            (_, Some(_)) => true,
            // Arithmetic can put one comparison as another.
            (Topic::Comparison, _) if relates_measures(fact) && self.has_spare(statement, is_ordering) => false,
            // A later moment is often just when the next step happens anyway.
            (Topic::Timing, _) if self.follows_effect(statement) => false,
            (Topic::Comparison, _)
                if fact.value.starts_with(['<', '>']) && self.is_hinted(Topic::Nuance.is("计数")) =>
            {
                true
            }
            // Even code that is not understood has to call an effect, or to name a card unless it remembers one.
            (Topic::Effect, _) if fact.is_concrete() => true,
            (Topic::Effect, _) if fact.is_supple() && self.code_facts.claims.iter().any(is_supple_deed) => false,
            _ if fact.is_concrete() => !remembers,
            (Topic::Change, _) => !is_opaque,
            (Topic::Timing | Topic::Audience | Topic::Actor, _) => is_sure,
            _ => is_sure && !remembers,
        }
    }

    /// Whether a claim that the text does not state is left out, rather than said in a way that was not understood.
    pub(super) fn is_needed(&self, claim: &Claim) -> bool {
        let (fact, is_unclear) = (&claim.any_of[0], self.is_unclear(claim.rule));
        let faced = self.text_facts.statements.iter().filter(|statement| self.pairing.faces(claim, statement));
        let says = |test: &dyn Fn(&Fact) -> bool| faced.clone().any(|statement| test(&statement.any_of[0]));
        let is_offered = || self.code_facts.offers.iter().any(|offer| offer.rule == claim.rule && !offer.invokes);
        match fact.topic {
            Topic::Tag | Topic::Repetition => true,
            // A number that was not placed may be this one.
            Topic::Limit | Topic::Change if self.has_unread_number(claim.rule) => false,
            // Whom a skill has been used on is told in many ways.
            Topic::Limit if fact.value.starts_with("每名角色") => !is_unclear && self.unread.is_empty(),
            Topic::Limit => !self.is_roundabout(claim.rule) || !says(&|said| said.topic == Topic::Duration),
            Topic::Connective if !fact.about.is_empty() => true,
            Topic::Audience if fact.about.is_empty() => !self.text_facts.garbled.iter().any(|clause| clause.is_head),
            // 若你受到伤害 gives the event and leaves out its moment.
            Topic::Timing | Topic::Audience
                if !says(&|said| said.topic == Topic::Timing) && says(&|said| is_event_of(said, fact)) =>
            {
                false
            }
            // 若你于弃牌阶段弃置了牌 is settled when that phase ends.
            Topic::Timing | Topic::Duration
                if !says(&|said| said.topic == Topic::Timing)
                    && says(&|said| said.topic == Topic::Reference)
                    && says(&|said| said.topic == Topic::Mention && said.value.ends_with("阶段"))
                    && (fact.value.ends_with("阶段结束时") || fact.value == "本阶段") =>
            {
                false
            }
            // A text can name a phase without making a timing of it.
            Topic::Timing
                if !says(&|said| said.topic == Topic::Timing)
                    && says(&|said| said.topic == Topic::Mention && said.value == fact.value) =>
            {
                false
            }
            // 当你没有手牌时 gives the state, and code has to listen for whatever brings it about.
            Topic::Timing if !says(&|said| said.topic == Topic::Timing) && self.text_facts.awaits_state => false,
            // 若你弃置一张牌 offers the effect as a condition.
            Topic::Effect if says(&|said| *said == Topic::Reference.is(&fact.value)) && is_offered() => false,
            Topic::Effect if fact.is_concrete() => {
                !is_unclear || self.text_facts.garbled.iter().all(|clause| clause.is_condition)
            }
            _ if is_unclear => false,
            // Code makes sure that there is enough for an effect, or room for it, and a text gives only the amount.
            Topic::Comparison if !says(&is_ordering) && says(&|said| is_guarded_by(said, fact)) => false,
            // An X can be worked out case by case.
            Topic::Amount
                if fact.value == "1"
                    && says(&|said| *said == Topic::Amount.of(&fact.about, "X"))
                    && self.works_out(claim.rule, &fact.about) =>
            {
                false
            }
            Topic::Number | Topic::Amount | Topic::Change | Topic::Connective => true,
            Topic::Mention if fact.is_concrete() => true,
            Topic::Duration if says(&|said| said.is_rival_of(fact)) => true,
            Topic::Effect if fact.is_supple() && says(&Fact::is_supple) && !self.unread.is_empty() => false,
            // Intricate code has triggers, tests and periods of its own making.
            _ => !self.is_intricate(claim.rule),
        }
    }

    /// Whether the code behind a statement has such a fact, which the text was not found to state.
    fn has_spare(&self, statement: &Statement, is_such: fn(&Fact) -> bool) -> bool {
        let mut faced = self.code_facts.claims.iter().filter(|claim| self.pairing.faces(claim, statement));
        faced.any(|claim| is_such(&claim.any_of[0]) && !self.is_stated(claim))
    }

    /// Whether an effect has an X somewhere in a rule.
    pub(super) fn works_out(&self, rule: RuleIndex, verb: &str) -> bool {
        let variable = Topic::Amount.of(verb, "X");
        self.code_facts.claims.iter().any(|other| other.rule == rule && other.any_of[0] == variable)
    }

    fn has_unread_number(&self, rule: RuleIndex) -> bool {
        let own = self.pairing.range(rule, &self.text_facts.sentences);
        self.text_facts.unread_numbers.iter().any(|at| own.contains(at))
    }

    fn follows_effect(&self, statement: &Statement) -> bool {
        self.text_facts.statements.iter().any(|earlier| {
            earlier.sentence == statement.sentence
                && earlier.range.end <= statement.range.start
                && earlier.any_of[0].topic == Topic::Effect
        })
    }

    fn is_intricate(&self, rule: RuleIndex) -> bool {
        self.is_roundabout(rule) || self.code_facts.opaque.iter().any(|(other, _)| *other == rule)
    }

    fn remembers(&self, rule: RuleIndex) -> bool {
        let is_memory = |claim: &Claim| claim.rule == rule && claim.any_of.contains(&Topic::Nuance.is("记录"));
        self.code_facts.claims.iter().any(is_memory)
    }

    /// Whether it is in a note that is not the meaning of an X, and so may be recalling what another skill does.
    fn is_gloss(&self, statement: &Statement) -> bool {
        let before = &self.passage.text[..statement.range.start];
        before.rfind(['（', '(']).is_some_and(|open| !before[open..].contains(['）', ')', 'X', 'Y']))
    }

    fn is_hinted(&self, fact: Fact) -> bool {
        self.code_facts.claims.iter().any(|claim| claim.any_of.contains(&fact))
    }

    /// Whether it is a number above one that the code neither has nor counts up to.
    fn is_nowhere(&self, number: &str) -> bool {
        let mut facts = self.code_facts.claims.iter().flat_map(|claim| &claim.any_of);
        number.parse().is_ok_and(|number: i32| number > 1)
            && !facts.any(|fact| fact.value.trim_start_matches(|c: char| !c.is_ascii_digit()) == number)
    }
}

fn is_guarded_by(amount: &Fact, bound: &Fact) -> bool {
    let (Topic::Amount, Ok(number @ 2..)) = (amount.topic, amount.value.parse()) else { return false };
    *bound == Fact::bound(if amount.about == "至多" { "<" } else { ">=" }, number)
}

fn relates_measures(fact: &Fact) -> bool {
    is_ordering(fact) && !fact.value.ends_with(|c: char| c.is_ascii_digit())
}

fn is_ordering(fact: &Fact) -> bool {
    fact.topic == Topic::Comparison && fact.value.contains(['<', '>', '='])
}

fn is_event_of(said: &Fact, timing: &Fact) -> bool {
    let is_event = said.topic == Topic::Reference && said.about.is_empty() || said.value == "濒死";
    is_event && (timing.value.contains(&said.value) || timing.about.contains(&said.value))
}

/// Whether a fact that only one side has could be the other side's spare facts in other words. A slip leaves either
/// nothing spare on the other side, or something of the same sort.
pub(super) fn may_restate<'f>(fact: &Fact, others: impl Iterator<Item = &'f Fact>) -> bool {
    let is_fixed = |fact: &Fact| {
        matches!(fact.topic, Topic::Tag | Topic::Limit | Topic::Repetition | Topic::Zone | Topic::Connective)
    };
    let others: Vec<&Fact> = others.filter(|other| !is_fixed(other)).collect();
    let is_same_sort =
        |other: &&Fact| other.topic == fact.topic && ![Topic::Comparison, Topic::Effect].contains(&fact.topic);
    !is_fixed(fact) && !others.is_empty() && !others.iter().any(is_same_sort)
}
