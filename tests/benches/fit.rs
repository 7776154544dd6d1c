//! Fits the weights of `heuristic` by playing `3v3` against `baseline`, from where they are now, and prints them.
//!
//! The numbers among the arguments are the pairs of games, and the seed.

#[allow(dead_code)]
#[path = "../pipeline/bots/arena.rs"]
mod arena;
#[path = "fit/climbing.rs"]
mod climbing;

use sgs_bots::Style;
use sgs_project::Project;

use self::arena::{Arena, ROSTERS};

const USUAL_PAIRS: u64 = 12_000;

fn main() {
    let mut numbers = std::env::args().filter_map(|word| word.parse().ok());
    let (pairs, seed) = (numbers.next().unwrap_or(USUAL_PAIRS), numbers.next().unwrap_or(1));
    let project = Project::shipped(Default::default());
    let program = project.program().expect("the shipped packs compile");
    let arenas = ROSTERS.map(|(_, packs)| Arena::of_mode(program, "3v3", 6).with_packs(packs));
    for (name, weight, _) in climbing::climb(&arenas, Style::HEURISTIC, seed, pairs).weights.each() {
        println!("{name}: {weight:.2}");
    }
}
