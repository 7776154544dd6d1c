//! What waits for someone's next turn or phase: lasting effects, and skips.

use super::{Game, Listener, Res};
use crate::ids::*;
use crate::value::Event;
use crate::vocabulary::Phase;
use crate::vocabulary::records::upcoming;

/// A granted clause whose scope is a turn or a phase that has not begun, or with no clause the skipping of that phase.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Waiting {
    player: Seat,
    /// Absent for a turn.
    phase: Option<Phase>,
    listener: Option<Listener>,
    /// Whether it is in force meanwhile.
    from_now: bool,
}

impl Game<'_> {
    pub(super) fn grant_for_upcoming(&mut self, listeners: impl Iterator<Item = Listener>, scope: Event) -> Res<()> {
        let fields = self.heap.fields(scope);
        let (player, phase, from_now) =
            (fields.get(upcoming::PLAYER), fields.get(upcoming::PHASE), fields.get(upcoming::FROM_NOW));
        if !self.board.is_alive(player) {
            return Ok(());
        }
        for listener in listeners {
            self.make_room(self.scopes.waiting.len())?;
            self.scopes.waiting.push(Waiting { player, phase, listener: Some(listener), from_now });
            if from_now {
                self.listeners.add(self.program, listener);
            }
        }
        self.settle()
    }

    pub(crate) fn skip_next(&mut self, player: Seat, phase: Phase) {
        self.take_skip(player, phase);
        if self.board.is_alive(player) {
            self.scopes.waiting.push(Waiting { player, phase: Some(phase), listener: None, from_now: false });
        }
    }

    /// Whether this phase was to be skipped. It no longer is.
    #[cold]
    pub(crate) fn take_skip(&mut self, player: Seat, phase: Phase) -> bool {
        let is_due = |waiting: &mut Waiting| {
            (waiting.player, waiting.phase) == (player, Some(phase)) && waiting.listener.is_none()
        };
        self.scopes.waiting.extract_if(.., is_due).count() > 0
    }

    /// Hands what was waiting for a turn or a phase to its event, with which it will end.
    #[inline(always)]
    pub(crate) fn arrive(&mut self, player: Seat, phase: Option<Phase>, event: Event) -> Res<()> {
        if self.scopes.waiting.is_empty() { Ok(()) } else { self.hand_over_waiting(player, phase, event) }
    }

    #[cold]
    fn hand_over_waiting(&mut self, player: Seat, phase: Option<Phase>, event: Event) -> Res<()> {
        let is_due =
            |waiting: &mut Waiting| (waiting.player, waiting.phase) == (player, phase) && waiting.listener.is_some();
        let due: Vec<Waiting> = self.scopes.waiting.extract_if(.., is_due).collect();
        for waiting in &due {
            let Some(listener) = waiting.listener else { continue };
            self.make_room(self.listeners.all().len())?;
            self.heap.mark_scope(event);
            if waiting.from_now {
                self.listeners.change_scope(listener.env, event);
            } else {
                self.listeners.add(self.program, Listener { scope: event, ..listener });
            }
        }
        if due.is_empty() { Ok(()) } else { self.settle() }
    }

    /// The dead have no next turn.
    pub(crate) fn stop_waiting_for(&mut self, dead: Seat) {
        let ended: Vec<Waiting> = self.scopes.waiting.extract_if(.., |waiting| waiting.player == dead).collect();
        for ended in ended.iter().filter_map(|waiting| waiting.listener) {
            self.listeners.remove_where(self.program, |listener| listener.env == ended.env);
        }
    }

    /// Someone new in a seat owns nothing that was granted from it.
    pub(super) fn drop_waiting_of(&mut self, owner: Seat) {
        self.scopes.waiting.retain(|waiting| waiting.listener.is_none_or(|listener| listener.owner != Some(owner)));
    }
}
