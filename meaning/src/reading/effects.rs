//! Verbs: who does what, to whom, with how many of which cards.

use std::ops::Range;

use super::Clause;
use super::lexicon::Kind;
use super::tokens::Named;
use crate::fact::{ME, THEM, Topic};

/// The effects whose doer a text names reliably.
const PERSONAL: &[&str] = &[
    "摸",
    "摸至",
    "弃置",
    "获得",
    "交给",
    "回复",
    "失去体力",
    "加体力上限",
    "减体力上限",
    "伤害",
    "判定",
    "翻面",
    "观看",
    "获得标记",
    "获得技能",
    "额外回合",
    "死亡",
    "重铸",
];

impl Clause<'_> {
    /// What a verb does, which can depend on its object.
    pub(super) fn verb_of(&self, verb: usize, object: Range<usize>) -> String {
        let has = |words: &[&str]| self.find(object.clone(), words).is_some();
        let names = |kind| {
            object
                .clone()
                .any(|at| self.is(at, Kind::Name) && self.dictionary.named(&self.tokens[at].word) == Some(kind))
        };
        let (names_skill, names_mark) = (names(Named::Skill), names(Named::Mark) || has(&["枚", "标记"]));
        match self.word(verb) {
            "加" | "获得" if has(&["体力上限"]) => "加体力上限",
            "减" | "失去" if has(&["体力上限"]) => "减体力上限",
            "加" if has(&["目标"]) => "增加目标",
            "获得" | "失去" if has(&["护甲"]) => "护甲",
            "获得" if names_mark => "获得标记",
            "获得" if has(&["回合"]) => "额外回合",
            "获得" if names_skill || has(&["技能"]) => "获得技能",
            "弃置" | "失去" if names_mark => "移去",
            "失去" if has(&["体力", "体力值"]) => "失去体力",
            "失去" if names_skill || has(&["技能"]) => "失去技能",
            "回复" if has(&["装备栏", "判定区", "装备区"]) => "恢复",
            "造成" | "受到" => "伤害",
            "分配" => {
                if has(&["伤害"]) {
                    "伤害"
                } else {
                    "交给"
                }
            }
            "当" | "当作" => "当",
            "置于" => match self.find(object.clone().rev(), &["牌堆顶", "牌堆底", "弃牌堆", "武将牌上"])
            {
                Some(place) => return format!("置于{}", self.word(place)),
                None => "置于",
            },
            word => word,
        }
        .into()
    }

    fn is_verb(&self, at: usize) -> bool {
        let converts = self.word(at) == "当作"
            || self.word(at) == "当" && at > 0 && self.sentence.has_object && !self.is(at + 1, Kind::Person);
        self.is_unread(at, Kind::Verb) || converts
    }

    pub(super) fn effects(&mut self) {
        let end = self.tokens.len();
        self.sentence.has_object |= self.find(0..end, &["将"]).is_some();
        // In 跳过判定、摸牌阶段 these are the names of phases.
        if let Some(skip) = self.find(0..end, &["跳过"]) {
            let names = self.tokens[skip + 1..].iter_mut().take_while(|token| token.kind != Kind::Phase);
            names
                .filter(|token| ["判定", "摸", "弃置"].contains(&token.word.as_str()))
                .for_each(|token| token.kind = Kind::Nuance);
        }
        let verbs: Vec<usize> = (0..end).filter(|&at| self.is_verb(at)).collect();
        let is_condition = self.find(0..end, &["若"]).is_some() || self.word(0) == "X";
        let is_main =
            |this: &Self, at: usize| !is_condition && (!this.is_attributive(at, end) || this.word(at) == "抵消");
        let main: Vec<usize> = verbs.iter().copied().filter(|&at| is_main(self, at)).collect();
        for &verb in verbs.iter().filter(|at| !main.contains(at)) {
            let effect = self.verb_of(verb, verb + 1..end);
            self.state([Topic::Reference.is(&effect)], [verb]);
            if effect == "伤害" && !is_condition && self.word(verb) != "分配" {
                self.state([Topic::Reference.of("伤害", self.word(verb))], [verb]);
            }
            if is_condition
                && ["使用", "打出"].contains(&effect.as_str())
                && self.find(0..verb, &["不"]).is_some()
                && self.find(verb..end, &["过"]).is_some()
            {
                self.state([Topic::Comparison.of(&effect, "未")], [verb]);
            }
        }
        for (index, &verb) in main.iter().enumerate() {
            let previous = index.checked_sub(1).map_or(0, |earlier| main[earlier] + 1);
            let next = main.get(index + 1).copied().unwrap_or(end);
            let object = verb + 1..self.find(verb + 1..next, &["将", "令", "然后", "对"]).unwrap_or(next);
            let fronted = self
                .find((previous..verb).rev(), &["将"])
                .or((self.word(verb) == "当" && previous > 0).then_some(previous));
            self.effect(verb, previous, fronted.map_or(verb..verb, |start| start..verb), object);
        }
    }

    fn effect(&mut self, verb: usize, previous: usize, fronted: Range<usize>, object: Range<usize>) {
        let is_barred = self.find((0..verb).rev(), &["不能"]);
        let mut effect = self.verb_of(verb, object.clone());
        if effect == "回复" && self.find(verb + 1..verb + 3, &["至"]).is_some() {
            effect = "回复至".into();
        }
        if let Some(barred) = is_barred {
            let effect = format!("不能{effect}");
            if barred == 1 && [ME, THEM].contains(&self.word(0)) {
                self.state([Topic::Actor.of(&effect, self.word(0))], [0]);
            }
            return self.state([Topic::Effect.is(&effect)], [barred, verb]);
        }
        if let Some(place) = effect.strip_prefix("置于").filter(|place| !place.is_empty()) {
            let first = self.find(object.clone(), &["牌堆顶", "牌堆底"]).filter(|&at| self.word(at) != place);
            if let Some(first) = first {
                self.state([Topic::Effect.is(&format!("置于{}", self.word(first)))], [verb, first]);
            }
            self.take(self.find(object.clone(), &[place]));
        }
        self.state([Topic::Effect.is(&effect)], [verb]);
        self.object(&effect, verb, object.clone());
        self.people(&effect, verb, previous, fronted.clone(), object.clone());

        let cards = if fronted.is_empty() || effect == "摸至" { object.clone() } else { fronted.clone() };
        for at in fronted.clone().chain(object.clone()) {
            let Some((amount, end)) =
                self.amount_at(at).filter(|_| self.before(at) != "为" && self.word(verb) != "分配")
            else {
                continue;
            };
            if !self.counts_people(end) && !["次", "个", "种", "项"].contains(&self.word(end)) {
                let in_all = (self.before(at) == "各").then(|| Topic::Amount.of(&effect, "X"));
                self.state([Topic::Amount.of(&effect, &amount)].into_iter().chain(in_all), at..end);
            } else if amount == "1" && self.word(end) != "名" {
                self.take([at]);
            }
        }
        let nouns = ["伤害", "体力", "体力上限", "护甲", "回合", "目标", "判定牌", "装备栏"];
        let named = fronted.chain(object).filter(|&at| {
            nouns.contains(&self.word(at))
                || self.word(at) == "体力值" && ["回复", "失去体力"].contains(&effect.as_str())
        });
        self.take(named.collect::<Vec<_>>());
        self.zone(&effect, cards);
    }

    fn object(&mut self, effect: &str, verb: usize, object: Range<usize>) {
        match effect {
            "跳过" => {
                for at in object.filter(|&at| self.is(at, Kind::Phase)).collect::<Vec<_>>() {
                    self.state([Topic::Mention.is(self.word(at))], [at]);
                    self.state([Topic::Object.of(effect, self.word(at))], [at]);
                }
            }
            "当" if self.is(object.start, Kind::Name) => {
                let (name, range) = (self.tokens[object.start].word.clone(), self.tokens[object.start].range.clone());
                self.statements.push(super::Statement { any_of: vec![Topic::Object.of(effect, &name)], range });
            }
            "使用" | "打出" if self.find(0..verb, &["需"]).is_some() => {
                self.state([Topic::Object.of("需", effect)], [verb])
            }
            _ => {}
        }
    }

    fn zone(&mut self, effect: &str, cards: Range<usize>) {
        if !["弃置", "获得", "交给", "当", "重铸", "打出", "展示", "置于武将牌上", "置于牌堆顶", "置于牌堆底", "交换"]
            .contains(&effect)
        {
            return;
        }
        let named = [&["区域"][..], &["装备区", "判定区", "场上", "手牌"], &["牌"]]
            .into_iter()
            .find_map(|zones| self.find(cards.clone(), zones));
        let has_source = self.find(cards.clone(), &["牌堆", "牌堆顶", "牌堆底", "弃牌堆", "其中"]).is_some();
        match named {
            Some(at) if !has_source => self.state([Topic::Zone.of(effect, self.word(at))], [at]),
            None if self.find(cards.clone(), &["装备牌"]).is_some() && !has_source => {
                let range = self.tokens[cards.start].range.start..self.tokens[cards.end - 1].range.end;
                self.statements.push(super::Statement { any_of: vec![Topic::Zone.of(effect, "牌")], range });
            }
            _ => {}
        }
    }

    fn person(&self, at: usize) -> &'static str {
        if self.word(at) == ME { ME } else { THEM }
    }

    /// The character that a noun phrase starting here is about. In 你攻击范围内的角色 it is not 你.
    fn head_person(&self, phrase: Range<usize>) -> Option<usize> {
        let people: Vec<usize> = phrase.filter(|&at| self.is(at, Kind::Person) && self.before(at) != "除").collect();
        people.iter().copied().find(|&at| self.word(at) == "角色").or(people.first().copied())
    }

    fn people(&mut self, effect: &str, verb: usize, previous: usize, fronted: Range<usize>, object: Range<usize>) {
        let opening = self.find((0..verb).rev(), &["令", "除非", "否则"]).map_or(0, |at| at + 1);
        let opening = self
            .find((opening..verb).rev(), &["然后"])
            .map(|at| at + 1)
            .filter(|&at| self.is(at, Kind::Person))
            .unwrap_or(opening);
        let stop = (opening..verb)
            .find(|&at| {
                self.is(at, Kind::Verb) || self.is(at, Kind::May) || ["对", "将", "与"].contains(&self.word(at))
            })
            .unwrap_or(verb);
        let described = self.word(verb.wrapping_sub(1)) == "角色"
            && self.word(verb.wrapping_sub(2)) == "的"
            && self.find(opening..verb, &["对", "与"]).is_none();
        let subject = described.then(|| verb - 1).or_else(|| self.head_person(opening..stop));
        self.sentence.others_act |= subject.is_some_and(|at| self.person(at) == THEM);
        let aimed = self.find((previous..verb).rev(), &["对"]).and_then(|at| self.head_person(at..verb));
        if let Some(at) = aimed.filter(|_| ["使用", "无效"].contains(&effect)) {
            self.state([Topic::Recipient.of(effect, self.person(at))], [at]);
        }
        if effect == "选择一项" {
            self.sentence.chooser = subject.map(|at| self.person(at));
        }
        if !PERSONAL.contains(&effect) {
            // Elsewhere only a subject that stands right before its verb is sure.
            let is_plain = |&at: &usize| {
                at == opening && self.word(at) != "角色" && (at + 1..verb).all(|between| self.word(between) == "需")
            };
            if let Some(at) = subject.filter(is_plain) {
                self.state([Topic::Actor.of(effect, self.person(at))], [at]);
            }
            return;
        }
        let is_shared = self.find(opening..verb, &["各"]).is_some() && self.find(opening..verb, &["与"]).is_some();
        let role = if self.word(verb) == "受到" { Topic::Recipient } else { Topic::Actor };
        match subject {
            _ if is_shared => {}
            Some(at) => self.state([role.of(effect, self.person(at))], [at]),
            None if (opening..verb).any(|at| self.is(at, Kind::Unknown)) => self.sentence.others_act = true,
            None if verb == 0
                && self.is_option
                && let Some(chooser) = self.sentence.chooser =>
            {
                self.state([role.of(effect, chooser)], [verb])
            }
            None if !self.sentence.others_act && self.before(opening) != "令" => {
                self.state([role.of(effect, ME)], [verb])
            }
            None => {}
        }
        let recipient = match self.word(verb) {
            "造成" => self.find(previous..verb, &["对"]).and_then(|at| self.head_person(at..verb)),
            "交给" => self.head_person(object.clone()),
            _ => None,
        };
        if let Some(at) = recipient {
            self.state([Topic::Recipient.of(effect, self.person(at))], [at]);
        }
        if ["弃置", "获得", "观看"].contains(&effect)
            && let Some(at) = self.head_person(fronted.start.min(object.start).max(verb)..object.end)
            && (self.word(at) == "角色" || self.find(object.start..at, &["与"]).is_none())
            && !(at..object.end).any(|later| self.is(later, Kind::Verb))
        {
            self.state([Topic::Owner.of(effect, self.person(at))], [at]);
        }
    }
}
