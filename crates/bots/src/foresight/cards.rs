//! What a card is worth where it lies, and so what moving it is worth.

use sgs_runtime::bot_view::{BotView, Placed};
use sgs_runtime::ids::{CardId, NameId, Seat};
use sgs_runtime::value::{Card, Value, Word};
use sgs_runtime::vocabulary::{Phase, Zone};
use smallvec::SmallVec;

use super::Foresight;
use crate::knowledge::CardValues;
use crate::worth;

/// Of a card that will have to be discarded anyway.
const SURPLUS: f32 = 0.35;
/// Of equipment whose slot is filled.
const SPARE: f32 = 0.5;
/// Of each further card of one name.
const DUPLICATE: f32 = 0.8;
/// How likely a delayed trick is to come to its judgement.
pub(super) const DELAYED: f32 = 0.9;

pub type Hand = SmallVec<[(CardId, f32); 12]>;

/// What each of a seat's own cards is worth to it.
pub fn appraise_hand(view: BotView, card_values: &CardValues) -> Hand {
    let (program, seat) = (view.program(), view.seat());
    let is_in_danger = view.standing(seat).hp <= 2;
    // Each name in the hand so far, and what one more card of it would be worth.
    let (mut hand, mut next) = (Hand::new(), SmallVec::<[(NameId, f32); 16]>::new());
    let mut earlier = SmallVec::<[NameId; 16]>::new();
    for (id, name) in view.hand() {
        let (kind, root) = (&program.names[name], program.root(name));
        let mut value = next.iter().find(|&&(other, _)| other == name).map(|&(_, value)| value).unwrap_or_else(|| {
            let alike = earlier.iter().filter(|&&other| other == root);
            let value = alike.fold(card_values.cards[name].worth, |value, _| value * DUPLICATE);
            next.push((name, value));
            value
        });
        // Arithmetic on what is next to nothing is slow.
        for (_, value) in next.iter_mut().filter(|(other, value)| program.root(*other) == root && value.is_normal()) {
            *value *= DUPLICATE;
        }
        earlier.push(root);
        if kind.slot.is_some() && !view.has_room(seat, kind.slot) {
            value *= SPARE;
        }
        hand.push((id, if is_in_danger && !kind.replies.is_empty() { value * 1.2 } else { value }));
    }
    hand
}

