//! An event as a trigger names it, with the cards, characters and damage that its conditions describe.

use sgs_diagnostic::{Text, text};
use sgs_runtime::vocabulary::{Base, Phase};

use super::heads::about;
use super::merging::listed;
use super::people::{nominative, possessive};
use super::{Writer, Written, or, plain, word};
use crate::rule_tree::{Rule, Term};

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
    ("when affected", "when a # takes effect on @", "当#对@生效时"),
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
    ("after losing_skill", "after @ lose% #", "当@失去#后"),
    ("before phase", "before ~ #", "~#开始前"),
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
        ("past", _) => text!("after ~ {phase}", "~{phase}结束后"; phase),
        _ => text!("at the end of ~ {phase}", "~{phase}结束时"; phase),
    })
}

/// The constant that a field of the event is tested to be. The test is taken out.
fn field_is(tests: &mut Vec<Term>, field: &str) -> Option<Term> {
    let at = tests.iter().position(|test| test.is("is") && test.parts[0].is(field) && test.parts[1].constant)?;
    Some(tests.remove(at).parts[1].clone())
}

impl Writer {
    /// The other character of an event, if the tests say what kind they are. Those tests are taken out.
    fn counterpart(&mut self, field: &str, rule: &Rule, tests: &mut Vec<Term>) -> Written<Option<Text>> {
        let is_it = |part: &Term| part.is(field) && Some(part) != rule.subject.as_ref();
        let own = about(tests, &is_it);
        let Some(first) = own.first() else { return Ok(None) };
        self.named.extend(first.signed().1.parts.first().filter(|who| is_it(who)).cloned());
        self.kind_of_person(&own, &is_it, false).map(Some)
    }

    pub(super) fn event(&mut self, rule: &Rule, timing: &str, per: Option<&Term>, tests: &mut Vec<Term>) -> Written {
        let mut form = match timing {
            "at entering" if self.is_hiding => plain("after @ enter% play", "当@登场后"),
            _ => template(timing).ok_or(rule.span)?,
        };
        let who = self.audience(rule.subject.as_ref(), tests)?;
        let skill = field_is(tests, ".skill").map(|skill| self.names(&skill)).transpose()?;
        let worn = tests
            .iter()
            .position(|test| test.is("any") && test.parts[0].is(".from_equipment"))
            .map(|at| tests.remove(at));
        let phases = about(tests, &|part| part.is(".phase") && timing == "before phase");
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
            "before phase" => {
                let is_open = |phase: &&Phase| {
                    let is_it = |test: &Term| test.contains(&|part| part.name() == Some(phase.spelling()));
                    phases.iter().all(|test| is_it(test) != test.is("not"))
                };
                card = Some(listed(
                    Phase::ALL.iter().filter(is_open).map(|phase| word(phase.spelling())).collect(),
                    " or ",
                    "或",
                ));
            }
            "after losing_skill" => card = Some(skill.clone().ok_or(rule.span)?),
            _ if let Some(skill) = &skill => {
                form = Text {
                    en: format!("{} through {}", form.en, skill.en),
                    zh: form.zh.replace('@', &format!("@发动{}", skill.zh)),
                };
            }
            _ if let Some(worn) = &worn => {
                let kind = self.kind_of_card(&worn.parts[1..], false)?;
                card = Some(text!("an equipped {kind}", "装备区里的{kind}"; kind));
            }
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
        let is_own_move = timing == "after losing"
            && take(
                &|test| matches!(test.view(), ("==", [mover, who]) if mover.is(".mover") && Some(who) == rule.subject.as_ref()),
            );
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
            if is_own_move && reasons.zh == "弃置" {
                form = plain("after @ discard% #", "当@弃置#后");
            }
        }
        if is_own_move && !form.zh.starts_with("当@弃置") {
            return Err(rule.span);
        }
        let user = if form.zh.contains("成为") || form.zh.contains("受到") {
            self.counterpart(".user", rule, tests)?
        } else {
            None
        };
        let is_unsaid = user.is_some() && card_tests.is_empty() && form.zh.contains('$');
        if let Some(source) = if form.zh.contains("受到") && card_tests.is_empty() || form.zh.contains("回复") {
            self.counterpart(".source", rule, tests)?
        } else {
            None
        } {
            let zh = match (form.zh.contains("受到"), card_tests.is_empty()) {
                (true, _) => form.zh.replace('$', &format!("{}造成的$", source.zh)),
                (false, true) => form.zh.replace('@', &format!("{}令@", source.zh)),
                (false, false) => form.zh.replace('@', &format!("@因{}使用的#", source.zh)),
            };
            let means = if card_tests.is_empty() { "" } else { "'s #" };
            form = Text { en: format!("{} from a {}{means}", form.en, source.en), zh };
        }
        if timing == "after targeting"
            && let Some(target) = self.counterpart(".target", rule, tests)?
        {
            form = Text {
                en: form.en.replace("character", &target.en),
                zh: form.zh.replace("指定目标", &format!("指定{}为目标", target.zh)),
            };
        }
        if is_direct {
            let event = rule.conditions.iter().find(|test| test.is(".direct")).map(|test| test.parts.to_vec());
            self.named.extend(event.map(|event| Term::new(".target", event, Base::Player.one(), rule.span)));
        }
        let mut damage = self.damage(per.is_some(), tests)?;
        match (is_direct || is_own_use, card_tests.is_empty() && !is_unsaid) {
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
        let name = card_tests.iter().find(|test| test.is("is") && test.parts[1].ty.base == Base::Name);
        self.card = name.filter(|_| timing != "when needing").map(|test| self.names(&test.parts[1])).transpose()?;
        if let Some(user) = user {
            card = text!("{card} used by a {user}", "{user}使用的{card}"; card, user);
        }
        if timing.ends_with("judging") {
            card.zh = format!("{}判定牌", card.zh.trim_end_matches('牌'));
        }
        let whose = if who.zh == "你" { plain("your", "") } else { possessive(&who) };
        let (ending, who) =
            (if ["you", "them", "those characters"].contains(&who.en.as_str()) { "" } else { "s" }, nominative(&who));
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
