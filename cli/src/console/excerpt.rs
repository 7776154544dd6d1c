//! A diagnostic drawn over its source, by miette.

use std::ops::Range;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, MietteError, MietteSpanContents, Report,
    SourceCode, SourceSpan, SpanContents,
};
use sgs_diagnostic::{Diagnostic, Lang, Locator, Position, Severity, Span, harmless};

use super::cutting::Cutting;

/// What it gives is harmless, and may have real escape sequences.
pub fn render(diagnostic: &Diagnostic, locator: &Locator, lang: Lang, colour: bool) -> String {
    let severity = match diagnostic.severity {
        Severity::Error => miette::Severity::Error,
        Severity::Warning => miette::Severity::Warning,
        Severity::Note => miette::Severity::Advice,
    };
    let position = |span: Span| locator.locate(span).map_or(Position { line: 1, column: 1 }, |at| at.position);
    let file_of =
        |span: Span| locator.files().get(span.file.0 as usize).filter(|file| file.text.get(range(span)).is_some());
    let drawn = diagnostic.span.filter(|&span| file_of(span).is_some_and(|file| !file.text.is_empty()));
    let (mut spans, mut labels, mut help) = (Vec::new(), Vec::new(), diagnostic.help.get(lang).to_string());
    let related = diagnostic.related.iter().map(|(span, label)| (*span, Some(brief(label.get(lang)))));
    for (span, label) in diagnostic.span.map(|span| (span, None)).into_iter().chain(related) {
        let Some(file) = file_of(span) else { continue };
        if drawn.is_some_and(|drawn| drawn.file == span.file) {
            spans.push(range(span));
            labels.push(label);
        } else {
            let (position, label) = (position(span), label.unwrap_or_default());
            help = format!("{help}\n{}:{}:{} {label}", file.path, position.line, position.column);
        }
    }
    let message = MietteDiagnostic::new(brief(diagnostic.message.get(lang))).with_code(diagnostic.code);
    let message = message.with_severity(severity);
    let report = match drawn.and_then(|span| Some((span.file, file_of(span)?))) {
        None => Report::new(message),
        Some((id, file)) => {
            let cutting = Cutting::of(&file.text, &spans);
            let labels = labels.into_iter().zip(cutting.labels.clone()).map(|(label, range)| match label {
                Some(label) => LabeledSpan::at(range, label),
                None => LabeledSpan::new_primary_with_span(None, range),
            });
            let columns = spans.iter().map(|span| position(Span::new(id, span.clone())).column).collect();
            let lines_before = position(Span::new(id, cutting.start..cutting.start)).line - 1;
            let excerpt = Excerpt { path: brief(&file.path), cutting, lines_before, columns };
            Report::new(message.with_labels(labels)).with_source_code(excerpt)
        }
    };
    let theme = if colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let mut out = String::new();
    let _ = GraphicalReportHandler::new_themed(theme)
        .with_links(false)
        .with_wrap_lines(false)
        .render_report(&mut out, report.as_ref());
    // miette would head the help in English whatever its language.
    let heading = lang.pick("  help: ", "  提示：");
    let heading = if colour { format!("\x1b[36m{heading}\x1b[0m") } else { heading.into() };
    format!("{out}{heading}{}\n", brief(help.trim_end()).replace('\n', "\n        "))
}

fn range(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}

/// A message may quote something huge, so a long line loses its middle.
fn brief(text: &str) -> String {
    const MAX_LINE: usize = 1200;
    const KEPT: usize = 200;
    let line = |line: &str| {
        if line.len() <= MAX_LINE {
            return line.to_string();
        }
        format!("{}…{}", &line[..line.floor_char_boundary(KEPT)], &line[line.ceil_char_boundary(line.len() - KEPT)..])
    };
    harmless(&text.lines().map(line).collect::<Vec<_>>().join("\n")).into_owned()
}

/// Gives miette's header the line and column in the whole file, and in characters rather than bytes.
struct Excerpt {
    path: String,
    cutting: Cutting,
    lines_before: usize,
    /// Of each label.
    columns: Vec<usize>,
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        before: usize,
        after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let contents = self.cutting.text.read_span(span, before, after)?;
        let label = self.cutting.labels.iter().position(|label| before == 0 && label.start == span.offset());
        Ok(Box::new(MietteSpanContents::new_named(
            self.path.clone(),
            contents.data(),
            *contents.span(),
            contents.line() + self.lines_before,
            label.map_or(contents.column(), |label| self.columns[label] - 1),
            contents.line_count(),
        )))
    }
}
