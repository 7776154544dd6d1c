//! From the steps of a sentence to the rules that they amount to.

use sgs_diagnostic::Span;
use sgs_runtime::program::Limit;
use sgs_runtime::vocabulary::{Base, Record};

use super::blocks::headless;
use super::conversions::as_conversion;
use super::forms::member;
use super::picks::is_payment;
use super::standing::{ALWAYS, scope};
use crate::rule_tree::{Choice, Rule, RuleKind, Step, Term};

/// Fails with the words that have no place in a rule.
type Finished<T> = Result<T, Span>;

/// A rule of the skill itself. `in_phase` is the test that its bare phase stands for, if it has one.
pub(super) fn finish(mut rule: Rule, in_phase: Option<Term>, skill: &str) -> Finished<Vec<Rule>> {
    let has_hole = Step::any(&rule.steps, &Step::is_hole);
    let is_headless = matches!(rule.kind, RuleKind::Part("headless"));
    if is_headless || in_phase.is_some() && !has_hole {
        let is_about_owner = |test: &&Term| !test.contains(&|part| part.is("event"));
        let conditions: Vec<Term> = rule.conditions.iter().filter(is_about_owner).cloned().chain(in_phase).collect();
        match standing_rules(&rule.steps, &conditions, skill) {
            // 准备阶段，你可以… is one offer at that time, and no permission for the whole phase.
            Ok(rules) if rule.timing().is_some() && rules.iter().any(Rule::is_at_will) => {}
            Ok(rules) if rules.is_empty() && !rule.limits.is_empty() => return Err(rule.span),
            Ok(rules) => return limited(rules, &rule),
            Err(span) if is_headless && !has_hole => return Err(span),
            Err(_) if is_headless => rule.kind = RuleKind::Trigger { timing: "?".into(), optional: false, per: None },
            Err(_) => {}
        }
    }
    if rule.steps.is_empty() {
        return Err(rule.span);
    }
    granted(rule).map(|rule| vec![rule])
}

/// An action with one price or another is two actions, each of which is offered only if it can be seen through.
pub(super) fn by_price(rule: &Rule) -> Option<Vec<Rule>> {
    let (RuleKind::Action, [offer @ Step::Menu { optional: true, options: offered, .. }]) =
        (&rule.kind, &rule.steps[..])
    else {
        return None;
    };
    let [Step::Menu { chooser, optional: false, options, .. }, rest @ ..] = &offered[0].steps[..] else { return None };
    let pays = |option: &Choice| option.steps.iter().any(|step| is_payment(step, chooser));
    if rest.is_empty() || *chooser != rule.actor() || !options.iter().any(pays) {
        return None;
    }
    let action = |option: &Choice| {
        let mut offer = offer.clone();
        *offer.blocks_mut().swap_remove(0) = [&option.steps[..], rest].concat();
        let limits = rule.limits.iter().map(|&limit| Limit { whole_skill: true, ..limit }).collect();
        Rule { steps: vec![offer], limits, ..rule.clone() }
    };
    Some(options.iter().map(action).collect())
}

/// A trigger that is granted at its own timing would be set off at once, by the same event. Tells whether there is one.
pub(super) fn from_next_time(rule: &mut Rule) -> bool {
    fn visit(steps: &mut [Step], event: &Term, timing: &str) -> bool {
        let mut has_changed = false;
        for step in steps {
            let rules = if let Step::Grant { rules, .. } = step { &mut rules[..] } else { &mut [] };
            for granted in rules.iter_mut().filter(|granted| granted.timing() == Some(timing)) {
                let is_later =
                    granted.event.clone().map(|own| Term::test("!=", vec![own, event.clone()], granted.span));
                granted.conditions.extend(is_later);
                has_changed = true;
            }
            step.blocks_mut().into_iter().for_each(|block| has_changed |= visit(block, event, timing));
        }
        has_changed
    }
    let (Some(event), RuleKind::Trigger { timing, .. }) = (&rule.event, &rule.kind) else { return false };
    visit(&mut rule.steps, event, timing)
}

