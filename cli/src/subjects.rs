//! What tests are about, when they lie outside any pack: a file, a folder, a bundle or a saved game.
//!
//! Invariant: only the command line names a subject. Nothing that is written in a test, a bundle or a saved game is
//! ever opened as a path, and a subject's own tests are not run, so nothing is saved beside it.

use std::path::{Component, Path, PathBuf};

use sgs_compiler::Options;
use sgs_diagnostic::{FileId, SourceFile};
use sgs_dsl::Tests;
use sgs_runtime::program::bundle::PackSource;

use crate::Failure;
use crate::commands::replay;
use crate::files::has_extension;
use crate::language::help;
use crate::project::Project;
use crate::sources::{self, name_of};

const FOLDER_ENDING: &str = "tests";

#[derive(Debug, clap::Args)]
pub struct Subjects {
    #[arg(long, value_name = "PATH", help = help(
        "Load this too, for tests that lie outside it: a file, a folder, a bundle or a saved game",
        "同时载入它，供放在它外面的测试使用：文件、文件夹、打包文件或保存的对局",
    ))]
    pub with: Vec<PathBuf>,
}

/// `mine.sgs.tests` for `mine.sgs`. The tests in that folder see the file without being told.
pub fn folder_for(file: &Path) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push(format!(".{FOLDER_ENDING}"));
    name.into()
}

/// The file that this folder of tests is named after. A link could lead anywhere, so it does not count.
pub fn owner_of(folder: &Path) -> Option<PathBuf> {
    let folder =
        if folder.file_name().is_some() { folder.into() } else { Path::new(".").join(folder).canonicalize().ok()? };
    let file = folder.with_extension("");
    let is_source = has_extension(&file, "sgs") || has_extension(&file, "sgsb");
    let is_there = file.symlink_metadata().is_ok_and(|metadata| metadata.is_file());
    (has_extension(&folder, FOLDER_ENDING) && is_source && is_there).then_some(file)
}

impl Project {
    /// Packs that were read from this folder, with the file that it is named after if it is in no pack.
    pub(crate) fn in_folder(
        folder: &Path,
        own: Vec<PackSource>,
        with: &[PathBuf],
        options: Options,
    ) -> Result<Self, Failure> {
        let owner = owner_of(folder).filter(|_| own.iter().all(|pack| pack.manifest.is_none()));
        Ok(Self::with_shipped(joined(own, with.iter().chain(&owner))?, options))
    }

    pub(crate) fn joined_by(self, subjects: &Subjects, options: Options) -> Result<Self, Failure> {
        if subjects.with.is_empty() {
            return Ok(self);
        }
        let own = joined(without_shipped(self.sources), &subjects.with)?;
        Ok(Self { focus: self.focus, on_disk: self.on_disk, ..Self::with_shipped(own, options) })
    }
}

pub fn without_shipped(mut packs: Vec<PackSource>) -> Vec<PackSource> {
    let shipped = sources::shipped(false);
    packs.retain(|pack| !shipped.contains(pack));
    packs
}

fn joined<'a>(
    mut packs: Vec<PackSource>,
    subjects: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<Vec<PackSource>, Failure> {
    for subject in subjects {
        for mut pack in read(subject)? {
            match packs.iter_mut().find(|known| name_of(known) == name_of(&pack)) {
                None => packs.push(PackSource { selected: false, snapshots: Vec::new(), ..pack }),
                // Loose files are all one pack.
                Some(known) if known.manifest.is_none() => {
                    let is_same =
                        |a: &SourceFile, b: &SourceFile| sources::is_same_file(a.path.as_ref(), b.path.as_ref());
                    pack.files.retain(|file| !known.files.iter().any(|other| is_same(file, other)));
                    known.files.extend(pack.files.iter().map(without_tests));
                }
                Some(_) => {}
            }
        }
    }
    Ok(packs)
}

fn read(path: &Path) -> Result<Vec<PackSource>, Failure> {
    let mut packs = if has_extension(path, replay::EXTENSION) {
        replay::read(path)?.sources()
    } else {
        let project = Project::open(Some(path), Options::default())?;
        if project.on_disk {
            return Ok(without_shipped(project.sources));
        }
        project.sources
    };
    // A path that runs through a file leads nowhere.
    for file in packs.iter_mut().flat_map(|pack| pack.files.iter_mut().chain(&mut pack.manifest)) {
        let names = Path::new(&file.path).components().filter(|part| matches!(part, Component::Normal(_)));
        file.path = path.components().chain(names).collect::<PathBuf>().display().to_string();
    }
    Ok(packs)
}

/// Everything else keeps its line.
pub fn without_tests(file: &SourceFile) -> SourceFile {
    let kept = sgs_dsl::definition_ranges(&file.text).into_iter().map(|range| {
        let part = &file.text[range];
        let parsed = sgs_dsl::parse(FileId(0), part, Tests::Skip);
        let is_test = parsed.definitions.is_empty() && parsed.diagnostics.is_empty();
        if is_test { part.matches('\n').collect() } else { part.to_string() }
    });
    SourceFile { path: file.path.clone(), text: kept.collect() }
}
