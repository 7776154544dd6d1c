//! Games of the random bot, with nothing counted but what tests and benchmarks of the engine need.

use std::collections::BTreeMap;

use rayon::prelude::*;
use sgs_balance::error_of;
use sgs_diagnostic::Diagnostic;
use sgs_runtime::ids::SymbolId;
use sgs_runtime::playout::{RandomBot, fingerprint, game_seed};
use sgs_runtime::{Coverage, Game, Program, Setup, SetupError, Status};

#[derive(Debug, Clone)]
pub struct Run {
    pub setup: Setup,
    pub games: u64,
    pub seed: u64,
    /// Every game whose number is a multiple of this has its invariants checked at each question.
    pub audit: Option<u64>,
}

#[derive(Debug, Default)]
pub struct Totals {
    pub games: u64,
    pub errors: u64,
    pub draws: u64,
    pub turns: u64,
    pub decisions: u64,
    pub wins: BTreeMap<SymbolId, u64>,
    pub digest: u64,
    /// The error of the earliest game that had one, with that game's number.
    pub first_error: Option<(u64, Diagnostic)>,
    pub coverage: Option<Coverage>,
}

impl Run {
    /// Uses the current thread pool.
    pub fn play(&self, program: &Program) -> Result<Totals, SetupError> {
        Game::new(program, &self.setup, self.seed)?;
        (0..self.games)
            .into_par_iter()
            .map(|index| self.play_one(program, index))
            .try_reduce(Totals::default, |a, b| Ok(a.plus(b)))
    }

    pub fn play_one(&self, program: &Program, index: u64) -> Result<Totals, SetupError> {
        let seed = game_seed(self.seed, index);
        let (mut game, mut bot) = (Game::new(program, &self.setup, seed)?, RandomBot::new(seed));
        let mut totals = Totals { games: 1, ..Totals::default() };
        let laws = match self.audit {
            Some(every) if index.is_multiple_of(every) => bot.play_audited(&mut game),
            _ => {
                bot.play_out(&mut game);
                Ok(())
            }
        };
        let error = error_of(&game, laws);
        if let (Status::Over(outcome), None) = (game.status(), &error) {
            totals.wins.extend(outcome.side.map(|side| (side, 1)));
            totals.draws = outcome.side.is_none().into();
        }
        (totals.errors, totals.first_error) = (error.is_some().into(), error.map(|error| (index, error)));
        (totals.turns, totals.decisions, totals.digest) =
            (game.turns().into(), game.decisions().into(), fingerprint(&game, index));
        totals.coverage = game.take_coverage();
        Ok(totals)
    }
}

impl Totals {
    fn plus(mut self, other: Totals) -> Totals {
        self.games += other.games;
        self.errors += other.errors;
        self.draws += other.draws;
        self.turns += other.turns;
        self.decisions += other.decisions;
        self.digest = self.digest.wrapping_add(other.digest);
        other.wins.into_iter().for_each(|(side, wins)| *self.wins.entry(side).or_default() += wins);
        self.first_error = self.first_error.into_iter().chain(other.first_error).min_by_key(|(index, _)| *index);
        match (&mut self.coverage, other.coverage) {
            (Some(mine), Some(theirs)) => mine.add(&theirs),
            (mine, theirs) => *mine = mine.take().or(theirs),
        }
        self
    }
}
