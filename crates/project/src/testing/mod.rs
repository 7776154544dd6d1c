//! Running a project's scenarios, and holding them to their snapshots.

mod results;

use std::collections::BTreeMap;

use sgs_diagnostic::{Diagnostic, Fallible, Lang, SourceFile, text};
use sgs_explore::Workers;
use sgs_runtime::program::script::Scenario;
use sgs_runtime::{Coverage, Program, scenario};

use crate::coverage::Gaps;
use crate::diff::{self, Change};
use crate::exploring::suggestions::Suggestions;
use crate::files::{Document, FileToWrite, Files};
use crate::mutation::Mutants;
use crate::names::unknown;
use crate::project::Project;
use crate::snapshots::{self, Snapshots};
pub use results::Results;

#[derive(Debug, Clone, Copy, Default)]
pub struct TestOptions<'a> {
    /// Only the tests whose name contains this are run.
    pub filter: Option<&'a str>,
    /// Whether the traces of passing tests become their snapshots.
    pub accept: bool,
    /// The project has to be compiled for it.
    pub coverage: bool,
}

pub struct TestRun<'p> {
    project: &'p Project,
    pub verdicts: Vec<Verdict<'p>>,
    /// How many snapshots were added or changed.
    pub accepted: usize,
    pub gaps: Option<Gaps<'p>>,
    pub mutants: Option<Mutants<'p>>,
    pub suggestions: Option<Suggestions>,
    files: Vec<SnapshotFile<'p>>,
}

/// The snapshots of one source file, as they were read.
struct SnapshotFile<'p> {
    path: String,
    length: usize,
    tests: &'p [Scenario],
    saved: Snapshots,
    /// Whether it is to be brought up to date.
    is_updated: bool,
}

pub struct Verdict<'p> {
    pub scenario: &'p Scenario,
    pub trace: String,
    pub saved: Option<String>,
    pub failure: Option<Diagnostic>,
    /// Whether its steps all held, and its trace is not the one saved.
    is_acceptable: bool,
}

impl Verdict<'_> {
    /// The trace, as a diff if it is at odds with its snapshot.
    pub fn trace_lines(&self) -> Vec<(Change, &str)> {
        diff::lines(self.saved.as_deref().filter(|_| self.is_acceptable).unwrap_or(&self.trace), &self.trace)
    }
}

impl<'p> TestRun<'p> {
    pub fn of(project: &'p Project, program: &'p Program, options: TestOptions) -> Fallible<Self> {
        if options.accept {
            require_files(project)?;
        }
        let is_wanted = |test: &Scenario| {
            options.filter.is_none_or(|filter| test.name.contains(filter)) && project.has_in_focus(test)
        };
        if let (Some(filter), false) = (options.filter, program.scenarios.iter().any(is_wanted)) {
            let known: Vec<&str> = program.scenarios.iter().map(|test| test.name.as_str()).collect();
            return Err(unknown(&text!("test", "测试"), filter, &known));
        }
        let stored = project.sources.iter().flat_map(|pack| &pack.snapshots);
        let stored: BTreeMap<String, &SourceFile> =
            stored.map(|file| (snapshots::path_for(&file.path), file)).collect();
        let mut run = Self {
            project,
            verdicts: Vec::new(),
            accepted: 0,
            gaps: None,
            mutants: None,
            suggestions: None,
            files: Vec::new(),
        };
        let mut covered = Coverage::new(program);
        let by_file = program.scenarios.chunk_by(|a, b| a.span.file == b.span.file);
        for tests in by_file.filter(|in_file| in_file.iter().any(is_wanted)) {
            let path = snapshots::path_for(project.path_of(tests[0].span));
            let file = stored.get(&path).copied();
            let saved = file.map(Snapshots::parse).transpose()?.unwrap_or_default();
            let traces = saved.by_name();
            for test in tests.iter().filter(|test| is_wanted(test)) {
                let kept = traces.get(test.name.as_str()).map(|trace| trace.to_string());
                let report = scenario::run(program, test, options.coverage);
                report.coverage.iter().for_each(|coverage| covered.add(coverage));
                let is_acceptable = report.failure.is_none() && kept.as_ref() != Some(&report.trace);
                let failure = report.failure.or_else(|| snapshot_failure(test, &report.trace, kept.as_deref()));
                run.verdicts.push(Verdict { scenario: test, trace: report.trace, saved: kept, failure, is_acceptable });
            }
            let (path, length) = file.map_or((path, 0), |file| (file.path.clone(), file.text.len()));
            run.files.push(SnapshotFile { path, length, tests, saved, is_updated: options.accept });
        }
        if options.accept {
            run.acceptable().into_iter().for_each(|index| run.accept(index));
        }
        run.gaps = options.coverage.then(|| Gaps::of(program, &covered));
        Ok(run)
    }

