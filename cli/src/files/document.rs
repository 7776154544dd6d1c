//! A text file as it was saved, which can be edited and saved the same way.

use std::path::{Path, PathBuf};

use sgs_diagnostic::{SourceFile, Span, text};

use super::encodings::{self, Saving, Undecodable};
use super::writing::{check_target, unwritable};
use super::{read, unreadable, write};
use crate::Failure;

pub struct Document {
    pub path: PathBuf,
    saving: Saving,
    /// With its own line endings.
    text: String,
}

/// Writes UTF-8, unless the file is there already: then it keeps its encoding and line endings.
pub fn write_text(path: &Path, text: &str) -> Result<(), Failure> {
    if !path.is_file() {
        return write(path, text.as_bytes());
    }
    let mut document = Document::decode(path, &read(path)?)?;
    document.rewrite(text);
    write(path, &document.bytes()?)
}

impl Document {
    pub(super) fn decode(path: &Path, bytes: &[u8]) -> Result<Self, Failure> {
        let (text, saving) = encodings::decode(bytes).map_err(|why| {
            let path = path.display();
            let (message, help) = match why {
                Undecodable::NotText => (
                    text!("{path} is not text in an encoding that sgs knows", "{path} 不是 sgs 能识别的文本编码"),
                    text!("Save it as UTF-8.", "请把它另存为 UTF-8。"),
                ),
                Undecodable::DamagedAt(line) => (
                    text!(
                        "{path} is UTF-8, but line {line} is damaged or in another encoding",
                        "{path} 是 UTF-8 编码的，但第 {line} 行已损坏或混入了别的编码"
                    ),
                    text!("Type that line again, and save it as UTF-8.", "请重新输入那一行，并另存为 UTF-8。"),
                ),
            };
            Failure::unusable("io::encoding", message, help)
        })?;
        Ok(Self { path: path.to_path_buf(), saving, text })
    }

    /// Opens for editing a file that was read before, provided that saving it would change nothing but the edits.
    pub fn reopen(file: &SourceFile) -> Result<Self, Failure> {
        let path = Path::new(&file.path);
        let bytes = read(path)?;
        let document = Self::decode(path, &bytes)?;
        if document.source() != *file {
            let cause = text!("it has changed since it was read", "它在读取之后被改动了");
            return Err(unwritable(path, &cause, text!("Try again.", "请重试。")));
        }
        if document.bytes()? != bytes {
            return Err(document.lossy());
        }
        check_target(path).map(|_| document)
    }

    pub fn source(&self) -> SourceFile {
        SourceFile { path: self.path.display().to_string(), text: self.text.replace("\r\n", "\n").replace('\r', "\n") }
    }

    /// The edits are in order, and their spans are of [`Self::source`]. One that touches the edit before it is left
    /// out, since it may no longer apply. Gives the number made.
    pub fn replace(&mut self, edits: &[(Span, String)]) -> usize {
        let dropped: Vec<usize> = self.text.match_indices("\r\n").enumerate().map(|(n, (at, _))| at - n).collect();
        let place = |offset: u32| offset as usize + dropped.partition_point(|&at| at < offset as usize);
        let (mut text, mut copied, mut made) = (String::new(), 0, 0);
        for (span, new) in edits {
            if let Some(kept) = self.text.get(copied..place(span.start)).filter(|kept| made == 0 || !kept.is_empty()) {
                text.extend([kept, new]);
                (copied, made) = (place(span.end), made + 1);
            }
        }
        self.text = text + &self.text[copied..];
        made
    }

    /// Replaces the whole text, with the line ending that most of its lines had.
    pub fn rewrite(&mut self, text: &str) {
        let pairs = self.text.matches("\r\n").count();
        let alone = |ending: char| self.text.matches(ending).count() - pairs;
        let endings = [(alone('\r'), "\r"), (pairs, "\r\n"), (alone('\n'), "\n")];
        let (_, ending) = endings.into_iter().max_by_key(|(count, _)| *count).unwrap_or((0, "\n"));
        self.text = text.replace('\n', ending);
    }

    fn bytes(&self) -> Result<Vec<u8>, Failure> {
        self.saving.encode(&self.text).ok_or_else(|| self.lossy())
    }

    fn lossy(&self) -> Failure {
        let cause = text!("its encoding would lose some of the characters", "它的编码无法保存其中的一些字符");
        unwritable(&self.path, &cause, text!("Save it as UTF-8.", "请把它另存为 UTF-8。"))
    }

    /// A link stays a link.
    pub fn save(&self) -> Result<(), Failure> {
        let bytes = self.bytes()?;
        match self.path.is_symlink() {
            true => write(&self.path.canonicalize().map_err(|error| unreadable(&self.path, &error))?, &bytes),
            false => write(&self.path, &bytes),
        }
    }
}
