//! A copy of a game with everything that one seat cannot see dealt afresh.
//!
//! Whatever is hidden is sorted before it is shuffled, so the result does not depend on how it really lay.

use smallvec::SmallVec;

use super::{BotView, DryRun, Recollection};
use crate::Game;
use crate::game::Rng;
use crate::ids::*;
use crate::program::{SkillOrigin, Variable, Visibility};
use crate::value::{Face, List, NONE, Value, Word};
use crate::vocabulary::records::{invocation, request};
use crate::vocabulary::{Base, Record};

pub struct Guess<'p> {
    pub(super) game: Box<Game<'p>>,
    pub(super) seat: Seat,
}

/// How often, in eight, a card that is declared face down is guessed to be what it is said to be.
const HONESTY: usize = 7;

impl<'p> BotView<'_, 'p> {
    pub fn guess(self, seed: u64) -> Guess<'p> {
        self.guess_remembering(seed, &Recollection::default())
    }

    /// The cards that this seat remembers stay what they are.
    pub fn guess_remembering(self, seed: u64, seen: &Recollection) -> Guess<'p> {
        let mut guess = self.copy(seed);
        let game = &mut *guess.game;
        let mut hidden = game.board.deck.clone();
        hidden.retain(|&id| !game.can_see(self.seat, id));
        self.for_hidden_cards_in_play(|id| hidden.extend((!self.remembers(seen, id)).then_some(id)));
        let mut faces: Vec<Face> = hidden.iter().map(|&id| game.board.cards[id].printed).collect();
        faces.sort_unstable_by_key(order_of_faces);
        game.rng.shuffle(&mut faces);
        hidden.into_iter().zip(faces).for_each(|(id, face)| game.board.cards[id].printed = face);
        guess.restyle_declared_cards();
        guess
    }

    /// A quicker guess, to be read and not played on. Hidden cards get their faces from `stock`, in a run that
    /// starts anywhere, so one may be the double of a card in view.
    pub fn sketch(self, seed: u64, stock: &Stock) -> DryRun<'p> {
        let mut guess = self.copy(seed);
        let (real, game) = (&self.game.board, &mut *guess.game);
        let blank = [Face::default()];
        let (cards, faces) = (&mut game.board.cards, if stock.0.is_empty() { &blank } else { &stock.0[..] });
        let (mut run, mut deck) = (faces.get(game.rng.below(stock.0.len()) + 1..).unwrap_or_default(), &real.deck[..]);
        while !deck.is_empty() {
            run = if run.is_empty() { faces } else { run };
            deck.iter().zip(run).for_each(|(&id, &face)| cards[id].printed = face);
            let dealt = deck.len().min(run.len());
            (deck, run) = (&deck[dealt..], &run[dealt..]);
        }
        let mut rest = run.iter().chain(faces.iter().cycle());
        self.for_hidden_cards_in_play(|id| cards[id].printed = rest.next().copied().unwrap_or_default());
        self.game.glimpsed_by(self.seat).for_each(|id| cards[id].printed = real.cards[id].printed);
        let subject = self.game.standing_in_for(self.seat);
        let lent = subject.into_iter().flat_map(|subject| self.game.glimpsed_by(subject));
        lent.filter(|&id| self.game.can_see(self.seat, id)).for_each(|id| cards[id].printed = real.cards[id].printed);
        guess.restyle_declared_cards();
        // A choice that is made for another is read from their seat, with only what this one knows.
        guess.seat = subject.unwrap_or(self.seat);
        DryRun::new(guess)
    }

    /// Those outside the deck. They stay where they are, and only their faces change.
    #[inline]
    fn for_hidden_cards_in_play(self, mut visit: impl FnMut(CardId)) {
        let board = &self.game.board;
        let is_hidden = |&id: &CardId| !self.game.can_see(self.seat, id);
        board.piled.iter().chain(&board.processing).copied().filter(is_hidden).for_each(&mut visit);
        let sees_no_other = self.game.has_no_glimpses() && self.game.standing_in_for(self.seat).is_none();
        for (_, player) in board.players.entries().filter(|&(seat, _)| seat != self.seat) {
            player.hand.iter().copied().filter(|id| sees_no_other || is_hidden(id)).for_each(&mut visit);
        }
    }

    pub fn stock(self) -> Stock {
        let mut faces: Vec<Face> = self.game.board.cards.iter().map(|card| card.printed).collect();
        faces.sort_unstable_by_key(order_of_faces);
        Rng::new(0, 5).shuffle(&mut faces);
        Stock(faces)
    }

    /// With all but the cards dealt afresh.
    fn copy(self, seed: u64) -> Guess<'p> {
        let mut guess = Guess { game: self.game.working_copy(), seat: self.seat };
        let game = &mut *guess.game;
        game.rng = Rng::new(seed, 3);
        game.forget_hidden_generals(self.seat);
        if !game.board.concealed.is_empty() {
            game.redeal_pairs(self.seat, &mut Rng::new(seed, 6));
        }
        guess.deal_roles();
        guess.deal_memories();
        guess
    }
}

