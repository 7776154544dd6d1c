//! A standing rule about the cards that the skill gave can be granted with them, ask for `gained_thus`, or ask for a tag.

use sgs_runtime::vocabulary::Base;

use super::deeds::{Deed, word};
use crate::rule_tree::Term;

/// Each of the three becomes a rule about `own_cards(period)`. That says which cards only if one deed gives any.
pub(super) fn in_one_form(deeds: &mut Vec<Deed>) {
    let mut givers = deeds.iter().filter(|deed| ["draw", "gain"].contains(&deed.action.view().0));
    let (Some(giver), None) = (givers.next().cloned(), givers.next()) else { return };
    let is_given = |cards: &Term| match giver.action.is("draw") {
        true => cards.is("result") && cards.parts[0] == giver.action,
        false => giver.action.parts[1] == *cards,
    };
    let goes_with_giver = |term: &Term| giver.context.contains(term) || term.is("so") || term.is("lasting");
    let tagger = deeds.iter().position(|deed| {
        deed.action.is("tag") && is_given(&deed.action.parts[0]) && deed.context.iter().all(goes_with_giver)
    });
    let tag = tagger.map(|at| deeds[at].action.clone());
    let is_asked = |term: &Term| term.contains(&|part| part.head.starts_with('@'));
    let mut has_used_tag = false;
    for deed in deeds.iter_mut().filter(|deed| deed.action.is("forbid") || deed.action.is("modify")) {
        let granted = deed.context.iter().find(|term| term.is("lasting") && term.parts[0].is("scope"));
        let period_of = |test: &Term| match (test.view(), granted, &tag) {
            (("contains", [cards, card]), ..)
                if card.is("@card") && (cards.is("drawn_thus") || cards.is("gained_thus")) =>
            {
                Some(cards.parts[0].clone())
            }
            (("contains", [cards, card]) | ("==", [card, cards]), Some(granted), _)
                if card.is("@card") && is_given(cards) =>
            {
                Some(granted.parts[0].parts[0].clone())
            }
            (("is", [card, name]), None, Some(tag)) if card.is("@card") && *name == tag.parts[1] => {
                Some(tag.parts[2].clone())
            }
            _ => None,
        };
        let Some((test, period)) = deed.context.iter().find_map(|test| Some((test.clone(), period_of(test)?))) else {
            continue;
        };
        let is_granted = granted.is_some();
        let is_holder = |term: &Term| {
            matches!(term.view(), ("==", [who, holder])
                if who.head.starts_with('@') && who.ty.base == Base::Player && *holder == giver.action.parts[0])
        };
        deed.context.retain(|term| {
            *term != test && !is_holder(term) && (is_asked(term) || !is_granted || !goes_with_giver(term))
        });
        deed.context.push(word("own_cards", vec![period], test.span));
        deed.rule = usize::MAX;
        has_used_tag |= test.is("is");
    }
    if let Some(at) = tagger.filter(|_| has_used_tag) {
        deeds.remove(at);
    }
}
