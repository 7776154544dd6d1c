//! What one side may say and the other leave out.

use sgs_runtime::vocabulary::Base;

use super::deeds::Deed;
use super::normal::{ZONES, compares_strictly};
use crate::rule_tree::Term;
use crate::words::is_among;

/// A deed among those of its side, and the one that it is held against.
pub(super) struct Setting<'d> {
    pub deed: &'d Deed,
    pub all: &'d [Deed],
    pub other: &'d Deed,
}

/// Whether both cannot hold.
pub(super) fn are_exclusive(one: &Term, another: &Term) -> bool {
    match (one.view(), another.view()) {
        (("is", [a, x]), ("is", [b, y])) if a == b && x.constant && y.constant => {
            let classes = |kind: &Term| [kind.name() == Some("杀"), matches!(kind.name(), Some("trick" | "equipment"))];
            x != y && x.ty.base == y.ty.base && x.ty.base != Base::Tag
                || classes(x)[0] && classes(y)[1]
                || classes(x)[1] && classes(y)[0]
        }
        (("option", [a, x]), ("option", [b, y])) => a == b && x != y,
        (("<", both), (">", same)) | ((">", both), ("<", same)) => both == same,
        (("<" | ">", both), ("==", same)) | (("==", both), ("<" | ">", same)) => both == same,
        _ => one.ty.base == Base::Bool && one.negated() == *another,
    }
}

/// Whether a test of a deed needs no counterpart.
pub(super) fn is_excused(test: &Term, setting: &Setting, is_code: bool) -> bool {
    if test.ty.base != Base::Bool {
        return test.is("early") && (!is_code || is_free_in_time(&test.parts[0], setting.other));
    }
    let is_kept_apart = !is_code
        && matches!(test.view(), ("!=", [a, b]) if a.is("picked_one") && b.is("picked_one") && keeps_apart(setting.other, a, b));
    is_kept_apart
        || follows(test, setting.deed)
        || setting.is_about_legality(test)
        || is_rule_of_the_game(test, setting.deed)
        || is_code && setting.is_guard(test)
}

/// A text does not say when an X that it defines afterwards is worked out, and may itself speak of an earlier value.
fn is_free_in_time(value: &Term, said: &Deed) -> bool {
    let span = said.action.span;
    let is_elsewhere = |part: &Term| part == value && (part.span.start >= span.end || part.span.end <= span.start);
    said.action.contains(&is_elsewhere)
        || said.context.iter().any(|term| match value.is("picked_one") {
            true => term.is("early") && term.parts[0] == *value,
            false => term.contains(&|part| part == value),
        })
}

/// From the deed's other tests.
fn follows(test: &Term, deed: &Deed) -> bool {
    deed.context.iter().filter(|known| *known != test).any(|known| {
        known.split("or").iter().all(|way| are_exclusive(way, &test.negated()))
            || matches!(test.view(), ("!=", [a, b]) if a.ty.base == Base::Player && compares_strictly(known, a, b))
            || test.is("exists")
                && known.signed().0 != known.signed().1.is("empty")
                && known.contains(&|part| part.is("damage_by") && part.parts == test.parts)
            || is_within(known, test)
            || test.is("any") && known.is("per") && known.parts[0].is("count") && counts_those(&known.parts[0], test)
            || test.is("or") && test.split("or").contains(known)
    })
}

/// Whether it is the number of the things of which the test asks for any.
fn counts_those(count: &Term, any: &Term) -> bool {
    count.parts[0].is("where") && count.parts[0].parts == any.parts
}

/// Whether a number that passes the one comparison passes the other.
fn is_within(narrow: &Term, wide: &Term) -> bool {
    let ((known, [a, closer]), (sign, [b, bound])) = (narrow.view(), wide.view()) else { return false };
    let Some((closer, bound)) = closer.int().zip(bound.int()).filter(|_| a == b) else { return false };
    match (known, sign) {
        (">=" | "==", ">=") => closer >= bound,
        ("<=" | "==", "<=") => closer <= bound,
        (">=", "!=") => closer > bound,
        ("<=", "!=") => closer < bound,
        ("==", "!=") => closer != bound,
        _ => false,
    }
}

