//! The `.sgsb` file: a program together with the sources that it was compiled from.
//!
//! Layout, little-endian: the magic bytes, the format version (4), a CRC-32 of all that follows (4), the bytecode
//! version (4), the length of the sources (4), the sources, the image. Sources and image are in postcard encoding.
//! The sources come first and stand alone, so a release with other bytecode can still recompile them.

use serde::{Deserialize, Serialize};
use sgs_diagnostic::{SourceFile, Text, text};

use super::{Image, Invalid, Program};
use crate::natives::NATIVES;

const MAGIC: &[u8; 8] = b"\x89SGSB\r\n\x1a";
const FORMAT_VERSION: u32 = 1;
/// Raise this when an instruction, a record, a table of the image or the meaning of a built-in changes.
const BYTECODE_REVISION: u32 = 4;

/// The files of one pack, as text.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct PackSource {
    /// Absent for a lone file.
    pub manifest: Option<SourceFile>,
    pub files: Vec<SourceFile>,
    pub snapshots: Vec<SourceFile>,
    /// Whether the user named it. Only then are its tests compiled.
    pub selected: bool,
}

impl PackSource {
    /// The name of the pack that a lone file makes.
    pub const LONE: &str = "local";
}

#[derive(Debug)]
pub struct Bundle {
    pub sources: Vec<PackSource>,
    /// Absent when another release wrote the bytecode.
    pub program: Option<Program>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum BundleError {
    NotABundle,
    Newer(u32),
    Damaged,
    Invalid(Invalid),
}

pub fn encode(sources: &[PackSource], program: &Program) -> Vec<u8> {
    let sources = postcard::to_stdvec(sources).expect("plain data always encodes");
    let image = postcard::to_stdvec(&program.image).expect("plain data always encodes");
    let length = (sources.len() as u32).to_le_bytes();
    let body = [&bytecode_version().to_le_bytes(), &length, &sources[..], &image].concat();
    [MAGIC, &FORMAT_VERSION.to_le_bytes()[..], &crc32fast::hash(&body).to_le_bytes(), &body].concat()
}

pub fn decode(bytes: &[u8]) -> Result<Bundle, BundleError> {
    let rest = bytes.strip_prefix(MAGIC).ok_or(BundleError::NotABundle)?;
    let (format, rest) = number(rest)?;
    if format > FORMAT_VERSION {
        return Err(BundleError::Newer(format));
    }
    let (checksum, body) = number(rest)?;
    if format != FORMAT_VERSION || checksum != crc32fast::hash(body) {
        return Err(BundleError::Damaged);
    }
    let (bytecode, rest) = number(body)?;
    let (length, rest) = number(rest)?;
    let (sources, image) = rest.split_at_checked(length as usize).ok_or(BundleError::Damaged)?;
    let sources = postcard::from_bytes(sources).map_err(|_| BundleError::Damaged)?;
    if bytecode != bytecode_version() {
        return Ok(Bundle { sources, program: None });
    }
    let image: Image = postcard::from_bytes(image).map_err(|_| BundleError::Damaged)?;
    Ok(Bundle { sources, program: Some(image.verify().map_err(BundleError::Invalid)?) })
}

fn number(bytes: &[u8]) -> Result<(u32, &[u8]), BundleError> {
    let (head, rest) = bytes.split_first_chunk().ok_or(BundleError::Damaged)?;
    Ok((u32::from_le_bytes(*head), rest))
}

/// Instructions refer to built-ins by position, so that list is part of the version.
fn bytecode_version() -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(BYTECODE_REVISION);
    for native in NATIVES.iter() {
        hasher.update(native.name.as_bytes());
        hasher.update(&[native.arity as u8]);
    }
    hasher.finalize()
}

impl BundleError {
    /// The code, the cause and the repair.
    pub fn explain(&self, path: &str) -> (&'static str, Text, Text) {
        let rebuild =
            text!("Get a fresh copy, or run `sgs build` again.", "请重新获取这个文件，或再运行一次 `sgs build`。");
        match self {
            Self::NotABundle => {
                ("bundle::not_a_bundle", text!("{path} is not an sgs bundle", "{path} 不是 sgs 的打包文件"), rebuild)
            }
            Self::Newer(format) => (
                "bundle::newer",
                text!(
                    "{path} has bundle format {format}, and this sgs reads up to {FORMAT_VERSION}",
                    "{path} 的打包格式是第 {format} 版，这个 sgs 最高只能读第 {FORMAT_VERSION} 版"
                ),
                text!("Update sgs.", "请升级 sgs。"),
            ),
            Self::Damaged => {
                ("bundle::damaged", text!("{path} is damaged or cut short", "{path} 已损坏或不完整"), rebuild)
            }
            Self::Invalid(why) => (
                "bundle::invalid",
                text!("{path} holds bytecode that cannot run: {why}", "{path} 里的字节码无法运行：{why}"),
                rebuild,
            ),
        }
    }
}
