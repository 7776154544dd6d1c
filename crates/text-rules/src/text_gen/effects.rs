//! One effect, as a verb phrase with no subject.

use sgs_diagnostic::{Text, text};
use sgs_prelude::Builtin;

use super::patterns::pattern_for;
use super::{Writer, Written, joined, plain};
use crate::rule_tree::Term;

/// The effects that happen, and that nobody is said to do unless they have the choice.
pub(super) const SUBJECTLESS: [&str; 3] = ["prevent", "put_delayed", "refuse"];

/// Who does it, or none for whoever is acting.
pub(super) fn doer(call: &Term) -> Option<&Term> {
    match (call.builtin(), &call.parts[..]) {
        (Some(Builtin::Show), [cards, _]) if cards.is("pick") => cards.parts.first(),
        (Some(Builtin::Show), [cards, _]) if cards.is("result") && cards.parts[0].is("gain") => doer(&cards.parts[0]),
        (Some(Builtin::Prevent | Builtin::Swap), _) => None,
        (_, parts) => match pattern_for(call).or_else(|| call.patterns().first().cloned()) {
            Some(pattern) => parts.get(pattern.doer()?),
            None => parts.first(),
        },
    }
}

impl Writer {
    /// From a pattern whose slots are the parts of a term, by position.
    fn phrase(&mut self, en: &str, zh: &str, term: &Term) -> Written {
        self.fill(&term.pattern(zh, en).ok_or(term.span)?, term)
    }

