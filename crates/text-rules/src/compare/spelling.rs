//! Steps that stand for others, spelled out.

use sgs_runtime::vocabulary::Base;

use super::deeds::word;
use super::normal::normal;
use super::riders::{narrowed, voiding};
use crate::binding::forms::{all_of, member, truth};
use crate::rule_tree::{Rule, Step, Term, UNLIMITED};

/// A loop over more things than this is not written out.
const MOST_MEMBERS: usize = 3;

pub(super) fn spelled_out(step: Step) -> Vec<Step> {
    match &step {
        Step::For { item, list, body } => unrolled(item, list, body),
        Step::Do(call) => for_each_holder(call)
            .map(spelled_out)
            .or_else(|| with_a_pick(call))
            .or_else(|| Some(vec![suppression(call).or_else(|| voiding(call))?])),
        Step::Grant { scope, until, rules } if scope.is("this_use") => {
            let scope = scope.parts[0].clone().at(scope.span);
            let rules: Option<Vec<Rule>> = rules.iter().map(|rule| narrowed(&scope, rule)).collect();
            rules.map(|rules| spelled_out(Step::Grant { scope, until: until.clone(), rules }))
        }
        Step::Grant { scope, until, rules } if matches!(scope.ty.base, Base::Event(_)) => {
            let rules = rules.iter().map(|rule| about_its_scope(rule, scope)).collect();
            Some(vec![Step::Grant { scope: scope.clone(), until: until.clone(), rules }])
        }
        _ => None,
    }
    .unwrap_or_else(|| vec![step])
}

/// A loop over a few things that are named one by one is its body for each.
fn unrolled(item: &Term, list: &Term, body: &[Step]) -> Option<Vec<Step>> {
    let with = |member: &Term| -> Vec<Step> {
        let named = |part: &Term| (part == item).then(|| member.clone().at(part.span));
        body.iter().map(|step| step.mapped(&|term| term.rewritten(&named))).flat_map(spelled_out).collect()
    };
    if list.is("where") && list.parts[0].is_one_item() {
        let plain = normal(list);
        let test = all_of(plain.unfiltered().1, list.span).with_item(plain.number, &list.parts[0]);
        return Some(vec![Step::If { test, then: with(&list.parts[0]), otherwise: Vec::new() }]);
    }
    if let ("where", [all, test]) = list.view()
        && all.is("players")
        && let named = normal(list)
        && named.is("concat")
        && named.split("concat").iter().all(Term::is_one_item)
        && let Some(given) = test.find(&|part| part.is("list")).cloned().or_else(|| named_in(test))
        && normal(&given) == named
    {
        let then = unrolled(item, &given, body)?;
        return Some(vec![Step::If { test: word("by_turns", Vec::new(), list.span), then, otherwise: Vec::new() }]);
    }
    let members = if list.is("list") { list.parts.to_vec() } else { list.split("concat") };
    let has_picks = Step::any(body, &|step| matches!(step, Step::Pick { .. }));
    if members.len() <= MOST_MEMBERS && members.iter().all(Term::is_one_item) && (members.len() == 1 || !has_picks) {
        return Some(members.iter().flat_map(with).collect());
    }
    let [Step::Do(call)] = body else { return None };
    ((call.is("discard") || call.is("gain")) && call.parts[1] == *item).then(|| with(list))
}

/// Those whom `it == one or it == another` names.
fn named_in(test: &Term) -> Option<Term> {
    let named = |way: &Term| way.parts.get(1).filter(|_| way.is("==")).cloned();
    Some(Term::new("list", test.split("or").iter().map(named).collect::<Option<_>>()?, Base::Player.many(), test.span))
}

