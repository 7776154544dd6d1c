//! The commands. The short ones are here.

mod bundles;
pub mod completions;
mod coverage;
pub mod explain;
pub mod fmt;
pub mod fuzz;
pub mod lint;

mod list;
pub mod lsp;
pub mod merge;
pub mod new;
pub mod play;
pub mod render;
pub mod replay;
pub mod schema;
pub mod serve;
mod show;
pub mod sim;
pub mod test;
mod texts;
pub mod trace;
pub mod watch;
mod why;

use std::path::Path;

use sgs_compiler::Options;
use sgs_diagnostic::{Lang, Text, text};
use sgs_text_rules::TextRules;

use crate::arguments::{Command, Source, TextCommand};
use crate::console::Console;
use crate::project::Project;
use crate::{Failure, sources};
use watch::Snapshots;

type Outcome = Result<(), Failure>;

pub fn run(command: &Command, console: &Console) -> Outcome {
    let open = |source: &Source| open(source, console);
    match command {
        Command::New(options) => new::run(options, console),
        Command::Check { source, watch } => {
            watch.run(source, Snapshots::Ignored, console, &|| check(open(source)?.checked(), console))
        }
        Command::Build { source, output } => bundles::build(&open(source)?, output, console),
        Command::Disasm(source) => bundles::disasm(&open(source)?, console),
        Command::Test(options) => test::run(options, console),
        Command::Explain(options) => explain::run(options, console),
        Command::Trace(options) => trace::run(options, console),
        Command::List { what, source } => list::run(open(source)?, *what, console),
        Command::Show { name, source } => show::run(&text_rules(&open(source)?.checked(), console)?, name, console),
        Command::Sim(options) => sim::run(options, console),
        Command::Merge(options) => merge::run(options, console),
        Command::Fuzz(options) => fuzz::run(options, console),
        Command::Play(options) => play::run(options, console),
        Command::Replay(options) => replay::run(options, console),
        Command::Serve(options) => serve::run(options, console),
        Command::Fmt(options) => fmt::run(options, console),
        Command::Lsp(options) => lsp::run(options, console),
        Command::Schema(options) => {
            schema::run(options, console);
            Ok(())
        }
        Command::Completions(options) => {
            completions::run(options, console);
            Ok(())
        }
        Command::Render(options) => {
            let project = open(&options.source)?.checked();
            let text_rules = text_rules(&project, console)?;
            render::run(text_rules.program(), options, console, &|skill| text_rules.text(skill).unwrap_or_default())
        }
        Command::Text(TextCommand::Lint(options)) => lint::run(options, console),
        Command::Text(TextCommand::Gen(source)) => {
            texts::generate(&text_rules(&open(source)?.checked(), console)?, console);
            Ok(())
        }
    }
}

fn open(source: &Source, console: &Console) -> Result<Project, Failure> {
    open_with(source, Options::default(), console)
}

fn open_with(source: &Source, options: Options, console: &Console) -> Result<Project, Failure> {
    if source.path.is_none() && sources::has_only_loose_files(Path::new(".")) {
        console.note(&text!(
            "There is no pack.toml here, so this uses the shipped packs. For the files in this folder, add `.` as the path.",
            "这里没有 pack.toml，所以使用的是内置扩展包。若要处理这个文件夹里的文件，请加上路径 `.`。"
        ));
    }
    Project::open(source.path.as_deref(), options)
}

fn text_rules<'p>(project: &'p Project, console: &Console) -> Result<TextRules<'p>, Failure> {
    console.program(project)?;
    TextRules::of(&project.compilation).ok_or(Failure::Reported)
}

fn check(mut project: Project, console: &Console) -> Outcome {
    let of_texts = sgs_text_rules::check_texts(&project.compilation, None).diagnostics;
    project.compilation.diagnostics.extend(of_texts);
    project.compilation.diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    let diagnostics = &project.compilation.diagnostics;
    console.diagnostics(diagnostics, &project.compilation.files);
    if !console.json {
        let files: usize = project.sources.iter().filter(|pack| pack.selected).map(|pack| pack.files.len()).sum();
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        let [files, warnings, errors] =
            [(files, "file", "个文件"), (diagnostics.len() - errors, "warning", "个警告"), (errors, "error", "个错误")]
                .map(counted);
        console.say(&text!("checked {files}: {errors}, {warnings}", "检查了 {files}：{errors}，{warnings}"; files, errors, warnings));
    }
    succeed_if(console.accepts(&project))
}

fn counted((count, en, zh): (usize, &str, &str)) -> Text {
    Text { en: format!("{count} {en}{}", if count == 1 { "" } else { "s" }), zh: format!("{count} {zh}") }
}

fn succeed_if(passed: bool) -> Outcome {
    if passed { Ok(()) } else { Err(Failure::Reported) }
}

/// For a name on the command line that means nothing.
fn unknown(what: &Text, name: &str, known: &[&str]) -> Failure {
    const MAX_LISTED: usize = 30;
    let all = Text::build(|lang: Lang| lang.join(known));
    let help = match sgs_dsl::closest(name, known.iter().copied()) {
        Some(meant) => text!("Did you mean `{meant}`?", "你是不是想写 `{meant}`？"),
        None if (1..=MAX_LISTED).contains(&known.len()) => text!("There are: {all}.", "现有的是：{all}。"; all),
        None => text!(
            "Check the name, and that you gave the path of its pack.",
            "请检查名字，并确认给出了它所在扩展包的路径。"
        ),
    };
    Failure::unusable(
        "usage::unknown_name",
        text!("there is no {what} called `{name}`", "找不到{what} `{name}`"; what),
        help,
    )
}
