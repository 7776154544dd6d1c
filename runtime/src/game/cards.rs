//! What a card looks like to the rules, what it is made of, and who can see it.

use super::{Cards, Game, Res};
use crate::ids::*;
use crate::item_set::ItemSet;
use crate::program::Hook;
use crate::value::{Card, Event, Face, List, Value};
use crate::vocabulary::{Query, Timing, Zone};

const OF_FACES: [Hook; 3] = [Hook::Query(Query::Suit), Hook::Query(Query::Rank), Hook::Query(Query::Name)];

impl Game<'_> {
    #[inline(always)]
    pub(crate) fn face(&mut self, card: Card) -> Res<Face> {
        match card.fixed_face() {
            Some(face) => Ok(face),
            None => self.live_face(card.id().unwrap_or_default()),
        }
    }

    #[inline(always)]
    pub(crate) fn name_of(&mut self, card: Card) -> Res<NameId> {
        if card.is_fixed() { Ok(card.fixed_name()) } else { Ok(self.live_face(card.id().unwrap_or_default())?.name) }
    }

    #[inline(always)]
    pub(crate) fn live_face(&mut self, id: CardId) -> Res<Face> {
        let card = &self.board.cards[id];
        let face = Face { name: card.as_name.unwrap_or(card.printed.name), ..card.printed };
        match (card.zone, card.owner) {
            _ if !self.listeners.any_of(OF_FACES) => Ok(face),
            (Zone::Hand | Zone::Equipment, Some(holder)) if self.alters_faces(holder) => self.seen_by(holder, id, face),
            _ => Ok(face),
        }
    }

    #[inline]
    pub(crate) fn alters_faces(&self, holder: Seat) -> bool {
        OF_FACES.iter().any(|&hook| self.listeners.subjects(hook).has(holder))
    }

    /// Applies the skills that make a card look different to the one who holds or judges it.
    #[inline(never)]
    pub(crate) fn seen_by(&mut self, holder: Seat, id: CardId, mut face: Face) -> Res<Face> {
        let arguments = |face| [holder.word(), Card::fixed(face, Some(id), false).word(), 0];
        if face.suit.is_some() {
            face = Face::new(face.name, self.modified(Query::Suit, arguments(face), face.suit)?, face.rank);
        }
        face.rank = self.modified(Query::Rank, arguments(face), i32::from(face.rank))?.clamp(0, 13) as u8;
        if self.board.cards[id].zone == Zone::Hand {
            face.name = self.modified(Query::Name, arguments(face), face.name)?;
        }
        Ok(face)
    }

    /// The card as it looks now, for good.
    #[inline(always)]
    pub(crate) fn fix(&mut self, card: Card) -> Res<Card> {
        card.id().filter(|_| !card.is_fixed()).map_or(Ok(card), |id| self.fix_live(id))
    }

    #[inline]
    pub(crate) fn fix_live(&mut self, id: CardId) -> Res<Card> {
        let face = self.live_face(id)?;
        Ok(Card::fixed(face, Some(id), face.name != self.board.cards[id].printed.name))
    }

    /// One card gives its suit and rank. Several give only a colour, and only if they share it.
    pub(crate) fn convert(&mut self, materials: &[CardId], name: NameId) -> Res<Card> {
        let Some((&first, rest)) = materials.split_first() else { return Ok(Card::named(name)) };
        let face = self.live_face(first)?;
        if rest.is_empty() {
            return Ok(Card::fixed(Face { name, ..face }, Some(first), true));
        }
        let mut colour = face.colour;
        for &id in rest {
            if self.live_face(id)?.colour != colour {
                colour = None;
            }
        }
        let list = self.heap.list(materials.iter().copied());
        let address = self.heap.push(list.word());
        Ok(Card::fixed(Face { name, suit: None, colour, rank: 0 }, None, true).with_several(address))
    }

    /// The same physical cards and looks under another name.
    pub(crate) fn rename(&mut self, card: Card, name: NameId) -> Res<Card> {
        let face = Face { name, ..self.face(card)? };
        Ok(card.with_face(face, true))
    }

    #[inline]
    pub(crate) fn materials(&self, card: Card) -> Cards {
        match (card.several(), card.id()) {
            (Some(_), _) => self.behind([card].into_iter()),
            (None, Some(id)) if self.board.cards.holds(id) => Cards::from_slice(&[id]),
            (None, _) => Cards::new(),
        }
    }

    /// The physical cards behind a list of cards, each once.
    #[inline]
    pub(crate) fn physical(&self, cards: List<Card>) -> Cards {
        self.behind(self.heap.iter(cards))
    }

    /// The same for a list that code gives. Sorting and moving the cards takes time as the square of their number.
    #[inline]
    pub(crate) fn paid_physical(&mut self, cards: List<Card>) -> Res<Cards> {
        let count = self.count_physical(cards);
        self.pay(count.saturating_mul(count.min(self.board.cards.len())) / 8)?;
        Ok(self.physical(cards))
    }

    /// Each as often as it comes.
    #[inline]
    pub(crate) fn count_physical(&self, cards: List<Card>) -> usize {
        let behind = |card: Card| card.several().map_or(1, |at| List::<CardId>::from_word(self.heap.read(at)).bulk());
        self.heap.iter(cards).map(behind).sum()
    }

    #[inline]
    fn behind(&self, cards: impl Iterator<Item = Card>) -> Cards {
        let (mut physical, mut seen) = (Cards::new(), ItemSet::default());
        let mut add = |id: CardId| {
            if self.board.cards.holds(id) && seen.insert(id.word()) {
                physical.push(id);
            }
        };
        for card in cards {
            match (card.several(), card.id()) {
                (Some(address), _) => self.heap.iter(List::from_word(self.heap.read(address))).for_each(&mut add),
                (None, Some(id)) => add(id),
                (None, None) => {}
            }
        }
        physical
    }

    #[inline]
    pub(crate) fn card_list(&mut self, cards: impl IntoIterator<Item = CardId>) -> List<Card> {
        self.heap.list(cards.into_iter().map(Card::live))
    }

    /// The slot that an equipped card fills.
    pub(crate) fn slot_of(&self, id: CardId) -> Option<SymbolId> {
        self.program.names[self.zone_name(id)].slot
    }

    /// The name that a card has in a judgement or equipment zone.
    #[inline]
    pub(crate) fn zone_name(&self, id: CardId) -> NameId {
        let card = &self.board.cards[id];
        card.as_name.unwrap_or(card.printed.name)
    }

    #[inline]
    pub(crate) fn can_see(&self, viewer: Seat, id: CardId) -> bool {
        let card = &self.board.cards[id];
        let secret = match card.zone {
            Zone::Deck | Zone::Hand => true,
            Zone::Pile if card.face_down => return self.has_glimpsed(viewer, id),
            Zone::Pile => self.program.symbols[card.pile].secret,
            _ => card.face_down,
        };
        !secret || card.owner == Some(viewer) || self.has_glimpsed(viewer, id) || self.sees_as_decider(viewer, id)
    }

    /// The top or bottom cards of the deck, which is refilled from below if it is short. If it stays short the game is drawn.
    pub(crate) fn end_of_deck(&mut self, count: i32, bottom: bool) -> Res<Cards> {
        let count = count.max(0) as usize;
        if self.board.deck.len() < count {
            if self.board.deck.len() + self.board.discard.len() < count {
                self.finish_drawn();
                return Ok(Cards::new());
            }
            self.reshuffle()?;
        }
        let (deck, mut cards) = (&self.board.deck, Cards::new());
        for index in 0..count.min(deck.len()) {
            cards.push(deck[if bottom { index } else { deck.len() - 1 - index }]);
        }
        Ok(cards)
    }

    fn reshuffle(&mut self) -> Res<()> {
        self.record_glimpse(Seats::NONE, &self.board.discard.clone());
        let board = &mut self.board;
        self.rng.shuffle(&mut board.discard);
        for &id in &board.discard {
            board.cards[id].zone = Zone::Deck;
        }
        board.discard.append(&mut board.deck);
        std::mem::swap(&mut board.deck, &mut board.discard);
        board.reshuffles += 1;
        self.tell(crate::trace::Fact::Reshuffle);
        self.refresh_standing_views()?;
        self.raise(Timing::Reshuffled, Event::GAME)
    }
}
