//! The header that every binary file of sgs begins with.
//!
//! Layout, little-endian: the magic bytes (8), the format version (4), a CRC-32 of the body (4), the body.

/// The most that a bundle or a replay may weigh. No larger file is read, so none is written.
pub const MAX_FILE_MEGABYTES: usize = 32;

/// One kind of file.
pub(crate) struct Envelope {
    pub magic: &'static [u8; 8],
    /// The one that is written. Every earlier one, from 1, is still read.
    pub version: u32,
}

pub(crate) enum Unopened {
    OtherKind,
    Newer(u32),
    Damaged,
}

impl Envelope {
    /// Absent if the file would pass [`MAX_FILE_MEGABYTES`].
    pub fn seal(&self, body: &[u8]) -> Option<Vec<u8>> {
        let file = [self.magic, &self.version.to_le_bytes()[..], &crc32fast::hash(body).to_le_bytes(), body].concat();
        (file.len() <= MAX_FILE_MEGABYTES << 20).then_some(file)
    }

    /// The version and the body.
    pub fn open<'a>(&self, file: &'a [u8]) -> Result<(u32, &'a [u8]), Unopened> {
        let rest = file.strip_prefix(self.magic).ok_or(Unopened::OtherKind)?;
        let (version, rest) = number(rest).ok_or(Unopened::Damaged)?;
        if version > self.version {
            return Err(Unopened::Newer(version));
        }
        let (checksum, body) = number(rest).ok_or(Unopened::Damaged)?;
        if version == 0 || checksum != crc32fast::hash(body) {
            return Err(Unopened::Damaged);
        }
        Ok((version, body))
    }
}

/// The leading number, and what follows it.
pub(crate) fn number(bytes: &[u8]) -> Option<(u32, &[u8])> {
    bytes.split_first_chunk().map(|(head, rest)| (u32::from_le_bytes(*head), rest))
}
