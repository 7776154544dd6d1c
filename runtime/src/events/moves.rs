//! Moving cards. One move has any number of parts, each from one owner to one place for one reason.
//!
//! Every card of a move leaves before any arrives, and each player's triggers fire once for the whole of it.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::Step::Do;
use super::{Flow, Procedure, Step, clearing};
use crate::game::{Cards, Game, Holding, OldRule, PhysicalCard, Res, Source};
use crate::ids::*;
use crate::program::Hook;
use crate::trace::Fact;
use crate::value::{Card, Event, List, Value, Word};
use crate::vocabulary::records::{Field, batch, moving};
use crate::vocabulary::{Query, Reason, Record, Timing, Zone};

pub(super) const MOVE: &[Step] = &[
    Do(announce_next_part),
    Do(|game, event| {
        game.apply_move(game.heap.iter(game.heap.get(event, batch::PARTS)).collect()).map(|()| Flow::Next)
    }),
    Do(clearing::discard_leftovers),
];

pub(crate) type Parts = SmallVec<[Event; 4]>;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Destination {
    pub zone: Zone,
    pub to: Option<Seat>,
    pub pile: SymbolId,
    pub holder: Option<Event>,
    pub as_name: Option<NameId>,
    pub face_down: bool,
    pub bottom: bool,
    /// For cards that go into the deck at given depths.
    pub places: List<Word>,
}

impl Destination {
    #[inline(always)]
    pub fn zone(zone: Zone) -> Self {
        Self {
            zone,
            to: None,
            pile: SymbolId(0),
            holder: None,
            as_name: None,
            face_down: false,
            bottom: false,
            places: List::EMPTY,
        }
    }

    #[inline(always)]
    pub fn player(to: Seat, zone: Zone) -> Self {
        Self { to: Some(to), ..Self::zone(zone) }
    }

    #[inline(always)]
    pub fn processing(owner: Option<Seat>, holder: Event) -> Self {
        Self { to: owner, holder: Some(holder), ..Self::zone(Zone::Processing) }
    }
}

