//! The files that the client has open, laid over those on disk and those that ship.
//!
//! A file is known by its absolute path. One that is not on disk is known by its URI, and a shipped one by its
//! relative path.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use gen_lsp_types as lsp;
use sgs_diagnostic::{Fallible, SourceFile};
use sgs_ide::Workspace;
use sgs_project::{files, packs};

use super::positions::{Encoding, Lines};
use super::{projects, uris};
use crate::disk::{self, DISK};

/// The project that shipped files are read in when no other is open.
const SHIPPED: &str = "";

pub struct Document {
    uri: lsp::Uri,
    pub version: i32,
    text: String,
    has_crlf: bool,
    /// Absent for a shipped file, which is only read.
    pub project: Option<String>,
}

#[derive(Default)]
pub struct Documents {
    pub workspace: Workspace,
    pub open: BTreeMap<String, Document>,
    /// The client's workspace folders.
    pub folders: Vec<String>,
    pub encoding: Encoding,
    /// The projects that are loaded for the sake of a search, and have no file open.
    neighbours: BTreeSet<String>,
}

impl Documents {
    pub fn path_of(&self, uri: &lsp::Uri) -> String {
        let Some(path) = uris::path_of(uri.as_ref()) else { return uri.to_string() };
        let shipped = shipped_folder().and_then(|folder| Path::new(&path).strip_prefix(folder).ok());
        shipped.map_or(path.clone(), |inside| inside.display().to_string().replace('\\', "/"))
    }

    /// A shipped file is copied to the cache folder first, so that any editor can open it.
    pub fn uri_of(&self, path: &str) -> Option<lsp::Uri> {
        if let Some(document) = self.open.get(path) {
            return Some(document.uri.clone());
        } else if Path::new(path).is_absolute() {
            return Some(uris::uri_of(path).into());
        }
        let (copy, text) = (shipped_folder()?.join(path), self.workspace.text(path)?);
        if files::read(DISK, &copy).ok().as_deref() != Some(text.as_bytes()) {
            std::fs::create_dir_all(copy.parent()?).ok()?;
            disk::write(&copy, text.as_bytes()).ok()?;
            let mut permissions = copy.metadata().ok()?.permissions();
            permissions.set_readonly(true);
            std::fs::set_permissions(&copy, permissions).ok()?;
        }
        Some(uris::uri_of(&uris::tidy(&copy)).into())
    }

