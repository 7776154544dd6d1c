//! The `.sgsr` file.
//!
//! After the [`Envelope`], version 1 has one part: the game, a [`Saved`]. Version 2 has, in postcard encoding, the
//! rules, that part, and a part with the account in each language. A part is in postcard encoding, and deflated.
//! Version 3 has the 32 bytes of a secret seed before those. A game that has none is still written as version 2.

use miniz_oxide::deflate;
use miniz_oxide::inflate::{self, TINFLStatus};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sgs_diagnostic::{Text, text};

use super::Saved;
use super::condensed::Condensed;
use super::saved::{MAX_FILES, MAX_LISTED, MAX_WORK};
use crate::envelope::{Envelope, MAX_FILE_MEGABYTES, Unopened};
use crate::{Rules, SecretSeed};

/// Raise this when anything stored or a word in `portable.rs` changes, and go on reading the older versions.
const FORMAT_VERSION: u32 = 3;
const ENVELOPE: Envelope = Envelope { magic: b"\x89SGSR\r\n\x1a", version: FORMAT_VERSION };
const COMPRESSION_LEVEL: u8 = 6;
/// Of one part, once it is inflated.
const MAX_PART_MEBIBYTES: usize = 16;

#[derive(Debug, PartialEq, Eq)]
pub enum FileError {
    NotAReplay,
    Newer(u32),
    Damaged,
    /// It holds more, or takes longer to play, than any real game.
    TooLarge(Limit),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    FileSize,
    PartSize,
    Listed,
    Files,
    Work,
}

impl Saved {
    /// Refuses whatever would be refused when it is read and played again.
    pub fn to_bytes(&self) -> Result<Vec<u8>, FileError> {
        self.check_limits()?;
        let body = encode(&(self.rules, pack(self)?, pack(&self.accounts)?));
        let sealed = match self.secret_seed {
            Some(SecretSeed(seed)) => ENVELOPE.seal(&[&seed[..], &body].concat()),
            None => Envelope { version: 2, ..ENVELOPE }.seal(&body),
        };
        sealed.ok_or(FileError::TooLarge(Limit::FileSize))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        let (version, body) = ENVELOPE.open(bytes).map_err(|error| match error {
            Unopened::OtherKind if !ENVELOPE.magic.starts_with(bytes) => FileError::NotAReplay,
            Unopened::Newer(version) => FileError::Newer(version),
            Unopened::OtherKind | Unopened::Damaged => FileError::Damaged,
        })?;
        let (secret_seed, body) = match body.split_first_chunk() {
            _ if version < 3 => (None, body),
            Some((&seed, rest)) => (Some(SecretSeed(seed)), rest),
            None => return Err(FileError::Damaged),
        };
        let (rules, game, accounts) = if version == 1 {
            (Rules::FirstRelease, unpack(body)?, None)
        } else {
            let (rules, game, accounts): (Rules, Vec<u8>, Vec<u8>) = decode(body)?;
            (rules, unpack(&game)?, unpack::<Option<[Condensed; 2]>>(&accounts)?)
        };
        if !accounts.iter().flatten().all(Condensed::is_sound) {
            return Err(FileError::Damaged);
        }
        let mut saved: Self = game;
        (saved.rules, saved.secret_seed, saved.accounts) = (rules, secret_seed, accounts);
        saved.check_limits().map(|()| saved)
    }
}

fn pack(part: &impl Serialize) -> Result<Vec<u8>, FileError> {
    let plain = encode(part);
    if plain.len() > MAX_PART_MEBIBYTES << 20 {
        return Err(FileError::TooLarge(Limit::PartSize));
    }
    Ok(deflate::compress_to_vec(&plain, COMPRESSION_LEVEL))
}

fn unpack<T: DeserializeOwned>(part: &[u8]) -> Result<T, FileError> {
    let plain = inflate::decompress_to_vec_with_limit(part, MAX_PART_MEBIBYTES << 20).map_err(|error| {
        if error.status == TINFLStatus::HasMoreOutput {
            FileError::TooLarge(Limit::PartSize)
        } else {
            FileError::Damaged
        }
    })?;
    decode(&plain)
}

fn encode(data: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(data).expect("plain data always encodes")
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, FileError> {
    match postcard::take_from_bytes(bytes) {
        Ok((data, [])) => Ok(data),
        _ => Err(FileError::Damaged),
    }
}

impl Limit {
    fn describe(self) -> Text {
        match self {
            Self::FileSize => text!("it is larger than {MAX_FILE_MEGABYTES} MB", "文件超过了 {MAX_FILE_MEGABYTES} MB"),
            Self::PartSize => text!(
                "its packs and answers, or its account, come to more than {MAX_PART_MEBIBYTES} MiB",
                "扩展包和回答（或对局经过）超过了 {MAX_PART_MEBIBYTES} MiB"
            ),
            Self::Listed => text!(
                "it lists more than {MAX_LISTED} packs, options, players or generals",
                "列出的扩展包、选项、玩家或武将超过了 {MAX_LISTED} 个"
            ),
            Self::Files => text!("it holds more than {MAX_FILES} files", "文件超过了 {MAX_FILES} 个"),
            Self::Work => text!("playing it again takes more than {MAX_WORK} steps", "重放需要超过 {MAX_WORK} 步"),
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
            Self::TooLarge(limit) => (
                "replay::too_large",
                {
                    let limit = limit.describe();
                    text!(
                        "the game in {path} is past the limits of a saved game: {limit}",
                        "{path} 里的对局超出了录像的限度：{limit}"; limit
                    )
                },
                text!(
                    "`sgs explain replay::too_large` lists them.",
                    "可用 `sgs explain replay::too_large` 查看这些限度。"
                ),
            ),
        }
    }
}
