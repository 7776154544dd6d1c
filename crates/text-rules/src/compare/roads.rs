//! Differences that often come of coding a text in another way. They are no proof of agreement, and no conflict either.

use sgs_runtime::vocabulary::Base;

use super::case::Case;
use super::deeds::Deed;
use super::findings::{Finding, Part, is_about_subject};
use super::unsaid::Setting;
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

pub(super) fn is_other_road(finding: &Finding, case: &Case) -> bool {
    let (text, code) = (case.text, case.code);
    let (said, done) = (finding.text.map(|at| &text[at]), finding.code.map(|at| &code[at]));
    // To end a phase as it starts is to skip it.
    let ends_phase =
        text.iter().any(|deed| deed.action.is("finish_phase")) && code.iter().any(|deed| deed.action.is("skip"));
    let (Some(said), Some(done)) = (said, done) else {
        return said
            .map(|said| is_done_otherwise(said, text, code))
            .or(done.map(|done| is_copy(done, code) || done.action.is("skip") && ends_phase))
            == Some(true);
    };
    // Of two cards that have to match, either can be picked first.
    let opening = code.iter().find(|deed| deed.rule == done.rule).unwrap_or(done);
    let has_card = |test: &Term, place: i32| {
        test.contains(&|part| part.is("picked_one") && part.ty.base == Base::Card && part.number == place)
    };
    let is_of_cards =
        |term: &Term| term.is("may") || term.is("so") || term.contains(&|part| part.ty.base == Base::Card);
    if finding.sides().all(is_of_cards) && opening.context.iter().any(|test| has_card(test, 0) && has_card(test, 1)) {
        return true;
    }
    // Damage can be raised as it is dealt, or beforehand on its card.
    let raises = |deed: &Deed, field: &str| deed.action.is("set") && deed.action.parts[0].is(field);
    let is_raised_apart =
        raises(said, ".amount") && raises(done, ".bonus") || raises(said, ".bonus") && raises(done, ".amount");
    match (&finding.difference.text, &finding.difference.code) {
        (Some(own), Some(_)) if is_raised_apart && (own.head.starts_with('.') || finding.is_under("on")) => true,
        _ if ends_phase && finding.is_under("on") => true,
        // To widen a test is never to guard an effect, but for what is absent.
        (None, Some(test)) if finding.is_under("or") => test.signed().1.is("exists"),
        _ if is_detail_of_history(finding) => true,
        // To turn over changes nothing that the effects beside it see, and 并 does not say which is first.
        _ if finding.part == Part::Order && ["翻面并", "并翻面"].iter().any(|words| case.words.contains(words)) => {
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
        // The other character who has the most may be the most of the others, or of all.
        (Some(test), None) if test.is("!=") && said.any(&|part| part.is("most") || part.is("least")) => true,
        (Some(test), None) => is_implied(test, said, done),
        (None, None) => false,
    }
}

/// An effect that follows a choice can be written in each of its branches, or in each of several actions.
fn is_copy(deed: &Deed, all: &[Deed]) -> bool {
    let is_action =
        |deed: &Deed| deed.context.iter().any(|term| term.is("on") && term.parts[1].name() == Some("action"));
    let is_apart = |twin: &Deed| {
        twin.excludes(deed) && twin.has("option") || twin.rule != deed.rule && is_action(twin) && is_action(deed)
    };
    // A limit on targets does nothing for a card that is used with its targets given.
    let is_backup = deed.action.is("add_target")
        && all.iter().any(|twin| twin.action.contains(&|part| part.name() == Some("max_targets")));
    is_backup || deed.has("unpicked") || all.iter().any(|twin| twin.action == deed.action && is_apart(twin))
}

/// Of a deed that only the text has.
fn is_done_otherwise(said: &Deed, text: &[Deed], code: &[Deed]) -> bool {
    match said.action.view() {
        ("finish_phase", _) => code.iter().any(|deed| deed.action.is("skip")),
        ("recast", _) => {
            code.iter().any(|deed| deed.action.is("converts") && deed.action.parts[5].name() == Some("true"))
        }
        // Cards on a general are put away, whatever a text calls it.
        ("discard", [_, cards]) => {
            said.context.iter().any(|pick| pick.is("picks") && pick.parts[0] == *cards && pick.parts[1].is("pile"))
        }
        _ => said.has("option") && is_copy(said, text),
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

/// Of a test that only the code has.
fn is_unspoken(test: &Term, finding: &Finding, done: &Deed) -> bool {
    match test.signed().1.view() {
        ("early", [value]) => !value.is("picked_one"),
        ("being_dealt" | ".first", _) => true,
        // 任意张 and 至多两张 may be none.
        ("may" | "so", _) => {
            let is_open = |term: &Term| term.is("picks") && term.parts[3] != term.parts[4];
            let is_its_own = |part: &Term| done.context.iter().any(|term| is_open(term) && term.parts[0] == *part);
            test.is("may") && done.action.parts.iter().any(is_its_own)
        }
        ("and", parts) => parts.iter().any(|part| is_unspoken(part, finding, done)),
        // Nobody has the most of what they have none of.
        ("empty", [held]) if held.is("mark") => finding.difference.under.iter().any(|outer| outer.is("most")),
        ("==", [user, _]) if user.is(".user") => {
            done.context.iter().any(|test| test.is("==") && test.parts[0].is(".source"))
        }
        ("!=", [item, _]) if item.is("item") => true,
        ("empty", _) => done.action.is("aim") && !test.signed().0,
        ("<=", [held, _]) if held.is("armour") => true,
        // No more can be picked than there are.
        ("count", _) => {
            finding.difference.under.first().is_some_and(|outer| outer.is("picks") && outer.parts[4].int().is_some())
        }
        // A pick is of at least one.
        ("#", _) => test.number == 1 && finding.difference.under.first().is_some_and(|outer| outer.is("picks")),
        // What is done between two characters is seldom meant for one alone.
        ("!=", [who, me]) if me.is("self") && is_between(who, done) => true,
        // Nobody is lent what they already have.
        ("!=", [who, me]) if me.is("self") && done.action.is("has") => !who.is("picked_one"),
        // The dead invoke nothing.
        ("!=", [who, _]) if who.is(".player") => {
            done.context.iter().any(|term| term.is("on") && term.parts[1].head.ends_with("death"))
        }
        ("==", [who, _]) if who.is(".player") => done.has("lasting"),
        // Cards may have moved on since an event left them somewhere.
        ("is", [_, place]) if matches!(place.name(), Some("processing_area" | "discard_pile")) => true,
        ("or", parts) => parts.iter().all(|part| is_unspoken(part, finding, done)),
        ("is", [_, place]) => place.ty.base == Base::Zone && !finding.difference.under.is_empty(),
        _ => false,
    }
}

fn is_between(who: &Term, deed: &Deed) -> bool {
    let has_both = |term: &Term| term.parts.contains(who) && term.parts.iter().any(|part| part.is("self"));
    let is_owners_part = |test: &Term| test.is("==") && is_about_subject(test);
    let compares = |test: &Term| {
        !test.is("!=")
            && test.ty.base == Base::Bool
            && test.contains(&|part| part == who)
            && test.contains(&|part| part.is("self"))
    };
    has_both(&deed.action) && !deed.action.is("damage")
        || !who.is("picked_one") && deed.context.iter().any(|test| is_owners_part(test) || compares(test))
}

/// Of a test that only the text has.
fn is_implied(test: &Term, said: &Deed, done: &Deed) -> bool {
    let is_standing = ["forbid", "modify", "converts"].contains(&said.action.view().0);
    match test.view() {
        // To go through those that pass is to ask whether any does.
        ("any", [list, _]) => {
            done.context.iter().any(|term| (term.is("picks") || term.is("for_each")) && term.parts[1] == *list)
        }
        ("from_general" | "for_each" | "early" | "happened_in", _) => true,
        ("in_phase", [_, phase]) => is_standing && phase.name() == Some("play_phase"),
        // Nobody uses a 杀 on themselves.
        ("!=", [who, _]) => {
            let is_of_a_strike = said.context.iter().any(|test| test.is("is") && test.parts[1].name() == Some("杀"));
            let is_known = |field: &str| said.context.iter().any(|test| test.is("==") && test.parts[0].is(field));
            // 距离为1 is often coded as at most 1.
            let is_of_distance = |known: &Term| known.is("<=") && known.span == test.span;
            who.is("@user")
                || said.context.iter().any(is_of_distance)
                || is_of_a_strike && (who.is(".user") && is_known(".target") || who.is(".target") && is_known(".user"))
        }
        ("is", [_, place]) => place.ty.base == Base::Zone && done.action.is("modify"),
        _ => false,
    }
}
