//! The disk, as the core reads it.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use sgs_project::files::{Files, Kind};

use super::names::{real, spelled};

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
        let mut bytes = Vec::new();
        File::open(real(path))?.take(limit).read_to_end(&mut bytes).map(|_| bytes)
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(spelled(real(path).canonicalize()?.as_os_str()).into())
    }
}
