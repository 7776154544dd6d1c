//! Offsets to lines and columns and back, each in a time that does not grow with the file.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use line_index::{LineCol, LineIndex, TextSize, WideEncoding, WideLineCol};

use crate::{SourceFile, Span};

/// Counted from 1, in characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// What a column counts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Unit {
    Utf8,
    #[default]
    Utf16,
    Characters,
}

impl Unit {
    pub fn measure(self, text: &str) -> u32 {
        self.wide().map_or(text.len(), |wide| wide.measure(text)) as u32
    }

    fn wide(self) -> Option<WideEncoding> {
        match self {
            Self::Utf8 => None,
            Self::Utf16 => Some(WideEncoding::Utf16),
            Self::Characters => Some(WideEncoding::Utf32),
        }
    }
}

/// Making one reads the whole text, so keep it for as long as there are places to find.
pub struct Lines<'t> {
    text: &'t str,
    index: Cow<'t, LineIndex>,
}

impl<'t> Lines<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, index: Cow::Owned(LineIndex::new(text)) }
    }

    pub fn position(&self, offset: usize) -> Position {
        let (line, column) = self.line_and_column(offset, Unit::Characters);
        Position { line: line as usize + 1, column: column as usize + 1 }
    }

    /// Both from 0. An offset past the end is the end, and one inside a character is its start.
    pub fn line_and_column(&self, offset: usize, unit: Unit) -> (u32, u32) {
        let narrow = self.index.line_col(TextSize::new(self.text.floor_char_boundary(offset) as u32));
        let wide = unit.wide().and_then(|wide| self.index.to_wide(wide, narrow));
        (narrow.line, wide.map_or(narrow.col, |wide| wide.col))
    }

    /// Both from 0. A place past the end of its line or of the text is that end.
    pub fn offset(&self, line: u32, column: u32, unit: Unit) -> usize {
        let Range { start, end } = self.range(line as usize + 1);
        let col = column.min((end - start) as u32);
        let narrow = unit.wide().and_then(|wide| self.index.to_utf8(wide, WideLineCol { line, col }));
        let LineCol { col, .. } = narrow.unwrap_or(LineCol { line, col });
        self.text.floor_char_boundary(end.min(start + col as usize))
    }

    /// Of a line, counted from 1, without its line break. Empty if there is no such line.
    pub fn range(&self, number: usize) -> Range<usize> {
        let line = number.checked_sub(1).and_then(|line| self.index.line(line.try_into().ok()?));
        let whole: Range<usize> = line.map_or(self.text.len()..self.text.len(), Into::into);
        whole.start..whole.end - usize::from(self.text[whole].ends_with('\n'))
    }
}

/// The lines of any of the files that spans point into. A file is read when it is first asked about.
pub struct Locator<'f> {
    files: &'f [SourceFile],
    indexes: Vec<OnceLock<LineIndex>>,
}

/// Where a span starts.
#[derive(Debug, Clone, Copy)]
pub struct Location<'f> {
    pub file: &'f SourceFile,
    pub position: Position,
    /// The whole of that line.
    pub line: &'f str,
}

impl<'f> Locator<'f> {
    pub fn new(files: &'f [SourceFile]) -> Self {
        Self { files, indexes: files.iter().map(|_| OnceLock::new()).collect() }
    }

    pub fn files(&self) -> &'f [SourceFile] {
        self.files
    }

    /// The path and line of a span.
    pub fn place(&self, span: Span) -> (&'f str, usize) {
        self.locate(span).map_or(("", 0), |at| (&at.file.path, at.position.line))
    }

    pub fn locate(&self, span: Span) -> Option<Location<'f>> {
        let file = self.files.get(span.file.0 as usize)?;
        let index = self.indexes[span.file.0 as usize].get_or_init(|| LineIndex::new(&file.text));
        let lines = Lines { text: &file.text, index: Cow::Borrowed(index) };
        let position = lines.position(span.start as usize);
        Some(Location { file, position, line: &file.text[lines.range(position.line)] })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_what_is_asked_for() {
        let text = "// 注\n𠮷a杀 = 1";
        let (lines, equals) = (Lines::new(text), text.find('=').unwrap());
        for (unit, column) in [(Unit::Utf8, 9), (Unit::Utf16, 5), (Unit::Characters, 4)] {
            assert_eq!((lines.line_and_column(equals, unit), lines.offset(1, column, unit)), ((1, column), equals));
        }
        assert_eq!(lines.position(equals), Position { line: 2, column: 5 });
        assert_eq!([0, 1, 2, 3].map(|number| &text[lines.range(number)]), ["", "// 注", "𠮷a杀 = 1", ""]);
    }

    #[test]
    fn a_place_that_is_not_there_is_the_nearest_that_is() {
        let text = "// 注\n𠮷a杀 = 1";
        let lines = Lines::new(text);
        let offsets =
            [(0, u32::MAX), (1, 1), (u32::MAX, 0)].map(|(line, column)| lines.offset(line, column, Unit::Utf16));
        assert_eq!(offsets, [6, 7, text.len()]);
        assert_eq!([8, 99].map(|offset| lines.line_and_column(offset, Unit::Characters)), [(1, 0), (1, 7)]);
    }
}
