//! Source as words, strings and symbols. It never fails, so it also serves half-typed files.

use std::borrow::Cow;
use std::ops::Range;

use crate::vocabulary::canonical;

const OPERATORS: [&str; 11] = ["==", "!=", "<=", ">=", "+=", "-=", "->", "=>", "::", "..", "??"];
/// Each opening quotation mark, with the one that closes it.
const QUOTES: [(char, char); 4] = [('"', '"'), ('“', '”'), ('「', '」'), ('『', '』')];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    /// A name, a keyword or a number.
    Word,
    String,
    UnclosedString,
    Comment,
    LineBreak,
    Space,
    Symbol,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub range: Range<usize>,
    /// As written, but that outside strings and comments each full-width form is its ASCII one.
    pub text: Cow<'a, str>,
}

impl Token<'_> {
    /// What the grammar reads: English for a Chinese keyword, and nothing of a string or a comment.
    pub fn reading(&self) -> Cow<'_, str> {
        match self.kind {
            TokenKind::Word => canonical(&self.text),
            TokenKind::String | TokenKind::UnclosedString => "\"\"".into(),
            TokenKind::Comment | TokenKind::Space => " ".into(),
            TokenKind::LineBreak | TokenKind::Symbol => Cow::Borrowed(&self.text),
        }
    }
}

/// Every byte of the source is in one token.
pub fn tokens(source: &str) -> impl Iterator<Item = Token<'_>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let rest = &source[at..];
        let (kind, length) = measure(rest)?;
        let is_code = matches!(kind, TokenKind::Word | TokenKind::Symbol);
        let text = if is_code { plain(&rest[..length]) } else { rest[..length].into() };
        at += length;
        Some(Token { kind, range: at - length..at, text })
    })
}

fn measure(rest: &str) -> Option<(TokenKind, usize)> {
    let run = |belongs: fn(char) -> bool| rest.find(|c| !belongs(plain_form(c))).unwrap_or(rest.len());
    let mut characters = rest.chars();
    let (raw, next) = (characters.next()?, characters.next());
    let (first, second) = (plain_form(raw), next.map(plain_form));
    let both = raw.len_utf8() + next.map_or(0, char::len_utf8);
    if let Some(&(_, closer)) = QUOTES.iter().find(|(opener, _)| *opener == first) {
        return Some(string(rest, first, closer));
    }
    Some(match (first, second) {
        ('\n', _) => (TokenKind::LineBreak, 1),
        (' ', _) => (TokenKind::Space, run(|c| c == ' ')),
        ('/', Some('/')) => (TokenKind::Comment, rest.find('\n').unwrap_or(rest.len())),
        // An attribute's name is one word with its sign, and so is not a name that source could have had.
        ('@', Some(second)) if is_word_character(second) => {
            (TokenKind::Word, raw.len_utf8() + measure(&rest[raw.len_utf8()..])?.1)
        }
        _ if is_word_character(first) => (TokenKind::Word, run(is_word_character)),
        (_, Some(second))
            if is_variation_selector(second) || OPERATORS.iter().any(|pair| pair.chars().eq([first, second])) =>
        {
            (TokenKind::Symbol, both)
        }
        _ => (TokenKind::Symbol, raw.len_utf8()),
    })
}

/// Chinese quotation marks nest, since card text quotes skills with them.
fn string(rest: &str, opener: char, closer: char) -> (TokenKind, usize) {
    let (mut depth, mut escaped) = (1, false);
    for (at, raw) in rest.char_indices().skip(1) {
        match plain_form(raw) {
            '\n' => return (TokenKind::UnclosedString, at),
            _ if escaped => {}
            c if c == closer => depth -= 1,
            c if c == opener => depth += 1,
            _ => {}
        }
        if depth == 0 {
            return (TokenKind::String, at + raw.len_utf8());
        }
        escaped = raw == '\\' && !escaped;
    }
    (TokenKind::UnclosedString, rest.len())
}

/// As a string of source.
pub fn quoted(text: &str) -> String {
    let escaped = text.chars().flat_map(|c| (c == '\\' || plain_form(c) == '"').then_some('\\').into_iter().chain([c]));
    format!("\"{}\"", escaped.collect::<String>())
}

/// That part of the source, without the blanks and comments at its ends. Absent if it has nothing else.
pub fn code_within(source: &str, part: Range<usize>) -> Option<Range<usize>> {
    let is_code = |token: &Token| !matches!(token.kind, TokenKind::Space | TokenKind::LineBreak | TokenKind::Comment);
    let mut code = tokens(&source[part.clone()]).filter(is_code).map(|token| token.range);
    let first = code.next()?;
    Some(part.start + first.start..part.start + code.last().map_or(first.end, |last| last.end))
}

pub(crate) fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '&' | '☆' | '·')
}

/// What an emoji keyboard puts after a suit.
fn is_variation_selector(c: char) -> bool {
    matches!(c, '\u{FE0E}' | '\u{FE0F}')
}

pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    if text.chars().all(|c| plain_form(c) == c && !is_variation_selector(c)) {
        return text.into();
    }
    text.chars().filter(|&c| !is_variation_selector(c)).map(plain_form).collect::<String>().into()
}

fn plain_form(c: char) -> char {
    match c {
        '\t' | '\r' | '\u{3000}' | '\u{A0}' | '\u{FEFF}' | '\u{2002}'..='\u{200B}' | '\u{202F}' => ' ',
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(c as u32 - 0xFEE0).unwrap_or(c),
        '、' => ',',
        '。' => '.',
        '【' => '[',
        '】' => ']',
        '《' => '<',
        '》' => '>',
        '−' => '-',
        '♤' => '♠',
        '♡' => '♥',
        '♧' => '♣',
        '♢' => '♦',
        _ => c,
    }
}
