//! `sgs build`.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::text;
use sgs_project::files::require_ending;
use sgs_runtime::program::bundle;

use super::opening::open;
use crate::console::Console;
use crate::disk;
use crate::failure::{Failure, Outcome};
use crate::flags::Source;
use crate::language::help;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    #[arg(short, long, value_name = "FILE", help = help("The .sgsb file to write", "要写入的 .sgsb 文件"))]
    output: PathBuf,
}

/// The bundle that was written.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Built {
    file: String,
    bytes: usize,
}

pub fn run(Options { source, output }: &Options, console: &Console) -> Outcome {
    let (project, file) = (open(source, console)?, output.display().to_string());
    require_ending(output, &["sgsb"], &text!("bundle", "打包文件"))?;
    let bundle = bundle::encode(&project.sources, console.program(&project)?).map_err(|error| {
        let (code, message, help) = error.explain(&file);
        Failure::unusable(code, message, help)
    })?;
    disk::write(output, &bundle)?;
    let bytes = bundle.len();
    let said = text!("wrote {file} ({bytes} bytes)", "已写入 {file}（{bytes} 字节）");
    console.result(&Built { file, bytes }, &said);
    Ok(())
}
