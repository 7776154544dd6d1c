//! Shrinking a scenario that passes, toward the table and the steps that a person would choose.

use std::mem::take;

use sgs_runtime::Prompt;
use sgs_runtime::ids::*;
use sgs_runtime::program::script::{Act, CardPattern, CardSetup, Detail, Scenario, Start, StepKind, Verb};
use sgs_runtime::scenario::{run_untraced, snapshot};
use sgs_runtime::value::Face;
use sgs_runtime::vocabulary::{Class, Phase, Zone};

use super::laying::Props;
use super::polish::polished;
use super::script::{Misfit, ends_play};
use super::stage::Stage;
use crate::shrink::{Criterion, Shrinker, reseat};

/// The work that shrinking one scenario may take.
const MAX_WORK: u64 = 500_000;
const MAX_ROUNDS: usize = 4;
/// How many later starts are tried.
const MAX_SKIPS: usize = 12;
/// How many of the commonest cards are tried in place of one whose name may not matter.
const STAND_INS: usize = 3;

/// What a scenario has to go on showing. It is given only scenarios whose steps fit their table.
pub type Point<'a> = &'a dyn Fn(&Scenario) -> bool;

#[derive(Debug, Clone)]
pub struct Tidy {
    pub scenario: Scenario,
    /// For each card, whether its suit and rank go without saying.
    pub is_plain: Vec<bool>,
}

struct KeepsPoint<'a> {
    stage: &'a Stage<'a>,
    point: Point<'a>,
    /// Nothing larger is admitted.
    size: usize,
    deadline: u64,
}

/// Roughly, how much there is to read.
pub fn size(scenario: &Scenario) -> usize {
    let is_blank = |detail: &&Detail| matches!(detail, Detail::Card(card, _) if card.name == NameId(0));
    let steps = scenario.steps.iter().map(|step| match &step.kind {
        StepKind::Act(act) | StepKind::Cannot(act) => {
            6 + act.details.len() + 3 * act.details.iter().filter(is_blank).count()
        }
        StepKind::Do(_) => 10,
        _ => 2,
    });
    let seats = scenario.seats.iter().map(|seat| {
        let numbers = [seat.hp, seat.max_hp, seat.armour].map(|number| number.is_some());
        let flags = [seat.lord, seat.dead, seat.chained, seat.face_down, seat.kingdom.is_some(), seat.gender.is_some()];
        let said = numbers.into_iter().chain(flags).filter(|&is_said| is_said).count() + seat.marks.len();
        4 + 2 * said + 4 * (seat.skills.len() + usize::from(seat.general.is_some()))
    });
    let start = 3 * usize::from(scenario.start != Start::default()) + usize::from(scenario.first != Seat(0));
    let cards = scenario.cards.iter().map(|card| if card.zone == Zone::Hand { 1 } else { 2 });
    steps.chain(seats).chain(cards).sum::<usize>() + start + 6 * usize::from(scenario.mode != ModeId(0))
}

/// `scenario` has to make the point already.
pub fn tidied(stage: &Stage, props: &Props, scenario: Scenario, point: Point) -> Tidy {
    let criterion = KeepsPoint { stage, point, size: size(&scenario), deadline: stage.work() + MAX_WORK };
    // A mode counts on the roles that its draft gives.
    let keeps_start = scenario.start == Start::Draft;
    let mut shrinker = Shrinker { program: stage.program, best: scenario, criterion, keeps_start };
    for _ in 0..MAX_ROUNDS {
        let before = shrinker.criterion.size;
        shrinker.shrink_steps();
        shrinker.shrink_seats();
        shrinker.shrink_rules();
        shrinker.thin(|scenario| Some(&mut scenario.cards));
        shrinker.start_later();
        shrinker.start_nearer();
        if shrinker.criterion.size == before {
            break;
        }
    }
    shrinker.criterion.deadline = stage.work() + MAX_WORK / 2;
    shrinker.simplify_numbers();
    shrinker.simplify_cards(props);
    shrinker.shrink_seats();
    shrinker.seat_generals();
    let mut scenario = shrinker.best;
    sort_cards(&mut scenario.cards);
    polished(stage, scenario, point)
}

