//! What each seat did in a game, counted. This looks past every seat's view, so it is for figures and never for a bot.
//!
//! The counts are read from the game's history once it is over, so a game that is not asked for them pays nothing.

use std::collections::BTreeMap;

use crate::ids::*;
use crate::program::Post;
use crate::value::Event;
use crate::vocabulary::records::{damage, death, invocation, moving, turn};
use crate::vocabulary::{Record, Zone};
use crate::{Game, Side};

/// Who a seat is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Sitter {
    pub general: Option<GeneralId>,
    /// With this, `general` is the main of two.
    pub deputy: Option<GeneralId>,
    pub role: Option<SymbolId>,
}

impl Sitter {
    pub fn generals(self) -> impl Iterator<Item = GeneralId> {
        self.general.into_iter().chain(self.deputy)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tally {
    pub turns: u64,
    /// Into the hand, from anywhere but their own hand and equipment. The opening hand is not counted.
    pub cards_gained: u64,
    /// To others.
    pub damage_dealt: u64,
    pub damage_taken: u64,
    /// How often each clause that they own was invoked, by anyone. The lasting effects of a clause are not counted.
    pub invoked: BTreeMap<ClauseId, u64>,
}

impl Game<'_> {
    pub fn sitter(&self, seat: Seat) -> Sitter {
        let deputy = self.half(seat, Post::Deputy).and_then(|half| half.general);
        Sitter { general: self.true_general(seat), deputy, role: self.board.players[seat].role }
    }

    /// Whether two seats are on one side, where one that is still hidden counts for its kingdom.
    pub fn are_allied(&self, one: Seat, other: Seat) -> bool {
        let side = |seat| self.open_side(seat).or(self.kingdom_to_join(seat).map(Side::Kingdom));
        side(one) == side(other)
    }

    /// What `general` did in this seat: up to its death, if another general has had the seat since.
    pub fn tally(&self, seat: Seat, general: GeneralId) -> Tally {
        let heap = &self.heap;
        let first_turn = heap.history(Record::Turn, Event::GAME).last().unwrap_or(Event(u32::MAX));
        let deaths = heap.history(Record::Death, Event::GAME).filter(|&event| heap.get(event, death::PLAYER) == seat);
        let end = deaths.last().filter(|_| self.sitter(seat).general != Some(general) && self.pair(seat).is_none());
        let in_time = |event: &Event| end.is_none_or(|end| *event < end);
        let events = |record| heap.history(record, first_turn).filter(in_time);
        let turns = events(Record::Turn).filter(|&event| heap.get(event, turn::PLAYER) == seat).count() as u64;
        let gains = events(Record::Move).filter(|&event| self.is_gain(event, seat));
        let cards_gained = gains.map(|event| heap.iter(heap.get(event, moving::CARDS)).len() as u64).sum();
        let mut tally = Tally { turns, cards_gained, ..Tally::default() };
        for event in events(Record::Damage) {
            let amount = heap.get(event, damage::AMOUNT).max(0) as u64;
            if heap.get(event, damage::TARGET) == seat {
                tally.damage_taken += amount;
            } else if heap.get(event, damage::SOURCE) == Some(seat) {
                tally.damage_dealt += amount;
            }
        }
        for event in heap.history(Record::Invocation, Event::GAME) {
            // A skill may act at its owner's death.
            let is_printed = self.program.generals[general].skills.contains(&heap.get(event, invocation::SKILL));
            let is_own = heap.get(event, invocation::OWNER) == Some(seat) && heap.get(event, invocation::ENV) == 0;
            if is_own && (is_printed || in_time(&event)) {
                *tally.invoked.entry(heap.get(event, invocation::CLAUSE)).or_default() += 1;
            }
        }
        tally
    }

    fn is_gain(&self, event: Event, seat: Seat) -> bool {
        let heap = &self.heap;
        let was_theirs = heap.get(event, moving::FROM) == Some(seat)
            && matches!(heap.get(event, moving::ORIGIN), Zone::Hand | Zone::Equipment);
        heap.get(event, moving::TO) == Some(seat) && heap.get(event, moving::DESTINATION) == Zone::Hand && !was_theirs
    }
}