    pub fn lines(&self, path: &str) -> Lines<'_> {
        Lines::new(self.workspace.text(path).unwrap_or_default(), self.encoding)
    }

    /// With the line endings that the file has.
    pub fn as_saved(&self, path: &str, text: &str) -> String {
        let has_crlf = self.open.get(path).is_some_and(|document| document.has_crlf);
        if has_crlf { text.replace('\n', "\r\n") } else { text.to_string() }
    }

    /// Returns its path. It is in the workspace once its project has been loaded.
    pub fn add(&mut self, item: lsp::TextDocumentItem) -> String {
        let path = self.path_of(&item.uri);
        let is_shipped = !Path::new(&path).is_absolute() && uris::path_of(item.uri.as_ref()).is_some();
        let project = (!is_shipped).then(|| projects::root_of(&path).unwrap_or_else(|| path.clone()));
        if is_shipped {
            self.workspace.set_project(SHIPPED, packs::shipped(false));
        }
        let (text, has_crlf) = (with_line_feeds(&item.text), item.text.contains("\r\n"));
        self.open.insert(path.clone(), Document { uri: item.uri, version: item.version, text, has_crlf, project });
        path
    }

    pub fn change(&mut self, path: &str, version: i32, changes: Vec<lsp::TextDocumentContentChangeEvent>) {
        use lsp::TextDocumentContentChangeEvent::*;
        let Some(document) = self.open.get_mut(path).filter(|document| document.project.is_some()) else { return };
        for change in changes {
            match change {
                TextDocumentContentChangeWholeDocument(whole) => {
                    (document.text, document.has_crlf) = (with_line_feeds(&whole.text), whole.text.contains("\r\n"));
                }
                TextDocumentContentChangePartial(part) => {
                    let range = Lines::new(&document.text, self.encoding).offsets(part.range);
                    document.text.replace_range(range, &with_line_feeds(&part.text));
                }
            }
        }
        document.version = version;
        self.workspace.set_text(path, &document.text);
    }

    /// Those that have a file open.
    pub fn open_projects(&self) -> BTreeSet<String> {
        self.open.values().filter_map(|document| document.project.clone()).collect()
    }

    /// Moves each open file to the pack that it is in now, and drops the projects that are left with none.
    pub fn regroup(&mut self, before: &BTreeSet<String>) {
        for (path, document) in self.open.iter_mut().filter(|(_, document)| document.project.is_some()) {
            document.project = Some(projects::root_of(path).unwrap_or_else(|| path.clone()));
        }
        let gone: BTreeSet<String> = before.union(&std::mem::take(&mut self.neighbours)).cloned().collect();
        gone.difference(&self.open_projects()).for_each(|project| self.workspace.remove_project(project));
    }

    /// Reads a project from disk again. If that fails, its open files still make a pack between them.
    pub fn load(&mut self, project: &str) -> Fallible<()> {
        let members = self.open.iter().filter(|(_, document)| document.project.as_deref() == Some(project));
        let mut members =
            members.map(|(path, document)| SourceFile { path: path.clone(), text: document.text.clone() });
        let read = if self.open.contains_key(project) { Ok(None) } else { projects::of_pack(project).map(Some) };
        let (packs, outcome) = match read {
            Ok(packs) => (packs, Ok(())),
            Err(failure) => (None, Err(failure)),
        };
        let Some(mut packs) = packs.or_else(|| members.next().map(projects::lone)) else { return outcome };
        for file in members.filter(|file| files::has_extension(Path::new(&file.path), "sgs")) {
            // It may not have been saved yet.
            if packs[0].files.iter().all(|other| other.path != file.path) {
                packs[0].files.push(file);
            }
        }
        for file in packs.iter_mut().flat_map(|pack| pack.files.iter_mut().chain(&mut pack.manifest)) {
            if let Some(document) = self.open.get(&file.path).filter(|document| document.project.is_some()) {
                file.text.clone_from(&document.text);
            }
        }
        self.workspace.set_project(project, packs);
        outcome
    }

    /// Reads the packs of the workspace folders, and those beside an open one that depend on it or that it depends on.
    pub fn load_neighbours(&mut self) -> Fallible<()> {
        let open = self.open_projects();
        let mut roots: BTreeSet<String> = self.folders.iter().flat_map(|folder| projects::under(folder)).collect();
        for root in open.iter().filter(|root| !self.open.contains_key(*root)) {
            let own = projects::of_pack(root).unwrap_or_default();
            let is_related = |other: &String| {
                projects::is_among(other, &own)
                    || projects::of_pack(other).is_ok_and(|packs| projects::is_among(root, &packs))
            };
            roots.extend(projects::beside(root).iter().map(|other| uris::tidy(other)).filter(is_related));
        }
        self.neighbours.extend(roots.difference(&open).cloned());
        roots.union(&open).map(|project| self.load(project)).fold(Ok(()), Result::and)
    }
}

fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Named after what is shipped, so that two versions of `sgs` do not rewrite each other's copies.
fn shipped_folder() -> Option<&'static Path> {
    static FOLDER: std::sync::LazyLock<Option<PathBuf>> = std::sync::LazyLock::new(|| {
        let variable = if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_CACHE_HOME" };
        let named = std::env::var_os(variable).map(PathBuf::from).filter(|folder| folder.is_absolute());
        let cache = named.or_else(|| Some(std::env::home_dir()?.join(".cache")))?;
        let mut hasher = DefaultHasher::new();
        (sgs_compiler::PRELUDE, sgs_cards::FILES).hash(&mut hasher);
        Some(uris::tidy(&cache.join("sgs").join(format!("shipped-{:016x}", hasher.finish()))).into())
    });
    FOLDER.as_deref()
}
