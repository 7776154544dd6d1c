//! `sgs build` and `sgs disasm`.

use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::text;
use sgs_runtime::program::{bundle, disassemble};

use super::Outcome;
use crate::console::Console;
use crate::files;
use crate::project::Project;

/// The bundle that was written.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Built {
    file: String,
    bytes: usize,
}

/// The bytecode under its source lines. It is for people to read, and may change with any release.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Disassembly {
    disassembly: String,
}

pub fn build(project: &Project, output: &Path, console: &Console) -> Outcome {
    let file = output.display().to_string();
    files::require_ending(output, &["sgsb"], &text!("bundle", "打包文件"))?;
    let bundle = bundle::encode(&project.sources, console.program(project)?).map_err(|error| {
        let (code, message, help) = error.explain(&file);
        crate::Failure::unusable(code, message, help)
    })?;
    files::write(output, &bundle)?;
    let bytes = bundle.len();
    let said = text!("wrote {file} ({bytes} bytes)", "已写入 {file}（{bytes} 字节）");
    console.result(&Built { file, bytes }, &said);
    Ok(())
}

pub fn disasm(project: &Project, console: &Console) -> Outcome {
    let disassembly = disassemble(console.program(project)?);
    if console.json {
        console.print_json(&Disassembly { disassembly });
    } else {
        console.print(&disassembly);
    }
    Ok(())
}
