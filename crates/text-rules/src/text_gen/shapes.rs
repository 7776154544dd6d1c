//! A rule as a text would tell it, where the code has had to put it another way.
//!
//! Besides the built-ins, this gives the tests `earlier` and `still`, and the query `heeding`.

use sgs_runtime::vocabulary::Base;

use super::runs::retold;
use crate::rule_tree::with_numbers_taken;
use crate::rule_tree::{Rule, RuleKind, Step, Term};

pub(super) fn as_told(rule: &Rule) -> Rule {
    let mut rule = carried_forward(rule)
        .or_else(|| settled_for_use(rule))
        .or_else(|| ignoring(rule))
        .unwrap_or_else(|| rule.clone());
    rule = with_numbers_taken(rule);
    // With no event to wait for, it acts whenever there is something to do.
    if let (Some("after any_change"), Some(Step::Do(call))) = (rule.timing(), rule.steps.first())
        && let ("draw_up_to", [who, size]) = call.view()
    {
        let hand = Term::new("count", vec![made("hand", &[who], call)], size.ty, call.span);
        rule.conditions.push(Term::test("<", vec![hand, size.clone()], call.span));
    }
    // A skill that is given to others is a standing rule about them.
    if rule.shared && matches!(rule.kind, RuleKind::Has(_)) {
        let holder = Term::player("@player", rule.span);
        let about_holder = rule.rewritten(&|part| part.is("actor").then(|| holder.clone()));
        rule = Rule { subject: Some(holder), shared: false, ..about_holder };
    }
    // One who is offered it because the event is about them needs only the one name.
    let named = rule.actor();
    if rule.shared && !named.is("actor") {
        let is_naming = |test: &Term| test.is("==") && test.parts[0].is("actor");
        let (naming, rest) = rule.conditions.iter().cloned().partition(is_naming);
        rule = Rule { conditions: rest, ..rule }.rewritten(&|part| part.is("actor").then(|| named.clone()));
        rule.conditions.extend::<Vec<Term>>(naming);
    }

    // A rule that is one branch has only a further condition.
    if let ([Step::If { test, then, otherwise }], RuleKind::Trigger { .. }) = (&rule.steps.clone()[..], &rule.kind)
        && otherwise.is_empty()
        && rule.limits.is_empty()
    {
        rule.conditions.extend(test.split("and"));
        rule.steps.clone_from(then);
    }
    let all = std::mem::take(&mut rule.conditions);
    for test in all {
        rule.conditions.extend((!rule.conditions.contains(&test)).then_some(test));
    }
    rule.steps = retold(&without_returns(&rule.steps));
    while let (Some(Step::Require(test)), Some(_)) = (rule.steps.first().cloned(), rule.timing()) {
        rule.conditions.push(test);
        rule.steps.remove(0);
    }
    rule.mapped(&in_fewer_words)
}

/// `players where it in some` is only `some` in the order of their seats, which a text takes for granted.
fn in_fewer_words(term: &Term) -> Term {
    let term = term.with_parts(term.parts.iter().map(in_fewer_words).collect());
    let member = |test: Term| match test.view() {
        ("==" | "contains", [a, b]) if b.is("item") && b.number == term.number && !a.contains(&|part| part == b) => {
            Some(a.clone())
        }
        ("==", [a, b]) if a.is("item") && a.number == term.number && !b.contains(&|part| part == a) => Some(b.clone()),
        _ => None,
    };
    match term.view() {
        (".card", [cause]) if cause.is(".use") && cause.parts[0].is("event") => term.with_parts(cause.parts.to_vec()),
        ("in_turn_order" | "distinct", [list])
            if list.ty.base == Base::Player && !list.is("map") || list.ty.base == Base::Card && list.is("concat") =>
        {
            list.clone()
        }
        ("where", [all, test])
            if all.is("players")
                && let Some(members) = test.split("or").into_iter().map(member).collect::<Option<Vec<_>>>() =>
        {
            match &members[..] {
                [only] if only.ty.list => only.clone(),
                _ => Term::new("concat", members, term.ty, term.span),
            }
        }
        _ => term,
    }
}

