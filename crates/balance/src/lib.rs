//! Figures from many games, and reports of them.
//!
//! A [`Study`] plays games into [`Sums`]. A [`Report`] is worked out from those and the [`Plan`] alone, and a
//! [`Layout`] puts it in words for the terminal and the page.
//!
//! Invariant: a game depends only on the plan and its own number, and the sums are whole numbers. So they come out
//! the same however the games are shared among threads or machines. This crate does no I/O and starts no thread.

mod layout;
mod plan;
mod playing;
pub mod report;
mod roster;
pub mod shard;
mod spreadsheet;
mod statistics;
mod study;
mod sums;

pub use layout::{Layout, PlottedReport, Row, Section};
pub use plan::{Part, Plan};
pub use playing::error_of;
pub use report::Report;
pub use roster::Roster;
pub use study::{Focus, Settings, Study, Version};
pub use sums::{Arm, FirstError, Sums};
