//! An event as a trigger names it, with the cards, characters and damage that its conditions describe.
//!
//! A condition that has no place in the phrase is left among the tests, to be said after 若.

use sgs_diagnostic::{Text, text};
use sgs_prelude::pattern::{Form, Piece};
use sgs_runtime::vocabulary::{Base, Phase, Record, TimingInfo};

use super::fields::record_of;
use super::heads::about;
use super::merging::listed;
use super::people::{nominative, possessive};
use super::{Writer, Written, or, plain, word};
use crate::rule_tree::{Rule, Term};
use crate::words::{each_period, numeral, timing_named};

/// A timing's pattern, with a sign for each slot, since what follows works words in around them. `@` is whom it is
/// about, `~` their possessive, `%` the verb's ending, `$` the damage, and `#` the card or whatever else it names.
fn form_of(info: &TimingInfo) -> Option<Text> {
    let pattern = info.entry.patterns().iter().find(|pattern| pattern.en.is_some())?;
    let sign = |piece: &Piece| match piece {
        Piece::Words(words) => words.clone(),
        Piece::Slot(slot) if Some(slot.parameter) == info.subject.map(usize::from) => "@".into(),
        Piece::Slot(slot) if slot.form == Form::Person => "&".into(),
        Piece::Slot(slot) => if slot.form == Form::Event { "$" } else { "#" }.into(),
    };
    let [en, zh] = [pattern.en.as_ref()?, &pattern.zh].map(|pieces| pieces.iter().map(sign).collect::<String>());
    let zh = zh.strip_prefix("@的").map_or(zh.clone(), |rest| format!("~{rest}"));
    Some(Text { en: en.replace("@'s", "~").replace("(s)", "%"), zh })
}

fn template(timing: &str) -> Option<Text> {
    if let Some(info) = timing_named(timing) {
        return form_of(info);
    }
    let (preposition, name) = timing.split_once(' ').filter(|(_, name)| name.ends_with("_phase"))?;

    let (phase, form) = (word(name), form_of(timing_named(&format!("{preposition} phase"))?)?);
    Some(match (preposition, name) {
        ("at", "start_phase" | "end_phase") => text!("in ~ {phase}", "~{phase}"; phase),
        _ => Text::build(|lang| form.get(lang).replace('#', phase.get(lang))),
    })
}

pub(super) fn take(tests: &mut Vec<Term>, wanted: impl Fn(&Term) -> bool) -> Option<Term> {
    tests.iter().position(wanted).map(|at| tests.remove(at))
}

/// The constants that a field is tested to be one of. The test is taken out.
pub(super) fn field_is(tests: &mut Vec<Term>, field: &str) -> Option<Vec<Term>> {
    let is_it = |test: &Term| {
        test.is("is") && test.parts[0].is(field) && test.parts[0].parts[0].is("event") && test.parts[1].constant
    };
    let test = take(tests, |test| test.split("or").iter().all(is_it))?;
    Some(test.split("or").iter().map(|test| test.parts[1].clone()).collect())
}

/// A head as it is being filled in.
pub(super) struct Head<'r> {
    pub rule: &'r Rule,
    pub event: Term,
    pub timing: &'r str,
    pub form: Text,
    /// What stands for `#`.
    pub object: Option<Text>,
}

impl Head<'_> {
    pub(super) fn field(&self, name: &str, kind: Base) -> Term {
        Term::new(name, vec![self.event.clone()], kind.one(), self.rule.span)
    }

    /// Words are worked in at the first sign of the Chinese, and added to the end of the English.
    pub(super) fn add(&mut self, sign: &str, words: Text) {
        self.form = Text { en: self.form.en.clone() + &words.en, zh: self.form.zh.replacen(sign, &words.zh, 1) };
    }
}

