//! Conditions on what a list holds.

use sgs_diagnostic::{Text, text};
use sgs_runtime::vocabulary::Base;

use super::cards::done_by;
use super::conditions::either;
use super::english::plural;
use super::history::is_history;
use super::people::possessive;
use super::relatives::{Filtered, found_by, item_of};
use super::values::noun_of;
use super::{Writer, Written, bare, plain};
use crate::rule_tree::Term;

impl Writer {
    /// Whether there is anything in a list.
    pub(super) fn presence(&mut self, test: &Term, holds: bool) -> Written {
        let list = if test.is("any") { found_by(test) } else { test.parts[0].clone() };
        if is_history(&list) {
            return self.has_happened(&list, holds);
        }
        let (Filtered { source, item, tests }, has) =
            (Filtered::of(&list), either(holds, ["some", "有"], ["no", "没有"]));
        let place = match source.view().0 {
            "hand" | "cards" | "pile" | "mark" | "skills" => Some(Text::default()),
            "equipped" => Some(plain(" equipped", "装备区里")),
            "delayed_tricks" => Some(plain(" in the judgement zone", "判定区里")),
            "all_cards" => Some(plain(" in any zone", "区域里")),
            "field" => Some(plain(" on the table", "场上")),
            _ => None,
        };
        if let Some(place) = place.filter(|_| source.parts[0].ty.base == Base::Player) {
            let (who, name) = (self.person(&source.parts[0])?, source.parts.get(1).map(|name| &name.head));
            let kind = match (source.view().0, name) {
                ("mark", Some(name)) => text!("“{name}” marks", "“{name}”标记"),
                ("pile", Some(name)) => {
                    self.relative(&item, &tests).map(|which| text!("“{name}”{which}", "{which}“{name}”"; which))?
                }
                ("skills", _) => self.skill_kind(&item, &tests)?,
                (zone, _) => plural(self.kind_of_card(&tests, &item, zone == "hand")?),
            };
            let link = if who.zh == "你" && place.zh.contains('区') { "的" } else { "" };
            let holding =
                text!("{who} <has> {has} {kind}{place}", "{who}{link}{place}{has}{kind}"; who, has, kind, place);
            return Ok(self.as_of_then(&source, holding));
        }
        Ok(match (source.view(), &tests[..]) {
            _ if let Some(answer) = self.answer_of(&list) => {
                let some = either(holds, ["anyone", "有"], ["nobody", "没有"]);
                text!("{some} chose {answer}", "{some}角色{answer}"; some)
            }
            (_, [differs])
                if differs.is("not") && differs.parts[0].is("is") && differs.contains(&|part| part.is("@name")) =>
            {
                let (cards, truth) = (self.value(&source)?, either(holds, ["is not", "假"], ["is", "真"]));
                text!("{cards} {truth} what was declared", "{cards}为{truth}"; cards, truth)
            }
            (("list", each), [only]) if *only == item => {
                self.junction(&Term::test("or", each.to_vec(), test.span), holds)?
            }
            (("map", [_, read]), [only]) if only.is("is") && only.parts[1] == item && read.parts.len() == 1 => {
                self.membership(&source, &read.with_parts(vec![only.parts[0].clone()]), holds)?
            }
            (
                (
                    "cards_used" | "cards_played" | "cards_drawn" | "cards_gained" | "cards_lost" | "cards_discarded"
                    | "cards_shown",
                    [who, period],
                ),
                _,
            ) => {
                let (who, period, kind) =
                    (self.person(who)?, self.period(period)?, self.kind_of_card(&tests, &item, false)?);
                let verbs = [
                    ("used", "使用"),
                    ("played", "打出"),
                    ("drawn", "摸"),
                    ("gained", "获得"),
                    ("lost", "失去"),
                    ("discarded", "弃置"),
                    ("shown", "展示"),
                ];
                let verb = verbs
                    .iter()
                    .find(|verb| source.head.ends_with(verb.0))
                    .map(|verb| plain(verb.0, verb.1))
                    .ok_or(test.span)?;
                let not = either(holds, ["", ""], ["not ", "未"]);
                text!("{who} <has> {not}{verb} a {kind} {period}", "{who}{period}{not}{verb}过{kind}"; who, not, verb, kind, period)
            }
            (("players" | "others", _), _) => {
                self.group(&list).map(|group| text!("there is {has} {group}", "场上{has}{group}"; has, group))?
            }
            (("result", [call]), []) if let Some(done) = done_by(call) => {
                let (who, not) = (self.doer_of(call)?, either(holds, ["", ""], ["no ", "未"]));
                text!("{who} <has> so {done} {not}cards", "{who}{not}以此法{done}过牌"; who, not, done)
            }
            (_, []) => {
                let all = self.value(&source)?;
                text!("there are {has} {all}", "{has}{all}"; has, all)
            }
            _ if source.is_one_item() && source.is("result") => {
                let whole = Term::test(
                    "and",
                    tests.iter().map(|test| test.with_item(item.number, &source)).collect(),
                    test.span,
                );
                self.junction(&whole, holds)?
            }
            // None that is not is all that are.
            (_, [unlike])
                if !holds
                    && unlike.is("not")
                    && unlike.parts[0].parts.contains(&item)
                    && ["is", "contains_card"].contains(&unlike.parts[0].view().0) =>
            {
                let all = bare(self.value(&source)?);
                self.calling(&item, text!("each of {all}", "{all}均"; all), |this| this.condition(&unlike.parts[0]))?
            }
            _ => {
                let all = bare(self.value(&source)?);
                let kind = match source.ty.base {
                    Base::Player => self.kind_of_person(&tests, &item, false)?,
                    Base::Card | Base::Name => self.kind_of_card(&tests, &item, false)?,
                    Base::Event(_) => {
                        return self
                            .calling(&item_of(&list), all, |this| this.all_of(&tests))
                            .ok()
                            .filter(|_| holds)
                            .ok_or(test.span);
                    }
                    kind => {
                        let ((noun, _), which) = (noun_of(kind).ok_or(test.span)?, self.relative(&item, &tests)?);
                        text!("{noun}{which}", "{which}{noun}"; noun, which)
                    }
                };
                text!("there is {has} {kind} among {all}", "{all}中{has}{kind}"; has, kind, all)
            }
        })
    }

