//! Going through a folder and those under it.

use std::path::{Path, PathBuf};

use sgs_diagnostic::Fallible;

use super::reading::unreadable;
use super::tree::Files;

/// Everything but folders, in the order of their paths. `enter` is asked about each folder on the way.
///
/// What editors and other tools leave lying about is passed over, and a link to a folder is not followed.
pub fn walk(files: &dyn Files, folder: &Path, mut enter: impl FnMut(&Path) -> bool) -> Fallible<Vec<PathBuf>> {
    let entries = |folder: &Path| -> Fallible<Vec<PathBuf>> {
        let names = files.list(folder).map_err(|error| unreadable(folder, &error))?;
        let folder = folder.strip_prefix(".").unwrap_or(folder);
        Ok(names.iter().rev().filter(|name| !is_clutter(name)).map(|name| folder.join(name)).collect())
    };
    let (mut waiting, mut found) = (entries(folder)?, Vec::new());
    while let Some(path) = waiting.pop() {
        if !files.is_folder(&path) {
            found.push(path);
        } else if !files.is_link(&path) && enter(&path) {
            waiting.extend(entries(&path)?);
        }
    }
    Ok(found)
}

pub fn is_clutter(name: &str) -> bool {
    name.starts_with(['.', '~', '#']) || ["__MACOSX", "node_modules"].contains(&name)
}