fn for_each_holder(call: &Term) -> Option<Step> {
    let (verb, who, among, zone) = match call.view() {
        ("gain_from_each", [who, among, hand_only]) => {
            ("gain", who, among, if hand_only.name()? == "true" { "hand" } else { "cards" })
        }
        ("discard_from_each", [who, among]) => ("discard", who, among, "cards"),
        _ => return None,
    };
    // Apart from the numbers that either side has given out.
    let (span, number) = (call.span, -1 - call.span.start as i32);
    let item = Term::new("each", vec![among.clone()], Base::Player.one(), span).numbered(number);
    let (pool, one) = (Term::new(zone, vec![item.clone()], Base::Card.many(), span), Term::integer(1, span));
    let pick = Term::new("pick", vec![who.clone(), pool, one.clone(), one], Base::Card.many(), span).numbered(number);
    let effect = Step::Do(Term::new(verb, vec![who.clone(), pick.clone()], call.ty, span));
    Some(Step::For {
        item,
        list: among.clone(),
        body: vec![Step::Pick { pick, optional: false, otherwise: Vec::new() }, effect],
    })
}

/// To give or use some of the cards, one at a time, is to pick those and give or use them.
fn with_a_pick(call: &Term) -> Option<Vec<Step>> {
    let span = call.span;
    let (who, cards, fewest, most) = match call.view() {
        ("give_out", [who, cards, _, most, for_each, fewest]) if for_each.int() == Some(UNLIMITED) => {
            (who, cards, fewest.clone(), most)
        }
        ("use_any", [who, cards, most, _]) => (who, cards, Term::integer(0, span), most),
        _ => return None,
    };
    let is_all = fewest.is("count") && fewest.parts[0] == *cards && (most.int() == Some(UNLIMITED) || *most == fewest);
    let pick = Term::new("pick", vec![who.clone(), cards.clone(), fewest, most.clone()], Base::Card.many(), span)
        .numbered(-1 - span.start as i32);
    let mut parts = vec![who.clone(), if is_all { cards.clone() } else { pick.clone() }];
    let verb = if call.is("give_out") {
        parts.push(call.parts[2].clone());
        "share_out"
    } else {
        let (on, any_distance) = (Term::leaf("list", Base::Player.many(), span), call.parts[3].clone());
        parts.extend([
            on,
            any_distance,
            truth(false, span),
            truth(true, span),
            Term::integer(0, span),
            truth(true, span),
        ]);
        "use"
    };
    let picking = (!is_all).then(|| Step::Pick { pick, optional: false, otherwise: Vec::new() });
    Some(picking.into_iter().chain([Step::Do(Term::new(verb, parts, call.ty, span))]).collect())
}

fn suppression(call: &Term) -> Option<Step> {
    let (span, skill) = (call.span, Term::leaf("@skill", Base::Skill.one(), call.span));
    let (who, period, mut conditions) = match call.view() {
        ("suppress", [who, which, period, ..]) => (who, period, vec![member(&skill, which, span)]),
        ("suppress_optional", [who, period, ..]) => {
            let is_locked = Term::test("is", vec![skill.clone(), Term::named("锁定技", Base::Tag.one(), span)], span);
            (who, period, vec![Term::test("from_general", vec![skill], span), is_locked.negated()])
        }
        _ => return None,
    };
    conditions.push(member(&Term::player("@player", span), who, span));
    let rule = Rule::prohibition("skill", conditions, span);
    let scope =
        if period.constant { Term::new("scope", vec![period.clone()], period.ty, span) } else { period.clone() };
    Some(Step::Grant { scope, until: None, rules: vec![rule] })
}

/// 此牌结算后 is about the use that it waits for, and so needs no other test of whose it is.
fn about_its_scope(rule: &Rule, scope: &Term) -> Rule {
    let (Some(event), Some(timing @ ("after using" | "after drawing"))) = (&rule.event, rule.timing()) else {
        return rule.clone();
    };
    let is_identity = |test: &Term| test.is("==") && test.parts.contains(event) && test.parts.contains(scope);
    let is_about_any = timing == "after drawing" || rule.conditions.is_empty() && rule.audience() == "anyone";
    if event.ty.base != scope.ty.base || !is_about_any && !rule.conditions.iter().any(is_identity) {
        return rule.clone();
    }
    let mut rule = Rule { subject: None, ..rule.clone() };
    rule.conditions.retain(|test| !is_identity(test));
    rule.rewritten(&|part| (part == event).then(|| scope.clone().at(part.span)))
}
