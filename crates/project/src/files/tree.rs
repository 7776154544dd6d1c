//! All that the core can ask of the place where files are kept.

use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    /// A device or a pipe.
    Other,
}

/// A tree of files, which is only read. The empty path is the working folder.
pub trait Files: Sync {
    /// Of what a link leads to.
    fn kind(&self, path: &Path) -> io::Result<Kind>;

    fn is_link(&self, path: &Path) -> bool;

    /// The names in a folder, in order.
    fn list(&self, folder: &Path) -> io::Result<Vec<String>>;

    /// No more than the first `limit` bytes, since a device may never end.
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>>;

    /// The path from the root, with no link, `.` or `..` in it.
    fn resolve(&self, path: &Path) -> io::Result<PathBuf>;

    fn is_file(&self, path: &Path) -> bool {
        matches!(self.kind(path), Ok(Kind::File))
    }

    fn is_folder(&self, path: &Path) -> bool {
        matches!(self.kind(path), Ok(Kind::Folder))
    }

    /// Even by a link that leads nowhere.
    fn is_taken(&self, path: &Path) -> bool {
        self.kind(path).is_ok() || self.is_link(path)
    }

    fn is_same(&self, a: &Path, b: &Path) -> bool {
        self.resolve(a).is_ok_and(|a| self.resolve(b).is_ok_and(|b| a == b))
    }
}
