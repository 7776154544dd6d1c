//! Past events. A filtered history is one deed, which can be asserted, counted, or made to describe a part of it.

use sgs_diagnostic::{Text, text};
use sgs_runtime::vocabulary::Base;

use super::fields::record_of;
use super::heads::about;
use super::relatives::{Filtered, item_of};
use super::{Writer, Written, joined, plain};
use crate::rule_tree::Term;

/// An event, the field of whoever does it, and the deed as a verb and its object. The first row whose doer is known
/// is taken.
const DEEDS: &[(&str, &str, &str, &str, &str, &str)] = &[
    ("use", ".user", "used", "使用", "a card", "牌"),
    ("play", ".user", "played", "打出", "a card", "牌"),
    ("targeting", ".user", "used", "使用", "a card", "牌"),
    ("damage", ".source", "dealt", "造成", "damage", "伤害"),
    ("damage", ".target", "taken", "受到", "damage", "伤害"),
    ("recovery", ".player", "recovered", "回复", "HP", "体力"),
    ("hp_loss", ".player", "lost", "失去", "HP", "体力"),
    ("hp_change", ".player", "changed in", "变化", "HP", "体力"),
    ("near_death", ".player", "entered", "进入", "the dying state", "濒死状态"),
    ("death", ".killer", "killed", "杀死", "a character", "角色"),
    ("invocation", ".player", "invoked", "发动", "a skill", "技能"),
    ("judgement", ".player", "made", "进行", "a judgement", "判定"),
    ("contest", ".player", "begun", "发起", "a comparison", "拼点"),
    ("turn", ".player", "taken", "执行", "a turn", "回合"),
    ("turn_phase", ".player", "taken", "执行", "a phase", "阶段"),
    ("showing", ".player", "shown", "展示", "a card", "牌"),
    ("move", ".to", "gained", "获得", "a card", "牌"),
    ("move", ".from", "lost", "失去", "a card", "牌"),
    ("move", ".mover", "moved", "移动", "a card", "牌"),
];

pub(super) fn is_history(list: &Term) -> bool {
    let source = list.unfiltered().0;
    let is_query = matches!(source.view(), (_, [period]) if period.ty.base == Base::Period);
    matches!(source.ty.base, Base::Event(_)) && source.ty.list && (is_query || source.is("damage_by"))
}

/// 你 本回合 于出牌阶段对其 使用 【杀】.
struct Deed {
    doer: Option<Text>,
    /// The field that the doer is, or would be.
    role: &'static str,
    period: Text,
    manner: Vec<Text>,
    verb: Text,
    object: Text,
    /// Whether only what came before the event at hand counts.
    is_earlier: bool,
}

impl Deed {
    /// Without its object, to go before 的.
    fn done(&self, aspect: &str) -> Text {
        let (manner, doer) = (joined(self.manner.clone(), " ", ""), self.doer.clone().unwrap_or_default());
        let by = if doer.zh.is_empty() { Text::default() } else { text!("by {doer}", "{doer}"; doer) };
        let earlier = if self.is_earlier { plain("before that", "此前") } else { Text::default() };
        let en = joined([self.verb.clone(), by, manner.clone(), self.period.clone(), earlier.clone()], " ", "").en;
        Text { en, zh: format!("{}{}{}{}{}{aspect}", doer.zh, self.period.zh, earlier.zh, manner.zh, self.verb.zh) }
    }

    fn bare_object(&self) -> Text {
        Text { en: self.object.en.trim_start_matches("a ").into(), zh: self.object.zh.clone() }
    }
}

/// Takes out the test that a field is a certain value.
fn pinned(tests: &mut Vec<Term>, item: &Term, field: &str) -> Option<Term> {
    let is_field = |part: &Term| part.is(field) && part.parts[0] == *item;
    let value = |test: &Term| match test.view() {
        ("==" | "is", [own, value]) | ("==", [value, own]) | ("contains", [own, value]) if is_field(own) => {
            Some(value.clone())
        }
        _ => None,
    };
    let (at, value) = tests.iter().enumerate().find_map(|(at, test)| Some((at, value(test)?)))?;
    tests.remove(at);
    Some(value)
}

