//! The scenarios that a pack lacks, and the mistakes that those it has would miss. A job is about one skill, so that
//! the page keeps what it has been given when the author stops the rest.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sgs_explore::Alone;
use sgs_project::Project;
use sgs_project::exploring::suggestions::{Suggested, Suggestions};
use sgs_project::mutation::{Mutants, Summary};
use sgs_project::testing::{TestOptions, TestRun};
use sgs_project::tracing::trace;

use super::finding::{drafts, with_draft};
use super::running::{TraceLine, trace_lines};
use crate::{Answered, Studio};

#[derive(Deserialize, JsonSchema)]
pub struct SubjectToSearch {
    /// A skill, a card or a mode.
    subject: String,
}

#[derive(Serialize, JsonSchema)]
pub struct SuggestedScenario {
    suggested: Suggested,
    lines: Vec<TraceLine>,
}

pub fn suggest(studio: &mut Studio, SubjectToSearch { subject }: SubjectToSearch) -> Answered<Vec<SuggestedScenario>> {
    let (stage, lang, listener) = (studio.stage()?, studio.lang, studio.listener);
    let progress = |done, total| listener.progress::<()>(done, total, None);
    let mut found =
        Suggestions::of(stage.project(), stage.program(), Some(&subject), lang, &Alone, &progress)?.scenarios;
    found.retain(|suggested| suggested.skill == subject);
    let source = Vec::from_iter(found.iter().map(|suggested| suggested.scenario.as_str())).join("\n");
    let project = Project::exactly(with_draft(&stage, &source)?, Default::default());
    let lines_of = |name: &str| {
        let program = project.program()?;
        let test = drafts(program).find(|test| test.name == name.trim())?;
        Some(trace_lines(&trace(program, test, lang, None, false).0.trace))
    };
    let with_trace =
        |suggested: Suggested| SuggestedScenario { lines: lines_of(&suggested.name).unwrap_or_default(), suggested };
    Ok(found.into_iter().map(with_trace).collect())
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ToMutate {
    Only(String),
    /// Such as the functions that skills share.
    AllBut(Vec<String>),
}

/// Null while a test fails, since that one would notice every change.
pub fn mutate(studio: &mut Studio, wanted: ToMutate) -> Answered<Option<Summary>> {
    let (stage, lang, listener) = (studio.stage()?, studio.lang, studio.listener);
    let run = TestRun::of(stage.project(), stage.program(), TestOptions::default())?;
    if run.failed() > 0 {
        return Ok(None);
    }
    let is_named = |name: &str| match &wanted {
        ToMutate::Only(only) => name == only,
        ToMutate::AllBut(others) => others.iter().all(|other| other != name),
    };
    let progress = |done, total| listener.progress::<()>(done, total, None);
    Ok(Mutants::of(stage.project(), &run.verdicts, &is_named, &Alone, &progress).map(|mutants| mutants.summary(lang)))
}
