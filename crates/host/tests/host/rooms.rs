//! A room's people and its games, on a mock clock.

use std::path::Path;

use serde_json::{Value, json};
use sgs_diagnostic::Lang;
use sgs_project::files::MemoryFiles;
use sgs_room::messages::{HiddenUse, Order, Preferences};
use sgs_room::records::Made;
use sgs_room::{Promise, Settings, limits};
use sgs_runtime::{SecretSeed, Status};
use sgs_table::cutting::CutRequest;
use sgs_table::review::Review;
use sgs_table::{Plan, SavedGame};

use crate::mock::Mock;
use crate::{SHIPPED, SMALL, settings, stored};

fn reply(notices: &[Value]) -> &Value {
    notices.last().unwrap()
}

/// Each person gives an answer that depends only on how far the game has got. False once it is over.
fn play_a_little(mock: &mut Mock, people: usize) -> bool {
    for browser in 0..people {
        let count = mock.screen(browser).answers().len();
        if count > 0 {
            mock.answer(browser, mock.writes.len() % count);
        }
    }
    mock.wait(700);
    !mock.screen(0).is_over()
}

#[test]
fn a_late_or_repeated_answer_changes_nothing_and_one_that_is_not_offered_is_refused() {
    let mut mock = Mock::playing(&SMALL, settings("boxing", 2), 2, 0);
    let ask = mock.screen(0).ask_id();
    assert_eq!(reply(&mock.order(0, Order::Answer { ask, answer: 99 }))["type"], "refused");
    assert_eq!(reply(&mock.order(1, Order::Answer { ask, answer: 0 }))["taken"], false);
    assert_eq!(reply(&mock.order(2, Order::Answer { ask, answer: 0 }))["type"], "refused");
    assert_eq!(reply(&mock.answer(0, 0))["taken"], true);
    let (before, heard) = (mock.stored_game(), mock.browsers[1].heard.len());
    assert_eq!(
        mock.order(0, Order::Answer { ask, answer: 1 }),
        [json!({"type": "acknowledged", "ask": ask, "taken": true})]
    );
    assert_eq!((&mock.stored_game(), mock.browsers[1].heard.len()), (&before, heard));
    let mut restarted = mock.restarted();
    assert_eq!(reply(&restarted.order(0, Order::Answer { ask, answer: 0 }))["taken"], false);
    assert_eq!(restarted.stored_game().1.answers, before.1.answers);
}

#[test]
fn after_the_time_limit_a_bot_answers_until_the_person_is_back() {
    let mut mock = Mock::playing(&SMALL, settings("talking", 2), 2, 0);
    let (ask, answers) = (mock.screen(0).ask_id(), |mock: &Mock| mock.stored_game().1.answers.len());
    mock.decline(1);
    mock.wait(29_999);
    assert_eq!((answers(&mock), &mock.screen(2).room()["people"][0]["away"]), (0, &json!(false)));
    mock.wait(1);
    assert!(answers(&mock) >= 2 && mock.screen(2).room()["people"][0]["away"] == true);
    assert_eq!(reply(&mock.order(0, Order::Answer { ask, answer: 0 }))["taken"], false);
    mock.join(Some(&mock.screen(0).token()));
    assert_eq!(mock.screen(2).room()["people"][0]["away"], false);
    assert_eq!(mock.screen(3).get("welcome", "you"), 1);
}

#[test]
fn an_act_that_is_part_made_can_be_taken_back() {
    let mut mock = Mock::playing(&SMALL, settings("boxing", 3), 2, 0);
    let (asked, heard) = (mock.screen(0).ask().unwrap().clone(), mock.browsers[1].heard.len());
    assert_eq!(asked["openers"], json!([0, 1, 2]));
    mock.answer(0, 0);
    assert_eq!(mock.screen(0).ask().unwrap()["cancel"], 2);
    mock.answer(0, 2);
    assert_eq!(mock.screen(0).ask().unwrap()["question"], asked["question"]);
    assert_eq!((mock.stored_game().1.answers.len(), mock.browsers[1].heard.len()), (0, heard));
}

#[test]
fn taking_back_has_a_limit_so_that_it_cannot_fill_the_store() {
    let mut mock = Mock::playing(&SMALL, settings("boxing", 3), 2, 0);
    for _ in 0..sgs_room::limits::TAKINGS_BACK {
        mock.answer(0, 0);
        mock.answer(0, 2);
    }
    assert_eq!(mock.screen(0).ask().unwrap()["openers"], json!([]));
    mock.answer(0, 0);
    let writes = mock.writes.len();
    assert!(mock.screen(0).ask().unwrap()["cancel"].is_null());
    assert_eq!(reply(&mock.answer(0, 2))["type"], "refused");
    assert_eq!(mock.writes.len(), writes);
    assert_eq!(reply(&mock.answer(0, 0))["taken"], true);
}

