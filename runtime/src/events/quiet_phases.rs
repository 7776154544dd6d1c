//! The short way through a phase that has nothing to do, and that nothing hears.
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
    pub(super) fn is_uneventful(&self, seat: Seat, which: Phase) -> bool {
        let (player, is_asked) = (&self.board.players[seat], |query| self.is_asked(query, [seat.word(), 0, 0]));
        let is_idle = match which {
            Phase::Start | Phase::End => true,
            Phase::Draw | Phase::Play => false,
            Phase::Judge => player.judgement.is_empty(),
            Phase::Discard => {
                player.hand.len() as i32 <= player.hp && !is_asked(Query::BaseHandLimit) && !is_asked(Query::HandLimit)
            }
        };
        is_idle && !self.listeners.hears_phase(which, seat)
    }

    #[inline(always)]
    pub(super) fn pass_phase(&mut self, player: Seat, which: Phase) {
        let fields = [phase::PLAYER.is(player), phase::PHASE.is(which)];
        let event = self.heap.create_remembered(Record::Phase, Some(which), fields);
        self.heap.set(event, phase::START, self.starting_now(event));
        self.heap.finish(event);
        self.end_period(Period::Phase, None);
        self.board.phase = None;
    }
}
