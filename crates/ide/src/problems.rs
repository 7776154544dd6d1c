//! The diagnostics of `sgs check`, for one file at a keystroke or for a whole project.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use sgs_compiler::analysis::{Analysis, Extent};
use sgs_diagnostic::{Diagnostic, Repair, Severity, Span, Text};
use sgs_text_rules::{check_texts, check_texts_within};

use crate::words::definition_at;
use crate::workspace::Located;
use crate::{Edit, Place, Workspace};

/// More than anyone reads, and errors are kept before warnings.
const MAX_IN_FILE: usize = 500;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    pub place: Place,
    pub severity: Severity,
    pub code: &'static str,
    pub message: Text,
    pub help: Text,
    pub related: Vec<(Place, Text)>,
    pub(crate) remedies: Vec<Remedy>,
}

/// A [`Repair`] in terms of paths, and in the keywords of its file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Remedy {
    Edit { edit: Edit, is_wording: bool, is_sure: bool },
    Dependency(String),
}

impl Workspace {
    /// Checks no other file's skills or tests, and so is quick enough for every keystroke.
    pub fn problems_in_file(&mut self, path: &str) -> Vec<Problem> {
        self.problems_with_texts_in(path, 0..self.text(path).map_or(0, str::len))
    }

    /// The same, but the only text that is checked is that of the definition at this offset, which is given too. Texts
    /// take most of the time in a file of many skills.
    pub fn problems_near(&mut self, path: &str, offset: usize) -> (Range<usize>, Vec<Problem>) {
        let definition = definition_at(self.text(path).unwrap_or_default(), offset);
        (definition.clone(), self.problems_with_texts_in(path, definition))
    }

    fn problems_with_texts_in(&mut self, path: &str, part: Range<usize>) -> Vec<Problem> {
        let Some(project) = self.project_of(path) else { return Vec::new() };
        let analysis = self.analyse_exactly(&project, Extent::File(path));
        let is_sound = self.projects[&project].faulty.iter().all(|other| other == path);
        let mut problems = compiler_problems(&analysis, path);
        if is_sound && !problems.iter().any(Problem::is_error) {
            let findings =
                analysis.file_id(path).map(|file| check_texts_within(&analysis.compilation, Span::new(file, part)));
            problems.extend(text_problems(&analysis, &findings.unwrap_or_default()));
        }
        // With nothing to mend, this is the analysis that other questions would make.
        if !problems.iter().any(|problem| problem.code.starts_with("syntax::")) {
            self.views.insert(path.to_string(), Rc::new(analysis));
        }
        problems.retain(|problem| problem.place.path == path);
        problems.sort_by_key(|problem| problem.place.range.start);
        problems
    }

    /// Those in the files and manifests of its selected packs.
    pub fn problems_in_project(&mut self, project: &str) -> Vec<Problem> {
        if !self.projects.contains_key(project) {
            return Vec::new();
        }
        let analysis = self.analyse_exactly(project, Extent::SelectedPacks);
        let Some(project) = self.projects.get_mut(project) else { return Vec::new() };
        let first = project.packs.iter().filter(|pack| pack.selected).find_map(|pack| pack.files.first());
        let mut problems = compiler_problems(&analysis, first.map_or("", |file| &file.path));
        project.faulty =
            problems.iter().filter(|problem| problem.is_error()).map(|error| error.place.path.clone()).collect();
        if project.faulty.is_empty() {
            problems.extend(text_problems(&analysis, &check_texts(&analysis.compilation, None)));
        }
        problems.retain(|problem| project.owns(&problem.place.path));
        problems.sort_by(|a, b| a.place.order().cmp(&b.place.order()));
        problems
    }
}

impl Problem {
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Whether it is about a card text, and so is looked for only in code that has no error.
    pub fn is_of_text(&self) -> bool {
        self.code.starts_with("text::")
    }

    fn new(analysis: &Analysis, diagnostic: &Diagnostic, place: Place) -> Self {
        let diagnostic = sgs_dsl::in_authors_spelling(diagnostic, &analysis.compilation.files);
        let is_only_one = diagnostic.repairs.len() == 1;
        let edit = |span, text| Edit { place: analysis.place(span), text };
        let remedy = |repair| match repair {
            Repair::Code(span, code) => {
                Remedy::Edit { edit: edit(span, code), is_wording: false, is_sure: is_only_one }
            }
            Repair::Wording { span, text, is_safe } => {
                Remedy::Edit { edit: edit(span, text), is_wording: true, is_sure: is_safe }
            }
            Repair::Dependency(pack) => Remedy::Dependency(pack),
        };
        Self {
            place,
            severity: diagnostic.severity,
            code: diagnostic.code,
            message: diagnostic.message,
            help: diagnostic.help,
            related: diagnostic.related.iter().map(|(span, label)| (analysis.place(*span), label.clone())).collect(),
            remedies: diagnostic.repairs.into_iter().map(remedy).collect(),
        }
    }
}

/// They are in source order.
fn shown(diagnostics: &[Diagnostic]) -> impl Iterator<Item = Cow<'_, Diagnostic>> {
    let file = |diagnostic: &Diagnostic| diagnostic.span.map(|span| span.file);
    diagnostics.chunk_by(move |a, b| file(a) == file(b)).flat_map(|in_file| {
        let mut gravest_first: Vec<_> = in_file.iter().map(Cow::Borrowed).collect();
        gravest_first.sort_by_key(|diagnostic| !diagnostic.is_error());
        if gravest_first.len() > MAX_IN_FILE {
            gravest_first.truncate(MAX_IN_FILE);
            gravest_first[MAX_IN_FILE - 1] = Cow::Owned(Diagnostic::more_left_out(gravest_first[MAX_IN_FILE - 1].span));
        }
        gravest_first
    })
}

/// One that is about no file, such as packs being too large, is put at the start of `path`.
pub(crate) fn compiler_problems(analysis: &Analysis, path: &str) -> Vec<Problem> {
    let place =
        |diagnostic: &Diagnostic| diagnostic.span.map_or_else(|| Place::new(path, 0..0), |span| analysis.place(span));
    shown(&analysis.compilation.diagnostics)
        .map(|diagnostic| Problem::new(analysis, &diagnostic, place(&diagnostic)))
        .collect()
}

/// Wording, and text against behaviour.
fn text_problems(analysis: &Analysis, findings: &[Diagnostic]) -> Vec<Problem> {
    let problem = |diagnostic: &Diagnostic| Some(Problem::new(analysis, diagnostic, analysis.place(diagnostic.span?)));
    shown(findings).filter_map(|diagnostic| problem(&diagnostic)).collect()
}
