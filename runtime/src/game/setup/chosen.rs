//! Generals that whoever starts a game puts at the table, whatever the mode's draft would have given.
//!
//! A chosen general is seated as soon as its seat is known, so a draft can see that the seat is taken and pass it
//! over. If the draft gives that seat another general all the same, the chosen one stays, with any extra HP.
//! A mode of two generals keeps them secret, and so seats them itself.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::game::Game;
use crate::ids::*;
use crate::program::SkillOrigin;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chosen {
    pub general: GeneralId,
    pub place: Place,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    Seat(Seat),
    /// The first seat to be given this role that has no chosen general yet.
    Role(SymbolId),
}

/// In the order of the set-up. A role gives way to its seat once that is known.
pub(crate) type ChosenGenerals = Option<Arc<[Chosen]>>;

impl Game<'_> {
    /// Where the general at this position of [`Setup::chosen`](super::Setup::chosen) sits, or `None` while the mode
    /// has not given out its role.
    pub fn chosen_seat(&self, position: usize) -> Option<Seat> {
        match self.chosen.as_ref()?.get(position)?.place {
            Place::Seat(seat) => Some(seat),
            Place::Role(_) => None,
        }
    }

    pub(super) fn choose_generals(&mut self, chosen: &[Chosen]) {
        for &Chosen { general, place } in chosen {
            // Nobody else is to draft it, or come by it in a swap.
            self.withdraw_general(general);
            if let Some(original) = self.program.generals[general].replaces {
                self.withdraw_general(original);
            }
            if let (Place::Seat(seat), false) = (place, self.program.modes[self.mode].paired) {
                self.seat_general(seat, general, None, 0);
            }
        }
        self.chosen = (!chosen.is_empty()).then(|| chosen.into());
    }

    /// Call when a seat has been given a role.
    pub(crate) fn seat_chosen_for_role(&mut self, seat: Seat, role: SymbolId) {
        if self.chosen.is_none() || !self.is_drafting() {
            return;
        }
        if self.chosen_for(seat).is_none()
            && let Some(chosen) = self.chosen.as_mut().map(Arc::make_mut)
            && let Some(waiting) = chosen.iter_mut().find(|chosen| chosen.place == Place::Role(role))
        {
            waiting.place = Place::Seat(seat);
        }
        // One who is seated already is seated again, since lord skills go with the role.
        if let Some(general) = self.chosen_for(seat).filter(|_| !self.program.modes[self.mode].paired) {
            self.unhide(seat);
            let player = &self.board.players[seat];
            let extra = player.general.map_or(0, |old| player.max_hp.saturating_sub(self.program.generals[old].hp));
            let kingdom = Some(player.kingdom).filter(|&kingdom| {
                player.general == Some(general) && self.program.generals[general].other_kingdoms.contains(&kingdom)
            });
            self.seat_general(seat, general, kingdom, extra.max(1 - self.program.generals[general].starting_hp));
        }
    }

    /// The general that a seat gets when it is given this one.
    pub(crate) fn general_due(&self, seat: Seat, given: GeneralId) -> GeneralId {
        self.chosen_for(seat).filter(|_| self.is_drafting()).unwrap_or(given)
    }

    /// The general, HP and maximum that a seat gets when it is given these.
    pub(crate) fn keep_chosen(&self, seat: Seat, given: GeneralId, hp: i32, max_hp: i32) -> (GeneralId, i32, i32) {
        let general = self.general_due(seat, given);
        let more = self.program.generals[general].hp.saturating_sub(self.program.generals[given].hp);
        (general, hp.saturating_add(more), max_hp.saturating_add(more))
    }

    fn chosen_for(&self, seat: Seat) -> Option<GeneralId> {
        self.all_chosen_for(seat).next_back()
    }

    pub(crate) fn all_chosen_for(&self, seat: Seat) -> impl DoubleEndedIterator<Item = GeneralId> {
        let all = self.chosen.as_deref().unwrap_or_default().iter();
        all.filter(move |chosen| chosen.place == Place::Seat(seat)).map(|chosen| chosen.general)
    }

    /// A skill that changes a general, and anything in a turn, is play.
    pub(crate) fn is_drafting(&self) -> bool {
        let is_the_mode = |skill| self.program.skills[skill].origin == SkillOrigin::Mode;
        self.turns == 0 && self.context().skill.is_none_or(is_the_mode)
    }
}
