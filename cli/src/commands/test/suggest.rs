//! `sgs test --suggest`.

use sgs_project::Project;
use sgs_project::exploring::suggestions::Suggestions;

use crate::console::Console;
use crate::disk::{self, DISK};
use crate::failure::Failure;
use crate::threads;

/// With `accept`, they are written into their files.
pub fn find(project: &Project, filter: Option<&str>, accept: bool, console: &Console) -> Result<Suggestions, Failure> {
    // Warnings are shown once, when the tests are run.
    let program = project.accepted(console.deny_warnings).map_or_else(|| console.program(project), Ok)?;
    if accept {
        Suggestions::check_addable(project)?;
    }
    let mut found =
        threads::with_progress(None, console.lang.pick("skills", "个技能"), console, |pool, progress| {
            Suggestions::of(project, program, filter, console.lang, pool, progress)
        })??;
    if accept && !found.scenarios.is_empty() {
        disk::write_all(&found.to_write(project, DISK)?)?;
        found.added = true;
    }
    Ok(found)
}

pub fn print(suggestions: &Suggestions, console: &Console) {
    for of_skill in suggestions.scenarios.chunk_by(|a, b| (&a.file, a.line) == (&b.file, b.line)) {
        let first = &of_skill[0];
        console
            .print(&format!("{}\n", console.paint(32, &format!("// {}:{}  {}", first.file, first.line, first.skill))));
        of_skill.iter().for_each(|suggested| console.print(&format!("{}\n", suggested.scenario)));
    }
    console.say(&suggestions.conclusion());
}
