//! The clauses at the table that would hear a supposed event, and the events and changes to try them on.

use smallvec::SmallVec;

use super::DryRun;
use super::dry::Change;
use crate::game::{Listener, PhysicalCard};
use crate::ids::*;
use crate::program::{ClauseKind, Hook, SkillOrigin};
use crate::value::{Card, Event, Value, Word};
use crate::vocabulary::records::*;
use crate::vocabulary::{Reason, Record, Timing, Zone};

/// A clause that someone has.
#[derive(Debug, Clone, Copy)]
pub struct Listening {
    pub clause: ClauseId,
    pub owner: Seat,
    /// The third argument of its function.
    pub captured: Word,
}

/// Where some cards are supposed to go, and why.
#[derive(Debug, Clone, Copy)]
pub struct Transfer {
    pub zone: Zone,
    pub to: Option<Seat>,
    pub reason: Reason,
    pub by: Option<Seat>,
}

impl DryRun<'_> {
    /// Whether any clause might care for this timing of an event about `subject`.
    #[inline]
    pub fn hears(&self, timing: Timing, subject: Seat) -> bool {
        self.game.listeners.subjects(Hook::Timing(timing)).has(subject)
    }

    /// Those of the wanted clauses of generals and cards that the seat knows to be at the table.
    #[inline]
    pub fn listening(&self, wanted: impl Fn(ClauseId) -> bool) -> impl Iterator<Item = Listening> {
        let listeners = self.game.listeners.all().iter().filter(move |listener| wanted(listener.clause));
        listeners.filter_map(|listener| self.known(listener))
    }

    /// A mode's rules may hang on secrets, and so may what a skill with a secret pick has granted.
    #[inline]
    fn known(&self, listener: &Listener) -> Option<Listening> {
        let (program, owner) = (self.game.program, listener.owner?);
        let skill = program.clauses[listener.clause].skill;
        let is_known = program.skills[skill].origin != SkillOrigin::Mode
            && (listener.veil.post().is_none() || owner == self.seat)
            && !(listener.is_granted() && self.game.keeps_secret(skill, self.seat));
        is_known.then_some(Listening { clause: listener.clause, owner, captured: listener.env.into() })
    }

    /// Whether a clause is in force, and has not used up its limits.
    pub fn is_available(&mut self, Listening { clause, owner, captured }: Listening) -> bool {
        let listener = Listener { env: captured as u32, ..Listener::new(clause, Some(owner)) };
        self.game.works(&listener).unwrap_or(false) && self.game.within_limits(&listener, owner).unwrap_or(false)
    }

    /// The triggers that could fire at a timing, each with who would invoke it and how many times.
    pub fn triggered(&mut self, timing: Timing, event: Event) -> SmallVec<[(Listening, Seat, i32); 4]> {
        let (about, mut found) = (self.game.about(timing, event), SmallVec::new());
        for index in self.game.listeners.range(Hook::Timing(timing)) {
            let listener = self.game.listeners[index];
            let is_trigger = matches!(self.game.program.clauses[listener.clause].kind, ClauseKind::Trigger { .. });
            if !is_trigger || !self.game.concerns(&listener, about) {
                continue;
            }
            let Some(listening) = self.known(&listener) else { continue };
            for actor in self.game.actors(&listener).in_order_from(listening.owner) {
                let game = &mut *self.game;
                if let Ok(Some(times @ 1..)) = game.probe_for(&listener, Some(actor), [event.word(), 0, 0])
                    && game.works(&listener).unwrap_or(false)
                    && game.within_limits(&listener, actor).unwrap_or(false)
                {
                    found.push((listening, actor, i32::from_word(times)));
                }
            }
        }
        found
    }

    /// Those who have a trigger for this timing of an event about `subject`, whatever its conditions.
    pub fn hearers(&self, timing: Timing, subject: Seat) -> Seats {
        let listeners = self.game.listeners.at(Hook::Timing(timing)).iter();
        let concerned = listeners.filter(|listener| listener.focus.covers_subject(Some(subject)));
        concerned.filter_map(|listener| Some(self.known(listener)?.owner)).collect()
    }

    pub fn suppose_granted(&mut self, Listening { clause, owner, captured }: Listening) {
        let env = captured as u32;
        self.undo.push(Change::Granted(clause, env));
        self.game.listeners.add(self.game.program, Listener { env, ..Listener::new(clause, Some(owner)) });
    }

    /// HP stops at its maximum.
    pub fn suppose_hp(&mut self, seat: Seat, change: i32, of_maximum: i32) {
        let player = &mut self.game.board.players[seat];
        self.undo.push(Change::Hp(seat, player.hp, player.max_hp));
        player.max_hp = player.max_hp.saturating_add(of_maximum).max(0);
        player.hp = player.hp.saturating_add(change).min(player.max_hp);
    }

    /// The cards behind one that is being used lie in the processing area.
    pub fn suppose_laid(&mut self, card: Card) {
        for id in self.game.materials(card) {
            let laid = &mut self.game.board.cards[id];
            if laid.owner == Some(self.seat) {
                self.undo.push(Change::Card(id, *laid));
                laid.zone = Zone::Processing;
            }
        }
    }

    /// Puts some card of the guessed deck in a pile, or else in a hand.
    pub fn suppose_one_more(&mut self, seat: Seat, pile: Option<SymbolId>) {
        let board = &mut self.game.board;
        let Some(id) = board.deck.iter().copied().find(|&id| board.cards[id].zone == Zone::Deck) else { return };
        let (card, zone) = (board.cards[id], if pile.is_some() { Zone::Pile } else { Zone::Hand });
        let blank = PhysicalCard::new(card.printed, zone);
        board.cards[id] = PhysicalCard { owner: Some(seat), pile: pile.unwrap_or_default(), ..blank };
        if pile.is_some() { &mut board.piled } else { &mut board.players[seat].hand }.push(id);
        self.undo.extend([Change::Card(id, card), if pile.is_some() { Change::Piled } else { Change::Held(seat) }]);
    }

    /// A move of cards that have been spent, all from one owner.
    pub fn suppose_move(&mut self, cards: &[CardId], Transfer { zone, to, reason, by }: Transfer) -> Event {
        let first = self.game.board.cards[cards.first().copied().unwrap_or_default()];
        let game = &mut *self.game;
        let [from_hand, from_equipment] = [Zone::Hand, Zone::Equipment].map(|zone| {
            game.heap.list(cards.iter().filter(|&&id| game.board.cards[id].zone == zone).map(|&id| Card::live(id)))
        });
        let listed = game.card_list(cards.iter().copied());
        let emptied = !from_hand.is_empty() && first.owner.is_some_and(|owner| self.cards_left(owner) == 0);
        let fields = [
            moving::CARDS.is(listed),
            moving::FROM.is(first.owner),
            moving::ORIGIN.is(first.zone),
            moving::TO.is(to),
            moving::DESTINATION.is(zone),
            moving::REASON.is(reason),
            moving::BY.is(by),
            moving::FROM_HAND.is(from_hand),
            moving::FROM_EQUIPMENT.is(from_equipment),
            moving::EMPTIED_HAND.is(emptied),
        ];
        self.game.heap.create(Record::Move, fields)
    }

    /// For damage that has just been supposed.
    pub fn suppose_nature(&mut self, hurt: Event, nature: SymbolId) {
        self.game.heap.set(hurt, damage::NATURE, nature);
    }

    /// Fills in what is known of damage once it lands.
    pub fn suppose_landed(&mut self, hurt: Event) {
        let (source, target) = (self.game.heap.get(hurt, damage::SOURCE), self.game.heap.get(hurt, damage::TARGET));
        let distance = source.map_or(0, |source| self.distance(source, target));
        self.write(hurt, damage::DISTANCE.0, distance.word());
    }

    /// The card behind damage, if there is one.
    pub fn card_behind(&self, hurt: Event) -> Option<Card> {
        self.game.heap.get(hurt, damage::CARD)
    }

    pub fn suppose_hp_loss(&mut self, player: Seat, amount: i32) -> Event {
        self.game.heap.create(Record::HpLoss, [hp_loss::PLAYER.is(player), hp_loss::AMOUNT.is(amount)])
    }

    pub fn suppose_recovery(&mut self, player: Seat, amount: i32) -> Event {
        self.game.heap.create(Record::Recovery, [recovery::PLAYER.is(player), recovery::AMOUNT.is(amount)])
    }

    /// For a change that has been supposed already.
    pub fn suppose_hp_change(&mut self, player: Seat, change: i32, cause: Option<Event>) -> Event {
        let before = self.game.board.players[player].hp.saturating_sub(change);
        let fields = [
            hp_change::PLAYER.is(player),
            hp_change::BEFORE.is(before),
            hp_change::AMOUNT.is(change),
            hp_change::DAMAGE.is(cause),
        ];
        self.game.heap.create(Record::HpChange, fields)
    }

    pub fn suppose_death(&mut self, player: Seat, cause: Option<Event>) -> Event {
        let killer = cause.and_then(|hurt| self.game.heap.get(hurt, damage::SOURCE));
        self.game.heap.create(Record::Death, [death::PLAYER.is(player), death::KILLER.is(killer)])
    }

    /// The use or the play of a card in answer to something.
    pub fn suppose_answer(&mut self, user: Seat, card: Card, to_use: bool) -> Event {
        if !to_use {
            let fields = [play::USER.is(user), play::CARD.is(card), play::FROM_HAND.is(true)];
            return self.game.heap.create(Record::Play, fields);
        }
        let used = self.suppose_use(user, card, Seats::NONE, false);
        self.game.heap.set(used, using::FROM_HAND, true);
        used
    }

    pub fn suppose_cancelled(&mut self, targeting: Event) {
        self.write(targeting, aim::CANCELLED.0, true.word());
        self.write(targeting, aim::ANSWERABLE.0, false.word());
    }
}
