//! Differences that make none, given what else the two deeds say.

use super::deeds::Deed;
use super::differences::Difference;
use super::riders::is_of_a_strike;
use crate::rule_tree::Term;
use crate::words::is_among;

/// A deed of the text, one of the code, and what each is a part of.
pub(super) struct Pair<'p> {
    pub said: &'p Deed,
    pub done: &'p Deed,
    pub code: &'p [Deed],
    pub words: &'p str,
}

impl Pair<'_> {
    pub fn is_same(&self, difference: &Difference) -> bool {
        let outer = difference.under.last().map_or(("", &[][..]), Term::view);
        match (&difference.text, &difference.code) {
            (Some(text), Some(code)) => self.are_same(text, code, outer),
            (Some(limit), None) if is_once(limit) => self.waits_for_next(),
            (None, Some(limit)) if is_once(limit) => comes_once_in_turn(self.done),
            // There is no other party if both are one character.
            (Some(test), None) => {
                matches!(test.view(), ("!=", [who, me]) if me.is("self") && self.is_other_party(who))
                    && self
                        .code
                        .iter()
                        .any(|deed| deed.rule == self.done.rule && deed.any(&|part| part.is("other_party")))
            }
            // Only a 杀 is answered by none but its targets.
            (None, Some(part)) if part.is("bystanders") => {
                !self.words.contains("目标") || self.done.context.iter().any(is_of_a_strike)
            }
            // What several do together, they do in turn order.
            (None, Some(part)) if part.is("by_turns") => {
                ["各", "均", "都", "分别", "你与", "你和"].iter().any(|word| self.words.contains(word))
            }
            (None, Some(part)) => match (outer.0, part.int()) {
                // No amount is below nothing, and no pick is of less than one.
                ("max", Some(0)) => difference.under.len() == 2,
                (_, Some(1)) => self.is_least_pick(part),
                _ if difference.under.first().is_some_and(|outer| outer.is("picks")) => self.is_cap_by_supply(part),
                _ => false,
            },
            (None, None) => true,
        }
    }

    /// Whether it is the one of two characters in an event that is not known to be the owner.
    pub fn is_other_party(&self, who: &Term) -> bool {
        let is_party = |term: &Term| is_among(term.view().0, ".source .target .user");
        let is_owner = |test: &Term| matches!(test.view(), ("==", [party, me]) if is_party(party) && party != who && me.is("self"));
        is_party(who) && self.said.context.iter().any(is_owner)
    }

    /// Whether a number only says that no more can be picked than the rule has things to take.
    pub fn is_cap_by_supply(&self, most: &Term) -> bool {
        let ("count", [all]) = most.view() else { return false };
        let peers = || self.code.iter().filter(|deed| deed.rule == self.done.rule).flat_map(|deed| &deed.context);
        let is_cap = |term: &Term| term.is("picks") && term.parts[4].contains(&|part| part == most);
        peers().any(is_cap) && peers().any(|term| term.is("picks") && term.parts[1] == *all.unfiltered().0)
    }

    /// Whether the text waits once for a character's turn or phase, and the code waits during their next one.
    pub fn waits_for_next(&self) -> bool {
        let scope = self.done.context.iter().find(|term| term.is("lasting")).map(|term| term.parts[0].view());
        let Some(("upcoming", [who, phase, from_now])) = scope else { return false };
        let is_then = |on: &Term| {
            on.is("on")
                && on.parts[0].number == 2
                && on.parts[1].head.ends_with(phase.name().filter(|name| *name != "none").unwrap_or("turn_start"))
        };
        let is_theirs = |test: &Term| test.is("==") && test.parts[0].is(".player") && test.parts[1] == *who;
        let has = |wanted: &dyn Fn(&Term) -> bool| self.said.context.iter().any(wanted);
        from_now.name() == Some("false") && has(&is_then) && has(&is_theirs) && has(&is_once)
    }

    fn is_least_pick(&self, one: &Term) -> bool {
        let is_least = |least: &Term| least.is("max") && least.parts.iter().any(|part| part.span == one.span);
        self.done
            .context
            .iter()
            .any(|term| term.is("picks") && is_least(&term.parts[3]) && term.parts[3] != term.parts[4])
    }
}

fn is_once(limit: &Term) -> bool {
    limit.is("limit") && limit.parts[1].name() == Some("once")
}

/// Whether it waits, for this turn only, for the end of a phase or of the turn.
fn comes_once_in_turn(deed: &Deed) -> bool {
    let is_end = |on: &Term| {
        on.is("on")
            && on.parts[0].number == 2
            && (on.parts[1].head.ends_with("_phase") || on.parts[1].head.ends_with("turn_end"))
    };

    deed.context.iter().any(is_end) && deed.lasts_for_turn()
}
