//! The scenarios that a project lacks, and its files with them added.
//!
//! Invariant: a suggestion has been compiled in the very place where it would go, and has passed there.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU64, Ordering};

use schemars::JsonSchema;
use serde::Serialize;
use sgs_compiler::Options;
use sgs_compiler::revision::with_baseline;
use sgs_diagnostic::{Fallible, Lang, Locator, SourceFile, Text, counted, text};
use sgs_dsl::{TokenKind, definition_ranges, tokens};
use sgs_explore::mutation::{Judge, Rivals};
use sgs_explore::{Kit, Purpose, Subject, Suggestion, Workers, suggest};
use sgs_runtime::program::script::Scenario;
use sgs_runtime::{Coverage, Program, scenario};

use super::lab::{Lab, cannot_search, parts_for};
use super::placing::{place_after, set_apart};
use super::style::{Style, file_of, own_files};
use crate::coverage::Gaps;
use crate::files::{Document, FileToWrite, Files};
use crate::names::unknown;
use crate::project::Project;
use crate::testing::{TestOptions, TestRun};

/// Each round leaves out the suggestions that did not compile.
const MAX_ROUNDS: usize = 4;

/// What `--suggest` found.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Suggestions {
    pub scenarios: Vec<Suggested>,
    /// Whether they were written into their files.
    pub added: bool,
    branches: usize,
    /// By the tests and these together.
    branches_hit: usize,
    #[serde(skip)]
    total: Text,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Suggested {
    /// The skill, card or mode that it is about.
    pub skill: String,
    pub name: String,
    purpose: Purpose,
    /// Where that is defined. The scenario goes after it, and after the tests that follow it.
    pub file: String,
    pub line: usize,
    /// As it would be written there.
    pub scenario: String,
    #[serde(skip)]
    offset: usize,
    #[serde(skip)]
    is_news: bool,
}

impl Suggestions {
    /// For the skills, cards and modes whose names have the `filter` in them. `progress` is told how many are done, of
    /// how many.
    pub fn of(
        project: &Project,
        program: &Program,
        filter: Option<&str>,
        lang: Lang,
        workers: &impl Workers,
        progress: &(dyn Fn(u64, u64) + Sync),
    ) -> Fallible<Self> {
        let selected = program.packs.entries().filter(|(_, pack)| pack.selected);
        let lab = Lab::new(&project.sources, program, selected.map(|(id, _)| (id, parts_for(program, id))).collect())?;
        let is_in_focus = |subject: &&Subject| {
            project.focus.as_ref().is_none_or(|focus| file_of(lab.program(), subject).path == *focus)
        };
        let mut subjects = Vec::from_iter(lab.subjects.iter().filter(is_in_focus));
        let known = Vec::from_iter(subjects.iter().map(|subject| subject.name.as_str()));
        subjects.retain(|subject| filter.is_none_or(|filter| subject.name.contains(filter)));
        if let Some(filter) = filter.filter(|_| subjects.is_empty()) {
            return Err(unknown(&text!("skill, card or mode", "技能、牌或模式"), filter, &known));
        }
        let found = search(&lab, &subjects, workers, progress)?;
        let mut scenarios = written(project, lab.program(), subjects.into_iter().zip(found), lang);
        let trial = compiled_with(project, &mut scenarios)?;
        let program = trial.program().ok_or_else(|| cannot_search(None))?;
        let covered = keep_the_wanted(program, &mut scenarios);
        let gaps = Gaps::of(program, &covered);
        let (coverage, total) = (gaps.summary(), gaps.total());
        Ok(Self { scenarios, added: false, branches: coverage.branches, branches_hit: coverage.branches_hit, total })
    }

    /// Each file that gains a scenario, in the encoding and with the line endings that it has.
    pub fn to_write(&self, project: &Project, files: &dyn Files) -> Fallible<Vec<FileToWrite>> {
        let changed = own_files(&project.sources).filter(|file| self.scenarios.iter().any(|it| it.file == file.path));
        project.check_growth(0, self.scenarios.iter().map(|it| it.scenario.len() + 1).sum())?;
        let edited = |file: &SourceFile| {
            let mut document = Document::reopen(files, file)?;
            document.insert(&insertions(file, &self.scenarios));
            document.edited(files)
        };
        changed.map(edited).collect()
    }

