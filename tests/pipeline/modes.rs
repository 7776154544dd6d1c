//! Every mode at every size, and the secrets that each keeps.

use sgs_runtime::ids::Seat;
use sgs_runtime::playout::RandomBot;
use sgs_runtime::vocabulary::Base;
use sgs_runtime::{Answer, Game, Program, Prompt, Question, Setup};

use crate::games::play;
use crate::{SHIPPED, clean};

fn usual(program: &Program, name: &str, players: u8, option: Option<&str>) -> Setup {
    let (id, mode) = program.named_modes().find(|(_, mode)| mode.name == name).unwrap();
    let mut setup = Setup::new(id, players, Vec::new());
    option.into_iter().for_each(|option| setup.choices.set(program, mode, players, option, "true").unwrap());
    setup.packs = program.packs_named(mode.packs.iter().chain(setup.choices.packs(mode)));
    setup
}

#[test]
fn games_of_each_mode_at_each_size_end_well() {
    let program = clean(&SHIPPED);
    for (_, mode) in program.named_modes() {
        for &players in &mode.players {
            // Random players very seldom win from one side of 虎牢关.
            let games = if mode.name == "hulao" { 2000 } else { 500 };
            // A game with two generals to a seat is several times as long.
            let share = if mode.paired { 20 } else { 1 };
            let totals = play(program, usual(program, &mode.name, players, None), games / share, Some(250));
            assert!(totals.wins.len() >= 2, "{} for {players}", mode.name);
            for option in
                mode.options.iter().filter(|option| option.players.is_empty() || option.players.contains(&players))
            {
                play(
                    program,
                    usual(program, &mode.name, players, Some(&option.name)),
                    100 / share,
                    (!mode.paired).then_some(100),
                );
            }
        }
    }
}

#[test]
fn each_mode_survives_every_pack() {
    let program = clean(&SHIPPED);
    for (id, mode) in program.named_modes() {
        play(
            program,
            Setup::new(id, mode.players[0], program.packs.ids().collect()),
            if mode.paired { 250 } else { 1000 },
            Some(250),
        );
    }
}

#[test]
fn random_civilians_win_as_often_as_worked_out() {
    let (program, games) = (clean(&SHIPPED), 40_000);
    let totals = play(program, usual(program, "killer", 6, None), games, None);
    let wins = totals.wins.iter().find(|(side, _)| program.symbols[**side].name == "平民").unwrap().1;
    // Of the 81 ways for four to vote, 9 give everyone one vote and 12 give two players two.
    let three_ties = (21.0f64 / 81.0).powi(3);
    let expected = (1.0 - three_ties) * (0.25 + 0.75 * 0.25) + three_ties * 0.25;
    let standard_error = (expected * (1.0 - expected) / games as f64).sqrt();
    assert!((*wins as f64 / games as f64 - expected).abs() < 3.0 * standard_error, "{wins} of {games}");
}

/// Plays at random up to the first question that is wanted.
fn up_to<'p>(program: &'p Program, setup: &Setup, wanted: impl Fn(&Game, &Question) -> bool) -> Game<'p> {
    let (mut game, mut bot) = (Game::new(program, setup, 5).unwrap(), RandomBot::new(5));
    while let Some(question) = game.question().filter(|question| !wanted(&game, question)) {
        game.answer(bot.answer(question)).unwrap();
    }
    game
}

/// The seats that can tell which of two answers was given, once the one who gave it has finished choosing.
fn who_can_tell(game: &Game) -> Vec<Seat> {
    let question = game.question().unwrap();
    let [a, b] = [0, 1].map(|index| {
        let mut fork = game.clone();
        fork.answer(question.answers[index]).unwrap();
        while let Some(next) = fork
            .question()
            .filter(|next| next.seat == question.seat && next.continuing && next.prompt == question.prompt)
        {
            fork.answer(*next.answers.last().unwrap()).unwrap();
        }
        fork
    });
    game.seats().filter(|&seat| a.view(seat) != b.view(seat)).collect()
}

fn role_of(game: &Game, seat: Seat) -> String {
    game.program().symbols[game.view(seat).players[usize::from(seat.0)].role.unwrap()].name.clone()
}

