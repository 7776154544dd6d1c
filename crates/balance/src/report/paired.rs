//! Games that share a seed, compared.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Estimate, in_order};
use crate::Plan;
use crate::statistics::{p_value, rounded, threshold};
use crate::sums::{AgainstSums, ByName, Pairs, total};

/// A win rate beside a baseline from the same seeds: that of the stand-ins, or of the version compared against.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Paired {
    /// Of the role, side or general.
    pub name: String,
    /// The pairs in which neither game had an error.
    pub games: u64,
    pub wins: u64,
    pub baseline_wins: u64,
    pub win_rate: Estimate,
    pub baseline: Estimate,
    /// The win rate less the baseline.
    pub difference: Estimate,
    /// McNemar's p-value.
    pub p: f64,
    /// Whether the difference is more than noise: `p` is under 0.05, divided by the number of rows tested together.
    pub significant: bool,
}

/// This version of the packs against another.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Comparison {
    /// The verdict: that of `overall` with `--general`, and otherwise whether any side or general differs.
    pub significant: bool,
    /// The pairs in which neither game had an error.
    pub games: u64,
    /// The pairs whose games had the same winners, length, HP and hand sizes at the end.
    pub identical_games: u64,
    /// The errors of the other version.
    pub errors: u64,
    /// With `--general`: that general, in all its roles together.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overall: Option<Paired>,
    /// With `--general`.
    pub roles: Vec<Paired>,
    /// Without `--general`: the generals whose source differs, which took turns at the table.
    pub changed: Vec<String>,
    /// Without `--general`.
    pub sides: Vec<Paired>,
    /// Without `--general`: those in both versions, from the clearest change.
    pub generals: Vec<Paired>,
}

impl Paired {
    fn new(name: &str, pairs: &Pairs, threshold: f64) -> Self {
        let (first, second, p) = (pairs.first(), pairs.second(), p_value(pairs));
        Self {
            name: name.into(),
            games: first.games,
            wins: first.wins,
            baseline_wins: second.wins,
            win_rate: Estimate::rate(&first),
            baseline: Estimate::rate(&second),
            difference: Estimate::difference(pairs),
            p: rounded(p),
            significant: p < threshold,
        }
    }

    /// A general in all its roles together, and then in each.
    pub(super) fn by_role(general: &str, roles: &ByName<Pairs>, plan: &Plan) -> (Self, Vec<Self>) {
        let overall: Pairs = total(roles.values());
        (Self::new(general, &overall, threshold([&overall])), Self::each(roles, &plan.roles, threshold(roles.values())))
    }

    fn each(rows: &ByName<Pairs>, order: &[String], threshold: f64) -> Vec<Self> {
        in_order(rows, order).into_iter().map(|(name, pairs)| Self::new(name, pairs, threshold)).collect()
    }
}

impl Comparison {
    pub(super) fn new(plan: &Plan, sums: &AgainstSums) -> Self {
        let (overall, roles) = plan.general.as_ref().map(|name| Paired::by_role(name, &sums.roles, plan)).unzip();
        let threshold = threshold(sums.sides.values().chain(sums.generals.values()));
        let sides = Paired::each(&sums.sides, &plan.sides, threshold);
        let mut generals = Paired::each(&sums.generals, &[], threshold);
        generals
            .sort_by(|a, b| a.p.total_cmp(&b.p).then(b.difference.value.abs().total_cmp(&a.difference.value.abs())));
        Self {
            significant: overall.iter().chain(&sides).chain(&generals).any(|row| row.significant),
            games: sums.pairs,
            identical_games: sums.identical,
            errors: sums.errors,
            overall,
            roles: roles.unwrap_or_default(),
            changed: plan.changed_generals.clone(),
            sides,
            generals,
        }
    }
}
