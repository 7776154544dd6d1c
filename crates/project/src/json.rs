//! Diagnostics as JSON.

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Diagnostic, Lang, Locator, Severity, SourceFile};

/// What `text lint` prints, and any command that cannot go on.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Diagnostics {
    pub diagnostics: Vec<JsonDiagnostic>,
}

/// What `check` prints.
#[derive(Debug, Serialize, JsonSchema)]
pub struct CheckReport {
    pub diagnostics: Vec<JsonDiagnostic>,
    /// How many skills and cards have a text that was only partly compared with their code. Absent if the code
    /// did not compile, since then no text is compared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub partly_checked: Option<usize>,
    /// Their names, which `sgs show` takes. Absent if there are none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub partly_checked_names: Vec<String>,
}

impl CheckReport {
    pub fn of(project: &crate::Project, partly_checked: Vec<String>, lang: Lang) -> Self {
        let compilation = &project.compilation;
        Self {
            diagnostics: JsonDiagnostic::all(&compilation.diagnostics, &compilation.files, lang),
            partly_checked: project.program().map(|_| partly_checked.len()),
            partly_checked_names: partly_checked,
        }
    }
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
        let describer = Describer::new(files, lang);
        diagnostics.iter().map(|diagnostic| describer.describe(diagnostic)).collect()
    }
}

/// Reads each file once, however many diagnostics are in it.
pub struct Describer<'f> {
    pub locator: Locator<'f>,
    lang: Lang,
}

impl<'f> Describer<'f> {
    pub fn new(files: &'f [SourceFile], lang: Lang) -> Self {
        Self { locator: Locator::new(files), lang }
    }

    pub fn describe(&self, diagnostic: &Diagnostic) -> JsonDiagnostic {
        let diagnostic = &sgs_dsl::in_authors_spelling(diagnostic, self.locator.files());
        let place = diagnostic.span.and_then(|span| self.locator.locate(span));
        JsonDiagnostic {
            severity: diagnostic.severity,
            code: diagnostic.code,
            message: diagnostic.message.get(self.lang).into(),
            file: place.map(|at| at.file.path.clone()),
            line: place.map(|at| at.position.line),
            column: place.map(|at| at.position.column),
            help: diagnostic.help.get(self.lang).into(),
        }
    }
}
