//! `sgs draft`.

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use sgs_diagnostic::{Fallible, SourceFile, refusal, text};
use sgs_project::drafting::{self, Manuscript, Request, Unreadable};
use sgs_project::{FileToWrite, files};
use sgs_runtime::program::bundle::PackSource;

use super::opening::open_at;
use crate::console::Console;
use crate::disk::{self, DISK};
use crate::failure::{Failure, Outcome, succeed_if};
use crate::flags::{ColumnFlags, Language, one_path};
use crate::language::help;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[arg(conflicts_with_all = ["text", "name"], value_parser = one_path(), help = help(
        "A table of texts, a pasted general, or any other file that `text lint` reads [default: standard input]",
        "描述表格、粘贴来的武将，或 `text lint` 能读的其他文件 [默认：标准输入]",
    ))]
    file: Option<PathBuf>,
    #[arg(long, requires = "text", help = help("The name of the one skill to draft", "要起草的技能的名字"))]
    name: Option<String>,
    #[arg(long, help = help("Its card text, in Chinese", "它的描述"))]
    text: Option<String>,
    #[arg(long, value_enum, help = help(
        "The language of keywords and built-ins [default: that of messages]",
        "关键字和内置词所用的语言 [默认：与提示相同]",
    ))]
    keywords: Option<Language>,
    #[arg(short, long, value_name = "FILE", help = help(
        "Write the source to this new .sgs file, instead of printing it",
        "把代码写入这个新的 .sgs 文件，而不是显示出来",
    ))]
    output: Option<PathBuf>,
    #[arg(long, value_name = "PATH", help = help(
        "A pack or a .sgs file of yours, whose cards, skills and marks the texts may name",
        "你自己的扩展包或 .sgs 文件，描述里可以提到其中的牌、技能和标记",
    ))]
    with: Option<PathBuf>,
    #[command(flatten)]
    columns: ColumnFlags,
}

pub fn run(options: &Options, console: &Console) -> Outcome {
    if let Some(path) = &options.output {
        files::require_ending(path, &["sgs"], &text!("source file", "源文件"))?;
        disk::require_new(path)?;
    }
    let manuscript = manuscript(options, console).map_err(|Unreadable { diagnostic, files }| {
        console.diagnostics(&[*diagnostic], &files);
        Failure::Unreadable
    })?;
    let own = options.with.as_deref().map_or(Ok(Vec::new()), |path| own_packs(path, console))?;
    let request = Request { own, keywords: options.keywords.map_or(console.lang, Into::into), lang: console.lang };
    let mut is_complete = true;
    if options.output.is_some() || !console.json {
        let file = drafting::together(&manuscript, &request)?;
        match &options.output {
            Some(path) => disk::write_new(&FileToWrite::to_read_again(path, file.source.into())?)?,
            None => console.print(&file.source),
        }
        file.summary.iter().for_each(|line| console.note(line));
        options.output.iter().for_each(|path| console.note_written(path));
        is_complete = file.is_complete;
    }
    if console.json {
        let drafts = drafting::apart(&manuscript, &request);
        console.print_json(&drafts);
        is_complete &= drafts.iter().all(|draft| draft.complete);
    }
    succeed_if(is_complete || !console.deny_warnings)
}

fn manuscript(options: &Options, console: &Console) -> Result<Manuscript, Unreadable> {
    let columns = &options.columns.columns();
    match (&options.text, &options.file) {
        (Some(text), _) => Ok(Manuscript::of_one(options.name.as_deref().unwrap_or_default(), text)?),
        (None, Some(path)) if path != Path::new("-") => Manuscript::read(DISK, path, columns),
        (None, None) if io::stdin().is_terminal() => Err(refusal(
            "usage::arguments",
            text!("this command needs a text or a file", "这个命令需要一段描述或一个文件"),
            text!(
                "Write `--name` and `--text`, name a file, or write `-` and paste. See `sgs draft --help`.",
                "请写 `--name` 和 `--text`，或指定一个文件，或写 `-` 再粘贴。详见 `sgs draft --help`。"
            ),
        )
        .into()),
        (None, _) => Manuscript::of_pasted(standard_input(console)?, columns),
    }
}

fn standard_input(console: &Console) -> Fallible<SourceFile> {
    if io::stdin().is_terminal() {
        let keys =
            if cfg!(windows) { text!("Ctrl+Z and Enter", "Ctrl+Z 和回车") } else { text!("Ctrl+D", "Ctrl+D") };
        console.note(
            &text!("Paste the text. Then press {keys} on a new line.", "请粘贴描述，然后另起一行按 {keys}。"; keys),
        );
    }
    let (path, mut bytes) = (Path::new("<stdin>"), Vec::new());
    let megabytes = files::megabytes_allowed(path);
    io::stdin().take((megabytes << 20) + 1).read_to_end(&mut bytes).map_err(|error| files::unreadable(path, &error))?;
    files::text_of(path, &files::within_limit(path, bytes, megabytes)?)
}

/// Those that are not shipped. They have to compile, though their warnings are no business of this command.
fn own_packs(path: &Path, console: &Console) -> Result<Vec<PackSource>, Failure> {
    let project = open_at(path)?;
    if project.program().is_none() {
        console.program(&project)?;
    }
    let shipped = sgs_project::packs::shipped(false);
    Ok(project.sources.into_iter().filter(|pack| !shipped.contains(pack)).collect())
}
