//! How one scenario resolves: as text, or with the reasons that a skill did or did not fire.

mod scenario;
mod why;

pub use scenario::{Traced, find_seat, find_test, trace};
pub use why::{JsonFinding, SourceLine, WhyReport, why};
