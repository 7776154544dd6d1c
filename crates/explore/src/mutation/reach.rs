//! Which tests could notice a change to a definition.
//!
//! It is not enough to ask whose code a test runs, since a changed timing or pattern runs where the original did not.
//! So a test reaches all that it names or that comes to its table, and whatever those name in turn.

use std::collections::{BTreeMap, BTreeSet};

use sgs_compiler::revision::Baseline;
use sgs_diagnostic::{FileId, Span};
use sgs_runtime::program::script::{Start, UnderDeck};
use sgs_runtime::{Program, scenario};

use super::Judge;
use crate::Workers;

/// A definition, by its file and its place among those of the file.
type Node = (FileId, usize);

pub(super) struct Reach<'j> {
    /// Where each definition of each file starts.
    starts: Vec<Vec<usize>>,
    /// For each definition, the tests that reach it, each with whether it was seen to do something there.
    judges: BTreeMap<Node, Vec<(Judge<'j>, bool)>>,
}

impl<'j> Reach<'j> {
    pub fn of(baseline: &Baseline, judges: &[Judge<'j>], workers: &impl Workers) -> Self {
        let program = &baseline.program;
        let starts = workers.map(&program.files, |file| {
            sgs_dsl::definition_ranges(&file.text).into_iter().map(|range| range.start).collect()
        });
        let mut reach = Self { starts, judges: BTreeMap::new() };
        let named = baseline.mentions.iter().filter_map(|mention| Some((mention.span, mention.referent.origin?)));
        let replaced =
            program.skills.iter().filter_map(|skill| Some((program.skills[skill.replaces?].span, skill.span)));
        let mut links: BTreeMap<Node, BTreeSet<Node>> = BTreeMap::new();
        // The prelude names nothing of a pack's.
        for (from, to) in named.chain(replaced).filter(|(_, to)| to.file != FileId(0)) {
            links.entry(reach.node(from)).or_default().insert(reach.node(to));
        }
        let closure = |seeds: &[Span]| {
            let (mut reached, mut waiting) =
                (BTreeSet::new(), Vec::from_iter(seeds.iter().map(|&span| reach.node(span))));
            while let Some(node) = waiting.pop() {
                if reached.insert(node) {
                    waiting.extend(links.get(&node).into_iter().flatten());
                }
            }
            reached
        };
        let reached = workers.map(judges, |judge| {
            let (present, active) = at_the_table(program, judge);
            (closure(&present), closure(&active))
        });
        for (&judge, (present, active)) in judges.iter().zip(reached) {
            for node in present {
                reach.judges.entry(node).or_default().push((judge, active.contains(&node)));
            }
        }
        reach
    }

    /// Given the place of its name. The likeliest to notice come first.
    pub fn judges_of(&self, name: Span) -> Vec<Judge<'j>> {
        let mut judges = self.judges.get(&self.node(name)).cloned().unwrap_or_default();
        judges.sort_by_key(|&(Judge { scenario, .. }, is_active)| {
            let is_beside = scenario.span.file == name.file && scenario.span.start > name.start;
            (scenario.probe.is_some(), !is_beside, !is_active)
        });
        judges.into_iter().map(|(judge, _)| judge).collect()
    }

    fn node(&self, span: Span) -> Node {
        (span.file, self.starts[span.file.0 as usize].partition_point(|&start| start <= span.start as usize))
    }
}

/// The names of what is there when the test is run, and of those among them that do something.
fn at_the_table(program: &Program, judge: &Judge) -> (Vec<Span>, Vec<Span>) {
    let test = judge.scenario;
    let Some(coverage) = scenario::run(program, test, true).coverage else { return (vec![test.span], Vec::new()) };
    let fired =
        program.skills.entries().filter(|&(id, _)| coverage.times(program, id) > 0).map(|(_, skill)| skill.span);
    let used = program.names.entries().filter(|&(id, _)| coverage.cards[id] > 0).map(|(_, card)| card.span);
    let active: Vec<Span> = fired.chain(used).collect();
    let has_real_deck = test.start == Start::Shuffle || test.under_deck == UnderDeck::Printed;
    let printed = program.names.iter().filter(|_| has_real_deck).map(|card| card.span);
    let arrived = coverage.arrived.iter().map(|&skill| program.skills[skill].span);
    (printed.chain(arrived).chain([test.span]).chain(active.iter().copied()).collect(), active)
}
