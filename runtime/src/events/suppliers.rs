//! Who might have a card in reply, found without asking anyone.

use crate::game::{Game, PhysicalCard};
use crate::hints::rarely;
use crate::ids::*;
use crate::program::{ClauseKind, Hook, Names};
use crate::vocabulary::{Query, Timing, Zone};

/// The physical cards that count as one name. It is kept only while a game is played out, since a bot's guess reprints cards.
#[derive(Debug, Clone)]
pub(crate) struct Printings {
    name: NameId,
    cards: Vec<CardId>,
    /// How many of the game's cards have been looked through. More can be created.
    known: usize,
}

impl Game<'_> {
    /// A quick test that spares most players most questions. It may name someone wrongly, but leaves nobody out.
    #[inline]
    pub(crate) fn possible_suppliers(&mut self, among: Seats, name: NameId) -> Seats {
        if self.discretion.is_some() {
            return among;
        }
        let program = self.program;
        let hooks = [Hook::Query(Query::Name), Hook::Query(Query::AsHand)];
        let mut found =
            hooks.iter().fold(self.supplied_with(among, name), |found, &hook| found.or(self.listeners.subjects(hook)));
        let counts = |held: NameId| held == name || program.kinships[held].root == name;
        if !self.listeners.subjects(Hook::Conversion).and(among).is_empty() {
            for listener in self.listeners.at(Hook::Conversion) {
                match program.clauses[listener.clause].kind {
                    ClauseKind::Conversion(Names::One(made)) if !counts(made) => {}
                    _ => found = found.or(self.actors(listener)),
                }
            }
        }
        found.and(among).or(self.holders_of(Seats(among.0 & !found.0), name))
    }

    /// Those of these players for whom some trigger might supply a card of this name.
    #[inline(always)]
    pub(super) fn supplied_with(&self, among: Seats, name: NameId) -> Seats {
        let heard = self.needs_heard().and(among);
        if heard.is_empty() || self.listeners.inquiry.is_some() { heard } else { self.heard_to_need(name) }
    }

    fn heard_to_need(&self, name: NameId) -> Seats {
        let mut heard = Seats::NONE;
        for timing in [Timing::Needing, Timing::NeedingToUse] {
            for listener in self.listeners.at(Hook::Timing(timing)) {
                if self.program.concerns[listener.clause].needed.is_none_or(|needed| needed == name) {
                    heard = heard.or(listener.focus.subjects());
                }
            }
        }
        heard
    }

    /// Those of these players whose hand has a card that is printed with this name or a variant of it.
    #[inline(always)]
    fn holders_of(&mut self, among: Seats, name: NameId) -> Seats {
        if among.count() > 1 && self.scratch.autoplayer.is_some() {
            return self.holders_of_printings(name).and(among);
        }
        let (program, cards, family) = (self.program, &self.board.cards, self.program.families[name]);
        let mut found = Seats::NONE;
        for seat in among.in_order_from(Seat(0)) {
            let hand = &self.board.players[seat].hand[..];
            let bits = hand.iter().fold(0, |bits, &id| bits | cards[id].printed.name.bit());
            if rarely(bits & family != 0) && hand.iter().any(|&id| program.counts_as(cards[id].printed.name, name)) {
                found = found.with(seat);
            }
        }
        found
    }

    /// A reply has fewer cards than the hands do, and always as many, which the processor foresees.
    #[inline(always)]
    fn holders_of_printings(&mut self, name: NameId) -> Seats {
        let is_current = |it: &Printings| (it.name, it.known) == (name, self.board.cards.len());
        let index = self.scratch.printings.iter().position(is_current).unwrap_or_else(|| self.find_printings(name));
        let mut holders = 0;
        for &id in &self.scratch.printings[index].cards {
            let PhysicalCard { zone, owner, .. } = self.board.cards[id];
            holders |= u32::from(zone == Zone::Hand).wrapping_shl(owner.unwrap_or_default().0.into());
        }
        Seats(holders)
    }

    /// Gives their place in the list.
    #[cold]
    fn find_printings(&mut self, name: NameId) -> usize {
        let all = &mut self.scratch.printings;
        let index = all.iter().position(|it| it.name == name).unwrap_or_else(|| {
            all.push(Printings { name, cards: Vec::with_capacity(16), known: 0 });
            all.len() - 1
        });
        let (cards, family) = (&self.board.cards, self.program.families[name]);
        for (id, card) in cards.entries().skip(std::mem::replace(&mut all[index].known, cards.len())) {
            if card.printed.name.bit() & family != 0 && self.program.counts_as(card.printed.name, name) {
                all[index].cards.push(id);
            }
        }
        index
    }
}
