//! An event as a trigger names it, with the cards, characters and damage that its conditions describe.

use sgs_diagnostic::{Text, text};
use sgs_prelude::pattern::{Form, Piece, slots};
use sgs_runtime::vocabulary::{Base, Phase, TimingInfo};

use super::heads::about;
use super::merging::listed;
use super::people::{nominative, possessive};
use super::{Writer, Written, or, plain, word};
use crate::rule_tree::{Rule, Term};
use crate::words::timing_named;

/// A timing's pattern, with a sign for each slot, since what follows works words in around them. `@` is whom it is
/// about, `~` their possessive, `%` the verb's ending, `$` the damage, and `#` the card or whatever else it names.
fn form_of(info: &TimingInfo) -> Option<Text> {
    let pattern = info.entry.patterns().iter().find(|pattern| pattern.en.is_some())?;
    let sign = |piece: &Piece| match piece {
        Piece::Words(words) => words.clone(),
        Piece::Slot(slot) if Some(slot.parameter) == info.subject.map(usize::from) => "@".into(),
        Piece::Slot(slot) => if slot.form == Form::Event { "$" } else { "#" }.into(),
    };
    let [en, zh] = [pattern.en.as_ref()?, &pattern.zh].map(|pieces| pieces.iter().map(sign).collect::<String>());
    let zh = zh.strip_prefix("@的").map_or(zh.clone(), |rest| format!("~{rest}"));
    Some(Text { en: en.replace("@'s", "~").replace("(s)", "%"), zh })
}

fn template(timing: &str) -> Option<Text> {
    if let Some(info) = timing_named(timing) {
        return form_of(info).filter(|_| info.word != "phase" || info.preposition == "before");
    }
    let (preposition, name) = timing.split_once(' ').filter(|(_, name)| name.ends_with("_phase"))?;
    let (phase, form) = (word(name), form_of(timing_named(&format!("{preposition} phase"))?)?);
    Some(match (preposition, name) {
        ("at", "start_phase" | "end_phase") => text!("in ~ {phase}", "~{phase}"; phase),
        _ => Text::build(|lang| form.get(lang).replace('#', phase.get(lang))),
    })
}

fn names_skill(timing: &str) -> bool {
    let first = timing_named(timing).and_then(|info| info.entry.patterns().first());
    first.is_some_and(|pattern| slots(&pattern.zh).any(|slot| slot.form == Form::Skill))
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
            _ if names_skill(timing) => card = Some(skill.clone().unwrap_or_else(|| plain("a skill", "技能"))),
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
