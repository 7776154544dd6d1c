//! Lining cells up by the room that they take on screen.

use unicode_width::UnicodeWidthStr;

use super::terminal::unpainted;

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

/// Each cell on one line, and as wide as the widest of its column.
pub fn padded(rows: &[Vec<String>], align: impl Fn(usize) -> Align) -> Vec<Vec<String>> {
    let one_line = |cell: &String| cell.replace(['\n', '\t'], " ");
    let width = |cell: &String| shown_width(&one_line(cell));
    let widest = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(width).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(widest).collect();
    let pad = |(column, cell): (usize, &String)| {
        let padding = " ".repeat(widths[column] - width(cell));
        match align(column) {
            Align::Left => one_line(cell) + &padding,
            Align::Right => padding + &one_line(cell),
        }
    };
    rows.iter().map(|row| row.iter().enumerate().map(pad).collect()).collect()
}

pub fn shown_width(text: &str) -> usize {
    unpainted(text).width()
}
