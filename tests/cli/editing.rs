//! `sgs lsp`, over its pipes.

#![cfg(unix)]

mod capabilities;
mod client;
mod neovim;

use std::process::Command;

use serde_json::{Value, json};

use crate::{Folder, SKILL};
use client::{Client, position_after, uri};

fn manifest(name: &str, needs: &str) -> String {
    format!("name = \"{name}\"\nversion = \"0.1.0\"\nedition = 2026\n\n[dependencies]\n{needs} = {{}}\n")
}

impl Folder {
    fn uri(&self, path: &str) -> String {
        uri(&self.0.path().join(path))
    }

    fn unready_server(&self) -> Client {
        Client::start(
            Command::new(env!("CARGO_BIN_EXE_sgs"))
                .env("LC_ALL", "C")
                .env("XDG_CACHE_HOME", self.0.path().join(".cache")),
        )
    }

    fn server(&self) -> Client {
        self.server_for(json!({ "textDocument": { "codeAction": { "codeActionLiteralSupport": {} } } }))
    }

    fn server_for(&self, capabilities: Value) -> Client {
        let mut client = self.unready_server();
        client.request("initialize", json!({ "capabilities": capabilities }));
        client.notify("initialized", json!({}));
        client
    }
}

fn codes(diagnostics: &[Value]) -> Vec<&str> {
    diagnostics.iter().map(|diagnostic| diagnostic["code"].as_str().unwrap()).collect()
}

/// As an editor that counts in UTF-16 would.
fn apply(text: &str, edits: &Value) -> String {
    let mut units: Vec<u16> = text.encode_utf16().collect();
    let offset = |position: &Value| {
        let lines = text.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize);
        lines.flat_map(str::encode_utf16).count() + position["character"].as_u64().unwrap() as usize
    };
    for edit in edits.as_array().unwrap().iter().rev() {
        units.splice(
            offset(&edit["range"]["start"])..offset(&edit["range"]["end"]),
            edit["newText"].as_str().unwrap().encode_utf16(),
        );
    }
    String::from_utf16(&units).unwrap()
}

#[test]
fn positions_are_right_in_chinese_text_with_windows_line_endings() {
    let text = "// 注\r\n技能 𠮷祥 { 出牌阶段限一次 { 摸排（自己，1） } }\r\n";
    let folder = Folder::with(&[("我的 扩展/将.sgs", text)]);
    let (mut client, file) = (folder.server(), folder.uri("我的 扩展/将.sgs"));
    client.open(&file, text);
    let range = json!({ "start": { "line": 1, "character": 19 }, "end": { "line": 1, "character": 21 } });
    assert_eq!(client.diagnostics(&file, Some(0))[0]["range"], range);

    let fixes = client.ask("codeAction", &file, json!({ "range": range, "context": { "diagnostics": [] } }));
    let mended = apply(text, &fixes[0]["edit"]["changes"][&file]);
    assert_eq!(mended, text.replace("摸排", "摸牌"));
    let change = json!({ "textDocument": { "uri": file, "version": 1 }, "contentChanges": [{ "range": range, "text": "摸牌" }] });
    client.notify("textDocument/didChange", change);
    assert_eq!(client.diagnostics(&file, Some(1)), [Value::Null; 0]);

    let position = json!({ "position": position_after(text, "摸") });
    assert_eq!(client.ask("hover", &file, position.clone())["range"], range);
    let item = client.ask("completion", &file, position)["items"][0]["textEdit"].take();
    assert_eq!((&item["range"]["start"], &item["newText"]), (&range["start"], &json!("摸牌")));
    // Five numbers to a token: lines down, columns on, length, type and modifiers.
    let colours = client.ask("semanticTokens/full", &file, json!({}))["data"].take();
    let places: Vec<&[Value]> = colours.as_array().unwrap().chunks(5).map(|token| &token[..3]).take(5).collect();
    assert_eq!(json!(places), json!([[0, 0, 4], [1, 0, 2], [0, 3, 3], [0, 6, 7], [0, 10, 2]]));

    let formatted = apply(&mended, &client.ask("formatting", &file, json!({})));
    folder.write("我的 扩展/将.sgs", &mended);
    folder.run("fmt .");
    assert!(formatted != mended && formatted.as_bytes() == folder.read("我的 扩展/将.sgs"), "{formatted}");
    assert!(client.finish());
}

