//! Playing many games on many threads. Each game depends only on the seed and its own number.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use std::{io, panic, thread};

use rayon::prelude::*;
use sgs_balance::{Part, Study, Sums, error_of};
use sgs_diagnostic::Diagnostic;
use sgs_runtime::ids::SymbolId;
use sgs_runtime::playout::{RandomBot, fingerprint, game_seed};
use sgs_runtime::{Coverage, Game, Program, Setup, SetupError, Status};

const STACK_BYTES: usize = 16 << 20;
const BETWEEN_REPORTS: Duration = Duration::from_millis(100);

/// Plays one part of a study on `jobs` threads, and now and then tells `progress` how many games have begun.
///
/// Once `stop` is set no game begins, and those that have begun are finished. So the sums are always those of the
/// part's first games. The threads share only a counter, and each keeps sums of its own until the end.
pub fn spread(study: &Study, part: Part, jobs: usize, stop: &AtomicBool, progress: impl Fn(u64)) -> io::Result<Sums> {
    let (due, next) = (part.size(study.games()), AtomicU64::new(0));
    let work = || {
        let mut sums = Sums::default();
        while !stop.load(Relaxed)
            && let Some(position) = Some(next.fetch_add(1, Relaxed)).filter(|&position| position < due)
        {
            study.play(part.game(position), &mut sums);
        }
        sums
    };
    thread::scope(|scope| {
        // Nothing is sent: the channel closes when the last thread ends.
        let (at_work, watch) = channel::<()>();
        let start =
            |at_work| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || (work(), at_work).0);
        let threads: io::Result<Vec<_>> = std::iter::repeat_n(at_work, jobs).map(start).collect();
        let threads = threads.inspect_err(|_| stop.store(true, Relaxed))?;
        while watch.recv_timeout(BETWEEN_REPORTS) == Err(RecvTimeoutError::Timeout) {
            progress(next.load(Relaxed).min(due));
        }
        let mut all = Sums::default();
        for thread in threads {
            all.include(&thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        Ok(all)
    })
}

/// Games of the random bot, with nothing counted but what tests and benchmarks of the engine need.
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