/// The faces of all the cards that a game is played with, in an order that says nothing of where they are.
#[derive(Debug, Clone)]
pub struct Stock(Vec<Face>);

impl Stock {
    pub fn faces(&self) -> &[Face] {
        &self.0
    }
}

fn order_of_faces(face: &Face) -> u32 {
    u32::from(face.name.0) << 16 | face.suit.map_or(0, |suit| suit as u32 + 1) << 8 | u32::from(face.rank)
}

impl<'p> Guess<'p> {
    #[inline]
    pub fn bot_view(&self) -> BotView<'_, 'p> {
        self.game.bot_view(self.seat)
    }

    /// Deals the hidden roles again, each seat in turn getting one in proportion to `odds`.
    pub fn lean_roles(&mut self, odds: impl Fn(Seat, SymbolId) -> f32) {
        let (masked, mut roles) = self.hidden_roles();
        for seat in masked {
            let tickets = |&role: &SymbolId| (odds(seat, role).clamp(0.0, 1.0) * 1000.0) as usize + 1;
            let mut drawn = self.game.rng.below(roles.iter().map(tickets).sum());
            let index =
                roles.iter().position(|role| drawn.checked_sub(tickets(role)).map(|rest| drawn = rest).is_none());
            self.give_role(seat, roles.remove(index.unwrap_or(0)));
        }
    }

