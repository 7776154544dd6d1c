//! Putting a chosen general at the table.

use sgs_balance::Roster;
use sgs_runtime::ids::{GeneralId, Seat, SymbolId};
use sgs_runtime::playout::RandomBot;
use sgs_runtime::vocabulary::Base;
use sgs_runtime::{Chosen, Game, Place, Program, Prompt, Setup, SetupError, Status};

use super::general;
use crate::games::setup;
use crate::{SHIPPED, clean, lone_file};

const USUAL: &[&str] = &["standard", "ex", "wind"];

fn role(program: &Program, name: &str) -> SymbolId {
    program.symbols.entries().find(|(_, symbol)| symbol.name == name && symbol.kind == Base::Role).unwrap().0
}

/// The game in its first turn, and the seats that were asked to pick a general.
fn drafted<'p>(program: &'p Program, table: &Setup, chosen: &[Chosen], seed: u64) -> (Game<'p>, Vec<Seat>) {
    let mut game = Game::new(program, &Setup { chosen: chosen.to_vec(), ..table.clone() }, seed).unwrap();
    let (mut bot, mut asked) = (RandomBot::new(seed), Vec::new());
    while let Some(question) = game.question().filter(|_| game.turns() == 0) {
        asked.extend((question.prompt == Prompt::Pick(Base::General)).then_some(question.seat));
        game.answer(bot.answer(question)).unwrap();
    }
    (game, asked)
}

fn seats_of(game: &Game, general: GeneralId) -> Vec<Seat> {
    game.seats().filter(|&seat| game.sitter(seat).general == Some(general)).collect()
}

fn max_hp(game: &Game, seat: Seat) -> i32 {
    game.view(seat).players[usize::from(seat.0)].max_hp
}

#[test]
fn a_chosen_general_takes_any_seat_or_role_of_any_mode_and_nobody_else_has_it() {
    let program = clean(&SHIPPED);
    for (mode, players) in [("identity", 8), ("identity", 2), ("3v3", 6), ("1v1", 2), ("hulao", 4), ("beginner", 4)] {
        let table = setup(program, mode, players, USUAL);
        let roles: Vec<SymbolId> = Roster::of(program, &table).unwrap().roles().collect();
        let places = (0..players).map(|seat| Place::Seat(Seat(seat))).chain(roles.into_iter().map(Place::Role));
        for (place, seed) in places.zip(0..) {
            // 关羽 is one of the four that `beginner` has, and the pack of 典韦 is not in play.
            for general in ["关羽", "典韦"].map(|key| general(program, key)) {
                let (mut game, _) = drafted(program, &table, &[Chosen { general, place }], seed);
                let seat = game.chosen_seat(0).unwrap();
                assert_eq!(seats_of(&game, general), [seat], "{mode} {place:?}");
                assert!(place == Place::Seat(seat) || Some(place) == game.sitter(seat).role.map(Place::Role));
                RandomBot::new(seed).play_out(&mut game);
                assert!(matches!(game.status(), Status::Over(_)), "{mode} {place:?}: {:?}", game.status());
            }
        }
    }
}

#[test]
fn a_chosen_lord_has_the_extra_hp_and_lord_skills_and_is_not_asked_to_draft() {
    let program = clean(&SHIPPED);
    let (table, general) = (setup(program, "identity", 5, USUAL), general(program, "曹操"));
    let mut as_lord = 0;
    for seed in 0..20 {
        let (game, asked) = drafted(program, &table, &[Chosen { general, place: Place::Seat(Seat(2)) }], seed);
        let is_lord = game.sitter(Seat(2)).role == Some(role(program, "主公"));
        let skills = game.view(Seat(2)).players[2].skills.len();
        assert_eq!((max_hp(&game, Seat(2)), skills), if is_lord { (5, 2) } else { (4, 1) });
        assert!(!asked.contains(&Seat(2)) && asked.contains(&Seat(1)));
        as_lord += u32::from(is_lord);
    }
    assert!((1..20).contains(&as_lord));
}

#[test]
fn several_generals_can_be_chosen_for_one_role_and_a_god_still_picks_a_kingdom() {
    let program = clean(&SHIPPED);
    let place = Place::Role(role(program, "反贼"));
    let chosen = ["神关羽", "张飞"].map(|key| Chosen { general: general(program, key), place });
    let (game, _) = drafted(program, &setup(program, "identity", 8, USUAL), &chosen, 1);
    let [god, other] = [0, 1].map(|position| game.chosen_seat(position).unwrap());
    assert_eq!([god, other].map(|seat| game.sitter(seat).general), chosen.map(|chosen| Some(chosen.general)));
    assert_ne!(program.symbols[game.view(god).players[usize::from(god.0)].kingdom].name, "神");
}

#[test]
fn a_mode_that_knows_nothing_of_chosen_generals_seats_them_with_its_extra_hp() {
    let project = lone_file(
        "a.sgs",
        "role 攻, 守
        mode 攻守 {
            players 2
            sides 攻, 守
            draft {
                for who in players { who picks general: random(unused_generals, 2); set_general(who, general, extra_hp: 2) }
                for who in players { set_role(who, [攻, 守][who.seat]) }
            }
            deal { deal_hands(4) }
            play { play_rounds() }
        }",
    );
    let program = clean(&project);
    let general = general(program, "郭嘉");
    for place in [Place::Seat(Seat(1)), Place::Role(role(program, "守"))] {
        let (game, _) = drafted(program, &setup(program, "攻守", 2, USUAL), &[Chosen { general, place }], 1);
        assert_eq!((seats_of(&game, general), max_hp(&game, Seat(1))), (vec![Seat(1)], 5));
    }
}

#[test]
fn in_1v1_the_chosen_general_is_the_first_of_three() {
    let program = clean(&SHIPPED);
    let chosen = [Chosen { general: general(program, "郭嘉"), place: Place::Seat(Seat(0)) }];
    let mut longest = 0;
    for seed in 0..10 {
        let (mut game, _) = drafted(program, &setup(program, "1v1", 2, USUAL), &chosen, seed);
        let (mut bot, mut fielded) = (RandomBot::new(seed), Vec::new());
        while let Some(question) = game.question() {
            fielded.extend(game.sitter(Seat(0)).general);
            game.answer(bot.answer(question)).unwrap();
        }
        fielded.dedup();
        assert_eq!(fielded[0], chosen[0].general);
        longest = fielded.len().max(longest);
    }
    assert_eq!(longest, 3);
}

#[test]
fn a_seat_beyond_the_table_is_refused() {
    let program = clean(&SHIPPED);
    let chosen = vec![Chosen { general: general(program, "郭嘉"), place: Place::Seat(Seat(2)) }];
    let table = Setup { chosen, ..setup(program, "1v1", 2, USUAL) };
    assert_eq!(Game::new(program, &table, 0).err(), Some(SetupError::NoSuchSeat));
}

#[test]
fn the_roster_is_what_the_draft_can_give() {
    let program = clean(&SHIPPED);
    let size = |mode, players| Roster::of(program, &setup(program, mode, players, USUAL)).unwrap().generals().len();
    assert_eq!([size("identity", 8), size("3v3", 6), size("hulao", 4), size("beginner", 4)], [35, 32, 32, 4]);
    assert_eq!(size("killer", 8), 0);
}
