//! What a path stands for, read and not yet compiled.
//!
//! Invariant: only the user names a subject. Nothing that is written in a test, a bundle or a saved game is ever opened
//! as a path, and a subject's own tests are not run, so nothing is saved beside it.

use std::path::{Component, Path, PathBuf};

use sgs_diagnostic::{Fallible, SourceFile, refusal, text};
use sgs_runtime::program::bundle::{self, Bundle, PackSource};
use sgs_runtime::replay::Saved;

use crate::files::{self, Files, Kind, folder_of, has_extension};
use crate::packs::{self, name_of};
use crate::{archive, folders, test_folders};

#[derive(Debug, Clone, PartialEq)]
pub enum Input {
    Shipped,
    Own(OwnPacks),
    Bundle { path: PathBuf, bytes: Vec<u8> },
}

/// Packs that are compiled together with the shipped ones.
#[derive(Debug, Clone, PartialEq)]
pub struct OwnPacks {
    pub packs: Vec<PackSource>,
    /// Whether their paths lead to files, beside which snapshots can be saved.
    pub in_files: bool,
    /// The one file of a pack that was named, if it was only one.
    pub focus: Option<String>,
}

impl Input {
    /// With no path, it is the pack that contains the working folder, or else the shipped packs.
    pub fn read(files: &dyn Files, path: Option<&Path>) -> Fallible<Self> {
        let Some(path) = path else {
            let root = folders::enclosing_pack(files, Path::new(""));
            return root.map_or(Ok(Self::Shipped), |root| Ok(Self::of(folders::packs_in(files, &root)?, None)));
        };
        if files.kind(path).map_err(|error| files::unreadable(path, &error))? == Kind::Folder {
            let root = folders::enclosing_pack(files, path).unwrap_or_else(|| path.to_path_buf());
            return Self::in_folder(files, &root, folders::packs_in(files, &root)?, &[]);
        }
        match folders::enclosing_pack(files, folder_of(path)) {
            _ if has_extension(path, "sgsb") => {
                Ok(Self::Bundle { path: path.into(), bytes: files::read(files, path)? })
            }
            _ if has_extension(path, "zip") => {
                let packs = folders::packs_in(&archive::read(files, path)?.files, path)?;
                Ok(Self::Own(OwnPacks { packs, in_files: false, focus: None }))
            }
            Some(root) if has_extension(path, "sgs") || folders::is_manifest(path) => {
                let packs = folders::packs_in(files, &root)?;
                let mut paths = packs.iter().flat_map(|pack| &pack.files).map(|file| &file.path);
                let focus = paths.find(|other| files.is_same(other.as_ref(), path)).cloned();
                Ok(Self::of(packs, focus))
            }
            None if has_extension(path, "sgs") => {
                Self::in_folder(files, folder_of(path), vec![folders::lone_file(files, path)?], &[])
            }
            _ => {
                let path = path.display();
                Err(refusal(
                    "io::file_type",
                    text!("{path} is not a kind of file that sgs reads", "sgs 不能读取 {path} 这种文件"),
                    text!(
                        "Name a .sgs file, a folder, a .zip or a .sgsb bundle.",
                        "请指定 .sgs 文件、文件夹、.zip 压缩包或 .sgsb 打包文件。"
                    ),
                ))
            }
        }
    }

