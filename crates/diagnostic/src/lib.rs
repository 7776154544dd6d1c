//! What every stage needs to report a mistake: a place, and words in both languages.
//!
//! A diagnostic is plain data. The terminal, JSON and editors each render it their own way.

mod capped;
mod data_errors;
mod harmless;
mod help;
mod lines;
mod refusal;
mod source;
mod text;

use serde::{Deserialize, Serialize};

pub use capped::{Capped, Checkpoint};
pub use data_errors::data_error;
pub use harmless::{harmless, is_harmful};
pub use help::{Help, Repair};
pub use lines::{Lines, Location, Locator, Position, Unit};
pub use refusal::{Fallible, Refusal, refusal};
pub use source::{FileId, SourceFile, Span};
pub use text::{Lang, Text, counted};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    /// A stable name for the kind of mistake, such as `name::unknown`.
    pub code: &'static str,
    pub message: Text,
    /// Absent only when the mistake is not inside any file.
    pub span: Option<Span>,
    /// Other places that explain the mistake.
    pub related: Vec<(Span, Text)>,
    /// The suggested repair.
    pub help: Text,
    /// What the help says, as far as an editor can do it.
    pub repairs: Vec<Repair>,
}

impl Diagnostic {
    pub fn error(code: &'static str, span: impl Into<Option<Span>>, message: Text, help: impl Into<Help>) -> Self {
        let (span, Help { text: help, replacements, mut repairs }) = (span.into(), help.into());
        repairs.extend(replacements.into_iter().filter_map(|code| Some(Repair::Code(span?, code))));
        Self { severity: Severity::Error, code, message, span, related: Vec::new(), help, repairs }
    }

    pub fn warning(code: &'static str, span: impl Into<Option<Span>>, message: Text, help: impl Into<Help>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, span, message, help) }
    }

    pub fn note(code: &'static str, span: impl Into<Option<Span>>, message: Text, help: impl Into<Help>) -> Self {
        Self { severity: Severity::Note, ..Self::error(code, span, message, help) }
    }

    pub fn with_related(mut self, span: Span, label: Text) -> Self {
        self.related.push((span, label));
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