#[test]
fn the_client_chooses_the_language_and_what_columns_count() {
    let mut client = Folder::with(&[]).unready_server();
    let offer =
        json!({ "locale": "zh-CN", "capabilities": { "general": { "positionEncodings": ["utf-7", "utf-8"] } } });
    assert_eq!(client.request("initialize", offer)["result"]["capabilities"]["positionEncoding"], "utf-8");
    client.open("untitled:1", "fn 一() = 无胜");
    let diagnostic = client.diagnostics("untitled:1", Some(0)).remove(0);
    assert_eq!(diagnostic["range"]["start"]["character"], 11);
    assert_eq!(diagnostic["message"], "找不到名字 `无胜`\n你是不是想写 `武圣`？");
}

#[test]
fn works_across_the_packs_on_disk_and_into_the_shipped_ones() {
    let user = "general 学者 { kingdom 吴  hp 3  male  skills 夜读, 英姿 }\n";
    let folder = Folder::with(&[
        ("甲/pack.toml", &manifest("base", "standard")),
        ("甲/a.sgs", SKILL),
        ("乙/pack.toml", &manifest("user", "base")),
        ("乙/b.sgs", user),
    ]);
    let (mut client, a, b) = (folder.server(), folder.uri("甲/a.sgs"), folder.uri("乙/b.sgs"));
    client.open(&a, SKILL);
    let rename = json!({ "position": position_after(SKILL, "skill 夜"), "newName": "挑灯" });
    let changes = client.ask("rename", &a, rename)["changes"].take();
    assert_eq!(apply(user, &changes[&b]), user.replace("夜读", "挑灯"));
    assert_eq!(apply(SKILL, &changes[&a]), SKILL.replace(" 夜读", " 挑灯"));

    client.open(&b, user);
    assert_eq!(client.ask("definition", &b, json!({ "position": position_after(user, "夜") }))["uri"], a);
    let shipped = client.ask("definition", &b, json!({ "position": position_after(user, "英") }));
    let copy = shipped["uri"].as_str().unwrap();
    let text = std::fs::read_to_string(copy.strip_prefix("file://").unwrap()).unwrap();
    assert_eq!(shipped["range"]["end"], position_after(&text, "skill 英姿"));
    client.open(copy, &text);
    let places = client.ask("references", copy, json!({ "position": shipped["range"]["end"] }));
    assert_eq!(places[0]["uri"], b);

    // The edit is not saved, and is in another pack.
    client.change(&a, 1, &SKILL.replace("夜读", "挑灯"));
    let is_told = |message: &Value| message["params"]["uri"] == b && message["params"]["diagnostics"] != json!([]);
    assert_eq!(client.wait_for(is_told)["params"]["diagnostics"][0]["code"], "name::unknown");
    client.notify("textDocument/didClose", json!({ "textDocument": { "uri": a } }));
    assert_eq!(client.diagnostics(&b, Some(0)), [Value::Null; 0]);
}

#[test]
fn a_rename_reaches_hints_and_snapshots_and_no_longer_name() {
    let source = "skill 夜 { at end_phase(self) { draw(self, 1) } }\nskill 夜读 { at end_phase(self) { draw(self, 1) } }\n\
        test \"t\" {\n seat 甲 { skills 夜 }\n seat 乙 { skills 夜读 }\n 甲 ends play\n 乙 ends play\n expect true\n}\n";
    let hints = |name: &str| {
        manifest("mine", "standard") + &format!("[hints.skills]\n\"夜读\" = 1\n\"{name}\" = 2\n\"制衡\" = 1\n")
    };
    let folder = Folder::with(&[("pack.toml", &hints("夜")), ("a.sgs", source)]);
    assert_eq!(folder.json("test --accept", 0)["accepted"], 1);
    let (mut client, file) = (folder.server(), folder.uri("a.sgs"));
    client.open(&file, source);
    let rename = json!({ "position": position_after(source, "skill 夜"), "newName": "挑灯" });
    let changes = client.ask("rename", &file, rename)["changes"].take();
    for path in ["a.sgs", "a.snap", "pack.toml"] {
        folder.write(path, apply(&String::from_utf8(folder.read(path)).unwrap(), &changes[folder.uri(path)]));
    }
    assert_eq!(folder.read("pack.toml"), hints("挑灯").as_bytes());
    let saved = String::from_utf8(folder.read("a.snap")).unwrap();
    assert!(saved.contains("挑灯") && saved.contains("夜读"), "{saved}");
    assert_eq!(folder.json("test", 0)["passed"], 1);
}

