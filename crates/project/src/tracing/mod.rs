//! How one scenario resolves: as text, as a page, or with the reasons that a skill did or did not fire.

mod page;
mod scenario;
mod why;

pub use page::page;
pub use scenario::{Traced, find_seat, find_test, trace};
pub use why::{JsonFinding, SourceLine, WhyReport, why};
