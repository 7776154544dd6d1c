//! The roster's table.

use schemars::JsonSchema;
use serde::Serialize;

use super::Estimate;
use crate::statistics::ratio;
use crate::sums::{ByName, Score, total};
use crate::{Plan, Sums};

/// One general of the roster.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Standing {
    /// From 1, by `edge`.
    pub rank: usize,
    pub name: String,
    /// Whether it is the chosen general or, if none was chosen, one of the user's packs.
    pub own: bool,
    pub games: u64,
    pub wins: u64,
    pub win_rate: Estimate,
    /// Its win rate less that of the average general in the same roles. For the chosen general those are its stand-ins,
    /// so this is the `difference` of `general.overall`.
    pub edge: Estimate,
}

pub(super) fn of(plan: &Plan, sums: &Sums) -> Vec<Standing> {
    let by_role: ByName<Score> = total(sums.roster.values());
    let usual = |role: &String| by_role.get(role).map_or(0.0, |score| ratio(score.wins, score.games));
    // A general that always has its role, as a mode's boss does, has nobody to be compared with.
    let has_rivals = |scores: &ByName<Score>| scores.iter().any(|(role, score)| by_role.get(role) != Some(score));
    let of_chosen: ByName<Score> =
        sums.general.roles.iter().map(|(role, pairs)| (role.clone(), pairs.first())).collect();
    let chosen = plan.general.iter().filter(|_| !of_chosen.is_empty()).map(|name| (name, &of_chosen));
    let standing = |(name, scores): (&String, &ByName<Score>)| {
        let score: Score = total(scores.values());
        let edge = match plan.general.as_ref() == Some(name) {
            true => Estimate::difference(&total(sums.general.roles.values())),
            false => Estimate::edge(scores.iter().map(|(role, score)| (score, usual(role))), 0.0),
        };
        Standing {
            rank: 0,
            name: name.clone(),
            own: plan.general.as_ref().map_or(plan.own_generals.contains(name), |chosen| chosen == name),
            games: score.games,
            wins: score.wins,
            win_rate: Estimate::rate(&score),
            edge,
        }
    };
    let mut standings: Vec<Standing> =
        sums.roster.iter().filter(|(_, scores)| has_rivals(scores)).chain(chosen).map(standing).collect();
    standings.sort_by(|a, b| b.edge.value.total_cmp(&a.edge.value));
    standings.iter_mut().zip(1..).for_each(|(standing, rank)| standing.rank = rank);
    standings
}
