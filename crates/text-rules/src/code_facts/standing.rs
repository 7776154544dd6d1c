//! The facts of the rules that hold all the time: modifiers and prohibitions.

use sgs_runtime::vocabulary::Base;

use super::{Observer, subject_of};
use crate::fact::{Fact, ME, THEM, Topic};
use crate::rule_tree::{Rule, Term};
use crate::words::measure;

/// A number that an author means as no limit.
const ENOUGH: i32 = 99;

impl Observer<'_> {
    pub(super) fn modifier(&mut self, rule: &Rule, query: &str, sets: bool, value: &Term) {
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
                self.offering(span, false, who, |_| {});
                return self.unknown(span);
            }
        };
        if ["次数", "距离", "目标数"].contains(&about) {
            self.offering(span, false, who, |this| {
                this.may([Topic::Change.of(about, ""), Topic::Effect.is("使用")], span)
            });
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
            self.may([Topic::Timing.is("使用牌时"), Topic::Audience.of("使用牌", who)], span);
        }
        self.may([Topic::Mention.is(about)], span);
        self.may([Topic::Party.is(""), Topic::Amount.of("角色", "1")], span);
        if query == "distance" {
            self.may_say(Topic::Mention, "其他 距离", span);
        }
        match (sets, value.int()) {
            (_, Some(ENOUGH..)) => {
                let any_number = (about == "次数").then(|| Topic::Amount.of("使用", "任意"));
                let literal = value.int().filter(|_| !sets).map(|more| Topic::Change.of(about, &format!("+{more}")));
                self.must([Topic::Change.of(about, "无限制")].into_iter().chain(any_number).chain(literal), span);
            }
            (true, _) => {
                self.must(
                    [Topic::Mention.is(about), Topic::Mention.is("距离"), Topic::Change.of("距离", "无限制")],
                    span,
                );
                self.may_say(Topic::Effect, "视为 改为 失效", span);
                // So that `=` written for `+=` contradicts a text's +2.
                let is_added_to = ["手牌上限", "攻击范围"].contains(&about);
                self.may(
                    value.int().filter(|_| is_added_to).map(|to| Topic::Change.of(about, &format!("={to}"))),
                    span,
                );
                let equal = ["X"].into_iter().chain(measure(value).map(|(word, _)| word));
                self.may(equal.map(|word| Topic::Comparison.is(&format!("{about}=={word}"))), span);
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

    pub(super) fn prohibition(&mut self, rule: &Rule, query: &str) {
        let (span, who) = (rule.span, subject_of(rule));
        let (verbs, spoken_of) = match query {
            "target" => ("不能成为 不能指定 不能使用 不能选择", "目标 使用"),
            "effect" => ("无效", "使用"),
            "use" => ("不能使用", "使用"),
            "play" => ("不能打出", "打出"),
            "discard" => ("不能弃置", "弃置"),
            "counting" => ("不计入手牌上限", ""),
            "skill" => ("失效 无效 不能发动", ""),
            _ => return self.must([Fact::mention("濒死", false), Topic::Comparison.is("未")], span),
        };
        let verbs: Vec<&str> = verbs.split(' ').collect();
        self.deed(true, &verbs, span, |this| {
            for verb in &verbs {
                // Being no target is told from the user's side too, and so is 无视.
                let is_reversed = query == "target" && *verb != "不能成为" || query == "skill" && *verb == "失效";
                this.may([Topic::Actor.of(verb, who), Topic::Recipient.of(verb, who)], span);
                this.may([ME, THEM].into_iter().filter(|_| is_reversed).map(|who| Topic::Actor.of(verb, who)), span);
            }
        });
        self.may_say(Topic::Reference, spoken_of, span);
        // It is others who would aim a card at the owner.
        self.may((query == "target" && who == ME).then(|| Topic::Mention.is("其他")), span);
        match query {
            "counting" => self.may(
                [Topic::Timing.is("弃牌阶段"), Topic::Audience.of("弃牌阶段", who), Topic::Mention.is("弃牌阶段")],
                span,
            ),
            "effect" | "target" => self.may(
                [Topic::Timing.is("成为目标时"), Topic::Timing.is("成为目标后"), Topic::Audience.of("成为目标", who)],
                span,
            ),
            _ => {}
        }
    }
}
