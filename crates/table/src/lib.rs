//! One game session, whoever sits at it: a person at a terminal, a program, or a reader of a saved game.
//!
//! Invariant: it is given bytes, seeds and a language, and gives bytes and data. It opens no file and draws no seed.

pub mod choices;
pub mod cutting;
mod glossary;
pub mod offers;
mod plan;
pub mod protocol;
pub mod review;
mod saved;
mod seating;
mod session;
pub mod setup;
mod stage;
mod steps;
pub mod texts;

pub use glossary::{Glossary, tint};
pub use plan::Plan;
pub use saved::{SavedGame, save};
pub use seating::Wish;
pub use session::Session;
pub use setup::TableOptions;
pub use stage::Stage;
pub use steps::Steps;
