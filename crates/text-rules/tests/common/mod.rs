//! Drafts of texts, made against the first packs.

use sgs_diagnostic::SourceFile;
use sgs_runtime::program::bundle::PackSource;
use sgs_text_rules::{Draft, Wanted, draft};

pub const NAME: &str = "试作";
pub const PACKS: [&str; 2] = ["standard", "maneuver"];

pub fn packs() -> Vec<PackSource> {
    let pack = |name: &str| {
        let with = |ending: &str| -> Vec<SourceFile> {
            let own = sgs_cards::FILES.iter().filter(|(path, _)| path.split('/').next() == Some(name));
            let wanted = own.filter(|(path, _)| path.ends_with(ending));
            wanted.map(|(path, text)| SourceFile { path: path.to_string(), text: text.to_string() }).collect()
        };
        PackSource { manifest: with("pack.toml").pop(), files: with(".sgs"), snapshots: Vec::new(), selected: false }
    };
    PACKS.into_iter().map(pack).collect()
}

pub fn drafts_of<'t>(texts: impl IntoIterator<Item = &'t str>) -> Vec<Draft> {
    draft(&packs(), &texts.into_iter().map(|text| Wanted { name: NAME, text }).collect::<Vec<_>>(), false)
}

/// Its clauses, on one line.
pub fn code(draft: &Draft) -> String {
    draft.skill.lines().skip(2).collect::<Vec<_>>().join(" ")
}