impl Criterion for KeepsPoint<'_> {
    fn admit(&mut self, mut scenario: Scenario) -> Option<Scenario> {
        (self.stage.work() < self.deadline).then_some(())?;
        sort_cards(&mut scenario.cards);
        let scenario = self.stage.retake(self.stage.program, &scenario, Misfit::Dropped)?;
        self.size = Some(size(&scenario)).filter(|&size| size <= self.size && (self.point)(&scenario))?;
        Some(scenario)
    }

    fn reseated(&self, code: FunctionId, moved: &dyn Fn(Seat) -> Option<Seat>) -> Option<FunctionId> {
        let (aside, [first, second]) = self.stage.kit.aside_of(code)?;
        aside.at([moved(first)?, moved(second).unwrap_or(moved(first)?)])
    }
}

/// As source lists them, since a card that is written without a suit gets one by its place.
fn sort_cards(cards: &mut [CardSetup]) {
    let zones = [Zone::Hand, Zone::Equipment, Zone::Judgement, Zone::Pile, Zone::Deck, Zone::Discard];
    cards.sort_by_key(|card| {
        let pile = Some(card.pile).filter(|_| card.zone == Zone::Pile);
        (card.owner.is_none(), card.owner, zones.iter().position(|&zone| zone == card.zone), pile)
    });
}

pub fn act_at(scenario: &mut Scenario, index: usize) -> Option<&mut Act> {
    match &mut scenario.steps.get_mut(index)?.kind {
        StepKind::Act(act) | StepKind::Cannot(act) => Some(act),
        _ => None,
    }
}

/// Each card that a step names, with which of several it means.
pub fn cards_in(act: &mut Act) -> impl Iterator<Item = (&mut CardPattern, &mut usize)> {
    let used = match &mut act.verb {
        Verb::Use { card, via: None } | Verb::Play { card, via: None } => Some((card, &mut act.nth)),
        _ => None,
    };
    let picked =
        act.details.iter_mut().filter_map(|it| if let Detail::Card(card, nth) = it { Some((card, nth)) } else { None });
    used.into_iter().chain(picked)
}

/// The steps that named the card go on naming it.
fn reface(scenario: &mut Scenario, index: usize, new: Face) -> bool {
    let Some(old) = scenario.cards.get_mut(index).map(|card| std::mem::replace(&mut card.face, new)) else {
        return false;
    };
    let has_twin = scenario.cards.iter().any(|card| card.face == old);
    let mut is_named = false;
    for step in 0..scenario.steps.len() {
        for (pattern, nth) in act_at(scenario, step).into_iter().flat_map(cards_in) {
            if pattern.suit.is_some() && pattern.matches(old) && !(has_twin && is_named) {
                (*pattern, *nth, is_named) = (new.into(), 0, true);
            }
        }
    }
    old != new
}

/// Those that anyone holds become copies of this card.
fn fill_blanks(scenario: &mut Scenario, name: NameId, props: &Props) -> bool {
    let blanks = scenario.cards.iter_mut().filter(|card| card.owner.is_some() && card.face == Face::default());
    let copies = props.deck.iter().filter(|face| face.name == name).cycle();
    let filled = blanks.zip(copies).map(|(card, &face)| card.face = face).count();
    for step in 0..scenario.steps.len() {
        let named = act_at(scenario, step).into_iter().flat_map(cards_in).filter(|(card, _)| card.name == NameId(0));
        named.for_each(|(card, nth)| (*card, *nth) = (CardPattern::named(name), 0));
    }
    filled > 0
}

impl Shrinker<'_, KeepsPoint<'_>> {
    fn shrink_steps(&mut self) {
        self.thin(|scenario| Some(&mut scenario.steps));
        for index in 0..self.best.steps.len() {
            self.thin(|scenario| Some(&mut act_at(scenario, index)?.details).filter(|details| details.len() > 1));
            self.attempt(|scenario| {
                let Some(StepKind::Cannot(act)) = scenario.steps.get_mut(index).map(|step| &mut step.kind) else {
                    return false;
                };
                !matches!(act.verb, Verb::Choose) && !take(&mut act.details).is_empty()
            });
        }
    }

