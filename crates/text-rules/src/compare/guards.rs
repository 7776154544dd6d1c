//! Tests that only make sure that an effect can be done.

use sgs_runtime::vocabulary::Base;

use super::deeds::Deed;
use super::entailment::follows;
use super::game_rules::keeps_apart;
use super::normal::ZONES;
use crate::rule_tree::Term;
use crate::words::is_among;

/// A deed among those of its side, and the one that it is held against.
pub(super) struct Setting<'d> {
    pub deed: &'d Deed,
    pub all: &'d [Deed],
    pub other: &'d Deed,
}

impl Setting<'_> {
    fn peers(&self) -> impl Iterator<Item = &Deed> {
        self.all.iter().filter(|peer| peer.rule == self.deed.rule)
    }

    fn actions(&self) -> impl Iterator<Item = &Term> {
        self.peers().map(|peer| &peer.action)
    }

    fn picks(&self) -> impl Iterator<Item = &Term> {
        self.peers().flat_map(|peer| &peer.context).filter(|term| term.is("picks") || term.is("for_each"))
    }

    fn is_used(&self, wanted: &dyn Fn(&Term) -> bool) -> bool {
        self.actions().chain(self.picks()).any(|term| term.contains(wanted))
    }

    fn does(&self, head: &str, who: &Term) -> bool {
        self.actions().any(|action| action.is(head) && action.parts.contains(who))
    }

    /// A `can_use` or the like, of a card that the rule does name and of one who does use it.
    pub fn is_about_legality(&self, test: &Term) -> bool {
        let is_stray = |part: &Term| part.constant && part.ty.base == Base::Name && !self.is_used(&|used| used == part);
        let users =
            || self.actions().filter(|action| action.is("use") || action.is("ask_use")).map(|call| &call.parts[0]);
        let is_of_another = matches!(test.view(), ("can_use", [who, ..])
            if !who.is("item") && users().next().is_some() && users().all(|user| user != who));
        let is_alone = matches!(test.view(), ("can_contest", [who, rival]) if who == rival);
        test.view().0.starts_with("can_") && !test.contains(&is_stray) && !is_of_another && !is_alone
    }

    /// Whether the rule looks for whoever has the most of a mark.
    fn ranks_by(&self, mark: &Term) -> bool {
        let is_ranking = |part: &Term| part.is("most") && part.parts[1].is("mark") && part.parts[1].parts[1] == *mark;
        self.is_used(&is_ranking)
    }

    /// Whether the rule takes things from the list, or from a part of it.
    fn draws_on(&self, list: &Term) -> bool {
        self.is_used(&|part| {
            let is_within = matches!(
                (part.view().0, list.view().0),
                ("hand" | "equipped", "cards" | "all_cards") | ("cards" | "field", "all_cards")
            );
            part == list || is_within && part.parts == list.parts
        })
    }

    /// Whether the rule takes from the list only such things as pass the test.
    fn takes_only(&self, list: &Term, test: &Term) -> bool {
        let is_picked = |pick: &Term| {
            let asked = test.with_item(0, &pick.parts[0]).split("and");
            let asks = |peer: &Deed| asked.iter().all(|test| peer.context.contains(test) || follows(test, peer));
            self.peers().any(asks)
        };
        self.draws_on(list)
            && (self.picks().any(is_picked) || self.is_used(&|part| part.is("where") && part.parts[1] == *test))
    }

    /// Whether nothing that stands under the test comes after the deed that needs it. What comes before is its price.
    fn ends_with(&self, test: &Term, needs: &dyn Fn(&Term) -> bool) -> bool {
        self.peers().filter(|peer| peer.context.contains(test)).last().is_some_and(|last| needs(&last.action))
    }

    /// Whether the comparison holds just when bringing a hand to some size would do something.
    fn changes_hand(&self, sign: &str, a: &Term, b: &Term) -> bool {
        self.actions().any(|action| {
            let (verb @ ("adjust_hand" | "draw_up_to" | "discard_down_to"), [who, size, ..]) = action.view() else {
                return false;
            };
            let is_held =
                |count: &Term| count.is("count") && count.parts[0].is("hand") && count.parts[0].parts[0] == *who;
            match (verb, sign) {
                ("adjust_hand", "!=") => is_held(a) && b == size || is_held(b) && a == size,
                ("draw_up_to", "<") | ("discard_down_to", ">") => is_held(a) && b == size,
                ("draw_up_to", ">") | ("discard_down_to", "<") => is_held(b) && a == size,
                ("discard_down_to", ">=") => {
                    is_held(a) && b.int().is_some_and(|least| size.int() == least.checked_sub(1))
                }
                ("draw_up_to", "<=") => is_held(a) && b.int().is_some_and(|most| size.int() == most.checked_add(1)),
                _ => false,
            }
        })
    }

    /// It only makes sure that an effect can be done.
    pub fn is_guard(&self, test: &Term) -> bool {
        let (holds, bare) = test.signed();
        match (holds, bare.view()) {
            (false, ("empty", [held])) if held.is("mark") && self.ranks_by(&held.parts[1]) => true,
            (false, ("empty", [list])) => {
                self.draws_on(list)
                    || list.is("hand")
                        && ["contest", "contest_each", "joint_contest"]
                            .iter()
                            .any(|verb| self.does(verb, &list.parts[0]))
            }
            (true, (sign @ ("!=" | "<" | ">" | "<=" | ">="), [a, b])) if self.changes_hand(sign, a, b) => true,
            (true, ("any", [_, test])) if self.is_about_legality(test) => true,
            (true, ("any", [list, test])) => self.takes_only(list, test),
            (true, (">=", [count, least]) | ("<=", [least, count])) if count.is("count") => {
                self.draws_on(count.parts[0].unfiltered().0)
                    && self.picks().any(|pick| pick.parts.get(3) == Some(least))
            }
            (false, ("contains", [targets, who])) if targets.is(".targets") => self.does("add_target", who),
            (true, (">=", [amount, least])) => {
                let spends = |action: &Term| {
                    matches!(action.view(), ("set", [held, sign, spent])
                        if held == amount && sign.name() == Some("-") && spent == least)
                };
                let is_amount = |action: &Term| action.parts.contains(amount);
                self.actions().any(spends)
                    || least.int() == Some(1) && (self.ends_with(test, &is_amount) || self.picks().any(is_amount))
            }
            (true, ("wounded", [who])) => {
                let is_lack = |part: &Term| part.is("lost_hp") && part.parts[0] == *who;
                let needs =
                    |action: &Term| action.is("recover") && action.parts[0] == *who || action.parts.iter().any(is_lack);
                self.ends_with(test, &needs) || self.picks().any(|pick| pick.parts.iter().any(is_lack))
            }
            (_, ("chained", [who])) => {
                let state = if holds { "false" } else { "true" };
                self.ends_with(test, &|action| {
                    matches!(action.view(), ("set_chained", [same, to]) if same == who && to.name() == Some(state))
                })
            }
            (true, (".direct" | ".answerable" | "has_room", _)) => true,
            (false, ("being_dealt", _)) => true,
            // A card that was picked earlier is still there.
            (true, ("contains", [zone, card])) if ZONES.contains(&zone.view().0) && card.is("picked_one") => {
                self.deed.action.parts.contains(card) || self.deed.has("lasting")
            }
            (true, ("is", [card, zone])) if zone.name() == Some("hand_zone") => {
                let is_drawn = card.is("result") && card.parts[0].is("draw");
                is_drawn && self.ends_with(test, &|action| action.parts.contains(card))
            }
            // It only spares the player a pick that could not reach the sum.
            (true, ("<=", [sum, goal])) if sum.contains(&|part| part.is("picked")) => self
                .deed
                .context
                .iter()
                .any(|test| test.is("==") && test.parts[0].is("total") && test.parts[1] == *goal),
            (true, ("from_general", [skill])) => self.does("lose_skill", skill),
            (true, ("!=", [a, b])) if a.ty.base == Base::Player => {
                let is_hand = |pick: &Term| pick.parts[1].is("hand") && [a, b].contains(&&pick.parts[1].parts[0]);
                let is_between = |action: &Term| match action.view().0 {
                    "gain" => [a, b].contains(&&action.parts[0]) && self.picks().any(is_hand),
                    "contest" | "contest_each" | "joint_contest" | "give" | "swap" | "use" | "ask_use" => {
                        action.parts.contains(a) && action.parts.contains(b)
                    }
                    _ => false,
                };
                // What is done in one branch alone says nothing of the others.
                let is_always = |peer: &&Deed| self.deed.branches.starts_with(&peer.branches);
                self.peers().filter(is_always).any(|peer| is_between(&peer.action)) || keeps_apart(self.other, a, b)
            }
            (true, ("or", parts)) => parts.iter().all(|part| !part.is("!=") && self.is_guard(part)),
            _ => false,
        }
    }

    /// It looks like a guard, though it may let through more or less than the effect needs.
    pub fn is_loose_guard(&self, test: &Term) -> bool {
        let is_touched = |list: &Term| {
            let list = list.unfiltered().0;
            let is_zone = |term: &Term| ZONES.contains(&term.view().0);
            self.is_used(&|part| {
                let is_wide = |zone: &Term| is_among(zone.view().0, "cards all_cards field");
                let overlap = is_zone(part) && is_zone(list) && (is_wide(part) || is_wide(list));
                part == list || overlap && part.parts.first() == list.parts.first()
            })
        };
        let fills = |list: &Term| {
            list.is("hand")
                && ["draw_up_to", "adjust_hand", "discard_down_to"].iter().any(|verb| self.does(verb, &list.parts[0]))
        };
        let is_counted = |part: &Term| part.is("count") && (is_touched(&part.parts[0]) || fills(&part.parts[0]));
        match test.view() {
            ("not", [inner]) if inner.is("empty") => is_touched(&inner.parts[0]),
            ("any", [list, _]) => is_touched(list),
            ("wounded", [who]) => self.does("recover", who) || self.does("recover_to", who),
            ("<" | "<=", [hp, _]) if hp.is("hp") => self.does("recover_to", &hp.parts[0]),
            (">=" | "<=" | "<" | ">" | "!=", [a, b]) if a.ty.base == Base::Int => {
                test.contains(&is_counted) || b.int() == Some(1) && test.is(">=") && self.is_used(&|part| part == a)
            }
            ("!=", [a, b]) => {
                self.actions().any(|action| action.is("gain"))
                    && self
                        .picks()
                        .any(|pick| pick.parts[1].parts.first().is_some_and(|owner| owner == a || owner == b))
            }
            ("or", parts) => parts.iter().all(|part| part.split("and").iter().any(|part| self.is_loose_guard(part))),
            _ => test.contains(&|part| self.is_about_legality(part)),
        }
    }
}
