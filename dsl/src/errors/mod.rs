//! Turning pest's list of failed rules into an error in the author's vocabulary.

mod advice;
mod expected;
mod keywords;
mod repairs;
mod timings;

use pest::Parser;
use pest::error::{Error, ErrorVariant, InputLocation};
use sgs_diagnostic::{Diagnostic, Help, Repair, Span, Text, text};

pub use timings::timing_meant;

use crate::lex::{is_word_character, plain};
use crate::scan::Chunk;
use crate::{Grammar, Rule};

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
    let repair = stop.repair().or_else(|| stop.sure_advice());
    if repair.is_none()
        && let Some(error) = stop.missing_spaces().or_else(|| stop.misspelt_keyword())
    {
        return error;
    }
    let help = repair.or_else(|| stop.advice().map(Help::from)).unwrap_or_else(|| {
        let wanted = Text::build(|lang| expected::list(expected, lang));
        text!("What can come here: {wanted}.", "这里可以写：{wanted}。"; wanted).into()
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

impl Stop<'_> {
    /// Whether, with this part replaced, the parser gets past the line.
    fn is_mended(&self, start: usize, end: usize, new: &str) -> bool {
        let rest = &self.chunk.text[end..];
        let line = rest.find('\n').map_or(rest.len(), |at| rest.len() - rest[at..].trim_start().len() + 1);
        self.gets_past(start, end, new, end + line)
    }

    /// Whether, with this part replaced, the parser reads all that came before `goal`.
    fn gets_past(&self, start: usize, end: usize, new: &str, goal: usize) -> bool {
        let text = [&self.chunk.text[..start], new, &self.chunk.text[end..]].concat();
        let stop = Grammar::parse(Rule::file, &text).err().map(|error| place_of(&error));
        stop.is_none_or(|stop| stop < text.len() && stop + end >= goal + start + new.len())
    }

    /// Advice that comes with its edit.
    fn editing(&self, start: usize, end: usize, new: &str, advice: Text) -> Help {
        Help::repairing(advice, [Repair::Code(self.chunk.span(start, end), new.into())])
    }

    /// Where the statement starts.
    fn line_start(&self) -> usize {
        self.chunk.text[..self.start].rfind(['\n', '{', ';']).map_or(0, |index| index + 1)
    }

    /// The statement, as far as it was read.
    fn line(&self) -> &str {
        &self.chunk.text[self.line_start()..self.start]
    }

    /// What is left of it, up to any block.
    fn rest(&self) -> &str {
        self.chunk.text[self.start..].split(['\n', '{', '}', ';']).next().unwrap_or_default()
    }

    fn expects_clause(&self) -> bool {
        self.expected.contains(&Rule::trigger) || self.expected.contains(&Rule::timing)
    }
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
