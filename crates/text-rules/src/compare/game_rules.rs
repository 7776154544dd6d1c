//! Tests that the rules of the game make needless.

use super::deeds::Deed;
use crate::rule_tree::Term;
use crate::words::is_among;

/// The game sees to it in any case.
pub(super) fn is_rule_of_the_game(test: &Term, deed: &Deed) -> bool {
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

            (is_own_phase || is_on(1, &|timing| timing == "action"))
                && deed.lasts_for_turn()
                && is_on(2, &|timing| timing == "at turn_end" || timing.ends_with("_phase"))
        }
        (("==", [now, then]), _) if now.is(".player") && then.is(".player") && deed.has("lasting") => {
            let is_in_turn = |on: &Term| on.parts[1].head.ends_with("_phase") || on.parts[1].head.contains("at turn_");

            holds && deed.context.iter().filter(|term| term.is("on")).all(is_in_turn) && deed.lasts_for_turn()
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
pub(super) fn keeps_apart(deed: &Deed, a: &Term, b: &Term) -> bool {
    let is_between = |term: &Term| term.parts.contains(a) && term.parts.contains(b);
    deed.context.iter().any(|known| is_among(known.view().0, "reaches can_use") && is_between(known))
}
