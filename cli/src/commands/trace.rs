//! `sgs trace`.

mod why;

use std::path::PathBuf;

use sgs_project::Project;
use sgs_project::tracing::{self, Traced};
use sgs_table::Steps;

use super::opening::{note_loose_files, read_for_tests};
use super::page::write_page;
use crate::console::Console;
use crate::failure::{Outcome, succeed_if};
use crate::flags::{Source, Subjects};
use crate::language::help;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    subjects: Subjects,
    #[arg(long, value_name = "NAME", help = help("The test's name, or a part of it that no other has", "测试的名字，或其中独有的一部分"))]
    test: String,
    #[arg(long, value_name = "SKILL", help = help("Explain why this skill did or did not fire", "解释这个技能为什么发动了，或没有发动"))]
    why: Option<String>,
    #[arg(long, value_name = "FILE", conflicts_with_all = ["why", "seat"], help = help(
        "Write a web page that steps through it, forwards and backwards",
        "生成一个网页，可以逐步前进或后退地查看结算",
    ))]
    html: Option<PathBuf>,
    #[arg(long, value_name = "NAME", conflicts_with = "why", help = help(
        "Show only what this seat of the test gets to know",
        "只显示测试中这个座位能知道的内容",
    ))]
    seat: Option<String>,
}

pub fn run(options: &Options, console: &Console) -> Outcome {
    note_loose_files(&options.source, console);
    let project = Project::of(read_for_tests(&options.source, &options.subjects)?, Default::default())?;
    // A page draws from the checked tree, which a bundle does not store.
    let project = if options.html.is_some() { project.checked() } else { project };
    let program = console.program(&project)?;
    let test = tracing::find_test(&project, program, &options.test)?;
    if let Some(skill) = &options.why {
        return why::run(program, test, skill, console);
    }
    let viewer = options.seat.as_ref().map(|name| tracing::find_seat(test, name)).transpose()?;
    // A page is for its reader.
    let lang = if options.html.is_some() { console.lang } else { console.trace_language(program, test) };
    let (report, game) = tracing::trace(program, test, lang, viewer, options.html.is_some());
    if let Some(path) = &options.html {
        write_page(&Steps::of(&project, &game, report.failure.as_ref()), &test.name, path, console)?;
    }
    if console.json {
        console.print_json(&Traced::of(program, test, &report, console.lang));
    } else {
        if options.html.is_none() {
            console.print(&report.trace);
        }
        console.diagnostics(report.failure.as_slice(), &program.files);
    }
    succeed_if(report.failure.is_none())
}
