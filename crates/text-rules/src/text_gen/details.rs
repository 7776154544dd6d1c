//! The cards, characters and damage that are worked into the heads of uses, harms and moves.

use sgs_diagnostic::{Text, text};
use sgs_runtime::vocabulary::Base;

use super::events::{Head, field_is, take};
use super::relatives::{Filtered, item_of};
use super::{Writer, Written, or, plain, word};
use crate::rule_tree::Term;

impl Writer {
    pub(super) fn using(&mut self, head: &mut Head, tests: &mut Vec<Term>, later: &mut [Term]) -> Written<()> {
        self.has_event_card = !head.timing.contains("needing");
        let is_unspent = |test: &Term| {
            test.is("is")
                && test.parts[0] == head.field(".card", Base::Card)
                && test.parts[1].name() == Some("processing_area")
        };
        if head.timing == "after using" && take(tests, is_unspent).is_some() {
            head.add("结算后", plain(" and is about to enter the discard pile", "结算后将置入弃牌堆时"));
        }
        head.object = self.card_of(head, tests)?;
        let is_wanted = |test: &Term| test.parts.first().is_some_and(|list| list.is(".wanted"));
        if let Some(test) = take(tests, |test| test.split("or").iter().all(is_wanted)) {
            let kinds = test.split("or").into_iter().map(|test| match test.view() {
                ("any", [_, inner]) => self.kind_of_card(std::slice::from_ref(inner), &item_of(&test), false),
                _ => self.names(test.parts.get(1).ok_or(test.span)?),
            });
            head.object = Some(or(kinds.collect::<Written<Vec<_>>>()?));
        }
        let card = head.object.clone().unwrap_or(plain("card", "牌"));
        if head.timing.ends_with("judging") {
            head.object = Some(Text { zh: format!("{}判定牌", card.zh.trim_end_matches('牌')), ..card });
        } else if !head.form.zh.contains("@使用")
            && let Some(user) = self.counterpart(head, ".user", tests)?
        {
            head.object = Some(text!("{card} used by {user}", "{user}使用的{card}"; card, user));
        } else if head.form.zh.contains("指定目标")
            && let Some(target) = self.counterpart(head, ".target", tests)?
        {
            head.form = Text {
                en: head.form.en.replace("a character", &target.en),
                zh: head.form.zh.replace("指定目标", &format!("指定{}为目标", target.zh)),
            };
        }
        if later.is_empty() && head.form.zh.contains("目标") && take(tests, |test| test.is("sole_target")).is_some() {
            head.add("目标", plain(" as its only target", "唯一目标"));
        }
        if head.form.zh.contains("@使用#") || head.form.zh.contains("@打出#") {
            self.through_skill(head, tests, "发动")?;
        }
        Ok(())
    }

    pub(super) fn harming(&mut self, head: &mut Head, per: &mut Option<&Term>, tests: &mut Vec<Term>) -> Written<()> {
        let is_per_point = per.take_if(|per| per.is(".amount")).is_some();
        let point = if is_per_point { plain("each point of ", "1点") } else { Text::default() };
        let card = self.card_of(head, tests)?;
        let nature = head.field(".nature", Base::Nature);
        let is_of_nature =
            |test: &Term| matches!(test.signed().1.view(), ("is", [own, kind]) if *own == nature && kind.constant);
        let nature = match take(tests, is_of_nature).as_ref().map(Term::signed) {
            None => Text::default(),
            Some((false, test)) if test.parts[1].name() == Some("normal") => plain("elemental ", "属性"),
            Some((false, test)) => self.say("non-{0} ", "非{0}", &[&test.parts[1]])?,
            Some((true, test)) => self.names(&test.parts[1]).map(|nature| text!("{nature} ", "{nature}"; nature))?,
        };
        let mut harm = text!("{point}{nature}damage", "{point}{nature}伤害"; point, nature);
        if head.timing.ends_with("dealing") {
            let is_own_use = |test: &Term| matches!(test.view(), ("==", [user, me]) if me.is("self") && user.is(".user") && user.parts[0].is(".use"));
            let is_direct = take(tests, |test| test.is(".direct")).is_some();
            let is_used = take(tests, is_own_use).is_some() || is_direct;
            if let Some(card) = card.or(is_used.then(|| plain("card", "牌"))) {
                head.add("造成", text!(" with a {card}", "使用{card}造成"; card));
            }
            match self.counterpart(head, ".target", tests)? {
                Some(target) => {
                    let how = if is_direct { plain(", its target", "直接") } else { Text::default() };
                    head.add("造成", text!(" to {target}{how}", "对{target}{how}造成"; target, how));
                }
                None if is_direct => {
                    self.named.push(head.field(".target", Base::Player));
                    head.add("造成", plain(" to its target", "对目标角色造成"));
                }
                None => {}
            }
        } else if head.timing.ends_with("damaged") {
            let user = if card.is_some() { self.counterpart(head, ".user", tests)? } else { None };
            let source = if user.is_some() { user } else { self.counterpart(head, ".source", tests)? };
            let cause = match (source, card) {
                (Some(source), Some(card)) => Some(text!("a {card} of {source}", "{source}使用的{card}"; source, card)),
                (source, card) => source.or(card.map(|card| text!("a {card}", "{card}"; card))),
            };
            harm = cause.map_or(harm.clone(), |cause| text!("{harm} from {cause}", "{cause}造成的{harm}"; harm, cause));
        } else {
            match (self.counterpart(head, ".source", tests)?, card) {
                (Some(source), Some(card)) => {
                    head.add("@", text!(" from a {card} of {source}", "@因{source}使用的{card}"; source, card))
                }
                (Some(source), None) => head.add("@", text!(" from {source}", "{source}令@"; source)),
                (None, Some(card)) => head.add("@", text!(" through a {card}", "@因{card}"; card)),
                (None, None) => {}
            }
            head.form = Text {
                en: head.form.en.replace("HP", &format!("{}HP", point.en)),
                zh: head.form.zh.replace("体力", &format!("{}体力", point.zh)),
            };
        }
        head.form = Text::build(|lang| head.form.get(lang).replace('$', harm.get(lang)));
        self.through_skill(head, tests, "因")
    }

