//! The kind of card or skill that passes some tests, in the singular: 红色基本牌, 非锁定技.

use sgs_diagnostic::{Text, text};
use sgs_runtime::vocabulary::Base;

use super::conditions::goes_unsaid;
use super::merging::listed;
use super::{Writer, Written, joined, or, plain};
use crate::rule_tree::Term;

enum Quality {
    /// 红色, which goes straight before the noun.
    Adjective(Text),
    /// 【杀】 or 基本牌, of which there can be only one.
    Noun(Text),
}

impl Writer {
    fn quality(&mut self, test: &Term, it: &Term) -> Written<Option<Quality>> {
        let (holds, core) = test.signed();
        let non = if holds { Text::default() } else { plain("non-", "非") };
        let is_it = |part: &Term| part == it || part.is("name") && part.parts[0] == *it;
        Ok(Some(match core.view() {
            ("is", [card, quality]) if is_it(card) && quality.constant => {
                let name = self.names(quality)?;
                match quality.ty.base {
                    Base::Suit | Base::Colour | Base::Nature => {
                        Quality::Adjective(text!("{non}{name} ", "{non}{name}"; non, name))
                    }
                    Base::Name if holds => Quality::Noun(name),
                    Base::Name => Quality::Adjective(text!("non-{name} ", "非{name}的"; name)),
                    Base::Class | Base::Tag | Base::Slot => {
                        let noun = if name.zh.ends_with('牌') { "" } else { "牌" };
                        Quality::Noun(text!("{non}{name} card", "{non}{name}{noun}"; non, name))
                    }
                    _ => return Ok(None),
                }
            }
            ("is", [card, quality]) if is_it(card) && quality.is("pick") && holds => {
                Quality::Adjective(self.names(quality).map(|which| text!("{which}'s ", "{which}的"; which))?)
            }
            ("==" | "is", [card, same]) if card == it && holds && same.ty.base == Base::Card => {
                Quality::Noun(self.value(same)?)
            }
            ("ordinary_trick", [card]) if is_it(card) => {
                Quality::Noun(text!("{non}ordinary trick card", "{non}普通锦囊牌"; non))
            }
            ("delayed", [card]) if is_it(card) && holds => Quality::Noun(plain("delayed trick card", "延时锦囊牌")),
            ("converted", [card]) if is_it(card) => Quality::Adjective(text!("{non}converted ", "{non}转化的"; non)),
            ("or", _) if holds => {
                let (mut kinds, parts) = (Vec::new(), test.split("or"));
                for part in &parts {
                    for simple in part.split("and") {
                        if simple.is("or") || self.quality(&simple, it)?.is_none() {
                            return Ok(None);
                        }
                    }
                    kinds.push(self.kind_of_card(std::slice::from_ref(part), it, false)?);
                }
                let is_mounts = kinds.len() == 2 && kinds.iter().all(|kind| kind.zh.ends_with("坐骑牌"));
                Quality::Noun(if is_mounts { plain("mount", "坐骑牌") } else { listed(kinds, " or ", "或") })
            }
            _ => return Ok(None),
        }))
    }

    /// A test of the cards that are picked together, or one that has a phrase of its own.
    fn card_clause(&mut self, test: &Term, it: &Term) -> Written<Option<Text>> {
        let is_of_picked = |list: &Term| list.is("map") && list.parts[0].is("picked");
        Ok(Some(match test.negated().view() {
            ("and", [named, worn])
                if named.is("is") && worn.is("is") && worn.parts[1].name() == Some("equipment_zone") =>
            {
                self.say(" other than the equipped {0}", "除装备区里的{0}以外的", &[&named.parts[1]])?
            }
            ("any", [picked, other]) if picked.is("picked") && (other.is("!=") || other.is("==")) => {
                let Some(own) = other.parts.iter().find(|side| side.parts[..] == [it.clone()]) else { return Ok(None) };
                let aspect = self.aspect(it, own)?;
                match other.is("!=") {
                    true => text!(" of one {aspect}", "{aspect}相同的"; aspect),
                    false => text!(" each of a different {aspect}", "{aspect}各不相同的"; aspect),
                }
            }
            ("contains", [taken, own]) if is_of_picked(taken) => self
                .aspect(it, own)
                .map(|aspect| text!(" each of a different {aspect}", "{aspect}各不相同的"; aspect))?,
            (">", [sum, most]) if sum.is("+") && sum.parts[0].is("total") && is_of_picked(&sum.parts[0].parts[0]) => {
                let (aspect, most) = (self.aspect(it, &sum.parts[1])?, self.number(most)?);
                text!(" of a total {aspect} of at most {most}", "{aspect}之和不大于{most}的"; aspect)
            }
            _ => return Ok(None),
        }))
    }

