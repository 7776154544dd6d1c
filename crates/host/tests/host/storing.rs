//! Hosts that stop, and stores that are full, taken or from another release.

use std::fs;

use serde_json::json;
use sgs_room::Settings;
use sgs_table::SavedGame;

use crate::network::{Browser, Options, Running};
use crate::{SMALL, SMALL_SOURCE, settings, small, stored};

/// The first seat strikes until it has won. Gives how many answers the replay has.
fn box_to_the_end(host: &Running, [first, second]: &mut [Browser; 2]) -> usize {
    second.send(json!({"op": "away", "away": true}));
    first.send(json!({"op": "away", "away": true}));
    first.until(|screen| screen.room()["archives"] != json!([]));
    answers_in_replay(host, first)
}

fn answers_in_replay(host: &Running, browser: &Browser) -> usize {
    let (_, _, file) = host.request(&format!("GET /api/rooms/{}/games/1/files/game.sgsr", browser.room), &[], "");
    SavedGame::read("game.sgsr", &file).unwrap().resume().unwrap().1.answers.len()
}

fn brisk(mode: &str) -> Settings {
    Settings { pace_milliseconds: 0, answer_seconds: 600, ..settings(mode, 2) }
}

#[test]
fn a_game_goes_on_under_the_next_host_with_the_packs_that_it_began_with() {
    let folder = tempfile::tempdir().unwrap();
    let host = Running::start(&SMALL, folder.path());
    let mut before = host.game(&brisk("boxing"));
    assert!(before[0].answer(0));
    before[1].send(json!({"op": "flag", "note": "太疼"}));
    before[1].until(|screen| screen.latest.contains_key("flagged"));
    let second = Running::with(&SMALL, folder.path(), Options::default()).err().unwrap();
    assert!(second.code == "host::store" && second.message.en.contains("another host"), "{second:?}");
    drop(host);

    let host = Running::start(&small(&SMALL_SOURCE.replace("hp 3", "hp 9")), folder.path());
    let mut after = before.each_ref().map(|browser| host.rejoin(browser));
    assert_eq!(after[0].screen.get("view", "view"), before[0].screen.get("view", "view"));
    assert_eq!((after[0].screen.answers(), &after[0].screen.log), (before[0].screen.answers(), &before[0].screen.log));
    assert!(box_to_the_end(&host, &mut after) > 1);
    let files = folder.path().join(format!("store/games/{}-1", after[0].room));
    assert!(fs::read_to_string(files.join("flag-1.sgs")).unwrap().contains("太疼") && files.join("game.sgsr").exists());

    after[0].send(json!({"op": "start"}));
    after[0].until(|screen| screen.room()["game"]["number"] == 2);
    assert_eq!(after[0].screen.get("view", "view")["players"][0]["hp"], 9);
}

#[test]
fn a_full_disk_is_reported_and_loses_nothing_that_was_acknowledged() {
    let folder = tempfile::tempdir().unwrap();
    drop(Running::start(&SMALL, folder.path()));
    let store_bytes = fs::metadata(folder.path().join("store/rooms.sqlite")).unwrap().len();
    let host = Running::with(&SMALL, folder.path(), Options { store_bytes, ..Options::default() }).unwrap();
    let mut before = host.game(&brisk("talking"));
    let acknowledged = (0..limit()).take_while(|&count| before[count % 2].answer(0)).count();
    assert!((4..limit()).contains(&acknowledged), "{acknowledged}");
    let reason = json!("The host's disk is full.");
    before[1 - acknowledged % 2].until(|screen| screen.get("stalled", "reason")["en"] == reason);
    assert_eq!(host.rejoin(&before[0]).screen.latest.keys().collect::<Vec<_>>(), ["stalled"]);
    let refused = (0..20).map(|_| host.make_room(&brisk("boxing"), &[])).find(|(status, _)| *status != 200).unwrap();
    assert_eq!((refused.0, &refused.1["en"]), (507, &reason));
    drop(host);

    let host = Running::start(&SMALL, folder.path());
    let mut after = host.rejoin(&before[0]);
    after.send(json!({"op": "stop"}));
    after.until(|screen| screen.room()["archives"] != json!([]));
    assert_eq!(answers_in_replay(&host, &after), acknowledged);
}

/// Two people can give this many answers as fast as they like.
fn limit() -> usize {
    2 * (sgs_host::tables::limits::MESSAGES.burst as usize - 5)
}

#[test]
fn the_stored_rooms_of_format_1_go_on_and_a_later_format_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("store/rooms.sqlite");
    fs::create_dir(folder.path().join("store")).unwrap();
    fs::copy(stored("1/rooms.sqlite"), &file).unwrap();
    let database = rusqlite::Connection::open(&file).unwrap();
    // Or they would be forgotten as unused.
    database.execute("UPDATE rooms SET used = 1000 * unixepoch()", []).unwrap();
    let query = "SELECT id, record ->> '$.people[0].token', record ->> '$.people[1].token' FROM rooms";
    let (room, first, second): (String, String, String) = database.query_row(query, [], |row| row.try_into()).unwrap();
    drop(database);

    let host = Running::start(&SMALL, folder.path());
    let mut both = [first, second].map(|token| host.join(&room, Some(&token)));
    assert_eq!(both[0].screen.get("view", "view")["players"][1]["hp"], 2);
    assert!(box_to_the_end(&host, &mut both) > 1);
    assert_eq!(both[0].screen.room()["archives"][0]["scenarios"][0]["note"], "太疼");
    drop(host);

    rusqlite::Connection::open(&file).unwrap().pragma_update(None, "user_version", 99).unwrap();
    let refusal = || Running::with(&SMALL, folder.path(), Options::default()).err().unwrap();
    assert_eq!((refusal().code, &*refusal().help.en), ("host::store", "Update sgs."));
    fs::write(&file, "not a database, though long enough to be taken for the start of one".repeat(9)).unwrap();
    assert!(refusal().message.en.contains("cannot be used"));
}
