//! What is yet to come of an event. Changing or preventing it is worth the difference that this makes.

use sgs_runtime::bot_view::{DryRun, Happening};
use sgs_runtime::ids::Seat;
use sgs_runtime::value::Event;
use sgs_runtime::vocabulary::Phase;

use super::Foresight;
use crate::worth;

impl<'a> Foresight<'a> {
    pub(super) fn change(&mut self, event: Event, make: impl FnOnce(&mut DryRun<'a>)) -> f32 {
        let before = self.pending(event);
        make(&mut self.dry);
        self.pending(event) - before
    }

    pub(super) fn pending(&mut self, event: Event) -> f32 {
        match self.dry.happening(event) {
            Some(Happening::Turn { player }) => self.weights.turn * self.toward(player),
            Some(Happening::Phase { player, phase }) => self.phase(player, phase),
            Some(Happening::Drawing { player, amount }) => self.drawing(player, amount),
            Some(Happening::Use { .. }) => self.dry.aims(event).into_iter().map(|aim| self.targeting(aim)).sum(),
            Some(Happening::Targeting { .. }) => self.targeting(event),
            Some(Happening::Damage { target, amount, spreads, .. }) => {
                self.damage(target, amount, spreads) + self.after_damage(event)
            }
            Some(Happening::HpLoss { player, amount }) => self.hp(player, -amount.max(0)),
            Some(Happening::Recovery { player, amount, .. }) => self.hp(player, amount.max(0)),
            Some(Happening::Death { player }) => self.death(player),
            Some(Happening::Chaining { player }) => -self.weights.chain * self.toward(player),
            Some(Happening::TurningOver { player }) => {
                let is_face_down = self.dry.bot_view().standing(player).face_down;
                self.weights.turn * self.toward(player) * if is_face_down { 1.0 } else { -1.0 }
            }
            Some(Happening::Judgement { .. }) => self.sequel(event),
            Some(Happening::Request { .. } | Happening::Move { .. } | Happening::Other) | None => 0.0,
        }
    }

    /// Of what the code that started an event will do when it is over.
    pub(super) fn sequel(&mut self, event: Event) -> f32 {
        self.dry.awaiting(event).and_then(|(mut thread, scene)| self.trial(&mut thread, scene.into())).unwrap_or(0.0)
    }

    pub(super) fn hp(&self, seat: Seat, change: i32) -> f32 {
        let view = self.dry.bot_view();
        let standing = view.standing(seat);
        let after = standing.hp.saturating_add(change).min(standing.max_hp);
        if !view.alive().has(seat) {
            return 0.0;
        }
        let (weights, mut value) = (self.weights, worth::hp_change(standing.hp, after));
        let crosses = |point: i32| f32::from(i8::from(after >= point) - i8::from(standing.hp >= point));
        value += crosses(2) * weights.second_hp;
        if crosses(1) != 0.0 {
            let cards = (standing.hand_size + view.equipment(seat).count() as i32).min(10) as f32;
            value += crosses(1) * (weights.last_hp + weights.fatal * self.stance.vital(seat) + weights.spoils * cards);
        }
        value * self.stance.toward_life(seat)
    }

    pub(super) fn damage(&self, target: Seat, amount: i32, spreads: bool) -> f32 {
        let (view, amount) = (self.dry.bot_view(), amount.max(0));
        let blow = |seat| {
            let absorbed = view.standing(seat).armour.clamp(0, amount);
            self.hp(seat, absorbed - amount) - absorbed as f32 * worth::ARMOUR * self.toward(seat)
        };
        if spreads && view.standing(target).chained {
            view.seats().filter(|&seat| view.standing(seat).chained).map(blow).sum()
        } else {
            blow(target)
        }
    }

    pub(super) fn death(&self, seat: Seat) -> f32 {
        -(worth::hp(self.dry.bot_view().standing(seat).hp.max(0)) + worth::hp(1)) * self.stance.toward_life(seat)
    }

    /// Of a phase's being played.
    pub(super) fn phase(&mut self, seat: Seat, phase: Phase) -> f32 {
        let limit = self.dry.hand_limit(seat);
        let view = self.dry.bot_view();
        let has_drawn = view.current() == seat && view.phase().is_none_or(|now| now > Phase::Draw);
        let held = if self.style.unlocking { self.dry.cards_left(seat) as i32 } else { view.standing(seat).hand_size };
        let hand = held.min(20) + if has_drawn { 0 } else { 2 };
        let excess = (hand - limit).max(0) as f32;
        let value = match phase {
            Phase::Judge => view.delayed_tricks(seat).map(|name| self.card_values.cards[name].lean).sum(),
            Phase::Draw => 2.0 * worth::CARD,
            Phase::Play => self.weights.playable * hand as f32 + 0.5 * excess + self.weights.play_phase,
            Phase::Discard => -0.8 * excess,
            Phase::Start | Phase::End => 0.0,
        };
        value * self.toward(seat)
    }
}
