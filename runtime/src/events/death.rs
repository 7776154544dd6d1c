//! Dying (濒死) and death.

use super::Step::{Do, Raise};
use super::{Destination, Flow, Procedure, Step};
use crate::game::{Cards, Game, Holding, Res, Source};
use crate::ids::*;
use crate::program::{ClauseKind, Hook};
use crate::trace::Fact;
use crate::value::{Event, Value};
use crate::vocabulary::records::{damage, death, dying, hp_change};
use crate::vocabulary::{Query, Reason, Record, Timing, Zone};

pub(super) const DYING: &[Step] = &[Do(begin_dying), Raise(Timing::Dying), Raise(Timing::Rescuing), Do(end_dying)];

pub(super) const DEATH: &[Step] = &[
    Raise(Timing::BeforeDeath),
    Do(fall),
    Raise(Timing::Unmasked),
    Raise(Timing::Death),
    Do(clear_away),
    Raise(Timing::AfterDeath),
];

impl Game<'_> {
    pub(crate) fn needs_rescue(&mut self, seat: Seat) -> Res<bool> {
        Ok(self.board.is_alive(seat)
            && self.board.players[seat].hp <= 0
            && !self.forbids(Query::Dying, [seat.word(), 0, 0])?)
    }

    /// Starts dying if HP calls for it, and otherwise keeps an eye on anyone whom a skill is holding up.
    pub(super) fn check_for_dying(&mut self, seat: Seat, damage: Option<Event>) -> Res<()> {
        self.board.reprieved = self.board.reprieved.without(seat);
        if self.needs_rescue(seat)? {
            self.start_dying(seat, damage);
        } else if self.board.is_alive(seat) && self.board.players[seat].hp <= 0 {
            self.board.reprieved = self.board.reprieved.with(seat);
        }
        Ok(())
    }

    /// The skill may have been lost. A change of HP that is under way makes its own check.
    pub(crate) fn review_reprieves(&mut self) -> Res<()> {
        for seat in self.board.in_order(self.board.reprieved) {
            let is_theirs =
                |event| self.heap.record(event) == Record::HpChange && self.heap.get(event, hp_change::PLAYER) == seat;
            if !self.open_events().any(is_theirs) && self.board.players[seat].dying == 0 {
                self.check_for_dying(seat, None)?;
            }
        }
        Ok(())
    }

    fn start_dying(&mut self, player: Seat, damage: Option<Event>) {
        let event = self.heap.event(Record::Dying);
        self.heap.set(event, dying::PLAYER, player);
        self.heap.set(event, dying::DAMAGE, damage);
        self.start(Procedure::Dying, event);
    }

    /// Everything but their cards that the dead leave behind.
    pub(crate) fn clear_state(&mut self, seat: Seat) {
        self.clear_marks(seat);
        self.stop_waiting_for(seat);
        let player = &mut self.board.players[seat];
        (player.chained, player.face_down, player.armour, player.judgement_abolished) = (false, false, 0, false);
        player.abolished_slots.clear();
        player.extra_slots.clear();
    }

    pub(crate) fn start_death(&mut self, player: Seat, cause: Option<Event>) {
        if self.board.is_alive(player) {
            let event = self.heap.event(Record::Death);
            let killer = cause.and_then(|cause| self.heap.get(cause, damage::SOURCE));
            self.heap.set(event, death::PLAYER, player);
            self.heap.set(event, death::DAMAGE, cause);
            self.heap.set(event, death::KILLER, self.board.living(killer));
            self.start(Procedure::Death, event);
        }
    }
}

fn begin_dying(game: &mut Game, event: Event) -> Res<Flow> {
    let seat = game.heap.get(event, dying::PLAYER);
    game.board.players[seat].dying = game.board.players[seat].dying.saturating_add(1);
    game.remember(event);
    game.tell(Fact::Dying(event));
    Ok(Flow::Next)
}

fn end_dying(game: &mut Game, event: Event) -> Res<Flow> {
    let seat = game.heap.get(event, dying::PLAYER);
    game.board.players[seat].dying = game.board.players[seat].dying.saturating_sub(1);
    if game.needs_rescue(seat)? {
        game.start_death(seat, game.heap.get(event, dying::DAMAGE));
        return Ok(Flow::Next);
    }
    game.check_for_dying(seat, None)?;
    game.raise_if(game.is_present(seat, event), Timing::AfterDying, event)
}

/// From here the character has no skills, save those that act at their own death (principle 9).
fn fall(game: &mut Game, event: Event) -> Res<Flow> {
    let seat = game.heap.get(event, death::PLAYER);
    if !game.board.is_alive(seat) {
        return Ok(Flow::Stop);
    }
    game.turn_up_generals(seat)?;
    game.board.alive = game.board.alive.without(seat);
    if game.pair(seat).is_some() {
        game.veil_skills(seat);
    }
    game.board.players[seat].role_known_to = Seats::ALL;
    game.remember(event);
    game.tell(Fact::Death(event));
    game.strike_from_targets(seat);
    for skill in game.remove_holdings(|holding| holding.seat == seat) {
        game.install(Holding { seat, skill, source: Source::Own }, event, |hook| hook == Hook::Timing(Timing::Death));
    }
    // What would have ended at a later timing of theirs ends now.
    let program = game.program;
    let waiting = game.listeners.all().iter().filter(|listener| listener.owner == Some(seat));
    let waiting = waiting.filter(|listener| program.clauses[listener.clause].kind == ClauseKind::Expiry);
    for env in waiting.map(|listener| listener.env).collect::<Vec<_>>() {
        game.revoke(env)?;
    }
    Ok(Flow::Next)
}

fn clear_away(game: &mut Game, event: Event) -> Res<Flow> {
    let seat = game.heap.get(event, death::PLAYER);
    game.clear_state(seat);
    let player = &game.board.players[seat];
    let own: Cards = player.hand.iter().chain(&player.equipment).copied().collect();
    let rest: Cards = game.board.players[seat].judgement.iter().copied().chain(game.board.piled_on(seat)).collect();
    let mut parts = game.parts_for(&own, Destination::zone(Zone::Discard), Reason::Discard, Some(seat));
    parts.extend(game.parts_for(&rest, Destination::zone(Zone::Discard), Reason::Put, None));
    game.settle()?;
    game.start_clearing(&parts).map(|()| Flow::Next)
}
