//! Tests that only one side has, and that the other may well have taken for granted.

use sgs_runtime::vocabulary::Base;

use super::deeds::Deed;
use super::findings::{Finding, is_about_subject};
use crate::rule_tree::Term;

/// Of a test that only the code has.
pub(super) fn is_unspoken(test: &Term, finding: &Finding, done: &Deed) -> bool {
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
pub(super) fn is_implied(test: &Term, said: &Deed, done: &Deed) -> bool {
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
