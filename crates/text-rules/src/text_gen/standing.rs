//! The rules that hold all the time: modifiers, prohibitions and lent skills.

use sgs_diagnostic::{Text, text};
use sgs_prelude::pattern::{Form, slots};
use sgs_runtime::value::UNLIMITED;
use sgs_runtime::vocabulary::{Base, Query};

use super::patterns::spliced;
use super::people::{nominative, possessive};
use super::{Writer, Written, plain};
use crate::rule_tree::{Rule, RuleKind, Term};

impl Writer {
    pub(super) fn standing(&mut self, rule: &Rule, tests: &mut Vec<Term>) -> Written {
        let who = self.audience(rule.subject.as_ref(), tests)?;
        let (whose, they) = (possessive(&who), nominative(&who));
        let is_last = is_last_in_hand(tests);
        let it = Term::leaf("@card", Base::Card.one(), rule.span);
        let is_of_card = |test: &mut Term| {
            test.contains(&|part| *part == it)
                && !test
                    .contains(&|part| part.head.starts_with('@') && *part != it && Some(part) != rule.subject.as_ref())
        };
        let mut card_tests: Vec<Term> = tests.extract_if(.., is_of_card).collect();
        if is_last {
            card_tests.retain(|test| !test.contains(&|part| part.name() == Some("hand_zone")));
        }
        for test in &mut card_tests {
            if test.is("any") && test.parts[0].is("materials") && test.parts[0].parts[0] == it {
                *test = test.parts[1].with_item(test.number, &it);
            }
        }
        let is_of_hand = matches!(rule.kind, RuleKind::Modifier { query: "name", .. });
        let card = self.kind_of_card(&card_tests, &it, is_of_hand)?;
        let card = if is_last {
            text!("{card} made of all your hand cards", "作为最后的手牌的{card}"; card)
        } else {
            card
        };
        let value = match &rule.kind {
            RuleKind::Has(skills) if skills.number == Term::OF_CARD && skills.constant => {
                return Ok(
                    text!("{they} count as having a 【{skills}】 equipped", "{they}视为装备着【{skills}】"; they),
                );
            }
            RuleKind::Has(skills) => {
                return self
                    .value(skills)
                    .map(|skills| text!("{they} <has> {skills}", "{they}拥有{skills}"; they, skills));
            }
            RuleKind::Prohibition { query: "skill" }
                if who.zh == "你"
                    && tests.iter().any(|test| test.is("is") && test.parts[1].name() == Some(&self.name)) =>
            {
                return self.tested_skill(tests, rule).map(|_| plain("this skill does not work", "此技能失效"));
            }
            RuleKind::Prohibition { query: "heeding" } => {
                let what = self.tested_skill(tests, rule)?;
                return Ok(text!("you ignore {whose} {what}", "你无视{whose}{what}"; whose, what));
            }
            RuleKind::Modifier { query: query @ ("use_limit" | "reach"), sets: true, value }
                if value.int() == Some(UNLIMITED) =>
            {
                let on = self
                    .party("@target", tests)?
                    .map(|target| text!(" on {target}", "对{target}"; target))
                    .unwrap_or_default();
                let what = if *query == "reach" {
                    plain("at any distance", "无距离限制")
                } else {
                    plain("any number of times", "无次数限制")
                };
                return Ok(
                    text!("{they} can use a {card}{on} {what}", "{they}{on}使用{card}{what}"; they, card, on, what),
                );
            }
            RuleKind::Modifier { query: query @ ("use_limit" | "max_targets" | "reach"), sets: false, value }
                if (value.int().is_some_and(|more| more > 0)
                    || ["count", "lost_hp", "mark"].contains(&value.view().0))
                    && !tests.iter().any(|test| test.contains(&|part| part.is("@target"))) =>
            {
                let (count, number) = (self.count(value)?, self.number(value)?);
                return Ok(match *query {
                    "use_limit" => {
                        text!("{they} can use {count} more {card}", "{they}可以多使用{count}张{card}"; they, count, card)
                    }
                    "reach" => {
                        text!("{they} can use a {card} at a distance greater by {number}", "{they}使用{card}的距离限制+{number}"; they, card)
                    }
                    _ => {
                        text!("{they} can give a {card} up to {count} more targets", "{they}使用{card}可以多选择{count}个目标"; they, card, count)
                    }
                });
            }
            RuleKind::Prohibition { .. } => None,
            RuleKind::Modifier { sets, value, .. } => Some((*sets, value)),
            _ => return Err(rule.span),
        };
        let query = rule.query().ok_or(rule.span)?;
        let said = self.query(query, who, card, tests, rule)?;
        match value {
            None => Ok(said),
            Some((_, value)) if value.ty.base == Base::Bool => {
                Some(said).filter(|_| value.name() == Some("true")).ok_or(value.span)
            }
            Some((sets, value)) if value.ty.base == Base::Int => {
                self.change(sets, value).map(|change| text!("{said} is {change}", "{said}{change}"; said, change))
            }
            Some((_, value)) if value.ty.base == Base::Player => {
                self.person(value).map(|who| text!("{said} is {who}", "{said}改为{who}"; said, who))
            }
            Some((_, value)) => self.value(value).map(|value| text!("{said} {value}", "{said}{value}"; said, value)),
        }
    }

