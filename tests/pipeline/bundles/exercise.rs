//! Everything that is done with a program, for one that is not to be trusted. Any result will do but a panic.

use sgs_bots::{Bots, Kind, Knowledge, Lineup};
use sgs_diagnostic::Lang;
use sgs_runtime::ids::Seat;
use sgs_runtime::playout::RandomBot;
use sgs_runtime::program::disassemble;
use sgs_runtime::program::script::Scenario;
use sgs_runtime::trace::Trace;
use sgs_runtime::{Game, Program, Setup, scenario, why};

pub const USES: [fn(&Program, u64); 4] = [play_at_random, play_watched, run_scenarios, list_code];

fn table(program: &Program, seed: u64) -> Option<Setup> {
    let (mode, rules) = program.modes.entries().nth((seed % program.modes.len() as u64) as usize)?;
    let players = *rules.players.get((seed >> 8) as usize % rules.players.len().max(1))?;
    Some(Setup::new(mode, players, program.packs.ids().collect()))
}

fn play_at_random(program: &Program, seed: u64) {
    for seed in (0..8).map(|game| seed.wrapping_add(game)) {
        let Some(setup) = table(program, seed) else { continue };
        if let Ok(mut game) = Game::new(program, &Setup { coverage: true, ..setup }, seed) {
            RandomBot::new(seed).play_out(&mut game);
            let _ = game.check_invariants();
        }
    }
}

/// The start of a game between heuristic bots, with all that a person at the table is shown.
fn play_watched(program: &Program, seed: u64) {
    let trace = Trace::by_general(Lang::Zh).for_seats([Seat(0)]);
    let game = table(program, seed).and_then(|setup| Game::with_trace(program, &setup, seed, Some(trace)).ok());
    let Some(mut game) = game else { return };
    let knowledge = Knowledge::new(program);
    let mut bots = Bots::new(&knowledge, &Lineup::all(Kind::Heuristic), seed);
    for _ in 0..100 {
        let Some(question) = game.question() else { break };
        let names = game.names();
        let _ = (names.prompt(question), names.situation(), game.view(question.seat));
        question.answers.iter().for_each(|&answer| drop(names.answer(question, answer)));
        game.answer(bots.answer(&game).expect("a question is waiting")).expect("a bot's answer is legal");
    }
}

/// Stops at a scenario that uses up a budget, which is slow, and which the rest are then likely to do too.
fn run_scenarios(program: &Program, seed: u64) {
    let is_slow = |code| ["run::endless", "run::out_of_memory", "run::too_deep", "test::never_ends"].contains(&code);
    let count = program.scenarios.len();
    for (index, test) in program.scenarios.iter().cycle().skip(seed as usize % count).take(count).enumerate() {
        if scenario::run(program, test, true).failure.is_some_and(|failure| is_slow(failure.code)) {
            return;
        }
        if index % 64 == 0 {
            look_into(program, test);
        }
    }
}

fn look_into(program: &Program, test: &Scenario) {
    let names = test.seats.iter().map(|seat| seat.name.clone()).collect();
    scenario::run_traced(program, test, Trace::new(Lang::En, names).with_timeline()).1.timeline();
    for &skill in test.seats[0].general.iter().flat_map(|&general| &program.generals[general].skills) {
        why::explain(program, test, skill);
    }
}

fn list_code(program: &Program, _: u64) {
    disassemble(program);
}
