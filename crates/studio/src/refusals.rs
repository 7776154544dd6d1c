//! Why a job was not done, and diagnostics as the page is given them.

use sgs_diagnostic::{Diagnostic, Lang, Refusal, SourceFile, Text};
use sgs_project::{JsonDiagnostic, Project};
use sgs_runtime::Program;

/// What a job gives whose refusal may be a mistake at some place in the pack.
pub(crate) type Answered<T> = Result<T, Refused>;

pub struct Refused {
    diagnostic: Refusal,
    /// Those that its span points into.
    sources: Vec<SourceFile>,
}

impl From<Refusal> for Refused {
    fn from(diagnostic: Refusal) -> Self {
        Self { diagnostic, sources: Vec::new() }
    }
}

impl Refused {
    pub(crate) fn among(sources: &[SourceFile], diagnostic: &Diagnostic) -> Self {
        Self { diagnostic: Box::new(diagnostic.clone()), sources: sources.to_vec() }
    }

    pub(crate) fn unplaced(self) -> Self {
        Box::new(sgs_dsl::in_authors_spelling(&self.diagnostic, &self.sources)).into()
    }

    pub(crate) fn described(&self, lang: Lang) -> JsonDiagnostic {
        JsonDiagnostic::of(&for_the_page(&self.diagnostic), &self.sources, lang)
    }
}

/// Or else its first error.
pub(crate) fn compiled(project: &Project) -> Answered<&Program> {
    project.program().ok_or_else(|| {
        let error = project.compilation.diagnostics.iter().find(|diagnostic| diagnostic.is_error());
        Refused::among(&project.compilation.files, error.expect("only an error leaves a project without a program"))
    })
}

pub(crate) fn for_the_page(diagnostic: &Diagnostic) -> Diagnostic {
    Diagnostic { help: Text::build(|lang| without_commands(diagnostic.help.get(lang))), ..diagnostic.clone() }
}

/// Without the sentences, or the last alternatives, that speak of a command or a flag. The studio has no terminal.
pub(crate) fn without_commands(prose: &str) -> String {
    let is_command = |words: &str| words.contains("`sgs ") || words.contains("`--");
    let kept = |sentence: &str| {
        let last = ["，或", "；或", "，也可以", ", or "].iter().filter_map(|or| sentence.rfind(or)).max();
        match last.map(|at| &sentence[..at]) {
            _ if !is_command(sentence) => sentence.to_string(),
            Some(rest) if !is_command(rest) => format!("{rest}{}", if sentence.ends_with('。') { "。" } else { ". " }),
            _ => String::new(),
        }
    };
    let sentences = prose.split_inclusive(['。', '\n']).flat_map(|part| part.split_inclusive(". "));
    sentences.map(kept).collect::<String>().trim().into()
}
