//! Syntax tree to checked tree to bytecode.
//!
//! Every definition is declared before any body is checked, so order in the source never matters. A wrong
//! expression gets the error type, which fits everywhere: one mistake earns one error. This crate does no I/O.

pub mod analysis;
mod check;
mod define;
mod lower;
mod manifest;
mod namespace;
mod packs;
pub mod revision;
pub mod tree;

use std::rc::Rc;

use sgs_diagnostic::{Diagnostic, SourceFile, text};
use sgs_runtime::Program;
use sgs_runtime::ids::{FunctionId, Table};
use sgs_runtime::program::bundle::PackSource;

pub use manifest::{Dependency, Hints, Manifest, TextSettings, key_span, usual_dependencies};
pub use packs::check_size;

/// The built-in functions, declared in the language itself.
pub const PRELUDE: &str = sgs_prelude::SOURCE;

#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    /// Whether to emit the instructions that count branches.
    pub coverage: bool,
    /// Those of the replay that the packs come from, if they do.
    pub rules: sgs_runtime::Rules,
}

#[derive(Debug)]
pub struct Compilation {
    /// What the spans of the diagnostics point into.
    pub files: Vec<SourceFile>,
    /// In source order.
    pub diagnostics: Vec<Diagnostic>,
    /// Absent if there is any error.
    pub program: Option<Program>,
    /// The checked tree of each of the program's functions.
    pub bodies: Table<FunctionId, Option<tree::Body>>,
}

pub fn compile(sources: &[PackSource], options: Options) -> Compilation {
    let loaded = packs::load(sources, None, &mut |id, file, tests| Rc::new(sgs_dsl::parse(id, &file.text, tests)));
    let define::Compiler { mut image, bodies, mut diagnostics, .. } = define::define_all(&loaded, None, options.rules);
    // A hint may be about a definition that did not parse.
    if loaded.diagnostics.is_empty() && !diagnostics.is_full() {
        manifest::take_hints(&mut image, &loaded.files, |_| true, &mut diagnostics);
    }
    let mut diagnostics = diagnostics.into_sorted();

    let mut program = None;
    if !diagnostics.iter().any(Diagnostic::is_error) {
        image.files = loaded.files.clone();
        let lowered = lower::lower_all(&mut image, &bodies, options);
        match lowered.and_then(|()| image.verify().map_err(|why| why.to_string())) {
            Ok(verified) => program = Some(verified),
            Err(why) => diagnostics.push(Diagnostic::error(
                "limit::too_large",
                None,
                text!("these packs are too large to compile: {why}", "这些扩展包太大，无法编译：{why}"),
                text!("Split the largest definition, or load fewer packs.", "请拆分最大的定义，或少载入一些扩展包。"),
            )),
        }
    }
    Compilation { files: loaded.files, diagnostics, program, bodies }
}
