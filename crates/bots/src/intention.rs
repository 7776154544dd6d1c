//! What a bot worked out along with one answer, for the questions that come straight after it.

use sgs_runtime::bot_view::BotView;
use sgs_runtime::ids::Seat;
use sgs_runtime::{Answer, Prompt, Question};

use crate::foresight::{Line, Plan, Scores};

/// Whose question it is, and how many they have had.
pub type Occasion = (Seat, u32);

#[derive(Clone, Default)]
pub struct Intention {
    /// The one question that it is good for.
    next: Occasion,
    /// What each kind of card would do.
    pub plans: Vec<Plan>,
    /// Where each answer would lead.
    pub sequels: Vec<(Answer, Line)>,
    /// Where the one that was given leads.
    line: Line,
}

impl Intention {
    /// Has it hold for the seat's question after this one.
    pub fn extend(&mut self, (seat, asked): Occasion) {
        self.next = (seat, asked + 1);
    }

    pub fn renew(&mut self, now: Occasion) {
        self.line.clear();
        self.extend(now);
    }

    pub fn commit(&mut self, answer: Answer) {
        if let Some((_, line)) = self.sequels.drain(..).find(|(first, _)| *first == answer) {
            self.line = line;
        }
    }

    /// The targets of a card were weighed along with the card. Without `by_colour` there must be only one of its name.
    pub fn aim(&self, now: Occasion, view: BotView, question: &Question, by_colour: bool) -> Option<Scores> {
        let (Prompt::Target { card }, true) = (question.prompt, now == self.next) else { return None };
        let declared = view.declared().filter(|_| by_colour);
        let fits = |plan: &&Plan| plan.name == card && declared.is_none_or(|face| face.colour == plan.colour);
        let mut fitting = self.plans.iter().filter(fits);
        fitting.next().filter(|_| fitting.next().is_none()).map(|plan| plan.aim(question))
    }

    /// The next step of the line, if the game has kept to it. Steps that were forced have not been asked.
    pub fn follow(&mut self, now: Occasion, view: BotView, question: &Question) -> Option<Scores> {
        let site = view.site().filter(|_| now == self.next)?;
        let index = self.line.iter().position(|step| step.site == site)?;
        let step = self.line.drain(..=index).next_back()?;
        let holds = (step.opens || question.continuing) && question.answers.contains(&step.answer);
        holds.then(|| question.answers.iter().map(|&answer| f32::from(answer == step.answer)).collect())
    }
}
