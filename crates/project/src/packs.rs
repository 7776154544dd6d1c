//! Packs as sets of sources, and those that ship inside sgs.

use sgs_compiler::Manifest;
use sgs_diagnostic::{FileId, SourceFile};
use sgs_runtime::program::bundle::PackSource;

pub const MANIFEST: &str = "pack.toml";
/// How its cards look, which only `sgs_pictures` reads.
pub const LOOKS: &str = "pictures.toml";

pub fn shipped(selected: bool) -> Vec<PackSource> {
    let same_pack = |(a, _): &(&str, &str), (b, _): &(&str, &str)| a.split('/').next() == b.split('/').next();
    let pack = |files: &[(&str, &str)]| {
        let with = |ending: &str| {
            let wanted = files.iter().filter(|(path, _)| path.ends_with(ending));
            wanted.map(|(path, text)| SourceFile { path: path.to_string(), text: text.to_string() }).collect::<Vec<_>>()
        };
        let snapshots = if selected { with(".snap") } else { Vec::new() };
        PackSource { manifest: with(MANIFEST).pop(), files: with(".sgs"), snapshots, selected }
    };
    sgs_cards::FILES.chunk_by(same_pack).map(pack).collect()
}

/// A wrong manifest is left for the compiler to report.
pub fn manifest_of(pack: &PackSource) -> Option<Manifest> {
    Manifest::parse(FileId(0), &pack.manifest.as_ref()?.text).ok()
}

pub fn name_of(pack: &PackSource) -> Option<String> {
    manifest_of(pack).map(|manifest| manifest.name)
}

/// A pack of the user's replaces the shipped pack of the same name.
pub fn shipped_beside(own: &[PackSource]) -> Vec<PackSource> {
    let names: Vec<Option<String>> = own.iter().map(name_of).collect();
    shipped(false).into_iter().filter(|pack| !names.contains(&name_of(pack))).collect()
}

pub fn shipped_manifests() -> Vec<Manifest> {
    shipped(false).iter().filter_map(manifest_of).collect()
}

pub fn lone(files: Vec<SourceFile>) -> PackSource {
    PackSource { files, selected: true, ..PackSource::default() }
}
