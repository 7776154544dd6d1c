//! `sgs disasm`.

use schemars::JsonSchema;
use serde::Serialize;
use sgs_runtime::program::disassemble;

use super::opening::open;
use crate::console::Console;
use crate::failure::Outcome;
use crate::flags::Source;

/// The bytecode under its source lines. It is for people to read, and may change with any release.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Disassembly {
    disassembly: String,
}

pub fn run(source: &Source, console: &Console) -> Outcome {
    let disassembly = disassemble(console.program(&open(source, console)?)?);
    if console.json {
        console.print_json(&Disassembly { disassembly });
    } else {
        console.print(&disassembly);
    }
    Ok(())
}
