//! Which general is put in which seat, for the games of one seed.

use sgs_runtime::ids::{GeneralId, Seat, SymbolId};
use sgs_runtime::playout::game_seed;
use sgs_runtime::{Chosen, Place, Setup};

use super::Version;
use crate::Roster;
use crate::roster::drafted;
use crate::sums::Arm;

/// Its generals are those of the current version.
#[derive(Debug, Clone, Copy)]
pub(super) struct Deal {
    pub seat: Seat,
    pub general: GeneralId,
    pub stand_in: Option<GeneralId>,
    /// Whether the one of those two that is not in the seat is kept out of the draft.
    pub benched: bool,
}

/// The generals that differ between two versions. They take turns at the table, so that no game is wasted.
pub(super) struct Rota {
    roster: Roster,
    pub generals: Vec<GeneralId>,
}

impl Rota {
    /// Leaves out those that the draft would never give.
    pub fn new(version: &Version, changed: &[GeneralId]) -> Option<Self> {
        if changed.is_empty() {
            return None;
        }
        let roster = Roster::of(version.program, &version.setup).ok()?;
        let generals = roster.generals().into_iter().filter(|general| changed.contains(general)).collect();
        Some(Self { roster, generals })
    }

    pub fn deal(&self, version: &Version, index: u64, seed: u64) -> Option<Deal> {
        let general = in_turn(&self.generals, index)?;
        Some(Deal { seat: open_seat(version, &self.roster, None, seed)?, general, stand_in: None, benched: false })
    }
}

impl Deal {
    /// The table of one game, which is played with `version`.
    pub fn setup(self, arm: Arm, current: &Version, version: &Version) -> Setup {
        let counterpart = |general| version.named(current.name(general));
        let (seated, other) = match arm {
            Arm::Main => (Some(self.general), self.stand_in),
            Arm::StandIn => (self.stand_in, Some(self.general)),
            Arm::Against => {
                (version.general.or_else(|| counterpart(self.general)), self.stand_in.and_then(counterpart))
            }
        };
        let mut setup = version.setup.clone();
        setup.chosen.extend(seated.map(|general| Chosen { general, place: Place::Seat(self.seat) }));
        if let Some(other) = other.filter(|_| self.benched) {
            setup.choices.banned.extend([other].into_iter().chain(version.program.generals[other].replaces));
        }
        setup
    }
}

/// Any that the draft fills, so that each role comes up as often as it does at the table.
pub(super) fn open_seat(version: &Version, roster: &Roster, wanted: Option<SymbolId>, seed: u64) -> Option<Seat> {
    let game = drafted(version.program, &version.setup, seed).ok()?;
    let suits = |&seat: &Seat| {
        let role = game.sitter(seat).role;
        roster.is_open(role) && wanted.is_none_or(|wanted| role == Some(wanted))
    };
    let mut seats: Vec<Seat> = game.seats().filter(suits).collect();
    // A mode need not give out every role in every game.
    if seats.is_empty() {
        seats.extend(game.seats());
    }
    in_turn(&seats, game_seed(seed, 0))
}

pub(super) fn in_turn<T: Copy>(items: &[T], turn: u64) -> Option<T> {
    Some(items[turn.checked_rem(items.len() as u64)? as usize])
}
