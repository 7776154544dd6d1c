//! Looking for loops and broken interactions in games at random.
//!
//! Every trial is a scenario played at random, so a fault is a scenario as soon as it is seen, and is shrunk as one.
//! A trial depends only on the seed and its own number, and trials are judged in order, so the result does not depend
//! on how many threads play them.

use std::collections::BTreeMap;

use sgs_runtime::ids::{GeneralId, PackId, SkillId};
use sgs_runtime::playout::game_seed;
use sgs_runtime::program::script::Scenario;
use sgs_runtime::scenario::{self, Trouble, TroubleKind};
use sgs_runtime::{Coverage, Program};

use crate::cast::{Cast, Trial};
use crate::trial::{self, Sighting};
use crate::{Workers, faults};

/// Trials are played this many at a time.
const BATCH: usize = 32;
/// The most further trials for a skill that has not fired.
const TRIALS_FOR_A_SILENT_SKILL: usize = 10 * BATCH;
/// A general is left out once this many of its games have run out of steps or memory, since each takes long.
const MAX_RUNAWAYS: u32 = 8;
/// How many sightings of one fault are shrunk, to keep the smallest.
const SIGHTINGS_SHRUNK: usize = 3;

#[derive(Debug, Clone)]
pub struct Plan {
    /// The packs whose generals, cards and modes are under test.
    pub tested: Vec<PackId>,
    /// The packs that they meet.
    pub others: Vec<PackId>,
    /// More are played if it takes more for every pair to meet.
    pub games: usize,
    pub seed: u64,
}

#[derive(Debug, Clone)]
pub struct Finding {
    pub trouble: Trouble,
    /// It fails for as long as the fault is there. It has no name yet.
    pub scenario: Scenario,
}

#[derive(Debug)]
pub struct Report {
    pub games: u64,
    pub findings: Vec<Finding>,
    /// The generals that did not meet everyone, since their games kept running away.
    pub abandoned: Vec<GeneralId>,
}

/// `progress` is told how many games have been played, and how many are planned.
pub fn hunt(program: &Program, plan: &Plan, workers: &impl Workers, progress: &(dyn Fn(u64, u64) + Sync)) -> Report {
    let cast = Cast::new(program, plan);
    let trials = cast.trials(plan.games);
    let mut hunt = Fuzzer {
        cast: &cast,
        seed: plan.seed,
        games: 0,
        coverage: Coverage::new(program),
        sightings: Vec::new(),
        runaways: BTreeMap::new(),
    };
    for batch in trials.chunks(BATCH) {
        hunt.play(batch, workers);
        progress(hunt.games, trials.len() as u64);
    }
    hunt.count_tests();
    for skill in cast.skills() {
        for batch in cast.trials_for(skill, TRIALS_FOR_A_SILENT_SKILL).chunks(BATCH) {
            if hunt.is_silent(skill) {
                hunt.play(batch, workers);
                progress(hunt.games, hunt.games);
            }
        }
    }
    let mut findings = hunt.distinct_findings(workers);
    findings.retain(|found| cast.is_concerned(found));
    // A skill that stops the game cannot be expected to fire.
    let mut silent = cast.skills();
    silent.retain(|skill| hunt.is_silent(*skill) && findings.iter().all(|found| !found.trouble.skills.contains(skill)));
    findings.extend(workers.map(&silent, |&skill| hunt.silence(skill)).into_iter().flatten());
    findings.sort_by_key(|found| (found.trouble.kind, found.trouble.skills.clone()));
    let abandoned = hunt.runaways.iter().filter(|(_, count)| **count >= MAX_RUNAWAYS).map(|(&general, _)| general);
    Report { games: hunt.games, findings, abandoned: abandoned.collect() }
}

struct Fuzzer<'a> {
    cast: &'a Cast<'a>,
    seed: u64,
    games: u64,
    coverage: Coverage,
    /// The shortest few of each fault.
    sightings: Vec<Vec<Sighting>>,
    runaways: BTreeMap<GeneralId, u32>,
}

impl Fuzzer<'_> {
    fn play(&mut self, batch: &[Trial], workers: &impl Workers) {
        let is_abandoned = |general| self.runaways.get(&general).is_some_and(|&count| count >= MAX_RUNAWAYS);
        let due = batch.iter().filter(|trial| !trial.generals().any(is_abandoned));
        let batch: Vec<(&Trial, u64)> = due.zip(self.games..).collect();
        let outcomes = workers.map(&batch, |&(trial, game)| trial::play(self.cast, trial, game_seed(self.seed, game)));
        self.games += batch.len() as u64;
        for ((trial, _), (coverage, sightings)) in batch.iter().zip(outcomes) {
            coverage.iter().for_each(|coverage| self.coverage.add(coverage));
            for sighting in sightings {
                let skills = |general: &GeneralId| &self.cast.program.generals[*general].skills;
                let is_to_blame =
                    |general: &GeneralId| sighting.trouble.skills.iter().any(|skill| skills(general).contains(skill));
                for general in trial.generals().filter(is_to_blame).filter(|_| sighting.trouble.spent_a_budget()) {
                    *self.runaways.entry(general).or_default() += 1;
                }
                self.keep(sighting);
            }
        }
    }

    fn keep(&mut self, new: Sighting) {
        let is_same = |alike: &&mut Vec<Sighting>| {
            alike[0].trouble.explains(&new.trouble) && new.trouble.explains(&alike[0].trouble)
        };
        match self.sightings.iter_mut().find(is_same) {
            Some(alike) => {
                alike.push(new);
                alike.sort_by_key(|sighting| sighting.answers.len());
                alike.truncate(SIGHTINGS_SHRUNK);
            }
            None => self.sightings.push(vec![new]),
        }
    }

    /// A skill that fires in one of its author's tests is rare, and not dead.
    fn count_tests(&mut self) {
        let program = self.cast.program;
        for test in program.scenarios.iter().filter(|test| test.probe.is_none()) {
            scenario::run(program, test, true).coverage.iter().for_each(|coverage| self.coverage.add(coverage));
        }
    }

    fn is_silent(&self, skill: SkillId) -> bool {
        self.coverage.times(self.cast.program, skill) == 0
    }

    fn silence(&self, skill: SkillId) -> Option<Finding> {
        let scenario = self.cast.table_to_fire(skill);
        scenario::trouble_in(self.cast.program, &scenario).filter(|trouble| trouble.kind == TroubleKind::NeverFires)?;
        Some(Finding { trouble: Trouble::silence(self.cast.program, skill, self.games), scenario })
    }

    /// Faults among fewer skills come first, since they explain the same fault seen with bystanders.
    fn distinct_findings(&mut self, workers: &impl Workers) -> Vec<Finding> {
        self.sightings.sort_by_key(|alike| alike[0].trouble.skills.len());
        let mut findings: Vec<Finding> = Vec::new();
        for alike in &self.sightings {
            let is_known = |trouble: &Trouble| findings.iter().any(|found| found.trouble.explains(trouble));
            if is_known(&alike[0].trouble) {
                continue;
            }
            let shrunk = workers.map(alike, |seen| faults::shrink(self.cast.program, seen));
            if let Some(new) =
                shrunk.into_iter().flatten().min_by_key(faults::size).filter(|new| !is_known(&new.trouble))
            {
                findings.retain(|found| !new.trouble.explains(&found.trouble));
                findings.push(new);
            }
        }
        findings
    }
}
