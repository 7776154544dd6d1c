//! The packs that drafts are tried against, kept from one call to the next, since an editor drafts at each keystroke.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use sgs_compiler::analysis::{Extent, analyse};
use sgs_compiler::{Compilation, usual_dependencies};
use sgs_diagnostic::{Diagnostic, FileId, SourceFile};
use sgs_dsl::{Parsed, Tests};
use sgs_runtime::program::bundle::PackSource;

const PACK: &str = "_draft";

pub(super) struct Workbench {
    packs: Packs,
    /// Of the packs alone. Absent if they have an error.
    pub known: Option<Compilation>,
}

struct Packs {
    sources: Vec<PackSource>,
    /// As the lines of a manifest.
    dependencies: String,
    /// By path, each with the id that its spans carry.
    trees: RefCell<HashMap<String, (FileId, Rc<Parsed>)>>,
}

thread_local! {
    static LATEST: RefCell<Option<Rc<Workbench>>> = const { RefCell::new(None) };
}

impl Workbench {
    pub fn of(packs: &[PackSource]) -> Rc<Self> {
        let is_same = |(a, b): (&PackSource, &PackSource)| a.manifest == b.manifest && a.files == b.files;
        let suits = |bench: &Rc<Self>| {
            bench.packs.sources.len() == packs.len() && bench.packs.sources.iter().zip(packs).all(is_same)
        };
        let bench = LATEST.take().filter(suits).unwrap_or_else(|| Rc::new(Self::new(packs)));
        LATEST.set(Some(bench.clone()));
        bench
    }

    fn new(packs: &[PackSource]) -> Self {
        let packs = Packs {
            sources: packs.iter().map(|pack| PackSource { selected: false, ..pack.clone() }).collect(),
            dependencies: usual_dependencies(packs),
            trees: RefCell::default(),
        };
        // With one draft, however empty, the files have the ids that they will have beside a real one.
        let known = packs.with_drafts(vec![String::new()]);
        Self { packs, known: Some(known).filter(|known| !known.diagnostics.iter().any(Diagnostic::is_error)) }
    }

    /// Each source is a pack of its own, whose file has the [`path`] of its position.
    pub fn with_drafts(&self, sources: Vec<String>) -> Compilation {
        self.packs.with_drafts(sources)
    }
}

pub(super) fn path(index: usize) -> String {
    format!("{PACK}{index}/draft.sgs")
}

impl Packs {
    fn with_drafts(&self, sources: Vec<String>) -> Compilation {
        let pack = |(index, text): (usize, String)| {
            let head = format!("name = \"{PACK}{index}\"\nversion = \"0.1.0\"\nedition = 2026\n");
            let manifest =
                Some(SourceFile { path: format!("{PACK}{index}/pack.toml"), text: head + &self.dependencies });
            let files = vec![SourceFile { path: path(index), text }];
            PackSource { manifest, files, snapshots: Vec::new(), selected: true }
        };
        let all: Vec<PackSource> =
            self.sources.iter().cloned().chain(sources.into_iter().enumerate().map(pack)).collect();
        analyse(&all, Extent::SelectedPacks, &mut |id, file, _| self.tree(id, file)).compilation
    }

    fn tree(&self, id: FileId, file: &SourceFile) -> Rc<Parsed> {
        let mut trees = self.trees.borrow_mut();
        if let Some((_, tree)) = trees.get(&file.path).filter(|(known, _)| *known == id) {
            return tree.clone();
        }
        let tree = Rc::new(sgs_dsl::parse(id, &file.text, Tests::Skip));
        if !file.path.starts_with(PACK) {
            trees.insert(file.path.clone(), (id, tree.clone()));
        }
        tree
    }
}
