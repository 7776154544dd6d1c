//! Reading lines of any length and any bytes.

use std::io::{BufRead, Read};

pub const MAX_LINE: usize = 1 << 16;

pub enum Line {
    Bytes(Vec<u8>),
    /// It has been read to its end, and dropped.
    TooLong,
}

/// `None` at the end of the input, or when no more of it can be read.
pub fn read_line(input: &mut impl BufRead) -> Option<Line> {
    let mut bytes = Vec::new();
    input.take(MAX_LINE as u64 + 1).read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
    if bytes.len() > MAX_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
        return Some(Line::TooLong);
    }
    // PowerShell starts what it pipes with a byte order mark.
    Some(Line::Bytes(bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes).to_vec()))
}
