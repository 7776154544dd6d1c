//! What bots must not know: secrets, and names.

use sgs_bots::{Kind, Lineup};
use sgs_runtime::playout::{RandomBot, fingerprint};
use sgs_runtime::program::Image;
use sgs_runtime::{Game, Program};

use super::BRIEF_SEARCH;
use super::arena::Arena;
use crate::{SHIPPED, clean, files_under};

/// Puts every `every`th question to a copy of the bots again, with the secrets of the game dealt afresh. Gives how
/// many were put, and how many got another answer when it was the asked seat's own cards that were dealt instead.
fn retry_with_other_secrets(arena: &Arena, kind: Kind, seed: u64, every: u32) -> (u32, u32) {
    let (mut tried, mut swayed) = (0, 0);
    arena.direct(&Lineup::all(Kind::Heuristic), seed, |game, bots| {
        let (seat, shuffle) = (game.question()?.seat, game.decisions());
        if shuffle.is_multiple_of(every) {
            let [real, twin] = [game.clone(), game.with_secrets_shuffled(seat, shuffle.into())];
            let [answer, other] = [real, twin].map(|game| bots.clone().answer_as(kind, &game));
            assert_eq!(answer, other, "{kind}, seed {seed}: {:?}", game.question());
            tried += 1;
            if kind == Kind::Heuristic {
                let unlike = game.with_secrets_shuffled(game.bot_view(seat).after(seat), shuffle.into());
                swayed += u32::from(bots.clone().answer(&unlike) != answer);
            }
        }
        bots.answer(game)
    });
    (tried, swayed)
}

#[test]
fn heuristic_answers_alike_however_hidden_cards_and_roles_lie() {
    let program = clean(&SHIPPED);
    for (mode, players, games) in [("identity", 8, 40), ("3v3", 6, 2), ("1v1", 2, 2), ("hulao", 4, 2), ("killer", 9, 4)]
    {
        let arena = Arena::of_mode(program, mode, players).with_every_pack();
        let counts = (0..games).map(|seed| retry_with_other_secrets(&arena, Kind::Heuristic, seed, 1));
        let (tried, swayed) = counts.fold((0, 0), |sum, count| (sum.0 + count.0, sum.1 + count.1));
        // So a shuffle is enough to change an answer, where the bot is allowed to see it.
        assert!(tried > 0 && (mode == "killer" || swayed > tried / 5), "{mode}: {swayed} of {tried}");
    }
}

#[test]
fn bots_answer_alike_whoever_the_hidden_generals_are() {
    let arena = Arena::of_mode(clean(&SHIPPED), "hegemony", 6);
    for (kind, games, every) in [(Kind::Heuristic, 3, 1), (Kind::Search { budget: Kind::DEFAULT_BUDGET }, 1, 23)] {
        let tried: u32 = (0..games).map(|seed| retry_with_other_secrets(&arena, kind, seed, every).0).sum();
        assert!(tried > 3 * games as u32, "{kind}: {tried}");
    }
}

#[test]
fn a_guess_at_hidden_generals_plays_out_alike_whoever_they_are() {
    let arena = Arena::of_mode(clean(&SHIPPED), "hegemony", 6);
    let mut tried = 0;
    let mut watch = |game: &Game, _| {
        let (seat, seed) = (game.question().unwrap().seat, u64::from(game.decisions()));
        let Some(mut guess) = game.bot_view(seat).guess(seed).into_game().filter(|_| seed % 11 == 0) else { return };
        let mut other = game.with_secrets_shuffled(seat, seed).bot_view(seat).guess(seed).into_game().unwrap();
        assert_eq!(guess.view(seat), game.view(seat));
        [&mut guess, &mut other].into_iter().for_each(|game| RandomBot::new(seed).play_out(game));
        assert_eq!(fingerprint(&guess, 0), fingerprint(&other, 0));
        tried += 1;
    };
    (0..3).for_each(|seed| drop(arena.play(&Lineup::all(Kind::Heuristic), seed, &mut watch)));
    assert!(tried > 20, "{tried}");
}

#[test]
fn search_answers_alike_however_hidden_cards_and_roles_lie() {
    let arena = Arena::of_mode(clean(&SHIPPED), "identity", 4).with_every_pack();
    // With less, it would seldom have seen enough to overrule the heuristic.
    let search = Kind::Search { budget: Kind::DEFAULT_BUDGET };
    let tried: u32 = (0..8).map(|seed| retry_with_other_secrets(&arena, search, seed, 13).0).sum();
    assert!(tried > 50, "{tried}");
}

