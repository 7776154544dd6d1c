//! Conditions, as the words after 若.

use sgs_diagnostic::{Text, text};
use sgs_runtime::vocabulary::{Base, Period};

use super::cards::aspect;
use super::merging::with_one_verb;
use super::patterns::pattern_for;
use super::people::nominative;
use super::quantities::done_by;
use super::{Writer, Written, joined, or, plain, word};
use crate::rule_tree::{Term, opposite};
use crate::words::{measure, this_period};

/// Whether it only makes sure that what follows can be done.
pub(super) fn goes_unsaid(test: &Term) -> bool {
    let (holds, core) = test.signed();
    match core.view() {
        ("can_use" | "can_contest" | "can_target" | "can_place", _) => holds,
        ("is", [_, zone]) => holds && zone.name() == Some("processing_area"),
        ("empty", [pool]) if pool.is("unused_generals") => !holds,
        _ => test.is_idle(),
    }
}

impl Writer {
    pub(super) fn period(period: &Term) -> Written {
        let name = period.name().ok_or(period.span)?;
        Ok(Text { en: format!("this {name}"), zh: this_period(name).into() })
    }

    pub(super) fn conditions(&mut self, tests: &[Term]) -> Written {
        let all = self.all_of(tests)?;
        Ok(if all.zh.is_empty() { all } else { text!("if {all}", "若{all}"; all) })
    }

    pub(super) fn all_of(&mut self, tests: &[Term]) -> Written {
        let said = tests.iter().filter(|test| !goes_unsaid(test)).map(|test| self.condition(test));
        let said = said.collect::<Written<Vec<_>>>()?;
        let (en, zh) = if tests.iter().any(|test| test.is("or")) { (", and ", "，且") } else { (" and ", "且") };
        // Not one and not the other is not either.
        let neither = with_one_verb(&said).filter(|_| tests.iter().all(|test| test.is("not")));
        Ok(neither.unwrap_or_else(|| joined(said, en, zh)))
    }