    /// Its pattern, filled from the tests of its parameters. Those tests are taken out.
    fn query(&mut self, query: Query, mut who: Text, mut card: Text, tests: &mut Vec<Term>, rule: &Rule) -> Written {
        let (entry, anyone) = (query.info().entry, plain("other characters", "其他角色"));
        let pattern = entry.patterns().iter().find(|pattern| pattern.en.is_some()).ok_or(rule.span)?;
        if matches!(query, Query::Target | Query::Effect)
            && let Some(user) = self.party("@user", tests)?
        {
            card = text!("{card} used by {user}", "{user}使用的{card}"; card, user);
        }
        if matches!(query, Query::UseLimit | Query::Reach)
            && let Some(target) = self.party("@target", tests)?
        {
            who = text!("{who}, against {target},", "{who}对{target}"; who, target);
        }
        match query {
            Query::Effect => card.zh = card.zh.replace('或', "和"),
            Query::Distance if who.zh == "每名角色" => who = anyone.clone(),
            _ => {}
        }
        // 你的你本回合获得的手牌.
        let is_said_twice = who.zh == "你" && card.zh.starts_with('你');
        let mut words = vec![(0, who)];
        for slot in slots(&pattern.zh).filter(|slot| slot.parameter > 0) {
            let said = match slot.form {
                Form::Cards => card.clone(),
                Form::Skill => self.tested_skill(tests, rule)?,
                Form::Person => {
                    self.party(&format!("@{}", entry.parameters[slot.parameter].name), tests)?.unwrap_or(anyone.clone())
                }
                _ => return Err(rule.span),
            };
            words.push((slot.parameter, said));
        }
        let said = spliced(pattern, &words);
        Ok(if is_said_twice { Text { zh: said.zh.replacen("你的你", "你", 1), ..said } } else { said })
    }

    fn tested_skill(&mut self, tests: &mut Vec<Term>, rule: &Rule) -> Written {
        let it = Term::leaf("@skill", Base::Skill.one(), rule.span);
        let own: Vec<Term> = tests.extract_if(.., |test| test.contains(&|part| *part == it)).collect();
        match &own[..] {
            [test] if test.is("is") && test.parts[1].ty.base == Base::Slot => self.names(&test.parts[1]),
            _ => self.skill_kind(&it, &own),
        }
    }

    fn change(&mut self, sets: bool, value: &Term) -> Written {
        let change = match value.view() {
            _ if sets && value.int() == Some(UNLIMITED) => return Ok(plain("unlimited", "无限制")),
            _ if sets => return self.number(value).map(|number| text!("{number}", "视为{number}")),
            ("#", _) => format!("{:+}", value.number),
            ("-", [zero, size]) if zero.int() == Some(0) => format!("-{}", self.number(size)?),
            ("*", [each, count]) if each.int().is_some_and(|each| each > 0) => {
                format!("+{}{}", each.number, self.number(count)?)
            }
            _ => format!("+{}", self.number(value)?),
        };
        let (sign, size) = change.split_at(1);
        let way = if sign == "+" { "increased" } else { "reduced" };
        Ok(text!("{way} by {size}", "{change}"))
    }
}

/// Takes out the tests that a card is made of hand cards, and leaves none behind.
fn is_last_in_hand(tests: &mut Vec<Term>) -> bool {
    let is_bare = |test: &Term| test.is("empty") && test.parts[0].is("hand") && test.parts[0].parts[0].is("self");
    let is_from_hand = |test: &Term| {
        let in_hand = |test: &Term| test.is("is") && test.parts[1].name() == Some("hand_zone");
        matches!(test.negated().view(), ("any", [cards, stray]) if cards.is("materials") && in_hand(&stray.negated()))
    };
    let is_last = tests.iter().any(is_bare) && tests.iter().any(is_from_hand);
    tests.retain(|test| !is_last || !is_bare(test) && !is_from_hand(test));
    is_last
}