impl Game<'_> {
    pub(crate) fn draw(&mut self, player: Seat, count: i32) -> Res<Cards> {
        let count = if self.board.alive.or(self.board.resting).has(player) { count } else { 0 };
        let bottom = self.modified(Query::DrawsFromBottom, [player.word(), 0, 0], false)?;
        let cards = self.end_of_deck(count, bottom)?;
        self.move_cards_inline(&cards, Destination::player(player, Zone::Hand), Reason::Draw, Some(player))?;
        Ok(cards)
    }

    #[inline(never)]
    pub(crate) fn move_cards(
        &mut self,
        cards: &[CardId],
        to: Destination,
        reason: Reason,
        by: Option<Seat>,
    ) -> Res<()> {
        if let Destination { zone: Zone::Discard, to: None, holder: None, as_name: None, face_down: false, .. } = to {
            return self.discard_cards(cards, reason, by);
        }
        self.move_cards_inline(cards, to, reason, by)
    }

    #[inline(never)]
    fn discard_cards(&mut self, cards: &[CardId], reason: Reason, by: Option<Seat>) -> Res<()> {
        self.move_cards_inline(cards, Destination::zone(Zone::Discard), reason, by)
    }

    /// The same, written out for one of the few callers that make most moves, and know where to.
    #[inline(always)]
    pub(super) fn move_cards_inline(
        &mut self,
        cards: &[CardId],
        to: Destination,
        reason: Reason,
        by: Option<Seat>,
    ) -> Res<()> {
        if self.is_plain_move(cards, &to) {
            return self.move_plainly(cards, &to, reason, by);
        }
        std::hint::cold_path();
        self.move_in_parts(cards, to, reason, by)
    }

    #[inline(never)]
    fn move_in_parts(&mut self, cards: &[CardId], to: Destination, reason: Reason, by: Option<Seat>) -> Res<()> {
        let parts = self.parts_for(cards, to, reason, by);
        self.start_move(&parts)
    }

    /// For a move that code asks for, which waits if it is inside a `together`.
    pub(crate) fn move_or_batch(
        &mut self,
        cards: &[CardId],
        to: Destination,
        reason: Reason,
        by: Option<Seat>,
    ) -> Res<()> {
        match self.batches.last() {
            Some(&(context, open)) if context == self.context().event => {
                let parts = self.parts_for(cards, to, reason, by);
                let earlier = self.heap.items(self.heap.get(open, batch::PARTS));
                let parts = self.heap.list(earlier.into_iter().chain(parts));
                self.heap.set(open, batch::PARTS, parts);
                Ok(())
            }
            _ => self.move_cards(cards, to, reason, by),
        }
    }

    /// Whether a card is waiting to move at the end of a `together`.
    #[inline]
    pub(crate) fn is_batched(&self, id: CardId) -> bool {
        let holds = |part| self.heap.iter(self.heap.get(part, moving::CARDS)).any(|card| card.id() == Some(id));
        self.batches.iter().any(|&(_, open)| self.heap.iter(self.heap.get(open, batch::PARTS)).any(holds))
    }

    /// Holds back the running code's moves until [`Self::end_batch`].
    pub(crate) fn begin_batch(&mut self) {
        self.batches.push((self.context().event, self.heap.event(Record::Batch)));
    }

    pub(crate) fn end_batch(&mut self) -> Res<()> {
        let Some((_, open)) = self.batches.pop() else { return Ok(()) };
        self.start_move(&self.heap.items(self.heap.get(open, batch::PARTS)))
    }

    /// Splits cards by their owner, leaving out those that are already there.
    pub(crate) fn parts_for(&mut self, cards: &[CardId], to: Destination, reason: Reason, by: Option<Seat>) -> Parts {
        let mut moving = Cards::new();
        for &id in cards {
            let card = &mut self.board.cards[id];
            match to.zone {
                Zone::Processing if card.zone == Zone::Processing => {
                    (card.owner, card.holder) = (to.to, to.holder.unwrap_or(card.holder));
                    (card.reason, card.face_down) = (reason, to.face_down);
                }
                Zone::Deck => moving.push(id),
                zone if (card.zone, card.owner, card.pile) != (zone, to.to, to.pile) => moving.push(id),
                _ => {}
            }
        }
        let owner = |id: &CardId| self.board.cards[*id].owner;
        let is_split =
            moving.iter().any(|id| owner(id) != owner(&moving[0])) && !self.keeps(OldRule::CardsArriveByOwner);
        let order = if is_split { self.card_list(moving.iter().copied()) } else { List::EMPTY };
        let mut parts = Parts::new();
        while let Some(&first) = moving.first() {
            let PhysicalCard { owner, zone, .. } = self.board.cards[first];
            let board = &self.board;
            let together =
                self.heap.list(moving.iter().filter(|&&id| board.cards[id].owner == owner).map(|&id| Card::live(id)));
            moving.retain(|id| board.cards[*id].owner != owner);
            let part = self.new_part(together, (zone, owner), &to, reason, by);
            self.heap.set(part, moving::ORDER, order);
            parts.push(part);
        }
        parts
    }

    #[inline(always)]
    fn new_part(
        &mut self,
        cards: List<Card>,
        (origin, from): (Zone, Option<Seat>),
        to: &Destination,
        reason: Reason,
        by: Option<Seat>,
    ) -> Event {
        let context = self.context();
        let fields = [
            moving::CARDS.is(cards),
            moving::FROM.is(from),
            moving::ORIGIN.is(origin),
            moving::TO.is(to.to),
            moving::DESTINATION.is(to.zone),
            moving::REASON.is(reason),
            moving::BY.is(by),
            moving::SKILL.is(context.skill),
            moving::CAUSE.is(context.event),
            moving::PLACES.is(to.places),
            moving::PILE.is(to.pile),
            moving::HOLDER.is(to.holder),
            moving::AS_NAME.is(to.as_name),
            moving::FACE_DOWN.is(to.face_down),
            moving::BOTTOM.is(to.bottom),
        ];
        self.heap.create(Record::Move, fields)
    }

    pub(super) fn start_move(&mut self, parts: &[Event]) -> Res<()> {
        if parts.is_empty() {
            return Ok(());
        }
        if !self.listeners.any(Hook::Timing(Timing::BeforeMoving))
            && parts.iter().all(|&part| self.wearer_with_choice(part).is_none())
        {
            return self.apply_move(Parts::from_slice(parts));
        }
        self.announce_move(parts);
        Ok(())
    }

    /// Starts a move that skills may change before it is made.
    pub(super) fn announce_move(&mut self, parts: &[Event]) -> Event {
        let event = self.heap.event(Record::Batch);
        let parts = self.heap.list(parts.iter().copied());
        self.heap.set(event, batch::PARTS, parts);
        self.start(Procedure::Move, event);
        event
    }

    pub(super) fn apply_move(&mut self, mut parts: Parts) -> Res<()> {
        let (mut transit, loads, piles) = (Transit::default(), self.loads()?, self.pile_sizes());
        self.divert_doomed(&mut parts);
        parts.retain(|part| self.lift_part(*part, &mut transit));
        for index in 0..parts.len() {
            self.land_part(parts[index], &mut transit, &mut parts);
        }
        loads.into_iter().for_each(|load| self.carry(load, &mut transit, &mut parts));
        if parts.len() > 1 {
            self.restore_order(&parts);
        }
        self.sink_into_deck(&parts);
        for &part in &parts {
            self.remember(part);
            self.tell(Fact::Move(part));
        }
        self.settle()?;
        self.loosen_tags(&transit.lifted);
        transit.unequipped.iter().for_each(|lost| self.release_piles(lost.seat, lost.skill));
        piles.map_or(Ok(()), |before| self.raise_pile_changes(&before))?;
        self.set_off_triggers(&parts, &transit.unequipped)
    }

    /// A list that was split by owner lies as it was listed, once its parts have landed.
    fn restore_order(&mut self, parts: &[Event]) {
        let heap = &self.heap;
        let way = |part| {
            (heap.get(part, moving::ORDER).word(), heap.get(part, moving::DESTINATION), heap.get(part, moving::TO))
        };
        let ids = |list: List<Card>| heap.iter(list).filter_map(Card::id);
        for alike in parts.chunk_by(|&one, &other| way(one) == way(other)).filter(|alike| alike.len() > 1) {
            let mut landed: BTreeSet<CardId> =
                alike.iter().flat_map(|&part| ids(heap.get(part, moving::CARDS))).collect();
            let is_there = |id: &CardId| self.board.cards[*id].zone == way(alike[0]).1 && landed.remove(id);
            let cards: Cards = ids(heap.get(alike[0], moving::ORDER)).filter(is_there).collect();
            self.board.arrange(&cards);
        }
    }

    /// False for a part that is prevented, or has nobody left to receive it.
    #[inline]
    pub(super) fn goes_ahead(&self, part: Event) -> bool {
        let is_received =
            self.heap.get(part, moving::TO).is_some_and(|to| self.board.alive.or(self.board.resting).has(to));
        !self.heap.is_prevented(part) && (is_received || !self.heap.get(part, moving::DESTINATION).is_personal())
    }

    /// Takes a part's cards out of their zones. False if none of them can move after all.
    fn lift_part(&mut self, part: Event, transit: &mut Transit) -> bool {
        let from = self.heap.get(part, moving::FROM);
        if !self.goes_ahead(part) {
            return false;
        }
        let (listed, first) = (self.heap.get(part, moving::CARDS), transit.lifted.len());
        for index in 0..listed.len {
            let Some(id) = self.heap.item(listed, index).and_then(Card::id).filter(|&id| self.board.cards.holds(id))
            else {
                continue;
            };
            let card = self.board.cards[id];
            if card.owner != from || transit.lifted.contains(&id) || !self.fits(id, part) {
                continue;
            }
            self.board.lift(id);
            self.forget_glimpses(id);
            transit.lifted.push(id);
            if let (Zone::Equipment, Some(seat)) = (card.zone, from) {
                let source = Source::Equipment(id);
                let lost = self.remove_holdings(|holding| holding.source == source);
                transit.unequipped.extend(lost.into_iter().map(|skill| Holding { seat, skill, source }));
            }
        }
        // Their entries still say where they were.
        let lifted = &transit.lifted[first..];
        let mut list_from = |field, zone: Option<Zone>| {
            let cards = &self.board.cards;
            let from_there = || lifted.iter().filter(|&&id| zone.is_none_or(|zone| cards[id].zone == zone));
            let list = match from_there().count() {
                0 => List::EMPTY,
                count if count == listed.len as usize => listed,
                _ => self.heap.list(from_there().map(|&id| Card::live(id))),
            };
            self.heap.set(part, field, list);
            !list.is_empty()
        };
        list_from(moving::CARDS, None);
        let from_hand = list_from(moving::FROM_HAND, Some(Zone::Hand));
        list_from(moving::FROM_EQUIPMENT, Some(Zone::Equipment));
        list_from(moving::FROM_JUDGEMENT, Some(Zone::Judgement));
        let emptied = from_hand && self.board.players[from.unwrap_or_default()].hand.is_empty();
        self.heap.set(part, moving::EMPTIED_HAND, emptied);
        !lifted.is_empty()
    }

    /// The name that a card will have where a part takes it.
    pub(super) fn name_on_arrival(&self, id: CardId, part: Event) -> Option<NameId> {
        let (card, destination) = (&self.board.cards[id], self.heap.get(part, moving::DESTINATION));
        let kept = card.as_name.filter(|_| card.zone == destination);
        self.heap
            .get(part, moving::AS_NAME)
            .or(kept)
            .filter(|_| matches!(destination, Zone::Judgement | Zone::Equipment))
    }

    #[inline]
    pub(super) fn fits(&self, id: CardId, part: Event) -> bool {
        let kind = || &self.program.names[self.name_on_arrival(id, part).unwrap_or(self.board.cards[id].printed.name)];
        let to = || self.heap.get(part, moving::TO).unwrap_or_default();
        match self.heap.get(part, moving::DESTINATION) {
            Zone::Equipment => kind().slot.is_some() && self.has_place_for(to(), kind()),
            Zone::Judgement => kind().delayed && self.has_place_for(to(), kind()),
            _ => true,
        }
    }

    /// Adds parts for any cards that the arrivals push out.
    fn land_part(&mut self, part: Event, transit: &mut Transit, displaced: &mut Parts) {
        let fields = self.heap.fields_of(Record::Move, part);
        let (zone, cards, bottom) =
            (fields.get(moving::DESTINATION), fields.get(moving::CARDS), fields.get(moving::BOTTOM));
        let owner = fields.get(moving::TO).filter(|_| zone.is_personal() || zone == Zone::Processing);
        // What a skill redirects to the processing area is held by the move itself.
        let redirected = || (zone == Zone::Processing).then(|| self.context().event);
        let template = PhysicalCard {
            owner,
            pile: if zone == Zone::Pile { fields.get(moving::PILE) } else { SymbolId(0) },
            holder: fields.get(moving::HOLDER).or_else(redirected).unwrap_or_default(),
            reason: fields.get(moving::REASON),
            face_down: fields.get(moving::FACE_DOWN),
            ..PhysicalCard::new(Default::default(), zone)
        };
        for index in 0..cards.len {
            // The first card listed ends up on top of the deck, so it lands last.
            let index = if zone == Zone::Deck && !bottom { cards.len - 1 - index } else { index };
            let Some(id) = self.heap.item(cards, index).and_then(Card::id) else { continue };
            let (printed, as_name) = (self.board.cards[id].printed, self.name_on_arrival(id, part));
            self.board.cards[id] = PhysicalCard { printed, as_name, ..template };
            if let (Zone::Equipment | Zone::Judgement, Some(seat)) = (zone, owner) {
                self.displace_rival(id, seat, transit, displaced);
            }
            self.board.land(id, bottom);
            if let (Zone::Equipment, Some(seat)) = (zone, owner) {
                self.wear(seat, id);
            }
        }
    }

    pub(crate) fn wear(&mut self, seat: Seat, id: CardId) {
        let skill = self.program.names[self.zone_name(id)].skill;
        self.add_holding(Holding { seat, skill, source: Source::Equipment(id) });
    }

    /// Sends to the discard pile whatever has the slot, or the name in a judgement zone, that `id` is about to take.
    fn displace_rival(&mut self, id: CardId, seat: Seat, transit: &mut Transit, displaced: &mut Parts) {
        let (player, slot) = (&self.board.players[seat], self.slot_of(id));
        let rival = match self.board.cards[id].zone {
            Zone::Equipment if self.worn_in(seat, slot).count() < self.capacity(seat, slot) => None,
            Zone::Equipment => self.worn_in(seat, slot).next(),
            _ => player.judgement.iter().copied().find(|&waiting| self.zone_name(waiting) == self.zone_name(id)),
        };
        let Some(rival) = rival else { return };
        transit.lifted.retain(|lifted| *lifted != rival);
        let parts = self.parts_for(&[rival], Destination::zone(Zone::Discard), Reason::Put, None);
        parts.iter().for_each(|&part| self.heap.set(part, moving::REPLACED, true));
        self.join_move(parts, transit, displaced);
    }

    /// Makes further parts as a move lands, and adds them to it.
    pub(super) fn join_move(&mut self, mut further: Parts, transit: &mut Transit, parts: &mut Parts) {
        self.divert_doomed(&mut further);
        for part in further {
            if self.lift_part(part, transit) {
                self.land_part(part, transit, parts);
                parts.push(part);
            }
        }
    }

    /// Losing comes first, then gaining, then the move as such; so they are pushed the other way round.
    #[inline(never)]
    pub(super) fn set_off_triggers(&mut self, parts: &[Event], unequipped: &[Holding]) -> Res<()> {
        // Equipment still hears the move that takes it away, as 白银狮子 needs.
        unequipped.iter().for_each(|&holding| self.linger(holding, Timing::Losing));
        for &part in parts.iter().rev() {
            self.raise(Timing::Moved, part)?;
        }
        self.raise_kinds_of_move(parts)?;
        self.raise_for_each_player(Timing::Gaining, parts, moving::TO, |heap, part| {
            heap.get(part, moving::DESTINATION) == Zone::Hand
        })?;
        self.raise_for_each_player(Timing::Losing, parts, moving::FROM, |heap, part| {
            !heap.get(part, moving::FROM_HAND).is_empty() || !heap.get(part, moving::FROM_EQUIPMENT).is_empty()
        })
    }

    #[inline(always)]
    fn raise_for_each_player(
        &mut self,
        timing: Timing,
        parts: &[Event],
        player: Field<Option<Seat>>,
        counts: impl Fn(&crate::game::Heap, Event) -> bool,
    ) -> Res<()> {
        let heard = self.listeners.subjects(Hook::Timing(timing)).and(self.board.alive);
        if heard.is_empty() {
            return Ok(());
        }
        if let [only] = *parts {
            let is_heard = self.heap.get(only, player).is_some_and(|seat| heard.has(seat)) && counts(&self.heap, only);
            return if is_heard { self.raise_for_owner(timing, only) } else { Ok(()) };
        }
        let counted = parts.iter().filter(|&&part| counts(&self.heap, part));
        let involved: Seats = counted.filter_map(|&part| self.heap.get(part, player)).collect();
        let seats: SmallVec<[Seat; 8]> = self.board.in_order(involved.and(heard)).collect();
        for seat in seats.into_iter().rev() {
            let theirs = |&part: &Event| counts(&self.heap, part) && self.heap.get(part, player) == Some(seat);
            let whole = self.merge(parts.iter().copied().filter(theirs).collect());
            self.raise_for_owner(timing, whole)?;
        }
        Ok(())
    }

    /// What someone loses is their hand and equipment, whatever else left with those (principle 12).
    pub(super) fn raise_for_owner(&mut self, timing: Timing, mut part: Event) -> Res<()> {
        let [all, hand, worn] =
            [moving::CARDS, moving::FROM_HAND, moving::FROM_EQUIPMENT].map(|field| self.heap.get(part, field));
        if timing != Timing::Gaining && all.len > hand.len + worn.len && !self.keeps(OldRule::EveryZoneIsOwn) {
            let own: BTreeSet<_> = self.heap.iter(hand).chain(self.heap.iter(worn)).map(Card::id).collect();
            let lost = self.heap.filtered(all, |card| own.contains(&card.id()));
            part = self.heap.copy_event(part);
            self.heap.set(part, moving::CARDS, lost);
        }
        self.raise(timing, part)
    }

    /// One record for several parts: all their cards, and the other fields of the first.
    pub(super) fn merge(&mut self, parts: Parts) -> Event {
        if let [only] = parts[..] {
            return only;
        }
        let whole = self.heap.copy_event(parts[0]);
        for field in [moving::CARDS, moving::FROM_HAND, moving::FROM_EQUIPMENT, moving::FROM_JUDGEMENT] {
            let cards: Vec<Card> = parts.iter().flat_map(|&part| self.heap.iter(self.heap.get(part, field))).collect();
            let cards: List<Card> = self.heap.list(cards);
            self.heap.set(whole, field, cards);
        }
        let emptied = parts.iter().any(|&part| self.heap.get(part, moving::EMPTIED_HAND));
        self.heap.set(whole, moving::EMPTIED_HAND, emptied);
        whole
    }
}

/// What is off the table while a move is being made.
#[derive(Default)]
pub(super) struct Transit {
    lifted: Cards,
    unequipped: SmallVec<[Holding; 2]>,
}

fn announce_next_part(game: &mut Game, event: Event) -> Res<Flow> {
    let cursor = game.heap.get(event, batch::CURSOR);
    let Some(part) = game.heap.item(game.heap.get(event, batch::PARTS), cursor as u32) else { return Ok(Flow::Next) };
    game.heap.set(event, batch::CURSOR, cursor + 1);
    game.ask_what_to_replace(event, part);
    game.raise(Timing::BeforeMoving, part).map(|()| Flow::Again)
}
