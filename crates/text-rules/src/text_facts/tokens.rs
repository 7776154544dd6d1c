//! Cutting a text into the words of the lexicon and the names of the program.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use sgs_prelude::pattern::{Pattern, Piece};
use sgs_runtime::Program;
use sgs_runtime::vocabulary::Base;

use super::Sample;
use super::lexicon::{Kind, LEXICON};

#[derive(Debug, Clone)]
pub(super) struct Token {
    pub kind: Kind,
    /// The conventional form.
    pub word: String,
    pub range: Range<usize>,
    /// Whether it has gone into a fact.
    pub read: bool,
}

pub(crate) struct Dictionary {
    words: HashMap<String, (Kind, String)>,
    /// Every name that code can refer to.
    names: HashMap<String, Named>,
    /// In characters.
    longest: usize,
    /// The patterns that have been read so far.
    samples: Mutex<HashMap<Pattern, Arc<Sample>>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Named {
    Skill,
    Mark,
    Pile,
    Other,
}

const LONGEST_WORD: usize = 10;
const LONGEST_PHRASE: usize = 24;
const BRACKETS: [(char, char); 5] = [('【', '】'), ('“', '”'), ('〖', '〗'), ('「', '」'), ('"', '"')];

impl Dictionary {
    /// It learns the words of these patterns of effects, where the lexicon lacks them.
    pub fn new<'p>(program: &Program, effects: impl Iterator<Item = &'p Pattern>) -> Self {
        let usual = |name: &String| sgs_dsl::simplified(name).into_owned();
        let is_long = |name: &&String| name.chars().count() > 1;
        let cards = program.names.iter().skip(1).filter(|card| program.is_spoken_of(card.pack)).map(|card| &card.name);
        let symbols = |wanted: fn(Base) -> bool| {
            let known = program.symbols.iter().filter(|symbol| program.is_spoken_of(symbol.pack));
            known.filter(move |symbol| wanted(symbol.kind)).map(|symbol| &symbol.name)
        };
        let generals = program.generals.iter().filter(|general| program.is_spoken_of(general.pack));
        // A tag of one character is written in quotation marks, like a mark.
        let long = symbols(|kind| kind != Base::Pile).chain(generals.map(|general| &general.name));
        let qualities = cards.clone().chain(symbols(|kind| kind == Base::Kingdom)).chain(long.filter(is_long));
        let mut words: HashMap<_, _> = qualities.map(|name| (usual(name), (Kind::Quality, usual(name)))).collect();
        // Cards print this tag without its last character.
        if program.skills.iter().any(|skill| skill.hides) {
            words.insert("隐匿".into(), (Kind::Quality, "隐匿技".into()));
        }
        for (kind, entries) in LEXICON {
            for entry in entries.split('|') {
                let conventional = entry.split(' ').next().unwrap_or(entry);
                words.extend(entry.split(' ').map(|word| (word.to_string(), (*kind, conventional.to_string()))));
            }
        }
        // The label of an option is a word of the author's, unless it is made of ours.
        let labels =
            program.menus.iter().filter(|menu| menu.labelled).flat_map(|menu| &menu.labels).filter(is_long).map(usual);
        let is_new = |label: &String| {
            !words.contains_key(label) && label.chars().all(|c| !words.contains_key(&*c.encode_utf8(&mut [0; 4])))
        };
        let labels: Vec<String> = labels.filter(is_new).filter(|label| label.chars().count() == 2).collect();
        words.extend(labels.into_iter().map(|label| (label.clone(), (Kind::Nuance, label))));
        let marks = program.variables.iter().filter(|variable| variable.mark).map(|mark| (&mark.name, Named::Mark));
        let skills = program.skills.iter().filter(|skill| program.is_spoken_of(skill.pack));
        let skills = skills.map(|skill| (&skill.name, Named::Skill));
        let others = cards.chain(symbols(|_| true)).map(|name| (name, Named::Other));
        let piles = symbols(|kind| kind == Base::Pile).map(|name| (name, Named::Pile));
        let names = skills.chain(others).chain(piles).chain(marks);
        let names = names.map(|(name, named)| (usual(name), named)).collect();
        let mut dictionary = Self { words, names, longest: LONGEST_WORD, samples: Mutex::default() };
        for (word, kind) in effects.flat_map(|pattern| dictionary.new_words(pattern)).collect::<Vec<_>>() {
            dictionary.longest = dictionary.longest.max(word.chars().count()).min(LONGEST_PHRASE);
            dictionary.words.entry(word.clone()).or_insert((kind, word));
        }
        dictionary
    }

    /// A pattern with no verb has its longest run of words for one. Beside a verb, what is not known only colours it.
    fn new_words(&self, pattern: &Pattern) -> Vec<(String, Kind)> {
        let runs =
            pattern.zh.iter().filter_map(|piece| if let Piece::Words(words) = piece { Some(words) } else { None });
        let runs: Vec<_> = runs.map(|run| sgs_dsl::simplified(run)).map(|run| (self.tokens(&run), run)).collect();
        let unknown = runs.iter().filter_map(|(tokens, run)| {
            let mut unknown = tokens.iter().filter(|token| token.kind == Kind::Unknown);
            Some(run[unknown.next()?.range.start..unknown.next_back()?.range.end].to_string())
        });
        if runs.iter().any(|(tokens, _)| tokens.iter().any(|token| token.kind == Kind::Verb)) {
            return unknown.map(|word| (word, Kind::Nuance)).collect();
        }
        // What opens a run may belong to the slot before it, as 点 does.
        let phrases = runs.iter().filter_map(|(tokens, run)| {
            let first = tokens.iter().find(|token| ![Kind::Unit, Kind::Particle, Kind::Break].contains(&token.kind))?;
            Some(run[first.range.start..tokens.iter().rfind(|token| token.kind != Kind::Break)?.range.end].to_string())
        });
        let verb = phrases.max_by_key(String::len);
        let others: Vec<_> = unknown.filter(|word| verb.as_ref().is_none_or(|verb| !verb.contains(word))).collect();
        verb.map(|verb| (verb, Kind::Verb))
            .into_iter()
            .chain(others.into_iter().map(|word| (word, Kind::Nuance)))
            .collect()
    }

