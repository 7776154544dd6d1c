//! The translation tables of packs for other engines.

use std::collections::{BTreeMap, BTreeSet};

use sgs_diagnostic::FileId;

use super::is_about_the_game;
use super::literals::Token::{Mark, String as Text, Word};
use super::literals::{Syntax, Token, tokens};
use crate::Passage;
use crate::passage::COMPUTED;

/// FreeKill and QSanguosha write `["key"] = "名字"` and `[":key"] = "描述"`.
pub fn lua(file: FileId, source: &str) -> Vec<Passage> {
    let tokens = tokens(file, source, Syntax::Lua);
    let entries = (0..tokens.len()).filter_map(|at| match &tokens[at..] {
        [Mark('['), Text(key), Mark(']'), Mark('='), value @ ..] => {
            Some((key.text.as_str(), concatenation(value, '.')?))
        }
        _ => None,
    });
    // A key that also ends in a colon is a prompt.
    described(entries.collect(), &BTreeSet::new(), |key| key.strip_prefix(':').filter(|key| !key.ends_with(':')))
}

/// 无名杀 writes `key: "名字"` and `key_info: "描述"`.
pub fn javascript(file: FileId, source: &str) -> Vec<Passage> {
    let tokens = tokens(file, source, Syntax::JavaScript);
    let entries = (0..tokens.len()).filter_map(|at| {
        let key = key_of(&tokens[at])?;
        match &tokens[at + 1..] {
            [Mark(':' | '='), value @ ..] | [Mark(']'), Mark('='), value @ ..] => {
                Some((key, concatenation(value, '+')?))
            }
            _ => None,
        }
    });
    let entries: Vec<(&str, Passage)> = entries.collect();
    // Some packs keep `name` and `info` beside the skill's code instead.
    let beside = entries.iter().enumerate().filter_map(|(at, (key, passage))| {
        let mut passage =
            (["info", "description"].contains(key) && is_about_the_game(&passage.text)).then(|| passage.clone())?;
        if let Some(("name", name)) = entries[..at].last() {
            passage.name.clone_from(&name.text);
        }
        Some(passage)
    });
    let mut passages: Vec<Passage> = beside.collect();
    // A mode's own wording goes under `key_info_mode`.
    passages.extend(described(entries, &card_keys(&tokens), |key| {
        key.strip_suffix("_info").or(key.rsplit_once("_info_").map(|(key, _)| key))
    }));
    passages.sort_by_key(|passage| passage.span(0..0));
    passages
}

/// The keys of the objects that have a card's `type`.
fn card_keys<'t>(tokens: &'t [Token]) -> BTreeSet<&'t str> {
    let (mut open, mut cards) = (Vec::new(), BTreeSet::new());
    for at in 0..tokens.len() {
        match &tokens[..=at] {
            [.., key, Mark(':' | '='), Mark('{')] => open.push(key_of(key)),
            [.., Mark('{')] => open.push(None),
            [.., Mark('}')] => drop(open.pop()),
            [.., key, Mark(':'), Text(class)]
                if key_of(key) == Some("type")
                    && ["basic", "trick", "delay", "equip"].contains(&class.text.as_str()) =>
            {
                cards.extend(open.last().copied().flatten())
            }
            _ => {}
        }
    }
    cards
}

fn key_of<'t>(token: &'t Token) -> Option<&'t str> {
    match token {
        Word(key) => Some(key),
        Text(key) => Some(&key.text),
        Mark(_) => None,
    }
}

fn described<'k>(
    entries: Vec<(&'k str, Passage)>,
    cards: &BTreeSet<&str>,
    described_key: impl Fn(&'k str) -> Option<&'k str>,
) -> Vec<Passage> {
    let names: BTreeMap<&str, String> = entries.iter().map(|(key, name)| (*key, name.text.clone())).collect();
    let passage = |(key, mut passage): (&'k str, Passage)| {
        let key = described_key(key)?;
        passage.name = names.get(key).map_or(key, String::as_str).to_string();
        passage.is_card = cards.contains(key.trim_end_matches("_skill"));
        Some(passage)
    };
    entries.into_iter().filter_map(passage).collect()
}

/// Strings joined by `..` or `+`. A part that is computed stands in the text as one unknown character.
fn concatenation(mut tokens: &[Token], joiner: char) -> Option<Passage> {
    // A long text is often wrapped in brackets.
    let ([Text(first), rest @ ..] | [Mark('('), Text(first), rest @ ..]) = tokens else { return None };
    let mut whole = first.clone();
    tokens = rest;
    while matches!(tokens.first(), Some(Mark(mark)) if *mark == joiner) {
        tokens = &tokens[if joiner == '.' { 2 } else { 1 }.min(tokens.len())..];
        if let [Text(next), rest @ ..] = tokens {
            whole.append(next);
            tokens = rest;
            continue;
        }
        let end = whole.span(whole.text.len()..whole.text.len()).end as usize;
        whole.push(COMPUTED, end..end);
        tokens = &tokens[operand_length(tokens)..];
    }
    Some(whole)
}

/// A name with any members and calls, such as `get.poptip("x")`.
fn operand_length(tokens: &[Token]) -> usize {
    let mut depth = 0;
    let ends = |(at, token): (usize, &Token)| {
        depth += i32::from(matches!(token, Mark('(' | '['))) - i32::from(matches!(token, Mark(')' | ']')));
        let is_join =
            matches!((token, tokens.get(at + 1)), (Mark('.'), Some(Mark('.'))) | (Mark('+' | ',' | ';' | '}'), _));
        depth < 0 || depth == 0 && is_join
    };
    tokens.iter().take(200).enumerate().position(ends).unwrap_or(tokens.len().min(200))
}
