//! `sgs test --review`.

use sgs_diagnostic::{Locator, SourceFile, text};
use sgs_project::testing::TestRun;

use super::print_trace;
use crate::console::{Console, read_line};
use crate::failure::{Failure, Outcome};

const MAX_ANSWER_BYTES: usize = 64;

enum Reply {
    Accept,
    Reject,
    Quit,
}

/// What has been accepted stays so if the review is left part-way.
pub fn ask_about_each(run: &mut TestRun, files: &[SourceFile], console: &Console) -> Outcome {
    if console.json {
        return Err(Failure::unusable(
            "usage::accept",
            text!("`--review` asks questions, so it cannot print JSON", "`--review` 需要逐个询问，无法输出 JSON"),
            text!("Leave out `--format json`, or use `--accept`.", "请去掉 `--format json`，或改用 `--accept`。"),
        ));
    }
    let (waiting, locator) = (run.to_review()?, Locator::new(files));
    if waiting.is_empty() {
        console.say(&text!("There is no snapshot to review.", "没有需要审阅的快照。"));
    }
    for (number, &index) in (1..).zip(&waiting) {
        let (verdict, total) = (&run.verdicts[index], waiting.len());
        let ((file, line), name) = (locator.place(verdict.scenario.span), &verdict.scenario.name);
        let state = if verdict.saved.is_some() { text!("changed", "有变化") } else { text!("new", "新增") };
        console.say(&text!(
            "[{number}/{total}] {name} ({file}:{line}, {state})",
            "[{number}/{total}] {name}（{file}:{line}，{state}）"; state
        ));
        print_trace(verdict, usize::MAX, console);
        match ask(console) {
            Reply::Accept => run.accept(index),
            Reply::Reject => {}
            Reply::Quit => break,
        }
    }
    Ok(())
}

fn ask(console: &Console) -> Reply {
    while !console.is_closed() {
        console.say(&text!("[a] accept  [r] reject  [q] quit", "[a] 接受  [r] 拒绝  [q] 退出"));
        let Some(line) = read_line(MAX_ANSWER_BYTES) else { break };
        match String::from_utf8_lossy(&line).trim().to_lowercase().as_str() {
            "a" | "accept" | "y" | "yes" | "接受" => return Reply::Accept,
            "r" | "reject" | "n" | "no" | "拒绝" => return Reply::Reject,
            "q" | "quit" | "退出" => break,
            _ => {}
        }
    }
    Reply::Quit
}
