//! `sgs diff`.

use std::path::PathBuf;

use sgs_diagnostic::Text;
use sgs_project::exploring::versions::Differences;

use super::opening::open_at;
use crate::console::Console;
use crate::failure::Outcome;
use crate::language::help;
use crate::threads;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[arg(help = help(
        "The earlier version: a .sgs file, a pack folder, a folder of packs or a .sgsb bundle",
        "旧版本：.sgs 文件、扩展包文件夹、装有多个扩展包的文件夹，或 .sgsb 打包文件",
    ))]
    old: PathBuf,
    #[arg(help = help("The later version, of any of those kinds", "新版本，可以是上述任何一种"))]
    new: PathBuf,
}

pub fn run(Options { old, new }: &Options, console: &Console) -> Outcome {
    let (old, new) = (open_at(old)?, open_at(new)?);
    // Warnings about a version that has been left behind are of no use.
    let before = old.program().map_or_else(|| console.program(&old), Ok)?;
    let after = console.program(&new)?;
    let found = threads::with_progress(None, console.lang.pick("skills", "个技能"), console, |pool, progress| {
        Differences::of((&old, before), (&new, after), console.lang, pool, progress)
    })??;
    console.result(&found, &Text::build(|lang| found.describe(lang)));
    Ok(())
}
