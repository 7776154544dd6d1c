//! Intervals and tests. Every interval is of 95%.

use schemars::JsonSchema;
use serde::Serialize;

use crate::sums::{Moments, Pairs, Score};

const Z: f64 = 1.959_964;
/// How often a family of tests may call noise a difference.
const FALSE_ALARMS: f64 = 0.05;
/// With fewer pairs that differ, a sign test cannot reach [`FALSE_ALARMS`] even when they all point one way.
const FEWEST_TELLING_PAIRS: u64 = 6;
/// Beyond this, a half to the power of the pairs is too small for a float.
const MOST_EXACT_PAIRS: u64 = 1000;

/// A figure with its 95% confidence interval. A rate is a fraction, from 0 to 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, JsonSchema)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    fn new(value: f64, centre: f64, error: f64, (least, most): (f64, f64)) -> Self {
        let [value, low, high] = [value, (centre - Z * error).max(least), (centre + Z * error).min(most)].map(rounded);
        Self { value, low, high }
    }

    /// Wilson's interval.
    pub(crate) fn rate(&Score { games, wins }: &Score) -> Self {
        let (n, rate) = (games as f64 + Z * Z, ratio(wins, games));
        let error = (games as f64 * rate * (1.0 - rate) + Z * Z / 4.0).max(0.0).sqrt() / n;
        Self::new(rate, (wins as f64 + Z * Z / 2.0) / n, error, (0.0, 1.0))
    }

    /// The first rate less the second, with the interval of Bonett and Price for paired proportions.
    pub(crate) fn difference(pairs: &Pairs) -> Self {
        let games = pairs.first().games;
        let [more, fewer] =
            [pairs.first_only, pairs.second_only].map(|count| (count as f64 + 1.0) / (games as f64 + 2.0));
        let error = ((more + fewer - (more - fewer).powi(2)) / (games as f64 + 2.0)).sqrt();
        Self::new(ratio(pairs.first_only, games) - ratio(pairs.second_only, games), more - fewer, error, (-1.0, 1.0))
    }

    pub(crate) fn mean(moments: &Moments, games: u64) -> Self {
        let mean = ratio(moments.sum, games);
        let variance = (ratio(moments.squares, games) - mean * mean).max(0.0);
        Self::new(mean, mean, (variance / (games.max(2) - 1) as f64).sqrt(), (0.0, f64::MAX))
    }

    /// By how much a win rate is above what its roles lead one to expect. Each score comes with its role's usual rate.
    ///
    /// `doubt` more games at the usual rates are counted in, which pulls the figure of a small sample toward zero.
    pub(crate) fn edge<'a>(scores: impl Iterator<Item = (&'a Score, f64)>, doubt: f64) -> Self {
        let (mut games, mut surplus, mut squares) = (0.0, 0.0, 0.0);
        for (score, usual) in scores {
            let (wins, losses) = (score.wins as f64, score.games.saturating_sub(score.wins) as f64);
            games += wins + losses;
            surplus += wins * (1.0 - usual) - losses * usual;
            squares += wins * (1.0 - usual).powi(2) + losses * usual.powi(2);
        }
        // As in Agresti and Coull, two wins and two losses keep an unbroken run from looking certain.
        let padded = games + 4.0;
        let variance = ((squares + 1.0) / padded - (surplus / padded).powi(2)).max(0.0);
        let edge = surplus / (games + doubt).max(1.0);
        Self::new(edge, edge, (variance / (padded + doubt)).sqrt(), (-1.0, 1.0))
    }

    /// For two figures from different games.
    pub(crate) fn is_clearly_above(self, other: Self) -> bool {
        self.value - other.value > (self.high - self.low).hypot(other.high - other.low) / 2.0
    }
}

/// Zero if there is no whole.
pub(crate) fn ratio(part: u64, whole: u64) -> f64 {
    if whole == 0 { 0.0 } else { part as f64 / whole as f64 }
}

/// To six places, and never a negative zero.
pub(crate) fn rounded(value: f64) -> f64 {
    (value * 1e6).round() / 1e6 + 0.0
}

