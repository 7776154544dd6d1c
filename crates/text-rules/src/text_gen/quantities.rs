//! Noun phrases for numbers, and the letters that stand for them.

use sgs_diagnostic::{Text, text};
use sgs_runtime::vocabulary::Base;

use super::english::plural;
use super::history::is_history;
use super::relatives::{Filtered, has_gap};
use super::{Writer, Written, joined, plain};
use crate::rule_tree::Term;
use crate::words::{is_among, numeral};

const LETTERS: [&str; 5] = ["X", "Y", "Z", "N", "M"];

/// What is read of the game, and the effects that can change it.
const CHANGED_BY: [(&str, &str); 3] = [
    ("mark memory round_number", "mark memory grant"),
    ("hp lost_hp max_hp", "damage lose_hp recover recover_to gain_max_hp lose_max_hp grant"),
    (
        "hand cards equipped all_cards pile",
        "draw draw_up_to discard discard_down_to adjust_hand gain give put_pile put_away put_top put_bottom swap grant",
    ),
];

/// What a letter stands for.
#[derive(Clone)]
pub(super) struct Variable {
    meaning: Text,
    /// Whether a pronoun in it would point elsewhere by the end of the sentence.
    pub is_urgent: bool,
}

fn is_compound(amount: &Term) -> bool {
    is_among(amount.view().0, "+ - * / % min max if ?? difference") && !amount.constant
}

impl Writer {
    /// A number as digits, or as a letter that is explained at the end.
    pub(super) fn number(&mut self, amount: &Term) -> Written<String> {
        if let Some(number) = amount.int() {
            return Ok(number.to_string());
        }
        let meaning = self.quantity(amount)?;
        // A letter is explained far from the filter whose item it would need.
        if has_gap(&meaning) { Err(amount.span) } else { self.letter_for(meaning).ok_or(amount.span) }
    }

    fn letter_for(&mut self, meaning: Text) -> Option<String> {
        let known = self.variables.iter().position(|known| known.meaning == meaning);
        let at = known.unwrap_or(self.variables.len());
        self.variables.extend(known.is_none().then_some(Variable { meaning, is_urgent: false }));
        LETTERS.get(at).map(|letter| letter.to_string())
    }

    /// The same, for things that are counted in Chinese numerals.
    pub(super) fn count(&mut self, amount: &Term) -> Written {
        let digits = self.number(amount)?;
        Ok(Text { zh: amount.int().map_or(digits.clone(), numeral), en: digits })
    }

    /// The same, where English has an article for one.
    pub(super) fn article(&mut self, amount: &Term) -> Written {
        if amount.int() == Some(1) { Ok(plain("a", "一")) } else { self.count(amount) }
    }

    /// A phrase for a value, with the time at which it was read if that is not now.
    pub(super) fn as_of_then(&self, value: &Term, phrase: Text) -> Text {
        let is_dated = phrase.zh.contains("发动此技能时") || phrase.zh.contains("此前");
        if is_dated || has_gap(&phrase) { phrase } else { joined([self.dated(value), phrase], " ", "") }
    }

    /// When a value was read, if the code named it before an effect that may have changed it.
    pub(super) fn dated(&self, value: &Term) -> Text {
        fn reads(value: &Term, heads: &str, is_stale: &dyn Fn(&Term) -> bool) -> bool {
            let is_settled = value.is("pick") || value.is("result") || value.is("each");
            !is_settled
                && (!value.constant && is_among(&value.head, heads) && is_stale(value)
                    || value.parts.iter().any(|part| reads(part, heads, is_stale)))
        }
        let is_own = |term: &Term| term.span.file == self.span.file && term.span.start >= self.opened_at;
        let is_stale = CHANGED_BY.iter().any(|(heads, effects)| {
            let changes = |effect: &&Term| is_own(effect) && is_among(&effect.head, effects);
            reads(value, heads, &|read| {
                is_own(read) && self.done.iter().filter(changes).any(|effect| effect.span.start >= read.span.end)
            })
        });
        let is_from_start = self.done.iter().all(|effect| effect.span.start >= value.span.end);
        match (is_stale, is_from_start) {
            (false, _) => Text::default(),
            (true, true) => plain("what was, as this skill was invoked,", "发动此技能时"),
            (true, false) => plain("what was, before that,", "此前"),
        }
    }