    /// Some arguments have better words than the effect's own pattern gives them.
    pub(super) fn effect(&mut self, call: &Term) -> Written {
        let is = |flag: &Term, name: &str| flag.name() == Some(name);
        let (en, zh) = match call.view() {
            ("draw", [_, count]) if count.is("count") && count.parts[0].is("result") => {
                ("draw as many cards", "摸等量的牌")
            }
            ("place", [_, card]) if card.contains(&|part| part.name() == Some("equipment")) => {
                ("put {1} in an empty slot of {0}", "将{1}置入{0}的空装备栏")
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
            ("use" | "ask_use", [_, card, on, far, counted, last, bonus, rest @ ..])
                if is(counted, "false") && bonus.int() == Some(0) && rest.iter().all(|rider| is(rider, "true")) =>
            {
                let (card, is_virtual) = (self.names(card)?, call.is("use"));
                let on = match on.view().0 {
                    "list" => Text::default(),
                    "extremes" => self.group(on).map(|group| text!(" on a {group}", "对一名{group}"; group))?,
                    _ => self.phrase(" on {2}", "对{2}", call)?,
                };
                let far = is(far, "true").then(|| plain(" with no distance limit", "无距离限制"));
                let sure = (is_virtual && is(last, "false")).then(|| plain(" that cannot be cancelled", "不能被抵消"));
                let notes = joined(far.into_iter().chain(sure), "", "且");
                let link = if notes.zh.is_empty() { "" } else { "的" };
                let how = if is_virtual { plain("count as using", "视为") } else { plain("use", "") };
                return Ok(
                    text!("{how} a {card}{notes}{on}", "{how}{on}使用一张{notes}{link}{card}"; how, card, on, notes),
                );
            }
            ("ask_play", [.., count]) if count.head.ends_with("responses") => ("play a {1}", "打出一张{1}"),
            ("ask_helpers", [helpers, card]) => {
                let (helpers, card) = (self.group(helpers)?, self.names(card)?);
                return Ok(
                    text!("ask each {helpers} in turn to play a {card}", "令{helpers}依次选择是否打出一张{card}"; helpers, card),
                );
            }
            ("supply", [card, _]) if card.is("result") => ("count as having used or played it", "视为使用或打出此牌"),
            ("prevent", _) if self.is_about_damage() => ("prevent that damage", "防止此伤害"),
            ("prevent", _) if self.timing == "when targeted" => ("cancel that target", "取消此目标"),
            ("prevent", _) if self.timing == "when using" => ("make that card void", "令此牌无效"),
            ("set_chained", [_, chained]) if chained.negated().is("chained") => {
                ("become chained, or unchained", "横置或重置")
            }
            ("abolish_slot", [_, slot]) if slot.is("pick") && slot.parts[1].is("slots") => {
                ("abolish an equipment slot", "废除一个装备栏")
            }
            _ => return self.predicate(pattern_for(call).ok_or(call.span)?, call),
        };
        self.phrase(en, zh, call)
    }

    /// A change to the event or to a mark.
    pub(super) fn assignment(&mut self, target: &Term, sign: &str, value: &Term) -> Written {
        let (timing, is_false) = (self.timing.as_str(), value.name() == Some("false"));
        let (is_drawing, is_recovery) =
            (timing.ends_with("drawing") || timing.ends_with("dealt"), timing.ends_with("recovering"));
        let (en, zh) = match (target.view().0, sign) {
            ("mark", "+") => ("gain {0} “{1}” marks", "获得{0}枚“{1}”标记"),
            ("mark", "-") => ("remove {0} “{1}” marks", "移去{0}枚“{1}”标记"),
            (".amount", "+") if is_drawing => ("draw {0} more cards", "多摸{0}张牌"),
            (".amount", "-") if is_drawing => ("draw {0} fewer", "少摸{0}张牌"),
            (".amount", "+") if is_recovery => ("raise the recovery by {0}", "令回复值+{0}"),
            (".amount", "-") if is_recovery => ("lower the recovery by {0}", "令回复值-{0}"),
            (".amount", "+") if self.is_about_damage() => ("raise that damage by {0}", "令此伤害+{0}"),
            (".amount", "-") if self.is_about_damage() => ("lower that damage by {0}", "令此伤害-{0}"),
            (".amount", "=") if self.is_about_damage() => ("change that damage to {0}", "令此伤害改为{0}点"),
            (".bonus", "+") => ("raise its damage by {0}", "令此牌的伤害+{0}"),
            (".responses", "=") => {
                ("make the target need {0} cards for each answer", "令此牌的目标每次需依次使用或打出{0}张牌才能响应")
            }
            (".user_responses", "=") => {
                ("make its user need {0} cards for each answer", "令此牌的使用者每次需依次打出{0}张牌才能响应")
            }
            (".cancelled", "=") if is_false => ("make that card take effect anyway", "令此牌依然生效"),
            (".cancelled", "=") if value.constant || value.contains(&|part| part.is(".responses")) => {
                ("cancel that card", "抵消此牌")
            }
            (".answerable", "=") if is_false => ("make that card unanswerable", "令此牌不能被响应"),
            (".cancellable", "=") if is_false => ("make that card uncancellable", "令此牌不能被抵消"),
            (".effective", "=")
                if is_false && timing.ends_with("targeted") && !self.named.iter().any(|named| named.is(".target")) =>
            {
                ("make that card have no effect on you", "令此牌对你无效")
            }
            (".counted", "=") if is_false => ("make that card not count toward its limit", "令此牌不计入次数"),
            (".source", "=") if value.is("self") => ("become its source", "成为此伤害的来源"),
            (".card", "=") if value.is("rename") => return self.phrase("change it to {1}", "将之改为{1}", value),
            (".phase", "=") => ("change it to a {0}", "将之改为{0}"),
            ("memory", "=") if value.name() == Some("none") => {
                return self.names(target).map(|name| text!("forget {name}", "清除{name}"; name));
            }
            ("memory", "=")
                if self
                    .named
                    .last()
                    .is_some_and(|last| last == value || value.is("first") && value.parts[0] == *last) =>
            {
                return self.names(target).map(|name| text!("note it as {name}", "将之记为{name}"; name));
            }
            _ => return Err(target.span),
        };
        let parts = [value].into_iter().chain(target.parts.get(1)).cloned().collect();
        let text = self.phrase(en, zh, &Term::new("list", parts, value.ty, value.span))?;
        Ok(if value.int() == Some(1) { Text { en: text.en.replace("” marks", "” mark"), ..text } } else { text })
    }
}

/// Whether it is the first character after this one whom a card can target, or else this one again.
fn is_next_in_line(who: &Term) -> bool {
    let ("??", [next, _]) = who.view() else { return false };
    let ("first", [line]) = next.view() else { return false };
    matches!(line.view(), ("where", [all, test]) if all.is("players_after") && test.is("can_target"))
}
