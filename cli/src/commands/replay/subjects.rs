//! A file of tests that lies outside any pack can say what it tests, in a first line such as `// tests: ../mine.sgs`.

use std::path::{Component, Path, PathBuf};

use sgs_compiler::Options;
use sgs_diagnostic::SourceFile;
use sgs_runtime::program::bundle::{self, PackSource};

use super::storage;
use crate::files::{self, has_extension};
use crate::project::Project;
use crate::{Failure, sources};

const MARK: &str = "// tests:";

/// The line by which `file` names `subject`.
pub fn line(file: &Path, subject: &Path) -> String {
    let (from, to) = (resolved(file.parent().unwrap_or(Path::new(""))), resolved(subject));
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    // On another drive there is no way up and over.
    let path: PathBuf = if shared == 0 { to.clone() } else { up.chain(to.components().skip(shared)).collect() };
    let path = if path.as_os_str().is_empty() { ".".into() } else { path.display().to_string() };
    format!("{MARK} {}\n", if shared == 0 { path } else { path.replace(std::path::MAIN_SEPARATOR, "/") })
}

fn resolved(path: &Path) -> PathBuf {
    Path::new(".").join(path).canonicalize().unwrap_or_else(|_| path.to_path_buf())
}

/// These packs, and whatever their loose files say that they test.
pub fn with_subjects(mut packs: Vec<PackSource>) -> Result<Vec<PackSource>, Failure> {
    let loose = packs.iter().filter(|pack| pack.manifest.is_none()).flat_map(|pack| &pack.files);
    let mut named: Vec<PathBuf> = loose.flat_map(subjects_of).collect();
    named.dedup();
    let name_of = |pack: &PackSource| sources::manifest_of(pack).map(|manifest| manifest.name);
    for path in named {
        for pack in read(&path)? {
            match packs.iter_mut().find(|known| name_of(known) == name_of(&pack)) {
                None => packs.push(PackSource { selected: false, ..pack }),
                Some(known) if known.manifest.is_none() => {
                    // Definitions keep their order, which the deal depends on.
                    let is_new = |file: &SourceFile| {
                        !known
                            .files
                            .iter()
                            .any(|other| sources::is_same_file(Path::new(&other.path), Path::new(&file.path)))
                    };
                    let new: Vec<SourceFile> = pack.files.into_iter().filter(is_new).collect();
                    known.files.extend(new);
                    known.snapshots.extend(pack.snapshots);
                }
                Some(_) => {}
            }
        }
    }
    Ok(packs)
}

fn subjects_of(file: &SourceFile) -> impl Iterator<Item = PathBuf> {
    let folder = Path::new(&file.path).parent().unwrap_or(Path::new(""));
    file.text.lines().map_while(|line| line.strip_prefix(MARK)).map(|path| folder.join(path.trim()))
}

fn read(path: &Path) -> Result<Vec<PackSource>, Failure> {
    if has_extension(path, storage::EXTENSION) {
        return Ok(storage::read(path)?.sources());
    }
    if has_extension(path, "sgsb") {
        return bundle::decode(&files::read(path)?).map(|bundle| bundle.sources).map_err(|error| {
            let (code, message, help) = error.explain(&path.display().to_string());
            Failure::unusable(code, message, help)
        });
    }
    let folder = if path.is_dir() { path } else { path.parent().unwrap_or(Path::new("")) };
    match sources::enclosing_pack(folder).filter(|_| path.exists()) {
        Some(root) => sources::in_folder(&root),
        None if path.is_dir() => sources::in_folder(path),
        None => Ok(vec![sources::lone_file(path)?]),
    }
}

impl Project {
    /// A file that is in no pack.
    pub fn lone(own: PackSource, options: Options) -> Result<Self, Failure> {
        let focus = own.files.first().filter(|file| subjects_of(file).next().is_some()).map(|file| file.path.clone());
        Ok(Self { focus, ..Self::with_shipped(with_subjects(vec![own])?, options) })
    }
}