    /// Each letter is explained after the last sentence that has it.
    pub(super) fn annotated(&self, mut sentences: Vec<Text>) -> Vec<Text> {
        let mut notes: Vec<Vec<Text>> = vec![Vec::new(); sentences.len()];
        for (Variable { meaning, is_urgent }, letter) in self.variables.iter().zip(LETTERS).rev() {
            let has_it = |text: &Text| text.zh.contains(letter);
            let Some(at) = (0..sentences.len()).rfind(|&at| has_it(&sentences[at]) || notes[at].iter().any(has_it))
            else {
                continue;
            };
            // One aside in a note needs no brackets of its own.
            let meaning = match meaning.zh.strip_suffix('）').and_then(|open| open.split_once('（')) {
                Some((usual, aside)) if !aside.contains(['（', '）']) => {
                    Text { zh: format!("{usual}，{aside}"), ..meaning.clone() }
                }
                _ => meaning.clone(),
            };
            let mut note = text!("{letter} is {meaning}", "{letter}为{meaning}"; meaning);
            let sentence = &mut sentences[at];
            let has_pronoun =
                ["其", "此牌", "这些"].iter().any(|pronoun| meaning.zh.replace("其他", "").contains(pronoun));
            let first = sentence.zh.find(letter).filter(|_| *is_urgent && has_pronoun);
            if let Some(end) = first.and_then(|first| Some(first + sentence.zh[first..].find(['，', '；', '。'])?)) {
                sentence.zh.insert_str(end, &format!("（{}）", std::mem::take(&mut note.zh)));
                sentence.en += &format!(" ({})", note.en);
            }
            notes[at].insert(0, note);
        }
        if let Some(last) = notes.last_mut() {
            last.extend(self.notes.clone());
        }
        for (sentence, notes) in sentences.iter_mut().zip(notes) {
            let note = joined(notes, ", and ", "，");
            if !note.zh.is_empty() {
                *sentence = text!("{sentence} ({note})", "{sentence}（{note}）"; sentence, note);
            }
        }
        sentences
    }

    /// An operand that is itself worked out gets a letter, since prose has no brackets.
    pub(super) fn operand(&mut self, amount: &Term) -> Written {
        let inner = self.quantity(amount)?;
        match (is_compound(amount), has_gap(&inner)) {
            (false, _) => Ok(inner),
            (true, true) => Ok(text!("({inner})", "（{inner}）"; inner)),
            (true, false) => self.letter_for(inner).map(|letter| plain(&letter, &letter)).ok_or(amount.span),
        }
    }

    /// What an X stands for.
    pub(super) fn quantity(&mut self, amount: &Term) -> Written {
        if let Some(alias) = self.alias(amount) {
            return Ok(alias);
        }
        let is_sum = |term: &Term| term.is("+") || term.is("-") && term.parts[0].int() != Some(0);
        let (en, zh, a, b) = match amount.view() {
            ("#", _) => return Ok(plain(&amount.number.to_string(), &amount.number.to_string())),
            (head @ ("min" | "max"), [inner, bound] | [bound, inner]) if bound.is("#") => {
                let inner = if inner.is("if") { self.operand(inner)? } else { self.quantity(inner)? };
                let limit = if head == "min" { plain("at most", "至多") } else { plain("at least", "至少") };
                let number = bound.number;
                return Ok(text!("{inner}, and {limit} {number}", "{inner}且{limit}为{number}"; inner, limit));
            }
            ("/", [inner, two]) if two.int() == Some(2) => match inner.view() {
                ("+", [whole, one]) if one.int() == Some(1) => {
                    ("half of {a}, rounded up", "{a}的一半，向上取整", whole, two)
                }
                _ => ("half of {a}, rounded down", "{a}的一半，向下取整", inner, two),
            },
            ("*", [inner, two] | [two, inner]) if two.int() == Some(2) => ("twice {a}", "{a}的两倍", inner, two),
            ("-", [zero, inner]) if zero.int() == Some(0) => ("minus {a}", "{a}的相反数", inner, zero),
            ("+", [constant, rest]) if constant.is("#") && !rest.is("#") => {
                return self.quantity(&amount.with_parts(vec![rest.clone(), constant.clone()]));
            }
            // Sums are read from the left.
            (sign @ ("+" | "-"), [a, b]) => {
                let (a, b) = (if is_sum(a) { self.quantity(a)? } else { self.operand(a)? }, self.operand(b)?);
                let sign = match (sign, amount.parts[1].is("#")) {
                    ("+", true) => plain("plus", "+"),
                    ("+", _) => plain("plus", "加"),
                    (_, true) => plain("minus", "-"),
                    _ => plain("minus", "减"),
                };
                return Ok(text!("{a} {sign} {b}", "{a}{sign}{b}"; a, sign, b));
            }
            ("*", [a, b]) => ("{a} times {b}", "{a}乘{b}", a, b),
            ("/", [a, b]) => ("{a} divided by {b}, rounded down", "{a}除以{b}，向下取整", a, b),
            ("%", [a, b]) => ("the remainder of {a} divided by {b}", "{a}除以{b}的余数", a, b),
            ("min", [a, b]) => ("the lesser of {a} and {b}", "{a}与{b}中的较小值", a, b),
            ("max", [a, b]) => ("the greater of {a} and {b}", "{a}与{b}中的较大值", a, b),
            ("difference", [a, b]) => ("the difference between {a} and {b}", "{a}与{b}之差", a, b),
            ("if" | "??", _) => return self.measured(amount),
            _ => return self.measured(amount).map(|phrase| self.as_of_then(amount, phrase)),
        };
        let (a, b) = (self.operand(a)?, self.operand(b)?);
        Ok(Text::build(|lang| lang.pick(en, zh).replace("{a}", a.get(lang)).replace("{b}", b.get(lang))))
    }

