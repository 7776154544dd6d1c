//! Speed and memory of identity games for eight random bots, each figure beside its target.

use std::hint::black_box;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use sgs::threads::spread;
use sgs_balance::{Part, Settings, Study, Version};
use sgs_bots::{Kind, Lineup};
use sgs_compiler::Options;
use sgs_project::Project;
use sgs_runtime::playout::RandomBot;
use sgs_runtime::{Game, Program, Setup, scenario};
use sgs_tests::random_games::Run;

const SAMPLES: usize = 9;
const GAMES_IN_A_SAMPLE: u64 = 1000;
const CLONES_IN_A_SAMPLE: u32 = 20_000;

fn main() {
    let program = shipped();
    // First, because a peak never falls.
    for games in [500, 50_000] {
        simulate(&program, games, 2);
        let peak = peak_megabytes().map_or("not known on this system".into(), |peak| format!("{peak:.1} MB"));
        println!("peak memory after {games} games on two jobs: {peak} (target: under 50 MB)");
    }
    for (packs, target) in [("standard,ex", 200_000), ("all", 120_000)] {
        let rate = median(|| turns_a_second(&program, packs));
        println!("turns a second with {packs}: {rate:.0} (target: at least {target})");
    }
    println!("a clone after 16 turns: {:.2} µs (target: under 2 µs)", median(|| clone_seconds(&program)) * 1e6);
    let gain = median(|| simulate(&program, 2 * GAMES_IN_A_SAMPLE, 1) / simulate(&program, 2 * GAMES_IN_A_SAMPLE, 2));
    println!("two jobs against one: {gain:.2} times (target: at least 1.8)\n");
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

fn median(sample: impl FnMut() -> f64) -> f64 {
    let mut samples: Vec<f64> = std::iter::repeat_with(sample).take(SAMPLES).collect();
    samples.sort_by(f64::total_cmp);
    samples[SAMPLES / 2]
}

/// Every pack is compiled whichever are played with, so this includes whatever absent skills cost.
fn turns_a_second(program: &Program, packs: &str) -> f64 {
    let run = Run { setup: eight_players(program, packs), games: GAMES_IN_A_SAMPLE, seed: 1, audit: None };
    let start = Instant::now();
    let turns: u64 = (0..run.games).map(|index| run.play_one(program, index).expect("the setup is valid").turns).sum();
    turns as f64 / start.elapsed().as_secs_f64()
}

fn clone_seconds(program: &Program) -> f64 {
    let mut game = Game::new(program, &eight_players(program, "all"), 1).expect("the setup is valid");
    let mut bot = RandomBot::new(1);
    while let Some(question) = game.question().filter(|_| game.turns() < 16) {
        game.answer(bot.answer(question)).expect("it was offered");
    }
    let start = Instant::now();
    (0..CLONES_IN_A_SAMPLE).for_each(|_| drop(black_box(game.clone())));
    start.elapsed().as_secs_f64() / f64::from(CLONES_IN_A_SAMPLE)
}

/// Plays on all packs as `sgs sim` does, and gives the seconds that it took.
fn simulate(program: &Program, games: u64, jobs: usize) -> f64 {
    let version = Version::new(program, eight_players(program, "all"), Lineup::all(Kind::Random), None);
    let settings = Settings { games, seed: 1, ..Settings::default() };
    let study = Study::new(version.expect("the setup is valid"), None, None, settings);
    let start = Instant::now();
    let sums = spread(&study, Part::WHOLE, jobs, &AtomicBool::new(false), |_| {}).expect("threads start");
    assert_eq!((sums.games(), sums.first_error().is_some()), (games, false));
    start.elapsed().as_secs_f64()
}

/// Of the whole process, with the compiling of the packs.
fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    Some(kibibytes.parse::<f64>().ok()? * 1024.0 / 1e6)
}

#[divan::bench(sample_count = 9, sample_size = 1)]
fn compile_and_test_the_shipped_packs() -> usize {
    let program = shipped();
    program.scenarios.iter().map(|test| scenario::run(&program, test, false).trace.len()).sum()
}
