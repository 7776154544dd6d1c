//! Cutting a text into the words of the lexicon and the names of the program.

use std::collections::HashMap;
use std::ops::Range;

use sgs_runtime::Program;
use sgs_runtime::vocabulary::Base;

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
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Named {
    Skill,
    Mark,
    Pile,
    Other,
}

const LONGEST_WORD: usize = 10;
const BRACKETS: [(char, char); 5] = [('【', '】'), ('“', '”'), ('〖', '〗'), ('「', '」'), ('"', '"')];

impl Dictionary {
    pub fn new(program: &Program) -> Self {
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
        Self { words, names: names.map(|(name, named)| (usual(name), named)).collect() }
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
        let ends: Vec<usize> = rest.char_indices().take(LONGEST_WORD).map(|(at, c)| at + c.len_utf8()).collect();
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
    const DIGITS: &str = "零一二三四五六七八九";
    if rest.starts_with(['X', 'Y', 'Z', 'x', 'N']) {
        return Some((1, Kind::Number, "X".into()));
    }
    let arabic = rest.len() - rest.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    if arabic > 0 {
        return Some((arabic, Kind::Number, rest[..arabic].parse::<i32>().ok()?.to_string()));
    }
    let written = &rest[..rest.len() - rest.trim_start_matches(|c| DIGITS.contains(c) || "两十".contains(c)).len()];
    let value = written.chars().take(3).fold(0, |value, c| match c {
        '十' => value.max(1) * 10,
        '两' => value + 2,
        _ => value + DIGITS.chars().position(|digit| digit == c).unwrap_or(0),
    });
    (!written.is_empty()).then(|| (written.len(), Kind::Number, value.to_string()))
}
