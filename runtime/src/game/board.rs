//! The table: the players, and where each card is.
//!
//! Invariant: every card is in exactly one zone's list, and its own entry says which.

use std::collections::BTreeSet;
use std::sync::Arc;

use smallvec::SmallVec;

use super::hiding::Hidden;
use super::pairs::Pair;
use crate::ids::*;
use crate::value::{Event, Face};
use crate::vocabulary::{Gender, Phase, Reason, Zone};

pub(crate) type Cards = SmallVec<[CardId; 12]>;

const USUAL_DECK: usize = 256;

#[derive(Debug, Clone)]
pub(crate) struct Board {
    pub players: Table<Seat, Player>,
    pub alive: Seats,
    /// Dead for now, but able to draw cards.
    pub resting: Seats,
    /// Those who have ever come back to life.
    pub revived: Seats,
    /// Those at 0 HP or less whom a skill keeps from dying.
    pub reprieved: Seats,
    /// The living who have two generals, and one or both of them hidden.
    pub concealed: Seats,
    /// The players in the order in which they sit, once any have changed places.
    pub seating: Option<Arc<[Seat]>>,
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
    /// The cards that stand for generals, in the order of their ids.
    pub generals_as_cards: Vec<(CardId, GeneralId)>,
}

#[derive(Debug)]
pub(crate) struct Player {
    pub general: Option<GeneralId>,
    pub hidden: Option<Arc<Hidden>>,
    /// With this, `general` is the first of the two that is face up.
    pub pair: Option<Arc<Pair>>,
    pub kingdom: SymbolId,
    pub gender: Gender,
    pub role: Option<SymbolId>,
    pub role_known_to: Seats,
    pub hp: i32,
    pub max_hp: i32,
    pub armour: i32,
    /// When they last came back to life.
    pub entered: Event,
    pub abolished_slots: SmallVec<[SymbolId; 8]>,
    /// One entry for each slot beyond the first of its kind.
    pub extra_slots: Vec<SymbolId>,
    pub judgement_abolished: bool,
    /// Dying can nest.
    pub dying: u16,
    pub face_down: bool,
    pub chained: bool,
    pub hand: Cards,
    pub equipment: Cards,
    pub judgement: Cards,
}

