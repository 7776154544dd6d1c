//! The words that stand for themselves wherever they are: names, suits, states and measures.

use super::Clause;
use super::lexicon::Kind;
use crate::fact::{Fact, ME, THEM, Topic, complement};

impl Clause<'_> {
    /// 有手牌, 区域里没有牌, 有角色….
    pub(super) fn holdings(&mut self) {
        for at in 0..self.tokens.len() {
            let value = self.word(at).to_string();
            if !["有", "没有"].contains(&value.as_str()) || self.tokens[at].read {
                continue;
            }
            let zone = self.find(at.saturating_sub(2)..at, &["区域", "装备区", "判定区"]).unwrap_or(at + 1);
            let about = match self.word(zone) {
                "角色" if self.before(at) == "若" => "角色",
                _ if self.is(zone, Kind::Zone)
                    || self.is(zone, Kind::Name) && self.dictionary.is_counted(&self.tokens[zone].word) =>
                {
                    &self.tokens[zone].word
                }
                _ => continue,
            };
            let (fact, start) = (Topic::Holding.of(about, &value), self.text_facts.statements.len());
            // 有手牌或装备区里有牌 spells out 有牌.
            let is_spelled_out =
                ["手牌", "装备区", "或"].iter().all(|word| self.find(0..self.tokens.len(), &[word]).is_some());
            self.state([fact], [at].into_iter().chain(is_spelled_out.then_some(zone)));
            if is_spelled_out {
                self.imply(["牌", "区域"].map(|whole| Topic::Holding.of(whole, &value)));
                self.imply(["手牌", "装备区"].map(|part| Topic::Mention.is(part)));
                self.loosen(start);
            }
            if value == "没有" {
                self.imply([Topic::Comparison.is("没有"), Fact::bound("==", 0)]);
            }
        }
    }

    pub(super) fn qualities(&mut self) {
        for at in 0..self.tokens.len() {
            if self.tokens[at].read {
                continue;
            }
            let word = self.tokens[at].word.clone();
            match self.tokens[at].kind {
                Kind::Quality | Kind::Name | Kind::Phase => self.quality(at),
                Kind::Idiom => self.idiom(at),
                Kind::Measure => self.measure(at),
                Kind::Zone if word == "牌" => self.take([at]),
                Kind::Zone => self.state([Topic::Mention.is(&word)], [at]),
                Kind::Noun if word == "体力" => self.state([Topic::Mention.is("体力值")], [at]),
                Kind::Noun if ["伤害", "目标", "判定牌", "拼点牌"].contains(&word.as_str()) => {
                    self.state([Topic::Nuance.is(&word), Topic::Reference.is(&word)], [at])
                }
                Kind::Number if word == "X" && self.word(at + 1) == "为" => self.take([at]),
                Kind::Event if ["需", "处于"].contains(&word.as_str()) => self.take([at]),
                Kind::Event if word == "杀死" => self.state([Topic::Reference.is("死亡")], [at]),
                Kind::Quantity if ["至多", "至少"].contains(&word.as_str()) && !self.is(at + 1, Kind::Number) => {
                    self.state([Topic::Comparison.is(&word.replace('至', "最"))], [at]);
                }
                // 同一目标 only points back.
                Kind::Nuance if self.typed(at) == "同一" => {
                    self.state([Topic::Nuance.is(&word), Topic::Comparison.is(&word)], [at])
                }
                Kind::Nuance if ["相同", "不同"].contains(&word.as_str()) => {
                    self.state([Topic::Comparison.is(&word)], [at])
                }
                Kind::Nuance => self.state([Topic::Nuance.is(&word)], [at]),
                Kind::Particle
                    if word == "多"
                        && self.word(at + 1) == "回合"
                        && self.before(at) == "个"
                        && self.is_unread(at + 1, Kind::Period) =>
                {
                    self.state([Topic::Effect.is("额外回合")], at.saturating_sub(2)..=at + 1);
                }
                Kind::If if word == "否则" => {
                    let earlier = self
                        .text_facts
                        .statements
                        .iter()
                        .rev()
                        .find_map(|statement| complement(&statement.any_of[0].value));
                    let facts: Vec<Fact> = [Topic::Comparison.is("未")]
                        .into_iter()
                        .chain(earlier.map(|word| Topic::Mention.is(word)))
                        .collect();
                    self.state(facts, [at]);
                }
                Kind::Particle if word == "改为" => {
                    self.state([Topic::Effect.is("改为")], [at]);
                    if let Some((amount, end)) = self.amount_at(at + 1) {
                        self.state([Topic::Amount.of("改为", &amount)], at + 1..end);
                    }
                }
                _ => {}
            }
        }
        for at in self.unread(Kind::Not) {
            let fact = if self.word(at) == "没有" && !self.is(at + 1, Kind::Person) {
                Topic::Comparison.is("没有")
            } else {
                Topic::Comparison.is("未")
            };
            self.state([fact], [at]);
        }
        for at in self.unread(Kind::Person) {
            match self.word(at) {
                // 将其 is as often a card as a character.
                THEM if self.before(at) == "将" => self.take([at]),
                THEM => self.state([Topic::Mention.is(THEM)], [at]),
                _ => self.take([at]),
            }
        }
    }

    fn quality(&mut self, at: usize) {
        let is_listed = |place: usize| {
            matches!(self.tokens[place].kind, Kind::Quality | Kind::Name | Kind::Phase)
                || ["或", "和", "处于", "伤害", "牌"].contains(&self.word(place))
        };
        // 非 reaches one word, and 不为 a whole list.
        let not = (0..at).rev().find(|&place| !is_listed(place)).filter(|&place| {
            self.word(place) == "除"
                || self.word(place) == "不"
                    && (place + 1 == at || self.before(at) == "处于" || self.find(place..at, &["或", "和"]).is_some())
        });
        // 不是你的摸牌阶段.
        let not = not.or_else(|| {
            let place = (0..at).rev().find(|&place| ![ME, THEM, "的", "于", "处于"].contains(&self.word(place)))?;
            (self.is(at, Kind::Phase)
                && self.word(place) == "不"
                && !(at..self.tokens.len()).any(|later| self.is(later, Kind::Verb)))
            .then_some(place)
        });
        let except =
            (at + 1..self.tokens.len()).find(|&place| !is_listed(place)).filter(|&place| self.is(place, Kind::Except));
        let word = self.tokens[at].word.clone();
        let (word, holds) = match word.as_str() {
            "回合外" => ("回合内", false),
            "正面朝上" => ("背面朝上", false),
            "阳" => ("阴", false),
            word => (word, not.is_none() && except.is_none()),
        };
        let start = self.text_facts.statements.len();
        self.state([Fact::mention(word, holds)], [at].into_iter().chain(not).chain(except));
        // 此装备牌 is only a card that was spoken of before.
        if self.before(at) == "此" && self.is(at, Kind::Quality) {
            self.loosen(start);
        }
    }

    fn measure(&mut self, at: usize) {
        let word = self.word(at).to_string();
        let owner = (0..at)
            .rev()
            .take(2)
            .find(|&place| self.word(place) != "的")
            .filter(|&place| [ME, THEM].contains(&self.word(place)));
        let is_personal = ["体力值", "体力上限", "已损失的体力值", "手牌数"].contains(&word.as_str())
            || word == "攻击范围" && self.word(at + 1) == "里" && self.word(at + 2) == "的";
        if let Some(owner) = owner.filter(|_| is_personal) {
            self.state([Topic::Owner.of(&word, self.word(owner))], [owner, at]);
        }
        // 牌数 is also the tail of 装备区里的牌数 and the like.
        if word == "牌数" {
            self.imply([Topic::Mention.is(&word)]);
            return self.take([at]);
        }
        self.state([Topic::Mention.is(&word)], [at]);
    }

    fn idiom(&mut self, at: usize) {
        let unlimited = |what: &str| Topic::Change.of(what, "无限制");
        match self.word(at) {
            "无距离限制" => self.state([unlimited("距离")], [at]),
            "无限" if let Some(what) = self.find((0..at).rev(), &["攻击范围", "手牌上限", "距离", "次数"]) => {
                self.state([unlimited(self.word(what))], [at])
            }
            "无次数限制" => self.state([unlimited("次数")], [at]),
            "无距离和次数限制" => {
                ["距离", "次数"].into_iter().for_each(|what| self.state([unlimited(what)], [at]))
            }
            word @ ("不计入次数" | "不计入手牌上限" | "依然生效") => {
                self.state([Topic::Effect.is(word)], [at])
            }
            word => self.state([Topic::Mention.is(word)], [at]),
        }
    }
}
