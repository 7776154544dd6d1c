//! What the form and its card have worked out and can use again, since they ask at every pause in typing.

use std::collections::HashMap;
use std::rc::Rc;

use sgs_compiler::analysis::{Analysis, Extent};
use sgs_diagnostic::{refusal, text};
use sgs_ide::Workspace;
use sgs_project::packs;
use sgs_runtime::Program;
use sgs_runtime::program::bundle::PackSource;
use sgs_text_rules::Draft;

use super::drafts::Brief;
use super::shipped::Shipped;
use crate::{Answered, Refused};

const PROJECT: &str = "form";

#[derive(Default)]
pub(crate) struct Memo {
    pub(super) drafts: HashMap<Brief, Rc<Draft>>,
    /// The latest context of a brief, and whether it compiles.
    pub(super) context: Option<(String, bool)>,
    /// It keeps the syntax trees.
    workspace: Workspace,
    declarations: Option<(Vec<PackSource>, Rc<Program>)>,
    analysis: Option<(Vec<PackSource>, Rc<Analysis>)>,
    shipped: Option<Rc<Shipped>>,
}

impl Memo {
    /// Of these packs, beside the shipped ones.
    pub fn analysis(&mut self, own: &[PackSource]) -> Rc<Analysis> {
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

    /// A program with no code, which is there even while the code has errors. Moving a picture compiles nothing.
    pub fn declarations(&mut self, own: &[PackSource]) -> Answered<Rc<Program>> {
        if let Some((_, program)) = self.declarations.as_ref().filter(|(known, _)| known == own) {
            return Ok(program.clone());
        }
        let compilation = self.workspace(own).declarations(PROJECT).compilation;
        // With a broken manifest, no pack is read at all.
        if let Some(program) = compilation.program.filter(|program| program.packs.iter().any(|pack| pack.selected)) {
            return Ok(self.declarations.insert((own.to_vec(), Rc::new(program))).1.clone());
        }
        let error = compilation.diagnostics.iter().find(|found| found.is_error());
        Err(error.map(|error| Refused::among(&compilation.files, error)).unwrap_or_else(|| {
            let message = text!("the pack cannot be read", "扩展包读不出来");
            refusal("render::nothing", message, text!("Mend its code first.", "请先改正代码。")).into()
        }))
    }

    pub(super) fn analyse(&mut self, own: &[PackSource]) -> Analysis {
        self.workspace(own).analyse_exactly(PROJECT, Extent::SelectedPacks)
    }

    /// The shipped packs come first, so that their files keep their ids, and their trees, whatever the author's are.
    pub(super) fn workspace(&mut self, own: &[PackSource]) -> &mut Workspace {
        self.workspace.set_project(PROJECT, [packs::shipped_beside(own), own.to_vec()].concat());
        &mut self.workspace
    }
}
