//! The wording of card text, in packs and in the files of other tools.
//!
//! Invariant: what goes wrong with one file, in reading or in repairing, hides no finding.

mod formats;
mod inputs;
mod loose;
mod repairs;

use std::path::{Path, PathBuf};

use sgs_diagnostic::{Diagnostic, Fallible, FileId, Severity, SourceFile, Span, text};
use sgs_text_lint::{Columns, Known};
use sgs_text_rules::{Findings, Style, known_to, lint_texts};

use crate::{FileToWrite, Files, Project};
use inputs::Input;
pub(crate) use loose::{Context, Loose};
use repairs::repaired;

#[derive(Default)]
pub struct Request {
    pub style: Style,
    pub columns: Columns,
}

/// Stores all of the repaired files of one pack or document, or none.
pub type Store<'a> = &'a dyn Fn(&[FileToWrite]) -> Fallible<()>;

#[derive(Default)]
pub struct Report {
    /// What the diagnostics point into.
    pub files: Vec<SourceFile>,
    pub diagnostics: Vec<Diagnostic>,
    pub texts: usize,
    /// Passages that might be card text, and were not checked.
    pub unread: usize,
    pub repairs: usize,
    /// How many more repairs could be made.
    pub fixable: usize,
    /// Whether some file could not be read or written.
    pub is_incomplete: bool,
}

/// With a `store`, the repairs that cannot change the meaning are made, and the report has what is left.
pub fn lint(files: &dyn Files, paths: &[PathBuf], request: &Request, store: Option<Store>) -> Report {
    enum Opened {
        Done(Report),
        Loose(Loose),
    }
    // Everything is read before any loose file is judged, since one file may use the names that another defines.
    let mut context = Context::default();
    let open = |input: Input| match input {
        Input::Pack(path) => pack(files, &path, &request.style, store, &mut context).map(Opened::Done),
        Input::Loose(path) => Loose::read(files, &path, &request.columns, &mut context).map(Opened::Loose),
        Input::Beside(path) => Ok(Opened::Done(loose::passed_over(files, &path, &mut context))),
    };
    let opened: Vec<Fallible<Opened>> = inputs::of(files, paths).into_iter().map(open).collect();
    let mut report = Report::default();
    for opened in opened {
        report.append(match opened {
            Ok(Opened::Done(report)) => report,
            Ok(Opened::Loose(loose)) => loose.lint(files, request, &mut context, store),
            Err(refusal) => Report { diagnostics: vec![*refusal], is_incomplete: true, ..Report::default() },
        });
    }
    if report.texts == 0 && report.count(Severity::Note) == report.diagnostics.len() {
        report.diagnostics.insert(0, no_text());
    }
    report
}

impl Report {
    fn of(files: Vec<SourceFile>, findings: Findings) -> Self {
        let Findings { texts, diagnostics, fixes } = findings;
        Self { files, diagnostics, texts, fixable: fixes.len(), ..Self::default() }
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count()
    }

    fn append(&mut self, mut other: Self) {
        for diagnostic in &mut other.diagnostics {
            let spans = diagnostic.span.iter_mut().chain(diagnostic.related.iter_mut().map(|(span, _)| span));
            spans.for_each(|span: &mut Span| span.file.0 += self.files.len() as u32);
        }
        if !other.diagnostics.is_empty() {
            self.files.append(&mut other.files);
        }
        self.diagnostics.append(&mut other.diagnostics);
        self.texts += other.texts;
        self.unread += other.unread;
        self.repairs += other.repairs;
        self.fixable += other.fixable;
        self.is_incomplete |= other.is_incomplete;
    }
}

fn pack(
    files: &dyn Files,
    path: &Path,
    style: &Style,
    store: Option<Store>,
    context: &mut Context,
) -> Fallible<Report> {
    let Project { mut sources, mut compilation, focus, in_files } =
        Project::open(files, Some(path), Default::default())?;
    if store.is_some() && !in_files {
        let help = text!("Unpack it, and name the folder.", "请先解压，再指定解压出的文件夹。");
        return Err(crate::files::unwritable(path, &text!("it is a zip", "它是压缩包"), help));
    }
    if let Some(program) = &compilation.program {
        context.add_pack(Known { complete: false, ..known_to(program) });
    }
    Ok(repaired(files, store, |changed| {
        for file in sources.iter_mut().filter(|pack| pack.selected).flat_map(|pack| &mut pack.files) {
            if let Some(new) = changed.iter().find(|new| new.path == file.path) {
                file.clone_from(new);
            }
        }
        if !changed.is_empty() {
            compilation = sgs_compiler::compile(&sources, Default::default());
        }
        let findings = match &compilation.program {
            Some(program) => {
                let focus = program.files.iter().position(|file| Some(&file.path) == focus.as_ref());
                lint_texts(program, style, focus.map(|file| FileId(file as u32)))
            }
            // Without a program there is no telling which cards exist, so the errors that stand in the way are shown.
            None => {
                let errors = compilation.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
                Findings { diagnostics: errors.cloned().collect(), ..Findings::default() }
            }
        };
        (compilation.files.clone(), findings)
    }))
}

/// Silence would read as approval.
fn no_text() -> Diagnostic {
    let help = text!(
        "Texts are read from lines of Chinese, a `text` or `描述` column or key, `[\":skill\"]` in Lua, and `skill_info` in JavaScript.",
        "能读取的是：成行的中文、名为 `text` 或 `描述` 的列或键、Lua 里的 `[\":技能\"]`，以及 JavaScript 里的 `技能_info`。"
    );
    Diagnostic::warning("input::no_text", None, text!("no card text was found", "没有找到任何描述"), help)
}
