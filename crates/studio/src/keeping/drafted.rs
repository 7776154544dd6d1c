//! A new pack from a spreadsheet or a text file of card texts.

use std::path::Path;

use sgs_compiler::Manifest;
use sgs_diagnostic::{Fallible, Lang, Locator, Refusal, SourceFile, Text, text};
use sgs_project::drafting::{self, Manuscript, Request, Unreadable};
use sgs_project::starter::Starter;
use sgs_project::{Files, Project, packs};
use sgs_runtime::program::bundle::PackSource;

use super::WholePack;

/// The last of the notes is the count of what was drafted.
pub(super) fn pack(
    files: &dyn Files,
    path: &Path,
    name: String,
    lang: Lang,
    notes: &mut Vec<Text>,
) -> Fallible<WholePack> {
    let manuscript = Manuscript::read_with_owners(files, path).map_err(explained)?;
    let drafted = drafting::together(&manuscript, &Request { own: Vec::new(), keywords: lang, lang })?;
    notes.extend(drafted.summary);
    let starter = Starter::new(&name, lang)?;
    let source = SourceFile { text: drafted.source, ..starter.source };
    let manifest = with_what_is_needed(&starter.manifest, &source);
    Ok(WholePack { name, files: vec![manifest.into(), source.into()] })
}

/// The page has no excerpt to point into.
fn explained(Unreadable { mut diagnostic, files }: Unreadable) -> Refusal {
    if let Some(place) = diagnostic.span.take().and_then(|span| Locator::new(&files).locate(span)) {
        let (path, line, said) = (&place.file.path, place.position.line, &diagnostic.message);
        diagnostic.message = text!("{path}, line {line}: {said}", "{path} 第 {line} 行：{said}"; said);
    }
    diagnostic
}

/// A draft may name any shipped card, and a pack only those of its dependencies. Each of those is dealt with it, so it
/// gets no more than it needs.
fn with_what_is_needed(manifest: &SourceFile, source: &SourceFile) -> SourceFile {
    let pack = |extra: &[String]| {
        let lines: String = extra.iter().map(|name| format!("{name} = {{}}\n")).collect();
        let manifest = SourceFile { text: manifest.text.clone() + &lines, ..manifest.clone() };
        PackSource { manifest: Some(manifest), ..packs::lone(vec![source.clone()]) }
    };
    let compiles = |extra: &[String]| Project::with_shipped(vec![pack(extra)], Default::default()).program().is_some();
    let mut needed = Vec::new();
    if !compiles(&needed) {
        let has = packs::manifest_of(&pack(&[])).map(|manifest| manifest.dependencies).unwrap_or_default();
        let shipped = packs::shipped_manifests();
        let mut others: Vec<_> = shipped.iter().filter(|it| !it.standalone && !has.contains_key(&it.name)).collect();
        // A pack brings its own dependencies, so those that bring most are the first to be tried without.
        others.sort_by_key(|other| depth(other, &shipped));
        needed = others.into_iter().map(|other| other.name.clone()).collect();
        for at in (0..needed.len()).rev() {
            if compiles(&[&needed[..at], &needed[at + 1..]].concat()) {
                needed.remove(at);
            }
        }
    }
    pack(&needed).manifest.unwrap_or_else(|| manifest.clone())
}

fn depth(pack: &Manifest, shipped: &[Manifest]) -> usize {
    let below = shipped.iter().filter(|other| pack.dependencies.contains_key(&other.name));
    below.map(|other| 1 + depth(other, shipped)).max().unwrap_or(0)
}