/// McNemar's test: the chance of so lopsided a split of the pairs that differ, if each could have gone either way.
pub(crate) fn p_value(pairs: &Pairs) -> f64 {
    let (n, fewer) = (pairs.differing(), pairs.first_only.min(pairs.second_only));
    let tail = if n <= MOST_EXACT_PAIRS {
        let next = |term: &mut f64, k: u64| Some(std::mem::replace(term, *term * (n - k) as f64 / (k + 1) as f64));
        (0..=fewer).scan(0.5f64.powi(n as i32), next).sum()
    } else {
        normal_tail(((n as f64 - 2.0 * fewer as f64 - 1.0) / (n as f64).sqrt()).max(0.0))
    };
    (2.0 * tail).min(1.0)
}

/// The p-value that one of these tests must be under, so that the family as a whole seldom cries wolf (Bonferroni).
pub(crate) fn threshold<'a>(family: impl IntoIterator<Item = &'a Pairs>) -> f64 {
    FALSE_ALARMS / family.into_iter().filter(|pairs| pairs.differing() >= FEWEST_TELLING_PAIRS).count().max(1) as f64
}

/// Abramowitz and Stegun 26.2.17, which is good to seven places.
fn normal_tail(z: f64) -> f64 {
    let t = 1.0 / (1.0 + 0.231_641_9 * z);
    let terms = [1.330_274_429, -1.821_255_978, 1.781_477_937, -0.356_563_782, 0.319_381_530];
    terms.iter().fold(0.0, |sum, term| (sum + term) * t) * (-z * z / 2.0).exp() / std::f64::consts::TAU.sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(first_only: u64, second_only: u64) -> Pairs {
        Pairs { both: 30, first_only, second_only, neither: 50 }
    }

    fn assert_near(found: f64, expected: f64) {
        assert!((found - expected).abs() < 5e-5, "{found} is not {expected}");
    }

    #[test]
    fn wilsons_interval_is_sound_in_the_middle_and_at_the_ends() {
        for (wins, games, low, high) in [(81, 263, 0.2553, 0.3662), (0, 20, 0.0, 0.1611), (0, 0, 0.0, 1.0)] {
            let rate = Estimate::rate(&Score { games, wins });
            assert_near(rate.low, low);
            assert_near(rate.high, high);
        }
    }

    #[test]
    fn the_sign_test_agrees_with_the_binomial_distribution() {
        assert_near(p_value(&split(9, 1)), 22.0 / 1024.0);
        assert_near(p_value(&split(0, 0)), 1.0);
        assert_near(p_value(&split(7, 7)), 1.0);
        assert_near(p_value(&split(532, 468)), 0.046291);
        assert_near(p_value(&split(1050, 950)), 0.026824);
    }

    /// Every outcome of 60 pairs is weighed by its chance, for a true difference of ten points.
    #[test]
    fn the_interval_of_a_difference_holds_the_truth_about_95_times_in_100() {
        let choose = |n: u64, k: u64| (0..k).map(|i| (n - i) as f64 / (i + 1) as f64).product::<f64>();
        let mut covered = 0.0;
        for (more, fewer) in (0..=60).flat_map(|more| (0..=60 - more).map(move |fewer| (more, fewer))) {
            let neither = 60 - more - fewer;
            let found = Estimate::difference(&Pairs { both: 0, first_only: more, second_only: fewer, neither });
            let chance = 0.25f64.powi(more as i32) * 0.15f64.powi(fewer as i32) * 0.6f64.powi(neither as i32);
            if (found.low..=found.high).contains(&0.1) {
                covered += chance * choose(60, more) * choose(60 - more, fewer);
            }
        }
        assert!((0.94..0.97).contains(&covered), "{covered}");
    }

    #[test]
    fn an_edge_allows_for_roles_and_for_a_small_sample() {
        let (easy, hard) = (Score { games: 100, wins: 60 }, Score { games: 100, wins: 10 });
        assert_near(Estimate::edge([(&easy, 0.6), (&hard, 0.1)].into_iter(), 0.0).value, 0.0);
        let edge = |games, wins| Estimate::edge([(&Score { games, wins }, 0.5)].into_iter(), 100.0).value;
        assert!(edge(3, 3) < edge(400, 240));
    }

    #[test]
    fn only_tests_that_could_succeed_raise_the_bar() {
        assert_near(threshold(&[split(9, 1), split(4, 4), split(1, 0)]), 0.025);
    }
}
