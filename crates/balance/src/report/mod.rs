//! The figures of a run. These types are the JSON of `sgs sim` and `sgs merge`.

mod general;
mod paired;
mod standings;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

pub(crate) use self::general::DOUBT;
pub use self::general::{ChoiceUse, GeneralReport, Mean, Opponent, Rank, SkillUse};
pub use self::paired::{Comparison, Paired};
pub use self::standings::Standing;
pub use crate::statistics::Estimate;
use crate::sums::Score;
use crate::{Plan, Sums};

/// Bots' figures for a run of games.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Report {
    #[serde(flatten)]
    pub summary: Summary,
    /// The wins of each side, in the mode's order.
    pub sides: Vec<Side>,
    /// The generals, from the strongest.
    pub roster: Vec<Standing>,
    /// With `--general`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub general: Option<GeneralReport>,
    /// With `--against`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<Comparison>,
    /// With `--coverage`: the skills that never fired or applied.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skills_unused: Option<Vec<String>>,
}

/// The counts leave out the games of stand-ins, and those of the version that is compared against.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Summary {
    pub mode: String,
    /// What players call it, in Chinese.
    #[serde(skip)]
    pub(crate) mode_title: String,
    pub players: u8,
    pub packs: Vec<String>,
    /// The packs whose generals were dealt, if that is not all of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generals_from: Option<Vec<String>>,
    /// Those that were changed, as `name=value`.
    pub options: Vec<String>,
    /// As `--bot` takes them.
    pub bots: String,
    pub seed: u64,
    /// How many were finished.
    pub games: u64,
    /// Whether Ctrl-C stopped the run early.
    pub interrupted: bool,
    pub errors: u64,
    pub draws: u64,
    /// Players' turns.
    pub turns: u64,
    /// Questions that had at least two legal answers.
    pub decisions: u64,
    /// By side.
    pub wins: BTreeMap<String, u64>,
    /// A hash of all the games' outcomes.
    pub digest: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Side {
    pub name: String,
    pub wins: u64,
    /// Of the games that ended with no error.
    pub win_rate: Estimate,
}

impl Summary {
    pub(crate) fn new(plan: &Plan, sums: &Sums, due: u64) -> Self {
        let winless = plan.sides.iter().map(|side| (side.clone(), 0));
        Self {
            mode: plan.mode.clone(),
            mode_title: plan.mode_title.as_ref().unwrap_or(&plan.mode).clone(),
            players: plan.players,
            packs: plan.packs.clone(),
            generals_from: plan.generals_from.clone(),
            options: plan.options.clone(),
            bots: plan.bots.clone(),
            seed: plan.seed,
            games: sums.games,
            interrupted: sums.games < due,
            errors: sums.errors,
            draws: sums.draws,
            turns: sums.turns,
            decisions: sums.decisions,
            wins: winless.chain(sums.wins.clone()).collect(),
            digest: format!("{:016x}", sums.digest.0),
        }
    }
}

impl Report {
    pub fn new(plan: &Plan, sums: &Sums) -> Self {
        let summary = Summary::new(plan, sums, plan.games);
        let games = sums.games.saturating_sub(sums.errors);
        let side = |(name, &wins): (&String, _)| Side {
            name: name.clone(),
            wins,
            win_rate: Estimate::rate(&Score { games, wins }),
        };
        let roster = standings::of(plan, sums);
        let unused = |watched: &Vec<String>| {
            let idle = watched.iter().enumerate().filter(|(position, _)| !sums.fired.contains_key(position));
            idle.map(|(_, name)| name.clone()).collect()
        };
        Self {
            sides: in_order(&summary.wins, &plan.sides).into_iter().map(side).collect(),
            general: plan.general.as_ref().map(|name| GeneralReport::new(name, plan, &sums.general, &roster)),
            against: plan.against.as_ref().map(|_| Comparison::new(plan, &sums.against)),
            skills_unused: plan.watched_skills.as_ref().map(unused),
            summary,
            roster,
        }
    }
}

/// Those that `order` names come first, as it has them.
fn in_order<'a, T>(map: &'a BTreeMap<String, T>, order: &[String]) -> Vec<(&'a String, &'a T)> {
    let mut entries: Vec<_> = map.iter().collect();
    entries.sort_by_key(|(name, _)| order.iter().position(|known| known == *name).unwrap_or(usize::MAX));
    entries
}
