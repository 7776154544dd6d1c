//! One effect, as a verb phrase with no subject.

use sgs_diagnostic::{Text, text};
use sgs_prelude::Builtin;
use sgs_runtime::vocabulary::Base;

use super::{Writer, Written, joined, plain};
use crate::rule_tree::Term;

/// The effects that happen, and that nobody is said to do unless they have the choice.
pub(super) const SUBJECTLESS: [&str; 3] = ["prevent", "put_delayed", "refuse"];

/// The effects that only work out a value, which is worded where it is used.
pub(super) const SILENT: &str = "deck_cards replace_event random random_one shuffled create create_from_general \
    one_of_each_class one_of_each_suit one_of_each_slot withdraw_general unseal_answers";

/// Who does it, or none for whoever is acting.
pub(super) fn doer(call: &Term) -> Option<&Term> {
    match (call.builtin(), &call.parts[..]) {
        (Some(Builtin::Show), [cards, _]) if cards.is("pick") => cards.parts.first(),
        (Some(Builtin::Show), [cards, _])
            if cards.is("result") && ["gain", "draw"].contains(&cards.parts[0].view().0) =>
        {
            doer(&cards.parts[0])
        }
        (
            Some(
                Builtin::Prevent
                | Builtin::Swap
                | Builtin::Tag
                | Builtin::Untag
                | Builtin::Suppress
                | Builtin::SuppressOptional,
            ),
            _,
        ) => None,
        (_, parts) => match call.patterns().iter().find(|pattern| call.suits(pattern)).or(call.patterns().first()) {
            // With no doer of its own, it is done by whoever picks what it is done to.
            Some(pattern) => match pattern.doer() {
                Some(doer) => parts.get(doer),
                None => parts
                    .iter()
                    .map(|part| if part.is("each") { &part.parts[0] } else { part })
                    .find(|part| part.is("pick"))?
                    .parts
                    .first(),
            },
            None => parts.first().filter(|first| first.ty.base == Base::Player),
        },
    }
}

impl Writer {
    pub(super) fn doer_of(&mut self, call: &Term) -> Written {
        doer(call).map_or(Ok(plain("you", "你")), |who| self.person(who))
    }

    pub(super) fn effect(&mut self, call: &Term) -> Written {
        let said = self.verb_phrase(call)?;
        self.handled(call);
        self.done.push(call.clone());
        Ok(said)
    }

    /// What `use`, `ask_use` or `rider` says of its card, each as an adjective: 无距离限制.
    pub(super) fn riders(&mut self, call: &Term) -> Written {
        let (mut said, is_rider) = (Vec::new(), call.is("rider"));
        let parameters = call.builtin().map_or(&[][..], |builtin| builtin.entry().parameters);
        for (parameter, value) in parameters.iter().zip(call.parts.iter()) {
            let (words, when) = match parameter.name {
                "any_distance" => (plain("with no distance limit", "无距离限制"), true),
                "counted" if is_rider => (plain("that does not count toward the limit", "不计入次数"), false),
                "counted" => (plain("that counts toward the limit", "计入次数"), true),
                "cancellable" => (plain("that cannot be cancelled", "不能被抵消"), false),
                "answerable" => (plain("that cannot be answered", "不能被响应"), false),
                "bonus" if value.int() != Some(0) => {
                    said.push(self.say("with {0} more damage", "伤害+{0}", &[value])?);
                    continue;
                }
                _ => continue,
            };
            match value.name() {
                Some(truth) => said.extend(((truth == "true") == when).then_some(words)),
                None => {
                    let test = self.condition(&if when { value.clone() } else { value.negated() })?;
                    said.push(text!("{words} if {test}", "在{test}时{words}"; words, test));
                }
            }
        }
        Ok(joined(said, " and ", "且"))
    }

