//! What can be remembered of other people's hands, read from the history.
//!
//! It says only who has seen which card, so all the seats of a game share one. A face is told to those alone.

use smallvec::SmallVec;

use super::BotView;
use crate::Game;
use crate::ids::*;
use crate::value::{Card, Event, List};
use crate::vocabulary::records::{aim, damage, glimpse, moving};
use crate::vocabulary::{Record, Zone};

const READ: [Record; 3] = [Record::Move, Record::Glimpse, Record::Damage];

#[derive(Debug, Clone, Default)]
pub struct Recollection {
    last_read: [Event; READ.len()],
    /// By card.
    cards: Vec<Sighting>,
    /// The last glimpse, if nothing has moved since.
    glimpse: Option<Event>,
    /// The card that each seat last let hurt them, and how many they have gained since.
    unanswered: [Option<(NameId, i32)>; MAX_SEATS],
}

#[derive(Debug, Clone, Copy, Default)]
struct Sighting {
    /// Those who know that it is where it is.
    witnesses: Seats,
    hand: Option<Seat>,
}

impl BotView<'_, '_> {
    /// Catches up with the game.
    pub fn recollect(self, seen: &mut Recollection) {
        let game = self.game;
        let mut unread = SmallVec::<[Event; 32]>::new();
        for (record, last_read) in READ.into_iter().zip(&mut seen.last_read) {
            let start = unread.len();
            unread.extend(game.heap.history(record, Event::GAME).take_while(|event| event != last_read));
            *last_read = unread.get(start).copied().unwrap_or(*last_read);
        }
        unread.sort_unstable();
        seen.cards.resize(game.board.cards.len(), Sighting::default());
        for event in unread {
            match game.heap.record(event) {
                Record::Move => seen.note_move(game, event),
                Record::Glimpse => seen.note_glimpse(game, event),
                _ => seen.note_damage(game, event),
            }
        }
    }

    /// Whether this seat knows a card to be in the hand that it is in.
    #[inline]
    pub fn remembers(self, seen: &Recollection, card: CardId) -> bool {
        let place = &self.game.board.cards[card];
        seen.cards.get(card.index()).is_some_and(|sighting| {
            sighting.witnesses.has(self.seat) && place.zone == Zone::Hand && sighting.hand == place.owner
        })
    }

    /// The names of the cards that this seat knows another to hold.
    pub fn remembered(self, seen: &Recollection, holder: Seat) -> impl Iterator<Item = NameId> {
        let board = &self.game.board;
        let known = board.players[holder].hand.iter().filter(move |&&id| self.remembers(seen, id));
        known.map(|&id| board.cards[id].printed.name)
    }
}

impl Recollection {
    /// The card that they last could have answered and did not, and how many cards they have gained since.
    pub fn unanswered(&self, seat: Seat) -> Option<(NameId, i32)> {
        self.unanswered[seat.index() % MAX_SEATS]
    }

    fn note_move(&mut self, game: &Game, event: Event) {
        let fields = game.heap.fields(event);
        let (cards, from, to) = (fields.get(moving::CARDS), fields.get(moving::FROM), fields.get(moving::TO));
        let (origin, destination) = (fields.get(moving::ORIGIN), fields.get(moving::DESTINATION));
        let is_open = matches!(destination, Zone::Equipment | Zone::Judgement | Zone::Discard | Zone::Processing)
            && !fields.get(moving::FACE_DOWN);
        let (from_hand, hand) = (fields.get(moving::FROM_HAND), to.filter(|_| destination == Zone::Hand));
        let parties: Seats = from.into_iter().chain(hand).collect();
        let just_seen = self.glimpse.take().map(|seen| game.heap.fields(seen));
        if !is_open && !from_hand.is_empty() && !fields.get(moving::EMPTIED_HAND) {
            // Others cannot tell which cards have left, unless they have just been shown these very ones.
            let shown = just_seen.filter(|seen| ids(game, seen.get(glimpse::CARDS)).eq(ids(game, from_hand)));
            let informed = parties.or(shown.map_or(Seats::NONE, |seen| seen.get(glimpse::VIEWERS)));
            for sighting in self.cards.iter_mut().filter(|sighting| sighting.hand == from) {
                sighting.witnesses = sighting.witnesses.and(informed);
            }
        }
        for id in ids(game, cards) {
            let Some(sighting) = self.cards.get_mut(id.index()) else { continue };
            let was_in_hand = ids(game, from_hand).any(|other| other == id);
            let witnesses = match origin {
                _ if is_open => Seats::ALL,
                _ if hand.is_none() => Seats::NONE,
                _ if was_in_hand => sighting.witnesses.or(parties),
                Zone::Equipment | Zone::Judgement => Seats::ALL,
                Zone::Processing | Zone::Discard => sighting.witnesses,
                _ => Seats::NONE,
            };
            *sighting = Sighting { witnesses, hand };
        }
        if let Some((_, gained)) = hand.and_then(|to| self.unanswered[to.index() % MAX_SEATS].as_mut()) {
            *gained = gained.saturating_add(cards.len as i32);
        }
    }

    fn note_glimpse(&mut self, game: &Game, event: Event) {
        let viewers = game.heap.get(event, glimpse::VIEWERS);
        for id in ids(game, game.heap.get(event, glimpse::CARDS)) {
            match self.cards.get_mut(id.index()) {
                Some(sighting) if viewers.is_empty() => sighting.witnesses = Seats::NONE,
                Some(sighting) if sighting.hand.is_some() => sighting.witnesses = sighting.witnesses.or(viewers),
                _ => {}
            }
        }
        self.glimpse = Some(event);
    }

    fn note_damage(&mut self, game: &Game, event: Event) {
        let Some(targeting) = game.heap.get(event, damage::AIM) else { return };
        if let super::Happening::Targeting { card, target, responses: Some(1), .. } = game.happening(targeting)
            && game.heap.get(targeting, aim::EFFECTIVE)
        {
            self.unanswered[target.index() % MAX_SEATS] = Some((card, 0));
        }
    }
}

fn ids(game: &Game, cards: List<Card>) -> impl Iterator<Item = CardId> {
    game.heap.iter(cards).filter_map(Card::id)
}
