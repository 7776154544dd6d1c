//! The bots: how well they play, what they know, and what they make of skills that they have never met.

mod arena;
mod ignorance;
mod memory;
mod positions;
mod strangers;

use sgs_bots::{Bots, Kind, Knowledge, Lineup};
use sgs_runtime::ids::{GeneralId, Seat};
use sgs_runtime::playout::{fingerprint, game_seed};
use sgs_runtime::value::Value;
use sgs_runtime::vocabulary::Base;
use sgs_runtime::{Answer, Game, Prompt, Status, TURN_CAP};

use self::arena::{Arena, ROSTERS};
use crate::{SHIPPED, clean, lone_file};

const BRIEF_SEARCH: Kind = Kind::Search { budget: 60 };

#[test]
fn heuristic_beats_random_in_nine_of_ten_games_of_3v3_from_either_side() {
    let arena = Arena::of_mode(clean(&SHIPPED), "3v3", 6);
    for side in 0..2 {
        let lineup = arena.lineup(side, Kind::Heuristic, Kind::Random);
        let wins = (0..30).filter(|&seed| arena.is_won_by(side, &arena.play(&lineup, seed, |_, _| {}))).count();
        assert!(wins >= 27, "side {side} won {wins}");
    }
}

/// The benchmark has the figure. With this many games, a bot that is no better passes once in a thousand.
#[test]
fn heuristic_beats_baseline_in_3v3() {
    let arenas = ROSTERS.map(|(_, packs)| Arena::of_mode(clean(&SHIPPED), "3v3", 6).with_packs(packs));
    let is_won = |&seed: &u64| {
        let (arena, side) = (&arenas[seed as usize % arenas.len()], (seed % 2) as usize);
        arena.is_won_by(side, &arena.play(&arena.lineup(side, Kind::Heuristic, Kind::Baseline), seed, |_, _| {}))
    };
    let wins = (0..200).filter(is_won).count();
    assert!(wins >= 122, "{wins}");
}

/// These are the digests of `heuristic` before it weighed what a choice sets off.
#[test]
fn baseline_plays_as_it_always_did() {
    for (mode, players, digest) in [
        ("identity", 8, 0x786e_d2d4_4926_56c5),
        ("3v3", 6, 0x7bc8_4608_5b41_2bbf),
        ("hegemony", 6, 0x4763_795b_c1e9_0aae),
    ] {
        let arena = Arena::of_mode(clean(&SHIPPED), mode, players);
        let game =
            |index| fingerprint(&arena.play(&Lineup::all(Kind::Baseline), game_seed(1, index), |_, _| {}), index);
        assert_eq!((0..20).map(game).fold(0, u64::wrapping_add), digest, "{mode}");
    }
}

#[test]
fn heuristic_finds_the_right_move_in_36_of_40_positions() {
    let project = lone_file("positions.sgs", include_str!("../bots/positions.sgs"));
    let program = project.program().unwrap();
    let all: Vec<_> = program.scenarios.iter().filter(|test| program.packs[test.pack].selected).collect();
    let made_up = all.iter().filter(|position| position.name.starts_with("made up")).count();
    let [missed, missed_by_baseline] =
        [Kind::Heuristic, Kind::Baseline].map(|bot| positions::missed(program, &all, bot));
    assert_eq!((all.len(), made_up), (40, 20));
    assert!(missed.len() <= 4 && missed_by_baseline.len() >= 20, "{missed:#?} {missed_by_baseline:#?}");
}

#[test]
fn heuristic_finds_the_right_move_in_11_of_12_later_positions() {
    let project = lone_file("later_positions.sgs", include_str!("../bots/later_positions.sgs"));
    let program = project.program().unwrap();
    let all: Vec<_> = program.scenarios.iter().filter(|test| program.packs[test.pack].selected).collect();
    let missed = positions::missed(program, &all, Kind::Heuristic);
    assert!(all.len() == 12 && missed.len() <= 1, "{missed:#?}");
}

#[test]
fn heuristic_drafts_strong_generals_only_when_it_is_told_to() {
    let arena = Arena::of_mode(clean(&SHIPPED), "identity", 4);
    // How much stronger its picks are than the mean of what it is offered.
    let lead = |to_win: bool| {
        let mut leads = Vec::new();
        for seed in 0..30 {
            let mut game = Game::new(arena.program, &arena.setup, seed).unwrap();
            let bots = Bots::new(&arena.knowledge, &Lineup::all(Kind::Heuristic), seed);
            let mut bots = if to_win { bots.drafting_to_win() } else { bots };
            while let Some(question) = game.question().filter(|question| question.prompt == Prompt::Pick(Base::General))
            {
                let strength = |answer: &Answer| match *answer {
                    Answer::Value(word) => arena.knowledge.strength(GeneralId::from_word(word)),
                    _ => panic!("a draft offers only generals"),
                };
                let (answer, offered) = (bots.answer(&game).unwrap(), &question.answers);
                leads.push(strength(&answer) - offered.iter().map(strength).sum::<f32>() / offered.len() as f32);
                game.answer(answer).unwrap();
            }
        }
        leads.iter().sum::<f32>() / leads.len() as f32
    };
    let [in_a_study, with_people] = [false, true].map(lead);
    assert!(in_a_study.abs() < 1.0 && with_people > 1.5, "{in_a_study} {with_people}");
}

