//! The packs that the folder's depends on by path. The page reads their sources, and cannot change them.
//!
//! Invariant: they are found once, at the start. Otherwise the page could read any pack, by naming it in the manifest.

use std::path::{Component, Path, PathBuf};

use sgs_diagnostic::{Text, text};
use sgs_project::files::{Files, folder_of, has_extension, walk};
use sgs_project::folders::{is_manifest, packs_in};

#[derive(Default)]
pub(super) struct Neighbours {
    /// Where each is, and the way to it from the folder.
    roots: Vec<(PathBuf, PathBuf)>,
    /// Why some are not among them.
    pub unread: Vec<Text>,
}

impl Neighbours {
    pub fn of(files: &dyn Files, root: &Path) -> Self {
        let (mut found, root) = (Self::default(), std::path::absolute(root).unwrap_or_else(|_| root.into()));
        let packs = packs_in(files, &root).unwrap_or_default();
        for manifest in packs.into_iter().filter(|pack| !pack.selected).filter_map(|pack| pack.manifest) {
            let place = folder_of(manifest.path.as_ref());
            let way = place.strip_prefix(&root).unwrap_or(place);
            if files.resolve(place).is_ok_and(|place| files.resolve(&root).is_ok_and(|root| place.starts_with(root))) {
                continue;
            }
            let (in_page, shown) = (in_page(way), way.display());
            if files.is_taken(&root.join(&in_page))
                || found.roots.iter().any(|(_, other)| self::in_page(other) == in_page)
            {
                found.unread.push(text!(
                    "The pack at {shown} cannot be loaded beside this one. Move it into this pack's folder, or next to it under a name that nothing here has.",
                    "无法同时载入位于 {shown} 的扩展包。请把它移进本扩展包的文件夹，或放在旁边并换一个不重名的名字。"
                ));
            } else {
                found.roots.push((place.into(), way.into()));
            }
        }
        found
    }

    /// Where each is, and what the page calls it.
    pub fn sources(&self, files: &dyn Files) -> Vec<(PathBuf, String)> {
        let mut sources = Vec::new();
        for (root, way) in &self.roots {
            let paths = walk(files, root, |_| true).unwrap_or_default().into_iter();
            for path in paths.filter(|path| (has_extension(path, "sgs") || is_manifest(path)) && !files.is_link(path)) {
                let name = way.join(path.strip_prefix(root).unwrap_or(&path)).display().to_string();
                sources.push((path, name.replace('\\', "/")));
            }
        }
        sources
    }
}

/// The page has its pack at the root of its files, where `..` leads nowhere.
fn in_page(way: &Path) -> PathBuf {
    let mut place = PathBuf::new();
    for part in way.components() {
        match part {
            Component::Normal(name) => place.push(name),
            Component::ParentDir => _ = place.pop(),
            _ => {}
        }
    }
    place
}
