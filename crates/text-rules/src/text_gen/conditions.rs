//! Conditions, as the words after 若.

use sgs_diagnostic::{Text, text};
use sgs_runtime::vocabulary::{Base, Period};

use super::cards::done_by;
use super::merging::{listed, with_one_verb};
use super::{Writer, Written, joined, or, plain};
use crate::rule_tree::{Term, opposite};
use crate::words::measure;

/// Whether it only makes sure that what follows can be done.
pub(super) fn goes_unsaid(test: &Term) -> bool {
    let (holds, core) = test.signed();
    match core.view() {
        ("can_use" | "can_use_on" | "can_contest" | "can_target" | "can_place" | "can_discard" | "can_play", _) => {
            holds
        }
        ("is", [_, zone]) => holds && zone.name() == Some("processing_area"),
        ("empty", [pool]) if pool.is("unused_generals") => !holds,
        ("and", parts) => holds && parts.iter().all(goes_unsaid),
        _ => test.is_idle(),
    }
}

/// One of two wordings.
pub(super) fn either(holds: bool, yes: [&str; 2], no: [&str; 2]) -> Text {
    let [en, zh] = if holds { yes } else { no };
    plain(en, zh)
}

impl Writer {
    pub(super) fn conditions(&mut self, tests: &[Term]) -> Written {
        let all = self.all_of(tests)?;
        Ok(if all.zh.is_empty() { all } else { text!("if {all}", "若{all}"; all) })
    }

    pub(super) fn all_of(&mut self, tests: &[Term]) -> Written {
        let tests: Vec<Term> =
            tests.iter().flat_map(|test| test.split("and")).filter(|test| !goes_unsaid(test)).collect();
        let said = tests.iter().map(|test| self.condition(test)).collect::<Written<Vec<_>>>()?;
        let is_several = said.len() > 1;
        let said: Vec<Text> = said
            .into_iter()
            .map(|one| if is_several && one.zh.contains("，或") { text!("({one})", "（{one}）"; one) } else { one })
            .collect();
        let (en, zh) = if tests.iter().any(|test| test.is("or")) { (", and ", "，且") } else { (" and ", "且") };
        // Not one and not the other is not either.
        let neither = with_one_verb(&said).filter(|_| tests.iter().all(|test| test.is("not")));
        Ok(neither.unwrap_or_else(|| joined(said, en, zh)))
    }

    pub(super) fn condition(&mut self, test: &Term) -> Written {
        let (holds, core) = test.signed();
        let not = either(holds, ["", ""], ["not ", "不"]);
        Ok(match core.view() {
            ("and" | "or", _) => self.junction(core, holds)?,
            ("if", [test, then, otherwise]) => {
                let both = |a: Term, b: &Term| Term::test("and", vec![a, b.clone()], core.span);
                let cases = vec![both(test.clone(), then), both(test.negated(), otherwise)];
                self.junction(&Term::test("or", cases, core.span), holds)?
            }
            (sign @ ("==" | "!="), [inner, truth]) if truth.ty.base == Base::Bool && truth.constant => {
                let is_true = (truth.name() == Some("true")) == (sign == "==");
                match inner.view() {
                    ("mission", [who, skill]) => {
                        let (mission, end) = (
                            self.say("{0}'s mission {1}", "{0}的{1}使命", &[who, skill])?,
                            truth.name() == Some("true"),
                        );
                        let (not, end) = (
                            either(sign == "==", ["", ""], ["not ", "未"]),
                            either(end, ["succeeded", "成功"], ["failed", "失败"]),
                        );
                        text!("{mission} has {not}{end}", "{mission}{not}{end}"; mission, not, end)
                    }
                    _ => self.condition(&if is_true == holds { inner.clone() } else { inner.negated() })?,
                }
            }
            ("item", [tests, place]) if tests.is("list") => {
                let (place, mut each) = (self.number(place)?, Vec::new());
                for (test, number) in tests.parts.iter().zip(1..) {
                    each.push(self.condition(test).map(|test| text!("({number}) {test}", "{number}.{test}"; test))?);
                }
                let each = joined(each, "; ", "；");
                text!("item {place} of these is {not}so ({each})", "{not}满足第{place}项（{each}）"; not, each)
            }
            ("memory" | "var", _) => self.record_test(core, holds)?,
            ("taken", _) => either(holds, ["that is done", "如此做"], ["that is not done", "未如此做"]),
            (field, [_]) if field.starts_with('.') => self.field_test(core, holds)?,
            ("is", [subject, quality]) => self.being(subject, std::slice::from_ref(quality), holds)?,
            ("empty" | "any", _) => self.presence(core, holds != core.is("empty"))?,
            ("contains" | "contains_card", [list, item]) => self.membership(list, item, holds)?,
            ("exists" | "result", [inner]) => self.outcome(if core.is("result") { core } else { inner }, holds)?,
            (sign, [left, right]) if opposite(sign).is_some() => {
                self.comparison(if holds { sign } else { opposite(sign).unwrap_or(sign) }, left, right)?
            }
            (likeness @ ("alike" | "unlike"), [list, of]) => {
                let item = of.find(&|part| part.is("item")).ok_or(of.span)?;
                let (all, aspect) = (self.value(list)?, self.aspect(item, of)?);
                let how = match likeness {
                    "alike" => either(holds, ["all share a", "均相同"], ["do not all share a", "不均相同"]),
                    _ => either(holds, ["all differ in", "各不相同"], ["do not all differ in", "有相同"]),
                };
                text!("{all} {how} {aspect}", "{all}的{aspect}{how}"; all, how, aspect)
            }
            _ => self.named_test(core, holds)?,
        })
    }

