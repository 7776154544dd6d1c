//! The facts of effects, picks and assignments.

use sgs_runtime::vocabulary::Base;

use super::Observer;
use super::values::range_words;
use crate::behaviour::{Rule, Term};
use crate::fact::{Fact, ME, THEM, Topic};
use crate::words::chinese;

/// An effect; its verbs, with the conventional one first and `?` if a text may leave it unsaid; and what each
/// argument is: the `a`ctor, `r`ecipient, `n`umber, `c`ards, or a `v`alue to mention.
const EFFECTS: &[(&str, &str, &str)] = &[
    ("damage", "伤害", "arnv"),
    ("transfer", "转移", "r"),
    ("redirect", "转移", "r"),
    ("lose_hp", "失去体力", "an"),
    ("recover", "回复", "an"),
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
    ("extra_turn", "? 额外回合", "a"),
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
    ("random", "?", "v"),
    ("shuffled", "?", "v"),
    ("refuse", "?", ""),
];

pub(super) fn person(who: &Term) -> &'static str {
    if who.is("self") { ME } else { THEM }
}

pub(super) fn subject_of(rule: &Rule) -> &'static str {
    if rule.audience() == "self" { ME } else { THEM }
}

impl Observer<'_> {
    pub(super) fn effect(&mut self, call: &Term, rule: &Rule) {
        let (span, (name, parts)) = (call.span, call.view());
        if name == "prevent" {
            let is_damage = parts
                .first()
                .is_some_and(|event| matches!(event.ty.base, Base::Event(record) if record.name() == "damage"));
            let verbs = if is_damage || rule.timing().is_some_and(|timing| timing.ends_with("_hp")) {
                "防止 改为 转移"
            } else {
                "取消 无效 跳过 改为 防止"
            };
            return self.must(verbs.split(' ').map(|verb| Topic::Effect.is(verb)), span);
        }
        let Some(&(_, verbs, roles)) = EFFECTS.iter().find(|row| row.0 == name) else {
            self.conduct.opaque.push(span);
            return self.leniently(true, |this| parts.iter().for_each(|part| this.value(part)));
        };
        let mut verbs: Vec<&str> = verbs.split(' ').collect();
        let is_virtual = name != "supply" || parts[0].constant;
        let is_said = verbs.extract_if(.., |verb| *verb == "?").count() == 0 && is_virtual
            || name == "put_away" && parts[0].is("pick");
        let from_others = |cards: &Term| cards.contains(&|part| part.is("pick") && part.parts[0] != parts[0]);
        match (name, parts) {
            ("recover", [_, amount]) if matches!(amount.view(), ("-", [_, hp]) if hp.is("hp")) => {
                verbs = vec!["回复至"]
            }
            ("gain" | "put_pile", [_, cards, ..])
                if cards.contains(&|part| part.is("pile")) || name == "put_pile" && rule.does(&["gain"]) =>
            {
                verbs.push("交换")
            }
            ("gain", [_, cards]) if from_others(cards) => verbs.push("交给"),
            ("retrial", _) => verbs.push("打出"),
            _ => {}
        }
        self.claim(is_said && !verbs.is_empty(), verbs.iter().map(|verb| Topic::Effect.is(verb)), span);
        self.may(verbs.iter().map(|verb| Topic::Reference.is(verb)), span);
        self.may(
            ["造成", "受到"].into_iter().filter(|_| name == "damage").map(|side| Topic::Reference.of("伤害", side)),
            span,
        );
        let actor = parts.first().filter(|_| roles.starts_with('a')).cloned().unwrap_or(Term::leaf(
            "self",
            Base::Player.one(),
            span,
        ));
        if !roles.starts_with('a') {
            self.may(
                verbs
                    .iter()
                    .map(|verb| Topic::Actor.of(verb, ME))
                    .chain(
                        verbs
                            .iter()
                            .filter(|_| {
                                rule.audience() != "self" && rule.subject.is_some()
                                    || rule.shared
                                    || self.is_card
                                    || name != "skip"
                            })
                            .map(|verb| Topic::Actor.of(verb, THEM)),
                    )
                    .collect::<Vec<_>>(),
                span,
            );
        }
        for (role, part) in roles.chars().zip(parts) {
            match role {
                'a' if part.name() == Some("none") => self.may([Topic::Mention.is("无来源")], span),
                'a' | 'r' => {
                    let topic = if role == 'a' { Topic::Actor } else { Topic::Recipient };
                    let people = if part.is("if") { [ME, THEM] } else { [person(part); 2] };
                    self.may(verbs.iter().flat_map(|verb| people.map(|who| topic.of(verb, who))), part.span);
                    self.value(part);
                }
                'n' if verbs == ["回复至"] => self.amount(&verbs, &part.parts[0]),
                'n' => self.amount(&verbs, part),
                'c' => self.cards(&verbs, &actor, part),
                _ => self.value(part),
            }
        }
        self.surroundings(call);
    }

    /// What a text may say about an effect besides its verb and its arguments.
    fn surroundings(&mut self, call: &Term) {
        let (span, (name, parts)) = (call.span, call.view());
        let flag = |index: usize| parts.get(index).and_then(Term::name) == Some("true");
        let (effects, mentions, spoken_of) = match name {
            "use" => ("视为 当 指定", "", "使用 目标"),

            "ask_helpers" => ("选择一项", "", "依次"),
            "random" | "shuffled" => ("", "", "随机"),
            "put_top" | "put_bottom" => ("", "", "任意顺序 其余"),
            "supply" => ("使用 打出", "", ""),
            "judge" | "retrial" => ("", "", "判定牌 原"),
            "contest" | "beats" | "compare_cards" => ("", "赢 没赢", "拼点牌"),
            "draw_up_to" | "adjust_hand" => ("", "手牌 手牌数", ""),
            "change_general" => ("", "体力值 体力上限", ""),
            "peek" | "reveal" | "deck_cards" => (
                if name == "reveal" { "置于弃牌堆" } else { "" },
                if flag(parts.len() - 1) { "牌堆底" } else { "牌堆顶" },
                "其余",
            ),
            "put_equipment" | "place" => ("", "装备区 判定区 场上", ""),
            "put_delayed" | "abolish_judgement_zone" | "restore_judgement_zone" => ("", "判定区", ""),
            "set_kingdom" => ("", "势力", ""),
            "redirect" | "add_target" | "remove_target" => ("", "", "目标"),
            "refuse" => ("无效", "", ""),
            _ => ("", "", ""),
        };
        self.may_say(Topic::Effect, effects, span);
        self.may_say(Topic::Mention, mentions, span);
        self.may_say(Topic::Reference, spoken_of, span);
        self.may_say(Topic::Nuance, spoken_of, span);
        match name {
            "use" | "ask_use" | "supply" | "ask_helpers" => {
                self.may(["使用", "打出", "视为"].map(|verb| Topic::Amount.of(verb, "1")), span);
                if name.ends_with("use") {
                    // Against a named target the distance is no limit anyway.
                    let is_aimed = parts.get(2).is_some_and(|on| !on.is("list"));
                    self.claim(!is_aimed && flag(3), flag(3).then(|| Topic::Change.of("距离", "无限制")), span);
                    self.may((!flag(4)).then(|| Topic::Effect.is("不计入次数")), span);
                }
                if name == "use" && !flag(5) {
                    self.must(["不能抵消", "不能响应"].map(|verb| Topic::Effect.is(verb)), span);
                    self.may([Topic::Mention.is("无懈可击")], span);
                }
                self.may((name == "ask_use").then(|| Topic::Object.of("需", "使用")), span);
                if name == "supply" {
                    self.may(["使用", "打出", "视为"].map(|verb| Topic::Actor.of(verb, ME)), span);
                }
                if name == "ask_helpers" {
                    self.may([Topic::Actor.of("打出", THEM)], span);
                    self.claim(
                        parts[0].unfiltered().0.is("others"),
                        parts[0].unfiltered().0.is("others").then(|| Topic::Mention.is("其他")),
                        span,
                    );
                }
                if name == "ask_helpers" || name == "ask_use" {
                    self.offers.push((span, false));
                }
            }
            "skip" => {
                self.may([Topic::Duration.is("本回合")], span);
                match parts[0].name() {
                    Some(phase) => self.must([Topic::Object.of("跳过", chinese(phase))], span),
                    None => self.conduct.opaque.push(span),
                }
            }
            "ask_play" => self.may([Topic::Object.of("需", "打出")], span),
            "draw_up_to" => self.may([Topic::Comparison.is("<X"), Topic::Owner.of("手牌数", person(&parts[0]))], span),
            "share_out" => self.may(
                ["任意", "1"]
                    .map(|amount| Topic::Amount.of("角色", amount))
                    .into_iter()
                    .chain([Topic::Recipient.of("交给", THEM)]),
                span,
            ),
            "gain_armour" => self.may([Topic::Amount.of("至多", "5")], span),
            _ => {}
        }
    }

    pub(super) fn amount(&mut self, verbs: &[&str], amount: &Term) {
        let words = self.amount_words(amount);
        // So much for each point is said either with 1点 in the timing or with an X.
        let as_many = verbs.iter().map(|verb| Topic::Amount.of(verb, "X"));
        if amount.is(".amount") && !verbs.is_empty() {
            self.must([Topic::Repetition.is("")].into_iter().chain(as_many).collect::<Vec<_>>(), amount.span);
        }
        let facts = verbs.iter().flat_map(|verb| words.iter().map(|word| Topic::Amount.of(verb, word)));
        self.claim(
            !verbs.is_empty()
                && amount.int().is_some()
                && (amount.int() != Some(1) || verbs != ["打出"] && verbs != ["获得标记"]),
            facts.collect::<Vec<_>>(),
            amount.span,
        );
        self.value(amount);
    }

    pub(super) fn cards(&mut self, verbs: &[&str], actor: &Term, cards: &Term) {
        let span = cards.span;
        let each = |topic: Topic, words: &[String]| -> Vec<Fact> {
            verbs.iter().flat_map(|verb| words.iter().map(|word| topic.of(verb, word))).collect()
        };
        let words = |all: &str| all.split(' ').map(String::from).collect::<Vec<_>>();
        let is_fresh = cards.is("pick") && !self.spent.contains(&cards.number);
        let (pool, amounts) = match cards.view() {
            ("pick", [_, pool, low, high]) => {
                self.spent.push(cards.number);
                let amounts = match (low.int(), high.int()) {
                    (Some(low), Some(high)) => range_words(low, high),
                    _ if low.is("count") && low.parts[0] == *pool => words("所有 X"),
                    _ if low == high => self.amount_words(low),
                    (Some(least @ 2..), _) => vec![format!("至少{least}")],
                    _ => words("任意 至多X"),
                };
                (pool, amounts)
            }
            ("result", [call]) if call.is("deck_cards") => (cards, self.amount_words(&call.parts[0])),
            _ if ["hand", "cards", "all_cards", "equipped"].contains(&cards.view().0) => (cards, words("所有")),
            _ => (cards, words("所有 1 X 2 任意")),
        };
        let is_counted = is_fresh
            && cards.parts[2..].iter().all(|bound| bound.int().is_some())
            && amounts != ["1"]
            && amounts != ["任意"];
        self.claim(is_counted, each(Topic::Amount, &amounts), span);

        let (source, tests) = pool.unfiltered();
        self.may((amounts != ["1"] && !tests.is_empty()).then(|| Topic::Comparison.is("相同")), span);
        let names = |kinds: &[Base], words: &[&str]| {
            let narrows =
                |part: &Term| part.constant && (kinds.contains(&part.ty.base) || words.contains(&&*part.head));
            tests.iter().any(|test| test.contains(&narrows))
        };
        // Only equipment is ever anywhere but the hand, so for other cards 牌 and 手牌 are the same.
        let is_in_hand = names(&[Base::Name], &["basic", "trick"]) && !names(&[], &["equipment"]);
        let zones = match source.view().0 {
            "hand" | "cards" if is_in_hand => "手牌 牌",
            "hand" => "手牌",
            "cards" => "牌",
            "all_cards" => "区域",
            "equipped" => "装备区",
            "delayed_tricks" => "判定区",
            "field" => "场上",
            _ => "牌 手牌 场上 装备区",
        };
        let is_whole = pool == cards;
        let is_said = (is_fresh || is_whole) && !zones.contains(' ') && (zones != "牌" || tests.is_empty());
        let mut facts = each(Topic::Zone, &words(zones));
        facts.extend((zones != "牌" && !zones.contains(' ')).then(|| Topic::Mention.is(zones)));
        self.claim(is_said, facts, span);

        match source.view() {
            ("hand" | "cards" | "all_cards" | "equipped" | "delayed_tricks", [owner]) => {
                let facts = each(Topic::Owner, &words(person(owner)));
                let is_said = is_fresh
                    && person(owner) != person(actor)
                    && verbs.iter().any(|verb| ["弃置", "获得"].contains(verb));
                self.claim(is_said, facts, span);
            }
            _ => self.may(each(Topic::Owner, &words("你 其")), span),
        }
        self.value(cards);
    }

    pub(super) fn pick(&mut self, pick: &Term, rule: &Rule) {
        let ("pick", [chooser, pool, low, high]) = pick.view() else { return self.conduct.opaque.push(pick.span) };
        let span = pick.span;
        self.may_say(Topic::Effect, "选择 指定", span);
        self.may_say(Topic::Reference, "选择 指定", span);
        self.value(chooser);
        self.conduct.opaque.extend((pick.ty.base == Base::Int).then_some(span));
        if pick.ty.base == Base::Player {
            let amounts = match (low.int(), high.int()) {
                (Some(low), Some(high)) => range_words(low, high),
                (Some(least @ 2..), _) => vec![format!("至少{least}")],
                _ => ["X", "至多X", "任意"].map(String::from).into(),
            };
            self.players_picked += high.int().unwrap_or(1).min(99);
            self.picked_together += high.int().unwrap_or(1).min(99);
            let is_said = [low, high].iter().any(|bound| bound.int().is_some_and(|number| number > 1));
            self.claim(is_said, amounts.iter().map(|amount| Topic::Amount.of("角色", amount)), span);
            self.may(
                [Topic::Amount.of("角色", &self.picked_together.to_string()), Topic::Mention.is(THEM)]
                    .into_iter()
                    .filter(|_| !is_said),
                span,
            );
            self.may_say(Topic::Nuance, if self.players_picked > 1 { "另" } else { "" }, span);
            let (source, tests) = pool.unfiltered();
            // Nobody contests, gives to or reaches themselves.
            let is_implied =
                rule.does(&["beats", "contest"]) || tests.iter().any(|test| test.contains(&|part| part.is("self")));
            if source.is("others") {
                self.claim(!is_implied, [Topic::Mention.is("其他")], span);
            }
        }
        self.leniently(pool.is("list"), |this| this.value(pool));
        self.leniently(low != high, |this| [low, high].into_iter().for_each(|bound| this.value(bound)));
    }

    pub(super) fn assignment(&mut self, target: &Term, sign: &str, value: &Term, rule: &Rule) {
        let (span, timing) = (target.span, rule.timing().unwrap_or_default());
        let verbs = match (target.view(), sign) {
            (("mark", [holder, _]), _) => {
                let verb = if sign == "+" { "获得标记" } else { "移去" };
                self.must([Topic::Effect.is(verb)], span);
                self.may([Topic::Actor.of(verb, person(holder)), Topic::Reference.is(verb)], span);
                self.may((sign == "=").then(|| Topic::Amount.of(verb, "所有")), span);
                self.value(target);
                return if sign == "=" { self.value(value) } else { self.amount(&[verb], value) };
            }
            ((".amount" | ".bonus", _), "+" | "-") => {
                let about = match timing {
                    _ if timing.ends_with("drawing") || timing.ends_with("dealt") => "摸牌数",
                    _ if timing.ends_with("recovering") => "回复值",
                    _ => "伤害",
                };
                self.may_say(Topic::Reference, "伤害", span);
                self.may([Topic::Actor.of(about, subject_of(rule))], span);
                return self.change(about, sign, value);
            }
            ((".amount", _), _) => {
                self.may_say(Topic::Reference, "伤害", span);
                self.amount(&["改为"], value);
                "改为"
            }
            ((".responses" | ".user_responses", _), "=") => {
                self.amount(&["使用", "打出"], value);
                self.may_say(Topic::Mention, "闪 杀", span);
                self.may(["使用", "打出"].map(|verb| Topic::Object.of("需", verb)), span);
                self.may_say(Topic::Nuance, "依次", span);
                self.may_say(Topic::Effect, "抵消 响应", span);
                self.may(
                    ["使用", "打出"].iter().flat_map(|verb| [ME, THEM].map(|who| Topic::Actor.of(verb, who))),
                    span,
                );
                "使用 打出"
            }
            ((".cancelled", _), _) if value.name() == Some("false") => "依然生效",
            ((".cancelled" | ".responses", _), _) => "抵消",
            ((".answerable" | ".cancellable", _), _) => {
                self.may_say(Topic::Mention, "闪 无懈可击", span);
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
            ((".counted", _), _) => "不计入次数",
            ((".card" | ".phase" | ".nature", _), _) => {
                self.value(value);
                "改为 视为"
            }
            (("memory" | "var", _), _) => {
                self.conduct.opaque.push(span);
                return self.leniently(true, |this| [target, value].into_iter().for_each(|part| this.value(part)));
            }
            _ => return self.conduct.opaque.push(span),
        };
        self.must(verbs.split(' ').map(|verb| Topic::Effect.is(verb)), span);
    }

    pub(super) fn change(&mut self, about: &str, sign: &str, value: &Term) {
        let (sign, size) = match (value.view(), value.int()) {
            (_, Some(number)) if number < 0 => {
                (if sign == "+" { "-" } else { "+" }, Term::integer(number.saturating_neg(), value.span))
            }
            (("-", [zero, size]), _) if zero.int() == Some(0) => ("-", size.clone()),
            _ => (sign, value.clone()),
        };
        let facts: Vec<Fact> =
            self.amount_words(&size).iter().map(|word| Topic::Change.of(about, &format!("{sign}{word}"))).collect();
        self.must(facts, value.span);
        self.value(&size);
    }
}
