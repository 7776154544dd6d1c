//! What the form has worked out and can use again, since it asks at every pause in typing.

use std::collections::HashMap;
use std::rc::Rc;

use sgs_compiler::analysis::{Analysis, Extent, analyse};
use sgs_diagnostic::{FileId, SourceFile};
use sgs_dsl::{Parsed, Tests};
use sgs_ide::Workspace;
use sgs_project::packs;
use sgs_runtime::program::bundle::PackSource;
use sgs_text_rules::Draft;

use super::drafts::Brief;
use super::shipped::Shipped;

#[derive(Default)]
pub(crate) struct Memo {
    pub(super) drafts: HashMap<Brief, Rc<Draft>>,
    /// The latest context of a brief, and whether it compiles.
    pub(super) context: Option<(String, bool)>,
    pub(super) workspace: Workspace,
    /// With the text that each is of.
    trees: HashMap<(FileId, bool), (String, Rc<Parsed>)>,
    analysis: Option<(Vec<PackSource>, Rc<Analysis>)>,
    shipped: Option<Rc<Shipped>>,
}

impl Memo {
    /// Of these packs, beside the shipped ones.
    pub(super) fn analysis(&mut self, own: &[PackSource]) -> Rc<Analysis> {
        if let Some((_, analysis)) = self.analysis.as_ref().filter(|(known, _)| known == own) {
            return analysis.clone();
        }
        let analysis = Rc::new(self.analyse(own));
        self.analysis = Some((own.to_vec(), analysis.clone()));
        analysis
    }

    pub(super) fn shipped(&mut self) -> Rc<Shipped> {
        let shipped = self.shipped.take().unwrap_or_else(|| Rc::new(Shipped::of(&self.analyse(&[]).compilation)));
        self.shipped.insert(shipped).clone()
    }

    /// The shipped packs come first, so that their files keep their ids whatever the author's are.
    pub(super) fn analyse(&mut self, own: &[PackSource]) -> Analysis {
        let mut parse = |id: FileId, file: &SourceFile, tests: Tests| {
            let key = (id, tests == Tests::Keep);
            if let Some((_, tree)) = self.trees.get(&key).filter(|(text, _)| *text == file.text) {
                return tree.clone();
            }
            let tree = Rc::new(sgs_dsl::parse(id, &file.text, tests));
            self.trees.insert(key, (file.text.clone(), tree.clone()));
            tree
        };
        analyse(&[packs::shipped_beside(own), own.to_vec()].concat(), Extent::SelectedPacks, &mut parse)
    }
}