impl Writer {
    /// `asked` is the field that the caller wants described, which is then not the doer if another can be.
    fn deed_in(&mut self, list: &Term, asked: &str) -> Written<Deed> {
        let Filtered { source, item, mut tests } = Filtered::of(list);
        let record = record_of(&item);
        let rows = || DEEDS.iter().filter(|row| row.0 == record);
        let known = rows().find_map(|row| Some((row, Some(pinned(&mut tests, &item, row.1)?))));
        let (row, doer) =
            known.or(rows().rfind(|row| row.1 == asked).or(rows().next()).map(|row| (row, None))).ok_or(list.span)?;
        let doer = doer.map(|doer| self.person(&doer)).transpose()?;
        let (verb, object) = (plain(row.2, row.3), plain(row.4, row.5));
        let mut deed =
            Deed { doer, role: row.1, period: Text::default(), manner: Vec::new(), verb, object, is_earlier: false };
        if source.is("damage_by") {
            let card = self.value(&source.parts[0])?;
            match deed.doer.take() {
                Some(who) if row.1 == ".target" => deed.manner.push(text!("to {who}", "对{who}"; who)),
                _ => {}
            }
            (deed.doer, deed.verb, deed.role) = (Some(card), plain("dealt", "造成"), ".source");
        } else {
            deed.period = self.period(&source.parts[0])?;
        }
        self.circumstances(&mut deed, &item, &mut tests)?;
        self.objects(&mut deed, &item, &mut tests)?;
        let noun = deed.bare_object();
        let rest = self.calling(&item, text!("that {noun}", "该{noun}"; noun), |this| this.all_of(&tests))?;
        // It goes inside a noun phrase, which has no room for a comma.
        if rest.zh.contains('，') {
            return Err(list.span);
        }
        if !rest.zh.is_empty() {
            let object = &deed.object;
            deed.object = text!("{object} such that {rest}", "满足{rest}的{object}"; object, rest);
        }
        Ok(deed)
    }

    /// Takes out the tests of when, how and on whom it was done.
    fn circumstances(&mut self, deed: &mut Deed, item: &Term, tests: &mut Vec<Term>) -> Written<()> {
        for test in std::mem::take(tests) {
            match (test.signed().1.view(), test.signed().0) {
                (("came_after", [now, it]) | ("!=", [it, now]), true) if it == item && self.is_at_hand(now) => {
                    deed.is_earlier = true;
                }
                (("came_after", [it, then]), true) if it == item => {
                    deed.manner.push(self.say("after {0}", "于{0}之后", &[then])?)
                }
                (("happened_in", [it, phase]), true) if it == item => {
                    deed.manner.push(self.say("in the {0}", "于{0}", &[phase])?)
                }
                (("happened_in", [it, phase]), false) if it == item => {
                    deed.manner.push(self.say("outside the {0}", "于{0}外", &[phase])?);
                }
                ((".counted", _), true) if record_of(item) == "invocation" => {}
                _ => tests.push(test),
            }
        }
        for field in [".target", ".targets"] {
            if let Some(target) = pinned(tests, item, field) {
                deed.manner.push(self.say("on {0}", "对{0}", &[&target])?);
            }
        }
        if record_of(item) == "invocation" {
            return Ok(());
        }
        if let Some(skill) = pinned(tests, item, ".skill") {
            deed.manner.push(self.means(&Term::player("self", skill.span), &skill)?);
        }
        if record_of(item) != "move" {
            return Ok(());
        }
        let has_doer = deed.doer.is_some();
        let mover = pinned(tests, item, ".mover").map(|who| self.person(&who)).transpose()?;
        let is_own = deed.role == ".mover" || mover == deed.doer;
        match pinned(tests, item, ".reason").as_ref().map(|reason| (reason.name(), reason)) {
            Some((Some("drawn"), _)) if deed.role == ".to" => deed.verb = plain("drawn", "摸"),
            // With nobody named, 弃置过的 would be the owner's.
            Some((Some("discarded"), _)) if !has_doer && mover.is_none() => deed.verb = plain("discarded", "被弃置"),
            Some((Some("discarded"), _)) if is_own => deed.verb = plain("discarded", "弃置"),
            Some((_, reason)) => deed.manner.push(self.say("by being {0}", "因{0}而", &[reason])?),
            None if !has_doer => deed.verb = plain("moved", "移动"),
            None => {}
        }
        if let Some(who) = mover.filter(|_| deed.verb.zh != "弃置") {
            deed.manner.push(text!("at the hands of {who}", "因{who}而"; who));
        }
        match pinned(tests, item, ".destination") {
            Some(zone) if zone.name() == Some("hand_zone") && deed.role == ".to" && has_doer => {}
            Some(zone) => {
                let (verb, zone) = (&deed.verb, self.names(&zone)?);
                deed.verb = text!("{verb} into the {zone}", "{verb}至{zone}"; verb, zone);
            }
            None => {}
        }
        Ok(())
    }

