//! The disk, as the core reads it.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sgs_project::files::{Files, Kind};

use crate::held;
use crate::long_paths::unprefixed;
use crate::names::{real, spelled};

pub const DISK: &dyn Files = &Disk;

struct Disk;

impl Files for Disk {
    fn kind(&self, path: &Path) -> io::Result<Kind> {
        Ok(match real(path).metadata()? {
            metadata if metadata.is_file() => Kind::File,
            metadata if metadata.is_dir() => Kind::Folder,
            _ => Kind::Other,
        })
    }

    fn is_link(&self, path: &Path) -> bool {
        real(path).is_symlink()
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let names = real(folder).read_dir()?.map(|entry| Ok(spelled(&entry?.file_name())));
        let mut names = names.collect::<io::Result<Vec<_>>>()?;
        names.sort();
        Ok(names)
    }

    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        held::reading(|| {
            let mut bytes = Vec::new();
            File::open(real(path))?.take(limit).read_to_end(&mut bytes).map(|_| bytes)
        })
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(unprefixed(&spelled(final_path(&real(path))?.as_os_str())).into())
    }
}

/// The drivers of some RAM disks and shared folders cannot tell it, and nor can Wine for a long path. What is no link
/// is then in the place that its folder is.
fn final_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|error| {
        if !cfg!(windows) || !path.exists() || path.is_symlink() {
            return Err(error);
        }
        let whole = std::path::absolute(path)?;
        match whole.parent().zip(whole.file_name()) {
            Some((folder, name)) => Ok(final_path(folder)?.join(name)),
            None => Ok(whole),
        }
    })
}

/// Its length, and when it was last written.
pub fn stamp(path: &Path) -> io::Result<(u64, SystemTime)> {
    let metadata = real(path).symlink_metadata()?;
    Ok((metadata.len(), metadata.modified()?))
}
