//! Conditions, as the words after 若.

use sgs_diagnostic::{Text, text};
use sgs_runtime::vocabulary::{Base, Period};

use super::cards::done_by;
use super::history::is_history;
use super::merging::{listed, with_one_verb};
use super::relatives::{Filtered, found_by, item_of};
use super::{Writer, Written, bare, joined, or, plain};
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

    fn junction(&mut self, test: &Term, holds: bool) -> Written {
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

    /// Whether there is anything in a list.
    fn presence(&mut self, test: &Term, holds: bool) -> Written {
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
                (zone, _) => super::english::plural(self.kind_of_card(&tests, &item, zone == "hand")?),
            };
            let link = if who.zh == "你" && place.zh.contains('区') { "的" } else { "" };
            let holding =
                text!("{who} <has> {has} {kind}{place}", "{who}{link}{place}{has}{kind}"; who, has, kind, place);
            return Ok(joined([self.dated(&source), holding], " ", ""));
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
                    && unlike.parts[0].parts.iter().any(|part| *part == item)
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
                        let ((noun, _), which) =
                            (super::values::noun_of(kind).ok_or(test.span)?, self.relative(&item, &tests)?);
                        text!("{noun}{which}", "{which}{noun}"; noun, which)
                    }
                };
                text!("there is {has} {kind} among {all}", "{all}中{has}{kind}"; has, kind, all)
            }
        })
    }

    fn membership(&mut self, list: &Term, item: &Term, holds: bool) -> Written {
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
                let (key, whose, who) = (&key.en, super::people::possessive(&who).zh, &who.en);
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
