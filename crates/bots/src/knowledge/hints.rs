//! The `[hints]` of the packs' manifests.

use sgs_runtime::Program;
use sgs_runtime::program::Hinted;

use super::CardValues;

impl CardValues {
    /// A pack's hints override those of the packs that it depends on.
    pub(super) fn take_hints(&mut self, program: &Program) {
        for &(hinted, value) in &program.hints {
            match hinted {
                Hinted::Card(name) => self.cards[name].worth = value,
                Hinted::Skill(skill) => self.eagerness[skill] = value,
            }
        }
    }
}
