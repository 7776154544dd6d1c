//! The commands. The short ones are here.

mod coverage;
pub mod fmt;
pub mod fuzz;
pub mod lint;
mod lint_packs;
mod list;
pub mod lsp;
pub mod merge;
pub mod play;
pub mod render;
pub mod replay;
pub mod serve;
mod show;
pub mod sim;
mod test;
mod texts;
pub mod trace;
mod why;

use std::path::Path;

use serde_json::json;
use sgs_compiler::Options;
use sgs_diagnostic::{Lang, Text, text};
use sgs_meaning::Meanings;
use sgs_runtime::program::{bundle, disassemble};

use crate::arguments::{Command, Source, TextCommand};
use crate::console::Console;
use crate::project::Project;
use crate::{Failure, files, sources};

type Outcome = Result<(), Failure>;

pub fn run(command: &Command, console: &Console) -> Outcome {
    let open = |source: &Source| open(source, console);
    match command {
        Command::Check(source) => check(open(source)?.checked(), console),
        Command::Build { source, output } => build(&open(source)?, output, console),
        Command::Disasm(source) => {
            let listing = disassemble(console.program(&open(source)?)?);
            if console.json {
                console.print_json(&json!({ "disassembly": listing }))
            } else {
                console.print(&listing)
            }
            Ok(())
        }
        Command::Test(test) => {
            test::run(&open_with(&test.source, Options { coverage: test.coverage }, console)?, test, console)
        }
        Command::Trace(options) => trace::run(options, console),
        Command::List { what, source } => list::run(&meanings(&open(source)?.checked(), console)?, *what, console),
        Command::Show { name, source } => show::run(&meanings(&open(source)?.checked(), console)?, name, console),
        Command::Sim(options) => sim::run(options, console),
        Command::Merge(options) => merge::run(options, console),
        Command::Fuzz(options) => fuzz::run(options, console),
        Command::Play(options) => play::run(options, console),
        Command::Replay(options) => replay::run(options, console),
        Command::Serve(options) => serve::run(options, console),
        Command::Fmt(options) => fmt::run(options, console),
        Command::Lsp(options) => lsp::run(options, console),

        Command::Render(options) => {
            let project = open(&options.source)?.checked();
            let meanings = meanings(&project, console)?;
            render::run(meanings.program(), options, console, &|skill| meanings.text(skill).unwrap_or_default())
        }
        Command::Text(TextCommand::Lint(options)) => lint::run(options, console),
        Command::Text(TextCommand::Gen(source)) => {
            texts::generate(&meanings(&open(source)?.checked(), console)?, console);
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

fn meanings<'p>(project: &'p Project, console: &Console) -> Result<Meanings<'p>, Failure> {
    console.program(project)?;
    Meanings::of(&project.compilation).ok_or(Failure::Reported)
}

fn check(mut project: Project, console: &Console) -> Outcome {
    let wording = project.program().map(lint::of_program).unwrap_or_default();
    let conflicts = Meanings::of(&project.compilation).map(|meanings| texts::conflicts(&meanings)).unwrap_or_default();
    project.compilation.diagnostics.extend(wording.into_iter().chain(conflicts));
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

fn build(project: &Project, output: &Path, console: &Console) -> Outcome {
    let path = output.display().to_string();
    // Any other name might be a source file, given by mistake.
    if !files::has_extension(output, "sgsb") {
        let message = text!("{path} is not the name of a bundle", "{path} 不是打包文件的名字");
        return Err(Failure::unusable(
            "usage::output",
            message,
            text!("End it with `.sgsb`.", "文件名请以 `.sgsb` 结尾。"),
        ));
    }
    let bytes = bundle::encode(&project.sources, console.program(project)?);
    files::write(output, &bytes)?;
    let size = bytes.len();
    console.result(
        &json!({ "file": path, "bytes": size }),
        &text!("wrote {path} ({size} bytes)", "已写入 {path}（{size} 字节）"),
    );
    Ok(())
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
