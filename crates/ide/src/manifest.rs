//! Adding a dependency to a `pack.toml`, with the rest left as it was written.

use sgs_compiler::{Manifest, key_span};
use sgs_diagnostic::FileId;

/// Where to insert what. Absent if the manifest has a mistake, which is left for its author to mend.
pub fn dependency_to_insert(manifest: &str, name: &str) -> Option<(usize, String)> {
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    let entry = if is_plain { format!("{name} = {{}}") } else { format!("{name:?} = {{}}") };
    let mut places = Vec::new();
    let is_heading = |line: &&str| line.trim_start().starts_with(['[', '【']) && line.contains("dependencies");
    if let Some(start) = manifest.lines().find(is_heading).and_then(|line| manifest.find(line)) {
        let entries = manifest[start..].lines().skip(1).take_while(|line| line.contains('='));
        let length: usize = manifest[start..].lines().take(1).chain(entries).map(|line| line.len() + 1).sum();
        places.push((start + length - 1, format!("\n{entry}")));
    }
    places.push((manifest.len(), format!("\n[dependencies]\n{entry}\n")));
    let key = key_span(FileId(0), manifest, "dependencies").end as usize;
    if let Some(brace) = manifest[key..].find('{').map(|at| key + at + 1) {
        places.extend([",", ""].map(|comma| (brace, format!(" {entry}{comma}"))));
    }
    // TOML can write a table in several ways, so each place is tried.
    places.into_iter().find(|(at, new)| {
        let edited = Manifest::parse(FileId(0), &[&manifest[..*at], new, &manifest[*at..]].concat());
        edited.is_ok_and(|edited| edited.dependencies.contains_key(name))
    })
}
