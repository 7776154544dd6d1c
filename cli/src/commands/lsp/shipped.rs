//! Copies of the shipped packs' files, in the cache folder, for an editor to open.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use sgs_ide::tidy;
use sgs_project::files;

use super::uris::{known_as, uri_of};
use crate::disk::names::real;
use crate::disk::{self, DISK};

/// Named after what is shipped, so that two versions of `sgs` do not rewrite each other's copies.
static SHIPPED_FOLDER: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let variable = if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_CACHE_HOME" };
    let named = std::env::var_os(variable).map(PathBuf::from).filter(|folder| folder.is_absolute());
    let cache = named.or_else(|| Some(std::env::home_dir()?.join(".cache")))?;
    let mut hasher = DefaultHasher::new();
    (sgs_compiler::PRELUDE, sgs_cards::FILES).hash(&mut hasher);
    Some(known_as(&cache.join("sgs").join(format!("shipped-{:016x}", hasher.finish()))).into())
});

/// The shipped file that this is the copy of.
pub fn shipped_at(path: &str) -> Option<String> {
    let inside = Path::new(path).strip_prefix(SHIPPED_FOLDER.as_ref()?).ok()?;
    Some(files::with_slashes(inside))
}

/// Copies a shipped file to the cache folder, so that any editor can open it.
pub fn uri_of_shipped(path: &str, text: &str) -> Option<String> {
    let copy = SHIPPED_FOLDER.as_ref()?.join(path);
    if files::read(DISK, &copy).ok().as_deref() != Some(text.as_bytes()) {
        let on_disk = real(&copy);
        std::fs::create_dir_all(on_disk.parent()?).ok()?;
        disk::write(&copy, text.as_bytes()).ok()?;
        let mut permissions = on_disk.metadata().ok()?.permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(&on_disk, permissions).ok()?;
    }
    uri_of(&tidy(&copy))
}
