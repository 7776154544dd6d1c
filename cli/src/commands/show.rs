//! `sgs show`.

use sgs_diagnostic::Text;
use sgs_project::catalogue;
use sgs_project::exploring::interactions::Interactions;

use super::opening::{open, text_rules};
use crate::console::Console;
use crate::failure::Outcome;
use crate::flags::Source;
use crate::language::help;
use crate::threads;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[arg(help = help("Its name, `pack::name`, or a general's id", "它的名字、`扩展包::名字`，或武将的编号"))]
    name: String,
    #[command(flatten)]
    source: Source,
    #[arg(long, help = help(
        "List the other skills and cards that bear on how it resolves, each with a trace",
        "列出会影响它结算的其他技能和牌，并各附一段结算记录",
    ))]
    interactions: bool,
}

pub fn run(Options { name, source, interactions }: &Options, console: &Console) -> Outcome {
    let project = open(source, console)?.checked();
    if *interactions {
        let program = console.program(&project)?;
        let found =
            threads::with_progress(None, console.lang.pick("skills", "个技能"), console, |pool, progress| {
                Interactions::of(&project, program, name, console.lang, pool, progress)
            })??;
        console.result(&found, &Text::build(|lang| found.describe(lang)));
        return Ok(());
    }
    let found = catalogue::find(&text_rules(&project, console)?, name, console.lang)?;
    let text = Text::build(|lang| found.iter().map(|shown| shown.describe(lang)).collect::<Vec<_>>().join("\n\n"));
    console.result(&found, &text);
    Ok(())
}
