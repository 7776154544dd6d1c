//! `sgs trace --why`.

use sgs_runtime::Program;
use sgs_runtime::program::script::Scenario;

use super::Outcome;
use crate::console::Console;

pub fn run(_: &Program, _: &Scenario, _skill: &str, _: &Console) -> Outcome {
    Err(crate::Failure::Unreadable)
}
