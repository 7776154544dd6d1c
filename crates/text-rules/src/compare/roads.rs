//! Differences that often come of coding a text in another way. They are no proof of agreement, and no conflict either.

use sgs_runtime::vocabulary::Base;

use super::deeds::Deed;
use super::findings::{Finding, Part};
use super::unsaid::Setting;
use crate::rule_tree::{Term, UNLIMITED};

/// Timings at any of which a card can be adjusted.
const OF_A_CARD: [&str; 6] =
    ["when using", "when targeting", "after targeting", "when targeted", "after targeted", "when affected"];

pub(super) fn is_other_road(finding: &Finding, text: &[Deed], code: &[Deed]) -> bool {
    let (said, done) = (finding.text.map(|at| &text[at]), finding.code.map(|at| &code[at]));
    let (Some(said), Some(done)) = (said, done) else {
        // An effect that follows a choice can be written in each of its branches.
        let (deed, all) = said.map_or((done, code), |said| (Some(said), text));
        return deed.is_some_and(|deed| {
            deed.has("unpicked")
                || all.iter().any(|twin| twin.action == deed.action && twin.excludes(deed) && twin.has("option"))
        });
    };
    // Of two cards that have to match, either can be picked first.
    let opening = code.iter().find(|deed| deed.rule == done.rule).unwrap_or(done);
    let has_card = |test: &Term, place: i32| {
        test.contains(&|part| part.is("picked_one") && part.ty.base == Base::Card && part.number == place)
    };
    if finding.sides().all(|term| term.int().is_none())
        && opening.context.iter().any(|test| has_card(test, 0) && has_card(test, 1))
    {
        return true;
    }
    match (&finding.difference.text, &finding.difference.code) {
        _ if is_detail_of_history(finding) => true,
        // To turn over changes nothing that the effects beside it see.
        _ if finding.part == Part::Order
            && code.iter().any(|deed| deed.rule == done.rule && deed.action.is("turn_over")) =>
        {
            true
        }
        // What is left can be named by what it is.
        _ if finding.part == Part::Action && said.action.is("put_away") && said.action.parts[0].is("revealed") => true,
        _ if finding.part == Part::Order => {
            said.has("lasting") || done.has("lasting") || done.action.is("set") || puts_back_the_rest(&done.action)
        }
        (Some(own), Some(theirs)) => are_akin(own, theirs, finding, (said, done)),
        (None, Some(test)) => {
            is_unspoken(test, finding, done) || Setting { deed: done, all: code, other: said }.is_loose_guard(test)
        }
        (Some(test), None) => is_implied(test, said, done),
        (None, None) => false,
    }
}

/// A record has more fields than a text has words for. Its cards' qualities, and whose deed it is, are always said.
fn is_detail_of_history(finding: &Finding) -> bool {
    let is_of_record = |term: &Term| term.head.starts_with('.') && term.parts.first().is_some_and(|of| of.is("item"));
    let is_said = |test: &Term| match test.signed().1.view() {
        ("is", [_, kind]) => ![Base::Zone, Base::Reason, Base::Skill].contains(&kind.ty.base),
        ("==", [who, me]) => {
            me.is("self") && finding.difference.text.is_some() && (who.is(".user") || who.is(".source"))
        }
        _ => false,
    };
    match finding.both() {
        Some((own, theirs)) => is_of_record(own) && is_of_record(theirs) && own.ty.base == Base::Card,
        None => {
            !finding.difference.under.is_empty()
                && finding.sides().any(|test| test.contains(&is_of_record) && !is_said(test))
        }
    }
}

fn puts_back_the_rest(action: &Term) -> bool {
    action.head.starts_with("put_") && action.contains(&|part| part.is("without"))
}

