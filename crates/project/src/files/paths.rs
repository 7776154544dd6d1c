//! What can be told of a path from its spelling.

use std::path::Path;

use sgs_diagnostic::{Fallible, Text, refusal, text};

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

/// What a source is called, which is the same on every system since bundles and shards carry it to others.
pub fn with_slashes(path: &Path) -> String {
    let name = path.display().to_string();
    // After this prefix, Windows takes a slash for part of a name.
    if name.starts_with(r"\\?\") { name } else { name.replace(std::path::MAIN_SEPARATOR, "/") }
}

/// Any other name might be a source file, given by mistake. The first ending is the one to suggest.
pub fn require_ending(path: &Path, endings: &[&str], kind: &Text) -> Fallible<()> {
    if endings.iter().any(|ending| has_extension(path, ending)) {
        return Ok(());
    }
    let (path, ending) = (path.display(), endings[0]);
    Err(refusal(
        "usage::output",
        text!("{path} is not the name of a {kind}", "{path} 不是{kind}的名字"; kind),
        text!("End it with `.{ending}`.", "文件名请以 `.{ending}` 结尾。"),
    ))
}

/// Double quotation marks where they will do, since the shells of Windows take those too.
pub fn shell_word(path: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./:".contains(c) || c == std::path::MAIN_SEPARATOR;
    let is_live = |c: char| "$`\"!\\".contains(c) && c != std::path::MAIN_SEPARATOR;
    if path.chars().all(is_plain) {
        path.into()
    } else if path.contains(is_live) && !cfg!(windows) {
        format!("'{}'", path.replace('\'', r"'\''"))
    } else {
        format!("\"{path}\"")
    }
}
