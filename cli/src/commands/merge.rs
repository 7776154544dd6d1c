//! `sgs merge`.

use std::path::{Path, PathBuf};

use sgs_balance::shard::Merger;

use super::Outcome;
use super::sim::output::Reports;
use crate::console::Console;
use crate::language::help;
use crate::{Failure, files};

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
    for named in &options.shards {
        for path in if named.is_dir() { shards_in(named)? } else { vec![named.clone()] } {
            merger.add(&files::read_text(&path)?).map_err(Failure::Unusable)?;
        }
    }
    let (plan, sums) = merger.finish().map_err(Failure::Unusable)?;
    options.reports.show(&plan, &sums, console)
}

/// The shells of Windows do not expand `*.json`.
fn shards_in(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let listed = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listed.map_err(|error| files::unreadable(folder, &error))?;
    let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
    paths.retain(|path| files::has_extension(path, "json") && !is_hidden(path));
    paths.sort();
    Ok(paths)
}
