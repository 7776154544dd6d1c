//! The scenarios that `sgs test` runs, against the same snapshot files.

use std::path::Path;

use sgs_compiler::Options;
use sgs_project::Project;
use sgs_project::snapshots::{self, Snapshots};
use sgs_runtime::scenario;

use crate::{clean, root};

fn run_folder(folder: &str) {
    let project = Project::open(sgs::disk::DISK, Some(&root().join(folder)), Options::default()).unwrap();
    let program = clean(&project);
    assert!(!program.scenarios.is_empty());
    for in_file in program.scenarios.chunk_by(|a, b| a.span.file == b.span.file) {
        let traces = in_file.iter().map(|test| {
            let report = scenario::run(program, test, false);
            assert_eq!(report.failure, None, "{}\n{}", test.name, report.trace);
            (test.name.clone(), report.trace)
        });
        let body = Snapshots(traces.collect()).body();
        let source = Path::new(&program.files[in_file[0].span.file.0 as usize].path);
        insta::with_settings!({
            snapshot_path => source.parent().unwrap(),
            prepend_module_to_snapshot => false,
            omit_expression => true,
            description => snapshots::description(),
        }, { insta::assert_snapshot!(source.file_stem().unwrap().to_str().unwrap(), body) });
    }
}

#[test]
fn shipped_packs() {
    run_folder("cards");
}

#[test]
fn language_features() {
    run_folder("tests/language");
}

#[test]
fn cookbook() {
    run_folder("examples/cookbook");
}

#[test]
fn own_names_that_became_words() {
    run_folder("tests/own_names");
}
