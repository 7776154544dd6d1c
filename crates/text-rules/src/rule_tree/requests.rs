//! A request for a card can always be declined, so a choice of whether to meet it is the request itself.

use super::{Step, Term};

/// `可以使用一张【杀】，否则…`, or a menu of two that has such an option, as `if ask_use(…) { … } else { … }`.
pub(crate) fn as_request(step: Step) -> Vec<Step> {
    let Step::Menu { chooser, optional, options, otherwise } = &step else { return vec![step] };
    let asks = |steps: &[Step]| {
        let at = steps.iter().position(|step| !matches!(step, Step::Pick { .. }))?;
        let Step::Do(call) = &steps[at] else { return None };
        ((call.is("ask_use") || call.is("ask_play")) && call.parts[0] == *chooser).then(|| (at, call.clone()))
    };
    let (taken, declined) = match (&options[..], optional) {
        ([only], true) => (only, otherwise),
        ([first, second], false) if asks(&second.steps).is_none() => (first, &second.steps),
        _ => return vec![step],
    };
    let Some((at, call)) = asks(&taken.steps) else { return vec![step] };
    let mut parts = call.parts.to_vec();
    let parameters = call.builtin().map_or(&[][..], |builtin| builtin.entry().parameters);
    if let Some(forced) =
        parameters.iter().position(|parameter| parameter.name == "forced").and_then(|at| parts.get_mut(at))
    {
        *forced = Term::named("false", forced.ty, forced.span);
    }
    let free = call.with_parts(parts);
    let freed = |step: &Step| step.mapped(&|term| term.rewritten(&|part| (*part == call).then(|| free.clone())));
    let (mut steps, then): (Vec<Step>, Vec<Step>) =
        (taken.steps[..=at].iter().map(freed).collect(), taken.steps[at + 1..].iter().map(freed).collect());
    let result = Term::new("result", vec![free.clone()], call.ty, call.span).numbered(call.number);
    let test = if call.ty.optional { Term::test("exists", vec![result], call.span) } else { result };
    steps.extend(match (then.is_empty(), declined.is_empty()) {
        (true, true) => None,
        (true, false) => Some(Step::If { test: test.negated(), then: declined.clone(), otherwise: then }),
        _ => Some(Step::If { test, then, otherwise: declined.clone() }),
    });
    steps
}
