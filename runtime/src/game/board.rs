//! The table: the players, and where each card is.
//!
//! Invariant: every card is in exactly one zone's list, and its own entry says which.

use smallvec::SmallVec;

use crate::ids::*;
use crate::value::{Event, Face};
use crate::vocabulary::{Gender, Phase, Reason, Zone};

pub(crate) type Cards = SmallVec<[CardId; 12]>;

#[derive(Debug, Clone)]
pub(crate) struct Board {
    pub players: Table<Seat, Player>,
    pub alive: Seats,
    pub lord: Option<Seat>,
    /// Whose turn it is or last was. Order starts here.
    pub current: Seat,
    pub in_turn: bool,
    pub phase: Option<Phase>,
    pub round: i32,

    pub cards: Table<CardId, PhysicalCard>,
    /// The top card is last.
    pub deck: Vec<CardId>,
    pub discard: Vec<CardId>,
    pub processing: Cards,
    /// The cards of every pile on every general.
    pub piled: Cards,
    pub outside: Cards,
    pub reshuffles: i32,
}

#[derive(Debug, Clone)]
pub(crate) struct Player {
    pub general: Option<GeneralId>,
    pub kingdom: SymbolId,
    pub gender: Gender,
    pub role: Option<SymbolId>,
    pub role_known_to: Seats,
    pub hp: i32,
    pub max_hp: i32,
    /// Dying can nest.
    pub dying: u16,
    pub face_down: bool,
    pub chained: bool,
    pub hand: Cards,
    pub equipment: Cards,
    pub judgement: Cards,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct PhysicalCard {
    pub printed: Face,
    pub zone: Zone,
    /// In the processing area, the one who used, played or judged it.
    pub owner: Option<Seat>,
    pub pile: SymbolId,
    /// In the processing area, the event that discards it on finishing.
    pub holder: Event,
    /// Why it came to where it is.
    pub reason: Reason,
    /// The name that it was converted to, while in a judgement or equipment zone.
    pub as_name: Option<NameId>,
    pub face_down: bool,
}

impl PhysicalCard {
    pub fn new(printed: Face, zone: Zone) -> Self {
        let (pile, holder, reason) = (SymbolId(0), Event::GAME, Reason::Put);
        Self { printed, zone, owner: None, pile, holder, reason, as_name: None, face_down: false }
    }
}

impl Board {
    pub fn new(seats: usize) -> Self {
        let player = Player {
            general: None,
            kingdom: SymbolId(0),
            gender: Gender::Male,
            role: None,
            role_known_to: Seats::NONE,
            hp: 4,
            max_hp: 4,
            dying: 0,
            face_down: false,
            chained: false,
            hand: Cards::new(),
            equipment: Cards::new(),
            judgement: Cards::new(),
        };
        let players: Table<Seat, Player> = std::iter::repeat_n(player, seats).collect();
        Self {
            alive: players.ids().collect(),
            players,
            lord: None,
            current: Seat(0),
            in_turn: false,
            phase: None,
            round: 0,
            cards: Table::default(),
            deck: Vec::new(),
            discard: Vec::new(),
            processing: Cards::new(),
            piled: Cards::new(),
            outside: Cards::new(),
            reshuffles: 0,
        }
    }

    #[inline]
    pub fn is_alive(&self, seat: Seat) -> bool {
        self.alive.has(seat)
    }

    #[inline]
    pub fn living(&self, seat: Option<Seat>) -> Option<Seat> {
        seat.filter(|&seat| self.is_alive(seat))
    }

    /// In the order of principle 2: from the one whose turn it is.
    #[inline]
    pub fn in_order(&self, seats: Seats) -> impl Iterator<Item = Seat> + use<> {
        seats.in_order_from(self.current)
    }

    /// How many places after the current player this seat sits.
    pub fn position(&self, seat: Seat) -> usize {
        usize::from(seat.0.wrapping_sub(self.current.0)) % MAX_SEATS
    }

    /// The fewest steps round the living, before modifiers.
    #[inline]
    pub fn steps_between(&self, from: Seat, to: Seat) -> i32 {
        let ring = self.alive.with(from).with(to);
        let below = |seat: Seat| ring.and(Seats(Seats::only(seat).0 - 1)).count();
        let one_way = (below(from) - below(to)).abs();
        one_way.min(ring.count() - one_way)
    }

    pub fn add_card(&mut self, card: PhysicalCard) -> CardId {
        let id = self.cards.add(card);
        self.land(id, false);
        id
    }

    /// Takes a card out of its zone's list. It must be landed again before anything else looks at the board.
    #[inline]
    pub fn lift(&mut self, id: CardId) {
        let PhysicalCard { zone, owner, .. } = self.cards[id];
        let find = |cards: &[CardId]| cards.iter().rposition(|&card| card == id);
        if let Zone::Deck | Zone::Discard = zone {
            let stack = if zone == Zone::Deck { &mut self.deck } else { &mut self.discard };
            find(stack).map(|index| stack.remove(index));
        } else {
            let cards = self.small_zone(zone, owner);
            find(cards).map(|index| cards.remove(index));
        }
    }

    /// Puts a card into the list of the zone that its entry names.
    #[inline]
    pub fn land(&mut self, id: CardId, at_bottom: bool) {
        let PhysicalCard { zone, owner, .. } = self.cards[id];
        match zone {
            Zone::Deck if at_bottom => self.deck.insert(0, id),
            Zone::Deck => self.deck.push(id),
            Zone::Discard => self.discard.push(id),
            _ => self.small_zone(zone, owner).push(id),
        }
    }

    #[inline]
    fn small_zone(&mut self, zone: Zone, owner: Option<Seat>) -> &mut Cards {
        let player = &mut self.players[owner.unwrap_or_default()];
        match zone {
            Zone::Hand => &mut player.hand,
            Zone::Equipment => &mut player.equipment,
            Zone::Judgement => &mut player.judgement,
            Zone::Pile => &mut self.piled,
            Zone::Processing => &mut self.processing,
            Zone::Deck | Zone::Discard | Zone::Outside => &mut self.outside,
        }
    }

    pub fn piled_on(&self, seat: Seat) -> impl Iterator<Item = CardId> {
        self.piled.iter().copied().filter(move |&id| self.cards[id].owner == Some(seat))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dead_are_not_counted_as_steps() {
        let mut board = Board::new(8);
        assert_eq!((board.steps_between(Seat(0), Seat(3)), board.steps_between(Seat(1), Seat(7))), (3, 2));
        board.alive = board.alive.without(Seat(1)).without(Seat(2));
        assert_eq!((board.steps_between(Seat(0), Seat(3)), board.steps_between(Seat(3), Seat(3))), (1, 0));
    }
}
