//! Tests of the whole path from source to game. They are one binary, so that they link once.

mod accuracy;
mod balance;
mod bots;
mod bundles;
mod comparing;
mod diagnostics;
mod docs;
mod editor;
mod engine;
mod formatting;
mod fuzzed;
mod fuzzing;
mod games;
mod generated;
mod modes;
mod mutation;
mod old_rules;
mod packs;
mod pairs;
mod phrases;
mod prompts;
mod reference;
mod replays;
mod scenarios;
mod scrambling;
mod secret_picks;
mod texts;
mod why;
mod words;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use sgs_compiler::Options;
use sgs_diagnostic::SourceFile;
use sgs_project::Project;
use sgs_runtime::Program;
use sgs_runtime::program::bundle::PackSource;

static SHIPPED: LazyLock<Project> = LazyLock::new(|| Project::shipped(Options::default()));

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn files_under(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = walkdir::WalkDir::new(root().join(folder))
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

fn lone_file(path: &str, text: &str) -> Project {
    let files = vec![SourceFile { path: path.into(), text: text.into() }];
    Project::with_shipped(vec![PackSource { files, selected: true, ..PackSource::default() }], Options::default())
}

/// The program, which must have no warning either.
fn clean(project: &Project) -> &Program {
    let compilation = &project.compilation;
    let described = compilation.diagnostics.iter().map(|diagnostic| {
        let place = diagnostic.span.map(|span| &compilation.files[span.file.0 as usize]).zip(diagnostic.span);
        (
            place.map(|(file, span)| {
                (&file.path, sgs_diagnostic::Lines::new(&file.text).position(span.start as usize).line)
            }),
            &diagnostic.message.en,
        )
    });
    assert!(compilation.diagnostics.is_empty(), "{:#?}", described.collect::<Vec<_>>());
    project.program().unwrap()
}
