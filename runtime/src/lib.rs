//! Runs compiled games: the bytecode, its virtual machine, and the event stack.
//!
//! Invariants:
//! - This crate knows no card, skill, general, kingdom, role or mode by name, and does no I/O.
//! - A [`Game`] is plain data. No progress lives on the Rust call stack, so it clones at any question.
//! - Only a verified [`Program`] runs, and nothing it does can panic or hang the host.

mod envelope;
mod events;
mod game;
mod hints;
pub mod ids;
mod item_set;
mod observe;
pub mod playout;
pub mod program;
pub mod value;
mod vm;
pub mod vocabulary;

pub use envelope::MAX_FILE_MEGABYTES;
pub use game::{
    Answer, Asking, BrokenLaw, CardView, Chosen, Coverage, Game, GeneralView, IllegalAnswer, MAX_GAME_STEPS, ONLOOKER,
    Outcome, Place, PlayerView, Prompt, Question, Rules, RuntimeError, SecretSeed, Setup, SetupError, Side, Status,
    TURN_CAP, View, Window,
};
pub use observe::{bot_view, replay, scenario, tally, trace, why};
pub use program::Program;
pub use vm::natives;
