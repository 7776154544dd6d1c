//! Amounts, modifiers and comparisons.

use super::Clause;
use super::lexicon::Kind;
use crate::behaviour::mirrored;
use crate::fact::{Fact, ME, THEM, Topic};

impl Clause<'_> {
    /// The amount that starts here, and the place after it.
    pub(super) fn amount_at(&self, at: usize) -> Option<(String, usize)> {
        let (word, next) = (self.word(at), self.word(at + 1));
        if !self.is_unread(at, Kind::Number) && !self.is_unread(at, Kind::Quantity) {
            return None;
        }
        let has_number = self.is(at + 1, Kind::Number);
        Some(match word {
            "至少" if next == "1" => ("任意".into(), at + 2),
            "至多" | "至少" if has_number => (format!("{word}{next}"), at + 2),
            "至多" | "至少" => return None,
            "任意" if has_number => (next.into(), at + 2),
            "1" if next == "至" && self.is(at + 2, Kind::Number) => (format!("至多{}", self.word(at + 2)), at + 3),
            "等量" => ("X".into(), at + 1),
            _ => (word.into(), at + 1),
        })
    }

    /// Numbers of characters, which belong to no one verb.
    pub(super) fn headcounts(&mut self) {
        for at in 0..self.tokens.len() {
            let Some((amount, end)) = self.amount_at(at) else { continue };
            if self.counts_people(end) && self.word(end) != "的" {
                let is_others = amount == "所有" && self.find(at.saturating_sub(1)..end + 3, &["其他"]).is_some();
                // 每名目标角色 is each of those that the event has already settled.
                let of_event = (amount == "所有" && self.word(end) == THEM).then(|| Topic::Reference.is("目标"));
                self.state(
                    [Topic::Amount.of(if is_others { "其他角色" } else { "角色" }, &amount)]
                        .into_iter()
                        .chain(of_event),
                    at..end,
                );
            }
        }
    }

    pub(super) fn counts_people(&self, after: usize) -> bool {
        let noun = (after..self.tokens.len())
            .find(|&at| !matches!(self.tokens[at].kind, Kind::Quality | Kind::Glue) && self.word(at) != "势力");
        noun.is_some_and(|at| {
            self.word(at) == "名" || at < after + 5 && self.is(at, Kind::Person) && self.word(at) != ME
        })
    }

    pub(super) fn changes(&mut self) {
        let end = self.tokens.len();
        for at in 0..end {
            let sign = match self.word(at) {
                "加" if !self.is(at + 2, Kind::Unit) => "+",
                "减" if !self.is(at + 2, Kind::Unit) => "-",
                sign @ ("+" | "-") => sign,
                "多摸" | "少摸" | "多" => {
                    self.more_or_fewer(at);
                    continue;
                }
                _ => continue,
            };
            let changed = ["手牌上限", "攻击范围", "距离", "伤害", "体力", "回复值", "次数", "目标数", "点数"];
            let (Some(what), true) = (self.find((0..at).rev(), &changed), self.is(at + 1, Kind::Number)) else {
                continue;
            };
            let value = format!("{sign}{}", self.word(at + 1));
            let about = match self.word(what) {
                "体力" => "回复值",
                "距离" if self.find(0..what, &[ME, "其", "角色"]).is_some_and(|first| self.word(first) == ME) => {
                    "你与其他角色的距离"
                }
                "距离" => "其他角色与你的距离",
                word => word,
            };
            let (change, owner) = (Topic::Change.of(about, &value), Topic::Actor.of(about, self.word(0)));
            if ["手牌上限", "攻击范围"].contains(&about) && [ME, THEM].contains(&self.word(0)) && what <= 2 {
                self.state([owner], [0]);
            }
            self.state([change], [what, at, at + 1]);
        }
    }

    /// 多摸一张牌, 多使用一张【杀】, 多选择一个目标.
    fn more_or_fewer(&mut self, at: usize) {
        let (about, sign, start) = match (self.word(at), self.word(at + 1)) {
            ("多摸", _) => ("摸牌数", "+", at + 1),
            ("少摸", _) => ("摸牌数", "-", at + 1),
            (_, "使用") => ("次数", "+", at + 2),
            (_, "选择" | "指定") => ("目标数", "+", at + 2),
            _ => return,
        };
        if about == "摸牌数" && at == 1 && [ME, THEM].contains(&self.word(0)) {
            self.state([Topic::Actor.of(about, self.word(0))], [0]);
        }
        if let Some((amount, end)) = self.amount_at(start) {
            let noun = ["牌", "目标"].contains(&self.word(end + 1)).then_some(end + 1);
            self.state(
                [Topic::Change.of(about, &format!("{sign}{}", amount.trim_start_matches("至多")))],
                (at..end).chain(noun),
            );
        }
    }

    pub(super) fn comparisons(&mut self) {
        let is_condition = self.find(0..self.tokens.len(), &["若"]).is_some();
        for at in 0..self.tokens.len() {
            let next = self.word(at + 1).to_string();
            let number = next.parse::<i32>().ok().filter(|_| !self.tokens[at + 1].read);
            match (self.word(at), number) {
                ("至多" | "至少", _) if next == "为" && self.is(at + 2, Kind::Number) => {
                    let (word, number) = (self.word(at), self.word(at + 2));
                    let bound =
                        number.parse().ok().map(|number| Fact::bound(if word == "至多" { "<=" } else { ">=" }, number));
                    self.state([Topic::Amount.of(word, number)].into_iter().chain(bound), at..at + 3);
                }
                (word @ ("至多" | "至少"), Some(number)) if is_condition => {
                    self.state([Fact::bound(if word == "至多" { "<=" } else { ">=" }, number)], [at, at + 1]);
                }
                ("为", Some(number))
                    if self.is(at.wrapping_sub(1), Kind::Measure) || ["体力", "数"].contains(&self.before(at)) =>
                {
                    let within = ["里", "以"].contains(&self.word(at + 2));
                    self.state([Fact::bound(if within { "<=" } else { "==" }, number)], [at + 1]);
                }
                (sign, Some(number)) if self.is(at, Kind::Compare) => {
                    self.state([Fact::bound(sign, number)], [at, at + 1])
                }
                _ if self.is(at, Kind::Compare) => self.between_measures(at),
                ("至", Some(high)) if self.is(at.wrapping_sub(2), Kind::Quality) && !self.is(at + 2, Kind::Unit) => {
                    let Ok(low) = self.before(at).parse() else { continue };
                    self.state([Fact::bound(">=", low)], [at - 1]);
                    self.state([Fact::bound("<=", high)], [at + 1]);
                }
                _ => {}
            }
        }
    }

    fn between_measures(&mut self, at: usize) {
        let sign = self.word(at).to_string();
        let is_measure = |&place: &usize| self.is(place, Kind::Measure);
        let is_right_of_another =
            |&place: &usize| (place.saturating_sub(3)..place).any(|earlier| self.is(earlier, Kind::Compare));
        let left = (0..at).rev().filter(is_measure).find(|place| !is_right_of_another(place));
        let right = (at + 1..self.tokens.len()).take(3).find(is_measure);
        let value = match (left, right) {
            (Some(left), Some(right)) if self.word(left) != self.word(right) => {
                format!("{}{sign}{}", self.word(left), self.word(right))
            }
            (Some(left), _)
                if self.word(at + 1) == ME && !self.is(at + 2, Kind::Period) && !self.is(at + 2, Kind::Verb) =>
            {
                format!("{}{sign}你", self.word(left))
            }
            (Some(left), _) if self.find((0..left).rev().take(2), &[ME]).is_some() && self.is(at + 1, Kind::Person) => {
                format!("{}{}你", self.word(left), mirrored(&sign).unwrap_or_default())
            }
            _ => format!("{sign}X"),
        };
        let variable = self.is(at + 1, Kind::Number).then_some(at + 1);
        self.state([Topic::Comparison.is(&value)], [at].into_iter().chain(variable));
    }
}
