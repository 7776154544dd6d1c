//! What a bot may know.
//!
//! A bot is handed a [`BotView`], never the game. To think ahead it asks for a [`Guess`]: a copy in which everything
//! hidden from its seat is dealt afresh. It can play that copy on, or read code on one with a [`DryRun`].
//!
//! Invariant: two games that look the same from a seat give the same sight, and for one seed the same guess.

mod dry;
mod guess;
mod happening;
mod listening;
mod recollection;
mod rehearsal;
mod suppose;
mod thread;

pub use dry::{DryRun, Mark, Placed};
pub use guess::{Guess, Stock};
pub use happening::{Bookmark, Happening};
pub use listening::{Listening, Transfer};
pub use recollection::Recollection;
pub use rehearsal::{Rehearsal, TurnOrder};
pub use suppose::{Need, Scene};
pub use thread::{Items, Offer, Stop, Thread};

use crate::game::{Frame, Rng};
use crate::ids::*;
use crate::value::Face;
use crate::vocabulary::records::request;
use crate::vocabulary::{Phase, Record};
use crate::{Game, GeneralView, Program, Question, Side};

/// A borrowed look at a game from one seat. It copies nothing.
#[derive(Clone, Copy)]
pub struct BotView<'a, 'p> {
    game: &'a Game<'p>,
    seat: Seat,
}

/// What everyone can see of one player.
#[derive(Debug, Clone, Copy)]
pub struct Standing {
    pub hp: i32,
    pub max_hp: i32,
    pub armour: i32,
    pub hand_size: i32,
    pub face_down: bool,
    pub chained: bool,
}

impl<'p> Game<'p> {
    pub fn bot_view(&self, seat: Seat) -> BotView<'_, 'p> {
        BotView { game: self, seat }
    }
}

impl<'a, 'p> BotView<'a, 'p> {
    #[inline]
    pub fn seat(self) -> Seat {
        self.seat
    }