    fn use_of_card(&mut self, call: &Term) -> Written {
        let [who, card, on, ..] = &call.parts[..] else { return Err(call.span) };
        let (materials, name) = match card.view() {
            ("convert", [cards, name]) => (Some(self.cards(cards, Some(who))?), Some(name)),
            _ if card.ty.base == Base::Name => (None, Some(card)),
            _ => (None, None),
        };
        let on = match on.view() {
            ("list", []) => Text::default(),
            ("extremes" | "where" | "others", _) if call.is("ask_use") => {
                self.group(on).map(|group| text!(" on a {group}", "对一名{group}"; group))?
            }
            _ => self.say(" on {0}", "对{0}", &[on])?,
        };
        let notes = self.riders(call)?;
        let notes = if notes.zh.is_empty() { notes } else { text!(" {notes}", "{notes}的"; notes) };
        let Some(name) = name else {
            let card = self.cards(card, Some(who))?;
            return Ok(text!("use {card}{notes}{on}", "{on}使用{notes}{card}"; card, on, notes));
        };
        let name = self.card_named(name)?;
        let how = if call.is("use") { plain("count as using", "视为") } else { plain("use", "") };
        Ok(match materials {
            Some(cards) => {
                text!("use {cards} as a {name}{notes}{on}", "将{cards}当{notes}{name}{on}使用"; cards, name, on, notes)
            }
            None => text!("{how} a {name}{notes}{on}", "{how}{on}使用一张{notes}{name}"; how, name, on, notes),
        })
    }

