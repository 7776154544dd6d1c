//! Making a sighting as small as it can be while the same trouble still shows.

use std::mem::{replace, take};

use sgs_runtime::Program;
use sgs_runtime::ids::*;
use sgs_runtime::program::Hook;
use sgs_runtime::program::script::{
    Act, CardPattern, Detail, Goal, Probe, Scenario, SeatSetup, Start, UnderDeck, Verb,
};
use sgs_runtime::scenario::{Phases, Recorder, Trouble, snapshot, trouble_in};
use sgs_runtime::value::Face;
use sgs_runtime::vocabulary::{Phase, Timing, Zone};

use crate::Finding;
use crate::trial::Sighting;

const MAX_ATTEMPTS: u32 = 2000;
/// For trouble that takes long to show.
const MAX_SLOW_SUCCESSES: u32 = 40;
const MIN_SEATS: usize = 2;

/// Absent if the sighting does not show as a scenario.
pub fn shrink(program: &Program, sighting: &Sighting) -> Option<Finding> {
    let keeps_start = prepares_at_the_start(program, sighting);
    let (whole, snapshots) = written_down(program, sighting);
    let best = Finding { trouble: sighting.trouble.clone(), scenario: whole.clone() };
    let mut shrinker = Shrinker { program, best, attempts: 0, successes: 0, keeps_start };
    if !snapshots.into_iter().rev().filter(|_| !keeps_start).chain([whole]).any(|scenario| shrinker.adopt(scenario)) {
        return None;
    }
    loop {
        let before = shrinker.successes;
        shrinker.shrink_steps();
        // A game from the shuffle has no table to change.
        if shrinker.best.scenario.start != Start::Shuffle {
            shrinker.shrink_rules();
            shrinker.shrink_seats();
            shrinker.shrink_cards();
        }
        if shrinker.successes == before {
            break;
        }
    }
    shrinker.shrink_packs();
    Some(shrinker.best)
}

pub fn size(finding: &Finding) -> usize {
    let scenario = &finding.scenario;
    let steps = scenario.probe.as_ref().map_or(0, |probe| probe.tried.len());
    3 * (scenario.seats.len() + steps) + scenario.cards.len()
}

/// These packs, without those that another of them brings in.
pub fn outermost(program: &Program, mut packs: Vec<PackId>) -> Vec<PackId> {
    packs.sort_unstable();
    packs.dedup();
    // Beside a standalone pack, naming a dependency is what has its generals dealt.
    let is_brought = |pack: &PackId| packs.iter().any(|&other| program.packs[other].sees.contains(pack));
    let has_generals = |pack: &PackId| program.generals.iter().any(|general| general.pack == *pack);
    let is_implied = |pack: &PackId| {
        pack.index() == 0 || is_brought(pack) && !(program.any_standalone(&packs) && has_generals(pack))
    };
    packs.iter().copied().filter(|pack| !is_implied(pack)).collect()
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

struct Shrinker<'p> {
    program: &'p Program,
    best: Finding,
    attempts: u32,
    successes: u32,
    keeps_start: bool,
}

