//! The facts inside an expression: what it mentions, and what it compares.

use sgs_diagnostic::Span;
use sgs_runtime::vocabulary::{Base, Period, Phase};

use super::qualities::{class_spelled_out, kind_in};
use super::{Observer, person};
use crate::fact::{DIRECT, Fact, THEM, Topic};
use crate::rule_tree::{Term, opposite};
use crate::words::{chinese, is_among, measure, this_period};

/// Functions of history, and the verbs that a text recalls them by.
const HISTORY: &[(&str, &str)] = &[
    ("uses", "使用"),
    ("plays", "打出"),
    ("damages", "伤害"),
    ("damage_by", "伤害"),
    ("deaths", "死亡"),
    ("discarded_by", "弃置"),
    ("moves", "获得 失去 置于弃牌堆 弃置 摸"),
    ("invocations", "发动"),
    ("times_invoked", "发动"),
    ("recoverys", "回复"),
    ("hp_losss", "失去体力"),
];

/// Terms that let a text use a word, and do not oblige it to.
const HINTS: &[(&str, &str)] = &[
    ("hand", "手牌"),
    (".from_hand", "手牌"),
    ("cards", "装备区"),
    ("equipped", "装备区 装备牌"),
    ("wears", "装备区"),
    ("delayed_tricks", "判定区"),
    ("all_cards", "区域"),
    ("field", "场上"),
    ("players", "场上"),
    ("others", "场上 其他"),
    ("players_after", "其他"),
    ("pile", "武将牌上"),
    ("suits", "花色"),
    ("materials", "转化 非转化"),
    ("card_names", "牌名"),
    ("name", "牌名"),
    (".targets", "目标数"),
    ("gender", "性别"),
    ("lord", "主公"),
    (".absorbed", "护甲"),
    ("weapon_range", "攻击范围"),
    ("discarded_by", "手牌 手牌数"),
    ("moves", "手牌 装备区 弃牌堆"),
];

/// Terms for which card text has no set phrase.
const ROUNDABOUT: &str = "if ?? moves invocations times_invoked first last .against .winner .cause convert";

/// Terms that add nothing to their parts, or that a text takes for granted.
const PLAIN: &str = "# self actor event item picked list where map any flatten count empty first last concat without mark contains \
    contains_card materials revealed cards_in scope alive owner convert rename distinct total difference unused_generals slots has_slot \
    current_player acting_player * / + - ?? if from_general";

