//! The prefix without which Windows takes no path of more than 260 characters.
//!
//! The standard library adds it by itself, so only a library that goes straight to the system is given it. Nobody is
//! shown it, and no two paths are compared with it on.

use std::io;
use std::path::{Path, PathBuf};

use crate::names::real;

const PREFIX: &str = r"\\?\";
const PREFIX_OF_A_SHARE: &str = r"\\?\UNC\";

pub fn for_library(path: &Path) -> io::Result<PathBuf> {
    let path = real(path);
    Ok(if cfg!(windows) { prefixed(&std::path::absolute(path)?.to_string_lossy()).into() } else { path })
}

fn prefixed(whole: &str) -> String {
    match whole.strip_prefix(r"\\") {
        None => format!("{PREFIX}{whole}"),
        Some(rest) if rest.starts_with(r"?\") || rest.starts_with(r".\") => whole.into(),
        Some(share) => format!("{PREFIX_OF_A_SHARE}{share}"),
    }
}

/// A volume that has no letter cannot be named without it.
pub(crate) fn unprefixed(whole: &str) -> String {
    match whole.strip_prefix(PREFIX_OF_A_SHARE) {
        Some(share) => format!(r"\\{share}"),
        None => whole.strip_prefix(PREFIX).filter(|rest| rest.get(1..2) == Some(":")).unwrap_or(whole).into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_prefix_comes_and_goes() {
        for (plain, long) in [
            (r"C:\三国 杀\a.sgs", r"\\?\C:\三国 杀\a.sgs"),
            (r"\\nas\共享\a.sgs", r"\\?\UNC\nas\共享\a.sgs"),
            (r"\\?\Volume{1}\a.sgs", r"\\?\Volume{1}\a.sgs"),
        ] {
            assert_eq!((prefixed(plain), unprefixed(long)), (long.into(), plain.into()));
        }
    }
}