/// Only what is invoked can have a limit.
fn limited(mut rules: Vec<Rule>, head: &Rule) -> Finished<Vec<Rule>> {
    let whole_skill = rules.len() > 1;
    for rule in &mut rules {
        if !head.limits.is_empty() && !rule.is_at_will() && rule.timing().is_none() {
            return Err(rule.span);
        }
        rule.limits
            .extend(head.limits.iter().map(|&limit| Limit { whole_skill: whole_skill || limit.whole_skill, ..limit }));
        rule.shared |= head.shared;
    }
    Ok(rules)
}

/// A trigger or an action, whether of the skill or granted by it.
pub(super) fn granted(mut rule: Rule) -> Finished<Rule> {
    let is_dead = rule.timing() == Some("?") || Step::any(&rule.steps, &Step::is_hole);
    if let Some(stray) = super::sense::used_and_played(&rule.steps).filter(|_| !is_dead) {
        return Err(stray);
    }
    hoist(&mut rule);
    if rule.timing() == Some("at discard_phase") {
        for_this_discard(&mut rule.steps);
    }
    // What is set up as the game starts is for all of it.
    let is_for_good = is_dead || matches!(rule.timing(), Some("at entering" | "at game_start"));
    settle(&mut rule.steps, is_for_good)?;
    super::picks::count_by_picking(&mut rule.steps);
    repeat(&mut rule.steps);
    match Step::find(&rule.steps, &|step| matches!(step, Step::Do(call) if call.is("again"))).and_then(Step::span) {
        Some(stray) => Err(stray),
        None => Ok(rule),
    }
}

/// Makes a 若 and a 可以 that govern a whole rule part of its head.
pub(crate) fn hoist(rule: &mut Rule) {
    // What waits for the next time is used up by it, even if its 若 fails.
    let is_used_up = rule.limits.iter().any(|limit| limit.period.is_none());
    loop {
        rule.steps = match (&rule.steps[..], &mut rule.kind) {
            ([Step::If { test, then, otherwise }], _)
                if otherwise.is_empty() && !is_used_up && !test.contains(&|part| part.is("unread")) =>
            {
                rule.conditions.extend(test.split("and"));
                then.clone()
            }
            ([branches @ Step::If { .. }], RuleKind::Trigger { optional: optional @ false, .. })
                if let Some((steps, test)) = without_offers(std::slice::from_ref(branches)) =>
            {
                *optional = true;
                rule.conditions.extend(test);
                steps
            }
            ([Step::Menu { chooser, optional: true, options, otherwise }], kind)
                if options.len() == 1 && otherwise.is_empty() && !chooser.is("unread") =>
            {
                match kind {
                    RuleKind::Trigger { optional: optional @ false, .. } if !chooser.is("each") => *optional = true,
                    RuleKind::Action if chooser.is(if rule.shared { "actor" } else { "self" }) => {}
                    _ => return,
                }
                if !chooser.is("self") && !chooser.is("actor") {
                    rule.shared = true;
                    rule.conditions.push(Term::test(
                        "==",
                        vec![Term::player("actor", chooser.span), chooser.clone()],
                        chooser.span,
                    ));
                }
                options[0].steps.clone()
            }
            _ => return,
        }
    }
}