    #[inline]
    pub fn program(self) -> &'p Program {
        self.game.program
    }

    #[inline]
    pub fn mode(self) -> ModeId {
        self.game.mode
    }

    /// The question, if it is for this seat.
    #[inline]
    pub fn question(self) -> Option<&'a Question> {
        self.game.question().filter(|question| question.seat == self.seat)
    }

    /// The instruction that is asking this seat, if code is.
    pub fn site(self) -> Option<u32> {
        let Frame::Code { pc, .. } = *self.game.stack.last()? else { return None };
        self.question().map(|_| pc)
    }

    /// The card of its own whose targets this seat is asked for.
    pub fn declared(self) -> Option<Face> {
        self.question().filter(|question| question.on_behalf_of().is_none())?;
        let (heap, event) = (&self.game.heap, self.game.open_events().next_back()?);
        (heap.record(event) == Record::Request).then(|| heap.get(event, request::CARD)?.fixed_face())?
    }

    #[inline]
    pub fn turns(self) -> u32 {
        self.game.turns
    }

    #[inline]
    pub fn players(self) -> usize {
        self.game.board.players.len()
    }

    /// Everyone, dead or alive.
    #[inline]
    pub fn seats(self) -> impl Iterator<Item = Seat> + use<> {
        self.game.seats()
    }

    #[inline]
    pub fn alive(self) -> Seats {
        self.game.board.alive
    }

    /// Whose turn it is or last was.
    #[inline]
    pub fn current(self) -> Seat {
        self.game.board.current
    }

    #[inline]
    pub fn phase(self) -> Option<Phase> {
        self.game.board.phase
    }

    /// The next living player.
    pub fn after(self, seat: Seat) -> Seat {
        self.game.board.in_order_from(self.alive().without(seat), seat).next().unwrap_or(seat)
    }

    #[inline]
    pub fn standing(self, seat: Seat) -> Standing {
        let player = &self.game.board.players[seat];
        Standing {
            hp: player.hp,
            max_hp: player.max_hp,
            armour: player.armour,
            hand_size: player.hand.len() as i32,
            face_down: player.face_down,
            chained: player.chained,
        }
    }

    /// This seat's own hand, with the printed names.
    pub fn hand(self) -> impl Iterator<Item = (CardId, NameId)> {
        let board = &self.game.board;
        board.players[self.seat].hand.iter().map(|&id| (id, board.cards[id].printed.name))
    }

    pub fn equipment(self, seat: Seat) -> impl Iterator<Item = NameId> {
        self.game.board.players[seat].equipment.iter().map(move |&id| self.game.zone_name(id))
    }

    /// The same, with the cards.
    pub fn equipped(self, seat: Seat) -> impl Iterator<Item = (CardId, NameId)> {
        self.game.board.players[seat].equipment.iter().map(move |&id| (id, self.game.zone_name(id)))
    }

    pub fn has_room(self, seat: Seat, slot: Option<SymbolId>) -> bool {
        self.game.worn_in(seat, slot).count() < self.game.capacity(seat, slot)
    }

    pub fn delayed_tricks(self, seat: Seat) -> impl Iterator<Item = NameId> {
        self.game.board.players[seat].judgement.iter().map(move |&id| self.game.zone_name(id))
    }

    /// With those of their equipment.
    pub fn skills(self, seat: Seat) -> impl Iterator<Item = SkillId> {
        self.game.holdings.iter().filter(move |holding| holding.seat == seat).map(|holding| holding.skill)
    }

    /// How many cards lie on their general.
    pub fn piled(self, seat: Seat) -> usize {
        self.game.board.piled_on(seat).count()
    }

    /// The marks that they have, and how many of each.
    pub fn marks(self, seat: Seat) -> impl Iterator<Item = (VariableId, i32)> {
        self.game.marks(seat)
    }

    /// The face of a card that this seat can see.
    pub fn face(self, card: CardId) -> Option<Face> {
        self.game.can_see(self.seat, card).then(|| self.game.board.cards[card].printed)
    }

    /// The main and the deputy, as far as this seat knows them. None for a seat that has one general.
    pub fn generals(self, seat: Seat) -> impl Iterator<Item = GeneralView> {
        self.game.generals_seen(self.seat, seat)
    }

    /// The side that everyone knows them to be on.
    pub fn side(self, seat: Seat) -> Option<Side> {
        self.game.open_side(seat)
    }

    /// The kingdoms of all the generals that the game is played with, each once.
    pub fn kingdoms_dealt(self) -> Vec<SymbolId> {
        let seated = self.seats().flat_map(|seat| self.game.sitter(seat).generals());
        let generals = self.game.heap.iter(self.game.pool).chain(seated);
        let mut kingdoms: Vec<SymbolId> = generals.map(|general| self.program().generals[general].kingdom).collect();
        kingdoms.sort_unstable();
        kingdoms.dedup();
        kingdoms
    }

    /// The side that this seat is on, or would be on by revealing now.
    pub fn eventual_side(self) -> Option<Side> {
        self.side(self.seat).or_else(|| self.game.working_copy().eventual_side(self.seat).ok()?)
    }

    pub fn round(self) -> i32 {
        self.game.board.round
    }

    /// A role that this seat knows.
    #[inline]
    pub fn role(self, seat: Seat) -> Option<SymbolId> {
        let player = &self.game.board.players[seat];
        player.role.filter(|_| player.role_known_to.has(self.seat))
    }

    /// A role that every seat knows.
    #[inline]
    pub fn open_role(self, seat: Seat) -> Option<SymbolId> {
        let player = &self.game.board.players[seat];
        player.role.filter(|_| player.role_known_to.count() as usize >= self.players())
    }

    /// The roles that were dealt, sorted, so that it does not tell who has which.
    pub fn roles_dealt(self) -> Vec<SymbolId> {
        let mut roles: Vec<SymbolId> = self.game.board.players.iter().filter_map(|player| player.role).collect();
        roles.sort_unstable();
        roles
    }
}

/// Seeded chance for a bot's own use. It is the same on every machine.
#[derive(Debug, Clone)]
pub struct Dice(Rng);

impl Dice {
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Rng::new(seed, stream))
    }

    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.below(bound)
    }

    /// A seed for something else.
    #[inline]
    pub fn seed(&mut self) -> u64 {
        self.below(1 << 31) as u64
    }
}
