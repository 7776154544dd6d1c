//! One shape for the rules and the calls that do the same.

use sgs_runtime::vocabulary::{Base, Query};

use crate::binding::{as_conversion, field_of};
use crate::rule_tree::{Rule, RuleKind, Step, Term};

pub(super) fn usual(rule: &Rule) -> Vec<Rule> {
    let mut rule = rule.clone();
    crate::binding::hoist(&mut rule);
    for_each_point(&mut rule);
    if let Some(conversion) = supplying(&rule) {
        return vec![conversion];
    }
    for step in &mut rule.steps {
        // To prevent a phase is to skip it.
        if let (Step::Do(call), RuleKind::Trigger { timing, .. }) = (step, &rule.kind)
            && let Some(phase) =
                timing.strip_prefix("before ").filter(|word| word.ends_with("_phase") && call.is("prevent"))
        {
            *call = Term::new("skip", vec![Term::named(phase, Base::Phase.one(), call.span)], call.ty, call.span);
        }
    }
    vec![rule]
}

/// To get one mark for each point is to get as many marks as there are points.
fn for_each_point(rule: &mut Rule) {
    let RuleKind::Trigger { optional: false, per: per @ Some(_), .. } = &mut rule.kind else { return };
    let scaled = |amount: &Term, times: Term| Term::new("*", vec![amount.clone(), times], amount.ty, amount.span);
    match &mut rule.steps[..] {
        [Step::Set { target, value, .. }] if target.is("mark") => {
            *value = per.take().map_or(value.clone(), |times| scaled(value, times))
        }
        [Step::Do(call)] if call.is("draw") => {
            let count = per.take().map_or(call.parts[1].clone(), |times| scaled(&call.parts[1], times));
            *call = call.with_parts(vec![call.parts[0].clone(), count]);
        }
        _ => {}
    }
}

/// A trigger that only pays and meets a need for a card is a conversion of nothing.
fn supplying(rule: &Rule) -> Option<Rule> {
    let RuleKind::Trigger { timing, optional: true, .. } = &rule.kind else { return None };
    let (Some((Step::Do(call), price)), Some(event)) = (rule.steps.split_last(), &rule.event) else { return None };
    let wanted = field_of(event, "wanted", rule.span).filter(|_| call.is("supply"))?;
    let (me, mut conditions) = (Term::player("self", rule.span), rule.conditions.clone());
    let is_mine =
        conditions.extract_if(.., |test| test.is("==") && test.parts[0].is(".player") && test.parts[1] == me).count()
            > 0;
    let only_to_use =
        conditions.extract_if(.., |test| test.is(".to_use")).count() > 0 || timing == "when needing_to_use";
    conditions.retain(|test| !test.contains(&|part| *part == wanted));
    let made = |head: &str| Step::Do(Term::new(head, vec![me.clone(), call.parts[0].clone()], call.ty, call.span));
    let steps = price.iter().cloned().chain([made("use")]).chain((!only_to_use).then(|| made("play"))).collect();
    let plain = Rule { conditions, steps, subject: None, ..rule.clone() };
    as_conversion(&plain, "").filter(|_| is_mine || rule.subject.as_ref() == Some(&me))
}

pub(super) fn first_parameter(rule: &Rule) -> Option<Term> {
    let (word, has_result) = match rule.kind {
        RuleKind::Modifier { query, .. } => (query, true),
        RuleKind::Prohibition { query } => (query, false),
        _ => return None,
    };
    let info = Query::ALL
        .iter()
        .map(|query| query.info())
        .find(|info| info.word == word && info.result().is_some() == has_result)?;
    info.parameters().next().map(|(name, ty)| Term::leaf(&format!("@{name}"), ty, rule.span))
}

pub(super) fn usual_call(call: &Term) -> Term {
    match call.view() {
        ("beats", both) => Term::new("contest", both.to_vec(), Base::Void.one(), call.span),
        ("prevent" | "replace_event", _) => Term::leaf("prevent", call.ty, call.span),
        _ => call.clone(),
    }
}

/// A card that is no equipment can only be in the hand.
pub(super) fn usual_pool(source: &Term, tests: &[Term]) -> Term {
    fn is_unworn(test: &Term) -> bool {
        match test.view() {
            ("is", [_, kind]) => kind.ty.base == Base::Name || matches!(kind.name(), Some("basic" | "trick")),
            ("ordinary_trick" | "delayed", _) => true,
            ("not", [inner]) => inner.is("is") && inner.parts[1].name() == Some("equipment"),
            ("or", parts) => parts.iter().all(is_unworn),
            ("and", parts) => parts.iter().any(is_unworn),
            _ => false,
        }
    }
    match source.is("cards") && tests.iter().any(is_unworn) {
        true => Term::new("hand", source.parts.to_vec(), source.ty, source.span),
        false => source.clone(),
    }
}
