//! The studio's jobs, on the starter pack. A line is a job's name and its request.
//!
//! A studio is kept from one input to the next, since it loads every shipped pack.

use std::cell::RefCell;
use std::collections::BTreeMap;

use serde_json::{Value, json};
use sgs_diagnostic::{FileId, Lang};
use sgs_dsl::Tests;
use sgs_project::starter::Starter;
use sgs_studio::{JobTable, Listener, Studio};

use super::fixtures::{as_seeds, card_texts};
use super::{Input, Target};

struct Page {
    jobs: JobTable,
    studio: Studio,
    starter: BTreeMap<String, String>,
    /// Since it last had the starter pack.
    written: Vec<String>,
}

impl Page {
    fn new() -> Self {
        let Starter { source, snapshot, manifest, .. } = Starter::new("试作", Lang::Zh).unwrap();
        let starter = BTreeMap::from([source, snapshot, manifest].map(|file| (file.path, file.text)));
        let (studio, written) = (Studio::new(Lang::Zh, Listener(|_| {})), starter.keys().cloned().collect());
        let mut jobs = JobTable::default();
        sgs_studio::all_jobs(&mut jobs);
        Self { jobs, studio, starter, written }
    }

    fn restart(&mut self) {
        for path in self.written.drain(..) {
            self.studio.write(&path, self.starter.get(&path).cloned().map(String::into_bytes));
        }
    }

    /// Absent for a request that the page could not have sent.
    fn ask(&mut self, job: &str, request: &str) -> Option<Value> {
        Some(serde_json::from_str(&self.jobs.run(&mut self.studio, job, request).ok()?).expect("a reply is JSON"))
    }
}

pub const FORM: Target = Target { name: "form", input: Input::Text(fill_in), seeds: edits };

fn edits() -> Vec<Vec<u8>> {
    let valued = |name: &str, value: Value| json!({ "do": name, "value": value });
    let labels = ["nameGeneral", "title", "id", "designer", "artist", "art", "nameSkill"];
    let plain =
        ["addGeneral", "duplicateGeneral", "deleteGeneral", "addSkill", "reuseSkill", "removeSkill", "forkSkill"];
    let mut all = Vec::from(labels.map(|name| valued(name, json!("文士"))));
    all.extend(plain.map(|name| json!({ "do": name })));
    all.extend([
        valued("kingdoms", json!(["蜀", "汉"])),
        valued("health", json!([3, 4])),
        valued("armour", json!(1)),
        valued("female", json!(true)),
        valued("companions", json!(["standard::刘备"])),
        json!({ "do": "moveSkill", "by": 1 }),
    ]);
    for text in card_texts().into_iter().step_by(100) {
        all.push(json!({ "do": "text", "value": text, "keeps_code": false }));
        all.push(json!({ "do": "paste", "text": format!("文士 魏 3体力 男\n急智：{text}") }));
    }
    as_seeds(all.iter().map(|edit| format!("{}\n", json!({ "general": "魏卒", "skill": "回击", "edit": edit }))))
}

/// Each line is an edit. Whatever is typed in the form, the source that it writes parses.
fn fill_in(input: &str) {
    thread_local!(static PAGE: RefCell<Page> = RefCell::new(Page::new()));
    PAGE.with_borrow_mut(|page| {
        page.restart();
        for edit in input.lines().take(3) {
            let Some(outcome) = page.ask("edit_form", edit) else { continue };
            for (path, text) in outcome["reply"]["changes"].as_object().into_iter().flatten() {
                let text = text.as_str().unwrap();
                page.written.push(path.clone());
                page.studio.write(path, Some(text.into()));
                if path.ends_with(".sgs") {
                    assert_eq!(sgs_dsl::parse(FileId(0), text, Tests::Keep).diagnostics, [], "{text}");
                }
            }
        }
    });
}

pub const JOBS: Target = Target { name: "jobs", input: Input::Text(run_jobs), seeds: requests };

