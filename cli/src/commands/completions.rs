//! `sgs completions`.

use clap::builder::PossibleValuesParser;
use clap::{Command, ValueHint};
use clap_complete::Shell;
use schemars::JsonSchema;
use serde::Serialize;

use crate::console::Console;
use crate::failure::Outcome;
use crate::language::{help, translated};

#[derive(Debug, clap::Args)]
pub struct Options {
    #[arg(help = help("The shell to print a script for", "要为哪种 shell 输出脚本"))]
    shell: Shell,
}

/// What a shell loads to complete the commands of sgs.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Script {
    script: String,
}

pub fn run(options: &Options, sgs: Command, console: &Console) -> Outcome {
    // `explain` takes more than these, so only the script is told of them.
    let codes = PossibleValuesParser::new(sgs_explain::codes());
    let mut command = sgs.mut_subcommand("explain", |explain| {
        explain.mut_arg("code", |code| code.value_parser(codes).value_hint(ValueHint::Other))
    });
    let mut bytes = Vec::new();
    clap_complete::generate(options.shell, &mut command, "sgs", &mut bytes);
    let script = translated(String::from_utf8_lossy(&bytes).into_owned(), console.lang);
    if console.json {
        console.print_json(&Script { script })
    } else {
        console.print(&script)
    }
    Ok(())
}
