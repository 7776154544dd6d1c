//! Card text from a behaviour, in Chinese and English at once.
//!
//! Each function words the shapes that it knows and gives up on the rest, so nothing is ever left out in silence.

mod cards;
mod conditions;
mod effects;
mod events;
mod game_cards;
mod grants;
mod heads;
mod merging;
mod patterns;
mod people;
mod quantities;
mod rules;
mod shapes;
mod standing;
mod steps;

use sgs_diagnostic::{Span, Text, text};

use crate::rule_tree::{Rule, RuleTree, Term};
use crate::words::translated;

/// The error is the code that has no good wording.
type Written<T = Text> = Result<T, Span>;

#[derive(Default)]
struct Writer {
    /// The characters and cards that the text has named, in order.
    named: Vec<Term>,
    /// Who the sentence is about, so that a subject is not said twice.
    subject: Option<Term>,
    /// Whether a subject is waiting for its verb, as after 你可以.
    awaits_verb: bool,
    /// Whether the rule opened with 你可以.
    has_offered: bool,
    /// Whether the skill is a 隐匿技, whose owner does not enter as the game starts.
    is_hiding: bool,
    /// What X and Y stand for.
    variables: Vec<Text>,
    /// The timing and the place of the rule being written.
    timing: String,
    span: Span,
    /// The name of the card that the rule's event is about, if it can have only one.
    card: Option<Text>,
    /// Who is drawing, if that is the event.
    drawer: Option<Term>,
    /// The opening of the next rule, where a grant has a better one than the rule's own.
    opening: Option<Text>,
    /// Each list of characters who said yes to something, and what that was.
    polls: Vec<(Term, Term)>,
}

pub(crate) fn write(rule_tree: &RuleTree) -> Written {
    let mut writer = Writer { is_hiding: rule_tree.skill.hides, ..Writer::default() };
    let sentences = match rule_tree.card.filter(|card| card.slot.is_none()) {
        Some(card) => writer.card(card, rule_tree)?,
        None => writer.skill(rule_tree)?,
    };
    let body = joined(writer.annotated(sentences), ". ", "。");
    let is_compulsory_gear =
        rule_tree.card.is_some_and(|card| card.slot.is_some()) && !rule_tree.rules.iter().any(Rule::is_at_will);
    let tags = rule_tree
        .tags
        .iter()
        .map(|tag| &**tag)
        .chain(is_compulsory_gear.then_some("锁定技"))
        .map(word)
        .map(|tag| text!("{tag}. ", "{tag}，"; tag));
    let tags = joined(tags, "", "");
    let text = text!("{tags}{body}.", "{tags}{body}。"; tags, body);
    Ok(Text { en: tidied(&text.en), ..text })
}

fn plain(en: &str, zh: &str) -> Text {
    Text { en: en.into(), zh: zh.into() }
}

fn word(name: &str) -> Text {
    let (zh, en) = translated(name);
    plain(en, zh)
}

fn joined(parts: impl IntoIterator<Item = Text>, en: &str, zh: &str) -> Text {
    let (all_en, all_zh): (Vec<String>, Vec<String>) =
        parts.into_iter().filter(|part| !part.zh.is_empty()).map(|part| (part.en, part.zh)).unzip();
    Text { en: all_en.join(en), zh: all_zh.join(zh) }
}

fn or(parts: impl IntoIterator<Item = Text>) -> Text {
    joined(parts, " or ", "或")
}

fn commas(parts: impl IntoIterator<Item = Text>) -> Text {
    joined(parts, ", ", "，")
}

/// Capitals, and `an` for `a`.
fn tidied(english: &str) -> String {
    let english = english.replace(" a other ", " another ");
    let english = ["a", "e", "i", "o", "unc"]
        .iter()
        .fold(format!(" {english}"), |text, vowel| text.replace(&format!(" a {vowel}"), &format!(" an {vowel}")));
    let sentences = english.trim_start().split_inclusive(". ").map(|sentence| {
        let mut letters = sentence.chars();
        letters.next().map(|first| first.to_uppercase().chain(letters).collect::<String>()).unwrap_or_default()
    });
    sentences.collect()
}

impl Writer {
    /// X and Y are explained after the last sentence that has them.
    fn annotated(&self, mut sentences: Vec<Text>) -> Vec<Text> {
        let mut notes = vec![Vec::new(); sentences.len()];
        for (meaning, letter) in self.variables.iter().zip(["X", "Y"]) {
            let home = sentences.iter().rposition(|sentence| sentence.zh.contains(letter));
            home.into_iter()
                .for_each(|at| notes[at].push(text!("{letter} is {meaning}", "{letter}为{meaning}"; meaning)));
        }
        for (sentence, notes) in sentences.iter_mut().zip(notes).filter(|(_, notes)| !notes.is_empty()) {
            let note = joined(notes, ", and ", "，");
            *sentence = text!("{sentence} ({note})", "{sentence}（{note}）"; sentence, note);
        }
        sentences
    }

    /// The card that the event is about.
    fn this_card(&self) -> Text {
        self.card.as_ref().map_or(plain("that card", "此牌"), |card| text!("that {card}", "此{card}"; card))
    }

    /// Whether this is its first mention.
    fn introduces(&mut self, term: &Term) -> bool {
        let is_new = !self.named.contains(term);
        self.named.extend(is_new.then(|| term.clone()));
        is_new
    }

    /// A number as digits, or as a letter that is explained at the end.
    fn number(&mut self, amount: &Term) -> Written<String> {
        if let Some(number) = amount.int() {
            return Ok(number.to_string());
        }
        let meaning = self.quantity(amount)?;
        if !self.variables.contains(&meaning) {
            self.variables.push(meaning.clone());
        }
        let letter = self.variables.iter().position(|known| *known == meaning).and_then(|at| ["X", "Y"].get(at));
        letter.map(|letter| letter.to_string()).ok_or(amount.span)
    }

    /// The same, for things that are counted in Chinese numerals.
    fn count(&mut self, amount: &Term) -> Written {
        let digits = self.number(amount)?;
        Ok(Text { zh: amount.int().map_or(digits.clone(), crate::words::numeral), en: digits })
    }

    /// The same, where English has an article for one.
    fn article(&mut self, amount: &Term) -> Written {
        if amount.int() == Some(1) { Ok(plain("a", "一")) } else { self.count(amount) }
    }

    fn is_about_damage(&self) -> bool {
        self.timing.ends_with("dealing") || self.timing.ends_with("damaged")
    }
}
