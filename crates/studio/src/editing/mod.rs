//! The code view: each job puts one question to `sgs_ide`, and gives the answer in the page's terms.

mod changes;
mod cursor;
mod places;
mod problems;
mod reading;

use std::collections::BTreeSet;
use std::path::Path;

use sgs_diagnostic::Fallible;
use sgs_ide::Workspace;
use sgs_project::files::{has_extension, read_text};
use sgs_project::{Input, packs};

use crate::{Jobs, Studio};

/// The pack is read by this path, so that no file of its has the path of a shipped one. It names the project too.
const ROOT: &str = "/";

pub(crate) fn register(jobs: &mut impl Jobs) {
    changes::register(jobs);
    cursor::register(jobs);
    problems::register(jobs);
    reading::register(jobs);
}

/// The syntax trees are kept from job to job, so a keystroke costs the parsing of one file.
#[derive(Default)]
pub(crate) struct Editing {
    workspace: Workspace,
    is_loaded: bool,
    /// The files that have changed since the workspace last saw them.
    written: BTreeSet<String>,
    /// For source that is in no pack.
    samples: Workspace,
}

impl Editing {
    pub fn note_write(&mut self, path: &str) {
        self.written.insert(format!("{ROOT}{path}"));
    }
}

/// Brought up to date with the files.
fn workspace(studio: &mut Studio) -> Fallible<&mut Workspace> {
    let Editing { workspace, is_loaded, written, .. } = &mut studio.editing;
    for path in std::mem::take(written) {
        let is_source = has_extension(path.as_ref(), "sgs") && workspace.is_editable(&path);
        match is_source.then(|| read_text(&studio.files, path.as_ref())) {
            Some(Ok(file)) => workspace.set_text(&path, &file.text),
            _ => *is_loaded = false,
        }
    }
    if !*is_loaded {
        let own = match Input::read(&studio.files, Some(Path::new(ROOT)))? {
            Input::Own(own) => own.packs,
            Input::Shipped | Input::Bundle { .. } => Vec::new(),
        };
        let shipped = packs::shipped_beside(&own);
        workspace.set_project(ROOT, own.into_iter().chain(shipped).collect());
        *is_loaded = true;
    }
    Ok(workspace)
}
