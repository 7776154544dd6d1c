//! The short way for most moves: from one place to another, with no slot to leave and no card to push out, and nobody
//! to redirect them.

use super::Destination;
use crate::game::{Game, PhysicalCard, Res};
use crate::hints::rarely;
use crate::ids::*;
use crate::program::Hook;
use crate::trace::Fact;
use crate::value::{Card, Event, List, Value};
use crate::vocabulary::records::moving;
use crate::vocabulary::{Query, Reason, Record, Timing, Zone};

impl Game<'_> {
    #[inline(always)]
    pub(super) fn is_plain_move(&self, cards: &[CardId], to: &Destination) -> bool {
        let Some((&first, rest)) = cards.split_first() else { return false };
        let place = |id: CardId| (self.board.cards[id].zone, self.board.cards[id].owner);
        let receiver = to.to.filter(|&to| self.board.alive.or(self.board.resting).has(to));
        let can_arrive = match to.zone {
            Zone::Hand => receiver.is_some(),
            Zone::Equipment => {
                rest.is_empty() && receiver.is_some_and(|to_wear| self.has_free_slot(to_wear, first, to.as_name))
            }
            Zone::Judgement => {
                rest.is_empty() && receiver.is_some_and(|to_hold| self.can_be_delayed(to_hold, first, to.as_name))
            }
            zone => matches!(zone, Zone::Discard | Zone::Processing),
        };
        let from = place(first);
        can_arrive
            && from.0 != Zone::Equipment
            && (from.0 != to.zone || to.zone == Zone::Hand && from.1 != to.to)
            && rest.iter().all(|&id| place(id) == from)
            && !self.listeners.any_of([Hook::Timing(Timing::BeforeMoving), Hook::Timing(Timing::PileChanged)])
            && self.scopes.dooms.is_empty()
    }

    fn has_free_slot(&self, seat: Seat, id: CardId, as_name: Option<NameId>) -> bool {
        let kind = &self.program.names[as_name.unwrap_or(self.board.cards[id].printed.name)];
        kind.slot.is_some()
            && self.has_place_for(seat, kind)
            && self.board.players[seat].extra_slots.is_empty()
            && self.worn_in(seat, kind.slot).next().is_none()
            && !self.listeners.any(Hook::Query(Query::CardsUnder))
    }

    fn can_be_delayed(&self, seat: Seat, id: CardId, as_name: Option<NameId>) -> bool {
        let name = as_name.unwrap_or(self.board.cards[id].printed.name);
        let kind = &self.program.names[name];
        kind.delayed && self.has_place_for(seat, kind) && !self.holds_delayed(seat, name)
    }

    /// Leaves the same table and the same record as the long way does.
    #[inline(always)]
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
            as_name: to.as_name.filter(|_| matches!(to.zone, Zone::Equipment | Zone::Judgement)),
            face_down: to.face_down,
            ..PhysicalCard::new(Default::default(), to.zone)
        };
        let start = self.heap.len();
        for &id in cards {
            self.board.lift_from(id, origin, from);
            self.board.land_in(id, to.zone, arrived.owner, false);
            let card = &mut self.board.cards[id];
            *card = PhysicalCard { printed: card.printed, ..arrived };
            self.forget_glimpses(id);
            self.heap.push(Card::live(id).word());
        }
        let (listed, context) = (self.heap.list_from(start), self.context());
        let if_from = |zone| if origin == zone { listed } else { List::EMPTY };
        let emptied = origin == Zone::Hand && self.board.players[from.unwrap_or_default()].hand.is_empty();
        let fields = [
            moving::CARDS.is(listed),
            moving::FROM_HAND.is(if_from(Zone::Hand)),
            moving::FROM_JUDGEMENT.is(if_from(Zone::Judgement)),
            moving::EMPTIED_HAND.is(emptied),
            moving::FROM.is(from),
            moving::ORIGIN.is(origin),
            moving::TO.is(to.to),
            moving::DESTINATION.is(to.zone),
            moving::REASON.is(reason),
            moving::BY.is(by),
            moving::SKILL.is(context.skill),
            moving::CAUSE.is(context.event),
            moving::HOLDER.is(to.holder),
            moving::AS_NAME.is(to.as_name),
            moving::FACE_DOWN.is(to.face_down),
        ];
        let part = self.heap.create_remembered(Record::Move, self.board.phase, fields);
        if let (Zone::Equipment, Some(seat)) = (to.zone, to.to) {
            self.wear(seat, cards[0]);
        }
        let hears =
            |timing, seat: Option<Seat>| self.listeners.subjects(Hook::Timing(timing)).has(seat.unwrap_or_default());
        let is_noticed = self.trace.is_some()
            || self.heeds_changes()
            || !self.scopes.card_tags.is_empty()
            || self.listeners.heeds_moves()
            || origin == Zone::Hand && hears(Timing::Losing, from)
            || to.zone == Zone::Hand && hears(Timing::Gaining, to.to);
        if rarely(is_noticed) { self.follow_plain_move(part, cards) } else { Ok(()) }
    }

    #[inline(never)]
    fn follow_plain_move(&mut self, part: Event, cards: &[CardId]) -> Res<()> {
        self.tell(Fact::Move(part));
        self.settle()?;
        self.loosen_tags(cards);
        self.set_off_triggers(&[part], &[])
    }
}
