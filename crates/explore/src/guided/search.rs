//! Walks at random, each from a new table or from an earlier walk that reached something rare.

use std::collections::BTreeMap;

use sgs_runtime::ids::*;
use sgs_runtime::program::Hook;
use sgs_runtime::program::script::Scenario;
use sgs_runtime::scenario::{Eager, Recorder};
use sgs_runtime::{Answer, Game, Program, Prompt, Question, Status};

use super::kit::Aside;
use super::laying::{Props, one_of};
use super::probes::probed;
use super::stage::Stage;

const MAX_INPUTS: usize = 250;
/// Tables and walks are a size larger after each such number of walks, so that what is found first is small.
const WALKS_PER_SIZE: usize = 25;
const MAX_RICHNESS: usize = 4;
/// More firings of a clause than this are no news.
const MAX_FIRINGS: u64 = 4;
/// How much likelier an aside is if the subject listens for what it does.
const FAVOUR: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Input {
    Answer(Seat, Answer),
    Aside(FunctionId),
}

#[derive(Debug, Clone)]
pub struct Walk {
    pub table: Scenario,
    pub inputs: Vec<Input>,
}

/// A walk, with how many of its inputs it takes to get to each thing.
pub struct Found {
    pub walk: Walk,
    /// Whether it reached anything that no earlier walk had.
    pub is_novel: bool,
    pub branches: Vec<(u32, usize)>,
    /// Where the subject has first acted.
    pub acted: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Feature {
    Branch(u32),
    Fired(ClauseId, u64),
}

struct Known {
    /// The smallest that reaches it.
    walk: Walk,
    sightings: u32,
}

/// How one walk is played. Each chance is out of 12.
struct Temper {
    moves: usize,
    asides: usize,
    ends_play: usize,
    keenness: usize,
}

pub struct Search<'a> {
    stage: &'a Stage<'a>,
    props: &'a Props<'a>,
    probed: Option<Program>,
    branches: Vec<u32>,
    clauses: Vec<ClauseId>,
    /// Each as often as it should come up.
    asides: Vec<&'a Aside>,
    dice: Eager,
    known: BTreeMap<Feature, Known>,
    pub walks: usize,
}

impl Walk {
    pub fn size(&self) -> usize {
        2 * (self.inputs.len() + self.table.seats.len()) + self.table.cards.len() / 2
    }

    pub fn cut(&self, inputs: usize) -> Self {
        Self { table: self.table.clone(), inputs: self.inputs[..inputs.min(self.inputs.len())].to_vec() }
    }
}

/// Whether a scenario can end here. A mode has no play phase for most of what it does, so its tests `stop` anywhere.
pub fn is_a_rest(table: &Scenario, game: &Game) -> bool {
    game.question().is_none_or(|question| {
        question.prompt == Prompt::Act || table.mode != ModeId(0) && !question.continuing && question.answers.len() > 1
    })
}

impl<'a> Search<'a> {
    pub fn new(stage: &'a Stage<'a>, props: &'a Props<'a>) -> Self {
        let (program, subject) = (stage.program, stage.subject);
        let (probed, probes) = probed(program, subject).unzip();
        let of_kin = subject.kin.iter().flat_map(|&skill| &program.skills[skill].clauses);
        let weight = |aside: &Aside| match (aside.part.concerns(subject), aside.part.is_common()) {
            (true, true) => FAVOUR,
            (true, false) => FAVOUR / 2,
            (false, is_common) => usize::from(is_common),
        };
        Self {
            stage,
            props,
            probed,
            branches: subject.branches.iter().copied().chain(probes.into_iter().flatten()).collect(),
            clauses: subject.clauses.iter().chain(of_kin).copied().collect(),
            asides: stage.kit.asides.iter().flat_map(|aside| std::iter::repeat_n(aside, weight(aside))).collect(),
            dice: Eager::new(subject.seed()),
            known: BTreeMap::new(),
            walks: 0,
        }
    }

    /// How many of the subject's branches some walk has reached.
    pub fn branches_reached(&self) -> usize {
        self.stage.subject.branches.iter().filter(|&&branch| self.known.contains_key(&Feature::Branch(branch))).count()
    }

    pub fn walk(&mut self) -> Found {
        self.walks += 1;
        let richness = self.dice.below((self.walks / WALKS_PER_SIZE).min(MAX_RICHNESS) + 1);
        let lead = self.lead(richness);
        let moves = 1 + self.dice.below(3 + 3 * richness);
        let dice = &mut self.dice;
        let temper = Temper {
            moves: if lead.table.mode == ModeId(0) { moves } else { moves * (1 + dice.below(6)) },
            asides: [0, 0, 2, 6][dice.below(4)],
            ends_play: [0, 1, 4, 9][dice.below(4)],
            keenness: [0, 6, 10][dice.below(3)],
        };
        let (walk, features) = self.roam(lead, &temper);
        let subject = self.stage.subject;
        let mut found = Found { walk, is_novel: false, branches: Vec::new(), acted: None };
        for (feature, inputs) in features {
            let is_its_own = match feature {
                Feature::Branch(branch) if subject.branches.contains(&branch) => {
                    found.branches.push((branch, inputs));
                    !subject.is_a_skill()
                }
                Feature::Branch(_) => false,
                Feature::Fired(clause, _) => subject.clauses.contains(&clause),
            };
            found.acted = found.acted.into_iter().chain(is_its_own.then_some(inputs)).min();
            let known =
                self.known.entry(feature).or_insert_with(|| Known { walk: found.walk.cut(inputs), sightings: 0 });
            found.is_novel |= known.sightings == 0;
            known.sightings += 1;
            if found.walk.size() - 2 * (found.walk.inputs.len() - inputs) < known.walk.size() {
                known.walk = found.walk.cut(inputs);
            }
        }
        found
    }

