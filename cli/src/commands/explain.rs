//! `sgs explain`.

use sgs_diagnostic::{Text, text};
use sgs_explain::{Example, Explanation};
use sgs_project::diff::{self, Change};

use crate::console::Console;
use crate::failure::Outcome;
use crate::language::help;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[arg(help = help(
        "A code such as `name::unknown`, a wording rule such as `W5`, or a group such as `syntax`. Without one, all are listed",
        "提示的代号（如 `name::unknown`）、措辞规则的编号（如 `W5`）或类别（如 `syntax`）。不写则列出全部代号",
    ))]
    code: Option<String>,
}

pub fn run(options: &Options, console: &Console) -> Outcome {
    let explanations = sgs_explain::explain(options.code.as_deref(), console.lang)?;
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
        for (change, line) in
            diff::lines(before, &file.text).into_iter().filter(|(change, _)| *change != Change::Removed)
        {
            print_line(line, change == Change::Kept);
        }
    }
    console.print("\n");
    for command in &example.commands {
        print_line(&format!("$ {command}"), other.commands.contains(command));
    }
}
