//! Which packs on disk a file is compiled with.

use std::path::{Path, PathBuf};

use sgs_diagnostic::{Fallible, SourceFile};
use sgs_project::packs::{manifest_of, name_of, shipped_beside};
use sgs_project::{files, folders};
use sgs_runtime::program::bundle::PackSource;
use walkdir::WalkDir;

use super::uris::tidy;
use crate::disk::DISK;

/// How far below a workspace folder packs are looked for.
const MAX_DEPTH: usize = 4;

/// The folder of the pack that has this file.
pub fn root_of(path: &str) -> Option<String> {
    let folder = Path::new(path).parent().filter(|folder| folder.is_absolute())?;
    folder.ancestors().find(|folder| is_pack(folder)).map(tidy)
}

pub fn lone(file: SourceFile) -> Vec<PackSource> {
    with_shipped(vec![PackSource { files: vec![file], selected: true, ..PackSource::default() }])
}

/// The pack in this folder, which comes first, with all that it needs. A dependency with no path is the pack of that
/// name beside it if there is one, as when a folder of packs is checked.
pub fn of_pack(root: &str) -> Fallible<Vec<PackSource>> {
    let (mut packs, mut next) = (folders::packs_in(DISK, Path::new(root))?, 0);
    let beside: Vec<(String, PathBuf)> =
        beside(root).into_iter().filter_map(|root| Some((name_at(&root)?, root))).collect();
    while let Some(pack) = packs.get(next) {
        for needed in manifest_of(pack).into_iter().flat_map(|manifest| manifest.dependencies.into_keys()) {
            // A copy that is kept as a backup has the same name, in a folder with a longer one.
            let nearest =
                beside.iter().filter(|(name, _)| *name == needed).min_by_key(|(_, root)| root.as_os_str().len());
            let Some((_, root)) = nearest.filter(|_| !has_pack(&packs, &needed)) else { continue };
            for found in folders::packs_in(DISK, root)? {
                if name_of(&found).is_some_and(|name| !has_pack(&packs, &name)) {
                    packs.push(PackSource { selected: false, ..found });
                }
            }
        }
        next += 1;
    }
    for file in packs.iter_mut().flat_map(|pack| pack.files.iter_mut().chain(&mut pack.manifest)) {
        file.path = tidy(Path::new(&file.path));
    }
    Ok(with_shipped(packs))
}

/// The other packs in the same folder as this one.
pub fn beside(root: &str) -> Vec<PathBuf> {
    let folders = Path::new(root).parent().and_then(|parent| parent.read_dir().ok()).into_iter().flatten().flatten();
    let mut roots: Vec<PathBuf> = folders.map(|entry| entry.path()).collect();
    roots.retain(|other| other != Path::new(root) && is_pack(other));
    roots.sort();
    roots
}

/// The folders of the packs in or under a folder.
pub fn under(folder: &str) -> Vec<String> {
    let is_clutter = |name: &str| name.starts_with('.') || ["target", "node_modules", "__MACOSX"].contains(&name);
    let entries = WalkDir::new(folder).max_depth(MAX_DEPTH).into_iter().filter_entry(|entry| {
        entry.depth() == 0 || entry.file_type().is_dir() && !is_clutter(&entry.file_name().to_string_lossy())
    });
    entries.flatten().filter(|entry| is_pack(entry.path())).map(|entry| tidy(entry.path())).collect()
}

/// Whether the pack in this folder is among these.
pub fn is_among(root: &str, packs: &[PackSource]) -> bool {
    packs
        .iter()
        .flat_map(|pack| &pack.manifest)
        .any(|manifest| Path::new(&manifest.path).parent() == Some(Path::new(root)))
}

fn is_pack(folder: &Path) -> bool {
    folders::manifest_in(DISK, folder).is_some()
}

fn with_shipped(mut packs: Vec<PackSource>) -> Vec<PackSource> {
    packs.extend(shipped_beside(&packs));
    packs
}

fn has_pack(packs: &[PackSource], name: &str) -> bool {
    packs.iter().any(|pack| name_of(pack).is_some_and(|other| other == name))
}

fn name_at(root: &Path) -> Option<String> {
    name_of(&PackSource {
        manifest: files::read_text(DISK, &folders::manifest_in(DISK, root)?).ok(),
        ..PackSource::default()
    })
}
