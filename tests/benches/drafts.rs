//! `cargo test --workspace --bench drafts -- [TSV] [--misses]`. A table has a skill's name and its text on each line
//! after the first. Without one, it drafts the shipped skills, runs their scenarios, and fails below its floors.

#[path = "../accuracy/drafts.rs"]
mod drafts;
#[path = "../accuracy/figures.rs"]
mod figures;

use std::error::Error;

use sgs_project::Project;
use sgs_text_rules::Wanted;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let table =
        path.map(|path| std::fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"))).transpose()?;
    let project = Project::shipped(Default::default());
    let program = project.program().ok_or("the shipped packs do not compile")?;
    let wanted: Vec<Wanted> = match &table {
        Some(table) => {
            let rows = table.lines().skip(1).filter_map(|row| row.split_once('\t'));
            rows.map(|(name, text)| Wanted { name, text }).collect()
        }
        None => drafts::skills_of(program).into_iter().map(|(_, wanted)| wanted).collect(),
    };
    let [median, longest] = drafts::reading_times(&project, &wanted).ok_or("there are no texts")?;
    println!("time to read a text: {median:.1?} as a rule, {longest:.1?} at most");
    let (figures, misses) = match &table {
        Some(_) => (drafts::of_texts(&project, &wanted), Vec::new()),
        None => drafts::of_skills(&project, program),
    };
    if std::env::args().any(|argument| argument == "--misses") {
        misses.iter().for_each(|miss| println!("{miss}"));
    }
    figures::report(&figures, table.is_none());
    Ok(())
}
