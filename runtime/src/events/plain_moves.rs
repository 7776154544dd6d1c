//! The short way for most moves: from one place to another, with no slot to leave or fill, and nobody to redirect them.

use super::Destination;
use crate::game::{Game, PhysicalCard, Res};
use crate::ids::*;
use crate::program::Hook;
use crate::trace::Fact;
use crate::value::{Card, Value};
use crate::vocabulary::records::moving;
use crate::vocabulary::{Reason, Timing, Zone};

impl Game<'_> {
    #[inline]
    pub(super) fn is_plain_move(&self, cards: &[CardId], to: &Destination) -> bool {
        let Some((&first, rest)) = cards.split_first() else { return false };
        let place = |id: CardId| (self.board.cards[id].zone, self.board.cards[id].owner);
        let can_arrive = match to.zone {
            Zone::Hand => to.to.is_some_and(|to| self.board.alive.or(self.board.resting).has(to)),
            zone => matches!(zone, Zone::Discard | Zone::Processing),
        };
        can_arrive
            && ![Zone::Equipment, to.zone].contains(&place(first).0)
            && rest.iter().all(|&id| place(id) == place(first))
            && !self.listeners.any_of([Timing::BeforeMoving, Timing::PileChanged].map(Hook::Timing))
            && self.scopes.dooms.is_empty()
    }

    /// Leaves the same table and the same record as the long way does.
    pub(super) fn move_plainly(
        &mut self,
        cards: &[CardId],
        to: &Destination,
        reason: Reason,
        by: Option<Seat>,
    ) -> Res<()> {
        let PhysicalCard { zone: origin, owner: from, .. } = self.board.cards[cards[0]];
        let arrived = PhysicalCard {
            owner: to.to.filter(|_| to.zone != Zone::Discard),
            holder: to.holder.unwrap_or_default(),
            reason,
            face_down: to.face_down,
            ..PhysicalCard::new(Default::default(), to.zone)
        };
        let start = self.heap.len();
        for &id in cards {
            self.board.lift(id);
            self.forget_glimpses(id);
            let card = &mut self.board.cards[id];
            *card = PhysicalCard { printed: card.printed, ..arrived };
            self.board.land(id, false);
            self.heap.push(Card::live(id).word());
        }
        let listed = self.heap.list_from(start);
        let part = self.new_part(listed, (origin, from), to, reason, by);
        if origin == Zone::Hand {
            self.heap.set(part, moving::FROM_HAND, listed);
            self.heap.set(part, moving::EMPTIED_HAND, self.board.players[from.unwrap_or_default()].hand.is_empty());
        } else if origin == Zone::Judgement {
            self.heap.set(part, moving::FROM_JUDGEMENT, listed);
        }
        self.remember(part);
        self.tell(Fact::Move(part));
        self.settle()?;
        self.loosen_tags(cards);
        self.set_off_triggers(&[part], &[])
    }
}
