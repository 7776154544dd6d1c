//! The project that a command's path names.

use std::path::Path;

use sgs_diagnostic::{Fallible, text};
use sgs_project::files::MemoryFiles;
use sgs_project::{Input, Project, archive, folders};
use sgs_text_rules::TextRules;

use crate::console::Console;
use crate::disk::DISK;
use crate::failure::Failure;
use crate::flags::{Source, Subjects};

pub fn open(source: &Source, console: &Console) -> Fallible<Project> {
    note_loose_files(source, console);
    Project::open(DISK, source.path.as_deref(), Default::default())
}

/// For a path that a flag gives.
pub fn open_at(path: &Path) -> Fallible<Project> {
    Project::open(DISK, Some(path), Default::default())
}

/// The files in the zip that the path names, if it names one. A pack's pictures are then among them.
pub fn unzipped(source: &Source) -> Fallible<Option<MemoryFiles>> {
    let zip = source.path.as_deref().filter(|path| archive::is_archive(DISK, path));
    zip.map(|path| Ok(archive::read(DISK, path)?.files)).transpose()
}

pub fn read_for_tests(source: &Source, subjects: &Subjects) -> Fallible<Input> {
    Input::read_for_tests(DISK, source.path.as_deref(), &subjects.with)
}

pub fn note_loose_files(source: &Source, console: &Console) {
    if source.path.is_none() && folders::has_only_loose_files(DISK, Path::new(".")) {
        console.note(&text!(
            "There is no pack.toml here, so this uses the shipped packs. For the files in this folder, add `.` as the path.",
            "这里没有 pack.toml，所以使用的是内置扩展包。若要处理这个文件夹里的文件，请加上路径 `.`。"
        ));
    }
}

pub fn text_rules<'p>(project: &'p Project, console: &Console) -> Result<TextRules<'p>, Failure> {
    console.program(project)?;
    TextRules::of(&project.compilation).ok_or(Failure::Reported)
}
