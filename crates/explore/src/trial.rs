//! Playing one trial, and watching for trouble at every question.

use sgs_runtime::program::script::{Goal, Scenario};
use sgs_runtime::scenario::{Eager, Prober, Recorder, Trouble};
use sgs_runtime::{Answer, Coverage};

use crate::cast::{Cast, Trial};
use crate::loops::Loops;

const ROUNDS_AT_A_TABLE: u32 = 3;
const ROUNDS_FOR_A_SILENT_SKILL: u32 = 8;
const TURNS_IN_A_WHOLE_GAME: u32 = 120;
const ANSWERS_PER_TURN: u32 = 40;

/// Trouble, and the way to it.
#[derive(Debug, Clone)]
pub struct Sighting {
    pub trouble: Trouble,
    pub table: Scenario,
    pub answers: Vec<Answer>,
    /// What shows the trouble after those answers.
    pub goal: Goal,
}

pub fn play(cast: &Cast, trial: &Trial, seed: u64) -> (Option<Coverage>, Vec<Sighting>) {
    let mut eager = Eager::new(seed);
    let Some(table) = cast.table(trial, &mut eager, seed) else { return (None, Vec::new()) };
    let turns = match trial {
        Trial::Table { focus: None, .. } => ROUNDS_AT_A_TABLE * table.seats.len() as u32,
        Trial::Table { .. } => ROUNDS_FOR_A_SILENT_SKILL * table.seats.len() as u32,
        Trial::Whole { .. } => TURNS_IN_A_WHOLE_GAME,
    };
    let (mut recorder, mut loops) = (Recorder::new(cast.program, &table, true), Loops::default());
    let (mut answers, mut sightings) = (Vec::new(), Vec::new());
    let mut sight = |trouble, answers: &[Answer], goal| {
        sightings.push(Sighting { trouble, table: table.clone(), answers: answers.to_vec(), goal });
    };
    let trouble = loop {
        let game = recorder.game();
        let (None, Some(question)) = (Trouble::of(game), game.question()) else { break Trouble::of(game) };
        if game.turns() > turns || answers.len() as u32 > turns * ANSWERS_PER_TURN {
            break Prober::new(&mut game.bare_clone()).carry_on().err().map(|trouble| *trouble);
        }
        for (trouble, cycle) in loops.look(&recorder) {
            sight(trouble, &answers, Goal::NoLoop(cycle));
        }
        let answer = eager.answer(question);
        answers.push(answer);
        recorder.answer(answer);
    };
    trouble.into_iter().for_each(|trouble| sight(trouble, &answers, Goal::NoTrouble));
    (recorder.into_game().take_coverage(), sightings)
}
