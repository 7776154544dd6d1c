//! Changes in a character's state that skills can hear of: marks, armour, kingdoms, slots, skills, 横置 and 翻面.
//!
//! A change that nobody listens for makes no record and starts no event.

use smallvec::SmallVec;

use super::Step::{Do, Raise};
use super::{Flow, Procedure, Step};
use crate::game::{Game, Res};
use crate::ids::*;
use crate::program::SkillOrigin;
use crate::trace::Fact;
use crate::value::Word;
use crate::vocabulary::records::{count_change, holding_change, kingdom_change, mark_change, slot_change, status};
use crate::vocabulary::{Record, Timing};

pub(super) const CHAIN: &[Step] = &[
    Do(|game, event| game.raise_if(true, before_becoming(game.heap.get(event, status::WILL_CHAIN)), event)),
    Do(|game, event| {
        game.chain_now(game.heap.get(event, status::PLAYER), game.heap.get(event, status::WILL_CHAIN))
            .map(|()| Flow::Next)
    }),
];

pub(super) const TURN_OVER: &[Step] = &[
    Raise(Timing::BeforeTurningOver),
    Do(|game, event| game.turn_over_now(game.heap.get(event, status::PLAYER)).map(|()| Flow::Next)),
];

fn before_becoming(chained: bool) -> Timing {
    if chained { Timing::BeforeChaining } else { Timing::BeforeUnchaining }
}

/// Who has which skills of generals.
pub(crate) type SkillsHad = SmallVec<[(Seat, SkillId); 32]>;

impl Game<'_> {
    pub(crate) fn set_chained(&mut self, seat: Seat, chained: bool) -> Res<()> {
        let would_change = self.board.is_alive(seat) && self.board.players[seat].chained != chained;
        if !(would_change && self.hears(before_becoming(chained))) {
            return self.chain_now(seat, chained);
        }
        let event = self.heap.create(
            Record::Status,
            [status::PLAYER.is(seat), status::WILL_CHAIN.is(chained), status::WILL_UNCHAIN.is(!chained)],
        );
        self.start(Procedure::Chain, event);
        Ok(())
    }

    fn chain_now(&mut self, seat: Seat, chained: bool) -> Res<()> {
        if !self.board.is_alive(seat) || self.board.players[seat].chained == chained {
            return Ok(());
        }
        self.board.players[seat].chained = chained;
        self.tell(Fact::Chained(seat));
        self.announce_status(Timing::Chained, seat)
    }

    pub(crate) fn turn_over(&mut self, seat: Seat) -> Res<()> {
        if !self.hears(Timing::BeforeTurningOver) {
            return self.turn_over_now(seat);
        }
        let event = self.heap.create(Record::Status, [status::PLAYER.is(seat), status::WILL_TURN.is(true)]);
        self.start(Procedure::TurnOver, event);
        Ok(())
    }

    fn turn_over_now(&mut self, seat: Seat) -> Res<()> {
        if !self.board.is_alive(seat) {
            return Ok(());
        }
        self.board.players[seat].face_down ^= true;
        self.tell(Fact::TurnedOver(seat));
        self.announce_status(Timing::TurnedOver, seat)
    }

    #[inline(always)]
    pub(super) fn announce<const N: usize>(&mut self, timing: Timing, seat: Seat, fields: [(u16, Word); N]) -> Res<()> {
        if !self.hears(timing) || !self.board.is_alive(seat) {
            return Ok(());
        }
        let event = self.heap.create(timing.info().record, fields);
        self.heap.set_raw(event, timing.info().subject.unwrap_or(0), seat.0.into());
        self.raise(timing, event)
    }

    /// Of hand cards or armour.
    pub(super) fn announce_count(&mut self, timing: Timing, seat: Seat, before: i32, after: i32) -> Res<()> {
        self.announce(timing, seat, [count_change::OLD_COUNT.is(before), count_change::CHANGE.is(after - before)])
    }

    pub(crate) fn announce_marks(&mut self, seat: Seat, mark: VariableId, before: i32, after: i32) -> Res<()> {
        use mark_change::{CHANGE, MARK, OLD_COUNT};
        let change = after.saturating_sub(before);
        self.announce(Timing::MarkChanged, seat, [MARK.is(mark), OLD_COUNT.is(before), CHANGE.is(change)])
    }

    pub(crate) fn announce_kingdom(&mut self, seat: Seat, before: SymbolId) -> Res<()> {
        let kingdom = self.board.players[seat].kingdom;
        if kingdom == before {
            return Ok(());
        }
        let fields = [kingdom_change::KINGDOM.is(kingdom), kingdom_change::OLD_KINGDOM.is(before)];
        self.announce(Timing::KingdomChanged, seat, fields)
    }

    pub(crate) fn announce_slot(&mut self, seat: Seat, slot: SymbolId, abolished: bool) -> Res<()> {
        self.announce(if abolished { Timing::Abolished } else { Timing::Restored }, seat, [slot_change::SLOT.is(slot)])
    }

    pub(crate) fn skills_had(&self) -> SkillsHad {
        let mut had = SkillsHad::new();
        for holding in &self.holdings {
            let entry = (holding.seat, holding.skill);
            if self.program.skills[holding.skill].origin == SkillOrigin::General && !had.contains(&entry) {
                had.push(entry);
            }
        }
        had
    }

    /// Losses are heard before gains, so they are pushed last.
    pub(crate) fn announce_skills_since(&mut self, before: &SkillsHad) -> Res<()> {
        if !self.hears(Timing::SkillsChanged) {
            return Ok(());
        }
        let now = self.skills_had();
        for (these, not_those, change) in [(&now, before, 1), (before, &now, -1)] {
            for &(seat, skill) in these.iter().rev().filter(|entry| !not_those.contains(entry)) {
                let fields = [holding_change::SKILL.is(skill), holding_change::CHANGE.is(change)];
                self.announce(Timing::SkillsChanged, seat, fields)?;
            }
        }
        Ok(())
    }
}
