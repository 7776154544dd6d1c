//! The facts inside an expression: what it mentions, and what it compares.

use sgs_runtime::value::UNLIMITED;
use sgs_runtime::vocabulary::{Base, Period};

use super::Observer;
use super::effects::person;
use crate::behaviour::{Term, mirrored, opposite};
use crate::fact::{Fact, THEM, Topic};
use crate::words::{chinese, measure, this_period};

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
    ("equipped", "装备区"),
    ("wears", "装备区"),
    ("delayed_tricks", "判定区"),
    ("all_cards", "区域"),
    ("field", "场上"),
    ("players", "场上"),
    ("others", "场上 其他"),
    ("players_after", "其他"),
    ("pile", "武将牌上"),
    ("suits", "花色"),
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

/// Terms that add nothing to their parts, or that a text takes for granted.
const PLAIN: &str = "# self actor event item picked list where map any flatten count empty first last concat without mark contains \
    contains_card materials revealed cards_in scope alive owner convert rename distinct total difference unused_generals slots has_slot \
    current_player * / + - ?? if from_general";

pub(super) fn range_words(low: i32, high: i32) -> Vec<String> {
    match (low, high) {
        _ if low == high => vec![low.to_string()],
        (0 | 1, UNLIMITED) => vec!["任意".into()],
        (_, UNLIMITED) => vec![format!("至少{low}")],
        _ => vec![format!("至多{high}")],
    }
}

