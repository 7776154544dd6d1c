//! Searches of games. [`hunt`] looks for loops and broken interactions. [`suggest`], [`compare`] and [`interactions`]
//! are about one skill at a time, and share a search that its code leads. All shrink what they find to a scenario.

pub mod by_hand;
mod cast;
mod differences;
mod faults;
mod guided;
mod hunt;
mod interactions;
mod loops;
pub mod mutation;
mod shrink;
mod suggestions;
mod tables;
mod trial;
mod workers;

pub use differences::{Comparison, Difference, Version, compare};
pub use guided::kit::{Kit, Part};
pub use guided::subject::Subject;
pub use guided::translation::counterpart;
pub use hunt::{Finding, Plan, Report, hunt};
pub use interactions::{Bearing, Interaction, interactions};
pub use suggestions::{Purpose, Suggestion, suggest};
pub use workers::{Alone, Workers};