    fn condition(&mut self, test: &Term) -> Written {
        let (holds, core) = test.signed();
        let not = if holds { Text::default() } else { plain("not ", "不") };
        let agreeing = |who: &Text, plural: &'static str, singular: &'static str| {
            if ["you", "they"].contains(&who.en.as_str()) { plural } else { singular }
        };
        let state = |this: &mut Self, who: &Term, en: &str, zh: [&str; 2]| {
            let who = nominative(&this.person(who)?);
            Written::Ok(Text {
                en: format!("{} {} {}{en}", who.en, agreeing(&who, "are", "is"), not.en),
                zh: format!("{}{}", who.zh, zh[usize::from(holds)]),
            })
        };
        Ok(match core.view() {
            (operator @ ("and" | "or"), _) => {
                let parts = core.split(operator);
                if let (Some(subject), "or") = (parts[0].parts.first(), operator)
                    && parts.iter().all(|part| part.is("is") && part.parts[0] == *subject)
                {
                    let qualities =
                        or(parts.iter().map(|part| self.quality(&part.parts[1])).collect::<Written<Vec<_>>>()?);
                    let subject = self.thing(subject)?;
                    return Ok(
                        text!("{subject} is {not}{qualities}", "{subject}{not}为{qualities}"; subject, not, qualities),
                    );
                }
                let said = parts
                    .iter()
                    .map(|part| self.condition(&if holds { part.clone() } else { part.negated() }))
                    .collect::<Written<Vec<_>>>()?;
                if holds == (operator == "or") { or(said) } else { joined(said, " and ", "且") }
            }
            (when @ ("earlier" | "still"), [test]) => {
                let (test, now) = (
                    self.condition(test)?,
                    if when == "still" { plain(" both now and", "且现在仍如此") } else { Text::default() },
                );
                text!("{test}{now} as the damage was taken", "受到此伤害时{test}{now}"; test, now)
            }
            ("tally", [call, goal]) if call.parts[0].is("self") => {
                let period = Period::ALL
                    .get(core.number as usize)
                    .map(|period| Term::named(period.spelling(), goal.ty, test.span));
                let (period, done, goal) =
                    (Self::period(&period.ok_or(test.span)?)?, done_by(call)?, self.count(goal)?);
                text!("the cards that you have so {done} {period} have just reached {goal}", "你{period}以此法{done}的牌首次达到{goal}张"; period, done, goal)
            }
            ("declined", [who, card]) => {
                let (who, card) = (nominative(&self.person(who)?), self.names(card)?);
                let fail = agreeing(&who, "fail", "fails");
                text!("{who} {fail} first to play a {card}", "{who}首先未打出{card}"; who, card)
            }
            (likeness @ ("alike" | "unlike"), [cards, of]) if holds => {
                let cards = if cards.is("pile") {
                    self.names(&cards.parts[1]).map(|pile| text!("the {pile}", "{pile}"; pile))?
                } else {
                    self.cards(cards, None)?
                };
                let (aspect, how) = (
                    aspect(of)?,
                    if likeness == "alike" {
                        plain("share a", "均相同")
                    } else {
                        plain("differ in", "各不相同")
                    },
                );
                text!("{cards} all {how} {aspect}", "{cards}的{aspect}{how}"; cards, how, aspect)
            }
            ("contains", [skills, skill]) if skills.is("skills") && skill.constant => {
                let (who, skill) = (nominative(&self.person(&skills.parts[0])?), self.names(skill)?);
                let has = if holds {
                    plain(agreeing(&who, "have", "has"), "拥有")
                } else {
                    plain(agreeing(&who, "lack", "lacks"), "没有")
                };
                text!("{who} {has} {skill}", "{who}{has}{skill}"; who, has, skill)
            }
            (sign @ ("==" | "!="), [winner, who]) if winner.is(".winner") => {
                let who = nominative(&self.person(who)?);
                let wins = if sign == "==" { plain("won", "赢") } else { plain("did not win", "没赢") };
                text!("{who} {wins}", "{who}{wins}"; who, wins)
            }
            ("!=", [lord, me]) if lord.is("lord") && me.is("self") => plain("you are not the lord", "你不为主公"),
            ("empty", [list]) if let Some(answer) = self.answer_of(list) => {
                let some = if holds { plain("nobody", "没有") } else { plain("anyone", "有") };
                text!("{some} chose {answer}", "{some}角色{answer}"; some)
            }
            ("any", [shown, differs])
                if differs.is("not") && differs.parts[0].is("is") && differs.contains(&|part| part.is("@name")) =>
            {
                let (cards, (is, truth)) =
                    (self.cards(shown, None)?, if holds { ("is not", "假") } else { ("is", "真") });
                text!("{cards} {is} what was declared", "{cards}为{truth}"; cards)
            }
            ("any", [materials, named])
                if materials.is("materials") && named.is("is") && named.parts[1].ty.base == Base::Name =>
            {
                let (card, name) = (self.cards(&materials.parts[0], None)?, self.names(&named.parts[1])?);
                text!("{card} is {not}converted from a {name}", "{card}{not}由{name}转化"; card, not, name)
            }
            ("empty", [damages]) if damages.is("damage_by") => {
                let (card, dealt) = (self.this_card(), if holds { plain("no ", "未") } else { Text::default() });
                text!("{card} has dealt {dealt}damage", "{card}{dealt}造成过伤害"; card, dealt)
            }
            ("is", [subject, quality]) => {
                let (subject, quality) = (self.thing(subject)?, self.quality(quality)?);
                text!("{subject} is {not}{quality}", "{subject}{not}为{quality}"; subject, not, quality)
            }
            ("contains", [range, rank]) if holds && range.is("range") && rank.is("rank") => {
                let (low, high) = (self.number(&range.parts[0])?, self.number(&range.parts[1])?);
                text!("its rank is {low} to {high}", "点数不小于{low}且不大于{high}")
            }
            ("result", [call]) if call.is("beats") && call.parts[0].is("self") => {
                if holds {
                    plain("you win", "你赢")
                } else {
                    plain("you do not win", "你没赢")
                }
            }
            ("wounded", [who]) => state(self, who, "wounded", ["未受伤", "已受伤"])?,
            ("dying", [who]) => state(self, who, "dying", ["不处于濒死状态", "处于濒死状态"])?,
            ("face_down", [who]) => state(self, who, "face down", ["的武将牌正面朝上", "的武将牌背面朝上"])?,
            ("in_turn", [who]) if who.is("self") => state(self, who, "in your own turn", ["在回合外", "在回合内"])?,
            ("in_phase", [who, phase]) if phase.constant && who.is("self") => {
                let phase = word(&phase.head);
                text!("it is {not}your {phase}", "你{not}处于{phase}"; not, phase)
            }
            ("yang" | "yin", _) if holds == core.is("yang") => plain("this skill is on its yang side", "此技能为阳"),
            ("yang" | "yin", _) => plain("this skill is on its yin side", "此技能为阴"),
            (".from_hand", _) if holds => plain("it came from the hand", "此牌为手牌"),
            (".first", _) if holds => plain("that is its first target", "该目标为第一个目标"),
            ("empty" | "wears", [held, ..]) => {
                let owner = if core.is("wears") { held } else { held.parts.first().ok_or(test.span)? };
                let (who, holding) = (nominative(&self.person(owner)?), self.holding(core, holds)?);
                let (verb, link) = (
                    agreeing(&who, "have", "has"),
                    if who.zh == "你" && holding.zh.contains('区') { "的" } else { "" },
                );
                text!("{who} {verb} {holding}", "{who}{link}{holding}"; who, holding)
            }
            ("any", [list, inner]) if list.ty.base == Base::Player => {
                let filtered = Term::new("where", vec![list.clone(), inner.clone()], list.ty, list.span);
                let (group, some) =
                    (self.group(&filtered)?, if holds { plain("some", "有") } else { plain("no", "没有") });
                text!("there is {some} {group}", "场上{some}{group}"; some, group)
            }
            ("any", [list, inner]) => self.history(list, inner, holds)?,
            ("!=" | "==", [a, b]) if a.head == b.head && ["gender", "kingdom"].contains(&a.view().0) => {
                let aspect = if a.is("gender") { plain("gender", "性别") } else { plain("kingdom", "势力") };
                let (a, b) = (nominative(&self.person(&a.parts[0])?), self.person(&b.parts[0])?);
                let same = if core.is("==") { plain("share a", "相同") } else { plain("differ in", "不同") };
                text!("{a} and {b} {same} {aspect}", "{a}与{b}{aspect}{same}"; a, b, same, aspect)
            }
            ("!=", [who, me]) if me.is("self") => state(self, who, "another character", ["", "为其他角色"])?,
            (sign, [left, right]) if opposite(sign).is_some() && left.ty.base == Base::Int => {
                let (what, bound) = (self.quantity(left)?, self.bound(sign, right, left)?);
                text!("{what} is {bound}", "{what}{bound}"; what, bound)
            }
            _ if let Some(pattern) = pattern_for(core).filter(|_| holds) => {
                let mut said = self.fill(&pattern, core).or(Err(test.span))?;
                for (verb, plural, singular) in [("be", "are", "is"), ("have", "have", "has")] {
                    if let Some((who, rest)) = said.en.split_once(&format!(" {verb} ")) {
                        said.en = format!("{who} {} {rest}", agreeing(&plain(who, ""), plural, singular));
                        break;
                    }
                }
                said
            }
            _ => return Err(test.span),
        })
    }

