//! One shape for the rules and the calls that do the same.

use sgs_runtime::vocabulary::{Base, Query};

use super::deeds::Deed;
use super::normal::normal;
use crate::binding::{as_conversion, field_of};
use crate::rule_tree::{Rule, RuleKind, Step, Term, UNLIMITED};

/// No count in a game comes near it.
const AS_GOOD_AS_UNLIMITED: i32 = 99;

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
    let RuleKind::Trigger { per: per @ Some(_), .. } = &mut rule.kind else { return };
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
        ("set", [held, sign, amount]) if sign.name() == Some("+") && amount.int().is_some_and(i32::is_negative) => {
            let less = Term::integer(amount.number.saturating_neg(), amount.span);
            call.with_parts(vec![held.clone(), Term::named("-", sign.ty, sign.span), less])
        }
        ("modify", [query, sign, amount]) if amount.int() >= Some(AS_GOOD_AS_UNLIMITED) => {
            let sets = Term::named("=", sign.ty, sign.span);
            call.with_parts(vec![query.clone(), sets, Term::integer(UNLIMITED, amount.span)])
        }
        _ => call.clone(),
    }
}

/// A loop over a few things that are named one by one is its body for each.
pub(super) fn usual_step(step: Step) -> Vec<Step> {
    const MOST_MEMBERS: usize = 3;
    let Step::For { item, list, body } = &step else { return vec![step] };
    let with = |member: &Term| -> Vec<Step> {
        let named = |part: &Term| (part == item).then(|| member.clone().at(part.span));
        body.iter().map(|step| step.mapped(&|term| term.rewritten(&named))).flat_map(usual_step).collect()
    };
    let source = list.unfiltered().0;
    if source.is_one_item() && normal(list) == normal(source) {
        return with(source);
    }
    let members = if list.is("list") { list.parts.to_vec() } else { list.split("concat") };
    let has_picks = Step::any(body, &|step| matches!(step, Step::Pick { .. }));
    if members.len() <= MOST_MEMBERS && members.iter().all(Term::is_one_item) && (members.len() == 1 || !has_picks) {
        return members.iter().flat_map(with).collect();
    }
    match &body[..] {
        [Step::Do(call)]
            if list.ty.base == Base::Card && (call.is("discard") || call.is("gain")) && call.parts[1] == *item =>
        {
            with(list)
        }
        _ => vec![step],
    }
}

/// Two prohibitions that differ in one test are one, with either test. An event is prevented only once.
pub(super) fn joined(deeds: Vec<Deed>) -> Vec<Deed> {
    let mut kept: Vec<Deed> = Vec::new();
    for deed in deeds {
        let has_prevented = |known: &Deed| {
            known.action.is("prevent") && known.rule == deed.rule && deed.branches.starts_with(&known.branches)
        };
        if deed.action.is("prevent") && kept.iter().any(has_prevented) {
            continue;
        }
        let lone_test = |one: &Deed, another: &Deed| {
            let mut own = (0..one.context.len()).filter(|&at| !another.context.contains(&one.context[at]));
            own.next().filter(|&at| own.next().is_none() && one.context[at].is("is"))
        };
        let twin = kept.iter_mut().filter(|known| deed.action.is("forbid") && known.action == deed.action);
        match twin.filter_map(|known| Some((lone_test(known, &deed)?, lone_test(&deed, known)?, known))).next() {
            Some((own, other, known)) => {
                let tests = vec![known.context[own].clone(), deed.context[other].clone()];
                known.context[own] = Term::test("or", tests, known.context[own].span);
            }
            None => kept.push(deed),
        }
    }
    kept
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
