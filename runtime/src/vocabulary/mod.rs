//! Everything that Rust supplies to the language: terms, types, events, timings and queries.
//!
//! These tables are the one source for the compiler, the disassembler and the reference.

mod queries;
pub(crate) mod records;
mod terms;
mod timings;
mod types;

pub use queries::{Query, QueryInfo};
pub use records::{FieldInfo, Record};
pub use terms::{Class, Colour, Gender, Period, Phase, Reason, Suit, Zone};
pub use timings::{Timing, TimingInfo};
pub use types::{Base, Type};
