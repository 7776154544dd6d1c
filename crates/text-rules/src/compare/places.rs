//! Where a text says that cards are, in the two cases that the normal form leaves out since code mostly need not say them.

use sgs_diagnostic::Span;
use sgs_runtime::vocabulary::Base;

use super::case::Case;
use crate::rule_tree::{Rule, Term};

/// The words that the code may not keep to.
pub(super) fn unkept(case: &Case, code: &[Rule]) -> Option<Span> {
    left_behind(case, code).or_else(|| renamed_outside_the_hand(case))
}

/// That cards are still in the discard pile goes without saying, but once it is said the code has to ask.
fn left_behind(case: &Case, code: &[Rule]) -> Option<Span> {
    let is_pile = |part: &Term| part.name() == Some("discard_pile");
    let is_said = |test: &Term| test.is("is") && is_pile(&test.parts[1]) && case.words_of(test).contains("在弃牌堆");
    let said = case.reading.rules.iter().flat_map(Rule::all_terms).find_map(|term| term.find(&is_said))?;
    (!code.iter().flat_map(Rule::all_terms).any(|term| term.contains(&is_pile))).then_some(said.span)
}

/// Only hand cards can be renamed, so no code does it for all of someone's cards of a suit or a colour.
fn renamed_outside_the_hand(case: &Case) -> Option<Span> {
    let renaming =
        case.text.iter().filter(|deed| deed.action.is("modify") && deed.action.parts[0].name() == Some("name"));
    let mut too_wide = renaming.filter(|deed| {
        let of_card = || deed.context.iter().filter(|test| test.contains(&|part| part.is("@card")));
        let is_of_looks = |test: &Term| test.is("is") && [Base::Suit, Base::Colour].contains(&test.parts[1].ty.base);
        of_card().next().is_some() && of_card().all(is_of_looks)
    });
    too_wide.next().map(|deed| deed.action.span)
}
