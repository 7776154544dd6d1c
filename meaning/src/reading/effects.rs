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

/// The verbs that say nothing without an object.
const SHARING: &[&str] = &["展示", "观看", "亮出", "获得"];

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
            "获得" if has(&["回合"]) && has(&["个"]) => "额外回合",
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
            || self.word(at) == "当"
                && at > 0
                && !self.is(at + 1, Kind::Person)
                && (self.sentence.has_object || self.before(at) == "可以");
        // 若你拥有三张手牌 only counts them.
        if self.word(at) == "拥有" && (self.is(at + 1, Kind::Number) || self.is(at + 1, Kind::Quantity)) {
            return false;
        }
        // 获得以下效果 only announces them.
        if self.word(at) == "获得" && self.word(at + 1) == "以下" {
            return false;
        }
        // Between two measures, 加 and 减 are arithmetic.
        if ["加", "减"].contains(&self.word(at)) && self.is(at.wrapping_sub(1), Kind::Measure) {
            return false;
        }
        self.is_unread(at, Kind::Verb) || converts
    }

    pub(super) fn effects(&mut self) {
        let end = self.tokens.len();
        self.sentence.has_object |= self.find(0..end, &["将"]).is_some();

        let verbs: Vec<usize> = (0..end).filter(|&at| self.is_verb(at)).collect();
        // 令一名角色：…
        let is_caused = self
            .find(verbs.last().map_or(0, |at| at + 1)..end, &["令"])
            .is_some_and(|at| self.find(at..end, &["角色", THEM]).is_some());
        let then = self.find(0..end, &["则"]).unwrap_or(end);
        let is_conditional = self.find(0..end, &["若"]).is_some() || self.word(0) == "X";
        let is_main = |this: &Self, at: usize| {
            (!is_conditional || at > then)
                && this.word(at + 1) != "过"
                && (!this.is_attributive(at, end) || this.word(at) == "抵消")
        };
        let main: Vec<usize> = verbs.iter().copied().filter(|&at| is_main(self, at)).collect();
        for &verb in verbs.iter().filter(|at| !main.contains(at)) {
            let (effect, is_condition) = (self.verb_of(verb, verb + 1..end), is_conditional && verb < then);
            self.state([Topic::Reference.is(&effect)], [verb]);
            if effect == "伤害" && !is_condition && self.word(verb) != "分配" {
                self.state([Topic::Reference.of("伤害", self.word(verb))], [verb]);
            }
            if is_condition
                && ["使用", "打出", "伤害"].contains(&effect.as_str())
                && self.find(0..verb, &["不", "没有"]).is_some()
                && self.find(verb..end, &["过"]).is_some()
            {
                self.state([Topic::Comparison.of(&effect, "未")], [verb]);
            }
        }
        for (index, &verb) in main.iter().enumerate() {
            let previous = index.checked_sub(1).map_or(0, |earlier| main[earlier] + 1);
            let next = main.get(index + 1).copied().unwrap_or(end);
            // 展示并获得一张牌: the two verbs share an object.
            let (last, next) = match main.get(index + 1..) {
                Some([second, rest @ ..])
                    if *second == verb + 2 && self.word(verb + 1) == "然后" && SHARING.contains(&self.word(verb)) =>
                {
                    (*second, rest.first().copied().unwrap_or(end))
                }
                _ => (verb, next),
            };
            // The 对 in 受到你对其造成的伤害 starts no new phrase.
            let breaks: &[&str] =
                if self.word(verb) == "受到" { &["将", "令", "然后"] } else { &["将", "令", "然后", "对"] };
            let object = last + 1..self.find(last + 1..next, breaks).unwrap_or(next);
            let fronted = self
                .find((previous..verb).rev(), if self.word(verb) == "代替" { &["将", "以"] } else { &["将"] })
                .or_else(|| {
                    // In 【杀】当【闪】、一张【闪】当【杀】, the first name after a 当 is that verb's.
                    let start = previous + usize::from(self.is(previous, Kind::Name) && previous > 0);
                    (["当", "当作"].contains(&self.word(verb))
                        && (previous > 0 || (0..verb).any(|at| self.is(at, Kind::Zone) || self.is(at, Kind::Quality))))
                    .then_some(start)
                });
            self.effect(verb, previous, fronted.map_or(verb..verb, |start| start..verb), object);
        }
        self.sentence.others_act |= is_caused;
    }

    fn effect(&mut self, verb: usize, previous: usize, fronted: Range<usize>, object: Range<usize>) {
        let is_barred = self.find((0..verb).rev(), &["不能"]).filter(|&at| self.find(at..verb, &["则"]).is_none());
        let mut effect = self.verb_of(verb, object.clone());
        if effect == "回复" && self.find(verb + 1..verb + 3, &["至"]).is_some() {
            effect = "回复至".into();
        }
        if let Some(barred) = is_barred {
            let effect = if self.word(verb) == "受到" { "防止".into() } else { format!("不能{effect}") };
            self.take([barred, verb]);
            return self.described(vec![Topic::Effect.is(&effect)], verb, |this| {
                let subject = barred.wrapping_sub(1 + usize::from(this.is(barred.wrapping_sub(1), Kind::Period)));
                if [ME, THEM].contains(&this.word(subject))
                    && (subject == 0 || ["令", "本回合"].contains(&this.before(subject)))
                    && effect != "防止"
                    && this.find(barred..verb, &["被", "对"]).is_none()
                {
                    this.state([Topic::Actor.of(&effect, this.word(subject))], [subject]);
                }
            });
        }
        if let Some(place) = effect.strip_prefix("置于").filter(|place| !place.is_empty()) {
            let first = self.find(object.clone(), &["牌堆顶", "牌堆底"]).filter(|&at| self.word(at) != place);
            if let Some(first) = first {
                self.state([Topic::Effect.is(&format!("置于{}", self.word(first)))], [verb, first]);
            }
            self.take(self.find(object.clone(), &[place]));
        }
        self.take([verb]);
        // 加1点体力上限和体力值.
        if let Some(both) = self
            .find(object.clone(), &["和"])
            .filter(|&at| effect == "加体力上限" && self.word(at + 1).starts_with("体力"))
        {
            self.state([Topic::Effect.is("回复")], [both + 1]);
            self.imply(["1", "2", "X"].map(|amount| Topic::Amount.of("回复", amount)));
        }
        // 你与其各摸一张牌 is two effects.
        let pair = (previous..verb).find(|&at| {
            self.word(at) == ME
                && ["与", "和"].contains(&self.word(at + 1))
                && (self.before(verb) == "各" || at + 3 == verb && PERSONAL.contains(&effect.as_str()))
        });
        if let Some(me) = pair {
            self.described(vec![Topic::Effect.is(&effect)], verb, |this| {
                this.note([Topic::Actor.of(&effect, THEM)], &[me + 2])
            });
        }
        self.described(vec![Topic::Effect.is(&effect)], verb, |this| {
            this.object(&effect, verb, object.clone());
            if let Some(outcome) =
                this.sentence.guard.clone().filter(|_| this.find(0..verb, &["若", "否则", "除非", "然后"]).is_none())
            {
                this.note([Topic::Guard.of(&effect, &outcome)], &[verb]);
            }
            match pair {
                Some(me) => this.state([Topic::Actor.of(&effect, ME)], [me]),
                None => this.people(&effect, verb, previous, fronted.clone(), object.clone()),
            }
            this.things(effect, verb, fronted, object);
        });
    }

    /// How many of what, and from where.
    fn things(&mut self, effect: String, verb: usize, fronted: Range<usize>, object: Range<usize>) {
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
                let in_all = (self.before(at) == "各").then(|| Topic::Amount.of(&effect, "X"));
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
            self.zone(&effect, cards.clone());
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

    fn object(&mut self, effect: &str, verb: usize, object: Range<usize>) {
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
                self.note([Topic::Object.of(effect, &self.tokens[object.start].word)], &[object.start]);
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
                self.state([Topic::Zone.of(effect, whole)], listed);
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
            // Cards that were named before have had their zone and their owner said.
            _ if self.find(cards.clone(), &["其中", "此"]).is_some() => self.recalled(effect),
            _ => {}
        }
    }

    fn recalled(&mut self, effect: &str) {
        self.imply(["手牌", "牌", "装备区", "判定区", "区域"].map(|zone| Topic::Zone.of(effect, zone)));
        self.imply([ME, THEM].map(|who| Topic::Owner.of(effect, who)));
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
        if let Some(at) = aimed.filter(|_| ["使用", "无效"].contains(&effect)) {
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
        if ["弃置", "获得", "观看"].contains(&effect)
            && let Some(at) = self.head_person(fronted.start.min(object.start).max(verb)..object.end)
            && (self.word(at) == "角色" || self.find(object.start..at, &["与"]).is_none())
            && !(at..object.end).any(|later| self.is(later, Kind::Verb))
        {
            self.state([Topic::Owner.of(effect, self.person(at))], [at]);
        }
    }
}
