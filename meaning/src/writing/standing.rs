//! The rules that hold all the time: modifiers, prohibitions and lent skills.

use sgs_diagnostic::text;
use sgs_runtime::value::UNLIMITED;

use super::heads::about;
use super::people::{nominative, possessive};
use super::{Writer, Written, plain};
use crate::behaviour::{Rule, RuleKind, Term};

impl Writer {
    pub(super) fn standing(&mut self, rule: &Rule, tests: &mut Vec<Term>) -> Written {
        let who = self.audience(rule.subject.as_ref(), tests)?;
        let (whose, they) = (possessive(&who), nominative(&who));
        let card_tests = about(tests, &|part| part.is("@card"));
        let card = self.kind_of_card(&card_tests, matches!(rule.kind, RuleKind::Modifier { query: "name", .. }))?;
        Ok(match &rule.kind {
            RuleKind::Has(skills) => self.names(skills).map(|skills| text!("{they} have {skills}", "{they}拥有{skills}"; they, skills))?,
            RuleKind::Prohibition { query: query @ ("target" | "effect") } => {
                let card = self.party("@user", tests)?.map_or(card.clone(), |user| text!("{card} used by {user}", "{user}使用的{card}"; card, user));
                if *query == "target" { text!("{they} cannot be the target of a {card}", "{they}不能成为{card}的目标"; they, card) } else { text!("a {card} has no effect on {who}", "{card}对{who}无效"; card, who) }
            }
            RuleKind::Prohibition { query: "use" } => text!("{they} cannot use a {card}", "{they}不能使用{card}"; they, card),
            RuleKind::Prohibition { query: "play" } => text!("{they} cannot play a {card}", "{they}不能打出{card}"; they, card),
            RuleKind::Prohibition { query: "discard" } => text!("{they} cannot discard a {card}", "{they}不能弃置{card}"; they, card),
            RuleKind::Prohibition { query: "counting" } => text!("{whose} {card}s do not count toward the hand limit", "{whose}{card}不计入手牌上限"; whose, card),
            RuleKind::Prohibition { query: "skill" } => match &about(tests, &|part| part.is("@skill"))[..] {
                [test] if test.is("is") => self.names(&test.parts[1]).map(|what| text!("{whose} {what} does not work", "{whose}{what}失效"; whose, what))?,
                _ => return Err(rule.span),
            },
            RuleKind::Modifier { query: "suit" | "name", value, .. } => {
                self.names(value).map(|value| text!("{whose} {card} always counts as a {value}", "{whose}{card}均视为{value}"; whose, card, value))?
            }
            RuleKind::Modifier { query: query @ ("use_limit" | "reach"), sets: true, value } if value.int() == Some(UNLIMITED) => {
                let on = self.party("@target", tests)?.map(|target| text!(" on {target}", "对{target}"; target)).unwrap_or_default();
                let what = if *query == "reach" { plain("at any distance", "无距离限制") } else { plain("any number of times", "无次数限制") };
                text!("{they} can use a {card}{on} {what}", "{they}{on}使用{card}{what}"; they, card, on, what)
            }
            RuleKind::Modifier { query: "distance", sets, value } => {
                let anyone = plain("other characters", "其他角色");
                let to = self.party("@to", tests)?.unwrap_or(anyone.clone());
                let (from, change) = (if who.zh == "一名角色" { anyone } else { who }, self.change(*sets, value)?);
                text!("the distance from {from} to {to} is {change}", "{from}计算与{to}的距离{change}"; from, to, change)
            }
            RuleKind::Modifier { query: query @ ("hand_limit" | "attack_range"), sets, value } => {
                let what = if *query == "hand_limit" { plain("hand limit", "手牌上限") } else { plain("attack range", "攻击范围") };
                self.change(*sets, value).map(|change| text!("{whose} {what} is {change}", "{whose}{what}{change}"; whose, what, change))?
            }
            RuleKind::Modifier { query: query @ ("use_limit" | "max_targets" | "reach"), sets: false, value } if value.int().is_some_and(|more| more > 0) => {
                let (count, number) = (self.count(value)?, value.number);
                match *query {
                    "use_limit" => text!("{they} can use {count} more {card}", "{they}可以多使用{count}张{card}"; they, count, card),
                    "reach" => text!("{they} can use a {card} at a distance greater by {number}", "{they}使用{card}的距离限制+{number}"; they, card),
                    _ => text!("{they} can give a {card} up to {count} more targets", "{they}使用{card}可以多选择{count}个目标"; they, card, count),
                }
            }
            _ => return Err(rule.span),
        })
    }

    fn change(&mut self, sets: bool, value: &Term) -> Written {
        let change = match value.view() {
            _ if sets => return self.number(value).map(|number| text!("{number}", "视为{number}")),
            ("#", _) => format!("{:+}", value.number),
            ("-", [zero, size]) if zero.int() == Some(0) => format!("-{}", self.number(size)?),
            ("*", [each, count]) if each.is("#") => format!("+{}{}", each.number, self.number(count)?),
            _ => format!("+{}", self.number(value)?),
        };
        Ok(text!("changed by {change}", "{change}"))
    }
}
