//! The laws that several targets share. Each is reported at its caller, so that findings are told apart.

use std::ops::Range;

use sgs_diagnostic::{Diagnostic, Repair, SourceFile, Span};

/// It is in order, inside the text, and between characters.
#[track_caller]
pub fn range_lies_in(range: &Range<usize>, text: &str) {
    assert!(text.get(range.clone()).is_some(), "{range:?} is no part of a text of {} bytes", text.len());
}

#[track_caller]
pub fn span_lies_in(span: Span, files: &[SourceFile]) {
    range_lies_in(&range_of(span), &files[span.file.0 as usize].text);
}

/// Each says something in both languages, and all of its places are in the files.
#[track_caller]
pub fn are_sound<'d>(diagnostics: impl IntoIterator<Item = &'d Diagnostic>, files: &[SourceFile]) {
    for diagnostic in diagnostics {
        let Diagnostic { message, span, related, repairs, .. } = diagnostic;
        assert!(!message.en.is_empty() && !message.zh.is_empty(), "{diagnostic:?}");
        let repaired = repairs.iter().filter_map(|repair| match repair {
            Repair::Code(span, _) | Repair::Wording { span, .. } => Some(span),
            Repair::Dependency(_) => None,
        });
        for &span in span.iter().chain(related.iter().map(|(span, _)| span)).chain(repaired) {
            let text = &files[span.file.0 as usize].text;
            assert!(text.get(range_of(span)).is_some(), "{span:?} is no part of its file, in {diagnostic:?}");
        }
    }
}

pub fn range_of(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}