impl Observer<'_> {
    pub(super) fn amount_words(&mut self, amount: &Term) -> Vec<String> {
        let per_point = amount.contains(&|part| part.is(".amount") || part.is(".change") || part.is(".from_hand"));
        if per_point {
            self.may([Topic::Repetition.is("")], amount.span);
        }
        match amount.view() {
            ("#", _) => vec![amount.number.to_string()],
            // So much for each of something.
            ("*", [each, _] | [_, each]) if each.int().is_some() => vec![each.number.to_string()],
            ("/", _) => vec!["一半".into(), "X".into()],
            ("if" | "??", parts) => {
                parts.iter().filter(|part| part.ty.base == Base::Int).flat_map(|part| self.amount_words(part)).collect()
            }
            ("count", [list]) if list.is("pick") => vec!["X".into(), "任意".into()],
            ("count", [list]) if list.is("where") => vec!["X".into(), "1".into()],
            (".responses" | ".user_responses", _) => vec!["1".into()],
            _ if per_point => vec!["X".into(), "1".into()],
            _ => vec!["X".into()],
        }
    }

    pub(super) fn value(&mut self, term: &Term) {
        self.walk(term, Some(true));
    }

    /// With `either_way`, a text may put the test or its opposite.
    pub(super) fn test(&mut self, test: &Term, either_way: bool) {
        self.walk(test, (!either_way).then_some(true));
    }

    fn mention(&mut self, words: &[&str], holds: Option<bool>, term: &Term) {
        let ways = holds.map_or(vec![true, false], |holds| vec![holds]);
        self.must(
            words.iter().flat_map(|word| ways.iter().map(|&way| Fact::mention(word, way))).collect::<Vec<_>>(),
            term.span,
        );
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
            ("?", _) => self.conduct.opaque.push(span),
            ("not", [inner]) => {
                let denies_history =
                    inner.is("any") && HISTORY.iter().any(|row| inner.parts[0].unfiltered().0.is(row.0));
                let is_refusal = inner.contains(&|part| part.head.starts_with("ask_"));
                let also = if is_refusal {
                    Topic::Effect.is("选择一项")
                } else {
                    Topic::Comparison.is(if inner.is("any") { "没有" } else { "未" })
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
            ("any", [list, _]) if ["uses", "plays"].contains(&list.view().0) => {
                let verb = if list.is("uses") { "使用" } else { "打出" };
                let ways = holds.map_or(vec![true, false], |holds| vec![holds]);
                self.may(ways.into_iter().map(|done| Topic::Comparison.of(verb, if done { "有" } else { "未" })), span);
            }
            ("count", [list]) if list.is("equipped") => self.must([Topic::Mention.is("装备区")], span),
            ("damages" | "damage_by", _) => {
                self.may(["造成", "受到"].map(|side| Topic::Reference.of("伤害", side)), span)
            }
            ("skills" | "has_skill" | "own_skills", _) => self.may_say(Topic::Effect, "拥有", span),
            ("+" | "-", [a, b]) if term.ty.base == Base::Int && a.int() != Some(0) && !b.is("hp") => {
                self.conduct.opaque.push(span)
            }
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
            ("and" | "or" | "exists", _) => return parts.iter().for_each(|part| self.walk(part, holds)),
            ("is", [subject, quality]) => {
                self.value(subject);
                return if quality.constant { self.constant(quality, holds) } else { self.likeness(quality) };
            }
            ("wounded", _) => self.mention(&["受伤"], holds, term),
            ("dying", _) => self.mention(&["濒死"], holds, term),
            ("in_turn", [who]) => self.leniently(!who.is("self"), |this| this.mention(&["回合内"], holds, term)),
            ("face_down", _) => self.leniently(true, |this| this.mention(&["背面朝上"], holds, term)),
            ("converted", _) => self.mention(&["转化"], holds, term),
            ("ordinary_trick", _) => self.mention(&["普通锦囊牌"], holds, term),
            ("delayed", _) => self.mention(&["延时锦囊牌"], holds, term),
            ("yin" | "yang", _) => return self.mention(&["阴"], holds.map(|holds| holds == (head == "yin")), term),
            ("reaches", [who, _]) => {
                self.mention(&["攻击范围"], None, term);
                self.may([Topic::Owner.of("攻击范围", person(who))], span);
            }
            (".emptied_hand", _) => self.mention(&["最后的手牌"], holds, term),
            (".from_equipment", _) => self.mention(&["装备区"], Some(true), term),
            ("discarded_by", _) => {
                self.must(["手牌", "手牌数", "最后的手牌"].map(|word| Topic::Mention.is(word)), span);
            }
            (".direct" | ".use" | ".card", _) => self.may_say(Topic::Reference, "使用 目标", span),
            ("in_phase" | "happened_in", [_, phase]) => {
                if let Some(name) = phase.name().filter(|_| holds != Some(false)) {
                    self.may([Topic::Audience.of(chinese(name), "你")], span);
                    return self.must([Topic::Mention.is(chinese(name)), Topic::Timing.is(chinese(name))], span);
                }
                return self.walk(phase, holds);
            }
            ("empty" | "wears", [list, ..]) => {
                let is_empty = holds.map(|holds| holds == (head == "empty"));
                let is_plain = head == "wears"
                    || ["hand", "equipped", "pile", "cards", "all_cards", "delayed_tricks"].contains(&list.view().0);
                if is_empty != Some(false) {
                    let facts = [
                        Topic::Comparison.is("没有"),
                        Topic::Comparison.is("未"),
                        Fact::bound("==", 0),
                        Topic::Mention.is("最后的手牌"),
                    ];
                    self.claim(is_empty.is_some() && is_plain, facts, span);
                }
                if let ("hand", [holder]) = list.view() {
                    self.may([Topic::Mention.is("手牌数"), Topic::Owner.of("手牌数", person(holder))], span);
                }
                if list.is("hand") && is_empty == Some(true) {
                    self.must(["手牌", "手牌数", "最后的手牌"].map(|word| Topic::Mention.is(word)), span);
                }
            }
            ("was_picked", _) => return self.must([Fact::limit("每名角色", 1)], span),
            ("min" | "max", [_, bound] | [bound, _]) if bound.int().is_some() => {
                self.must(
                    [Topic::Amount.of(if head == "min" { "至多" } else { "至少" }, &bound.number.to_string())],
                    span,
                );
            }
            ("range", [low, high]) => {
                self.may(
                    low.int()
                        .map(|low| Fact::bound(">=", low))
                        .into_iter()
                        .chain(high.int().map(|high| Fact::bound("<=", high))),
                    span,
                );
            }
            ("extremes", [.., least]) => {
                self.must([Topic::Comparison.is(if least.name() == Some("true") { "最少" } else { "最多" })], span)
            }
            ("memory", _) => {
                return self.may(
                    Period::ALL
                        .get(term.number as usize)
                        .map(|period| Topic::Duration.is(this_period(period.spelling()))),
                    span,
                );
            }
            ("can_target" | "can_use" | "can_contest" | "can_place" | "can_discard" | "can_play", _) => {
                self.may_say(Topic::Effect, if head == "can_target" { "成为" } else { "" }, span);
                self.offers.extend((head == "can_target" && self.is_card).then_some((span, false)));
                self.may(
                    parts.iter().any(|part| part.name() == Some("true")).then(|| Topic::Change.of("距离", "无限制")),
                    span,
                );
                return self.leniently(true, |this| parts.iter().for_each(|part| this.value(part)));
            }
            (sign, [left, right]) if opposite(sign).is_some() => self.comparison(term, left, right, holds),
            _ if head.starts_with(['.', '@'])
                || PLAIN.split(' ').any(|plain| plain == head)
                || measure(term).is_some() => {}
            _ if HINTS.iter().chain(HISTORY).any(|row| row.0 == head) => {}
            _ => self.conduct.opaque.push(span),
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
        parts.iter().for_each(|part| self.value(part));
    }

    /// A card that is like another in some way.
    fn likeness(&mut self, quality: &Term) {
        let word = match quality.ty.base {
            Base::Suit => "花色",
            Base::Colour => "颜色",
            Base::Class => "类别",
            Base::Name => "牌名",
            _ => "",
        };
        self.may_say(Topic::Mention, word, quality.span);
        self.may_say(Topic::Comparison, "相同 不同", quality.span);
        self.value(quality);
    }

    fn constant(&mut self, term: &Term, holds: Option<bool>) {
        let (span, word) = (term.span, chinese(&term.head));
        match term.ty.base {
            _ if &*term.head == "none" => {}
            Base::Period => self.claim(&*term.head != "game", [Topic::Duration.is(this_period(&term.head))], span),
            Base::Reason => self.must([Topic::Reference.is(word), Topic::Timing.is(&format!("{word}牌后"))], span),
            Base::Zone => self.may([Fact::mention(word, true)], span),
            Base::Nature if word == "普通" && holds == Some(true) => self.may([Fact::mention(word, true)], span),
            Base::Slot if word.ends_with("坐骑") => self.mention(&[word, "坐骑"], holds, term),
            Base::Name => {
                let card = self.program.names.iter().find(|card| *card.name == *term.head);
                match card.and_then(|card| Some((card.parent?, card.nature))) {
                    // 火【杀】 is 【火杀】.
                    Some((parent, nature)) => {
                        self.mention(&[word, &self.program.symbols[nature].name], holds, term);
                        self.may([Topic::Mention.is(&self.program.names[parent].name)], span);
                    }
                    None if card.is_some_and(|card| card.slot.is_some()) => {
                        self.may([true, false].map(|way| Fact::mention(word, way)), span)
                    }
                    None => self.mention(&[word], holds, term),
                }
            }
            Base::Tag if !word.ends_with(['技', '牌']) => self.may([Fact::mention(word, true)], span),
            Base::Skill if word == self.name => {}
            Base::Bool | Base::Role => self.may([Fact::mention(word, true)], span),
            kind => {
                self.mention(&[word], holds, term);
                let measure =
                    [(Base::Suit, "花色"), (Base::Colour, "颜色"), (Base::Class, "类别"), (Base::Kingdom, "势力")]
                        .into_iter()
                        .find(|row| row.0 == kind);
                self.may(measure.map(|row| Topic::Mention.is(row.1)), span);
            }
        }
    }

    fn comparison(&mut self, whole: &Term, left: &Term, right: &Term, holds: Option<bool>) {
        let (span, sign) = (whole.span, whole.view().0);
        let signs = match holds {
            Some(true) => vec![sign],
            Some(false) => opposite(sign).into_iter().collect(),
            None => [sign].into_iter().chain(opposite(sign)).collect(),
        };
        if left.ty.base != Base::Int {
            let differs = signs.contains(&"!=");
            self.may(differs.then(|| Topic::Comparison.is("未")), span);
            if left.head == right.head && measure(left).is_some() {
                self.must(
                    signs
                        .iter()
                        .map(|sign| Topic::Comparison.is(if *sign == "==" { "相同" } else { "不同" }))
                        .collect::<Vec<_>>(),
                    span,
                );
            } else if !right.is("self") {
                self.may_say(Topic::Comparison, "相同 不同", span);
            }
            if left.is(".winner") {
                self.may_say(Topic::Mention, "赢 没赢", span);
            } else if left.is("gender") && differs {
                self.must([Topic::Mention.is("异性"), Topic::Mention.is("性别")], span);
            } else if right.is("self") && differs && !left.is("lord") {
                self.must([Topic::Mention.is("其他")], span);
            }
            return;
        }
        let name_of = |side: &Term| measure(side).map(|(word, holder)| (word, holder.is("self")));
        let mut facts = Vec::new();
        for sign in signs {
            let mirror = mirrored(sign).unwrap_or(sign);
            match (left.int(), right.int(), name_of(left), name_of(right)) {
                (_, Some(number), ..) => facts.extend(bounds(sign, number, left)),
                (Some(number), ..) => facts.extend(bounds(mirror, number, right)),
                (.., Some((one, _)), Some((other, _))) if one != other => {
                    facts.extend(
                        [format!("{one}{sign}{other}"), format!("{other}{mirror}{one}"), format!("{sign}X")]
                            .map(|value| Topic::Comparison.is(&value)),
                    );
                }
                (.., Some((word, mine)), Some((_, theirs))) if mine != theirs => {
                    facts.push(Topic::Comparison.is(&format!("{word}{}你", if mine { mirror } else { sign })));
                    self.may_say(Topic::Comparison, "最多 最少", span);
                }
                _ => facts.extend(
                    [sign, mirror]
                        .into_iter()
                        .take(if name_of(left).is_some() && name_of(right).is_some() { 2 } else { 1 })
                        .map(|sign| Topic::Comparison.is(&format!("{sign}X"))),
                ),
            }
        }
        self.may_say(Topic::Comparison, if ["==", "!="].contains(&sign) { "相同 不同" } else { "" }, span);
        let is_public = |side: &Term| {
            measure(side).is_some()
                || side.is("mark")
                || side.is(".amount")
                || side.is("count") && !side.parts[0].is("distinct") && !side.parts[0].is("extremes")
        };
        let is_private =
            whole.contains(&|part| ["memory", "var", "picked", "result", "invocations"].contains(&part.view().0));
        let is_trivial = right.int() == Some(0) && !left.is("hp") || left.is("armour");
        self.claim(
            is_public(left) && !is_private && !is_trivial && (right.int().is_some() || measure(right).is_some()),
            facts,
            span,
        );
    }
}

fn bounds(sign: &str, number: i32, of: &Term) -> Vec<Fact> {
    let mut facts = vec![Fact::bound(sign, number)];
    // Nobody else is nearer than 1, and nothing is fewer than none.
    if of.head.ends_with("distance") && facts[0] == Fact::bound("<=", 1) {
        facts.push(Fact::bound("==", 1));
    }
    if facts[0] == Fact::bound("==", 0) || facts[0] == Fact::bound("<=", 0) && !of.is("hp") {
        facts.extend([Topic::Comparison.is("没有"), Topic::Comparison.is("未")]);
    }
    facts
}