    /// What the first steps bring about can often be laid on the table instead.
    fn start_later(&mut self) {
        let base = self.best.clone();
        let fewest = usize::from(base.start == Start::default());
        (fewest..base.steps.len().max(1)).rev().take(MAX_SKIPS).any(|skipped| {
            let prefix = Scenario { steps: base.steps[..skipped].to_vec(), ..base.clone() };
            let (passed, game) = run_untraced(self.program, &prefix, false);
            self.criterion.stage.pay_for(&game);
            let is_at_rest = passed && game.question().is_some_and(|question| question.prompt == Prompt::Act);
            let Some(mut later) = snapshot(&game, &base).filter(|_| is_at_rest) else { return false };
            later.cards.retain(|card| card.zone != Zone::Discard);
            while later.cards.last().is_some_and(|card| card.zone == Zone::Deck && card.face == Face::default()) {
                later.cards.pop();
            }
            let later = Scenario { steps: base.steps[skipped..].to_vec(), under_deck: base.under_deck, ..later };
            // The blanks that were drawn on the way are seldom needed.
            let mut bare = later.clone();
            bare.cards.retain(|card| card.zone != Zone::Hand || card.face != Face::default());
            self.adopt(bare) || self.adopt(later)
        });
    }

    /// Just before the first thing that matters, and not a turn or some phases earlier.
    fn start_nearer(&mut self) {
        let (base, subject) = (self.best.clone(), self.criterion.stage.subject);

        let skipped = base.steps.iter().position(ends_play).map_or(0, |index| index + 1);
        if base.start == Start::Draft || skipped == 0 && base.start == Start::default() {
            return;
        }
        let mut firsts = Vec::from_iter((0..base.seats.len().min(MAX_SKIPS / 2)).map(Seat::from_index));
        firsts.sort_by_key(|&seat| !base.seats[seat.index()].skills.contains(&subject.held));
        let phases = [Phase::Play, Phase::Draw, Phase::End].map(Start::Phase);
        let starts = phases.into_iter().chain([Start::Turn, Start::Phase(Phase::Discard)]);
        for (first, start) in firsts.into_iter().flat_map(|first| starts.clone().map(move |start| (first, start))) {
            // What was drawn before may have to be there all the same.
            for (skipped, drawn) in
                [(skipped, 0), (skipped, 2), (0, 0)].into_iter().take(if skipped > 0 { 3 } else { 2 })
            {
                let mut nearer = Scenario { first, start, steps: base.steps[skipped..].to_vec(), ..base.clone() };
                let mut tops = nearer.cards.iter().enumerate().filter(|(_, card)| card.zone == Zone::Deck);
                if let Some((last, _)) = tops.nth(drawn).filter(|_| drawn > 0) {
                    nearer.cards.drain(last - drawn..last);
                } else if drawn > 0 {
                    continue;
                }
                let count = nearer.seats.len();
                reseat(
                    &mut nearer,
                    &Vec::from_iter((0..count).map(|place| (first.index() + place) % count)),
                    &self.criterion,
                );
                if self.adopt(nearer) {
                    return;
                }
            }
        }
    }

    /// A card that could be any is a blank in the deck, and elsewhere one of the commonest.
    fn simplify_cards(&mut self, props: &Props) {
        let program = self.program;
        let mut common = Vec::from_iter(props.deck.iter().map(|face| face.name));
        common.sort_by_cached_key(|name| {
            (usize::MAX - props.deck.iter().filter(|face| face.name == *name).count(), *name)
        });
        common.dedup();
        common.truncate(STAND_INS);
        // One that cannot be used at will does not distract.
        common.sort_by_key(|&name| program.names[name].targets.is_some());
        // Blanks that have to be alike cannot be changed one at a time.
        common.iter().any(|&name| self.attempt(|scenario| fill_blanks(scenario, name, props)));
        for index in 0..self.best.cards.len() {
            let Some(&CardSetup { face: old, zone, .. }) = self.best.cards.get(index) else { break };
            if matches!(zone, Zone::Equipment | Zone::Judgement)
                || zone == Zone::Deck
                    && (old == Face::default() || self.attempt(|it| reface(it, index, Face::default())))
            {
                continue;
            }
            for &name in common.iter().take_while(|&&name| name != old.name) {
                let copies = || props.deck.iter().copied().filter(|face| face.name == name);
                let fresh = || copies().filter(|face| self.best.cards.iter().all(|card| card.face != *face));
                let alike =
                    fresh().find(|face| face.suit == old.suit).or(fresh().find(|face| face.colour == old.colour));
                let is_trick = program.names[old.name].class != Some(Class::Basic);
                if alike.or(fresh().next()).is_some_and(|face| self.attempt(|it| reface(it, index, face))) {
                    break;
                }
                let same_rank = copies().find(|face| face.rank == old.rank).filter(|_| is_trick);
                if same_rank.is_some_and(|face| self.attempt(|it| reface(it, index, face))) {
                    break;
                }
            }
        }
        self.thin(|scenario| Some(&mut scenario.cards));
        self.attempt(|scenario| {
            scenario.cards.sort_by_key(|card| Some(card.face.name).filter(|_| card.zone == Zone::Hand));
            true
        });
    }

