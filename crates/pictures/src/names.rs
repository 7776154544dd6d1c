//! File names that every system accepts, and that need no escaping in an address.

use std::collections::HashSet;

use sgs_project::files::is_device;

/// At four bytes each, well within the usual 255.
const MAX_CHARS: usize = 48;

#[derive(Default)]
pub struct Names(HashSet<String>);

impl Names {
    /// A path in `folder`, without an extension, that differs from all before it even where case is ignored.
    pub fn claim(&mut self, folder: &str, wanted: &str) -> String {
        let stem = safe_stem(wanted);
        let (mut path, mut count) = (format!("{folder}{stem}"), 1);
        while !self.0.insert(path.to_uppercase().to_lowercase()) {
            count += 1;
            path = format!("{folder}{stem}-{count}");
        }
        path
    }
}

pub fn safe_stem(wanted: &str) -> String {
    let safe = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
    let mut stem: String = wanted.chars().take(MAX_CHARS).map(safe).collect();
    if stem.is_empty() || is_device(&stem) {
        stem.push('_');
    }
    stem
}
