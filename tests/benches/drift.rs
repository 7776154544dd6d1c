//! `cargo test --workspace --bench drift [-- [PATH…] SEED [--missed] [--explain] [--sample=N]]`. Without a path, it uses
//! the shipped packs, and fails below its floors.

#[path = "../accuracy/changes.rs"]
mod changes;
#[path = "../accuracy/drift.rs"]
mod drift;
#[path = "../accuracy/figures.rs"]
mod figures;
#[path = "../accuracy/subjects.rs"]
mod subjects;

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let (flags, words): (Vec<String>, Vec<String>) = std::env::args().skip(1).partition(|word| word.starts_with("--"));
    let seed = words.iter().find_map(|word| word.parse().ok()).unwrap_or(1);
    let sample = flags.iter().find_map(|flag| flag.strip_prefix("--sample=")).map(str::parse).transpose()?;
    let paths: Vec<String> = words.into_iter().filter(|word| word.parse::<u64>().is_err()).collect();
    let (project, explains) = (subjects::open(&paths)?, flags.iter().any(|flag| flag == "--explain"));
    let plan = drift::Plan { sample, seed, explains };
    let (figures, misses) = drift::measure(&project.sources, &project.compilation, plan);
    if explains || flags.iter().any(|flag| flag == "--missed") {
        misses.iter().for_each(|miss| println!("{miss}"));
    }
    figures::report(&figures, paths.is_empty());
    Ok(())
}
