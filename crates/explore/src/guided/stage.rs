//! Where one subject's scenarios are run: with its gauges, and with a count of the work that they take.

use std::cell::Cell;

use sgs_diagnostic::{Lang, Text};
use sgs_runtime::ids::*;
use sgs_runtime::program::script::Scenario;
use sgs_runtime::trace::{Line, Trace};
use sgs_runtime::value::{Face, Word};
use sgs_runtime::{Coverage, Game, Program, scenario};

use super::kit::{Form, Kit, Part, Role};
use super::story;
use super::subject::Subject;

/// What it costs to set a table, in the game's own steps.
const WORK_OF_A_TABLE: u64 = 150;
/// A short game that takes this many steps has run away. It is charged no more, or it alone would end the search.
pub const RUNAWAY: u64 = 200_000;

pub struct Stage<'a> {
    /// Most methods can be given another program in its place, provided that it has the same ids.
    pub program: &'a Program,
    pub kit: &'a Kit,
    pub subject: &'a Subject,
    pub gauges: Vec<(&'a Part, FunctionId)>,
    work: Cell<u64>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Reading {
    Number(Word),
    Cards(Vec<Face>),
    /// The gauge ran into an error.
    Unknown,
}

/// One gauge, on particular seats.
#[derive(Clone, Copy)]
pub struct Dial<'a> {
    pub part: &'a Part,
    pub seats: [Seat; 2],
}

/// How a scenario that passed left the table.
pub struct Outcome {
    /// In the order of [`Stage::dials`].
    pub readings: Vec<Reading>,
    pub coverage: Option<Coverage>,
}

impl<'a> Stage<'a> {
    pub fn new(program: &'a Program, kit: &'a Kit, subject: &'a Subject) -> Self {
        let gauges = kit.gauges.iter().filter(|(part, _)| part.concerns(subject));
        Self { program, kit, subject, gauges: gauges.map(|(part, id)| (part, *id)).collect(), work: Cell::new(0) }
    }

    pub fn work(&self) -> u64 {
        self.work.get()
    }

    pub fn pay_for(&self, game: &Game) {
        self.work.set(self.work() + WORK_OF_A_TABLE + game.steps().min(RUNAWAY) + 10 * u64::from(game.decisions()));
    }

    pub fn dials(&self, seats: usize) -> impl Iterator<Item = Dial<'a>> {
        self.gauges.iter().flat_map(move |&(part, _)| part.seatings(seats).map(move |seats| Dial { part, seats }))
    }

    pub fn read(&self, game: &mut Game) -> Vec<Reading> {
        let (count, mut readings) = (game.seats().count(), Vec::new());
        for &(part, function) in &self.gauges {
            readings.extend(part.seatings(count).map(|seats| Dial { part, seats }.read(function, game)));
        }
        self.work.set(self.work() + 2 * readings.len() as u64);
        readings
    }

    /// Runs a scenario as `sgs test` would. Absent if it fails.
    pub fn run(&self, program: &Program, scenario: &Scenario, coverage: bool) -> Option<Outcome> {
        let (passed, mut game) = scenario::run_untraced(program, scenario, coverage);
        self.pay_for(&game);
        passed.then(|| Outcome { coverage: game.take_coverage(), readings: self.read(&mut game) })
    }

    /// In English. Absent if it fails.
    pub fn trace(&self, program: &Program, scenario: &Scenario) -> Option<Vec<Line>> {
        let (passed, lines) = self.traced(program, scenario, Lang::En);
        passed.then_some(lines)
    }

    /// Absent if it fails.
    pub fn story(&self, program: &Program, scenario: &Scenario) -> Option<Vec<story::Line>> {
        Some(story::lines(&self.trace(program, scenario)?))
    }

    pub fn story_so_far(&self, program: &Program, scenario: &Scenario, lang: Lang) -> Vec<story::Line> {
        story::lines(&self.traced(program, scenario, lang).1)
    }

    /// For a person, as far as it gets.
    pub fn text(&self, program: &Program, scenario: &Scenario) -> Text {
        Text::build(|lang| self.traced(program, scenario, lang).1.iter().map(|line| format!("{line}\n")).collect())
    }

    /// With whether it passed.
    fn traced(&self, program: &Program, scenario: &Scenario, lang: Lang) -> (bool, Vec<Line>) {
        let names = scenario.seats.iter().map(|seat| seat.name.clone()).collect();
        let (report, game) = scenario::run_traced(program, scenario, Trace::new(lang, names).with_lines());
        // Wording costs as much again.
        (0..2).for_each(|_| self.pay_for(&game));
        (report.failure.is_none(), game.trace_lines().to_vec())
    }

    /// Whether a player would remark on the difference.
    pub fn differ_plainly(&self, scenario: &Scenario, one: &[Reading], other: &[Reading]) -> bool {
        let mut pairs = self.dials(scenario.seats.len()).zip(one.iter().zip(other));
        pairs.any(|(dial, (one, other))| dial.is_headline() && one != other)
    }
}

impl Dial<'_> {
    pub fn read(&self, gauge: FunctionId, game: &mut Game) -> Reading {
        match self.part.is_of_cards() {
            true => game.read_cards(gauge, self.seats).map_or(Reading::Unknown, Reading::Cards),
            false => game.read(gauge, self.seats).map_or(Reading::Unknown, Reading::Number),
        }
    }

    pub fn is_a_truth(&self) -> bool {
        matches!(self.part.role, Role::Headline(Form::Truth) | Role::Detail(Form::Truth))
    }

    /// Whether the death of its first seat leaves nothing to say of it.
    pub fn is_of_the_living(&self) -> bool {
        self.part.code.starts_with("{a}.") && self.part.code != "{a}.alive"
    }

    pub fn is_headline(&self) -> bool {
        matches!(self.part.role, Role::Headline(_))
    }
}
