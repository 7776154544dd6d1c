//! Tags that skills put on physical cards.

use super::Game;
use crate::events::Procedure;
use crate::ids::*;
use crate::value::{Card, Event};
use crate::vocabulary::{Record, Zone};

#[derive(Debug, Clone, Copy)]
pub(crate) struct CardTag {
    pub card: CardId,
    pub tag: SymbolId,
    /// The event that it lasts for.
    pub scope: Event,
    /// Whether it stays on when the card moves.
    pub sticky: bool,
}

impl Game<'_> {
    pub(crate) fn tag_card(&mut self, new: CardTag) {
        self.untag_card(new.card, new.tag);
        self.heap.mark_scope(new.scope);
        self.scopes.card_tags.push(new);
    }

    pub(crate) fn untag_card(&mut self, card: CardId, tag: SymbolId) {
        self.scopes.card_tags.retain(|other| (other.card, other.tag) != (card, tag));
    }

    /// Whether any physical card behind this one carries the tag.
    pub(crate) fn is_tagged(&self, card: Card, tag: SymbolId) -> bool {
        self.scopes.card_tags.iter().any(|tagged| tagged.tag == tag && self.materials(card).contains(&tagged.card))
    }

    /// Tags come off once the triggers of a move are done, so that those can still read them. A card that is being
    /// used keeps its tags until it leaves the processing area.
    #[inline(always)]
    pub(crate) fn loosen_tags(&mut self, moved: &[CardId]) {
        if !self.scopes.card_tags.is_empty() {
            self.loosen_any_tags(moved);
        }
    }

    #[cold]
    fn loosen_any_tags(&mut self, moved: &[CardId]) {
        let cards = &self.board.cards;
        let comes_off =
            |tag: &CardTag| !tag.sticky && moved.contains(&tag.card) && cards[tag.card].zone != Zone::Processing;
        if self.scopes.card_tags.iter().any(comes_off) {
            let scope = self.heap.event(Record::Batch);
            self.scopes.card_tags.iter_mut().filter(|tag| comes_off(tag)).for_each(|tag| tag.scope = scope);
            self.heap.mark_scope(scope);
            self.start(Procedure::Scope, scope);
        }
    }
}
