//! The facts of the steps that steer: branches, loops, choices and grants.

use super::guards::is_foregone;
use super::{Observer, person};
use crate::fact::{Fact, Topic};
use crate::rule_tree::{Choice, Rule, Step, Term};
use crate::words::{each_period, this_period};

/// How far apart two steps can be, and be looked at together.
const MAX_APART: usize = 8;

impl Observer<'_> {
    pub(super) fn steps(&mut self, steps: &[Step], rule: &Rule) {
        self.headcount(steps);
        for (at, step) in steps.iter().enumerate() {
            match step {
                Step::Do(call) => {
                    let is_again = |earlier: &Step| matches!(earlier, Step::Do(same) if same == call && !call.is("?"));
                    if steps[at.saturating_sub(MAX_APART)..at].iter().any(is_again) && !call.is("judge") {
                        let is_next = at > 0 && is_again(&steps[at - 1]);
                        let again = [Topic::Reference.is("再"), Topic::Nuance.is("重复")];
                        let twice = (is_next || !call.is("lose_hp")).then(|| Topic::Number.is("2"));
                        self.must(again.into_iter().chain(twice), call.span);
                    }
                    let start = self.code_facts.claims.len();
                    self.effect(call, rule);
                    // To draw one and then one is to draw two.
                    let before = steps[..at].iter().rev().take(MAX_APART).take_while(|step| is_again(step)).count();
                    let times = before + steps[at..].iter().take(MAX_APART).take_while(|step| is_again(step)).count();
                    if times > 1 && call.is("draw") {
                        self.recount(start, |each| format!("{each} {}", each.saturating_mul(times as i32)));
                    }
                }
                Step::Pick { pick, optional, otherwise }
                    if *optional || pick.parts.get(2).and_then(Term::int) == Some(0) =>
                {
                    let who = pick.parts.first().map_or("", person);
                    self.offering(pick.span, *optional && otherwise.is_empty(), who, |this| {
                        this.pick(pick, rule);
                        this.steps(&steps[at + 1..], rule);
                    });
                    return self.steps(otherwise, rule);
                }
                Step::Pick { pick, otherwise, .. } => {
                    self.pick(pick, rule);
                    self.steps(otherwise, rule);
                }
                // The price of a borrowed skill is the borrower's own to state.
                Step::Set { target, sign, value } if target.is("mark") && rule.borrowed.is_some() => {
                    let lenient = std::mem::take(&mut self.lenient);
                    self.assignment(target, sign, value, rule);
                    self.lenient = lenient;
                }
                Step::Set { target, sign, value } => self.assignment(target, sign, value, rule),
                Step::Require(test) => self.leniently(is_foregone(test, &steps[at + 1..]), |this| this.value(test)),
                Step::If { test, then, otherwise } => {
                    let leaves = then.iter().any(|step| matches!(step, Step::Stop));
                    if leaves && then.len() == 1 {
                        self.test(&test.negated(), false);
                    } else {
                        let is_implied = otherwise.is_empty() && is_foregone(test, then);
                        self.leniently(is_implied, |this| this.test(test, leaves || !otherwise.is_empty()));
                        self.may((!otherwise.is_empty()).then(|| Topic::Comparison.is("未")), test.span);
                    }
                    self.branch(test, then, rule);
                    self.branch(&test.negated(), otherwise, rule);
                }
                Step::For { item, list, body } => {
                    // A test around the whole body is a filter.
                    let (tests, body) = match &body[..] {
                        [Step::If { test, then, otherwise }] if otherwise.is_empty() && is_filter(test, item) => {
                            (test.split("and"), then)
                        }
                        _ => (Vec::new(), body),
                    };
                    self.everyone(list, tests, body);
                    let start = self.code_facts.claims.len();
                    self.steps(body, rule);
                    if list.ty.base != sgs_runtime::vocabulary::Base::Player {
                        self.roundabout();
                        self.recount(start, |_| "X 任意 所有 1".into());
                    }
                }
                Step::Repeat { times, body } => self.repetition(times, body, rule),
                Step::While { test, body } => {
                    self.may_say(Topic::Nuance, "重复 流程", test.span);
                    self.test(test, true);
                    self.steps(body, rule);
                }
                Step::Menu { chooser, optional: true, options, otherwise } => {
                    // With a penalty for declining, a text says 除非 or 需 instead.
                    let is_free = otherwise.iter().all(|step| matches!(step, Step::Stop));
                    let first = options.iter().flat_map(|option| &option.steps).flat_map(Step::terms).next();
                    self.offering(first.unwrap_or(chooser).span, is_free, person(chooser), |this| {
                        this.menu(chooser, options, rule)
                    });
                    self.steps(otherwise, rule);
                }
                Step::Menu { chooser, options, otherwise, .. } => {
                    self.offering(chooser.span, false, person(chooser), |this| this.menu(chooser, options, rule));
                    // A choice that cannot be declined passes for 可以 only when someone else makes it.
                    self.code_facts.offers.pop_if(|_| chooser.is("self"));
                    self.steps(otherwise, rule);
                }
                Step::Grant { scope, until, rules } => {
                    self.phase_granted_in = rule.timing().and_then(|timing| Some(timing.split_once(' ')?.1.into()));
                    self.grant(scope, until.as_deref(), rules)
                }
                Step::Stop | Step::Again => {}
            }
        }
    }

    fn branch(&mut self, test: &Term, steps: &[Step], rule: &Rule) {
        let outcomes = self.kinds_in(std::slice::from_ref(test), Fact::is_outcome);
        let outer = self.guard.clone();
        self.guard.extend(outcomes);
        self.steps(steps, rule);
        self.guard = outer;
    }

    fn menu(&mut self, chooser: &Term, options: &[Choice], rule: &Rule) {
        let span = chooser.span;
        self.may(["选择一项", "选择"].map(|verb| Topic::Effect.is(verb)), span);
        self.may(["选择一项", "选择"].map(|verb| Topic::Actor.of(verb, person(chooser))), span);
        self.may([Topic::Comparison.is("未")], span);
        for option in options {
            self.may(option.label.iter().map(|label| Topic::Nuance.is(label)), span);
            if let Some((count, Some(period))) = option.limit.map(|limit| (limit.count, limit.period)) {
                self.must([Fact::limit(&each_period(period), count)], span);
            }
            self.steps(&option.steps, rule);
        }
    }

    /// Doing something to one card twice is doing it to two.
    fn repetition(&mut self, times: &Term, body: &[Step], rule: &Rule) {
        let start = self.code_facts.claims.len();
        self.steps(body, rule);
        self.may_say(Topic::Nuance, "依次", times.span);
        if body.iter().filter(|step| !matches!(step, Step::Pick { .. })).count() > 1
            || !body.iter().any(|step| matches!(step, Step::Do(_)))
        {
            return self.opaque(times.span);
        }

        if times.is(".amount") {
            self.recount(start, |each| format!("X {each}"));
            let as_many = self.code_facts.claims[start..]
                .iter()
                .flat_map(|claim| &claim.any_of)
                .filter(|fact| fact.topic == Topic::Amount && fact.value == "X");
            let facts: Vec<Fact> = [Topic::Repetition.is("")].into_iter().chain(as_many.cloned()).collect();
            return self.must(facts, times.span);
        }
        self.recount(start, |each| times.int().map_or("X".into(), |times| times.saturating_mul(each).to_string()));
        self.value(times);
    }

    /// Gives the effects claimed from `start` on other amounts, which are separated by spaces.
    pub(super) fn recount(&mut self, start: usize, amounts: impl Fn(i32) -> String) {
        for claim in &mut self.code_facts.claims[start..] {
            let recounted = |fact: &Fact| match (fact.topic, fact.value.parse()) {
                (Topic::Amount, Ok(each)) if fact.about != "角色" => {
                    amounts(each).split(' ').map(|amount| Topic::Amount.of(&fact.about, amount)).collect()
                }
                _ => vec![fact.clone()],
            };
            claim.any_of = claim.any_of.iter().flat_map(recounted).collect();
        }
    }

    fn grant(&mut self, scope: &Term, until: Option<&Rule>, rules: &[Rule]) {
        let (span, period) = (scope.span, scope.parts.first().filter(|_| scope.is("scope")).and_then(Term::name));
        if scope.is("using_thus") {
            self.roundabout();
            return self.leniently(true, |this| rules.iter().for_each(|rule| this.rule(rule, true)));
        }
        match (period, until.and_then(Rule::timing)) {
            _ if scope.head.contains("next_") => {
                self.may_say(Topic::Duration, "直到下回合结束", span);
                self.roundabout();
            }
            (_, Some("at turn_start" | "before turn")) => {
                let whose = until.map_or("", super::subject_of);
                self.must([Topic::Duration.is("直到下回合开始")], span);
                self.may([Topic::Audience.of("下回合", whose)], span);
            }
            (_, Some("at turn_end" | "after turn")) => self.may_say(Topic::Duration, "直到下回合结束 本回合", span),
            (Some("game") | None, _) => self.may_say(Topic::Duration, "本局游戏", span),
            (Some(period), _) => {
                // What is put off to a later moment of the turn is dated by that moment.
                let is_put_off = |rule: &Rule| {
                    rule.timing().is_some_and(|timing| timing.starts_with("at ") || timing.ends_with("_phase"))
                };
                let is_too_late = period == "phase"
                    && rules.iter().any(|rule| rule.timing().is_some_and(|timing| timing.contains("turn")));
                // The hand limit matters in one phase only.
                let is_moot = self.phase_granted_in.as_deref() == Some("discard_phase") && period != "round";
                self.claim(
                    period == "round" || is_too_late || !is_moot && !rules.iter().all(is_put_off),
                    [Topic::Duration.is(this_period(period))],
                    span,
                );
            }
        }
        if let Some(until) = until {
            self.may_say(Topic::Nuance, "下一张", span);
            self.leniently(true, |this| this.rule(until, true));
        }
        // What lasts for one event is the means to an end that the text gives in its own words.
        if period.is_none() {
            self.may_say(Topic::Reference, "抵消 伤害", span);
            self.may_say(Topic::Effect, "抵消", span);
            self.may(["造成", "受到"].map(|side| Topic::Reference.of("伤害", side)), span);
        }
        // A text tells what comes of a trigger that lies in wait, and seldom the trigger.
        let lies_in_wait = |rule: &Rule| {
            let is_once = rule.limits.iter().any(|limit| limit.period.is_none());
            rule.timing().is_some()
                && (is_once && !rule.only_adjusts()
                    || rule.conditions.iter().any(|test| test.is("==") && test.parts[0].is("event")))
                || rule.timing().is_some()
                    && is_once
                    && rule.steps.iter().any(|step| matches!(step, Step::Grant { .. }))
        };
        if rules.iter().any(lies_in_wait) {
            self.roundabout();
        }
        rules.iter().for_each(|rule| self.rule(rule, true));
    }
}

fn is_filter(test: &Term, item: &Term) -> bool {
    item.ty.base == sgs_runtime::vocabulary::Base::Player
        && test.contains(&|part| part == item)
        && !test.contains(&|part| part.is("result"))
}
