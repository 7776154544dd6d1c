//! Which packs a game is played with, and whose names a command means.
//!
//! A *standalone* pack is another edition of the game. Nothing is played with it unless that is asked for, and its
//! names give way to all others, so shipping one changes the meaning of no source and no command.

use super::{Image, Mode};
use crate::ids::{ModeId, PackId};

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

    /// Whether it is a standalone pack with a mode of its own, and so a game to itself.
    pub fn is_own_game(&self, pack: PackId) -> bool {
        self.packs[pack].standalone && self.modes.iter().any(|mode| mode.pack == pack)
    }

    /// Such a pack is played with only in a mode that names it, and at the bare table of a test.
    pub fn is_played_in(&self, pack: PackId, mode: ModeId) -> bool {
        mode == ModeId(0) || self.admits(&self.modes[mode], pack)
    }

    pub(super) fn admits(&self, mode: &Mode, pack: PackId) -> bool {
        !self.is_own_game(pack) || mode.pack == pack || mode.packs.contains(&self.packs[pack].name)
    }

    pub fn played_in(&self, packs: &[PackId], mode: ModeId) -> Vec<PackId> {
        packs.iter().copied().filter(|&pack| self.is_played_in(pack, mode)).collect()
    }

    /// Those whose decks are shuffled together. A game to itself takes kinds of card from its dependencies, and no deck.
    pub fn packs_with_decks(&self, named: &[PackId], mode: ModeId) -> Vec<PackId> {
        let named = self.played_in(named, mode);
        let is_own_game = named.iter().any(|&pack| self.is_own_game(pack));
        if is_own_game { self.packs_dealt(&named) } else { self.played_in(&self.packs_in_play(&named), mode) }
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
