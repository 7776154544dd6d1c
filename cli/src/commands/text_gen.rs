//! `sgs text gen`.

use sgs_diagnostic::Lang;
use sgs_project::catalogue;

use super::opening::{open, text_rules};
use crate::console::Console;
use crate::failure::Outcome;
use crate::flags::Source;

pub fn run(source: &Source, console: &Console) -> Outcome {
    let project = open(source, console)?.checked();
    // Card text is Chinese whatever the locale, so only an explicit `--lang en` changes it.
    let entries = catalogue::generate(&text_rules(&project, console)?, console.asked_lang.unwrap_or(Lang::Zh));
    if console.json {
        console.print_json(&entries);
    } else {
        console.table(&entries.into_iter().map(|entry| vec![entry.pack, entry.name, entry.text]).collect::<Vec<_>>());
    }
    Ok(())
}
