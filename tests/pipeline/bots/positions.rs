//! Positions with one plainly right move. Each is a scenario, whose last step is that move.

use sgs_bots::{Bots, Kind, Knowledge, Lineup};
use sgs_runtime::Program;
use sgs_runtime::program::script::{Scenario, StepKind};
use sgs_runtime::scenario::run_untraced;

/// The names of the positions in which a bot does something else.
pub fn missed<'p>(program: &'p Program, positions: &[&'p Scenario], kind: Kind) -> Vec<&'p str> {
    let knowledge = Knowledge::new(program);
    let is_missed = |position: &&&Scenario| !is_found(program, &knowledge, position, kind);
    positions.iter().filter(is_missed).map(|position| position.name.as_str()).collect()
}

fn is_found(program: &Program, knowledge: &Knowledge, position: &Scenario, kind: Kind) -> bool {
    let (mut before, name) = (position.clone(), &position.name);
    let last = &mut before.steps.last_mut().expect("a position has a move").kind;
    let StepKind::Act(right) = std::mem::replace(last, StepKind::Stop) else { panic!("{name} ends in no move") };
    let (is_reached, mut game) = run_untraced(program, &before, false);
    assert!(is_reached, "{name} is not reached");
    assert!(game.question().is_some_and(|question| question.answers.len() > 1), "{name} leaves no choice");
    let right = game.attempt(&right).filter(|attempt| attempt.is_whole);
    let mut bots = Bots::new(knowledge, &Lineup::all(kind), 0);
    let mut right = right.unwrap_or_else(|| panic!("the move of {name} is not possible")).answers.into_iter();
    right.all(|answer| bots.answer(&game) == Some(answer) && game.answer(answer).is_ok())
}
