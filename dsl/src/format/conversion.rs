//! Respelling keywords and built-ins. The author's own names stay as they are, even one that spells a built-in.

use std::collections::BTreeSet;
use std::ops::Range;

use sgs_diagnostic::{FileId, Lang};

use super::marks::{Marked, Word, mark};
use crate::Rule;
use crate::vocabulary::{SPELLINGS, canonical, chinese_at};

/// `action 2 times per phase`.
const LONGEST_PHRASE: usize = 5;

/// What the files of a pack declare, in canonical spelling.
#[derive(Debug, Default)]
pub struct OwnNames {
    names: BTreeSet<String>,
    labels: BTreeSet<String>,
}

/// How far a name reaches from the word that declares it.
#[derive(PartialEq)]
enum Reach {
    Pack,
    Definition,
    /// Only a scenario's answer can mean an option.
    Answers,
}

impl OwnNames {
    /// A file that does not parse adds nothing.
    pub fn of<'s>(sources: impl IntoIterator<Item = &'s str>) -> Self {
        let mut own = Self::default();
        for word in sources.into_iter().filter_map(|source| mark(FileId(0), source).ok()).flat_map(|file| file.words) {
            match declares(&word) {
                Some(Reach::Pack) => own.names.insert(canonical(&word.text).into()),
                Some(Reach::Answers) => own.labels.insert(canonical(&word.text).into()),
                _ => false,
            };
        }
        own
    }
}

fn declares(name: &Word) -> Option<Reach> {
    use Rule::*;
    let is_chinese = !name.text.is_ascii();
    match (name.rule(0)?, name.rule(1)?) {
        (identifier, general | skill | card | event | mode_option | declaration | memory) | (word, function) => {
            Some(Reach::Pack)
        }
        (identifier, let_statement | named_menu | for_statement | pick | lambda | named_filter | seat) => {
            Some(Reach::Definition)
        }
        // Other definitions name a parameter as a label or a field. In English it comes back as it was.
        (word, parameter) => Some(if is_chinese { Reach::Pack } else { Reach::Definition }),
        (identifier, label) => Some(Reach::Answers),
        _ => None,
    }
}

pub(super) fn convert(source: &str, marked: &Marked, to: Lang, own: &OwnNames) -> String {
    let mut edits = Vec::new();
    for words in marked.words.chunk_by(|_, next| !next.starts_definition) {
        let locals = words.iter().filter(|word| declares(word) == Some(Reach::Definition));
        let definition = Definition { words, own, locals: locals.map(|word| canonical(&word.text).into()).collect() };
        definition.respell(to, &mut edits);
    }
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut converted, mut copied) = (String::new(), 0);
    for (range, text) in edits {
        converted.extend([&source[copied..range.start], &text]);
        copied = range.end;
    }
    converted + &source[copied..]
}

struct Definition<'d, 'a> {
    words: &'d [Word<'a>],
    own: &'d OwnNames,
    locals: BTreeSet<String>,
}

impl Definition<'_, '_> {
    fn respell(&self, to: Lang, edits: &mut Vec<(Range<usize>, String)>) {
        let mut index = 0;
        while let Some(word) = self.words.get(index) {
            let (count, text) = match to {
                _ if word.is(Rule::kw_may, Rule::trigger) => (1, Some(self.move_may(index, to, edits))),
                // `锁定技 马术` says that it is a skill.
                Lang::Zh if word.is(Rule::kw_skill, Rule::skill) && self.follows_tag(index) => (1, Some(String::new())),
                Lang::En
                    if word.is(Rule::identifier, Rule::skill)
                        && self.follows_tag(index)
                        && self.words[index + 1].text == "{" =>
                {
                    (1, Some(format!("skill {}", word.text)))
                }
                Lang::Zh if word.is(Rule::kw_once, Rule::offering) => (1, Some("一次".into())),
                Lang::Zh if word.is(Rule::number, Rule::offering) && word.text.is_ascii() => {
                    (2, Some(format!("{}次", word.text)))
                }
                Lang::En if word.is(Rule::worded_times, Rule::offering) => (1, times_in_english(&word.text)),
                _ if self.is_own(index) => (1, None),
                Lang::En => (1, self.english(index)),
                Lang::Zh => self.chinese(index).map_or((1, None), |(count, text)| (count, Some(text))),
            };
            edits.extend(text.map(|text| (word.range.start..self.words[index + count - 1].range.end, text)));
            index += count;
        }
    }

    /// English says `may` before the timing, and Chinese 可以 after the conditions. Gives what is left in its place.
    fn move_may(&self, index: usize, to: Lang, edits: &mut Vec<(Range<usize>, String)>) -> String {
        let (may, leads) = (to.pick("may", chinese_at("may", &[]).unwrap_or("may")), self.words[index].starts_item);
        let destination = match to {
            Lang::En if !leads => self.words[..index].iter().rfind(|word| word.starts.contains(&Rule::trigger)),
            Lang::Zh if leads => self.words[index + 1..]
                .iter()
                .find(|word| word.starts.contains(&Rule::block) || word.is(Rule::kw_may, Rule::trigger)),
            _ => return may.to_string(),
        };
        let destination = destination.filter(|word| word.rule(0) != Some(Rule::kw_may));
        // On the line of the word before, since the block may open on a line of its own.
        let before = |word: &Word| {
            self.words
                .iter()
                .take_while(|other| other.range.start < word.range.start)
                .last()
                .map(|other| other.range.end)
        };
        match (to, destination) {
            (Lang::En, Some(word)) => edits.push((word.range.start..word.range.start, format!("{may} "))),
            (Lang::Zh, Some(word)) => edits.extend(before(word).map(|end| (end..end, format!(" {may}")))),
            (_, None) => {}
        }
        String::new()
    }

