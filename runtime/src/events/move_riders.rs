//! What a move does besides taking cards from one zone to another: cards destroyed on the way, cards that follow the
//! equipment they lie under, and cards that take given places in the deck.

use super::Destination;
use super::moves::{Parts, Transit};
use crate::game::{Cards, Game, Res};
use crate::ids::*;
use crate::program::Hook;
use crate::value::{Card, Event, List, Value, Word};
use crate::vocabulary::records::moving;
use crate::vocabulary::{Query, Reason, Zone};

/// A card that is to be destroyed as it next leaves or enters a zone.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Doom {
    pub card: CardId,
    pub zone: Zone,
    pub on_entering: bool,
}

/// The cards under a piece of equipment, as they were before a move.
pub(super) struct Load {
    carrier: CardId,
    skill: SkillId,
    wearer: Seat,
    cards: Cards,
}

impl Game<'_> {
    pub(crate) fn doom(&mut self, cards: List<Card>, zone: Zone, on_entering: bool) -> Res<()> {
        for card in self.paid_physical(cards)? {
            let doom = Doom { card, zone, on_entering };
            self.pay(self.scopes.dooms.len())?;
            if !self.scopes.dooms.contains(&doom) {
                self.scopes.dooms.push(doom);
            }
        }
        Ok(())
    }

    /// Gives the cards that a move destroys parts of their own.
    #[inline(always)]
    pub(super) fn divert_doomed(&mut self, parts: &mut Parts) {
        if !self.scopes.dooms.is_empty() {
            for index in 0..parts.len() {
                parts.extend(self.split_off_doomed(parts[index]));
            }
        }
    }

    #[cold]
    fn split_off_doomed(&mut self, part: Event) -> Option<Event> {
        let cards = self.physical(self.heap.get(part, moving::CARDS));
        self.scratch.owe(cards.len() * self.scopes.dooms.len());
        let (doomed, spared): (Cards, Cards) = cards.into_iter().partition(|&id| self.is_doomed(id, part));
        if doomed.is_empty() {
            return None;
        }
        self.scopes.dooms.retain(|doom| !doomed.contains(&doom.card));
        let (doomed, spared, diverted) = (self.card_list(doomed), self.card_list(spared), self.heap.copy_event(part));
        self.heap.set(part, moving::CARDS, spared);
        self.heap.set(diverted, moving::CARDS, doomed);
        self.heap.set(diverted, moving::DESTINATION, Zone::Outside);
        self.heap.set(diverted, moving::TO, None);
        self.heap.set(diverted, moving::FACE_DOWN, false);
        self.heap.set(diverted, moving::DESTROYED, true);
        Some(diverted)
    }

    fn is_doomed(&self, id: CardId, part: Event) -> bool {
        let (card, destination) = (&self.board.cards[id], self.heap.get(part, moving::DESTINATION));
        let to = self.heap.get(part, moving::TO);
        let is_met =
            |doom: &Doom| doom.card == id && doom.zone == if doom.on_entering { destination } else { card.zone };
        self.scopes.dooms.iter().any(is_met)
            && (card.zone != destination || destination.is_personal() && card.owner != to)
            && card.owner == self.heap.get(part, moving::FROM)
            && self.goes_ahead(part)
            && self.fits(id, part)
    }

    #[inline(always)]
    pub(super) fn loads(&mut self) -> Res<Vec<Load>> {
        if self.listeners.any(Hook::Query(Query::CardsUnder)) { self.find_loads() } else { Ok(Vec::new()) }
    }

    #[inline(never)]
    fn find_loads(&mut self) -> Res<Vec<Load>> {
        let mut loads = Vec::new();
        for wearer in self.board.in_order(self.board.alive.and(self.listeners.subjects(Hook::Query(Query::CardsUnder))))
        {
            for carrier in self.board.players[wearer].equipment.clone() {
                let arguments = [wearer.word(), Card::live(carrier).word(), 0];
                let cards = self.listed_before_paying(Query::CardsUnder, arguments)?;
                let skill = self.program.names[self.zone_name(carrier)].skill;
                loads.extend((!cards.is_empty()).then_some(Load { carrier, skill, wearer, cards }));
            }
        }
        Ok(loads)
    }

    /// If the equipment has gone, its cards follow it to its new wearer's pile, or else go to the discard pile.
    pub(super) fn carry(&mut self, load: Load, transit: &mut Transit, parts: &mut Parts) {
        let Load { carrier, skill, wearer, mut cards } = load;
        let place = self.board.cards[carrier];
        let new_wearer = place.owner.filter(|_| place.zone == Zone::Equipment);
        if new_wearer == Some(wearer) {
            return;
        }
        cards.retain(|id| (self.board.cards[*id].zone, self.board.cards[*id].owner) == (Zone::Pile, Some(wearer)));
        while let Some(&first) = cards.first() {
            let pile = self.board.cards[first].pile;
            let (alike, rest): (Cards, Cards) = cards.into_iter().partition(|&id| self.board.cards[id].pile == pile);
            cards = rest;
            let to = new_wearer.map_or(Destination::zone(Zone::Discard), |to| Destination {
                pile,
                ..Destination::player(to, Zone::Pile)
            });
            let followers = self.parts_for(&alike, to, Reason::Put, None);
            // They stay the equipment's, whichever skill moved that (principle 11).
            followers.iter().for_each(|&part| self.heap.set(part, moving::SKILL, Some(skill)));
            self.join_move(followers, transit, parts);
        }
    }

    /// Where `cards` go to stand in for `theirs`. In the deck each gets a depth, and any left over lie under the last.
    pub(crate) fn place_of(&mut self, cards: &[CardId], theirs: &[CardId]) -> Option<Destination> {
        let place = self.board.cards[*theirs.first()?];
        let from_top = self.board.deck.iter().rev().enumerate().filter(|_| place.zone == Zone::Deck);
        let depths: Vec<usize> = from_top.filter(|(_, id)| theirs.contains(id)).map(|(depth, _)| depth).collect();
        let further = depths.last().map(|&last| last + 1..).into_iter().flatten();
        let places = depths.iter().copied().chain(further).zip(cards);
        Some(Destination {
            to: place.owner,
            pile: place.pile,
            holder: (place.zone == Zone::Processing).then_some(place.holder),
            face_down: place.face_down,
            places: self.heap.list(places.map(|(depth, id)| (depth as Word) << CardId::BITS | id.word())),
            ..Destination::zone(place.zone)
        })
    }

    /// Takes the cards that have just landed on the deck down to their places, if they were given any.
    pub(super) fn sink_into_deck(&mut self, parts: &[Event]) {
        if parts.iter().all(|&part| self.heap.get(part, moving::PLACES).is_empty()) {
            return;
        }
        let (heap, mut sinking) = (&self.heap, Vec::new());
        for &part in parts.iter().filter(|&&part| heap.get(part, moving::DESTINATION) == Zone::Deck) {
            let has_landed = |id| heap.iter(heap.get(part, moving::CARDS)).any(|card| card.id() == Some(id));
            let places = heap.iter(heap.get(part, moving::PLACES));
            let places = places.map(|place| ((place >> CardId::BITS) as usize, CardId::from_word(place)));
            sinking.extend(places.filter(|&(_, id)| has_landed(id)));
        }
        sinking.sort_unstable();
        sinking.iter().for_each(|&(_, id)| self.board.lift(id));
        for (depth, id) in sinking {
            self.board.deck.insert(self.board.deck.len().saturating_sub(depth), id);
        }
    }
}

impl CardId {
    /// A place in the deck is one word: the depth, above this many bits of the card.
    const BITS: u32 = u16::BITS;
}
