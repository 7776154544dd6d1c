//! What a search for scenarios needs of a game: to do what a `do` does, to see what an `expect` would, and to try a step.

use super::{matching, play_out, table};
use crate::Program;
use crate::events::Procedure;
use crate::game::{Answer, Coverage, Game};
use crate::ids::*;
use crate::program::script::{Act, Scenario};
use crate::value::{Card, Face, List, Value, Word};
use crate::vocabulary::Record;

/// Runs a test with no trace. Tells whether it passed, and gives the game as it left it.
pub fn run_untraced<'a>(program: &'a Program, scenario: &'a Scenario, coverage: bool) -> (bool, Game<'a>) {
    let (failure, game) = play_out(table::set(program, scenario, coverage), scenario, table::launch);
    (failure.is_none(), game)
}

/// How a step would go, if it were taken at the present question.
#[derive(Debug, Clone)]
pub struct Attempt {
    pub answers: Vec<Answer>,
    /// False if some of its details fit no question.
    pub is_whole: bool,
}

impl Game<'_> {
    /// Absent if the act cannot even begin here.
    pub fn attempt(&mut self, act: &Act) -> Option<Attempt> {
        let mut best: Option<Attempt> = None;
        for opening in matching::openings(self, act) {
            let mut answers = Vec::new();
            let is_whole = act.details.is_empty()
                || matching::try_out(self, act, opening, &[], |_, one| answers.push(one)).is_ok();
            answers.extend(answers.is_empty().then_some(opening.answer));
            if is_whole {
                return Some(Attempt { answers, is_whole });
            }
            best.get_or_insert(Attempt { answers, is_whole });
        }
        best
    }

    /// Runs the code of a `do`, at a play-phase question.
    pub fn interject(&mut self, function: FunctionId) {
        self.waiting = false;
        self.stop_relying();
        let scope = self.heap.event(Record::Batch);
        self.start(Procedure::Scope, scope);
        self.start_code(function, [0; 6]);
        self.run();
    }

    /// What has been counted so far.
    pub fn coverage(&self) -> Option<&Coverage> {
        self.coverage.as_deref()
    }

    /// The value of a pure function of up to two characters. Like an `expect`, it counts for no coverage.
    pub fn read(&mut self, function: FunctionId, seats: [Seat; 2]) -> Option<Word> {
        self.read_with(function, seats, |_, word| Some(word))
    }

    /// The same for a list of cards, as the rules see them now.
    pub fn read_cards(&mut self, function: FunctionId, seats: [Seat; 2]) -> Option<Vec<Face>> {
        self.read_with(function, seats, |game, word| {
            let cards: Vec<Card> = game.heap.iter(List::from_word(word)).collect();
            cards.into_iter().map(|card| game.fix(card).ok()?.fixed_face()).collect()
        })
    }

    fn read_with<T>(
        &mut self,
        function: FunctionId,
        [first, second]: [Seat; 2],
        decode: impl FnOnce(&mut Self, Word) -> Option<T>,
    ) -> Option<T> {
        let (coverage, mark, steps) = (self.coverage.take(), self.heap.len(), self.scratch.steps);
        let word = self.evaluate(function, [first.word(), second.word(), 0, 0, 0, 0]).ok().flatten();
        let value = word.and_then(|word| decode(self, word));
        self.heap.truncate(mark);
        (self.coverage, self.scratch.steps) = (coverage, steps);
        value
    }
}
