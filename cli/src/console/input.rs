//! Reading lines of any length and any bytes.

use std::io::{self, BufRead, Read};

/// `None` at the end of the input, or when no more of it can be read. A line of more than `limit` bytes is read to its
/// end, and only one byte past the limit is kept.
pub fn read_line(limit: usize) -> Option<Vec<u8>> {
    let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
    input.by_ref().take(limit as u64 + 1).read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
    if bytes.len() > limit && !bytes.ends_with(b"\n") {
        return input.skip_until(b'\n').ok().map(|_| bytes);
    }
    // PowerShell starts what it pipes with a byte order mark.
    Some(bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes).to_vec())
}
