//! `sgs new`. The whole pack is put together and its test is run before the first file is written.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Fallible, Lang, text};
use sgs_project::files::shell_word;
use sgs_project::starter::Starter;

use crate::console::Console;
use crate::disk::{DISK, filling};
use crate::failure::Outcome;
use crate::language::help;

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
    pub(super) name: String,
    files: Vec<String>,
}

pub fn run(options: &Options, console: &Console) -> Outcome {
    let (folder, lang) = (&options.folder, console.lang);
    filling::require_unused(folder)?;
    let (Created { name, files }, edited) = start_pack(folder, lang)?;
    let shown = folder.display();

    let enter = if DISK.is_same(folder, Path::new(".")) { String::new() } else { entering(folder) };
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

/// Also gives the name of its source.
pub(super) fn start_pack(folder: &Path, lang: Lang) -> Fallible<(Created, String)> {
    let whole = DISK.resolve(folder).unwrap_or_else(|_| folder.into());
    let Starter { name, source, snapshot, manifest } =
        Starter::new(&whole.file_name().unwrap_or_default().to_string_lossy(), lang)?;
    let edited = source.path.clone();
    // The manifest is what makes it a pack, so it comes last.
    Ok((Created { name, files: filling::fill(folder, &[source, snapshot, manifest])? }, edited))
}

/// The line that goes into the folder, quoted so that it can be pasted.
fn entering(folder: &Path) -> String {
    let is_like_a_flag = folder.as_os_str().as_encoded_bytes().starts_with(b"-");
    let path = if is_like_a_flag { Path::new(".").join(folder) } else { folder.into() }.display().to_string();
    format!("  cd {}\n", shell_word(&path))
}
