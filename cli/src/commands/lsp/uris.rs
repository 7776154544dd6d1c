//! `file:` URIs to and from paths. Both forms of path are handled everywhere, so that both can be tested anywhere.

use std::path::{Component, Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// Absent if it is not a file's.
pub fn path_of(uri: &str) -> Option<String> {
    Some(tidy(Path::new(&decode(uri, cfg!(windows))?)))
}

pub fn uri_of(path: &str) -> String {
    encode(path, cfg!(windows))
}

/// Without `.` and `..`, so that a file has one name however a manifest leads to it.
pub fn tidy(path: &Path) -> String {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        if part != Component::ParentDir || !tidy.pop() {
            tidy.push(part);
        }
    }
    tidy.display().to_string()
}

fn decode(uri: &str, on_windows: bool) -> Option<String> {
    let (_, rest) = uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
    let rest = percent_decode_str(rest).decode_utf8().ok()?;
    let (host, path) =
        rest.strip_prefix("//").map_or(("", &*rest), |rest| rest.split_at(rest.find('/').unwrap_or(rest.len())));
    let is_local = host.is_empty() || host == "localhost";
    if !on_windows {
        return (is_local && path.starts_with('/')).then(|| path.to_string());
    }
    let path = match path.as_bytes() {
        // Editors disagree on the case of a drive's letter.
        [b'/', drive, b':', ..] if is_local => format!("{}{}", drive.to_ascii_uppercase() as char, &path[2..]),
        _ if is_local => return None,
        _ => format!("//{host}{path}"),
    };
    Some(path.replace('/', "\\"))
}

fn encode(path: &str, on_windows: bool) -> String {
    let path = if on_windows { path.replace('\\', "/") } else { path.to_string() };
    let (start, rest) = match path.split_once(':') {
        Some((drive, rest)) if on_windows && drive.len() == 1 => (format!("file:///{drive}:"), rest),
        _ if on_windows => ("file:".to_string(), &*path),
        _ => ("file://".to_string(), &*path),
    };
    format!("{start}{}", utf8_percent_encode(rest, ESCAPED))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_survive_the_round_trip() {
        for (path, uri, on_windows) in [
            ("/家/a b#%.sgs", "file:///%E5%AE%B6/a%20b%23%25.sgs", false),
            (r"C:\家\a b.sgs", "file:///C:/%E5%AE%B6/a%20b.sgs", true),
            (r"\\nas\包\a.sgs", "file://nas/%E5%8C%85/a.sgs", true),
        ] {
            assert_eq!((encode(path, on_windows).as_str(), decode(uri, on_windows).as_deref()), (uri, Some(path)));
        }
    }

    #[test]
    fn reads_each_editors_form() {
        for uri in
            ["file:///c%3A/%e5%ae%b6/a.sgs", "file:///C:/家/a.sgs", "file://localhost/c:/家/a.sgs", "FILE:/C:/家/a.sgs"]
        {
            assert_eq!(decode(uri, true).as_deref(), Some(r"C:\家\a.sgs"));
        }
        for uri in ["untitled:Untitled-1", "file:///%FF.sgs", "file:a.sgs", "file://nas/a.sgs"] {
            assert_eq!(decode(uri, false), None);
        }
    }
}
