//! Files that are only in memory, as in a browser.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use super::tree::{Files, Kind};

/// A folder is there for as long as it holds a file. The working folder is the root.
#[derive(Debug, Clone, Default)]
pub struct MemoryFiles(BTreeMap<PathBuf, Vec<u8>>);

impl MemoryFiles {
    pub fn insert(&mut self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) {
        self.0.insert(from_root(path.as_ref()), bytes.into());
    }

    pub fn remove(&mut self, path: impl AsRef<Path>) {
        self.0.remove(&from_root(path.as_ref()));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The rest of the path of each file at or under this one.
    fn under(&self, path: &Path) -> impl Iterator<Item = &Path> {
        let path = from_root(path);
        self.0.range(path.clone()..).map_while(move |(file, _)| file.strip_prefix(&path).ok())
    }
}

fn from_root(path: &Path) -> PathBuf {
    let mut whole = PathBuf::from("/");
    for part in path.components() {
        match part {
            Component::Normal(name) => whole.push(name),
            Component::ParentDir => _ = whole.pop(),
            Component::CurDir | Component::RootDir | Component::Prefix(_) => {}
        }
    }
    whole
}

impl Files for MemoryFiles {
    fn kind(&self, path: &Path) -> io::Result<Kind> {
        match self.under(path).next() {
            Some(rest) if rest.as_os_str().is_empty() => Ok(Kind::File),
            None if from_root(path).parent().is_some() => Err(ErrorKind::NotFound.into()),
            _ => Ok(Kind::Folder),
        }
    }

    fn is_link(&self, _: &Path) -> bool {
        false
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        self.kind(folder)?;
        let names: BTreeSet<_> = self.under(folder).filter_map(|rest| rest.iter().next()).collect();
        Ok(names.into_iter().map(|name| name.display().to_string()).collect())
    }

    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let bytes = self.0.get(&from_root(path)).ok_or(ErrorKind::NotFound)?;
        Ok(bytes[..limit.min(bytes.len() as u64) as usize].to_vec())
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        self.kind(path).map(|_| from_root(path))
    }
}
