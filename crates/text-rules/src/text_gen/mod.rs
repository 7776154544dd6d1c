//! Card text from a behaviour, in Chinese and English at once.
//!
//! Every value, test, step and rule has a general wording, built from those of its parts, and some shapes have a shorter
//! one that cards use. What has neither is refused, so nothing is ever left out in silence.

mod branches;
mod cards;
mod conditions;
mod contents;
mod details;
mod effects;
mod english;
mod events;
mod fields;
mod game_cards;
mod grants;
mod heads;
mod history;
mod kinds;
mod loops;
mod memories;
mod menus;
mod merging;
mod patterns;
mod people;
mod quantities;
mod relatives;
mod rules;
mod runs;
mod shapes;
mod standing;
mod steps;
mod values;

use sgs_diagnostic::{Span, Text, text};

use crate::rule_tree::{Rule, RuleTree, Term};
use crate::words::translated;

/// In characters. A longer one is a heap of filters that nobody could follow.
const LONGEST_CLAUSE: usize = 50;

/// The error is the code that has no good wording.
type Written<T = Text> = Result<T, Span>;

#[derive(Default, Clone)]
struct Writer {
    /// The skill's.
    name: String,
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
    variables: Vec<quantities::Variable>,
    /// What the text calls each memory and variable of the code.
    records: Vec<(String, Text)>,
    /// What is said in brackets at the end, such as when a memory is forgotten.
    notes: Vec<Text>,
    /// The terms that have been given words for the length of a phrase, such as a filter's item.
    aliases: Vec<(Term, Text)>,
    /// A field of the event, and the character that a test has shown it to be.
    same: Vec<(Term, Term)>,
    /// The effects that have been told, in order.
    done: Vec<Term>,
    /// What follows 你可以 if the first step is no verb.
    filler: Text,
    /// How many loops are open.
    loops: usize,
    /// Where the outermost rule starts in its file.
    opened_at: u32,
    is_granted: bool,
    /// See `RuleTree::asides`.
    asides: Vec<Term>,
    is_in_option: bool,
    /// Whether the next branch is the `else` of another.
    is_in_chain: bool,
    event: Option<Term>,
    /// Whether the event is about the skill's owner.
    is_own_event: bool,
    /// Whether 此牌 is taken by the event's card.
    has_event_card: bool,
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
    let mut writer = Writer {
        name: sgs_dsl::simplified(&rule_tree.skill.name).into(),
        is_hiding: rule_tree.skill.hides,
        asides: rule_tree.asides.clone(),
        ..Writer::default()
    };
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
    let is_readable = |clause: &str| clause.chars().count() <= LONGEST_CLAUSE;
    if !text.zh.split(['，', '；', '。', '：']).all(is_readable) {
        return Err(rule_tree.skill.span);
    }
    Ok(Text { en: english::tidied(&text.en), zh: text.zh.replace("，（", "（") })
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

/// A list as something to look in or to describe, where 所有 is out of place.
fn bare(all: Text) -> Text {
    Text { zh: all.zh.replace("中的所有牌", "").replace("所有", ""), ..all }
}

fn or(parts: impl IntoIterator<Item = Text>) -> Text {
    joined(parts, " or ", "或")
}

fn commas(parts: impl IntoIterator<Item = Text>) -> Text {
    joined(parts, ", ", "，")
}

impl Writer {
    fn introduces(&mut self, term: &Term) {
        if !self.named.contains(term) {
            self.named.push(term.clone());
            self.variables.iter_mut().for_each(|variable| variable.is_urgent = true);
        }
    }

    /// Turns to a rule.
    fn begin(&mut self, rule: &Rule) {
        (self.timing, self.span) = (rule.timing().unwrap_or_default().into(), rule.span);
        self.same.retain(|_| self.is_granted);
        self.is_own_event = rule.audience() == "self";
        if rule.event.is_some() || !self.is_granted {
            self.event.clone_from(&rule.event);
        }
        if !self.is_granted {
            (self.done, self.opened_at, self.card, self.has_event_card) = (Vec::new(), rule.span.start, None, false);
        }
    }

    fn is_about_damage(&self) -> bool {
        self.timing.ends_with("dealing") || self.timing.ends_with("damaged")
    }
}
