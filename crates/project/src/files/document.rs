//! A text file as it was saved, which can be edited and saved the same way.

use std::path::{Path, PathBuf};

use sgs_diagnostic::{Fallible, Refusal, SourceFile, Span, text};

use super::encoding::{Saving, decode};
use super::reading::{as_source, read, unreadable};
use super::tree::Files;
use super::writing::{FileToWrite, unwritable};

pub struct Document {
    pub path: PathBuf,
    saving: Saving,
    /// With its own line endings.
    text: String,
}

impl Document {
    fn decode(path: &Path, bytes: &[u8]) -> Fallible<Self> {
        let (text, saving) = decode(bytes).map_err(|why| why.explain(path))?;
        Ok(Self { path: path.to_path_buf(), saving, text })
    }

    /// In UTF-8, unless the file is there already: then it keeps its encoding and line endings.
    pub fn replacing(files: &dyn Files, file: &SourceFile) -> Fallible<FileToWrite> {
        let path = Path::new(&file.path);
        if !files.is_file(path) {
            return FileToWrite::to_read_again(path, file.text.clone().into());
        }
        let mut document = Self::decode(path, &read(files, path)?)?;
        document.rewrite(&file.text);
        FileToWrite::to_read_again(path, document.bytes()?)
    }

    /// Opens for editing a file that was read before, provided that saving it would change nothing but the edits.
    pub fn reopen(files: &dyn Files, file: &SourceFile) -> Fallible<Self> {
        let path = Path::new(&file.path);
        let bytes = read(files, path)?;
        let document = Self::decode(path, &bytes)?;
        if document.source() != *file {
            let cause = text!("it has changed since it was read", "它在读取之后被改动了");
            return Err(unwritable(path, &cause, text!("Try again.", "请重试。")));
        }
        if document.bytes()? != bytes {
            return Err(document.lossy());
        }
        Ok(document)
    }

    pub fn source(&self) -> SourceFile {
        as_source(&self.path, &self.text)
    }

    pub fn can_hold(&self, words: &str) -> bool {
        self.saving.encode(words).is_some()
    }

    /// The edits are in order, and their spans are of [`Self::source`]. One that touches the edit before it is left
    /// out, since it may no longer apply. Gives the number made.
    pub fn replace(&mut self, edits: &[(Span, String)]) -> usize {
        let place = self.places();
        let place = |offset: u32| place(offset as usize);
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

    /// Adds lines at these offsets of [`Self::source`], which are in order. Every byte that it had stays as it is.
    pub fn insert(&mut self, insertions: &[(usize, String)]) {
        let (place, ending) = (self.places(), self.line_ending());
        for (offset, lines) in insertions.iter().rev() {
            self.text.insert_str(place(*offset), &lines.replace('\n', ending));
        }
    }

    /// From an offset of [`Self::source`] to one of the text as it is now.
    fn places(&self) -> impl Fn(usize) -> usize + use<> {
        let dropped: Vec<usize> = self.text.match_indices("\r\n").enumerate().map(|(n, (at, _))| at - n).collect();
        move |offset| offset + dropped.partition_point(|&at| at < offset)
    }

    pub fn rewrite(&mut self, text: &str) {
        self.text = text.replace('\n', self.line_ending());
    }

    /// The one that most of its lines have.
    fn line_ending(&self) -> &'static str {
        let pairs = self.text.matches("\r\n").count();
        let alone = |ending: char| self.text.matches(ending).count() - pairs;
        let endings = [(alone('\r'), "\r"), (pairs, "\r\n"), (alone('\n'), "\n")];
        endings.into_iter().max_by_key(|(count, _)| *count).map_or("\n", |(_, ending)| ending)
    }

    fn bytes(&self) -> Fallible<Vec<u8>> {
        self.saving.encode(&self.text).ok_or_else(|| self.lossy())
    }

    fn lossy(&self) -> Refusal {
        let cause = text!("its encoding would lose some of the characters", "它的编码无法保存其中的一些字符");
        unwritable(&self.path, &cause, text!("Save it as UTF-8.", "请把它另存为 UTF-8。"))
    }

    /// A link stays a link.
    pub fn edited(&self, files: &dyn Files) -> Fallible<FileToWrite> {
        let mut edited = FileToWrite::to_read_again(&self.path, self.bytes()?)?;
        if files.is_link(&self.path) {
            edited.path = files.resolve(&self.path).map_err(|error| unreadable(&self.path, &error))?;
        }
        Ok(edited)
    }
}
