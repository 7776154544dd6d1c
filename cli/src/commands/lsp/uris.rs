//! URIs to and from the paths that the session knows files by.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use sgs_ide::tidy;
use sgs_project::files;
use url::Url;

use crate::disk::names::{real, spelled};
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

/// Absent if it is not a file's.
pub fn path_of(uri: &str) -> Option<String> {
    Some(known_as(&Url::parse(uri).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()?))
}

pub fn uri_of(path: &str) -> Option<String> {
    Url::from_file_path(real(path.as_ref())).ok().map(String::from)
}

fn known_as(path: &Path) -> String {
    let mut path = tidy(spelled(path.as_os_str()).as_ref());
    // Editors disagree on the case of a drive's letter.
    if path.get(1..2) == Some(":") {
        path[..1].make_ascii_uppercase();
    }
    path
}

/// The shipped file that this is the copy of.
pub fn shipped_at(path: &str) -> Option<String> {
    let inside = Path::new(path).strip_prefix(SHIPPED_FOLDER.as_ref()?).ok()?;
    Some(inside.display().to_string().replace('\\', "/"))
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

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn paths_survive_the_round_trip() {
        for (path, uri) in
            [("/家/a b#%.sgs", "file:///%E5%AE%B6/a%20b%23%25.sgs"), ("/\u{FFFD}CE.sgs", "file:///%CE.sgs")]
        {
            assert_eq!((uri_of(path).as_deref(), path_of(uri).as_deref()), (Some(uri), Some(path)));
        }
    }

    #[test]
    fn reads_each_editors_form() {
        for uri in ["file:///%e5%ae%b6/a.sgs", "file:///家/b/../a.sgs", "file://localhost/家/a.sgs", "FILE:/家/a.sgs"]
        {
            assert_eq!(path_of(uri).as_deref(), Some("/家/a.sgs"));
        }
        for uri in ["untitled:Untitled-1", "git:/家/a.sgs", "file://nas/a.sgs"] {
            assert_eq!(path_of(uri), None);
        }
    }
}
