//! The mutants of one skill, card or mode as programs, for a search to tell from the true one.

use std::collections::{BTreeMap, BTreeSet};

use sgs_compiler::revision::Baseline;
use sgs_diagnostic::Span;
use sgs_dsl::ast::Definition;
use sgs_runtime::Program;
use sgs_runtime::ids::SkillId;

use super::mutator::Mutator;
use super::reach::Reach;
use super::{Judge, Subject, name_of};
use crate::Workers;

/// Of more, an even sample is taken, since each is a whole program.
const MAX_RIVALS: usize = 120;

pub struct Rivals<'a> {
    baseline: &'a Baseline<'a>,
    reach: Reach<'a>,
    /// A function or a memory belongs to the first that uses it.
    definitions: BTreeMap<SkillId, Vec<Subject<'a>>>,
}

impl<'a> Rivals<'a> {
    /// The `subjects` and `judges` may be of any compilation of the same sources.
    pub fn new(
        baseline: &'a Baseline<'a>,
        subjects: &[crate::Subject],
        judges: &[Judge<'a>],
        workers: &impl Workers,
    ) -> Self {
        let (program, mut definitions) = (&baseline.program, BTreeMap::<SkillId, Vec<Subject>>::new());
        let named = |subject: &crate::Subject| -> Span {
            subject
                .card
                .map(|card| program.names[card].span)
                .or(subject.mode.map(|mode| program.modes[mode].span))
                .unwrap_or(subject.span)
        };
        for &(pack, definition) in &baseline.definitions {
            let Some(name) = name_of(definition) else { continue };
            let is_shared = !matches!(definition, Definition::Skill(_) | Definition::Card(_) | Definition::Mode(_));
            let user = || subjects.iter().find(|it| is_shared && it.pack == pack && it.uses(program, &name.value));
            if let Some(owner) = subjects.iter().find(|subject| named(subject) == name.span).or_else(user) {
                definitions.entry(owner.skill).or_default().push(Subject { pack, definition, name });
            }
        }
        Self { baseline, reach: Reach::of(baseline, judges, workers), definitions }
    }

    /// With the tests that could notice them.
    pub fn of(&self, subject: &crate::Subject) -> (Vec<Program>, Vec<Judge<'a>>) {
        let (baseline, definitions) = (self.baseline, self.definitions.get(&subject.skill).map_or(&[][..], |it| it));
        let changes =
            definitions.iter().flat_map(|it| (0..Mutator::changes(baseline, it).len()).map(move |nth| (it, nth)));
        let changes = Vec::from_iter(changes);
        let unchanged =
            definitions.iter().filter_map(|it| Some((it.name.span, baseline.revise(it.definition)?.fingerprint)));
        let (mut seen, count) = (BTreeSet::from_iter(unchanged), changes.len().min(MAX_RIVALS));
        let programs =
            (0..count).map(|index| changes[index * changes.len() / count]).filter_map(|(definition, nth)| {
                let revision = baseline.revise(&Mutator::changed(baseline, definition, nth))?;
                seen.insert((definition.name.span, revision.fingerprint)).then_some(revision.program)
            });
        (programs.collect(), self.reach.judges_of(subject.span))
    }
}
