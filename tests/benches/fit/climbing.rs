//! Simultaneous perturbation: every weight is moved a step up or down at random, the same seed is played with that
//! and with its opposite, and the weights lean toward whichever won.

use sgs_bots::{Bots, Kind, Style};
use sgs_runtime::Game;
use sgs_runtime::bot_view::Dice;
use sgs_runtime::playout::game_seed;

use crate::arena::Arena;

/// How much of a step one decisive pair of games is worth.
const RATE: f32 = 0.012;

/// Against `baseline`, from the side that the seed's number gives.
pub fn wins(arena: &Arena, style: &Style, run: u64, index: u64) -> bool {
    let (side, seed) = ((index % 2) as usize, game_seed(run, index));
    let lineup = arena.lineup(side, Kind::Heuristic, Kind::Baseline);
    let mut game = Game::new(arena.program, &arena.setup, seed).expect("the set-up is valid");
    Bots::new(&arena.knowledge, &lineup, seed).in_style(style).play_out(&mut game);
    arena.is_won_by(side, &game)
}

/// Gives the mean of the weights over the last third of the pairs.
pub fn climb(arenas: &[Arena], mut style: Style, run: u64, pairs: u64) -> Style {
    let (mut dice, mut mean, mut counted) = (Dice::new(run, 0), style, 0.0);
    for index in 0..pairs {
        let signs: Vec<f32> = style.weights.each().map(|_| dice.below(2) as f32 * 2.0 - 1.0).collect();
        let arena = &arenas[(index / 2) as usize % arenas.len()];
        let [up, down] = [1.0, -1.0].map(|way| f32::from(wins(arena, &moved(style, &signs, way), run, index)));
        style = moved(style, &signs, RATE * (up - down));
        if 3 * index >= 2 * pairs {
            counted += 1.0;
            mean.weights
                .each()
                .zip(style.weights.each())
                .for_each(|(mean, now)| *mean.1 += (*now.1 - *mean.1) / counted);
        }
    }
    mean
}

fn moved(mut style: Style, signs: &[f32], steps: f32) -> Style {
    for ((_, weight, step), sign) in style.weights.each().zip(signs) {
        *weight = (*weight + sign * steps * step).max(0.0);
    }
    style
}
