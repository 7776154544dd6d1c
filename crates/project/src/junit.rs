//! The results of tests as JUnit XML, which CI services show. Each source file is a suite.

use minijinja::{Environment, context};
use serde::Serialize;
use sgs_diagnostic::{Lang, Locator, SourceFile, harmless};

use crate::diff;
use crate::testing::Verdict;

#[derive(Serialize)]
struct Suite {
    file: String,
    failures: usize,
    cases: Vec<Case>,
}

#[derive(Serialize)]
struct Case {
    name: String,
    line: usize,
    failure: Option<Failure>,
}

#[derive(Serialize)]
struct Failure {
    code: &'static str,
    message: String,
    details: String,
}

pub fn report(verdicts: &[Verdict], files: &[SourceFile], lang: Lang) -> String {
    let locator = Locator::new(files);
    let case = |verdict: &Verdict| Case {
        name: as_xml_allows(&verdict.scenario.name),
        line: locator.place(verdict.scenario.span).1,
        failure: failure(verdict, &locator, lang),
    };
    let suite = |in_file: &[Verdict]| Suite {
        file: as_xml_allows(locator.place(in_file[0].scenario.span).0),
        failures: in_file.iter().filter(|verdict| verdict.failure.is_some()).count(),
        cases: in_file.iter().map(case).collect(),
    };
    let suites: Vec<Suite> =
        verdicts.chunk_by(|a, b| a.scenario.span.file == b.scenario.span.file).map(suite).collect();
    let failures: usize = suites.iter().map(|suite| suite.failures).sum();
    // The name has every value escaped.
    let xml = Environment::new().render_named_str(
        "junit.xml",
        include_str!("junit.xml"),
        context! { tests => verdicts.len(), failures, suites },
    );
    xml.expect("the template is part of the program") + "\n"
}

fn failure(verdict: &Verdict, locator: &Locator, lang: Lang) -> Option<Failure> {
    let diagnostic = sgs_dsl::in_authors_spelling(verdict.failure.as_ref()?, locator.files());
    let (file, line) = locator.place(diagnostic.span.unwrap_or(verdict.scenario.span));
    let (message, help) = (diagnostic.message.get(lang), diagnostic.help.get(lang));
    let details = format!("{file}:{line}: {message}\n{help}\n\n{}", diff::signed(&verdict.trace_lines()));
    Some(Failure { code: diagnostic.code, message: as_xml_allows(message), details: as_xml_allows(&details) })
}

/// XML has no way to write most control characters, even escaped.
fn as_xml_allows(text: &str) -> String {
    harmless(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}