    fn simplify_numbers(&mut self) {
        for index in (0..self.best.pool.as_ref().map_or(0, Vec::len)).rev() {
            // Source cannot list none.
            self.attempt(|it| it.pool.as_mut().filter(|pool| pool.len() > 1).map(|pool| pool.remove(index)).is_some());
        }
        for index in 0..self.best.seats.len() {
            self.thin(|scenario| Some(&mut scenario.seats[index].skills).filter(|skills| skills.len() > 1));
            self.thin(|scenario| Some(&mut scenario.seats[index].marks).filter(|marks| marks.len() > 1));
            for mark in 0..self.best.seats[index].marks.len() {
                let lower = |it: &mut Scenario| {
                    it.seats[index]
                        .marks
                        .get_mut(mark)
                        .filter(|(_, count)| *count > 1)
                        .map(|(_, count)| *count -= 1)
                        .is_some()
                };
                while self.attempt(lower) {}
            }
        }
        let kit = self.criterion.stage.kit;
        for index in 0..self.best.steps.len() {
            let Some(&StepKind::Do(code)) = self.best.steps.get(index).map(|step| &step.kind) else { continue };
            let Some((aside, seats)) = kit.aside_of(code) else { continue };
            let another = Seat::from_index((seats[0].index() + 1) % self.best.seats.len());
            // People seldom hurt themselves.
            let between_two = [[another, seats[0]], [seats[0], another]]
                .into_iter()
                .filter(|_| aside.at([seats[0], another]) != aside.at([seats[0]; 2]));
            if seats[0] == seats[1]
                && between_two.filter_map(|seats| aside.at(seats)).any(|code| self.recode(index, code))
            {
                continue;
            }
            let simpler = kit.asides.iter().take_while(|other| other.part != aside.part);
            let effect = |code: &str| code.split('(').next().map(String::from);
            let mut simpler = simpler.filter(|other| effect(&other.part.code) == effect(&aside.part.code));
            simpler.any(|other| other.at(seats).is_some_and(|code| self.recode(index, code)));
        }
    }

    fn recode(&mut self, step: usize, code: FunctionId) -> bool {
        self.attempt(|scenario| scenario.steps.get_mut(step).map(|step| step.kind = StepKind::Do(code)).is_some())
    }

    /// A person seats the general whose skill it is.
    fn seat_generals(&mut self) {
        let (program, subject) = (self.program, self.criterion.stage.subject);
        let Some(general) = subject.general.filter(|&general| program.generals[general].pack == subject.pack) else {
            return;
        };
        let Some(owner) = self.best.seats.iter().position(|seat| seat.skills.contains(&subject.held)) else { return };
        self.attempt(|scenario| {
            let (seat, printed) = (&mut scenario.seats[owner], &program.generals[general]);
            seat.skills.retain(|skill| !printed.skills.contains(skill));
            seat.kingdom.take_if(|kingdom| *kingdom == printed.kingdom);
            seat.gender.take_if(|gender| *gender == printed.gender);
            let full = seat.max_hp.unwrap_or(printed.hp);
            seat.hp = seat.hp.map(|hp| hp.min(full - 1).max(1));
            seat.general.replace(general).is_none()
        });
    }
}
