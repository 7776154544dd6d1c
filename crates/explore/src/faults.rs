//! Making a sighting as small as it can be while the same trouble still shows.

use std::mem::take;

use sgs_runtime::Program;
use sgs_runtime::program::Hook;
use sgs_runtime::program::script::{Act, Goal, Probe, Scenario, Start, Verb};
use sgs_runtime::scenario::{Phases, Recorder, Trouble, snapshot, trouble_in};
use sgs_runtime::vocabulary::Timing;

use crate::Finding;
use crate::shrink::{Criterion, Shrinker, cycle, outermost, tried};
use crate::trial::Sighting;

const MAX_ATTEMPTS: u32 = 2000;
/// For trouble that takes long to show.
const MAX_SLOW_SUCCESSES: u32 = 40;

/// Absent if the sighting does not show as a scenario.
pub fn shrink(program: &Program, sighting: &Sighting) -> Option<Finding> {
    let keeps_start = prepares_at_the_start(program, sighting);
    let (whole, snapshots) = written_down(program, sighting);
    let criterion = SameTrouble { program, trouble: sighting.trouble.clone(), attempts: 0, successes: 0 };
    let mut shrinker = Shrinker { program, best: whole.clone(), criterion, keeps_start };
    if !snapshots.into_iter().rev().filter(|_| !keeps_start).chain([whole]).any(|scenario| shrinker.adopt(scenario)) {
        return None;
    }
    loop {
        let before = shrinker.criterion.successes;
        shrinker.shrink_tried_steps();
        // A game from the shuffle has no table to change.
        if shrinker.best.start != Start::Shuffle {
            shrinker.shrink_rules();
            shrinker.shrink_seats();
            shrinker.shrink_cards();
        }
        if shrinker.criterion.successes == before {
            break;
        }
    }
    shrinker.shrink_packs();
    Some(Finding { trouble: shrinker.criterion.trouble, scenario: shrinker.best })
}

pub fn size(finding: &Finding) -> usize {
    let scenario = &finding.scenario;
    let steps = scenario.probe.as_ref().map_or(0, |probe| probe.tried.len());
    3 * (scenario.seats.len() + steps) + scenario.cards.len()
}

/// The sighting as a scenario from its first table, and from the start of each play phase.
fn written_down(program: &Program, sighting: &Sighting) -> (Scenario, Vec<Scenario>) {
    let (mut recorder, mut phases, mut starts) =
        (Recorder::new(program, &sighting.table, false), Phases::default(), Vec::new());
    for answer in sighting.answers.iter().map(Some).chain([None]) {
        let table = phases.begins(recorder.game()).then(|| snapshot(recorder.game(), &sighting.table)).flatten();
        let before = answer.map_or(usize::MAX, |&answer| {
            recorder.answer(answer);
            recorder.acts().len().saturating_sub(1)
        });
        starts.extend(table.map(|table| (table, before)));
    }
    let acts = recorder.acts_up_to_here();
    let from = |(table, before): (Scenario, usize)| {
        let tried = acts.get(before..).unwrap_or_default().to_vec();
        Scenario { probe: Some(Probe { tried, goal: sighting.goal.clone(), ..Probe::default() }), ..table }
    };
    (from((sighting.table.clone(), 0)), starts.into_iter().map(from).collect())
}

/// Such a general could go wrong at a table that skips the start for a reason that no real game has.
fn prepares_at_the_start(program: &Program, sighting: &Sighting) -> bool {
    let blamed = &sighting.trouble.skills;
    let owners = program.generals.iter().filter(|general| general.skills.iter().any(|skill| blamed.contains(skill)));
    let mut clauses =
        owners.flat_map(|general| &general.skills).chain(blamed).flat_map(|&skill| &program.skills[skill].clauses);
    clauses.any(|&clause| {
        matches!(program.clauses[clause].hook, Hook::Timing(Timing::GameStart | Timing::Entering | Timing::AfterDealt))
    })
}

struct SameTrouble<'p> {
    program: &'p Program,
    trouble: Trouble,
    attempts: u32,
    successes: u32,
}

impl Criterion for SameTrouble<'_> {
    fn admit(&mut self, mut scenario: Scenario) -> Option<Scenario> {
        if !can_be_written(&mut scenario) {
            return None;
        }
        self.attempts += 1;
        if self.attempts > MAX_ATTEMPTS || self.successes > MAX_SLOW_SUCCESSES && self.trouble.spent_a_budget() {
            return None;
        }
        self.trouble = trouble_in(self.program, &scenario).filter(|trouble| trouble.explains(&self.trouble))?;
        self.successes += 1;
        Some(scenario)
    }
}

impl Shrinker<'_, SameTrouble<'_>> {
    fn shrink_tried_steps(&mut self) {
        self.thin(tried);
        self.thin(cycle);
        // An error that was met while looking for a loop may not need the loop.
        self.attempt(|scenario| {
            let Some(once) = cycle(scenario).map(take) else { return false };
            let probe = scenario.probe.get_or_insert_default();
            probe.tried.extend(once);
            probe.goal = Goal::NoTrouble;
            true
        });
        for acts in [tried, cycle] {
            for index in 0..acts(&mut self.best).map_or(0, |acts| acts.len()) {
                self.shrink_act(|scenario| acts(scenario)?.get_mut(index));
            }
        }
    }

    /// Down to the packs that have something at the table.
    fn shrink_packs(&mut self) {
        let (program, skills) = (self.program, self.criterion.trouble.skills.clone());
        (self.criterion.attempts, self.criterion.successes) = (0, 0);
        self.attempt(|scenario| {
            let generals = scenario
                .seats
                .iter()
                .flat_map(|seat| seat.general.into_iter().chain(seat.deputy))
                .map(|id| program.generals[id].pack);
            let cards = scenario.cards.iter().map(|card| program.names[card.face.name].pack);
            let versions =
                program.skills.entries().filter(|(id, skill)| skills.contains(&skill.replaces.unwrap_or(*id)));
            scenario.packs =
                Some(outermost(program, generals.chain(cards).chain(versions.map(|(_, skill)| skill.pack)).collect()));
            true
        });
        self.best.packs = self.best.packs.take().map(|packs| outermost(program, packs));
    }
}

/// Source has no `chooses` with nothing after it, and no empty `cannot repeat`.
fn can_be_written(scenario: &mut Scenario) -> bool {
    let is_whole = |act: &Act| !(matches!(act.verb, Verb::Choose) && act.details.is_empty());
    tried(scenario).is_none_or(|acts| acts.iter().all(is_whole))
        && cycle(scenario).is_none_or(|acts| !acts.is_empty() && acts.iter().all(is_whole))
}
