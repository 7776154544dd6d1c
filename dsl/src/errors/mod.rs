//! Turning pest's list of failed rules into an error in the author's vocabulary.

mod expected;
mod keywords;
mod repairs;

use pest::error::{Error, ErrorVariant, InputLocation};
use sgs_diagnostic::{Diagnostic, Span, Text, text};

use crate::Rule;
use crate::lex::{is_word_character, plain};
use crate::scan::Chunk;

/// Where the parser stopped.
struct Stop<'a> {
    chunk: &'a Chunk,
    start: usize,
    /// Blank at the end of a line.
    found: &'a str,
    expected: &'a [Rule],
}

pub(crate) fn explain(chunk: &Chunk, source: &str, error: &Error<Rule>) -> Diagnostic {
    let expected: &[Rule] = match &error.variant {
        ErrorVariant::ParsingError { positives, .. } => positives,
        ErrorVariant::CustomError { .. } => &[],
    };
    let (start, found) = token_at(&chunk.text, place_of(error));
    let stop = Stop { chunk, start, found, expected };
    let repair = stop.repair();
    if repair.is_none()
        && let Some(error) = stop.missing_spaces().or_else(|| stop.misspelt_keyword())
    {
        return error;
    }
    let help = repair.or_else(|| stop.hint()).unwrap_or_else(|| {
        let wanted = Text::build(|lang| expected::list(expected, lang));
        text!("What can come here: {wanted}.", "这里可以写：{wanted}。"; wanted)
    });
    let written = |span: Span| plain(&source[span.start as usize..span.end as usize]);
    if found.trim().is_empty() {
        // There is nothing to underline, so point at the last thing written.
        let (start, last) = token_before(&chunk.text, start);
        let span = chunk.span(start, start + last.len());
        let last = written(span);
        let message = text!("something is missing after `{last}`", "`{last}` 后面缺少内容");
        return Diagnostic::error("syntax::missing", span, message, help);
    }
    let span = chunk.span(start, start + found.len());
    let word = written(span);
    let message = match found {
        "\"\"" => text!("a string cannot come here", "这里不能写字符串"),
        _ => text!("`{word}` cannot come here", "这里不能写 `{word}`"),
    };
    Diagnostic::error("syntax::unexpected", span, message, help)
}

fn place_of(error: &Error<Rule>) -> usize {
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    at
}

/// The word, string or single character at or after `at`, on the same line.
fn token_at(text: &str, at: usize) -> (usize, &str) {
    let rest = text[at..].trim_start_matches(' ');
    let word = rest.find(|c| !is_word_character(c)).unwrap_or(rest.len());
    let other = if rest.starts_with('"') { 2 } else { rest.chars().next().map_or(0, char::len_utf8) };
    (text.len() - rest.len(), rest.get(..if word > 0 { word } else { other }).unwrap_or(rest))
}

fn token_before(text: &str, at: usize) -> (usize, &str) {
    let before = text[..at].trim_end();
    let word_start = before.trim_end_matches(is_word_character).len();
    let other = if before.ends_with('"') { 2 } else { before.chars().last().map_or(0, char::len_utf8) };
    let start = if word_start < before.len() { word_start } else { before.len() - other };
    (start, &before[start..])
}
