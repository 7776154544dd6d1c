//! `.xlsx`. A sheet is shown as a text with a line to each row, so that findings have something to point into.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::ops::Range;

use calamine::{DataRef, Reader, SheetType, Xlsx};
use sgs_diagnostic::{Diagnostic, FileId, SourceFile, Span, Text, text};

use super::Reading;
use super::grid::{Cells, Grid};
use super::headings::{Columns, Heading, no_column};
use crate::Passage;

const MAX_UNPACKED_MEGABYTES: u64 = 64;
/// One string can be shown in any number of cells.
const MAX_TEXT_MEGABYTES: usize = 16;
const MAX_SHEETS: usize = 256;
const MAX_CELLS: usize = 2_000_000;
/// Excel's own.
const MAX_ROWS: u32 = 1 << 20;
/// Stands for a line break inside a cell.
const BREAK: char = '↵';

pub struct Sheet {
    name: String,
    pub source: SourceFile,
    /// Those that hold text, in order: the row, the column and the place in the source.
    cells: Vec<(u32, u32, Range<usize>)>,
    /// Those that hold numbers, which the source leaves out.
    numbers: Vec<(u32, u32, f64)>,
}

pub fn sheets(path: &str, bytes: &[u8], columns: &Columns) -> Result<Vec<Sheet>, Box<Diagnostic>> {
    if unpacked_size(bytes).map_err(|error| damaged(path, &error))? > MAX_UNPACKED_MEGABYTES << 20 {
        let limit = text!("{MAX_UNPACKED_MEGABYTES} MB when unpacked", "解压后 {MAX_UNPACKED_MEGABYTES} MB");
        return Err(too_large(path, limit));
    }
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|error| damaged(path, &error))?;
    let listed = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let names: Vec<String> = listed.map(|sheet| sheet.name.clone()).collect();
    if names.is_empty() {
        return Err(damaged(path, &"no sheets"));
    } else if names.len() > MAX_SHEETS {
        return Err(too_large(path, text!("{MAX_SHEETS} sheets", "{MAX_SHEETS} 张工作表")));
    }
    let (mut sheets, mut cell_count, mut text_size) = (Vec::new(), 0, 0);
    for name in names {
        // Cell by cell, since a whole range takes memory for every empty cell between its corners.
        let mut reader = workbook.worksheet_cells_reader(&name).map_err(|error| damaged(path, &error))?;
        let (mut cells, mut numbers, mut last_row) = (Vec::new(), Vec::new(), 0);
        while let Some(cell) = reader.next_cell().map_err(|error| damaged(path, &error))? {
            let (row, column) = cell.get_position();
            let text = match cell.get_value() {
                DataRef::String(text) => text.as_str(),
                DataRef::SharedString(text) => text,
                _ => "",
            };
            match *cell.get_value() {
                DataRef::Int(number) => numbers.push((row, column, number as f64)),
                DataRef::Float(number) => numbers.push((row, column, number)),
                _ => {}
            }
            if !text.is_empty() {
                text_size += text.len() + row.min(MAX_ROWS).saturating_sub(last_row) as usize;
                last_row = last_row.max(row);
                cells.push((row, column, text.replace("\r\n", "\n")));
            }
            cell_count += 1;
            if row >= MAX_ROWS {
                return Err(too_large(path, text!("{MAX_ROWS} rows", "{MAX_ROWS} 行")));
            } else if cell_count > MAX_CELLS {
                return Err(too_large(path, text!("{MAX_CELLS} cells", "{MAX_CELLS} 个单元格")));
            } else if text_size > MAX_TEXT_MEGABYTES << 20 {
                return Err(too_large(path, text!("{MAX_TEXT_MEGABYTES} MB of text", "{MAX_TEXT_MEGABYTES} MB 文字")));
            }
        }
        sheets.push(Sheet::new(path, name, cells, numbers));
    }
    for (wanted, heading) in [(&columns.text, Heading::CardText), (&columns.name, Heading::Name)] {
        if let Some(wanted) = wanted.as_ref().filter(|_| !sheets.iter().any(|sheet| sheet.has(heading, columns))) {
            let missing = no_column(None, wanted);
            let message = text!("{path} has no column `{wanted}`", "{path} 里没有 `{wanted}` 这一列");
            return Err(Diagnostic { message, ..*missing }.into());
        }
    }
    Ok(sheets)
}

