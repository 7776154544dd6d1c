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
use super::relatives::item_of;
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

fn take(tests: &mut Vec<Term>, wanted: impl Fn(&Term) -> bool) -> Option<Term> {
    tests.iter().position(wanted).map(|at| tests.remove(at))
}

/// The constants that a field is tested to be one of. The test is taken out.
fn field_is(tests: &mut Vec<Term>, field: &str) -> Option<Vec<Term>> {
    let is_it = |test: &Term| {
        test.is("is") && test.parts[0].is(field) && test.parts[0].parts[0].is("event") && test.parts[1].constant
    };
    let test = take(tests, |test| test.split("or").iter().all(is_it))?;
    Some(test.split("or").iter().map(|test| test.parts[1].clone()).collect())
}

/// A head as it is being filled in.
struct Head<'r> {
    rule: &'r Rule,
    event: Term,
    timing: &'r str,
    form: Text,
    /// What stands for `#`.
    object: Option<Text>,
}

impl Head<'_> {
    fn field(&self, name: &str, kind: Base) -> Term {
        Term::new(name, vec![self.event.clone()], kind.one(), self.rule.span)
    }

    /// Words are worked in at the first sign of the Chinese, and added to the end of the English.
    fn add(&mut self, sign: &str, words: Text) {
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
    fn counterpart(&mut self, head: &Head, field: &str, tests: &mut Vec<Term>) -> Written<Option<Text>> {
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
    fn card_of(&mut self, head: &Head, tests: &mut Vec<Term>) -> Written<Option<Text>> {
        let card = head.field(".card", Base::Card);
        let own = about(tests, &card);
        let name =
            own.iter().find(|test| test.is("is") && test.parts[1].ty.base == Base::Name && test.parts[1].constant);
        self.card = name.map(|test| self.names(&test.parts[1])).transpose()?;
        self.has_event_card |= !own.is_empty();
        (!own.is_empty()).then(|| self.kind_of_card(&own, &card, false)).transpose()
    }

    fn through_skill(&mut self, head: &mut Head, tests: &mut Vec<Term>, verb: &str) -> Written<()> {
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

    fn using(&mut self, head: &mut Head, tests: &mut Vec<Term>, later: &mut Vec<Term>) -> Written<()> {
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

    fn harming(&mut self, head: &mut Head, per: &mut Option<&Term>, tests: &mut Vec<Term>) -> Written<()> {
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

    fn moving(&mut self, head: &mut Head, per: &mut Option<&Term>, tests: &mut Vec<Term>) -> Written<()> {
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
            let cards = super::relatives::Filtered::of(&each.parts[0]);
            let kind = kind(self, &cards.source, &cards.tests, &cards.item)?;
            let zh = kind
                .zh
                .rsplit_once("里的")
                .map_or(format!("一张{}", kind.zh), |(zone, kind)| format!("{zone}里的一张{kind}"));
            head.object = Some(Text { en: format!("each {}", kind.en), zh });
        } else if take(tests, |test| test.is(".emptied_hand")).is_some() {
            head.object = Some(plain("the last hand card", "最后的手牌"));
        } else if let Some(test) = take(tests, |test| is_some(test) || test.is("any") && is_moved(&test.parts[0])) {
            let cards = super::relatives::Filtered::of(if test.is("any") { &test } else { &test.parts[0].parts[0] });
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
