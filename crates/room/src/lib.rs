//! One room of a hosted table: its people, its game, and what each of them may be told.
//!
//! Invariants:
//! - It is given the time, seeds and tokens, and gives back records to store and messages to send. It has no clock, no
//!   entropy and no I/O.
//! - What a browser is sent, and when, depends on nothing that its seat may not know. `game/pacing.rs` says how.

mod archive;
mod game;
pub mod limits;
pub mod messages;
mod people;
pub mod records;
mod room;
mod settings;
mod telling;
mod typed;

pub use archive::{archive, glossary};
pub use room::{Fresh, Packs, Room};
pub use settings::{Promise, Settings};
pub use telling::Told;

/// In milliseconds, from any start.
pub type Time = u64;
