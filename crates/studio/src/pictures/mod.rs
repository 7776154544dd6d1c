//! Cards as plain data for the render module to draw, and changes to how they look.

mod cards;
mod following;
mod looks;

use std::path::Path;
use std::rc::Rc;

use sgs_diagnostic::{Fallible, refusal, text};
use sgs_ide::Workspace;
use sgs_project::{Input, packs};
use sgs_runtime::Program;

pub(crate) use following::{Fate, follow_general, follow_rename};

use crate::{Jobs, Studio};

const PROJECT: &str = "pictures";

pub(crate) fn register(jobs: &mut Jobs) {
    jobs.add("card_of_general", cards::of_general);
    jobs.add("all_cards", cards::all);
    jobs.add("portraits", cards::portraits);
    jobs.add("change_look", looks::change);
    jobs.add("place_for_picture", looks::place_for_picture);
    jobs.add("unused_pictures", looks::unused_pictures);
}

/// What the pack declares. It is kept until a source changes, so moving a picture compiles nothing.
#[derive(Default)]
pub(crate) struct Declared {
    workspace: Workspace,
    latest: Option<(Input, Rc<Program>)>,
}

/// A program with no code, which is there even while the code has errors.
fn declared(studio: &mut Studio) -> Fallible<Rc<Program>> {
    let (input, Declared { workspace, latest }) = (studio.input()?, &mut studio.declared);
    if let Some((_, program)) = latest.as_ref().filter(|(known, _)| *known == input) {
        return Ok(program.clone());
    }
    let sources = match &input {
        Input::Own(own) => [packs::shipped_beside(&own.packs), own.packs.clone()].concat(),
        Input::Shipped | Input::Bundle { .. } => packs::shipped(true),
    };
    workspace.set_project(PROJECT, sources);
    let compilation = workspace.declarations(PROJECT).compilation;
    // With a broken manifest, no pack is read at all.
    let Some(program) = compilation.program.filter(|program| program.packs.iter().any(|pack| pack.selected)) else {
        let unread = || {
            refusal(
                "render::nothing",
                text!("the pack cannot be read", "扩展包读不出来"),
                text!("Mend its code first.", "请先改正代码。"),
            )
        };
        return Err(compilation.diagnostics.into_iter().find(|found| found.is_error()).map_or_else(unread, Box::new));
    };
    Ok(latest.insert((input, Rc::new(program))).1.clone())
}

/// As the page names its files.
fn page_path(path: &Path) -> String {
    let parts = path.iter().filter_map(|part| part.to_str()).filter(|part| !["/", "."].contains(part));
    parts.collect::<Vec<_>>().join("/")
}
