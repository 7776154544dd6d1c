//! Making a scenario as small as it can be while it still shows the same thing.

use std::mem::{replace, take};

use sgs_runtime::Program;
use sgs_runtime::ids::*;
use sgs_runtime::program::script::{
    Act, CardPattern, Detail, Goal, Scenario, SeatSetup, Start, StepKind, UnderDeck, Verb,
};
use sgs_runtime::value::Face;
use sgs_runtime::vocabulary::{Phase, Zone};

const MIN_SEATS: usize = 2;

/// What has to stay true of a scenario as it shrinks.
pub trait Criterion {
    /// The scenario to go on from, if this one still shows it.
    fn admit(&mut self, scenario: Scenario) -> Option<Scenario>;

    /// The code of a `do`, once its seats have moved.
    fn reseated(&self, _code: FunctionId, _moved: &dyn Fn(Seat) -> Option<Seat>) -> Option<FunctionId> {
        None
    }
}

pub struct Shrinker<'p, C> {
    pub program: &'p Program,
    pub best: Scenario,
    pub criterion: C,
    /// Whether it must not start later than it does.
    pub keeps_start: bool,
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

impl<C: Criterion> Shrinker<'_, C> {
    pub fn adopt(&mut self, scenario: Scenario) -> bool {
        self.criterion.admit(scenario).map(|admitted| self.best = admitted).is_some()
    }

    /// `change` tells whether it had anything to change.
    pub fn attempt(&mut self, change: impl FnOnce(&mut Scenario) -> bool) -> bool {
        let mut scenario = self.best.clone();
        change(&mut scenario) && self.adopt(scenario)
    }

    /// Removes runs of items, from long runs down to single ones.
    pub fn thin<T>(&mut self, items: impl Fn(&mut Scenario) -> Option<&mut Vec<T>>) {
        let count = |this: &mut Self| items(&mut this.best).map_or(0, |items| items.len());
        let mut run = count(self);
        while run > 0 {
            let mut end = count(self);
            while end > 0 {
                let start = end.saturating_sub(run);
                self.attempt(|scenario| {
                    items(scenario)
                        .is_some_and(|items| items.drain(start.min(items.len())..end.min(items.len())).count() > 0)
                });
                end = start;
            }
            run /= 2;
        }
    }

    pub fn shrink_act(&mut self, act: impl Fn(&mut Scenario) -> Option<&mut Act>) {
        self.thin(|scenario| Some(&mut act(scenario)?.details));
        self.attempt(|scenario| match act(scenario).map(|act| &mut act.verb) {
            Some(Verb::Use { card, .. } | Verb::Play { card, .. }) => {
                replace(card, CardPattern::named(card.name)).suit.is_some()
            }
            _ => false,
        });
    }

    pub fn shrink_rules(&mut self) {
        self.attempt(|scenario| scenario.seed.take().is_some());
        self.attempt(|scenario| take(&mut scenario.under_deck) != UnderDeck::Blanks);
        self.attempt(|scenario| take(&mut scenario.first) != Seat(0));
        if !self.keeps_start {
            self.attempt(|scenario| take(&mut scenario.start) != Start::Phase(Phase::Play));
        }
        if !self.keeps_start && self.best.start != Start::Deal {
            self.attempt(|scenario| {
                scenario.choices = Default::default();
                take(&mut scenario.mode) != ModeId(0)
            });
        }
    }

    pub fn shrink_seats(&mut self) {
        let players = &self.program.modes[self.best.mode].players;
        for gone in (0..self.best.seats.len()).rev() {
            let order: Vec<usize> = (0..self.best.seats.len()).filter(|&index| index != gone).collect();
            if order.len() >= MIN_SEATS && players.contains(&(order.len() as u8)) {
                self.reseat(&order);
            }
        }
        let (count, first) = (self.best.seats.len(), self.best.first.index());
        if first > 0 {
            self.reseat(&Vec::from_iter((0..count).map(|place| (first + place) % count)));
        }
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
        for index in 0..self.best.seats.len() {
            for part in parts {
                self.attempt(|scenario| part(&mut scenario.seats[index]));
            }
            // A mode counts on its roles.
            if self.best.mode == ModeId(0) {
                self.attempt(|scenario| scenario.seats[index].role.take().is_some());
                self.attempt(|scenario| take(&mut scenario.seats[index].lord));
            }
        }
    }

    pub fn reseat(&mut self, order: &[usize]) -> bool {
        let mut scenario = self.best.clone();
        reseat(&mut scenario, order, &self.criterion);
        self.adopt(scenario)
    }

    pub fn shrink_cards(&mut self) {
        self.thin(|scenario| Some(&mut scenario.cards));
        for index in 0..self.best.cards.len() {
            self.attempt(|scenario| {
                let card = &mut scenario.cards[index];
                matches!(card.zone, Zone::Deck | Zone::Hand) && take(&mut card.face) != Face::default()
            });
        }
    }
}

pub fn tried(scenario: &mut Scenario) -> Option<&mut Vec<Act>> {
    Some(&mut scenario.probe.as_mut()?.tried)
}

pub fn cycle(scenario: &mut Scenario) -> Option<&mut Vec<Act>> {
    if let Goal::NoLoop(acts) = &mut scenario.probe.as_mut()?.goal { Some(acts) } else { None }
}

/// Keeps only these seats, in this order. Whatever belonged to the others goes with them.
pub fn reseat(scenario: &mut Scenario, order: &[usize], criterion: &impl Criterion) {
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
    scenario.steps.retain_mut(|step| match &mut step.kind {
        StepKind::Act(act) | StepKind::Cannot(act) => stays(act),
        StepKind::Do(code) => {
            criterion.reseated(*code, &|mut seat| moved(&mut seat).then_some(seat)).map(|new| *code = new).is_some()
        }
        _ => true,
    });
    tried(scenario).into_iter().for_each(|acts| acts.retain_mut(stays));
    cycle(scenario).into_iter().for_each(|acts| acts.retain_mut(stays));
}
