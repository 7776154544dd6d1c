//! The result of a balance study, as JSON.

use schemars::JsonSchema;
use serde::Serialize;
use sgs_balance::{Arm, FirstError, Report, Sums};
use sgs_diagnostic::Lang;
use sgs_project::JsonDiagnostic;

/// What `sgs sim` and `sgs merge` print.
#[derive(Debug, Serialize, JsonSchema)]
pub struct SimResult {
    #[serde(flatten)]
    report: Report,
    /// That of the earliest game that had one.
    #[serde(skip_serializing_if = "Option::is_none")]
    first_error: Option<GameError>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct GameError {
    /// Its number in the run, from 0.
    game: u64,
    arm: Arm,
    diagnostic: JsonDiagnostic,
}

impl SimResult {
    pub fn new(report: Report, sums: &Sums, lang: Lang) -> Self {
        let describe = |error: &FirstError| {
            let (diagnostic, files) = error.diagnostic();
            GameError { game: error.game, arm: error.arm, diagnostic: JsonDiagnostic::of(&diagnostic, &files, lang) }
        };
        Self { report, first_error: sums.first_error().map(describe) }
    }
}
