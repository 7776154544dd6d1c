//! TOML as a Chinese input method types it: full-width forms, Chinese quotation marks, and Chinese keys without any.

use std::ops::Range;

use sgs_dsl::{Token, TokenKind, tokens};

pub struct Tidied {
    pub text: String,
    /// Where each piece starts in the text, and what it was in the file.
    pieces: Vec<(usize, Range<usize>)>,
}

impl Tidied {
    /// Sound TOML is left exactly as it is.
    pub fn of(source: &str) -> Self {
        if source.parse::<toml::Table>().is_ok() {
            return Self { text: source.into(), pieces: Vec::new() };
        }
        let mut tidied = Self { text: String::new(), pieces: Vec::new() };
        let mut at = 0;
        while let Some(token) = tokens(&source[at..]).next() {
            let (text, length) = piece(&token, &source[at..]);
            tidied.pieces.push((tidied.text.len(), at..at + length));
            tidied.text += &text;
            at += length;
        }
        tidied
    }

    /// The part of the file that a part of the text came from.
    pub fn original(&self, range: Range<usize>) -> Range<usize> {
        let piece = |at: usize| self.pieces[..self.pieces.partition_point(|(start, _)| *start <= at)].last();
        match (piece(range.start), piece(range.end.saturating_sub(1).max(range.start))) {
            (Some((_, first)), Some((_, last))) => first.start..last.end,
            _ => range,
        }
    }
}

/// What the start of `rest` is in TOML, and how much of it that takes.
fn piece(token: &Token, rest: &str) -> (String, usize) {
    let (text, length) = (&*token.text, token.range.len());
    let quoted = |inside: &str| toml::Value::from(inside).to_string();
    let line = || &rest[..rest.find('\n').unwrap_or(rest.len())];
    match token.kind {
        TokenKind::Space => (" ".into(), length),
        TokenKind::Word if !text.is_ascii() => (quoted(text), length),
        TokenKind::String if !text.starts_with('"') => {
            let mut inside = text.chars();
            inside.next();
            inside.next_back();
            (quoted(inside.as_str()), length)
        }
        TokenKind::Symbol if text == "#" => (String::new(), line().len()),
        TokenKind::Symbol if ["'", "‘"].contains(&text) => {
            match line()[length..].char_indices().find(|(_, c)| "'’＇".contains(*c)) {
                Some((end, closer)) => (quoted(&rest[length..][..end]), length + end + closer.len_utf8()),
                None => (text.into(), length),
            }
        }
        _ => (text.into(), length),
    }
}
