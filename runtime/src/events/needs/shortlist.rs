//! Listing only the answers of the play phase that a known [`Lot`] might draw.

use std::hint::select_unpredictable;

use super::Need;
use crate::game::{Answer, Game, Lot, Rank, Res};
use crate::hints::rarely;
use crate::ids::*;
use crate::program::{ClauseKind, Hook, Names};
use crate::value::{Event, Value};
use crate::vocabulary::Query;

/// Trying cards in the order of a lot can take time as the square of their number.
const MOST_CARDS_BY_LOT: usize = 24;

impl Game<'_> {
    /// For the play phase: some of the ways, unless there are none. If the lot would draw any, that one is among them.
    pub(in crate::events) fn shortlist_ways(&mut self, event: Event, lot: Lot, answers: &mut Vec<Answer>) -> Res<()> {
        // That is so of every such request, and saying it here drops the code for others.
        let need = Need { at_will: true, to_use: true, is_reply: false, ..self.need(event) };
        let player = need.player;
        let has_more = self.is_asked(Query::AsHand, [player.word(), 0, 0]);
        if has_more || !self.spent.is_empty() || self.board.players[player].hand.len() > MOST_CARDS_BY_LOT {
            return self.find_ways_to_meet(event, answers);
        }
        if let Some(card) = self.first_card_by_lot(&need, lot)? {
            answers.push(Answer::Card(card.card()));
            match self.most_skills(&need) {
                Some(0) => return Ok(()),
                Some(count) if !lot.might_draw_skill(count, card) => return Ok(()),
                _ => {}
            }
        }
        self.add_skills(&need, answers)
    }

    /// The lowest rank of a card in hand that would meet the need.
    #[inline(always)]
    fn first_card_by_lot(&mut self, need: &Need, lot: Lot) -> Res<Option<Rank>> {
        let (mut refused, is_altered) = (Rank::BEFORE_ALL, self.alters_faces(need.player));
        let is_renamed = self.is_asked(Query::Name, [need.player.word(), 0, 0]);
        loop {
            let rank = self.next_rank_in_hand(need.player, lot, refused, is_renamed);
            if rank == Rank::AFTER_ALL {
                return Ok(None);
            }
            let (id, mut face) = (rank.card(), self.plain_face(rank.card()));
            if rarely(is_altered) {
                face = self.seen_by(need.player, id, face)?;
            }
            if self.wants(need, face.name) && self.allows_spending(need, id, face)? {
                return Ok(Some(rank));
            }
            refused = rank;
        }
    }

    /// The lowest rank above `last` of a card whose name is used at will, or else of any card.
    #[inline(never)]
    fn next_rank_in_hand(&self, player: Seat, lot: Lot, last: Rank, takes_any: bool) -> Rank {
        let mut lowest = Rank::AFTER_ALL;
        for &id in &self.board.players[player].hand {
            let rank = lot.of_card(id);
            // The processor cannot foresee these tests, so none of them is a jump.
            let is_open = takes_any | self.program.kinships[self.zone_name(id)].is_at_will;
            lowest = select_unpredictable(is_open & (rank > last), rank, Rank::AFTER_ALL).min(lowest);
        }
        lowest
    }

    /// How many answers [`Self::add_skills`] could give in the play phase, if that is known without running code.
    #[inline(always)]
    fn most_skills(&self, need: &Need) -> Option<usize> {
        let (mut count, player) = (need.wanted.is_empty().then_some(0)?, need.player);
        if self.listeners.subjects(Hook::Action).has(player) {
            for listener in self.listeners.at(Hook::Action) {
                count += usize::from(listener.focus.subjects().has(player));
            }
        }
        if self.listeners.subjects(Hook::Conversion).has(player) {
            for listener in self.listeners.at(Hook::Conversion) {
                match self.program.clauses[listener.clause].kind {
                    _ if !listener.focus.subjects().has(player) => {}
                    ClauseKind::Conversion(Names::One(name)) => {
                        count += usize::from(self.program.kinships[name].is_at_will)
                    }
                    _ => return None,
                }
            }
        }
        Some(count)
    }
}
