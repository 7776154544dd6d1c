//! `sgs new`. The whole pack is put together and its test is run before the first file is written.

mod folder;

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Lang, SourceFile, text};
use sgs_runtime::program::bundle::PackSource;
use sgs_runtime::scenario;

use super::Outcome;
use crate::console::Console;
use crate::language::help;
use crate::project::Project;
use crate::snapshots::{self, Snapshots};
use crate::{Failure, sources};

#[derive(Debug, clap::Args)]
pub struct Options {
    #[arg(value_name = "DIR", help = help(
        "A folder that is new or empty. The pack is named after it",
        "一个新的或空的文件夹。扩展包以它命名",
    ))]
    folder: PathBuf,
}

/// The pack that was started.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Created {
    /// The `name` in its manifest.
    name: String,
    files: Vec<String>,
}

pub fn run(options: &Options, console: &Console) -> Outcome {
    let (folder, lang) = (&options.folder, console.lang);
    folder::require_unused(folder)?;
    let name = pack_name(folder);
    let manifest = lang.pick(include_str!("en/pack.toml"), include_str!("zh/pack.toml")).replace("NAME", &name);
    let manifest = SourceFile { path: "pack.toml".into(), text: manifest };
    let source = starter(lang);
    let snapshot = snapshot(&manifest, &source, console)?;
    let (shown, edited) = (folder.display(), source.path.clone());
    // The manifest is what makes it a pack, so it comes last.
    let files = folder::fill(folder, &[source, snapshot, manifest])?;

    let enter = if sources::is_same_file(folder, Path::new(".")) { String::new() } else { entering(folder) };
    let said = text!(
        "Started the pack `{name}` in {shown}. Its general is in {edited}. Next:\n\n{enter}  \
         sgs test                 # run its scenario\n  \
         sgs trace --test 回击    # read how that resolves\n  \
         sgs check --watch        # check it each time that you save\n  \
         sgs sim                  # playtest it among the standard generals",
        "已在 {shown} 里新建扩展包 `{name}`，武将写在 {edited} 里。接下来可以输入：\n\n{enter}  \
         sgs test                 # 运行测试\n  \
         sgs trace --test 回击    # 查看结算过程\n  \
         sgs check --watch        # 每次保存后自动检查\n  \
         sgs sim                  # 让它和标准版武将对战"
    );
    console.result(&Created { name, files }, &said);
    Ok(())
}

fn starter(lang: Lang) -> SourceFile {
    let (path, text) =
        lang.pick(("generals.sgs", include_str!("en/generals.sgs")), ("武将.sgs", include_str!("zh/generals.sgs")));
    SourceFile { path: path.into(), text: text.into() }
}

/// The folder's name, as nearly as a manifest allows. It must not replace a shipped pack.
fn pack_name(folder: &Path) -> String {
    let folder = folder.canonicalize().unwrap_or_else(|_| folder.into());
    let folder = folder.file_name().unwrap_or_default().to_string_lossy();
    let words = folder.split(|c: char| !sgs_dsl::is_name(&format!("x{c}"))).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("_");
    let is_shipped = sources::shipped(false).iter().filter_map(sources::name_of).any(|shipped| shipped == name);
    if name.is_empty() {
        "mine".into()
    } else if is_shipped || ["all", PackSource::LONE].contains(&name.as_str()) || !sgs_dsl::is_name(&name) {
        format!("my_{name}")
    } else {
        name
    }
}

fn snapshot(manifest: &SourceFile, source: &SourceFile, console: &Console) -> Result<SourceFile, Failure> {
    let (manifest, files) = (Some(manifest.clone()), vec![source.clone()]);
    let pack = PackSource { manifest, files, selected: true, ..PackSource::default() };
    let project = Project::with_shipped(vec![pack], Default::default());
    let program = console.program(&project)?;
    let traces = program.scenarios.iter().map(|test| (test.name.clone(), scenario::run(program, test, false).trace));
    Ok(SourceFile { path: snapshots::path_for(&source.path), text: Snapshots(traces.collect()).to_file() })
}

/// The line that goes into the folder, quoted so that it can be pasted.
fn entering(folder: &Path) -> String {
    let is_like_a_flag = folder.as_os_str().as_encoded_bytes().starts_with(b"-");
    let path = if is_like_a_flag { Path::new(".").join(folder) } else { folder.into() }.display().to_string();
    let is_plain = |c: char| c.is_alphanumeric() || "_-.:/".contains(c) || c == std::path::MAIN_SEPARATOR;
    if path.chars().all(is_plain) {
        format!("  cd {path}\n")
    } else if cfg!(windows) || !path.contains(['$', '`', '"', '\\', '!']) {
        format!("  cd \"{path}\"\n")
    } else {
        format!("  cd '{}'\n", path.replace('\'', r"'\''"))
    }
}
