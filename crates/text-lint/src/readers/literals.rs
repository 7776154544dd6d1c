//! Just enough of a tokeniser to find the strings in JSON, Lua and JavaScript.

use sgs_diagnostic::FileId;

use crate::Passage;
use crate::passage::COMPUTED;

#[derive(Debug)]
pub enum Token<'a> {
    String(Passage),
    Word(&'a str),
    Mark(char),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Lua,
    /// JSON too.
    JavaScript,
}

pub fn tokens(file: FileId, source: &str, syntax: Syntax) -> Vec<Token<'_>> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    let is_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '$');
    while let Some(c) = source[at..].chars().next() {
        let rest = &source[at..];
        let past =
            |from: usize, end: &str| rest[from..].find(end).map_or(source.len(), |found| at + from + found + end.len());
        let comment = rest.strip_prefix(if syntax == Syntax::Lua { "--" } else { "//" });
        at = match (syntax, comment, c) {
            (Syntax::Lua, Some(after), _) if let Some(end) = long_bracket(after) => past(2, &end),
            (_, Some(_), _) => past(0, "\n"),
            (Syntax::Lua, _, '[') if let Some(end) = long_bracket(rest) => {
                let (mut passage, stop) = (Passage::new(file, ""), past(end.len(), &end));
                passage.push_verbatim(
                    source,
                    at + end.len()
                        ..if source[..stop].ends_with(&end) { stop - end.len() } else { stop }.max(at + end.len()),
                );
                tokens.push(Token::String(passage));
                stop
            }
            (Syntax::JavaScript, _, '/') if rest.starts_with("/*") => past(2, "*/"),
            (Syntax::JavaScript, _, '/')
                if matches!(
                    tokens.last(),
                    Some(
                        Token::Mark('(' | '[' | ',' | '=' | ':' | '?' | '!' | '&' | '|' | ';' | '{' | '>')
                            | Token::Word("return")
                    )
                ) =>
            {
                string(file, source, at, '/').1
            }
            (_, _, '"' | '\'') | (Syntax::JavaScript, _, '`') => {
                let (passage, end) = string(file, source, at, c);
                tokens.push(Token::String(passage));
                end
            }
            _ if is_word(c) => {
                let word = &rest[..rest.find(|c| !is_word(c)).unwrap_or(rest.len())];
                tokens.push(Token::Word(word));
                at + word.len()
            }
            _ => {
                tokens.extend((!c.is_whitespace()).then_some(Token::Mark(c)));
                at + c.len_utf8()
            }
        };
    }
    tokens
}

/// What closes Lua's `[[` or `[==[`.
fn long_bracket(text: &str) -> Option<String> {
    let rest = text.strip_prefix('[')?;
    let level = rest.len() - rest.trim_start_matches('=').len();
    rest[level..].starts_with('[').then(|| format!("]{}]", "=".repeat(level)))
}

/// The length of a template's `${…}`, which may hold objects and other templates.
fn interpolation_length(text: &str) -> usize {
    let mut depth = 0;
    let closes = |c: char| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == '}' && depth == 0
    };
    text.find(closes).map_or(text.len(), |end| end + 1)
}

/// The string that opens at `start`, and where it ends. Only a template runs past the end of its line.
fn string(file: FileId, source: &str, start: usize, quote: char) -> (Passage, usize) {
    let (mut passage, mut at) = (Passage::new(file, ""), start + 1);
    while let Some(c) = source[at..].chars().next() {
        let rest = &source[at..];
        let (read, length) = match c {
            _ if c == quote || c == '\n' && quote != '`' => return (passage, at + 1),
            '$' if quote == '`' && rest.starts_with("${") => (Some(COMPUTED), interpolation_length(rest)),
            '\\' => escape(rest),
            _ => (Some(c), c.len_utf8()),
        };
        read.into_iter().for_each(|c| passage.push(c, at..at + length));
        at += length;
    }
    (passage, at)
}

fn escape(text: &str) -> (Option<char>, usize) {
    let code = |digits: &str| u32::from_str_radix(digits, 16).ok().and_then(char::from_u32);
    let hex =
        |length: usize| text.get(2..2 + length).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()));
    match text[1..].chars().next() {
        Some('n') => (Some('\n'), 2),
        Some('t' | 'r') => (Some(' '), 2),
        Some('\n') => (None, 2),
        // Lua's way of continuing a string on the next line.
        Some('z') => (None, text.len() - text[2..].trim_start().len()),
        Some('u')
            if text[2..].starts_with('{')
                && let Some(end) = text.bytes().take(12).position(|byte| byte == b'}') =>
        {
            (code(&text[3..end]), end + 1)
        }
        Some('u') if let Some(digits) = hex(4) => (code(digits), 6),
        Some('x') if let Some(digits) = hex(2) => (code(digits), 4),
        Some(c) => (Some(c), 1 + c.len_utf8()),
        None => (None, 1),
    }
}