impl Writer {
    /// What is said here is taken out of `tests`, and so is `per` if it is said.
    pub(super) fn event(
        &mut self,
        rule: &Rule,
        timing: &str,
        per: &mut Option<&Term>,
        tests: &mut Vec<Term>,
    ) -> Written {
        let is_own = rule.audience() == "self";
        let form = match timing {
            "at entering" if self.is_hiding || !is_own => plain("after @ enter% play", "当@登场后"),
            "before moving" => plain("before ~ #s move", "当@的#移动前"),
            "after moving" => plain("after ~ #s move", "当@的#移动后"),
            "when dealt" if !is_own => plain("when ~ opening hand is dealt", "当@获得起始手牌时"),
            "after dealt" if !is_own => plain("after ~ opening hand is dealt", "当@获得起始手牌后"),
            "when needing" if take(tests, |test| test.is(".to_use")).is_some() => {
                plain("when @ need% to use a #", "当@需要使用#时")
            }
            _ => template(timing).ok_or(rule.span)?,
        };
        let event = rule.event.clone().unwrap_or_else(|| Term::leaf("event", Base::Void.one(), rule.span));
        let mut head = Head { rule, event, timing, form, object: None };
        // What is tested after the count has no part in what is counted.
        let is_count = |test: &Term| test.is("first_time") || test.is("==") && test.parts[0].is("nth_time");
        let mut later = tests.split_off(tests.iter().position(is_count).unwrap_or(tests.len()));
        let who = self.audience(rule.subject.as_ref(), tests)?;
        match record_of(&head.event) {
            "move" => self.moving(&mut head, per, tests)?,
            "damage" | "recovery" | "hp_loss" => self.harming(&mut head, per, tests)?,
            "use" | "play" | "targeting" | "request" | "judgement" => self.using(&mut head, tests, &mut later)?,
            "death" => {
                if let Some(killer) = self.counterpart(&head, ".killer", tests)? {
                    head.form = Text {
                        en: format!("{}, killed by {}", head.form.en, killer.en),
                        zh: head.form.zh.replace("@死亡", &format!("{}杀死@", killer.zh)),
                    };
                }
            }
            _ => self.naming(&mut head, tests)?,
        }
        if let Some(times) =
            later.first().filter(|_| head.form.zh.starts_with("当@")).and_then(|test| ordinal(test, is_own))
        {
            let verb = ["变化", "被", "置入", "移动", "生效", "亮出"]
                .into_iter()
                .find(|verb| head.form.zh.starts_with("当@的") && head.form.zh.contains(verb));
            match verb {
                Some(verb) => head.add(verb, text!(" {times}", "{times}{verb}"; times)),
                None => head.add("@", text!(" {times}", "@{times}"; times)),
            }
            later.remove(0);
        }
        tests.extend(later);
        let whose = if who.zh == "你" { plain("your", "") } else { possessive(&who) };
        let ending = if ["you", "them", "those characters"].contains(&who.en.as_str()) { "" } else { "s" };
        let (who, object) = (nominative(&who), head.object.unwrap_or(plain("card", "牌")));
        let form = Text { zh: head.form.zh.replace("@的", if who.zh == "其" { "@" } else { "@的" }), ..head.form };
        Ok(Text::build(|lang| {
            let form = form.get(lang).replace('%', ending).replace('&', lang.pick("a character", "一名角色"));
            let form = form.replace("#s", &super::english::plural(object.clone()).en);
            form.replace('@', who.get(lang)).replace('~', whose.get(lang)).replace('#', object.get(lang))
        }))
    }

    /// The other character of an event, if the tests say who they are. Those tests are taken out.
    pub(super) fn counterpart(&mut self, head: &Head, field: &str, tests: &mut Vec<Term>) -> Written<Option<Text>> {
        let party = match (field, record_of(&head.event)) {
            (".user", "damage") => {
                Term::new(field, vec![head.field(".use", Base::Event(Record::Use))], Base::Player.one(), head.rule.span)
            }
            _ => head.field(field, Base::Player),
        };
        let is_known = |test: &Term| {
            test.is("==") && test.parts[0] == party && !test.parts[1].contains(&|part| *part == head.event)
        };
        let is_narrowed = tests.iter().any(is_known) || !about(&mut tests.clone(), &party).is_empty();
        (is_narrowed && Some(&party) != head.rule.subject.as_ref())
            .then(|| self.audience(Some(&party), tests))
            .transpose()
    }

