//! One seat's log: the trace, less whatever that seat does not know.
//!
//! A hidden card is counted and not named. A fact that is secret as a whole leaves no line and no gap. The match in
//! `is_known` lists every fact, so that a new one has to be judged.

use super::names::say;
use super::outline::{Line, Outline, Shape};
use super::{Fact, Gist, Names, PostChange};
use crate::game::Game;
use crate::ids::*;
use crate::program::Visibility;
use crate::value::{Card, Event};
use crate::vocabulary::records::{death, invocation, moving};
use crate::vocabulary::{Base, Record, Zone};

#[derive(Debug, Clone)]
pub(super) struct Log {
    pub seat: Seat,
    pub lines: Vec<Line>,
    /// Whether it had lines that have been taken away.
    pub has_begun: bool,
    outline: Outline,
    /// Whether the seat could see each card at the last fact. A move is told after it is made, which is too late to ask.
    saw: Vec<bool>,
    /// Each role as the log last gave it.
    roles: Vec<Option<SymbolId>>,
}

impl Log {
    pub fn new(seat: Seat) -> Self {
        Self {
            seat,
            lines: Vec::new(),
            has_begun: false,
            outline: Outline::default(),
            saw: Vec::new(),
            roles: vec![None; MAX_SEATS],
        }
    }

    pub fn note(&mut self, names: Names, fact: Fact) {
        let game = names.game;
        let fact = match fact {
            Fact::Invocation(event) if game.hides_targets(event, self.seat) => Fact::VeiledInvocation(event),
            Fact::Post { seat, post, change: PostChange::Seen { by, .. } } => {
                let named = game.half(seat, post).is_some_and(|half| game.is_among(self.seat, half.known_to));
                Fact::Post { seat, post, change: PostChange::Seen { by, named } }
            }
            _ => fact,
        };
        self.outline.close_finished(game);
        self.learn_roles(names, fact);
        let mut cards = game.physical(fact.private_cards(game));
        let (all, moved) = (cards.clone(), if let Fact::Move(part) = fact { Some(part) } else { None });
        cards.retain(|id| game.can_see(self.seat, *id) || moved.is_some_and(|part| self.saw_leave(game, part, *id)));
        let hidden = if let Fact::Tagged { .. } = fact { 0 } else { all.len() - cards.len() };
        if self.is_known(game, fact, !cards.is_empty()) {
            let named = Some(names.cards_of(fact, &cards)).filter(|named| !named.is_empty());
            let counted = match hidden {
                0 => None,
                1 => Some(say!(names, "1 card", "1张牌")),
                _ => Some(say!(names, "{hidden} cards", "{hidden}张牌")),
            };
            let cards = names.lang.join(named.into_iter().chain(counted));
            if let Some((text, shape)) = names.word(fact, &cards, self.lines.is_empty() && !self.has_begun) {
                self.outline.add((text, names.gist(fact)), shape, &mut self.lines);
            }
        }
        self.saw.resize(game.board.cards.len(), false);
        // The other parts of the same move are still to be told.
        let looked_at = if moved.is_some() { all.to_vec() } else { game.board.cards.ids().collect() };
        looked_at.into_iter().for_each(|id| self.saw[id.index()] = game.can_see(self.seat, id));
    }

    /// A glimpse of a hand or of the deck may have ended since the last fact, so only the mover is trusted with it.
    fn saw_leave(&self, game: &Game, part: Event, id: CardId) -> bool {
        let is = |field| game.heap.get(part, field) == Some(self.seat);
        let from_hand = game.heap.iter(game.heap.get(part, moving::FROM_HAND)).any(|card| card == Card::live(id));
        let was_glimpse = from_hand || game.heap.get(part, moving::ORIGIN) == Zone::Deck;
        is(moving::FROM) || self.saw.get(id.index()) == Some(&true) && (!was_glimpse || is(moving::BY))
    }

