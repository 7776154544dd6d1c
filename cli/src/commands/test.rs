//! `sgs test`.

mod review;
mod suggest;

use std::path::PathBuf;

use sgs_diagnostic::{Locator, SourceFile, counted, text};
use sgs_project::diff::Change;
use sgs_project::testing::{TestOptions, TestRun, Verdict};
use sgs_project::{Project, junit};

use super::opening::{note_loose_files, read_for_tests};
use crate::console::Console;
use crate::disk::{self, DISK};
use crate::failure::{Outcome, succeed_if};
use crate::flags::{Source, Subjects};
use crate::language::help;
use crate::threads;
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
    #[arg(long, conflicts_with_all = ["accept", "watch"], help = help(
        "Show each trace that is new or has changed, and ask whether to save it",
        "逐个显示新增或有变化的结算记录，并询问是否存为快照",
    ))]
    review: bool,
    #[arg(long, help = help(
        "Change one thing in a skill at a time, and report each change that no test notices",
        "每次改动技能里的一处，列出没有被任何测试发现的改动",
    ))]
    mutate: bool,
    #[arg(long, conflicts_with_all = ["review", "watch"], help = help(
        "Find the scenarios that the skills lack. With `--accept`, add them to the source",
        "找出技能还缺少的测试；加上 `--accept` 则写入源文件",
    ))]
    suggest: bool,
    #[arg(long, value_name = "FILE", help = help("Also write the results as JUnit XML", "同时把结果写成 JUnit XML"))]
    junit: Option<PathBuf>,
    #[command(flatten)]
    watch: Watch,
}

pub fn run(options: &Options, console: &Console) -> Outcome {
    let Options { source, subjects, filter, accept, coverage, review, mutate, suggest, junit, watch } = options;
    let snapshots = if *accept { Snapshots::Ignored } else { Snapshots::Compared };
    watch.run(source, snapshots, console, &|| read_for_tests(source, subjects), &|input| {
        note_loose_files(source, console);
        let compiled = |input| Project::of(input, sgs_compiler::Options { coverage: *coverage, ..Default::default() });
        let mut project = compiled(input)?;
        let suggestions = suggest.then(|| suggest::find(&project, filter.as_deref(), *accept, console)).transpose()?;
        if suggestions.as_ref().is_some_and(|suggestions| suggestions.added) {
            project = compiled(read_for_tests(source, subjects)?)?;
        }
        let program = console.program(&project)?;
        // With `--suggest` the filter is about skills, which may have no test yet.
        let of_tests =
            filter.as_deref().filter(|it| !suggest || program.scenarios.iter().any(|test| test.name.contains(it)));
        let testing = TestOptions { filter: of_tests, accept: *accept && !suggest, coverage: *coverage };
        let mut run = TestRun::of(&project, program, testing)?;
        run.suggestions = suggestions;
        if *review {
            review::ask_about_each(&mut run, &project.compilation.files, console)?;
        }
        run.retell_failures(program, |test| console.trace_language(program, test));
        disk::write_all(&run.snapshots_to_write(DISK)?)?;
        if let Some(path) = junit {
            disk::write(path, junit::report(&run.verdicts, &project.compilation.files, console.lang).as_bytes())?;
        }
        if *mutate {
            threads::with_progress(None, console.lang.pick("changes", "处改动"), console, |pool, progress| {
                run.mutate(filter.as_deref(), pool, progress)
            })?;
            if run.mutants.is_none() {
                console.note(&text!(
                    "Nothing was changed for `--mutate`, since every test has to pass first.",
                    "所有测试都通过之后才能做变异测试，所以这次没有做。"
                ));
            }
        }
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
    run.suggestions.iter().for_each(|suggestions| suggest::print(suggestions, console));
    verdicts.iter().for_each(|verdict| print_failure(verdict, &locator, console));
    if let Some(gaps) = &run.gaps {
        console.table(&gaps.rows(console.lang));
        console.say(&gaps.total());
    }
    if let Some(mutants) = &run.mutants {
        console.print(&mutants.listing(console.lang));
        console.say(&mutants.total());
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
    print_trace(verdict, if failure.code == "test::snapshot" { usize::MAX } else { MAX_LINES }, console);
}

fn print_trace(verdict: &Verdict, most_lines: usize, console: &Console) {
    let mut shown = String::new();
    for (index, (change, line)) in verdict.trace_lines().into_iter().enumerate() {
        let line = line.trim_end();
        shown += &match change {
            Change::Removed => console.paint(31, &format!("  - {line}")),
            Change::Added => console.paint(32, &format!("  + {line}")),
            Change::Kept if index < most_lines => format!("    {line}"),
            Change::Kept if index == most_lines => "    …".into(),
            Change::Kept => break,
        };
        shown.push('\n');
    }
    console.print(&(shown + "\n"));
}
