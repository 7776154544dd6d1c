//! Saved games: that they come back, that damage is refused, and that any question can be cut into a scenario.

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use serde_json::Value;
use sgs_compiler::{Options, compile};
use sgs_diagnostic::{FileId, Lang};
use sgs_dsl::OwnNames;
use sgs_project::Project;
use sgs_runtime::playout::{RandomBot, game_seed};
use sgs_runtime::program::bundle;
use sgs_runtime::program::script::Scenario;
use sgs_runtime::replay::{Account, Ending, FileError, Limit, Replay, RestoreError, Saved};
use sgs_runtime::scenario::{self, Cut, Remarks, Standing};
use sgs_runtime::trace::Trace;
use sgs_runtime::{Chosen, Game, Place, Program, Rules, Setup};

use crate::{SHIPPED, clean, lone_file};

/// Raise `SGS_CUT_GAMES` for a longer search.
fn games_per_mode() -> u64 {
    std::env::var("SGS_CUT_GAMES").map_or(3, |games| games.parse().unwrap())
}

fn played(program: &Program, setup: Setup, seed: u64, most: usize) -> Replay {
    let (mut game, mut bot) = (Game::new(program, &setup, seed).unwrap(), RandomBot::new(seed));
    let mut replay = Replay::new(setup, seed);
    while let Some(question) = game.question().filter(|_| replay.answers.len() < most) {
        replay.answers.push(bot.answer(question));
        game.answer(*replay.answers.last().unwrap()).unwrap();
    }
    replay
}

fn usual(program: &Program, name: &str, players: u8) -> Setup {
    let (id, mode) = program.named_modes().find(|(_, mode)| mode.name == name).unwrap();
    Setup::new(id, players, program.packs_named(&mode.packs))
}

/// Games of every mode, at several sizes of table. Two in three have every pack.
fn games(program: &Program, per_mode: u64) -> Vec<Replay> {
    let mut records = Vec::new();
    for (_, mode) in program.named_modes() {
        for index in 0..per_mode {
            let players = mode.players[(3 * index as usize + 2) % mode.players.len()];
            let mut setup = usual(program, &mode.name, players);
            if index % 3 > 0 && !mode.packs.is_empty() {
                setup.packs = program.packs.ids().skip(1).collect();
            }
            records.push(played(program, setup, game_seed(1, index), usize::MAX));
        }
    }
    records
}

fn trace(replay: &Replay, program: &Program) -> String {
    replay.resume(program, Some(Trace::by_general(Lang::En))).unwrap().trace_text().into()
}

/// From the file alone.
fn reopened(bytes: &[u8]) -> (Program, Replay) {
    let saved = Saved::from_bytes(bytes).unwrap();
    let program = compile(&saved.sources(), Options::default()).program.unwrap();
    let replay = saved.restore(&program).unwrap();
    (program, replay)
}

fn saved(replay: &Replay, project: &Project) -> Saved {
    Saved::of(replay, clean(project), &project.sources).unwrap()
}

#[test]
fn a_game_of_any_mode_comes_back_from_its_own_sources() {
    let program = clean(&SHIPPED);
    for replay in games(program, 1) {
        let (other, restored) = reopened(&saved(&replay, &SHIPPED).to_bytes().unwrap());
        assert!(other.packs.len() < program.packs.len());
        assert_eq!(trace(&restored, &other), trace(&replay, program));
    }
}

fn with_every_setting(program: &Program) -> Replay {
    let mut setup = usual(program, "identity", 6);
    let mode = &program.modes[setup.mode];
    setup.choices.set(program, mode, 6, "two_renegades", "true").unwrap();
    setup.choices.set(program, mode, 6, "ban", "孙权,黄忠").unwrap();
    let general = |key| program.generals.entries().find(|(_, general)| general.key == key).unwrap().0;
    setup.chosen.push(Chosen { general: general("荀彧"), place: Place::Role(mode.lord.unwrap()) });
    setup.chosen.push(Chosen { general: general("左慈"), place: Place::Seat(sgs_runtime::ids::Seat(2)) });
    Replay { players: vec!["human".into()], ..played(program, setup, u64::MAX, 60) }
}

