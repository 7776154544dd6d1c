//! Playtesting a project: setting up a balance study or a fuzzing run by names, and reporting what it found.
//!
//! The games themselves are played by `sgs_balance` and `sgs_explore`, on whatever threads the shell has.

mod changes;
mod filing;
mod findings;
mod results;
mod studies;

pub use filing::{Filed, Filing};
pub use findings::{Findings, fuzzing_plan};
pub use results::SimResult;
pub use studies::{StudyOptions, replay_of};