#[test]
fn what_a_seat_has_settled_follows_it_to_another_device() {
    let mut mock = Mock::playing(&SMALL, settings("boxing", 3), 2, 0);
    let settled = json!({"declines_windows": true, "hidden_skills": {}});
    mock.order(0, Order::Prefer { preferences: serde_json::from_value(settled.clone()).unwrap() });
    mock.join(Some(&mock.screen(0).token()));
    let told = [0, 1, 2, 3].map(|browser| mock.screen(browser).get("preferences", "preferences"));
    assert_eq!(told, [&settled, &json!(null), &json!(null), &settled]);
}

#[test]
fn people_choose_their_generals_at_once_and_a_promise_is_kept() {
    let promise = Some(Promise { seat: 2, general: "standard::曹操".into() });
    let mut mock = Mock::playing(&SHIPPED, Settings { promise, ..settings("identity", 6) }, 6, 0);
    let asked = |mock: &Mock| (0..6).filter(|&browser| mock.screen(browser).ask().is_some()).collect::<Vec<_>>();
    while asked(&mock).len() == 1 {
        mock.answer(asked(&mock)[0], 0);
    }
    assert!(asked(&mock).len() >= 4 && !asked(&mock).contains(&1), "{:?}", asked(&mock));
    let last = *asked(&mock).last().unwrap();
    let chosen = mock.screen(last).answers()[1]["value"].clone();
    mock.answer(last, 1);
    // An early answer is as safe as any other.
    let mut mock = mock.restarted();
    assert!(!asked(&mock).contains(&last));
    while mock.screen(0).get("view", "view")["phase"].is_null() {
        mock.answer(asked(&mock)[0], 0);
    }
    let players = &mock.screen(6).get("view", "view")["players"];
    assert_eq!((&players[1]["general"], &players[last]["general"]), (&json!("曹操"), &chosen));

    let mock = Mock::playing(&SHIPPED, settings("hegemony", 6), 6, 0);
    assert_eq!(asked(&mock).len(), 6);
}

#[test]
fn a_restarted_room_shows_everyone_what_it_did_and_the_game_ends_as_a_replay() {
    for (mode, players) in [("identity", 4), ("hegemony", 3), ("killer", 6), ("1v1", 2)] {
        let mut mock = Mock::playing(&SHIPPED, settings(mode, players), 2, 7);
        for step in (1..).take_while(|&step| step < 20_000) {
            if step % 40 == 5 && step < 200 {
                let restarted = mock.restarted();
                for (before, after) in [0, 1, 2].map(|browser| (mock.screen(browser), restarted.screen(browser))) {
                    assert_eq!(before.get("view", "view")["players"], after.get("view", "view")["players"], "{mode}");
                    assert_eq!((before.answers(), before.log.last()), (after.answers(), after.log.last()), "{mode}");
                }
                mock = restarted;
            }
            if !play_a_little(&mut mock, 2) {
                break;
            }
        }
        let ((record, moves), result) = (mock.stored_game(), mock.screen(2).get("ended", "result"));
        let (_, files) = sgs_room::archive(&SHIPPED, &record, &moves);
        let review = Review::as_it_was(&SavedGame::read("game.sgsr", &files[0].1).unwrap(), Lang::Zh).unwrap();
        let replayed = serde_json::to_value(review.replayed(Some(1)).unwrap()).unwrap();
        assert_eq!((&replayed["winner"], &replayed["turns"]), (&result["side"], &result["turns"]), "{mode}");
        assert_eq!((&replayed["seed"], &replayed["playable"]), (&json!(record.seed.to_string()), &json!(true)));
        assert!(replayed["trace"].as_str().unwrap().trim_end().ends_with(mock.screen(0).log.last().unwrap()));

        mock.order(0, Order::Start {});
        assert_eq!((&mock.screen(2).room()["game"]["number"], mock.screen(2).is_over()), (&json!(2), false));
        assert_ne!(mock.stored_game().0.seed, record.seed);
    }
}

#[test]
fn each_flag_becomes_a_scenario_from_the_table_or_from_the_secret_seed() {
    let mut mock = Mock::playing(&SHIPPED, settings("identity", 3), 1, 0);
    mock.order(1, Order::Mark {});
    while mock.screen(0).ask().is_none_or(|ask| ask["question"]["kind"] != "act") {
        play_a_little(&mut mock, 1);
    }
    assert_eq!(reply(&mock.order(1, Order::Flag { note: "选将\n}不对".into() }))["type"], "flagged");
    mock.order(0, Order::Flag { note: String::new() });
    assert_eq!(reply(&mock.order(1, Order::Stop {}))["type"], "refused");
    mock.order(0, Order::Stop {});
    let (record, moves) = mock.stored_game();
    let (archive, files) = sgs_room::archive(&SHIPPED, &record, &moves);
    let made: Vec<_> = archive.scenarios.iter().map(|flag| flag.scenario.clone()).collect();
    assert_eq!(made, ["flag-1.sgs", "flag-2.sgs"].map(|name| Made::File(name.into())));
    let [first, second] = [0, 1].map(|index| String::from_utf8(files[index].1.clone()).unwrap());
    assert!(first.starts_with("// 客标记：选将 }不对\n") && first.contains(&format!("\"{}\"", record.seed)), "{first}");
    assert!(!second.contains(&record.seed.to_string()), "{second}");
    for (source, name) in [(first, "first.sgs"), (second, "second.sgs")] {
        let mut files = MemoryFiles::default();
        files.insert(name, source);
        let project = sgs_project::Project::open(&files, Some(Path::new(name)), Default::default()).unwrap();
        let program = project.program().unwrap();
        assert!(sgs_runtime::scenario::run(program, &program.scenarios[0], false).failure.is_none(), "{name}");
    }
}

