//! Source from card text: what `sgs draft` reads, and the files that it makes of the drafts.
//!
//! Invariant: no text is dropped in silence. One that cannot be drafted is a skill that is one hole, or is remarked on.

mod apart;
mod generals;
mod header;
mod manuscript;
mod owners;
mod pasted;
mod piecemeal;
mod skills;
mod spelling;
mod together;

use sgs_diagnostic::{Lang, SourceFile};
use sgs_runtime::program::bundle::PackSource;

use crate::packs;
pub use apart::{Drafted, apart};
pub use generals::MAX_HP;
pub use header::Header;
pub use manuscript::{Manuscript, Unreadable};
pub use piecemeal::{Section, among};
pub use sgs_dsl::quoted;
pub use skills::{MAX_TEXT, finished};
pub use spelling::{identifier, on_one_line};
pub use together::{DraftedFile, together};

pub struct Request {
    /// What the drafts may name, besides the shipped packs.
    pub own: Vec<PackSource>,
    pub keywords: Lang,
    /// Of comments and readings.
    pub lang: Lang,
}

impl Request {
    fn packs(&self) -> Vec<PackSource> {
        let shipped = packs::shipped_beside(&self.own);
        let own = self.own.iter().map(|pack| PackSource {
            manifest: pack.manifest.clone().or_else(|| Some(manifest_for_loose_files(&shipped))),
            files: pack.files.clone(),
            ..PackSource::default()
        });
        [own.collect(), shipped].concat()
    }
}

/// A draft is tried out as a loose file, so the user's own have to be a pack that it can depend on.
fn manifest_for_loose_files(shipped: &[PackSource]) -> SourceFile {
    let text = format!("name = \"own\"\n{}", sgs_compiler::usual_dependencies(shipped));
    SourceFile { path: packs::MANIFEST.into(), text }
}
