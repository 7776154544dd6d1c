//! Verbs: which are effects, and what each does.

use std::ops::Range;

use super::lexicon::Kind;
use super::people::PERSONAL;
use super::tokens::Named;
use super::{Clause, Statement};
use crate::fact::{ME, THEM, Topic};

/// The verbs that say nothing without an object.
const SHARING: &[&str] = &["展示", "观看", "亮出", "获得"];

impl Clause<'_> {
    /// What a verb does, which can depend on its object.
    pub(super) fn verb_of(&self, verb: usize, object: Range<usize>) -> String {
        let has = |words: &[&str]| self.find(object.clone(), words).is_some();
        let names = |kind| {
            object.clone().any(|at| {
                self.is(at, Kind::Name)
                    && self.word(at + 1) != "牌"
                    && self.dictionary.named(&self.tokens[at].word) == Some(kind)
            })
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
            // 使用【杀】不能指定… forbids the second verb, and does not do the first.
            let is_setting = this.word(at) == "使用"
                && this.find(at..end, &["不能"]).is_some_and(|not| ["指定", "选择"].contains(&this.word(not + 1)));
            !is_setting
                && (!is_conditional || at > then)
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
                        && (previous > 0
                            || (0..verb).any(|at| {
                                [Kind::Zone, Kind::Quality, Kind::Name].iter().any(|&kind| self.is(at, kind))
                            })))
                    .then_some(start)
                });
            let start = self.text_facts.statements.len();
            self.effect(verb, previous, fronted.map_or(verb..verb, |start| start..verb), object);
            // In 弃置等同于其手牌数的牌 the words after the verb are about the amount.
            if self.word(verb + 1) == "等量" && self.is(verb + 2, Kind::Person) || self.typed(verb + 1) == "等同于"
            {
                let is_misplaced =
                    |statement: &&mut Statement| [Topic::Owner, Topic::Zone].contains(&statement.any_of[0].topic);
                self.text_facts.statements[start..]
                    .iter_mut()
                    .filter(is_misplaced)
                    .for_each(|statement| statement.is_loose = true);
            }
            // In 视为失去体力, and between two sides, who does it is not plain.
            if self.before(verb) == "视为" && verb > 1 && !["使用", "打出", "拥有"].contains(&self.word(verb))
                || self.find(0..end, &["一方"]).is_some()
            {
                let about_people =
                    |statement: &&mut Statement| [Topic::Actor, Topic::Recipient].contains(&statement.any_of[0].topic);
                self.text_facts.statements[start..]
                    .iter_mut()
                    .filter(about_people)
                    .for_each(|statement| statement.is_loose = true);
            }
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
}
