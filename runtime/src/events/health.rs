//! Losing and recovering HP, and changes of maximum HP.

use super::Step::{Do, Raise};
use super::{Flow, Procedure, Step, proceed_if};
use crate::game::{Game, Res};
use crate::ids::Seat;
use crate::trace::Fact;
use crate::value::{Event, UNLIMITED};
use crate::vocabulary::records::{aim, hp_change, hp_loss, recovery};
use crate::vocabulary::{Record, Timing};

pub(super) const LOSE_HP: &[Step] = &[
    Do(|game, event| proceed_if(loss(game, event) > 0)),
    Raise(Timing::LosingHp),
    Do(lose),
    Do(|game, event| {
        game.raise_if(game.is_present(game.heap.get(event, hp_loss::PLAYER), event), Timing::AfterLosingHp, event)
    }),
];

pub(super) const RECOVER: &[Step] = &[
    Do(|game, event| proceed_if(gain(game, event) > 0)),
    Raise(Timing::Recovering),
    Do(recover),
    Raise(Timing::AfterRecovering),
];

pub(super) const HP_CHANGE: &[Step] = &[Raise(Timing::HpChanged), Do(super::settle), Do(check_for_dying)];

impl Game<'_> {
    pub(crate) fn start_hp_loss(&mut self, player: Seat, amount: i32) {
        let fields = [hp_loss::PLAYER.is(player), hp_loss::AMOUNT.is(amount), hp_loss::SKILL.is(self.context().skill)];
        let event = self.heap.create(Record::HpLoss, fields);
        self.start(Procedure::LoseHp, event);
    }

    pub(crate) fn start_recovery(&mut self, player: Seat, amount: i32) {
        let context = self.context();
        let fields = [
            recovery::PLAYER.is(player),
            recovery::AMOUNT.is(amount),
            recovery::SOURCE.is(self.board.living(context.actor)),
            recovery::CARD.is(context.aim.map(|targeting| self.heap.get(targeting, aim::CARD))),
            recovery::SKILL.is(context.skill.filter(|_| context.aim.is_none())),
        ];
        let event = self.heap.create(Record::Recovery, fields);
        self.start(Procedure::Recover, event);
    }

    pub(super) fn change_hp(&mut self, player: Seat, change: i32, damage: Option<Event>) {
        if change < 0 && self.emerge(player) {
            return self.start_entering(player);
        }
        let before = self.board.players[player].hp;
        self.board.players[player].hp = before.saturating_add(change).max(-UNLIMITED);
        let fields = [
            hp_change::PLAYER.is(player),
            hp_change::BEFORE.is(before),
            hp_change::AMOUNT.is(change),
            hp_change::DAMAGE.is(damage),
        ];
        let event = self.heap.create_remembered(Record::HpChange, self.board.phase, fields);
        // Most changes leave their event nothing to do. One who is chained may be unchained first, and skills hear that.
        let player = &self.board.players[player];
        if player.hp > 0
            && !player.chained
            && self.trace.is_none()
            && !self.hears(Timing::HpChanged)
            && !self.heeds_changes()
        {
            self.heap.finish(event);
        } else {
            self.start(Procedure::HpChange, event);
        }
    }

    /// HP follows a falling maximum with no event of its own. At a maximum of 0 the character dies.
    pub(crate) fn change_max_hp(&mut self, seat: Seat, change: i32) -> Res<()> {
        if !self.board.is_alive(seat) || change == 0 {
            return Ok(());
        }
        if change < 0 && self.emerge(seat) {
            self.start_entering(seat);
        }
        let player = &mut self.board.players[seat];
        let before = (player.hp, player.max_hp);
        player.max_hp = player.max_hp.saturating_add(change).clamp(0, UNLIMITED);
        player.hp = player.hp.min(player.max_hp);
        self.tell(Fact::MaxHp { seat, before });
        self.announce_status(Timing::MaxHpChanged, seat)?;
        if self.board.players[seat].max_hp == 0 {
            self.start_death(seat, None);
        }
        Ok(())
    }
}

fn loss(game: &Game, event: Event) -> i32 {
    if game.board.is_alive(game.heap.get(event, hp_loss::PLAYER)) { game.heap.get(event, hp_loss::AMOUNT) } else { 0 }
}

fn lose(game: &mut Game, event: Event) -> Res<Flow> {
    let amount = loss(game, event);
    if amount > 0 {
        game.remember(event);
        game.tell(Fact::HpLoss(event));
        game.change_hp(game.heap.get(event, hp_loss::PLAYER), -amount, None);
    }
    proceed_if(amount > 0)
}

/// Recovery stops at maximum HP.
fn gain(game: &Game, event: Event) -> i32 {
    let seat = game.heap.get(event, recovery::PLAYER);
    let player = &game.board.players[seat];
    if game.board.is_alive(seat) {
        game.heap.get(event, recovery::AMOUNT).min(player.max_hp.saturating_sub(player.hp))
    } else {
        0
    }
}

fn recover(game: &mut Game, event: Event) -> Res<Flow> {
    let amount = gain(game, event);
    if amount > 0 {
        game.heap.set(event, recovery::AMOUNT, amount);
        game.remember(event);
        game.tell(Fact::Recovery(event));
        game.change_hp(game.heap.get(event, recovery::PLAYER), amount, None);
    }
    proceed_if(amount > 0)
}

fn check_for_dying(game: &mut Game, event: Event) -> Res<Flow> {
    let player = game.heap.get(event, hp_change::PLAYER);
    let is_reprieved = game.board.reprieved.has(player) && game.board.players[player].dying == 0;
    if game.heap.get(event, hp_change::AMOUNT) < 0 || is_reprieved {
        game.check_for_dying(player, game.heap.get(event, hp_change::DAMAGE))?;
    }
    Ok(Flow::Next)
}