    fn measured(&mut self, amount: &Term) -> Written {
        match amount.view() {
            ("pick", [chooser, ..]) => self.chosen_by(chooser, &plain("number", "数字")),
            ("result", [call]) if call.is("random_one") => {
                self.say("a random one of {0}", "{0}中随机的一个数", &[&call.parts[0]])
            }
            ("each", _) => Ok(plain("that number", "该数字")),
            ("mark", [who, name]) => {
                let name = Term::named(&name.head, Base::Mark.one(), name.span);
                self.say("{0}'s {1} count", "{0}的{1}数", &[who, &name])
            }
            ("count", [list]) if !is_history(list) => self.size(list),
            ("total", [all]) if !all.parts.first().is_some_and(is_history) => {
                self.say("the sum of {0}", "{0}之和", &[all])
            }
            ("times_invoked", [period, who, skill]) if skill.name() == Some(&self.name) => self.say(
                "the number of times that {0} invoked this skill {1}",
                "{0}{1}发动此技能的次数",
                &[who, period],
            ),
            ("nth_time", [period, ..]) => {
                self.say("the number of times that this has happened {0}", "{0}此时机发生的次数", &[period])
            }
            _ => self.general_value(amount),
        }
    }

    fn size(&mut self, list: &Term) -> Written {
        let Filtered { source, item, tests } = Filtered::of(list);
        let (en, zh, parts) = match list.view() {
            ("players", _) => return Ok(plain("the number of living characters", "存活角色数")),
            ("taken", _) => return Ok(plain("the number of options taken", "执行的项数")),
            ("seats", _) => return Ok(plain("the number of seats", "游戏人数")),
            (".targets", [event]) if self.is_at_hand(event) => {
                return Ok(plain("its number of targets", "此牌的目标数"));
            }
            ("hand", parts) => ("{0}'s hand size", "{0}的手牌数", parts),
            ("pile", parts) => ("{0}'s {1} count", "{0}的{1}数", parts),
            ("distinct", [all]) if all.is("map") && all.parts[0].is("players") && all.parts[1].is("kingdom") => {
                return Ok(plain("the number of kingdoms in play", "全场势力数"));
            }
            ("distinct", [all]) if all.is("map") && all.ty.base == Base::Int => {
                return self.value(all).map(|all| text!("the number of kinds among {all}", "{all}的种数"; all));
            }
            ("pick", [chooser, ..]) if list.ty.base == Base::Player => {
                return self
                    .person(chooser)
                    .map(|who| text!("the number of characters chosen by {who}", "{who}选择的角色数"; who));
            }
            ("where", _)
                if let [only] = &tests[..]
                    && only.is("==")
                    && let Some(at) = only.parts.iter().position(|side| *side == item) =>
            {
                return self.say(
                    "the number of times that {0} is in {1}",
                    "{0}在{1}中出现的次数",
                    &[&only.parts[1 - at], &source],
                );
            }
            // How many of some tests hold.
            ("where", _) if source.is("list") && list.ty.base == Base::Bool && tests == [item] => {
                let each = source.parts.iter().map(|test| self.condition(test)).collect::<Written<Vec<_>>>()?;
                let each = joined(each, "; ", "、");
                return Ok(text!("the number that hold of these: {each}", "{each}中满足的项数"; each));
            }
            ("where" | "others" | "extremes", _) if list.ty.base == Base::Player => {
                return self.group(list).map(plural).map(|group| text!("the number of {group}", "{group}数"; group));
            }
            _ => {
                let all = if list.ty.base == Base::Card { self.counted_cards(list)? } else { self.value(list)? };
                let en = format!("the number of {}", all.en.trim_start_matches("all ").trim_start_matches("the "));
                let zh = all.zh.replace("所有", "");
                let link = if zh.ends_with(['】', '”', '录']) || !tests.is_empty() { "的数量" } else { "数" };
                return Ok(Text { en, zh: zh + link });
            }
        };
        self.say(en, zh, &parts.iter().collect::<Vec<_>>())
    }
}
