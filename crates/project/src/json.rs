//! Diagnostics as JSON.

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Diagnostic, Lang, Position, Severity, SourceFile, Span};

/// What `check` and `text lint` print, and any command that cannot go on.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Diagnostics {
    pub diagnostics: Vec<JsonDiagnostic>,
}

/// One mistake.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "Diagnostic")]
pub struct JsonDiagnostic {
    #[schemars(with = "String", extend("enum" = ["error", "warning", "note"]))]
    pub severity: Severity,
    /// A stable name for the kind of mistake, which `sgs explain` takes.
    pub code: &'static str,
    pub message: String,
    /// Null, as are the line and column, for a mistake that is in no file.
    pub file: Option<String>,
    /// From 1.
    pub line: Option<usize>,
    /// From 1, in characters.
    pub column: Option<usize>,
    /// The suggested repair.
    pub help: String,
}

impl JsonDiagnostic {
    pub fn of(diagnostic: &Diagnostic, files: &[SourceFile], lang: Lang) -> Self {
        Describer::new(files, lang).describe(diagnostic)
    }

    pub fn all(diagnostics: &[Diagnostic], files: &[SourceFile], lang: Lang) -> Vec<Self> {
        let mut describer = Describer::new(files, lang);
        diagnostics.iter().map(|diagnostic| describer.describe(diagnostic)).collect()
    }
}

/// Counts each place on from the one before it, so that many in one long file take one pass.
pub struct Describer<'f> {
    files: &'f [SourceFile],
    lang: Lang,
    last: Option<(Span, Position)>,
}

impl<'f> Describer<'f> {
    pub fn new(files: &'f [SourceFile], lang: Lang) -> Self {
        Self { files, lang, last: None }
    }

    pub fn describe(&mut self, diagnostic: &Diagnostic) -> JsonDiagnostic {
        let diagnostic = &sgs_dsl::in_authors_spelling(diagnostic, self.files);
        let place = diagnostic.span.and_then(|span| self.locate(span));
        JsonDiagnostic {
            severity: diagnostic.severity,
            code: diagnostic.code,
            message: diagnostic.message.get(self.lang).into(),
            file: place.map(|(file, _)| file.path.clone()),
            line: place.map(|(_, position)| position.line),
            column: place.map(|(_, position)| position.column),
            help: diagnostic.help.get(self.lang).into(),
        }
    }

    pub fn locate(&mut self, span: Span) -> Option<(&'f SourceFile, Position)> {
        let file = self.files.get(span.file.0 as usize)?;
        let onward = self.last.filter(|(last, _)| last.file == span.file).and_then(|(last, from)| {
            let between = file.text.get(last.start as usize..span.start as usize)?;
            let (column, rest) = between.rsplit_once('\n').map_or((from.column, between), |(_, rest)| (1, rest));
            Some(Position { line: from.line + between.matches('\n').count(), column: column + rest.chars().count() })
        });
        let position = onward.unwrap_or_else(|| file.position(span.start));
        self.last = Some((span, position));
        Some((file, position))
    }
}