    /// The tests that are a word of the prelude, or a shape that `shapes` has found.
    fn named_test(&mut self, test: &Term, holds: bool) -> Written {
        let not = either(holds, ["", ""], ["not ", "不"]);
        Ok(match test.view() {
            (when @ ("earlier" | "still"), [test]) => {
                let (test, now) =
                    (self.condition(test)?, either(when == "still", [" both now and", "且现在仍如此"], ["", ""]));
                text!("{test}{now} as the damage was taken", "受到此伤害时{test}{now}"; test, now)
            }
            ("tally", [call, goal]) if call.parts[0].is("self") => {
                let period = Period::ALL.get(test.number as usize).ok_or(test.span)?;
                let period = self.period(&Term::named(period.spelling(), goal.ty, test.span))?;
                let (done, goal) = (done_by(call).ok_or(call.span)?, self.count(goal)?);
                text!("the cards that you have so {done} {period} have just reached {goal}", "你{period}以此法{done}的牌首次达到{goal}张"; period, done, goal)
            }
            ("crosses", [total, goal]) if holds => {
                let (total, goal) = (self.quantity(total)?, self.quantity(goal)?);
                text!("{total} has just reached {goal}", "{total}首次达到{goal}"; total, goal)
            }
            ("declined", [who, card]) => {
                self.say("{0} <is> the first not to play a {1}", "{0}首先未打出{1}", &[who, card])?
            }
            ("in_turn", [who]) => {
                let (who, side) = (self.person(who)?, either(holds, ["in", "内"], ["out of", "外"]));
                text!("{who} <is> {side} turn", "{who}在回合{side}"; who, side)
            }
            ("yang" | "yin" | "was_yang" | "was_yin", [who, skill])
                if who.is("self") && skill.name() == Some(&self.name) =>
            {
                let side = either(holds == test.head.ends_with("yang"), ["yang", "阳"], ["yin", "阴"]);
                let when = either(test.head.starts_with("was"), ["was", "发动时"], ["is", ""]);
                text!("this skill {when} on its {side} side", "{when}此技能为{side}"; when, side)
            }
            ("first_time", [period, ..]) => self.period(period).map(
                |period| text!("it is {not}the first time {period}", "此次{not}为{period}的第一次"; not, period),
            )?,
            ("can_use" | "can_use_on" | "can_target", [who, card, on, ..]) => {
                let (who, card) = (self.person(who)?, self.value(card)?);
                let on =
                    if on.view() == ("list", &[]) { Text::default() } else { self.say(" on {0}", "对{0}", &[on])? };
                text!("{who} <is> {not}able to use {card}{on}", "{who}{not}能{on}使用{card}"; who, not, card, on)
            }
            ("same_items", [some, others]) => {
                let (some, others) = (self.value(some)?, self.value(others)?);
                text!("{some} are {not}the same as {others}", "{some}与{others}{not}相同"; some, not, others)
            }
            ("sole_target", _) => text!("that is {not}its only target", "该目标{not}为此牌的唯一目标"; not),
            ("came_after", [later, earlier]) => {
                let (later, earlier) = (self.value(later)?, self.value(earlier)?);
                text!("{later} is {not}after {earlier}", "{later}{not}晚于{earlier}"; later, not, earlier)
            }
            ("was_picked", [target, period, who, skill]) => {
                let (who, period, target) = (self.person(who)?, self.period(period)?, self.person(target)?);
                let skill = if skill.name() == Some(&self.name) {
                    plain("this skill", "此技能")
                } else {
                    self.names(skill)?
                };
                let not = either(holds, ["", ""], ["not ", "未"]);
                text!("{who} <has> {not}invoked {skill} on {target} {period}", "{who}{period}{not}对{target}发动过{skill}"; who, not, skill, target, period)
            }
            ("dealt_damage", [cause]) => {
                let (card, not) = (self.value(cause)?, either(holds, ["", ""], ["no ", "未"]));
                text!("{card} has dealt {not}damage", "{card}{not}造成过伤害"; card, not)
            }
            _ => self.asserted(test, holds)?,
        })
    }

