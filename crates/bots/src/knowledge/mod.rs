//! What bots know of a program before they sit down: what its cards do, and how its modes are won.
//!
//! All of it is found out by rehearsal, when it is first needed. It depends on the program alone, so it does not
//! matter which game or thread asks first.

mod cards;
mod generals;
mod hints;
mod reading;
mod sides;

use std::sync::OnceLock;

use sgs_runtime::bot_view::{BotView, Rehearsal, TurnOrder};
use sgs_runtime::ids::{ClauseId, GeneralId, MAX_SEATS, ModeId, Seat, SymbolId, Table};
use sgs_runtime::{Game, Program, Setup};

pub(crate) use cards::{CardValues, Deck, rescues};
pub(crate) use reading::{Reading, is_awakening, is_closing, is_of_position, is_once_a_game};
pub(crate) use sides::{Part, Sides};

pub struct Knowledge<'p> {
    pub(crate) program: &'p Program,
    card_values: OnceLock<CardValues>,
    /// By the number of players.
    sides: Table<ModeId, [OnceLock<Sides>; MAX_SEATS + 1]>,
    turn_orders: Table<ModeId, [OnceLock<Vec<TurnOrder>>; MAX_SEATS + 1]>,
    readings: Table<ClauseId, OnceLock<Reading>>,
    /// The awakenings, what closes a turn, and what bears on who can attack whom by more than a constant.
    standing: Table<ClauseId, bool>,
    strengths: Table<GeneralId, OnceLock<f32>>,
}

impl<'p> Knowledge<'p> {
    pub fn new(program: &'p Program) -> Self {
        let is_standing =
            |clause| is_awakening(clause) || is_closing(clause) || is_of_position(clause) && clause.constant.is_none();
        Self {
            program,
            card_values: OnceLock::new(),
            sides: program.modes.iter().map(|_| std::array::from_fn(|_| OnceLock::new())).collect(),
            turn_orders: program.modes.iter().map(|_| std::array::from_fn(|_| OnceLock::new())).collect(),
            readings: program.clauses.iter().map(|_| OnceLock::new()).collect(),
            standing: program.clauses.iter().map(is_standing).collect(),
            strengths: program.generals.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    /// The side of the mode that a seat plays for, once it has a role.
    pub fn side_of(&self, game: &Game, seat: Seat) -> Option<SymbolId> {
        self.own_side(game.bot_view(seat))
    }

    pub(crate) fn own_side(&self, view: BotView) -> Option<SymbolId> {
        self.sides(view).part(view.role(view.seat())?).side
    }

    pub(crate) fn card_values(&self) -> &CardValues {
        self.card_values.get_or_init(|| CardValues::study(self))
    }

    pub(crate) fn sides(&self, view: BotView) -> &Sides {
        let players = view.players().min(MAX_SEATS);
        self.sides[view.mode()][players].get_or_init(|| Sides::study(self.program, view.mode(), players as u8))
    }

    pub(crate) fn turn_orders(&self, view: BotView) -> &[TurnOrder] {
        let (mode, players) = (view.mode(), view.players().min(MAX_SEATS));
        self.turn_orders[mode][players].get_or_init(|| Rehearsal::turn_orders(self.program, mode, players as u8))
    }

    #[inline]
    pub(crate) fn reading(&self, clause: ClauseId) -> &Reading {
        self.readings[clause].get_or_init(|| Reading::of(self.program, clause))
    }

    #[inline]
    pub(crate) fn is_standing(&self, clause: ClauseId) -> bool {
        self.standing[clause]
    }

    pub fn strength(&self, general: GeneralId) -> f32 {
        *self.strengths[general].get_or_init(|| generals::strength(self, general))
    }
}

pub(crate) fn roles_of(program: &Program, setup: &Setup) -> Vec<SymbolId> {
    Sides::study(program, setup.mode, setup.players).roles()
}