/// The game sees to it in any case.
fn is_rule_of_the_game(test: &Term, deed: &Deed) -> bool {
    let (holds, bare) = test.signed();
    match (bare.view(), deed.action.view()) {
        (("is", [_, zone]), ("modify", [query, ..])) => {
            holds && zone.name() == Some("hand_zone") && query.name() == Some("name")
        }
        (("has_slot", _), _) => holds,
        // A card that stays on the table has one target.
        (("or", [_, kind]), ("add_target" | "add_targets", _)) if kind.is("ordinary_trick") => {
            holds && deed.context.iter().any(|known| known.is("can_target"))
        }
        // A card with nothing behind it is no hand card.
        (("empty", [card]), ("forbid", _)) if card.is("@card") => !holds,
        // Whoever a card's own damage is dealt to is its target.
        (("contains", [targets, hurt]), _) if targets.is(".targets") && hurt.is(".target") => holds,
        // Nobody is asked for any other card outside their play phase.
        (("in_phase", [who, phase]), ("converts", [user, _, name, _, plays, _])) => {
            let is_only_at_will = name.name().is_some_and(|name| !["杀", "闪", "桃", "酒", "无懈可击"].contains(&name));
            holds
                && who == user
                && phase.name() == Some("play_phase")
                && is_only_at_will
                && plays.name() == Some("false")
        }
        (("chained", [who]), ("set_chained", [same, to])) => {
            who == same && to.name() == Some(if holds { "false" } else { "true" })
        }
        // A turn that is its owner's has no other's end.
        (("==", [who, me]), _) if who.is(".player") && me.is("self") && deed.has("lasting") => {
            let is_on = |depth: i32, wanted: &dyn Fn(&str) -> bool| {
                let is_it = |term: &Term| term.is("on") && term.parts[0].number == depth && wanted(&term.parts[1].head);
                deed.context.iter().any(is_it)
            };
            let is_own_phase = is_on(1, &|timing| timing.ends_with("_phase") || timing == "at turn_start")
                && deed.context.iter().any(|known| {
                    known != test && known.is("==") && known.parts[0].is(".player") && known.parts[1] == *me
                });
            let is_this_turn = |term: &Term| term.is("lasting") && term.contains(&|part| part.name() == Some("turn"));
            (is_own_phase || is_on(1, &|timing| timing == "action"))
                && deed.context.iter().any(is_this_turn)
                && is_on(2, &|timing| timing == "at turn_end" || timing.ends_with("_phase"))
        }
        (("==", [now, then]), _) if now.is(".player") && then.is(".player") && deed.has("lasting") => {
            let is_in_turn = |on: &Term| on.parts[1].head.ends_with("_phase") || on.parts[1].head.contains("at turn_");
            let is_this_turn = |term: &Term| term.is("lasting") && term.contains(&|part| part.name() == Some("turn"));
            holds
                && deed.context.iter().filter(|term| term.is("on")).all(is_in_turn)
                && deed.context.iter().any(is_this_turn)
        }
        (("in_phase", [_, phase]), ("forbid" | "modify", [query, ..])) => {
            holds
                && matches!(
                    (phase.name(), query.name()),
                    (Some("discard_phase"), Some("counting" | "hand_limit")) | (Some("play_phase"), Some("use_limit"))
                )
        }
        // A character's distance to themselves is not asked.
        (("!=", [_, _]), ("modify", [query, ..])) => matches!(query.name(), Some("distance" | "in_range")),
        (("!=", both), ("aim", [pool, ..])) if both.iter().any(|who| who.is("@target")) => pool.is("others"),
        // The dead invoke nothing.
        (("!=", [who, me]), _) if who.is(".player") && me.is("self") && deed.timing() == Some("after death") => true,
        // What has just become empty has gone down.
        (("<=", [change, less]), _) if change.is(".change") && less.int() == Some(-1) => {
            deed.timing() == Some("after pile_change")
                && deed.context.iter().any(|test| test.is("empty") && test.parts[0].is("pile"))
        }
        (("!=", [a, b]), _) => keeps_apart(deed, a, b),
        _ => false,
    }
}

/// Nobody is in their own range.
fn keeps_apart(deed: &Deed, a: &Term, b: &Term) -> bool {
    let is_between = |term: &Term| term.parts.contains(a) && term.parts.contains(b);
    deed.context.iter().any(|known| is_among(known.view().0, "reaches can_use") && is_between(known))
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
    fn is_about_legality(&self, test: &Term) -> bool {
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
    fn is_guard(&self, test: &Term) -> bool {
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
