//! Whole games with the random bot, and the laws that hold at every step of them.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sgs_runtime::ids::{CardId, Seat};
use sgs_runtime::playout::RandomBot;
use sgs_runtime::{Answer, Game, Program, Setup};
use sgs_tests::random_games::{Run, Totals};

use crate::{SHIPPED, clean};

pub fn setup(program: &Program, mode: &str, players: u8, packs: &[&str]) -> Setup {
    let mode = program.named_modes().find(|(_, other)| other.name == mode).unwrap().0;
    let packs = program.packs.entries().filter(|(_, pack)| packs == ["all"] || packs.contains(&pack.name.as_str()));
    Setup::new(mode, players, packs.map(|(id, _)| id).collect())
}

pub fn play(program: &Program, setup: Setup, games: u64, audit: Option<u64>) -> Totals {
    let totals = Run { setup, games, seed: 1, audit }.play(program).unwrap();
    assert_eq!(totals.first_error, None);
    totals
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2011), failure_persistence: None, ..Config::default() }
}

#[test]
fn two_thousand_standard_games_end_and_every_side_wins_some() {
    let program = clean(&SHIPPED);
    let totals = play(program, setup(program, "identity", 8, &["standard", "ex"]), 2_000, None);
    let sides: Vec<&str> = totals.wins.keys().map(|&side| program.symbols[side].name.as_str()).collect();
    assert_eq!(sides, ["主公", "反贼", "内奸"]);
}

#[test]
fn a_game_is_the_same_whatever_else_is_loaded() {
    let whole = clean(&SHIPPED);
    let mut sources = SHIPPED.sources.clone();
    sources
        .retain(|pack| ["standard/pack.toml", "ex/pack.toml"].contains(&pack.manifest.as_ref().unwrap().path.as_str()));
    let alone = sgs_compiler::compile(&sources, Default::default()).program.unwrap();
    let [a, b] = [whole, &alone]
        .map(|program| play(program, setup(program, "identity", 8, &["standard", "ex"]), 200, None).digest);
    assert_eq!(a, b);
}

#[test]
fn a_game_that_is_played_out_is_the_one_that_is_answered_question_by_question() {
    let program = clean(&SHIPPED);
    for (mode, packs) in [("identity", &["standard", "ex"][..]), ("identity", &["all"]), ("hegemony", &["hegemony"])] {
        for seed in 0..30 {
            let mut played_out = Game::new(program, &setup(program, mode, 8, packs), seed).unwrap();
            let mut answered = played_out.clone();
            RandomBot::new(seed).play_out(&mut played_out);
            advance(&mut answered, &mut RandomBot::new(seed), usize::MAX);
            let [one, other] =
                [&played_out, &answered].map(|game| (game.status(), game.decisions(), game.view(Seat(0))));
            assert_eq!(one, other, "{mode} {packs:?} {seed}");
        }
    }
}

/// A trace takes the long way through phases, moves and changes of HP, where a plain game may take a short one.
#[test]
fn a_game_has_the_same_history_with_a_trace_and_when_it_is_packed() {
    let program = clean(&SHIPPED);
    let setup = setup(program, "identity", 8, &["all"]);
    let outcome = |game: &Game| {
        let tallies = game.seats().filter_map(|seat| Some(game.tally(seat, game.sitter(seat).general?)));
        (game.status().clone(), game.decisions(), game.view(Seat(0)), Vec::from_iter(tallies))
    };
    for seed in 0..8 {
        let mut plain = Game::new(program, &setup, seed).unwrap();
        RandomBot::new(seed).play_out(&mut plain);
        let trace = sgs_runtime::trace::Trace::by_general(Default::default());
        let (mut traced, mut bot) =
            (Game::with_trace(program, &setup, seed, Some(trace)).unwrap(), RandomBot::new(seed));
        while let Some(answer) = traced.question().map(|question| bot.answer(question)) {
            traced.answer(answer).unwrap();
            traced.pack_history();
        }
        assert_eq!(outcome(&plain), outcome(&traced), "{seed}");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Each card is in one place, each offered answer is accepted, a clone goes on alike, and no view has a secret.
    #[test]
    fn the_laws_hold_at_every_question(seed: u64, players in 2u8..=10, all_packs: bool) {
        let program = clean(&SHIPPED);
        let setup = setup(program, "identity", players, if all_packs { &["all"] } else { &["standard", "ex"] });
        let mut game = Game::new(program, &setup, seed).unwrap();
        prop_assert_eq!(RandomBot::new(seed).play_audited(&mut game), Ok(()));
        prop_assert!(matches!(game.status(), sgs_runtime::Status::Over(_)));
    }

    #[test]
    fn a_clone_plays_out_as_the_original_does(seed: u64, questions in 0usize..150) {
        let program = clean(&SHIPPED);
        let (mut game, mut bot) = (Game::new(program, &setup(program, "identity", 8, &["all"]), seed).unwrap(), RandomBot::new(seed));
        advance(&mut game, &mut bot, questions);
        let mut clone = game.clone();
        bot.clone().play_out(&mut clone);
        bot.play_out(&mut game);
        prop_assert_eq!((clone.status(), clone.view(Seat(0))), (game.status(), game.view(Seat(0))));
    }

    #[test]
    fn an_illegal_answer_changes_nothing(seed: u64, questions in 0usize..150, card in 0u16..300, seat in 0u8..40) {
        let program = clean(&SHIPPED);
        let mut game = Game::new(program, &setup(program, "identity", 8, &["all"]), seed).unwrap();
        advance(&mut game, &mut RandomBot::new(seed), questions);
        let state = |game: &Game| (game.decisions(), game.seats().map(|seat| game.view(seat)).collect::<Vec<_>>());
        let before = state(&game);
        for answer in [Answer::Card(CardId(card)), Answer::Seat(Seat(seat)), Answer::Option(seat), Answer::Done, Answer::Pass] {
            if game.question().is_none_or(|question| !question.answers.contains(&answer)) {
                prop_assert!(game.answer(answer).is_err());
            }
        }
        prop_assert_eq!(state(&game), before);
    }

    /// Stated without the engine's own idea of what is hidden, for a table where no skill looks at a hand.
    #[test]
    fn a_view_shows_only_its_own_hand_and_the_open_roles(seed: u64) {
        let program = clean(&SHIPPED);
        let (mut game, mut bot) = (Game::new(program, &setup(program, "identity", 8, &["standard"]), seed).unwrap(), RandomBot::new(seed));
        while let Some(question) = game.question().cloned() {
            for viewer in game.seats() {
                let view = game.view(viewer);
                prop_assert_eq!(view.question.is_some(), viewer == question.seat);
                prop_assert!(view.deck_seen.len() <= 5);
                for (seat, player) in game.seats().zip(&view.players) {
                    let role = player.role.map(|role| program.symbols[role].name.as_str());
                    let is_lord = game.view(seat).players[usize::from(seat.0)].role.is_some_and(|role| program.symbols[role].name == "主公");
                    prop_assert_eq!(role.is_some(), seat == viewer || is_lord || !player.alive);
                    // 反间 shows the one card that it hands over.
                    prop_assert!(seat != viewer || player.hand.len() == player.hand_size);
prop_assert!(seat == viewer || player.hand.len() <= 1);
                }
            }
            game.answer(bot.answer(&question)).unwrap();
        }
    }
}

fn advance(game: &mut Game, bot: &mut RandomBot, questions: usize) {
    for _ in 0..questions {
        let Some(question) = game.question() else { break };
        game.answer(bot.answer(question)).unwrap();
    }
}