/// A derived one would copy each card on its own.
impl Clone for Player {
    #[inline]
    fn clone(&self) -> Self {
        fn copy<A: smallvec::Array<Item: Copy>>(items: &SmallVec<A>) -> SmallVec<A> {
            if items.is_empty() { SmallVec::new() } else { SmallVec::from_slice(items) }
        }
        Self {
            hidden: self.hidden.clone(),
            pair: self.pair.clone(),
            abolished_slots: copy(&self.abolished_slots),
            extra_slots: self.extra_slots.clone(),
            hand: copy(&self.hand),
            equipment: copy(&self.equipment),
            judgement: copy(&self.judgement),
            ..*self
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct PhysicalCard {
    pub printed: Face,
    pub zone: Zone,
    /// In the processing area, the one who used, played or judged it.
    pub owner: Option<Seat>,
    pub pile: SymbolId,
    /// In the processing area, or while it is being cleared away, the event that discards it on finishing.
    pub holder: Event,
    /// Why it came to where it is.
    pub reason: Reason,
    /// The name that it was converted to, while in a judgement or equipment zone.
    pub as_name: Option<NameId>,
    pub face_down: bool,
}

impl PhysicalCard {
    #[inline(always)]
    pub fn new(printed: Face, zone: Zone) -> Self {
        let (pile, holder, reason) = (SymbolId(0), Event::GAME, Reason::Put);
        Self { printed, zone, owner: None, pile, holder, reason, as_name: None, face_down: false }
    }
}

impl Board {
    pub fn new(seats: usize) -> Self {
        let player = Player {
            general: None,
            hidden: None,
            pair: None,
            kingdom: SymbolId(0),
            gender: Gender::Male,
            role: None,
            role_known_to: Seats::NONE,
            hp: 4,
            max_hp: 4,
            armour: 0,
            entered: Event::GAME,
            abolished_slots: SmallVec::new(),
            extra_slots: Vec::new(),
            judgement_abolished: false,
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
            resting: Seats::NONE,
            revived: Seats::NONE,
            reprieved: Seats::NONE,
            concealed: Seats::NONE,
            seating: None,
            lord: None,
            current: Seat(0),
            in_turn: false,
            phase: None,
            round: 0,
            cards: Table::default(),
            deck: Vec::with_capacity(USUAL_DECK),
            discard: Vec::with_capacity(USUAL_DECK),
            processing: Cards::new(),
            piled: Cards::new(),
            outside: Cards::new(),
            reshuffles: 0,
            generals_as_cards: Vec::new(),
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

    #[inline]
    pub fn add_card(&mut self, card: PhysicalCard) -> CardId {
        let id = self.cards.add(card);
        self.land(id, false);
        id
    }

    /// Takes a card out of its zone's list. It must be landed again before anything else looks at the board.
    #[inline(always)]
    pub fn lift(&mut self, id: CardId) {
        let PhysicalCard { zone, owner, .. } = self.cards[id];
        self.lift_from(id, zone, owner);
    }

    /// The same, for a caller that knows where it is.
    #[inline(always)]
    pub fn lift_from(&mut self, id: CardId, zone: Zone, owner: Option<Seat>) {
        // Most often it is the last, and nothing has to close up.
        macro_rules! take_from {
            ($cards:expr) => {
                match $cards.iter().rposition(|&card| card == id) {
                    Some(index) if index + 1 == $cards.len() => $cards.pop(),
                    found => found.map(|index| $cards.remove(index)),
                }
            };
        }
        if let Zone::Deck | Zone::Discard = zone {
            let stack = if zone == Zone::Deck { &mut self.deck } else { &mut self.discard };
            take_from!(stack);
        } else {
            let cards = self.small_zone(zone, owner);
            take_from!(cards);
        }
    }

    /// Puts a card into the list of the zone that its entry names.
    #[inline(always)]
    pub fn land(&mut self, id: CardId, at_bottom: bool) {
        let PhysicalCard { zone, owner, .. } = self.cards[id];
        self.land_in(id, zone, owner, at_bottom);
    }

    /// The same, for a caller that knows which that is to be.
    #[inline(always)]
    pub fn land_in(&mut self, id: CardId, zone: Zone, owner: Option<Seat>, at_bottom: bool) {
        match zone {
            Zone::Deck if at_bottom => self.deck.insert(0, id),
            Zone::Deck => self.deck.push(id),
            Zone::Discard => self.discard.push(id),
            _ => self.small_zone(zone, owner).push(id),
        }
    }

    /// Has cards of one zone trade places until they lie in this order. The deck's is from the top.
    pub fn arrange(&mut self, cards: &[CardId]) {
        let Some(&PhysicalCard { zone, owner, .. }) = cards.first().map(|&id| &self.cards[id]) else { return };
        let list = match zone {
            Zone::Deck => &mut self.deck[..],
            Zone::Discard => &mut self.discard[..],
            _ => &mut self.small_zone(zone, owner)[..],
        };
        let members: BTreeSet<CardId> = cards.iter().copied().collect();
        let mut places: Vec<&mut CardId> = list.iter_mut().filter(|id| members.contains(id)).collect();
        if zone == Zone::Deck {
            places.reverse();
        }
        places.into_iter().zip(cards).for_each(|(place, &id)| *place = id);
    }

    #[inline(always)]
    fn small_zone(&mut self, zone: Zone, owner: Option<Seat>) -> &mut Cards {
        let owner = owner.unwrap_or_default();
        match zone {
            Zone::Hand => &mut self.players[owner].hand,
            Zone::Equipment => &mut self.players[owner].equipment,
            Zone::Judgement => &mut self.players[owner].judgement,
            Zone::Pile => &mut self.piled,
            Zone::Processing => &mut self.processing,
            Zone::Deck | Zone::Discard | Zone::Outside => &mut self.outside,
        }
    }

    pub fn general_behind(&self, id: CardId) -> Option<GeneralId> {
        let index = self.generals_as_cards.binary_search_by_key(&id, |&(card, _)| card).ok()?;
        Some(self.generals_as_cards[index].1)
    }

    pub fn piled_on(&self, seat: Seat) -> impl Iterator<Item = CardId> {
        self.piled.iter().copied().filter(move |&id| self.cards[id].owner == Some(seat))
    }
}
