//! Small edits to `pack.toml`, which keep its comments. One that would leave it unreadable is not made.

use std::path::Path;

use sgs_compiler::{Manifest, key_span};
use sgs_diagnostic::{FileId, SourceFile};
use sgs_project::files::{Files, read_text};
use sgs_project::folders::manifest_in;

pub(super) fn at(files: &dyn Files, folder: &Path) -> Option<(SourceFile, Manifest)> {
    let file = read_text(files, &manifest_in(files, folder)?).ok()?;
    let manifest = parsed(&file.text)?;
    Some((file, manifest))
}

fn parsed(text: &str) -> Option<Manifest> {
    Manifest::parse(FileId(0), text).ok()
}

pub(super) fn renamed(text: &str, old: &str, new: &str) -> String {
    let (before, after) = text.split_at(key_span(FileId(0), text, "name").end as usize);
    let edited = format!("{before}{}", after.replacen(old, new, 1));
    if parsed(&edited).is_some_and(|manifest| manifest.name == sgs_dsl::simplified(new)) { edited } else { text.into() }
}

/// A dependency is on one line, or is a table of its own, so each line that may be the one is tried.
pub(super) fn with_path(text: &str, dependency: &str, path: &str) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let setting = format!("path = {}", serde_json::Value::from(path));
    let attempts = |(at, line): (usize, &&str)| {
        let key = line.split(['=', '＝']).next().unwrap_or_default().trim_end();
        let new =
            [format!("{key} = {{ {setting} }}"), format!("{key} = {}", &setting[7..]), format!("{line}\n{setting}")];
        let is_likely = line.contains(dependency) || line.contains("path");
        new.map(|new| is_likely.then(|| [&lines[..at], &[new.as_str()], &lines[at + 1..]].concat().join("\n") + "\n"))
    };
    let is_right = |edited: &String| {
        let found = parsed(edited).and_then(|mut manifest| manifest.dependencies.remove(dependency));
        found.is_some_and(|found| found.path.as_deref() == Some(path))
    };
    let edits = lines.iter().enumerate().flat_map(attempts).flatten();
    [text.to_string()].into_iter().chain(edits).find(is_right).unwrap_or_else(|| text.into())
}
