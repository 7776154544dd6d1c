//! The opening of a trigger: its timing, with the conditions that fold into it.

use sgs_diagnostic::{Text, text};

use super::people::{nominative, possessive};
use super::{Writer, Written, or, plain, word};
use crate::behaviour::{Rule, Term};

/// A timing in English and Chinese. `@` is whom it is about, `~` their possessive, `%` the verb's ending, `#` the
/// card and `$` the damage.
const TIMINGS: &[(&str, &str, &str)] = &[
    ("at entering", "at the start of the game", "游戏开始时"),
    ("at game_start", "at the start of the game", "游戏开始时"),
    ("at round_start", "at the start of each round", "每轮开始时"),
    ("at round_end", "at the end of each round", "每轮结束时"),
    ("before turn", "before ~ turn", "~回合开始前"),
    ("at turn_start", "at the start of ~ turn", "~回合开始时"),
    ("at turn_end", "at the end of ~ turn", "~回合结束时"),
    ("after turn", "after ~ turn", "~回合结束后"),
    ("when dealt", "when ~ opening hand is dealt", "分发起始手牌时"),
    ("after dealt", "after ~ opening hand is dealt", "分发起始手牌后"),
    ("before drawing", "in ~ draw phase", "~摸牌阶段"),
    ("when drawing", "in ~ draw phase", "~摸牌阶段"),
    ("after drawing", "after @ draw% in the draw phase", "当@于摸牌阶段摸牌后"),
    ("before using", "when @ use% a #", "当@使用#时"),
    ("when using", "when @ use% a #", "当@使用#时"),
    ("when needing", "when @ need% to use or play a #", "当@需要使用或打出#时"),
    ("when targeted", "when @ become% the target of a #", "当@成为#的目标时"),
    ("after targeting", "after @ target% a character with a #", "当@使用#指定目标后"),
    ("after targeted", "after @ become% the target of a #", "当@成为#的目标后"),
    ("when answering", "before a # takes effect on @", "当#对@生效前"),
    ("when cancelled", "when ~ # is cancelled", "当@使用的#被抵消时"),
    ("after using", "after ~ # has resolved", "当@使用的#结算后"),
    ("when playing", "when @ play% a #", "当@打出#时"),
    ("after playing", "after @ play% a #", "当@打出#后"),
    ("before damaged", "before @ take% $", "当@受到$前"),
    ("before dealing", "when @ would deal $", "当@即将造成$时"),
    ("when dealing", "when @ deal% $", "当@造成$时"),
    ("when damaged", "when @ take% $", "当@受到$时"),
    ("last damaged", "when @ take% $", "当@受到$时"),
    ("after dealing", "after @ deal% $", "当@造成$后"),
    ("after damaged", "after @ take% $", "当@受到$后"),
    ("when losing_hp", "when @ lose% HP", "当@失去体力时"),
    ("after losing_hp", "after @ lose% HP", "当@失去体力后"),
    ("when recovering", "when @ recover% HP", "当@回复体力时"),
    ("after recovering", "after @ recover% HP", "当@回复体力后"),
    ("when dying", "when @ start% dying", "当@进入濒死状态时"),
    ("when rescuing", "while @ lie% dying", "当@处于濒死状态时"),
    ("after dying", "after @ stop% dying", "当@脱离濒死状态后"),
    ("at death", "when @ die%", "当@死亡时"),
    ("after death", "after @ die%", "当@死亡后"),
    ("before judging", "before the # that @ judge% takes effect", "当@的#生效前"),
    ("after judging", "after the # that @ judge% takes effect", "当@的#生效后"),
    ("after contesting", "after @ compare% ranks", "当@拼点后"),
    ("after losing", "after @ lose% #", "当@失去#后"),
    ("after gaining", "after @ gain% #s", "当@获得#后"),
    ("after moving", "after ~ cards enter the discard pile", "当@的牌置入弃牌堆后"),
    ("after turning_over", "after @ turn% over", "当@翻面后"),
];

