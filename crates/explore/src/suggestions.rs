//! Scenarios for one skill, card or mode: to reach each branch, to notice each mutant, and for the edges that a judge
//! would ask about.
//!
//! Invariant: the author's tests have no bearing on the search, only on which of its results are wanted. So a second
//! search finds the same scenarios, and wants none that has been added.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Text, text};
use sgs_runtime::Program;
use sgs_runtime::program::script::Scenario;

use crate::guided::circumstances::Circumstance;
use crate::guided::expecting::{Written, readings_in};
use crate::guided::kit::Kit;
use crate::guided::laying::Props;
use crate::guided::naming::{self, Description};
use crate::guided::parting::Course;
use crate::guided::script::{ends_play, forbids};
use crate::guided::search::{Found, Search};
use crate::guided::stage::{Outcome, RUNAWAY, Reading, Stage};
use crate::guided::subject::Subject;
use crate::guided::tidy::{Tidy, size, tidied};
use crate::mutation::Judge;

/// The search stops after this much work, or goes on to the larger amount while a branch has not been reached.
const WORK: u64 = 2_500_000;
const WORK_FOR_BRANCHES: u64 = 7_000_000;
/// No more scenarios are shrunk for the sake of mutants after this much.
const WORK_FOR_SHRINKING: u64 = 5_000_000;
/// Even if there is nothing left to find, since the first scenario that is found is seldom the smallest.
const MIN_WALKS: usize = 80;
/// A walk that reaches nothing new is played in only so many of the mutants.
const RIVALS_PER_WALK: usize = 3;
/// An aim is given up after this many walks that seemed to meet it and did not.
const MAX_DISAPPOINTMENTS: u32 = 25;
/// A mutant is not worth a longer scenario.
const MAX_STEPS_FOR_A_MUTANT: usize = 10;

/// An edge that takes more steps than this beyond the plain use is some other card's doing.
const STEPS_TO_AN_EDGE: usize = 1;

/// What a scenario was first found for. Most serve for more.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    /// It shows what the subject does.
    Effect,
    Branch,
    Limit,
    Mutant,
    LastCard,
    Death,
}

#[derive(Debug, Clone)]
pub struct Suggestion {
    pub name: Text,
    pub purpose: Purpose,
    /// Whether it notices a mutant or shows an edge that none of the author's tests does. It may be wanted for a branch
    /// even if not.
    pub is_news: bool,
    written: Written,
}

/// A purpose, with the number of its branch or rival.
type Aim = (Purpose, usize);

struct Suggester<'a> {
    stage: &'a Stage<'a>,
    props: &'a Props<'a>,
    muted: Option<&'a Program>,
    /// Each is a program that some scenario should tell from the true one.
    rivals: BTreeMap<Aim, &'a Program>,
    witnesses: BTreeMap<Aim, Scenario>,
    disappointments: BTreeMap<Aim, u32>,
}

struct Chosen {
    tidy: Tidy,
    /// The one that it was shrunk for.
    aim: Aim,
    meets: BTreeSet<Aim>,
}

impl Suggestion {
    /// With English keywords.
    pub fn source(&self, program: &Program, name: &str) -> String {
        self.written.source(program, name)
    }
}

/// `program` is compiled for coverage and with the kit. The `mutants` are revisions of it, and `tests` are the author's.
pub fn suggest(
    program: &Program,
    kit: &Kit,
    subject: &Subject,
    mutants: &[Program],
    tests: &[Judge],
) -> Vec<Suggestion> {
    if subject.functions.is_empty() && mutants.is_empty() {
        return Vec::new();
    }
    let (stage, props) = (Stage::new(program, kit, subject), Props::new(program, subject));
    let (muted, unlimited) = (subject.muted(program), subject.unlimited(program));
    let mutants = mutants.iter().enumerate().map(|(number, mutant)| ((Purpose::Mutant, number), mutant));
    let mut suggester = Suggester {
        stage: &stage,
        props: &props,
        muted: muted.as_ref(),
        rivals: mutants.chain(unlimited.iter().map(|rival| ((Purpose::Limit, 0), rival))).collect(),
        witnesses: BTreeMap::new(),
        disappointments: BTreeMap::new(),
    };
    suggester.search();
    let chosen = suggester.choose();
    suggester.write(&chosen, &suggester.met_by(tests))
}

