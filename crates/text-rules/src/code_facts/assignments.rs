//! The facts of changing a mark, a memory or a field of an event.

use super::{Observer, person, subject_of};
use crate::fact::{ME, THEM, Topic};
use crate::rule_tree::{Rule, Term};

const USUAL_DRAW: i32 = 2;

impl Observer<'_> {
    pub(super) fn assignment(&mut self, target: &Term, sign: &str, value: &Term, rule: &Rule) {
        let (span, timing) = (target.span, rule.timing().unwrap_or_default());
        let verbs = match (target.view(), sign) {
            (("mark", [holder, _]), _) => {
                let is_stocked = sign == "=" && value.int().is_some_and(|number| number > 0);
                let sign = if is_stocked { "+" } else { sign };
                let verb = if sign == "+" { "获得标记" } else { "移去" };
                self.may([Topic::Reference.is(verb), Topic::Holding.of(&target.parts[1].head, "有")], span);
                self.value(target);
                return self.deed(true, &[verb], span, |this| {
                    this.may([Topic::Actor.of(verb, person(holder))], span);
                    this.may((sign == "=").then(|| Topic::Amount.of(verb, "所有")), span);
                    if sign == "=" { this.value(value) } else { this.amount(&[verb], value) }
                });
            }
            ((".amount" | ".bonus", _), "+" | "-") => {
                let about = match timing {
                    _ if timing.ends_with("drawing") || timing.ends_with("dealt") => "摸牌数",
                    _ if timing.ends_with("recovering") => "回复值",
                    _ => "伤害",
                };
                self.may_say(Topic::Reference, "伤害", span);
                self.may(target.is(".bonus").then(|| Topic::Reference.of("伤害", "造成")), span);
                let involves_me = rule.conditions.iter().any(|test| test.contains(&|part| part.is("self")));
                self.may(
                    [subject_of(rule)]
                        .into_iter()
                        .chain(involves_me.then_some(ME))
                        .map(|who| Topic::Actor.of(about, who)),
                    span,
                );
                return self.change(about, sign, value);
            }
            ((".amount", _), _) if value.int() == Some(0) => {
                self.may(["改为", "摸"].map(|verb| Topic::Amount.of(verb, "0")), span);
                self.may_say(Topic::Reference, "伤害", span);
                if timing.ends_with("drawing") { "改为 跳过 不能摸" } else { "防止 改为 无效" }
            }
            ((".amount", _), _) if timing.ends_with("drawing") => {
                self.may([Topic::Effect.is("改为"), Topic::Actor.of("摸", subject_of(rule))], span);
                self.amount(&["摸", "改为"], value);
                let more = value.int().map(|count| count.saturating_sub(USUAL_DRAW));
                self.may(more.map(|more| Topic::Change.of("摸牌数", &format!("{more:+}"))), span);
                "摸 改为"
            }
            ((".amount", _), _) => {
                self.may_say(Topic::Reference, "伤害", span);
                let set_to = value.int().filter(|_| !timing.ends_with("recovering"));
                self.may(set_to.map(|amount| Topic::Change.of("伤害", &format!("={amount}"))), span);
                let start = self.code_facts.claims.len();
                self.amount(&["改为"], value);
                self.must([Topic::Effect.is("改为")], span);
                // 至多为1点 says both that it is changed and to what.
                let cap = value.parts.iter().chain([value]).find_map(Term::int);
                for claim in self.code_facts.claims[start..].iter_mut().filter(|claim| claim.required) {
                    claim.any_of.extend(cap.map(|cap| Topic::Amount.of("至多", &cap.to_string())));
                }
                return;
            }
            ((".responses" | ".user_responses", _), "=" | "+") if sign == "=" || self.rule_tree.card.is_none() => {
                let in_all =
                    value.int().filter(|_| sign == "+").map(|more| Term::integer(more.saturating_add(1), value.span));
                let (start, in_all) = (self.code_facts.claims.len(), in_all.as_ref().unwrap_or(value));
                self.amount(&["使用", "打出"], in_all);
                // 需要两张【闪】 has no verb for the number to go with.
                if let Some(claim) = self.code_facts.claims.get_mut(start) {
                    claim.any_of.extend(in_all.int().map(|number| Topic::Number.is(&number.to_string())));
                }
                self.may_say(Topic::Mention, "闪 杀", span);
                self.may(["使用", "打出"].map(|verb| Topic::Object.of("需", verb)), span);
                self.may_say(Topic::Nuance, "依次", span);
                self.may_say(Topic::Effect, "抵消 响应", span);
                self.may(
                    ["使用", "打出"].iter().flat_map(|verb| [ME, THEM].map(|who| Topic::Actor.of(verb, who))),
                    span,
                );
                "使用 打出 抵消"
            }
            ((".cancelled", _), _) if value.name() == Some("false") => "依然生效",
            ((".cancelled" | ".responses", _), _) => "抵消",
            ((".answerable" | ".cancellable", _), _) => {
                self.may_say(Topic::Mention, "闪 无懈可击", span);
                let who =
                    if timing.ends_with("targeted") || timing.ends_with("answering") { subject_of(rule) } else { THEM };
                self.may(["不能响应", "不能使用", "不能抵消"].map(|verb| Topic::Actor.of(verb, who)), span);
                self.may(["不能响应", "不能使用", "不能抵消", "不能打出"].map(|verb| Topic::Effect.is(verb)), span);
                "不能响应 不能使用 不能抵消"
            }
            ((".effective", _), _) => {
                self.may(
                    [Topic::Recipient
                        .of("无效", if timing.ends_with("targeted") && rule.audience() == "self" { ME } else { THEM })],
                    span,
                );
                "无效"
            }
            ((".counted", _), _) => {
                return self.must([Topic::Effect.is("不计入次数"), Topic::Change.of("次数", "无限制")], span);
            }
            ((".card" | ".phase" | ".nature", _), _) => {
                self.value(value);
                self.may((target.is(".card")).then(|| Topic::Amount.of("当", "1")), span);
                "改为 视为 当"
            }
            (("memory" | "var", _), _) => {
                self.opaque(span);
                self.may_say(
                    Topic::Effect,
                    if sign == "-" { "移去 弃置 失去" } else { "获得 获得标记 选择 展示 视为" },
                    span,
                );
                return self.leniently(true, |this| [target, value].into_iter().for_each(|part| this.value(part)));
            }
            _ => {
                self.may([Topic::Number.is("2")], span);
                self.leniently(true, |this| this.value(value));
                return self.opaque(span);
            }
        };
        self.must(verbs.split(' ').map(|verb| Topic::Effect.is(verb)), span);
    }
}
