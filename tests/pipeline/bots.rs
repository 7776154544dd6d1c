//! The bots: how well they play, what they know, and what they make of skills that they have never met.

mod arena;
mod ignorance;
mod strangers;

use sgs_bots::{Kind, Knowledge, Lineup};
use sgs_runtime::ids::Seat;
use sgs_runtime::playout::fingerprint;
use sgs_runtime::{Answer, Game, Prompt, Status, TURN_CAP};

use self::arena::Arena;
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
