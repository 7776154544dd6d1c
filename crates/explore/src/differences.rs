//! Looking for the shortest scenario in which two versions of a skill, card or mode behave differently.
//!
//! Each version leads a search of its own, so that what only the old one allows is tried as well.

use std::collections::BTreeSet;

use sgs_diagnostic::{Lang, Text, text};
use sgs_runtime::program::script::Scenario;
use sgs_runtime::scenario::run_untraced;
use sgs_runtime::trace::Gist;
use sgs_runtime::{Program, Status};

use crate::guided::expecting::{Written, taken_in};
use crate::guided::kit::Kit;
use crate::guided::laying::Props;
use crate::guided::script::{Misfit, forbids, unforbidden};
use crate::guided::search::Search;
use crate::guided::stage::{Reading, Stage};
use crate::guided::story;
use crate::guided::subject::Subject;
use crate::guided::tidy::{size, tidied};
use crate::guided::translation::Translation;

const WORK: u64 = 10_000_000;
/// Once a difference has been seen, a smaller one is sought for this many more games.
const GAMES_FOR_A_SMALLER: usize = 200;
const WITNESSES_SHRUNK: usize = 4;

/// The program is compiled for coverage and with the kit.
#[derive(Clone, Copy)]
pub struct Version<'a> {
    pub program: &'a Program,
    pub kit: &'a Kit,
    pub subject: &'a Subject,
}

#[derive(Debug)]
pub struct Comparison {
    /// How many were played in both versions.
    pub games: usize,
    /// In the two versions together.
    pub branches: usize,
    pub branches_reached: usize,
    pub difference: Option<Difference>,
}

#[derive(Debug)]
pub struct Difference {
    /// A test that passes in the new version, with English keywords.
    pub source: Text,
    pub old_trace: Text,
    pub new_trace: Text,
}

