//! What is said of one use of a card, which code can say on the use, on each target, or in a standing rule.

use sgs_runtime::vocabulary::{Base, Record};

use super::deeds::{Deed, word};
use crate::binding::field_of;
use crate::binding::forms::{member, truth};
use crate::rule_tree::{Rule, RuleKind, Step, Term};
use crate::words::is_among;

/// Those before any target answers, at which a use or each of its targets can be changed.
const BEFORE_ANSWERS: [&str; 5] = ["when using", "when aiming", "after aiming", "after targeting", "after targeted"];

/// A trigger in `during this_use` hears only of that use.
pub(super) fn narrowed(scope: &Term, rule: &Rule) -> Option<Rule> {
    let Some(event) = &rule.event else { return Some(rule.clone()) };
    let heard = match event.ty.base {
        Base::Event(Record::Use) => event.clone(),
        _ => field_of(event, "use", rule.span)?,
    };
    let mut rule = rule.clone();
    rule.conditions.push(Term::test("==", vec![heard, scope.clone()], scope.span));
    Some(rule)
}

/// `void_for` forbids the card's effect on them while it is in use, or unsets `effective` for the target in hand.
pub(super) fn voiding(call: &Term) -> Option<Step> {
    let (("void_for", [among, cause]), span) = (call.view(), call.span) else { return None };
    if let ((".target", [event]), (".use", [same])) = (among.view(), cause.view())
        && event == same
        && let Some(target) = field_of(event, "effective", span)
    {
        return Some(Step::Set { target, sign: "=", value: truth(false, span) });
    }
    let card = Term::leaf("@card", Base::Card.one(), span);
    let conditions = vec![
        member(&Term::player("@target", span), among, span),
        Term::test("==", vec![card, field_of(cause, "card", span)?], span),
    ];
    Some(Step::Grant { scope: cause.clone(), until: None, rules: vec![Rule::prohibition("effect", conditions, span)] })
}

/// `forbid answer` makes each such card unanswerable. It also bars those who are no targets, which `bystanders` says.
pub(super) fn unanswerable(rule: &Rule) -> Option<Rule> {
    let (Some(subject), RuleKind::Prohibition { query: "answer" }) = (&rule.subject, &rule.kind) else { return None };
    let span = rule.span;
    let mut conditions = rule.conditions.clone();
    let player = Term::player("@player", span);
    conditions.extend(subject.is("self").then(|| Term::test("==", vec![player, subject.clone()], span)));
    let is_of_some = conditions.iter().any(|test| test.contains(&|part| part.is("@player")));
    let (record, timing) = if is_of_some { (Record::Targeting, "after targeted") } else { (Record::Use, "when using") };
    // Apart from the numbers that either side has given out.
    let event = Term::leaf("event", Base::Event(record).one(), span).numbered(-1 - span.start as i32);
    conditions.push(word("bystanders", Vec::new(), span));
    let trigger = Rule {
        kind: RuleKind::Trigger { timing: timing.into(), optional: false, per: None },
        steps: vec![Step::Set { target: field_of(&event, "answerable", span)?, sign: "=", value: truth(false, span) }],
        event: Some(event.clone()),
        subject: None,
        conditions,
        ..rule.clone()
    };
    Some(trigger.rewritten(&|part| match part.view().0 {
        "@player" => field_of(&event, "target", part.span),
        name @ ("@user" | "@card") => field_of(&event, &name[1..], part.span),
        _ => None,
    }))
}

/// Whether a deed only changes a use, with no choice and by tests that hold alike all through it, at such a timing.
pub(super) fn is_timeless(deed: &Deed, timing: &Term) -> bool {
    let ("set", [field, _, value]) = deed.action.view() else { return false };
    let granted = deed.context.iter().rposition(|term| term.is("lasting")).map_or(0, |at| at + 1);
    // The choice to grant a rule comes before its head.
    let mut own = deed.context[granted..].iter().skip_while(|term| granted > 0 && (term.is("may") || term.is("so")));
    // A card with no targets has only the first of the timings, and a trick can be answered by others.
    let is_alike_for_all = timing.head.starts_with("after target") || deed.context.iter().any(is_of_a_strike);
    is_among(field.view().0, ".answerable .cancellable .responses .user_responses .bonus")
        && (value.constant || value.int().is_some())
        && timing.name().is_some_and(|name| BEFORE_ANSWERS.contains(&name))
        && own.clone().any(|term| term.is("on") && term.parts[1] == *timing)
        && own.all(is_steady)
        && is_alike_for_all
}

/// Whether one call gave both: it lifts a card's limit and leaves its use uncounted, and texts have either word for that.
pub(super) fn are_one_freedom(one: &Deed, another: &Deed) -> bool {
    let goes_with = |lifting: &Deed, sparing: &Deed| {
        matches!((lifting.action.view(), sparing.action.view()), (("modify", [query, _, most]), ("set", [counted, ..]))
            if query.name() == Some("use_limit") && counted.is(".counted") && most.span == counted.span)
    };
    goes_with(one, another) || goes_with(another, one)
}

/// To leave a rule in wait for each target of every such use is to have that rule.
pub(super) fn at_each_target(rule: &Rule) -> Option<Rule> {
    let (RuleKind::Trigger { timing, optional: false, per: None }, [only]) = (&rule.kind, &rule.steps[..]) else {
        return None;
    };
    let [Step::Grant { scope, until: None, rules }] = &super::spelling::spelled_out(only.clone())[..] else {
        return None;
    };
    let ([inner], Some(used)) = (&rules[..], &rule.event) else { return None };
    let aimed = inner.event.as_ref().filter(|_| inner.timing() == Some("after targeting") && !inner.is_at_will())?;
    let is_of_it = |test: &Term| matches!(test.view(), ("==", [heard, same]) if heard.is(".use") && same == used);
    let is_plain = timing == "when using"
        && scope == used
        && rule.limits.is_empty()
        && inner.limits.is_empty()
        && inner.audience() == "anyone"
        && inner.conditions.iter().any(is_of_it)
        && rule.conditions.iter().all(is_steady);
    let own = inner.conditions.iter().filter(|test| !is_of_it(test));
    let conditions = rule.conditions.iter().chain(own).cloned().collect();
    let flat = Rule { conditions, subject: rule.subject.clone(), span: rule.span, ..inner.clone() };
    is_plain.then(|| {
        flat.rewritten(&|part| match part.view() {
            (name @ (".user" | ".card"), [event]) if event == used => field_of(aimed, &name[1..], part.span),
            _ if part == used => field_of(aimed, "use", part.span),
            _ => None,
        })
    })
}

/// Whether it asks only who uses what on whom.
fn is_steady(test: &Term) -> bool {
    let steady = "on # bystanders self event picked_one .user .target .card is == != not and or ordinary_trick";
    !test.contains(&|part| !part.constant && !is_among(part.view().0, steady))
}

pub(super) fn is_of_a_strike(test: &Term) -> bool {
    test.is("is") && test.parts[0].is(".card") && test.parts[1].name() == Some("杀")
}