fn requests() -> Vec<Vec<u8>> {
    let card = |name: &str| json!({ "card": name, "suit": "spade", "rank": "7" });
    let seat = |general: &str| {
        json!({
            "general": general, "deputy": null, "hidden": [false, false], "hp": 2, "max_hp": 4, "armour": 0,
            "kingdom": null, "gender": null, "role": null, "lord": false, "dead": false, "chained": false,
            "face_down": false, "skills": [], "marks": {}, "hand": [card("standard::杀")], "equipped": [], "delayed": [],
            "piles": {}, "lines": [],
        })
    };
    let table = json!({
        "mode": null, "packs": [], "seats": [seat("魏卒"), seat("standard::刘备")], "deck": [card("standard::闪")],
        "under": "blanks", "discarded": [], "first": 0, "start": "play_phase", "lines": [],
    });
    let moves = json!([{ "answer": 0, "meaning": null }, { "happening": "damage({a}, {b}, 1)", "seats": [1, 0] }]);
    let (cursor, draft) = (json!({ "file": "武将.sgs", "at": 190 }), "test \"t\" {\nseat 甲: 魏卒\n}");
    let game = json!({
        "mode": "identity", "players": 2, "packs": [], "options": [], "wish": { "general": "魏卒" }, "watch": false,
        "bot": "random", "seed": 1,
    });
    let moving = [
        json!({ "do": "advance", "skip": true, "known": 0 }),
        json!({ "do": "answer", "answer": 0, "known": 2 }),
        json!({ "do": "undo" }),
        json!({ "do": "sit", "part": "reviewing", "seat": 1, "open": true }),
        json!({ "do": "seek", "answers": 1 }),
    ];
    let playing: String = moving.iter().map(|next| format!("play_move {next}\n")).collect();
    let alone = [
        ("library_search", json!({ "query": "受到伤害后 mopai", "limit": 3 })),
        ("search_definitions", json!({ "name": "回击" })),
        ("colour_sample", json!({ "text": draft })),
        ("describe_word", cursor.clone()),
        ("text_links", cursor.clone()),
        ("rename_symbol", json!({ "cursor": cursor, "name": "反击" })),
        ("explain_problem", json!({ "code": "run::endless" })),
        ("renamed_manifest", json!({ "name": "新作" })),
        (
            "change_look",
            json!({ "scope": "general", "name": "魏卒", "unset": ["y"], "set": { "x": 1, "figure": "a.png" } }),
        ),
        ("place_for_picture", json!({ "name": "魏卒", "mark": 1, "extension": "png" })),
        ("card_of_general", json!({ "general": "魏卒" })),
        ("starting_table", json!({ "general": "魏卒" })),
        ("lay_table", table.clone()),
        ("trial", json!({ "table": table, "moves": moves })),
        ("trial_checks", json!({ "table": table, "moves": moves })),
        ("trial_source", json!({ "table": table, "moves": moves, "name": "试", "skill": "回击", "checks": [] })),
        ("play_offers", json!({ "mode": "identity", "players": 5 })),
    ];
    let game = format!("play_start {game}\n{playing}play_hint {{}}\nplay_cut {{}}\n");
    as_seeds(alone.iter().map(|(job, request)| format!("{job} {request}\n")).chain([game]))
}

/// A job replies or refuses, and never blames sgs.
fn run_jobs(input: &str) {
    /// They take as long as they are told to.
    const LONG: [&str; 5] = ["balance", "fuzz", "suggest_scenarios", "mutate_scenarios", "\"search"];
    thread_local!(static PAGE: RefCell<Page> = RefCell::new(Page::new()));
    PAGE.with_borrow_mut(|page| {
        page.restart();
        for line in input.lines().filter(|line| !LONG.iter().any(|long| line.contains(long))) {
            let Some(outcome) = line.split_once(' ').and_then(|(job, request)| page.ask(job, request)) else {
                continue;
            };
            assert_ne!(outcome["refusal"]["code"], "run::invariant");
        }
    });
}