/// The two versions, and the ways between them. The new one comes first.
struct Pair<'a> {
    stages: [Stage<'a>; 2],
    ways: [Translation<'a>; 2],
    muted: [Option<Program>; 2],
    /// Whatever else has changed.
    others: Vec<[&'a Subject; 2]>,
}

/// `changed` has all that differ in their code, each as it was and as it is.
pub fn compare(old: Version, new: Version, changed: &[(&Subject, &Subject)]) -> Comparison {
    let pair = Pair::new([new, old], changed);
    let [new_stage, old_stage] = &pair.stages;
    let props = [new, old].map(|version| Props::new(version.program, version.subject));
    let mut searches = [Search::new(new_stage, &props[0]), Search::new(old_stage, &props[1])];
    let (mut witnesses, mut games, mut last_game) = (Vec::<Scenario>::new(), 0, usize::MAX);
    for side in (0..2).cycle() {
        if new_stage.work() + old_stage.work() > WORK || games >= last_game {
            break;
        }
        let (stage, walk) = (&pair.stages[side], searches[side].walk().walk);
        let written =
            stage.write_down(stage.program, &walk).and_then(|it| if side == 0 { Some(it) } else { pair.renewed(&it) });
        let Some(scenario) = written.filter(|scenario| pair.ways[0].scenario(scenario).is_some()) else { continue };
        games += 1;
        if pair.is_its_doing(&scenario) {
            witnesses.push(scenario);
            last_game = last_game.min(games + GAMES_FOR_A_SMALLER);
        }
    }
    witnesses.sort_by_key(size);
    let shrunk = witnesses.into_iter().take(WITNESSES_SHRUNK);
    let shrunk = shrunk.map(|witness| tidied(new_stage, &props[0], witness, &|it| pair.is_its_doing(it)));
    // One that can expect something is worth a little more length than one that differs only in its trace.
    let is_only_traced = |scenario: &Scenario| {
        let readings = new_stage.run(new.program, scenario, false).map(|outcome| outcome.readings);
        pair.old_readings(scenario).is_some_and(|old| Some(old) == readings)
    };
    let shortest = shrunk.min_by_key(|tidy| size(&tidy.scenario) + 10 * usize::from(is_only_traced(&tidy.scenario)));
    let difference = shortest.and_then(|tidy| {
        let (scenario, name) = (&tidy.scenario, &new.subject.name);
        let written =
            Written::new(new_stage, &tidy, pair.muted[0].as_ref(), &Vec::from_iter(pair.old_readings(scenario)))?;
        let name = text!("{name} in the new version", "新版本的{name}");
        let as_it_was = old_stage.retake(old.program, &pair.ways[0].scenario(&unforbidden(scenario))?, Misfit::Dropped);
        let as_it_was = as_it_was.or(pair.ways[0].scenario(scenario))?;
        Some(Difference {
            source: Text::build(|lang| written.source(new.program, name.get(lang))),
            old_trace: old_stage.text(old.program, &as_it_was),
            new_trace: new_stage.text(new.program, scenario),
        })
    });
    Comparison {
        games,
        branches: old.subject.branches.len() + new.subject.branches.len(),
        branches_reached: searches.iter().map(Search::branches_reached).sum(),
        difference,
    }
}

impl<'a> Pair<'a> {
    fn new([new, old]: [Version<'a>; 2], changed: &[(&'a Subject, &'a Subject)]) -> Self {
        // Both are read with the same gauges: those that either calls for, and that compile in each.
        let wanted =
            [new, old].into_iter().flat_map(|it| it.kit.gauges.iter().filter(|(part, _)| part.concerns(it.subject)));
        let wanted = BTreeSet::from_iter(wanted.map(|(part, _)| &part.code));
        let mut stages = [new, old].map(|version| Stage::new(version.program, version.kit, version.subject));
        let shared =
            new.kit.gauges.iter().filter(|(part, _)| wanted.contains(&part.code)).filter_map(|(part, ours)| {
                Some(((part, *ours), (part, old.kit.gauges.iter().find(|(other, _)| other.code == part.code)?.1)))
            });
        (stages[0].gauges, stages[1].gauges) = shared.unzip();
        let others = changed.iter().filter(|(_, other)| other.skill != new.subject.skill);
        Self {
            stages,
            others: others.map(|&(old, new)| [new, old]).collect(),
            ways: [[new, old], [old, new]]
                .map(|[from, to]| Translation::new([from.program, to.program], [from.kit, to.kit])),
            muted: [new, old]
                .map(|version| version.subject.muted(version.program).filter(|_| version.subject.mode.is_none())),
        }
    }

    /// A scenario of the old version as it goes in the new, up to the first thing that can no longer be done.
    fn renewed(&self, scenario: &Scenario) -> Option<Scenario> {
        self.stages[0].retake(self.stages[0].program, &self.ways[1].scenario(scenario)?, Misfit::Forbidden)
    }

    /// In the new version's ids. Absent if the scenario fails in the old one.
    fn old_readings(&self, scenario: &Scenario) -> Option<Vec<Reading>> {
        self.read_old(self.stages[1].program, &self.ways[0].scenario(scenario)?)
    }

    fn read_old(&self, program: &Program, scenario: &Scenario) -> Option<Vec<Reading>> {
        let mut readings = self.stages[1].run(program, scenario, false)?.readings;
        for cards in
            readings.iter_mut().filter_map(|it| if let Reading::Cards(cards) = it { Some(cards) } else { None })
        {
            cards.iter_mut().for_each(|face| face.name = self.ways[1].name(face.name).unwrap_or_default());
        }
        Some(readings)
    }

    /// Something else at the table may have changed too, and then the difference is there without the subject.
    fn is_its_doing(&self, scenario: &Scenario) -> bool {
        let without = || {
            let [Some(new), Some(old)] = &self.muted else { return None };
            let kept = Some(scenario.clone()).filter(|scenario| self.stages[0].run(new, scenario, false).is_some());
            self.differs([new, old], &kept.or_else(|| taken_in(&self.stages[0], new, scenario))?)
        };
        self.differs([self.stages[0].program, self.stages[1].program], scenario) == Some(true)
            && without() != Some(true)
            && self.shows_in_the_subject(scenario) != Some(false)
    }

    /// Where another that has changed takes part, the two traces have to part in the subject's own lines.
    fn shows_in_the_subject(&self, scenario: &Scenario) -> Option<bool> {
        let carried = self.ways[0].scenario(&unforbidden(scenario))?;
        let scenarios = [scenario.clone(), self.stages[1].retake(self.stages[1].program, &carried, Misfit::Dropped)?];
        let [new, old] =
            [0, 1].map(|side| self.stages[side].run(self.stages[side].program, &scenarios[side], true)?.coverage);
        let coverages = [new?, old?];
        let has_acted =
            |other: &&[&Subject; 2]| other.iter().zip(&coverages).any(|(other, coverage)| other.has_acted(coverage));
        let others = Vec::from_iter(self.others.iter().filter(has_acted));
        (!others.is_empty()).then_some(())?;
        let stories =
            [0, 1].map(|side| self.stages[side].story_so_far(self.stages[side].program, &scenarios[side], Lang::En));
        let parted = story::parting(&stories[0], &stories[1]);
        let innermost = |lines: &[story::Line], name: &str| {
            let mut around =
                std::iter::successors(Some(parted).filter(|&at| at < lines.len()), |&at| story::above(lines, at));
            around.find(|&place| !story::blocks_of(&lines[place..=place], name).is_empty())
        };
        Some(stories.iter().any(|lines| {
            let own = innermost(lines, &self.stages[0].subject.name);
            own.is_some() && others.iter().all(|other| innermost(lines, &other[0].name) < own)
        }))
    }

    /// Absent if the scenario says nothing about it.
    fn differs(&self, [new, old]: [&Program; 2], scenario: &Scenario) -> Option<bool> {
        let ([new_stage, old_stage], carried) = (&self.stages, self.ways[0].scenario(scenario)?);
        let ours = new_stage.run(new, scenario, false)?.readings;
        // Steps may have to be put another way for code that only asks in another order.
        let retaken = || old_stage.retake(old, &carried, Misfit::Dropped);
        let as_written = self.read_old(old, &carried).map(|readings| (readings, carried.clone()));
        let theirs = as_written.or_else(|| retaken().and_then(|it| Some((self.read_old(old, &it)?, it))));
        let Some((theirs, carried)) = theirs else {
            let is_an_error = || matches!(run_untraced(old, &carried, false).1.status(), Status::Failed(_));
            return Some(forbids(scenario) || is_an_error());
        };
        let told = |stage: &Stage, program, scenario| {
            Some(Vec::from_iter(stage.trace(program, scenario)?.into_iter().filter(|line| line.gist != Gist::Choice)))
        };
        Some(ours != theirs || told(new_stage, new, scenario)? != told(old_stage, old, &carried)?)
    }
}