#[test]
fn a_game_is_restored_in_a_program_whose_every_id_differs() {
    let replay = with_every_setting(clean(&SHIPPED));
    let manifest = "name = \"a\"\nversion = \"1.0.0\"\nedition = 2026\n";
    let first = "kingdom 楚\nrole 看客\ngeneral 先 { kingdom 楚  hp 1  male  skills 早 }\n\
        skill 早 { action { choose { } or { } } }\ncard 前 { basic  target self  effect { } }\nmode 旁观 { players 1  play { } }";
    let file = |path: &str, text: &str| sgs_diagnostic::SourceFile { path: path.into(), text: text.into() };
    let pack = bundle::PackSource {
        manifest: Some(file("pack.toml", manifest)),
        files: vec![file("a.sgs", first)],
        ..Default::default()
    };
    let shifted = Project::with_shipped(vec![pack], Options::default());
    let shifted = clean(&shifted);
    let restored = saved(&replay, &SHIPPED).restore(shifted).unwrap();
    assert_ne!(restored.answers, replay.answers);
    assert_eq!((trace(&restored, shifted), restored.players), (trace(&replay, clean(&SHIPPED)), vec!["human".into()]));
}

#[test]
fn a_change_of_rules_is_caught_at_the_first_question_that_shows_it() {
    let source = |cards| {
        format!(
            "mode 试 {{ players 1  packs standard  play {{ repeat 3 {{ seats[1] chooses 甲 {{ }} or 乙 {{ }} }}\n{cards}\nseats[1] chooses 丙 {{ }} or 丁 {{ }} }} }}"
        )
    };
    let project = lone_file("a.sgs", &source("draw(seats[1], 1)"));
    let program = project.program().unwrap();
    let saved = Saved::of(&played(program, usual(program, "试", 1), 0, 9), program, &project.sources).unwrap();
    for (changed, agreed, cause) in [
        (source("draw(seats[1], 2)"), Some(3), "at question 4, someone's HP or cards are not what they were"),
        (
            source("end_in_draw()"),
            Some(3),
            "question 4 was `seat 1 to choose an option`, and is now `game won by nobody`",
        ),
        (
            source("draw(seats[1], 1)").replace(['丙', '丁'], "戊").replacen('戊', "己", 1),
            Some(3),
            "is no longer legal",
        ),
        (source("").replace('试', "另"), None, "there is no `local::试`"),
    ] {
        let restored = saved.restore(lone_file("a.sgs", &changed).program().unwrap());
        let Err(RestoreError::Diverged { agreed: replay, cause: said }) = restored else { panic!("{restored:?}") };
        assert!(said.en.ends_with(cause), "{}", said.en);
        assert_eq!(replay.map(|replay| replay.answers.len()), agreed);
    }
}

/// A test with Chinese keywords, which have to convert back to what it was.
pub fn in_chinese(test: &str) -> String {
    let convert = |source: &str, to| {
        sgs_dsl::convert(FileId(0), source, to, &OwnNames::default())
            .unwrap_or_else(|errors| panic!("{errors:?}{source}"))
    };
    let chinese = convert(test, Lang::Zh);
    assert_eq!(Ok(convert(&chinese, Lang::En)), sgs_dsl::format(FileId(0), test));
    // Modes and their options have names of their own.
    let steps: String =
        chinese.split_inclusive('\n').filter(|line| !line.contains("模式 ") && !line.contains("选项 ")).collect();
    let words = sgs_dsl::tokens(&steps).filter(|token| token.kind == sgs_dsl::TokenKind::Word).map(|word| word.text);
    let english: Vec<String> =
        words.filter(|word| word.is_ascii() && sgs_dsl::chinese(word).is_some()).map(String::from).collect();
    assert_eq!(english, [""; 0], "{chinese}");
    chinese
}

/// Each cut is written as source, compiled and run. One in three has Chinese keywords.
fn check_cuts(program: &Program, definitions: &str, cuts: &[(Scenario, Standing)]) {
    let written = |(index, (form, _)): (usize, &(Scenario, _))| {
        let test =
            scenario::source(program, &Scenario { name: index.to_string(), ..form.clone() }, &Remarks::default());
        if index % 3 == 0 { in_chinese(&test) } else { test }
    };
    let sources: Vec<String> = cuts.iter().enumerate().map(written).collect();
    let project = lone_file("cuts.sgs", &(sources.concat() + definitions));
    let compiled = clean(&project);
    assert_eq!(compiled.scenarios.len(), cuts.len());
    for ((test, (_, standing)), source) in compiled.scenarios.iter().zip(cuts).zip(&sources) {
        assert!(standing.is_reached_by(compiled, test), "{source}{:#?}", scenario::run(compiled, test, false).failure);
    }
}

