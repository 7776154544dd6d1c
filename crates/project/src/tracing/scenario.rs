//! Finding one scenario by its name, and tracing it.

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Fallible, Lang, refusal, text};
use sgs_runtime::ids::{Id, Seat};
use sgs_runtime::program::script::Scenario;
use sgs_runtime::scenario::{self, Report};
use sgs_runtime::trace::Trace;
use sgs_runtime::{Game, Program};

use crate::json::JsonDiagnostic;
use crate::names::unknown;
use crate::project::Project;

const MAX_LISTED: usize = 20;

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

impl Traced {
    pub fn of(program: &Program, test: &Scenario, report: &Report, lang: Lang) -> Self {
        Self {
            name: test.name.clone(),
            file: program.files.get(test.span.file.0 as usize).map(|file| file.path.clone()).unwrap_or_default(),
            trace: report.trace.clone(),
            failure: report.failure.as_ref().map(|failure| JsonDiagnostic::of(failure, &program.files, lang)),
        }
    }
}

/// By its name, or a part of it that no other has.
pub fn find_test<'p>(project: &Project, program: &'p Program, name: &str) -> Fallible<&'p Scenario> {
    let mut tests: Vec<_> = program.scenarios.iter().filter(|test| project.has_in_focus(test)).collect();
    let names: Vec<&str> = tests.iter().map(|test| test.name.as_str()).collect();
    let is_exact = names.contains(&name);
    tests.retain(|test| if is_exact { test.name == name } else { test.name.contains(name) });
    match tests[..] {
        [] => Err(unknown(&text!("test", "测试"), name, &names)),
        [only] => Ok(only),
        _ => {
            let listed =
                tests.iter().take(MAX_LISTED).map(|test| format!("\n{}: {}", project.path_of(test.span), test.name));
            let (count, listed) = (tests.len(), listed.collect::<String>());
            let help = text!(
                "Give more of the name, or the path of its file:{listed}",
                "请写出更完整的名字，或给出它所在文件的路径：{listed}"
            );
            Err(refusal(
                "usage::ambiguous_name",
                text!("`{name}` matches {count} tests", "`{name}` 匹配到 {count} 个测试"),
                help,
            ))
        }
    }
}

pub fn find_seat(test: &Scenario, name: &str) -> Fallible<Seat> {
    let names: Vec<&str> = test.seats.iter().map(|seat| seat.name.as_str()).collect();
    let found = names.iter().position(|seat| *seat == name).map(Seat::from_index);
    found.ok_or_else(|| unknown(&text!("seat", "座位"), name, &names))
}

/// With a `viewer`, the trace is only what that seat saw. A page needs the `timeline`.
pub fn trace<'p>(
    program: &'p Program,
    test: &'p Scenario,
    lang: Lang,
    viewer: Option<Seat>,
    timeline: bool,
) -> (Report, Game<'p>) {
    let trace = Trace::new(lang, test.seats.iter().map(|seat| seat.name.clone()).collect());
    let trace = if timeline { trace.with_timeline() } else { trace.for_seats(viewer) };
    let (mut report, game) = scenario::run_traced(program, test, trace);
    if let Some(seat) = viewer {
        report.trace = game.log(seat).iter().map(|line| format!("{line}\n")).collect();
    }
    (report, game)
}
