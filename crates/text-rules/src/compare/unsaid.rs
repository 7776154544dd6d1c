//! What one side may say and the other leave out.

use sgs_runtime::vocabulary::Base;

use super::deeds::Deed;
use super::entailment::follows;
use super::game_rules::{is_rule_of_the_game, keeps_apart};
use super::guards::Setting;
use crate::rule_tree::Term;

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
