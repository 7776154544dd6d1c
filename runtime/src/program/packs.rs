//! Which packs a game is played with, and whose names a command means.
//!
//! A *standalone* pack is another edition of the game. Nothing is played with it unless that is asked for, and its
//! names give way to all others, so shipping one changes the meaning of no source and no command.

use super::Image;
use crate::ids::PackId;

impl Image {
    /// The given packs and all that they depend on, in load order.
    pub fn with_dependencies(&self, packs: &[PackId]) -> Vec<PackId> {
        let needed = |id: &PackId| packs.iter().any(|&pack| pack == *id || self.packs[pack].sees.contains(id));
        self.packs.ids().filter(needed).collect()
    }

    /// The packs that have these names, as far as they are loaded.
    pub fn packs_named<'a>(&self, names: impl IntoIterator<Item = &'a String>) -> Vec<PackId> {
        names
            .into_iter()
            .filter_map(|name| self.packs.entries().skip(1).find(|(_, pack)| pack.name == *name))
            .map(|(id, _)| id)
            .collect()
    }

    pub fn any_standalone(&self, packs: &[PackId]) -> bool {
        packs.iter().any(|&pack| self.packs[pack].standalone)
    }

    /// Those whose cards are in a game that names these. Beside a standalone pack, a lone file brings only its own.
    pub fn packs_in_play(&self, named: &[PackId]) -> Vec<PackId> {
        if !self.any_standalone(named) {
            return self.with_dependencies(named);
        }
        let declared: Vec<PackId> = named.iter().copied().filter(|&pack| self.packs[pack].manifest.is_some()).collect();
        let needed = self.with_dependencies(&declared);
        self.packs.ids().filter(|id| named.contains(id) || needed.contains(id)).collect()
    }

    /// Those whose generals are dealt in a game that names these. Beside a standalone pack, a dependency's are not.
    pub fn packs_dealt(&self, named: &[PackId]) -> Vec<PackId> {
        if !self.any_standalone(named) {
            return self.with_dependencies(named);
        }
        self.packs.ids().filter(|id| named.contains(id)).collect()
    }

    /// These packs, and the standalone ones whose names they use.
    pub fn with_borrowed(&self, packs: &[PackId]) -> Vec<PackId> {
        let needed = |id: &PackId| packs.iter().any(|&pack| pack == *id || self.packs[pack].borrows.contains(id));
        self.packs.ids().filter(needed).collect()
    }

    /// Whether a name that is typed for a command means this pack's only if it can mean nothing else.
    pub fn gives_way(&self, pack: PackId) -> bool {
        let is_the_subject = || self.packs.entries().all(|(id, other)| other.selected == (id == pack));
        self.packs[pack].standalone && !is_the_subject()
    }

    /// Whether the card texts of the user's packs are read with this pack's names in mind.
    pub fn is_spoken_of(&self, pack: PackId) -> bool {
        let mut selected = self.packs.entries().filter(|(_, other)| other.selected);
        !self.packs[pack].standalone
            || selected.any(|(id, other)| id == pack || other.sees.contains(&pack) || other.borrows.contains(&pack))
    }
}
