//! Cuts a file into definitions, and tidies each for the grammar.
//!
//! Comments and the insides of strings are dropped, full-width forms become ASCII, and line breaks inside ( ) and
//! [ ] become spaces. Brackets are matched here, where an error can point at the one left open.

use sgs_diagnostic::{Diagnostic, FileId, Span, text};

/// The parser and the passes after it recurse once for each open bracket.
const MAX_NESTING: usize = 48;

const BLOCK_WORDS: [&str; 8] = ["general", "skill", "card", "test", "fn", "proc", "mode", "event"];
const LINE_WORDS: [&str; 12] =
    ["deck", "builtin", "kingdom", "role", "nature", "slot", "tag", "mark", "pile", "secret", "open", "memory"];

pub(crate) struct Chunk {
    pub text: String,
    pub error: Option<Box<Diagnostic>>,
    file: FileId,
    /// Pairs of offsets, here and in the file, at each point where the two drift apart.
    anchors: Vec<(usize, usize)>,
}

impl Chunk {
    fn new(file: FileId, start: usize) -> Self {
        Self { text: String::new(), error: None, file, anchors: vec![(0, start)] }
    }

    /// Trailing blanks, which pest takes in while it looks for more, are left out.
    pub fn span(&self, start: usize, end: usize) -> Span {
        let end = start + self.text[start..end].trim_end().len();
        let start = end - self.text[start..end].trim_start().len();
        Span::new(self.file, self.original(start)..self.original(end))
    }

    fn original(&self, offset: usize) -> usize {
        let (here, there) = self.anchors[self.anchors.partition_point(|&(here, _)| here <= offset) - 1];
        there + (offset - here)
    }

    /// Adds `text` in place of the source that ends at `end`.
    fn push(&mut self, text: &str, end: usize) {
        self.text.push_str(text);
        if self.original(self.text.len()) != end {
            self.anchors.push((self.text.len(), end));
        }
    }

    fn fail(&mut self, error: Diagnostic) {
        self.error.get_or_insert(Box::new(error));
    }

    pub fn is_test(&self) -> bool {
        self.text.trim_start().starts_with("test \"")
    }

    /// A guess, since the chunk did not parse: the words after a declaring word, to the end of the line or a bracket.
    pub fn declared_names(&self) -> Vec<String> {
        let heads = if self.is_test() { "" } else { &self.text }.split(['\n', '{', '(', ':', ';']);
        let names = heads.flat_map(|head| {
            let words = head.split(|c| !is_word_character(c)).filter(|word| !word.is_empty());
            words.skip_while(|word| !BLOCK_WORDS.contains(word) && !LINE_WORDS.contains(word)).skip(1)
        });
        let second_word = self.text.split_whitespace().nth(1);
        names.chain(second_word).map(str::to_string).collect()
    }
}

pub(crate) fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '&' | '☆' | '·')
}

pub(crate) fn chunks(file: FileId, source: &str) -> Vec<Chunk> {
    let mut scanner = Scanner { file, source, at: 0, open: Vec::new(), chunk: Chunk::new(file, 0), done: Vec::new() };
    while let Some(c) = source[scanner.at..].chars().next() {
        scanner.step(c);
    }
    scanner.end_chunk();
    scanner.done
}

struct Scanner<'a> {
    file: FileId,
    source: &'a str,
    at: usize,
    /// Each open bracket, with its place.
    open: Vec<(char, Span)>,
    chunk: Chunk,
    done: Vec<Chunk>,
}

