//! `mine.sgs.tests`: tests that see the file that their folder is named after, without being told.

use std::path::{Path, PathBuf};

use sgs_diagnostic::SourceFile;

use crate::files::{Files, has_extension};

const FOLDER_ENDING: &str = "tests";

pub fn folder_for(file: &Path) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push(format!(".{FOLDER_ENDING}"));
    name.into()
}

/// The file that this folder of tests is named after. A link could lead anywhere, so it does not count.
pub fn owner_of(files: &dyn Files, folder: &Path) -> Option<PathBuf> {
    let folder = if folder.file_name().is_some() { folder.into() } else { files.resolve(folder).ok()? };
    let file = folder.with_extension("");
    let is_source = ["sgs", "sgsb", "zip"].iter().any(|ending| has_extension(&file, ending));
    let is_there = files.is_file(&file) && !files.is_link(&file);
    (has_extension(&folder, FOLDER_ENDING) && is_source && is_there).then_some(file)
}

/// Everything else keeps its line.
pub fn without_tests(file: &SourceFile) -> SourceFile {
    let kept = sgs_dsl::definition_ranges(&file.text).into_iter().map(|range| {
        let part = &file.text[range];
        if sgs_dsl::defines_nothing(part) { part.matches('\n').collect() } else { part.to_string() }
    });
    SourceFile { path: file.path.clone(), text: kept.collect() }
}