/// A random player is among the winners of about a third.
#[test]
fn heuristic_wins_most_games_of_two_generals_among_five_random_players() {
    let arena = Arena::of_mode(clean(&SHIPPED), "hegemony", 6);
    let lineup = Lineup::all(Kind::Random).with_seat(Seat(0), Kind::Heuristic);
    let is_won = |game: &Game| matches!(game.status(), Status::Over(outcome) if outcome.winners.has(Seat(0)));
    let wins = (1..=30).filter(|&seed| is_won(&arena.play(&lineup, seed, |_, _| {}))).count();
    assert!(wins >= 19, "{wins}");
}

#[test]
fn heuristic_finishes_every_mode_at_every_size() {
    let program = clean(&SHIPPED);
    for (_, mode) in program.named_modes() {
        for &players in &mode.players {
            let arena = Arena::of_mode(program, &mode.name, players).with_every_pack();
            for seed in 0..4 {
                let game = arena.play(&Lineup::all(Kind::Heuristic), seed, |_, _| {});
                let has_ended = matches!(game.status(), Status::Over(_)) && game.turns() < TURN_CAP;
                assert!(has_ended, "{} for {players}, seed {seed}: {:?}", mode.name, game.status());
            }
        }
    }
}

#[test]
fn search_finishes_every_mode_and_its_seed_decides_the_game() {
    let program = clean(&SHIPPED);
    for (_, mode) in program.named_modes() {
        let arena = Arena::of_mode(program, &mode.name, mode.players[0]);
        let lineup = arena.lineup(0, BRIEF_SEARCH, Kind::Heuristic);
        // The second game is played with all that the bots learned of the rules in the first.
        let [first, second] = [(); 2].map(|()| arena.play(&lineup, 1, |_, _| {}));
        assert!(matches!(first.status(), Status::Over(_)), "{}: {:?}", mode.name, first.status());
        assert_eq!(fingerprint(&first, 0), fingerprint(&second, 0), "{}", mode.name);
    }
}

#[test]
fn search_drafts_by_what_skills_do_in_a_duel() {
    let project = lone_file("yardsticks.sgs", include_str!("../balance/yardsticks.sgs"));
    let program = project.program().unwrap();
    let knowledge = Knowledge::new(program);
    let strength = |key| knowledge.strength(program.generals.entries().find(|(_, other)| other.key == key).unwrap().0);
    let [blank, left, right, overpowered] = ["白板", "左童", "右童", "天人"].map(strength);
    assert!(blank + 1.0 < left && left == right && right + 1.0 < overpowered, "{blank} {left} {right} {overpowered}");
}

/// A rebel has three friends and two loyalists among the six whose roles are hidden.
#[test]
fn hidden_sides_are_inferred_from_public_play() {
    let program = clean(&SHIPPED);
    let arena = Arena::of_mode(program, "identity", 8);
    let role = |game: &Game, seat: Seat| program.symbols[game.sitter(seat).role.unwrap()].name.as_str();
    let (mut on_friends, mut on_loyalists) = (0, 0);
    let mut watch = |game: &Game, answer| {
        let question = game.question().unwrap();
        if let (Prompt::Target { card }, Answer::Seat(target)) = (question.prompt, answer)
            && program.names[card].name == "杀"
            && role(game, question.seat) == "反贼"
            && game.bot_view(question.seat).alive().count() == 8
        {
            on_friends += u32::from(role(game, target) == "反贼");
            on_loyalists += u32::from(role(game, target) == "忠臣");
        }
    };
    (0..100).for_each(|seed| drop(arena.play(&Lineup::all(Kind::Heuristic), seed, &mut watch)));
    assert!(on_loyalists > 2 * on_friends, "{on_loyalists} on loyalists, {on_friends} on friends");
}

#[test]
fn a_line_up_gives_each_seat_the_narrowest_bot_that_names_it() {
    let program = clean(&SHIPPED);
    let arena = Arena::of_mode(program, "3v3", 6);
    let parse = |words: &[&str]| Lineup::parse(words, Kind::Heuristic, program, &arena.setup);
    let game = |words: &[&str]| fingerprint(&arena.play(&parse(words).unwrap(), 1, |_, _| {}), 0);
    assert_eq!(game(&["冷色=random"]), game(&["4=random,5=random", "6＝random"]));
    assert_eq!(game(&["冷主帅=heuristic", "冷色=random"]), game(&["冷先锋=random"]));
    assert_ne!(game(&["冷色=random"]), game(&["冷先锋=random"]));
    for (word, help) in [("serch", "`search`"), ("search:0", "from 1 to"), ("7=random", "1..6"), ("冷=x", "冷色")] {
        let mistake = parse(&[word]).unwrap_err();
        assert!(mistake.code == "usage::bot" && format!("{:?}", mistake.help).contains(help), "{mistake:?}");
    }
}
