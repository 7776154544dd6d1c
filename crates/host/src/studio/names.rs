//! Which paths the page may name. They are judged as Windows would on every system, since packs travel.

use std::path::Path;

use sgs_diagnostic::{Fallible, refusal, text};
use sgs_project::files::{Holding, is_clutter, why_reserved};

const MAX_DEPTH: usize = 16;
const MAX_NAME_BYTES: usize = 255;

/// The kind of file at a path that, by its spelling, stays in the folder.
pub(super) fn judge(path: &str) -> Fallible<Holding> {
    if path.split('/').count() > MAX_DEPTH || !path.split('/').all(is_plain) {
        return Err(refusal(
            "io::outside",
            text!("{path} is not a name that a pack's file can have", "{path} 不能用作扩展包里的文件名"),
            text!(
                "Rename it, with letters, digits and Chinese characters, and nothing that Windows reserves.",
                "请改用汉字、字母和数字命名，并避开 Windows 的保留名。"
            ),
        ));
    }
    Holding::of(Path::new(path)).filter(|&kind| kind != Holding::Note).ok_or_else(|| {
        refusal(
            "io::file_type",
            text!("{path} is not a kind of file that the studio edits", "工坊不能改动 {path} 这种文件"),
            text!(
                "It edits sources, snapshots, pack.toml, pictures.toml and pictures.",
                "它只改动代码、快照、pack.toml、pictures.toml 和图片。"
            ),
        )
    })
}

fn is_plain(name: &str) -> bool {
    // `GIT~1` is the short name of `.git`.
    let is_short = name.split('~').skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let is_refused = why_reserved(name).is_some() || is_short || is_clutter(name);
    (1..=MAX_NAME_BYTES).contains(&name.len()) && !is_refused
}

/// For a new file. Windows would take it for the other.
pub(super) fn require_distinct(path: &str, others: &[String]) -> Fallible<()> {
    let lower = path.to_lowercase();
    let Some(other) = others.iter().find(|other| *other != path && other.to_lowercase() == lower) else {
        return Ok(());
    };
    let cause = text!("it differs from {other} only by case", "它和 {other} 只有大小写不同");
    Err(sgs_disk::bad_name(path, &cause))
}
