//! Adding scenarios and snapshots to the pack's files, and taking them out.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;

use schemars::JsonSchema;
use serde::Deserialize;
use sgs_diagnostic::{Fallible, SourceFile, Span};
use sgs_project::exploring::lab::source_of;
use sgs_project::exploring::placing::{place_after, set_apart};
use sgs_project::files::Document;
use sgs_project::snapshots::{self, Snapshots};
use sgs_project::testing::{TestOptions, TestRun};
use sgs_project::{Input, Project};
use sgs_runtime::Program;
use sgs_runtime::program::script::Scenario;
use sgs_table::Stage;

use super::finding::{KeptScenario, file_of, home};
use crate::bytes::WholeFile;
use crate::refusals::compiled;
use crate::{Answered, Refused, Studio};

#[derive(Deserialize, JsonSchema)]
pub struct ScenarioToKeep {
    source: String,
    /// The skill, card or mode that it goes after.
    skill: Option<String>,
}

/// The file that a test of this skill goes in, and where. With no skill, that is the end of the pack's first file.
pub fn place_for(stage: &Stage, skill: Option<&str>) -> Fallible<(SourceFile, usize)> {
    let (program, sources, home) = (stage.program(), &stage.project().sources, home(stage)?);
    let mut own = program.skills.iter().filter(|it| program.packs[it.pack].selected);
    if let Some(skill) = own.find(|it| Some(it.name.as_str()) == skill) {
        let file = &program.files[skill.span.file.0 as usize];
        return Ok((file.clone(), place_after(&file.text, skill.span.start as usize)));
    }
    let pack = source_of(sources, program, home).map(|index| &sources[index]);
    let file = pack.and_then(|pack| pack.files.first()).cloned().unwrap_or_else(|| {
        let manifest = pack.and_then(|pack| pack.manifest.as_ref()).map_or("", |manifest| manifest.path.as_str());
        let path = Path::new(manifest).with_file_name(program.packs[home].language.pick("tests.sgs", "测试.sgs"));
        SourceFile { path: path.display().to_string(), text: String::new() }
    });
    let end = file.text.len();
    Ok((file, end))
}

/// Each with its snapshot. If one does not pass in its place, none is kept.
pub fn keep(studio: &mut Studio, scenarios: Vec<ScenarioToKeep>) -> Answered<Vec<WholeFile>> {
    let stage = studio.stage()?;
    let mut places = BTreeMap::<String, (SourceFile, BTreeMap<usize, Vec<&str>>)>::new();
    for ScenarioToKeep { source, skill } in &scenarios {
        let (file, offset) = place_for(&stage, skill.as_deref())?;
        let (_, runs) = places.entry(file.path.clone()).or_insert((file, BTreeMap::new()));
        runs.entry(offset).or_default().push(source);
    }
    let (mut files, mut written) = (studio.files.clone(), Vec::new());
    for (file, runs) in places.into_values() {
        let run = |(offset, tests): (usize, Vec<&str>)| (offset, set_apart(&file.text, offset, tests.into_iter()));
        let insertions = Vec::from_iter(runs.into_iter().map(run));
        let edited = if file.text.is_empty() {
            Document::replacing(&files, &SourceFile { path: file.path, text: insertions[0].1.trim_start().into() })?
        } else {
            let mut document = Document::reopen(&files, &file)?;
            document.insert(&insertions);
            document.edited(&files)?
        };
        files.insert(&edited.path, edited.bytes.clone());
        written.push(edited);
    }
    let project = Project::of(Input::read(&files, Some(Path::new("")))?, Default::default())?;
    // The places of its errors would be in files that are never written.
    let program = compiled(&project).map_err(Refused::unplaced)?;
    let key = |program: &Program, test: &Scenario| (file_of(program, test).path.clone(), test.name.clone());
    let old = BTreeSet::from_iter(stage.program().scenarios.iter().map(|test| key(stage.program(), test)));
    let mut run = TestRun::of(&project, program, TestOptions::default())?;
    for index in 0..run.verdicts.len() {
        if !old.contains(&key(program, run.verdicts[index].scenario)) {
            run.accept(index);
            if let Some(failure) = &run.verdicts[index].failure {
                return Err(Refused::among(&program.files, failure).unplaced());
            }
        }
    }
    written.extend(run.snapshots_to_write(&files)?);
    Ok(written.into_iter().map(WholeFile::from).collect())
}

/// A test whose steps fail keeps the snapshot that it has.
pub fn accept(studio: &mut Studio, scenarios: Vec<KeptScenario>) -> Answered<Vec<WholeFile>> {
    let stage = studio.stage()?;
    let mut run = TestRun::of(stage.project(), stage.program(), TestOptions::default())?;
    for index in run.to_review()? {
        if scenarios.iter().any(|wanted| wanted.is(stage.program(), run.verdicts[index].scenario)) {
            run.accept(index);
        }
    }
    Ok(run.snapshots_to_write(&studio.files)?.into_iter().map(WholeFile::from).collect())
}

/// With its snapshot. The comments round it stay.
pub fn delete(studio: &mut Studio, scenario: KeptScenario) -> Answered<Vec<WholeFile>> {
    let stage = studio.stage()?;
    let test = scenario.find(stage.program())?;
    let file = file_of(stage.program(), test);
    let Range { start, mut end } = extent(&file.text, &sgs_dsl::definition_ranges(&file.text), test);
    end += file.text[end..].len() - file.text[end..].trim_start().len();
    let kept = if end == file.text.len() { file.text[..start].trim_end().len() } else { start };
    let ending = if end == file.text.len() && kept > 0 { "\n" } else { "" };
    let mut document = Document::reopen(&studio.files, file)?;
    document.replace(&[(Span::new(test.span.file, kept..end), ending.into())]);
    let mut written = vec![document.edited(&studio.files)?];
    let stored = stage.project().sources.iter().filter(|pack| pack.selected).flat_map(|pack| &pack.snapshots);
    for stored in stored.filter(|stored| snapshots::path_for(&stored.path) == snapshots::path_for(&file.path)) {
        let mut saved = Snapshots::parse(stored)?;
        saved.0.retain(|(name, _)| *name != test.name);
        let rest = SourceFile { path: stored.path.clone(), text: saved.to_file() };
        written.push(Document::replacing(&studio.files, &rest)?);
    }
    Ok(written.into_iter().map(WholeFile::from).collect())
}

/// From the first word of a test to its last bracket. `definitions` are the ranges of its file's.
pub fn extent(text: &str, definitions: &[Range<usize>], test: &Scenario) -> Range<usize> {
    let whole = definitions.iter().find(|range| range.contains(&(test.span.start as usize)));
    whole.and_then(|whole| sgs_ide::code_of(text, whole.clone())).unwrap_or(0..0)
}
