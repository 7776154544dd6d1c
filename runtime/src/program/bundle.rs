//! The `.sgsb` file: a program together with the sources that it was compiled from.
//!
//! After the [`Envelope`], little-endian: the bytecode version (4), the length of the sources (4), the sources, the
//! image. Sources and image are in postcard encoding. The sources come first and stand alone, so a release with other
//! bytecode can still recompile them.

use serde::{Deserialize, Serialize};
use sgs_diagnostic::{SourceFile, Text, text};

use super::{Image, Invalid, Program};
use crate::envelope::{Envelope, MAX_FILE_MEGABYTES, Unopened, number};
use crate::natives::NATIVES;

const FORMAT_VERSION: u32 = 1;
const ENVELOPE: Envelope = Envelope { magic: b"\x89SGSB\r\n\x1a", version: FORMAT_VERSION };
/// Raise this when an instruction, a record, a table of the image or the meaning of a built-in changes.
const BYTECODE_REVISION: u32 = 13;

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
    /// It is not written, because it would not be read.
    TooLarge,
}

pub fn encode(sources: &[PackSource], program: &Program) -> Result<Vec<u8>, BundleError> {
    let sources = postcard::to_stdvec(sources).expect("plain data always encodes");
    let image = postcard::to_stdvec(&program.image).expect("plain data always encodes");
    let length = (sources.len() as u32).to_le_bytes();
    let body = [&bytecode_version().to_le_bytes(), &length, &sources[..], &image].concat();
    ENVELOPE.seal(&body).ok_or(BundleError::TooLarge)
}

pub fn decode(bytes: &[u8]) -> Result<Bundle, BundleError> {
    let (_, body) = ENVELOPE.open(bytes).map_err(|error| match error {
        Unopened::OtherKind => BundleError::NotABundle,
        Unopened::Newer(version) => BundleError::Newer(version),
        Unopened::Damaged => BundleError::Damaged,
    })?;
    let (bytecode, rest) = number(body).ok_or(BundleError::Damaged)?;
    let (length, rest) = number(rest).ok_or(BundleError::Damaged)?;
    let (sources, image) = rest.split_at_checked(length as usize).ok_or(BundleError::Damaged)?;
    let sources = postcard::from_bytes(sources).map_err(|_| BundleError::Damaged)?;
    if bytecode != bytecode_version() {
        return Ok(Bundle { sources, program: None });
    }
    let image: Image = postcard::from_bytes(image).map_err(|_| BundleError::Damaged)?;
    Ok(Bundle { sources, program: Some(image.verify().map_err(BundleError::Invalid)?) })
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
            Self::TooLarge => (
                "io::too_large",
                text!(
                    "{path} would be larger than {MAX_FILE_MEGABYTES} MB, the limit for a bundle, so it was not written",
                    "{path} 会超过打包文件的上限 {MAX_FILE_MEGABYTES} MB，所以没有写入"
                ),
                text!("Build fewer packs into one bundle, or split the pack.", "请少打包一些扩展包，或把扩展包拆开。"),
            ),
            Self::Invalid(why) => (
                "bundle::invalid",
                text!("{path} holds bytecode that cannot run: {why}", "{path} 里的字节码无法运行：{why}"),
                rebuild,
            ),
        }
    }
}