#[test]
fn a_folder_of_tests_is_read_with_the_file_that_it_is_named_after() {
    let test = "test \"u\" {\n seat 甲 { skills 夜读 }\n seat 乙\n expect true\n}\n";
    let folder = Folder::with(&[("mine.sgs", SKILL), ("mine.sgs.tests/saved.sgs", test)]);
    let (mut client, unsaved) = (folder.server(), folder.uri("mine.sgs.tests/new/unsaved.sgs"));
    client.open(&unsaved, test);
    assert_eq!(client.diagnostics(&unsaved, Some(0)), [Value::Null; 0]);
    let places = client.ask("references", &unsaved, json!({ "position": position_after(test, "夜") }));
    for path in ["mine.sgs", "mine.sgs.tests/saved.sgs", "mine.sgs.tests/new/unsaved.sgs"] {
        assert!(places.as_array().unwrap().iter().any(|place| place["uri"] == folder.uri(path)), "{path}: {places}");
    }
}

#[test]
fn tells_of_files_that_are_not_open_and_follows_changes_on_disk() {
    let folder = Folder::with(&[("pack.toml", &manifest("mine", "standrd")), ("a.sgs", SKILL)]);
    folder.write("b.sgs", encoding_rs::GB18030.encode("fn 一() = 无胜").0);
    let (mut client, changed) = (folder.server(), json!({ "changes": [] }));
    client.open(&folder.uri("a.sgs"), SKILL);
    assert_eq!(codes(&client.diagnostics(&folder.uri("pack.toml"), None)), ["pack::missing"]);
    folder.write("pack.toml", manifest("mine", "standard"));
    client.notify("workspace/didChangeWatchedFiles", changed.clone());
    assert_eq!(codes(&client.diagnostics(&folder.uri("b.sgs"), None)), ["name::unknown"]);
    assert_eq!(codes(&client.diagnostics(&folder.uri("pack.toml"), None)), [""; 0]);

    folder.write("b.sgs", [0xFF, 0x00]);
    client.notify("workspace/didChangeWatchedFiles", changed);
    let complaint = client.wait_for(|message| message["method"] == "window/showMessage");
    assert!(complaint["params"]["message"].as_str().unwrap().contains("b.sgs is "), "{complaint}");
    assert_eq!(client.ask("documentSymbol", &folder.uri("a.sgs"), json!({}))[1]["name"], "夜读");
}

#[test]
fn a_bad_message_gets_an_error_and_the_server_goes_on() {
    let mut client = Folder::with(&[]).unready_server();
    assert_eq!(client.request("textDocument/hover", json!({}))["error"]["code"], -32002);
    assert!(client.request("initialize", json!(7))["result"].is_object());
    let deep = "[".repeat(200_000);
    for (body, code) in [
        (&b"{"[..], -32700),
        (b"", -32700),
        (b"\"\xFF\"", -32700),
        (deep.as_bytes(), -32700),
        (b"[]", -32600),
        (br#"{"id": [], "method": "shutdown"}"#, -32600),
        (br#"{"id": 0, "method": "nothing"}"#, -32601),
        (br#"{"id": 0, "method": "initialize"}"#, -32600),
        (br#"{"id": 0, "method": "textDocument/rename", "params": 3}"#, -32602),
        (br#"{"id": 0, "method": "textDocument/formatting", "params": {"textDocument": {"uri": "file:///none.sgs"}}}"#, -32602),
    ] {
        client.send_body(body);
        assert_eq!(client.wait_for(|message| message["error"].is_object())["error"]["code"], code);
    }
    client.send_bytes(b"noise\r\n\r\nContent-Length: many\r\n\r\n");
    client.notify("textDocument/didOpen", json!({ "textDocument": 1 }));
    client.change("untitled:never-opened", 1, "x");
    client.open("untitled:brackets", &deep);
    assert_eq!(codes(&client.diagnostics("untitled:brackets", Some(0))), ["syntax::too_deep"]);
    assert!(
        client
            .ask("completion", "untitled:brackets", json!({ "position": { "line": 0, "character": 100_000 } }))
            .is_object()
    );

    client.open("untitled:1", SKILL);
    assert_eq!(
        client.ask("hover", "untitled:1", json!({ "position": { "line": u32::MAX, "character": u32::MAX } })),
        Value::Null
    );
    assert_eq!(client.ask("documentSymbol", "untitled:1", json!({}))[0]["name"], "文士");
    assert!(client.finish());
}

#[test]
fn ends_when_the_editor_goes_away() {
    assert_eq!(Folder::with(&[]).run("lsp").status, 1);
}

#[test]
fn ends_with_the_process_that_it_was_told_of() {
    let mut editor = Command::new("cat").stdin(std::process::Stdio::piped()).spawn().unwrap();
    let mut client = Folder::with(&[]).unready_server();
    client.request("initialize", json!({ "processId": editor.id(), "capabilities": {} }));
    editor.wait().unwrap();
    assert_eq!(client.wait_for_end(), Some(1));
}