    fn thing(&mut self, subject: &Term) -> Written {
        match subject.view() {
            ("result", [call]) if call.is("judge") => Ok(plain("the result", "结果")),
            (".phase", _) => Ok(plain("that phase", "该阶段")),
            (".nature", _) => Ok(plain("the damage", "此伤害")),

            _ if subject.ty.base == Base::Card => self.cards(subject, None),
            _ => self
                .person(subject)
                .map(|who| if who.en == "them" { Text { en: "that character".into(), ..who } } else { who }),
        }
    }

    fn quality(&mut self, quality: &Term) -> Written {
        match quality.ty.base {
            kind if quality.is("pick")
                && let Some(aspect) = super::cards::aspect_of(kind) =>
            {
                Ok(text!("of that {aspect}", "该{aspect}"; aspect))
            }
            Base::Kingdom => self.names(quality).map(|kingdom| text!("of {kingdom}", "{kingdom}势力角色"; kingdom)),
            _ => self.names(quality),
        }
    }

    /// 有手牌, 装备区里没有防具牌.
    pub(super) fn holding(&mut self, test: &Term, holds: bool) -> Written {
        let has = if holds == test.is("wears") { plain("some", "有") } else { plain("no", "没有") };
        Ok(match (test.view(), test.parts[0].view()) {
            (("wears", [_, slot]), _) => {
                self.names(slot).map(|slot| text!("{has} {slot} equipped", "装备区里{has}{slot}牌"; has, slot))?
            }
            (_, ("hand", _)) => text!("{has} hand cards", "{has}手牌"; has),
            (_, ("cards", _)) => text!("{has} cards", "{has}牌"; has),
            (_, ("all_cards", _)) => text!("{has} cards in any zone", "区域里{has}牌"; has),
            (_, ("equipped", _)) => text!("{has} equipped cards", "装备区里{has}牌"; has),
            (_, ("pile", [_, name])) => self.names(name).map(|name| text!("{has} {name}", "{has}{name}"; has, name))?,
            (_, ("mark", [_, name])) => text!("{has} “{name}” marks", "{has}“{name}”标记"; has),
            (_, ("memory", _)) => {
                self.names(&test.parts[0]).map(|name| text!("{has} {name}", "{has}{name}"; has, name))?
            }
            _ => return Err(test.span),
        })
    }

