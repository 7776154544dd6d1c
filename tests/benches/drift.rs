//! `cargo test --workspace --bench drift [-- [PATH] SEED [--missed]]`. Without a path, it uses the shipped packs, and
//! fails below its floors.

#[path = "../accuracy/changes.rs"]
mod changes;
#[path = "../accuracy/drift.rs"]
mod drift;
#[path = "../accuracy/figures.rs"]
mod figures;

use std::path::Path;

use sgs_compiler::Options;
use sgs_project::Project;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    let seed = arguments.iter().find_map(|argument| argument.parse().ok()).unwrap_or(1);
    let path = arguments.iter().find(|argument| argument.parse::<u64>().is_err()).map(Path::new);
    let project = match path {
        Some(_) => Project::open(sgs::disk::DISK, path, Options::default()).expect("the path cannot be read"),
        None => Project::shipped(Options::default()),
    };
    let (figures, misses) = drift::measure(&project, None, seed);
    if std::env::args().any(|argument| argument == "--missed") {
        misses.iter().for_each(|miss| println!("{miss}"));
    }
    figures::report(&figures, path.is_none());
}
