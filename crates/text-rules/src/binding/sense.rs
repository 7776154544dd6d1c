//! What binds and still cannot be what a text means, so that a word must have been tied to the wrong thing.

use sgs_diagnostic::Span;

use crate::rule_tree::{Step, Term};

/// The place of the first such step.
pub(super) fn nonsense(steps: &[Step]) -> Option<Span> {
    let has_hole = Step::any(steps, &Step::is_hole);
    steps.iter().enumerate().find_map(|(index, step)| match step {
        Step::Pick { pick, .. } if !has_hole && !is_used(pick, &steps[index + 1..]) => Some(pick.span),
        Step::Do(call) if is_idle(call) => Some(call.span),
        Step::Grant { rules, .. } => rules.iter().find_map(|rule| nonsense(&rule.steps)),
        _ if has_hole => None,
        _ => step.blocks().into_iter().find_map(|block| nonsense(block)),
    })
}

fn is_used(pick: &Term, later: &[Step]) -> bool {
    later.iter().flat_map(Step::all_terms).any(|term| term.contains(&|part| part == pick))
}

/// Such as giving a card to oneself.
fn is_idle(call: &Term) -> bool {
    match call.view() {
        ("give", [giver, _, receiver]) | ("contest" | "swap", [giver, receiver] | [giver, _, receiver, ..]) => {
            giver == receiver
        }
        ("gain" | "look", [who, cards, ..]) => {
            let pool = if cards.is("pick") { &cards.parts[1] } else { cards }.unfiltered().0;
            (pool.is("hand") || pool.is("cards")) && pool.parts[0] == *who
        }
        _ => false,
    }
}
