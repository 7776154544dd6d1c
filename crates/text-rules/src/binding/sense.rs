//! What binds and still cannot be what a text means, so that a word must have been tied to the wrong thing.

use sgs_diagnostic::Span;

use crate::rule_tree::{Rule, Step, Term};

/// The place of the first such step.
pub(super) fn nonsense(steps: &[Step]) -> Option<Span> {
    let has_hole = Step::any(steps, &Step::is_hole);
    steps.iter().enumerate().find_map(|(index, step)| match step {
        Step::Pick { pick, .. } if !has_hole && !is_used(pick, &steps[index + 1..]) => Some(pick.span),
        Step::Do(call) if is_idle(call) => Some(call.span),
        Step::Do(call) if call.is("shortest_between") && !has_hole && !is_used(call, &steps[index + 1..]) => {
            Some(call.span)
        }
        Step::Do(call)
            if call.is("discard") && steps[..index].iter().any(|earlier| discards(earlier, &call.parts[1])) =>
        {
            Some(call.span)
        }
        Step::If { then, .. } if let Some(call) = handles_discarded(then, &steps[..index]) => Some(call.span),
        Step::Do(call) if takes_own_shown_card(call, &steps[..index]) => Some(call.span),
        _ if let Some(value) = step.terms().into_iter().find_map(|term| term.find(&is_void)) => Some(value.span),
        Step::Grant { rules, .. } => rules.iter().find_map(|rule| nonsense(&rule.steps)),
        _ if has_hole => None,
        Step::Menu { chooser, options, .. } if options.iter().any(|option| option.steps.is_empty()) => {
            Some(chooser.span)
        }
        Step::If { test, then, otherwise } if then.is_empty() && otherwise.is_empty() => Some(test.span),
        _ => step.blocks().into_iter().find_map(|block| nonsense(block)),
    })
}

/// Cards that are only ever put on another's general are not taken from the owner's.
pub(super) fn misplaced_pile(rules: &[Rule]) -> Option<Span> {
    let terms = || rules.iter().flat_map(Rule::all_terms);
    let is_misplaced = |part: &Term| {
        let ("pile", [holder, pile]) = part.view() else { return false };
        let puts = || terms().filter(|call| call.head.starts_with("put_pile") && call.parts.get(2) == Some(pile));
        holder.is("self") && puts().next().is_some() && puts().all(|call| !call.parts[0].is("self"))
    };
    terms().find_map(|term| term.find(&is_misplaced)).map(|pile| pile.span)
}

fn discards(step: &Step, cards: &Term) -> bool {
    cards.is("pick") && matches!(step, Step::Do(call) if call.is("discard") && call.parts[1] == *cards)
}

/// Under a 若 about other cards, 之 may have been taken for one that is already in the discard pile.
fn handles_discarded<'s>(steps: &'s [Step], earlier: &[Step]) -> Option<&'s Term> {
    let is_gone = |cards: &Term| earlier.last().is_some_and(|last| discards(last, cards));
    match steps.first()? {
        Step::Do(call) if ["show", "discard", "recast"].contains(&call.view().0) => {
            call.parts.iter().any(is_gone).then_some(call)
        }
        Step::Menu { options, .. } => options.iter().find_map(|option| handles_discarded(&option.steps, earlier)),
        _ => None,
    }
}

fn takes_own_shown_card(call: &Term, earlier: &[Step]) -> bool {
    let ("gain", [who, cards, ..]) = call.view() else { return false };
    let is_own = cards.is("pick") && matches!(cards.parts[1].unfiltered().0.view(), ("hand", [owner]) if owner == who);
    is_own && matches!(earlier.last(), Some(Step::Do(shown)) if shown.is("show") && shown.parts[0] == *cards)
}

/// Such as the range of the card that deals damage, or what is left of some cards without others that were never there.
fn is_void(value: &Term) -> bool {
    match value.view() {
        ("weapon_range", [card]) => card.is(".card") && card.parts[0].ty.base.names().0 == "damage",
        ("without", [all, taken]) => {
            all.is("result") && taken.is("pick") && !taken.parts[1].contains(&|part| part == all)
        }
        _ => false,
    }
}

/// The dead have no cards, a card that has resolved takes no more targets, and elemental damage has undone the chain by
/// the time that it is over.
pub(super) fn too_late(rule: &Rule) -> Option<Span> {
    if rule.timing() == Some("after death") {
        let is_theirs = |part: &Term| matches!(part.view(), ("hand" | "cards" | "equipped" | "all_cards", [who]) if Some(who) == rule.subject.as_ref());
        return rule.all_terms().into_iter().find_map(|term| term.find(&is_theirs)).map(|cards| cards.span);
    }
    if rule.timing() == Some("after using") {
        let adds = |call: &&Term| call.head.starts_with("add_target") && call.parts.last() == rule.event.as_ref();
        return rule.all_terms().into_iter().find(adds).map(|call| call.span);
    }
    let tests = || rule.conditions.iter().filter(|_| matches!(rule.timing(), Some("after damaged" | "after dealing")));
    let is_elemental = tests().any(|test| test.contains(&|part| part.is(".nature")));
    tests().find(|test| is_elemental && test.is("chained") && test.parts[0].is(".target")).map(|test| test.span)
}

fn is_used(pick: &Term, later: &[Step]) -> bool {
    later.iter().flat_map(Step::all_terms).any(|term| term.contains(&|part| part == pick))
}

/// Only a conversion can be for using or playing. In any other rule, the card would be used and then played too.
pub(super) fn used_and_played(steps: &[Step]) -> Option<Span> {
    let here = steps.windows(2).find_map(|pair| match pair {
        [Step::Do(used), Step::Do(played)] if used.is("use") && played.is("play") => Some(played.span),
        _ => None,
    });
    here.or_else(|| steps.iter().flat_map(Step::blocks).find_map(|block| used_and_played(block)))
}

/// Such as giving a card to oneself.
fn is_idle(call: &Term) -> bool {
    match call.view() {
        ("give", [giver, _, receiver]) | ("contest" | "swap", [giver, receiver] | [giver, _, receiver, ..]) => {
            giver == receiver
        }
        ("ask_use", [user, _, on, ..]) => user == on || on.is("list") && on.parts.contains(user),
        ("supply", [card, ..]) => card.contains(&|part| part.is("result") && part.parts[0].is("draw")),
        ("gain", [who, cards, ..]) if cards.is("result") && cards.parts[0].is("draw") => {
            cards.parts[0].parts[0] == *who
        }
        ("gain" | "look", [who, cards, ..]) => {
            let pool = if cards.is("pick") { &cards.parts[1] } else { cards }.unfiltered().0;
            // Cards that were picked for an earlier effect have moved since.
            let is_earlier = cards.is("pick") && cards.span.end <= call.span.start;
            (pool.is("hand") || pool.is("cards")) && pool.parts[0] == *who && !is_earlier
        }
        _ => false,
    }
}
