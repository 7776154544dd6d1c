//! The prelude's terms, events, timings and queries as Rust types, and the types of the language.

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