    pub(super) fn moving(&mut self, head: &mut Head, per: &mut Option<&Term>, tests: &mut Vec<Term>) -> Written<()> {
        let is_to_discards = |test: &Term| {
            test.is("is") && test.parts[0].is(".destination") && test.parts[1].name() == Some("discard_pile")
        };
        if head.timing.ends_with(" moving") && take(tests, is_to_discards).is_some() {
            head.form = Text {
                en: head.form.en.replace("move", "enter the discard pile"),
                zh: head.form.zh.replace("移动", "置入弃牌堆"),
            };
        }
        let kind = |this: &mut Self, list: &Term, tests: &[Term], it: &Term| {
            let kind = this.kind_of_card(tests, it, list.is(".from_hand"))?;
            Written::Ok(if list.is(".from_equipment") {
                text!("equipped {kind}", "装备区里的{kind}"; kind)
            } else {
                kind
            })
        };
        let is_moved = |list: &Term| {
            [".cards", ".from_hand", ".from_equipment"].contains(&list.view().0) && list.parts[0] == head.event
        };
        let is_some = |test: &Term| {
            test.is("not") && test.parts[0].is("empty") && is_moved(test.parts[0].parts[0].unfiltered().0)
        };
        if let Some(each) = per.take_if(|per| per.is("count") && is_moved(per.parts[0].unfiltered().0)) {
            let cards = Filtered::of(&each.parts[0]);
            let kind = kind(self, &cards.source, &cards.tests, &cards.item)?;
            let zh = kind
                .zh
                .rsplit_once("里的")
                .map_or(format!("一张{}", kind.zh), |(zone, kind)| format!("{zone}里的一张{kind}"));
            head.object = Some(Text { en: format!("each {}", kind.en), zh });
        } else if take(tests, |test| test.is(".emptied_hand")).is_some() {
            head.object = Some(plain("the last hand card", "最后的手牌"));
        } else if let Some(test) = take(tests, |test| is_some(test) || test.is("any") && is_moved(&test.parts[0])) {
            let cards = Filtered::of(if test.is("any") { &test } else { &test.parts[0].parts[0] });
            head.object = Some(kind(self, &cards.source, &cards.tests, &cards.item)?);
        }
        if !head.form.zh.contains('#') {
            head.form.zh = head.form.zh.replacen('牌', "#", 1);
        }
        if let Some(reasons) = field_is(tests, ".reason") {
            let reasons = or(reasons.iter().map(|reason| word(&reason.head)));
            let is_own = |test: &Term| matches!(test.view(), ("==", [mover, who]) if mover.is(".mover") && Some(who) == head.rule.subject.as_ref());
            match (head.timing, reasons.zh.as_str()) {
                ("after gaining", "摸") if head.object.is_none() => {
                    head.form = plain("after @ draw% cards", "当@摸牌后")
                }
                ("after losing", "弃置") if take(tests, is_own).is_some() => {
                    head.form = plain("after @ discard% #s", "当@弃置#后")
                }
                _ => {
                    let verb = ["置入", "失去", "获得", "移动", "被弃置", "弃置"]
                        .into_iter()
                        .find(|verb| head.form.zh.contains(verb));
                    let (verb, cause) = (verb.ok_or(head.rule.span)?, reasons.zh.replace('摸', "摸牌"));
                    head.add(verb, Text { en: format!(" by being {}", reasons.en), zh: format!("因{cause}而{verb}") });
                }
            }
        }
        if head.form.en.ends_with('#')
            && head
                .object
                .as_ref()
                .is_none_or(|object| !object.en.starts_with(['e', 't']) || object.en.starts_with("eq"))
        {
            head.form.en.push('s');
        }
        if head.form.zh.starts_with("当@的") { Ok(()) } else { self.through_skill(head, tests, "因") }
    }
}
