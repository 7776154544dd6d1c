//! `sgs trace`.

use serde_json::json;
use sgs_diagnostic::text;
use sgs_runtime::scenario;

use super::{Outcome, succeed_if, unknown};
use crate::Failure;
use crate::arguments::Source;
use crate::console::{Console, place};
use crate::language::help;

const MAX_LISTED: usize = 20;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    #[arg(long, value_name = "NAME", help = help("The test's name, or a part of it that no other has", "测试的名字，或其中独有的一部分"))]
    test: String,
    #[arg(long, value_name = "SKILL", help = help("Explain why this skill did or did not fire", "解释这个技能为什么发动了，或没有发动"))]
    why: Option<String>,
}

pub fn run(options: &Options, console: &Console) -> Outcome {
    let (project, name) = (&super::open(&options.source, console)?, options.test.as_str());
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
    let report = scenario::run(program, scenario, false);
    if console.json {
        let failure = report.failure.as_ref().map(|failure| console.to_json(failure, &program.files));
        console.print_json(&json!({ "name": scenario.name, "file": place(&program.files, scenario.span).0, "trace": report.trace, "failure": failure }));
    } else {
        console.print(&report.trace);
        console.diagnostics(report.failure.as_slice(), &program.files);
    }
    succeed_if(report.failure.is_none())
}