fn forms(cut: Cut) -> impl Iterator<Item = (Scenario, Standing)> {
    cut.short.into_iter().chain([cut.whole]).map(move |form| (form, Standing::of(&cut.game)))
}

#[test]
fn questions_of_every_mode_are_cut_into_scenarios_that_reach_them() {
    let program = clean(&SHIPPED);
    let (mut in_play, mut short) = (0, 0);
    for records in
        games(program, games_per_mode()).into_iter().chain([with_every_setting(program)]).collect::<Vec<_>>().chunks(20)
    {
        let mut cuts = Vec::new();
        for replay in records {
            let count = replay.answers.len();
            for answers in [0, count / 7, count / 3, count * 2 / 3, count] {
                let cut = Cut::new(program, replay, answers).unwrap();
                let real = Replay { answers: replay.answers[..answers].to_vec(), ..replay.clone() };
                assert_eq!(Standing::of(&cut.game), Standing::of(&real.resume(program, None).unwrap()));
                in_play += usize::from(cut.game.turns() > 0 && cut.game.question().is_some());
                short += usize::from(cut.short.is_some() && cut.game.question().is_some());
                cuts.extend(forms(cut));
            }
        }
        check_cuts(program, "", &cuts);
    }
    println!("{short} of {in_play} questions after the first turn began have a snapshot");
    assert!(2 * short > in_play);
}

/// Answers that read the same, picks that end part-way, and values that source cannot name.
const AWKWARD: &str = r#"
card 同 { basic  recastable  target 1..2 player  effect { } }
general 怪 { kingdom 魏  hp 9  male  skills 两可, _暗 }
skill 两可 {
    action once per phase { pick a: 0..2 hand;  pick b: 0..2 hand;  pick c: 0..2 players;  show(a + b);  for who in c { draw(who, 1) } }
    action once per phase { pick past: history(turn, this game);  pick part: [draw_phase, end_phase];  require part == end_phase;  draw(past.player, 1) }
    convert 1 hand as 同 to use or recast once per phase
    convert 2 hand as 同 once per phase { self may { draw(self, 1) } }
}
skill _暗 { may after using(anyone) { may pick c: others[1].hand;  gain(self, c) } }
mode 2人 {
    players 2
    deck { 同 ♠A ♠A ♠A ♠A ♠A ♠A ♠A ♠A ♠A ♠A ♠A ♠A ♠A ♠A ♠A ♠A ♥2 ♥2 ♥2 ♥2 ♥2 ♥2 ♥2 ♥2 ♥2 ♥2 ♥2 ♥2 ♥2 ♥2 ♥2 ♥2 }
    draft { for who in players { set_general(who, 怪) } }
    deal { deal_hands(4) }
    play { play_rounds() }
    may at end_phase(anyone) by anyone { choose "甲" { } or "done" { } or 同 { } }
}
"#;

#[test]
fn every_question_of_an_awkward_game_can_be_cut() {
    let project = lone_file("awkward.sgs", AWKWARD);
    let program = clean(&project);
    let replay = played(program, usual(program, "2人", 2), 5, 120);
    assert_eq!(replay.answers.len(), 120);
    let cuts: Vec<_> = (0..=120).flat_map(|answers| forms(Cut::new(program, &replay, answers).unwrap())).collect();
    let longest = scenario::source(program, &cuts.last().unwrap().0, &Remarks::default());
    for needed in ["](2)", "两可(2)", "done", "\"turn\"", "\"_暗\"", "\"2人\"", "recasts"] {
        assert!(longest.contains(needed), "{needed} in {longest}");
    }
    check_cuts(program, AWKWARD, &cuts);
}

fn runner() -> TestRunner {
    TestRunner::new(crate::games::seeded(200))
}

/// With no sources, so that damage falls on the game.
fn small_file(program: &Program) -> Saved {
    Saved::of(&with_every_setting(program), program, &[]).unwrap()
}

#[test]
fn a_file_that_is_cut_short_altered_or_newer_is_refused() {
    let bytes = small_file(clean(&SHIPPED)).to_bytes().unwrap();
    for at in 0..bytes.len() {
        assert_eq!(Saved::from_bytes(&bytes[..at]), Err(FileError::Damaged));
        let mut altered = bytes.clone();
        altered[at] ^= 4;
        let expected = match at {
            0..8 => FileError::NotAReplay,
            8..12 => FileError::Newer(2 + (4 << (8 * (at - 8)))),
            _ => FileError::Damaged,
        };
        assert_eq!(Saved::from_bytes(&altered), Err(expected));
    }
}