    fn follows_tag(&self, index: usize) -> bool {
        index > 0 && self.words[index - 1].text.ends_with('技')
    }

    fn is_own(&self, index: usize) -> bool {
        use Rule::{call, choice_of_option, identifier, member, path, pool};
        let word = &self.words[index];
        let name = canonical(&word.text);
        let next = self.words.get(index + 1).map_or("", |next| &next.text);
        let is_value = || SPELLINGS.iter().any(|row| row.english == name && row.topic == "Values");
        match (word.rule(0), word.rule(1), word.rule(2)) {
            _ if declares(word).is_some() || next == "::" => true,
            _ if word.starts.contains(&pool) => false,
            (Some(identifier | Rule::word | Rule::tied), ..) if self.own.names.contains(&*name) => true,
            (Some(Rule::word), Some(Rule::attribute_argument), _)
            | (Some(Rule::word), _, Some(Rule::attribute_argument)) => {
                self.locals.contains(&*name) || !(is_value() || name == "any")
            }
            (Some(identifier), Some(path), Some(call)) => next != "(" && self.locals.contains(&*name),
            (Some(identifier), Some(path), Some(Rule::head | member)) => false,
            // Elsewhere a name is a card's, a skill's or an option's, unless it is plainly a value.
            (Some(identifier), Some(path | choice_of_option), _) => {
                self.own.labels.contains(&*name)
                    || self.locals.contains(&*name)
                    || !(is_value() || ["unseen", "done", "ban"].contains(&&*name))
            }
            (Some(identifier), ..) => true,
            _ => false,
        }
    }

    /// Chinese verbs have one form, so the English one comes from where the word stands.
    fn english(&self, position: usize) -> Option<String> {
        use Rule::*;
        let this = &self.words[position];
        let english = Some(canonical(&this.text)).filter(|english| english.is_ascii() && *english != this.text)?;
        let follows = |rule| position > 0 && self.words[position - 1].rule(0) == Some(rule);
        let verb = if this.is(kw_pick, act) { "choose" } else { &english };
        let takes_s = match (this.rule(0)?, this.rule(1)?) {
            (kw_skills | kw_tags, _) => true,
            (kw_use | kw_play | kw_recast | kw_invoke | kw_accept | kw_pick | kw_choose, act) => !follows(kw_cannot),
            (kw_choose, menu) if this.rule(2) == Some(named_menu) => !follows(kw_may) && !follows(p_equals),
            (kw_pick, pick) | (kw_choose, menu) => this.rule(2) == Some(expression_statement) && !follows(kw_may),
            _ => false,
        };
        Some(if takes_s && !verb.ends_with('s') { format!("{verb}s") } else { verb.to_string() })
    }

    fn chinese(&self, index: usize) -> Option<(usize, String)> {
        // A comment or the start of another item ends a phrase.
        let rest = &self.words[index..];
        let joined =
            rest[1..].iter().take(LONGEST_PHRASE - 1).take_while(|word| word.comments.is_empty() && !word.starts_item);
        let words = &rest[..=joined.count()];
        let texts: Vec<&str> = words.iter().map(|word| &*word.text).collect();
        phrase_in_chinese(&texts, |count| {
            let (first, last) = (&words[0], &words[count - 1]);
            let is_called = self.words.get(index + count).is_some_and(|next| next.text == "(");
            let mut places = vec![first.rule(1).map(|rule| format!("{rule:?}")).unwrap_or_default()];
            places.extend((first.rule(2) == Some(Rule::call) && is_called).then(|| "call".to_string()));
            let is_counted =
                last.starts.contains(&Rule::pool) && self.words[index + count - 2].rule(0) != Some(Rule::kw_all);
            places.extend(is_counted.then(|| "pool".to_string()));
            (count == 1 || !self.is_own(index + count - 1)).then_some(places)
        })
    }
}

fn times_in_english(word: &str) -> Option<String> {
    let times = crate::phrases::times_in(&canonical(word))?;
    Some(if word == "一次" { "once".into() } else { format!("{times} times") })
}

/// The Chinese for as many of the leading words as make a phrase, and how many that is. `places` tells where a phrase
/// of each length would stand, if it may be one.
pub(super) fn phrase_in_chinese(
    words: &[&str],
    places: impl Fn(usize) -> Option<Vec<String>>,
) -> Option<(usize, String)> {
    (1..=words.len().min(LONGEST_PHRASE)).rev().find_map(|count| {
        let english = words[..count].join(" ").replace(" ..", "..");
        let places = places(count)?;
        let places: Vec<&str> = places.iter().map(String::as_str).collect();
        let numbered = || {
            let number = words[..count].iter().find(|word| word.bytes().all(|c| c.is_ascii_digit()))?;
            let chinese = chinese_at(&english.replacen(number, "#", 1), &places)?.replace('#', number);
            // `1 cards` would come back as `1 card`.
            (canonical(&chinese) == english).then_some(chinese)
        };
        Some((count, chinese_at(&english, &places).map(str::to_string).or_else(numbered)?))
    })
}