#[test]
fn only_the_owner_sets_the_table_and_what_people_type_stays_a_short_line() {
    let mut mock = Mock::waiting(&SMALL, settings("boxing", 3), 3, 0);
    let refused = [
        (1, Order::Start {}),
        (1, Order::Vacate { seat: 1 }),
        (1, Order::Configure { settings: settings("boxing", 2) }),
        (1, Order::Sit { seat: 1 }),
        (1, Order::Sit { seat: 0 }),
        (0, Order::Configure { settings: settings("boxing", 9) }),
        (0, Order::Configure { settings: Settings { answer_seconds: 0, ..settings("boxing", 2) } }),
        (0, Order::Rename { name: " \u{200B}\n".into() }),
        (0, Order::Rename { name: "长".repeat(limits::NAME + 1) }),
        (0, Order::Chat { text: "长".repeat(limits::TEXT + 1) }),
        (0, Order::Flag { note: String::new() }),
    ];
    let stored = mock.writes.len();
    for (browser, order) in refused {
        let said = format!("{order:?}");
        assert_eq!(mock.order(browser, order).iter().map(|it| &it["type"]).collect::<Vec<_>>(), ["refused"], "{said}");
    }
    assert_eq!(mock.writes.len(), stored);

    mock.order(1, Order::Chat { text: "<b>好</b>\u{1b}[2J\u{202E}\n牌".into() });
    assert_eq!(mock.screen(0).chat, ["<b>好</b> [2J 牌"]);
    mock.order(1, Order::Vacate { seat: 2 });
    mock.order(0, Order::Configure { settings: settings("boxing", 2) });
    let room = mock.screen(2).room();
    assert_eq!((&room["seats"], &room["people"][2]["name"]), (&json!([1, 3]), &json!("客 2")));

    mock.order(0, Order::Start {});
    let flags: Vec<_> =
        (0..=limits::FLAGS_OF_ONE).map(|_| mock.order(1, Order::Flag { note: String::new() })).collect();
    assert_eq!((&flags[0][0]["type"], &flags[limits::FLAGS_OF_ONE][0]["type"]), (&json!("flagged"), &json!("refused")));
}

#[test]
fn a_browser_cannot_fill_the_store_with_preferences_or_with_games() {
    let is_refused = |notices: Vec<Value>| notices.iter().any(|notice| notice["type"] == "refused");
    let prefer = |declines_windows: bool| {
        let hidden_skills = [("长".repeat(1000), HiddenUse::Ask), ("武圣".to_string(), HiddenUse::Ask)].into();
        Order::Prefer { preferences: Preferences { declines_windows, hidden_skills } }
    };
    let mut mock = Mock::playing(&SMALL, settings("boxing", 2), 2, 0);
    for change in 0..=limits::CHANGES {
        assert_eq!(is_refused(mock.order(0, prefer(change % 2 == 0))), change == limits::CHANGES);
    }
    let changes = mock.stored_game().1.preferences;
    assert_eq!(changes.len(), limits::CHANGES);
    assert!(changes.iter().all(|(_, it)| it.hidden_skills.keys().eq(["武圣"])));

    for begun in 1..=limits::GAMES {
        mock.order(0, Order::Stop {});
        assert_eq!(is_refused(mock.order(0, Order::Start {})), begun == limits::GAMES);
    }
    mock.wait(limits::GAMES_MINUTES * 60_000);
    assert!(!is_refused(mock.order(0, Order::Start {})));
}

#[test]
fn the_stored_replay_of_format_3_is_played_and_cut() {
    let saved = SavedGame::read("game.sgsr", &std::fs::read(stored("3/game.sgsr")).unwrap()).unwrap();
    let (stage, replay) = saved.resume().unwrap();
    assert!(replay.setup.secret_seed.is_some_and(|seed| seed != SecretSeed([0; 32])));
    assert_eq!(Plan::people_of(&replay).len(), 2);
    assert!(matches!(replay.resume(stage.program(), None).unwrap().status(), Status::Over(_)));
    let mut files = MemoryFiles::default();
    files.insert("game.sgsr", std::fs::read(stored("3/game.sgsr")).unwrap());
    let (output, from) = (Path::new("cut.sgs"), Some(Path::new("game.sgsr")));
    let request = CutRequest { question: replay.answers.len(), output, from_seed: true, replay: from };
    let (_, file) = request.carry_out(&files, &stage, &replay, Lang::En).unwrap();
    assert!(String::from_utf8(file.bytes).unwrap().contains(&format!("seed \"{}\"", replay.seed_in_words())));
}
