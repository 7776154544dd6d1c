//! Reading source a token at a time, where it may not parse.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::LazyLock;

use sgs_dsl::{Token, TokenKind, definition_ranges, tokens};

static KEYWORDS: LazyLock<BTreeSet<String>> = LazyLock::new(|| sgs_dsl::keywords().collect());

/// For a word in English, or the phrase that a Chinese word stands for.
pub fn is_keyword(reading: &str) -> bool {
    reading.contains(' ') || KEYWORDS.contains(reading)
}

/// All but the spaces within a line.
pub(crate) fn pieces(source: &str) -> Vec<Token<'_>> {
    tokens(source).filter(|token| token.kind != TokenKind::Space).collect()
}

pub(crate) fn definition_at(source: &str, offset: usize) -> Range<usize> {
    let range = definition_ranges(source).into_iter().rfind(|range| range.start <= offset);
    range.unwrap_or(0..source.len())
}

/// The words, strings and symbols of a part of the source, with their places in the whole.
pub fn code_in(source: &str, range: Range<usize>) -> Vec<Token<'_>> {
    let start = range.start;
    let code = tokens(&source[range]).filter(Piece::is_code);
    code.map(|token| Token { range: start + token.range.start..start + token.range.end, ..token }).collect()
}

/// That part of the source, without the blanks and comments at its ends.
pub fn code_of(source: &str, range: Range<usize>) -> Option<Range<usize>> {
    let code = code_in(source, range);
    Some(code.first()?.range.start..code.last()?.range.end)
}

pub(crate) trait Piece {
    fn is(&self, symbol: &str) -> bool;
    /// A name or a keyword, in its canonical spelling.
    fn word(&self) -> Option<Cow<'_, str>>;
    fn is_number(&self) -> bool;
    /// Whether the grammar reads anything of it but a gap.
    fn is_code(&self) -> bool;
    fn ends_statement(&self) -> bool;

    /// What it adds to the number of open blocks.
    fn blocks(&self) -> i32 {
        i32::from(self.is("{")) - i32::from(self.is("}"))
    }

    /// What it adds to the number of open `(` and `[`.
    fn brackets(&self) -> i32 {
        i32::from(self.is("(") || self.is("[")) - i32::from(self.is(")") || self.is("]"))
    }
}

impl Piece for Token<'_> {
    fn is(&self, symbol: &str) -> bool {
        self.kind == TokenKind::Symbol && self.text == symbol
    }

    fn word(&self) -> Option<Cow<'_, str>> {
        (self.kind == TokenKind::Word && !self.is_number()).then(|| self.reading())
    }

    fn is_number(&self) -> bool {
        self.kind == TokenKind::Word && self.text.bytes().all(|c| c.is_ascii_digit())
    }

    fn is_code(&self) -> bool {
        !matches!(self.kind, TokenKind::Space | TokenKind::LineBreak | TokenKind::Comment)
    }

    fn ends_statement(&self) -> bool {
        self.kind == TokenKind::LineBreak || self.is(";")
    }
}
