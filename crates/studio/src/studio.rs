//! One worker's copy of the pack, and what it keeps between jobs.

use std::path::Path;
use std::sync::Arc;

use serde::Serialize;
use sgs_diagnostic::{Fallible, Lang};
use sgs_project::files::MemoryFiles;
use sgs_project::{Input, Project};
use sgs_runtime::program::bundle::PackSource;
use sgs_table::Stage;

use crate::editing::Editing;
use crate::refusals::{Answered, compiled};

/// The pack is at the root of the files.
pub struct Studio {
    pub(crate) files: MemoryFiles,
    pub(crate) lang: Lang,
    pub(crate) listener: Listener,
    pub(crate) tables: crate::playing::Tables,
    pub(crate) memo: crate::form::Memo,
    pub(crate) editing: Editing,
    pub(crate) bench: Option<crate::scenarios::Bench>,
    /// Until a file changes.
    stage: Option<Arc<Stage>>,
}

/// Passes the JSON of a long job's progress to the page, while the job goes on.
#[derive(Clone, Copy)]
pub struct Listener(pub fn(&str));

impl Listener {
    /// `so_far` is the reply that the job would give if it ended now. The page keeps it if the author stops the job.
    pub(crate) fn progress<R: Serialize>(self, done: u64, total: u64, so_far: Option<&R>) {
        (self.0)(&serde_json::json!({ "done": done, "total": total, "soFar": so_far }).to_string());
    }
}

impl Studio {
    pub fn new(lang: Lang, listener: Listener) -> Self {
        Self {
            files: MemoryFiles::default(),
            lang,
            listener,
            tables: Default::default(),
            memo: Default::default(),
            bench: None,
            editing: Editing::default(),
            stage: None,
        }
    }

    pub fn set_lang(&mut self, lang: Lang) {
        self.lang = lang;
    }

    /// With no bytes, the file is removed.
    pub fn write(&mut self, path: &str, bytes: Option<Vec<u8>>) {
        match bytes {
            Some(bytes) => self.files.insert(path, bytes),
            None => self.files.remove(path),
        }
        self.editing.note_write(path);
        self.stage = None;
    }

    /// Without files, it is the shipped packs.
    fn input(&self) -> Fallible<Input> {
        Input::read(&self.files, (!self.files.is_empty()).then_some(Path::new("")))
    }

    /// The open pack, and then those that it depends on by path. There are none without files.
    pub(crate) fn own_packs(&self) -> Fallible<Vec<PackSource>> {
        Ok(match self.input()? {
            Input::Own(own) => own.packs,
            Input::Shipped | Input::Bundle { .. } => Vec::new(),
        })
    }

    pub(crate) fn project(&self) -> Fallible<Project> {
        Project::of(self.input()?, Default::default())
    }

    /// A pack that does not compile is refused with its first error.
    pub(crate) fn stage(&mut self) -> Answered<Arc<Stage>> {
        if let Some(stage) = &self.stage {
            return Ok(stage.clone());
        }
        let project = self.project()?;
        compiled(&project)?;
        Ok(self.stage.insert(Stage::new(project)?).clone())
    }
}
