//! How a command ends.

use sgs_diagnostic::{Refusal, Text, refusal};

pub type Outcome = Result<(), Failure>;

/// Why a command did not succeed.
#[derive(Debug)]
pub enum Failure {
    /// It found errors or failing tests, and has said so.
    Reported,
    /// Wrong usage or unreadable input.
    Unusable(Refusal),
    /// Some of its input was unreadable, and it has said so.
    Unreadable,
}

impl Failure {
    pub fn unusable(code: &'static str, message: Text, help: Text) -> Self {
        Self::Unusable(refusal(code, message, help))
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Unusable(refusal)
    }
}

pub fn succeed_if(passed: bool) -> Outcome {
    if passed { Ok(()) } else { Err(Failure::Reported) }
}
