//! Where picks stand among the steps. One that finds nothing skips the rest of its block, which a text never means.

use sgs_runtime::vocabulary::Base;

use super::forms::{all_of, any, filtered};
use crate::rule_tree::{Rule, Step, Term};

/// A value that is used this often, by its own steps and by those that follow.
pub(crate) fn uses(steps: &[Step], value: &Term) -> usize {
    fn within(term: &Term, value: &Term) -> usize {
        match term.view() {
            _ if term == value => 1,
            // These stand for a name, whatever they are made of.
            ("pick" | "result" | "each", _) => 0,
            (_, parts) => parts.iter().map(|part| within(part, value)).sum(),
        }
    }
    let of_step = |step: &Step| match step {
        Step::Pick { pick, .. } => pick.parts.iter().map(|part| within(part, value)).sum(),
        Step::Grant { scope, until, rules } => {
            let of_rule = |rule: &Rule| {
                rule.terms().into_iter().map(|term| within(term, value)).sum::<usize>() + uses(&rule.steps, value)
            };
            within(scope, value) + until.as_deref().into_iter().chain(rules).map(of_rule).sum::<usize>()
        }
        _ => {
            let own: usize = step.terms().into_iter().map(|term| within(term, value)).sum();
            own + step.blocks().into_iter().map(|block| uses(block, value)).sum::<usize>()
        }
    };
    steps.iter().map(of_step).sum()
}

pub(crate) fn result_of(call: &Term) -> Term {
    Term::new("result", vec![call.clone()], call.ty, call.span).numbered(call.number)
}

/// Whether the one who decides gives something up by it.
pub(crate) fn is_payment(step: &Step, payer: &Term) -> bool {
    let is_own = |cards: &Term| {
        let pool = if cards.is("pick") { cards.parts[1].unfiltered().0 } else { cards };
        cards.is("pick")
            && !pool.is("delayed_tricks")
            && pool.parts.first().is_some_and(|owner| owner == payer || pool.is("pile"))
    };
    match step {
        Step::Set { target, sign: "-", .. } => {
            target.is("mark") || target.is(".amount") && target.parts[0].ty.base.names().0 == "drawing"
        }
        Step::Do(call) => match call.view() {
            ("discard" | "give" | "recast" | "put_pile", [who, cards, ..]) => who == payer && is_own(cards),
            ("put_away" | "put_top" | "put_bottom", [cards]) => is_own(cards),
            ("lose_hp" | "lose_max_hp" | "turn_over" | "lose_armour" | "set_chained" | "abolish_slot", [who, ..]) => {
                who == payer
            }
            ("skip", _) => true,
            _ => false,
        },
        _ => false,
    }
}

/// How many steps of a block that is taken at will have to be possible for it to be offered.
pub(crate) fn opening_length(steps: &[Step], payer: &Term) -> usize {
    let is_needed = |(at, step): &(usize, &Step)| {
        let Step::Pick { pick, .. } = step else { return is_payment(step, payer) };
        // Of another's cards, what is paid for takes as many as there are.
        let holder = pick.parts[1].unfiltered().0.parts.first().filter(|holder| holder.ty == Base::Player.one());
        let is_reward = pick.ty == Base::Card.many()
            && holder.is_some_and(|holder| holder != payer && !holder.is("self"))
            && steps[..*at].iter().any(|earlier| is_payment(earlier, payer));
        (pick.parts[0] == *payer || pick.parts[0].is("self")) && !is_reward
    };
    steps.iter().enumerate().take_while(is_needed).count()
}

/// Tells whether it found any such pick.
pub(super) fn fence_picks(rule: &mut Rule) -> bool {
    let (is_offered, payer) = (rule.is_at_will(), rule.actor());
    fence_block(&mut rule.steps, is_offered, &payer)
}

fn fence_block(steps: &mut Vec<Step>, is_offered: bool, payer: &Term) -> bool {
    let mut has_fenced = false;
    for step in steps.iter_mut() {
        match step {
            Step::Menu { chooser, options, otherwise, .. } => {
                options.iter_mut().for_each(|option| has_fenced |= fence_block(&mut option.steps, true, chooser));
                has_fenced |= fence_block(otherwise, false, payer);
            }
            Step::Grant { rules, .. } => rules.iter_mut().for_each(|rule| has_fenced |= fence_picks(rule)),
            _ => step.blocks_mut().into_iter().for_each(|block| has_fenced |= fence_block(block, false, payer)),
        }
    }
    let opening = if is_offered { opening_length(steps, payer) } else { 0 };
    for index in (opening..steps.len()).rev() {
        has_fenced |= fence_in(steps, index);
    }
    has_fenced
}

