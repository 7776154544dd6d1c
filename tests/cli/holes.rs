//! `todo "…"`: it is reported, and nothing that holds it runs.

use serde_json::{Value, json};

use crate::Folder;

const UNFINISHED: &str = include_str!("holes/unfinished.sgs");

fn codes(report: &Value) -> Vec<&str> {
    report["diagnostics"].as_array().unwrap().iter().map(|found| found["code"].as_str().unwrap()).collect()
}

#[test]
fn each_hole_earns_one_warning_and_nothing_else() {
    let folder = Folder::with(&[("a.sgs", UNFINISHED)]);
    let report = folder.json("check a.sgs", 0);
    assert_eq!(codes(&report), vec!["todo::unwritten"; UNFINISHED.matches("todo \"").count()]);
    assert_eq!(report["diagnostics"][0]["message"], "“与来源交换座次” is still to be written");
    assert_eq!(report["partly_checked_names"], json!(["半途"]));
    folder.json("check a.sgs --deny-warnings", 1);
}

#[test]
fn no_hole_runs_in_either_keyword_language_or_from_a_bundle() {
    let folder = Folder::with(&[("a.sgs", UNFINISHED)]);
    let passed = |line: &str| serde_json::from_str::<Value>(&folder.run(line).out).unwrap()["passed"].clone();
    assert_eq!(passed("test a.sgs --accept --format json"), 5);
    assert_eq!(folder.run("build a.sgs -o a.sgsb").status, 0);
    assert_eq!(passed("test a.sgsb --format json"), 5);
    folder.json("fmt a.sgs --keywords zh", 0);
    let chinese = String::from_utf8(folder.read("a.sgs")).unwrap();
    assert!(chinese.contains("待写 \"当月圆时\" { 摸牌(自己, 3) }") && chinese.contains("todo += 2"), "{chinese}");
    assert_eq!(passed("test a.sgs --format json"), 5);
    folder.json("fmt a.sgs --keywords en", 0);
    assert_eq!(folder.read("a.sgs"), UNFINISHED.as_bytes());
}

#[test]
fn why_names_the_hole() {
    let folder = Folder::with(&[("a.sgs", UNFINISHED)]);
    let why = folder.run("trace a.sgs --test trigger --why 半途").out;
    assert!(why.contains("still to be written: `todo \"与来源交换座次\"`"), "{why}");
}

#[test]
fn a_hole_is_an_error_where_there_is_no_clause_to_switch_off() {
    for source in [
        "proc 犒赏(who: player) { todo \"摸牌\" }",
        "fn 几张() -> int { todo \"X\" }",
        "event 宴饮(who: player) { todo \"摸牌\" }",
        "test \"t\" {\n seat 甲\n seat 乙\n do { todo \"摸牌\" }\n expect 甲.alive\n}",
    ] {
        assert_eq!(Folder::with(&[("a.sgs", source)]).refusal("check a.sgs", 1)["code"], "todo::misplaced", "{source}");
    }
}

#[test]
fn a_hole_hides_no_conflict_in_another_sentence() {
    let folder = Folder::with(&[("a.sgs", &UNFINISHED.replacen("gain_armour(self, 1)", "gain_armour(self, 2)", 1))]);
    let out = folder.run("check a.sgs --format json").out;
    assert!(codes(&serde_json::from_str(&out).unwrap()).contains(&"text::mismatch::amount"), "{out}");
}