    /// The verdicts that someone could be asked about, one by one. Fails if no answer could be saved.
    pub fn to_review(&self) -> Fallible<Vec<usize>> {
        require_files(self.project).map(|()| self.acceptable())
    }

    fn acceptable(&self) -> Vec<usize> {
        (0..self.verdicts.len()).filter(|&index| self.verdicts[index].is_acceptable).collect()
    }

    /// Makes the trace of one of [`Self::to_review`] its snapshot.
    pub fn accept(&mut self, index: usize) {
        let Some(verdict) = self.verdicts.get_mut(index).filter(|verdict| verdict.is_acceptable) else { return };
        (verdict.saved, verdict.failure, verdict.is_acceptable) = (Some(verdict.trace.clone()), None, false);
        self.accepted += 1;
        for file in self.files.iter_mut().filter(|file| file.tests[0].span.file == verdict.scenario.span.file) {
            file.is_updated = true;
        }
    }

    /// The files of the accepted snapshots: all of them, or none if one could not be read again.
    pub fn snapshots_to_write(&self, files: &dyn Files) -> Fallible<Vec<FileToWrite>> {
        let now =
            BTreeMap::from_iter(self.verdicts.iter().map(|verdict| (verdict.scenario.span, verdict.saved.as_deref())));
        let (mut written, mut old, mut new) = (Vec::new(), 0, 0);
        for SnapshotFile { path, length, tests, saved, .. } in self.files.iter().filter(|file| file.is_updated) {
            let before = saved.by_name();
            let section = |test: &Scenario| {
                let trace = now.get(&test.span).copied().unwrap_or_else(|| before.get(test.name.as_str()).copied());
                Some((test.name.clone(), trace?.to_string()))
            };
            let updated = Snapshots(tests.iter().filter_map(section).collect());
            if updated != *saved {
                let file = SourceFile { path: path.clone(), text: updated.to_file() };
                (old, new) = (old + length, new + file.text.len());
                written.push(Document::replacing(files, &file)?);
            }
        }
        if new > old {
            self.project.check_growth(old, new)?;
        }
        Ok(written)
    }

    /// Finds the changes to the code that these tests do not notice. One that fails already would notice them all, so
    /// then nothing is done.
    pub fn mutate(&mut self, filter: Option<&str>, workers: &impl Workers, progress: &(dyn Fn(u64, u64) + Sync)) {
        if self.failed() == 0 {
            let is_named = |name: &str| filter.is_none_or(|filter| name.contains(filter));
            self.mutants = Mutants::of(self.project, &self.verdicts, &is_named, workers, progress);
        }
    }

    /// Puts the trace of each failure in its reader's language, unless it is to be compared with a snapshot.
    pub fn retell_failures(&mut self, program: &Program, language: impl Fn(&Scenario) -> Lang) {
        for Verdict { scenario, trace, failure, .. } in &mut self.verdicts {
            let (lang, stored) = (language(scenario), program.packs[scenario.pack].language);
            if lang != stored && failure.as_ref().is_some_and(|failure| failure.code != "test::snapshot") {
                *trace = crate::tracing::trace(program, scenario, lang, None, false).0.trace;
            }
        }
    }

    pub fn failed(&self) -> usize {
        self.verdicts.iter().filter(|verdict| verdict.failure.is_some()).count()
    }
}

fn require_files(project: &Project) -> Fallible<()> {
    project.require_files(text!("these snapshots are not files on disk", "这些快照不是磁盘上的文件"))
}

fn snapshot_failure(scenario: &Scenario, trace: &str, saved: Option<&str>) -> Option<Diagnostic> {
    let (code, message, help) = match saved {
        Some(saved) if saved != trace => (
            "test::snapshot",
            text!("this no longer resolves as its snapshot says", "结算过程与快照不一致"),
            text!(
                "If the new trace is right, run `sgs test --accept`.",
                "如果新的结算是对的，请运行 `sgs test --accept`。"
            ),
        ),
        None if !scenario.asserts() => (
            "test::checks_nothing",
            text!("this test has neither an assertion nor a snapshot", "这个测试既没有断言，也没有快照"),
            text!(
                "Add an `expect`, or read its trace and run `sgs test --accept`.",
                "请加上 `expect`；或读过结算记录后运行 `sgs test --accept`。"
            ),
        ),
        _ => return None,
    };
    Some(Diagnostic::error(code, scenario.span, message, help))
}