/// Puts a pick that may find nothing, with the steps that need it, under a test, if other steps come after those.
fn fence_in(steps: &mut Vec<Step>, index: usize) -> bool {
    let Step::Pick { pick, .. } = steps[index].clone() else { return false };
    let needs_it = |step: &Step| step.all_terms().iter().any(|term| term.contains(&|part| *part == pick));
    let end = 1 + steps.iter().rposition(needs_it).unwrap_or(index);
    let pool = &pick.parts[1];
    let is_written_in_place = pick.ty.base == Base::Card && uses(&steps[index + 1..], &pick) == 1;
    let (crowd, tests) = pool.unfiltered();
    let is_anyone = (crowd.is("players") || crowd.is("others"))
        && tests.iter().all(|test| test.is("!=") && test.parts[0].is("item"));
    let is_sure = is_anyone || pool.is("list") || pool.contains(&|part| part.is("picked"));
    let made = |step: &Step| match step {
        Step::Pick { pick, .. } => Some(pick.clone()),
        Step::Do(call) => Some(result_of(call)),
        _ => None,
    };
    let is_needed_later = steps[index..end].iter().filter_map(made).any(|made| uses(&steps[end..], &made) > 0);
    if end == steps.len() || is_written_in_place || is_sure || is_needed_later {
        return false;
    }
    let test = match pool.view() {
        ("where", [list, test]) => any(list.clone(), test.clone(), pool.number, pool.span),
        _ => Term::test("empty", vec![pool.clone()], pool.span).negated(),
    };
    let then = steps.drain(index..end).collect();
    steps.insert(index, Step::If { test, then, otherwise: Vec::new() });
    true
}

/// In 少摸任意张牌并选择等量名角色, to pick the characters is to pick the number.
pub(super) fn count_by_picking(steps: &mut Vec<Step>) {
    let [Step::Pick { pick: number, .. }, price, Step::Pick { pick: group, .. }, ..] = &steps[..] else { return };
    let (("range", [fewest, most]), [chooser, pool, least, limit]) = (number.parts[1].view(), &group.parts[..]) else {
        return;
    };
    if least != number || limit != number || !price.blocks().is_empty() || pool.contains(&|part| part == number) {
        return;
    }
    let counted = group.with_parts(vec![chooser.clone(), pool.clone(), fewest.clone(), most.clone()]);
    let count = Term::new("count", vec![counted.clone()], number.ty, number.span);
    let new =
        |part: &Term| (part == group).then(|| counted.clone()).or_else(|| (part == number).then(|| count.clone()));
    let reordered = [&steps[2], price].into_iter().chain(&steps[3..]);
    *steps = reordered.map(|step| step.mapped(&|term| term.rewritten(&new))).collect();
}

/// A pick of two characters as a pick of the one, and then of the other under this number.
pub(crate) fn one_then_another(pair: &Term, number: i32) -> [Term; 2] {
    let (pool, span) = (&pair.parts[1], pair.span);
    let (crowd, tests, item) = match pool.view() {
        ("where", [crowd, test]) => (crowd, test.split("and"), pool.number),
        _ => (pool, Vec::new(), i32::MIN),
    };
    let one_of = |tests: Vec<Term>| {
        let (pool, one) = (filtered(crowd.clone(), all_of(tests, span), item, span), Term::integer(1, span));
        pair.with_parts(vec![pair.parts[0].clone(), pool, one.clone(), one]).of_type(Base::Player.one())
    };
    let first = one_of(tests.iter().filter(|test| !test.contains(&|part| part.is("picked"))).cloned().collect());
    let of_first = |part: &Term| match part.view() {
        ("any", [picked, test]) if picked.is("picked") => Some(test.with_item(part.number, &first)),
        _ => None,
    };
    let is_another = Term::test("!=", vec![Term::player("item", span).numbered(item), first.clone()], span);
    let second = one_of(tests.iter().map(|test| test.rewritten(&of_first)).chain([is_another]).collect());
    [first, second.numbered(number)]
}
