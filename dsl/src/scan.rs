//! Cuts a file into definitions, and tidies each for the grammar.
//!
//! Comments and the insides of strings are dropped, each word takes its canonical spelling, and line breaks inside ( )
//! and [ ] become spaces. Brackets are matched here, where an error can point at the one left open.

use std::ops::Range;

use sgs_diagnostic::{Diagnostic, FileId, Span, Text, text};

use crate::lex::{Token, TokenKind, is_word_character, tokens};
use crate::spaced;
use crate::vocabulary::tied;

/// The parser and the passes after it recurse once for each open bracket.
const MAX_NESTING: usize = 48;
const MAX_NAME: usize = 64;
const MAX_STRING: usize = 2_000;
/// Words and symbols in one definition.
const MAX_PIECES: usize = 20_000;

pub(crate) const BLOCK_WORDS: [&str; 8] = ["general", "skill", "card", "test", "fn", "proc", "mode", "event"];
const LINE_WORDS: [&str; 12] =
    ["deck", "builtin", "kingdom", "role", "nature", "slot", "tag", "mark", "pile", "secret", "open", "memory"];

pub(crate) struct Chunk {
    pub text: String,
    pub error: Option<Box<Diagnostic>>,
    file: FileId,
    pub start: usize,
    /// Each word, string and symbol, in order.
    pub pieces: Vec<Piece>,
    /// Whether it has attributes, and not yet what they are about.
    awaits_definition: bool,
}

pub(crate) struct Piece {
    pub here: Range<usize>,
    pub in_file: Range<usize>,
    is_verbatim: bool,
}

impl Chunk {
    fn new(file: FileId, start: usize) -> Self {
        Self { text: String::new(), error: None, file, start, pieces: Vec::new(), awaits_definition: false }
    }

    /// Trailing blanks, which pest takes in while it looks for more, are left out. A part of a word that the file spells
    /// another way stands for all of it.
    pub fn span(&self, start: usize, end: usize) -> Span {
        let end = start + self.text[start..end].trim_end().len();
        let start = end - self.text[start..end].trim_start().len();
        let original = |piece: Option<usize>, offset: usize, is_end: bool| match piece.map(|index| &self.pieces[index])
        {
            None => self.start,
            Some(piece) if offset >= piece.here.end => piece.in_file.end,
            Some(piece) if piece.is_verbatim => piece.in_file.start + (offset - piece.here.start),
            Some(piece) if is_end => piece.in_file.end,
            Some(piece) => piece.in_file.start,
        };
        let first = original(self.piece_at(start), start, false);
        let last = if start == end { first } else { original(self.piece_at(end - 1), end, true) };
        Span::new(self.file, first..last)
    }

    /// The last piece that starts at or before an offset.
    pub fn piece_at(&self, offset: usize) -> Option<usize> {
        self.pieces.partition_point(|piece| piece.here.start <= offset).checked_sub(1)
    }

    fn push(&mut self, token: &Token, written: &str) {
        let (start, reading) = (self.text.len(), token.reading());
        self.text.push_str(&tied(&reading, written));
        self.pieces.push(Piece {
            here: start..self.text.len(),
            in_file: token.range.clone(),
            is_verbatim: reading == written,
        });
    }

    fn fail(&mut self, error: Diagnostic) {
        self.error.get_or_insert(Box::new(error));
    }

    pub fn is_test(&self) -> bool {
        self.text.trim_start().strip_prefix("test").is_some_and(|rest| rest.trim_start().starts_with('"'))
    }

    /// A guess, since the chunk did not parse: the words after a declaring word, to the end of the line or a bracket.
    pub fn declared_names(&self) -> Vec<String> {
        let heads = if self.is_test() { "" } else { &self.text }.split(['\n', '{', '(', ':', ';']);
        let names = heads.flat_map(|head| {
            let words = head.split(|c| !is_word_character(c)).filter(|word| !word.is_empty());
            words.skip_while(|word| !BLOCK_WORDS.contains(word) && !LINE_WORDS.contains(word)).skip(1)
        });
        let head =
            if self.is_test() { "" } else { self.text.trim_start() }.split(['\n', '{', '(']).next().unwrap_or("");
        let mut words = head.split(|c| !is_word_character(c)).filter(|word| !word.is_empty());
        // The first word may have run together with the name: 技能英姿.
        let joined = words.next().and_then(|word| spaced(word, |_| false, true)).unwrap_or_default();
        names.chain(words.next()).chain(joined.split(' ').skip(1)).map(str::to_string).collect()
    }
}

