//! The short way into a phase that nothing hears, and through one that also has nothing to do.
//!
//! Invariant: it leaves the same table and the same history as the long way, which a game with a trace always takes.

use crate::game::Game;
use crate::ids::Seat;
use crate::value::{Event, Value};
use crate::vocabulary::records::phase;
use crate::vocabulary::{Period, Phase, Query, Record};

impl Game<'_> {
    /// Whether the next phase of this turn could begin and end with nothing to be told, settled or cleared away.
    #[inline(always)]
    pub(super) fn is_calm(&self, turn: Event) -> bool {
        let between = self.period(Period::Phase);
        self.trace.is_none()
            && self.listeners.inquiry.is_none()
            && !self.heeds_changes()
            && self.scopes.waiting.is_empty()
            && self.period(Period::Turn) == turn
            && self.heap.record(between) == Record::Batch
            && !self.heap.is_scope(between)
    }

    #[inline(always)]
    fn has_nothing_to_do(&self, seat: Seat, which: Phase) -> bool {
        let (player, is_asked) = (&self.board.players[seat], |query| self.is_asked(query, [seat.word(), 0, 0]));
        match which {
            Phase::Start | Phase::End => true,
            Phase::Draw | Phase::Play => false,
            Phase::Judge => player.judgement.is_empty(),
            Phase::Discard => {
                player.hand.len() as i32 <= player.hp && !is_asked(Query::BaseHandLimit) && !is_asked(Query::HandLimit)
            }
        }
    }

    /// Begins a phase, and gives it unless it is over already.
    #[inline(never)]
    pub(super) fn enter_quietly(&mut self, player: Seat, which: Phase) -> Option<Event> {
        let fields = [phase::PLAYER.is(player), phase::PHASE.is(which)];
        let event = self.heap.create_remembered(Record::Phase, Some(which), fields);
        self.heap.set(event, phase::START, self.starting_now(event));
        if self.has_nothing_to_do(player, which) {
            self.heap.finish(event);
            self.end_period(Period::Phase, None);
            self.board.phase = None;
            return None;
        }
        self.replace_period(Period::Phase, event);
        self.board.phase = Some(which);
        Some(event)
    }
}
