//! Card text as a player reads it, tied to the file that it came from.

use std::collections::BTreeSet;
use std::ops::Range;

use sgs_diagnostic::{FileId, Span};

use crate::pattern::pattern;
use crate::spelling;

#[derive(Debug, Clone, Default)]
pub struct Passage {
    /// In simplified characters.
    pub name: String,
    pub name_as_typed: String,
    /// In simplified characters, with half-width digits and letters.
    pub text: String,
    /// Whether it is a game card's, which has no tag and says when it is used.
    pub is_card: bool,
    /// Whether it is there only for what it tells of the others, and is not linted itself.
    pub is_context: bool,
    /// The piles and marks that its general's skills make, where that is known. Otherwise its file stands for them.
    pub supplied: Option<BTreeSet<String>>,
    /// Whether it may be something other than card text, and so is never rewritten.
    pub(crate) is_doubtful: bool,
    /// Whether code may add to it, so that what it lacks is no error.
    pub(crate) may_be_part: bool,
    file: FileId,
    /// The parts of the file that no repair may touch.
    frozen: Vec<Range<u32>>,
    /// For each byte of the text, the bytes of the file that its character stands for.
    origins: Vec<Range<u32>>,
    /// In order, the places in the text where the author typed another character for the same thing, and that one.
    respelled: Vec<(usize, char)>,
    is_traditional: bool,
}

/// What code computes inside a text reads as a name that we do not know.
pub(crate) const COMPUTED: char = '□';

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
        self.frozen.extend_from_slice(&other.frozen);
    }

    /// Of a text that is not yet cleaned.
    pub(crate) fn part(&self, range: Range<usize>) -> Self {
        let (text, origins) = (self.text[range.clone()].into(), self.origins[range].into());
        Self { text, origins, frozen: self.frozen.clone(), ..Self::new(self.file, "") }
    }

    pub(crate) fn freeze(&mut self, in_file: Range<usize>) {
        self.frozen.push(in_file.start as u32..in_file.end as u32);
    }

    /// For a text that may go on somewhere else.
    pub(crate) fn freeze_end(&mut self) {
        self.frozen.extend(self.origins.last().cloned());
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
        passage.cleaned()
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
        passage.cleaned()
    }

    /// Without its markup, and in the usual spelling.
    pub(crate) fn cleaned(mut self) -> Self {
        // HTML, the colour tags of game engines, Markdown's emphasis and links, and the blanks that an engine fills in.
        let markup = pattern!(
            r"</?[A-Za-z][A-Za-z0-9]*(?:[\s=][^<>]{0,200})?/?>|&(?:[A-Za-z]{2,6}|#\d{2,6});|\*\*|__|`|<!--.{0,300}?-->|\]\([!-(*-~]{1,300}\)|https?://[!-;=?-~]+|%(?:arg\d?|src|dest|\d?\$?[sd]|\(\w+\)[sd]|\d)|[#$]?\{\{?[!-z]{1,40}\}\}?"
        );
        let (text, origins) = (std::mem::take(&mut self.text), std::mem::take(&mut self.origins));
        self.name_as_typed.clone_from(&self.name);
        (self.name, self.is_traditional) = (sgs_dsl::simplified(&self.name).into(), spelling::is_traditional(&text));
        let (mut marks, kept) = (markup.ranges(&text).into_iter().peekable(), unquoted(&text));
        for (at, c) in text.char_indices().filter(|(at, _)| kept.contains(at)) {
            while marks.next_if(|mark| mark.end <= at).is_some() {}
            let (typed, end) = match marks.peek().filter(|mark| mark.start <= at) {
                None => (Some(c), at + 1),
                Some(mark) => (meaning_of(&text[mark.clone()]).filter(|_| mark.start == at), mark.end),
            };
            let usual = |typed| spelling::curly_quote(typed).filter(|_| self.is_traditional).or(spelling::usual(typed));
            let Some((typed, c)) = typed.zip(typed.and_then(usual)) else { continue };
            if c.is_whitespace() && self.text.is_empty()
                || c == ' ' && is_padding(&self.text, &text[text.ceil_char_boundary(end)..])
            {
                continue;
            }
            self.respelled.extend((typed != c).then_some((self.text.len(), typed)));
            self.push(c, origins[at].start as usize..origins[end - 1].end as usize);
        }
        self.text.truncate(self.text.trim_end().len());
        self.origins.truncate(self.text.len());
        self
    }

    /// A part of the text in the characters that its author typed.
    pub fn as_typed(&self, range: Range<usize>) -> String {
        let typed = |(offset, c): (usize, char)| {
            let found = self.respelled.binary_search_by_key(&(range.start + offset), |(at, _)| *at);
            found.map_or(c, |index| self.respelled[index].1)
        };
        self.text[range.clone()].char_indices().map(typed).collect()
    }

    /// New words in this text's own script. A character that the text already has keeps its form.
    pub(crate) fn in_own_script(&self, words: &str) -> String {
        if !self.is_traditional {
            return words.into();
        }
        let own = |c: char| self.text.find(c).and_then(|at| self.as_typed(at..at + c.len_utf8()).pop());
        words.chars().zip(spelling::traditional(words).chars()).map(|(c, usual)| own(c).unwrap_or(usual)).collect()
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
            self.text[range.clone()].contains(COMPUTED)
        };
        let span = self.span(range.clone());
        // An insertion belongs to the character before it.
        let start = span.start.saturating_sub(u32::from(range.is_empty()));
        let is_frozen = self.is_doubtful || self.frozen.iter().any(|part| part.start < span.end && start < part.end);
        let is_inert = |c: char| !c.is_ascii() || c.is_ascii_alphanumeric() || matches!(c, '+' | '-');
        is_seamless && !touches_code && !is_frozen && new.chars().all(is_inert)
    }
}

/// The part of a text inside the quotation marks that stand around all of it, if any do.
fn unquoted(text: &str) -> Range<usize> {
    let (start, trimmed) = (text.len() - text.trim_start().len(), text.trim());
    let inside = [("“", "”"), ("「", "」"), ("『", "』")].into_iter().find_map(|(open, close)| {
        let inside = trimmed.strip_prefix(open)?.strip_suffix(close)?;
        // A text can also open with one name and close with another.
        let is_whole = inside.find(close).is_none_or(|end| inside[..end].contains(open));
        is_whole.then(|| start + open.len()..start + open.len() + inside.len())
    });
    inside.unwrap_or(0..text.len())
}

/// Whether a space between these only sets a number off from Chinese, as in 摸 2 张牌.
fn is_padding(before: &str, after: &str) -> bool {
    let is_chinese = |c: char| ('一'..='龥').contains(&c);
    let is_figure = |c: char| c.is_ascii_digit() || "XY+-".contains(c);
    let mut next = after.chars().filter_map(spelling::usual);
    match (before.chars().next_back(), next.next(), next.next()) {
        // It parts two options.
        (_, _, Some('.' | '、')) => false,
        (Some(last), Some(next), _) => is_chinese(last) && is_figure(next) || is_figure(last) && is_chinese(next),
        _ => false,
    }
}

fn meaning_of(markup: &str) -> Option<char> {
    let markup = markup.to_ascii_lowercase();
    match markup.as_str() {
        "&nbsp;" | "&emsp;" | "&ensp;" => Some(' '),
        _ if markup.starts_with('%') || markup.ends_with('}') => Some(COMPUTED),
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