/// Branches that each start with 你可以 are one offer. Gives them without it, and the test that one of them is taken.
fn without_offers(steps: &[Step]) -> Option<(Vec<Step>, Option<Term>)> {
    match steps {
        [Step::Menu { chooser, optional: true, options, otherwise }]
            if chooser.is("self") && options.len() == 1 && otherwise.is_empty() =>
        {
            Some((options[0].steps.clone(), None))
        }
        [Step::If { test, then, otherwise }] if !test.contains(&|part| part.is("unread")) => {
            let (then, None) = without_offers(then)? else { return None };
            let (otherwise, is_taken) = match &otherwise[..] {
                [] => (Vec::new(), Some(test.clone())),
                _ => {
                    let (steps, later) = without_offers(otherwise)?;
                    (steps, later.map(|later| Term::test("or", vec![test.clone(), later], test.span)))
                }
            };
            Some((vec![Step::If { test: test.clone(), then, otherwise }], is_taken))
        }
        _ => None,
    }
}

/// What is said of the hand limit as the discard phase starts is about that phase.
fn for_this_discard(steps: &mut [Step]) {
    let is_of_limit =
        |rule: &Rule| rule.query().is_some_and(|query| ["hand_limit", "counting"].contains(&query.info().word));
    for step in steps {
        if let Step::Grant { scope: said, rules, .. } = step
            && said.is(ALWAYS)
            && rules.iter().all(is_of_limit)
        {
            *said = scope("turn", said.span);
        }
        step.blocks_mut().into_iter().for_each(|block| for_this_discard(block));
    }
}

/// With no duration said, only a sum such as 手牌上限+1, or a rule that is used up, is plainly for good.
pub(super) fn settle(steps: &mut [Step], are_all_for_good: bool) -> Finished<()> {
    for step in steps {
        if let Step::Grant { scope: said, rules, .. } = step
            && said.is(ALWAYS)
        {
            let is_for_good = |rule: &Rule| match rule.kind {
                RuleKind::Modifier { sets, query, .. } => !sets && query != "skill_limit",
                _ => rule.limits.iter().any(|limit| limit.period.is_none()),
            };
            if !are_all_for_good && !rules.iter().all(is_for_good) {
                return Err(said.span);
            }
            *said = scope("game", said.span);
        }
        step.blocks_mut().into_iter().try_for_each(|block| settle(block, are_all_for_good))?;
    }
    Ok(())
}

/// 重复此流程 goes back to the start of the rule.
fn repeat(steps: &mut Vec<Step>) {
    fn resume(steps: &mut [Step]) -> Option<Span> {
        match steps.last_mut()? {
            Step::Do(call) if call.is("again") => Some(call.span).inspect(|_| steps[steps.len() - 1] = Step::Again),
            Step::For { .. } | Step::Repeat { .. } => None,
            last => last.blocks_mut().into_iter().filter_map(|block| resume(block)).last(),
        }
    }
    if let Some(span) = resume(steps) {
        let body = std::mem::take(steps).into_iter().chain([Step::Stop]).collect();
        steps.push(Step::While { test: super::forms::truth(true, span), body });
    }
}

