//! `sgs explain`.

mod catalogue;
mod chinese;

use sgs_diagnostic::{Lang, Text, text};

use super::{Outcome, unknown};
use crate::Failure;
use crate::console::Console;
use crate::language::help;
use catalogue::Example;
pub use catalogue::{Explanation, codes};

#[derive(Debug, clap::Args)]
pub struct Options {
    #[arg(help = help(
        "A code such as `name::unknown`, a wording rule such as `W5`, or a group such as `syntax`. Without one, all are listed",
        "提示的代号（如 `name::unknown`）、措辞规则的编号（如 `W5`）或类别（如 `syntax`）。不写则列出全部代号",
    ))]
    code: Option<String>,
}

pub fn run(options: &Options, console: &Console) -> Outcome {
    let wanted = options.code.as_deref().map(|code| code.trim().to_lowercase().replace('：', ":"));
    let codes = wanted.map_or_else(|| Ok(codes()), |wanted| matching(wanted.trim_end_matches(':')))?;
    let mut explanations: Vec<Explanation> = catalogue::explain(&codes, console.lang);
    if console.lang == Lang::Zh {
        explanations.iter_mut().for_each(chinese::respell);
    }
    match &explanations[..] {
        _ if console.json => console.print_json(&explanations),
        [only] => print(only, console),
        several => {
            let row = |entry: &Explanation| vec![entry.code.to_string(), first_sentence(&entry.explanation).into()];
            console.table(&several.iter().map(row).collect::<Vec<_>>());
        }
    }
    Ok(())
}

/// One code, or those of a group, or those that end in this way.
fn matching(wanted: &str) -> Result<Vec<&'static str>, Failure> {
    let (all, wanted) = (codes(), sgs_text_lint::rule_named(wanted).map_or(wanted, |rule| rule.code));
    let found: Vec<&str> =
        all.iter().copied().filter(|code| format!("::{code}::").contains(&format!("::{wanted}::"))).collect();
    if !found.is_empty() {
        return Ok(found);
    }
    let ending = |code: &'static str| code.rsplit("::").next().unwrap_or(code);
    let endings = || all.iter().map(|code| ending(code));
    let meant = sgs_dsl::closest(wanted, all.iter().copied()).or_else(|| {
        let last = wanted.rsplit(':').next().unwrap_or(wanted);
        let near = endings().find(|ending| *ending == last).or_else(|| sgs_dsl::closest(last, endings()))?;
        all.iter().copied().find(|code| ending(code) == near)
    });
    let mut failure = unknown(&text!("diagnostic", "提示代号"), wanted, &[]);
    if let Failure::Unusable(diagnostic) = &mut failure {
        diagnostic.help = match meant {
            Some(meant) => text!("Did you mean `{meant}`?", "你是不是想写 `{meant}`？"),
            None => text!("`sgs explain` lists them all.", "运行 `sgs explain` 可以列出全部代号。"),
        };
    }
    Err(failure)
}

fn first_sentence(text: &str) -> &str {
    let end = [". ", "。"].into_iter().filter_map(|stop| text.find(stop)).min();
    text[..end.unwrap_or(text.len())].trim_end_matches('.')
}

fn print(entry: &Explanation, console: &Console) {
    console.print(&format!("{}\n\n{}\n", console.paint(1, entry.code), entry.explanation));
    if let (Some(wrong), Some(right)) = (&entry.wrong, &entry.right) {
        print_example(&text!("Wrong:", "错误的写法："), 31, wrong, right, console);
        print_example(&text!("Right:", "正确的写法："), 32, right, wrong, console);
    }
}

/// The lines that the other example lacks are marked, and have this colour.
fn print_example(heading: &Text, colour: u8, example: &Example, other: &Example, console: &Console) {
    let print_line = |line: &str, is_shared: bool| match is_shared {
        true => console.print(&format!("{}\n", format!("    {line}").trim_end())),
        false => console.print(&format!("{}\n", console.paint(colour, format!("  > {line}").trim_end()))),
    };
    console.print(&format!("\n{}\n", console.paint(1, heading.get(console.lang))));
    for file in &example.files {
        console.print(&format!("\n  {}\n", console.paint(4, &file.path)));
        let before = other.files.iter().find(|other| other.path == file.path).map_or("", |other| &other.text);
        let diff = similar::TextDiff::from_lines(before, &file.text);
        for change in diff.iter_all_changes().filter(|change| change.new_index().is_some()) {
            print_line(change.value(), change.old_index().is_some());
        }
    }
    console.print("\n");
    for command in &example.commands {
        print_line(&format!("$ {command}"), other.commands.contains(command));
    }
}
