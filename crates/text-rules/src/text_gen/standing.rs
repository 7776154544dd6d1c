//! The rules that hold all the time: modifiers, prohibitions and lent skills.

use sgs_diagnostic::{Text, text};
use sgs_runtime::value::UNLIMITED;

use super::heads::about;
use super::people::{nominative, possessive};
use super::{Writer, Written, plain};
use crate::rule_tree::{Rule, RuleKind, Term};

impl Writer {
    pub(super) fn standing(&mut self, rule: &Rule, tests: &mut Vec<Term>) -> Written {
        let who = self.audience(rule.subject.as_ref(), tests)?;
        let (whose, they) = (possessive(&who), nominative(&who));
        let mut card_tests = about(tests, &|part| part.is("@card"));
        let is_last = is_last_in_hand(tests);
        if is_last {
            card_tests.retain(|test| !test.contains(&|part| part.name() == Some("hand_zone")));
        }
        let of_materials =
            |test: &mut Term| test.is("any") && test.parts[0].is("materials") && test.parts[0].parts[0].is("@card");
        card_tests.extend(tests.extract_if(.., of_materials).map(|test| test.parts[1].clone()));
        let card = self.kind_of_card(&card_tests, matches!(rule.kind, RuleKind::Modifier { query: "name", .. }))?;
        let card = if is_last {
            text!("{card} made of all your hand cards", "作为最后的手牌的{card}"; card)
        } else {
            card
        };
        Ok(match &rule.kind {
            RuleKind::Has(skills) if skills.number == Term::OF_CARD && skills.constant => {
                text!("{they} count as having a 【{skills}】 equipped", "{they}视为装备着【{skills}】"; they)
            }
            RuleKind::Prohibition { query: "dying" } => text!("{they} cannot be dying", "{they}不处于濒死状态"; they),
            RuleKind::Modifier { query: "draws_from_bottom", value, .. } if value.name() == Some("true") => text!("{they} draw from the bottom of the deck", "{they}从牌堆底摸牌"; they),
            RuleKind::Has(skills) => self.names(skills).map(|skills| text!("{they} have {skills}", "{they}拥有{skills}"; they, skills))?,
            RuleKind::Prohibition { query: query @ ("target" | "effect") } => {
                let card = self.party("@user", tests)?.map_or(card.clone(), |user| text!("{card} used by {user}", "{user}使用的{card}"; card, user));
                if *query == "target" { text!("{they} cannot be the target of a {card}", "{they}不能成为{card}的目标"; they, card) } else { let card = Text { zh: card.zh.replace('或', "和"), ..card };
                    text!("a {card} has no effect on {who}", "{card}对{who}无效"; card, who) }
            }
            RuleKind::Prohibition { query: "use" } => text!("{they} cannot use a {card}", "{they}不能使用{card}"; they, card),
            RuleKind::Prohibition { query: "play" } => text!("{they} cannot play a {card}", "{they}不能打出{card}"; they, card),
            RuleKind::Prohibition { query: "discard" } => text!("{they} cannot discard a {card}", "{they}不能弃置{card}"; they, card),
            RuleKind::Prohibition { query: "counting" } => text!("{whose} {card}s do not count toward the hand limit", "{whose}{card}不计入手牌上限"; whose, card),
            RuleKind::Prohibition { query: query @ ("skill" | "heeding") } => match &about(tests, &|part| part.is("@skill"))[..] {
                [test] if test.is("is") && *query == "heeding" => self.names(&test.parts[1]).map(|what| text!("you ignore {whose} {what}", "你无视{whose}{what}"; whose, what))?,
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
