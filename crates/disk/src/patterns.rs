//! `*.lua`, which the shells of Windows pass on as it was typed, and any other shell does when it is quoted.

use std::path::{Path, PathBuf};

use glob::MatchOptions;
use sgs_project::files::is_clutter;

use crate::DISK;

/// What it matches, in order. A path that is there, or that matches nothing, stands for itself.
pub fn expand(path: &Path) -> Vec<PathBuf> {
    let pattern = path.to_str().filter(|written| written.contains(['*', '?']) && !DISK.is_taken(path));
    let options = MatchOptions { case_sensitive: !cfg!(windows), ..MatchOptions::new() };
    let matches = pattern.and_then(|written| glob::glob_with(&only_wildcards(written), options).ok());
    // Excel keeps a `~$技能.xlsx` beside the file that it has open.
    let is_meant = |found: &PathBuf| {
        found.iter().all(|part| !is_clutter(&part.to_string_lossy()) || path.iter().any(|typed| typed == part))
    };
    let found: Vec<PathBuf> = matches.into_iter().flatten().flatten().filter(is_meant).collect();
    if found.is_empty() { vec![path.into()] } else { found }
}

/// As on Windows, brackets are part of a name, and two stars are one.
fn only_wildcards(written: &str) -> String {
    let mut characters: Vec<char> = written.chars().collect();
    characters.dedup_by(|a, b| (*a, *b) == ('*', '*'));
    String::from_iter(characters).replace('[', "[[]")
}
