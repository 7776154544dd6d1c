//! Every `sgs` example in the manual checks, and its tests pass. A `trace` block shows the example before it, and a
//! `recipe` block is an excerpt of the cookbook.

use sgs_runtime::scenario;

use crate::{clean, files_under, lone_file, root};

#[test]
fn examples_compile_and_pass() {
    let mut examples = 0;
    let cookbook: String =
        files_under("examples/cookbook", "sgs").iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    for path in files_under("docs", "md").into_iter().chain(["README.md", "README.zh.md"].map(|name| root().join(name)))
    {
        let (text, mut last_trace) = (std::fs::read_to_string(&path).unwrap(), String::new());
        for block in text.split("```").skip(1).step_by(2) {
            if let Some(trace) = block.strip_prefix("trace\n") {
                assert_eq!(trace, last_trace, "{}", path.display());
            } else if let Some(recipe) = block.strip_prefix("recipe\n") {
                assert!(cookbook.contains(recipe), "not in the cookbook: {recipe}");
            } else if let Some(source) = block.strip_prefix("sgs\n") {
                let project = lone_file(path.to_str().unwrap(), source);
                let program = clean(&project);
                let of_texts = sgs_text_rules::check_texts(&project.compilation, None);
                assert!(of_texts.is_empty(), "{}: {of_texts:#?}", path.display());
                for test in &program.scenarios {
                    let report = scenario::run(program, test, false);
                    assert_eq!(report.failure, None, "{}", path.display());
                    last_trace = report.trace;
                }
                examples += 1;
            }
        }
    }
    assert!(examples > 0);
}
