//! `sgs test`.

use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Diagnostic, text};
use sgs_runtime::program::script::Scenario;
use sgs_runtime::{Coverage, Program, scenario};
use similar::{ChangeTag, TextDiff};

use super::watch::{self, Watch};
use super::{Outcome, counted, coverage, open_with, succeed_if, unknown};
use crate::arguments::Source;
use crate::console::{Console, JsonDiagnostic, place};
use crate::language::help;
use crate::project::Project;
use crate::snapshots::{self, Snapshots};
use crate::subjects::Subjects;
use crate::{Failure, files};

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    subjects: Subjects,
    #[arg(long, value_name = "S", help = help("Run only the tests whose name contains this", "只运行名字里含有这段文字的测试"))]
    filter: Option<String>,
    #[arg(long, help = help("Save the traces of the passing tests as their snapshots", "把通过的测试的结算记录存为快照"))]
    accept: bool,
    #[arg(long, help = help("Report the skills, cards and branches that no test reaches", "列出没有测到的技能、牌和分支"))]
    coverage: bool,
    #[command(flatten)]
    watch: Watch,
}

/// How the tests went.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Results {
    passed: usize,
    failed: usize,
    /// The snapshots that `--accept` added or changed.
    accepted: usize,
    tests: Vec<TestResult>,
    /// Only with `--coverage`.
    #[serde(skip_serializing_if = "Option::is_none")]
    coverage: Option<coverage::Summary>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct TestResult {
    name: String,
    file: String,
    line: usize,
    #[serde(flatten)]
    status: Status,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(tag = "status", rename_all = "lowercase")]
enum Status {
    Passed,
    Failed {
        failure: JsonDiagnostic,
        /// As far as the test got.
        trace: String,
        /// The trace that is saved for it, if there is one.
        snapshot: Option<String>,
    },
}

struct Verdict<'p> {
    scenario: &'p Scenario,
    trace: String,
    saved: Option<String>,
    failure: Option<Diagnostic>,
}

pub fn run(options: &Options, console: &Console) -> Outcome {
    let snapshots = if options.accept { watch::Snapshots::Ignored } else { watch::Snapshots::Compared };
    options.watch.run(&options.source, snapshots, console, &|| {
        let compiling = sgs_compiler::Options { coverage: options.coverage };
        let project = open_with(&options.source, compiling, console)?.joined_by(&options.subjects, compiling)?;
        test(&project, options, console)
    })
}