    /// What a pattern states. `cards` is what a text calls the cards of its slots.
    pub fn sample(&self, pattern: &Pattern, cards: &str) -> Arc<Sample> {
        let mut samples = self.samples.lock().unwrap_or_else(PoisonError::into_inner);
        if !samples.contains_key(pattern) {
            samples.insert(pattern.clone(), Arc::new(Sample::of(pattern, cards, self)));
        }
        samples[pattern].clone()
    }

    pub(super) fn named(&self, name: &str) -> Option<Named> {
        self.names.get(name).copied()
    }

    /// Whether it is a mark or a pile.
    pub(super) fn is_counted(&self, name: &str) -> bool {
        matches!(self.named(name), Some(Named::Mark | Named::Pile))
    }

    pub(super) fn tokens(&self, text: &str) -> Vec<Token> {
        let (mut tokens, mut at) = (Vec::new(), 0);
        while let Some(first) = text[at..].chars().next() {
            let rest = &text[at..];
            let (length, kind, word) = (self.name(rest, first))
                // The 1 in +1、 is an amount.
                .or_else(|| option_number(rest).filter(|_| !text[..at].ends_with(['+', '-', '为', '于'])))
                .or_else(|| short_phase(rest))
                .or_else(|| self.word(rest))
                .or_else(|| number(rest))
                .unwrap_or((
                    first.len_utf8(),
                    if first.is_whitespace() { Kind::Glue } else { Kind::Unknown },
                    String::new(),
                ));
            if first == '\n' || !first.is_whitespace() {
                tokens.push(Token { kind, word, range: at..at + length, read: false });
            }
            at += length;
        }
        tokens
    }

    fn name(&self, rest: &str, first: char) -> Option<(usize, Kind, String)> {
        let (_, close) = BRACKETS.iter().find(|(open, _)| *open == first)?;
        let inside = &rest[first.len_utf8()..];
        let (end, _) = inside.char_indices().take(2 * LONGEST_WORD).find(|(_, c)| c == close)?;
        let kind = if self.names.contains_key(&inside[..end]) { Kind::Name } else { Kind::Unknown };
        Some((first.len_utf8() + end + close.len_utf8(), kind, inside[..end].to_string()))
    }

    fn word(&self, rest: &str) -> Option<(usize, Kind, String)> {
        let ends: Vec<usize> = rest.char_indices().take(self.longest).map(|(at, c)| at + c.len_utf8()).collect();
        // 摸至多两张牌 has no 摸至 in it.
        let splits_bound = |end: usize| rest[..end].ends_with('至') && rest[end..].starts_with(['多', '少']);
        ends.into_iter()
            .rev()
            .filter(|&end| !splits_bound(end))
            .find_map(|end| self.words.get(&rest[..end]).map(|(kind, word)| (end, *kind, word.clone())))
    }
}

/// The first of 判定、摸牌或出牌阶段.
fn short_phase(rest: &str) -> Option<(usize, Kind, String)> {
    let name = ["准备", "判定", "摸牌", "出牌", "弃牌", "结束"].into_iter().find(|name| rest.starts_with(name))?;
    let next = rest[name.len()..].strip_prefix(['、', '或', '和', '与', '/'])?;
    let is_phase = next.get(name.len()..).is_some_and(|after| after.starts_with("阶段"));
    let is_listed = is_phase
        || next.get(name.len()..).is_some_and(|after| {
            after.chars().take(12).collect::<String>().contains("阶段")
                && after.starts_with(['、', '或', '和', '与', '/'])
        });
    is_listed.then(|| (name.len(), Kind::Phase, format!("{name}阶段")))
}

/// The `1.` that opens an option.
fn option_number(rest: &str) -> Option<(usize, Kind, String)> {
    let after = rest.strip_prefix(|c: char| c.is_ascii_digit())?.strip_prefix(['.', '．', '、'])?;
    Some((rest.len() - after.len(), Kind::Break, "1.".into()))
}

fn number(rest: &str) -> Option<(usize, Kind, String)> {
    if rest.starts_with(['X', 'Y', 'Z', 'x', 'N']) {
        return Some((1, Kind::Number, "X".into()));
    }
    let arabic = rest.len() - rest.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    if arabic > 0 {
        return Some((arabic, Kind::Number, rest[..arabic].parse::<i32>().ok()?.to_string()));
    }
    // The longest numeral, so that 一两张 is two numbers.
    let ends = rest.char_indices().take(3).map(|(at, c)| at + c.len_utf8());
    ends.filter_map(|end| Some((end, Kind::Number, sgs_dsl::numeral_value(&rest[..end])?.to_string()))).last()
}
