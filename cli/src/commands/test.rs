//! `sgs test`.

use std::path::Path;

use serde_json::{Value, json};
use sgs_diagnostic::{Diagnostic, text};
use sgs_runtime::program::script::Scenario;
use sgs_runtime::{Coverage, Program, scenario};
use similar::{ChangeTag, TextDiff};

use super::{Outcome, counted, coverage, succeed_if, unknown};
use crate::arguments::Test;
use crate::console::{Console, place};
use crate::project::Project;
use crate::snapshots::{self, Snapshots};
use crate::{Failure, files};

struct Verdict<'p> {
    scenario: &'p Scenario,
    trace: String,
    saved: Option<String>,
    failure: Option<Diagnostic>,
}

pub fn run(project: &Project, options: &Test, console: &Console) -> Outcome {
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
        let saved = project.sources.iter().flat_map(|pack| &pack.snapshots).find(|file| file.path == path);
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
            files::write(Path::new(&path), updated.to_file().as_bytes())?;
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
        let tests: Value = verdicts.iter().map(|verdict| verdict.to_json(program, console)).collect();
        let mut document = json!({ "passed": passed, "failed": failed, "accepted": accepted, "tests": tests });
        gaps.into_iter().for_each(|gaps| document["coverage"] = gaps.to_json());
        return console.print_json(&document);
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
    fn to_json(&self, program: &Program, console: &Console) -> Value {
        let (file, line) = place(&program.files, self.scenario.span);
        let status = if self.failure.is_some() { "failed" } else { "passed" };
        let mut entry = json!({ "name": self.scenario.name, "file": file, "line": line, "status": status });
        if let Some(failure) = &self.failure {
            (entry["failure"], entry["trace"], entry["snapshot"]) =
                (console.to_json(failure, &program.files), json!(self.trace), json!(self.saved));
        }
        entry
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
