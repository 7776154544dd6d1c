//! Whether a conflict is sure enough to fail a check, or only likely.
//!
//! Two plain answers to one question are sure. Of the facts that only one side has, few are: code has guards that a
//! text takes for granted, and a text has words that code gets for nothing.

use sgs_diagnostic::Severity;

use super::Judge;
use crate::code_facts::{Claim, RuleIndex};
use crate::fact::{Fact, Topic};
use crate::text_facts::Statement;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Evidence {
    Weak,
    /// Enough, unless there are loose ends that could explain it.
    Fair,
    Strong,
}

impl Evidence {
    pub fn fair_if(holds: bool) -> Self {
        if holds { Self::Fair } else { Self::Weak }
    }

    /// Of a fact that only one side has.
    pub fn of_lone(fact: &Fact) -> Self {
        match fact.topic {
            Topic::Tag => Self::Strong,
            topic => Self::fair_if(topic == Topic::Limit || topic == Topic::Effect && fact.is_concrete()),
        }
    }
}

impl Judge<'_> {
    /// Whether all the words and all the code of a rule were understood.
    pub(super) fn is_understood(&self, rule: RuleIndex) -> bool {
        let concerns = |other: RuleIndex| rule.is_none() || other == rule;
        !self.is_unclear(rule)
            && !self.code_facts.opaque.iter().any(|(other, _)| concerns(*other))
            && !self.rules(None).any(|other| concerns(other) && self.is_roundabout(other))
    }

    pub(super) fn evidence_against(&self, statement: &Statement, rival: Option<&Claim>) -> Evidence {
        let said = &statement.any_of[0];
        let Some(rival) = rival else { return Evidence::of_lone(said) };
        let done = rival.any_of.iter().find(|fact| fact.is_rival_of(said)).unwrap_or(&rival.any_of[0]);
        let both = |test: &dyn Fn(&Fact) -> bool| test(said) && test(done);
        let by_turn = |limit: &Fact| limit.value.replace("阶段", "回合");
        match said.topic {
            Topic::Tag => Evidence::Strong,
            Topic::Amount | Topic::Change if both(&|fact| fact.value.parse::<i32>().is_ok()) => Evidence::Strong,
            Topic::Amount | Topic::Change | Topic::Scope | Topic::Holding | Topic::Reference => Evidence::Weak,
            // A turn seldom has a second play phase.
            Topic::Limit => Evidence::fair_if(by_turn(said) != by_turn(done) && !done.value.starts_with("每名")),
            // Players tell the moments of one use apart less finely than the rules do.
            Topic::Timing if both(&|fact| ["使用", "目标", "结算"].iter().any(|word| fact.value.contains(word))) => {
                Evidence::Weak
            }
            Topic::Effect => Evidence::fair_if(both(&Fact::is_concrete)),
            // These are read from the order of words, which a long clause can upset.
            _ if said.describes_deed() => Evidence::fair_if(!statement.is_involved),
            // If the text has the code's answer too, this may be something else that it says.
            _ => Evidence::fair_if(!self.is_stated(rival)),
        }
    }

    /// A slip leaves one clean difference, and a misreading leaves loose ends.
    pub(super) fn grade(&mut self) {
        let has_loose_ends = !self.unread.is_empty() || self.evidence.contains(&Evidence::Weak);
        for (conflict, &evidence) in self.review.conflicts.iter_mut().zip(&self.evidence) {
            if evidence == Evidence::Weak || evidence == Evidence::Fair && has_loose_ends {
                conflict.severity = Severity::Warning;
            }
        }
    }
}