fn template(timing: &str) -> Option<Text> {
    if let Some(&(_, en, zh)) = TIMINGS.iter().find(|row| row.0 == timing) {
        return Some(plain(en, zh));
    }
    let (preposition, name) = timing.split_once(' ').filter(|(_, name)| name.ends_with("_phase"))?;
    let phase = word(name);
    Some(match (preposition, name) {
        ("at", "start_phase" | "end_phase") => text!("in ~ {phase}", "~{phase}"; phase),
        ("at", _) => text!("at the start of ~ {phase}", "~{phase}开始时"; phase),
        ("before", _) => text!("before ~ {phase}", "~{phase}开始前"; phase),
        _ => text!("at the end of ~ {phase}", "~{phase}结束时"; phase),
    })
}

/// Takes out the tests that are about one thing and nothing else.
pub(super) fn about(tests: &mut Vec<Term>, is_it: &dyn Fn(&Term) -> bool) -> Vec<Term> {
    fn is_about(test: &Term, is_it: &dyn Fn(&Term) -> bool) -> bool {
        match test.view() {
            ("and" | "or" | "not", parts) => parts.iter().all(|part| is_about(part, is_it)),
            ("is" | "ordinary_trick" | "converted" | "dying", [subject, ..]) => is_it(subject),
            ("!=", [subject, me]) => is_it(subject) && me.is("self"),
            _ => false,
        }
    }
    tests.extract_if(.., |test| is_about(test, is_it)).collect()
}

impl Writer {
    /// Whom a rule is about. What is said here is taken out of `tests`.
    pub(super) fn audience(&mut self, subject: Option<&Term>, tests: &mut Vec<Term>) -> Written {
        let Some(subject) = subject.filter(|subject| !subject.is("self")) else { return Ok(plain("you", "你")) };
        let is_it = |part: &Term| part == subject;
        let is_pinned = |test: &Term| matches!(test.view(), ("==", [it, _]) | ("contains", [_, it]) if is_it(it) && !test.parts[0].is("actor"));
        if let Some(pinned) = tests.iter().position(is_pinned).map(|at| tests.remove(at)) {
            return self.person(&pinned.parts[usize::from(pinned.is("=="))]);
        }
        let kind = self.kind_of_person(&about(tests, &is_it), &is_it, false)?;
        self.named.push(subject.clone());
        Ok(Text {
            en: format!("any {}", kind.en), zh: if kind.zh == "角色" { "一名角色".into() } else { kind.zh }
        })
    }

    /// The other party of a query, if the tests narrow it down.
    pub(super) fn party(&mut self, head: &str, tests: &mut Vec<Term>) -> Written<Option<Text>> {
        let party = Term::player(head, self.span);
        let is_named = tests.iter().any(|test| test.contains(&|part| *part == party));
        is_named.then(|| self.audience(Some(&party), tests)).transpose()
    }

