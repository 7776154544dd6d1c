//! A guess whose code is read and not performed, and in which the little that is written can be taken back.

use smallvec::SmallVec;

use super::{BotView, Guess, Happening, Items};
use crate::game::{Aiming, PhysicalCard, Posts, Reliance};
use crate::ids::*;
use crate::natives::NATIVES;
use crate::program::{ClauseKind, Hook, Names, Post};
use crate::value::{Card, Event, Face, List, NONE, Value, Word};
use crate::vocabulary::{Base, Query, Zone};
use crate::{Answer, Game};

/// The jumps, calls and stops allowed in one dry run. After them every thread ends at once.
const STEPS: u32 = 60_000;

pub struct DryRun<'p> {
    pub(super) game: Box<Game<'p>>,
    pub(super) seat: Seat,
    pub(super) steps_left: u32,
    /// Those of the game when it was copied.
    steps_before: u64,
    /// The cards that the code is supposed to have turned up.
    revealed: Option<Word>,
    /// Those that it is supposed to have moved.
    departed: SmallVec<[CardId; 12]>,
    pub(super) undo: SmallVec<[Change; 8]>,
}

#[derive(Clone, Copy)]
pub(super) enum Change {
    Heap(u32, Word),
    Variable(Seat, VariableId, Word),
    /// With the maximum.
    Hp(Seat, i32, i32),
    Card(CardId, PhysicalCard),
    /// A card was added to the end of a hand, or of the piles.
    Held(Seat),
    Piled,
    Granted(ClauseId, u32),
}

/// A state that a dry run can go back to.
#[derive(Clone, Copy)]
pub struct Mark {
    heap: u32,
    spent: usize,
    departed: usize,
    undo: usize,
    revealed: Option<Word>,
}

/// A physical card, and where it is.
#[derive(Debug, Clone, Copy)]
pub struct Placed {
    /// Absent if the seat cannot see it.
    pub face: Option<Face>,
    pub zone: Zone,
    pub owner: Option<Seat>,
}

impl<'p> DryRun<'p> {
    #[inline]
    pub(super) fn new(Guess { game, seat }: Guess<'p>) -> Self {
        let (departed, undo) = Default::default();
        Self { steps_before: game.steps(), game, seat, steps_left: STEPS, revealed: None, departed, undo }
    }

    #[inline]
    pub fn bot_view(&self) -> BotView<'_, 'p> {
        self.game.bot_view(self.seat)
    }

    /// How much code has been read so far.
    pub fn steps(&self) -> u32 {
        STEPS - self.steps_left
    }

    /// That, and the steps of the built-ins and modifiers that it ran.
    pub fn cost(&self) -> u64 {
        u64::from(self.steps()) + self.game.steps().saturating_sub(self.steps_before)
    }

    #[inline]
    pub fn mark(&self) -> Mark {
        Mark {
            heap: self.game.heap.len(),
            spent: self.game.spent.len(),
            departed: self.departed.len(),
            undo: self.undo.len(),
            revealed: self.revealed,
        }
    }

    #[inline]
    pub fn rewind(&mut self, mark: Mark) {
        if self.undo.len() > mark.undo {
            self.undo_back_to(mark.undo);
        }
        self.game.heap.truncate(mark.heap);
        self.game.spent.truncate(mark.spent);
        self.departed.truncate(mark.departed);
        self.revealed = mark.revealed;
    }

    fn undo_back_to(&mut self, length: usize) {
        while self.undo.len() > length {
            match self.undo.pop() {
                Some(Change::Heap(address, word)) => self.game.heap.write(address, word),
                Some(Change::Variable(seat, variable, word)) => self.game.write_variable(seat, variable, word),
                Some(Change::Hp(seat, hp, max_hp)) => {
                    let player = &mut self.game.board.players[seat];
                    (player.hp, player.max_hp) = (hp, max_hp);
                }
                Some(Change::Card(id, card)) => self.game.board.cards[id] = card,
                Some(Change::Held(seat)) => _ = self.game.board.players[seat].hand.pop(),
                Some(Change::Piled) => _ = self.game.board.piled.pop(),
                Some(Change::Granted(clause, env)) => {
                    let program = self.game.program;
                    self.game.listeners.remove_where(program, |other| (other.clause, other.env) == (clause, env));
                }
                None => {}
            }
        }
    }

