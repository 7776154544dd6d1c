//! `sgs test`.

use sgs_diagnostic::{Locator, SourceFile, counted, text};
use sgs_project::Project;
use sgs_project::diff::{self, Change};
use sgs_project::testing::{TestOptions, TestRun, Verdict};

use super::opening::{note_loose_files, read_for_tests};
use crate::console::Console;
use crate::disk::{self, DISK};
use crate::failure::{Outcome, succeed_if};
use crate::flags::{Source, Subjects};
use crate::language::help;
use crate::watch::{Snapshots, Watch};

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

pub fn run(options: &Options, console: &Console) -> Outcome {
    let Options { source, subjects, filter, accept, coverage, watch } = options;
    let snapshots = if *accept { Snapshots::Ignored } else { Snapshots::Compared };
    watch.run(source, snapshots, console, &|| read_for_tests(source, subjects), &|input| {
        note_loose_files(source, console);
        let project = Project::of(input, sgs_compiler::Options { coverage: *coverage, ..Default::default() })?;
        let testing = TestOptions { filter: filter.as_deref(), accept: *accept, coverage: *coverage };
        let program = console.program(&project)?;
        let mut run = TestRun::of(&project, program, testing)?;
        run.retell_failures(program, |test| console.trace_language(program, test));
        disk::write_all(&run.snapshots_to_write(DISK)?)?;
        if console.json {
            console.print_json(&run.results(console.lang));
        } else {
            report(&run, &project.compilation.files, console);
        }
        succeed_if(run.failed() == 0)
    })
}

fn report(run: &TestRun, files: &[SourceFile], console: &Console) {
    let TestRun { verdicts, accepted, .. } = run;
    let (accepted, failed, passed) = (*accepted, run.failed(), verdicts.len() - run.failed());
    let locator = Locator::new(files);
    verdicts.iter().for_each(|verdict| print_failure(verdict, &locator, console));
    if let Some(gaps) = &run.gaps {
        console.table(&gaps.rows(console.lang));
        console.say(&gaps.total());
    }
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

fn print_failure(verdict: &Verdict, locator: &Locator, console: &Console) {
    const MAX_LINES: usize = 80;
    let Some(failure) = &verdict.failure else { return };
    console.print(&format!("{} {}\n", console.paint(31, console.lang.pick("FAILED", "失败")), verdict.scenario.name));
    console.print_diagnostic(failure, locator);
    let is_change = failure.code == "test::snapshot";
    let old = verdict.saved.as_deref().filter(|_| is_change).unwrap_or(&verdict.trace);
    let mut shown = String::new();
    for (index, (change, line)) in diff::lines(old, &verdict.trace).into_iter().enumerate() {
        let line = line.trim_end();
        shown += &match change {
            Change::Removed => console.paint(31, &format!("  - {line}")),
            Change::Added => console.paint(32, &format!("  + {line}")),
            Change::Kept if is_change || index < MAX_LINES => format!("    {line}"),
            Change::Kept if index == MAX_LINES => "    …".into(),
            Change::Kept => break,
        };
        shown.push('\n');
    }
    console.print(&(shown + "\n"));
}