    /// A table, and the inputs to follow there for as long as they make sense.
    fn lead(&mut self, richness: usize) -> Walk {
        let dice = &mut self.dice;
        if self.known.is_empty() || self.walks < WALKS_PER_SIZE || dice.below(5) < 2 {
            return Walk { table: self.props.table(richness, dice), inputs: Vec::new() };
        }
        let drawn = (0..=dice.below(6)).filter_map(|_| self.known.values().nth(dice.below(self.known.len())));
        let Some(mut lead) = drawn.min_by_key(|known| known.sightings).map(|known| known.walk.clone()) else {
            return Walk { table: self.props.table(richness, dice), inputs: Vec::new() };
        };
        (0..dice.below(4)).for_each(|_| self.props.vary(&mut lead.table, dice));
        let place = dice.below(lead.inputs.len() + 1);
        match dice.below(6) {
            0 => lead.inputs.truncate(place),
            1 => lead.inputs.truncate(lead.inputs.len().saturating_sub(1 + dice.below(3))),
            2 => lead.inputs.extend_from_within(place..),
            _ => {}
        }
        lead
    }

    fn roam(&mut self, Walk { table, inputs: lead }: Walk, temper: &Temper) -> (Walk, BTreeMap<Feature, usize>) {
        let program = self.probed.as_ref().unwrap_or(self.stage.program);
        let mut game = Recorder::new(program, &table, true).into_game();
        let mut player = Player { stage: self.stage, asides: &self.asides, dice: &mut self.dice, temper, aside: None };
        let (mut lead, mut inputs, mut features) = (&lead[..], Vec::new(), BTreeMap::new());
        let (mut moves, mut rested) = (0, 0);
        while !matches!(game.status(), Status::Failed(_)) && inputs.len() < MAX_INPUTS {
            if is_a_rest(&table, &game) {
                rested = inputs.len();
                note_features(&game, &self.branches, &self.clauses, |feature| {
                    _ = features.entry(feature).or_insert(rested)
                });
                moves += usize::from(lead.is_empty());
            }
            let Some(question) = game.question().filter(|_| moves <= temper.moves) else { break };
            let input = follow(&mut lead, question).unwrap_or_else(|| player.input(question, table.seats.len()));
            inputs.push(input);
            give(&mut game, input);
        }
        self.stage.pay_for(&game);
        inputs.truncate(rested);
        (Walk { table, inputs }, features)
    }
}

/// Tells whether it could be given.
pub fn give(game: &mut Game, input: Input) -> bool {
    match input {
        Input::Answer(_, answer) => game.answer(answer).is_ok(),
        Input::Aside(function) => {
            let is_at_rest = game.question().is_some_and(|question| question.prompt == Prompt::Act);
            is_at_rest.then(|| game.interject(function)).is_some()
        }
    }
}

fn note_features(game: &Game, branches: &[u32], clauses: &[ClauseId], mut note: impl FnMut(Feature)) {
    let Some(coverage) = game.coverage() else { return };
    let reached = branches.iter().filter(|&&branch| coverage.branches[branch as usize] > 0);
    reached.for_each(|&branch| note(Feature::Branch(branch)));
    for &clause in clauses {
        let most = if matches!(game.program().clauses[clause].hook, Hook::Query(_)) { 1 } else { MAX_FIRINGS };
        (1..=coverage.clauses[clause].min(most)).for_each(|times| note(Feature::Fired(clause, times)));
    }
}

/// The next of an earlier walk's inputs. In the play phase, those that no longer fit are passed over.
fn follow(lead: &mut &[Input], question: &Question) -> Option<Input> {
    let fits = |input: &Input| match *input {
        Input::Answer(seat, answer) => seat == question.seat && question.answers.contains(&answer),
        Input::Aside(_) => question.prompt == Prompt::Act,
    };
    let reach = if question.prompt == Prompt::Act { lead.len() } else { 2 };
    let index = lead.iter().take(reach).position(fits);
    let input = index.map(|index| lead[index]);
    *lead = &lead[index.map_or(if question.prompt == Prompt::Act { lead.len() } else { 0 }, |index| index + 1)..];
    input
}

struct Player<'a> {
    stage: &'a Stage<'a>,
    asides: &'a [&'a Aside],
    dice: &'a mut Eager,
    temper: &'a Temper,
    /// The last one. Limits and counts want the same thing again.
    aside: Option<FunctionId>,
}

impl Player<'_> {
    fn input(&mut self, question: &Question, seats: usize) -> Input {
        let (dice, subject, is_free) = (&mut *self.dice, self.stage.subject, question.prompt == Prompt::Act);
        if is_free && dice.below(12) < self.temper.asides {
            let (first, apart) = (dice.below(seats), if dice.below(16) == 0 { 0 } else { 1 + dice.below(seats - 1) });
            let seats = [first, (first + apart) % seats].map(Seat::from_index);
            let new = one_of(self.asides, dice).and_then(|aside| aside.at(seats));
            self.aside = self.aside.filter(|_| dice.below(3) == 0).or(new);
            if let Some(function) = self.aside {
                return Input::Aside(function);
            }
        }
        let own: Vec<Answer> = question.answers.iter().copied().filter(|&answer| subject.is_behind(answer)).collect();
        let answer = match one_of(&own, dice) {
            Some(answer) if dice.below(12) < self.temper.keenness => answer,
            _ if is_free && dice.below(12) < self.temper.ends_play => Answer::Pass,
            _ if question.answers.contains(&Answer::Done) && dice.below(4) == 0 => Answer::Done,
            _ => dice.answer(question),
        };
        Input::Answer(question.seat, answer)
    }
}