    /// 不大于你的体力值.
    pub(super) fn bound(&mut self, sign: &str, right: &Term, left: &Term) -> Written {
        let relation = match sign {
            "<" => plain("less than ", "小于"),
            "<=" => plain("at most ", "不大于"),
            ">" => plain("more than ", "大于"),
            ">=" => plain("at least ", "不小于"),
            "==" if right.is("#") => plain("", "为"),
            "==" => plain("", "等于"),
            _ => plain("not ", "不等于"),
        };
        let mut limit = self.quantity(right)?;
        if measure(right)
            .zip(measure(left))
            .is_some_and(|((word, holder), (same, _))| word == same && holder.is("self"))
        {
            limit.zh = "你".into();
        }
        Ok(text!("{relation}{limit}", "{relation}{limit}"; relation, limit))
    }

    /// 你本回合未使用过【杀】.
    fn history(&mut self, list: &Term, filter: &Term, holds: bool) -> Written {
        let (kind, [period]) = list.view() else { return Err(list.span) };
        let (mut role, mut tests, mut during) = ("", Vec::new(), Text::default());
        let parts = filter.split("and");
        let is_awakening =
            |test: &Term| test.is("is") && test.parts[0].is(".skill") && test.parts[1].name() == Some("觉醒技");
        if let ("invocations", Some("game"), [own, tagged], true) = (kind, period.name(), &parts[..], holds)
            && own.is("==")
            && own.parts[1].is("self")
            && is_awakening(tagged)
        {
            return Ok(plain("you have awakened", "你已觉醒"));
        }
        for test in &parts {
            match test.view() {
                ("==", [field, me]) if me.is("self") && role.is_empty() => role = field.view().0,
                ("happened_in", [_, phase]) => {
                    during = self.names(phase).map(|phase| text!(" in the {phase}", "于{phase}"; phase))?
                }
                _ if test.contains(&|part| part.is(".card")) && ["uses", "plays"].contains(&kind) => {
                    tests.push(test.clone())
                }
                _ => return Err(test.span),
            }
        }
        let card = self.kind_of_card(&tests, false)?;
        let deed = match (kind, role) {
            ("uses", ".user") => text!("used a {card}", "使用过{card}"; card),
            ("plays", ".user") => text!("played a {card}", "打出过{card}"; card),
            ("damages", ".source") => plain("dealt damage", "造成过伤害"),
            ("damages", ".target") => plain("taken damage", "受到过伤害"),
            ("deaths", ".killer") => plain("killed a character", "杀死过角色"),
            _ => return Err(list.span),
        };
        let (period, not) = (Self::period(period)?, if holds { Text::default() } else { plain("not ", "未") });
        Ok(text!("you have {not}{deed}{during} {period}", "你{period}{not}{during}{deed}"; not, deed, during, period))
    }
}
