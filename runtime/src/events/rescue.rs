//! A card that code uses on someone who is dying does what it would do as a rescue: 酒 heals.

use crate::game::{Game, OldRule, Res};
use crate::ids::*;
use crate::program::Hook;
use crate::value::{Card, Event, List, Value};
use crate::vocabulary::records::{dying, request};
use crate::vocabulary::{Record, Timing};

impl Game<'_> {
    /// Makes a request's card a reply to the dying of its target, if it can be one.
    #[inline]
    pub(super) fn turn_into_rescue(&mut self, event: Event, card: Card) -> Res<()> {
        let (user, targets) = (self.heap.get(event, request::PLAYER), self.heap.get(event, request::TARGETS));
        if let Some((window, target)) = self.rescue_with(user, card, targets)? {
            let targets = self.heap.list(target);
            self.heap.set(event, request::TARGETS, targets);
            self.heap.set(event, request::WINDOW, Some(window));
            self.heap.set(event, request::WINDOW_TIMING, Timing::Rescuing as i32);
            self.heap.set(event, request::COUNTED, false);
        }
        Ok(())
    }

    /// The dying that a card would reply to, and the reply's target. A card that takes no targets is for its user.
    #[inline]
    pub(crate) fn rescue_with(
        &mut self,
        user: Seat,
        card: Card,
        targets: List<Seat>,
    ) -> Res<Option<(Event, Option<Seat>)>> {
        let kind = self.kind_of(card);
        let patient = self.heap.item(targets, 0).or(kind.targets.is_none().then_some(user));
        let Some(patient) = patient.filter(|&patient| self.board.players[patient].dying > 0) else { return Ok(None) };
        if targets.len > 1 || !self.needs_rescue(patient)? || self.keeps(OldRule::CodeCannotRescue) {
            return Ok(None);
        }
        let is_theirs =
            |&event: &Event| self.heap.record(event) == Record::Dying && self.heap.get(event, dying::PLAYER) == patient;
        let Some(window) = self.open_events().rfind(is_theirs) else { return Ok(None) };
        for &clause in &kind.replies {
            if self.program.clauses[clause].hook == Hook::Timing(Timing::Rescuing)
                && let Some(target) = self.probe_reply(clause, Timing::Rescuing, window, user)?
            {
                let target = Option::<Seat>::from_word(target);
                return Ok(target.is_none_or(|target| target == patient).then_some((window, target)));
            }
        }
        Ok(None)
    }
}
