//! The timings for particular kinds of move: discards, arrivals in the discard pile, and changes in hands and piles.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::Procedure;
use super::moves::Parts;
use crate::game::{Frame, Game, Res};
use crate::ids::*;
use crate::program::Hook;
use crate::value::Event;
use crate::vocabulary::records::{moving, pile_change};
use crate::vocabulary::{Reason, Timing, Zone};

const KINDS: [Hook; 4] = [
    Hook::Timing(Timing::AfterDiscarding),
    Hook::Timing(Timing::AfterDiscarded),
    Hook::Timing(Timing::AfterEnteringDiscardPile),
    Hook::Timing(Timing::HandChanged),
];

/// How many cards each character has in each pile.
pub(super) type PileSizes = BTreeMap<(Seat, SymbolId), i32>;

impl Game<'_> {
    #[inline(always)]
    pub(super) fn raise_kinds_of_move(&mut self, parts: &[Event]) -> Res<()> {
        if self.listeners.any_of(KINDS) { self.raise_heard_kinds(parts) } else { Ok(()) }
    }

    /// What is pushed last is heard first.
    #[inline(never)]
    fn raise_heard_kinds(&mut self, parts: &[Event]) -> Res<()> {
        self.raise_hand_changes(parts)?;
        for &part in parts.iter().rev() {
            if self.heap.get(part, moving::DESTINATION) == Zone::Discard {
                self.raise(Timing::AfterEnteringDiscardPile, part)?;
            }
        }
        let discards = self.discards_among(parts);
        for &discard in discards.iter().rev() {
            let own = [moving::FROM_HAND, moving::FROM_EQUIPMENT].map(|field| self.heap.get(discard, field));
            if own.iter().any(|cards| !cards.is_empty()) {
                self.raise_for_owner(Timing::AfterDiscarded, discard)?;
            }
        }
        discards.iter().rev().try_for_each(|&discard| self.raise(Timing::AfterDiscarding, discard))
    }

    /// One record for all that one character discards of one owner's. Clearing away after a death is nobody's discard.
    fn discards_among(&mut self, parts: &[Event]) -> Parts {
        let heap = &self.heap;
        let parties = |part: Event| (heap.get(part, moving::FROM), heap.get(part, moving::BY));
        let mut groups = SmallVec::<[Parts; 2]>::new();
        for &part in parts.iter().filter(|&&part| heap.get(part, moving::REASON) == Reason::Discard) {
            match groups.iter_mut().find(|group| parties(group[0]) == parties(part)) {
                Some(group) => group.push(part),
                None if self.board.living(parties(part).1).is_some() => groups.push(Parts::from_slice(&[part])),
                None => {}
            }
        }
        groups.into_iter().map(|group| self.merge(group)).collect()
    }

    fn raise_hand_changes(&mut self, parts: &[Event]) -> Res<()> {
        let is_dealing = |frame: &Frame| matches!(frame, Frame::Event { procedure: Procedure::Deal, .. });
        if !self.hears(Timing::HandChanged) || self.stack.iter().any(is_dealing) {
            return Ok(());
        }
        let seats: SmallVec<[Seat; 8]> = self.board.in_order(self.board.alive).collect();
        for seat in seats.into_iter().rev() {
            let change_by = |&part: &Event| {
                let fields = self.heap.fields(part);
                let arrives = fields.get(moving::TO) == Some(seat) && fields.get(moving::DESTINATION) == Zone::Hand;
                let gained = if arrives { fields.get(moving::CARDS).len } else { 0 };
                let lost = if fields.get(moving::FROM) == Some(seat) { fields.get(moving::FROM_HAND).len } else { 0 };
                gained as i32 - lost as i32
            };
            let (change, size): (i32, i32) =
                (parts.iter().map(change_by).sum(), self.board.players[seat].hand.len() as i32);
            if change != 0 {
                self.announce_count(Timing::HandChanged, seat, size - change, size)?;
            }
        }
        Ok(())
    }

    /// Absent while nobody listens for a change in them.
    #[inline]
    pub(super) fn pile_sizes(&self) -> Option<PileSizes> {
        self.hears(Timing::PileChanged).then(|| {
            let mut sizes = PileSizes::new();
            for card in self.board.piled.iter().map(|&id| &self.board.cards[id]) {
                *sizes.entry((card.owner.unwrap_or_default(), card.pile)).or_default() += 1;
            }
            sizes
        })
    }

    pub(super) fn raise_pile_changes(&mut self, before: &PileSizes) -> Res<()> {
        use pile_change::{CHANGE, OLD_COUNT, PILE};
        let Some(mut changes) = self.pile_sizes() else { return Ok(()) };
        before.iter().for_each(|(&whose, size)| *changes.entry(whose).or_default() -= size);
        let mut changes: Vec<_> = changes.into_iter().filter(|&(_, change)| change != 0).collect();
        changes.sort_by_key(|&((seat, _), _)| self.board.position(seat));
        for ((seat, pile), change) in changes.into_iter().rev() {
            let old_count = before.get(&(seat, pile)).copied().unwrap_or(0);
            self.announce(Timing::PileChanged, seat, [PILE.is(pile), OLD_COUNT.is(old_count), CHANGE.is(change)])?;
        }
        Ok(())
    }
}
