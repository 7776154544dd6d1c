//! The `.sgsr` file.
//!
//! Layout, little-endian: the magic bytes, the format version (4), a CRC-32 of all that follows (4), and a [`Saved`]
//! in postcard encoding, deflated.

use miniz_oxide::deflate;
use miniz_oxide::inflate::{self, TINFLStatus};
use sgs_diagnostic::{Text, text};

use super::Saved;

const MAGIC: &[u8; 8] = b"\x89SGSR\r\n\x1a";
/// Raise this when [`Saved`] or a word in `meaning.rs` changes, and go on reading the older versions.
const FORMAT_VERSION: u32 = 1;
const COMPRESSION_LEVEL: u8 = 6;
const MAX_INFLATED: usize = 16 << 20;

#[derive(Debug, PartialEq, Eq)]
pub enum FileError {
    NotAReplay,
    Newer(u32),
    Damaged,
    /// It holds more, or takes longer to play, than any real game.
    TooLarge,
}

impl Saved {
    /// Refuses what [`Self::from_bytes`] would.
    pub fn to_bytes(&self) -> Result<Vec<u8>, FileError> {
        let plain = postcard::to_stdvec(self).expect("plain data always encodes");
        if plain.len() > MAX_INFLATED || self.lists_too_much() {
            return Err(FileError::TooLarge);
        }
        let body = deflate::compress_to_vec(&plain, COMPRESSION_LEVEL);
        Ok([MAGIC, &FORMAT_VERSION.to_le_bytes()[..], &crc32fast::hash(&body).to_le_bytes(), &body].concat())
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        let Some(rest) = bytes.strip_prefix(MAGIC) else {
            return Err(if MAGIC.starts_with(bytes) { FileError::Damaged } else { FileError::NotAReplay });
        };
        let (format, rest) = rest.split_first_chunk().ok_or(FileError::Damaged)?;
        let format = u32::from_le_bytes(*format);
        if format > FORMAT_VERSION {
            return Err(FileError::Newer(format));
        }
        let (checksum, body) = rest.split_first_chunk().ok_or(FileError::Damaged)?;
        if format != FORMAT_VERSION || u32::from_le_bytes(*checksum) != crc32fast::hash(body) {
            return Err(FileError::Damaged);
        }
        let plain = inflate::decompress_to_vec_with_limit(body, MAX_INFLATED).map_err(|error| {
            if error.status == TINFLStatus::HasMoreOutput { FileError::TooLarge } else { FileError::Damaged }
        })?;
        match postcard::take_from_bytes::<Self>(&plain) {
            Ok((saved, [])) if saved.lists_too_much() => Err(FileError::TooLarge),
            Ok((saved, [])) => Ok(saved),
            _ => Err(FileError::Damaged),
        }
    }
}

impl FileError {
    /// The code, the cause and the repair.
    pub fn explain(&self, path: &str) -> (&'static str, Text, Text) {
        match self {
            Self::NotAReplay => (
                "replay::not_a_replay",
                text!("{path} is not a saved game", "{path} 不是保存的对局"),
                text!("Name a .sgsr file, such as `sgs play` saves.", "请指定 .sgsr 文件，如 `sgs play` 保存的对局。"),
            ),
            Self::Newer(format) => (
                "replay::newer",
                text!(
                    "{path} has replay format {format}, and this sgs reads up to {FORMAT_VERSION}",
                    "{path} 的录像格式是第 {format} 版，这个 sgs 最高只能读第 {FORMAT_VERSION} 版"
                ),
                text!("Update sgs.", "请升级 sgs。"),
            ),
            Self::Damaged => (
                "replay::damaged",
                text!("{path} is damaged or cut short", "{path} 已损坏或不完整"),
                text!("Get a fresh copy.", "请重新获取这个文件。"),
            ),
            Self::TooLarge => (
                "replay::too_large",
                text!("the game in {path} is past the limits of a saved game", "{path} 里的对局超出了录像的限度"),
                text!(
                    "`sgs explain replay::too_large` lists them.",
                    "可用 `sgs explain replay::too_large` 查看这些限度。"
                ),
            ),
        }
    }
}