    pub(super) fn junction(&mut self, test: &Term, holds: bool) -> Written {
        let (parts, is_or) = (test.split(&test.head), test.is("or"));
        if let Some(subject) = parts[0].parts.first().filter(|_| is_or)
            && parts.iter().all(|part| part.is("is") && part.parts[0] == *subject)
        {
            return self.being(subject, &parts.iter().map(|part| part.parts[1].clone()).collect::<Vec<_>>(), holds);
        }
        let parts: Vec<Term> = parts.iter().map(|part| if holds { part.clone() } else { part.negated() }).collect();
        if holds != is_or {
            return self.all_of(&parts);
        }
        let said = parts.iter().map(|part| self.condition(part)).collect::<Written<Vec<_>>>()?;
        let is_nested = said.iter().any(|part| part.zh.contains('且'));
        let merged = with_one_verb(&said).filter(|_| parts.iter().all(|part| !part.is("not")));
        Ok(merged.unwrap_or_else(|| if is_nested { joined(said, ", or ", "，或") } else { or(said) }))
    }

    /// 此牌不为红桃或方片.
    fn being(&mut self, subject: &Term, qualities: &[Term], holds: bool) -> Written {
        let not = either(holds, ["", ""], ["not ", "不"]);
        let mut said = Vec::new();
        for quality in qualities {
            let name = self.value(quality)?;
            said.push(match (subject.ty.base, quality.ty.base) {
                (Base::Player, Base::Kingdom) if quality.constant => text!("of {name}", "{name}势力角色"; name),
                (Base::Card | Base::Name, Base::Slot | Base::Tag) if quality.constant && !name.zh.ends_with('牌') => {
                    text!("a {name} card", "{name}牌"; name)
                }
                (Base::Card, Base::Class) if quality.constant => text!("a {name} card", "{name}"; name),
                (Base::Card, Base::Zone) => text!("in the {name}", "{name}中的牌"; name),
                (Base::Nature, _) if subject.is(".nature") => text!("{name} damage", "{name}伤害"; name),
                _ => name,
            });
        }
        let what = listed(said, " or ", "或");
        let subject = match subject.view() {
            ("result", [call]) if call.is("judge") => plain("the result", "结果"),
            (".nature", [event]) => self.value(event)?,
            (".skill", [event])
                if !["invocation", "skill_change", "holding_change"].contains(&super::fields::record_of(event)) =>
            {
                let event = self.value(event)?;
                return Ok(text!("{event} <is> {not}due to {what}", "{event}{not}来自{what}"; event, not, what));
            }
            _ => self.value(subject)?,
        };
        Ok(text!("{subject} <is> {not}{what}", "{subject}{not}为{what}"; subject, not, what))
    }

