//! Picks as a person writes them. One that finds nothing skips the rest of its block, which a text never means.

use sgs_runtime::vocabulary::Base;

use super::openings::is_payment;
use super::statements::{result_of, uses};
use crate::binding::forms::any;
use crate::rule_tree::{Step, Term};

/// The effects that give back the cards that they were given.
const PASSING: [&str; 5] = ["discard", "gain", "give", "show", "put_away"];

/// `is_offered` is for a block that is taken only if its opening can be carried out.
pub(super) fn arrange(steps: &mut Vec<Step>, is_offered: bool, payer: &Term) {
    for step in steps.iter_mut() {
        match step {
            Step::Menu { chooser, options, otherwise, .. } => {
                options.iter_mut().for_each(|option| arrange(&mut option.steps, true, chooser));
                arrange(otherwise, false, payer);
            }
            _ => step.blocks_mut().into_iter().for_each(|block| arrange(block, false, payer)),
        }
    }
    let is_opening = |step: &&Step| matches!(step, Step::Pick { .. }) || is_payment(step, payer);
    let opening = if is_offered { steps.iter().take_while(is_opening).count() } else { 0 };
    for index in (opening..steps.len()).rev() {
        name_the_result(&mut steps[index..]);
        fence_in(steps, index);
    }
    offer_as_pick(steps);
}

/// `let gone = discard(who, 2 cards)` does as much as it can.
fn name_the_result(steps: &mut [Step]) {
    let [Step::Pick { pick, .. }, Step::Do(call), later @ ..] = steps else { return };
    if pick.ty == Base::Card.many() && PASSING.contains(&call.view().0) && call.parts.contains(pick) {
        let (pick, result) = (&*pick, result_of(call));
        let named = |part: &Term| (part == pick || *part == result).then(|| result.clone());
        later.iter_mut().for_each(|step| *step = step.mapped(&|term| term.rewritten(&named)));
    }
}

/// Puts a pick that may find nothing, with the steps that need it, under a test, if other steps come after those.
fn fence_in(steps: &mut Vec<Step>, index: usize) {
    let Step::Pick { pick, .. } = steps[index].clone() else { return };
    let needs_it = |step: &Step| step.all_terms().iter().any(|term| term.contains(&|part| *part == pick));
    let end = 1 + steps.iter().rposition(needs_it).unwrap_or(index);
    let pool = &pick.parts[1];
    let is_written_in_place = pick.ty.base == Base::Card && uses(&steps[index + 1..], &pick) == 1;
    let is_sure =
        pool.is("players") || pool.is("others") || pool.is("list") || pool.contains(&|part| part.is("picked"));
    let made = |step: &Step| match step {
        Step::Pick { pick, .. } => Some(pick.clone()),
        Step::Do(call) => Some(result_of(call)),
        _ => None,
    };
    let is_needed_later = steps[index..end].iter().filter_map(made).any(|made| uses(&steps[end..], &made) > 0);
    if end == steps.len() || is_written_in_place || is_sure || is_needed_later {
        return;
    }
    let test = match pool.view() {
        ("where", [list, test]) => any(list.clone(), test.clone(), pool.number, pool.span),
        _ => Term::test("empty", vec![pool.clone()], pool.span).negated(),
    };
    let then = steps.drain(index..end).collect();
    steps.insert(index, Step::If { test, then, otherwise: Vec::new() });
}

/// A last `may { pick … }` is one question, and not two.
fn offer_as_pick(steps: &mut Vec<Step>) {
    let Some(Step::Menu { chooser, optional: true, options, otherwise }) = steps.last() else { return };
    let ([option], []) = (&options[..], &otherwise[..]) else { return };
    let [Step::Pick { pick, .. }, next, ..] = &option.steps[..] else { return };
    let is_price = matches!(next, Step::Pick { .. })
        || matches!(next, Step::Do(call) if call.is("give"))
        || is_payment(next, chooser);
    let is_argument = pick.ty.base == Base::Card && !pick.ty.list && uses(&option.steps[1..], pick) == 1;
    if pick.parts[0] == *chooser && !is_price && !is_argument && option.limit.is_none() {
        let mut offered = option.steps.clone();
        offered[0] = Step::Pick { pick: pick.clone(), optional: true, otherwise: Vec::new() };
        steps.pop();
        steps.extend(offered);
    }
}
