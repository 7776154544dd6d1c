//! Tests that only keep code from trying what it could not do.

use crate::rule_tree::{Step, Term};

/// Whether the steps would do nothing if the test failed, so that a text need not state it.
pub(super) fn is_foregone(test: &Term, steps: &[Step]) -> bool {
    let deeds: Vec<&Step> = steps.iter().filter(|step| !matches!(step, Step::Pick { .. })).collect();
    let does = |step: &Step, effects: &[&str]| matches!(step, Step::Do(call) if effects.contains(&call.view().0));
    let is_payment = |step: &Step| {
        does(step, &["discard", "give", "put_away"])
            || matches!(step, Step::Set { target, sign: "-", .. } if target.is("mark"))
    };
    match test.view() {
        ("wounded", _) => {
            let needs_wound = |step: &Step| {
                does(step, &["recover"])
                    || matches!(step, Step::Do(_) | Step::Set { .. })
                        && Step::mention(std::slice::from_ref(step), &|part| part.is("lost_hp"))
            };
            let mut rest = deeds.iter().filter(|step| !is_payment(step)).peekable();
            if deeds.iter().filter(|step| does(step, &["recover"])).count() > 1 {
                return false;
            }
            rest.peek().is_some() && rest.all(|step| needs_wound(step))
        }
        ("and", parts) => parts.iter().all(|part| is_foregone(part, steps)),
        // To have a card in one zone or another is to have one to take.
        ("or", parts) => {
            let is_stocked = |part: &Term| matches!(part.negated().view(), ("empty", [zone]) if ["hand", "equipped", "delayed_tricks"].contains(&zone.view().0));
            parts.iter().flat_map(|part| part.split("or")).all(|part| is_stocked(&part))
                && Step::mention(steps, &|part| part.is("cards") || part.is("all_cards"))
        }
        // There are enough cards for a number that has to be worked out.
        ("<=", [need, size]) | (">=", [size, need])
            if size.is("count")
                && need.int().is_none()
                && Step::any(steps, &|step| takes(step, need, &size.parts[0])) =>
        {
            true
        }
        // A 杀 has its own range.
        ("reaches", [who, _]) if who.is("self") => Step::any(
            steps,
            &|step| matches!(step, Step::Do(call) if call.is("use") && call.parts[0].is("self") && call.parts[1].name() == Some("杀")),
        ),
        (">", [size, bound]) if let (Some(number), true) = (bound.int(), size.is("mark") || size.is("count")) => {
            let enough = Term::integer(number.saturating_add(1), bound.span);
            is_foregone(&Term::test(">=", vec![size.clone(), enough], test.span), steps)
        }
        // To cut an amount down to a number is for one that is above it.
        (">", [amount, bound]) if amount.is(".amount") => {
            matches!(deeds[..], [Step::Set { target, sign: "=", value }] if target == amount && value == bound)
        }
        // Turning a general face up is for one who is face down.
        ("face_down", _) => matches!(deeds[..], [only] if does(only, &["turn_over"])),
        ("not", [lack]) if lack.is("empty") => {
            let zone = lack.parts[0].unfiltered().0.view().0;
            !["hand", "cards", "equipped"].contains(&zone)
                || Step::mention(steps, &|part| {
                    part.is(zone)
                        || part.is("cards") && zone == "hand"
                        || part.is("all_cards")
                        || ["beats", "contest"].contains(&part.view().0)
                })
        }
        (sign @ (">=" | "<"), [size, bound]) if size.is("count") || size.is("mark") => {
            Step::any(steps, &|step| match step {
                Step::Do(call) if call.is("draw_up_to") => sign == "<" && call.parts[1] == *bound,
                Step::Pick { pick, .. } if pick.is("pick") => {
                    sign == ">="
                        && is_same_zone(pick.parts[1].unfiltered().0, &size.parts[0])
                        && pick.parts[2] == *bound
                }
                Step::Set { target, sign: "-", value } => sign == ">=" && target == size && value == bound,
                _ => false,
            })
        }
        _ => false,
    }
}

fn takes(step: &Step, number: &Term, zone: &Term) -> bool {
    matches!(step, Step::Pick { pick, .. }
        if pick.is("pick") && pick.parts[1].unfiltered().0 == zone && pick.parts[2].head == number.head)
}

/// A filter speaks of each candidate's cards, and the effect of those of the one who was picked.
fn is_same_zone(taken: &Term, tested: &Term) -> bool {
    taken == tested || taken.head == tested.head && tested.parts.first().is_some_and(|holder| holder.is("item"))
}