#[test]
fn nothing_under_a_correct_checksum_can_panic_or_give_an_illegal_game() {
    let program = clean(&SHIPPED);
    let original = small_file(program);
    let opens_soundly = |bytes: &[u8]| {
        let restored = Saved::from_bytes(bytes).ok().map(|saved| saved.restore(program));
        let replay = restored.and_then(|restored| match restored {
            Ok(replay) => Some(replay),
            Err(RestoreError::Diverged { agreed, .. }) => agreed.map(|replay| *replay),
            Err(RestoreError::TooLong) => None,
        });
        prop_assert!(replay.is_none_or(|replay| replay.resume(program, None).is_some()));
        Ok(())
    };
    let bytes = original.to_bytes().unwrap();
    let scrambled = runner().run(&prop::collection::vec((16..bytes.len(), any::<u8>()), 1..4), |edits| {
        let mut bytes = bytes.clone();
        edits.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        let checksum = crc32fast::hash(&bytes[16..]);
        bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
        opens_soundly(&bytes)
    });
    let fields = serde_json::to_value(&original).unwrap();
    let forged = runner().run(&(any::<[u8; 4]>(), any::<u8>(), "[a-z杀 (2)]{0,6}"), |(path, number, text)| {
        let mut fields = fields.clone();
        let field = path.iter().fold(&mut fields, |field, &step| {
            let count = field.as_array().map(Vec::len).or(field.as_object().map(|all| all.len())).unwrap_or(0);
            match field {
                Value::Array(_) if count > 0 => &mut field[usize::from(step) % count],
                Value::Object(_) => field.as_object_mut().unwrap().values_mut().nth(usize::from(step) % count).unwrap(),
                _ => field,
            }
        });
        *field = if field.is_number() {
            number.into()
        } else if field.is_string() {
            text.into()
        } else {
            field.take()
        };
        opens_soundly(&serde_json::from_value::<Saved>(fields).unwrap().to_bytes().unwrap())
    });
    assert_eq!(
        (scrambled.map_err(|error| error.to_string()), forged.map_err(|error| error.to_string())),
        (Ok(()), Ok(()))
    );
}

/// The stored game holds its pack, so these changes fall on source code as well, and on how the file is laid out.
#[test]
fn any_change_to_what_a_file_holds_is_refused_or_played_soundly() {
    const GAME: &[u8] = include_bytes!("../stored/1/game.sgsr");
    let plain = miniz_oxide::inflate::decompress_to_vec(&GAME[16..]).unwrap();
    let byte = prop_oneof![any::<u8>(), prop::sample::select(b"\0\x01\xff0123456789 \n{}".to_vec())];
    let edits = prop::collection::vec((0..plain.len(), byte), 1..3);
    let played = std::cell::Cell::new(0);
    let outcome = TestRunner::new(crate::games::seeded(300)).run(&edits, |edits| {
        let mut plain = plain.clone();
        edits.into_iter().for_each(|(at, byte)| plain[at] = byte);
        let Ok(saved) = Saved::from_bytes(&file_holding(&plain)) else { return Ok(()) };
        let Some(program) = compile(&saved.sources(), Options::default()).program else { return Ok(()) };
        let replay = match saved.restore(&program) {
            Ok(replay) => replay,
            Err(RestoreError::Diverged { agreed: Some(replay), .. }) => *replay,
            Err(_) => return Ok(()),
        };
        played.set(played.get() + 1);
        prop_assert!(replay.resume(&program, Some(Trace::by_general(Lang::En))).is_some());
        prop_assert!(Cut::new(&program, &replay, replay.answers.len()).is_some());
        Ok(())
    });
    outcome.unwrap();
    assert!(played.get() > 30, "only {} got as far as a game", played.get());
}

fn file_holding(plain: &[u8]) -> Vec<u8> {
    let body = miniz_oxide::deflate::compress_to_vec(plain, 1);
    [b"\x89SGSR\r\n\x1a\x01\0\0\0", &crc32fast::hash(&body).to_le_bytes()[..], &body].concat()
}

