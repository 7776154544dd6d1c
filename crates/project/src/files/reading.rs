//! Reading files within their limits, with errors that name the cause.

use std::io;
use std::path::Path;

use sgs_diagnostic::{Fallible, Refusal, SourceFile, refusal, text};

use super::encoding::decode;
use super::paths::{has_extension, with_slashes};
use super::tree::Files;

/// For a source, a manifest or a file of snapshots.
const MAX_PACK_FILE_MEGABYTES: u64 = 8;
/// For a bundle, a replay, a shard or a file of card texts.
const MAX_MEGABYTES: u64 = 32;

pub fn megabytes_allowed(path: &Path) -> u64 {
    let is_of_a_pack = ["sgs", "snap", "toml"].iter().any(|ending| has_extension(path, ending));
    if is_of_a_pack { MAX_PACK_FILE_MEGABYTES } else { MAX_MEGABYTES }
}

pub fn unreadable(path: &Path, error: &io::Error) -> Refusal {
    let path = path.display();
    // Windows calls a pattern that matched nothing an invalid name.
    if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::InvalidFilename) {
        let help = text!(
            "Check the path. Put it in quotation marks if it has spaces.",
            "请检查路径。路径里有空格时要加上引号。"
        );
        return refusal("io::not_found", text!("there is no file or folder {path}", "找不到文件或文件夹 {path}"), help);
    }
    if error.kind() == io::ErrorKind::ResourceBusy {
        let message =
            text!("{path} cannot be read: another program has it open", "无法读取 {path}：它正被别的程序占用");
        return refusal(
            "io::unreadable",
            message,
            text!("Close it there, and try again.", "请在那里关闭它，再试一次。"),
        );
    }
    let help = text!("Check that you may read it.", "请确认你有读取它的权限。");
    refusal("io::unreadable", text!("{path} cannot be read: {error}", "无法读取 {path}：{error}"), help)
}

pub fn read(files: &dyn Files, path: &Path) -> Fallible<Vec<u8>> {
    read_up_to(files, path, megabytes_allowed(path))
}

pub fn read_up_to(files: &dyn Files, path: &Path, megabytes: u64) -> Fallible<Vec<u8>> {
    let bytes = files.read(path, (megabytes << 20) + 1).map_err(|error| unreadable(path, &error))?;
    within_limit(path, bytes, megabytes)
}

pub fn within_limit(path: &Path, bytes: Vec<u8>, megabytes: u64) -> Fallible<Vec<u8>> {
    if bytes.len() as u64 <= megabytes << 20 {
        return Ok(bytes);
    }
    let path = path.display();
    Err(refusal(
        "io::too_large",
        text!("{path} is larger than {megabytes} MB", "{path} 超过了 {megabytes} MB"),
        text!("Check that it is the right file, or split it.", "请确认没有选错文件，或把它拆开。"),
    ))
}

/// In whatever encoding it was saved. Every line ends in `\n`.
pub fn read_text(files: &dyn Files, path: &Path) -> Fallible<SourceFile> {
    text_of(path, &read(files, path)?)
}

pub fn text_of(path: &Path, bytes: &[u8]) -> Fallible<SourceFile> {
    let (text, _) = decode(bytes).map_err(|why| why.explain(path))?;
    Ok(as_source(path, &text))
}

pub(super) fn as_source(path: &Path, text: &str) -> SourceFile {
    SourceFile { path: with_slashes(path), text: text.replace("\r\n", "\n").replace('\r', "\n") }
}
