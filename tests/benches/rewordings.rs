//! `cargo test --workspace --bench rewordings -- [TSV | PATH…] [--unchecked]`. A table has the name of a shipped skill
//! or card and another text for it on each line. A path is a pack whose own texts are right. Without either, it is
//! the held-out table, and fails outside its bounds.

#[path = "../accuracy/figures.rs"]
mod figures;
#[path = "../accuracy/rewordings.rs"]
mod rewordings;
#[path = "../accuracy/subjects.rs"]
mod subjects;

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    let table = match paths.first() {
        Some(path) => path.ends_with(".tsv").then(|| std::fs::read_to_string(path)).transpose()?,
        None => Some(rewordings::HELD_OUT.into()),
    };
    let project = subjects::open(if table.is_some() { &[] } else { &paths })?;
    let lists_unchecked = std::env::args().any(|argument| argument == "--unchecked");
    figures::report(&rewordings::measure(&project, table.as_deref(), lists_unchecked)?, paths.is_empty());
    Ok(())
}
