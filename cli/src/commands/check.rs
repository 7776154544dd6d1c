//! `sgs check`.

use sgs_diagnostic::{Diagnostic, counted, text};
use sgs_project::{Input, Project};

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
        report(&Project::of(input, Default::default())?.with_texts_checked(), console)
    })
}

fn report(project: &Project, console: &Console) -> Outcome {
    let diagnostics = &project.compilation.diagnostics;
    console.diagnostics(diagnostics, &project.compilation.files);
    if !console.json {
        let files: usize = project.sources.iter().filter(|pack| pack.selected).map(|pack| pack.files.len()).sum();
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        let warnings =
            diagnostics.iter().filter(|found| !found.is_error() && found.code != Diagnostic::MORE_LEFT_OUT).count();
        let [files, warnings, errors] =
            [(files, "file", "个文件"), (warnings, "warning", "个警告"), (errors, "error", "个错误")].map(counted);
        console.say(&text!("checked {files}: {errors}, {warnings}", "检查了 {files}：{errors}，{warnings}"; files, errors, warnings));
    }
    succeed_if(project.accepted(console.deny_warnings).is_some())
}