    /// Runs a pure built-in.
    #[inline]
    pub(super) fn read(&mut self, native: u16, arguments: &[Word]) -> Option<Word> {
        let (native, first) = (&NATIVES[usize::from(native)], self.game.top as usize);
        if self.revealed.is_some() && native.name == "revealed" {
            return self.revealed;
        }
        let registers = &mut self.game.registers;
        if registers.len() < first + native.arity {
            registers.resize(first + native.arity, 0);
        }
        registers[first..]
            .iter_mut()
            .zip(arguments.get(..native.arity)?)
            .for_each(|(register, &word)| *register = word);
        (native.run)(&mut self.game, first).ok()
    }

    pub fn write(&mut self, event: Event, field: u16, value: Word) {
        self.undo.push(Change::Heap(event.0.wrapping_add(1 + u32::from(field)), self.game.heap.raw(event, field)));
        self.game.heap.set_raw(event, field, value);
    }

    pub fn prevent(&mut self, event: Event) {
        self.undo.push(Change::Heap(event.0, self.game.heap.read(event.0)));
        self.game.heap.prevent(event);
    }

    pub fn load(&self, seat: Seat, variable: VariableId) -> Word {
        self.game.load(seat, variable)
    }

    /// Gives what it held before.
    pub fn store(&mut self, seat: Seat, variable: VariableId, value: Word) -> Word {
        let before = self.game.load(seat, variable);
        self.undo.push(Change::Variable(seat, variable, before));
        self.game.write_variable(seat, variable, value);
        before
    }

    /// From now on the card is missing from its owner's hand or equipment.
    #[inline]
    pub fn spend(&mut self, card: CardId) {
        self.game.spent.push(card);
    }

    /// Spends a card that is supposed to move. False if it has moved already.
    #[inline]
    pub fn depart(&mut self, card: CardId) -> bool {
        let is_first = !self.departed.contains(&card);
        self.departed.push(card);
        self.spend(card);
        is_first
    }

    #[inline]
    pub fn has_departed(&self, card: CardId) -> bool {
        self.departed.contains(&card)
    }

    #[inline]
    pub fn is_spent(&self, card: CardId) -> bool {
        self.game.spent.contains(&card)
    }

    /// Puts spent cards back for a while. Hand the result to [`Self::spend_again`].
    pub fn unspend(&mut self, cards: &[CardId]) -> SmallVec<[CardId; 12]> {
        let spent = SmallVec::from_slice(&self.game.spent);
        self.game.spent.retain(|id| !cards.contains(id));
        spent
    }

    pub fn spend_again(&mut self, spent: SmallVec<[CardId; 12]>) {
        self.game.spent = spent;
    }

    /// How many cards of a hand have not been spent.
    pub fn cards_left(&self, seat: Seat) -> usize {
        self.game.board.players[seat].hand.iter().filter(|id| !self.game.spent.contains(id)).count()
    }

    /// The pile that a card on a general lies in.
    pub fn pile_of(&self, card: CardId) -> SymbolId {
        self.game.board.cards[card].pile
    }

    pub fn reveal(&mut self, cards: Word) {
        self.revealed = Some(cards);
    }

    /// `None` once the event is prevented.
    #[inline]
    pub fn happening(&self, event: Event) -> Option<Happening> {
        (!self.game.heap.is_prevented(event)).then(|| self.game.happening(event))
    }

    /// Whether the event has begun in the real game, and not ended.
    pub fn is_open(&self, event: Event) -> bool {
        self.game.open_events().any(|open| open == event)
    }

    #[inline]
    pub fn items(&self, list: Word) -> Items {
        if list == NONE { Items::new() } else { self.game.heap.items(List::from_word(list)) }
    }

    #[inline]
    pub fn list(&mut self, items: &[Word]) -> Word {
        self.game.heap.list(items.iter().copied()).word()
    }

    /// The top or bottom cards of the guessed deck, as a list.
    pub fn deck_cards(&mut self, count: i32, bottom: bool) -> Word {
        let board = &self.game.board;
        let (stock, count) = (board.discard.iter().chain(&board.deck).map(|&id| Card::live(id)), count.max(0) as usize);
        let heap = &mut self.game.heap;
        if bottom { heap.list(stock.take(count)) } else { heap.list(stock.rev().take(count)) }.word()
    }

    #[inline]
    pub fn materials(&self, card: Card) -> SmallVec<[CardId; 12]> {
        self.game.materials(card)
    }

    #[inline]
    pub fn placed(&self, id: CardId) -> Placed {
        let card = &self.game.board.cards[id];
        let face = self.game.can_see(self.seat, id).then(|| Face { name: self.game.zone_name(id), ..card.printed });
        Placed { face, zone: card.zone, owner: card.owner }
    }

    /// The card that an item of an [`Offer`](super::Offer) of cards is.
    #[inline]
    pub fn card_of_item(&self, item: Word) -> CardId {
        Card::from_word(item).id().unwrap_or_default()
    }

