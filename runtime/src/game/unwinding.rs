//! Cutting resolution short: abandoning the whole stack, and bringing a dead seat back as someone new.

use super::{Frame, Game, Holding, Res, Source};
use crate::events::Destination;
use crate::ids::*;
use crate::program::SkillOrigin;
use crate::trace::Fact;
use crate::value::Event;
use crate::vocabulary::records::invocation;
use crate::vocabulary::{Period, Reason, Record, Zone};

impl Game<'_> {
    /// Drops everything above the mode's own code. No timing of what was dropped happens.
    pub(super) fn abandon(&mut self) -> Res<()> {
        self.stack.pop();
        let Some(first) = self.stack.iter().position(|frame| matches!(frame, Frame::Event { .. })) else {
            return Ok(());
        };
        let dropped = self.stack.split_off(first);
        let lowest_code = dropped
            .iter()
            .find_map(|frame| if let Frame::Code { outer_top, .. } = frame { Some(*outer_top) } else { None });
        self.top = lowest_code.unwrap_or(self.top);
        self.tell(Fact::Abandoned);
        self.fired.clear();
        self.spent.clear();
        self.stop_relying();
        self.batches.clear();
        self.extra_turns.clear();
        (self.board.in_turn, self.board.phase) = (false, None);
        // Anyone left at 0 HP starts dying afresh.
        self.board.reprieved = self.board.alive;
        self.board.players.iter_mut().for_each(|player| player.dying = 0);
        for period in [Period::Phase, Period::Turn] {
            if self.running(period).is_some() {
                self.end_period(period, None);
            }
        }
        for frame in dropped {
            if let Frame::Event { event, .. } = frame {
                self.finish_event(event)?;
            }
        }
        // A death may have been cut short.
        for seat in self.seats() {
            if !self.board.is_alive(seat) {
                self.clear_state(seat);
            }
        }
        let board = &self.board;
        let is_stranded = |&id: &CardId| {
            let card = &board.cards[id];
            card.zone == Zone::Processing || card.owner.is_some_and(|owner| !board.alive.or(board.resting).has(owner))
        };
        let stranded: Vec<CardId> = board.cards.ids().filter(is_stranded).collect();
        self.settle()?;
        let parts = self.parts_for(&stranded, Destination::zone(Zone::Discard), Reason::Put, None);
        self.start_clearing(&parts)
    }

    /// Whatever was happening to the one who died, or being done by their skills, does not carry over.
    pub(crate) fn revive(&mut self, seat: Seat, hp: i32) -> Res<()> {
        if self.board.is_alive(seat) || !self.board.players.holds(seat) {
            return Ok(());
        }
        self.cut_skills_of(seat);
        self.drop_waiting_of(seat);
        self.listeners.remove_where(self.program, |listener| listener.owner == Some(seat));
        (self.board.alive, self.board.resting) = (self.board.alive.with(seat), self.board.resting.without(seat));
        self.board.revived = self.board.revived.with(seat);
        let player = &mut self.board.players[seat];
        (player.hp, player.entered) = (hp.clamp(1, player.max_hp.max(1)), Event(self.heap.len()));
        player.max_hp = player.max_hp.max(player.hp);
        let single = player.general.filter(|_| player.pair.is_none());
        for &skill in single.map_or(&[][..], |general| &self.program.generals[general].skills) {
            self.add_holding(Holding { seat, skill, source: Source::Own });
        }
        self.follow_pair(seat);
        self.tell(Fact::Revived(seat));
        self.settle()
    }

    fn cut_skills_of(&mut self, seat: Seat) {
        let mut is_theirs = false;
        for frame in &mut self.stack {
            match frame {
                Frame::Event { event, .. } => {
                    is_theirs = self.heap.record(*event) == Record::Invocation
                        && self.heap.get(*event, invocation::PLAYER) == seat
                        && self.program.skills[self.heap.get(*event, invocation::SKILL)].origin != SkillOrigin::Mode;
                    self.batches.retain(|(context, _)| !is_theirs || context != event);
                }
                Frame::Code { outer_top, .. } if is_theirs => *frame = Frame::Cut { outer_top: *outer_top },
                _ => {}
            }
        }
    }

    /// Whether the player is alive, and is the same one who was there when the event began.
    #[inline(always)]
    pub(crate) fn is_present(&self, seat: Seat, event: Event) -> bool {
        self.board.is_alive(seat) && (!self.board.revived.has(seat) || self.entered_before(seat, event))
    }

    #[cold]
    fn entered_before(&self, seat: Seat, event: Event) -> bool {
        self.board.players[seat].entered <= event
    }
}
