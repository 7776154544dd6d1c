//! The facts of a card's own lines: whom it is used on, and how often.

use sgs_diagnostic::Span;
use sgs_runtime::program::{CardKind, TargetPool};

use super::Observer;
use super::amounts::range_words;
use crate::fact::{Fact, ME, THEM, Topic};
use crate::rule_tree::Aim;
use crate::words::each_period;

impl Observer<'_> {
    pub(super) fn card(&mut self, card: &CardKind, span: Span) {
        if let Some((count, period)) = card.limit {
            self.must([Fact::limit(&each_period(period), count)], span);
        }
        if card.recastable {
            self.offering(span, false, ME, |this| this.must([Topic::Effect.is("重铸")], span));
        }
        if card.delayed {
            self.may_say(Topic::Mention, "判定区 判定阶段", span);
            self.may(
                [
                    Topic::Effect.is("置于"),
                    Topic::Effect.is("置于弃牌堆"),
                    Topic::Timing.is("判定阶段"),
                    Topic::Actor.of("判定", ME),
                ],
                span,
            );
            self.may([ME, THEM].map(|who| Topic::Audience.of("判定阶段", who)), span);
        }
    }

    pub(super) fn aim(&mut self, aim: &Aim, span: Span) {
        self.may(
            [
                Topic::Timing.is("出牌阶段"),
                Topic::Audience.of("出牌阶段", ME),
                Topic::Effect.is("使用"),
                Topic::Reference.is("目标"),
            ],
            span,
        );
        self.may([Topic::Recipient.of("使用", if aim.pool == TargetPool::User { ME } else { THEM })], span);
        if aim.pool != TargetPool::User {
            self.may([Topic::Mention.is(THEM), Topic::Amount.of("角色", "1")], span);
            let amount = aim.count.map_or(vec!["所有".into()], |(low, high)| range_words(low, high));
            let group = if aim.pool == TargetPool::Others && aim.count.is_none() { "其他角色" } else { "角色" };
            self.must(amount.iter().map(|amount| Topic::Amount.of(group, amount)), span);
            self.may(
                [Topic::Amount.of("角色", "所有")].into_iter().filter(|_| aim.count.is_none_or(|(_, high)| high > 1)),
                span,
            );
        }
        self.must([Topic::Effect.is("使用")], span);
        if aim.pool == TargetPool::Others {
            // Nobody is in their own range.
            self.claim(!aim.tests.iter().any(|test| test.is("reaches")), [Topic::Mention.is("其他")], span);
        }

        aim.tests.iter().for_each(|test| self.value(test));
        self.may([Topic::Party.is("")], span);
        if let Some(tests) = &aim.naming {
            self.may_say(Topic::Effect, "指定 选择", span);
            self.may_say(Topic::Reference, "指定 选择", span);
            tests.iter().for_each(|test| self.value(test));
        }
    }
}