    /// Refuses a project that has no files to add to, before any time is spent on it.
    pub fn check_addable(project: &Project) -> Fallible<()> {
        let message = text!("these packs are not files on disk", "这些扩展包不是磁盘上的文件");
        project.require_files(message)
    }

    pub fn conclusion(&self) -> Text {
        let (scenarios, total) = (counted((self.scenarios.len(), "scenario", "个测试")), &self.total);
        match (self.scenarios.is_empty(), self.added) {
            (true, _) => text!("There is no scenario to suggest.", "没有可以建议的测试。"),
            (_, true) => text!(
                "Added {scenarios}. They say what the code does, so read them against the card.\n{total}",
                "已添加 {scenarios}。它们记录的是代码现在的行为，请对照描述读一遍。\n{total}"; scenarios, total
            ),
            (_, false) => text!(
                "Suggested {scenarios}, which `sgs test --suggest --accept` adds. With them, {total}",
                "建议添加 {scenarios}，运行 `sgs test --suggest --accept` 即可写入。加上之后的{total}"; scenarios, total
            ),
        }
    }
}

fn search(
    lab: &Lab,
    subjects: &[&Subject],
    workers: &impl Workers,
    progress: &(dyn Fn(u64, u64) + Sync),
) -> Fallible<Vec<Vec<Suggestion>>> {
    let run = TestRun::of(&lab.project, lab.program(), TestOptions::default())?;
    let passed = run.verdicts.iter().filter(|it| it.failure.is_none() && !Kit::owns(&it.scenario.name));
    let judges = Vec::from_iter(passed.map(|it| Judge { scenario: it.scenario, snapshot: it.saved.as_deref() }));
    let found = with_baseline(&lab.project.sources, |baseline| {
        let (rivals, done) = (Rivals::new(baseline, &lab.subjects, &judges, workers), AtomicU64::new(0));
        workers.map(subjects, |subject| {
            progress(done.fetch_add(1, Ordering::Relaxed), subjects.len() as u64);
            let (mutants, judges) = rivals.of(subject);
            suggest(lab.program(), lab.kit(subject), subject, &mutants, &judges)
        })
    });
    found.ok_or_else(|| cannot_search(None))
}

/// Each with a name that is free in its file. One whose very steps are in the project already is left out.
fn written<'a>(
    project: &Project,
    program: &Program,
    found: impl Iterator<Item = (&'a Subject, Vec<Suggestion>)>,
    lang: Lang,
) -> Vec<Suggested> {
    let own = own_files(&project.sources);
    let definitions = own.flat_map(|file| definition_ranges(&file.text).into_iter().map(|range| &file.text[range]));
    let mut bodies = BTreeSet::from_iter(definitions.map(words_of));
    let path_of = |test: &Scenario| program.files[test.span.file.0 as usize].path.clone();
    let mut names = BTreeSet::from_iter(program.scenarios.iter().map(|test| (path_of(test), test.name.clone())));
    let (locator, mut styles, mut scenarios) = (Locator::new(&program.files), BTreeMap::new(), Vec::new());
    for (subject, suggestions) in found.filter(|(_, suggestions)| !suggestions.is_empty()) {
        let style =
            styles.entry(subject.span.file).or_insert_with(|| Style::of(&project.sources, program, subject, lang));
        let (file, line) = locator.place(subject.span);
        let offset = place_after(&file_of(program, subject).text, subject.span.start as usize);
        for suggestion in suggestions {
            let stem = sgs_diagnostic::harmless(suggestion.name.get(style.lang)).into_owned();
            let numbered = (2..).map(|number| format!("{stem} ({number})"));
            let mut free =
                [stem.clone()].into_iter().chain(numbered).filter(|name| !names.contains(&(file.into(), name.clone())));
            let name = free.next().unwrap_or_default();
            let scenario = style.laid_out(&suggestion.source(program, &name));
            if bodies.insert(words_of(&scenario)) {
                names.insert((file.into(), name.clone()));
                let (skill, purpose, is_news) = (subject.name.clone(), suggestion.purpose, suggestion.is_news);
                scenarios.push(Suggested { skill, name, purpose, file: file.into(), line, scenario, offset, is_news });
            }
        }
    }
    scenarios
}