pub(crate) fn chunks(file: FileId, source: &str) -> impl Iterator<Item = Chunk> {
    let mut scanner = Scanner { file, source, at: 0, open: Vec::new(), chunk: Chunk::new(file, 0), done: None };
    tokens(source).map(Some).chain([None]).filter_map(move |token| {
        match token {
            Some(token) => scanner.step(&token),
            None => scanner.end_chunk(),
        }
        scanner.done.take()
    })
}

struct Scanner<'a> {
    file: FileId,
    source: &'a str,
    at: usize,
    /// Each open bracket, with its place.
    open: Vec<(char, Span)>,
    chunk: Chunk,
    done: Option<Chunk>,
}

impl Scanner<'_> {
    fn step(&mut self, token: &Token) {
        let span = Span::new(self.file, token.range.clone());
        self.at = token.range.end;
        match (token.kind, token.text.chars().next()) {
            (TokenKind::LineBreak, _) => return self.line_break(),
            (TokenKind::Space | TokenKind::Comment, _) => return self.chunk.text.push(' '),
            (TokenKind::UnclosedString, _) => self.chunk.fail(unclosed_string(span)),
            (TokenKind::Word, _) if token.text.chars().count() > MAX_NAME => self.chunk.fail(too_long(
                span,
                text!("this name has more than {MAX_NAME} characters", "这个名字超过了 {MAX_NAME} 个字"),
            )),
            (TokenKind::String, _) if token.text.chars().count() - 2 > MAX_STRING => self.chunk.fail(too_long(
                span,
                text!("this string has more than {MAX_STRING} characters", "这个字符串超过了 {MAX_STRING} 个字"),
            )),
            (TokenKind::Symbol, Some(c)) if "([{}])".contains(c) => self.bracket(c, span),
            (TokenKind::Word, _) if self.names_tagged_skill(token) => self.chunk.text.push_str("skill "),
            _ => {}
        }
        if token.kind == TokenKind::Word && self.open.is_empty() {
            self.chunk.awaits_definition = token.text.starts_with('@');
        }
        if self.chunk.pieces.len() < MAX_PIECES {
            self.chunk.push(token, &self.source[token.range.clone()]);
        } else if self.chunk.error.is_none() {
            let message = text!(
                "this definition has more than {MAX_PIECES} words and symbols",
                "这个定义的词和符号超过了 {MAX_PIECES} 个"
            );
            self.chunk.fail(too_long(Span::new(self.file, self.chunk.pieces[0].in_file.clone()), message));
        }
    }

    /// After a tag, the keyword can be left out: `锁定技 马术 {`.
    fn names_tagged_skill(&self, word: &Token) -> bool {
        let mut rest = tokens(&self.source[self.at..]);
        let is_blank =
            |token: &Token| matches!(token.kind, TokenKind::Space | TokenKind::LineBreak | TokenKind::Comment);
        self.open.is_empty()
            && self.chunk.text.trim_end_matches(' ').ends_with('技')
            && word.reading() != "skill"
            && rest.find(|token| !is_blank(token)).is_some_and(|token| token.text == "{")
    }

    fn line_break(&mut self) {
        let is_awaited = self.chunk.awaits_definition && self.open.is_empty();
        if !is_awaited && starts_definition(&self.source[self.at..], self.open.is_empty()) {
            self.end_chunk();
        } else {
            let inside_parentheses = self.open.last().is_some_and(|&(bracket, _)| bracket != '{');
            self.chunk.text.push(if inside_parentheses { ' ' } else { '\n' });
        }
    }

    fn end_chunk(&mut self) {
        if let Some(&(bracket, span)) = self.open.last() {
            let closer = closer_of(bracket);

            let help = text!("Add the `{closer}` that matches it.", "请补上与它配对的 `{closer}`。");
            self.chunk.fail(unclosed(bracket, span, help));
        }
        self.open.clear();
        self.done = Some(std::mem::replace(&mut self.chunk, Chunk::new(self.file, self.at)));
    }

    fn bracket(&mut self, c: char, span: Span) {
        if "([{".contains(c) {
            if self.open.len() < MAX_NESTING {
                return self.open.push((c, span));
            }
            let message = text!("brackets are nested more than {MAX_NESTING} deep", "括号嵌套超过了 {MAX_NESTING} 层");
            let help = text!("Move the inner part into a `fn` or `proc`.", "请把内层的部分移到 `fn` 或 `proc` 里。");
            return self.chunk.fail(Diagnostic::error("syntax::too_deep", span, message, help));
        }
        match self.open.iter().rposition(|&(bracket, _)| closer_of(bracket) == c) {
            Some(index) => {
                if let Some(&(bracket, span)) = self.open.get(index + 1) {
                    let closer = closer_of(bracket);

                    let help = text!("Add `{closer}` before the next `{c}`.", "请在下一个 `{c}` 之前补上 `{closer}`。");
                    self.chunk.fail(unclosed(bracket, span, help));
                }
                self.open.truncate(index);
            }
            None => {
                let message = text!("this `{c}` closes nothing", "这个 `{c}` 没有与之配对的左括号");
                let help =
                    text!("Remove it, or add the bracket that it should close.", "请删掉它，或补上与它配对的左括号。");
                self.chunk.fail(Diagnostic::error("syntax::unopened", span, message, help));
            }
        }
    }
}