impl Suggester<'_> {
    fn search(&mut self) {
        let (stage, mut search) = (self.stage, Search::new(self.stage, self.props));
        let scale = if stage.subject.mode.is_some() { 3 } else { 1 };
        loop {
            let lacks_branches = search.branches_reached() < stage.subject.branches.len();
            let open: Vec<Aim> = self.rivals.keys().copied().filter(|&aim| self.is_open(aim)).collect();
            let has_time = stage.work() < scale * WORK;
            let goes_on = has_time && (search.walks < MIN_WALKS || !open.is_empty());
            if !(goes_on || lacks_branches && stage.work() < scale * WORK_FOR_BRANCHES) {
                return;
            }
            let found = search.walk();
            self.note_branches(&found);
            self.note_effects(&found, search.walks < MIN_WALKS);
            let count =
                if found.is_novel { open.len() } else { usize::from(has_time) * open.len().min(RIVALS_PER_WALK) };
            if count > 0 {
                let course = Course::of(stage, &found.walk);
                let due = open.iter().cycle().skip(search.walks * RIVALS_PER_WALK % open.len()).take(count);
                due.for_each(|&aim| self.duel(&course, aim));
            }
        }
    }

    fn is_open(&self, aim: Aim) -> bool {
        !self.witnesses.contains_key(&aim) && self.disappointments.get(&aim).is_none_or(|&it| it < MAX_DISAPPOINTMENTS)
    }

    /// Keeps the smallest scenario that meets the aim.
    fn offer(&mut self, aim: Aim, scenario: &Scenario) -> bool {
        let is_smaller = self.witnesses.get(&aim).is_none_or(|known| size(scenario) < size(known));
        let is_better = is_smaller && self.meets(aim, scenario);
        self.witnesses.extend(is_better.then(|| (aim, scenario.clone())));
        is_better
    }

    fn note_branches(&mut self, found: &Found) {
        for &(branch, inputs) in &found.branches {
            let aim = (Purpose::Branch, branch as usize);
            // A step is seldom more than three inputs.
            let is_promising =
                self.witnesses.get(&aim).is_none_or(|known| inputs < known.steps.len() + 1 && known.steps.len() > 3);
            if is_promising && let Some(scenario) = self.stage.write_down(self.stage.program, &found.walk.cut(inputs)) {
                self.offer(aim, &scenario);
            }
        }
    }

    fn note_effects(&mut self, found: &Found, is_early: bool) {
        let aims = [Purpose::Effect, Purpose::LastCard, Purpose::Death].map(|purpose| (purpose, 0));
        let Some(acted) = found.acted.filter(|_| is_early || self.is_open(aims[0]) || found.is_novel) else { return };
        for walk in [found.walk.cut(acted)].into_iter().chain(self.is_open(aims[0]).then(|| found.walk.clone())) {
            let Some(scenario) = self.stage.write_down(self.stage.program, &walk) else { continue };
            let Some(outcome) = self.stage.run(self.stage.program, &scenario, true) else { continue };
            let shown = self.effects(&scenario, &outcome);
            for aim in aims.into_iter().filter(|aim| shown.contains(&aim.0)) {
                self.offer(aim, &scenario);
            }
        }
        *self.disappointments.entry(aims[0]).or_default() += u32::from(!is_early);
    }

    fn duel(&mut self, course: &Course, aim: Aim) {
        let (stage, rival) = (self.stage, self.rivals[&aim]);
        let (before, parting) = (stage.work(), course.parting(stage, rival));
        // Any test that comes this way notices such a mutant, and it is too slow to shrink one for.
        if stage.work() - before >= RUNAWAY {
            self.rivals.remove(&aim);
            return;
        }
        let Some(parting) = parting else { return };
        if !course.witnesses(stage, rival, &parting).any(|scenario| self.offer(aim, &scenario)) {
            *self.disappointments.entry(aim).or_default() += 1;
        }
    }

    fn meets(&self, aim: Aim, scenario: &Scenario) -> bool {
        let needs_coverage = !self.rivals.contains_key(&aim);
        self.stage.run(self.stage.program, scenario, needs_coverage).is_some_and(|it| self.shows(aim, scenario, &it))
    }

    fn shows(&self, aim: Aim, scenario: &Scenario, outcome: &Outcome) -> bool {
        match aim {
            (Purpose::Branch, branch) => outcome.coverage.as_ref().is_some_and(|it| it.branches[branch] > 0),
            (Purpose::Limit | Purpose::Mutant, _) => match self.stage.run(self.rivals[&aim], scenario, false) {
                Some(theirs) => theirs.readings != outcome.readings,
                // With no step, it could only have run into an error, and the scenario would show a reader nothing.
                None => !scenario.steps.is_empty(),
            },
            (purpose, _) => self.effects(scenario, outcome).contains(&purpose),
        }
    }

    /// What is so at the end of the scenario, and would not be without the subject.
    fn effects(&self, scenario: &Scenario, outcome: &Outcome) -> Vec<Purpose> {
        let subject = self.stage.subject;
        let has_acted = outcome.coverage.as_ref().is_some_and(|it| subject.has_acted(it)) && subject.mode.is_none();
        let Some(otherwise) = readings_in(self.stage, self.muted.filter(|_| has_acted), scenario) else {
            return Vec::new();
        };
        let comes_to = |code: &str, value: Reading| {
            let mut dials = self.stage.dials(scenario.seats.len()).zip(outcome.readings.iter().zip(&otherwise));
            dials.any(|(dial, (ours, theirs))| dial.part.code == code && *ours == value && *theirs != value)
        };
        let is_deadly = comes_to("{a}.alive", Reading::Number(0));
        // A hand is also emptied by using it, or by the discard phase.

        let takes_cards = !scenario.steps.iter().any(ends_play) && subject.picks_cards(self.stage.program);
        let effects = [
            (Purpose::Effect, !is_deadly && self.stage.differ_plainly(scenario, &outcome.readings, &otherwise)),
            (Purpose::LastCard, !is_deadly && takes_cards && comes_to("{a}.hand", Reading::Cards(Vec::new()))),
            (Purpose::Death, is_deadly),
        ];
        effects.into_iter().filter(|(_, is_so)| *is_so).map(|(purpose, _)| purpose).collect()
    }

    /// Shrinks a witness of each aim that no earlier scenario meets, and then drops those that the rest make needless.
    fn choose(&self) -> Vec<Chosen> {
        let (mut chosen, deadline) = (Vec::<Chosen>::new(), self.stage.work() + WORK_FOR_SHRINKING);
        for (&aim, witness) in &self.witnesses {
            let is_optional = aim.0 > Purpose::Branch;
            if chosen.iter().any(|it| it.meets.contains(&aim)) || is_optional && self.stage.work() > deadline {
                continue;
            }
            let tidy = tidied(self.stage, self.props, witness.clone(), &|scenario| self.meets(aim, scenario));
            let scenario = &tidy.scenario;
            let Some(outcome) = self.stage.run(self.stage.program, scenario, true) else { continue };
            let plain_use = chosen.first().map_or(0, |first| first.tidy.scenario.steps.len());
            let most_steps =
                if aim.0 >= Purpose::LastCard { plain_use + STEPS_TO_AN_EDGE } else { MAX_STEPS_FOR_A_MUTANT };
            if !is_optional || scenario.steps.len() <= most_steps {
                let branches = self.stage.subject.branches.iter().map(|&branch| (Purpose::Branch, branch as usize));
                let others =
                    branches.chain(self.rivals.keys().copied()).filter(|&it| self.shows(it, scenario, &outcome));
                let mut meets: BTreeSet<Aim> = others.collect();
                meets.extend(self.effects(scenario, &outcome).into_iter().map(|purpose| (purpose, 0)));
                chosen.push(Chosen { tidy, aim, meets });
            }
        }
        let mut by_size = Vec::from_iter(0..chosen.len());
        by_size.sort_by_key(|&index| std::cmp::Reverse(size(&chosen[index].tidy.scenario)));
        let mut is_kept = vec![true; chosen.len()];
        for index in by_size {
            let others =
                || chosen.iter().enumerate().filter(|&(at, _)| at != index && is_kept[at]).map(|(_, other)| other);
            let is_as_plain = |other: &Chosen| {
                !forbids(&other.tidy.scenario) && size(&other.tidy.scenario) <= size(&chosen[index].tidy.scenario) + 2
            };
            // The plain use is worth a scenario of its own, even where a longer one has it all.
            let stands_in = |other: &Chosen, aim: &Aim| {
                other.meets.contains(aim)
                    && (aim.0 != Purpose::Effect || chosen[index].aim != *aim || is_as_plain(other))
            };
            is_kept[index] = !chosen[index].meets.iter().all(|aim| others().any(|other| stands_in(other, aim)));
        }
        let mut kept =
            Vec::from_iter(chosen.into_iter().zip(is_kept).filter(|(_, is_kept)| *is_kept).map(|(it, _)| it));
        // What it does comes before what it does not.
        kept.sort_by_key(|it| forbids(&it.tidy.scenario) || !it.meets.contains(&(Purpose::Effect, 0)));
        kept
    }

    /// All but the branches, which are counted over the whole pack.
    fn met_by(&self, tests: &[Judge]) -> BTreeSet<Aim> {
        let noticed = self.rivals.iter().filter(|(_, rival)| tests.iter().any(|test| test.notices(rival)));
        let mut met: BTreeSet<Aim> = noticed.map(|(&aim, _)| aim).collect();
        for scenario in tests.iter().map(|test| test.scenario) {
            let outcome = self.stage.run(self.stage.program, scenario, true);
            let has_acted = outcome.iter().flat_map(|it| &it.coverage).any(|it| self.stage.subject.has_acted(it));
            met.extend(has_acted.then_some((Purpose::Effect, 0)));
            met.extend(outcome.iter().flat_map(|outcome| self.effects(scenario, outcome)).map(|purpose| (purpose, 0)));
        }
        met
    }

    fn write(&self, chosen: &[Chosen], met: &BTreeSet<Aim>) -> Vec<Suggestion> {
        let describe = |it: &'_ Chosen| {
            let mut description = Description::of(self.stage, &it.tidy, self.muted, self.rivals.get(&it.aim).copied());
            if it.aim.0 == Purpose::LastCard {
                description.circumstances.insert(0, Circumstance::With(text!("the last hand card", "最后的手牌")));
            }
            description
        };
        let names = naming::names(&Vec::from_iter(chosen.iter().map(describe)));
        let mut noticed = BTreeSet::new();
        let suggestion = |(chosen, name): (&Chosen, Text)| {
            let own: Vec<Aim> = chosen.meets.iter().copied().filter(|&aim| noticed.insert(aim)).collect();
            let rivals =
                own.iter().filter_map(|aim| self.stage.run(self.rivals.get(aim)?, &chosen.tidy.scenario, false));
            let written =
                Written::new(self.stage, &chosen.tidy, self.muted, &Vec::from_iter(rivals.map(|it| it.readings)))?;
            let is_news = own.iter().any(|aim| aim.0 != Purpose::Branch && !met.contains(aim));
            Some(Suggestion { name, purpose: chosen.aim.0, is_news, written })
        };
        chosen.iter().zip(names).filter_map(suggestion).collect()
    }
}
