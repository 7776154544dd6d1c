//! URIs to and from the paths that the session knows files by.

use std::path::Path;

use sgs_ide::tidy;
use url::Url;

use crate::disk::names::{real, spelled};

/// Absent if it is not a file's.
pub fn path_of(uri: &str) -> Option<String> {
    Some(known_as(&Url::parse(uri).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()?))
}

pub fn uri_of(path: &str) -> Option<String> {
    Url::from_file_path(real(path.as_ref())).ok().map(String::from)
}

pub fn known_as(path: &Path) -> String {
    let mut path = tidy(spelled(path.as_os_str()).as_ref());
    // Editors disagree on the case of a drive's letter.
    if path.get(1..2) == Some(":") {
        path[..1].make_ascii_uppercase();
    }
    path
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
