//! One shape for the rules and the calls that do the same.

use sgs_runtime::program::Limit;
use sgs_runtime::vocabulary::{Base, Period};

use super::deeds::Deed;
use super::riders::{at_each_target, unanswerable};
use crate::binding::forms::filtered;
use crate::binding::{as_conversion, field_of};
use crate::rule_tree::{Rule, RuleKind, Step, Term, UNLIMITED, once};

/// No count in a game comes near it.
const AS_GOOD_AS_UNLIMITED: i32 = 99;

/// `peers` are the rules that it is one of.
pub(super) fn usual(rule: &Rule, peers: &[Rule]) -> Vec<Rule> {
    // To pick all of some cards only puts them in order.
    let mut rule = rule.rewritten(&|part| match part.view() {
        ("pick", [_, pool, fewest, most])
            if fewest == most && most.is("count") && most.parts[0] == *pool && pool.ty.base == Base::Card =>
        {
            Some(pool.clone())
        }
        _ => None,
    });
    rule = rule.mapped(&one_by_one).rewritten(&down_to);
    crate::binding::hoist(&mut rule);
    for_each_point(&mut rule);
    memory_as_limit(&mut rule);
    counter_as_limit(&mut rule, peers);
    target_in_hand(&mut rule);
    at_first_target(&mut rule);
    if let Some(other) = draw_count(&rule).or_else(|| unanswerable(&rule)).or_else(|| at_each_target(&rule)) {
        return vec![other];
    }
    if let Some(conversion) = supplying(&rule).or_else(|| borrowing_a_card(&rule)) {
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

/// To discard as many hand cards as one has over a number is to discard down to it.
fn down_to(call: &Term) -> Option<Term> {
    let ("discard", [who, cards]) = call.view() else { return None };
    let ("pick", [chooser, hand, fewest, most]) = cards.view() else { return None };
    let ("-", [held, size]) = most.view() else { return None };
    let is_own_hand = hand.is("hand") && hand.parts[0] == *who && held.is("count") && held.parts[0] == *hand;
    (chooser == who && fewest == most && is_own_hand)
        .then(|| Term::new("discard_down_to", vec![who.clone(), size.clone()], call.ty, call.span))
}

/// Two characters who are picked together and then told apart are picked one after the other.
fn one_by_one(term: &Term) -> Term {
    let is_pair = |pick: &Term| {
        pick.is("pick") && pick.ty.base == Base::Player && pick.parts[2..].iter().all(|count| count.int() == Some(2))
    };
    let term = term.with_parts(term.parts.iter().map(one_by_one).collect());
    let single = |pair: &Term, pool: Term, number: i32| {
        let one = Term::integer(1, pair.span);
        pair.with_parts(vec![pair.parts[0].clone(), pool, one.clone(), one]).numbered(number)
    };
    match term.view() {
        (end @ ("first" | "last"), [pair]) if is_pair(pair) => {
            let [first, second] = crate::binding::picks::one_then_another(pair, -pair.number);
            if end == "first" { first } else { second }
        }
        ("pick", [chooser, pool, ..])
            if is_pair(pool.unfiltered().0) && pool.unfiltered().0.parts[0] == *chooser && term.is_one_item() =>
        {
            let pair = pool.unfiltered().0;
            let wider = match pool.view() {
                ("where", [_, test]) => filtered(pair.parts[1].clone(), test.clone(), pool.number, pool.span),
                _ => pair.parts[1].clone(),
            };
            single(pair, wider, term.number).of_type(term.ty)
        }
        _ => term,
    }
}

/// A memory that is set as a rule is invoked, and bars it until it is forgotten, is a limit.
fn memory_as_limit(rule: &mut Rule) {
    let is_set = |step: &Step, memory: &Term| matches!(step, Step::Set { target, value, .. } if target == memory && value.name() == Some("true"));
    let barring = rule.conditions.iter().map(Term::negated).find(|memory| {
        memory.is("memory") && memory.parts[0].is("self") && rule.steps.iter().any(|step| is_set(step, memory))
    });
    let Some(memory) = barring else { return };
    let period = Period::ALL.iter().copied().find(|period| *period as i32 == memory.number);
    rule.conditions.retain(|test| test.negated() != memory);
    rule.steps.retain(|step| !is_set(step, &memory));
    rule.limits.push(once(period));
}

/// So is one that counts the invocations of one rule alone, and bars it at a number.
fn counter_as_limit(rule: &mut Rule, peers: &[Rule]) {
    let counts = |step: &Step, memory: &Term| matches!(step, Step::Set { target, sign: "+", value } if target == memory && value.int() == Some(1));
    let barring = rule.conditions.iter().enumerate().find_map(|(at, test)| {
        let (sign @ ("<" | "<="), [memory, bound]) = test.view() else { return None };
        let names_it = |peer: &&Rule| peer.all_terms().iter().any(|term| term.contains(&|part| part == memory));
        let is_counter = memory.is("memory")
            && peers.iter().filter(names_it).count() == 1
            && memory.parts[0].is("self")
            && rule.steps.iter().filter(|step| counts(step, memory)).count() == 1;
        let count = bound.int().filter(|_| is_counter)?.checked_add(i32::from(sign == "<="))?;
        Some((at, memory.clone(), count))
    });
    let Some((at, memory, count)) = barring else { return };
    let period = Period::ALL.iter().copied().find(|period| *period as i32 == memory.number);
    rule.conditions.remove(at);
    rule.steps.retain(|step| !counts(step, &memory));
    rule.limits.push(Limit { count, ..once(period) });
}

/// The owner, under a timing of their being a target, is that event's target.
fn target_in_hand(rule: &mut Rule) {
    let (Some(event), Some("when targeted" | "after targeted"), "self") = (&rule.event, rule.timing(), rule.audience())
    else {
        return;
    };
    *rule = rule.rewritten(&|part| match part.view() {
        ("void_for", [who, cause]) if who.is("self") => {
            Some(part.with_parts(vec![field_of(event, "target", who.span)?, cause.clone()]))
        }
        _ => None,
    });
}

/// What is done for the first target only is done once for the card.
fn at_first_target(rule: &mut Rule) {
    let (Some(event), Some("after targeting")) = (rule.event.clone(), rule.timing()) else { return };
    let is_field = |part: &Term, name: &str| part.is(name) && part.parts[0] == event;
    let speaks_of_target = rule.all_terms().iter().any(|term| term.contains(&|part| is_field(part, ".target")));
    if speaks_of_target || rule.conditions.extract_if(.., |test| is_field(test, ".first")).count() == 0 {
        return;
    }
    *rule = rule.rewritten(&|part| is_field(part, ".use").then(|| event.clone().at(part.span)));
    if let RuleKind::Trigger { timing, .. } = &mut rule.kind {
        *timing = "after aiming".into();
    }
}

/// To draw more in the draw phase, with no choice, is to have a higher `draw_count`.
fn draw_count(rule: &Rule) -> Option<Rule> {
    let (RuleKind::Trigger { timing, optional: false, per: None }, [Step::Set { target, sign, value }]) =
        (&rule.kind, &rule.steps[..])
    else {
        return None;
    };
    let player = field_of(rule.event.as_ref()?, "player", rule.span)?;
    let value = match *sign {
        _ if timing != "when drawing" || !target.is(".amount") || !rule.limits.is_empty() => return None,
        "-" => Term::new("-", vec![Term::integer(0, value.span), value.clone()], value.ty, value.span),
        _ => value.clone(),
    };
    let kind = RuleKind::Modifier { query: "draw_count", sets: *sign == "=", value };
    let modifier = Rule { kind, event: None, steps: Vec::new(), span: target.span, ..rule.clone() };
    let asked = first_parameter(&modifier)?;
    Some(modifier.rewritten(&|part| (*part == player).then(|| asked.clone().at(part.span))))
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
    // To ask for another card than the one that is given is a test like any other.
    let is_other_name =
        |part: &Term| part.constant && part.ty.base == Base::Name && !call.contains(&|given| given == part);
    conditions.retain(|test| {
        !test.contains(&|part| *part == wanted) || call.parts[0].constant && test.contains(&is_other_name)
    });
    let made = |head: &str| Step::Do(Term::new(head, vec![me.clone(), call.parts[0].clone()], call.ty, call.span));
    let steps = price.iter().cloned().chain([made("use")]).chain((!only_to_use).then(|| made("play"))).collect();
    let plain = Rule { conditions, steps, subject: None, ..rule.clone() };
    let plain = plain.rewritten(&|part| (*part == wanted).then(|| Term::leaf("card_names", part.ty, part.span)));
    as_conversion(&plain, "").filter(|_| is_mine || rule.subject.as_ref() == Some(&me))
}

/// To meet any need for a name with a card that others may play is to convert nothing, and perhaps to fail.
fn borrowing_a_card(rule: &Rule) -> Option<Rule> {
    let [.., Step::Do(asking), last] = &rule.steps[..] else { return None };
    let ("ask_helpers", [_, name]) = asking.view() else { return None };
    let supplies = Step::any(std::slice::from_ref(last), &|step| matches!(step, Step::Do(call) if call.is("supply")));
    let supply = Term::new("supply", vec![name.clone()], Base::Void.one(), asking.span);
    let plain = supplying(&Rule { steps: vec![Step::Do(supply)], ..rule.clone() }).filter(|_| supplies)?;
    Some(Rule { steps: rule.steps.clone(), event: rule.event.clone(), ..plain })
}

pub(super) fn first_parameter(rule: &Rule) -> Option<Term> {
    rule.query()?.info().parameters().next().map(|(name, ty)| Term::leaf(&format!("@{name}"), ty, rule.span))
}

pub(super) fn usual_call(call: &Term) -> Term {
    match call.view() {
        ("beats", both) => Term::new("contest", both.to_vec(), Base::Void.one(), call.span),
        ("rider", [switches @ .., event]) if event.is("event") => call.with_parts(switches.to_vec()),
        ("recover", [who, lack]) if lack.is("lost_hp") && lack.parts[0] == *who => Term::new(
            "recover_to",
            vec![who.clone(), Term::new("max_hp", vec![who.clone()], lack.ty, lack.span)],
            call.ty,
            call.span,
        ),
        ("prevent" | "replace_event", _) => Term::leaf("prevent", call.ty, call.span),
        ("set", [held, sign, amount]) if sign.name() == Some("+") && amount.int().is_some_and(i32::is_negative) => {
            let less = Term::integer(amount.number.saturating_neg(), amount.span);
            call.with_parts(vec![held.clone(), Term::named("-", sign.ty, sign.span), less])
        }
        ("set", [held, sign, all]) if sign.name() == Some("-") && held == all && held.is("mark") => {
            call.with_parts(vec![held.clone(), Term::named("=", sign.ty, sign.span), Term::integer(0, all.span)])
        }
        ("set", [held, sign, most])
            if sign.name() == Some("=")
                && most.is("max")
                && most.parts[0] == *held
                && held.head.ends_with("responses") =>
        {
            call.with_parts(vec![held.clone(), sign.clone(), most.parts[1].clone()])
        }
        ("modify", [query, sign, amount]) if amount.int() >= Some(AS_GOOD_AS_UNLIMITED) => {
            let sets = Term::named("=", sign.ty, sign.span);
            call.with_parts(vec![query.clone(), sets, Term::integer(UNLIMITED, amount.span)])
        }
        _ => call.clone(),
    }
}

/// Two prohibitions that differ in one test are one, with either test. An event is prevented only once.
pub(super) fn joined(deeds: Vec<Deed>) -> Vec<Deed> {
    let mut kept: Vec<Deed> = Vec::new();
    for deed in deeds {
        let has_prevented = |known: &Deed| {
            known.action.is("prevent") && known.rule == deed.rule && deed.branches.starts_with(&known.branches)
        };
        let is_same = |known: &Deed| known.action == deed.action && known.context == deed.context;
        let adds_nothing = matches!(deed.action.view(), ("modify", [_, sign, amount]) if sign.name() == Some("+") && amount.int() == Some(0));
        if adds_nothing
            || deed.action.is("prevent") && kept.iter().any(has_prevented)
            || deed.action.is("converts") && kept.iter().any(is_same)
        {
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