#[test]
fn a_small_file_cannot_ask_for_much_memory_or_time() {
    assert_eq!(Saved::from_bytes(&file_holding(&vec![0; 17 << 20])), Err(FileError::TooLarge(Limit::PartSize)));

    let source = "mode 慢 { players 1  packs standard  play { loop { repeat 1000000 { }\nseats[1] chooses 甲 { } or 乙 { } } } }";
    let project = lone_file("slow.sgs", source);
    let program = clean(&project);
    let mut fields = serde_json::to_value(saved(&played(program, usual(program, "慢", 1), 0, 1), &project)).unwrap();
    fields["answers"] = vec![fields["answers"][0].clone(); 10_000].into();
    // Today's rules would stop the game first.
    let plain = postcard::to_stdvec(&serde_json::from_value::<Saved>(fields).unwrap()).unwrap();
    let restored = Saved::from_bytes(&file_holding(&plain)).unwrap().restore(program);
    assert!(matches!(restored, Err(RestoreError::TooLong)), "{restored:?}");
}

#[test]
fn what_would_be_refused_is_not_written() {
    let source = "mode 慢 { players 1  packs standard  play { let long = repeated(0, 60000)\n\
        loop { repeat 400 { let _ = long.take(60000) }\nseats[1] may { } } } }";
    let project = lone_file("slow.sgs", source);
    let (program, mut sources) = (clean(&project), project.sources.clone());
    let replay = played(program, Setup { rules: Rules::FirstRelease, ..usual(program, "慢", 1) }, 0, 40);
    assert_eq!(saved(&replay, &project).to_bytes(), Err(FileError::TooLarge(Limit::Work)));

    let replay = Replay { answers: Vec::new(), ..replay };
    sources.iter_mut().for_each(|pack| pack.files[0].text = " ".repeat(9 << 20));
    assert_eq!(Saved::of(&replay, program, &sources).unwrap().to_bytes(), Err(FileError::TooLarge(Limit::PartSize)));
    assert_eq!(bundle::encode(&sources, program), Err(bundle::BundleError::TooLarge));
}

#[test]
fn a_file_tells_what_happened_in_both_languages() {
    let program = clean(&SHIPPED);
    let replay = with_every_setting(program);
    let read = Saved::from_bytes(&Saved::of(&replay, program, &[]).unwrap().to_bytes().unwrap()).unwrap();
    for (lang, first) in [(Lang::En, "was asked to pick a general"), (Lang::Zh, "选择武将")] {
        let (account, seat) = (read.account(lang).unwrap(), sgs_runtime::ids::Seat(3));
        let game = replay.resume(program, Some(Trace::by_general(lang).for_seats([seat]))).unwrap();
        assert_eq!(account.trace, game.trace_text());
        assert!(account.logs[3].lines().eq(game.log(seat).iter().map(ToString::to_string)));
        assert_eq!((account.questions.len(), &account.questions[60].answer), (61, &None));
        assert!(account.questions[0].question.contains(first), "{:?}", account.questions[0]);
        assert_eq!((&*account.summary.mode, &account.summary.ending), ("identity", &Ending::Unfinished));
        assert_eq!(Some(account), Account::of(&replay, program, lang));
    }
}

#[test]
fn a_game_of_the_first_release_keeps_its_rules_when_it_is_saved_again() {
    let first = Saved::from_bytes(include_bytes!("../stored/1/game.sgsr")).unwrap();
    let (program, replay) = reopened(include_bytes!("../stored/1/game.sgsr"));
    let again = Saved::of(&replay, &program, &first.sources()).unwrap().to_bytes().unwrap();
    assert_eq!([replay.setup.rules, reopened(&again).1.setup.rules], [Rules::FirstRelease; 2]);
    assert_eq!(first.account(Lang::En), None);
}

#[test]
fn the_stored_game_of_format_2_is_read_and_played() {
    let bytes = std::fs::read(crate::root().join("tests/stored/2/game.sgsr")).unwrap();
    let (saved, (program, replay)) = (Saved::from_bytes(&bytes).unwrap(), reopened(&bytes));
    let [en, zh] = [Lang::En, Lang::Zh].map(|lang| saved.account(lang).unwrap());
    assert_eq!((replay.setup.rules, en.summary.answers as usize), (Rules::Current, replay.answers.len()));
    assert!(matches!(en.summary.ending, Ending::Won { .. }) && zh.summary == en.summary);
    assert!(zh.trace.contains("的回合") && zh.logs.len() == 3 && zh.questions.len() == replay.answers.len());
    assert_eq!(en.trace, trace(&replay, &program));
}
