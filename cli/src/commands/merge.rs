//! `sgs merge`.

use std::path::{Path, PathBuf};

use sgs_balance::shard::Merger;
use sgs_diagnostic::Fallible;
use sgs_project::files::{has_extension, read_text, unreadable};

use super::reports::Reports;
use crate::console::Console;
use crate::disk::{DISK, patterns};
use crate::failure::Outcome;
use crate::language::help;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[arg(required = true, value_name = "FILE", help = help(
        "What `sgs sim --shard` wrote. A folder stands for its .json files",
        "`sgs sim --shard` 生成的文件。文件夹代表其中所有的 .json 文件",
    ))]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    reports: Reports,
}

pub fn run(options: &Options, console: &Console) -> Outcome {
    options.reports.check()?;
    let mut merger = Merger::default();
    for named in options.shards.iter().flat_map(|path| patterns::expand(path)) {
        for path in if DISK.is_folder(&named) { shards_in(&named)? } else { vec![named] } {
            merger.add(&read_text(DISK, &path)?)?;
        }
    }
    let (plan, sums) = merger.finish()?;
    options.reports.show(&plan, &sums, console)
}

fn shards_in(folder: &Path) -> Fallible<Vec<PathBuf>> {
    let names = DISK.list(folder).map_err(|error| unreadable(folder, &error))?;
    let paths = names.iter().filter(|name| !name.starts_with('.')).map(|name| folder.join(name));
    Ok(paths.filter(|path| has_extension(path, "json")).collect())
}
