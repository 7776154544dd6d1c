//! What a verb is done with: how many, of which cards, and from where.

use std::ops::Range;

use super::Clause;
use super::lexicon::Kind;
use crate::fact::{ME, THEM, Topic};

/// The effects that take cards from a character's zones.
const ZONED: &[&str] = &[
    "弃置",
    "获得",
    "交给",
    "当",
    "重铸",
    "打出",
    "展示",
    "置于武将牌上",
    "置于牌堆顶",
    "置于牌堆底",
    "交换",
    "扣置",
    "代替",
];

impl Clause<'_> {
    /// How many of what, and from where.
    pub(super) fn things(&mut self, effect: String, verb: usize, fronted: Range<usize>, object: Range<usize>) {
        let cards = if fronted.is_empty() || effect == "摸至" { object.clone() } else { fronted.clone() };
        // In 当一张【杀】 the number is not that of the cards spent.
        let object = if effect == "当" && self.word(object.start) == "1" {
            self.take([object.start]);
            object.start + 2..object.end.max(object.start + 2).min(self.tokens.len())
        } else {
            object
        };
        for at in fronted.clone().chain(object.clone()) {
            let Some((amount, end)) =
                self.amount_at(at).filter(|_| self.before(at) != "为" && self.word(verb) != "分配")
            else {
                continue;
            };
            let counts_marks = ["获得标记", "移去"].contains(&effect.as_str());
            // 失去至1点体力 gives what is left.
            if self.before(at) == "每"
                || self.before(at) == "至" && effect == "失去体力"
                || self.is(at.wrapping_sub(1), Kind::Sign)
            {
                continue;
            }
            if !self.counts_people(end) && (counts_marks || !["次", "个", "种", "项"].contains(&self.word(end))) {
                if amount == "所有" && self.find(cards.clone(), &["手牌"]).is_some() {
                    self.imply([Topic::Mention.is("手牌")]);
                }
                if self.before(verb) == "至多" {
                    self.take([verb - 1]);
                    self.state([Topic::Amount.of("至多", &amount)], at..end);
                    continue;
                }
                let in_all = (self.before(at) == "各" || self.sentence.is_for_each && amount == "1")
                    .then(|| Topic::Amount.of(&effect, "X"));
                // An exchange has two amounts, one for each side.
                let deed = self.deed.take_if(|_| effect == "交换");
                self.state([Topic::Amount.of(&effect, &amount)].into_iter().chain(in_all), at..end);
                self.deed = self.deed.or(deed);
            } else if amount == "1" && self.word(end) != "名" {
                self.take([at]);
            }
        }
        if self.word(verb) == "分配" {
            self.imply(["1", "2", "X"].map(|amount| Topic::Amount.of(&effect, amount)));
        }
        let nouns = ["伤害", "体力", "护甲", "回合", "目标", "判定牌", "装备栏"];
        let named = fronted.chain(object).filter(|&at| {
            nouns.contains(&self.word(at))
                || self.word(at) == "体力上限" && effect.ends_with("体力上限")
                || self.word(at) == "体力值" && ["回复", "回复至", "失去体力"].contains(&effect.as_str())
        });
        self.take(named.collect::<Vec<_>>());
        if ZONED.contains(&effect.as_str()) || effect == "使用" && self.word(cards.start) == "将" {
            // 从其区域里获得一张牌.
            let from = self
                .find((0..verb).rev(), &["从"])
                .filter(|&at| !(at..verb).any(|between| self.is(between, Kind::Verb)));
            self.zone(&effect, from.map_or(cards.clone(), |at| at.min(cards.start)..cards.end));
        }
        if ZONED.contains(&effect.as_str())
            || effect == "置于弃牌堆"
            || effect == "使用" && self.word(cards.start) != "将"
        {
            // Characters in the phrase have kinds of their own.
            let start = cards.clone().rfind(|&at| self.is(at, Kind::Person)).unwrap_or(cards.start);
            self.kinds(&effect, start..cards.end);
        }
    }

    pub(super) fn object(&mut self, effect: &str, verb: usize, object: Range<usize>) {
        match effect {
            "跳过" => {
                if let Some(at) = self.find(object.clone(), &["本阶段"]) {
                    self.state([Topic::Object.of(effect, "本阶段")], [at]);
                }
                for at in object.filter(|&at| self.is(at, Kind::Phase)).collect::<Vec<_>>() {
                    self.state([Topic::Mention.is(self.word(at))], [at]);
                    self.state([Topic::Object.of(effect, self.word(at))], [at]);
                }
            }
            "当" if self.is(object.start, Kind::Name) => {
                // A 【酒】【杀】 is a 【杀】.
                let at = object.start
                    + usize::from(self.tokens[object.start].word == "酒" && self.is(object.start + 1, Kind::Name));
                self.note([Topic::Object.of(effect, &self.tokens[at].word)], &[at]);
            }
            "使用" | "打出" if self.find(0..verb, &["需"]).is_some() => {
                self.state([Topic::Object.of("需", effect)], [verb])
            }
            _ => {}
        }
    }

    fn zone(&mut self, effect: &str, cards: Range<usize>) {
        // Neither 除装备区里的…以外 nor 场上手牌数最少 says where the cards are.
        let excepted = self.find(cards.clone(), &["除"]).zip(self.find(cards.clone(), &["以外"]));
        let is_aside = |at: usize| {
            excepted.is_some_and(|(start, end)| (start..end).contains(&at))
                || self.word(at) == "场上" && self.is(at + 1, Kind::Measure)
        };
        let named = [&["区域"][..], &["装备区", "判定区", "场上", "手牌"], &["牌"]]
            .into_iter()
            .find_map(|zones| self.find(cards.clone().filter(|&at| !is_aside(at)), zones));
        let has_source = self.find(cards.clone(), &["牌堆", "牌堆顶", "牌堆底", "弃牌堆", "其中"]).is_some();
        let listed: Vec<usize> = cards
            .clone()
            .filter(|&at| ["手牌", "装备区", "判定区"].contains(&self.word(at)) && !is_aside(at))
            .collect();
        match named {
            // 手牌或装备区里的牌 spells out what 牌 means.
            _ if listed.len() > 1 && self.find(listed[0]..listed[1], &["或", "和"]).is_some() => {
                let has = |zone: &str| self.find(cards.clone(), &[zone]).is_some();
                let whole = match (has("手牌"), has("判定区")) {
                    (true, true) => "区域",
                    (true, false) => "牌",
                    (false, _) => "场上",
                };
                let parts = listed.iter().map(|&at| Topic::Zone.of(effect, self.word(at)));
                // With an amount each, they are two effects.
                let is_split = (listed[0]..listed[1]).any(|at| self.is(at, Kind::Number));
                let facts: Vec<_> =
                    [Topic::Zone.of(effect, whole)].into_iter().chain(parts.filter(|_| is_split)).collect();
                self.state(facts, listed);
            }
            Some(at)
                if self.word(at) == "手牌"
                    && ["或", "和"].contains(&self.word(at + 1))
                    && self.word(at + 2) == "装备牌" =>
            {
                self.state([Topic::Zone.of(effect, "牌")], [at, at + 2])
            }
            // A card of a given name may be in the hand without its being said.
            Some(at) if self.before(at) == "同名" => self.recalled(effect),
            // 所选的牌 has had its zone said.
            Some(at) if self.word(at) == "牌" && self.before(at) == "的" && self.is(at.wrapping_sub(2), Kind::Verb) => {
                self.recalled(effect)
            }
            Some(at) if !has_source => self.state([Topic::Zone.of(effect, self.word(at))], [at]),
            None if self.find(cards.clone(), &["装备牌"]).is_some() && !has_source => {
                self.note([Topic::Zone.of(effect, "牌")], &[cards.start, cards.end - 1]);
            }
            None if self.find(cards.clone(), &["基本牌", "锦囊牌"]).is_some() && !has_source => {
                self.imply([Topic::Zone.of(effect, "牌")])
            }
            // Cards that were named before have had their zone and their owner said.
            _ if self.find(cards.clone(), &["其中", "此"]).is_some() => self.recalled(effect),
            _ => {}
        }
    }

    fn recalled(&mut self, effect: &str) {
        self.imply(["手牌", "牌", "装备区", "判定区", "区域"].map(|zone| Topic::Zone.of(effect, zone)));
        self.imply([ME, THEM].map(|who| Topic::Owner.of(effect, who)));
    }
}
