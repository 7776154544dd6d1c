//! Differences that often come of coding a text in another way. They are no proof of agreement, and no conflict either.

use sgs_runtime::vocabulary::Base;

use super::akin::are_akin;
use super::case::Case;
use super::deeds::Deed;
use super::findings::{Finding, Part};
use super::guards::Setting;
use super::one_sided::{is_implied, is_unspoken};
use crate::rule_tree::Term;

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
    let is_apart = |twin: &Deed| {
        twin.excludes(deed) && twin.has("option")
            || twin.rule != deed.rule && twin.is_on("action") && deed.is_on("action")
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
