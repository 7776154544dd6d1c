//! The shipped standalone pack: it is the roster when asked for, and otherwise gives way.

use serde_json::{Value, json};

use crate::{Folder, SKILL};

fn roster(report: &Value) -> Vec<&str> {
    report["roster"].as_array().unwrap().iter().map(|standing| standing["name"].as_str().unwrap()).collect()
}

#[test]
fn one_flag_measures_your_generals_against_its_roster_alone() {
    let second = "general 武士 { kingdom 晋  hp 4  male }\n";
    let folder = Folder::with(&[("a.sgs", &format!("{SKILL}{second}"))]);
    for (flags, yours) in [("", &["文士", "武士"][..]), (" --general 文士", &["文士"])] {
        let report = folder.json(&format!("sim a.sgs --packs breakthrough --games 30 --bot random{flags}"), 0);
        let mut others: Vec<&str> = roster(&report).into_iter().filter(|name| !name.starts_with('界')).collect();
        others.sort_unstable();
        assert_eq!((&others[..], roster(&report).len()), (yours, 25 + yours.len()));
        assert_eq!(report["generals_from"][0], "breakthrough");
    }
    let heading = "with standard, ex, maneuver, breakthrough, dealing only the generals of breakthrough\n";
    assert!(folder.run("sim --packs breakthrough --games 1").out.contains(heading));
}

#[test]
fn it_is_not_played_with_unasked_even_by_a_file_that_uses_its_names() {
    let folder = Folder::with(&[("a.sgs", &SKILL.replace('蜀', "晋"))]);
    let report = folder.json("sim a.sgs --games 30 --bot random", 0);
    assert!(!report["packs"].as_array().unwrap().contains(&json!("breakthrough")));
    assert!(roster(&report).iter().all(|name| !name.starts_with('界')) && report["generals_from"].is_null());
}

#[test]
fn a_test_that_names_nothing_of_it_has_nothing_of_it_in_play() {
    let tests = "test \"old\" { seat 甲; expect kingdoms.count == 5 and slots.count == 4 and card_names.count == 44 }
        test \"new\" { seat 甲: 界曹操; expect kingdoms.count == 6 and slots.count == 5 and card_names.count == 45 }";
    let output = Folder::with(&[("a.sgs", tests)]).run("test a.sgs");
    assert!(output.out.contains("2 passed, 0 failed"), "{}{}", output.out, output.err);
}

#[test]
fn a_name_on_the_command_line_means_its_own_only_as_a_last_resort() {
    let folder = Folder::with(&[("a.sgs", &SKILL.replace("文士", "界曹操"))]);
    let packs = |line: &str| {
        let shown = folder.json(&format!("show {line}"), 0);
        shown.as_array().unwrap().iter().map(|thing| thing["pack"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(packs("奸雄"), ["standard"]);
    assert_eq!(packs("breakthrough::奸雄"), ["breakthrough"]);
    assert_eq!(packs("界曹操"), ["breakthrough"]);
    assert_eq!(packs("界曹操 a.sgs"), ["local"]);
    let report = folder.json("sim a.sgs --packs breakthrough --general 界曹操 --games 2 --bot random", 0);
    assert_eq!(
        (&report["general"]["name"], &report["general"]["skills"][0]["name"]),
        (&json!("界曹操"), &json!("夜读"))
    );
}

#[test]
fn a_pack_of_yours_of_that_name_is_an_ordinary_pack() {
    let manifest = |name: &str| format!("name = \"{name}\"\n[dependencies]\nstandard = {{}}\n");
    let folder = Folder::with(&[
        ("both/a/pack.toml", &manifest("breakthrough")),
        ("both/a/a.sgs", SKILL),
        ("both/b/pack.toml", &manifest("other")),
        ("both/b/b.sgs", "general 武士 { kingdom 魏  hp 4  male }"),
    ]);
    assert_eq!(folder.json("sim both --games 1", 0)["packs"], json!(["standard", "breakthrough", "ex", "other"]));
}

#[test]
fn a_game_to_itself_is_played_only_in_its_own_mode() {
    let folder = Folder::with(&[]);
    for flags in ["--packs hegemony", "--general 邹氏"] {
        assert_eq!(folder.refusal(&format!("sim --games 1 {flags}"), 2)["help"], "Write `--mode hegemony`.");
    }
    assert!(!folder.json("sim --packs all --games 1", 0)["packs"].as_array().unwrap().contains(&json!("hegemony")));
}

#[test]
fn a_general_of_yours_is_measured_across_its_partners() {
    let folder = Folder::with(&[("a.sgs", SKILL)]);
    let report = folder.json("sim a.sgs --mode hegemony --players 4 --general 文士 --games 20 --bot random", 0);
    let partners = report["general"]["partners"].as_array().unwrap();
    assert_eq!(partners.iter().map(|partner| partner["games"].as_u64().unwrap()).sum::<u64>(), 20);
    assert!(partners.len() > 3 && roster(&report).iter().all(|name| !name.contains("::")));
    let skills = report["general"]["skills"].as_array().unwrap();
    assert_eq!(skills.iter().map(|skill| &skill["name"]).collect::<Vec<_>>(), ["夜读"]);
}
