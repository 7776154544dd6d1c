//! Card text as a player reads it, tied to the file that it came from.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::LazyLock;

use fancy_regex::Regex;
use sgs_diagnostic::{FileId, Span};

#[derive(Debug, Clone, Default)]
pub struct Passage {
    pub name: String,
    pub text: String,
    /// Whether it is a game card's, which has no tag and says when it is used.
    pub is_card: bool,
    /// Whether it is there only for what it tells of the others, and is not linted itself.
    pub is_context: bool,
    /// The piles and marks that its general's skills make, where that is known. Otherwise its file stands for them.
    pub supplied: Option<BTreeSet<String>>,
    file: FileId,
    /// For each byte of the text, the bytes of the file that its character stands for.
    origins: Vec<Range<u32>>,
}

/// What code computes inside a text reads as a name that we do not know.
pub(crate) const COMPUTED: char = '□';

/// HTML, the colour tags of game engines, and Markdown's emphasis and links.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)</?[a-z][a-z0-9]*(?:[\s=][^<>]{0,200})?/?>|&(?:[a-z]{2,6}|#\d{2,6});|\*\*|__|`|<!--.*?-->|\]\([!-(*-~]{1,300}\)|https?://[!-;=?-~]+")
        .expect("the pattern is valid")
});

impl Passage {
    pub(crate) fn new(file: FileId, name: &str) -> Self {
        Self { file, name: name.to_string(), ..Self::default() }
    }

    pub(crate) fn push(&mut self, c: char, origin: Range<usize>) {
        self.text.push(c);
        self.origins.resize(self.text.len(), origin.start as u32..origin.end as u32);
    }

    pub(crate) fn push_verbatim(&mut self, source: &str, range: Range<usize>) {
        for (offset, c) in source[range.clone()].char_indices() {
            self.push(c, range.start + offset..range.start + offset + c.len_utf8());
        }
    }

    pub(crate) fn append(&mut self, other: &Passage) {
        self.text.push_str(&other.text);
        self.origins.extend_from_slice(&other.origins);
    }

    /// The conventions are those of Chinese, so a text in another language is not held to them.
    pub fn is_chinese(&self) -> bool {
        let chinese = self.text.chars().filter(|c| ('\u{4E00}'..='\u{9FFF}').contains(c)).count();
        chinese > self.text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| word.len() > 1).count()
    }

    /// Text that is in no file.
    pub fn plain(text: &str) -> Self {
        let mut passage = Self::default();
        passage.push_verbatim(text, 0..text.len());
        passage.without_markup()
    }

    /// A string of `.sgs` source, given with its quotation marks.
    pub fn quoted(name: &str, source: &str, span: Span) -> Self {
        let mut passage = Self::new(span.file, name);
        let mut inside = source.get(span.start as usize..span.end as usize).unwrap_or_default().char_indices();
        inside.next();
        inside.next_back();
        while let Some((start, c)) = inside.next() {
            let (last, c) = if c == '\\' { inside.next().unwrap_or((start, c)) } else { (start, c) };
            passage.push(c, span.start as usize + start..span.start as usize + last + c.len_utf8());
        }
        passage.without_markup()
    }

    pub(crate) fn without_markup(self) -> Self {
        let mut plain = Self { text: String::new(), origins: Vec::new(), ..self.clone() };
        let mut marks = MARKUP.find_iter(&self.text).flatten().peekable();
        for (at, c) in self.text.char_indices() {
            while marks.next_if(|mark| mark.end() <= at).is_some() {}
            let (c, end) = match marks.peek().filter(|mark| mark.start() <= at) {
                None => (Some(c), at + 1),
                Some(mark) => (meaning_of(mark.as_str()).filter(|_| mark.start() == at), mark.end()),
            };
            if let Some(c) = c.filter(|c| !plain.text.is_empty() || !c.is_whitespace()) {
                plain.push(c, self.origins[at].start as usize..self.origins[end - 1].end as usize);
            }
        }
        plain.text.truncate(plain.text.trim_end().len());
        plain.origins.truncate(plain.text.len());
        plain
    }

    /// Where a part of the text is written. An empty part is the point after the character before it.
    pub fn span(&self, range: Range<usize>) -> Span {
        let end = range.end.checked_sub(1).and_then(|last| self.origins.get(last)).map(|origin| origin.end);
        let start = self.origins.get(range.start).map(|origin| origin.start).filter(|_| !range.is_empty()).or(end);
        let first = self.origins.first().map_or(0, |origin| origin.start);
        Span { file: self.file, start: start.unwrap_or(first), end: end.unwrap_or(first) }
    }

    /// Whether that part can be rewritten without harm to the file: it holds no markup, code or seam between two
    /// strings, and the new words hold nothing that any format would have to escape.
    pub(crate) fn can_replace(&self, range: Range<usize>, new: &str) -> bool {
        let is_seamless =
            self.origins[range.clone()].windows(2).all(|pair| pair[0] == pair[1] || pair[0].end == pair[1].start);
        let touches_code = if range.is_empty() {
            self.text[..range.start].ends_with(COMPUTED)
        } else {
            self.text[range].contains(COMPUTED)
        };
        let is_inert = |c: char| !c.is_ascii() || c.is_ascii_alphanumeric() || matches!(c, '+' | '-');
        is_seamless && !touches_code && new.chars().all(is_inert)
    }
}

fn meaning_of(markup: &str) -> Option<char> {
    let markup = markup.to_ascii_lowercase();
    match markup.as_str() {
        "&nbsp;" | "&emsp;" | "&ensp;" => Some(' '),
        "&lt;" => Some('<'),
        "&gt;" => Some('>'),
        "&amp;" => Some('&'),
        "&quot;" => Some('"'),
        "&ldquo;" => Some('“'),
        "&rdquo;" => Some('”'),
        _ if markup.starts_with("<br") || markup.starts_with("<li") || markup == "<p>" => Some('\n'),
        _ => markup.strip_prefix("&#").and_then(|code| char::from_u32(code.trim_end_matches(';').parse().ok()?)),
    }
}
