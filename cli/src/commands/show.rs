//! `sgs show`.

use sgs_diagnostic::Text;
use sgs_project::catalogue;

use super::opening::{open, text_rules};
use crate::console::Console;
use crate::failure::Outcome;
use crate::flags::Source;
use crate::language::help;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[arg(help = help("Its name, `pack::name`, or a general's id", "它的名字、`扩展包::名字`，或武将的编号"))]
    name: String,
    #[command(flatten)]
    source: Source,
}

pub fn run(Options { name, source }: &Options, console: &Console) -> Outcome {
    let project = open(source, console)?.checked();
    let found = catalogue::find(&text_rules(&project, console)?, name, console.lang)?;
    let text = Text::build(|lang| found.iter().map(|shown| shown.describe(lang)).collect::<Vec<_>>().join("\n\n"));
    console.result(&found, &text);
    Ok(())
}
