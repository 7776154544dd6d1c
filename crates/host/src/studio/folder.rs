//! The folder that the page edits.
//!
//! Invariant: the page names the tag of each file as it last saw it, and a file whose tag is now another is neither
//! written nor removed. So what another editor saved is never lost unseen.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use serde::Serialize;
use sgs_diagnostic::{Diagnostic, Fallible, Lang, Refusal, SourceFile, refusal, text};
use sgs_disk::DISK;
use sgs_project::files::{self, Document, Holding, folder_of, has_extension, unreadable, unwritable, walk};
use sgs_project::{snapshots, test_folders};

use super::choosing::{Chosen, choose};
use super::names;
use super::neighbours::Neighbours;

pub(super) const MAX_PICTURE_MEGABYTES: u64 = 64;
/// The page holds them all in memory.
const MAX_MEGABYTES: u64 = 512;
const MAX_FILES: usize = 5_000;

pub struct Folder {
    /// With no link in it.
    root: PathBuf,
    lone: Option<String>,
    neighbours: Neighbours,
    /// Each text with the tag that it had, since telling an encoding is slow and the page asks every second.
    decoded: Mutex<HashMap<PathBuf, (String, String)>>,
    /// Held from the look at a tag until the file is written.
    writing: Mutex<()>,
}

#[derive(Serialize)]
pub(super) struct Listing {
    name: String,
    place: String,
    files: Vec<Listed>,
    borrowed: Vec<(String, String)>,
    /// Why some files are not listed.
    unread: Vec<String>,
}

#[derive(Serialize)]
struct Listed {
    path: String,
    tag: String,
    is_text: bool,
}

impl Folder {
    pub fn open(path: &Path) -> Fallible<Self> {
        let Chosen { root, lone } = choose(DISK, path)?;
        let root_named = if root.as_os_str().is_empty() { Path::new(".") } else { &root };
        let neighbours = if lone.is_some() { Neighbours::default() } else { Neighbours::of(DISK, root_named) };
        let root = DISK.resolve(&root).map_err(|error| unreadable(&root, &error))?;
        let folder = Self { root, lone, neighbours, decoded: Mutex::default(), writing: Mutex::default() };
        folder.paths().map(|_| folder)
    }

    /// The folder, or the lone file, as a person would write it.
    pub fn place(&self) -> String {
        let place = self.lone.as_ref().map_or_else(|| self.root.clone(), |name| self.root.join(name));
        place.display().to_string()
    }

    /// The same in every release, since browsers keep the folder's versions under it.
    pub(super) fn id(&self) -> String {
        format!("{:016x}", hash(self.place().as_bytes()))
    }

    pub(super) fn list(&self, lang: Lang) -> Fallible<Listing> {
        let mut unread: Vec<String> = self.neighbours.unread.iter().map(|why| why.get(lang).into()).collect();
        let mut files = Vec::new();
        for path in self.paths()? {
            let listed = self.admit(&path).and_then(|(place, kind)| {
                let tag = self.readable_tag(&place, kind)?;
                Ok(Listed { path, tag, is_text: kind == Holding::Text })
            });
            match listed {
                Ok(listed) => files.push(listed),
                // It went between the listing and the reading.
                Err(refusal) if refusal.code == "io::not_found" => {}
                Err(refusal) => unread.push(said(&refusal, lang)),
            }
        }
        let mut borrowed = Vec::new();
        for (place, name) in self.neighbours.sources(DISK) {
            match self.text(&place) {
                Ok((_, text)) => borrowed.push((name, text)),
                Err(refusal) => unread.push(said(&refusal, lang)),
            }
        }
        let name = self.lone.as_ref().map_or_else(|| self.root.file_name(), |name| Path::new(name).file_stem());
        Ok(Listing {
            name: name.unwrap_or_default().display().to_string(),
            place: self.place(),
            files,
            borrowed,
            unread,
        })
    }

    /// A text comes in UTF-8, with `\n` at the end of each line.
    pub(super) fn read(&self, path: &str, tag: &str) -> Fallible<Option<Vec<u8>>> {
        let (place, kind) = self.admit(path)?;
        if !DISK.is_taken(&place) {
            Ok(None)
        } else if kind == Holding::Text {
            self.text(&place).map(|(now, text)| (now == tag).then(|| text.into_bytes()))
        } else {
            self.bytes_if_tagged(&place, kind, tag)
        }
    }