pub(super) fn made(head: &str, parts: &[&Term], like: &Term) -> Term {
    Term::new(head, parts.iter().copied().cloned().collect(), like.ty, like.span)
}

/// The one rule that a compulsory trigger grants for the length of its event, if it does nothing else.
fn granted_for_event(rule: &Rule) -> Option<(&Term, &Rule)> {
    let (RuleKind::Trigger { optional: false, per: None, .. }, [Step::Grant { scope, until: None, rules }]) =
        (&rule.kind, &rule.steps[..])
    else {
        return None;
    };
    let [inner] = &rules[..] else { return None };
    (scope.is("event") && rule.limits.is_empty()).then_some((scope, inner))
}

/// A test that is made early in a damage, for a trigger that comes later in it.
fn carried_forward(rule: &Rule) -> Option<Rule> {
    let (event, inner) =
        granted_for_event(rule).filter(|_| rule.timing().is_some_and(|timing| timing.ends_with("damaged")))?;
    let mut later = inner.clone();
    let is_same_event = |test: &mut Term| test.is("==") && test.parts.contains(event);
    later.conditions.extract_if(.., is_same_event).next().filter(|_| inner.subject == rule.subject)?;
    let then = |test: &Term| made(if inner.conditions.contains(test) { "still" } else { "earlier" }, &[test], test);
    later.conditions.retain(|test| !rule.conditions.contains(test));
    later.conditions.extend(rule.conditions.iter().map(then));
    Some(later)
}

/// A trigger that is granted as a card is used, and is about what that use goes on to do.
fn settled_for_use(rule: &Rule) -> Option<Rule> {
    let (event, inner) = granted_for_event(rule).filter(|_| rule.timing() == Some("when using"))?;
    let mut later = inner.clone();
    let is_same_use = |test: &mut Term| test.is("==") && test.parts.contains(event) && test.parts[0].is(".use");
    later.conditions.extract_if(.., is_same_use).next()?;
    later.conditions.extend(rule.conditions.iter().cloned());
    let its_use = made(".use", &[inner.event.as_ref()?], event);
    Some(later.rewritten(&|part| (part == event).then(|| its_use.clone())))
}

/// To switch off someone's equipment whenever they are attacked is to ignore it.
fn ignoring(rule: &Rule) -> Option<Rule> {
    let (_, inner) = granted_for_event(rule).filter(|_| rule.audience() == "self")?;
    let mut inner = inner.clone();
    inner
        .conditions
        .retain(|test| !matches!(test.view(), ("==", [now, who]) if now.is("acting_player") && who.is("self")));
    let (Some("after targeting" | "before dealing"), RuleKind::Prohibition { query: "skill" }, [aimed], [whose, _]) =
        (rule.timing(), &inner.kind, &rule.conditions[..], &inner.conditions[..])
    else {
        return None;
    };
    let is_same = aimed.is("==") && aimed.parts[0].is(".target") && whose.is("==") && whose.parts[1] == aimed.parts[1];
    is_same.then_some(Rule { kind: RuleKind::Prohibition { query: "heeding" }, ..inner })
}

/// What follows a branch that ends the rule is its other branch.
fn without_returns(steps: &[Step]) -> Vec<Step> {
    let is_refusal = |step: &Step| matches!(step, Step::Do(call) if call.is("refuse"));
    for (at, step) in steps.iter().enumerate() {
        let Step::If { test, then, otherwise } = step else { continue };
        let ([before @ .., Step::Stop], [], false) = (&then[..], &otherwise[..], Step::any(then, &is_refusal)) else {
            continue;
        };
        let rest = without_returns(&steps[at + 1..]);
        let branch = match before {
            [] => Step::If { test: test.negated(), then: rest, otherwise: Vec::new() },
            _ => Step::If { test: test.clone(), then: without_returns(before), otherwise: rest },
        };
        return [&steps[..at], &[branch]].concat();
    }
    steps.to_vec()
}
