//! The kinds of file that a pack holds.

use std::path::Path;

use super::paths::has_extension;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holding {
    /// A source, a manifest, a file of snapshots, or the looks of its cards.
    Text,
    Picture,
    /// Such as a README. It travels with the pack, and sgs does not read it.
    Note,
}

impl Holding {
    pub fn of(path: &Path) -> Option<Self> {
        let is_any = |endings: &[&str]| endings.iter().any(|ending| has_extension(path, ending));
        if is_any(&["sgs", "snap"]) || crate::folders::is_manifest(path) || path.ends_with(crate::packs::LOOKS) {
            Some(Self::Text)
        } else if is_any(&["png", "jpg", "jpeg", "jfif", "webp", "gif", "svg"]) {
            Some(Self::Picture)
        } else {
            is_any(&["md", "txt"]).then_some(Self::Note)
        }
    }
}