    pub(super) fn trigger(&mut self, rule: &Rule, timing: &str, per: Option<&Term>, tests: &mut Vec<Term>) -> Written {
        let mut form = template(timing).ok_or(rule.span)?;
        let who = self.audience(rule.subject.as_ref(), tests)?;
        let mut take = |wanted: &dyn Fn(&Term) -> bool| tests.extract_if(.., |test| wanted(test)).count() > 0;
        let mut card = match per.map(Term::view) {
            None => None,
            Some((".amount", _)) if form.zh.contains('$') => None,
            Some(("count", [list])) if list.is(".from_equipment") => {
                Some(plain("each equipped card", "装备区里的一张牌"))
            }
            Some(_) => return Err(rule.span),
        };
        match timing {
            "after losing" if take(&|test| test.is(".emptied_hand")) => {
                card = Some(plain("the last hand card", "最后的手牌"))
            }
            "after losing"
                if take(&|test| {
                    test.is("not") && test.parts[0].is("empty") && test.parts[0].parts[0].is(".from_equipment")
                }) =>
            {
                card = Some(plain("equipped cards", "装备区里的牌"))
            }
            "after losing" if card.is_none() => card = Some(plain("cards", "牌")),
            "after moving"
                if !take(&|test| {
                    test.is("is") && test.parts[0].is(".destination") && test.parts[1].name() == Some("discard_pile")
                }) =>
            {
                return Err(rule.span);
            }
            "when needing" if take(&|test| test.is(".to_use")) => {
                form = plain("when @ need% to use a #", "当@需要使用#时")
            }
            _ => {}
        }
        let is_direct = take(&|test| test.is(".direct"));
        let is_own_use = take(
            &|test| matches!(test.view(), ("==", [user, me]) if me.is("self") && user.is(".user") && user.parts[0].is(".use")),
        );
        let mut card_tests = about(tests, &|part| part.is(".card") && part.parts[0].is("event"));
        card_tests.extend(tests.extract_if(.., |test| test.parts.first().is_some_and(|list| list.is(".wanted"))).map(
            |test| match test.view() {
                ("contains", [list, name]) => Term::test("is", vec![list.clone(), name.clone()], test.span),
                ("any", [_, inner]) => inner.clone(),
                _ => test,
            },
        ));
        if let ("after moving" | "after losing", [reasons]) =
            (timing, &about(&mut tests.clone(), &|part| part.is(".reason"))[..])
        {
            tests.retain(|test| test != reasons);
            let reason =
                |test: &Term| test.parts.get(1).filter(|_| test.is("is")).map(|name| word(&name.head)).ok_or(test.span);
            let reasons = or(reasons.split("or").iter().map(reason).collect::<Written<Vec<_>>>()?);
            let verb = if timing == "after moving" { "置入" } else { "失去" };
            form = Text {
                en: format!("{} by being {}", form.en, reasons.en),
                zh: form.zh.replace(verb, &format!("因{}而{verb}", reasons.zh)),
            };
        }
        let mut damage = self.damage(per.is_some(), tests)?;
        match (is_direct || is_own_use, card_tests.is_empty()) {
            (true, _) | (_, false) if timing.ends_with("dealing") => {
                let target = if is_direct { plain(" to its target", "对目标角色") } else { Text::default() };
                form = Text {
                    en: format!("{} with a #{}", form.en, target.en),
                    zh: form.zh.replace("造成", &format!("使用#{}造成", target.zh)),
                };
            }
            (true, _) => return Err(rule.span),
            (_, false) if form.zh.contains('$') => damage = text!("{damage} from a #", "#造成的{damage}"; damage),
            (_, false) if !form.zh.contains('#') => {
                form = Text { en: format!("{} through a #", form.en), zh: form.zh.replace('@', "@因#") }
            }
            _ => {}
        }
        let mut card = card.map_or_else(|| self.kind_of_card(&card_tests, false), Ok)?;
        if timing.ends_with("judging") {
            card.zh = format!("{}判定牌", card.zh.trim_end_matches('牌'));
        }
        let whose = if who.zh == "你" { plain("your", "") } else { possessive(&who) };
        let (ending, who) = (if ["you", "them"].contains(&who.en.as_str()) { "" } else { "s" }, nominative(&who));
        Ok(Text::build(|lang| {
            let form = form.get(lang).replace('$', damage.get(lang)).replace('%', ending);
            form.replace('@', who.get(lang)).replace('~', whose.get(lang)).replace('#', card.get(lang))
        }))
    }

    fn damage(&mut self, per_point: bool, tests: &mut Vec<Term>) -> Written {
        let natures = about(tests, &|part| part.is(".nature")).into_iter().map(|test| match test.signed() {
            (true, core) if core.is("is") => self.names(&core.parts[1]),
            (false, core) if core.is("is") => {
                self.names(&core.parts[1]).map(|nature| text!("non-{nature}", "非{nature}"; nature))
            }
            _ => Err(test.span),
        });
        let nature = or(natures.collect::<Written<Vec<_>>>()?);
        let (space, each) = (
            if nature.zh.is_empty() { "" } else { " " },
            if per_point { plain("each point of ", "1点") } else { Text::default() },
        );
        Ok(text!("{each}{nature}{space}damage", "{each}{nature}伤害"; each, nature))
    }
}
