//! Packs in a zip, as Windows, macOS, 7-Zip or the studio makes it.
//!
//! Invariant: nothing is unpacked but into memory, and no more than the limit, whatever sizes the zip claims.

mod names;

use std::collections::BTreeSet;
use std::io::{Cursor, Read};
use std::path::{Component, Path};

use sgs_diagnostic::{Fallible, Refusal, Text, refusal, text};
use zip::ZipArchive;
use zip::result::ZipError;

use crate::files::{self, Files, Holding, MemoryFiles, has_extension, is_clutter, is_of_the_desktop};

/// Of the zip itself, and of what is taken from it.
pub const MAX_MEGABYTES: u64 = 128;
const MAX_ENTRIES: usize = 10_000;

pub struct Archive {
    /// Each at the zip's own path, followed by its path inside.
    pub files: MemoryFiles,
    /// The names of those that no pack would hold.
    pub left_out: Vec<String>,
}

pub fn is_archive(files: &dyn Files, path: &Path) -> bool {
    has_extension(path, "zip") && !files.is_folder(path)
}

pub fn read(files: &dyn Files, path: &Path) -> Fallible<Archive> {
    let bytes = files::read_up_to(files, path, MAX_MEGABYTES)?;
    let mut zip = ZipArchive::new(Cursor::new(&bytes[..])).map_err(|error| unopened(path, &error))?;
    if zip.len() > MAX_ENTRIES {
        return Err(too_large(path, text!("{MAX_ENTRIES} files", "{MAX_ENTRIES} 个文件")));
    }
    let names = names::of(&zip).map_err(|error| unopened(path, &error))?;
    let (mut wanted, mut left_out, mut seen, mut claimed) = (Vec::new(), Vec::new(), BTreeSet::new(), 0_u64);
    for (index, name) in names.iter().enumerate() {
        let parts: Vec<&str> = name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        if name.starts_with('/') || !parts.iter().all(|part| is_inside(part)) {
            return Err(outside(path, name));
        }
        if name.ends_with('/') || parts.iter().any(|part| is_clutter(part) || is_of_the_desktop(part)) {
            continue;
        }
        let (entry, name) = (zip.by_index_data(index).map_err(|error| unopened(path, &error))?, parts.join("/"));
        if entry.is_symlink() || Holding::of(name.as_ref()).is_none() {
            left_out.push(name);
        } else if seen.insert(name.clone()) {
            claimed = claimed.saturating_add(entry.size());
            wanted.push((index, name, entry.size()));
        } else {
            return Err(unreadable(path, &text!("it holds {name} twice", "里面有两个 {name}"), zip_again()));
        }
    }
    if claimed > MAX_MEGABYTES << 20 {
        return Err(too_large(path, text!("{MAX_MEGABYTES} MB when unpacked", "解压后 {MAX_MEGABYTES} MB")));
    }
    let mut unpacked = MemoryFiles::default();
    for (index, name, size) in wanted {
        let (entry, mut content) = (zip.by_index(index).map_err(|error| unopened(path, &error))?, Vec::new());
        if entry.take(size + 1).read_to_end(&mut content).is_err() || content.len() as u64 != size {
            return Err(unreadable(path, &text!("{name} in it is damaged", "里面的 {name} 已损坏"), get_again()));
        }
        unpacked.insert(path.join(name), content);
    }
    if unpacked.is_empty() {
        return Err(crate::folders::no_sources(path));
    }
    Ok(Archive { files: unpacked, left_out })
}

/// Judged as Windows would, where `C:` starts again from a drive.
fn is_inside(part: &str) -> bool {
    let is_drive = part.as_bytes().get(1) == Some(&b':');
    !is_drive && matches!(Path::new(part).components().next(), Some(Component::Normal(_)))
}

fn unopened(path: &Path, error: &ZipError) -> Refusal {
    match error {
        ZipError::InvalidPassword | ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            let cause = text!("it has a password, or is compressed in a rare way", "它设了密码，或用了少见的压缩方法");
            unreadable(path, &cause, zip_again())
        }
        _ => unreadable(path, &text!("it is not a zip, or is cut short", "它不是 zip 压缩包，或者不完整"), get_again()),
    }
}

fn unreadable(path: &Path, cause: &Text, help: Text) -> Refusal {
    let path = path.display();
    refusal("io::unreadable", text!("{path} cannot be read: {cause}", "无法读取 {path}：{cause}"; cause), help)
}

fn zip_again() -> Text {
    text!(
        "Unpack it, and zip the pack's folder again with no password and the usual settings.",
        "请先解压，再把扩展包的文件夹按默认设置重新压缩成 zip，不要设密码。"
    )
}

fn get_again() -> Text {
    text!("Get a fresh copy.", "请重新获取这个文件。")
}

fn outside(path: &Path, name: &str) -> Refusal {
    let path = path.display();
    let message = text!("{path} holds a path that leads out of it: {name}", "{path} 里有指向压缩包之外的路径：{name}");
    let help = text!(
        "Do not unpack it. Ask its author to zip the pack's folder again.",
        "请不要解压它，让作者把扩展包的文件夹重新压缩一次。"
    );
    refusal("io::outside", message, help)
}

fn too_large(path: &Path, limit: Text) -> Refusal {
    let path = path.display();
    let help =
        text!("Zip only the pack's folder, and scale its pictures down.", "请只压缩扩展包的文件夹，并把图片缩小。");
    refusal("io::too_large", text!("{path} has more than {limit}", "{path} 超过了上限：{limit}"; limit), help)
}
