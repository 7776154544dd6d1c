//! The opening of a trigger: its timing, with the conditions that fold into it.

use sgs_diagnostic::{Text, text};

use super::{Writer, Written, plain, word};
use crate::rule_tree::{Rule, Step, Term};

/// Takes out the tests that are about one thing and nothing else.
pub(super) fn about(tests: &mut Vec<Term>, it: &Term) -> Vec<Term> {
    fn is_about(test: &Term, it: &Term) -> bool {
        match test.view() {
            ("and" | "or" | "not", parts) => parts.iter().all(|part| is_about(part, it)),
            (
                "is" | "ordinary_trick" | "delayed" | "converted" | "dying" | "wounded" | "from_general",
                [subject, ..],
            ) => subject == it,
            ("!=", [subject, me]) => subject == it && me.is("self"),
            _ => false,
        }
    }
    tests.extract_if(.., |test| is_about(test, it)).collect()
}

/// Takes out a test of whose turn or phase it is, as 你的回合外 says it.
pub(super) fn own_time(tests: &mut Vec<Term>) -> Option<Text> {
    let time = |test: &Term| {
        let (holds, core) = test.signed();
        let stretch = match core.view() {
            ("in_turn", [who]) if who.is("self") => plain("turn", "回合"),
            ("in_phase", [who, phase]) if who.is("self") && phase.constant => word(&phase.head),
            _ => return None,
        };
        let side = if holds { plain("during", "内") } else { plain("outside", "外") };
        Some(text!("{side} your {stretch}", "你的{stretch}{side}"; side, stretch))
    };
    let (at, time) = tests.iter().enumerate().find_map(|(at, test)| Some((at, time(test)?)))?;
    tests.remove(at);
    Some(time)
}

impl Writer {
    /// Whom a rule is about. What is said here is taken out of `tests`.
    pub(super) fn audience(&mut self, subject: Option<&Term>, tests: &mut Vec<Term>) -> Written {
        let Some(subject) = subject.filter(|subject| !subject.is("self")) else { return Ok(plain("you", "你")) };
        let is_open = |part: &Term| {
            part.is("actor")
                || part.head.starts_with('@')
                || !subject.head.starts_with('@') && self.event.as_ref() == Some(part)
        };
        let is_known = |who: &Term| who.is("self") || who.is("memory") || self.is_granted && !who.contains(&is_open);
        let known = |test: &Term| match test.view() {
            ("==", [it, who]) | ("contains", [who, it]) if it == subject && is_known(who) => Some(who.clone()),
            _ => None,
        };
        if let Some((at, who)) = tests.iter().enumerate().find_map(|(at, test)| Some((at, known(test)?))) {
            tests.remove(at);
            let said = self.person(&who)?;
            // From here on they are one and the same.
            if who.ty.list {
                self.named.push(subject.clone());
            } else {
                self.same.push((subject.clone(), who));
            }
            return Ok(said);
        }
        // A standing rule has no 若 in which 其 could be anyone.
        let is_own = |test: &mut Term| {
            test.contains(&|part| part == subject)
                && !test.contains(&|part| part.head.starts_with('@') && part != subject)
        };
        let own =
            if subject.head.starts_with('@') { tests.extract_if(.., is_own).collect() } else { about(tests, subject) };
        let kind = self.kind_of_person(&own, subject, false)?;
        self.named.push(subject.clone());
        Ok(Text {
            en: format!("any {}", kind.en),
            zh: if kind.zh == "角色" {
                if subject.head.starts_with('@') { "每名角色" } else { "一名角色" }.into()
            } else {
                kind.zh
            },
        })
    }

    /// The other party of a query, if the tests narrow it down.
    pub(super) fn party(&mut self, head: &str, tests: &mut Vec<Term>) -> Written<Option<Text>> {
        let party = Term::player(head, self.span);
        let is_named = tests.iter().any(|test| test.contains(&|part| *part == party));
        is_named.then(|| self.audience(Some(&party), tests)).transpose()
    }

    pub(super) fn trigger(
        &mut self,
        rule: &Rule,
        timing: &str,
        mut per: Option<&Term>,
        tests: &mut Vec<Term>,
    ) -> Written {
        let time = own_time(tests);
        let head = match timing {
            "after any_change" if !tests.is_empty() => {
                self.all_of(&std::mem::take(tests)).map(|state| text!("whenever {state}", "当{state}时"; state))?
            }
            "after any_change" => plain("at any moment", "任何时候"),
            "after hp_change" if let Some(head) = self.hp_change(rule, &mut per, tests) => head,
            _ => self.event(rule, timing, &mut per, tests)?,
        };
        let head = match per {
            Some(times) => self
                .count(times)
                .map(|times| text!("{head} ({times} times over)", "{head}（触发{times}次）"; head, times))?,
            None => head,
        };
        Ok(match time {
            Some(time)
                if head.zh.starts_with("当你") && !head.zh.starts_with("当你的") && timing != "after any_change" =>
            {
                let during = time.zh.replacen("你的", "当你于", 1).replace("阶段内", "阶段");
                Text { en: format!("{} {}", head.en, time.en), zh: head.zh.replacen("当你", &during, 1) }
            }
            time => super::commas(time.into_iter().chain([head])),
        })
    }

    /// A change of HP is told by its direction or its cause.
    fn hp_change(&mut self, rule: &Rule, per: &mut Option<&Term>, tests: &mut Vec<Term>) -> Option<Text> {
        let is_fall = |amount: &Term| matches!(amount.view(), ("-", [zero, change]) if zero.int() == Some(0) && change.is(".change"));
        let is_shortfall = |amount: &Term| matches!(amount.view(), ("-", [one, hp]) if one.int() == Some(1) && hp.is("hp") && hp.parts[0].is("self"));
        let is_rise = |test: &mut Term| matches!(test.view(), (">", [change, zero]) if change.is(".change") && zero.int() == Some(0));
        let is_of_cause = |step: &Step| Step::mention(std::slice::from_ref(step), &|part| part.is(".cause"));
        let head = match *per {
            _ if rule.audience() != "self" => return None,
            Some(per) if is_fall(per) => plain("after each point that your HP falls", "当你扣减1点体力后"),
            Some(per) if per.is("min") && is_fall(&per.parts[0]) && is_shortfall(&per.parts[1]) => {
                plain("after each point that your HP falls to 0 or less", "当你扣减1点体力后，若你因此体力值不大于0")
            }
            Some(_) => return None,
            None if tests.extract_if(.., is_rise).count() > 0 => {
                self.timing = "after recovering".into();
                plain("after your HP rises", "当你回复体力后")
            }
            None if rule.steps.iter().all(is_of_cause) => plain("after damage lowers your HP", "当你因伤害扣减体力后"),
            None => return None,
        };
        *per = None;
        Some(head)
    }
}