    /// Gives the new tag. A text keeps the encoding and the line endings that its file has.
    pub(super) fn write(&self, path: &str, tag: &str, body: &[u8]) -> Fallible<Option<String>> {
        let _turn = self.writing.lock().unwrap_or_else(PoisonError::into_inner);
        let (place, kind) = self.admit(path)?;
        if tag.is_empty() {
            names::require_distinct(path, &self.paths()?)?;
        }
        if tag.is_empty() && DISK.is_taken(&place) {
            // One that the page was never shown would otherwise be asked for again and again.
            return self.readable_tag(&place, kind).map(|_| None);
        }
        let old = if tag.is_empty() { Some(Vec::new()) } else { self.bytes_if_tagged(&place, kind, tag)? };
        let Some(old) = old else { return Ok(None) };
        let bytes = if kind == Holding::Text { self.encoded(&place, body)? } else { body.to_vec() };
        sgs_disk::create_folder(&self.root, folder_of(path.as_ref()))?;
        if !sgs_disk::replace_if_unchanged(&place, &old, &bytes)? {
            return Ok(None);
        }
        Ok(Some(if kind == Holding::Text { tag_of(&bytes) } else { self.readable_tag(&place, kind)? }))
    }

    pub(super) fn remove(&self, path: &str, tag: &str) -> Fallible<Option<()>> {
        let _turn = self.writing.lock().unwrap_or_else(PoisonError::into_inner);
        let (place, kind) = self.admit(path)?;
        self.bytes_if_tagged(&place, kind, tag)?.map(|_| sgs_disk::remove(&place)).transpose()
    }

    /// Of the files that a pack would hold, from the root.
    fn paths(&self) -> Fallible<Vec<String>> {
        let mut found = match &self.lone {
            None => walk(DISK, &self.root, |_| true)?,
            Some(name) => self.around_lone(name)?,
        };
        found.retain(|path| Holding::of(path).is_some_and(|kind| kind != Holding::Note));
        let bytes: u64 = found.iter().filter_map(|path| sgs_disk::stamp(path).ok()).map(|(length, _)| length).sum();
        if found.len() > MAX_FILES || bytes > MAX_MEGABYTES << 20 {
            let place = self.place();
            return Err(refusal(
                "io::too_large",
                text!(
                    "{place} has more than {MAX_FILES} sources and pictures, or more than {MAX_MEGABYTES} MB of them",
                    "{place} 里的代码和图片超过了 {MAX_FILES} 个，或总共超过了 {MAX_MEGABYTES} MB"
                ),
                text!("Move out what is no part of the pack.", "请把与扩展包无关的文件移走。"),
            ));
        }
        let inside = |path: &PathBuf| {
            let parts = path.strip_prefix(&self.root).unwrap_or(path).iter();
            parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
        };
        Ok(found.iter().map(inside).collect())
    }

    /// The source, its snapshots, its folder of tests, and the pictures that it names.
    fn around_lone(&self, name: &str) -> Fallible<Vec<PathBuf>> {
        let source = self.root.join(name);
        let (tests, text) = (test_folders::folder_for(&source), self.text(&source).unwrap_or_default().1);
        let pictures = text.split('"').filter(|string| matches!(names::judge(string), Ok(Holding::Picture)));
        let own = [name.to_string(), snapshots::path_for(name)].into_iter().chain(pictures.map(String::from));
        let mut found: Vec<_> = own.map(|path| self.root.join(path)).filter(|path| DISK.is_taken(path)).collect();
        if DISK.is_folder(&tests) && !DISK.is_link(&tests) {
            found.extend(walk(DISK, &tests, |_| true)?);
        }
        found.sort();
        found.dedup();
        Ok(found)
    }

