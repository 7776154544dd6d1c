//! CSV and TSV. They are read here rather than by a library because each character must keep its place in the file.

use sgs_diagnostic::{Diagnostic, FileId, Span, text};

use super::grid::{Cells, Grid, Row};
use super::headings::{Columns, Heading, no_column};
use super::prose::lines;
use super::{Place, Reading};
use crate::Passage;

/// A title and a few empty rows may stand above the header.
const HEADER_WITHIN: usize = 20;

const SEPARATORS: [char; 6] = ['\t', ',', ';', '|', '，', '；'];

/// Its rows, by each separator that it might have.
pub fn tables(source: &str) -> impl Iterator<Item = Vec<Cells>> {
    SEPARATORS.into_iter().map(move |separator| {
        let mut rows = Rows { file: FileId(0), source, at: 0, separator };
        let next = || Some((rows.at, rows.next()?.ok()?.into_iter().map(|(at, cell)| (at, cell.text)).collect()));
        std::iter::from_fn(next).collect()
    })
}

pub fn read(file: FileId, source: &str, columns: &Columns, reading: &mut Reading) -> Result<(), Box<Diagnostic>> {
    let headed = SEPARATORS.into_iter().filter_map(|separator| {
        let (mut rows, mut grid) = (Rows { file, source, at: 0, separator }, Grid::new(columns));
        let mut first_rows = rows.by_ref().take(HEADER_WITHIN).flatten();
        let header = first_rows.find(|row| grid.head(row))?;
        Some((rows, grid, header))
    });
    let Some((rows, mut grid, header)) = headed.min_by_key(|(.., header)| std::cmp::Reverse(header.len())) else {
        let first_line = Span::new(file, 0..source.find('\n').unwrap_or(source.len()));
        return Err(no_column(first_line, columns.text.as_deref().unwrap_or("text")));
    };
    let whole = |cell: &Passage| cell.span(0..cell.text.len());
    if let Some(wanted) = columns.name.as_ref().filter(|_| !grid.has(Heading::Name)) {
        return Err(no_column(header.iter().map(|(_, cell)| whole(cell)).max(), wanted));
    }
    let header_start = header.iter().map(|(_, cell)| whole(cell).start as usize).max().unwrap_or(0);
    for line in lines(source).take_while(|line| line.end < header_start) {
        let mut title = Passage::new(file, "");
        title.push_verbatim(source, line);
        reading.take(title, Place::Aside);
    }
    for row in rows {
        let row = row?;
        // A text that was cut in two would be misjudged, and then mended in the wrong place.
        if let Some((_, spare)) = row.iter().skip(header.len()).find(|(_, cell)| !cell.text.trim().is_empty()) {
            let message = text!("this row has more cells than the header", "这一行的单元格比表头多");
            let help = text!(
                "Put a cell in quotation marks if it holds the separator, or give this column a heading.",
                "单元格里含有分隔符时要加上引号；若这确是一列，请给它加上表头。"
            );
            return Err(Diagnostic::error("input::malformed", whole(spare), message, help).into());
        }
        grid.read(row, reading);
    }
    Ok(())
}

struct Rows<'a> {
    file: FileId,
    source: &'a str,
    at: usize,
    separator: char,
}

impl Iterator for Rows<'_> {
    type Item = Result<Row, Box<Diagnostic>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut row = Vec::new();
        while self.at < self.source.len() {
            match self.cell() {
                Ok(cell) => row.push((row.len(), cell)),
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
    /// Whether a cell only begins with a quoted name, as one typed by hand may, and is not itself in quotation marks.
    fn is_quotation(&self, opener: usize) -> bool {
        let inside = &self.source[opener + 1..];
        let after = inside.find(['"', '\n', self.separator]).and_then(|end| inside[end..].strip_prefix('"'));
        let next = after.and_then(|after| after.trim_start_matches(' ').chars().next());
        next.is_some_and(|next| !['"', '\n', self.separator].contains(&next))
    }

    fn cell(&mut self) -> Result<Passage, Box<Diagnostic>> {
        let (start, mut cell) = (self.at, Passage::new(self.file, ""));
        let rest = &self.source[start..];
        let opener = start + rest.len() - rest.trim_start_matches(' ').len();
        if self.source[opener..].starts_with('"') && !self.is_quotation(opener) {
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