    /// Also the tests in the folder that is named after the path, and the `subjects` that tests are about: files,
    /// folders, bundles or saved games.
    pub fn read_for_tests(files: &dyn Files, path: Option<&Path>, subjects: &[PathBuf]) -> Fallible<Self> {
        let input = Self::read(files, path)?;
        // In a pack, that folder has been read like any other.
        let is_outside = |folder: &PathBuf| {
            let is_owned = test_folders::owner_of(files, folder).is_some();
            is_owned
                && files.is_folder(folder)
                && !files.is_link(folder)
                && folders::enclosing_pack(files, folder).is_none()
        };
        let folder = path.map(test_folders::folder_for).filter(is_outside);
        if folder.is_none() && subjects.is_empty() {
            return Ok(input);
        }
        let mut own = input.into_own()?;
        if let Some(folder) = folder {
            let tests = folders::loose_files(files, &folder)?;
            match own.packs.iter_mut().find(|pack| pack.manifest.is_none()) {
                Some(loose) => {
                    loose.files.extend(tests.files);
                    loose.snapshots.extend(tests.snapshots);
                }
                None => own.packs.push(tests),
            }
        }
        own.packs = joined(files, own.packs, subjects)?;
        Ok(Self::Own(own))
    }

    /// Packs that were read from this folder, with the file that it is named after if they are loose files.
    pub(crate) fn in_folder(
        files: &dyn Files,
        folder: &Path,
        packs: Vec<PackSource>,
        subjects: &[PathBuf],
    ) -> Fallible<Self> {
        let owner = test_folders::owner_of(files, folder).filter(|_| packs.iter().all(|pack| pack.manifest.is_none()));
        Ok(Self::of(joined(files, packs, subjects.iter().chain(&owner))?, None))
    }

    fn of(packs: Vec<PackSource>, focus: Option<String>) -> Self {
        Self::Own(OwnPacks { packs, in_files: true, focus })
    }

    fn into_own(self) -> Fallible<OwnPacks> {
        let packs = match self {
            Self::Own(own) => return Ok(own),
            Self::Shipped => packs::shipped(true),
            Self::Bundle { path, bytes } => decode_bundle(&path, &bytes)?.sources,
        };
        Ok(OwnPacks { packs, in_files: false, focus: None })
    }
}

pub(crate) fn decode_bundle(path: &Path, bytes: &[u8]) -> Fallible<Bundle> {
    bundle::decode(bytes).map_err(|error| error.explain(&path.display().to_string()).into())
}

/// `name` is what messages call the file.
pub fn read_replay(name: &str, bytes: &[u8]) -> Fallible<Saved> {
    Saved::from_bytes(bytes).map_err(|error| error.explain(name).into())
}

fn joined<'a>(
    files: &dyn Files,
    mut packs: Vec<PackSource>,
    subjects: impl IntoIterator<Item = &'a PathBuf>,
) -> Fallible<Vec<PackSource>> {
    for subject in subjects {
        for mut pack in read_subject(files, subject)? {
            match packs.iter_mut().find(|known| name_of(known) == name_of(&pack)) {
                None => packs.push(PackSource { selected: false, snapshots: Vec::new(), ..pack }),
                // Loose files are all one pack.
                Some(known) if known.manifest.is_none() => {
                    let is_same = |a: &SourceFile, b: &SourceFile| files.is_same(a.path.as_ref(), b.path.as_ref());
                    pack.files.retain(|file| !known.files.iter().any(|other| is_same(file, other)));
                    known.files.extend(pack.files.iter().map(test_folders::without_tests));
                }
                Some(_) => {}
            }
        }
    }
    Ok(packs)
}

fn read_subject(files: &dyn Files, path: &Path) -> Fallible<Vec<PackSource>> {
    let mut packs = if has_extension(path, "sgsr") {
        read_replay(&path.display().to_string(), &files::read(files, path)?)?.sources()
    } else {
        let own = Input::read(files, Some(path))?.into_own()?;
        if own.in_files || archive::is_archive(files, path) {
            return Ok(own.packs);
        }
        own.packs
    };
    // A path that runs through a file leads nowhere.
    for file in packs.iter_mut().flat_map(|pack| pack.files.iter_mut().chain(&mut pack.manifest)) {
        let names = Path::new(&file.path).components().filter(|part| matches!(part, Component::Normal(_)));
        file.path = files::with_slashes(&path.components().chain(names).collect::<PathBuf>());
    }
    Ok(packs)
}