/// The rules that steps state, where nothing sets them off.
pub(super) fn standing_rules(steps: &[Step], conditions: &[Term], skill: &str) -> Finished<Vec<Rule>> {
    let mut rules = Vec::new();
    let under = |more: Vec<Term>| [conditions, &more].concat();
    for step in steps {
        let span = step.span().unwrap_or_default();
        match step {
            Step::Grant { scope, rules: own, .. } if scope.is(ALWAYS) => {
                rules
                    .extend(own.iter().map(|rule| Rule { conditions: under(rule.conditions.clone()), ..rule.clone() }));
            }
            Step::If { test, then, otherwise } => {
                rules.extend(standing_rules(then, &under(test.split("and")), skill)?);
                rules.extend(standing_rules(otherwise, &under(vec![test.negated()]), skill)?);
            }
            Step::For { item, list, body } => {
                for rule in standing_rules(body, conditions, skill)? {
                    rules.push(about_any(rule, item, list).ok_or(span)?);
                }
            }
            Step::Do(call) if let ("gain_skill", [who, lent]) = call.view() => {
                let holder = Term::test("==", vec![Term::player("actor", span), who.clone()], span);
                rules.push(Rule {
                    kind: RuleKind::Has(lent.clone()),
                    conditions: under(vec![holder]),
                    shared: true,
                    ..headless(span)
                });
            }
            Step::Do(call) if let ("lose_skill", [who, lost]) = call.view() => {
                let (player, which) = (Term::player("@player", span), Term::leaf("@skill", lost.ty, span));
                let conditions = under(vec![member(&player, who, span), member(&which, lost, span)]);
                rules.push(Rule {
                    kind: RuleKind::Prohibition { query: "skill" },
                    subject: Some(player),
                    conditions,
                    ..headless(span)
                });
            }
            Step::Do(call) if call.is("skip") && !conditions.iter().any(|test| test.is("in_phase")) => {
                let rule = Rule { conditions: conditions.to_vec(), steps: vec![step.clone()], ..headless(span) };
                rules.push(before_phase(rule, call.parts[0].name().ok_or(span)?, false).ok_or(span)?);
            }
            Step::Menu { chooser, optional: true, options, otherwise } if otherwise.is_empty() => {
                let mut rule =
                    Rule { conditions: conditions.to_vec(), steps: options[0].steps.clone(), ..headless(span) };
                if !chooser.is("self") {
                    rule.shared = true;
                    rule.conditions.push(Term::test("==", vec![Term::player("actor", span), chooser.clone()], span));
                }
                rules.extend(permissions(rule, skill).ok_or(span)?);
            }
            _ => return Err(span),
        }
    }
    Ok(rules)
}

/// A rule about each character of a list, as one rule about any of them.
pub(super) fn about_any(mut rule: Rule, item: &Term, list: &Term) -> Option<Rule> {
    let at = rule.conditions.iter().position(|test| test.is("==") && test.parts[1] == *item)?;
    let Term { parts, span, .. } = rule.conditions.remove(at);
    let mut rule = rule.rewritten(&|part| (part == item).then(|| parts[0].clone()));
    rule.conditions
        .splice(at..at, member(&parts[0], list, span).split("and").into_iter().filter(|test| !test.constant));
    Some(rule)
}

/// What 你可以… allows where it has no timing: to convert a card, or to skip a phase.
fn permissions(rule: Rule, skill: &str) -> Option<Vec<Rule>> {
    if let [Step::Menu { optional: false, options, .. }] = &rule.steps[..] {
        let each = |option: &Choice| {
            let limits = option.limit.into_iter().collect();
            permissions(Rule { steps: option.steps.clone(), limits, ..rule.clone() }, skill)
        };
        return Some(options.iter().map(each).collect::<Option<Vec<_>>>()?.concat());
    }
    let skipped = rule.steps.iter().find_map(|step| match step {
        Step::Do(call) if call.is("skip") => call.parts[0].name(),
        _ => None,
    });
    if let Some(phase) = skipped {
        return before_phase(rule.clone(), phase, true).map(|rule| vec![rule]);
    } else if let Ok(mut rules) = standing_rules(&rule.steps, &rule.conditions, skill) {
        for allowed in &mut rules {
            if let RuleKind::Trigger { optional, .. } = &mut allowed.kind {
                *optional = true;
            }
        }
        return Some(rules).filter(|_| rule.limits.is_empty());
    }
    as_conversion(&rule, skill).map(|rule| vec![rule])
}

/// A phase is skipped just before it would begin.
fn before_phase(rule: Rule, phase: &str, optional: bool) -> Option<Rule> {
    let kind = RuleKind::Trigger { timing: format!("before {phase}"), optional, per: None };
    let event = Term::leaf("event", Base::Event(Record::Phase).one(), rule.span);
    let subject = super::events::field_of(&event, "player", rule.span)?;
    let conditions = [member(&subject, &rule.actor(), rule.span)].into_iter().chain(rule.conditions.clone()).collect();
    granted(Rule { kind, event: Some(event), subject: Some(subject), conditions, ..rule }).ok()
}
