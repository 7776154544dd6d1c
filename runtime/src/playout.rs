//! Playing whole games with the `random` bot, and summing them up.

use crate::game::{Lot, Rng};
use crate::{Answer, BrokenLaw, Game, Prompt, Question, Status};

/// Picks uniformly among the legal answers. It is shown nothing but the question.
#[derive(Debug, Clone)]
pub struct RandomBot {
    rng: Rng,
    /// For its next question of the play phase.
    pub(crate) lot: Lot,
}

impl RandomBot {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::new(seed, 1), lot: Lot::new(seed) }
    }

    #[inline(always)]
    pub fn answer(&mut self, question: &Question) -> Answer {
        if question.prompt != Prompt::Act {
            return question.answers[self.rng.below(question.answers.len())];
        }
        let lot = self.lot;
        self.lot = lot.next();
        lot.draw(&question.answers).expect("a question has an answer")
    }

    /// Plays the game that [`Self::answer`] would. If nothing is watching it, answers that would not be drawn are not
    /// tried, and so an error in trying one is not met.
    pub fn play_out(&mut self, game: &mut Game) {
        if game.is_watched() {
            while let Some(question) = game.question() {
                game.answer(self.answer(question)).expect("an offered answer is legal");
            }
            return;
        }
        game.scratch.autoplayer = Some(self.clone());
        while let Some(bot) = game.scratch.autoplayer.as_mut().filter(|_| game.waiting) {
            let answer = bot.answer(&game.question);
            game.take_answer(answer);
            game.run();
        }
        game.scratch.printings.clear();
        *self = game.scratch.autoplayer.take().expect("it was put there");
    }

    /// Plays the same game, checking the laws of the engine at every question. Names the first that is broken.
    pub fn play_audited(&mut self, game: &mut Game) -> Result<(), Box<BrokenLaw>> {
        while let Some(question) = game.question() {
            let answer = self.answer(question);
            *game = game.audited_answer(answer)?;
        }
        game.check_invariants()
    }
}

/// The seed of one game in a run.
pub fn game_seed(run_seed: u64, index: u64) -> u64 {
    Rng::mix(Rng::mix(run_seed).wrapping_add(index))
}

/// A hash of how one game of a run ended. A run's digest is their wrapping sum, so order does not matter.
///
/// It reads only game facts, so it does not change with what else is compiled into the program.
pub fn fingerprint(game: &Game, index: u64) -> u64 {
    let ending = match game.status() {
        Status::Over(outcome) => u64::from(outcome.winners.0),
        Status::Playing | Status::Failed(_) => u64::MAX,
    };
    let players = game.board.players.iter().flat_map(|player| [player.hp as u64, player.hand.len() as u64]);
    let facts = [ending, game.turns().into(), game.decisions().into()].into_iter().chain(players);
    facts.fold(Rng::mix(index), |hash, fact| Rng::mix(hash ^ fact))
}
