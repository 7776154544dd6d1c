//! Texts that are in no pack: other engines' scripts, documents and workbooks.

use std::path::Path;

use sgs_diagnostic::{Diagnostic, Fallible, FileId, SourceFile, Span, counted, text};
use sgs_text_lint::{Columns, Dialect, FileKind, Known, Reading, Sheet};
use sgs_text_rules::{Findings, known_to};

use super::formats::{Format, unsupported};
use super::repairs::repaired;
use super::{Report, Request, Store};
use crate::Project;
use crate::files::{self, Files};

/// What the files of one run tell of each other.
#[derive(Default)]
pub struct Context {
    known: Known,
}

impl Context {
    /// A compiled pack knows the shipped names too.
    pub fn add_pack(&mut self, mut known: Known) {
        self.known.cards.append(&mut known.cards);
        self.known.skills.append(&mut known.skills);
    }

    /// The shipped packs are compiled only if there is a text to judge.
    fn known(&mut self) -> &Known {
        if self.known.cards.is_empty() {
            self.add_pack(
                Project::with_shipped(Vec::new(), Default::default()).program().map(known_to).unwrap_or_default(),
            );
        }
        &self.known
    }
}

pub enum Loose {
    Text { kind: FileKind, source: SourceFile, reading: Fallible<Box<Reading>> },
    Workbook(Vec<(Sheet, Reading)>),
}

impl Loose {
    pub fn read(files: &dyn Files, path: &Path, columns: &Columns, context: &mut Context) -> Fallible<Self> {
        files.kind(path).map_err(|error| files::unreadable(path, &error))?;
        let format = Format::of_name(path).filter(|format| matches!(format, Format::Text(_) | Format::Workbook));
        let (format, bytes) = (format.ok_or_else(|| unsupported(path))?, files::read(files, path)?);
        format.confirm(path, &bytes)?;
        let loose = match format {
            Format::Text(kind) => {
                let source = files::text_of(path, &bytes)?;
                let reading = sgs_text_lint::read(kind, FileId(0), &source.text, columns).map(Box::new);
                Self::Text { kind, source, reading }
            }
            _ => {
                let sheets = sgs_text_lint::sheets(&crate::files::with_slashes(path), &bytes, columns)?.into_iter();
                let read = |sheet: Sheet| {
                    let reading = sheet.read(FileId(0), columns);
                    (sheet, reading)
                };
                Self::Workbook(sheets.map(read).collect())
            }
        };
        loose.readings().for_each(|reading| context.known.own.add(&reading.names));
        Ok(loose)
    }

    fn readings(&self) -> impl Iterator<Item = &Reading> {
        let (text, sheets) = match self {
            Self::Text { reading, .. } => (reading.as_deref().ok(), &[][..]),
            Self::Workbook(sheets) => (None, &sheets[..]),
        };
        text.into_iter().chain(sheets.iter().map(|(_, reading)| reading))
    }

    pub fn lint(self, files: &dyn Files, request: &Request, context: &mut Context, store: Option<Store>) -> Report {
        match self {
            Self::Text { source, reading: Err(malformed), .. } => {
                Report { files: vec![source], diagnostics: vec![*malformed], is_incomplete: true, ..Report::default() }
            }
            Self::Text { kind, mut source, reading: Ok(mut reading) } => {
                let dialect = request.style.dialect.unwrap_or_else(|| usual_dialect(kind, &reading));
                let report = repaired(files, store, |changed| {
                    let mut findings = Findings::default();
                    if let Some(new) = changed.first() {
                        source.clone_from(new);
                        let again = sgs_text_lint::read(kind, FileId(0), &source.text, &request.columns);
                        *reading = again.map_err(|malformed| findings.diagnostics.push(*malformed)).unwrap_or_default();
                    }
                    judge(&reading, dialect, request, context, &mut findings);
                    findings.diagnostics.extend(reading.unread_note(line_of(&source.text)));
                    (vec![source.clone()], findings)
                });
                Report { unread: reading.unread.len(), ..report }
            }
            Self::Workbook(sheets) => workbook(sheets, request, context, store.is_some()),
        }
    }
}

fn usual_dialect(kind: FileKind, reading: &Reading) -> Dialect {
    match reading.dialect {
        Some(dialect) => dialect,
        None if kind != FileKind::Lua => Dialect::Online,
        // A bare table of translations names no engine. FreeKill's put skills in 〖〗, and QSanguosha's do not.
        None if reading.passages.iter().any(|passage| passage.text.contains('〖')) => Dialect::Noname,
        None => Dialect::Older,
    }
}

fn judge(reading: &Reading, dialect: Dialect, request: &Request, context: &mut Context, findings: &mut Findings) {
    findings.texts = reading.passages.len();
    if findings.texts > 0 {
        let found = sgs_text_lint::lint(&reading.passages, context.known(), dialect);
        findings.extend(found.into_iter().filter(|finding| !request.style.allowed.contains(&finding.rule.id)));
    }
}

/// Counts on from one span to the next.
fn line_of(text: &str) -> impl FnMut(Span) -> String {
    let (mut counted, mut line) = (0, 1);
    move |span| {
        line += text[counted..span.start as usize].matches('\n').count();
        counted = span.start as usize;
        line.to_string()
    }
}

fn workbook(sheets: Vec<(Sheet, Reading)>, request: &Request, context: &mut Context, is_to_fix: bool) -> Report {
    let (mut report, mut path) = (Report::default(), String::new());
    for (sheet, reading) in sheets {
        let mut findings = Findings::default();
        judge(&reading, request.style.dialect.unwrap_or_default(), request, context, &mut findings);
        findings.diagnostics.extend(reading.unread_note(|span| sheet.cell_at(span)));
        for Diagnostic { message, span, .. } in &mut findings.diagnostics {
            let (cell, said) = (span.map(|span| sheet.cell_at(span)).unwrap_or_default(), &*message);
            *message = text!("{cell}: {said}", "{cell}：{said}"; said);
        }
        path.clone_from(&sheet.source.path);
        report.append(Report { unread: reading.unread.len(), ..Report::of(vec![sheet.source], findings) });
    }
    if is_to_fix {
        let message = text!(
            "{path} was not changed: `--fix` does not rewrite a workbook",
            "没有修改 {path}：`--fix` 不会改写工作簿"
        );
        let help = text!(
            "Make the repairs in the cells that are named, or save the sheet as CSV and repair that.",
            "请到指出的单元格里手动修改，或把工作表另存为 CSV 后再修正。"
        );
        report.diagnostics.push(Diagnostic::note("input::not_repaired", None, message, help));
    }
    Report { fixable: 0, ..report }
}

/// Learns the names in a file that is not to be checked, and says so if it holds texts or may.
pub fn passed_over(files: &dyn Files, path: &Path, context: &mut Context) -> Report {
    let shown = path.display();
    let (unread, message, help) = match Loose::read(files, path, &Columns::default(), context) {
        Ok(loose) => {
            let count = loose.readings().map(|reading| reading.passages.len()).sum();
            if count == 0 {
                return Report::default();
            }
            let texts = counted((count, "text", "条描述"));
            let message = text!("{shown} was not checked, and seems to hold {texts}", "没有检查 {shown}，其中似乎有 {texts}"; texts);
            (count, message, text!("Name the file itself to check it.", "如要检查，请直接指定这个文件。"))
        }
        Err(refusal) => (0, refusal.message, refusal.help),
    };
    Report { diagnostics: vec![Diagnostic::note("input::unread", None, message, help)], unread, ..Report::default() }
}