    /// Where a file that the page names is, if the page may have it.
    fn admit(&self, path: &str) -> Fallible<(PathBuf, Holding)> {
        let (kind, place) = (names::judge(path)?, self.root.join(path));
        if let Some(link) = place.ancestors().take(path.split('/').count()).find(|step| DISK.is_link(step)) {
            let link = link.strip_prefix(&self.root).unwrap_or(link).display();
            return Err(refusal(
                "io::outside",
                text!("{link} is a link, which the studio does not follow", "{link} 是一个链接，工坊不会顺着它读写"),
                text!("Copy the file itself into the pack.", "请把文件本身复制进来。"),
            ));
        }
        if DISK.is_taken(&place) && !DISK.is_file(&place) {
            let cause = text!("it is a folder or a device", "它是文件夹或设备");
            return Err(unwritable(path.as_ref(), &cause, text!("Choose another name.", "请换一个名字。")));
        }
        match &self.lone {
            Some(name) if !self.goes_with_lone(name, path, kind) => Err(beyond_lone(name, path)),
            _ => Ok((place, kind)),
        }
    }

    fn goes_with_lone(&self, name: &str, path: &str, kind: Holding) -> bool {
        let is_named = || self.text(&self.root.join(name)).is_ok_and(|(_, text)| text.contains(&format!("\"{path}\"")));
        let is_test = Path::new(path).starts_with(test_folders::folder_for(name.as_ref()));
        path == name
            || path == snapshots::path_for(name)
            || is_test && !has_extension(path.as_ref(), "toml")
            || kind == Holding::Picture && is_named()
    }

    /// A picture is not read for it, since the page asks every second.
    fn readable_tag(&self, place: &Path, kind: Holding) -> Fallible<String> {
        if kind == Holding::Text {
            return Ok(self.text(place)?.0);
        }
        let (length, written) = sgs_disk::stamp(place).map_err(|error| unreadable(place, &error))?;
        DISK.read(place, 0).map_err(|error| unreadable(place, &error))?;
        if length > MAX_PICTURE_MEGABYTES << 20 {
            let place = place.display();
            let message =
                text!("{place} is larger than {MAX_PICTURE_MEGABYTES} MB", "{place} 超过了 {MAX_PICTURE_MEGABYTES} MB");
            return Err(refusal("io::too_large", message, text!("Scale it down.", "请把它缩小。")));
        }
        Ok(tag_of(format!("{length} {written:?}").as_bytes()))
    }

    fn bytes_if_tagged(&self, place: &Path, kind: Holding, tag: &str) -> Fallible<Option<Vec<u8>>> {
        if !DISK.is_taken(place) {
            return Ok(None);
        }
        let bytes = files::read_up_to(DISK, place, MAX_PICTURE_MEGABYTES)?;
        let now = if kind == Holding::Text { tag_of(&bytes) } else { self.readable_tag(place, kind)? };
        Ok((now == tag).then_some(bytes))
    }

    /// With its tag first.
    fn text(&self, place: &Path) -> Fallible<(String, String)> {
        let bytes = files::read(DISK, place)?;
        let (tag, mut decoded) = (tag_of(&bytes), self.decoded.lock().unwrap_or_else(PoisonError::into_inner));
        if decoded.get(place).is_none_or(|(known, _)| *known != tag) {
            decoded.insert(place.into(), (tag, files::text_of(place, &bytes)?.text));
        }
        Ok(decoded[place].clone())
    }

    fn encoded(&self, place: &Path, body: &[u8]) -> Fallible<Vec<u8>> {
        let Some(text) = str::from_utf8(body).ok().filter(|text| !text.contains('\0')) else {
            let cause = text!("the text has a character that no text file can hold", "内容里有文本文件存不下的字符");
            return Err(unwritable(place, &cause, text!("Type that line again.", "请重新输入那一行。")));
        };
        let file = SourceFile { path: place.display().to_string(), text: text.replace("\r\n", "\n") };
        Ok(Document::replacing(DISK, &file)?.bytes)
    }
}

fn beyond_lone(name: &str, path: &str) -> Refusal {
    refusal(
        "io::outside",
        text!("only {name} was opened, so {path} cannot be written", "只打开了 {name}，所以不能写入 {path}"),
        text!(
            "Keep everything in {name}, or give it a folder of its own and open that.",
            "请把内容都写在 {name} 里，或把它放进单独的文件夹再打开。"
        ),
    )
}

/// For the page to show.
pub(super) fn said(refusal: &Diagnostic, lang: Lang) -> String {
    format!("{}{}{}", refusal.message.get(lang), lang.pick(". ", "。"), refusal.help.get(lang))
}

fn tag_of(bytes: &[u8]) -> String {
    format!("{:x}-{:x}", bytes.len(), hash(bytes))
}

/// FNV-1a.
fn hash(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xCBF2_9CE4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3))
}
