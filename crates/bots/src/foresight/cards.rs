//! What a card is worth where it lies, and so what moving it is worth.

use sgs_runtime::bot_view::{BotView, Placed, Transfer};
use sgs_runtime::ids::{CardId, NameId, Seat};
use sgs_runtime::value::{Card, Value, Word};
use sgs_runtime::vocabulary::{Phase, Reason, Timing, Zone};
use smallvec::SmallVec;

use super::{Foresight, NOTHING};
use crate::knowledge::{CardValues, rescues};
use crate::{Weights, worth};

/// Of an unseen card that is given up only if nothing else in the hand is worse.
const WORSE_OF_TWO: f32 = 0.85;
/// How likely a delayed trick is to come to its judgement.
pub(super) const DELAYED: f32 = 0.9;

pub type Hand = SmallVec<[(CardId, f32); 12]>;

/// What each of a seat's own cards is worth to it.
pub fn appraise_hand(view: BotView, card_values: &CardValues, weights: &Weights) -> Hand {
    let (program, seat) = (view.program(), view.seat());
    let is_in_danger = view.standing(seat).hp <= 2;
    let is_wounded = view.standing(seat).hp < view.standing(seat).max_hp;
    // Each name in the hand so far, and what one more card of it would be worth.
    let (mut hand, mut next) = (Hand::new(), SmallVec::<[(NameId, f32); 16]>::new());
    let mut earlier = SmallVec::<[NameId; 16]>::new();
    for (id, name) in view.hand() {
        let (kind, root) = (&program.names[name], program.root(name));
        let mut value = next.iter().find(|&&(other, _)| other == name).map(|&(_, value)| value).unwrap_or_else(|| {
            let alike = earlier.iter().filter(|&&other| other == root);
            let value = alike.fold(card_values.cards[name].worth, |value, _| value * weights.duplicate);
            next.push((name, value));
            value
        });
        // Arithmetic on what is next to nothing is slow.
        for (_, value) in next.iter_mut().filter(|(other, value)| program.root(*other) == root && value.is_normal()) {
            *value *= weights.duplicate;
        }
        earlier.push(root);
        if kind.slot.is_some() && !view.has_room(seat, kind.slot) {
            value *= weights.spare;
        }
        if is_wounded && rescues(program, kind) {
            value *= weights.wounded;
        }
        hand.push((id, if is_in_danger && !kind.replies.is_empty() { value * weights.danger } else { value }));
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
                let count = self.hand.len().min(surplus as usize);
                let (doomed, kept) = self.hand.split_at_mut(count);
                let saved =
                    doomed.last().map_or(0.0, |&(_, value)| value) * self.weights.relief * (1.0 - self.weights.surplus);
                doomed.iter_mut().for_each(|(_, value)| *value *= self.weights.surplus);
                kept.iter_mut().for_each(|(_, value)| *value -= saved);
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
        let Placed { face, zone, owner } = self.dry.placed(id);
        let card_values = face.map(|face| &self.card_values.cards[face.name]);
        match (zone, card_values) {
            (Zone::Pile, _) => worth::PILED,
            (Zone::Equipment, Some(card_values)) => card_values.worth * self.weights.worn,
            (Zone::Judgement, Some(card_values)) => card_values.lean * DELAYED,
            (Zone::Hand, None) => owner.map_or(worth::CARD, |owner| self.unseen_card_of(owner)),
            (_, card_values) => card_values.map_or(worth::CARD, |card_values| card_values.worth),
        }
    }

    /// The mean of another's hand, as far as it is remembered.
    fn unseen_card_of(&self, holder: Seat) -> f32 {
        let beyond =
            self.view.remembered(self.seen, holder).map(|name| self.card_values.cards[name].worth - worth::CARD);
        worth::CARD + (beyond.sum::<f32>() + self.weights.scarcity) / self.view.standing(holder).hand_size.max(1) as f32
    }

    /// Of a card's leaving where it is. It can leave only once.
    pub(super) fn departure(&mut self, id: CardId) -> f32 {
        let (zone, owner) = self.dry.place(id);
        let Some(owner) = owner.filter(|_| zone.is_personal() && self.dry.depart(id)) else { return 0.0 };
        let premium = if zone == Zone::Pile { self.pile_premium(owner, self.dry.pile_of(id)) } else { 0.0 };
        -self.held(id) * self.toward(owner) - premium
    }

    pub(super) fn physical(&self, cards: Word) -> SmallVec<[CardId; 12]> {
        self.dry.items(cards).into_iter().flat_map(|card| self.dry.materials(Card::from_word(card))).collect()
    }

    pub(super) fn spending(&mut self, card: Card) -> f32 {
        let (cards, set_off) = self.parting_with(card);
        cards + set_off
    }

    /// Of the cards behind one that is used or played, and of what their leaving sets off.
    pub(super) fn parting_with(&mut self, card: Card) -> (f32, f32) {
        let mut materials = self.dry.materials(card);
        let all = materials.clone();
        materials.retain(|id| !self.dry.has_departed(*id));
        let cards = all.into_iter().map(|id| self.departure(id)).sum();
        (
            cards,
            self.after_leaving(
                &materials,
                Transfer { zone: Zone::Processing, to: None, reason: Reason::Use, by: None },
            ),
        )
    }

    pub(super) fn moving(&mut self, cards: Word, transfer: Transfer) -> f32 {
        let (mut total, mut moved) = (0.0, SmallVec::<[CardId; 12]>::new());
        for (index, card) in self.dry.items(cards).into_iter().enumerate() {
            for id in self.dry.materials(Card::from_word(card)) {
                if self.is_reacting() && !self.dry.has_departed(id) {
                    moved.push(id);
                }
                total += self.sparing(id) + self.departure(id) + self.arrival(id, transfer.zone, transfer.to, index);
            }
        }
        let gainer = transfer.to.filter(|_| transfer.zone == Zone::Hand);
        total
            + self.after_leaving(&moved, transfer)
            + gainer.map_or(NOTHING, |gainer| self.after_gaining(gainer, &moved, transfer.reason))
    }

    /// Of parting with a card that has just been drawn, and not with this one.
    fn sparing(&mut self, id: CardId) -> f32 {
        let Some((seat, count @ 1..)) = self.drawn else { return NOTHING };
        if self.dry.place(id).1 != Some(seat) || self.dry.has_departed(id) {
            return NOTHING;
        }
        self.drawn = Some((seat, count - 1));
        (self.held(id) - WORSE_OF_TWO * worth::CARD).max(0.0) * self.toward(seat)
    }

    fn arrival(&mut self, id: CardId, zone: Zone, to: Option<Seat>, index: usize) -> f32 {
        if zone == Zone::Discard {
            return 0.0;
        }
        let Placed { face, zone: origin, owner } = self.dry.placed(id);
        let card_values = face.map(|face| self.card_values.cards[face.name]);
        let in_hand = card_values.map_or(worth::CARD, |card_values| card_values.worth);
        let wanted =
            face.filter(|_| self.style.habits && to == Some(self.me)).map_or(1.0, |face| self.want_of(face.name));
        match (zone, to, face) {
            // A card is worth no more for changing hands, unless it was of little use where it was.
            (Zone::Hand, Some(to), _) if origin == Zone::Hand && owner == Some(to) => self.held(id) * self.toward(to),
            (Zone::Hand, Some(to), _) => in_hand * wanted * self.toward(to),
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

    /// How much of its usual worth one more card of this name would have for the bot.
    fn want_of(&self, name: NameId) -> f32 {
        let (slot, root) = (self.program.names[name].slot, self.program.root(name));
        let alike = self.own_cards(|held| self.program.root(held) == root).take(2);
        let want = alike.fold(1.0, |want, _| want * self.weights.duplicate);
        if slot.is_some() && !self.view.has_room(self.me, slot) { want * self.weights.spare } else { want }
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
        let worn =
            view.equipped(seat).find(|&(_, worn)| names[worn].slot == slot).filter(|_| !view.has_room(seat, slot));
        let replaced = worn.map_or(NOTHING, |(id, _)| {
            let transfer = Transfer { zone: Zone::Discard, to: None, reason: Reason::Put, by: None };
            self.raise(&[Timing::Losing], seat, |this| this.dry.suppose_move(&[id], transfer))
        });
        let mut value =
            |name: NameId| self.card_values.cards[name].worth * self.weights.worn + self.armament(seat, name);
        (value(name) - worn.map_or(0.0, |(_, worn)| value(worn))) * self.toward(seat) + replaced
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
        let has_attack = self.own_cards(|held| self.program.counts_as(held, self.deck.attack)).next().is_some();
        let armed = self.weights.armed + if has_attack { self.weights.loaded } else { 0.0 };
        hostility * (armed + self.further_attacks(&self.program.skills[kind.skill].clauses))
    }

    /// The cards in the bot's hand that count as one of these names, and have not been spent.
    pub(super) fn own_cards(&self, wanted: impl Fn(NameId) -> bool) -> impl Iterator<Item = CardId> {
        self.dry.bot_view().hand().filter(move |&(id, name)| wanted(name) && !self.dry.is_spent(id)).map(|(id, _)| id)
    }

    /// How likely another player is to come up with a card of this name, when `gone` have been supposed already.
    pub(super) fn chance_of(&self, seat: Seat, name: NameId, gone: i32) -> f32 {
        let (weights, mut known, mut others) = (self.weights, 0, 0);
        for held in self.view.remembered(self.seen, seat) {
            *if self.program.counts_as(held, name) { &mut known } else { &mut others } += 1;
        }
        if known > gone {
            return 1.0;
        }
        // Players use what they can and keep what they must wait with.
        let kept = if self.program.names[name].replies.is_empty() { weights.unkept } else { weights.kept };
        let (share, cards) =
            ((self.deck.share[name] * kept).min(0.9), self.view.standing(seat).hand_size - others - gone);
        let none_among = |cards: i32| (0..cards.min(12)).fold(1.0, |none, _| none * (1.0 - share));
        let mut none: f32 = none_among(cards);
        if let Some((card, gained)) = self.seen.unanswered(seat)
            && self.card_values.cards[card].answered_by == Some(name)
        {
            none += weights.candour * (none_among(cards.min(gained)) - none);
        }
        let none = if self.dry.might_conjure(seat, name) { none * weights.unconjured } else { none };
        (1.0 - none) / (1 + gone - known) as f32
    }
}
