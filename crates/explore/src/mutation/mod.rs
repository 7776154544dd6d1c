//! Judging the tests: one thing in one definition is changed at a time, and the tests that could notice are run.
//!
//! A change is made in the syntax tree, so the checker turns away whatever an author could not have written, and only
//! that definition is compiled again. Each mutant is judged alone, so the result does not depend on the threads.

mod change;
mod clauses;
mod equivalents;
mod expressions;
mod mutator;
mod reach;
mod rivals;
mod statements;
mod telling;

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering};

use sgs_compiler::revision::{Baseline, Revision};
use sgs_diagnostic::Text;
use sgs_dsl::ast::{Declaration, Definition, Word};
use sgs_runtime::ids::PackId;
use sgs_runtime::program::script::Scenario;
use sgs_runtime::{Program, scenario};

pub use change::{Change, ChangeKind};
use mutator::Mutator;
use reach::Reach;
pub use rivals::Rivals;

use crate::Workers;

/// A test that passes as things are.
#[derive(Debug, Clone, Copy)]
pub struct Judge<'a> {
    pub scenario: &'a Scenario,
    pub snapshot: Option<&'a str>,
}

/// A change that no test noticed.
#[derive(Debug, Clone)]
pub struct Survivor {
    /// The name of the skill, card, mode or function.
    pub owner: String,
    pub change: Change,
    /// What it would do to the card's text, if that can be worded.
    pub on_the_card: Option<Text>,
}

#[derive(Debug, Default)]
pub struct Mutation {
    pub mutants: usize,
    /// In source order.
    pub survivors: Vec<Survivor>,
}

/// A definition that is to be changed.
struct Subject<'a> {
    pack: PackId,
    definition: &'a Definition,
    name: &'a Word,
}

/// Changes the definitions whose names are wanted. `progress` is told how many changes have been tried, of how many.
pub fn mutate(
    baseline: &Baseline,
    is_wanted: &dyn Fn(&Word) -> bool,
    judges: &[Judge],
    workers: &impl Workers,
    progress: &(dyn Fn(u64, u64) + Sync),
) -> Mutation {
    let subjects = baseline.definitions.iter().filter_map(|&(pack, definition)| {
        name_of(definition).filter(|name| is_wanted(name)).map(|name| Subject { pack, definition, name })
    });
    let subjects: Vec<Subject> = subjects.collect();
    let reach = Reach::of(baseline, judges, workers);
    let plans = workers.map(&subjects, |subject| {
        let unchanged = baseline.revise(subject.definition).map(|revision| revision.fingerprint);
        (Mutator::changes(baseline, subject), reach.judges_of(subject.name.span), unchanged)
    });
    let trials = plans.iter().enumerate().flat_map(|(at, (changes, ..))| (0..changes.len()).map(move |nth| (at, nth)));
    let (trials, tried) = (Vec::from_iter(trials), AtomicU64::new(0));
    let outcomes = workers.map(&trials, |&(at, nth)| {
        progress(tried.fetch_add(1, Ordering::Relaxed), trials.len() as u64);
        let (subject, (changes, judges, unchanged)) = (&subjects[at], &plans[at]);
        let revision = baseline.revise(&Mutator::changed(baseline, subject, nth))?;
        if Some(revision.fingerprint) == *unchanged {
            return None;
        }
        let is_noticed = judges.iter().any(|judge| judge.notices(&revision.program));
        Some((at, revision.fingerprint, (!is_noticed).then(|| subject.survivor(baseline, &revision, &changes[nth]))))
    });
    // Two changes that compile to the same are one mutant.
    let (mut mutation, mut seen) = (Mutation::default(), BTreeSet::new());
    for (_, _, survivor) in
        outcomes.into_iter().flatten().filter(|&(at, fingerprint, _)| seen.insert((at, fingerprint)))
    {
        mutation.mutants += 1;
        mutation.survivors.extend(survivor);
    }
    mutation.survivors.sort_by_key(|survivor| survivor.change.span);
    mutation
}

impl Judge<'_> {
    /// A mutant that never ends spends a budget, which fails the test like any other error.
    pub(crate) fn notices(&self, mutant: &Program) -> bool {
        let report = scenario::run(mutant, self.scenario, false);
        report.failure.is_some() || self.snapshot.is_some_and(|saved| saved != report.trace)
    }
}

impl Subject<'_> {
    fn survivor(&self, baseline: &Baseline, revision: &Revision, change: &Change) -> Survivor {
        let on_the_card = telling::on_the_card(baseline, revision, self.name.span);
        Survivor { owner: self.name.value.clone(), change: change.clone(), on_the_card }
    }
}

fn name_of(definition: &Definition) -> Option<&Word> {
    match definition {
        Definition::Skill(skill) => Some(&skill.name),
        Definition::Card(card) => Some(&card.name),
        Definition::Mode(mode) => Some(&mode.name),
        Definition::Function(function) => Some(&function.name),
        Definition::Event(event) => Some(&event.name),
        Definition::Declaration(Declaration::Memory { name, .. }) => Some(name),
        Definition::Declaration(_) | Definition::General(_) | Definition::Deck(_) | Definition::Test(_) => None,
    }
}
