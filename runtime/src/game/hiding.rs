//! Generals who start hidden (隐匿).
//!
//! Invariant: while a seat is hidden, the board shows a nameless character with 1 HP, and all that would tell who it is
//! lies in its [`Hidden`]. So a view, a log or a skill cannot give it away by reading the board.

use std::sync::Arc;

use super::{Game, Holding, Source};
use crate::events::Procedure;
use crate::ids::*;
use crate::trace::Fact;
use crate::vocabulary::records::status;
use crate::vocabulary::{Gender, Record};

/// What a seat becomes when it enters play.
#[derive(Debug, Clone)]
pub(crate) struct Hidden {
    pub general: Option<GeneralId>,
    kingdom: SymbolId,
    gender: Gender,
    hp: i32,
    max_hp: i32,
    armour: i32,
    skills: Vec<SkillId>,
}

impl Game<'_> {
    /// Its general, or the first of its two, even if that is hidden.
    pub(crate) fn true_general(&self, seat: Seat) -> Option<GeneralId> {
        let player = &self.board.players[seat];
        match &player.pair {
            Some(pair) => pair.halves.iter().find_map(|half| half.general),
            None => player.hidden.as_ref().map_or(player.general, |hidden| hidden.general),
        }
    }

    pub(crate) fn has_hiding_skill(&self, seat: Seat) -> bool {
        self.skills_to_hide(seat).into_iter().any(|skill| self.version_of(skill).hides)
    }

    /// The printed ones are named too, since a general can be seated while the seat is dead and holds nothing.
    fn skills_to_hide(&self, seat: Seat) -> Vec<SkillId> {
        let printed = self.board.players[seat].general.map_or(&[][..], |id| &self.program.generals[id].skills);
        let held = self.holdings.iter().chain(&self.scopes.dormant);
        let own = held.filter(|holding| holding.seat == seat && holding.source == Source::Own);
        printed.iter().copied().chain(own.map(|holding| holding.skill)).collect()
    }

    /// Hides a seat that has just been given its general, if it has a skill for that.
    pub(crate) fn hide(&mut self, seat: Seat) {
        if !self.has_hiding_skill(seat) || self.pair(seat).is_some() {
            return;
        }
        let skills = self.skills_to_hide(seat);
        self.remove_holdings(|holding| holding.seat == seat && holding.source == Source::Own);
        let player = &mut self.board.players[seat];
        player.hidden = Some(Arc::new(Hidden {
            general: player.general.take(),
            kingdom: std::mem::take(&mut player.kingdom),
            gender: std::mem::replace(&mut player.gender, Gender::Male),
            hp: std::mem::replace(&mut player.hp, 1),
            max_hp: std::mem::replace(&mut player.max_hp, 1),
            armour: std::mem::take(&mut player.armour),
            skills,
        }));
    }

    /// Undoes [`Self::hide`] without a word. What the seat has gained meanwhile stays.
    pub(crate) fn unhide(&mut self, seat: Seat) {
        let player = &mut self.board.players[seat];
        let Some(hidden) = player.hidden.take() else { return };
        (player.general, player.kingdom, player.gender) = (hidden.general, hidden.kingdom, hidden.gender);
        player.max_hp = hidden.max_hp.saturating_add(player.max_hp - 1);
        player.hp = hidden.hp.saturating_add(player.hp.max(1) - 1);
        player.armour = hidden.armour.saturating_add(player.armour);
        let is_alive = self.board.is_alive(seat);
        for &skill in hidden.skills.iter().filter(|_| is_alive) {
            self.add_holding(Holding { seat, skill, source: Source::Own });
        }
        self.follow_kingdom(seat);
    }

    /// Shows a hidden seat for who it is, and tells whether it was one. The caller then starts its entering.
    #[inline]
    pub(crate) fn emerge(&mut self, seat: Seat) -> bool {
        let was_hidden = self.board.players[seat].hidden.is_some();
        if was_hidden {
            self.unhide(seat);
            self.tell(Fact::Emerged(seat));
        }
        was_hidden
    }

    pub(crate) fn start_entering(&mut self, seat: Seat) {
        let event = self.heap.create(Record::Status, [status::PLAYER.is(seat)]);
        self.start(Procedure::Enter, event);
    }

    /// Makes the others' hidden generals ones with no skills, and puts the real ones back among those not dealt.
    pub(crate) fn forget_hidden_generals(&mut self, viewer: Seat) {
        for seat in self.seats().filter(|&seat| seat != viewer) {
            let Some(hidden) = &mut self.board.players[seat].hidden else { continue };
            let (general, kingdom, skills) = Default::default();
            let nobody = Hidden { general, kingdom, gender: Gender::Male, hp: 3, max_hp: 3, armour: 0, skills };
            let real = std::mem::replace(hidden, Arc::new(nobody)).general;
            let mut pool: Vec<GeneralId> = self.heap.iter(self.pool).chain(real).collect();
            pool.sort_unstable();
            self.pool = self.heap.list(pool);
        }
    }
}
