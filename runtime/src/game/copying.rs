//! The copy that a bot thinks on. One is made for most questions, so it is quicker than a clone.

use super::{Cards, Game};

/// In words. Reading code seldom needs more.
const SPARE_HEAP: usize = 512;

impl<'p> Game<'p> {
    /// Without whatever watches or steers the game, and with room to write.
    pub(crate) fn working_copy(&self) -> Box<Game<'p>> {
        Box::new(Game {
            stack: self.stack.clone(),
            registers: self.registers.clone(),
            status: self.status.clone(),
            heap: self.heap.with_room(SPARE_HEAP),
            board: self.board.clone(),
            rng: super::Rng::inert(),
            listeners: self.listeners.clone(),
            holdings: self.holdings.clone(),
            scopes: self.scopes.clone(),
            fired: self.fired.clone(),
            spent: Cards::from_slice(&self.spent),
            reliance: self.reliance.clone(),
            batches: self.batches.clone(),
            extra_turns: self.extra_turns.clone(),
            chosen: self.chosen.clone(),
            question: self.question.clone(),
            scratch: self.scratch.clone(),
            trace: None,
            script: None,
            discretion: None,
            coverage: None,
            ..*self
        })
    }
}
