//! Clearing away the cards that have no reason to stay: what an event leaves in the processing area, the piles of a
//! skill that is lost, and whatever the dead had.
//!
//! A skill can send them somewhere other than the discard pile. It cannot keep them where they are.

use super::Step::Do;
use super::moves::Parts;
use super::{Destination, Flow, Procedure, Step};
use crate::game::{Cards, Game, OldRule, Res};
use crate::ids::*;
use crate::program::Hook;
use crate::value::{Card, Event};
use crate::vocabulary::records::{batch, moving, skill_change};
use crate::vocabulary::{Reason, Record, Timing, Zone};

pub(super) const RELEASE_PILES: &[Step] = &[Do(discard_piles)];

/// Sends what an event still holds in the processing area to the discard pile, for the reason that it came.
#[inline(always)]
pub(super) fn sweep(game: &mut Game, event: Event) -> Res<Flow> {
    if game.holds_cards(event) { discard_held(game, event).map(|()| Flow::Next) } else { Ok(Flow::Idle) }
}

#[inline(never)]
fn discard_held(game: &mut Game, event: Event) -> Res<()> {
    let board = &game.board;
    let mut held = board.processing.iter().copied().filter(|&id| board.cards[id].holder == event);
    match (held.next(), held.next()) {
        (Some(only), None) if !game.hears(Timing::BeforeMoving) => {
            game.move_cards_inline(&[only], Destination::zone(Zone::Discard), board.cards[only].reason, None)
        }
        _ => {
            let parts = game.parts_by_reason(game.held_by(event));
            game.start_clearing(&parts)
        }
    }
}

/// The last step of a move that skills could change. Nobody is asked about these cards again.
pub(super) fn discard_leftovers(game: &mut Game, event: Event) -> Res<Flow> {
    if game.keeps(OldRule::ClearingCanBePrevented) {
        return Ok(Flow::Next);
    }
    let mut parts = game.parts_by_reason(game.held_by(event));
    let mut stayed = game.physical(game.heap.get(event, batch::CLEARED));
    let board = &game.board;
    stayed.retain(|id| board.cards[*id].holder == event && board.cards[*id].zone.is_personal());
    parts.extend(game.parts_for(&stayed, Destination::zone(Zone::Discard), Reason::Put, None));
    if !parts.is_empty() {
        game.apply_move(parts)?;
    }
    Ok(Flow::Next)
}

impl Game<'_> {
    /// Starts a move whose cards go to the discard pile after all if it leaves them where they are.
    pub(crate) fn start_clearing(&mut self, parts: &[Event]) -> Res<()> {
        if parts.is_empty() || !self.listeners.any(Hook::Timing(Timing::BeforeMoving)) {
            return self.start_move(parts);
        }
        let event = self.announce_move(parts);
        if !self.keeps(OldRule::ClearingCanBePrevented) {
            let cards: Vec<Card> =
                parts.iter().flat_map(|&part| self.heap.iter(self.heap.get(part, moving::CARDS))).collect();
            cards.iter().filter_map(|card| card.id()).for_each(|id| self.board.cards[id].holder = event);
            let cards = self.heap.list(cards);
            self.heap.set(event, batch::CLEARED, cards);
        }
        Ok(())
    }

    #[inline(never)]
    fn holds_cards(&self, event: Event) -> bool {
        self.board.processing.iter().any(|&id| self.board.cards[id].holder == event)
    }

    fn held_by(&self, event: Event) -> Cards {
        let (board, mut held) = (&self.board, Cards::new());
        board.processing.iter().filter(|&&id| board.cards[id].holder == event).for_each(|&id| held.push(id));
        held
    }

    fn parts_by_reason(&mut self, mut cards: Cards) -> Parts {
        let mut parts = Parts::new();
        while let Some(&first) = cards.first() {
            let reason = self.board.cards[first].reason;
            let alike: Cards = cards.iter().copied().filter(|&id| self.board.cards[id].reason == reason).collect();
            cards.retain(|id| self.board.cards[*id].reason != reason);
            parts.extend(self.parts_for(&alike, Destination::zone(Zone::Discard), reason, None));
        }
        parts
    }

    /// The cards that a lost skill put on its owner's general go to the discard pile (principle 11). Call this before
    /// raising the timings of the loss: those then come first, and can do something else with the cards.
    pub(crate) fn release_piles(&mut self, seat: Seat, skill: SkillId) {
        if self.board.piled_on(seat).next().is_some() && !self.keeps(OldRule::PilesOutliveSkills) {
            let event =
                self.heap.create(Record::SkillChange, [skill_change::PLAYER.is(seat), skill_change::SKILL.is(skill)]);
            self.start(Procedure::ReleasePiles, event);
        }
    }

    /// The cards on a general that a skill put there. One that no skill did, as in a test, goes by its pile.
    fn piled_by(&mut self, seat: Seat, skill: SkillId) -> Res<Cards> {
        let mut unexplained: Cards = self.board.piled_on(seat).collect();
        let (mut found, mut walked) = (Cards::new(), 0);
        for part in self.heap.history(Record::Move, Event::GAME) {
            walked += 1;
            let mover = self.heap.get(part, moving::SKILL);
            let cards = self.heap.iter(self.heap.get(part, moving::CARDS)).filter_map(Card::id);
            for id in cards.filter(|_| self.heap.get(part, moving::DESTINATION) == Zone::Pile && mover.is_some()) {
                walked += unexplained.len();
                if let Some(index) = unexplained.iter().position(|&other| other == id) {
                    unexplained.remove(index);
                    found.extend((mover == Some(skill)).then_some(id));
                }
            }
        }
        let fills = |skill, pile| {
            [&self.program.skills[skill], self.version_of(skill)].iter().any(|skill| skill.piles.contains(pile))
        };
        let is_orphaned = |id: &CardId| {
            let pile = &self.board.cards[*id].pile;
            fills(skill, pile)
                && !self.holdings.iter().any(|holding| holding.seat == seat && fills(holding.skill, pile))
        };
        found.extend(unexplained.into_iter().filter(is_orphaned));
        self.pay(walked + found.len().pow(2))?;
        Ok(self.board.piled_on(seat).filter(|id| found.contains(id)).collect())
    }
}

fn discard_piles(game: &mut Game, event: Event) -> Res<Flow> {
    let (seat, skill) = (game.heap.get(event, skill_change::PLAYER), game.heap.get(event, skill_change::SKILL));
    if game.board.is_alive(seat) && !game.is_entitled_to(seat, skill)? {
        let cards = game.piled_by(seat, skill)?;
        let parts = game.parts_for(&cards, Destination::zone(Zone::Discard), Reason::Put, None);
        game.start_clearing(&parts)?;
    }
    Ok(Flow::Next)
}
