//! Reading and writing files, with errors that name the cause.

mod document;
mod encodings;
mod writing;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use sgs_diagnostic::{SourceFile, text};

use crate::Failure;
pub use document::{Document, write_text};
pub use writing::{create_folder, require_ending, write};

/// For a bundle, a replay, a shard or a file of card texts.
const MAX_MEGABYTES: u64 = 32;

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub fn unreadable(path: &Path, error: &io::Error) -> Failure {
    let path = path.display();
    if error.kind() == io::ErrorKind::NotFound {
        let help = text!(
            "Check the path. Put it in quotation marks if it has spaces.",
            "请检查路径。路径里有空格时要加上引号。"
        );
        return Failure::unusable(
            "io::not_found",
            text!("there is no file or folder {path}", "找不到文件或文件夹 {path}"),
            help,
        );
    }
    let help = text!("Check that you may read it.", "请确认你有读取它的权限。");
    Failure::unusable("io::unreadable", text!("{path} cannot be read: {error}", "无法读取 {path}：{error}"), help)
}

pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    read_up_to(path, MAX_MEGABYTES)
}

/// A device or a pipe does not know its size, so the reading itself stops at the limit.
pub fn read_up_to(path: &Path, megabytes: u64) -> Result<Vec<u8>, Failure> {
    let (limit, mut bytes) = (megabytes << 20, Vec::new());
    let reading = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    if reading.map_err(|error| unreadable(path, &error))? as u64 <= limit {
        return Ok(bytes);
    }
    let path = path.display();
    Err(Failure::unusable(
        "io::too_large",
        text!("{path} is larger than {megabytes} MB", "{path} 超过了 {megabytes} MB"),
        text!("Check that it is the right file, or split it.", "请确认没有选错文件，或把它拆开。"),
    ))
}

/// In whatever encoding it was saved. Every line ends in `\n`.
pub fn read_text(path: &Path) -> Result<SourceFile, Failure> {
    read_text_up_to(path, MAX_MEGABYTES)
}

pub fn read_text_up_to(path: &Path, megabytes: u64) -> Result<SourceFile, Failure> {
    Ok(Document::decode(path, &read_up_to(path, megabytes)?)?.source())
}
