//! Who does a verb, to whom, and with whose cards.

use std::ops::Range;

use super::Clause;
use super::lexicon::Kind;
use crate::fact::{ME, THEM, Topic};

/// The effects whose doer a text names reliably.
pub(super) const PERSONAL: &[&str] = &[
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
    fn person(&self, at: usize) -> &'static str {
        if self.word(at) == ME { ME } else { THEM }
    }

    /// The character that a noun phrase starting here is about. In 你攻击范围内的角色 it is not 你.
    fn head_person(&self, phrase: Range<usize>) -> Option<usize> {
        let people: Vec<usize> = phrase.filter(|&at| self.is(at, Kind::Person) && self.before(at) != "除").collect();
        people.iter().copied().find(|&at| self.word(at) == "角色").or(people.first().copied())
    }

    pub(super) fn people(
        &mut self,
        effect: &str,
        verb: usize,
        previous: usize,
        fronted: Range<usize>,
        object: Range<usize>,
    ) {
        let opening = self.find((0..verb).rev(), &["令", "除非", "否则", "则"]).map_or(0, |at| at + 1);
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
        let is_one_of_two =
            self.word(opening) == ME && self.word(opening + 1) == "与" && self.find(opening..verb, &["里"]).is_some();
        let described = self.word(verb.wrapping_sub(1)) == "角色"
            && self.word(verb.wrapping_sub(2)) == "的"
            && (is_one_of_two || self.find(opening..verb, &["对", "与"]).is_none());
        // In 指定一名角色判定 the object of one verb is the subject of the next.
        let pivot = (previous > 0 && ["指定", "选择"].contains(&self.before(previous)) && previous > opening)
            .then(|| self.head_person(previous..verb))
            .flatten();
        let pivot = pivot.filter(|&at| self.find(at..verb, &["然后", "对", "将", "令"]).is_none());
        let stop = self.find(opening..stop, &["从"]).unwrap_or(stop);
        let subject = described.then(|| verb - 1).or(pivot).or_else(|| self.head_person(opening..stop));
        self.sentence.others_act |= subject.is_some_and(|at| self.person(at) == THEM);
        let aimed = self.find((previous..verb).rev(), &["对"]).and_then(|at| self.head_person(at..verb));
        if let Some(at) =
            aimed.filter(|_| effect == "使用" || effect == "无效" && self.find(0..verb, &["防具", "技能"]).is_none())
        {
            self.state([Topic::Recipient.of(effect, self.person(at))], [at]);
        }
        let is_caused = self.before(opening) == "令";
        self.sentence.others_act |= is_caused && subject.is_none();
        if effect == "选择一项" || effect == "选择" && verb + 1 == self.tokens.len() {
            self.sentence.chooser = subject.map(|at| self.person(at)).or(is_caused.then_some(THEM));
        }
        if !PERSONAL.contains(&effect) {
            // Elsewhere only a subject that stands right before its verb is sure.
            let is_plain = |&at: &usize| {
                (at == opening || at == opening + 1 && self.word(opening) == "所有")
                    && self.word(at) != "角色"
                    && (at + 1..verb)
                        .all(|between| ["需", "可以"].contains(&self.word(between)) || self.is(between, Kind::Period))
            };
            if let Some(at) = subject.filter(is_plain) {
                self.state([Topic::Actor.of(effect, self.person(at))], [at]);
            }
            return;
        }
        let is_shared =
            self.find(opening..verb, &["各"]).is_some() && self.find(opening..verb, &["与", "和"]).is_some();
        let role = if self.word(verb) == "受到" { Topic::Recipient } else { Topic::Actor };
        match subject {
            _ if is_shared => {}
            // 未打出【杀】的角色 may be anyone.
            Some(_) if described && (is_one_of_two || (opening..verb).any(|at| self.is(at, Kind::Verb))) => {}
            Some(at) => self.state([role.of(effect, self.person(at))], [at]),
            None if (opening..verb).any(|at| self.is(at, Kind::Unknown) || self.word(at) == "一方") => {
                self.sentence.others_act = true
            }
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
        // 受到你造成的伤害.
        if self.word(verb) == "受到"
            && let Some(at) = (verb + 1..verb + 3).find(|&at| [ME, THEM].contains(&self.word(at)))
            && ["造成", "的", "对"].contains(&self.word(at + 1))
        {
            self.state([Topic::Actor.of(effect, self.person(at))], [at]);
        }
        let recipient = match self.word(verb) {
            "造成" => self.find(previous..verb, &["对"]).and_then(|at| self.head_person(at..verb)),
            "交给" => self.head_person(object.clone()),
            _ => None,
        };
        if let Some(at) = recipient {
            self.state([Topic::Recipient.of(effect, self.person(at))], [at]);
        }
        let from = self.find(previous..verb, &["从"]).and_then(|at| self.head_person(at..verb));
        if let Some(at) = from.filter(|_| effect == "获得") {
            self.state([Topic::Owner.of(effect, self.person(at))], [at]);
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
