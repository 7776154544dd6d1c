//! What a word says besides its own fact, and how two kinds of card or character are joined.

use super::Clause;
use super::lexicon::Kind;
use crate::fact::{Fact, ME, Topic, complement};

impl Clause<'_> {
    pub(super) fn implications(&mut self) {
        for at in 0..self.tokens.len() {
            let facts = match (self.typed(at), self.word(at)) {
                ("杀死你的角色", _)
                    if self.text_facts.statements.iter().all(|earlier| earlier.any_of[0].topic != Topic::Timing) =>
                {
                    vec![Topic::Timing.is("死亡时")]
                }
                // Whoever swaps one card for another has the old one.
                ("替换" | "交换", _) => {
                    let zones = ["手牌", "牌"].map(|zone| Topic::Zone.of("置于武将牌上", zone));
                    [Topic::Effect.is("获得"), Topic::Effect.is("交换")].into_iter().chain(zones).collect()
                }
                (_, "等量" | "视为") if self.find(0..at, &["伤害"]).is_some() => {
                    vec![Topic::Amount.of("失去体力", "X")]
                }
                (_, "角色" | "主公" | "目标" | "判定牌" | "每回合" | "每轮")
                | ("目标角色" | "当前回合角色" | "受伤角色", _) => {
                    vec![Topic::Audience.is("一名角色")]
                }
                (_, "回合") if self.before(at) == "的" && self.word(at.wrapping_sub(3)) == "其他" => {
                    vec![Topic::Reference.is("其他角色的回合")]
                }
                // The rest are those that are not of the kinds named so far.
                (_, "其余" | "否则") => {
                    let kinds = self
                        .text_facts
                        .statements
                        .iter()
                        .map(|earlier| &earlier.any_of[0])
                        .filter(|fact| fact.is_kind());
                    let opposites = |kind: &Fact| {
                        [
                            Some(Fact::mention(&kind.value, false)),
                            complement(&kind.value).map(|other| Topic::Mention.is(other)),
                        ]
                    };
                    kinds.flat_map(opposites).flatten().collect()
                }
                ("判定结果", _) => vec![Topic::Effect.is("判定")],
                (_, "摸牌数") => vec![Topic::Timing.is("摸牌阶段")],
                (_, "标记") if self.before(at) == "此" => {
                    let earlier = self.text_facts.statements.iter().map(|earlier| &earlier.any_of[0]);
                    earlier.filter(|fact| self.dictionary.is_counted(&fact.value)).cloned().collect()
                }
                (_, "首次") => vec![Topic::Comparison.is("未"), Fact::bound("==", 1)],
                ("再", _) if self.word(at + 1) == "使用" => {
                    vec![Topic::Reference.is("再"), Topic::Change.of("次数", "+1")]
                }
                ("再" | "另", _) => vec![Topic::Reference.is("再")],
                (_, "除") if self.word(at + 1) == ME => vec![Topic::Mention.is("其他")],
                (_, "或" | "和")
                    if ![Kind::Verb, Kind::Name]
                        .iter()
                        .any(|&kind| self.is(at.wrapping_sub(1), kind) && self.is(at + 1, kind)) =>
                {
                    vec![Topic::Connective.is("或")]
                }
                _ => continue,
            };
            self.imply(facts);
        }
    }

    /// 黑色【杀】 asks for both, and 【杀】或【决斗】 for either.
    pub(super) fn connectives(&mut self) {
        let is_kind = |at: usize| self.tokens.get(at).is_some_and(|token| Topic::Mention.is(&token.word).is_kind());
        let joint = |at: usize| {
            let next = (at + 1..at + 4)
                .find(|&next| !["势力", "的", "牌", "或", "和"].contains(&self.word(next)))
                .filter(|&next| is_kind(next))?;
            let how = if self.find(at..next, &["或", "和"]).is_some() { "或" } else { "且" };
            Some((Fact::connective(&self.tokens[at].word, &self.tokens[next].word, how), [at, next]))
        };
        let joints: Vec<_> = (0..self.tokens.len()).filter(|&at| is_kind(at)).filter_map(joint).collect();
        joints.into_iter().for_each(|(fact, places)| self.note([fact], &places));
    }
}
