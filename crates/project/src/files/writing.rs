//! What the core asks a shell to write.

use std::path::{Path, PathBuf};

use sgs_diagnostic::{Fallible, Refusal, Text, refusal, text};

use super::reading::megabytes_allowed;

#[derive(Debug, Clone, PartialEq)]
pub struct FileToWrite {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl FileToWrite {
    /// For a kind of file that sgs reads. One that it would refuse as too large is refused now.
    pub fn to_read_again(path: &Path, bytes: Vec<u8>) -> Fallible<Self> {
        let megabytes = megabytes_allowed(path);
        if bytes.len() as u64 <= megabytes << 20 {
            return Ok(Self { path: path.into(), bytes });
        }
        let path = path.display();
        Err(refusal(
            "io::too_large",
            text!(
                "{path} would be larger than {megabytes} MB, and could not be read again",
                "{path} 会超过 {megabytes} MB，之后将无法读取"
            ),
            text!(
                "Nothing was written. Shorten what goes into it, or split that among more files.",
                "没有写入任何内容。请缩短要写入的内容，或把它分到多个文件里。"
            ),
        ))
    }
}

pub fn unwritable(path: &Path, cause: &Text, help: Text) -> Refusal {
    let path = path.display();
    refusal("io::unwritable", text!("{path} cannot be written: {cause}", "无法写入 {path}：{cause}"; cause), help)
}