impl Foresight<'_> {
    pub(super) fn discount_surplus(&mut self) {
        let view = self.dry.bot_view();
        if view.current() == self.me && view.phase() == Some(Phase::Play) {
            let surplus = self.hand.len() as i32 - self.dry.hand_limit(self.me);
            if surplus > 0 {
                self.hand.sort_by(|a, b| a.1.total_cmp(&b.1));
                self.hand.iter_mut().take(surplus as usize).for_each(|(_, value)| *value *= SURPLUS);
            }
        }
        // For `held` to search.
        self.hand.sort_unstable_by_key(|&(id, _)| id);
    }

    /// What a card is worth to the one who has it, or would be to anyone if nobody does.
    pub(super) fn held(&self, id: CardId) -> f32 {
        if let Ok(index) = self.hand.binary_search_by_key(&id, |&(own, _)| own) {
            return self.hand[index].1;
        }
        let Placed { face, zone, .. } = self.dry.placed(id);
        let card_values = face.map(|face| &self.card_values.cards[face.name]);
        match (zone, card_values) {
            (Zone::Pile, _) => worth::PILED,
            (Zone::Equipment, Some(card_values)) => card_values.worth * worth::WORN,
            (Zone::Judgement, Some(card_values)) => card_values.lean * DELAYED,
            (_, card_values) => card_values.map_or(worth::CARD, |card_values| card_values.worth),
        }
    }

    /// Of a card's leaving where it is. It can leave only once.
    pub(super) fn departure(&mut self, id: CardId) -> f32 {
        let Placed { zone, owner, .. } = self.dry.placed(id);
        let Some(owner) = owner.filter(|_| zone.is_personal() && self.dry.depart(id)) else { return 0.0 };
        -self.held(id) * self.toward(owner)
    }

    pub(super) fn spending(&mut self, card: Card) -> f32 {
        self.dry.materials(card).into_iter().map(|id| self.departure(id)).sum()
    }

    pub(super) fn moving(&mut self, cards: Word, zone: Zone, to: Option<Seat>) -> f32 {
        let mut total = 0.0;
        for (index, card) in self.dry.items(cards).into_iter().enumerate() {
            for id in self.dry.materials(Card::from_word(card)) {
                total += self.departure(id) + self.arrival(id, zone, to, index);
            }
        }
        total
    }

    fn arrival(&mut self, id: CardId, zone: Zone, to: Option<Seat>, index: usize) -> f32 {
        let Placed { face, zone: origin, owner } = self.dry.placed(id);
        let card_values = face.map(|face| self.card_values.cards[face.name]);
        let in_hand = card_values.map_or(worth::CARD, |card_values| card_values.worth);
        match (zone, to, face) {
            // A card is worth no more for changing hands, unless it was of little use where it was.
            (Zone::Hand, Some(to), _) if origin == Zone::Hand && owner == Some(to) => self.held(id) * self.toward(to),
            (Zone::Hand, Some(to), _) => in_hand * self.toward(to),
            (Zone::Pile, Some(to), _) => worth::PILED * self.toward(to),
            (Zone::Equipment, Some(to), Some(face)) => self.wearing(to, face.name),
            (Zone::Judgement, Some(to), _) => {
                card_values.map_or(0.0, |card_values| card_values.lean) * DELAYED * self.toward(to)
            }
            (Zone::Deck, ..) => {
                self.next_to_draw(index).map_or(0.0, |seat| (in_hand - worth::CARD) * self.toward(seat))
            }
            _ => 0.0,
        }
    }

    /// Who is likely to draw the card that is this far from the top.
    fn next_to_draw(&self, index: usize) -> Option<Seat> {
        let view = self.dry.bot_view();
        let has_drawn = view.phase().is_none_or(|phase| phase > Phase::Draw);
        let first = if has_drawn { view.after(view.current()) } else { view.current() };
        [first, view.after(first)].get(index / 2).copied()
    }

    /// Of putting on a piece of equipment, less what it pushes out.
    pub(super) fn wearing(&mut self, seat: Seat, name: NameId) -> f32 {
        let names = &self.program.names;
        let (view, slot) = (self.dry.bot_view(), names[name].slot);
        let worn = view.equipment(seat).find(|&worn| names[worn].slot == slot).filter(|_| !view.has_room(seat, slot));
        let mut value = |name: NameId| self.card_values.cards[name].worth * worth::WORN + self.armament(seat, name);
        (value(name) - worn.map_or(0.0, &mut value)) * self.toward(seat)
    }

    /// What a weapon adds for the bot just now: an enemy in reach, or more attacks.
    fn armament(&mut self, seat: Seat, name: NameId) -> f32 {
        let kind = &self.program.names[name];
        let Some(range) = kind.range.filter(|_| seat == self.me) else { return 0.0 };
        let mut hostility: f32 = 0.0;
        for other in self.dry.bot_view().alive().in_order_from(seat) {
            if -self.stance.toward_life(other) > hostility && self.dry.distance(seat, other) <= range {
                hostility = -self.stance.toward_life(other);
            }
        }
        hostility * (0.8 + self.further_attacks(&self.program.skills[kind.skill].clauses))
    }

    /// The cards in the bot's hand that count as one of these names, and have not been spent.
    pub(super) fn own_cards(&self, wanted: impl Fn(NameId) -> bool) -> impl Iterator<Item = CardId> {
        self.dry.bot_view().hand().filter(move |&(id, name)| wanted(name) && !self.dry.is_spent(id)).map(|(id, _)| id)
    }

    /// How likely another player is to come up with a card of this name, when `gone` have been supposed already.
    pub(super) fn chance_of(&self, seat: Seat, name: NameId, gone: i32) -> f32 {
        // Players use what they can and keep what they must wait with.
        let kept = if self.program.names[name].replies.is_empty() { 0.8 } else { 1.7 };
        let (share, cards) =
            ((self.deck.share[name] * kept).min(0.9), self.dry.bot_view().standing(seat).hand_size - gone);
        let none = (0..cards.min(12)).fold(1.0, |none, _| none * (1.0 - share));
        let none = if self.dry.might_conjure(seat, name) { none * 0.6 } else { none };
        (1.0 - none) / (1 + gone) as f32
    }
}
