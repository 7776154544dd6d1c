//! Each file in `tests/diagnostics` holds small cases. A case starts at a line `// --- name`, and marks each line on
//! which it must be reported with `//~ code`. The messages, in both languages, are kept in a snapshot beside the file.

use std::fmt::Write;

use sgs_diagnostic::{Diagnostic, Lines};
use sgs_runtime::scenario;

use crate::{files_under, lone_file};

const CASE: &str = "// --- ";

/// What the compiler reports and, if that is no error, what the case's tests do.
fn check_case(name: &str, source: &str, snapshot: &mut String) {
    let project = lone_file("case.sgs", source);
    let failures = project
        .program()
        .into_iter()
        .flat_map(|program| program.scenarios.iter().filter_map(|test| scenario::run(program, test, false).failure));
    let reported: Vec<Diagnostic> = project.compilation.diagnostics.iter().cloned().chain(failures).collect();
    writeln!(snapshot, "## {name}").unwrap();
    let mut found = Vec::new();
    for diagnostic in &reported {
        let span = diagnostic.span.unwrap_or_else(|| panic!("{name}: {} has no place", diagnostic.code));
        let file = &project.compilation.files[span.file.0 as usize];
        let position = Lines::new(&file.text).position(span.start as usize);
        assert_eq!(file.path, "case.sgs", "{name}");
        assert!(!diagnostic.help.en.is_empty() && diagnostic.message.zh != diagnostic.message.en, "{name}");
        found.push((position.line, diagnostic.code));
        let underlined = file.slice(span).lines().next().unwrap_or_default();
        writeln!(snapshot, "{}:{} {} `{underlined}`", position.line, position.column, diagnostic.code).unwrap();
        for (message, help) in
            [(&diagnostic.message.en, &diagnostic.help.en), (&diagnostic.message.zh, &diagnostic.help.zh)]
        {
            writeln!(snapshot, "  {message}\n    {}", help.replace('\n', "\n    ")).unwrap();
        }
    }
    snapshot.push('\n');
    let marks = source
        .lines()
        .zip(1..)
        .flat_map(|(line, number)| line.split("//~").skip(1).map(move |code| (number, code.trim())));
    let expected: Vec<(usize, &str)> = marks.collect();
    assert!(!expected.is_empty(), "{name} expects nothing");
    found.sort_by_key(|&(line, _)| line);
    assert_eq!(
        found,
        expected,
        "{name}: {:#?}",
        reported.iter().map(|diagnostic| &diagnostic.message.en).collect::<Vec<_>>()
    );
}

#[test]
fn each_mistake_is_reported_where_it_is_marked() {
    let files = files_under("tests/diagnostics", "sgs");
    assert!(!files.is_empty());
    for path in files {
        let (text, mut snapshot) = (std::fs::read_to_string(&path).unwrap(), String::new());
        for case in text.split(CASE).skip(1) {
            let (name, source) = case.split_once('\n').unwrap();
            check_case(name, source, &mut snapshot);
        }
        insta::with_settings!({ snapshot_path => path.parent().unwrap(), prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(path.file_stem().unwrap().to_str().unwrap(), snapshot)
        });
    }
}
