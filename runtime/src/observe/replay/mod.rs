//! Saved games. A game is its set-up, its seed and its answers.
//!
//! In memory those are indices into one [`Program`]. On disk they are names and meanings, beside the sources, so a
//! release whose bytecode and ids differ can play the game again. Each answer carries a checksum of the table, so a
//! game that no longer goes the same way is stopped where it first differs. An [`Account`] of what happened is
//! stored too, and can be read whatever has changed.

mod account;
mod condensed;
mod file;
pub(crate) mod portable;
mod saved;

pub use account::{Account, Asked, Ending, Summary};
pub use file::{FileError, Limit};
pub(crate) use saved::changed_options;
pub use saved::{RestoreError, Saved};

use crate::trace::Trace;
use crate::{Answer, Game, Program, Setup};

#[derive(Debug, Clone)]
pub struct Replay {
    pub setup: Setup,
    pub seed: u64,
    /// In order. Question N, counted from 1, is the one that `answers[N - 1]` answers.
    pub answers: Vec<Answer>,
    /// Who plays each seat, in the words of whatever saved the game.
    pub players: Vec<String>,
}

impl Game<'_> {
    /// Each legal answer, in the words that a file stores it by. They outlast a change of the compiler.
    pub fn stored_answers(&self) -> Vec<String> {
        portable::answers(self)
    }
}

impl Replay {
    pub fn new(setup: Setup, seed: u64) -> Self {
        Self { setup, seed, answers: Vec::new(), players: Vec::new() }
    }

    /// The seed that decided the game's chance, as people see it.
    pub fn seed_in_words(&self) -> String {
        self.setup.secret_seed.map_or_else(|| self.seed.to_string(), |secret| secret.to_string())
    }

    /// The game after its last answer. Absent if this is not a game of that program.
    pub fn resume<'p>(&self, program: &'p Program, trace: Option<Trace>) -> Option<Game<'p>> {
        self.follow(program, trace, |_, _| {})
    }

    /// The same, showing the game before each answer.
    pub fn follow<'p>(
        &self,
        program: &'p Program,
        trace: Option<Trace>,
        mut before: impl FnMut(&Game<'p>, Answer),
    ) -> Option<Game<'p>> {
        let mut game = Game::with_trace(program, &self.setup, self.seed, trace).ok()?;
        for &answer in &self.answers {
            game.question().filter(|question| question.offers(answer))?;
            before(&game, answer);
            game.answer(answer).ok()?;
        }
        Some(game)
    }
}
