//! A room's game: the engine, who is waited for and for how long, and what each viewer has to look at.

mod ahead;
mod asks;
mod pacing;
mod play;
mod sights;
mod waits;

pub use pacing::{Answered, HostedGame};
pub use play::step;