fn are_akin(own: &Term, theirs: &Term, finding: &Finding, (said, done): (&Deed, &Deed)) -> bool {
    let adjusts_card =
        matches!(done.action.view(), ("set", [field, ..]) if field.head.starts_with('.') && !field.is(".amount"));
    let is_of_a_card = |timing: &Term| timing.name().is_some_and(|name| OF_A_CARD.contains(&name));
    let is_pair = |a: &str, b: &str| own.is(a) && theirs.is(b) || own.is(b) && theirs.is(a);
    match finding.difference.under.last().map_or(("", &[][..]), Term::view) {
        ("on", _) => {
            let speaks_of = |field: &str| said.context.iter().any(|test| test.contains(&|part| part.is(field)));
            let is_of_both = speaks_of(".source")
                && speaks_of(".target")
                && own.head.split(' ').next() == theirs.head.split(' ').next();
            let is_drawing = |timing: &Term| ["before drawing", "when drawing"].contains(&&*timing.head);
            is_drawing(own) && is_drawing(theirs)
                || is_of_both
                || adjusts_card && is_of_a_card(own) && is_of_a_card(theirs)
        }
        // A turn usually has one play phase.
        ("limit", _) if own.name() == Some("turn") && theirs.name() == Some("phase") => {
            done.context.iter().any(|term| term.is("on") && term.parts[1].name() == Some("action"))
        }
        // Only 杀 and 闪 are ever played.
        ("converts", [_, _, name, ..]) if own.name() == Some("false") => {
            name.name().is_some_and(|name| !["杀", "闪"].contains(&name))
                && said.action.parts[3] == done.action.parts[3]
        }
        // There is nothing yet to add to.
        ("set", [held, ..]) if held.is("mark") && own.name() == Some("+") && theirs.name() == Some("=") => {
            said.context.iter().any(|term| term.is("on") && term.parts[1].name() == Some("at game_start"))
        }
        // Whether a use counts, and the other switches, are seldom said.
        ("use" | "ask_use", _) => own.ty.base == Base::Bool || own.is("list") || theirs.is("list"),
        ("picks", _) if own.int() == Some(UNLIMITED) && theirs.is("count") => true,
        ("picks", [.., fewest, _]) if own == fewest && theirs.int() == Some(0) => true,
        // With two events in sight, a pronoun may be of either.
        _ if own.ty.base == Base::Player && own.head.starts_with('.') && theirs.head.starts_with('.') => {
            said.context.iter().filter(|term| term.is("on")).count() > 1
        }
        _ if own.is("cards") && theirs.is("equipped") => {
            said.context.iter().chain([&said.action]).any(|term| term.contains(&|part| part.ty.base == Base::Slot))
        }
        _ => {
            is_pair("may", "so") || is_pair("per", "repeat") || is_pair("for_each", "picks") || is_pair("give", "gain")
        }
    }
}

/// Of a test that only the code has.
fn is_unspoken(test: &Term, finding: &Finding, done: &Deed) -> bool {
    match test.signed().1.view() {
        ("early", [value]) => !value.is("picked_one"),
        ("being_dealt" | ".first", _) => true,
        ("and", parts) => parts.iter().any(|part| is_unspoken(part, finding, done)),
        // Nobody has the most of what they have none of.
        ("empty", [held]) if held.is("mark") => finding.difference.under.iter().any(|outer| outer.is("most")),
        ("limit", [_, period]) => period.name() == Some("once") && done.action.is("modify"),
        ("==", [user, _]) if user.is(".user") => {
            done.context.iter().any(|test| test.is("==") && test.parts[0].is(".source"))
        }
        // The dead invoke nothing.
        ("!=", [who, _]) if who.is(".player") => {
            done.context.iter().any(|term| term.is("on") && term.parts[1].head.ends_with("death"))
                && done.context.iter().any(|term| term.is("==") && term.parts[1].is("self"))
        }
        ("==", [who, _]) if who.is(".player") => done.has("lasting"),
        ("is", [_, place]) => place.ty.base == Base::Zone && !finding.difference.under.is_empty(),
        _ => false,
    }
}

/// Of a test that only the text has.
fn is_implied(test: &Term, said: &Deed, done: &Deed) -> bool {
    let is_standing = ["forbid", "modify", "converts"].contains(&said.action.view().0);
    match test.view() {
        ("from_general" | "for_each" | "early" | "happened_in", _) => true,
        ("in_phase", [_, phase]) => is_standing && phase.name() == Some("play_phase"),
        ("!=", [user, _]) => user.is("@user"),
        ("is", [_, place]) => place.ty.base == Base::Zone && done.action.is("modify"),
        _ => false,
    }
}
