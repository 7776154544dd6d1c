//! The facts of an effect: its verb, and what each argument is to it.

use sgs_runtime::vocabulary::Base;

use super::{Observer, person, subject_of};
use crate::fact::{Fact, ME, THEM, Topic};
use crate::rule_tree::{Rule, Term};

/// An effect; its verbs, with the conventional one first and `?` if a text may leave it unsaid; and what each
/// argument is: the `a`ctor, `r`ecipient, `n`umber, `c`ards, or a `v`alue to mention.
const EFFECTS: &[(&str, &str, &str)] = &[
    ("damage", "伤害", "arnv"),
    ("transfer", "转移", "r"),
    ("redirect", "转移", "r"),
    ("lose_hp", "失去体力", "an"),
    ("recover", "回复", "an"),
    ("recover_to", "回复至", "an"),
    ("gain_max_hp", "加体力上限", "an"),
    ("lose_max_hp", "减体力上限", "an"),
    ("gain_armour", "护甲", "an"),
    ("lose_armour", "护甲", "an"),
    ("die", "死亡", "a"),
    ("draw", "摸", "an"),
    ("draw_up_to", "摸至", "an"),
    ("adjust_hand", "调整至", "an"),
    ("discard", "弃置", "ac"),
    ("gain", "获得", "ac"),
    ("give", "交给", "acr"),
    ("share_out", "交给", "acv"),
    ("recast", "重铸", "ac"),
    ("put_away", "? 置于弃牌堆 移去 弃置", "c"),
    ("put_top", "置于牌堆顶", "c"),
    ("put_bottom", "置于牌堆底", "c"),
    ("put_pile", "置于武将牌上", "acv"),
    ("put_equipment", "置于 移动", "rc"),
    ("put_delayed", "置于 移动", "rc"),
    ("place", "移动 置于", "rc"),
    ("put_face_down", "扣置", "ac"),
    ("destroy", "销毁", "c"),
    ("swap", "交换", "acrc"),
    ("swap_seats", "交换", "ar"),
    ("peek", "观看", "an"),
    ("look", "观看", "ac"),
    ("show", "展示", "cv"),
    ("reveal", "亮出", "n"),
    ("use", "使用", "avr"),
    ("ask_use", "使用", "avr"),
    ("ask_play", "打出", "avn"),
    ("ask_helpers", "打出", "vv"),
    ("play", "打出", "ac"),
    ("retrial", "代替", "ac"),
    ("supply", "视为", "v"),
    ("add_target", "增加目标 成为 指定", "r"),
    ("remove_target", "取消 减", "r"),
    ("judge", "判定", "a"),
    ("contest", "拼点", "ar"),
    ("beats", "拼点", "ar"),
    ("compare_cards", "拼点", "avrv"),
    ("replace_event", "改为", ""),
    ("skip", "跳过", "v"),
    ("extra_turn", "额外回合", "a"),
    ("turn_over", "翻面 复原", "a"),
    ("set_chained", "横置 复原", "a"),
    ("gain_skill", "获得技能", "av"),
    ("lose_skill", "失去技能", "av"),
    ("switch", "切换", "a"),
    ("abolish_slot", "废除", "av"),
    ("abolish_judgement_zone", "废除", "a"),
    ("restore_slot", "恢复", "av"),
    ("restore_judgement_zone", "恢复", "a"),
    ("change_general", "代替 变更", "a"),
    ("set_kingdom", "? 变更", "av"),
    ("deck_cards", "?", "n"),
    ("create", "?", "vv"),
    ("tag", "?", "vvv"),
    ("random", "?", "vv"),
    ("shuffled", "?", "v"),
    ("refuse", "?", ""),
];

