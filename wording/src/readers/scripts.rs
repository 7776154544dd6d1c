//! The translation tables of packs for other engines.

use std::collections::BTreeMap;

use sgs_diagnostic::FileId;

use super::literals::Token::{Mark, String as Text, Word};
use super::literals::{COMPUTED, Syntax, Token, tokens};
use crate::Passage;

/// FreeKill and QSanguosha write `["key"] = "名字"` and `[":key"] = "描述"`.
pub fn lua(file: FileId, source: &str) -> Vec<Passage> {
    let tokens = tokens(file, source, Syntax::Lua);
    let entries = (0..tokens.len()).filter_map(|at| match &tokens[at..] {
        [Mark('['), Text(key), Mark(']'), Mark('='), value @ ..] => {
            Some((key.text.as_str(), concatenation(value, '.')?))
        }
        _ => None,
    });
    described(entries.collect(), |key| key.strip_prefix(':'))
}

/// 无名杀 writes `key: "名字"` and `key_info: "描述"`.
pub fn javascript(file: FileId, source: &str) -> Vec<Passage> {
    let tokens = tokens(file, source, Syntax::JavaScript);
    let entries = (0..tokens.len()).filter_map(|at| {
        let key = match &tokens[at] {
            Word(key) => *key,
            Text(key) => key.text.as_str(),
            Mark(_) => return None,
        };
        match &tokens[at + 1..] {
            [Mark(':' | '='), value @ ..] | [Mark(']'), Mark('='), value @ ..] => {
                Some((key, concatenation(value, '+')?))
            }
            _ => None,
        }
    });
    // A mode's own wording goes under `key_info_mode`.
    described(entries.collect(), |key| key.strip_suffix("_info").or(key.rsplit_once("_info_").map(|(key, _)| key)))
}

fn described<'k>(entries: Vec<(&'k str, Passage)>, described_key: impl Fn(&'k str) -> Option<&'k str>) -> Vec<Passage> {
    let names: BTreeMap<&str, String> = entries.iter().map(|(key, name)| (*key, name.text.clone())).collect();
    let passage = |(key, mut passage): (&'k str, Passage)| {
        let key = described_key(key)?;
        passage.name = names.get(key).map_or(key, String::as_str).to_string();
        // FreeKill heads a card's text with its class and its parts.
        passage.is_card =
            ["基本牌", "锦囊牌", "装备牌", "延时锦囊"].iter().any(|class| passage.text.starts_with(class));
        Some(passage)
    };
    entries.into_iter().filter_map(passage).collect()
}

/// Strings joined by `..` or `+`. A part that is computed stands in the text as one unknown character.
fn concatenation(mut tokens: &[Token], joiner: char) -> Option<Passage> {
    let [Text(first), ..] = tokens else { return None };
    let mut whole = first.clone();
    tokens = &tokens[1..];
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
