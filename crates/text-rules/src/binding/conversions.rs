//! A card that a text lets be used as another, and what follows that use.

use sgs_runtime::vocabulary::{Base, Record};

use super::blocks::headless;
use super::finishing::settle;
use super::forms::member;
use super::standing::scope;
use crate::rule_tree::{Rule, RuleKind, Step, Term, once};

/// For a rule whose user pays and then uses a card of a name: what follows that use is left to wait for it.
pub(crate) fn as_conversion(rule: &Rule, skill: &str) -> Option<Rule> {
    let at = rule.steps.iter().position(|step| matches!(step, Step::Do(call) if call.is("use") || call.is("play")))?;
    let (Step::Do(call), span) = (&rule.steps[at], rule.span) else { return None };
    let (materials, name) = match call.parts[1].view() {
        ("convert", [cards, name]) if cards.is("pick") => (Some(cards), name),
        // All the cards of a kind.
        ("convert", [cards, name]) if cards.is("let") && cards.ty.list => (Some(cards), name),
        _ if call.parts[1].ty.base == Base::Name => (None, &call.parts[1]),
        _ => return None,
    };
    // The names on offer cannot depend on a card that is picked later.
    let is_card_pick = |step: &Step| matches!(step, Step::Pick { pick, .. } if pick.ty.base == Base::Card && name.contains(&|part| part == pick));
    if rule.steps[..at].iter().any(is_card_pick) {
        return None;
    }
    let is_plain =
        call.parts.get(2).is_none_or(|on| on.is("list") && on.parts.is_empty() || on.name() == Some("false"));
    if !is_plain || call.parts[0] != rule.actor() {
        return None;
    }
    // 使用或打出 is the one after the other.
    let also = |name: &str| rule.steps[at..].iter().any(|step| matches!(step, Step::Do(other) if other.is(name)));
    let is_purpose = |step: &&Step| matches!(step, Step::Do(other) if other.is("play") || other.is("recast"));
    let after: Vec<Step> = rule.steps[at + 1..].iter().skip_while(is_purpose).cloned().collect();
    let is_own_pick = |step: &&Step| matches!(step, Step::Pick { pick, .. } if Some(pick) == materials || pick == name);
    let mut steps: Vec<Step> = rule.steps[..at].iter().filter(|step| !is_own_pick(step)).cloned().collect();
    if steps.iter().any(|step| !matches!(step, Step::Do(_) | Step::Set { .. } | Step::Pick { .. })) {
        return None;
    }
    let rider = super::amending::rider_of(call);
    let event = rider.as_ref().and_then(|rider| rider.parts.last()).or(rule.event.as_ref()).cloned();
    steps.extend(rider.map(Step::Do));
    if !after.is_empty() {
        let waiting = follow_up(call, after, materials, skill)?;
        steps.push(if also("play") { for_a_play_too(waiting, call)? } else { waiting });
    }
    let names = if name.is("pick") { name.parts[1].clone() } else { name.clone() };
    let kind = RuleKind::Conversion {
        materials: materials
            .map(|cards| if cards.is("let") { every_one(&call.parts[0], cards) } else { cards.clone() }),
        names,
        to_use: call.is("use"),
        to_play: also("play"),
        recasts: also("recast") && call.is("use"),
    };
    Some(Rule { kind, event, steps, span, ..rule.clone() })
}

fn every_one(chooser: &Term, kept: &Term) -> Term {
    let cards = kept.parts[0].clone();
    let count = Term::new("count", vec![cards.clone()], Base::Int.one(), cards.span);
    Term::new("pick", vec![chooser.clone(), cards, count.clone(), count], kept.ty, kept.span).numbered(kept.number)
}

/// Either may come about, so neither can be left to wait until it does.
fn for_a_play_too(waiting: Step, call: &Term) -> Option<Step> {
    let Step::Grant { rules, scope, .. } = waiting else { return None };
    let used = Rule { conditions: rules.first()?.conditions[..1].to_vec(), limits: Vec::new(), ..rules[0].clone() };
    let the_use = used.event.clone().filter(|_| call.is("use"))?;
    let the_play = the_use.clone().of_type(Base::Event(Record::Play).one()).numbered(the_use.number - 1);
    let renew = |term: &Term| term.rewritten(&|part| (*part == the_use).then(|| the_play.clone()));
    let kind = RuleKind::Trigger { timing: "after playing".into(), optional: false, per: None };
    let played =
        Rule { kind, event: Some(the_play.clone()), subject: used.subject.as_ref().map(renew), ..used.mapped(&renew) };
    let scope = Term::leaf("using_thus", Base::AnyEvent.one(), scope.span);
    Some(Step::Grant { scope, until: None, rules: vec![used, played] })
}

fn follow_up(call: &Term, mut steps: Vec<Step>, materials: Option<&Term>, skill: &str) -> Option<Step> {
    let span = steps[0].span().unwrap_or(call.span);
    let event = Term::leaf("event", Base::Event(Record::Use).one(), span).numbered(-call.number);
    let field = |name| super::events::field_of(&event, name, span);
    let (user, card) = (field("user")?, field("card")?);
    settle(&mut steps, false).ok()?;
    let conditions = vec![
        member(&user, &call.parts[0], span),
        Term::test("is", vec![field("skill")?, Term::named(skill, Base::Skill.one(), span)], span),
    ];
    let kind = RuleKind::Trigger { timing: "after using".into(), optional: false, per: None };
    let limits = vec![once(None)];
    let rule =
        Rule { kind, event: Some(event.clone()), subject: Some(user), conditions, limits, steps, ..headless(span) }
            .rewritten(&|part| match part.view() {
                ("result", [made]) if made == call => Some(event.clone()),
                _ if Some(part) == materials => {
                    Some(Term::new("materials", vec![card.clone()], Base::Card.many(), part.span))
                }
                _ => None,
            });
    Some(Step::Grant { scope: scope("phase", span), until: None, rules: vec![rule] })
}