/// So whatever is worked out on a guess owes nothing to the truth.
#[test]
fn a_guess_keeps_the_view_and_is_the_same_however_the_secrets_lie() {
    let arena = Arena::of_mode(clean(&SHIPPED), "identity", 8).with_every_pack();
    let views = |game: &Game| game.seats().map(|seat| game.view(seat)).collect::<Vec<_>>();
    let (mut tried, mut mistaken) = (0, 0);
    let mut watch = |game: &Game, _| {
        let (seat, seed) = (game.question().unwrap().seat, u64::from(game.decisions()));
        let Some(mut guess) = game.bot_view(seat).guess(seed).into_game().filter(|_| seed % 7 == 0) else { return };
        let mut other = game.with_secrets_shuffled(seat, seed).bot_view(seat).guess(seed).into_game().unwrap();
        assert_eq!((guess.view(seat), views(&guess)), (game.view(seat), views(&other)));
        (tried, mistaken) = (tried + 1, mistaken + u32::from(views(&guess) != views(game)));
        [&mut guess, &mut other].into_iter().for_each(|game| RandomBot::new(seed).play_out(game));
        assert_eq!(fingerprint(&guess, 0), fingerprint(&other, 0));
    };
    (0..10).for_each(|seed| drop(arena.play(&Lineup::all(Kind::Heuristic), seed, &mut watch)));
    assert!(tried > 200 && mistaken > tried * 9 / 10, "{mistaken} of {tried}");
}

#[test]
fn games_go_the_same_way_when_everything_has_another_name() {
    let program = clean(&SHIPPED);
    let renamed = renamed(program);
    for (mode, players, bot, games) in [("identity", 8, Kind::Heuristic, 10), ("hulao", 4, BRIEF_SEARCH, 1)] {
        let arena = Arena::of_mode(program, mode, players).with_every_pack();
        let other = Arena::of_mode(&renamed, &alias(mode), players).with_every_pack();
        for seed in 0..games {
            let [usual, disguised] = [&arena, &other].map(|arena| arena.play(&Lineup::all(bot), seed, |_, _| {}));
            assert_eq!(fingerprint(&usual, 0), fingerprint(&disguised, 0), "{mode}, seed {seed}");
        }
    }
}

fn alias(name: &str) -> String {
    name.bytes().map(|byte| format!("x{byte}")).collect()
}

fn renamed(program: &Program) -> Program {
    let mut image = Image::clone(program);
    // The hints of a manifest have to follow their cards.
    for file in image.files.iter_mut().filter(|file| file.path.ends_with("pack.toml")) {
        for card in program.names.iter().skip(1) {
            file.text = file.text.replace(&format!("\"{}\" =", card.name), &format!("{} =", alias(&card.name)));
        }
    }
    let cards = image.names.iter_mut().map(|card| &mut card.name);
    let skills = image.skills.iter_mut().map(|skill| &mut skill.name);
    let generals = image.generals.iter_mut().flat_map(|general| [&mut general.name, &mut general.key]);
    let symbols = image.symbols.iter_mut().map(|symbol| &mut symbol.name);
    let modes = image.modes.iter_mut().skip(1).map(|mode| &mut mode.name);
    cards.chain(skills).chain(generals).chain(symbols).chain(modes).for_each(|name| *name = alias(name));
    image.verify().unwrap()
}

/// This reaches the skills that the games above happen not to deal.
#[test]
fn no_shipped_name_is_a_string_in_the_source_of_the_bots() {
    let program = clean(&SHIPPED);
    let cards = program.names.iter().map(|card| &card.name);
    let skills = program.skills.iter().map(|skill| &skill.name);
    let generals = program.generals.iter().map(|general| &general.name);
    let symbols = program.symbols.iter().map(|symbol| &symbol.name);
    let names = cards.chain(skills).chain(generals).chain(symbols).filter(|name| !name.is_empty());
    let quoted: Vec<String> = names.map(|name| format!("\"{name}\"")).collect();
    let files = [files_under("crates/bots/src", "rs"), files_under("runtime/src/observe/bot_view", "rs")].concat();
    assert!(quoted.len() > 200 && files.len() > 10);
    for file in files {
        let source = std::fs::read_to_string(&file).unwrap();
        assert_eq!(quoted.iter().find(|name| source.contains(*name)), None, "{}", file.display());
    }
}
