//! Every `sgs` example in the manual checks, and its tests pass. A `trace` block shows the example before it.

use sgs_compiler::Options;
use sgs_diagnostic::SourceFile;
use sgs_project::Project;
use sgs_project::packs::shipped_manifests;
use sgs_runtime::program::bundle::PackSource;
use sgs_runtime::scenario;

use crate::{clean, files_under, root};

#[test]
fn examples_compile_and_pass() {
    let (mut packs, mut traces) = (Vec::new(), Vec::new());
    for path in files_under("docs", "md").into_iter().chain(["README.md", "README.zh.md"].map(|name| root().join(name)))
    {
        let (text, is_chinese) = (std::fs::read_to_string(&path).unwrap(), path.starts_with(root().join("docs/zh")));
        for block in text.split("```").skip(1).step_by(2) {
            if let Some(trace) = block.strip_prefix("trace\n") {
                traces.push((pack_name(packs.len() - 1), trace.to_string()));
            } else if let Some(source) = block.strip_prefix("sgs\n") {
                if is_chinese {
                    assert_chinese_keywords(source);
                }
                let file = SourceFile { path: format!("{}#{}", path.display(), packs.len()), text: source.into() };
                packs.push(example(&pack_name(packs.len()), file, if is_chinese { "zh" } else { "en" }));
            }
        }
    }
    assert!(!traces.is_empty());

    let project = Project::with_shipped(packs, Options::default());
    let program = clean(&project);
    let of_texts = sgs_text_rules::check_texts(&project.compilation, None);
    let place = |span| project.path_of(span);
    assert!(of_texts.is_empty(), "{:#?}", Vec::from_iter(of_texts.iter().map(|found| (found.span.map(place), found))));
    let reports = Vec::from_iter(program.scenarios.iter().map(|test| (test, scenario::run(program, test, false))));
    for (test, report) in &reports {
        assert_eq!(report.failure, None, "{}", place(test.span));
    }
    for (pack, shown) in traces {
        let (test, report) = reports.iter().rfind(|(test, _)| program.packs[test.pack].name == pack).unwrap();
        assert_eq!(shown, report.trace, "{}", place(test.span));
    }
}

fn pack_name(number: usize) -> String {
    format!("example{number}")
}

/// It sees what a lone file does, and no other example. As packs, they can all be compiled at once.
fn example(name: &str, file: SourceFile, language: &str) -> PackSource {
    let usual = shipped_manifests().into_iter().filter(|manifest| !manifest.standalone);
    let dependencies: String = usual.map(|manifest| manifest.name + " = {}\n").collect();
    let text = format!("name = \"{name}\"\nlanguage = \"{language}\"\n[dependencies]\n{dependencies}");
    let manifest = Some(SourceFile { path: format!("{name}/pack.toml"), text });
    PackSource { manifest, files: vec![file], selected: true, ..PackSource::default() }
}

pub fn assert_chinese_keywords(source: &str) {
    let english = sgs_dsl::tokens(source).find(|token| sgs_dsl::chinese(&token.text).is_some());
    assert_eq!(english, None, "{source}");
}