    /// Takes out the tests of what it was done with.
    fn objects(&mut self, deed: &mut Deed, item: &Term, tests: &mut Vec<Term>) -> Written<()> {
        let field = |name: &str, kind: Base| Term::new(name, vec![item.clone()], kind.one(), item.span);
        let card = field(".card", Base::Card);
        let is_of_card = |test: &mut Term| {
            test.contains(&|part| *part == card)
                && !test
                    .rewritten(&|part| (*part == card).then(|| Term::integer(0, part.span)))
                    .contains(&|part| part == item)
        };
        let of_card: Vec<Term> = tests.extract_if(.., is_of_card).collect();
        let is_of_cards = |test: &Term| test.is("any") && test.parts[0] == field(".cards", Base::Card);
        if let Some(any) = tests.iter().position(is_of_cards).map(|at| tests.remove(at)) {
            deed.object = self
                .kind_of_card(&any.parts[1..], &item_of(&any), false)
                .map(|kind| text!("a {kind}", "{kind}"; kind))?;
        } else if let Some(at) =
            tests.iter().position(|test| test.is("contains_card") && test.parts[0] == field(".cards", Base::Card))
        {
            deed.object = self.value(&tests.remove(at).parts[1])?;
        }
        if !of_card.is_empty() {
            let kind = self.kind_of_card(&of_card, &card, false)?;
            match deed.object.zh.as_str() {
                "牌" => deed.object = text!("a {kind}", "{kind}"; kind),
                _ => deed.manner.push(text!("through a {kind}", "因{kind}"; kind)),
            }
        }
        if let Some(nature) = pinned(tests, item, ".nature") {
            deed.object = self.say("{0} damage", "{0}伤害", &[&nature])?;
        }
        for (name, kind) in [(".phase", Base::Phase), (".skill", Base::Skill)] {
            if kind == Base::Phase || record_of(item) == "invocation" {
                let own = about(tests, &field(name, kind));
                let named = |test: &Term| test.parts.get(1).filter(|_| test.is("is")).cloned();
                match own.iter().flat_map(|test| test.split("or")).map(|test| named(&test)).collect::<Option<Vec<_>>>()
                {
                    Some(names) if own.len() == 1 => {
                        deed.object = self.names(&Term::new("list", names, kind.one(), item.span))?
                    }
                    _ => tests.extend(own),
                }
            }
        }
        if let Some(who) = (record_of(item) == "death").then(|| pinned(tests, item, ".player")).flatten() {
            deed.object = self.person(&who)?;
        }
        Ok(())
    }

