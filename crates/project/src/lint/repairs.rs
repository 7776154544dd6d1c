//! Rounds of repair: one can uncover another, so a file is linted again until nothing changes.

use std::path::Path;

use sgs_diagnostic::{Diagnostic, Fallible, SourceFile, Span, text};
use sgs_text_rules::Findings;

use super::{Report, Store};
use crate::files::{Document, Files};

/// There is never a long chain of them.
const MAX_ROUNDS: usize = 12;

/// Findings, and the files that they point into.
type Linted = (Vec<SourceFile>, Findings);

/// `lint` is given the files that have changed. If they cannot be stored, the report is of the files as they are.
pub fn repaired(files: &dyn Files, store: Option<Store>, mut lint: impl FnMut(&[SourceFile]) -> Linted) -> Report {
    let first = lint(&[]);
    let attempt = store.filter(|_| !first.1.fixes.is_empty()).map(|store| repair(files, store, &first, lint));
    let mut report = Report::of(first.0, first.1);
    match attempt {
        Some(Ok(repaired)) => return repaired,
        Some(Err(refusal)) => {
            report.diagnostics.insert(0, *refusal);
            (report.fixable, report.is_incomplete) = (0, true);
        }
        None => {}
    }
    report
}

fn repair(
    files: &dyn Files,
    store: Store,
    first: &Linted,
    mut lint: impl FnMut(&[SourceFile]) -> Linted,
) -> Fallible<Report> {
    let (mut documents, mut repairs, mut linted) = (Vec::<Document>::new(), 0, None);
    let mut unmade: Vec<Diagnostic> = Vec::new();
    for round in 0..=MAX_ROUNDS {
        let ((sources, findings), before) = (linted.as_ref().unwrap_or(first), repairs);
        let mut fixes = findings.fixes.clone();
        fixes.sort();
        unmade.clear();
        for fixes in fixes.chunk_by(|(a, _), (b, _)| a.file == b.file).filter(|_| round < MAX_ROUNDS) {
            let source = &sources[fixes[0].0.file.0 as usize];
            let opened = documents.iter().position(|document| document.path == Path::new(&source.path));
            if opened.is_none() {
                documents.push(Document::reopen(files, source)?);
            }
            let index = opened.unwrap_or(documents.len() - 1);
            let (held, lacking): (Vec<_>, Vec<_>) =
                fixes.iter().cloned().partition(|(_, new)| documents[index].can_hold(new));
            unmade.extend(lacking.iter().map(|(span, new)| cannot_hold(*span, new)));
            repairs += documents[index].replace(&held);
        }
        if repairs == before {
            break;
        }
        linted = Some(lint(&documents.iter().map(Document::source).collect::<Vec<_>>()));
    }
    if repairs > 0 {
        store(&documents.iter().map(|document| document.edited(files)).collect::<Fallible<Vec<_>>>()?)?;
    }
    let (sources, findings) = linted.unwrap_or_else(|| lint(&[]));
    let mut report = Report { repairs, fixable: findings.fixes.len() - unmade.len(), ..Report::of(sources, findings) };
    report.diagnostics.append(&mut unmade);
    Ok(report)
}

fn cannot_hold(span: Span, new: &str) -> Diagnostic {
    let message = text!(
        "this was not changed to `{new}`, which the file's encoding cannot hold",
        "没有把这里改为“{new}”，因为这个文件的编码无法保存它"
    );
    let help = text!("Save the file as UTF-8, and run `--fix` again.", "请把文件另存为 UTF-8，再运行一次 `--fix`。");
    Diagnostic::note("input::not_repaired", span, message, help)
}
