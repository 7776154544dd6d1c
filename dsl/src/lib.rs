//! Text to syntax tree.
//!
//! pest stops at its first error, so a file is cut into definitions and each is parsed alone: one mistake costs one
//! definition. This crate resolves no names and does no I/O.

pub mod ast;
mod build;
mod errors;
mod scan;
mod suggest;

use pest::Parser;
use sgs_diagnostic::{Diagnostic, FileId};

pub use suggest::{closest, sound_alike};

#[derive(pest_derive::Parser)]
#[grammar = "grammar.pest"]
struct Grammar;

#[derive(Debug, Default)]
pub struct Parsed {
    pub definitions: Vec<ast::Definition>,
    /// Names that definitions with syntax errors would have declared, so that their uses are not errors too.
    pub broken_names: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tests {
    Keep,
    /// Saves the work for a pack that is only a dependency.
    Skip,
}

/// Whether source could refer to something by this name.
pub fn is_name(text: &str) -> bool {
    Grammar::parse(Rule::identifier, text).is_ok_and(|pairs| pairs.as_str() == text)
}

pub fn parse(file: FileId, source: &str, tests: Tests) -> Parsed {
    let mut parsed = Parsed::default();
    for chunk in scan::chunks(file, source) {
        if tests == Tests::Skip && chunk.is_test() {
            continue;
        }
        let result = match &chunk.error {
            Some(error) => Err(error.clone()),
            None => match Grammar::parse(Rule::file, &chunk.text) {
                Ok(pairs) => build::definitions(&chunk, source, pairs),
                Err(error) => Err(Box::new(errors::explain(&chunk, &error))),
            },
        };
        match result {
            Ok(definitions) => parsed.definitions.extend(definitions),
            Err(error) => {
                parsed.diagnostics.push(*error);
                parsed.broken_names.extend(chunk.declared_names());
            }
        }
    }
    parsed
}