    /// The same tests, as they are said of characters who are picked together.
    pub(super) fn among_picked(&mut self, tests: &mut Vec<Term>, it: &Term) -> Written {
        let mut clauses = Vec::new();
        for test in tests.extract_if(.., |test| test.contains(&|part| part.is("picked"))).collect::<Vec<_>>() {
            clauses.push(self.card_clause(&test, it)?.ok_or(test.span)?);
        }
        Ok(joined(clauses, "", ""))
    }

    pub(super) fn kind_of_card(&mut self, tests: &[Term], it: &Term, mut in_hand: bool) -> Written {
        let (mut adjectives, mut clauses, mut rest, mut noun) = (Vec::new(), Vec::new(), Vec::new(), None);
        for test in tests.iter().flat_map(|test| test.split("and")).filter(|test| !goes_unsaid(test)) {
            match test.view() {
                ("is", [card, zone]) if card == it && zone.name() == Some("hand_zone") => in_hand = true,
                ("is", [card, zone]) if card == it && zone.name() == Some("equipment_zone") => {
                    clauses.push(plain(" in the equipment zone", "装备区里的"));
                }
                // A card that has moved on is out of reach, which no text says.
                ("is", [card, zone]) if card == it && zone.name() == Some("discard_pile") => {}
                ("==", [owner, me]) if owner.is("owner") && me.is("self") => {}
                _ => match (self.card_clause(&test, it)?, self.quality(&test, it)?) {
                    (Some(clause), _) => clauses.push(clause),
                    (_, Some(Quality::Adjective(adjective))) => adjectives.push(adjective),
                    (_, Some(Quality::Noun(kind))) if noun.is_none() => noun = Some(kind),
                    _ => rest.push(test),
                },
            }
        }
        let noun = match noun {
            // Only equipment is ever anywhere but the hand.
            Some(noun)
                if in_hand
                    && ["装备", "武器", "防具", "坐骑", "宝物", "非", "色", "”"]
                        .iter()
                        .any(|gear| noun.zh.contains(gear)) =>
            {
                text!("{noun} from the hand", "手牌中的{noun}"; noun)
            }
            Some(noun) => noun,
            None if in_hand => plain("hand card", "手牌"),
            None => plain("card", "牌"),
        };
        clauses.insert(0, self.relative(it, &rest)?);
        let (adjectives, clauses) = (joined(adjectives, "", ""), joined(clauses, "", ""));
        // An adjective reaches every alternative.
        let zh = noun.zh.replace('或', &format!("或{}", adjectives.zh)).replace('、', &format!("、{}", adjectives.zh));
        let noun = Text { zh, ..noun };
        Ok(text!("{adjectives}{noun}{clauses}", "{clauses}{adjectives}{noun}"; adjectives, noun, clauses))
    }

    pub(super) fn skill_kind(&mut self, it: &Term, tests: &[Term]) -> Written {
        let (mut noun, mut rest) = (None, Vec::new());
        let tests: Vec<Term> = tests.iter().flat_map(|test| test.split("and")).collect();
        for test in &tests {
            let (holds, core) = test.signed();
            let named = |part: Term| match part.view() {
                ("is" | "==", [skill, name]) if skill == it => Some(name.clone()),
                ("contains", [names, skill]) if skill == it => Some(names.clone()),
                _ => None,
            };
            match core.split("or").into_iter().map(named).collect::<Option<Vec<_>>>().filter(|_| noun.is_none()) {
                Some(names) => {
                    let is_tag = names.iter().all(|name| name.ty.base == Base::Tag);
                    let names = names.iter().map(|name| self.names(name)).collect::<Written<Vec<_>>>()?;
                    noun = Some(match (holds, names.len()) {
                        (true, _) if is_tag => Text { en: format!("{} skill", or(names.clone()).en), ..or(names) },
                        (true, _) => or(names),
                        (false, 1) if is_tag => {
                            Text { en: format!("non-{} skill", names[0].en), zh: format!("非{}", names[0].zh) }
                        }
                        (false, _) => {
                            let barred = listed(names, " or ", "和");
                            text!("skill that is not {barred}", "除{barred}以外的技能"; barred)
                        }
                    });
                }
                // A text means a general's skills unless it says otherwise.
                None if test.is("from_general") && tests.len() > 1 => {}
                None => rest.push(test.clone()),
            }
        }
        if let [only] = &rest[..]
            && only.is("from_general")
            && noun.is_none()
        {
            return Ok(plain("general's skill", "武将技能"));
        }
        let (noun, which) = (noun.unwrap_or(plain("skill", "技能")), self.relative(it, &rest)?);
        Ok(text!("{noun}{which}", "{which}{noun}"; noun, which))
    }
}
