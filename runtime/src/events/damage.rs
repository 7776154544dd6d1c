//! Damage, from its first timing to the end of its chain.

use super::Step::{Do, Raise};
use super::{Flow, Procedure, Step, proceed_if};
use crate::game::{Game, Res};
use crate::ids::*;
use crate::trace::Fact;
use crate::value::{Event, UNLIMITED};
use crate::vocabulary::records::{aim, damage, using};
use crate::vocabulary::{Record, Timing};

pub(super) const DAMAGE: &[Step] = &[
    Do(|game, event| raise_at_source(game, event, Timing::BeforeDamaged)),
    Do(|game, event| raise_at_source(game, event, Timing::BeforeDealing)),
    Do(|game, event| raise_at_source(game, event, Timing::Dealing)),
    Do(|game, event| proceed_if(still_hurts(game, event))),
    Raise(Timing::Damaged),
    Raise(Timing::LastDamaged),
    Do(land),
    Do(|game, event| raise_afterwards(game, event, Timing::AfterDealing)),
    Do(|game, event| raise_afterwards(game, event, Timing::AfterDamaged)),
    Do(pass_along_chain),
];

const NO_NATURE: SymbolId = SymbolId(0);

impl Game<'_> {
    /// Damage dealt by a card's effect belongs to that card, and gets its bonus.
    pub(crate) fn start_damage(&mut self, source: Option<Seat>, target: Seat, amount: i32, nature: SymbolId) -> Event {
        let context = self.context();
        let event = self.heap.event(Record::Damage);
        let mut amount = amount;
        if let Some(targeting) = context.aim {
            let used = self.heap.get(targeting, aim::USE);
            self.heap.set(event, damage::CARD, Some(self.heap.get(targeting, aim::CARD)));
            self.heap.set(event, damage::USE, Some(used));
            self.heap.set(event, damage::DIRECT, true);
            if self.heap.get(targeting, aim::TARGET) == target {
                self.heap.set(event, damage::AIM, Some(targeting));
                let bonus = self.heap.get(targeting, aim::BONUS).saturating_add(self.heap.get(used, using::BONUS));
                amount = amount.saturating_add(bonus);
            }
        } else {
            self.heap.set(event, damage::SKILL, context.skill);
        }
        self.heap.set(event, damage::SOURCE, source);
        self.heap.set(event, damage::TARGET, target);
        self.heap.set(event, damage::AMOUNT, amount);
        self.heap.set(event, damage::NATURE, nature);
        self.start(Procedure::Damage, event);
        event
    }

    /// The same damage again, to someone who is not the card's target.
    fn start_indirect(&mut self, original: Event, target: Seat) -> Event {
        let event = self.heap.copy_event(original);
        self.heap.set(event, damage::TARGET, target);
        self.heap.set(event, damage::DIRECT, false);
        self.heap.set(event, damage::AIM, None);
        self.heap.set(event, damage::CHAIN, Seats::NONE);
        self.heap.set(event, damage::BEGAN_CHAIN, false);
        self.start(Procedure::Damage, event);
        event
    }

    pub(crate) fn transfer(&mut self, original: Event, target: Seat) -> Event {
        self.heap.prevent(original);
        let event = self.start_indirect(original, target);
        self.heap.set(event, damage::TRANSFERRED, true);
        event
    }
}

/// What the dead set going has no source (principle 9).
fn forget_dead_source(game: &mut Game, event: Event) {
    let cause = game.heap.get(event, damage::USE).unwrap_or(event);
    let source = game.heap.get(event, damage::SOURCE).filter(|&source| game.is_present(source, cause));
    game.heap.set(event, damage::SOURCE, source);
}

fn still_hurts(game: &Game, event: Event) -> bool {
    game.heap.get(event, damage::AMOUNT) > 0 && game.board.is_alive(game.heap.get(event, damage::TARGET))
}

/// Transferred damage has been through these timings already.
fn raise_at_source(game: &mut Game, event: Event, timing: Timing) -> Res<Flow> {
    forget_dead_source(game, event);
    if !still_hurts(game, event) {
        return Ok(Flow::Stop);
    }
    game.raise_if(!game.heap.get(event, damage::TRANSFERRED), timing, event)
}

fn land(game: &mut Game, event: Event) -> Res<Flow> {
    if !still_hurts(game, event) {
        return Ok(Flow::Stop);
    }
    forget_dead_source(game, event);
    let target = game.heap.get(event, damage::TARGET);
    if let Some(source) = game.heap.get(event, damage::SOURCE) {
        let distance = game.distance(source, target)?;
        game.heap.set(event, damage::DISTANCE, distance);
    }
    let amount = game.heap.get(event, damage::AMOUNT);
    let absorbed = amount.min(game.board.players[target].armour.max(0));
    game.heap.set(event, damage::ABSORBED, absorbed);
    game.remember(event);
    game.tell(Fact::Damage(event));
    game.change_armour(target, -absorbed)?;
    if amount > absorbed {
        game.change_hp(target, absorbed - amount, Some(event));
    }
    if game.board.players[target].chained && game.heap.get(event, damage::NATURE) != NO_NATURE {
        if !game.heap.get(event, damage::CHAINED) {
            game.heap.set(event, damage::CHAIN, game.board.alive.without(target));
            game.heap.set(event, damage::BEGAN_CHAIN, true);
        }
        game.set_chained(target, false)?;
    }
    // The damage is settled, so what lasted for its targeting is over.
    game.heap.get(event, damage::AIM).map_or(Ok(()), |targeting| game.expire(targeting))?;
    Ok(Flow::Next)
}

fn raise_afterwards(game: &mut Game, event: Event, timing: Timing) -> Res<Flow> {
    forget_dead_source(game, event);
    let dead_victim = timing == Timing::AfterDamaged && !game.is_present(game.heap.get(event, damage::TARGET), event);
    game.raise_if(!dead_victim, timing, event)
}

fn pass_along_chain(game: &mut Game, event: Event) -> Res<Flow> {
    let mut waiting = game.heap.get(event, damage::CHAIN);
    for seat in game.board.in_order(waiting) {
        waiting = waiting.without(seat);
        if game.board.is_alive(seat) && game.board.players[seat].chained {
            game.heap.set(event, damage::CHAIN, waiting);
            let passed = game.start_indirect(event, seat);
            game.heap.set(passed, damage::CHAINED, true);
            game.heap.set(passed, damage::TRANSFERRED, false);
            return Ok(Flow::Again);
        }
    }
    Ok(Flow::Next)
}

impl Game<'_> {
    pub(crate) fn change_armour(&mut self, seat: Seat, change: i32) -> Res<()> {
        let before = self.board.players[seat].armour;
        let after = before.saturating_add(change).clamp(0, UNLIMITED);
        if after == before || !self.board.is_alive(seat) {
            return Ok(());
        }
        self.board.players[seat].armour = after;
        self.tell(Fact::Armour { seat, before });
        self.settle()?;
        self.announce_count(Timing::ArmourChanged, seat, before, after)
    }
}
