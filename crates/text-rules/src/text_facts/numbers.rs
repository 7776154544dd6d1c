//! Amounts, modifiers and comparisons.

use super::Clause;
use super::lexicon::Kind;
use crate::fact::{Fact, ME, THEM, Topic};
use crate::rule_tree::mirrored;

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
            low if next == "至" && self.is(at, Kind::Number) && self.is(at + 2, Kind::Number) => {
                (format!("{low}至{}", self.word(at + 2)), at + 3)
            }
            "1" if self.word(at + 2) == "或" && self.word(at + 3) == "2" && next == self.word(at + 4) => {
                ("至多2".into(), at + 4)
            }
            "1" if next == "或" && self.word(at + 2) == "2" => ("至多2".into(), at + 3),
            "等量" => ("X".into(), at + 1),
            _ => (word.into(), at + 1),
        })
    }

    /// Numbers of characters, which belong to no one verb.
    pub(super) fn headcounts(&mut self) {
        for at in 0..self.tokens.len() {
            let Some((amount, end)) = self.amount_at(at) else { continue };
            if self.counts_people(end) && self.word(end) != "的" && self.word(at) != "等量" {
                let is_others = amount == "所有" && self.find(at.saturating_sub(1)..end + 3, &["其他"]).is_some();
                // 每名目标角色 is each of those that the event has already settled.
                let of_event = (amount == "所有" && self.word(end) == THEM).then(|| Topic::Reference.is("目标"));
                let facts = [Topic::Amount.of(if is_others { "其他角色" } else { "角色" }, &amount)]
                    .into_iter()
                    .chain(of_event);
                // 任意角色 is as often any one of them as any number.
                if amount == "任意" && self.word(end) == "角色" {
                    let start = self.text_facts.statements.len();
                    self.state(facts.chain(["1", "所有"].map(|amount| Topic::Amount.of("角色", amount))), at..end);
                    self.loosen(start);
                    continue;
                }
                let is_named_before = ["其中", "此"].contains(&self.before(at));
                if is_named_before {
                    self.state(facts, at..end);
                    continue;
                }
                self.described(vec![Topic::Party.is("")], at, |this| {
                    this.state(facts, at..end);
                    let Some(noun) = this.find(end..this.tokens.len(), &["角色"]) else { return };
                    this.kinds("角色", this.find((end..noun).rev(), &["的"]).unwrap_or(end)..noun);
                    let excludes_me = this.find(at.saturating_sub(1)..noun, &["其他"]).is_some()
                        || (0..noun).any(|at| this.word(at) == "除" && this.word(at + 1) == ME);
                    if excludes_me || this.before(at) != "另" {
                        this.note([Topic::Scope.is(if excludes_me { "其他角色" } else { "角色" })], &[at, noun]);
                    }
                });
                self.sentence.introduced += 1;
                if self.sentence.introduced == 2 {
                    self.imply([Topic::Amount.of("角色", "2")]);
                }
            }
        }
    }

    /// A number that fits no pattern must still be somewhere in the code.
    pub(super) fn stray_numbers(&mut self) {
        for at in self.unread(Kind::Number) {
            if ["至多", "至少"].contains(&self.before(at)) && self.place.is_none() {
                self.state([Topic::Amount.of(self.before(at), self.word(at))], [at - 1, at]);
            } else if self.word(at).parse().is_ok_and(|number: i32| number > 1)
                && ["张", "点", "枚", "名"].contains(&self.word(at + 1))
            {
                self.note([Topic::Number.is(self.word(at))], &[at]);
                // 若你弃置三张牌 compares without saying so.
                if let (Ok(number), false) = (self.word(at).parse(), self.is(at.wrapping_sub(1), Kind::Quantity)) {
                    self.imply(["==", ">="].map(|sign| Fact::bound(sign, number)));
                }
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
                "多摸" | "少摸" | "多回复" | "多" => {
                    self.more_or_fewer(at);
                    continue;
                }
                _ => continue,
            };
            let (Some((what, about)), true) =
                (self.measured(at).or(self.sentence.measured.map(|about| (at, about))), self.is(at + 1, Kind::Number))
            else {
                continue;
            };
            let value = format!("{sign}{}", self.word(at + 1));
            if about == "体力上限" {
                let effect = if sign == "+" { "加体力上限" } else { "减体力上限" };
                self.state([Topic::Effect.is(effect)], [what, at]);
                self.state([Topic::Amount.of(effect, self.word(at + 1))], [at + 1]);
                continue;
            }
            let (change, owner) = (Topic::Change.of(about, &value), Topic::Actor.of(about, self.word(0)));
            let is_own = ["手牌上限", "攻击范围"].contains(&about) && what <= 2
                || about == "伤害" && ["受到", "造成", "本回合"].contains(&self.word(1));
            if is_own && [ME, THEM].contains(&self.word(0)) {
                self.state([owner], [0]);
            }
            let in_all = self.sentence.is_for_each.then(|| Topic::Change.of(about, &format!("{}X", &value[..1])));
            self.state([change].into_iter().chain(in_all), [what, at, at + 1]);
            // 攻击范围和手牌上限各+1.
            if let Some((first, about)) =
                self.measured(what).filter(|(first, _)| first + 2 == what && ["和", "与"].contains(&self.before(what)))
            {
                self.state([Topic::Change.of(about, &value)], [first]);
            }
        }
        self.sentence.measured = self.measured(end).map(|(_, about)| about);
    }

    /// The last thing before this place that a + or a - could be changing, and where it is named.
    fn measured(&self, before: usize) -> Option<(usize, &'static str)> {
        const CHANGED: [&str; 9] =
            ["手牌上限", "攻击范围", "伤害", "回复值", "次数", "目标数", "点数", "体力上限", "摸牌数"];
        let about = |at: usize| match self.word(at) {
            "体力" => Some("回复值"),
            "起始手牌" => Some("摸牌数"),
            "距离" if self.find(0..at, &[ME, THEM, "角色"]).is_some_and(|first| self.word(first) == ME) => {
                Some("你与其他角色的距离")
            }
            "距离" => Some("其他角色与你的距离"),
            word => CHANGED.into_iter().find(|changed| *changed == word),
        };
        (0..before).rev().find_map(|at| Some((at, about(at)?)))
    }

    /// 多摸一张牌, 多使用一张【杀】, 多选择一个目标.
    fn more_or_fewer(&mut self, at: usize) {
        let (about, sign, start) = match (self.word(at), self.word(at + 1)) {
            ("多摸", _) => ("摸牌数", "+", at + 1),
            ("少摸", _) => ("摸牌数", "-", at + 1),
            ("多回复", _) => ("回复值", "+", at + 1),
            (_, "使用") => ("次数", "+", at + 2),
            (_, "选择" | "指定") => ("目标数", "+", at + 2),
            _ => return,
        };
        if about == "摸牌数" && at == 1 && [ME, THEM].contains(&self.word(0)) {
            self.state([Topic::Actor.of(about, self.word(0))], [0]);
        }
        if let Some((amount, end)) = self.amount_at(start) {
            let noun = ["牌", "目标", "体力"].contains(&self.word(end + 1)).then_some(end + 1);
            self.state(
                [amount.trim_start_matches("至多")]
                    .into_iter()
                    .chain(self.sentence.is_for_each.then_some("X"))
                    .map(|size| Topic::Change.of(about, &format!("{sign}{size}"))),
                (at..end).chain(noun),
            );
        }
    }

    pub(super) fn comparisons(&mut self) {
        let is_condition = self.find(0..self.tokens.len(), &["若"]).is_some();
        for bound in self.unread(Kind::Bound) {
            let at = bound.wrapping_sub(1 + usize::from(self.is(bound.wrapping_sub(1), Kind::Unit)));
            let is_test = is_condition || (0..bound).any(|at| self.is(at, Kind::Measure));
            if let (Ok(number), true) = (self.word(at).parse(), is_test) {
                self.state([Fact::bound(if self.word(bound) == "以上" { ">=" } else { "<=" }, number)], [at, bound]);
            }
        }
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
                (word @ ("至多" | "至少"), Some(number))
                    if is_condition || self.is(at.wrapping_sub(1), Kind::Measure) && self.place.is_some() =>
                {
                    self.state([Fact::bound(if word == "至多" { "<=" } else { ">=" }, number)], [at, at + 1]);
                }
                ("为", Some(number))
                    if self.is(at.wrapping_sub(1), Kind::Measure)
                        || ["体力", "数", "限"].contains(&self.before(at)) =>
                {
                    let within = ["里", "以"].contains(&self.word(at + 2));
                    self.state([Fact::bound(if within { "<=" } else { "==" }, number)], [at + 1]);
                }
                ("不", Some(number))
                    if self.is(at.wrapping_sub(1), Kind::Measure) || self.is(at.wrapping_sub(1), Kind::Quantity) =>
                {
                    self.state([Fact::bound("!=", number)], [at, at + 1])
                }
                ("距离", Some(number)) => self.state([Fact::bound("==", number)], [at + 1]),
                // 等于目标数的牌 is an amount.
                ("==", None) if !is_condition && self.is(at.wrapping_sub(1), Kind::Zone) => {}
                ("里" | "过" | "有", Some(number @ 2..))
                    if is_condition && ["张", "枚"].contains(&self.word(at + 2)) =>
                {
                    self.state(["==", ">="].map(|sign| Fact::bound(sign, number)), [at + 1]);
                }
                (sign, Some(number)) if self.is(at, Kind::Compare) => {
                    self.state([Fact::bound(sign, number)], [at, at + 1])
                }
                // 达到3张或更多 has been read from its end.
                _ if self.is(at, Kind::Compare) && next.parse::<i32>().is_ok() => self.take([at]),
                _ if self.is(at, Kind::Compare) => self.between_measures(at, &self.tokens[at].word.clone()),
                // 手牌比其少.
                ("比", _) if let Some(way) = self.find(at..self.tokens.len(), &["多", "少"]) => {
                    self.take([way]);
                    self.between_measures(at, if self.word(way) == "多" { ">" } else { "<" });
                }
                ("唯一", _) if next == "目标" => self.state([Fact::bound("==", 1), Topic::Nuance.is("唯一")], [at]),
                ("不", _) if next == ME => {
                    self.state([Topic::Comparison.is("不为你"), Topic::Comparison.is("未")], [at, at + 1])
                }
                ("至", Some(high)) if self.is(at.wrapping_sub(2), Kind::Quality) && !self.is(at + 2, Kind::Unit) => {
                    let Ok(low) = self.before(at).parse() else { continue };
                    self.state([Fact::bound(">=", low)], [at - 1]);
                    self.state([Fact::bound("<=", high)], [at + 1]);
                }
                _ => {}
            }
        }
    }

    fn between_measures(&mut self, at: usize, sign: &str) {
        let measure = |place: usize| match self.word(place) {
            "手牌" => Some("手牌数"),
            "体力" => Some("体力值"),
            word => Some(word).filter(|_| self.is(place, Kind::Measure)),
        };
        let is_right_of_another =
            |&place: &usize| (place.saturating_sub(3)..place).any(|earlier| self.is(earlier, Kind::Compare));
        let left = (0..at).rev().filter(|&place| measure(place).is_some()).find(|place| !is_right_of_another(place));
        let right = (at + 1..self.tokens.len()).take(3).find_map(measure);
        let is_mine = left.is_some_and(|left| self.find((0..left).rev().take(2), &[ME]).is_some());
        let is_against_me = self.word(at + 1) == ME && !self.is(at + 2, Kind::Period) && !self.is(at + 2, Kind::Verb);
        // ? is a side that has no name, here or in the code.
        let values = match (left.and_then(measure), right) {
            (Some(left), Some(right)) if left != right => {
                vec![format!("{left}{sign}{right}"), format!("?{sign}{right}"), format!("{left}{sign}?")]
            }
            (Some(left), _) if is_against_me => vec![format!("{left}{sign}你"), format!("{left}{sign}?")],
            (Some(left), _) if is_mine && self.is(at + 1, Kind::Person) => {
                vec![format!("{left}{}你", mirrored(sign).unwrap_or_default())]
            }
            (Some(left), _) => vec![format!("{left}{sign}X"), format!("?{sign}X")],
            (None, _) => vec![format!("?{sign}X")],
        };
        let variable = self.is(at + 1, Kind::Number).then_some(at + 1);
        let start = self.text_facts.statements.len();
        self.state(values.iter().map(|value| Topic::Comparison.is(value)), [at].into_iter().chain(variable));
        // 不小于以下值 leaves its bounds to a list.
        if self.is(at + 1, Kind::Bound) {
            self.loosen(start);
        }
    }
}
