//! What a block opens with: its costs, and what it cannot do without.

use sgs_runtime::vocabulary::Base;

use crate::binding::forms::truth;
use crate::binding::picks::{is_payment, opening_length, uses};
use crate::rule_tree::{Step, Term};

/// Where a block stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Offer {
    /// It is chosen at will, so what it opens with can be a cost.
    Free,
    /// The body of a conversion, which is all price.
    Price,
    Bound,
}

/// Gives how many of its steps the costs end at.
pub(super) fn order_opening(steps: &mut Vec<Step>, offer: Offer, payer: &Term) -> usize {
    let is_pick = |step: &Step| matches!(step, Step::Pick { .. });
    let length = opening_length(steps, payer);
    let Some(last) = steps[..length].iter().rposition(|step| !is_pick(step)) else {
        // A 拼点 is the price of what it decides, so a hidden general is revealed only after it.
        let is_contest = |step: &Step| matches!(step, Step::Do(call) if call.is("beats") && call.parts[0] == *payer);
        return if offer == Offer::Free && steps.get(length).is_some_and(is_contest) { length + 1 } else { 0 };
    };
    // A lone effect has to be possible in any case, but nothing stops a count from being lowered.
    if offer != Offer::Price && last + 1 == steps.len() && !matches!(steps[last], Step::Set { .. }) {
        let is_next_to_it = last > 0 && !is_pick(&steps[last - 1]);
        return if is_next_to_it { last } else { 0 };
    }
    // A pick straight after a cost comes before the payment, so one that has to see it made rules the cost out.
    let is_gift = Step::any(&steps[..length], &|step| matches!(step, Step::Do(call) if call.is("give")));
    let waits = |step: &Step| matches!(step, Step::Pick { pick, .. } if pick.contains(&|part| part.is("result")) || is_gift && pick.ty.base == Base::Card);
    let Some(end) = (last + 1..length).find(|&at| waits(&steps[at])) else { return last + 1 };
    steps[last..end].rotate_left(1);
    let held = |step: &Step| match step {
        Step::Set { target, value, .. } => {
            Some(Step::Require(Term::test(">=", vec![target.clone(), value.clone()], target.span)))
        }
        _ => None,
    };
    let required: Vec<Step> = steps[..end].iter().filter_map(held).collect();
    steps.splice(..0, required);
    0
}

/// Whether everything that is gained by these steps has to do with this value.
pub(super) fn is_all_about(steps: &[Step], value: &Term) -> bool {
    fn holds(step: &Step, value: &Term) -> bool {
        let names_it = |terms: Vec<&Term>| terms.iter().any(|term| term.contains(&|part| part == value));
        match step {
            Step::Pick { .. } => true,
            Step::Do(call) if call.is("judge") => true,
            Step::Do(_) | Step::Set { .. } | Step::Grant { .. } => {
                names_it(step.all_terms()) || is_payment(step, &Term::player("self", value.span))
            }
            Step::Menu { chooser, .. } if chooser == value => true,
            _ => step.blocks().into_iter().flatten().all(|step| holds(step, value)),
        }
    }
    // To leave someone out of a pick needs nobody to be there.
    let unnamed = |part: &Term| match part.view() {
        ("!=", sides) if sides.contains(value) => Some(truth(true, part.span)),
        // Nor does a number that is only greater if they are such a one.
        ("if", [_, _, otherwise]) => Some(otherwise.clone()),
        _ => None,
    };
    let steps: Vec<Step> = steps.iter().map(|step| step.mapped(&|term| term.rewritten(&unnamed))).collect();
    uses(&steps, value) > 0 && steps.iter().all(|step| holds(step, value))
}