fn test(project: &Project, options: &Options, console: &Console) -> Outcome {
    let program = console.program(project)?;
    if options.accept && !project.on_disk {
        let message = text!("these snapshots are not files on disk", "这些快照不是磁盘上的文件");
        return Err(Failure::unusable(
            "usage::accept",
            message,
            text!("Give the path of the pack's folder.", "请给出扩展包文件夹的路径。"),
        ));
    }
    let is_wanted = |scenario: &Scenario| {
        options.filter.as_ref().is_none_or(|filter| scenario.name.contains(filter))
            && project.focus.as_ref().is_none_or(|focus| focus == place(&program.files, scenario.span).0)
    };
    if let (Some(filter), false) = (&options.filter, program.scenarios.iter().any(is_wanted)) {
        return Err(unknown(
            &text!("test", "测试"),
            filter,
            &program.scenarios.iter().map(|test| test.name.as_str()).collect::<Vec<_>>(),
        ));
    }
    let (mut verdicts, mut covered, mut accepted) = (Vec::new(), Coverage::new(program), 0);
    for in_file in
        program.scenarios.chunk_by(|a, b| a.span.file == b.span.file).filter(|in_file| in_file.iter().any(is_wanted))
    {
        let path = snapshots::path_for(place(&program.files, in_file[0].span).0);
        let saved = project
            .sources
            .iter()
            .flat_map(|pack| &pack.snapshots)
            .find(|file| snapshots::path_for(&file.path) == path);
        let path = saved.map_or(path, |file| file.path.clone());
        let saved = saved.map(Snapshots::parse).transpose()?.unwrap_or_default();
        let mut updated = Snapshots::default();
        for scenario in in_file {
            let mut kept = saved.get(&scenario.name).map(str::to_string);
            if is_wanted(scenario) {
                let report = scenario::run(program, scenario, options.coverage);
                report.coverage.iter().for_each(|coverage| covered.add(coverage));
                if options.accept && report.failure.is_none() && kept.as_ref() != Some(&report.trace) {
                    (kept, accepted) = (Some(report.trace.clone()), accepted + 1);
                }
                let failure = report.failure.or_else(|| snapshot_failure(scenario, &report.trace, kept.as_deref()));
                verdicts.push(Verdict { scenario, trace: report.trace, saved: kept.clone(), failure });
            }
            updated.0.extend(kept.map(|trace| (scenario.name.clone(), trace)));
        }
        if options.accept && updated != saved {
            files::write_text(Path::new(&path), &updated.to_file())?;
        }
    }
    let gaps = options.coverage.then(|| coverage::Gaps::of(program, &covered));
    report(program, &verdicts, accepted, gaps.as_ref(), console);
    succeed_if(verdicts.iter().all(|verdict| verdict.failure.is_none()))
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

fn report(program: &Program, verdicts: &[Verdict], accepted: usize, gaps: Option<&coverage::Gaps>, console: &Console) {
    let failed = verdicts.iter().filter(|verdict| verdict.failure.is_some()).count();
    let passed = verdicts.len() - failed;
    if console.json {
        let tests = verdicts.iter().map(|verdict| verdict.result(program, console)).collect();
        let coverage = gaps.map(coverage::Gaps::summary);
        return console.print_json(&Results { passed, failed, accepted, tests, coverage });
    }
    verdicts.iter().for_each(|verdict| verdict.print_failure(program, console));
    gaps.into_iter().for_each(|gaps| gaps.print(console));
    let unsaved = verdicts.iter().filter(|verdict| verdict.failure.is_none() && verdict.saved.is_none()).count();
    let [unsaved_tests, snapshots] = [(unsaved, "test", "个测试"), (accepted, "snapshot", "份快照")].map(counted);
    if unsaved > 0 {
        console.say(&text!(
            "No snapshot yet for {unsaved_tests}: read with `sgs trace --test NAME`, and keep with `sgs test --accept`.",
            "{unsaved_tests}还没有快照：可用 `sgs trace --test 名字` 查看，用 `sgs test --accept` 保存。"; unsaved_tests
        ));
    }
    if accepted > 0 {
        console.say(&text!("saved {snapshots}", "已保存 {snapshots}"; snapshots));
    }
    console.say(&text!("{passed} passed, {failed} failed", "{passed} 个通过，{failed} 个失败"));
}

impl Verdict<'_> {
    fn result(&self, program: &Program, console: &Console) -> TestResult {
        let (file, line) = place(&program.files, self.scenario.span);
        let status = self.failure.as_ref().map_or(Status::Passed, |failure| Status::Failed {
            failure: console.describe(failure, &program.files),
            trace: self.trace.clone(),
            snapshot: self.saved.clone(),
        });
        TestResult { name: self.scenario.name.clone(), file: file.into(), line, status }
    }

    fn print_failure(&self, program: &Program, console: &Console) {
        const MAX_LINES: usize = 80;
        let Some(failure) = &self.failure else { return };
        console.print(&format!("{} {}\n", console.paint(31, console.lang.pick("FAILED", "失败")), self.scenario.name));
        console.print_diagnostic(failure, &program.files);
        let is_change = failure.code == "test::snapshot";
        let old = self.saved.as_deref().filter(|_| is_change).unwrap_or(&self.trace);
        let diff = TextDiff::from_lines(old, &self.trace);
        for (index, change) in diff.iter_all_changes().enumerate() {
            let line = format!("  {} {}", change.tag(), change.value().trim_end());
            match change.tag() {
                ChangeTag::Delete => console.print(&(console.paint(31, &line) + "\n")),
                ChangeTag::Insert => console.print(&(console.paint(32, &line) + "\n")),
                ChangeTag::Equal if is_change || index < MAX_LINES => console.print(&(line + "\n")),
                ChangeTag::Equal if index == MAX_LINES => console.print("    …\n"),
                ChangeTag::Equal => {}
            }
        }
        console.print("\n");
    }
}
