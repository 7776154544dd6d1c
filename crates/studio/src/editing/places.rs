//! Paths and offsets, as the page has them.
//!
//! A file of the pack goes by its path from the pack's folder, and a shipped one by its path after `sgs:`. An offset
//! counts UTF-16 units of a text whose lines end in `\n`.

use std::collections::HashMap;
use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sgs_ide::{Edit, Place, Workspace};

use super::ROOT;

const SHIPPED: &str = "sgs:";

pub fn path_of(file: &str) -> String {
    file.strip_prefix(SHIPPED).map_or_else(|| format!("{ROOT}{file}"), str::to_string)
}

pub fn file_of(path: &str) -> String {
    path.strip_prefix(ROOT).map_or_else(|| format!("{SHIPPED}{path}"), str::to_string)
}

#[derive(Deserialize, JsonSchema)]
pub struct CodeFile {
    pub file: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct CodeCursor {
    pub file: String,
    pub at: usize,
}

impl CodeCursor {
    /// The path, and the offset in bytes. Inside a character it is that one's end.
    pub fn located(&self, workspace: &Workspace) -> (String, usize) {
        let (path, mut units) = (path_of(&self.file), 0);
        let text = workspace.text(&path).unwrap_or_default();
        let found = text.char_indices().find(|(_, c)| {
            units += c.len_utf16();
            units - c.len_utf16() >= self.at
        });
        let offset = found.map_or(text.len(), |(offset, _)| offset);
        (path, offset)
    }
}

#[derive(Serialize, JsonSchema)]
pub struct CodeRange {
    pub from: usize,
    pub to: usize,
}

#[derive(Serialize, JsonSchema)]
pub struct CodePlace {
    file: String,
    from: usize,
    to: usize,
    /// From 1.
    line: usize,
}

#[derive(Serialize, JsonSchema)]
pub struct CodeEdit {
    file: String,
    from: usize,
    to: usize,
    insert: String,
}

/// Counts on from the last offset that it was asked about, so those of a whole file cost one pass over it.
#[derive(Clone)]
pub struct Offsets<'t> {
    text: &'t str,
    byte: usize,
    unit: usize,
    /// From 1.
    line: usize,
}

impl<'t> Offsets<'t> {
    pub fn of(text: &'t str) -> Self {
        Self { text, byte: 0, unit: 0, line: 1 }
    }

    pub fn in_file(workspace: &'t Workspace, path: &str) -> Self {
        Self::of(workspace.text(path).unwrap_or_default())
    }

    pub fn range(&mut self, bytes: &Range<usize>) -> CodeRange {
        self.move_to(bytes.start);
        let mut end = self.clone();
        end.move_to(bytes.end);
        CodeRange { from: self.unit, to: end.unit }
    }

    fn move_to(&mut self, byte: usize) {
        let byte = self.text.floor_char_boundary(byte);
        let between = &self.text[byte.min(self.byte)..byte.max(self.byte)];
        let (units, lines) = (between.encode_utf16().count(), between.matches('\n').count());
        (self.unit, self.line) = if byte < self.byte {
            (self.unit - units, self.line - lines)
        } else {
            (self.unit + units, self.line + lines)
        };
        self.byte = byte;
    }
}

/// The same, for places in any file.
pub struct Places<'w> {
    workspace: &'w Workspace,
    files: HashMap<String, Offsets<'w>>,
}

impl<'w> Places<'w> {
    pub fn new(workspace: &'w Workspace) -> Self {
        Self { workspace, files: HashMap::new() }
    }

    pub fn range(&mut self, path: &str, bytes: &Range<usize>) -> CodeRange {
        self.files.entry(path.into()).or_insert_with(|| Offsets::in_file(self.workspace, path)).range(bytes)
    }

    pub fn place(&mut self, Place { path, range }: &Place) -> CodePlace {
        let CodeRange { from, to } = self.range(path, range);
        CodePlace { file: file_of(path), from, to, line: self.files[path].line }
    }

    pub fn edit(&mut self, edit: &Edit) -> CodeEdit {
        let CodePlace { file, from, to, .. } = self.place(&edit.place);
        CodeEdit { file, from, to, insert: edit.text.clone() }
    }

    pub fn edits(&mut self, edits: &[Edit]) -> Vec<CodeEdit> {
        edits.iter().map(|edit| self.edit(edit)).collect()
    }
}
