//! Speed on one core. The `item/s` of `games` are players' turns.

use divan::Bencher;
use divan::counter::ItemsCount;
use sgs::project::Project;
use sgs::simulation::Run;
use sgs_compiler::Options;
use sgs_runtime::playout::RandomBot;
use sgs_runtime::{Game, Program, Setup, scenario};

const GAMES: u64 = 1000;

fn main() {
    divan::main();
}

fn shipped() -> Program {
    Project::shipped(Options::default()).compilation.program.expect("the shipped packs compile")
}

fn eight_players(program: &Program, packs: &str) -> Setup {
    let mode = program.named_modes().find(|(_, mode)| mode.name == "identity").expect("it is shipped").0;
    let is_wanted = |name: &str| packs == "all" || packs.split(',').any(|wanted| wanted == name);
    let packs = program.packs.entries().filter(|(_, pack)| is_wanted(&pack.name)).map(|(id, _)| id).collect();
    Setup::new(mode, 8, packs)
}

/// Every pack is compiled in both cases, so the first also shows what absent skills cost.
#[divan::bench(args = ["standard,ex", "all"], sample_count = 20, sample_size = 1)]
fn games(bencher: Bencher, packs: &str) {
    let program = shipped();
    let run = Run { setup: eight_players(&program, packs), games: GAMES, seed: 1, audit: None };
    let play = || (0..GAMES).map(|index| run.play_one(&program, index).expect("the setup is valid").turns).sum::<u64>();
    bencher.counter(ItemsCount::new(play())).bench(play);
}

#[divan::bench]
fn clone_in_mid_game(bencher: Bencher) {
    let program = shipped();
    let (mut game, mut bot) =
        (Game::new(&program, &eight_players(&program, "all"), 1).expect("the setup is valid"), RandomBot::new(1));
    while let Some(question) = game.question().filter(|_| game.turns() < 16) {
        game.answer(bot.answer(question)).expect("it was offered");
    }
    bencher.bench_local(|| game.clone());
}

#[divan::bench(sample_count = 20, sample_size = 1)]
fn compile_and_test_the_shipped_packs() -> usize {
    let program = shipped();
    program.scenarios.iter().map(|test| scenario::run(&program, test, false).trace.len()).sum()
}
