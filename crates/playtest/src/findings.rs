//! Setting up a fuzzing run by names, and its findings as JSON.

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Fallible, Lang, text};
use sgs_explore::{Plan, Report};
use sgs_project::{JsonDiagnostic, listed_names, unknown};
use sgs_runtime::Program;
use sgs_runtime::ids::PackId;
use sgs_runtime::scenario::TroubleKind;

use crate::filing::Filed;

/// The selected packs meet those that `others` names, or else all.
pub fn fuzzing_plan(program: &Program, others: &[String], games: usize, seed: u64) -> Fallible<Plan> {
    let tested = program.packs.entries().filter(|(_, pack)| pack.selected).map(|(id, _)| id).collect();
    Ok(Plan { tested, others: packs(program, others)?, games, seed })
}

fn packs(program: &Program, named: &[String]) -> Fallible<Vec<PackId>> {
    if named.is_empty() || named.iter().any(|name| name == "all") {
        return Ok(program.packs.ids().collect());
    }
    let known: Vec<&str> = program.packs.iter().skip(1).map(|pack| pack.name.as_str()).collect();
    let find = |name: &str| {
        program.packs_named([&name.to_string()]).pop().ok_or_else(|| unknown(&text!("pack", "扩展包"), name, &known))
    };
    listed_names(named).into_iter().map(find).collect()
}

/// What `sgs fuzz` found.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Findings {
    games: u64,
    findings: Vec<Finding>,
    /// Generals that did not meet everyone, because their games kept running out of steps or memory.
    abandoned: Vec<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Finding {
    kind: Kind,
    /// The skills and cards that take part.
    skills: Vec<String>,
    /// The generals that the scenario seats.
    generals: Vec<String>,
    diagnostic: JsonDiagnostic,
    /// The file that `sgs test` fails on for as long as the fault is there.
    file: String,
    /// The name of the test in that file.
    test: String,
    /// The text of that file.
    scenario: String,
    /// What to type to run it.
    command: String,
    /// Whether that was seen to fail in the same way. If not, it is a fault in sgs.
    reproduces: bool,
}

#[derive(Debug, Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Kind {
    EndlessChain,
    UnboundedGain,
    RuntimeError,
    BrokenInvariant,
    NeverFires,
}

impl From<TroubleKind> for Kind {
    fn from(kind: TroubleKind) -> Self {
        match kind {
            TroubleKind::EndlessChain => Self::EndlessChain,
            TroubleKind::UnboundedGain => Self::UnboundedGain,
            TroubleKind::RuntimeError => Self::RuntimeError,
            TroubleKind::BrokenInvariant => Self::BrokenInvariant,
            TroubleKind::NeverFires => Self::NeverFires,
        }
    }
}

impl Findings {
    pub fn new(program: &Program, report: &Report, filed: Vec<Filed>, lang: Lang) -> Self {
        let finding = |(found, filed): (&sgs_explore::Finding, Filed)| {
            let seated = found.scenario.seats.iter().flat_map(|seat| seat.general.into_iter().chain(seat.deputy));
            let generals = seated.chain(found.scenario.chosen.iter().map(|chosen| chosen.general));
            Finding {
                kind: found.trouble.kind.into(),
                skills: found.trouble.skills.iter().map(|&skill| program.skills[skill].name.clone()).collect(),
                generals: generals.map(|general| program.generals[general].key.clone()).collect(),
                diagnostic: JsonDiagnostic::of(&found.trouble.diagnostic, &program.files, lang),
                command: filed.draft.command(),
                file: filed.draft.file.path,
                test: filed.test,
                scenario: filed.draft.file.text,
                reproduces: filed.reproduces,
            }
        };
        Self {
            games: report.games,
            findings: report.findings.iter().zip(filed).map(finding).collect(),
            abandoned: report.abandoned.iter().map(|&general| program.generals[general].key.clone()).collect(),
        }
    }
}
