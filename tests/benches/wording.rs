//! `cargo test --workspace --bench wording -- [TSV] [--seed=N] [--misses]`. Without a table, it uses the shipped
//! skills' texts, and fails below its floors.

#[path = "../accuracy/figures.rs"]
mod figures;
#[path = "../accuracy/wording.rs"]
mod wording;

use std::error::Error;

use sgs_diagnostic::FileId;
use sgs_project::Project;
use sgs_text_lint::{Columns, FileKind};

/// So that the slips that fit every text do not outweigh the rest.
const PER_KIND: usize = 8;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let seed = arguments.iter().find_map(|argument| argument.strip_prefix("--seed=")).map_or(Ok(0), str::parse)?;
    let project = Project::shipped(Default::default());
    let program = project.program().ok_or("the shipped packs do not compile")?;
    let table = arguments.iter().find(|argument| !argument.starts_with("--"));
    let texts = match table {
        Some(path) => {
            let source = std::fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
            let reading = sgs_text_lint::read(FileKind::Table, FileId(0), &source, &Columns::default());
            reading.map_err(|error| error.message.en)?.passages
        }
        None => wording::texts_of(program),
    };
    let (figures, misses) = wording::measure(program, &texts, PER_KIND, seed);
    if arguments.iter().any(|argument| argument == "--misses") {
        misses.iter().for_each(|miss| println!("{miss}"));
    }
    figures::report(&figures, table.is_none());
    Ok(())
}
