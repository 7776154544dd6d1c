//! `cargo test --workspace --bench rewordings -- [TSV | PATH] [--unchecked]`. A table has the name of a shipped skill
//! or card and another text for it on each line. A path is a pack whose own texts are right. Without either, it is
//! the held-out table, and fails outside its bounds.

#[path = "../accuracy/figures.rs"]
mod figures;
#[path = "../accuracy/rewordings.rs"]
mod rewordings;

use std::error::Error;
use std::path::Path;

use sgs_project::Project;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let table = match &path {
        Some(path) => path.ends_with(".tsv").then(|| std::fs::read_to_string(path)).transpose()?,
        None => Some(rewordings::HELD_OUT.into()),
    };
    let project = match table {
        Some(_) => Project::shipped(Default::default()),
        None => Project::open(sgs::disk::DISK, path.as_deref().map(Path::new), Default::default())
            .map_err(|_| "the path cannot be read")?,
    };
    let lists_unchecked = std::env::args().any(|argument| argument == "--unchecked");
    figures::report(&rewordings::measure(&project, table.as_deref(), lists_unchecked)?, path.is_none());
    Ok(())
}
