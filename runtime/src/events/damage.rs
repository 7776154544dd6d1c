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
        let aimed = context.aim.map(|targeting| self.heap.fields_of(Record::Targeting, targeting));
        let at_target = aimed.filter(|aimed| aimed.get(aim::TARGET) == target);
        let bonus = at_target
            .map_or(0, |aimed| aimed.get(aim::BONUS).saturating_add(self.heap.get(aimed.get(aim::USE), using::BONUS)));
        let fields = [
            damage::SOURCE.is(source),
            damage::TARGET.is(target),
            damage::AMOUNT.is(amount.saturating_add(bonus)),
            damage::NATURE.is(nature),
            damage::CARD.is(aimed.map(|aimed| aimed.get(aim::CARD))),
            damage::USE.is(aimed.map(|aimed| aimed.get(aim::USE))),
            damage::DIRECT.is(aimed.is_some()),
            damage::AIM.is(at_target.and(context.aim)),
            damage::SKILL.is(context.skill.filter(|_| aimed.is_none())),
        ];
        let event = self.heap.create(Record::Damage, fields);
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
#[inline(always)]
fn forget_dead_source(game: &mut Game, event: Event) {
    let fields = game.heap.fields_of(Record::Damage, event);
    let cause = fields.get(damage::USE).unwrap_or(event);
    if fields.get(damage::SOURCE).is_some_and(|source| !game.is_present(source, cause)) {
        game.heap.set(event, damage::SOURCE, None);
    }
}

#[inline(always)]
fn still_hurts(game: &Game, event: Event) -> bool {
    let fields = game.heap.fields_of(Record::Damage, event);
    fields.get(damage::AMOUNT) > 0 && game.board.is_alive(fields.get(damage::TARGET))
}

/// Transferred damage has been through these timings already.
#[inline(never)]
fn raise_at_source(game: &mut Game, event: Event, timing: Timing) -> Res<Flow> {
    forget_dead_source(game, event);
    if !still_hurts(game, event) {
        return Ok(Flow::Stop);
    }
    game.raise_now_if(timing, event, |game| !game.heap.get(event, damage::TRANSFERRED))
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
    if absorbed > 0 {
        game.change_armour(target, -absorbed)?;
    }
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

#[inline(never)]
fn raise_afterwards(game: &mut Game, event: Event, timing: Timing) -> Res<Flow> {
    forget_dead_source(game, event);
    game.raise_now_if(timing, event, |game| {
        timing != Timing::AfterDamaged || game.is_present(game.heap.get(event, damage::TARGET), event)
    })
}

fn pass_along_chain(game: &mut Game, event: Event) -> Res<Flow> {
    let mut waiting = game.heap.get(event, damage::CHAIN);
    while let Some(seat) = game.board.first_of(waiting) {
        waiting = waiting.without(seat);
        if game.board.is_alive(seat) && game.board.players[seat].chained {
            game.heap.set(event, damage::CHAIN, waiting);
            let passed = game.start_indirect(event, seat);
            game.heap.set(passed, damage::CHAINED, true);
            game.heap.set(passed, damage::TRANSFERRED, false);
            return Ok(Flow::Again);
        }
    }
    Ok(Flow::Idle)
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
