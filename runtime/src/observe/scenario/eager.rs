//! A random player who would rather do something, and rather a skill than a card.

use crate::game::{Answer, Prompt, Question, Rng};

/// After this many answers in one play phase it has seen enough.
const PATIENCE: u32 = 16;

#[derive(Debug, Clone)]
pub struct Eager {
    rng: Rng,
    actions: u32,
}

impl Eager {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::new(seed, 3), actions: 0 }
    }

    /// Uniform in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        self.rng.below(bound)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.rng.shuffle(items);
    }

    pub fn answer(&mut self, question: &Question) -> Answer {
        let weight = |answer: &Answer| match answer {
            Answer::Pass => 1,
            Answer::Skill { .. } => 6,
            Answer::Convert { .. } => 4,
            _ => 3,
        };
        let mut ticket = self.rng.below(question.answers.iter().map(weight).sum());
        let wins = |answer: &&Answer| ticket.checked_sub(weight(answer)).map(|rest| ticket = rest).is_none();
        let mut answer = question.answers.iter().find(wins).copied().unwrap_or(Answer::Pass);
        if question.prompt == Prompt::Act {
            self.actions += 1;
            if answer == Answer::Pass || self.actions > PATIENCE {
                (answer, self.actions) = (Answer::Pass, 0);
            }
        }
        answer
    }
}
