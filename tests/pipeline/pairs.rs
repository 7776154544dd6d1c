//! Seats with two generals: what is kept secret, and what a player is told.

use sgs_diagnostic::Lang;
use sgs_runtime::ids::{Id, Seat};
use sgs_runtime::playout::RandomBot;
use sgs_runtime::trace::Trace;
use sgs_runtime::{Game, Program, scenario};

use crate::games::{play, setup};
use crate::{SHIPPED, clean, lone_file};

fn hidden_generals(game: &Game, seat: Seat) -> Vec<String> {
    let own = game.view(seat).players.swap_remove(seat.index()).generals;
    let hidden = own.into_iter().filter(|post| post.hidden).filter_map(|post| post.general);
    hidden.map(|general| game.program().generals[general].key.clone()).collect()
}

#[test]
fn the_pack_changes_no_game_of_another_mode() {
    let program = clean(&SHIPPED);
    let others: Vec<&str> =
        program.packs.iter().map(|pack| pack.name.as_str()).filter(|&name| name != "hegemony").collect();
    let [with, without] =
        [&["all"][..], &others].map(|packs| play(program, setup(program, "identity", 8, packs), 50, None).digest);
    assert_eq!(with, without);
}

#[test]
fn the_mode_has_its_own_cards_and_generals_and_no_others() {
    let program = clean(&SHIPPED);
    let game = Game::new(program, &setup(program, "hegemony", 12, &["hegemony"]), 1).unwrap();
    assert_eq!(game.view(Seat(0)).deck_size, 108);
    let game = drafted(program, 12, 1);
    let seated: Vec<_> = game.seats().flat_map(|seat| game.sitter(seat).generals()).collect();
    assert_eq!(seated.len(), 24);
    assert!(seated.iter().all(|&general| program.packs[program.generals[general].pack].name == "hegemony"));
    assert!(seated.chunks(2).all(|two| program.shared_kingdom([two[0], two[1]]).is_some()));
}

fn drafted(program: &Program, players: u8, seed: u64) -> Game<'_> {
    let setup = setup(program, "hegemony", players, &["hegemony"]);
    let trace = Trace::by_general(Lang::En).for_seats([Seat(0)]);
    let (mut game, mut bot) = (Game::with_trace(program, &setup, seed, Some(trace)).unwrap(), RandomBot::new(seed));
    while let Some(answer) = game.question().filter(|_| game.turns() == 0).map(|question| bot.answer(question)) {
        game.answer(answer).unwrap();
    }
    game
}

#[test]
fn shuffling_deals_other_generals_and_changes_nothing_that_a_seat_is_shown() {
    let (program, me) = (clean(&SHIPPED), Seat(0));
    let (mut hidden, mut changed) = (0, 0);
    for seed in 0..4 {
        let (mut game, mut bot) = (drafted(program, 6, seed), RandomBot::new(seed));
        while let Some(question) = game.question().filter(|_| game.turns() < 12).cloned() {
            let twin = game.with_secrets_shuffled(me, game.decisions().into());
            let shown = |game: &Game| {
                let (names, view) = (game.names(), game.view(me));
                let answers =
                    view.question.iter().flat_map(|asked| asked.answers.iter().map(|&one| names.answer(asked, one)));
                (answers.collect::<Vec<_>>(), names.reach(me), game.view(me))
            };
            assert_eq!(shown(&game), shown(&twin));
            for seat in game.seats().skip(1).filter(|&seat| !hidden_generals(&game, seat).is_empty()) {
                hidden += 1;
                changed += u32::from(hidden_generals(&game, seat) != hidden_generals(&twin, seat));
            }
            game.answer(bot.answer(&question)).unwrap();
        }
    }
    assert!(hidden > 200 && changed > hidden * 2 / 3, "{changed} of {hidden}");
}

#[test]
fn a_log_names_no_general_that_has_always_been_hidden_from_it() {
    let (program, me) = (clean(&SHIPPED), Seat(0));
    let mut kept = 0;
    for seed in 0..10 {
        let (mut game, mut bot) = (drafted(program, 8, seed), RandomBot::new(seed));
        while let Some(answer) = game.question().filter(|_| game.turns() < 4).map(|question| bot.answer(question)) {
            game.answer(answer).unwrap();
        }
        let (log, view) = (game.log(me).iter().map(|line| line.text.as_str()).collect::<String>(), game.view(me));
        for (seat, player) in game.seats().zip(&view.players) {
            let generals = game.sitter(seat).generals().zip(&player.generals);
            for (general, _) in generals.filter(|(_, post)| post.general.is_none()) {
                // 诸葛亮 is part of another's name, which may be known.
                let name = &program.generals[general].key;
                assert!(name == "诸葛亮" || !log.contains(name), "{name} in {log}");
                kept += 1;
            }
        }
    }
    assert!(kept > 40, "{kept}");
}

#[test]
fn an_answer_says_which_general_it_would_reveal() {
    let table = "seat 甲: [关羽]/[马超] { hand 杀[♥10], 桃 }; seat 乙; seat 丙; seat 丁";
    for (steps, expected) in [
        ("stop at 甲", &["杀[♥10]", "杀 via 武圣 (reveals 关羽)", "End the play phase"][..]),
        ("甲 uses 杀; stop at 甲", &["乙", "丙 (reveals 马超)", "丁"]),
    ] {
        let project = lone_file("a.sgs", &format!("test \"t\" {{ {table}; {steps} }}"));
        let program = clean(&project);
        let trace = Trace::new(Lang::En, ["甲", "乙", "丙", "丁"].map(String::from).into());
        let (report, game) = scenario::run_traced(program, &program.scenarios[0], trace);
        assert_eq!(report.failure, None);
        let question = game.question().unwrap();
        let answers: Vec<_> = question.answers.iter().map(|&answer| game.names().answer(question, answer)).collect();
        assert_eq!(answers, expected);
    }
}
