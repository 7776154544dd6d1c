//! `sgs serve`, as a client sees it.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use super::duel;
use crate::Folder;

struct Client(Child, BufReader<ChildStdout>);

impl Client {
    fn start(folder: &Folder, line: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sgs"));
        command.args(line.split(' ')).args(["--lang", "en"]).current_dir(folder.0.path());
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap());
        Self(server, replies)
    }

    fn send_bytes(&mut self, line: &[u8]) -> Value {
        self.0.stdin.as_mut().unwrap().write_all(&[line, b"\n"].concat()).unwrap();
        let mut reply = String::new();
        self.1.read_line(&mut reply).unwrap();
        serde_json::from_str(&reply).unwrap()
    }

    fn send(&mut self, request: Value) -> Value {
        self.send_bytes(request.to_string().as_bytes())
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // Waiting closes its input, which is how a server is stopped.
        assert!(self.0.wait().unwrap().success() || std::thread::panicking());
    }
}

/// Later releases may add fields, and nothing else.
fn includes(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => {
            expected.iter().all(|(key, value)| actual.get(key).is_some_and(|actual| includes(actual, value)))
        }
        (Value::Array(actual), Value::Array(expected)) => {
            actual.len() == expected.len() && actual.iter().zip(expected).all(|(one, other)| includes(one, other))
        }
        _ => actual == expected,
    }
}

fn validator(folder: &Folder, name: &str) -> impl Fn(&Value) -> Result<(), String> + use<> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    let schema = serde_json::from_str(&folder.run(&format!("schema {name}")).out).unwrap();
    compiler.add_resource("urn:schema", schema).unwrap();
    let index = compiler.compile("urn:schema", &mut schemas).unwrap();
    move |value| schemas.validate(value, index).map_err(|error| format!("{error:#}"))
}

