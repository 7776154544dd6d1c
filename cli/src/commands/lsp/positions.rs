//! Byte offsets to and from the protocol's lines and columns.

use std::ops::Range;

use gen_lsp_types as lsp;

/// What a column counts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Encoding {
    pub const NAMED: [(&str, Self); 3] = [("utf-8", Self::Utf8), ("utf-16", Self::Utf16), ("utf-32", Self::Utf32)];

    fn width(self, c: char) -> u32 {
        match self {
            Self::Utf8 => c.len_utf8() as u32,
            Self::Utf16 => c.len_utf16() as u32,
            Self::Utf32 => 1,
        }
    }

    fn width_of(self, text: &str) -> u32 {
        text.chars().map(|c| self.width(c)).sum()
    }
}

/// Of a text whose lines end in `\n`.
pub struct Lines<'t> {
    text: &'t str,
    starts: Vec<usize>,
    /// An offset every so often in each long line, with its column, so that no line is counted from its start.
    milestones: Vec<(usize, u32)>,
    encoding: Encoding,
}

/// In bytes.
const STRIDE: usize = 512;

impl<'t> Lines<'t> {
    pub fn new(text: &'t str, encoding: Encoding) -> Self {
        let starts: Vec<usize> = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let mut milestones = Vec::new();
        for (&start, end) in starts.iter().zip(starts[1..].iter().copied().chain([text.len()])) {
            let (mut at, mut column) = (start, 0);
            while end - at > STRIDE {
                let next = text.floor_char_boundary(at + STRIDE);
                (at, column) = (next, column + encoding.width_of(&text[at..next]));
                milestones.push((at, column));
            }
        }
        Self { text, starts, milestones, encoding }
    }

    pub fn position(&self, offset: usize) -> lsp::Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let passed = self.milestones[..self.milestones.partition_point(|&(at, _)| at <= offset)].last().copied();
        let (from, column) = passed.filter(|&(at, _)| at > self.starts[line]).unwrap_or((self.starts[line], 0));
        lsp::Position { line: line as u32, character: column + self.encoding.width_of(&self.text[from..offset]) }
    }

    pub fn range(&self, range: &Range<usize>) -> lsp::Range {
        lsp::Range { start: self.position(range.start), end: self.position(range.end) }
    }

    /// A position past the end of its line or of the text is that end, and one inside a character is its start.
    pub fn offset(&self, position: lsp::Position) -> usize {
        let Some(&start) = self.starts.get(position.line as usize) else { return self.text.len() };
        let mut column = 0;
        let stop = self.text[start..].char_indices().find(|&(_, c)| {
            column += self.encoding.width(c);
            c == '\n' || column > position.character
        });
        stop.map_or(self.text.len(), |(at, _)| start + at)
    }

    pub fn offsets(&self, range: lsp::Range) -> Range<usize> {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        start.min(end)..start.max(end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_what_was_agreed() {
        let text = "// 注\n𠮷a杀 = 1";
        let equals = text.find('=').unwrap();
        for (encoding, character) in [(Encoding::Utf8, 9), (Encoding::Utf16, 5), (Encoding::Utf32, 4)] {
            let (lines, position) = (Lines::new(text, encoding), lsp::Position { line: 1, character });
            assert_eq!((lines.position(equals), lines.offset(position)), (position, equals));
        }
        let at = |line, character| Lines::new(text, Encoding::Utf16).offset(lsp::Position { line, character });
        assert_eq!([at(0, 99), at(1, 1), at(9, 0)], [6, 7, text.len()]);
    }

    #[test]
    fn long_lines_count_the_same() {
        let text = format!("{0}\n短\n{0}", "𠮷a杀".repeat(200));
        let lines = Lines::new(&text, Encoding::Utf16);
        for (offset, _) in text.char_indices() {
            let line = text[..offset].rsplit('\n').next().unwrap();
            assert_eq!(lines.position(offset).character as usize, line.encode_utf16().count());
        }
    }
}
