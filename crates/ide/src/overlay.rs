//! The open documents, laid over the files that are saved.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use sgs_project::Files;
use sgs_project::files::Kind;

/// A document may never have been saved, and its folder may not be there either.
pub(crate) struct Overlay<'a> {
    pub saved: &'a dyn Files,
    pub open: BTreeMap<&'a Path, &'a str>,
}

impl Overlay<'_> {
    /// The rest of the path of each document at or under this one.
    fn under(&self, path: &Path) -> impl Iterator<Item = &Path> {
        self.open.keys().filter_map(move |document| document.strip_prefix(path).ok())
    }
}

impl Files for Overlay<'_> {
    fn kind(&self, path: &Path) -> io::Result<Kind> {
        match self.under(path).next() {
            Some(rest) if rest.as_os_str().is_empty() => Ok(Kind::File),
            Some(_) => Ok(Kind::Folder),
            None => self.saved.kind(path),
        }
    }

    fn is_link(&self, path: &Path) -> bool {
        self.saved.is_link(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let open = self.under(folder).filter_map(|rest| rest.iter().next());
        let mut names: BTreeSet<String> = open.map(|name| name.display().to_string()).collect();
        match self.saved.list(folder) {
            Ok(saved) => names.extend(saved),
            Err(error) if names.is_empty() || error.kind() != io::ErrorKind::NotFound => return Err(error),
            Err(_) => {}
        }
        Ok(names.into_iter().collect())
    }

    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        match self.open.get(path) {
            Some(text) => Ok(text.as_bytes()[..limit.min(text.len() as u64) as usize].to_vec()),
            None => self.saved.read(path, limit),
        }
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        self.saved.resolve(path).or_else(|error| self.under(path).next().map(|_| path.into()).ok_or(error))
    }
}
