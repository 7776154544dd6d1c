//! What an event sets off: each trigger at the table is fired on it, and its owner chooses as suits them.
//!
//! A timing that nobody hears costs one test, and its event is not even supposed.

use sgs_runtime::bot_view::{Happening, Listening, Transfer};
use sgs_runtime::ids::{CardId, NameId, Seat, Seats};
use sgs_runtime::value::{Card, Event, Value};
use sgs_runtime::vocabulary::{Reason, Timing, Zone};
use smallvec::SmallVec;

use super::{Foresight, NOTHING, Path};

/// What a trigger sets off is weighed, and what that sets off in turn is not.
const MAX_REACTIONS: u8 = 2;
/// Nor is anything, once this many steps of code have been read for one question.
const EFFORT: u32 = 4_000;
/// The most times that one trigger is counted for one event.
const MAX_TIMES: i32 = 4;
/// How likely one who is brought to no HP is to be rescued.
const RESCUED: f32 = 0.4;

/// Damage whose aftermath has been weighed for this question.
#[derive(PartialEq)]
pub(super) struct Blow {
    source: Option<Seat>,
    target: Seat,
    hp: i32,
    amount: i32,
    card: Option<NameId>,
    reactions: u8,
}

impl Foresight<'_> {
    #[inline]
    pub(super) fn is_reacting(&self) -> bool {
        self.style.reactions && self.reactions < MAX_REACTIONS && self.dry.steps() < EFFORT
    }

    #[inline]
    fn hears(&self, timings: &[Timing], subject: Seat) -> bool {
        self.is_reacting() && timings.iter().any(|&timing| self.dry.hears(timing, subject))
    }

    /// Of the triggers at these timings of an event, which is supposed only if one might be heard.
    #[inline]
    pub(super) fn raise(&mut self, timings: &[Timing], subject: Seat, event: impl FnOnce(&mut Self) -> Event) -> f32 {
        if !self.hears(timings, subject) {
            return NOTHING;
        }
        self.supposing(|this| {
            let event = event(this);
            timings.iter().map(|&timing| this.reactions_at(timing, subject, event)).sum()
        })
    }

    fn reactions_at(&mut self, timing: Timing, subject: Seat, event: Event) -> f32 {
        if !self.dry.hears(timing, subject) {
            return NOTHING;
        }
        // What changes an event is measured against that event, so it has to count in full.
        let changes = timing.info().preventable || !timing.info().writable.is_empty();
        let (mut total, weights) = (NOTHING, self.weights);
        self.reactions += 1;
        for (Listening { clause, owner, captured }, actor, times) in self.dry.triggered(timing, event) {
            let clause = &self.program.clauses[clause];
            let mut thread =
                self.dry.start(clause.function, [owner.word(), actor.word(), captured, event.word(), 0, 0]);
            let value = self.trial(&mut thread, Path::default());
            let value = self.preferred(actor, clause.is_at_will().then_some(0.0), value).unwrap_or(0.0);
            let weight = if self.sign(owner) > 0.0 { weights.friendly_reaction } else { weights.hostile_reaction };
            total += value * times.min(MAX_TIMES) as f32 * if changes { 1.0 } else { weight };
        }
        self.reactions -= 1;
        total
    }

    /// Of the skills that would change damage before it lands.
    pub(super) fn before_damage(&mut self, hurt: Event, source: Option<Seat>, target: Seat) -> f32 {
        let dealing = |source| self.raise(&[Timing::BeforeDealing, Timing::Dealing], source, |_| hurt);
        source.map_or(NOTHING, dealing)
            + self.raise(&[Timing::BeforeDamaged, Timing::Damaged, Timing::LastDamaged], target, |_| hurt)
    }

    /// Of all that follows once damage has landed.
    pub(super) fn after_damage(&mut self, hurt: Event) -> f32 {
        let Some(Happening::Damage { source, target, amount: amount @ 1.., .. }) =
            self.is_reacting().then(|| self.dry.happening(hurt)).flatten()
        else {
            return NOTHING;
        };
        let hp = self.dry.bot_view().standing(target).hp;
        let is_heard = self.hears(&[Timing::AfterDamaged, Timing::HpChanged], target)
            || source.is_some_and(|source| self.hears(&[Timing::AfterDealing], source))
            || hp <= amount && self.hears(&[Timing::Dying, Timing::Death], target)
            || self.minding().hp.has(target);
        if !is_heard {
            return NOTHING;
        }
        let card = self.dry.card_behind(hurt).map(|card| self.name_of(card));
        let blow = Blow { source, target, hp, amount, card, reactions: self.reactions };
        if let Some(&(_, value)) = self.blows.iter().find(|(other, _)| *other == blow) {
            return value;
        }
        let value = self.supposing(|this| {
            this.dry.suppose_landed(hurt);
            this.changing_hp(target, -amount, Some(hurt))
                + source.map_or(NOTHING, |source| this.raise(&[Timing::AfterDealing], source, |_| hurt))
                + this.raise(&[Timing::AfterDamaged], target, |_| hurt) * if hp > amount { 1.0 } else { RESCUED }
        });
        self.blows.push((blow, value));
        value
    }

    /// Supposes a change of HP for the rest of the path, and gives the worth of what it sets off.
    pub(super) fn changing_hp(&mut self, seat: Seat, change: i32, cause: Option<Event>) -> f32 {
        if !self.style.reactions || change == 0 {
            return NOTHING;
        }
        let before = (self.is_reacting() && self.minding().hp.has(seat)).then(|| self.outlook(seat));
        self.dry.suppose_hp(seat, change, 0);
        let mut total = self.raise(&[Timing::HpChanged], seat, |this| this.dry.suppose_hp_change(seat, change, cause));
        if change < 0 && self.dry.bot_view().standing(seat).hp <= 0 {
            total += self.raise(&[Timing::Dying], seat, |this| this.dry.suppose_timing(Timing::Dying, seat, None));
            total + (1.0 - RESCUED) * self.raise(&[Timing::Death], seat, |this| this.dry.suppose_death(seat, cause))
        } else {
            total + before.map_or(NOTHING, |before| self.outlook(seat) - before)
        }
    }

    pub(super) fn losing_hp(&mut self, seat: Seat, amount: i32) -> f32 {
        let loss = |this: &mut Self| this.dry.suppose_hp_loss(seat, amount);
        let survives = self.dry.bot_view().standing(seat).hp > amount;
        self.hp(seat, -amount)
            + self.raise(&[Timing::LosingHp], seat, loss)
            + self.changing_hp(seat, -amount, None)
            + self.raise(&[Timing::AfterLosingHp], seat, loss) * if survives { 1.0 } else { RESCUED }
    }

    pub(super) fn recovering(&mut self, seat: Seat, amount: i32) -> f32 {
        let standing = self.dry.bot_view().standing(seat);
        let (value, gained) = (self.hp(seat, amount), amount.min(standing.max_hp.saturating_sub(standing.hp)));
        if gained <= 0 {
            return value;
        }
        let recovery = |this: &mut Self| this.dry.suppose_recovery(seat, gained);
        value
            + self.raise(&[Timing::Recovering], seat, recovery)
            + self.changing_hp(seat, gained, None)
            + self.raise(&[Timing::AfterRecovering], seat, recovery)
    }

    /// Whether some skill may care which cards they lose.
    pub(super) fn minds_losing(&mut self, owner: Seat) -> bool {
        self.hears(&[Timing::Losing], owner) || self.minding().hand.has(owner)
    }

    /// Of what is set off by cards that have just left their owners.
    pub(super) fn after_leaving(&mut self, cards: &[CardId], transfer: Transfer) -> f32 {
        if !self.is_reacting() {
            return NOTHING;
        }
        let mut total = NOTHING;
        let owners: Seats = cards.iter().filter_map(|&id| self.dry.place(id).1).collect();
        for owner in owners.in_order_from(self.me) {
            let mut lost = SmallVec::<[CardId; 8]>::new();
            for &id in cards {
                if matches!(self.dry.place(id), (Zone::Hand | Zone::Equipment, Some(holder)) if holder == owner) {
                    lost.push(id);
                }
            }
            if lost.is_empty() {
                continue;
            }
            let moved = |this: &mut Self| this.dry.suppose_move(&lost, transfer);
            total += self.raise(&[Timing::Losing, Timing::Moved], owner, moved) + self.doing_without(owner, &lost);
            if transfer.reason == Reason::Discard {
                total += self.raise(&[Timing::AfterDiscarded, Timing::AfterEnteringDiscardPile], owner, moved);
                total += transfer.by.map_or(NOTHING, |by| self.raise(&[Timing::AfterDiscarding], by, moved));
            }
        }
        total
    }

    /// Of what is set off by cards that come into a hand.
    pub(super) fn after_gaining(&mut self, seat: Seat, cards: &[CardId], reason: Reason) -> f32 {
        if !self.is_reacting() || cards.is_empty() {
            return NOTHING;
        }
        let transfer = Transfer { zone: Zone::Hand, to: Some(seat), reason, by: Some(seat) };
        self.raise(&[Timing::Gaining], seat, |this| this.dry.suppose_move(cards, transfer))
            + self.holding_more(seat, cards.len())
    }

    /// Of the skills that answer a card's being used or played in answer to something.
    pub(super) fn after_answering(&mut self, user: Seat, card: Card, to_use: bool) -> f32 {
        let timings =
            if to_use { [Timing::Using, Timing::AfterUsing] } else { [Timing::Playing, Timing::AfterPlaying] };
        self.raise(&timings, user, |this| {
            let (card, _) = this.dry.fixed(card);
            this.dry.suppose_answer(user, card, to_use)
        })
    }

    /// Of the skills that answer a card's being used at all. What they do to its effect is tried on the first target.
    pub(super) fn after_using(&mut self, user: Seat, card: Card, first: Seat, targets: Seats) -> f32 {
        self.raise(&[Timing::Using, Timing::WhenAiming, Timing::AfterAiming, Timing::AfterUsing], user, |this| {
            let used = this.dry.suppose_use(user, card, targets, false);
            let aim = this.dry.suppose_targeting(used, first);
            this.dry.suppose_sole(aim);
            used
        })
    }

    /// Of the skills that answer a card's being aimed at one target.
    pub(super) fn after_targeting(&mut self, aim: Event, user: Seat, target: Seat) -> f32 {
        self.raise(&[Timing::AfterTargeting], user, |_| aim)
            + self.raise(&[Timing::BecomingTarget, Timing::AfterTargeted, Timing::TakingEffect], target, |_| aim)
    }

    /// Of what follows when a target cancels a card with this answer.
    pub(super) fn after_cancelling(&mut self, aim: Event, user: Seat, target: Seat, answer: NameId) -> f32 {
        self.after_answering(target, Card::named(answer), true)
            + self.raise(&[Timing::Cancelled], user, |this| {
                this.dry.suppose_cancelled(aim);
                aim
            })
    }
}
