//! Cards as plain data for the render module to draw, and changes to how they look.

mod cards;
mod following;
mod looks;

use std::path::Path;
use std::rc::Rc;

use sgs_project::packs;
use sgs_runtime::Program;

pub(crate) use following::{Fate, follow_general, follow_rename};

use crate::{Answered, Jobs, Studio};

pub(crate) fn register(jobs: &mut impl Jobs) {
    jobs.add("card_of_general", cards::of_general);
    jobs.add("all_cards", cards::all);
    jobs.add("portraits", cards::portraits);
    jobs.add("change_look", looks::change);
    jobs.add("place_for_picture", looks::place_for_picture);
    jobs.add("unused_pictures", looks::unused_pictures);
}

fn declared(studio: &mut Studio) -> Answered<Rc<Program>> {
    let mut own = studio.own_packs()?;
    own.extend(own.is_empty().then(|| packs::lone(Vec::new())));
    studio.memo.declarations(&own)
}

/// As the page names its files.
fn page_path(path: &Path) -> String {
    let parts = path.iter().filter_map(|part| part.to_str()).filter(|part| !["/", "."].contains(part));
    parts.collect::<Vec<_>>().join("/")
}
