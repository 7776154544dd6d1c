//! `sgs trace --why`.

use sgs_diagnostic::text;
use sgs_project::tracing::{self, JsonFinding, SourceLine, WhyReport};
use sgs_runtime::Program;
use sgs_runtime::program::script::Scenario;
use sgs_runtime::why::{Explanation, MAX_FINDINGS, Verdict};

use crate::console::Console;
use crate::failure::{Outcome, succeed_if};

pub fn run(program: &Program, test: &Scenario, name: &str, console: &Console) -> Outcome {
    let (report, explanation) = tracing::why(program, test, name, console.lang)?;
    if console.json {
        console.print_json(&report);
    } else {
        print(&report, &explanation, console);
        console.diagnostics(explanation.report.failure.as_slice(), &program.files);
    }
    succeed_if(report.failure.is_none())
}

/// The trace, with each finding at its place in it.
fn print(report: &WhyReport, explanation: &Explanation, console: &Console) {
    let skill = &report.skill;
    let (mut lines, mut printed) = (explanation.report.trace.split_inclusive('\n'), 0);
    for (finding, worded) in explanation.findings.iter().zip(&report.findings) {
        let (before, depth) = finding.position.unwrap_or((usize::MAX, 0));
        lines.by_ref().take(before.saturating_sub(printed)).for_each(|line| console.print(line));
        printed = before;
        let JsonFinding { verdict, moment, message, source, causes, .. } = worded;
        let (colour, sign) = match verdict {
            Verdict::Fired | Verdict::Applied => (32, '✓'),
            Verdict::Offered | Verdict::Declined => (33, '?'),
            _ => (31, '×'),
        };
        let line = text!("{sign} {skill}, {moment}: {message}", "{sign} {skill}，{moment}：{message}");
        let indent = "  ".repeat(depth);
        console.print(&format!("{indent}{}\n", console.paint(colour, line.get(console.lang))));
        for SourceLine { file, line, text, .. } in [source].into_iter().chain(causes) {
            console.print(&format!("{indent}  {}\n", console.paint(2, &format!("{file}:{line} │ {text}"))));
        }
    }
    lines.for_each(|line| console.print(line));
    if explanation.findings.len() >= MAX_FINDINGS {
        console.say(&text!(
            "Only the first {MAX_FINDINGS} or so findings are shown. Shorten the test to see the later ones.",
            "只显示了前 {MAX_FINDINGS} 条左右。若要看后面的，请缩短这个测试。"
        ));
    }
}
