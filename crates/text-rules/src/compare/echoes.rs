//! Differences that only follow from another, so that one mistake is one conflict.

use sgs_runtime::vocabulary::Base;

use super::findings::{Finding, Part};
use crate::rule_tree::Term;

/// Whether one mistake would give both.
pub(super) fn echoes(echo: &Finding, cause: &Finding) -> bool {
    let is_field = |term: &Term| term.head.starts_with(['.', '@']) || term.is("self");
    let is_choice = |term: &Term| term.is("may") || term.is("so");
    let is_shift = |term: &Term| {
        let is_about_pick = term.contains(&|part| part.is("picked_one") && part.ty.base == Base::Card);
        is_choice(term) || term.is("picks") || term.is("early") || term.is("picked_one") || is_about_pick
    };
    match (echo.both(), cause.both()) {
        _ if echo.part == Part::Whole => {
            let place = |finding: &Finding| finding.sides().next().map(|term| term.span);
            cause.part == Part::Whole && place(echo) == place(cause)
        }
        // What a deed came to is spoken of by that deed.
        _ if echo.part == Part::Context
            && cause.part != Part::Context
            && cause.difference.under.is_empty()
            && echo.sides().any(|term| term.contains(&|part| cause.sides().any(|action| action == part))) =>
        {
            true
        }
        _ if echo.part == Part::Order => cause.part == Part::Order,
        // A deed brings its choice and its picks with it.
        _ if matches!(cause.part, Part::Whole | Part::Order) => {
            let is_moved = echo.part == Part::Context || echo.sides().all(|term| term.is("picked_one"));
            is_moved && echo.sides().all(is_shift)
        }
        (Some(one), Some(another)) if one == another || one == (another.1, another.0) => true,
        // One word of the text, of two characters.
        (Some((text, code)), Some((same, too)))
            if text.span == same.span && text.head == same.head && code.head == too.head =>
        {
            true
        }
        (Some((text, code)), Some(_)) if cause.is_under("on") => is_field(text) && is_field(code),
        // Where one side knows who it is, it has that character in place of the field.
        (Some((text, code)), _) if !echo.sides().any(is_choice) => {
            cause.part == Part::Context
                && cause.sides().any(|test| {
                    let is_named = |term: &Term| test.parts.contains(term);
                    (test.is("==") || test.is("!=")) && text.ty.base == Base::Player && is_named(text) && is_named(code)
                })
        }
        // Another timing has another subject, and an action needs no 可以.
        (None, Some((text, code))) if cause.is_under("on") => {
            let is_own = |term: &Term| term.is("==") && term.parts[0].is(".player") && term.parts[1].is("self");
            [text, code].iter().any(|timing| timing.name() == Some("action"))
                && echo.sides().all(|term| is_choice(term) || is_own(term))
        }
        (None, None) => {
            echo.difference.text == cause.difference.text && echo.difference.code == cause.difference.code
                || echo.sides().chain(cause.sides()).all(is_choice)
                    && echo.difference.text.is_some() == cause.difference.text.is_some()
        }
        _ => false,
    }
}
