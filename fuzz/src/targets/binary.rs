//! Bundles, replays and zips. The first two are given their checksum and compression here, so that a change gets past.

use std::path::{Component, Path};
use std::sync::LazyLock;

use miniz_oxide::{deflate, inflate};
use sgs_diagnostic::Lang;
use sgs_project::files::{self, MemoryFiles};
use sgs_project::{Project, archive, folders};
use sgs_runtime::ids::Seat;
use sgs_runtime::playout::RandomBot;
use sgs_runtime::program::{Image, bundle};
use sgs_runtime::replay::Saved;
use sgs_runtime::trace::Trace;
use sgs_runtime::{Game, Program, Setup};
use sgs_table::review::Review;
use sgs_table::{Plan, SavedGame, Session, TableOptions, Wish};

use super::fixtures::{STAGE, bytes_of};
use super::{Input, Target};

/// The magic bytes and the version, before the checksum.
const HEAD: usize = 12;

fn sealed(head: &[u8], body: &[u8]) -> Vec<u8> {
    [&head[..HEAD], &crc32fast::hash(body).to_le_bytes(), body].concat()
}

pub const BUNDLE: Target = Target { name: "bundle", input: Input::Bytes(bundled), seeds: || vec![SMALL.1.clone()] };

/// A bundle of a small game, cut where the text of its files ends. Only what follows is the input.
static SMALL: LazyLock<(Vec<u8>, Vec<u8>)> = LazyLock::new(|| {
    let saved = Saved::from_bytes(&bytes_of("tests/stored/1/game.sgsr")).unwrap();
    let project = Project::exactly(saved.sources(), Default::default());
    let image: &Image = project.program().unwrap();
    let tables = postcard::to_stdvec(image).unwrap().len() - postcard::to_stdvec(&image.files).unwrap().len();
    let mut fixed = bundle::encode(&[], project.program().unwrap()).unwrap();
    let input = fixed.split_off(fixed.len() - tables);
    (fixed, input)
});

fn bundled(input: &[u8]) {
    let file = sealed(&SMALL.0, &[&SMALL.0[HEAD + 4..], input].concat());
    if let Ok(bundle) = bundle::decode(&file) {
        play(&bundle.program.expect("the bytecode is of this version"));
    }
}

/// Whatever the verifier lets through can be played and told, and takes each answer that it offers.
fn play(program: &Program) {
    let Some((mode, rules)) = program.modes.entries().last() else { return };
    let setup = Setup::new(mode, rules.players.first().copied().unwrap_or(2), program.packs.ids().collect());
    let trace = Trace::by_general(Lang::Zh).for_seats([Seat(0)]);
    let Ok(mut game) = Game::with_trace(program, &setup, 1, Some(trace)) else { return };
    let mut bot = RandomBot::new(1);
    for _ in 0..30 {
        let Some(question) = game.question() else { return };
        let answer = bot.answer(question);
        let _ = (game.names().prompt(question), game.names().answer(question, answer), game.view(question.seat));
        game.answer(answer).expect("an offered answer is taken");
    }
}

pub const REPLAY: Target = Target { name: "replay", input: Input::Bytes(replayed), seeds: replays };

/// Between the game and its accounts, in an input.
const PARTING: &[u8] = b"\xFFparting\xFF";

/// Short games of the standard pack, less its source, with their accounts and without.
fn replays() -> Vec<Vec<u8>> {
    let wish = Wish { general: Some("刘备".into()), role: Some("主公".into()), seat: None };
    let seeds = [(2, 4), (3, 12), (5, 30)].map(|(players, answers)| {
        let table = TableOptions { players: Some(players), ..TableOptions::default() };
        let mut replay = Plan::new(STAGE.program(), &table, std::slice::from_ref(&wish), &[], 1).unwrap().replay;
        let (mut game, mut bot) = (replay.resume(STAGE.program(), None).unwrap(), RandomBot::new(1));
        while let Some(question) = game.question().filter(|_| replay.answers.len() < answers) {
            let answer = bot.answer(question);
            game.answer(answer).unwrap();
            replay.answers.push(answer);
        }
        let file = Saved::of(&replay, STAGE.program(), &[]).unwrap().to_bytes().unwrap();
        let (_rules, game, accounts): (u8, Vec<u8>, Vec<u8>) = postcard::from_bytes(&file[HEAD + 4..]).unwrap();
        let [game, accounts] = [game, accounts].map(|part| inflate::decompress_to_vec(&part).unwrap());
        [[&game, PARTING, &accounts].concat(), game]
    });
    seeds.concat()
}

/// What is read is written back to say the same, can be shown, and can be resumed as far as it goes.
fn replayed(input: &[u8]) {
    let parting = input.windows(PARTING.len()).position(|window| window == PARTING);
    let (game, accounts) = parting.map_or((input, &[0][..]), |at| (&input[..at], &input[at + PARTING.len()..]));
    let [game, accounts] = [game, accounts].map(|part| deflate::compress_to_vec(part, 0));
    let body = postcard::to_stdvec(&(sgs_runtime::Rules::default(), game, accounts)).unwrap();
    let file = sealed(b"\x89SGSR\r\n\x1a\x02\0\0\0", &body);
    let Ok(read) = Saved::from_bytes(&file) else { return };
    assert_eq!(Saved::from_bytes(&read.to_bytes().unwrap()).as_ref(), Ok(&read));

    let saved = SavedGame::read("own.sgsr", &file).unwrap();
    let review = match parting {
        Some(_) => Review::as_it_was(&saved, Lang::Zh),
        None => Review::played_on(STAGE.clone(), &saved, Lang::Zh, false),
    };
    if let Ok(review) = review {
        let _ = (review.replayed(None).unwrap().with_questions(), review.replayed(Some(2)), review.remarks());
    }
    if let Ok((replay, _)) = saved.restore(STAGE.program())
        && let Ok(plan) = Plan::resumed(STAGE.program(), replay, None, &[])
    {
        assert!(Session::start(STAGE.clone(), plan, Lang::En).is_ok(), "what was restored can be resumed");
    }
}

pub const ZIP: Target =
    Target { name: "zip", input: Input::Bytes(zipped), seeds: || vec![bytes_of("tests/stored/1/pack.zip")] };

/// Nothing is unpacked outside the zip's own path.
fn zipped(input: &[u8]) {
    let (mut files, path) = (MemoryFiles::default(), Path::new("own.zip"));
    files.insert(path, input);
    let Ok(archive) = archive::read(&files, path) else { return };
    for file in files::walk(&archive.files, Path::new(""), |_| true).unwrap_or_default() {
        let top = file.components().find(|part| matches!(part, Component::Normal(_)));
        assert_eq!(top, path.components().next(), "{file:?}");
    }
    let _ = folders::packs_in(&archive.files, path);
}