impl Scanner<'_> {
    fn step(&mut self, raw: char) {
        let (start, rest) = (self.at, &self.source[self.at..]);
        self.at += raw.len_utf8();
        let c = plain_form(raw);
        match c {
            '/' if rest.chars().nth(1).map(plain_form) == Some('/') => {
                self.at = start + rest.find('\n').unwrap_or(rest.len());
                self.chunk.push(" ", self.at);
            }
            '"' | '“' => self.string(start, c),
            '\n' => self.line_break(),
            '\u{FE0F}' | '\u{FE0E}' => self.chunk.push("", self.at),
            _ => {
                if "([{}])".contains(c) {
                    self.bracket(c, Span::new(self.file, start..self.at));
                }
                self.chunk.push(c.encode_utf8(&mut [0; 4]), self.at);
            }
        }
    }

    fn line_break(&mut self) {
        let line = self.source[self.at..].lines().next().unwrap_or("");
        if starts_definition(line, self.open.is_empty()) {
            self.end_chunk();
        } else {
            let inside_parentheses = self.open.last().is_some_and(|&(bracket, _)| bracket != '{');
            self.chunk.push(if inside_parentheses { " " } else { "\n" }, self.at);
        }
    }

    fn end_chunk(&mut self) {
        if let Some(&(bracket, span)) = self.open.last() {
            let closer = closer_of(bracket);
            let message = text!("this `{bracket}` is never closed", "这个 `{bracket}` 没有闭合");
            let help = text!("Add the `{closer}` that matches it.", "请补上与它配对的 `{closer}`。");
            self.chunk.fail(Diagnostic::error("syntax::unclosed", span, message, help));
        }
        self.open.clear();
        self.done.push(std::mem::replace(&mut self.chunk, Chunk::new(self.file, self.at)));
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
                    let message = text!("this `{bracket}` is never closed", "这个 `{bracket}` 没有闭合");
                    let help = text!("Add `{closer}` before the next `{c}`.", "请在下一个 `{c}` 之前补上 `{closer}`。");
                    self.chunk.fail(Diagnostic::error("syntax::unclosed", span, message, help));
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

    /// Chinese quotation marks nest, since card text quotes skills with them.
    fn string(&mut self, start: usize, opener: char) {
        let line = self.source[self.at..].lines().next().unwrap_or("");
        let (mut depth, mut escaped) = (1, false);
        let end = line.char_indices().find(|&(_, c)| {
            match c {
                _ if escaped => {}
                '"' | '＂' if opener == '"' => depth = 0,
                '“' if opener == '“' => depth += 1,
                '”' if opener == '“' => depth -= 1,
                _ => {}
            }
            escaped = c == '\\' && !escaped;
            depth == 0
        });
        self.at += end.map_or(line.len(), |(offset, closer)| offset + closer.len_utf8());
        if end.is_none() {
            let message = text!("this string is not closed on its line", "这个字符串没有在本行结束");
            let help = text!(
                "End it with a quotation mark. A string stays on one line.",
                "请在末尾补上引号。字符串只能写在一行里。"
            );
            self.chunk.fail(Diagnostic::error(
                "syntax::unclosed_string",
                Span::new(self.file, start..self.at),
                message,
                help,
            ));
        }
        self.chunk.push("\"\"", self.at);
    }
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
fn starts_definition(line: &str, at_top_level: bool) -> bool {
    let unindented = line.starts_with(is_word_character);
    if !unindented && !at_top_level {
        return false;
    }
    let head: String = line.chars().take(200).map(plain_form).collect();
    let mut words = head.split_whitespace().skip_while(|word| word.ends_with('技'));
    let first = words.next().unwrap_or("");
    if at_top_level {
        return unindented || BLOCK_WORDS.contains(&first) || LINE_WORDS.contains(&first);
    }
    let rest = words.collect::<Vec<_>>().join(" ");
    let after_name = rest.trim_start_matches(is_word_character).trim_start();
    BLOCK_WORDS.contains(&first)
        && if first == "test" {
            rest.starts_with(['"', '“'])
        } else {
            after_name != rest && after_name.starts_with(['{', '(', ':'])
        }
}

fn plain_form(c: char) -> char {
    match c {
        '\t' | '\r' | '\u{3000}' | '\u{A0}' | '\u{FEFF}' => ' ',
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(c as u32 - 0xFEE0).unwrap_or(c),
        '、' => ',',
        '。' => '.',
        '【' => '[',
        '】' => ']',
        '♤' => '♠',
        '♡' => '♥',
        '♧' => '♣',
        '♢' => '♦',
        _ => c,
    }
}