#[test]
fn an_identity_pick_is_hidden_until_all_have_picked_unless_it_is_the_lords() {
    let program = clean(&SHIPPED);
    let setup = usual(program, "identity", 8, None);
    assert_eq!(who_can_tell(&up_to(program, &setup, |_, _| true)).len(), 8);
    assert_eq!(who_can_tell(&up_to(program, &setup, |game, question| role_of(game, question.seat) != "主公")), []);
}

#[test]
fn a_3v3_lineup_is_known_only_to_its_leader_and_a_draft_pick_to_all() {
    let program = clean(&SHIPPED);
    let setup = usual(program, "3v3", 6, None);
    let picks_among = |count| {
        move |_: &Game, question: &Question| {
            question.prompt == Prompt::Pick(Base::General) && question.answers.len() == count
        }
    };
    assert_eq!(who_can_tell(&up_to(program, &setup, picks_among(16))).len(), 6);
    let drafted = |game: &Game| game.view(Seat(0)).players[1].memories.iter().any(|(_, generals)| generals.is_empty());
    assert_eq!(
        who_can_tell(&up_to(program, &setup, |game, question| picks_among(8)(game, question) && drafted(game))),
        [Seat(1)]
    );
}

#[test]
fn a_face_down_pick_and_the_order_of_a_1v1_lineup_are_known_only_to_their_player() {
    let program = clean(&SHIPPED);
    let setup = usual(program, "1v1", 2, None);
    let mut game = Game::new(program, &setup, 5).unwrap();
    let first = game.question().unwrap().seat;
    game.answer(Answer::Option(1)).unwrap();
    assert_eq!(who_can_tell(&game), [first]);

    let is_second_of_lineup = |_: &Game, question: &Question| {
        question.continuing && question.answers.len() == 4 && question.prompt == Prompt::Pick(Base::General)
    };
    let has_five = |game: &Game, seat: Seat| {
        let held = game.view(seat).players[usize::from(seat.0)].memories.clone();
        held.iter()
            .filter(|(id, _)| ["明将", "暗将"].contains(&program.variables[*id].name.as_str()))
            .map(|(_, generals)| generals.len())
            .sum::<usize>()
            == 5
    };
    let game =
        up_to(program, &setup, |game, question| is_second_of_lineup(game, question) && has_five(game, question.seat));
    assert_eq!(who_can_tell(&game), [game.question().unwrap().seat]);
}

#[test]
fn a_night_move_is_known_only_to_those_who_are_awake() {
    let program = clean(&SHIPPED);
    let is_first_killer = |game: &Game, question: &Question| {
        let mut killers = game.seats().filter(|&seat| role_of(game, seat) == "杀手");
        killers.next() == Some(question.seat)
            && question
                .answers
                .iter()
                .all(|answer| !matches!(answer, Answer::Seat(seat) if role_of(game, *seat) == "杀手"))
    };
    let has_ghosts = |game: &Game| game.view(Seat(0)).players.iter().any(|player| !player.alive);
    for later in [false, true] {
        let game = up_to(program, &usual(program, "killer", 16, None), |game, question| {
            is_first_killer(game, question) && has_ghosts(game) == later
        });
        let is_awake =
            |&seat: &Seat| role_of(&game, seat) != "平民" || !game.view(seat).players[usize::from(seat.0)].alive;
        assert_eq!(who_can_tell(&game), game.seats().filter(is_awake).collect::<Vec<_>>());
    }
}

#[test]
fn a_civilian_sees_the_same_table_whoever_the_killers_are() {
    let program = clean(&SHIPPED);
    let games = (0..400).map(|seed| Game::new(program, &usual(program, "killer", 9, None), seed).unwrap());
    let games: Vec<Game> =
        games.filter(|game| role_of(game, Seat(0)) == "平民" && role_of(game, Seat(1)) == "天使").collect();
    assert!(games.iter().any(|game| role_of(game, Seat(2)) != role_of(&games[0], Seat(2))));
    assert!(games.iter().all(|game| game.view(Seat(0)) == games[0].view(Seat(0))));
}
