//! What the host refuses, and that it costs nobody else anything.

use serde_json::json;
use sgs_host::listening::Listening;
use sgs_host::tables::limits;
use tokio_tungstenite::tungstenite::Message;

use crate::network::{Options, Running};
use crate::{SMALL, settings};

const UPGRADE: [&str; 4] = [
    "Upgrade: websocket",
    "Connection: Upgrade",
    "Sec-WebSocket-Version: 13",
    "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==",
];

#[test]
fn another_site_gets_nothing_and_no_path_leads_to_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let host = Running::start(&SMALL, folder.path());
    let own = format!("Origin: http://{}", host.address);
    for (headers, status) in [
        (&[][..], 200),
        (&[&*own], 200),
        (&["Host: localhost:1", "Origin: http://localhost:1"], 200),
        (&["Host: localhost:1", "Origin: http://localhost:2"], 403),
        (&["Host: rebound.test"], 403),
        (&["Host: localhost.rebound.test"], 403),
        (&["Origin: http://other.test"], 403),
        (&["Origin: null"], 403),
    ] {
        assert_eq!([host.status("GET /", headers), host.status("GET /api/host", headers)], [status; 2], "{headers:?}");
    }
    assert_eq!(host.status("GET /api/rooms/a/socket", &[&UPGRADE[..], &["Origin: http://other.test"]].concat()), 403);

    let [first, _second] = host.game(&settings("boxing", 2));
    let files = format!("/api/rooms/{}/games/1/files", first.room);
    let missing =
        ["/../store/rooms.sqlite", "/assets/../../store/rooms.sqlite", "/%2e%2e/store/rooms.sqlite", "/assets"];
    let unmade = [format!("{files}/game.sgsr"), format!("{files}/..%2F..%2Frooms.sqlite"), "/api/portraits/1".into()];
    for path in missing.into_iter().chain(unmade.iter().map(String::as_str)) {
        assert_eq!(host.status(&format!("GET {path}"), &[]), 404, "{path}");
    }
    assert_eq!(host.request("GET /api/portraits/0", &[], "").2, b"pixels");

    let (_, head, body) = host.request("GET /assets/a.js", &["Accept-Encoding: br, gzip"], "");
    assert!(body == b"packed" && head.contains("content-encoding: gzip") && head.contains("immutable"), "{head}");
    let (_, head, _) = host.request("GET /", &[], "");
    assert!(head.contains("default-src 'none'") && head.contains("nosniff") && head.contains("text/html"), "{head}");
    let tag = head.lines().find_map(|line| line.strip_prefix("etag: ")).unwrap();
    assert_eq!(host.status("GET /", &[&format!("If-None-Match: {tag}")]), 304);

    let taken = Listening::on(host.address).err().unwrap();
    assert!(taken.code == "host::listen" && taken.message.en.contains("is taken"), "{taken:?}");
}

#[test]
fn behind_a_proxy_it_goes_by_the_public_name_and_counts_each_address() {
    let (folder, url) = (tempfile::tempdir().unwrap(), Some("https://table.test/sgs"));
    let host = Running::with(&SMALL, folder.path(), Options { url, ..Options::default() }).unwrap();
    let (_, _, facts) = host.request("GET /api/host", &["Host: table.test", "Origin: https://table.test"], "");
    assert!(String::from_utf8(facts).unwrap().contains(r#""link":"https://table.test/sgs/""#));
    assert_eq!(host.status("GET /", &["Origin: https://table.test"]), 200);
    assert_eq!(host.status("GET /", &["Host: table.test", "Origin: http://table.test"]), 403);

    // The address before the last is whatever the visitor claimed.
    let make = |from: &str| host.make_room(&settings("boxing", 2), &[&format!("X-Forwarded-For: {from}")]).0;
    let statuses: Vec<u16> =
        (0..=limits::NEW_ROOMS.burst as u8).map(|n| make(&format!("192.0.2.{n}, 203.0.113.1"))).collect();
    assert_eq!(statuses, [vec![200; statuses.len() - 1], vec![429]].concat());
    assert_eq!(make("203.0.113.2"), 200);
}

#[test]
fn a_bad_client_loses_its_own_connection_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let host = Running::start(&SMALL, folder.path());
    let [mut first, _second] = host.game(&settings("boxing", 2));
    let after = |messages: Vec<Message>| {
        let mut browser = host.join(&first.room, None);
        messages.into_iter().for_each(|message| drop(browser.socket.send(message)));
        browser.ending()
    };
    let chat = |length: usize| Message::from(json!({"op": "chat", "text": "a".repeat(length)}).to_string());
    for message in ["{".into(), r#"{"op":"save","file":"x"}"#.into(), Message::binary(vec![0])] {
        assert!(after(vec![message]).as_str().unwrap().contains("does not understand"));
    }
    after(vec![chat(limits::MESSAGE_BYTES)]);
    after(vec![chat(0); 50 * limits::MESSAGES.burst as usize]);
    assert!(host.join("nowhere", None).ending().as_str().unwrap().contains("no such room"));
    assert_eq!(host.request("POST /api/rooms", &[], &" ".repeat(limits::MESSAGE_BYTES + 1)).0, 413);
    assert_eq!(host.make_room(&settings("none", 2), &[]).0, 422);

    let guesser = host.join(&first.room, Some(&"A".repeat(first.screen.token().len())));
    assert!(guesser.screen.ask().is_none() && guesser.screen.get("view", "view")["players"][0]["hand"] == json!([]));
    assert!(first.answer(0));
    assert_eq!(first.screen.chat, [""; 0]);
}

#[test]
fn an_endless_pack_ends_only_its_own_game_and_names_no_path() {
    let folder = tempfile::tempdir().unwrap();
    let host = Running::start(&SMALL, folder.path());
    let ([mut endless, _watching], [mut other, _second]) =
        (host.game(&settings("endless", 2)), host.game(&settings("boxing", 2)));
    assert!(endless.answer(0) && other.answer(0));
    endless.until(|screen| screen.room()["archives"] != json!([]));
    let (error, archive) = (&endless.screen.get("ended", "result")["error"], &endless.screen.room()["archives"][0]);
    assert_eq!(
        (&error["code"], &archive["scenarios"][0]["scenario"]["file"]),
        (&json!("run::endless"), &json!("error.sgs"))
    );
    let (_, _, scenario) = host.request(&format!("GET /api/rooms/{}/games/1/files/error.sgs", endless.room), &[], "");
    assert!(!format!("{error}{}", String::from_utf8(scenario).unwrap()).contains("/home"));
}
