//! What bots know of a program before they sit down: what its cards do, and how its modes are won.
//!
//! All of it is found out by rehearsal, when it is first needed. It depends on the program alone, so it does not
//! matter which game or thread asks first.

mod cards;
mod generals;
mod hints;
mod sides;

use std::sync::OnceLock;

use sgs_runtime::ids::{GeneralId, MAX_SEATS, ModeId, Seat, SymbolId, Table};
use sgs_runtime::sight::Sight;
use sgs_runtime::{Game, Program, Setup};

pub(crate) use cards::{Deck, Lore};
pub(crate) use sides::{Part, Sides};

pub struct Knowledge<'p> {
    pub(crate) program: &'p Program,
    lore: OnceLock<Lore>,
    /// By the number of players.
    sides: Table<ModeId, [OnceLock<Sides>; MAX_SEATS + 1]>,
    strengths: Table<GeneralId, OnceLock<f32>>,
}

impl<'p> Knowledge<'p> {
    pub fn new(program: &'p Program) -> Self {
        Self {
            program,
            lore: OnceLock::new(),
            sides: program.modes.iter().map(|_| std::array::from_fn(|_| OnceLock::new())).collect(),
            strengths: program.generals.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    /// The side of the mode that a seat plays for, once it has a role.
    pub fn side_of(&self, game: &Game, seat: Seat) -> Option<SymbolId> {
        self.own_side(game.sight(seat))
    }

    pub(crate) fn own_side(&self, sight: Sight) -> Option<SymbolId> {
        self.sides(sight).part(sight.role(sight.seat())?).side
    }

    pub(crate) fn lore(&self) -> &Lore {
        self.lore.get_or_init(|| Lore::study(self.program))
    }

    pub(crate) fn sides(&self, sight: Sight) -> &Sides {
        let players = sight.players().min(MAX_SEATS);
        self.sides[sight.mode()][players].get_or_init(|| Sides::study(self.program, sight.mode(), players as u8))
    }

    pub fn strength(&self, general: GeneralId) -> f32 {
        *self.strengths[general].get_or_init(|| generals::strength(self, general))
    }
}

pub(crate) fn roles_of(program: &Program, setup: &Setup) -> Vec<SymbolId> {
    Sides::study(program, setup.mode, setup.players).roles()
}