fn unclosed(bracket: char, span: Span, help: Text) -> Diagnostic {
    let message = text!("this `{bracket}` is never closed", "这个 `{bracket}` 没有闭合");
    Diagnostic::error("syntax::unclosed", span, message, help)
}

fn unclosed_string(span: Span) -> Diagnostic {
    let message = text!("this string is not closed on its line", "这个字符串没有在本行结束");
    let help = text!(
        "End it with the quotation mark that matches its first. A string stays on one line.",
        "请在末尾补上与开头配对的引号。字符串只能写在一行里。"
    );
    Diagnostic::error("syntax::unclosed_string", span, message, help)
}

fn too_long(span: Span, message: Text) -> Diagnostic {
    Diagnostic::error(
        "syntax::too_long",
        span,
        message,
        text!("Shorten it, or split it up.", "请把它缩短，或拆开来写。"),
    )
}

fn closer_of(bracket: char) -> char {
    match bracket {
        '(' => ')',
        '[' => ']',
        _ => '}',
    }
}

/// Inside brackets, only an unindented line that can be nothing but a definition starts one. That is how a missing
/// `}` is kept from swallowing the rest of the file.
fn starts_definition(rest: &str, at_top_level: bool) -> bool {
    const MAX_TOKENS: usize = 24;
    let unindented = rest.starts_with(is_word_character);
    if !unindented && !at_top_level {
        return false;
    }
    let line = tokens(rest).take(MAX_TOKENS).take_while(|token| token.kind != TokenKind::LineBreak);
    let mut words = line.filter(|token| token.kind != TokenKind::Space).peekable();
    if std::iter::from_fn(|| words.next_if(|token| token.text.ends_with('技'))).count() > 0 {
        return at_top_level || words.take(3).any(|token| token.text == "{");
    }
    let first = words.next().map(|token| token.reading().into_owned()).unwrap_or_default();
    if at_top_level {
        return unindented
            || first.starts_with('@')
            || BLOCK_WORDS.contains(&first.as_str())
            || LINE_WORDS.contains(&first.as_str());
    }
    match words.next().map(|token| token.kind) {
        Some(TokenKind::String) => first == "test",
        Some(TokenKind::Word) if first != "test" && BLOCK_WORDS.contains(&first.as_str()) => {
            words.next().is_some_and(|token| token.text.starts_with(['{', '(', ':']))
        }
        _ => false,
    }
}
