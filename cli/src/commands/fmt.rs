//! `sgs fmt`.

use sgs_diagnostic::{Diagnostic, SourceFile, counted, text};
use sgs_project::diff;
use sgs_project::formatting::Formatting;

use crate::console::Console;
use crate::disk::{self, DISK};
use crate::failure::{Outcome, succeed_if};
use crate::flags::{Language, one_path};
use crate::language::help;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[arg(value_parser = one_path(), help = help(
        "A .sgs file or a folder [default: the pack that contains the working directory, or else that directory]",
        "一个 .sgs 文件或文件夹 [默认：当前目录所在的扩展包，否则是当前目录]",
    ))]
    path: Option<std::path::PathBuf>,
    #[arg(long, help = help("Change nothing: show the differences, and fail if there are any", "不改动文件：只显示差异，有差异则失败"))]
    check: bool,
    #[arg(long, value_enum, help = help("Convert keywords and built-ins to this language", "把关键字和内置词转换为这种语言"))]
    keywords: Option<Language>,
}

pub fn run(options: &Options, console: &Console) -> Outcome {
    if let Some(zip) = options.path.as_deref().filter(|path| sgs_project::archive::is_archive(DISK, path)) {
        let help = text!("Unpack it, and name the folder.", "请先解压，再指定解压出的文件夹。");
        return Err(sgs_project::files::unwritable(zip, &text!("it is a zip", "它是压缩包"), help).into());
    }
    let formatting = Formatting::of(DISK, options.path.as_deref(), options.keywords.map(Into::into))?;
    if !options.check {
        disk::write_all(&formatting.to_write(DISK)?)?;
    }
    if console.json {
        console.print_json(&formatting.report(console.lang));
    } else {
        console.diagnostics(&formatting.errors, &formatting.sources);
        summarise(options, &formatting, console);
    }
    succeed_if(formatting.errors.is_empty() && (formatting.changes().count() == 0 || !options.check))
}

fn summarise(options: &Options, formatting: &Formatting, console: &Console) {
    for (SourceFile { path, text: old }, new) in formatting.changes() {
        if options.check {
            console.print(&diff::unified(path, old, new));
        } else {
            console.say(&text!("formatted {path}", "已格式化 {path}"));
        }
    }
    let (read, changed) = (counted((formatting.sources.len(), "file", "个文件")), formatting.changes().count());
    console.say(&match options.check {
        true => text!("read {read}: {changed} to format", "读取了 {read}：{changed} 个需要格式化"; read),
        false => text!("read {read}: {changed} changed", "读取了 {read}：改动了 {changed} 个"; read),
    });
    let file_of = |error: &Diagnostic| error.span.map(|span| span.file);
    let broken = formatting.errors.chunk_by(|a, b| file_of(a) == file_of(b)).count();
    if broken > 0 {
        console.say(&text!("{broken} with errors left untouched", "{broken} 个有错误，未作改动"));
    }
}
