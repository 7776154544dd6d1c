//! What one side may say and the other leave out.

use sgs_runtime::vocabulary::Base;

use super::deeds::Deed;
use super::normal::ZONES;
use crate::rule_tree::Term;

/// Whether both cannot hold.
pub(super) fn are_exclusive(one: &Term, another: &Term) -> bool {
    match (one.view(), another.view()) {
        (("is", [a, x]), ("is", [b, y])) => {
            a == b && x != y && x.constant && y.constant && x.ty.base == y.ty.base && x.ty.base != Base::Tag
        }
        (("option", [a, x]), ("option", [b, y])) => a == b && x != y,
        _ => one.ty.base == Base::Bool && one.negated() == *another,
    }
}

/// Whether a test of a deed needs no counterpart. `peers` are the deeds of its rule, and `other` is the deed that it is
/// held against.
pub(super) fn is_excused(test: &Term, deed: &Deed, peers: &[&Deed], other: &Deed, is_code: bool) -> bool {
    let follows = deed.context.iter().any(|known| are_exclusive(known, &test.negated()) && known != test);
    follows || is_rule_of_the_game(test, deed) || is_code && is_guard(test, peers, other)
}

/// The game sees to it in any case.
fn is_rule_of_the_game(test: &Term, deed: &Deed) -> bool {
    let (holds, bare) = test.signed();
    match (bare.view(), deed.action.view()) {
        ((head, _), _) if head.starts_with("can_") => holds,
        (("in_phase", [_, phase]), ("forbid" | "modify", [query, ..])) => {
            holds
                && matches!(
                    (phase.name(), query.name()),
                    (Some("discard_phase"), Some("counting" | "hand_limit")) | (Some("play_phase"), Some("use_limit"))
                )
        }
        // A character's distance to themselves is not asked.
        (("!=", [_, _]), ("modify", [query, ..])) => query.name() == Some("distance"),
        (("!=", [a, b]), _) => {
            deed.context.iter().any(|known| known.is("reaches") && known.parts.contains(a) && known.parts.contains(b))
        }
        _ => false,
    }
}

/// It only makes sure that an effect can be done.
fn is_guard(test: &Term, peers: &[&Deed], other: &Deed) -> bool {
    let picks = || peers.iter().flat_map(|deed| &deed.context).filter(|term| term.is("picks") || term.is("for_each"));
    let actions = || peers.iter().map(|deed| &deed.action);
    let is_used = |wanted: &dyn Fn(&Term) -> bool| actions().chain(picks()).any(|term| term.contains(wanted));
    let is_drawn_on = |list: &Term| {
        let list = list.unfiltered().0;
        let is_zone = |term: &Term| ZONES.contains(&term.view().0);
        is_used(&|part| {
            part == list
                || is_zone(part) && is_zone(list) && part.parts.first() == list.parts.first() && !list.is("pile")
        })
    };
    let does = |head: &str, who: &Term| actions().any(|action| action.is(head) && action.parts.contains(who));
    let (holds, bare) = test.signed();
    match (holds, bare.view()) {
        (false, ("empty", [list])) => is_drawn_on(list) || list.is("hand") && does("contest", &list.parts[0]),
        (true, ("any", [list, _])) => is_drawn_on(list),
        (true, (">=", [count, _])) if count.is("count") => {
            is_drawn_on(&count.parts[0]) && picks().any(|pick| pick.parts.get(3) == bare.parts.get(1))
        }
        (true, (">=", [amount, least])) => {
            let is_spent = actions()
                .any(|action| action.is("set") && action.parts[0] == *amount && action.parts[1].name() == Some("-"));
            is_spent || least.int() == Some(1) && is_used(&|part| part == amount)
        }
        (true, ("wounded", [who])) => {
            does("recover", who) || is_used(&|part| part.is("lost_hp") && part.parts[0] == *who)
        }
        (false, ("chained", [who])) => does("set_chained", who),
        (true, (".direct" | ".answerable" | "has_room" | "has_slot", _)) => true,
        (true, ("!=", [a, b])) if a.ty.base == Base::Player => {
            let is_between = |action: &Term| {
                let takes = action.is("gain")
                    && picks().any(|pick| pick.parts[1].parts.first().is_some_and(|owner| [a, b].contains(&owner)));
                ["contest", "give", "swap", "use", "ask_use"].contains(&action.view().0)
                    && action.parts.contains(a)
                    && action.parts.contains(b)
                    || takes
            };
            actions().any(is_between)
                || other
                    .context
                    .iter()
                    .any(|known| known.is("reaches") && known.parts.contains(a) && known.parts.contains(b))
        }
        (true, ("or", parts)) => parts.iter().all(|part| is_guard(part, peers, other)),
        _ => false,
    }
}
