//! One general against the rest of the roster.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Estimate, Paired, Standing, in_order};
use crate::Plan;
use crate::statistics::ratio;
use crate::sums::{Activity, ByName, ChoiceSums, GeneralSums, Moments, Score, SkillSums, total};

/// Each opponent is credited with this many ordinary games, so that three lucky ones do not make it the best.
pub(crate) const DOUBT: u32 = 100;

/// A skill is seldom used if it is taken at less than this share of its chances, even allowing for luck.
const SELDOM: f64 = 0.25;

/// The chosen general, beside stand-ins from the roster in the same seat on the same seeds.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct GeneralReport {
    pub name: String,
    /// Absent if no game was finished.
    pub rank: Option<Rank>,
    /// In all its roles together.
    pub overall: Paired,
    pub roles: Vec<Paired>,
    /// Its printed skills, and then any that it gained.
    pub skills: Vec<SkillUse>,
    pub turns: Mean,
    /// Into its hand, after the opening hand.
    pub cards_gained: Mean,
    /// To others.
    pub damage_dealt: Mean,
    pub damage_taken: Mean,
    /// From the one that it does best against to the one that it does worst against.
    pub opponents: Vec<Opponent>,
    /// Where a seat has two generals: its deputies, from the one that it does best with. `games` are those with each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub partners: Vec<Opponent>,
    /// The errors in the games of the stand-ins.
    pub stand_in_errors: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Rank {
    /// From 1, the strongest.
    pub place: usize,
    pub of: usize,
    /// The places between the generals that are clearly stronger and those that are clearly weaker.
    pub best: usize,
    pub worst: usize,
}

/// Totals over all its games.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct SkillUse {
    pub name: String,
    /// The questions at which it could be invoked, and the times that it had to be.
    pub offered: u64,
    pub used: u64,
    /// The part of `offered` and of `used` that left no choice.
    pub compulsory: u64,
    /// The share of games in which it was invoked, or in which a modifier of it applied.
    pub active: Estimate,
    /// The share of its chances at which it was invoked, where a whole turn's play is one chance. Absent if it had none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub take_up: Option<Estimate>,
    /// Whether that is surely under a quarter, so that the general's figures say little about this skill.
    pub seldom_used: bool,
    /// Its options and inner 可以 that were ever asked about, as they come in the source.
    pub choices: Vec<ChoiceUse>,
}

/// Totals over all the general's games, whoever made the choice.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct ChoiceUse {
    /// Its place among several options, from 1. Absent for a 可以.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub option: Option<u32>,
    /// Its label, its words in the card text, or else its code.
    pub wording: String,
    /// The questions at which it was one of at least two answers.
    pub offered: u64,
    pub taken: u64,
    pub take_up: Estimate,
}

/// For one game.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Mean {
    pub own: Estimate,
    pub stand_in: Estimate,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Opponent {
    pub name: String,
    /// Those in which it was on another side.
    pub games: u64,
    /// Of the chosen general.
    pub wins: u64,
    pub win_rate: Estimate,
    /// That win rate less the chosen general's usual one in the same roles, drawn toward zero when games are few.
    pub edge: Estimate,
}

impl GeneralReport {
    pub(super) fn new(name: &str, plan: &Plan, sums: &GeneralSums, roster: &[Standing]) -> Self {
        let (overall, roles) = Paired::by_role(name, &sums.roles, plan);
        let games = overall.games;
        let mean = |field: fn(&Activity) -> &Moments| Mean {
            own: Estimate::mean(field(&sums.own), games),
            stand_in: Estimate::mean(field(&sums.stand_in), games),
        };
        let skills = in_order(&sums.skills, &plan.general_skills).into_iter();
        Self {
            name: name.into(),
            rank: roster.iter().find(|standing| standing.name == name).map(|own| Rank::new(own, roster)),
            overall,
            roles,
            skills: skills.map(|(name, skill)| SkillUse::new(name, skill, games)).collect(),
            turns: mean(|activity| &activity.turns),
            cards_gained: mean(|activity| &activity.cards_gained),
            damage_dealt: mean(|activity| &activity.damage_dealt),
            damage_taken: mean(|activity| &activity.damage_taken),
            opponents: ranked(&sums.opponents, sums),
            partners: ranked(&sums.partners, sums),
            stand_in_errors: sums.stand_in_errors,
        }
    }
}

impl Rank {
    fn new(own: &Standing, roster: &[Standing]) -> Self {
        let stronger = roster.iter().filter(|other| other.edge.is_clearly_above(own.edge)).count();
        let weaker = roster.iter().filter(|other| own.edge.is_clearly_above(other.edge)).count();
        Self { place: own.rank, of: roster.len(), best: stronger + 1, worst: roster.len() - weaker }
    }
}

impl SkillUse {
    fn new(name: &str, sums: &SkillSums, games: u64) -> Self {
        let take_up =
            (sums.chances > 0).then(|| Estimate::rate(&Score { games: sums.chances, wins: sums.chances_taken }));
        let choice = |&ChoiceSums { ref label, offered, taken }: &ChoiceSums| ChoiceUse {
            option: label.option,
            wording: label.wording.clone(),
            offered,
            taken,
            take_up: Estimate::rate(&Score { games: offered, wins: taken }),
        };
        Self {
            take_up,
            seldom_used: take_up.is_some_and(|share| share.high < SELDOM),
            choices: sums.choices.values().map(choice).collect(),
            name: name.into(),
            offered: sums.offered.saturating_add(sums.compulsory),
            used: sums.taken.saturating_add(sums.compulsory),
            compulsory: sums.compulsory,
            active: Estimate::rate(&Score { games, wins: sums.games }),
        }
    }
}

fn ranked(others: &ByName<ByName<Score>>, sums: &GeneralSums) -> Vec<Opponent> {
    let usual =
        |role: &String| sums.roles.get(role).map_or(0.0, |pairs| ratio(pairs.first().wins, pairs.first().games));
    let opponent = |(name, scores): (&String, &ByName<Score>)| {
        let score: Score = total(scores.values());
        let edge = Estimate::edge(scores.iter().map(|(role, score)| (score, usual(role))), DOUBT.into());
        Opponent { name: name.clone(), games: score.games, wins: score.wins, win_rate: Estimate::rate(&score), edge }
    };
    let mut opponents: Vec<Opponent> = others.iter().map(opponent).collect();
    opponents.sort_by(|a, b| b.edge.value.total_cmp(&a.edge.value));
    opponents
}