impl Observer<'_> {
    pub(super) fn value(&mut self, term: &Term) {
        self.walk(term, Some(true));
    }

    /// With `either_way`, a text may put the test or its opposite.
    pub(super) fn test(&mut self, test: &Term, either_way: bool) {
        self.walk(test, (!either_way).then_some(true));
    }

    fn of_others_phases(&mut self, span: Span) {
        for phase in Phase::ALL.iter().map(|phase| chinese(phase.spelling())) {
            self.may([Topic::Audience.of(phase, "其他角色"), Topic::Audience.of(phase, "一名角色")], span);
        }
    }

    fn walk(&mut self, term: &Term, holds: Option<bool>) {
        let (span, (head, parts)) = (term.span, term.view());
        if term.ty.base == Base::Player && !term.is("self") {
            self.may(
                [Topic::Mention.is(THEM), Topic::Amount.of("角色", "1")].into_iter().take(if term.is("pick") {
                    1
                } else {
                    2
                }),
                span,
            );
        }
        if term.ty.base == Base::Player
            && (head.starts_with(['.', '@']) || ["actor", "current_player", "lord"].contains(&head))
            || head == "any" && parts[0].ty.base == Base::Player
            || head == "count" && parts[0].ty.base == Base::Player && !parts[0].is("pick")
        {
            self.may([Topic::Party.is("")], span);
        }
        // A text tells the first or second time of something, and not how the past is counted.
        let is_past = |list: &Term| {
            HISTORY.iter().any(|row| row.0 != "discarded_by" && list.unfiltered().0.is(row.0)) || list.is("turns")
        };
        let is_of_past = ["count", "map", "total"].contains(&head) && parts.first().is_some_and(is_past);
        if is_of_past || is_among(head, ROUNDABOUT) {
            self.roundabout();
        }
        if let Some(&(_, words)) = HINTS.iter().find(|row| row.0 == head) {
            self.may_say(Topic::Mention, words, span);
        }
        if let Some((word, holder)) = measure(term) {
            let by_zone = (word == "手牌数").then(|| Topic::Mention.is("手牌"));
            self.claim(word != "点数" && word != "护甲", [Topic::Mention.is(word)].into_iter().chain(by_zone), span);
            self.may([Topic::Owner.of(word, person(holder))], span);
        }
        if let Some(&(_, verbs)) = HISTORY.iter().find(|row| row.0 == head) {
            let facts: Vec<Fact> = verbs.split(' ').map(|verb| Topic::Reference.is(verb)).collect();
            self.claim(facts.len() == 1 && verbs != "发动", facts, span);
        }
        match (head, parts) {
            ("", _) => return self.constant(term, holds),
            // Each was looked at where it was made.
            ("pick" | "each", _) => return,
            ("result", [call]) => {
                if call.is("beats") {
                    let outcomes = holds.map_or(&["赢", "没赢"][..], |won| if won { &["赢"] } else { &["没赢"] });
                    outcomes.iter().for_each(|outcome| self.must([Topic::Mention.is(outcome)], span));
                }
                return;
            }
            ("?", _) => self.opaque(span),
            ("not", [inner]) => {
                let denies_history =
                    inner.is("any") && HISTORY.iter().any(|row| inner.parts[0].unfiltered().0.is(row.0));
                let is_refusal = inner.contains(&|part| part.head.starts_with("ask_"));
                let also = if is_refusal {
                    Topic::Effect.is("选择一项")
                } else {
                    Topic::Comparison.is(if inner.is("any") || inner.is("contains") { "没有" } else { "未" })
                };
                self.claim(
                    (denies_history || is_refusal) && holds == Some(true),
                    [Topic::Comparison.is("未"), also],
                    span,
                );
                return self.walk(inner, holds.map(|holds| !holds));
            }
            ("any", [list, test]) if list.is("result") => return self.walk(test, holds),
            ("any", [list, test]) if list.is("invocations") => {
                return self.leniently(true, |this| [list, test].into_iter().for_each(|part| this.value(part)));
            }
            (".skill", _) => self.may([Topic::Effect.is("发动"), Topic::Reference.is("发动")], span),
            ("armour", _) => self.may_say(Topic::Reference, "护甲", span),
            ("any", [list, _]) if let Some(&(_, verb)) = HISTORY.iter().find(|row| list.unfiltered().0.is(row.0)) => {
                let ways = holds.map_or(vec![true, false], |holds| vec![holds]);
                self.may((holds != Some(false)).then(|| Fact::bound(">=", 1)), span);
                self.may(ways.into_iter().map(|done| Topic::Comparison.of(verb, if done { "有" } else { "未" })), span);
            }
            ("any", [list, test]) if list.ty.base == Base::Player => {
                // "Every one is" and "none is not" are one test, so only a plain "some" is held to its sign.
                let ways = holds.map_or(vec![true, false], |holds| vec![holds]);
                self.may(
                    ways.into_iter().map(|some| Topic::Holding.of("角色", if some { "有" } else { "没有" })),
                    span,
                );
                self.value(list);
                return self.walk(test, holds.filter(|holds| *holds));
            }
            ("contains", [list, who]) if list.is("extremes") => {
                self.may(
                    measure(list.parts[1].parts.get(1).unwrap_or(list))
                        .map(|(word, _)| Topic::Owner.of(word, person(who))),
                    span,
                );
            }
            (".against", _) => {
                self.may([Topic::Mention.is("其他"), Topic::Reference.is("响应"), Topic::Reference.is("使用")], span)
            }
            ("count", [list]) if list.is("equipped") => self.must([Topic::Mention.is("装备区")], span),
            ("damages" | "damage_by", _) => {
                self.may(["造成", "受到"].map(|side| Topic::Reference.of("伤害", side)), span)
            }
            ("skills" | "has_skill" | "own_skills", _) => self.may_say(Topic::Effect, "拥有", span),
            ("+" | "-", [a, b]) if term.ty.base == Base::Int && a.int() != Some(0) && !b.is("hp") => self.opaque(span),
            // `all` is written as "not any that is not".
            ("any", [list, test]) if list.is("picked") => return self.walk(test, holds),
            ("contains", [list, _]) if list.contains(&|part| part.is("picked")) => {
                let facts = if holds == Some(false) {
                    [Topic::Comparison.is("不同"), Topic::Nuance.is("每")].into()
                } else {
                    vec![Topic::Comparison.is("相同")]
                };
                self.must(facts, span);
            }
            ("contains", [list, item]) if !list.is("range") && measure(item).is_some() || item.is("name") => {
                self.may_say(Topic::Comparison, "相同 不同 未", span)
            }
            ("and" | "or", _) => {
                let tests = term.split(head);
                if holds == Some(true) {
                    self.connectives(&tests, if head == "or" { "或" } else { "且" });
                    // A list of kinds can go by one word, such as 坐骑.
                    let is_list = tests.iter().flat_map(|test| test.split("and")).all(|test| kind_in(&test).is_some());
                    let is_list = is_list || tests.iter().any(|test| test.is("contains") || test.is("any"));
                    self.must((head == "or" && !is_list).then(|| Topic::Connective.is("或")), span);
                }
                let start = self.code_facts.claims.len();
                tests.iter().for_each(|part| self.walk(part, holds));
                if let Some(class) = class_spelled_out(&tests).filter(|_| head == "or") {
                    let named = self.code_facts.claims[start..].iter_mut().filter(|claim| claim.required);
                    named.for_each(|claim| claim.any_of.push(Fact::mention(class, holds != Some(false))));
                }
                return;
            }
            ("exists", [inner]) => return self.walk(inner, holds),
            ("is", [subject, quality]) => {
                self.value(subject);
                return if quality.constant { self.constant(quality, holds) } else { self.likeness(quality, holds) };
            }
            ("wounded", _) => self.mention(&["受伤"], holds, term),
            ("dying", _) => self.mention(&["濒死"], holds, term),
            ("in_turn", [who]) if holds == Some(false) && who.is("self") => {
                self.may_say(Topic::Mention, "其他", span);
                self.of_others_phases(span);
                self.must(
                    [
                        Fact::mention("回合内", false),
                        Topic::Reference.is("其他角色的回合"),
                        Topic::Audience.of("出牌阶段", "其他角色"),
                    ],
                    span,
                )
            }
            ("in_turn", [who]) => self.leniently(!who.is("self"), |this| this.mention(&["回合内"], holds, term)),
            ("face_down", _) => self.mention(&["背面朝上"], holds, term),
            ("converted", _) => self.mention(&["转化"], holds, term),
            ("ordinary_trick", _) => self.mention(&["普通锦囊牌"], holds, term),
            ("delayed", _) => self.mention(&["延时锦囊牌"], holds, term),
            ("yin" | "yang", _) => return self.mention(&["阴"], holds.map(|holds| holds == (head == "yin")), term),
            ("reaches", [who, _]) => {
                self.mention(&["攻击范围"], None, term);
                self.may([Topic::Owner.of("攻击范围", person(who))], span);
            }
            (".emptied_hand", _) => {
                let bare = Topic::Holding.of("手牌", if holds == Some(false) { "有" } else { "没有" });
                self.must([Fact::mention("最后的手牌", holds != Some(false)), bare], span);
                self.may([Topic::Mention.is("手牌")], span);
            }
            (".from_hand", _) if term.ty.base == Base::Bool || term.ty.list => {
                self.must(["手牌", "手牌数", "最后的手牌"].map(|word| Topic::Mention.is(word)), span)
            }
            (".from_equipment", _) => self.mention(&["装备区"], Some(true), term),
            ("discarded_by", _) => {
                // Nothing else is discarded in the discard phase.
                let is_plain = self.rule_tree.rules.iter().any(|rule| rule.timing() == Some("after discard_phase"));
                self.claim(!is_plain, ["手牌", "手牌数", "最后的手牌"].map(|word| Topic::Mention.is(word)), span);
            }
            (".direct", _) => {
                self.may([Topic::Mention.is(DIRECT), Topic::Reference.is("使用"), Topic::Reference.is("目标")], span)
            }
            (".targets", _) => self.may_say(Topic::Reference, "目标 成为 指定", span),
            (".use" | ".card", _) => self.may_say(Topic::Reference, "使用 目标", span),
            ("in_phase" | "happened_in", [_, phase]) => {
                if let Some(name) = phase.name().filter(|_| holds != Some(false)) {
                    self.may([Topic::Audience.of(chinese(name), "你")], span);
                    return self.must([Topic::Mention.is(chinese(name)), Topic::Timing.is(chinese(name))], span);
                }
                return self.walk(phase, holds);
            }
            ("empty" | "wears", [_, ..]) => self.holding(term, holds),
            (likeness @ ("alike" | "unlike"), _) => {
                let [same, different] = if likeness == "alike" { ["相同", "不同"] } else { ["不同", "相同"] };
                let words = holds.map_or(vec![same, different], |holds| vec![if holds { same } else { different }]);
                self.must(words.into_iter().map(|word| Topic::Comparison.is(word)), span);
            }
            ("crosses", [total, goal]) => {
                self.must(goal.int().map(|goal| Fact::bound(">=", goal)), span);
                self.must(
                    Period::ALL
                        .get(total.number as usize)
                        .filter(|period| **period != Period::Game)
                        .map(|period| Topic::Duration.is(this_period(period.spelling()))),
                    span,
                );
                return self.may_say(Topic::Nuance, "首次", span);
            }
            ("first_time" | "nth_time", [period, ..]) => {
                if head == "nth_time" {
                    self.opaque(span);
                }
                self.leniently(true, |this| this.value(period));
                return self.may_say(Topic::Nuance, "首次 每", span);
            }
            ("was_picked", [_, period, ..]) => {
                self.roundabout();
                self.leniently(true, |this| this.value(period));
                return self.must([Fact::limit("每名角色", 1), Topic::Comparison.is("未")], span);
            }
            ("min" | "max", [_, bound] | [bound, _]) if bound.int().is_some() => {
                let word = if head == "min" { "至多" } else { "至少" };
                self.claim(
                    head == "min" || bound.number > 0,
                    [Topic::Amount.of(word, &bound.number.to_string())],
                    span,
                );
            }
            ("min" | "max", _) => {
                self.roundabout();
                return self.leniently(parts.iter().all(|part| part.is("count")), |this| {
                    parts.iter().for_each(|part| this.value(part))
                });
            }
            ("current_phase" | "current_player", _) => self.of_others_phases(span),
            ("contains", [range, _]) if range.is("range") && holds == Some(true) => {
                for (sign, bound) in [">=", "<="].into_iter().zip(range.parts.iter()) {
                    self.must(bound.int().map(|bound| Fact::bound(sign, bound)), span);
                }
            }
            ("range", [low, high]) => self.may(
                [(">=", low), ("<=", high)]
                    .into_iter()
                    .filter_map(|(sign, bound)| Some(Fact::bound(sign, bound.int()?))),
                span,
            ),
            ("#", _) => self.claim((2..10).contains(&term.number), [Topic::Number.is(&term.number.to_string())], span),
            ("count", [list]) if list.is("cards") || list.is("all_cards") => {
                self.must([Topic::Mention.is("牌数")], span)
            }
            ("extremes", [.., least]) => {
                self.must([Topic::Comparison.is(if least.name() == Some("true") { "最少" } else { "最多" })], span)
            }
            ("memory", _) => {
                self.may_say(Topic::Nuance, "记录", span);
                return self.may(
                    Period::ALL
                        .get(term.number as usize)
                        .map(|period| Topic::Duration.is(this_period(period.spelling()))),
                    span,
                );
            }
            ("can_target" | "can_use" | "can_contest" | "can_place" | "can_discard" | "can_play", _) => {
                self.may_say(Topic::Effect, if head == "can_target" { "成为" } else { "" }, span);
                if head == "can_target" && self.rule_tree.card.is_some() {
                    self.offering(span, false, THEM, |_| {});
                }
                self.may(
                    parts.iter().any(|part| part.name() == Some("true")).then(|| Topic::Change.of("距离", "无限制")),
                    span,
                );
                return parts
                    .iter()
                    .for_each(|part| self.leniently(part.ty.base != Base::Name, |this| this.value(part)));
            }
            (sign, [left, right]) if opposite(sign).is_some() => self.comparison(term, left, right, holds),
            _ if head.starts_with(['.', '@']) || is_among(head, PLAIN) || measure(term).is_some() => {}
            _ if HINTS.iter().chain(HISTORY).any(|row| row.0 == head) => {}
            _ => self.opaque(span),
        }
        if head == "distinct" {
            self.may_say(Topic::Comparison, "相同 不同", span);
        }
        self.may_say(
            Topic::Nuance,
            if head == "difference" {
                "之差"
            } else if head == "total" {
                "之和"
            } else {
                ""
            },
            span,
        );
        // A text may put a bound or a sum in other numbers than the code does.
        let is_restated = opposite(head).is_some() || ["+", "-", "*", "%", "range"].contains(&head);
        for part in parts {
            self.leniently(part.int().is_some_and(|number| is_restated || head == "/" && number == 2), |this| {
                this.value(part)
            });
        }
    }
}