impl Shrinker<'_> {
    fn adopt(&mut self, mut scenario: Scenario) -> bool {
        if !can_be_written(&mut scenario) {
            return false;
        }
        self.attempts += 1;
        if self.attempts > MAX_ATTEMPTS || self.successes > MAX_SLOW_SUCCESSES && self.best.trouble.spent_a_budget() {
            return false;
        }
        let is_same = |trouble: &Trouble| trouble.explains(&self.best.trouble);
        let Some(trouble) = trouble_in(self.program, &scenario).filter(is_same) else { return false };
        (self.best, self.successes) = (Finding { trouble, scenario }, self.successes + 1);
        true
    }

    /// `change` tells whether it had anything to change.
    fn attempt(&mut self, change: impl FnOnce(&mut Scenario) -> bool) -> bool {
        let mut scenario = self.best.scenario.clone();
        change(&mut scenario) && self.adopt(scenario)
    }

    /// Removes runs of items, from long runs down to single ones.
    fn thin<T>(&mut self, items: impl Fn(&mut Scenario) -> Option<&mut Vec<T>>) {
        let count = |this: &mut Self| items(&mut this.best.scenario).map_or(0, |items| items.len());
        let mut run = count(self);
        while run > 0 {
            let mut end = count(self);
            while end > 0 {
                let start = end.saturating_sub(run);
                self.attempt(|scenario| items(scenario).map(|items| items.drain(start..end)).is_some());
                end = start;
            }
            run /= 2;
        }
    }

    fn shrink_steps(&mut self) {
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
            for index in 0..acts(&mut self.best.scenario).map_or(0, |acts| acts.len()) {
                self.shrink_act(|scenario| acts(scenario)?.get_mut(index));
            }
        }
    }

    fn shrink_act(&mut self, act: impl Fn(&mut Scenario) -> Option<&mut Act>) {
        self.thin(|scenario| Some(&mut act(scenario)?.details));
        self.attempt(|scenario| match act(scenario).map(|act| &mut act.verb) {
            Some(Verb::Use { card, .. } | Verb::Play { card, .. }) => {
                replace(card, CardPattern::named(card.name)).suit.is_some()
            }
            _ => false,
        });
    }

    fn shrink_rules(&mut self) {
        self.attempt(|scenario| scenario.seed.take().is_some());
        self.attempt(|scenario| take(&mut scenario.under_deck) != UnderDeck::Blanks);
        self.attempt(|scenario| take(&mut scenario.first) != Seat(0));
        if !self.keeps_start {
            self.attempt(|scenario| take(&mut scenario.start) != Start::Phase(Phase::Play));
        }
        if !self.keeps_start && self.best.scenario.start != Start::Deal {
            self.attempt(|scenario| {
                scenario.choices = Default::default();
                take(&mut scenario.mode) != ModeId(0)
            });
        }
    }

    fn shrink_seats(&mut self) {
        let program = self.program;
        for gone in (0..self.best.scenario.seats.len()).rev() {
            self.attempt(|scenario| {
                let order: Vec<usize> = (0..scenario.seats.len()).filter(|&index| index != gone).collect();
                reseat(scenario, &order);
                order.len() >= MIN_SEATS && program.modes[scenario.mode].players.contains(&(order.len() as u8))
            });
        }
        self.attempt(|scenario| {
            let (count, first) = (scenario.seats.len(), scenario.first.index());
            reseat(scenario, &Vec::from_iter((0..count).map(|place| (first + place) % count)));
            first > 0
        });
        let parts: [fn(&mut SeatSetup) -> bool; 14] = [
            |seat| seat.deputy.is_none() && seat.general.take().is_some(),
            |seat| seat.deputy.take().is_some(),
            |seat| seat.deputy.take().map(|deputy| seat.general = Some(deputy)).is_some(),
            |seat| seat.deputy.is_some() && std::mem::take(&mut seat.hidden) != [false; 2],
            |seat| seat.hp.take().is_some(),
            |seat| seat.max_hp.take().is_some(),
            |seat| seat.kingdom.take().is_some(),
            |seat| seat.gender.take().is_some(),
            |seat| seat.armour.take().is_some(),
            |seat| take(&mut seat.dead),
            |seat| take(&mut seat.chained),
            |seat| take(&mut seat.face_down),
            |seat| !take(&mut seat.skills).is_empty(),
            |seat| !take(&mut seat.marks).is_empty(),
        ];
        for index in 0..self.best.scenario.seats.len() {
            for part in parts {
                self.attempt(|scenario| part(&mut scenario.seats[index]));
            }
            // A mode counts on its roles.
            if self.best.scenario.mode == ModeId(0) {
                self.attempt(|scenario| scenario.seats[index].role.take().is_some());
                self.attempt(|scenario| take(&mut scenario.seats[index].lord));
            }
        }
    }

    fn shrink_cards(&mut self) {
        self.thin(|scenario| Some(&mut scenario.cards));
        for index in 0..self.best.scenario.cards.len() {
            self.attempt(|scenario| {
                let card = &mut scenario.cards[index];
                matches!(card.zone, Zone::Deck | Zone::Hand) && take(&mut card.face) != Face::default()
            });
        }
    }

    /// Down to the packs that have something at the table.
    fn shrink_packs(&mut self) {
        let (program, skills) = (self.program, self.best.trouble.skills.clone());
        (self.attempts, self.successes) = (0, 0);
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
        self.best.scenario.packs = self.best.scenario.packs.take().map(|packs| outermost(program, packs));
    }
}

fn tried(scenario: &mut Scenario) -> Option<&mut Vec<Act>> {
    Some(&mut scenario.probe.as_mut()?.tried)
}

fn cycle(scenario: &mut Scenario) -> Option<&mut Vec<Act>> {
    if let Goal::NoLoop(acts) = &mut scenario.probe.as_mut()?.goal { Some(acts) } else { None }
}

/// Source has no `chooses` with nothing after it, and no empty `cannot repeat`.
fn can_be_written(scenario: &mut Scenario) -> bool {
    let is_whole = |act: &Act| !(matches!(act.verb, Verb::Choose) && act.details.is_empty());
    tried(scenario).is_none_or(|acts| acts.iter().all(is_whole))
        && cycle(scenario).is_none_or(|acts| !acts.is_empty() && acts.iter().all(is_whole))
}

/// Keeps only these seats, in this order. Whatever belonged to the others goes with them.
fn reseat(scenario: &mut Scenario, order: &[usize]) {
    let moved = |seat: &mut Seat| {
        order.iter().position(|&old| old == seat.index()).map(|new| *seat = Seat::from_index(new)).is_some()
    };
    let seat = |(new, &old): (usize, &usize)| SeatSetup {
        name: SeatSetup::plain(Seat::from_index(new)).name,
        ..scenario.seats[old].clone()
    };
    scenario.seats = order.iter().enumerate().map(seat).collect();
    if !moved(&mut scenario.first) {
        scenario.first = Seat::from_index(scenario.first.index() % order.len().max(1));
    }
    scenario.cards.retain_mut(|card| card.owner.as_mut().is_none_or(moved));
    let stays = |act: &mut Act| {
        if let Verb::Invoke(_, owner) = &mut act.verb {
            owner.take_if(|owner| !moved(owner));
        }
        act.details.retain_mut(
            |detail| if let Detail::Seat(seat) | Detail::Named(seat) = detail { moved(seat) } else { true },
        );
        moved(&mut act.seat) && !(matches!(act.verb, Verb::Choose) && act.details.is_empty())
    };
    tried(scenario).into_iter().for_each(|acts| acts.retain_mut(stays));
    cycle(scenario).into_iter().for_each(|acts| acts.retain_mut(stays));
}
