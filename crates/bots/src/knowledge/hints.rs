//! The `[hints]` of the packs' manifests.

use sgs_compiler::Hinted;
use sgs_runtime::Program;

use super::CardValues;

impl CardValues {
    /// A pack's hints override those of the packs that it depends on.
    pub(super) fn take_hints(&mut self, program: &Program) {
        for (hinted, value) in sgs_compiler::hints(program) {
            match hinted {
                Hinted::Card(name) => self.cards[name].worth = value,
                Hinted::Skill(skill) => self.eagerness[skill] = value,
            }
        }
    }
}
