//! How fast and how well the bots play, each figure beside its target.
//!
//! A number among the arguments is the seeds of each match of `search`, which takes most of the time.

#[path = "../pipeline/bots/arena.rs"]
mod arena;

use std::thread;
use std::time::Instant;

use sgs_bots::{Bots, Kind, Lineup};
use sgs_project::Project;
use sgs_runtime::playout::game_seed;
use sgs_runtime::vocabulary::Base;
use sgs_runtime::{Answer, Game, Prompt, TURN_CAP};

use self::arena::{Arena, ROSTERS};

/// The bots were tuned on other seeds.
const SEED: u64 = 2026;
const TIMED_GAMES: u64 = 1000;
const CHEAP_SEEDS: u64 = 500;
const CLOSE_SEEDS: u64 = 2000;
const USUAL_SEARCH_SEEDS: u64 = 30;
const SEARCH: Kind = Kind::Search { budget: Kind::DEFAULT_BUDGET };

fn main() {
    let search_seeds = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(USUAL_SEARCH_SEEDS);
    let project = Project::shipped(Default::default());
    let program = project.program().expect("the shipped packs compile");
    let table = |mode, players| Arena::of_mode(program, mode, players);

    println!("identity for 8, one thread");
    for bot in [Kind::Heuristic, Kind::Baseline] {
        time(bot, "standard packs", &table("identity", 8));
        time(bot, "every pack", &table("identity", 8).with_every_pack());
    }

    for (name, packs) in ROSTERS {
        println!("heuristic against baseline, 3v3 with {name} (target: 65%)");
        let arena = table("3v3", 6).with_packs(packs);
        contest(&arena, [Kind::Heuristic, Kind::Baseline], CLOSE_SEEDS, |game, bots| bots.answer(game));
    }

    println!("heuristic against random, 3v3 (target: 90%)");
    contest(&table("3v3", 6), [Kind::Heuristic, Kind::Random], CHEAP_SEEDS, |game, bots| bots.answer(game));
    println!("search against heuristic, 1v1 (target: 60%)");
    contest(&table("1v1", 2), [SEARCH, Kind::Heuristic], search_seeds, |game, bots| bots.answer(game));
    println!("the same, with both drafting at random");
    contest(&table("1v1", 2), [SEARCH, Kind::Heuristic], search_seeds, |game, bots| match game.question()?.prompt {
        Prompt::Pick(Base::General) => bots.answer_as(Kind::Heuristic, game),
        _ => bots.answer(game),
    });
}

fn time(bot: Kind, packs: &str, arena: &Arena) {
    let (lineup, started) = (Lineup::all(bot), Instant::now());
    let turns = |index| arena.play(&lineup, game_seed(SEED, index), |_, _| {}).turns();
    let stalled = (0..TIMED_GAMES).filter(|&index| turns(index) >= TURN_CAP).count();
    let rate = TIMED_GAMES as f64 / started.elapsed().as_secs_f64();
    println!("  {bot}, {packs}: {rate:.0} games a second; {stalled} of {TIMED_GAMES} reached the cap on turns");
}

/// The first bot plays each seed from both sides. A draw is not a win.
fn contest(arena: &Arena, [bot, rival]: [Kind; 2], seeds: u64, answer: fn(&Game, &mut Bots) -> Option<Answer>) {
    let wins_as = |side| {
        let lineup = arena.lineup(side, bot, rival);
        let is_won = |&index: &u64| arena.is_won_by(side, &arena.direct(&lineup, game_seed(SEED, index), answer));
        (0..seeds).filter(is_won).count()
    };
    let [first, second] = thread::scope(|scope| {
        [0, 1].map(|side| scope.spawn(move || wins_as(side))).map(|thread| thread.join().expect("no game panics"))
    });
    let percent = 50.0 * (first + second) as f64 / seeds as f64;
    println!("  {percent:.1}%: {first} of {seeds} games from the first side, and {second} of {seeds} from the second");
}