    pub(super) fn membership(&mut self, list: &Term, item: &Term, holds: bool) -> Written {
        let not = either(holds, ["", ""], ["not ", "不"]);
        Ok(match list.view() {
            ("skills", [who]) => {
                self.asserted(&Term::test("has_skill", vec![who.clone(), item.clone()], list.span), holds)?
            }
            ("range", [low, high]) if holds => {
                let (what, low, high) = (self.quantity(item)?, self.number(low)?, self.number(high)?);
                text!("{what} is {low} to {high}", "{what}不小于{low}且不大于{high}"; what)
            }
            ("extremes", [among, keys, least]) if among.is("players") && keys.is("map") => {
                let (who, key) = (self.person(item)?, self.superlative(keys, least.name() == Some("true"))?);
                let (measure, end) = key.zh.split_at(key.zh.len() - "最多".len());
                let (key, whose, who) = (&key.en, possessive(&who).zh, &who.en);
                text!("{who} <is> {not}among those with {key}", "{whose}{measure}{not}为全场{end}"; not)
            }
            ("map", [all, read])
                if read.head == item.head && read.parts[..] == [item_of(list)] && all.ty.base == Base::Card =>
            {
                let (card, cards) = (self.value(&item.parts[0])?, self.value(all)?);
                let (cards, aspect) = (bare(cards), self.aspect(&item_of(list), read)?);
                match holds {
                    _ if all.is_one_item() => {
                        let how = either(holds, ["the same", "相同"], ["another", "不同"]);
                        text!("{card} <has> {how} {aspect} as {cards}", "{card}与{cards}{aspect}{how}"; card, how, aspect, cards)
                    }
                    true => {
                        text!("{card} <has> the {aspect} of one of {cards}", "{card}与{cards}之一{aspect}相同"; card, aspect, cards)
                    }
                    false => {
                        text!("{card} <has> the {aspect} of none of {cards}", "{card}与{cards}{aspect}均不同"; card, aspect, cards)
                    }
                }
            }
            _ if item.ty.base == Base::Name && list.ty.base == Base::Card => {
                let (all, has, name) =
                    (bare(self.value(list)?), either(holds, ["a", "有"], ["no", "没有"]), self.value(item)?);
                text!("there is {has} {name} among {all}", "{all}中{has}{name}"; has, name, all)
            }
            _ => {
                let (what, all) = (self.value(item)?, bare(self.value(list)?));
                match item.ty.base {
                    Base::Player | Base::Card if all.zh.ends_with("的牌") || all.zh.ends_with("角色") => {
                        text!("{what} <is> {not}among {all}", "{what}{not}为{all}"; what, not, all)
                    }
                    _ => text!("{what} <is> {not}among {all}", "{what}{not}在{all}中"; what, not, all),
                }
            }
        })
    }
}
