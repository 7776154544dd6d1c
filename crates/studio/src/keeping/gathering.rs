//! From a tree of files to packs that each stand alone: a pack at the root, and those that it needs inside it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use sgs_compiler::Manifest;
use sgs_diagnostic::{Fallible, SourceFile, Text, text};
use sgs_project::files::{self, Files, Holding, folder_of, has_extension, walk};
use sgs_project::folders::{is_manifest, no_sources};

use super::{WholePack, manifests};
use crate::bytes::{Bytes, WholeFile};

const MAX_PACKS: usize = 100;

struct Found {
    root: PathBuf,
    manifest: Option<Manifest>,
}

impl Found {
    fn needs(&self, other: &Self) -> bool {
        let both = self.manifest.as_ref().zip(other.manifest.as_ref());
        self.root != other.root && both.is_some_and(|(own, other)| own.dependencies.contains_key(&other.name))
    }
}

/// `name` is for one that has no manifest to name it.
pub(super) fn packs(files: &dyn Files, folder: &Path, name: &str, notes: &mut Vec<Text>) -> Fallible<Vec<WholePack>> {
    let paths = walk(files, folder, |_| true)?;
    let found = |root: &Path| Found { root: root.into(), manifest: manifests::at(files, root).map(|(_, it)| it) };
    let all: Vec<Found> = paths.iter().filter(|path| is_manifest(path)).map(|path| found(folder_of(path))).collect();
    let is_loose = |path: &PathBuf| has_extension(path, "sgs") && !all.iter().any(|pack| path.starts_with(&pack.root));
    let is_main = |pack: &&Found| {
        !all.iter().any(|other| other.needs(pack) || other.root != pack.root && pack.root.starts_with(&other.root))
    };
    let mains: Vec<&Found> = all.iter().take(MAX_PACKS).filter(is_main).collect();
    if all.is_empty() && !paths.iter().any(is_loose) {
        return Err(no_sources(folder));
    }
    // What cannot be told apart into packs is opened as it lies.
    if paths.iter().any(is_loose) || mains.is_empty() || all.len() > MAX_PACKS {
        let whole = Found { root: common_folder(&paths), manifest: None };
        return Ok(vec![gather(files, &paths, &[&whole], name, notes)?]);
    }
    let is_beside = |path: &&PathBuf| !all.iter().any(|pack| path.starts_with(&pack.root));
    for path in paths.iter().filter(is_beside).map(|path| path.strip_prefix(folder).unwrap_or(path).display()) {
        notes.push(text!("left out, since it is in no pack: {path}", "不在扩展包的文件夹里，没有收入：{path}"));
    }
    mains.into_iter().map(|main| gather(files, &paths, &with_needed(main, &all), name, notes)).collect()
}

pub(super) fn common_folder(paths: &[PathBuf]) -> PathBuf {
    let mut folders = paths.iter().take(1).flat_map(|path| path.ancestors().skip(1));
    folders.find(|folder| paths.iter().all(|path| path.starts_with(folder))).unwrap_or(Path::new("")).into()
}

fn with_needed<'f>(main: &'f Found, all: &'f [Found]) -> Vec<&'f Found> {
    let (mut packs, mut next) = (vec![main], 0);
    while let Some(&pack) = packs.get(next) {
        for other in all.iter().filter(|other| pack.needs(other)) {
            let is_known = packs.iter().any(|known| name_of(known) == name_of(other));
            packs.extend((!is_known).then_some(other));
        }
        next += 1;
    }
    packs
}

fn name_of(pack: &Found) -> Option<&str> {
    pack.manifest.as_ref().map(|manifest| manifest.name.as_str())
}

/// The first of the packs is the one at the root.
fn gather(
    files: &dyn Files,
    paths: &[PathBuf],
    packs: &[&Found],
    name: &str,
    notes: &mut Vec<Text>,
) -> Fallible<WholePack> {
    let main = packs[0];
    let place = |pack: &Found| match pack.root.strip_prefix(&main.root) {
        Ok(inside) => inside.to_path_buf(),
        Err(_) => {
            let mut place = name_of(pack).unwrap_or_default().to_string();
            while files.is_taken(&main.root.join(&place)) {
                place.push('_');
            }
            place.into()
        }
    };
    let mut whole = BTreeMap::new();
    for path in paths {
        let Some(&pack) = packs.iter().filter(|pack| path.starts_with(&pack.root)).max_by_key(|pack| &pack.root) else {
            continue;
        };
        let inside = path.strip_prefix(&pack.root).unwrap_or(path);
        let new = place(pack).join(inside).display().to_string();
        let file = match (Holding::of(path), new.clone()) {
            (Some(Holding::Text), path_inside) => {
                let mut text = files::read_text(files, path)?.text;
                if is_manifest(path) && folder_of(path) == pack.root {
                    for other in packs.iter().filter(|other| pack.needs(other)) {
                        let way = "../".repeat(place(pack).iter().count()) + &place(other).display().to_string();
                        text = manifests::with_path(&text, name_of(other).unwrap_or_default(), &way);
                    }
                }
                SourceFile { path: path_inside, text }.into()
            }
            (Some(Holding::Note), path_inside) => match files::read_text(files, path) {
                Ok(note) => SourceFile { path: path_inside, ..note }.into(),
                Err(refusal) => {
                    let why = &refusal.message;
                    notes.push(text!("left out: {why}", "没有收入：{why}"; why));
                    continue;
                }
            },
            (_, path_inside) => {
                let bytes = files.read(path, u64::MAX).map_err(|error| files::unreadable(path, &error))?;
                WholeFile::Binary { path: path_inside, bytes: Bytes(bytes) }
            }
        };
        whole.insert(new, file);
    }
    Ok(WholePack { name: name_of(main).unwrap_or(name).into(), files: whole.into_values().collect() })
}