    /// Whether a value is there, or an effect came about.
    fn outcome(&mut self, value: &Term, holds: bool) -> Written {
        let not = either(holds, ["", ""], ["not ", "未"]);
        Ok(match value.view() {
            ("result", [call]) if call.is("beats") => {
                let (who, wins) =
                    (self.person(&call.parts[0])?, either(holds, ["<does> win", "赢"], ["<does> not win", "没赢"]));
                text!("{who} {wins}", "{who}{wins}"; who, wins)
            }
            ("result", [call]) if call.is("ask_helpers") => {
                either(holds, ["one does", "有角色打出"], ["none does", "没有角色打出"])
            }
            ("result", [call]) if !call.is("random_one") => {
                self.doer_of(call).map(|who| text!("{who} <has> {not}done so", "{who}{not}如此做"; who, not))?
            }
            (".card", [event]) if super::fields::record_of(event) == "damage" => {
                either(holds, ["a card dealt it", "此伤害由牌造成"], ["no card dealt it", "此伤害不由牌造成"])
            }
            _ => {
                let (what, has) = (self.value(value)?, either(holds, ["", "有"], ["not ", "没有"]));
                text!("{what} <is> {has}there", "{has}{what}"; what, has)
            }
        })
    }

    fn comparison(&mut self, sign: &str, left: &Term, right: &Term) -> Written {
        let (same, not) = (sign == "==", either(sign == "==", ["", ""], ["not ", "不"]));
        Ok(match (left.view(), right.view()) {
            ((".winner", _), _) => {
                let (who, wins) = (self.person(right)?, either(same, ["<does> win", "赢"], ["<does> not win", "没赢"]));
                text!("{who} {wins}", "{who}{wins}"; who, wins)
            }
            (("lord" | "current_player", _), ("self", _)) => self.comparison(sign, right, left)?,
            (_, ("self", _)) if !same && !left.is("self") => {
                self.say("{0} <is> another character", "{0}为其他角色", &[left])?
            }
            _ if left.ty.base == Base::Int && !left.ty.list => {
                let what = self.quantity(left)?;
                self.bound(sign, right, left).map(|bound| text!("{what} is {bound}", "{what}{bound}"; what, bound))?
            }
            ((aspect, [one]), (same_aspect, [another]))
                if aspect == same_aspect && left.builtin().is_some() && left.ty.base != Base::Player =>
            {
                let item = Term::leaf("item", one.ty, one.span);
                let aspect = self.aspect(&item, &left.with_parts(vec![item.clone()]))?;
                let (one, another) = (self.value(one)?, self.value(another)?);
                let how = either(same, ["the same", "相同"], ["a different", "不同"]);
                let than = if same { "as" } else { "from" };
                text!("{one} <has> {how} {aspect} {than} {another}", "{one}与{another}{aspect}{how}"; one, another, how, aspect)
            }
            _ => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                text!("{left} <is> {not}{right}", "{left}{not}为{right}"; left, not, right)
            }
        })
    }

    /// 不大于你的体力值.
    fn bound(&mut self, sign: &str, right: &Term, left: &Term) -> Written {
        let relation = match sign {
            "<" => plain("less than ", "小于"),
            "<=" => plain("at most ", "不大于"),
            ">" => plain("more than ", "大于"),
            ">=" => plain("at least ", "不小于"),
            "==" if right.is("#") => plain("", "为"),
            "==" => plain("", "等于"),
            _ => plain("not ", "不等于"),
        };
        let is_alike = |((word, holder), (same, _)): ((&str, &Term), (&str, &Term))| {
            word == same && holder.is("self") && word != "距离"
        };
        let is_present = self.dated(right).zh.is_empty();
        let mut limit = match right.view().0 {
            "min" | "max" | "if" | "/" => self.operand(right)?,
            _ => self.quantity(right)?,
        };
        if is_present && measure(right).zip(measure(left)).is_some_and(is_alike) {
            limit.zh = "你".into();
        }
        Ok(text!("{relation}{limit}", "{relation}{limit}"; relation, limit))
    }
}
