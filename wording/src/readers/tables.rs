//! CSV and TSV. They are read here rather than by a library because each character must keep its place in the file.

use sgs_diagnostic::{Diagnostic, FileId, Span, text};

use super::Columns;
use crate::Passage;

/// A title and a few empty rows may stand above the header.
const HEADER_WITHIN: usize = 20;

pub fn read(file: FileId, source: &str, columns: &Columns) -> Result<Vec<Passage>, Box<Diagnostic>> {
    for separator in ['\t', ',', ';', '|', '，'] {
        let mut rows = Rows { file, source, at: 0, separator };
        let is_text = |cell: &Passage| columns.is_text(&cell.text);
        let Some(header) = rows.by_ref().take(HEADER_WITHIN).flatten().find(|row| row.iter().any(is_text)) else {
            continue;
        };
        let (name, text) =
            (header.iter().position(|cell| columns.is_name(&cell.text)), header.iter().position(is_text));
        let passage = |row: Vec<Passage>| {
            let mut passage = text.and_then(|text| row.get(text)).cloned().unwrap_or_default();
            passage.name = name.and_then(|name| row.get(name)).map_or("", |name| name.text.trim()).to_string();
            passage
        };
        return rows.map(|row| row.map(passage)).collect();
    }
    let (span, wanted) =
        (Span::new(file, 0..source.find('\n').unwrap_or(source.len())), columns.text.as_deref().unwrap_or("text"));
    let help = text!(
        "Head it `text` or `描述`, or name it with `--text-column`.",
        "请把表头写成 `text` 或 `描述`，或用 `--text-column` 指明。"
    );
    Err(Box::new(Diagnostic::error(
        "input::no_column",
        span,
        text!("this table has no column `{wanted}`", "这个表格里没有 `{wanted}` 这一列"),
        help,
    )))
}

struct Rows<'a> {
    file: FileId,
    source: &'a str,
    at: usize,
    separator: char,
}

impl Iterator for Rows<'_> {
    type Item = Result<Vec<Passage>, Box<Diagnostic>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut row = Vec::new();
        while self.at < self.source.len() {
            match self.cell() {
                Ok(cell) => row.push(cell),
                Err(error) => return Some(Err(error)),
            }
            let Some(end) = self.source[self.at..].chars().next() else { break };
            self.at += end.len_utf8();
            if end == '\n' {
                break;
            }
        }
        (!row.is_empty()).then_some(Ok(row))
    }
}

impl Rows<'_> {
    fn cell(&mut self) -> Result<Passage, Box<Diagnostic>> {
        let (start, mut cell) = (self.at, Passage::new(self.file, ""));
        let rest = &self.source[start..];
        let opener = start + rest.len() - rest.trim_start_matches(' ').len();
        if self.source[opener..].starts_with('"') {
            self.at = opener + 1;
            loop {
                let Some(length) = self.source[self.at..].find('"') else {
                    self.at = self.source.len();
                    let message = text!("this quotation mark is never closed", "这个引号没有闭合");
                    let help = text!(
                        "Close the cell, and double any quotation mark inside it.",
                        "请补上引号；单元格里的引号要写两遍。"
                    );
                    return Err(Box::new(Diagnostic::error(
                        "input::malformed",
                        Span::new(self.file, opener..opener + 1),
                        message,
                        help,
                    )));
                };
                cell.push_verbatim(self.source, self.at..self.at + length);
                self.at += length + 1;
                if !self.source[self.at..].starts_with('"') {
                    break;
                }
                cell.push('"', self.at - 1..self.at + 1);
                self.at += 1;
            }
        }
        let end =
            self.source[self.at..].find([self.separator, '\n']).map_or(self.source.len(), |length| self.at + length);
        cell.push_verbatim(self.source, self.at..end);
        self.at = end;
        Ok(cell)
    }
}