    /// The zone that a card is in, and whose.
    #[inline]
    pub fn place(&self, id: CardId) -> (Zone, Option<Seat>) {
        let card = &self.game.board.cards[id];
        (card.zone, card.owner)
    }

    /// The answer by which the seat would pick an item.
    pub fn answer_for(&self, kind: Base, item: Word) -> Answer {
        match (kind, Card::from_word(item).id()) {
            (Base::Card, Some(id)) if self.can_see(self.seat, id) => Answer::Card(id),
            (Base::Card, Some(id)) => Answer::Unseen { owner: self.place(id).1, zone: self.place(id).0 },
            (Base::Player, _) => Answer::Seat(Seat::from_word(item)),
            _ => Answer::Value(item),
        }
    }

    #[inline]
    pub fn can_see(&self, viewer: Seat, card: CardId) -> bool {
        self.game.can_see(viewer, card)
    }

    /// The card as it would be used, and its looks.
    #[inline]
    pub fn fixed(&mut self, card: Card) -> (Card, Face) {
        let card = self.game.fix(card).unwrap_or(card);
        (card, card.fixed_face().unwrap_or_default())
    }

    pub fn hand_limit(&mut self, seat: Seat) -> i32 {
        self.game.hand_limit(seat).unwrap_or(0)
    }

    pub fn attack_range(&mut self, seat: Seat) -> i32 {
        self.game.attack_range(seat).unwrap_or(1)
    }

    pub fn distance(&mut self, from: Seat, to: Seat) -> i32 {
        self.game.distance(from, to).unwrap_or(1)
    }

    pub fn legal_targets(&mut self, user: Seat, card: Card, any_distance: bool, counted: bool) -> Seats {
        self.game.legal_targets(Aiming { user, card, any_distance, counted }).unwrap_or_default()
    }

    /// Whether the card could be aimed at this one, whatever its limit.
    pub fn can_target(&mut self, user: Seat, card: Card, target: Seat) -> bool {
        self.game.can_target(Aiming { user, card, any_distance: false, counted: false }, target).unwrap_or(false)
    }

    /// Whom a use on `target` could name along with them.
    pub fn nameable(&mut self, user: Seat, card: Card, target: Seat) -> Seats {
        self.game.nameable(user, card, target, i32::MAX).unwrap_or_default()
    }

    /// Whether a skill keeps the card from having an effect on `target`.
    #[inline]
    pub fn is_immune(&mut self, target: Seat, card: Card, user: Seat) -> bool {
        self.game.forbids(Query::Effect, [target.word(), card.word(), user.word()]).unwrap_or(false)
    }

    /// Whether some skill of theirs might stand in for a card of this name.
    pub fn might_conjure(&self, seat: Seat, name: NameId) -> bool {
        let (program, listeners) = (self.game.program, &self.game.listeners);
        self.game.needs_heard().has(seat)
            || listeners.at(Hook::Conversion).iter().any(|listener| {
                listener.owner == Some(seat)
                    && program.clauses[listener.clause].kind == ClauseKind::Conversion(Names::One(name))
            })
    }

    /// Supposes that the seat is invoking a clause, and gives the hidden general that this would reveal.
    pub fn suppose_invoking(&mut self, clause: ClauseId, owner: Option<Seat>) -> Option<Post> {
        if !self.game.board.concealed.has(self.seat) {
            return None;
        }
        let post = self.game.post_behind(clause, owner).filter(|_| owner == Some(self.seat));
        let plain = || Reliance::new(self.seat, Posts::NONE, Posts::NONE);
        self.game.reliance.get_or_insert_with(plain).invoked = Posts::of(post);
        post
    }

    pub fn is_invoking_hidden(&self) -> bool {
        self.game.is_about_to_reveal(self.seat)
    }

    /// Takes that back.
    pub fn suppose_nothing_invoked(&mut self) {
        self.game.reliance.iter_mut().for_each(|reliance| reliance.invoked = Posts::NONE);
    }

    /// The side that the seat is on, or would be on by revealing now.
    pub fn eventual_side(&mut self) -> Option<crate::Side> {
        self.game.eventual_side(self.seat).ok()?
    }

    /// The values that a clause at the table captured when it was granted, as its function takes them.
    pub fn captured_by(&self, clause: ClauseId, owner: Option<Seat>) -> Word {
        let mut listeners = self.game.listeners.at(self.game.program.clauses[clause].hook).iter();
        let listener = listeners.find(|listener| (listener.clause, listener.owner) == (clause, owner));
        listener.map_or(0, |listener| listener.env.into())
    }
}