    /// The copy, to be played on. There is none while the mode's own code is at work, as in a draft or a ballot,
    /// or while another's pick is secret, because what code has in hand cannot be dealt afresh.
    pub fn into_game(self) -> Option<Game<'p>> {
        let game = &self.game;
        let is_a_rule = |event| {
            game.heap.record(event) == Record::Invocation
                && game.program.skills[game.heap.get(event, invocation::SKILL)].origin == SkillOrigin::Mode
        };
        let is_in_a_turn = game.open_events().any(|event| game.heap.record(event) == Record::Turn);
        let is_secret = |event| is_a_rule(event) || game.holds_secret(event, self.seat);
        (is_in_a_turn && !game.open_events().any(is_secret)).then_some(*self.game)
    }

    /// A card that is declared face down has already taken the suit and rank of the hidden card behind it.
    fn restyle_declared_cards(&mut self) {
        if self.game.board.processing.iter().all(|&id| !self.game.board.cards[id].face_down)
            && self.game.spent.is_empty()
        {
            return;
        }
        let game = &mut *self.game;
        let is_request = |&event: &_| game.heap.record(event) == Record::Request;
        for event in game.open_events().filter(is_request).collect::<SmallVec<[_; 4]>>() {
            let Some(card) = game.heap.get(event, request::CARD) else { continue };
            let Some(&id) = game.materials(card).iter().find(|&&id| !game.can_see(self.seat, id)) else { continue };
            let name = card.fixed_face().unwrap_or_default().name;
            let could_be =
                |&other: &CardId| !game.can_see(self.seat, other) && game.board.cards[other].printed.name == name;
            if let Some(other) = game.board.deck.iter().copied().find(could_be)
                && game.rng.below(8) < HONESTY
            {
                let cards = &mut game.board.cards;
                (cards[id].printed, cards[other].printed) = (cards[other].printed, cards[id].printed);
            }
            let restyled = card.with_face(Face { name, ..game.board.cards[id].printed }, card.is_converted());
            game.heap.set(event, request::CARD, Some(restyled));
            game.registers.iter_mut().filter(|word| **word == card.word()).for_each(|word| *word = restyled.word());
        }
    }

    fn hidden_roles(&self) -> (SmallVec<[Seat; 16]>, SmallVec<[SymbolId; 16]>) {
        let (mut seats, mut roles) = (SmallVec::new(), SmallVec::<[SymbolId; 16]>::new());
        for (seat, player) in self.game.board.players.entries() {
            if let Some(role) = player.role.filter(|_| !player.role_known_to.has(self.seat)) {
                seats.push(seat);
                roles.push(role);
            }
        }
        roles.sort_unstable();
        (seats, roles)
    }

    fn deal_roles(&mut self) {
        let (masked, mut roles) = self.hidden_roles();
        self.game.rng.shuffle(&mut roles);
        masked.into_iter().zip(roles).for_each(|(seat, role)| self.give_role(seat, role));
    }

    fn give_role(&mut self, seat: Seat, role: SymbolId) {
        let game = &mut *self.game;
        let player = &mut game.board.players[seat];
        (player.role, player.role_known_to) = (Some(role), Seats::only(seat));
        if game.program.modes[game.mode].lord == Some(role) {
            game.board.lord = Some(seat);
        }
    }

    /// Others' secret generals are drawn again. Whatever else they remember out of sight is forgotten.
    fn deal_memories(&mut self) {
        let program = self.game.program;
        let mut with_generals = SmallVec::<[(Seat, VariableId); 4]>::new();
        let is_hidden = |&(id, seat): &(VariableId, Seat)| seat != self.seat && is_private(&program.variables[id]);
        let mut hidden: SmallVec<[_; 8]> = self.game.stored_variables().filter(is_hidden).collect();
        hidden.sort_unstable();
        for (id, seat) in hidden {
            let ty = program.variables[id].ty;
            let blank = if ty.optional { NONE } else { 0 };
            if ty.base == Base::General && self.game.load(seat, id) != blank {
                with_generals.push((seat, id));
            } else {
                self.game.write_variable(seat, id, blank);
            }
        }
        if !with_generals.is_empty() {
            self.deal_generals(&with_generals);
        }
    }

    fn deal_generals(&mut self, memories: &[(Seat, VariableId)]) {
        let game = &mut *self.game;
        let held = |game: &Game, seat, id: VariableId| -> SmallVec<[Word; 16]> {
            match game.load(seat, id) {
                NONE => SmallVec::new(),
                list if game.program.variables[id].ty.list => game.heap.items(List::from_word(list)),
                one => SmallVec::from_slice(&[one]),
            }
        };
        let mut unseen: Vec<Word> = memories.iter().flat_map(|&(seat, id)| held(game, seat, id)).collect();
        let of_generals = game.program.variables.entries().filter(|(_, variable)| variable.ty.base == Base::General);
        for (id, variable) in of_generals {
            for seat in game.seats().filter(|&seat| seat == self.seat || !is_private(variable)) {
                let shown = held(game, seat, id);
                unseen.retain(|general| !shown.contains(general));
            }
        }
        unseen.retain(|&general| game.board.players.iter().all(|player| player.general.word() != general));
        unseen.extend(game.heap.iter(game.pool).map(GeneralId::word));
        unseen.sort_unstable();
        unseen.dedup();
        game.rng.shuffle(&mut unseen);

        let pool = unseen.iter().rev().take(game.pool.len as usize).map(|&word| GeneralId::from_word(word));
        game.pool = game.heap.list(pool);
        let mut drawn = unseen.iter().copied().cycle();
        for &(seat, id) in memories {
            let count = held(game, seat, id).len();
            let value = if game.program.variables[id].ty.list {
                game.heap.list(drawn.by_ref().take(count)).word()
            } else {
                drawn.next().unwrap_or(0)
            };
            game.write_variable(seat, id, value);
        }
    }
}

/// The count behind a limit follows from public play.
fn is_private(variable: &Variable) -> bool {
    !variable.mark && variable.visibility != Visibility::Everyone && variable.limit_of.is_none()
}
