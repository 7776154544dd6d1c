//! Source files, and places in them.

use serde::{Deserialize, Serialize};

/// An index into the list of files of one compilation.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FileId(pub u32);

/// A range of bytes in a file.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: FileId, range: std::ops::Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    pub fn to(self, last: Span) -> Self {
        Self { end: last.end, ..self }
    }
}

/// Counted from 1, in characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceFile {
    /// As shown to the user.
    pub path: String,
    pub text: String,
}

impl SourceFile {
    pub fn position(&self, offset: u32) -> Position {
        let before = self.text.get(..offset as usize).unwrap_or(&self.text);
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Position { line: before.matches('\n').count() + 1, column: before[line_start..].chars().count() + 1 }
    }

    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.start as usize..span.end as usize).unwrap_or("")
    }
}

/// The file and line of a span.
pub fn place(files: &[SourceFile], span: Span) -> (&str, usize) {
    files.get(span.file.0 as usize).map_or(("", 0), |file| (&file.path, file.position(span.start).line))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters() {
        let file = SourceFile { path: "a.sgs".into(), text: "// 注释\nskill 刚烈 {".into() };
        let brace = file.text.find('{').unwrap() as u32;
        assert_eq!(file.position(brace), Position { line: 2, column: 10 });
    }
}
