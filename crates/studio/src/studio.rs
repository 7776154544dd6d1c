//! One worker's copy of the pack, and what it keeps between jobs.

use std::path::Path;
use std::sync::Arc;

use serde::Serialize;
use sgs_diagnostic::{Fallible, Lang, SourceFile};
use sgs_project::files::MemoryFiles;
use sgs_project::{Input, Project};
use sgs_table::Stage;

use crate::editing::Editing;

/// The pack is at the root of the files.
pub struct Studio {
    pub(crate) files: MemoryFiles,
    pub(crate) lang: Lang,
    pub(crate) listener: Listener,
    pub(crate) tables: crate::playing::Tables,
    pub(crate) form: crate::form::Memo,
    pub(crate) editing: Editing,
    pub(crate) bench: Option<crate::scenarios::Bench>,
    pub(crate) declared: crate::pictures::Declared,
    /// What the last refusal of [`Self::stage`] points into.
    pub(crate) faulty_sources: Vec<SourceFile>,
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
            form: Default::default(),
            bench: None,
            editing: Editing::default(),
            declared: Default::default(),
            faulty_sources: Vec::new(),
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
    pub(crate) fn input(&self) -> Fallible<Input> {
        Input::read(&self.files, (!self.files.is_empty()).then_some(Path::new("")))
    }

    pub(crate) fn project(&self) -> Fallible<Project> {
        Project::of(self.input()?, Default::default())
    }

    /// A pack that does not compile is refused with its first error.
    pub(crate) fn stage(&mut self) -> Fallible<Arc<Stage>> {
        if let Some(stage) = &self.stage {
            return Ok(stage.clone());
        }
        let project = self.project()?;
        let error = project.compilation.diagnostics.iter().find(|diagnostic| diagnostic.is_error());
        if let Some(error) = error.filter(|_| project.program().is_none()) {
            self.faulty_sources.clone_from(&project.compilation.files);
            return Err(Box::new(error.clone()));
        }
        Ok(self.stage.insert(Stage::new(project)?).clone())
    }
}