/// The fixture alternates requests and replies, less the wording meant for people, the ids of cards and what bots think.
/// It is never to be rewritten.
#[test]
fn an_exchange_of_protocol_one_is_still_answered_and_fits_the_schemas() {
    let folder = duel();
    let (fits_request, fits_reply) = (validator(&folder, "serve-request"), validator(&folder, "serve-reply"));
    let mut client = Client::start(&folder, "serve duel");
    let lines: Vec<Value> =
        include_str!("../../stored/1/protocol.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines.len() > 30);
    for [request, expected] in lines.as_chunks().0 {
        let reply = client.send(request.clone());
        assert!(includes(&reply, expected), "{request}\nexpected {expected}\nbut got  {reply}");
        let is_foreign = reply["code"] == "serve::bad_request" || reply["code"] == "serve::newer_protocol";
        assert_eq!((fits_request(request).is_err(), fits_reply(&reply)), (is_foreign, Ok(())), "{request}");
    }
}

#[test]
fn a_view_says_who_aims_which_card_at_whom() {
    let folder = Folder::with(&[]);
    let mut client = Client::start(&folder, "serve");
    let mut state = client.send(json!({ "op": "new", "players": 2, "seed": 1, "seats": [{ "general": "孙权" }] }));
    assert_eq!((&state["view"]["use_count"], state["view"].get("last_use")), (&json!(0), None));
    while state["question"]["kind"] != "use" || state["question"]["card"] != "闪" {
        let hint = client.send(json!({ "op": "hint" }));
        state = client.send(json!({ "op": "answer", "answer": hint["answer"] }));
        assert!(state["question"].is_object(), "{state}");
    }
    let attack = |now_on: Option<u32>| json!({ "user": 2, "card": "杀", "targets": [1], "now_on": now_on });
    assert_eq!((&state["view"]["resolving"], &state["view"]["last_use"]), (&json!([attack(Some(1))]), &attack(None)));
    assert!(state["view"]["use_count"].as_u64() > Some(0));
}

#[test]
fn a_client_finishes_every_mode_and_can_tell_its_answers_apart() {
    let folder = Folder::with(&[]);
    let (mut client, fits_reply) = (Client::start(&folder, "serve"), validator(&folder, "serve-reply"));
    for mode in folder.json("list modes", 0).as_array().unwrap() {
        let mut state = client.send(json!({ "op": "new", "mode": mode["name"], "seed": 4, "packs": ["all"] }));
        let mut asked = 0;
        while let Some(answers) = state["question"]["answers"].as_array() {
            let is_described =
                |answer: &Value| answer["text"] != "" && (answer["kind"] != "card" || answer["card"].is_object());
            let is_unique = |answer: &Value| answers.iter().filter(|other| *other == answer).count() == 1;
            assert!(
                answers.len() > 1 && answers.iter().all(|answer| is_described(answer) && is_unique(answer)),
                "{state}"
            );
            assert_eq!((&state["question"]["seat"], &state["view"]["seat"]), (&state["seats"][0], &state["seats"][0]));
            fits_reply(&state).unwrap();
            let hint = client.send(json!({ "op": "hint" }));
            (state, asked) = (client.send(json!({ "op": "answer", "answer": hint["answer"] })), asked + 1);
        }
        assert!(asked > 0 && state["result"]["side"].is_string(), "{state}");
    }
}

#[test]
fn seats_are_taken_by_number_role_and_general_and_a_saved_game_brings_its_packs() {
    let folder = duel();
    let mut client = Client::start(&folder, "serve");
    let seats = json!([{ "role": "内奸", "general": "貂蝉" }, { "role": "主公" }, { "general": "左慈" }]);
    let state = client.send(json!({ "op": "new", "players": 5, "seed": 1, "seats": seats }));
    let mut own = |index: usize| {
        let seat = state["seats"][index].as_u64().unwrap();
        client.send(json!({ "op": "view", "seat": seat }))["players"][seat as usize - 1].take()
    };
    assert!(includes(&json!([own(0), own(1), own(2)]), &seats), "{state}");
    let twice = client.send(json!({ "op": "new", "seats": [{ "role": "主公" }, { "role": "主公" }] }));
    assert_eq!((&twice["code"], client.send(json!({ "op": "state" }))), (&json!("usage::setup"), state));

    assert_eq!(folder.feed(super::PLAY, "1 2\n").status, 0);
    std::fs::remove_dir_all(folder.0.path().join("duel")).unwrap();
    let loaded = client.send(json!({ "op": "load", "file": "game-1.sgsr" }));
    assert_eq!((&loaded["mode"], &loaded["view"]["players"][1]["hp"]), (&json!("duel"), &json!(1)));
    assert_eq!(client.send(json!({ "op": "undo", "answers": 2 }))["view"]["players"][1]["hp"], 2);
    assert_eq!(client.send(json!({ "op": "new", "mode": "duel" }))["code"], "usage::unknown_name");
}

#[test]
fn a_bad_line_gets_an_error_and_the_game_goes_on() {
    let folder = duel();
    let client = RefCell::new(Client::start(&folder, "serve duel"));
    let before = client.borrow_mut().send(json!({ "op": "new", "mode": "duel", "seed": 1 }));
    let text = |line: String| line.into_bytes();
    let bad = prop_oneof![
        8 => prop::collection::vec(any::<u8>().prop_filter("one line", |byte| *byte != b'\n'), 0..60),
        4 => (0..25usize).prop_map(|cut| br#"{"op":"answer","answer":0}"#[..cut].to_vec()),
        4 => any::<i128>().prop_map(move |n| text(format!(r#"{{"op":"answer","answer":{}}}"#, (n >> (n & 127)) | 4))),
        4 => r#"\{"op":"(view|log|answer|undo|save|load|new|x)","(seat|file|answers?|mode|players|seats|bots)":(-1|1e99|7777|"no/\\u0000"|\{\}|\[\[\[|\[-1\]|true)\}"#.prop_map(text),
        1 => (prop::sample::select(&b"[{\"9\xE4"[..]), 60_000..300_000usize).prop_map(|(byte, count)| vec![byte; count]),
    ];
    let config = Config { cases: 200, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&bad, |line| {
        let mut client = client.borrow_mut();
        let reply = client.send_bytes(&line);
        prop_assert!(reply["type"] == "error" && reply["help"] != "", "{reply}");
        prop_assert_eq!(&client.send(json!({ "op": "state" })), &before);
        Ok(())
    });
    assert_eq!(outcome.map_err(|error| error.to_string()), Ok(()));
    assert_eq!(client.borrow_mut().send(json!({ "op": "answer", "answer": 0 }))["question"]["kind"], "target");
}

#[test]
fn a_long_line_and_bytes_that_are_not_utf8_each_get_one_reply_that_names_the_cause() {
    let long = format!("{{\"op\":\"new\"{}}}\n", " ".repeat(1 << 20));
    let input =
        [long.as_bytes(), b"\xB5\xB6\n\n\xEF\xBB\xBF{\"op\":\"hello\",\"protocol\":1}\r\n{\"op\":\"state\"}"].concat();
    let output = duel().feed("serve duel", input);
    let causes = ["longer than 65536 bytes", "not UTF-8", "serve::bad_request", "\"hello\"", "serve::no_game"];
    assert_eq!((output.status, output.out.lines().count()), (0, causes.len()));
    assert!(output.out.lines().zip(causes).all(|(line, cause)| line.contains(cause)), "{}", output.out);
}

/// Requests that are well formed, in any order, with values that may or may not make sense.
fn any_request() -> impl Strategy<Value = Value> {
    let number = || prop_oneof![8 => 0..4u64, 1 => Just(u32::MAX.into()), 1 => Just(u64::MAX)];
    let word = || {
        let words = ["红方", "蓝方", "剑客", "all", "duel", "random", "2=random", "=", "ban=剑客", "", "::", "\0"];
        prop::sample::select(words.to_vec())
    };
    let words = || prop_oneof![4 => Just(Vec::new()), 1 => prop::collection::vec(word(), 1..3)];
    let wish = prop_oneof![
        number().prop_map(|seat| json!({ "seat": seat })),
        word().prop_map(|role| json!({ "role": role })),
        word().prop_map(|general| json!({ "general": general })),
        Just(json!({})),
    ];
    let new = (prop::collection::vec(wish, 0..3), number(), words(), words(), words()).prop_map(
        |(seats, seed, packs, options, bots)| {
            json!({ "op": "new", "mode": "duel", "seats": seats, "seed": seed, "packs": packs, "options": options, "bots": bots })
        },
    );
    let file = || prop::sample::select(vec!["a.sgsr", "a.sgsr", "no/a.sgsr", "duel/duel.sgs", "duel", ""]);
    let seats = prop::option::of(prop::collection::vec(number(), 0..3));
    prop_oneof![
        8 => new,
        16 => number().prop_map(|answer| json!({ "op": "answer", "answer": answer })),
        4 => number().prop_map(|answers| json!({ "op": "undo", "answers": answers })),
        2 => number().prop_map(|seat| json!({ "op": "view", "seat": seat })),
        2 => (number(), number()).prop_map(|(seat, start)| json!({ "op": "log", "seat": seat, "start": start })),
        2 => Just(json!({ "op": "hint" })),
        1 => file().prop_map(|file| json!({ "op": "save", "file": file })),
        1 => (file(), seats).prop_map(|(file, seats)| json!({ "op": "load", "file": file, "seats": seats })),
    ]
}

#[test]
fn any_requests_get_replies_that_fit_the_schema_and_only_an_accepted_move_changes_the_game() {
    let folder = duel();
    let fits_reply = validator(&folder, "serve-reply");
    let client = RefCell::new(Client::start(&folder, "serve duel"));
    let accepted = RefCell::new(BTreeSet::new());
    let config = Config {
        cases: 1500,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&any_request(), |request| {
        let mut client = client.borrow_mut();
        let before = client.send(json!({ "op": "state" }));
        let reply = client.send(request.clone());
        prop_assert_eq!(fits_reply(&reply), Ok(()));
        prop_assert_eq!(
            &client.send(json!({ "op": "state" })),
            if reply["type"] == "state" { &reply } else { &before }
        );
        // In this mode nobody is shown the hand or the role of a living opponent.
        for player in reply["view"]["players"].as_array().into_iter().flatten() {
            let is_hidden = player["role"].is_null() && player["hand"] == json!([]);
            prop_assert_eq!(is_hidden, player["seat"] != reply["view"]["seat"]);
        }
        accepted.borrow_mut().extend((reply["type"] != "error").then(|| request["op"].to_string()));
        Ok(())
    });
    assert_eq!(outcome.map_err(|error| error.to_string()), Ok(()));
    assert_eq!(accepted.borrow().len(), 8, "{accepted:?}");
    assert_eq!(folder.read("duel/duel.sgs"), super::DUEL.as_bytes());
}
