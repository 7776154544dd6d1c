//! Cutting a saved game into a scenario that reaches one of its questions.

use std::collections::VecDeque;

use super::snapshot::{Phases, snapshot};
use super::{Recorder, run_with};
use crate::Program;
use crate::game::{Game, Rules, Status};
use crate::ids::*;
use crate::program::script::{Act, Scenario, Step, StepKind, UnderDeck};
use crate::replay::{Replay, portable};
use crate::vocabulary::Zone;

/// How many play phases back a snapshot may be taken.
const MAX_PHASES: usize = 12;

/// The ways to reach one question, and what must be found there.
pub struct Cut<'p> {
    /// The game at the question, or at its end.
    pub game: Game<'p>,
    /// From the seed. It is exact, unless the game owes its course to a ruling that has since been corrected.
    pub whole: Scenario,
    /// From the start of a play phase, if any such snapshot does the same.
    pub short: Option<Scenario>,
}

/// What must be the same for two games to be at the same question. It can be compared across programs.
#[derive(Debug, PartialEq)]
pub struct Standing {
    question: String,
    answers: Vec<String>,
    table: u32,
    skills_and_marks: Vec<String>,
}

impl Standing {
    pub fn of(game: &Game) -> Self {
        let program = game.program;
        let skills = game.holdings.iter().map(|held| format!("{} {}", held.seat.0, program.skills[held.skill].name));
        let marks = game.seats().flat_map(|seat| {
            game.marks(seat).map(move |(mark, count)| format!("{} {} {count}", seat.0, program.variables[mark].name))
        });
        let (mut answers, mut skills_and_marks) = (portable::answers(game), skills.chain(marks).collect::<Vec<_>>());
        answers.sort();
        skills_and_marks.sort();
        skills_and_marks.dedup();
        Self { question: portable::question(game), answers, table: portable::table(game), skills_and_marks }
    }

    /// Whether the scenario gets here. It has to pass, unless here is a runtime error.
    pub fn is_reached_by(&self, program: &Program, scenario: &Scenario) -> bool {
        let (report, game) = run_with(program, scenario, false, |_| {});
        (report.failure.is_none() || matches!(game.status(), Status::Failed(_))) && Self::of(&game) == *self
    }
}

impl<'p> Cut<'p> {
    /// Stops after this many of the record's answers. Absent if the record is not a game of this program.
    pub fn new(program: &'p Program, replay: &Replay, answers: usize) -> Option<Self> {
        let base = Scenario::from_shuffle(&replay.setup, replay.seed);
        let (mut recorder, mut phases) = (Recorder::new(program, &base, false), Phases::default());
        let mut answers = replay.answers.get(..answers)?.iter();
        // Each with the number of acts before it.
        let mut starts: VecDeque<(Game, usize)> = VecDeque::new();
        while let Some(question) = recorder.game.question() {
            let start = phases.begins(&recorder.game).then(|| recorder.game.clone());
            let Some(&answer) = (if question.is_forced() { question.answers.first() } else { answers.next() }) else {
                starts.extend(start.map(|game| (game, usize::MAX)));
                break;
            };
            recorder.answer(answer).then_some(())?;
            starts.extend(start.map(|game| (game, recorder.acts().len() - 1)));
            starts.drain(..starts.len().saturating_sub(MAX_PHASES));
        }
        // The game was followed by its own rules, but a test is run by today's.
        let base = Scenario { rules: Rules::Current, ..base };
        let asked = recorder.game.question().map(|question| question.seat);
        let acts = if asked.is_some() { recorder.acts_up_to_here() } else { recorder.acts().to_vec() };
        // Whatever `acts_up_to_here` adds comes last, so the counts still hold.
        let standing = Standing::of(&recorder.game);
        let short = starts.iter().rev().find_map(|(game, before)| {
            let table = scripted(snapshot(game, &base)?, acts.get(*before..).unwrap_or_default(), asked);
            shortest(table, |scenario| standing.is_reached_by(program, scenario))
        });
        Some(Self { whole: scripted(base, &acts, asked), short, game: recorder.into_game() })
    }
}

fn scripted(table: Scenario, acts: &[Act], asked: Option<Seat>) -> Scenario {
    let kinds = acts.iter().cloned().map(StepKind::Act).chain(asked.map(|_| StepKind::Stop));
    Scenario { steps: kinds.map(|kind| Step { span: table.span, kind }).collect(), asked, ..table }
}

/// The snapshot with as little of the deck as still works, if it works at all.
fn shortest(mut scenario: Scenario, works: impl Fn(&Scenario) -> bool) -> Option<Scenario> {
    if !works(&scenario) {
        // A mode that orders turns in its own way cannot be joined part-way.
        (scenario.mode, scenario.choices) = Default::default();
        if !works(&scenario) {
            return None;
        }
    }
    let in_deck = scenario.cards.iter().filter(|card| card.zone == Zone::Deck).count();
    let with_top = |count: usize| {
        let mut cards = scenario.cards[..scenario.cards.len() - in_deck + count].to_vec();
        cards.retain(|card| card.zone != Zone::Discard);
        Scenario { cards, under_deck: UnderDeck::Blanks, ..scenario.clone() }
    };
    let needed = Vec::from_iter(0..in_deck).partition_point(|&count| !works(&with_top(count)));
    Some(Some(with_top(needed)).filter(&works).unwrap_or(scenario))
}
