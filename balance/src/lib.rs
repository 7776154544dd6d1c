//! Figures from many games, and reports of them.

mod roster;

pub use roster::Roster;
