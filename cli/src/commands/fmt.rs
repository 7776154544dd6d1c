//! `sgs fmt`.

use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{FileId, Lang, SourceFile, text};
use sgs_dsl::OwnNames;
use similar::TextDiff;

use super::{Outcome, counted, succeed_if};
use crate::arguments::Language;
use crate::console::{Console, JsonDiagnostic};
use crate::files::Document;
use crate::language::help;
use crate::sources;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[arg(help = help(
        "A .sgs file or a folder [default: the pack that contains the working directory, or else that directory]",
        "一个 .sgs 文件或文件夹［默认：当前目录所在的扩展包，否则是当前目录］",
    ))]
    path: Option<std::path::PathBuf>,
    #[arg(long, help = help("Change nothing: show the differences, and fail if there are any", "不改动文件：只显示差异，有差异则失败"))]
    check: bool,
    #[arg(long, value_enum, help = help("Convert keywords and built-ins to this language", "把关键字和内置词转换为这种语言"))]
    keywords: Option<Language>,
}

/// What `sgs fmt` did.
#[derive(Serialize, JsonSchema)]
pub struct Report {
    /// How many files it read.
    files: usize,
    /// Those that it rewrote, or with `--check` would have.
    changed: Vec<String>,
    /// Why the files that it left alone could not be formatted.
    diagnostics: Vec<JsonDiagnostic>,
}

pub fn run(options: &Options, console: &Console) -> Outcome {
    let here = || sources::enclosing_pack(Path::new("")).unwrap_or_else(|| ".".into());
    let path = options.path.clone().unwrap_or_else(here);
    let files = sources::files_at(&path)?;
    let conversion = options
        .keywords
        .map(|language| (if matches!(language, Language::Zh) { Lang::Zh } else { Lang::En }, own_names(&path, &files)));
    let (mut changes, mut errors) = (Vec::new(), Vec::new());
    for (file, id) in files.iter().zip((0..).map(FileId)) {
        let result = match &conversion {
            Some((lang, own)) => sgs_dsl::convert(id, &file.text, *lang, own),
            None => sgs_dsl::format(id, &file.text),
        };
        match result {
            Ok(text) => changes.extend((text != file.text).then_some((file, text))),
            Err(found) => errors.extend(found),
        }
    }
    if !options.check {
        // Every file is found writable before any is written.
        let documents: Vec<Document> =
            changes.iter().map(|(file, _)| Document::reopen(file)).collect::<Result<_, _>>()?;
        for (mut document, (_, text)) in documents.into_iter().zip(&changes) {
            document.rewrite(text);
            document.save()?;
        }
    }
    if console.json {
        let changed = changes.iter().map(|(file, _)| file.path.clone()).collect();
        let diagnostics = console.describe_all(&errors, &files);
        console.print_json(&Report { files: files.len(), changed, diagnostics });
    } else {
        console.diagnostics(&errors, &files);
        let mut broken: Vec<_> = errors.iter().map(|error| error.span.map(|span| span.file)).collect();
        broken.dedup();
        summarise(options, files.len(), &changes, broken.len(), console);
    }
    succeed_if(errors.is_empty() && (changes.is_empty() || !options.check))
}

/// A file is converted as it would be with the rest of its pack.
fn own_names(path: &Path, files: &[SourceFile]) -> OwnNames {
    let folder = if path.is_dir() { Some(path) } else { path.parent() };
    let pack = folder.and_then(sources::enclosing_pack).and_then(|root| sources::files_at(&root).ok());
    OwnNames::of(pack.as_deref().unwrap_or(files).iter().map(|file| file.text.as_str()))
}

fn summarise(options: &Options, read: usize, changes: &[(&SourceFile, String)], broken: usize, console: &Console) {
    for (SourceFile { path, text: old }, new) in changes {
        if options.check {
            console.print(&TextDiff::from_lines(old, new).unified_diff().header(path, path).to_string());
        } else {
            console.say(&text!("formatted {path}", "已格式化 {path}"));
        }
    }
    let (read, changed) = (counted((read, "file", "个文件")), changes.len());
    console.say(&match options.check {
        true => text!("read {read}: {changed} to format", "读取了 {read}：{changed} 个需要格式化"; read),
        false => text!("read {read}: {changed} changed", "读取了 {read}：改动了 {changed} 个"; read),
    });
    if broken > 0 {
        console.say(&text!("{broken} with errors left untouched", "{broken} 个有错误，未作改动"));
    }
}
