//! What a text may say about an effect besides its verb and its arguments.

use sgs_prelude::Builtin;
use sgs_runtime::vocabulary::Phase;

use super::{Observer, person, subject_of};
use crate::fact::{Fact, ME, THEM, Topic};
use crate::rule_tree::{Rule, Term};
use crate::words::{chinese, measure};

impl Observer<'_> {
    pub(super) fn surroundings(&mut self, call: &Term, rule: &Rule) {
        let (span, Some(effect), parts) = (call.span, call.builtin(), &call.parts[..]) else { return };
        let flag = |index: usize| parts.get(index).and_then(Term::name) == Some("true");
        let (effects, mentions, spoken_of) = match effect {
            Builtin::Use => ("视为 当 指定", "", "使用 目标"),

            Builtin::AskHelpers => ("选择一项 响应", "", "依次 响应"),
            Builtin::Random | Builtin::Shuffled => ("", "", "随机"),
            Builtin::PutTop | Builtin::PutBottom => ("", "", "任意顺序 其余"),
            Builtin::Draw => ("", "牌堆", ""),
            Builtin::Judge | Builtin::Retrial => ("", "", "判定牌 原"),
            Builtin::Contest | Builtin::Beats | Builtin::CompareCards => ("", "赢 没赢", "拼点牌"),
            Builtin::DrawUpTo | Builtin::AdjustHand => ("", "手牌 手牌数", ""),
            Builtin::ChangeGeneral => ("", "体力值 体力上限", ""),
            Builtin::Peek | Builtin::Reveal | Builtin::DeckCards => (
                if effect == Builtin::Reveal { "置于弃牌堆" } else { "" },
                if flag(parts.len() - 1) { "牌堆底 牌堆" } else { "牌堆顶 牌堆" },
                "其余",
            ),
            Builtin::PutEquipment | Builtin::Place => ("", "装备区 判定区 场上", ""),
            Builtin::PutDelayed | Builtin::AbolishJudgementZone | Builtin::RestoreJudgementZone => ("", "判定区", ""),
            Builtin::SetKingdom => ("", "势力", ""),
            Builtin::Redirect | Builtin::AddTarget | Builtin::RemoveTarget => ("", "", "目标"),
            Builtin::Refuse => ("无效", "", ""),
            _ => ("", "", ""),
        };
        self.may_say(Topic::Effect, effects, span);
        self.may_say(Topic::Mention, mentions, span);
        self.may_say(Topic::Reference, spoken_of, span);
        self.may_say(Topic::Nuance, spoken_of, span);
        match effect {
            Builtin::Use | Builtin::AskUse | Builtin::Supply | Builtin::AskHelpers => {
                self.may(["使用", "打出", "视为"].map(|verb| Topic::Amount.of(verb, "1")), span);
                if matches!(effect, Builtin::Use | Builtin::AskUse) {
                    // Against a named target the distance is no limit anyway.
                    let is_aimed = parts.get(2).is_some_and(|on| !on.is("list"));
                    self.claim(!is_aimed && flag(3), flag(3).then(|| Topic::Change.of("距离", "无限制")), span);
                    self.may(
                        [Topic::Effect.is("不计入次数"), Topic::Change.of("次数", "无限制")]
                            .into_iter()
                            .filter(|_| !flag(4)),
                        span,
                    );
                }
                if effect == Builtin::Use && !flag(5) {
                    self.must(["不能抵消", "不能响应"].map(|verb| Topic::Effect.is(verb)), span);
                    self.may([Topic::Mention.is("无懈可击")], span);
                }
                self.may((effect == Builtin::AskUse).then(|| Topic::Object.of("需", "使用")), span);
                if effect == Builtin::Supply {
                    let who = if rule.subject.is_some() { subject_of(rule) } else { ME };
                    self.may(["使用", "打出"].map(|verb| Topic::Effect.is(verb)), span);
                    self.may(["使用", "打出"].map(|verb| Topic::Actor.of(verb, who)), span);
                }
                if effect == Builtin::AskHelpers {
                    self.may([Topic::Actor.of("打出", THEM)], span);
                    self.claim(
                        parts[0].unfiltered().0.is("others"),
                        parts[0].unfiltered().0.is("others").then(|| Topic::Mention.is("其他")),
                        span,
                    );
                }
                if effect == Builtin::AskHelpers || effect == Builtin::AskUse {
                    let who = if effect == Builtin::AskUse { person(&parts[0]) } else { THEM };
                    self.offering(span, false, who, |this| {
                        this.may_say(Topic::Effect, if effect == Builtin::AskUse { "使用" } else { "打出" }, span)
                    });
                }
            }
            Builtin::Skip => {
                self.may([Topic::Duration.is("本回合")], span);
                match parts[0].name() {
                    Some(phase) => {
                        let this_one = is_about_phase(rule, phase).then(|| Topic::Object.of("跳过", "本阶段"));
                        self.must([Topic::Object.of("跳过", chinese(phase))].into_iter().chain(this_one), span)
                    }
                    None => {
                        let is_barred = |phase: &Phase| {
                            rule.conditions.iter().any(|test| {
                                test.is("not") && test.contains(&|part| part.name() == Some(phase.spelling()))
                            })
                        };
                        let is_listed = Phase::ALL.iter().any(is_barred);
                        for phase in
                            Phase::ALL.iter().filter(|phase| !is_barred(phase)).map(|phase| chinese(phase.spelling()))
                        {
                            let barred = Phase::ALL
                                .iter()
                                .filter(|phase| is_barred(phase))
                                .map(|phase| Fact::mention(chinese(phase.spelling()), false));
                            self.claim(
                                is_listed,
                                [Topic::Object.of("跳过", phase), Topic::Object.of("跳过", "本阶段")]
                                    .into_iter()
                                    .chain(barred),
                                span,
                            );
                        }
                    }
                }
            }
            Builtin::AskPlay => self.offering(span, false, person(&parts[0]), |this| {
                this.may([Topic::Object.of("需", "打出"), Topic::Effect.is("打出")], span)
            }),
            Builtin::Damage => self.may(["造成", "受到"].map(|side| Topic::Reference.of("伤害", side)), span),
            Builtin::DrawUpTo => {
                let sizes = ["X"].into_iter().chain(measure(&parts[1]).map(|(word, _)| word));
                self.may(sizes.map(|size| Topic::Comparison.is(&format!("手牌数<{size}"))), span);
                self.may([Topic::Comparison.is("相同"), Topic::Owner.of("手牌数", person(&parts[0]))], span)
            }
            Builtin::AddTarget => {
                self.may(["使用", "指定", "选择"].map(|verb| Topic::Effect.is(verb)), span);
                self.may([Topic::Actor.of("使用", ME)], span);
            }
            Builtin::AdjustHand => {
                self.may([Topic::Comparison.is("相同"), Topic::Owner.of("手牌数", person(&parts[0]))], span)
            }
            Builtin::Reveal => self.may([Topic::Timing.is("结算后")], span),
            Builtin::ExtraTurn => self.may([Topic::Timing.is("回合结束后"), Topic::Duration.is("本回合")], span),
            Builtin::Contest | Builtin::Beats | Builtin::CompareCards | Builtin::Swap => {
                self.may([Topic::Number.is("2")], span)
            }
            Builtin::ShareOut => self.may(
                ["任意", "1"]
                    .map(|amount| Topic::Amount.of("角色", amount))
                    .into_iter()
                    .chain([Topic::Recipient.of("交给", THEM), Topic::Party.is("")]),
                span,
            ),
            Builtin::GainArmour => self.may([Topic::Amount.of("至多", "5")], span),
            _ => {}
        }
    }
}

/// Whether it is the phase that the rule comes before, which a text can call 此阶段.
pub(super) fn is_about_phase(rule: &Rule, phase: &str) -> bool {
    rule.timing().and_then(|timing| timing.strip_prefix("before ")) == Some(phase)
}
