//! The shipped generals and the cookbook: browsing them, searching them by wording, and copying one as a start.

mod copying;
mod examples;
mod likeness;
mod search;
mod shelf;
mod sounds;

use sgs_diagnostic::Lang;

use crate::{Jobs, Studio};

pub(crate) fn register(jobs: &mut impl Jobs) {
    jobs.add("library_contents", examples::contents);
    jobs.add("library_examples", examples::examples);
    jobs.add("library_search", search::search);
    jobs.add("library_copy", copying::copy);
}

/// The language of the open pack's keywords, or else the reader's.
fn keywords(studio: &Studio) -> Lang {
    let packs = studio.own_packs().unwrap_or_default();
    let longest = packs.first().and_then(|pack| pack.files.iter().max_by_key(|file| file.text.len()));
    let written = longest.filter(|file| file.text.contains('{'));
    written.map_or(studio.lang, |file| sgs_dsl::keyword_language(&file.text))
}
