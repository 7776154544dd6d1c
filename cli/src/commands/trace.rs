//! `sgs trace`.

use serde_json::json;
use sgs_diagnostic::text;
use sgs_runtime::scenario;

use super::{Outcome, succeed_if, unknown};
use crate::Failure;
use crate::console::{Console, place};
use crate::project::Project;

const MAX_LISTED: usize = 20;

pub fn run(project: &Project, name: &str, console: &Console) -> Outcome {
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
