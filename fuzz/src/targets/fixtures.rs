//! What is made once for all inputs, and the repository's files that seeds are cut from.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use sgs_compiler::analysis::{Extent, analyse};
use sgs_compiler::{Compilation, Options};
use sgs_diagnostic::{FileId, Lang, SourceFile};
use sgs_dsl::{OwnNames, Parsed, Tests};
use sgs_project::{Project, packs};
use sgs_runtime::program::bundle::PackSource;
use sgs_table::Stage;

/// The one shipped pack that most targets load, since the rest would only slow each run.
pub static STANDARD: LazyLock<PackSource> = LazyLock::new(|| shipped("standard"));

/// With the packs that identity deals by default.
pub static STAGE: LazyLock<Arc<Stage>> =
    LazyLock::new(|| Stage::new(Project::exactly(vec![STANDARD.clone(), shipped("ex")], Options::default())).unwrap());

fn shipped(name: &str) -> PackSource {
    packs::shipped(false).into_iter().find(|pack| packs::name_of(pack).as_deref() == Some(name)).unwrap()
}

/// The input is always in a file whose path starts so.
const OWN: &str = "own";

pub fn own_file(ending: &str, text: &str) -> SourceFile {
    SourceFile { path: format!("{OWN}.{ending}"), text: text.into() }
}

pub fn beside_standard(source: &str) -> Vec<PackSource> {
    vec![packs::lone(vec![own_file("sgs", source)]), STANDARD.clone()]
}

/// Checks the selected packs, and parses the files that are not the input only once.
pub fn checked(packs: &[PackSource]) -> Compilation {
    thread_local!(static TREES: RefCell<HashMap<(u32, String), Rc<Parsed>>> = RefCell::default());
    let mut parse = |id: FileId, file: &SourceFile, tests: Tests| {
        let parse = || Rc::new(sgs_dsl::parse(id, &file.text, tests));
        if file.path.starts_with(OWN) {
            return parse();
        }
        TREES.with_borrow_mut(|trees| trees.entry((id.0, file.path.clone())).or_insert_with(parse).clone())
    };
    analyse(packs, Extent::SelectedPacks, &mut parse).compilation
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn bytes_of(path: &str) -> Vec<u8> {
    std::fs::read(root().join(path)).unwrap()
}

pub fn text_of(path: &str) -> String {
    String::from_utf8(bytes_of(path)).unwrap()
}

pub fn texts_in(folder: &str, extension: &str) -> Vec<String> {
    let mut paths: Vec<_> = root().join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort();
    paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

pub fn as_seeds(texts: impl IntoIterator<Item = String>) -> Vec<Vec<u8>> {
    texts.into_iter().map(String::into_bytes).collect()
}

/// Runs of definitions, each with the first test that follows it. Every fourth has Chinese keywords.
pub fn sources(folders: &[&str]) -> Vec<String> {
    let mut runs = Vec::new();
    for text in folders.iter().flat_map(|folder| texts_in(folder, "sgs")) {
        let mut run = String::new();
        for definition in sgs_dsl::definition_ranges(&text).into_iter().map(|range| &text[range]) {
            let is_test = definition.lines().any(|line| line.starts_with("test "));
            if !is_test || !run.is_empty() {
                run += definition;
            }
            if is_test || run.len() > 1200 {
                runs.extend(Some(std::mem::take(&mut run)).filter(|run| !run.is_empty()));
            }
        }
    }
    for run in runs.iter_mut().step_by(4) {
        if let Ok(chinese) = sgs_dsl::convert(FileId(0), run, Lang::Zh, &OwnNames::of([run.as_str()])) {
            *run = chinese;
        }
    }
    runs
}

/// Those of the shipped packs and of the cookbook.
pub fn card_texts() -> Vec<String> {
    let shipped = packs::shipped(false).into_iter().flat_map(|pack| pack.files).map(|file| file.text);
    let all: String = shipped.chain(texts_in("examples/cookbook", "sgs")).collect();
    all.lines().filter_map(|line| Some(line.trim().strip_prefix("text \"")?.strip_suffix('"')?.into())).collect()
}
