//! A diagnostic drawn over its source, by miette.

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, MietteError, MietteSpanContents, Report,
    SourceCode, SourceSpan, SpanContents,
};
use sgs_diagnostic::{Diagnostic, Lang, Severity, SourceFile, Span};

/// A line longer than this is named, not drawn.
const MAX_LINE: usize = 2000;

pub fn render(diagnostic: &Diagnostic, files: &[SourceFile], lang: Lang, colour: bool) -> String {
    let severity = match diagnostic.severity {
        Severity::Error => miette::Severity::Error,
        Severity::Warning => miette::Severity::Warning,
        Severity::Note => miette::Severity::Advice,
    };
    let file_of = |span: Span| {
        files.get(span.file.0 as usize).filter(|file| file.text.get(span.start as usize..span.end as usize).is_some())
    };
    let drawn = diagnostic.span.filter(|&span| {
        file_of(span).is_some_and(|file| !file.text.is_empty() && file.text.lines().all(|line| line.len() <= MAX_LINE))
    });
    let (mut labels, mut help) = (Vec::new(), diagnostic.help.get(lang).to_string());
    let related = diagnostic.related.iter().map(|(span, label)| (*span, Some(label.get(lang).to_string())));
    for (span, label) in diagnostic.span.map(|span| (span, None)).into_iter().chain(related) {
        let Some(file) = file_of(span) else { continue };
        let range = span.start as usize..span.end as usize;
        match label {
            None if drawn.is_some() => labels.push(LabeledSpan::new_primary_with_span(None, range)),
            Some(label) if drawn.is_some_and(|drawn| drawn.file == span.file) => {
                labels.push(LabeledSpan::at(range, label))
            }
            _ => {
                let position = file.position(span.start);
                help = format!(
                    "{help}\n{}:{}:{} {}",
                    file.path,
                    position.line,
                    position.column,
                    label.unwrap_or_default()
                );
            }
        }
    }
    let message = MietteDiagnostic::new(printable(diagnostic.message.get(lang))).with_code(diagnostic.code);
    let mut report =
        Report::new(message.with_severity(severity).with_help(printable(help.trim_end())).with_labels(labels));
    if let Some(file) = drawn.and_then(file_of) {
        report =
            report.with_source_code(Excerpt(SourceFile { path: printable(&file.path), text: printable(&file.text) }));
    }
    let theme = if colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let mut out = String::new();
    let _ = GraphicalReportHandler::new_themed(theme)
        .with_links(false)
        .with_wrap_lines(false)
        .render_report(&mut out, report.as_ref());
    out
}

/// A file cannot send commands to the terminal. Offsets are kept.
fn printable(text: &str) -> String {
    let is_safe = |c: char| !c.is_control() || matches!(c, '\n' | '\t');
    text.chars()
        .flat_map(|c| if is_safe(c) { std::iter::repeat_n(c, 1) } else { std::iter::repeat_n('?', c.len_utf8()) })
        .collect()
}

/// miette counts the column in its header in bytes, and this makes it characters.
struct Excerpt(SourceFile);

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        before: usize,
        after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let contents = self.0.text.read_span(span, before, after)?;
        let column = if before == 0 { self.0.position(span.offset() as u32).column - 1 } else { contents.column() };
        Ok(Box::new(MietteSpanContents::new_named(
            self.0.path.clone(),
            contents.data(),
            *contents.span(),
            contents.line(),
            column,
            contents.line_count(),
        )))
    }
}