impl Observer<'_> {
    pub(super) fn effect(&mut self, call: &Term, rule: &Rule) {
        let (span, (name, parts)) = (call.span, call.view());
        if name == "prevent" {
            let is_damage = parts
                .first()
                .is_some_and(|event| matches!(event.ty.base, Base::Event(record) if record.name() == "damage"));
            let verbs = if is_damage || rule.timing().is_some_and(|timing| timing.ends_with("_hp")) {
                "防止 改为 转移"
            } else if rule.timing() == Some("when recovering") {
                self.may_say(Topic::Mention, "体力值", span);
                self.may([Topic::Actor.of("不能回复", subject_of(rule))], span);
                "防止 不能回复 取消 无效 改为"
            } else {
                "取消 无效 跳过 改为 防止"
            };
            return self.must(verbs.split(' ').map(|verb| Topic::Effect.is(verb)), span);
        }
        let Some(&(_, verbs, roles)) = EFFECTS.iter().find(|row| row.0 == name) else {
            self.unknown(span);
            return self.leniently(true, |this| parts.iter().for_each(|part| this.value(part)));
        };
        let mut verbs: Vec<&str> = verbs.split(' ').collect();
        let is_virtual = name != "supply" || parts[0].constant;
        let is_said = verbs.extract_if(.., |verb| *verb == "?").count() == 0 && is_virtual
            || name == "put_away" && parts[0].is("pick");
        let from_others = |cards: &Term| {
            cards.contains(&|part| part.is("pick") && part.ty.base == Base::Card && part.parts[0] != parts[0])
        };
        match (name, parts) {
            ("recover", [_, amount]) if amount.is("lost_hp") => {
                self.may(
                    [
                        Topic::Mention.is("体力上限"),
                        Topic::Mention.is("已损失的体力值"),
                        Topic::Amount.of("回复", "X"),
                        Topic::Amount.of("回复", "所有"),
                    ],
                    span,
                );
                return self.must(["回复", "回复至"].map(|verb| Topic::Effect.is(verb)), span);
            }

            ("gain" | "put_pile", [_, cards, ..])
                if cards.contains(&|part| part.is("pile")) || name == "put_pile" && rule.does(&["gain"]) =>
            {
                verbs.extend(["交换", "代替"])
            }
            ("gain", [_, cards]) if cards.is("result") && cards.parts[0].is("deck_cards") => verbs.push("摸"),
            ("gain", [_, cards]) if from_others(cards) => verbs.push("交给"),
            ("give", [_, cards, to]) if to.is("self") && !cards.is("pick") => verbs.push("获得"),
            ("retrial", _) => verbs.push("打出"),
            _ => {}
        }
        let start = self.code_facts.claims.len();
        self.deed(is_said, &verbs, span, |this| this.arguments(call, &verbs, roles, rule));
        if let Some(change) = as_change(call, rule) {
            let claims = self.code_facts.claims[start..].iter_mut().filter(|claim| claim.required);
            claims.take(if name == "draw" { 2 } else { 1 }).for_each(|claim| claim.any_of.push(change.clone()));
            self.may((name == "draw").then(|| Topic::Actor.of("摸牌数", person(&parts[0]))), span);
        }
        self.may(verbs.iter().map(|verb| Topic::Reference.is(verb)), span);
        self.surroundings(call, rule);
    }

    fn arguments(&mut self, call: &Term, verbs: &[&str], roles: &str, rule: &Rule) {
        let (span, (name, parts)) = (call.span, call.view());
        let actor = parts.first().filter(|_| roles.starts_with('a')).cloned().unwrap_or(Term::player("self", span));
        if !roles.starts_with('a') {
            let doers: &[&str] = match name {
                "skip" if self.rule_tree.aim.is_some() => &[THEM],
                "skip" | "supply" if rule.subject.is_some() => &[subject_of(rule)],
                "skip" | "supply" => &[ME],
                _ => &[ME, THEM],
            };
            self.may(verbs.iter().flat_map(|verb| doers.iter().map(|who| Topic::Actor.of(verb, who))), span);
        }
        for (role, part) in roles.chars().zip(parts) {
            match role {
                'a' if part.name() == Some("none") => self.may([Topic::Mention.is("无来源")], span),
                'a' | 'r' => {
                    let topic = if role == 'a' { Topic::Actor } else { Topic::Recipient };
                    let is_either =
                        part.is("if") || part.is(".winner") || part.is("each") && includes_self(&part.parts[0]);
                    // On a card, the text leaves a delayed trick's holder unsaid, and may call the user the target.
                    let is_either = is_either
                        || self.rule_tree.card.is_some_and(|card| card.delayed && name == "judge")
                        || part.is("self")
                            && self.rule_tree.aim.is_some()
                            && rule.timing().is_none()
                            && self
                                .rule_tree
                                .rules
                                .iter()
                                .any(|reply| reply.audience() != "self" && reply.subject.is_some());
                    // 你横置一名角色 is 你令其横置.
                    let people = if is_either || name == "set_chained" { [ME, THEM] } else { [person(part); 2] };
                    for verb in verbs {
                        // To take a card that its owner picks is to be given it.
                        let topic = match (name, *verb, role) {
                            ("gain", "交给", _) | ("give", "获得", 'a') => Topic::Recipient,
                            ("give", "获得", _) => Topic::Actor,
                            _ => topic,
                        };
                        self.may(people.map(|who| topic.of(verb, who)), part.span);
                    }
                    self.value(part);
                }
                'v' if name == "skip"
                    && part.name().is_some_and(|phase| super::surroundings::is_about_phase(rule, phase)) =>
                {
                    self.leniently(true, |this| this.value(part))
                }
                'n' => self.amount(verbs, part),
                'c' => self.cards(verbs, &actor, part),
                _ => {
                    let kinds = self
                        .kinds_in(std::slice::from_ref(part), Fact::is_kind)
                        .into_iter()
                        .filter(|_| part.ty.base == Base::Name);
                    self.may(
                        kinds
                            .flat_map(|kind| verbs.iter().map(move |verb| Topic::Kind.of(verb, &kind)))
                            .collect::<Vec<_>>(),
                        span,
                    );
                    self.value(part);
                }
            }
        }
    }
}

/// The modifier that an effect amounts to.
fn as_change(call: &Term, rule: &Rule) -> Option<Fact> {
    match call.view() {
        ("add_target", _) => Some(Topic::Change.of("目标数", "+1")),
        ("draw", [_, more]) if matches!(rule.timing()?, "at draw_phase" | "when drawing" | "after drawing") => {
            Some(Topic::Change.of("摸牌数", &more.int().map_or("+X".into(), |more| format!("+{more}"))))
        }
        _ => None,
    }
}

/// Whether a text may name the owner among these characters.
fn includes_self(list: &Term) -> bool {
    match list.view() {
        ("self", _) => true,
        ("list" | "concat", parts) => parts.iter().any(includes_self),
        ("where", [all, test]) => {
            all.is("players") && test.split("or").iter().any(|test| test.is("==") && test.parts[1].is("self"))
        }
        _ => false,
    }
}