    /// Roles are revealed without a fact, so the log looks for itself.
    fn learn_roles(&mut self, names: Names, fact: Fact) {
        for (seat, player) in names.game.board.players.entries() {
            let role = player.role.filter(|_| names.game.is_among(self.seat, player.role_known_to));
            let is_news = role.is_some() && std::mem::replace(&mut self.roles[seat.index()], role) != role;
            let is_dying_word = matches!(fact, Fact::Death(event) if names.get(event, death::PLAYER) == seat);
            if let Some(text) = (is_news && !is_dying_word).then(|| names.state(Fact::Role(seat))).flatten() {
                self.outline.add((text, Gist::Identity), Shape::Plain, &mut self.lines);
            }
        }
    }

    fn is_known(&self, game: &Game, fact: Fact, sees_a_card: bool) -> bool {
        match fact {
            Fact::Values { chooser, kind: Base::General | Base::Role, .. }
            | Fact::Values { chooser, secret: true, .. }
            | Fact::Option { chooser, secret: true, .. } => chooser == self.seat,
            Fact::DisclosedOption { chooser, .. } => chooser != self.seat,
            Fact::Disclosed { chooser, kind, .. } => {
                chooser != self.seat && !matches!(kind, Base::General | Base::Role)
            }
            // A skill's other choices are said aloud. A mode's may be a night, where even being asked is a secret.
            Fact::Values { chooser, .. } | Fact::Option { chooser, .. } => {
                chooser == self.seat || !game.is_mode_acting()
            }
            Fact::Invocation(event) => game.heap.get(event, invocation::PLAYER) == self.seat || !game.is_mode_acting(),
            Fact::Memory { seat, variable, .. } => {
                seat == self.seat || game.program.variables[variable].visibility == Visibility::Everyone
            }
            Fact::Paired(seat) => seat == self.seat,
            Fact::Tagged { .. } => sees_a_card,
            // No view shows a pack's own events, and their fields can hold anything.
            Fact::Custom(_) => false,
            Fact::Prevented(event) => game.heap.record(event) != Record::Custom,
            Fact::Role(_) | Fact::Running(_) | Fact::Scripted(_) => false,
            Fact::Round { .. }
            | Fact::BeforeTurn(_)
            | Fact::Turn(_)
            | Fact::BeforePhase(_)
            | Fact::Phase(_)
            | Fact::PhaseOver(_)
            | Fact::TurnEnd
            | Fact::Skipped(_)
            | Fact::PhaseChanged(_)
            | Fact::VeiledInvocation(_)
            | Fact::Use(_)
            | Fact::Play(_)
            | Fact::TargetAdded { .. }
            | Fact::NoEffect { .. }
            | Fact::Cancelled(_)
            | Fact::Damage(_)
            | Fact::HpLoss(_)
            | Fact::Recovery(_)
            | Fact::MaxHp { .. }
            | Fact::Dying(_)
            | Fact::Death(_)
            | Fact::Judgement(_)
            | Fact::Retrial(_)
            | Fact::Contest(_)
            | Fact::ContestResult(_)
            | Fact::Move(_)
            | Fact::Look { .. }
            | Fact::Reshuffle
            | Fact::TurnedOver(_)
            | Fact::Chained(_)
            | Fact::Mark { .. }
            | Fact::Skill { .. }
            | Fact::Alternated { .. }
            | Fact::Mission { .. }
            | Fact::Armour { .. }
            | Fact::Abolished { .. }
            | Fact::ExtraSlot { .. }
            | Fact::Repeated(_)
            | Fact::PlacesSwapped(..)
            | Fact::Revived(_)
            | Fact::Hp { .. }
            | Fact::Abandoned
            | Fact::Kingdom(_)
            | Fact::General(_)
            | Fact::Emerged(_)
            | Fact::Post { .. }
            | Fact::Gender(_)
            | Fact::Recast { .. }
            | Fact::ConversionFailed
            | Fact::Over(_) => true,
        }
    }
}