/// What the grammar reads of a definition, which leaves out its layout and its strings.
pub(super) fn words_of(definition: &str) -> Vec<String> {
    let code = tokens(definition).filter(|token| matches!(token.kind, TokenKind::Word | TokenKind::Symbol));
    code.map(|token| token.reading().into_owned()).collect()
}

/// What goes in where, in order.
fn insertions(file: &SourceFile, scenarios: &[Suggested]) -> Vec<(usize, String)> {
    let mut own = Vec::from_iter(scenarios.iter().filter(|it| it.file == file.path));
    own.sort_by_key(|it| it.offset);
    let run = |run: &[&Suggested]| {
        (run[0].offset, set_apart(&file.text, run[0].offset, run.iter().map(|it| it.scenario.as_str())))
    };
    own.chunk_by(|a, b| a.offset == b.offset).map(run).collect()
}

/// The project with the scenarios in their places, less those that do not compile there.
fn compiled_with(project: &Project, scenarios: &mut Vec<Suggested>) -> Fallible<Project> {
    let mut cause = None;
    for _ in 0..MAX_ROUNDS {
        let mut sources = project.sources.clone();
        for file in sources.iter_mut().filter(|pack| pack.selected).flat_map(|pack| &mut pack.files) {
            insertions(file, scenarios)
                .into_iter()
                .rev()
                .for_each(|(offset, text)| file.text.insert_str(offset, &text));
        }
        let trial = Project::exactly(sources, Options { coverage: true, ..Options::default() });
        let count = scenarios.len();
        for span in trial.compilation.diagnostics.iter().filter_map(|diagnostic| diagnostic.span) {
            let file = &trial.compilation.files[span.file.0 as usize];
            let holds = |it: &Suggested| {
                file.text
                    .find(&it.scenario)
                    .is_some_and(|at| (at..at + it.scenario.len()).contains(&(span.start as usize)))
            };
            scenarios.retain(|it| it.file != file.path || !holds(it));
        }
        if scenarios.len() == count && trial.program().is_some() {
            return Ok(trial);
        }
        cause = trial.compilation.diagnostics.into_iter().find(|diagnostic| diagnostic.is_error());
    }
    Err(cannot_search(cause.as_ref()))
}

/// Keeps those that pass, and that add to the author's tests and to the suggestions before them. Gives what all reach.
fn keep_the_wanted(program: &Program, scenarios: &mut Vec<Suggested>) -> Coverage {
    let key = |test: &Scenario| (program.files[test.span.file.0 as usize].path.clone(), test.name.clone());
    let mut tests = BTreeMap::from_iter(program.scenarios.iter().map(|test| (key(test), test)));
    let new = Vec::from_iter(scenarios.iter().map(|it| tests.remove(&(it.file.clone(), it.name.clone()))));
    let mut covered = Coverage::new(program);
    tests.values().filter_map(|test| scenario::run(program, test, true).coverage).for_each(|more| covered.add(&more));
    let mut new = new.into_iter();
    scenarios.retain(|suggested| {
        let report = new.next().flatten().filter(|test| test.asserts()).map(|test| scenario::run(program, test, true));
        let Some(more) = report.filter(|report| report.failure.is_none()).and_then(|report| report.coverage) else {
            return false;
        };
        let reaches_more = covered.branches.iter().zip(&more.branches).any(|(&old, &new)| old == 0 && new > 0);
        let is_wanted = suggested.is_news || reaches_more;
        if is_wanted {
            covered.add(&more);
        }
        is_wanted
    });
    covered
}
