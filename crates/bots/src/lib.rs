//! Bots that see only their seat's view.
//!
//! Invariants:
//! - Only this file touches the real [`Game`]. A bot is handed a [`BotView`](sgs_runtime::bot_view::BotView).
//! - No card, skill, general, kingdom, role or mode is known by name.
//! - The same seed gives the same answers on any machine: there is no hash order and no clock, and floats meet only
//!   the operations that IEEE 754 defines exactly.

mod allegiance;
mod effort;
mod factions;
mod foresight;
mod habits;
mod heuristic;
mod intention;
mod knowledge;
mod lineup;
mod search;
mod style;
mod worth;

use sgs_runtime::playout::RandomBot;
use sgs_runtime::{Answer, Game};

use heuristic::Heuristic;
pub use knowledge::Knowledge;
pub use lineup::{Kind, Lineup};
pub use style::{Style, Weights};

/// The bots of one game.
#[derive(Clone)]
pub struct Bots<'k> {
    knowledge: &'k Knowledge<'k>,
    lineup: Lineup,
    random: RandomBot,
    baseline: Heuristic<'k>,
    heuristic: Heuristic<'k>,
}

impl<'k> Bots<'k> {
    pub fn new(knowledge: &'k Knowledge<'k>, lineup: &Lineup, seed: u64) -> Self {
        Self {
            knowledge,
            lineup: lineup.clone(),
            random: RandomBot::new(seed),
            baseline: Heuristic::new(knowledge, &Style::BASELINE, seed),
            heuristic: Heuristic::new(knowledge, &Style::HEURISTIC, seed),
        }
    }

    /// For a table with people, where `heuristic` picks strong generals. In a study it drafts at random.
    pub fn drafting_to_win(mut self) -> Self {
        self.heuristic.drafts_to_win = true;
        self
    }

    /// For fitting weights: `heuristic` plays in this style.
    pub fn in_style(mut self, style: &Style) -> Self {
        self.heuristic.style = *style;
        self
    }

    /// A legal answer for whichever seat is asked, or `None` once the game is over.
    pub fn answer(&mut self, game: &Game) -> Option<Answer> {
        let kind = self.lineup.kind_for(game.bot_view(game.question()?.seat), self.knowledge);
        self.answer_as(kind, game)
    }

    /// The same from a bot of this kind, whatever the line-up says.
    pub fn answer_as(&mut self, kind: Kind, game: &Game) -> Option<Answer> {
        let question = game.question()?;
        let view = game.bot_view(question.seat);
        Some(match kind {
            Kind::Random => self.random.answer(question),
            Kind::Baseline => self.baseline.answer(view, question),
            Kind::Heuristic => self.heuristic.answer(view, question),
            Kind::Search { budget } => search::answer(&mut self.heuristic, view, question, budget),
        })
    }

    /// Whether the packs' code is too slow for them to go on thinking. They then decline, or answer at random.
    pub fn are_exhausted(&self) -> bool {
        self.heuristic.effort.is_spent() || self.baseline.effort.is_spent()
    }

    pub fn are_all_random(&self) -> bool {
        self.lineup.is_all(Kind::Random)
    }

    pub fn play_out(&mut self, game: &mut Game) {
        if self.are_all_random() {
            return self.random.play_out(game);
        }
        while let Some(answer) = self.answer(game) {
            game.answer(answer).expect("an offered answer is legal");
        }
    }
}
