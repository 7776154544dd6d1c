//! The rows of a table, whether it is CSV, Markdown or a sheet of a workbook.

use std::collections::BTreeMap;

use super::headings::{Columns, Heading};
use super::{Place, Reading};
use crate::Passage;
use crate::likeness::is_sentence;

/// Its cells in order, each with the number of its column. Empty ones may be left out.
pub(super) type Row = Vec<(usize, Passage)>;

/// Where a row starts in the text that is read, and its cells as they stand, each with the number of its column.
pub type Cells = (usize, Vec<(usize, String)>);

pub(super) struct Grid<'a> {
    columns: &'a Columns,
    /// From the last header, since one sheet may hold several tables.
    headings: BTreeMap<usize, Heading>,
    descriptions: usize,
}

impl<'a> Grid<'a> {
    pub fn new(columns: &'a Columns) -> Self {
        Self { columns, headings: BTreeMap::new(), descriptions: 0 }
    }

    pub fn has(&self, heading: Heading) -> bool {
        self.headings.values().any(|other| *other == heading)
    }

    /// Takes the row for the header, if it is one.
    pub fn head(&mut self, row: &Row) -> bool {
        let is_asked_for = |cell: &Passage| self.columns.heading(&cell.text) == Heading::CardText;
        if row.iter().any(|(_, cell)| cell.text.len() > 24 && is_sentence(&cell.text) && !is_asked_for(cell)) {
            return false;
        }
        let headings: BTreeMap<_, _> = row.iter().map(|(at, cell)| (*at, self.columns.heading(&cell.text))).collect();
        let is_text = |heading: &&Heading| matches!(heading, Heading::CardText | Heading::Description);
        let texts = headings.values().filter(is_text).count();
        // Below a header, one cell such as 无效果 does not make another.
        let is_header = texts > 0
            && (self.headings.is_empty()
                || headings.values().any(|heading| *heading == Heading::Name)
                || headings == self.headings);
        if is_header {
            (self.headings, self.descriptions) = (headings, texts);
        }
        is_header
    }

    pub fn read(&mut self, row: Row, reading: &mut Reading) {
        if self.head(&row) {
            return;
        }
        let heading = |at: &usize| self.headings.get(at).copied().unwrap_or(Heading::Other);
        let is_name = |(at, cell): &&(usize, Passage)| {
            let is_short = (2..=6).contains(&cell.text.trim().chars().count());
            if self.headings.is_empty() { is_short } else { heading(at) == Heading::Name }
        };
        let name = |cell: &Passage| cell.text.trim().trim_matches(['*', '`', '【', '】', '〖', '〗']).to_string();
        let names: BTreeMap<usize, String> = row.iter().filter(is_name).map(|(at, cell)| (*at, name(cell))).collect();
        for (at, mut cell) in row {
            let place = match heading(&at) {
                Heading::CardText => Place::Declared,
                _ if self.columns.text.is_some() && !self.headings.is_empty() => continue,
                _ if self.columns.text.is_some() => Place::Aside,
                Heading::Description if self.descriptions == 1 => Place::Column,
                Heading::Description => Place::Labelled,
                Heading::Remarks => Place::Aside,
                Heading::Name | Heading::Other => Place::Elsewhere,
            };
            let nearest = names.range(..at).next_back().or(names.range(at + 1..).next());
            cell.name = nearest.map(|(_, name)| name.clone()).unwrap_or_default();
            reading.take(cell, place);
        }
    }
}
