//! Terms of which either may be written for the other, though they need not come to the same.

use sgs_runtime::vocabulary::Base;

use super::deeds::Deed;
use super::findings::{Finding, is_about_subject};
use crate::rule_tree::{Term, UNLIMITED};

/// Timings at any of which a card can be adjusted.
const OF_A_CARD: [&str; 6] =
    ["when using", "after aiming", "after targeting", "when targeted", "after targeted", "when affected"];

/// Words of which either may be written for the other.
const AKIN: [[&str; 2]; 7] = [
    ["cards", "cards_in"],
    ["may", "so"],
    ["per", "repeat"],
    ["for_each", "picks"],
    ["give", "gain"],
    [".cancellable", ".answerable"],
    ["distance", ".distance"],
];

pub(super) fn are_akin(own: &Term, theirs: &Term, finding: &Finding, (said, done): (&Deed, &Deed)) -> bool {
    let adjusts_card =
        matches!(done.action.view(), ("set", [field, ..]) if field.head.starts_with('.') && !field.is(".amount"));
    let is_of_a_card = |timing: &Term| timing.name().is_some_and(|name| OF_A_CARD.contains(&name));
    let is_pair = |a: &str, b: &str| own.is(a) && theirs.is(b) || own.is(b) && theirs.is(a);
    match finding.difference.under.last().map_or(("", &[][..]), Term::view) {
        ("on", _) => {
            let speaks_of = |field: &str| said.context.iter().any(|test| test.contains(&|part| part.is(field)));
            let is_of_both = speaks_of(".source")
                && speaks_of(".target")
                && said
                    .context
                    .iter()
                    .filter(|test| test.is("==") && is_about_subject(test))
                    .all(|test| done.context.contains(test))
                && own.head.split(' ').next() == theirs.head.split(' ').next();
            let is_drawing = |timing: &Term| ["before drawing", "when drawing"].contains(&&*timing.head);
            is_drawing(own) && is_drawing(theirs)
                || is_of_both
                || adjusts_card && is_of_a_card(own) && is_of_a_card(theirs)
        }
        // A turn usually has one play phase.
        ("limit", _) if own.name() == Some("turn") && theirs.name() == Some("phase") => done.is_on("action"),
        // Only 杀 and 闪 are ever played.
        ("converts", [_, _, name, ..]) if own.name() == Some("false") => {
            name.name().is_some_and(|name| !["杀", "闪"].contains(&name))
                && said.action.parts[3] == done.action.parts[3]
        }
        // There is nothing yet to add to.
        ("set", [held, ..]) if held.is("mark") && own.name() == Some("+") && theirs.name() == Some("=") => {
            said.is_on("at game_start")
        }
        // Whether a use counts, and the other switches, are seldom said.
        ("use" | "ask_use", _) => own.ty.base == Base::Bool || own.is("list") || theirs.is("list"),
        // Cards that are shown to another may be picked by either.
        ("picks", _)
            if own.ty.base == Base::Player
                && (said.action.is("look") || said.action.is("show"))
                && !own.is("picked_one") =>
        {
            true
        }
        // Whoever has less is dying.
        _ if own.is("==") && theirs.is("<=") && own.parts == theirs.parts && own.parts[0].is("hp") => {
            own.parts[1].int() <= Some(1)
        }
        // One more than the usual one is two.
        ("set", [held, ..]) if held.head.ends_with("responses") && said.action.parts[1] != done.action.parts[1] => {
            said.action.parts[2].int() == Some(2) && done.action.parts[2].int() == Some(1)
        }
        ("ask_play", _) => own.ty.base == Base::Bool,
        ("picks", _) if own.int() == Some(UNLIMITED) && theirs.is("count") => true,
        ("picks", [.., fewest, _]) if own == fewest && theirs.int() == Some(0) => true,
        // With two events in sight, a pronoun may be of either.
        _ if own.ty.base == Base::Player && own.head.starts_with('.') && theirs.head.starts_with('.') => {
            said.context.iter().filter(|term| term.is("on")).count() > 1
        }
        // Cards that only go by a name are in the hand.
        _ if own.is("cards")
            && theirs.is("hand")
            && said.any(&|part| part.is("is") && part.parts[1].ty.base == Base::Tag && !part.parts[0].is(".card")) =>
        {
            true
        }
        _ if own.is("cards") && theirs.is("equipped") => {
            said.context.iter().chain([&said.action]).any(|term| term.contains(&|part| part.ty.base == Base::Slot))
        }
        ("lasting", _) if own.is("until") != theirs.is("until") => {
            [own, theirs].iter().any(|end| end.is("until") && !end.parts[0].head.ends_with("turn_start"))
                || [own, theirs].iter().any(|end| !end.is("until") && !end.is("scope"))
        }
        ("aim", _) if is_pair("players", "others") => said.has("reaches"),
        _ => AKIN.iter().any(|[one, another]| is_pair(one, another)),
    }
}
