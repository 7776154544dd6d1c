//! The ceilings that turn whatever is endless or enormous into a fault.

use std::hint::cold_path;

use super::{Fault, Game, Heap, OldRule, Res, Scratch};

/// Loop turns, calls and event steps allowed between two answers.
pub(crate) const MAX_STEPS: u32 = 2_000_000;
/// In one game, probes included.
pub const MAX_GAME_STEPS: u64 = 40_000_000;
/// A step pays for this many instructions or items. Longer code and longer lists cost more steps.
pub(crate) const WORK_PER_STEP: usize = 32;
/// In one game. A loop that asks a question at each turn would otherwise never run out of steps.
pub(crate) const MAX_ANSWERS: u32 = 100_000;
pub(crate) const MAX_DEPTH: usize = 2_000;
/// Of all the functions that are running.
pub(crate) const MAX_REGISTERS: u32 = 1 << 18;
/// In words. A card can address no more than twice this.
pub(crate) const MAX_HEAP: u32 = 1 << 22;
/// Of each kind of thing that code can pile up outside the heap, such as clauses in force and extra turns.
const MAX_LASTING: usize = 2_000;

impl Scratch {
    #[inline(always)]
    pub fn tick(&mut self, heap: &Heap) -> Res<()> {
        self.steps += 1;
        if self.steps > MAX_STEPS || heap.len() > MAX_HEAP {
            cold_path();
            return Err(if self.steps > MAX_STEPS { Fault::TooManySteps } else { Fault::OutOfMemory });
        }
        Ok(())
    }

    /// Counts work toward the next tick.
    #[inline(always)]
    pub fn owe(&mut self, work: usize) {
        if work >= WORK_PER_STEP {
            cold_path();
            self.steps = (self.steps as usize + work / WORK_PER_STEP).min(MAX_STEPS as usize) as u32;
        }
    }

    /// Counts work, and stops at once if there is too much of it.
    #[inline(always)]
    pub fn pay(&mut self, heap: &Heap, work: usize) -> Res<()> {
        if work < WORK_PER_STEP {
            return Ok(());
        }
        cold_path();
        self.owe(work);
        self.tick(heap)
    }
}

impl Game<'_> {
    #[inline(always)]
    pub(crate) fn tick(&mut self) -> Res<()> {
        self.scratch.tick(&self.heap)
    }

    #[inline(always)]
    pub(crate) fn pay(&mut self, work: usize) -> Res<()> {
        self.scratch.pay(&self.heap, work)
    }

    /// All that the game has taken.
    pub fn steps(&self) -> u64 {
        self.earlier_steps + u64::from(self.recent_steps())
    }

    /// Since the last answer or the start of this turn.
    pub(crate) fn recent_steps(&self) -> u32 {
        self.scratch.steps.saturating_sub(self.steps_withheld())
    }

    #[inline]
    pub(crate) fn renew_steps(&mut self) {
        let total = self.earlier_steps + u64::from(self.scratch.steps);
        // Nothing is withheld until the game's budget is nearly spent.
        if total <= MAX_GAME_STEPS - u64::from(MAX_STEPS) {
            (self.earlier_steps, self.scratch.steps) = (total, 0);
            return;
        }
        cold_path();
        self.earlier_steps = self.steps();
        self.scratch.steps = self.steps_withheld();
    }

    /// Near the end of the game's budget, the count starts from here. So one test in `tick` serves both budgets.
    #[inline]
    pub(super) fn steps_withheld(&self) -> u32 {
        let left = if self.keeps(OldRule::GamesHaveNoBudget) {
            u64::MAX
        } else {
            MAX_GAME_STEPS.saturating_sub(self.earlier_steps)
        };
        u64::from(MAX_STEPS).saturating_sub(left) as u32
    }

    /// Call before adding to this many lasting things, each of which slows what comes after.
    #[inline]
    pub(crate) fn make_room(&mut self, count: usize) -> Res<()> {
        if count > MAX_LASTING { Err(Fault::OutOfMemory) } else { self.pay(count) }
    }
}
