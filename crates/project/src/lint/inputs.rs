//! The files and packs that the paths on a command line stand for.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use sgs_text_lint::FileKind;

use super::formats::Format;
use crate::files::{has_extension, walk};
use crate::{Files, archive, folders};

pub enum Input {
    /// Or anything else that is compiled.
    Pack(PathBuf),
    Loose(PathBuf),
    /// A file in a named folder that is not what the folder is for, such as a README. It is not checked.
    Beside(PathBuf),
}

/// Each file once, however often it is named.
pub fn of(files: &dyn Files, paths: &[PathBuf]) -> Vec<Input> {
    let mut inputs = Vec::new();
    for path in paths {
        match () {
            _ if files.is_folder(path) => inputs.extend(in_folder(files, path)),
            _ if has_extension(path, "sgs") || folders::is_manifest(path) => inputs.push(Input::Pack(path.clone())),
            _ if holds_a_pack(files, path) => inputs.push(Input::Pack(path.clone())),
            _ => inputs.push(Input::Loose(path.clone())),
        }
    }
    inputs.sort_by_key(|input| matches!(input, Input::Beside(_)));
    let mut seen = BTreeSet::new();
    inputs.retain(|(Input::Pack(path) | Input::Loose(path) | Input::Beside(path))| {
        seen.insert(files.resolve(path).unwrap_or_else(|_| path.clone()))
    });
    inputs
}

/// Any other zip is better told to be unpacked.
fn holds_a_pack(files: &dyn Files, path: &Path) -> bool {
    archive::is_archive(files, path) && crate::Input::read(files, Some(path)).is_ok()
}

/// A folder stands for its packs and `.sgs`; if it has none, for its scripts; and if none of those, for its documents.
fn in_folder(files: &dyn Files, folder: &Path) -> Vec<Input> {
    // What cannot be listed is reported when it is opened as a pack.
    let mut found = walk(files, folder, |_| true).unwrap_or_default();
    let has_sources = found.iter().any(|path| has_extension(path, "sgs") || folders::is_manifest(path));
    found.retain(|path| Format::of_name(path).is_some() && files.is_file(path));
    let is_script =
        |path: &PathBuf| matches!(Format::of_name(path), Some(Format::Text(FileKind::Lua | FileKind::Script)));
    let has_scripts = found.iter().any(is_script);
    let pack = (has_sources || found.is_empty()).then(|| Input::Pack(folder.into()));
    let input = |path| match !has_sources && (!has_scripts || is_script(&path)) {
        true => Input::Loose(path),
        false => Input::Beside(path),
    };
    pack.into_iter().chain(found.into_iter().map(input)).collect()
}
