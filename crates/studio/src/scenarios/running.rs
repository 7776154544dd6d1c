//! How the scenarios go: all of them, one step by step, or one with the reasons that a skill did not fire.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sgs_project::diff::Change;
use sgs_project::testing::{TestOptions, TestRun};
use sgs_project::tracing::{self, JsonFinding};
use sgs_project::{Describer, JsonDiagnostic};
use sgs_runtime::program::script::Start;
use sgs_table::Steps;

use super::filing::extent;
use super::finding::{AnyScenario, file_of, home};
use super::table::{Keys, seated_skills};
use crate::jobs::Nothing;
use crate::refusals::for_the_page;
use crate::{Answered, Studio};

/// Of a longer trace, only this many lines are given, and then only those that changed.
const MAX_LINES: usize = 1000;

#[derive(Serialize, JsonSchema)]
pub struct ScenarioResult {
    test: String,
    file: String,
    line: usize,
    state: ScenarioState,
    /// Only if it `failed`.
    failure: Option<JsonDiagnostic>,
    lines: Vec<TraceLine>,
    source: String,
    /// The keys of those at its table, with the author's first.
    skills: Vec<String>,
    /// Whether its table could be set out again.
    has_table: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum ScenarioState {
    Passed,
    /// Its steps hold, and it has no snapshot.
    Unsaved,
    /// Its steps hold, and its trace is not its snapshot.
    Changed,
    Failed,
}

#[derive(Serialize, JsonSchema)]
pub struct TraceLine {
    depth: usize,
    text: String,
    /// Against the snapshot.
    #[serde(skip_serializing_if = "Option::is_none")]
    change: Option<LineChange>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum LineChange {
    Added,
    Removed,
}

impl TraceLine {
    fn of((change, line): (Change, &str)) -> Self {
        let change = match change {
            Change::Kept => None,
            Change::Added => Some(LineChange::Added),
            Change::Removed => Some(LineChange::Removed),
        };
        Self { depth: (line.len() - line.trim_start().len()) / 2, text: line.trim().into(), change }
    }
}

fn shortened<'t>(lines: impl Iterator<Item = (Change, &'t str)>) -> Vec<TraceLine> {
    let shown = lines.enumerate().filter_map(|(index, line)| match line.0 {
        Change::Kept if index == MAX_LINES => Some((Change::Kept, "…")),
        Change::Kept if index > MAX_LINES => None,
        _ => Some(line),
    });
    shown.take(2 * MAX_LINES).map(TraceLine::of).collect()
}

pub fn trace_lines(trace: &str) -> Vec<TraceLine> {
    shortened(trace.lines().map(|line| (Change::Kept, line)))
}

pub fn run(studio: &mut Studio, _: Nothing) -> Answered<Vec<ScenarioResult>> {
    let (stage, lang) = (studio.stage()?, studio.lang);
    let (program, keys) = (stage.program(), Keys { program: stage.program(), home: home(&stage)? });
    let mut run = TestRun::of(stage.project(), program, TestOptions::default())?;
    run.retell_failures(program, |_| lang);
    let (describer, mut ranges, mut results) = (Describer::new(&program.files, lang), BTreeMap::new(), Vec::new());
    for verdict in &run.verdicts {
        let (test, file) = (verdict.scenario, file_of(program, verdict.scenario));
        let state = match verdict.failure.as_ref().map(|failure| failure.code) {
            None if verdict.saved.is_some() => ScenarioState::Passed,
            None | Some("test::checks_nothing") => ScenarioState::Unsaved,
            Some("test::snapshot") => ScenarioState::Changed,
            Some(_) => ScenarioState::Failed,
        };
        let failure = verdict.failure.as_ref().filter(|_| state == ScenarioState::Failed);
        let definitions = ranges.entry(&file.path).or_insert_with(|| sgs_dsl::definition_ranges(&file.text));
        let seated = seated_skills(program, test).into_iter();
        let skills = BTreeSet::from_iter(seated.map(|(_, skill)| (program.skills[skill].pack != keys.home, skill)));
        results.push(ScenarioResult {
            test: test.name.clone(),
            file: file.path.clone(),
            line: describer.locator.place(test.span).1,
            state,
            failure: failure.map(|failure| describer.describe(&for_the_page(failure))),
            lines: shortened(verdict.trace_lines().into_iter()),
            source: file.text[extent(&file.text, definitions, test)].into(),
            skills: skills.into_iter().map(|(_, skill)| keys.skill(skill)).collect(),
            has_table: test.start != Start::Shuffle,
        });
    }
    Ok(results)
}

pub fn steps(studio: &mut Studio, scenario: AnyScenario) -> Answered<Steps> {
    let lang = studio.lang;
    scenario.with(studio, |project, program, test| {
        let (report, game) = tracing::trace(program, test, lang, None, true);
        Ok(Steps::of(project, &game, report.failure.as_ref().map(for_the_page).as_ref()))
    })
}

#[derive(Deserialize, JsonSchema)]
pub struct WhyAsked {
    scenario: AnyScenario,
    /// Its key.
    skill: String,
}

#[derive(Serialize, JsonSchema)]
pub struct WhyAnswered {
    lines: Vec<TraceLine>,
    findings: Vec<JsonFinding>,
}

pub fn why(studio: &mut Studio, WhyAsked { scenario, skill }: WhyAsked) -> Answered<WhyAnswered> {
    let lang = studio.lang;
    scenario.with(studio, |_, program, test| {
        let (report, _) = tracing::why(program, test, &skill, lang)?;
        // The findings are placed in a trace in the pack's language, to which an inquiry may add a heading.
        let (retold, _) = tracing::trace(program, test, lang, None, false);
        let is_alike = retold.trace.lines().count() == report.trace.lines().count();
        let lines = trace_lines(if is_alike { &retold.trace } else { &report.trace });
        Ok(WhyAnswered { lines, findings: report.findings })
    })
}
