//! The facts of a rule's head, and of the steps that steer.

use sgs_diagnostic::Span;
use sgs_runtime::value::UNLIMITED;
use sgs_runtime::vocabulary::Base;

use super::Observer;
use super::effects::{person, subject_of};
use super::timings::only_adjusts;
use crate::behaviour::{Rule, RuleKind, Step, Term, is_said_by_tag};
use crate::fact::{Fact, ME, THEM, Topic};
use crate::words::{each_period, this_period};

impl Observer<'_> {
    pub(super) fn rule(&mut self, rule: &Rule, granted: bool) {
        let span = rule.span;
        if let Some(skill) = &rule.borrowed {
            self.must([Topic::Mention.is(skill)], span);
            self.may([Topic::Effect.is("发动")], span);
        }
        let is_bookkeeping = !rule.steps.is_empty()
            && rule.steps.iter().all(|step| matches!(step, Step::Set { target, .. } if target.is("memory")));
        self.leniently(rule.borrowed.is_some() || is_bookkeeping, |this| {
            let start = this.conduct.claims.len();
            this.head(rule, granted);
            for limit in &rule.limits {
                let Some(period) = limit.period else {
                    this.may_say(Topic::Nuance, "下一张", span);
                    continue;
                };
                this.claim(!is_said_by_tag(limit), [Fact::limit(each_period(period), limit.count)], span);
            }
            let is_universal = rule.subject.as_ref().is_some_and(|subject| subject.head.starts_with('@'))
                && !rule
                    .conditions
                    .iter()
                    .any(|test| test.contains(&|part| part.ty.base == Base::Player && part.head.starts_with('@')));
            if is_universal {
                this.must([Topic::Amount.of("角色", "所有")], span);
            }
            for test in &rule.conditions {
                // Recovery is for the wounded, whether or not the text says so.
                let is_implied = test.is("wounded")
                    && (rule.steps.len() == 1 && rule.does(&["recover"])
                        || only_adjusts(rule) && !rule.steps.is_empty());
                let mentions = |head: &str| {
                    rule.conditions.iter().any(|other| other != test && other.contains(&|part| part.is(head)))
                };
                // Someone else's relation to the owner, or a skill's own card, says enough.
                let is_narrowed =
                    test.is("!=") && mentions("self") || test.contains(&|part| part.is(".card")) && mentions(".skill");
                this.leniently(is_implied || is_narrowed, |this| this.value(test));
            }
            this.steps(&rule.steps, rule);
            if rule.is_at_will() {
                this.declinable(start, rule.span);
            }
        });
    }

    /// Some effect among the claims from `start` on must come after a 可以.
    fn declinable(&mut self, start: usize, span: Span) {
        let facts = self.conduct.claims[start..].iter().filter(|claim| claim.required).flat_map(|claim| &claim.any_of);
        let offered: Vec<Fact> = facts.filter_map(Fact::offered).collect();
        self.claim(!offered.is_empty(), offered, span);
    }

    fn offer(&mut self, rule: &Rule, granted: bool) {
        self.may([Topic::Actor.of("可以", if rule.shared { THEM } else { ME })], rule.span);
        // However many clauses a skill has, one 可以 can cover them.
        let is_first = granted || !self.offers.iter().any(|&(_, required)| required);
        self.offers.push((
            rule.span,
            is_first
                && !self.lenient
                && (!granted || !matches!(rule.kind, RuleKind::Trigger { .. }) || rule.does(&["discard"])),
        ));
    }

    fn head(&mut self, rule: &Rule, granted: bool) {
        let span = rule.span;
        match &rule.kind {
            RuleKind::Trigger { timing, optional, per } => {
                let is_said = !granted && (*optional || !only_adjusts(rule) || timing.ends_with("drawing"));
                self.timing(rule, timing, is_said);
                if *optional {
                    self.offer(rule, granted);
                }
                if let Some(per) = per {
                    self.must([Topic::Repetition.is("")], per.span);
                    self.leniently(true, |this| this.value(per));
                    self.conduct.opaque.extend((!per.is(".amount") && !per.is("count")).then_some(per.span));
                    self.may_say(
                        Topic::Mention,
                        if per.contains(&|part| part.is(".from_equipment")) { "装备区" } else { "" },
                        span,
                    );
                }
                if timing == "when needing" {
                    self.purposes(rule);
                }
            }
            RuleKind::Reply { timing, on } => {
                self.timing(rule, timing, false);
                self.may([Topic::Effect.is("使用"), Topic::Audience.of("牌生效", "一名角色")], span);
                self.may(on.iter().map(|on| Topic::Recipient.of("使用", person(on))), span);
            }
            RuleKind::Action => {
                self.must([Topic::Timing.is("出牌阶段")], span);
                self.may(
                    if rule.shared { ["其他角色", "一名角色"] } else { [ME; 2] }
                        .map(|who| Topic::Audience.of("出牌阶段", who)),
                    span,
                );
                self.offer(rule, granted);
            }
            RuleKind::Conversion { materials, names, to_use, to_play, recasts } => {
                self.offer(rule, granted);
                self.may(
                    [Topic::Timing.is("需要牌时"), Topic::Audience.of("需要牌", ME), Topic::Effect.is("视为")],
                    span,
                );
                for (verb, _) in
                    [("使用", to_use), ("打出", to_play), ("重铸", recasts)].into_iter().filter(|(_, holds)| **holds)
                {
                    self.must([Topic::Effect.is(verb)], span);
                    self.may(
                        [Topic::Reference.is(verb), Topic::Amount.of(verb, "1"), Topic::Object.of("需要", verb)],
                        span,
                    );
                }
                match materials {
                    Some(cards) => {
                        self.claim(names.constant, ["当", "视为"].map(|verb| Topic::Effect.is(verb)), span);
                        self.cards(&["当", "使用", "扣置"], &Term::player("self", span), cards);
                        self.pick(cards, rule);
                        if let Some(card) = self.program.names.iter().find(|card| names.name() == Some(&card.name)) {
                            self.may(
                                [card.parent.map(|parent| &self.program.names[parent].name), Some(&card.name)]
                                    .into_iter()
                                    .flatten()
                                    .map(|name| Topic::Object.of("当", name)),
                                span,
                            );
                        }
                    }
                    None => self.must([Topic::Effect.is("视为")], span),
                }
                self.may(
                    [Topic::Amount.of("当", "任意"), Topic::Amount.of("当", "1")]
                        .into_iter()
                        .filter(|_| !names.constant),
                    span,
                );
                self.value(names);
            }
            RuleKind::Modifier { query, sets, value } => self.modifier(rule, query, *sets, value),
            RuleKind::Prohibition { query } => {
                let (verbs, spoken_of) = match *query {
                    "target" => ("不能成为 不能指定 不能使用", "目标 使用"),
                    "effect" => ("无效", "使用"),
                    "use" => ("不能使用", "使用"),
                    "play" => ("不能打出", "打出"),
                    "discard" => ("不能弃置", "弃置"),
                    "counting" => ("不计入手牌上限", ""),
                    "skill" => ("失效 无效 不能发动", ""),
                    _ => return self.may([Fact::mention("濒死", false), Topic::Comparison.is("未")], span),
                };
                self.must(verbs.split(' ').map(|verb| Topic::Effect.is(verb)), span);
                self.may_say(Topic::Reference, spoken_of, span);
                let who = subject_of(rule);
                self.may(
                    verbs.split(' ').flat_map(|verb| [Topic::Actor.of(verb, who), Topic::Recipient.of(verb, who)]),
                    span,
                );
            }
            RuleKind::Has(skills) => {
                self.must(["拥有", "获得技能", "视为"].map(|verb| Topic::Effect.is(verb)), span);
                self.may(
                    ["拥有", "获得技能", "视为"].map(|verb| Topic::Actor.of(verb, if rule.shared { THEM } else { ME })),
                    span,
                );
                self.value(skills);
            }
            RuleKind::Part(part) => self.may((*part == "after").then(|| Topic::Comparison.is("未")), span),
        }
    }

    fn purposes(&mut self, rule: &Rule) {
        let only = |test: &dyn Fn(&Term) -> bool| rule.conditions.iter().any(test);
        for (verb, barred) in
            [("使用", only(&|test| test.negated().is(".to_use"))), ("打出", only(&|test| test.is(".to_use")))]
        {
            if !barred {
                self.must([Topic::Object.of("需要", verb)], rule.span);
                self.may([Topic::Effect.is(verb)], rule.span);
            }
        }
    }

    fn modifier(&mut self, rule: &Rule, query: &str, sets: bool, value: &Term) {
        let (span, who) = (rule.span, subject_of(rule));
        self.may(["可以", "使用", "视为", "手牌上限", "攻击范围"].map(|about| Topic::Actor.of(about, who)), span);
        let about = match query {
            "distance" if rule.audience() == "self" => "你与其他角色的距离",
            "distance" => "其他角色与你的距离",
            "hand_limit" => "手牌上限",
            "attack_range" => "攻击范围",
            "use_limit" | "skill_limit" => "次数",
            "reach" => "距离",
            "max_targets" => "目标数",
            "suit" | "name" => {
                self.must(["视为", "改为"].map(|verb| Topic::Effect.is(verb)), span);
                self.may([Topic::Reference.is("判定牌"), Topic::Mention.is("手牌"), Topic::Mention.is("花色")], span);
                let is_named = rule.conditions.iter().any(|test| {
                    test.contains(&|part| part.constant && [Base::Name, Base::Class].contains(&part.ty.base))
                });
                self.claim(query == "name" && !is_named, [Topic::Mention.is("手牌")], span);
                return self.value(value);
            }
            _ => {
                self.offers.push((span, false));
                return self.conduct.opaque.push(span);
            }
        };
        if ["次数", "距离", "目标数"].contains(&about) {
            self.offers.push((span, false));
            self.may(
                [
                    Topic::Effect.is("使用"),
                    Topic::Reference.is("使用"),
                    Topic::Reference.is("目标"),
                    Topic::Effect.is("发动"),
                ],
                span,
            );
            self.may(
                [Topic::Timing.is("出牌阶段"), Topic::Audience.of("出牌阶段", ME), Topic::Mention.is("出牌阶段")],
                span,
            );
        }
        self.may([Topic::Mention.is(about)], span);
        if query == "distance" {
            self.may_say(Topic::Mention, "其他 距离", span);
        }
        match (sets, value.int()) {
            (true, Some(UNLIMITED)) => {
                let any_number = (about == "次数").then(|| Topic::Amount.of("使用", "任意"));
                self.must([Topic::Change.of(about, "无限制")].into_iter().chain(any_number), span);
            }
            (true, _) => {
                self.must(
                    [Topic::Mention.is(about), Topic::Mention.is("距离"), Topic::Change.of("距离", "无限制")],
                    span,
                );
                self.may_say(Topic::Effect, "视为 改为 失效", span);
                self.may(value.int().map(|number| Fact::bound("==", number)), span);
                self.value(value);
            }
            (false, Some(more)) if query == "reach" => {
                self.must(
                    [
                        Fact::bound("==", more.saturating_add(1)),
                        Fact::bound("<=", more.saturating_add(1)),
                        Topic::Change.of("你与其他角色的距离", &format!("{more:+}")),
                    ],
                    span,
                );
            }
            (false, _) => self.change(about, "+", value),
        }
    }

    pub(super) fn steps(&mut self, steps: &[Step], rule: &Rule) {
        for step in steps {
            if !matches!(step, Step::Pick { .. }) {
                self.picked_together = 0;
            }
            match step {
                Step::Do(call) => self.effect(call, rule),
                Step::Pick { pick, optional, otherwise } => {
                    self.pick(pick, rule);
                    if *optional && pick.is("pick") || pick.parts.get(2).and_then(Term::int) == Some(0) {
                        self.offers.extend((*optional || rule.is_at_will()).then_some((pick.span, *optional)));
                        self.may([Topic::Actor.of("可以", person(&pick.parts[0]))], pick.span);
                    }
                    self.leniently(true, |this| this.steps(otherwise, rule));
                }
                // The price of a borrowed skill is the borrower's own to state.
                Step::Set { target, sign, value } if target.is("mark") && rule.borrowed.is_some() => {
                    let lenient = std::mem::take(&mut self.lenient);
                    self.assignment(target, sign, value, rule);
                    self.lenient = lenient;
                }
                Step::Set { target, sign, value } => self.assignment(target, sign, value, rule),
                Step::Require(test) => self.value(test),
                Step::If { test, then, otherwise } => {
                    let leaves = then.iter().any(|step| matches!(step, Step::Stop));
                    if leaves && then.len() == 1 {
                        self.test(&test.negated(), false);
                    } else {
                        self.test(test, leaves || !otherwise.is_empty());
                        self.may((!otherwise.is_empty()).then(|| Topic::Comparison.is("未")), test.span);
                    }
                    self.steps(then, rule);
                    self.steps(otherwise, rule);
                }
                Step::For { list, body, .. } => {
                    self.everyone(list);
                    self.steps(body, rule);
                }
                Step::Repeat { times, body } => self.repetition(times, body, rule),
                Step::While { test, body } => {
                    self.may_say(Topic::Nuance, "重复 流程", test.span);
                    self.test(test, true);
                    self.steps(body, rule);
                }
                Step::Menu { chooser, optional, options, otherwise } => {
                    let span = chooser.span;
                    self.may(
                        ["选择一项", "可以"]
                            .into_iter()
                            .take(1 + usize::from(*optional))
                            .map(|verb| Topic::Actor.of(verb, person(chooser))),
                        span,
                    );
                    if *optional {
                        self.offers.push((span, chooser.is("self") && options.len() == 1 && !self.lenient));
                    }
                    self.may(
                        [Topic::Effect.is("选择一项"), Topic::Effect.is("选择"), Topic::Comparison.is("未")],
                        span,
                    );
                    for option in options {
                        if let Some((count, Some(period))) = option.limit.map(|limit| (limit.count, limit.period)) {
                            self.must([Fact::limit(each_period(period), count)], span);
                        }
                        self.steps(&option.steps, rule);
                    }
                    self.steps(otherwise, rule);
                }
                Step::Grant { scope, until, rules } => self.grant(scope, until.as_deref(), rules),
                Step::Stop | Step::Again => {}
            }
        }
    }

    fn everyone(&mut self, list: &Term) {
        self.may_say(Topic::Nuance, "依次 各", list.span);
        let (source, tests) = list.unfiltered();
        if ["players", "others"].contains(&source.view().0) {
            self.claim(
                tests.is_empty(),
                [Topic::Amount.of(if source.is("others") { "其他角色" } else { "角色" }, "所有")],
                list.span,
            );
            if source.is("others") {
                self.claim(tests.is_empty(), [Topic::Mention.is("其他")], list.span);
            }
        }
        self.value(list);
    }

    /// Doing something to one card twice is doing it to two.
    fn repetition(&mut self, times: &Term, body: &[Step], rule: &Rule) {
        let start = self.conduct.claims.len();
        self.steps(body, rule);
        self.may_say(Topic::Nuance, "依次", times.span);
        if body.iter().filter(|step| !matches!(step, Step::Pick { .. })).count() > 1
            || !body.iter().any(|step| matches!(step, Step::Do(_)))
        {
            return self.conduct.opaque.push(times.span);
        }

        for fact in self.conduct.claims[start..].iter_mut().flat_map(|claim| &mut claim.any_of) {
            if let (Topic::Amount, Ok(each), false) = (fact.topic, fact.value.parse::<i32>(), fact.about == "角色") {
                fact.value = times.int().map_or("X".into(), |times| times.saturating_mul(each).to_string());
            }
        }
        self.value(times);
    }

    fn grant(&mut self, scope: &Term, until: Option<&Rule>, rules: &[Rule]) {
        let (span, period) = (scope.span, scope.parts.first().filter(|_| scope.is("scope")).and_then(Term::name));
        match (period, until.and_then(Rule::timing)) {
            (_, Some("at turn_start" | "before turn")) => self.must([Topic::Duration.is("直到下回合开始")], span),
            (_, Some("at turn_end" | "after turn")) => self.may_say(Topic::Duration, "直到下回合结束 本回合", span),
            (Some("game") | None, _) => self.may_say(Topic::Duration, "本局游戏", span),
            (Some(period), _) => self.must([Topic::Duration.is(this_period(period))], span),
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
        rules.iter().for_each(|rule| self.rule(rule, true));
    }
}
