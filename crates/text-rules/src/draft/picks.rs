//! Picks as a person writes them.

use sgs_diagnostic::Span;
use sgs_runtime::vocabulary::Base;

use crate::binding::picks::{is_payment, one_then_another, opening_length, result_of, uses};
use crate::rule_tree::{Step, Term, UNLIMITED};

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
    let opening = if is_offered { opening_length(steps, payer) } else { 0 };
    for index in (opening..steps.len()).rev() {
        name_the_result(&mut steps[index..]);
    }
    keep_in_range(steps, opening, payer);
    offer_as_pick(steps);
}

/// After another effect, 任意张 of what the owner picks may be none, since they have no other way to decline.
pub(super) fn allow_none(steps: &mut [Step], quote: &dyn Fn(Span) -> String) {
    for step in steps.iter_mut() {
        step.blocks_mut().into_iter().for_each(|block| allow_none(block, quote));
    }
    let owner = Term::player("self", Span::default());
    let is_effect = |step: &Step| matches!(step, Step::Do(call) if !call.is("show")) && !is_payment(step, &owner);
    let Some(start) = steps.iter().position(is_effect) else { return };
    for at in start..steps.len() {
        let opening = match &steps[at] {
            Step::If { then, otherwise, .. } if otherwise.is_empty() => then.first(),
            step => Some(step),
        };
        let Some(Step::Pick { pick, .. }) = opening.cloned() else { continue };
        let [chooser, pool, fewest, most] = &pick.parts[..] else { continue };
        let is_any = fewest.int() == Some(1) && most.int() == Some(UNLIMITED) && quote(pick.span).contains("任意");
        let is_material = Step::mention(&steps[at..], &|part| part.is("convert") && part.parts[0] == pick);
        if is_any && !is_material && chooser.is("self") && pick.ty.base == Base::Card {
            let free =
                pick.with_parts(vec![chooser.clone(), pool.clone(), Term::integer(0, fewest.span), most.clone()]);
            let freed = |term: &Term| term.rewritten(&|part| (*part == pick).then(|| free.clone()));
            steps[at..].iter_mut().for_each(|step| *step = step.mapped(&freed));
        }
    }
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

/// A character who is picked before a cost is judged with its cards in place, and one of those may give the range.
fn keep_in_range(steps: &mut Vec<Step>, opening: usize, payer: &Term) {
    let [Step::Pick { pick, .. }, Step::Pick { pick: price, .. }, _] = &steps[..opening] else { return };
    let (pool, may_be_worn) = (&pick.parts[1], price.parts[1].unfiltered().0.is("cards"));
    let range = pool.unfiltered().1.into_iter().find(|test| test.is("reaches") && test.parts[0] == *payer);
    if let Some(range) = range.filter(|_| may_be_worn && pick.ty == Base::Player.one() && opening < steps.len()) {
        let required = Step::Require(range.with_item(pool.number, pick));
        steps.insert(opening, required);
    }
}

/// A last `may { pick … }` is one question, and not two.
fn offer_as_pick(steps: &mut Vec<Step>) {
    let Some(Step::Menu { chooser, optional: true, options, otherwise }) = steps.last() else { return };
    let ([option], []) = (&options[..], &otherwise[..]) else { return };
    let [Step::Pick { pick, .. }, rest @ ..] = &option.steps[..] else { return };
    let is_card_pick = |step: &&Step| matches!(step, Step::Pick { pick, .. } if pick.ty.base == Base::Card);
    let Some(next) = rest.iter().find(|step| !is_card_pick(step)) else { return };
    let is_price = matches!(next, Step::Pick { .. }) || is_payment(next, chooser);
    // What is only handed to one effect is written inside it, unless the card is to be used.
    let is_handed = |call: &Term| match call.view().0 {
        "add_targets" | "give" => true,
        "supply" | "use" | "share_out" => false,
        _ => pick.ty.base == Base::Card,
    };
    let is_argument = uses(&option.steps[1..], pick) == 1 && matches!(next, Step::Do(call) if is_handed(call));
    if pick.parts[0] == *chooser && !is_price && !is_argument && option.limit.is_none() {
        let mut offered = option.steps.clone();
        offered[0] = Step::Pick { pick: pick.clone(), optional: true, otherwise: Vec::new() };
        steps.pop();
        steps.extend(offered);
    }
}

/// Two characters who are only ever spoken of as the one and the other are picked one after the other.
pub(super) fn split_a_pair(steps: &mut Vec<Step>) {
    let found = steps.iter().enumerate().find_map(|(at, step)| match step {
        Step::Pick { pick, .. } if pick.ty.base == Base::Player && pick.parts[2].int() == Some(2) => {
            Some((at, pick.clone()))
        }
        _ => None,
    });
    let Some((at, pair)) = found.filter(|(_, pair)| pair.parts[2] == pair.parts[3]) else { return };
    // The second's number only has to be later than the first's, and no other pick's.
    let [first, second] = one_then_another(&pair, i32::MAX / 2);
    let told_apart = |part: &Term| match part.view() {
        ("first", [list]) if *list == pair => Some(first.clone()),
        ("last", [list]) if *list == pair => Some(second.clone()),
        _ => None,
    };
    let later: Vec<Step> =
        steps[at + 1..].iter().map(|step| step.mapped(&|term| term.rewritten(&told_apart))).collect();
    if uses(&later, &pair) == 0 {
        let picks = [first, second].map(|pick| Step::Pick { pick, optional: false, otherwise: Vec::new() });
        steps.splice(at.., picks.into_iter().chain(later));
    }
}
