//! Files in memory, and the jobs that are done on them.

use std::path::Path;

use serde::Serialize;
use sgs_balance::{Report, Sums};
use sgs_diagnostic::{Diagnostic, Fallible, Lang, SourceFile};
use sgs_playtest::{SimResult, StudyOptions};
use sgs_project::files::MemoryFiles;
use sgs_project::testing::{TestOptions, TestRun};
use sgs_project::{CheckReport, Diagnostics, Input, JsonDiagnostic, Project};
use sgs_table::Stage;
use wasm_bindgen::prelude::*;

use crate::table::Table;

/// A path is as on the command line: without one, it is the pack at the root, or else the shipped packs.
#[wasm_bindgen]
pub struct Workspace {
    files: MemoryFiles,
    lang: Lang,
}

#[wasm_bindgen]
impl Workspace {
    /// Messages are in Chinese if the locale starts with `zh`.
    #[wasm_bindgen(constructor)]
    pub fn new(locale: &str) -> Self {
        Self { files: MemoryFiles::default(), lang: if locale.starts_with("zh") { Lang::Zh } else { Lang::En } }
    }

    pub fn write(&mut self, path: &str, bytes: Vec<u8>) {
        self.files.insert(path, bytes);
    }

    pub fn check(&self, path: Option<String>) -> String {
        self.or_refusal(self.open(path).map(|project| {
            let (project, partly_checked) = project.with_texts_checked();
            json(&CheckReport::of(&project, partly_checked, self.lang))
        }))
    }

    pub fn test(&self, path: Option<String>) -> String {
        let input = Input::read_for_tests(&self.files, path.as_deref().map(Path::new), &[]);
        self.or_refusal(input.and_then(|input| {
            let project = Project::of(input, Default::default())?;
            let Some(program) = project.program() else { return Ok(self.diagnostics_of(&project)) };
            Ok(json(&TestRun::of(&project, program, TestOptions::default())?.results(self.lang)))
        }))
    }

    /// `options` is a JSON object, such as `{"games": 100, "table": {"packs": ["all"]}}`.
    pub fn sim(&self, options: &str, path: Option<String>) -> Result<String, JsError> {
        let options: StudyOptions = serde_json::from_str(options)?;
        Ok(self.or_refusal(self.open(path).and_then(|project| {
            let Some(program) = project.program() else { return Ok(self.diagnostics_of(&project)) };
            let ((study, _), mut sums) = (options.study(program, None)?, Sums::default());
            (0..study.games()).for_each(|game| study.play(game, &mut sums));
            Ok(json(&SimResult::new(Report::new(&study.plan(), &sums), &sums, self.lang)))
        })))
    }

    /// `entropy` is what the seeds of games that name none are drawn from. It throws the JSON of the diagnostics.
    pub fn table(&self, entropy: u64, path: Option<String>) -> Result<Table, String> {
        let project = self.open(path).map_err(|refusal| self.or_refusal(Err(refusal)))?;
        if project.program().is_none() {
            return Err(self.diagnostics_of(&project));
        }
        let stage = Stage::new(project).map_err(|refusal| self.or_refusal(Err(refusal)))?;
        Ok(Table::new(stage, entropy, self.lang))
    }

    fn open(&self, path: Option<String>) -> Fallible<Project> {
        Project::open(&self.files, path.as_deref().map(Path::new), Default::default())
    }

    fn or_refusal(&self, result: Fallible<String>) -> String {
        result.unwrap_or_else(|refusal| self.diagnostics(&[*refusal], &[]))
    }

    fn diagnostics_of(&self, project: &Project) -> String {
        self.diagnostics(&project.compilation.diagnostics, &project.compilation.files)
    }

    fn diagnostics(&self, diagnostics: &[Diagnostic], files: &[SourceFile]) -> String {
        json(&Diagnostics { diagnostics: JsonDiagnostic::all(diagnostics, files, self.lang) })
    }
}

fn json(document: &impl Serialize) -> String {
    serde_json::to_string(document).expect("outputs are plain data")
}