    /// The kind of the event's card, if the tests narrow it down.
    pub(super) fn card_of(&mut self, head: &Head, tests: &mut Vec<Term>) -> Written<Option<Text>> {
        let card = head.field(".card", Base::Card);
        let own = about(tests, &card);
        let name =
            own.iter().find(|test| test.is("is") && test.parts[1].ty.base == Base::Name && test.parts[1].constant);
        self.card = name.map(|test| self.names(&test.parts[1])).transpose()?;
        self.has_event_card |= !own.is_empty();
        (!own.is_empty()).then(|| self.kind_of_card(&own, &card, false)).transpose()
    }

    pub(super) fn through_skill(&mut self, head: &mut Head, tests: &mut Vec<Term>, verb: &str) -> Written<()> {
        if let Some(skills) = head.form.zh.starts_with("当@").then(|| field_is(tests, ".skill")).flatten() {
            let skills = or(skills.iter().map(|skill| self.names(skill)).collect::<Written<Vec<_>>>()?);
            head.add("@", text!(" through {skills}", "@{verb}{skills}"; skills));
        }
        let is_not_by = |test: &Term| matches!(test.negated().view(), ("is", [skill, name]) if *skill == head.field(".skill", Base::Skill) && name.constant);
        if let Some(test) = head.form.zh.starts_with("当@").then(|| take(tests, is_not_by)).flatten() {
            let skill = self.names(&test.parts[0].parts[1])?;
            head.add("@", text!(" other than through {skill}", "@不因{skill}"; skill));
        }
        Ok(())
    }

    /// The phase, skill, mark or pile that the timing names.
    fn naming(&mut self, head: &mut Head, tests: &mut Vec<Term>) -> Written<()> {
        if !head.form.zh.contains('#') {
            return Ok(());
        }
        if record_of(&head.event) == "turn_phase" {
            let phases = about(tests, &head.field(".phase", Base::Phase));
            let is_open = |phase: &&Phase| {
                let is_it = |test: &Term| test.contains(&|part| part.name() == Some(phase.spelling()));
                phases.iter().all(|test| is_it(test) != test.is("not"))
            };
            let open = Phase::ALL.iter().filter(is_open).map(|phase| word(phase.spelling())).collect();
            head.object = Some(if phases.is_empty() {
                plain("every phase", "每个阶段")
            } else {
                listed(open, " or ", "或")
            });
            return Ok(());
        }
        let (field, kind, any) = match record_of(&head.event) {
            "mark_change" => (".mark", Base::Mark, plain("any", "任意")),
            "pile_change" => (".pile", Base::Pile, plain("cards set aside", "武将牌上的牌")),
            _ => (".skill", Base::Skill, plain("a skill", "技能")),
        };
        let named = head.field(field, kind);
        head.object = Some(match kind {
            Base::Skill => {
                let pinned = take(tests, |test| test.is("==") && test.parts[0] == named);
                let own: Vec<Term> = about(tests, &named).into_iter().chain(pinned).collect();
                if own.is_empty() { any } else { self.skill_kind(&named, &own)? }
            }
            _ => field_is(tests, field)
                .map_or(Ok(any), |names| self.names(&Term::new("list", names, kind.one(), named.span)))?,
        });
        Ok(())
    }
}

/// 每回合首次. A count for all characters together cannot be said of one of them.
fn ordinal(test: &Term, is_own: bool) -> Option<Text> {
    let (count, nth) = if test.is("==") { (&test.parts[0], test.parts[1].int()?) } else { (test, 1) };
    let period =
        sgs_runtime::vocabulary::Period::ALL.iter().find(|period| count.parts[0].name() == Some(period.spelling()))?;
    let zh = if nth == 1 { "首次".into() } else { format!("第{}次", numeral(nth).replace('两', "二")) };
    let en = if nth == 1 { "for the first time".into() } else { format!("for time number {nth}") };
    (is_own || count.parts[1].name() == Some("false"))
        .then(|| Text { en: format!("{en} in a {}", period.spelling()), zh: each_period(*period) + &zh })
}
