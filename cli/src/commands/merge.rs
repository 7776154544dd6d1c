//! `sgs merge`.

use super::Outcome;
use crate::console::Console;

#[derive(Debug, clap::Args)]
pub struct Options {}

pub fn run(_: &Options, _: &Console) -> Outcome {
    Err(crate::Failure::Unreadable)
}
