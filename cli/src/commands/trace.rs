//! `sgs trace`.

mod page;

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Lang, text};
use sgs_runtime::ids::{Id, Seat};
use sgs_runtime::scenario;
use sgs_runtime::trace::Trace;

pub use page::write_page;

use super::{Outcome, succeed_if, unknown};
use crate::Failure;
use crate::arguments::Source;
use crate::console::{Console, JsonDiagnostic, place};
use crate::language::help;

const MAX_LISTED: usize = 20;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    subjects: crate::subjects::Subjects,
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

/// How one scenario resolves.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Traced {
    /// The test's.
    name: String,
    file: String,
    /// As far as the game got. With `--seat`, only what that seat saw.
    trace: String,
    failure: Option<JsonDiagnostic>,
}

pub fn run(options: &Options, console: &Console) -> Outcome {
    let project = &super::open(&options.source, console)?.joined_by(&options.subjects, Default::default())?;
    let name = options.test.as_str();
    let program = console.program(project)?;
    let mut tests: Vec<_> = program.scenarios.iter().collect();
    tests.retain(|test| project.focus.as_ref().is_none_or(|focus| focus == place(&program.files, test.span).0));
    let names: Vec<&str> = tests.iter().map(|test| test.name.as_str()).collect();
    let is_exact = names.contains(&name);
    tests.retain(|test| if is_exact { test.name == name } else { test.name.contains(name) });
    let scenario = match tests[..] {
        [] => return Err(unknown(&text!("test", "测试"), name, &names)),
        [only] => only,
        _ => {
            let listed = tests
                .iter()
                .take(MAX_LISTED)
                .map(|test| format!("\n{}: {}", place(&program.files, test.span).0, test.name));
            let (count, listed) = (tests.len(), listed.collect::<String>());
            let help = text!(
                "Give more of the name, or the path of its file:{listed}",
                "请写出更完整的名字，或给出它所在文件的路径：{listed}"
            );
            return Err(Failure::unusable(
                "usage::ambiguous_name",
                text!("`{name}` matches {count} tests", "`{name}` 匹配到 {count} 个测试"),
                help,
            ));
        }
    };
    if let Some(skill) = &options.why {
        return super::why::run(program, scenario, skill, console);
    }
    let seats: Vec<String> = scenario.seats.iter().map(|seat| seat.name.clone()).collect();
    let find_seat = |name: &String| {
        let known = || seats.iter().map(String::as_str).collect::<Vec<_>>();
        let found = seats.iter().position(|seat| seat == name).map(Seat::from_index);
        found.ok_or_else(|| unknown(&text!("seat", "座位"), name, &known()))
    };
    let viewer = options.seat.as_ref().map(find_seat).transpose()?;
    // The text is what a snapshot holds, so it follows a pack that is in Chinese. A page is for its reader.
    let is_chinese = program.packs[scenario.pack].language == Lang::Zh && console.asked_lang.is_none();
    let trace = match options.html {
        Some(_) => Trace::new(console.lang, seats).with_timeline(),
        None => Trace::new(if is_chinese { Lang::Zh } else { console.lang }, seats).for_seats(viewer),
    };
    let (mut report, game) = scenario::run_traced(program, scenario, trace);
    if let Some(seat) = viewer {
        report.trace = game.log(seat).iter().map(|line| format!("{line}\n")).collect();
    }
    if let Some(path) = &options.html {
        page::write_with_failure(&game, &scenario.name, report.failure.as_ref(), path, console)?;
    }
    if console.json {
        console.print_json(&Traced {
            name: scenario.name.clone(),
            file: place(&program.files, scenario.span).0.into(),
            trace: report.trace,
            failure: report.failure.as_ref().map(|failure| console.describe(failure, &program.files)),
        });
    } else {
        if options.html.is_none() {
            console.print(&report.trace);
        }
        console.diagnostics(report.failure.as_slice(), &program.files);
    }
    succeed_if(report.failure.is_none())
}
