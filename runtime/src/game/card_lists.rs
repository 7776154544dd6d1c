//! The queries whose answer is a list of cards: those used as if from the hand, those in view, and those under others.

use super::{Cards, Game, Res};
use crate::ids::*;
use crate::program::Hook;
use crate::value::{Card, List, Value, Word};
use crate::vocabulary::{Query, Zone};
use crate::why::Moment;

impl Game<'_> {
    /// Joins what every modifier adds, each card once.
    pub(crate) fn listed(&mut self, query: Query, arguments: [Word; 3]) -> Res<Cards> {
        let mut found = Cards::new();
        if !self.is_asked(query, arguments) {
            return Ok(found);
        }
        self.inquire(|| Moment::Queried(query, arguments));
        for index in self.listeners.range(Hook::Query(query)) {
            let listener = self.listeners[index];
            // Suppressing a card's skill does not take the cards out from under it.
            if !listener.focus.covers(&arguments) || query != Query::CardsUnder && !self.works(&listener)? {
                continue;
            }
            let (mark, function) = (self.heap.len(), self.program.clauses[listener.clause].function);
            let list = self.evaluate(function, listener.arguments(listener.owner, arguments))?;
            let mut cards = self.paid_physical(list.map_or(List::EMPTY, List::from_word))?;
            self.heap.truncate(mark);
            self.pay(1 + cards.len() * found.len() / 8)?;
            if !cards.is_empty() {
                self.cover_passive(&listener);
            }
            cards.retain(|id| !found.contains(id));
            found.extend(cards);
        }
        Ok(found)
    }

    /// The same, with the cards that are being spent still in their places.
    pub(crate) fn listed_before_paying(&mut self, query: Query, arguments: [Word; 3]) -> Res<Cards> {
        let spent = std::mem::take(&mut self.spent);
        let cards = self.listed(query, arguments);
        self.spent = spent;
        cards
    }

    /// The cards outside their hand that a player can now use or play as if from it.
    pub(crate) fn cards_as_hand(&mut self, seat: Seat) -> Res<Cards> {
        let mut cards = self.listed(Query::AsHand, [seat.word(), 0, 0])?;
        cards.retain(|&mut id| !self.is_in_hand(seat, id) && !self.spent.contains(&id) && self.can_see(seat, id));
        Ok(cards)
    }

    /// One of a player's own lists, and then those cards.
    #[inline]
    pub(crate) fn with_cards_as_hand(&mut self, seat: Seat, own: List<Card>) -> Res<List<Card>> {
        if !self.is_asked(Query::AsHand, [seat.word(), 0, 0]) {
            return Ok(own);
        }
        let mut all = self.physical(own);
        let mut more = self.cards_as_hand(seat)?;
        more.retain(|id| !all.contains(id));
        all.extend(more);
        Ok(self.card_list(all))
    }

    /// Whether a card is made of any that the player only has as if in hand, and so cannot recast.
    pub(crate) fn is_only_as_hand(&mut self, seat: Seat, card: Card) -> Res<bool> {
        let lent = self.listed_before_paying(Query::AsHand, [seat.word(), 0, 0])?;
        Ok(self.materials(card).iter().any(|id| lent.contains(id) && !self.is_in_hand(seat, *id)))
    }

    #[inline(always)]
    pub(crate) fn is_in_hand(&self, seat: Seat, id: CardId) -> bool {
        (self.board.cards[id].zone, self.board.cards[id].owner) == (Zone::Hand, Some(seat))
    }

    /// Works out again which hidden cards each player has in view. A view cannot run code, so it is told beforehand.
    #[inline(always)]
    pub(crate) fn refresh_standing_views(&mut self) -> Res<()> {
        let is_asked = self.listeners.any_of([Hook::Query(Query::VisibleCards), Hook::Query(Query::AsHand)]);
        if is_asked || self.scopes.has_standing_views { self.list_standing_views() } else { Ok(()) }
    }

    #[inline(never)]
    fn list_standing_views(&mut self) -> Res<()> {
        let mut views = Vec::new();
        for seat in self.board.in_order(self.board.alive) {
            for query in [Query::VisibleCards, Query::AsHand] {
                views.extend(self.listed_before_paying(query, [seat.word(), 0, 0])?.into_iter().map(|id| (seat, id)));
            }
        }
        self.set_standing_views(&views);
        Ok(())
    }
}