/// It stops soon after the limit. The sizes that an archive states need not be true.
fn unpacked_size(bytes: &[u8]) -> io::Result<u64> {
    let (mut archive, mut size) = (zip::ZipArchive::new(Cursor::new(bytes))?, 0);
    for index in 0..archive.len() {
        let Some(room) = (MAX_UNPACKED_MEGABYTES << 20).checked_sub(size) else { break };
        size += io::copy(&mut archive.by_index(index)?.take(room + 1), &mut io::sink())?;
    }
    Ok(size)
}

impl Sheet {
    fn new(path: &str, name: String, mut texts: Vec<(u32, u32, String)>, numbers: Vec<(u32, u32, f64)>) -> Self {
        texts.sort();
        let (mut text, mut cells, mut line) = (String::new(), Vec::new(), 0);
        for (row, column, cell) in texts {
            text.extend((line..row).map(|_| '\n'));
            text.push_str(if line == row && !cells.is_empty() { " │ " } else { "" });
            let start = text.len();
            text.extend(cell.chars().map(|c| if matches!(c, '\n' | '\r') { BREAK } else { c }));
            cells.push((row, column, start..text.len()));
            line = row;
        }
        Self { name, source: SourceFile { path: path.into(), text }, cells, numbers }
    }

    fn has(&self, heading: Heading, columns: &Columns) -> bool {
        self.cells.iter().any(|(.., range)| columns.heading(&self.source.text[range.clone()]) == heading)
    }

    pub fn read(&self, file: FileId, columns: &Columns) -> Reading {
        let cell = |(_, column, range): &(u32, u32, Range<usize>)| {
            let mut cell = Passage::new(file, "");
            for (offset, c) in self.source.text[range.clone()].char_indices() {
                cell.push(if c == BREAK { '\n' } else { c }, range.start + offset..range.start + offset + c.len_utf8());
            }
            (*column as usize, cell)
        };
        let (mut reading, mut grid) = (Reading::default(), Grid::new(columns));
        for row in self.cells.chunk_by(|a, b| a.0 == b.0) {
            grid.read(row.iter().map(cell).collect(), &mut reading);
        }
        reading.finished()
    }

    /// Those that have any text, with their numbers too.
    pub fn rows(&self) -> Vec<Cells> {
        let mut rows = BTreeMap::<u32, Cells>::new();
        for (row, column, range) in &self.cells {
            let text = self.source.text[range.clone()].replace(BREAK, "\n");
            rows.entry(*row).or_insert((range.start, Vec::new())).1.push((*column as usize, text));
        }
        for &(row, column, number) in &self.numbers {
            rows.entry(row).and_modify(|(_, cells)| cells.push((column as usize, number.to_string())));
        }
        rows.into_values().collect()
    }

    /// As a formula names it: `技能!C5`.
    pub fn cell_at(&self, span: Span) -> String {
        let index = self.cells.partition_point(|(.., range)| range.end < span.start as usize);
        let (row, column) = self.cells.get(index).map_or((0, 0), |(row, column, _)| (*row, *column));
        let places = std::iter::successors(Some(column), |column| (column / 26).checked_sub(1));
        let letters: Vec<char> = places.map(|place| char::from(b'A' + (place % 26) as u8)).collect();
        format!("{}!{}{}", self.name, letters.iter().rev().collect::<String>(), row + 1)
    }
}

fn damaged(path: &str, error: &dyn std::fmt::Display) -> Box<Diagnostic> {
    let message =
        text!("{path} is not a workbook that can be read: {error}", "{path} 不是能读取的工作簿，可能已经损坏");
    let help =
        text!("Open it in Excel or WPS, and save it again as .xlsx.", "请用 Excel 或 WPS 打开它，再另存为 .xlsx。");
    Diagnostic::error("input::malformed", None, message, help).into()
}

fn too_large(path: &str, limit: Text) -> Box<Diagnostic> {
    let message = text!("{path} has more than {limit}", "{path} 超过了上限：{limit}"; limit);
    let help = text!("Copy the texts into a workbook of their own.", "请把描述单独复制到一个新的工作簿里。");
    Diagnostic::error("io::too_large", None, message, help).into()
}
