//! Noun phrases for numbers.

use sgs_diagnostic::{Text, text};
use sgs_prelude::pattern::Piece;
use sgs_runtime::vocabulary::Base;

use super::patterns::pattern_for;
use super::people::possessive;
use super::{Writer, Written, plain};
use crate::rule_tree::Term;

/// What an effect has done to the cards that it gives.
pub(super) fn done_by(call: &Term) -> Written {
    Ok(match call.view().0 {
        "give" => plain("given", "给出"),
        "discard" => plain("discarded", "弃置"),
        "gain" | "draw" => plain("gained", "获得"),
        "recast" => plain("recast", "重铸"),
        _ => return Err(call.span),
    })
}

impl Writer {
    /// A number of a character's, without its owner.
    pub(super) fn attribute(&mut self, amount: &Term) -> Written {
        match amount.view() {
            ("mark" | "pile", [_, name]) => {
                return Ok(Text { en: format!("“{}” count", name.head), zh: format!("“{}”数", name.head) });
            }
            ("count", [list]) if list.is("pile") => return self.attribute(list),
            ("count", [list]) if list.is("equipped") => return Ok(plain("number of equipped cards", "装备区里的牌数")),
            ("distance", [from, _]) => {
                return self.person(from).map(|from| text!("distance from {from}", "与{from}距离"; from));
            }
            ("difference", [a, b]) if a.head == b.head && b.parts.len() == 1 => {
                let (own, theirs) = (self.attribute(a)?, self.quantity(b)?);
                return Ok(text!("{own} differs from {theirs} by a number that", "{own}与{theirs}之差"; own, theirs));
            }
            ("count", [list]) if list.is("hand") => return Ok(plain("hand size", "手牌数")),
            _ => {}
        }
        // The pattern is the owner, and then the words.
        let pattern = pattern_for(amount).filter(|pattern| pattern.doer().is_some() && amount.ty.base == Base::Int);
        match pattern.as_ref().map(|pattern| (&pattern.zh[..], pattern.en.as_deref())) {
            Some(([_, Piece::Words(zh)], Some([_, Piece::Words(en)]))) => {
                Ok(plain(en.trim_start_matches("'s "), zh.trim_start_matches('的')))
            }
            _ => Err(amount.span),
        }
    }

    /// What an X stands for.
    pub(super) fn quantity(&mut self, amount: &Term) -> Written {
        Ok(match amount.view() {
            ("#", _) => plain(&amount.number.to_string(), &amount.number.to_string()),
            (head @ ("min" | "max"), [inner, bound] | [bound, inner]) if bound.is("#") => {
                let (inner, number) = (self.quantity(inner)?, bound.number);
                let limit = if head == "min" { plain("at most", "至多") } else { plain("at least", "至少") };
                text!("{inner}, and {limit} {number}", "{inner}且{limit}为{number}"; inner, limit)
            }
            ("difference", [a, b]) => {
                let (a, b) = (self.quantity(a)?, self.quantity(b)?);
                text!("the difference between {a} and {b}", "{a}与{b}之差"; a, b)
            }
            ("/", [inner, two]) if two.int() == Some(2) => self
                .quantity(inner)
                .map(|inner| text!("half of {inner}, rounded down", "{inner}的一半，向下取整"; inner))?,
            ("-", [zero, inner]) if zero.int() == Some(0) => {
                self.quantity(inner).map(|inner| text!("minus {inner}", "{inner}的相反数"; inner))?
            }
            (sign @ ("+" | "-"), [a, b])
                if !b.contains(&|part| ["+", "-", "min", "max"].contains(&part.view().0))
                    && !a.is("min")
                    && !a.is("max") =>
            {
                let (a, b, sign) = (
                    self.quantity(a)?,
                    self.quantity(b)?,
                    if sign == "+" { plain("plus", "加") } else { plain("minus", "减") },
                );
                text!("{a} {sign} {b}", "{a}{sign}{b}"; a, sign, b)
            }
            ("pick", _) => plain("the number chosen", "你选择的数字"),
            (".change", _) if self.timing == "after recovering" => plain("the amount recovered", "回复值"),
            (".amount", [cause]) if cause.is(".cause") => plain("the amount of damage", "伤害值"),
            (".amount", _) if self.timing.ends_with("recovering") => plain("the amount recovered", "回复值"),
            (".amount", _) if self.is_about_damage() => plain("the amount of damage", "伤害值"),
            (".distance", _) => plain("your distance to the damaged character", "你与受伤角色的距离"),
            ("count", [list]) if !["hand", "pile", "equipped"].contains(&list.view().0) => self.size(list)?,
            _ if let Some(pattern) =
                pattern_for(amount).filter(|pattern| pattern.doer().is_none() || pattern.zh.len() > 2)
                && !["count", "pile", "min", "max", "first", "last"].contains(&amount.view().0) =>
            {
                self.fill(&pattern, amount).or(Err(amount.span))?
            }
            (head, [holder, ..]) => {
                let holder = if head == "count" { &holder.parts[0] } else { holder };
                let (what, mut whose) = (self.attribute(amount)?, possessive(&self.person(holder)?));
                if what.zh.contains('的') {
                    whose.zh = whose.zh.trim_end_matches('的').into();
                }
                text!("{whose} {what}", "{whose}{what}"; whose, what)
            }
            _ => return Err(amount.span),
        })
    }

    fn size(&mut self, list: &Term) -> Written {
        let (source, tests) = list.unfiltered();
        Ok(match list.view() {
            ("players", _) => plain("the number of living characters", "存活角色数"),
            (".targets", _) => plain("its number of targets", "此牌的目标数"),
            (".from_hand", _) => plain("the number of hand cards lost", "你因此失去的手牌数"),
            ("distinct", [all]) if all.is("map") && all.parts[0].is("players") && all.parts[1].is("kingdom") => plain("the number of kingdoms in play", "全场势力数"),
            ("discarded_by", [who, period]) if who.is("self") => {
                Self::period(period).map(|period| text!("the number of hand cards that you discarded {period}", "你{period}弃置过的手牌数"; period))?
            }
            ("pick", _) if list.ty.base == Base::Player => plain("the number of characters chosen", "你选择的角色数"),
            ("pick", _) => plain("the number of cards chosen", "你选择的牌数"),
            _ if list.ty.base == Base::Player => {
                let group = self.group(list)?;
                Text { en: format!("the number of {}", super::people::plural(group.clone()).en), zh: format!("{}数", group.zh) }
            }
            ("result", [call]) if let Ok(done) = done_by(call) => text!("the number of cards so {done}", "以此法{done}的牌数"; done),
            _ if source.is("result") || source.is("pick") => self.kind_of_card(&tests, false).map(|kind| text!("the number of {kind}s among them", "其中{kind}的数量"; kind))?,
            _ => return Err(list.span),
        })
    }
}
