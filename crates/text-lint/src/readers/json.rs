//! JSON: objects with a name and a text at any depth, or else a map or list of texts.

use sgs_diagnostic::{Diagnostic, FileId, Span, text};

use super::literals::{Syntax, Token, tokens};
use super::{Columns, is_about_the_game, no_column};
use crate::Passage;

pub fn read(file: FileId, source: &str, columns: &Columns) -> Result<Vec<Passage>, Box<Diagnostic>> {
    if let Err(error) = serde_json::from_str::<serde::de::IgnoredAny>(source) {
        let line_start: usize = source.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = source.floor_char_boundary((line_start + error.column()).saturating_sub(1));
        let (span, help) = (
            Span::new(file, at..source.ceil_char_boundary(at + 1)),
            text!(
                "Look for a missing or spare comma, bracket or quotation mark.",
                "请检查逗号、括号或引号是否缺少或多余。"
            ),
        );
        return Err(Box::new(Diagnostic::error(
            "input::malformed",
            span,
            text!("this is not JSON: {error}", "这不是合法的 JSON：{error}"),
            help,
        )));
    }
    let (mut keyed, mut sentences): (Vec<Passage>, Vec<Passage>) = Default::default();
    // For each open object: its name so far, and the texts that wait for it.
    let mut open: Vec<(String, Vec<usize>)> = vec![Default::default()];
    let tokens = tokens(file, source, Syntax::JavaScript);
    for (at, token) in tokens.iter().enumerate() {
        let key = match &tokens[at.saturating_sub(2)..at] {
            [Token::String(key), Token::Mark(':')] => key.text.as_str(),
            _ => "",
        };
        match (token, open.last_mut()) {
            (Token::Mark('{'), _) => open.push((key.to_string(), Vec::new())),
            (Token::Mark('}'), Some((name, texts))) => {
                texts.iter().for_each(|&index| keyed[index].name.clone_from(name));
                open.pop();
            }
            (Token::String(_), _) if matches!(tokens.get(at + 1), Some(Token::Mark(':'))) => {}
            (Token::String(value), Some((name, _))) if columns.is_name(key) => name.clone_from(&value.text),
            (Token::String(value), Some((_, texts))) if columns.is_text(key) => {
                texts.push(keyed.len());
                keyed.push(value.clone());
            }
            (Token::String(value), _) if is_about_the_game(&value.text) => {
                sentences.push(value.clone());
                sentences
                    .last_mut()
                    .into_iter()
                    .for_each(|sentence| sentence.name = key.trim_start_matches(':').to_string());
            }
            _ => {}
        }
    }
    match &columns.text {
        _ if !keyed.is_empty() => Ok(keyed),
        Some(wanted) => Err(no_column(Span::new(file, 0..source.ceil_char_boundary(1)), wanted)),
        None => Ok(sentences),
    }
}
