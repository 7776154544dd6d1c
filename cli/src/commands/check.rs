//! `sgs check`.

use sgs_diagnostic::{Diagnostic, Text, counted, text};
use sgs_project::{CheckReport, Input, Project};

use super::opening::note_loose_files;
use crate::console::Console;
use crate::disk::DISK;
use crate::failure::{Outcome, succeed_if};
use crate::flags::Source;
use crate::watch::{Snapshots, Watch};

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    watch: Watch,
}

pub fn run(Options { source, watch }: &Options, console: &Console) -> Outcome {
    let read = || Input::read(DISK, source.path.as_deref());
    watch.run(source, Snapshots::Ignored, console, &read, &|input| {
        note_loose_files(source, console);
        let (project, partly_checked) = Project::of(input, Default::default())?.with_texts_checked();
        if console.json {
            console.print_json(&CheckReport::of(&project, partly_checked, console.lang));
        } else {
            console.complain(&project.compilation.diagnostics, &project.compilation.files);
            console.say(&summary(&project, &partly_checked));
        }
        succeed_if(project.accepted(console.deny_warnings).is_some())
    })
}

fn summary(project: &Project, partly_checked: &[String]) -> Text {
    const MAX_NAMED: usize = 8;
    let diagnostics = &project.compilation.diagnostics;
    let files: usize = project.sources.iter().filter(|pack| pack.selected).map(|pack| pack.files.len()).sum();
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let warnings =
        diagnostics.iter().filter(|found| !found.is_error() && found.code != Diagnostic::MORE_LEFT_OUT).count();
    let [files, warnings, errors, texts] = [
        (files, "file", "个文件"),
        (warnings, "warning", "个警告"),
        (errors, "error", "个错误"),
        (partly_checked.len(), "text", "段描述"),
    ]
    .map(counted);
    let totals =
        text!("checked {files}: {errors}, {warnings}", "检查了 {files}：{errors}，{warnings}"; files, errors, warnings);
    if partly_checked.is_empty() {
        return totals;
    }
    let shown = &partly_checked[..partly_checked.len().min(MAX_NAMED)];
    let more = if shown.len() < partly_checked.len() { "…" } else { "" };
    let names = Text::build(|lang| shown.join(lang.pick(", ", "、")) + more);
    text!(
        "{totals}; {texts} only partly checked\n`sgs show NAME` tells what was not compared in: {names}",
        "{totals}；{texts}只核对了一部分\n运行 `sgs show 名字` 可以查看未核对的内容：{names}"; totals, texts, names
    )
}