    /// 你本回合未使用过【杀】.
    pub(super) fn has_happened(&mut self, list: &Term, holds: bool) -> Written {
        let Deed { doer, period, manner, mut verb, mut object, is_earlier, .. } = self.deed_in(list, "")?;
        let earlier = if is_earlier { plain("before that", "此前") } else { Text::default() };
        let not = if holds { Text::default() } else { plain("not ", "未") };
        let mut aspect = "过";
        if doer.is_none() && verb.zh == "杀死" {
            (verb, object, aspect) = (plain("died", "死亡"), Text::default(), "");
        }
        let (when, manner) = (joined([period, earlier], " ", ""), joined(manner, " ", ""));
        let en = joined([verb.clone(), object.clone(), manner.clone(), when.clone()], " ", "").en;
        let zh = format!("{}{}{aspect}{}", manner.zh, verb.zh, object.zh);
        let when = &when.zh;
        Ok(match doer {
            Some(who) => {
                Text { en: format!("{} <has> {}{en}", who.en, not.en), zh: format!("{}{when}{}{zh}", who.zh, not.zh) }
            }
            None if holds => text!("someone has {en}", "{when}有角色{zh}"),
            None => text!("nobody has {en}", "{when}没有角色{zh}"),
        })
    }

    /// A value that is read from a history, if this is one.
    pub(super) fn read_of_history(&mut self, value: &Term) -> Option<Written> {
        let (head, list, field) = match value.view() {
            _ if is_history(value) => ("all", value, ""),
            (head @ ("count" | "last" | "first"), [list]) if is_history(list) => (head, list, ""),
            ("map", [list, read]) if is_history(list) && read.parts[..] == [item_of(value)] => {
                ("map", list, read.view().0)
            }
            ("total", [all]) if matches!(all.view(), ("map", [list, read]) if is_history(list) && read.is(".amount")) => {
                ("total", &all.parts[0], "")
            }
            _ => return None,
        };
        Some(self.deed_in(list, field).and_then(|mut deed| {
            let is_previous = head == "last" && std::mem::take(&mut deed.is_earlier);
            let (object, unit) = (deed.bare_object(), if deed.object.zh.ends_with(['牌', '】']) { "张" } else { "次" });
            let (done, lately) = (deed.done("过"), deed.done(""));
            Ok(match (head, field) {
                ("count", _) => text!("the number of times that {object} was {lately}", "{lately}{object}的次数"; object, lately),
                ("total", _) => text!("the {object} {lately}", "{lately}的{object}值"; object, lately),
                ("first", _) => text!("the first {object} {lately}", "{lately}的第一{unit}{object}"; object, lately),
                ("last", _) if is_previous => text!("the previous {object} {lately}", "{lately}的上一{unit}{object}"; object, lately),
                ("last", _) => text!("the last {object} {lately}", "{lately}的最后一{unit}{object}"; object, lately),
                (_, "" | ".card" | ".cards" | ".skill" | ".phase") if field.is_empty() || unit == "张" || value.ty.base != Base::Card => {
                    text!("each {object} {done}", "{done}的{object}"; object, done)
                }
                _ if field == deed.role => text!("those by whom {object} was {done}", "{done}{object}的角色"; object, done),
                (_, ".source") => {
                    let (who, when) = (deed.doer.clone().ok_or(value.span)?, &deed.period);
                    let manner = joined(deed.manner.clone(), " ", "");
                    text!("those who dealt {object} to {who} {when} {manner}", "{when}{manner}对{who}造成过{object}的角色"; object, when, manner, who)
                }
                (_, ".player") if deed.verb.zh == "杀死" && deed.doer.is_none() => {
                    let when = &deed.period;
                    text!("those who died {when}", "{when}死亡的角色"; when)
                }
                _ => {
                    let all = text!("each {object} {done}", "{done}的{object}"; object, done);
                    self.calling(&item_of(value), all, |this| this.value(&value.parts[1]))?
                }
            })
        }))
    }
}