    /// Some arguments have better words than the effect's own pattern gives them.
    fn verb_phrase(&mut self, call: &Term) -> Written {
        let is = |flag: &Term, name: &str| flag.name() == Some(name);
        let (en, zh) = match call.view() {
            ("draw", [_, count])
                if count.is("count")
                    && matches!(count.parts[0].view(), ("result", [last]) if self.done.last() == Some(last)) =>
            {
                ("draw as many cards", "摸等量的牌")
            }
            ("place", [_, card]) if card.contains(&|part| part.name() == Some("equipment")) => {
                ("put {1} in {0}'s empty slot", "将{1}置入{0}的空装备栏")
            }
            ("put_top", [cards]) if cards.is("pick") && cards.parts[3].int() != Some(1) => {
                ("put {0} on top of the deck in any order", "将{0}以任意顺序置于牌堆顶")
            }
            ("put_bottom", [cards]) if cards.is("pick") && cards.parts[3].int() != Some(1) => {
                ("put {0} under the deck in any order", "将{0}以任意顺序置于牌堆底")
            }
            ("put_delayed", [who, card]) if is_next_in_line(who) && card.is(".card") => (
                "move it to the judgement zone of the next character who can be its target",
                "将此牌移至下一名可以成为其目标的角色的判定区",
            ),
            ("resemble", [_, general]) if general.is("general") => {
                ("take your own general's kingdom and gender", "将势力和性别变更为与武将牌相同")
            }
            ("resemble", [_, general]) if self.named.contains(general) => {
                ("take its kingdom and gender", "将势力和性别变更为与之相同")
            }
            ("remove_target", [who, _])
                if who.is("pick") && who.parts[1].is(".targets") && who.parts[3].int() == Some(1) =>
            {
                ("cancel one of its targets", "取消其中一个目标")
            }
            ("add_target", [who, _])
                if who.contains(&|part| part.is("can_target") && part.parts[3].name() == Some("true")) =>
            {
                ("make {0} a target too, at any distance", "令{0}也成为此牌的目标（无距离限制）")
            }
            ("poll", [_, those, answer]) => {
                self.polls.push((those.clone(), answer.clone()));
                return Ok(text!("say in turn whether they choose {answer}", "依次选择是否{answer}"));
            }
            ("put_away", [cards]) if cards.is("pick") && cards.parts[1].is("pile") => ("remove {0}", "移去{0}"),
            ("swap", [one, cards, another, theirs, _])
                if cards.head == theirs.head
                    && cards.parts[..] == [one.clone()]
                    && theirs.parts[..] == [another.clone()] =>
            {
                match cards.view().0 {
                    "hand" => ("have {0} and {2} swap hands", "令{0}与{2}交换手牌"),
                    "equipped" => ("have {0} and {2} swap equipment", "令{0}与{2}交换装备区里的牌"),
                    _ => return Err(call.span),
                }
            }
            (name @ ("peek" | "reveal"), [.., count, bottom]) => {
                let (verb, cards) = (
                    if name == "peek" { plain("look at", "观看") } else { plain("reveal", "亮出") },
                    self.of_deck(count, bottom)?,
                );
                return Ok(text!("{verb} {cards}", "{verb}{cards}"; verb, cards));
            }
            ("use" | "ask_use", _) => return self.use_of_card(call),
            ("tag", [_, _, period, sticky]) => {
                let period = if is(period, "game") { Text::default() } else { self.period(period)? };
                let kept = if is(sticky, "true") { Text::default() } else { plain("until it next moves", "移动前") };
                let (tagging, span) = (
                    self.phrase("mark {0} as {1}", "将{0}记为{1}牌", call)
                        .map(|text| Text { zh: text.zh.replace("牌牌", "牌"), ..text })?,
                    joined([period, kept], ", ", ""),
                );
                let span = if span.zh.is_empty() { span } else { text!(" ({span})", "（{span}有效）"; span) };
                return Ok(text!("{tagging}{span}", "{tagging}{span}"; tagging, span));
            }
            ("show", [cards, _]) if cards.is("result") && cards.parts[0].is("deck_cards") => ("reveal {0}", "亮出{0}"),
            ("remove_target", [who, _]) if who.is("each") && who.parts[0].is(".targets") => {
                self.named.push(who.clone());
                return Ok(plain("cancel all its targets", "取消此牌的所有目标"));
            }
            ("move_table_card", [_, cards, to]) if !cards.is("table_cards") || !to.is("players") => {
                let card = self.out_of(Some(plain("a", "一")), cards, None)?;
                let to = if to.is("players") {
                    Text::default()
                } else {
                    self.group(to).map(|group| text!(" to a {group}", "至一名{group}的对应区域"; group))?
                };

                return Ok(text!("move {card}{to}", "移动{card}{to}"; card, to));
            }
            ("exchange_any", [who, own, theirs]) => {
                let own = self.out_of(Some(plain("any number of", "任意")), own, Some(who))?;
                let theirs = self.out_of(Some(plain("as many", "等量")), theirs, Some(who))?;
                return Ok(text!("exchange {own} for {theirs}", "用{own}交换{theirs}"; own, theirs));
            }
            ("untag", _) => ("take the mark {1} off {0}", "令{0}不再是{1}牌"),
            ("suppress", [who, skill, _]) if who.is("self") && is(skill, &self.name) => {
                ("make this skill not work {2}", "令此技能{2}失效")
            }
            ("suppress", _) => ("make {0}'s {1} not work {2}", "令{0}的{1}{2}失效"),
            ("suppress_optional", _) => {
                ("make {0}'s skills that are not compulsory not work {1}", "令{0}的非锁定技{1}失效")
            }
            ("show", [_, period]) if !is(period, "none") => ("leave {0} face up {1}", "{1}明置{0}"),
            ("look", [_, _, period]) if !is(period, "none") => ("see {1} {2}", "{2}可以观看{1}"),
            ("share_out", [_, _, among]) if !among.is("players") => {
                let (cards, among) =
                    (self.phrase("share {1} out", "将{1}分配", call)?, self.group(among).map(super::english::plural)?);
                return Ok(text!("{cards} among any {among}", "{cards}给任意{among}"; cards, among));
            }
            ("change_general", _) => ("change general to {1}", "将武将牌替换为{1}"),
            ("compare_cards", _) => ("compare {1} with {3} of {2}", "用{1}与{2}的{3}拼点"),
            ("set_chained", [_, chained]) if !chained.constant && !chained.negated().is("chained") => {
                return Err(chained.span);
            }
            (verb @ ("abolish_slot" | "restore_slot"), [_, slot]) if !slot.constant => match verb {
                "abolish_slot" => ("abolish {1}", "废除{1}"),
                _ => ("restore {1}", "恢复{1}"),
            },
            ("supply", [card, _]) if card.is("convert") => {
                return self.say("use or play {0} as a {1}", "将{0}当{1}使用或打出", &[&card.parts[0], &card.parts[1]]);
            }
            ("supply", [card, _])
                if card.is("pick") && card.ty.base == Base::Card && !self.done.iter().any(|call| call.is("play")) =>
            {
                ("use or play {0}", "使用或打出{0}")
            }
            ("supply", [card, _]) if card.ty.base == Base::Name => {
                let how = if self.timing.ends_with("to_use") {
                    plain("using", "使用")
                } else {
                    plain("using or playing", "使用或打出")
                };
                return self
                    .card_named(card)
                    .map(|card| text!("count as {how} a {card}", "视为{how}一张{card}"; how, card));
            }
            ("gain_random", [who, pool, count]) => {
                let some = Term::new("random", vec![pool.clone(), count.clone()], pool.ty, call.span);
                let mut cards = self.cards(&Term::new("result", vec![some], pool.ty, call.span), Some(who))?;
                cards.zh = cards.zh.replace("随机", "");
                return Ok(text!("take {cards}", "随机获得{cards}"; cards));
            }
            ("ask_play", [_, _, count, _]) if count.head.ends_with("responses") || count.int() == Some(1) => {
                ("play a {1}", "打出一张{1}")
            }
            ("ask_play", _) => ("play {2} {1}", "依次打出{2}张{1}"),
            ("ask_helpers", [helpers, card]) => {
                let (helpers, card) = (self.group(helpers)?, self.names(card)?);
                return Ok(
                    text!("ask each {helpers} in turn to play a {card}", "令{helpers}依次选择是否打出一张{card}"; helpers, card),
                );
            }
            ("supply", [card, _])
                if card.is("result") || self.named.contains(card) && self.done.iter().any(|call| call.is("play")) =>
            {
                ("count as having used or played it", "视为使用或打出之")
            }
            ("prevent", _) if self.is_about_damage() => ("prevent that damage", "防止此伤害"),
            ("prevent", _) if self.timing == "when targeted" => ("cancel that target", "取消此目标"),
            ("prevent", _) if self.timing == "when using" => ("make that card void", "令此牌无效"),
            ("prevent", [event]) => {
                let verb = if ["turn", "turn_phase"].contains(&super::fields::record_of(event)) {
                    plain("skip", "跳过")
                } else {
                    plain("prevent", "防止")
                };
                let is_use = ["use", "targeting"].contains(&super::fields::record_of(event));
                let event = if self.timing == "before chaining" {
                    plain("it", "此次横置")
                } else if self.timing == "before turning_over" {
                    plain("it", "此次翻面")
                } else {
                    self.value(event)?
                };
                return Ok(if is_use {
                    text!("make {event} void", "令{event}无效"; event)
                } else {
                    text!("{verb} {event}", "{verb}{event}"; verb, event)
                });
            }
            ("set_chained", [_, chained]) if chained.negated().is("chained") => {
                ("become chained, or unchained", "横置或重置")
            }
            _ => return self.predicate(self.pattern_for(call).ok_or(call.span)?, call),
        };
        self.phrase(en, zh, call)
    }

    /// From a pattern whose slots are the parts of a call, by position.
    fn phrase(&mut self, en: &str, zh: &str, call: &Term) -> Written {
        self.fill(&call.pattern(zh, en).ok_or(call.span)?, call)
    }
}

/// Whether it is the first character after this one whom a card can target, or else this one again.
fn is_next_in_line(who: &Term) -> bool {
    let ("??", [next, _]) = who.view() else { return false };
    let ("first", [line]) = next.view() else { return false };
    matches!(line.view(), ("where", [all, test]) if all.is("players_after") && test.is("can_target"))
}
