//! Text to syntax tree.
//!
//! pest stops at its first error, so a file is cut into definitions and each is parsed alone: one mistake costs one
//! definition. This crate resolves no names and does no I/O.

pub mod ast;
mod build;
mod errors;
mod format;
mod lex;
mod numerals;
pub mod phrases;
mod scan;
mod scripts;
mod suggest;
mod vocabulary;

use std::ops::ControlFlow;

use pest::Parser;
use pest::iterators::Pairs;
use sgs_diagnostic::{Diagnostic, FileId};

pub use errors::timing_meant;
pub use format::{
    OwnNames, convert, format, in_authors_spelling, in_chinese, keyword_language, laid_out, prose_in_chinese,
};
pub use lex::{Token, TokenKind, code_within, quoted, tokens};
pub use numerals::{is_numeral, numeral, numeral_value};
pub use scripts::{simplified, traditional};
pub use suggest::{closest, sound_alike, spaced};
pub use vocabulary::{SPELLINGS, Spelling, canonical, chinese, chinese_at, same_name};

/// A file with this many mistakes is hardly source at all, and the rest of it is not read.
const MAX_ERRORS: usize = 200;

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

/// Every keyword of the grammar, in English.
pub fn keywords() -> impl Iterator<Item = String> {
    Rule::all_rules().iter().filter_map(|rule| format!("{rule:?}").strip_prefix("kw_").map(str::to_string))
}

/// Whether source could refer to something by this name.
pub fn is_name(text: &str) -> bool {
    let text = canonical(text);
    Grammar::parse(Rule::identifier, &text).is_ok_and(|pairs| pairs.as_str() == text)
}

/// The part of the file that each definition has, even if it does not parse. Together they are the whole file.
pub fn definition_ranges(source: &str) -> Vec<std::ops::Range<usize>> {
    let starts: Vec<usize> = scan::chunks(FileId(0), source).map(|chunk| chunk.start).chain([source.len()]).collect();
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// Whether one of the [`definition_ranges`] is a test, or else has no code at all.
pub fn defines_nothing(part: &str) -> bool {
    let parsed = parse(FileId(0), part, Tests::Skip);
    parsed.definitions.is_empty() && parsed.diagnostics.is_empty()
}

pub fn parse(file: FileId, source: &str, tests: Tests) -> Parsed {
    let mut parsed = Parsed::default();
    for chunk in scan::chunks(file, source) {
        if tests == Tests::Skip && chunk.is_test() {
            continue;
        }
        let result = pairs(&chunk, source).and_then(|pairs| build::definitions(&chunk, source, pairs));
        match result {
            Ok(definitions) => parsed.definitions.extend(definitions),
            Err(error) => {
                parsed.broken_names.extend(chunk.declared_names());
                if report(&mut parsed.diagnostics, *error).is_break() {
                    break;
                }
            }
        }
    }
    parsed
}

/// With one too many, the last gives way to a note that says so.
fn report(errors: &mut Vec<Diagnostic>, error: Diagnostic) -> ControlFlow<()> {
    if let Some(last) = errors.get_mut(MAX_ERRORS - 1) {
        *last = Diagnostic::more_left_out(last.span);
        return ControlFlow::Break(());
    }
    errors.push(error);
    ControlFlow::Continue(())
}

fn pairs<'c>(chunk: &'c scan::Chunk, source: &str) -> Result<Pairs<'c, Rule>, Box<Diagnostic>> {
    match &chunk.error {
        Some(error) => Err(error.clone()),
        None => {
            Grammar::parse(Rule::file, &chunk.text).map_err(|error| Box::new(errors::explain(chunk, source, &error)))
        }
    }
}
