//! Which use of a period the one in hand is, as the number of those so far with itself among them.

use sgs_runtime::vocabulary::Base;

use crate::binding::forms::all_of;
use crate::rule_tree::{Term, mirrored};

/// Only as a card is used is it the latest.
pub(super) fn counted_alike(context: Vec<Term>) -> Vec<Term> {
    let mut timings = context.iter().filter(|term| term.is("on"));
    if timings.next().is_none_or(|on| on.parts[1].name() != Some("when using")) || timings.next().is_some() {
        return context;
    }
    let alike = |test: &Term| {
        let (sign, [number, bound]) = test.view() else { return None };
        let bound = mirrored(sign).and(bound.int())?;
        let (number, bound) = match number.view() {
            ("nth_time", [period]) => (all_own_uses(period, &context)?, bound),
            ("count", [earlier]) => {
                (number.with_parts(vec![with_the_present(earlier, &context)?]), bound.checked_add(1)?)
            }
            _ => return None,
        };
        Some(test.with_parts(vec![number, Term::integer(bound, test.parts[1].span)]))
    };
    context.iter().map(|test| alike(test).unwrap_or_else(|| test.clone())).collect()
}

/// The earlier uses that pass some tests, and the present one, if it is known to pass them too.
fn with_the_present(earlier: &Term, context: &[Term]) -> Option<Term> {
    let ("where", [all, tests]) = earlier.view() else { return None };
    let mut tests = tests.split("and");
    let before = tests.remove(tests.iter().position(|test| test.is("came_after") && test.parts[1].is("item"))?);
    let passes = |test: &Term| {
        let test = test.with_item(0, &before.parts[0]);
        context.contains(&test) || test.is("==") && test.parts[0] == test.parts[1]
    };
    (all.is("uses") && before.parts[0].is("event") && !tests.is_empty() && tests.iter().all(passes))
        .then(|| earlier.with_parts(vec![all.clone(), all_of(tests, earlier.span)]))
}

/// What `nth_time` counts, where the trigger asks nothing of a use but that it is the owner's.
fn all_own_uses(period: &Term, context: &[Term]) -> Option<Term> {
    let mut tests = context.iter().filter(|test| test.contains(&|part| part.is("event")));
    let (Some(own), None) = (tests.next(), tests.next()) else { return None };
    let ("==", [user, me]) = own.view() else { return None };
    let span = period.span;
    let is_theirs = own.rewritten(&|part| part.is("event").then(|| Term::leaf("item", part.ty, span)));
    let all = Term::new("uses", vec![period.clone()], Base::Void.many(), span);
    let theirs = Term::new("where", vec![all, is_theirs], Base::Void.many(), span);
    (user.is(".user") && me.is("self")).then(|| Term::new("count", vec![theirs], Base::Int.one(), span))
}
