//! `sgs test --suggest`, `sgs diff` and `sgs show --interactions`.

use serde_json::{Value, json};

use crate::Folder;

const VOLLEY: &str = "// The author's own.
skill 连射 { action once per phase { pick foe: other; cost discard(self, 1 hand); damage(self, foe, 1) } } // Mine too.

// About the mark.
mark 势
skill 蓄势 { at start_phase(self) if self.势 >= 5 { draw(self, 2) } }";

fn text(folder: &Folder, path: &str) -> String {
    String::from_utf8(folder.read(path)).unwrap()
}

fn each<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item[field].as_str().unwrap()).collect()
}

#[test]
fn accepted_suggestions_pass_and_notice_a_limit_and_a_threshold_and_a_second_run_adds_nothing() {
    let original = VOLLEY.replace('\n', "\r\n");
    let folder = Folder::with(&[("a.sgs", &original)]);
    let report = folder.json("test a.sgs --suggest --accept --coverage", 0);
    let (suggested, added) = (each(&report["suggestions"]["scenarios"], "scenario"), text(&folder, "a.sgs"));
    assert_eq!(report["passed"], suggested.len());
    assert_eq!(json!([report["coverage"]["branches"], report["coverage"]["branches_hit"]]), json!([2, 2]));
    // Taking them out again leaves every byte as it was, but that the last line now has an end.
    let without = |rest: String, test: &&str| rest.replacen(&format!("\n{test}").replace('\n', "\r\n"), "", 1);
    assert_eq!(suggested.iter().fold(added.clone(), without), original + "\r\n");
    assert!(added.find("甲 cannot invoke 连射").unwrap() < added.find("// About the mark.").unwrap(), "{added}");

    assert_eq!(folder.json("test a.sgs --suggest --accept", 0)["suggestions"]["scenarios"], json!([]));
    assert_eq!(text(&folder, "a.sgs"), added);
    for (right, wrong) in [("once per phase", "2 times per phase"), (">= 5", ">= 4"), (">= 5", "> 5")] {
        folder.write("a.sgs", added.replace(right, wrong));
        assert_ne!(folder.json("test a.sgs", 1)["failed"], 0, "{wrong}");
    }
}

#[test]
fn a_suggestion_has_the_keywords_of_its_file_and_is_written_only_when_accepted() {
    let source =
        "技能 夜读 { 结束阶段开始时(自己) 可以 { 摸牌(自己, 2) } }\n技能 闲置 { 出牌阶段限一次 { 摸牌(自己, 1) } }\n";
    let folder = Folder::with(&[("a.sgs", source)]);
    let found = folder.json("test a.sgs --suggest --filter 夜读", 0)["suggestions"].clone();
    assert!(each(&found["scenarios"], "skill").iter().all(|skill| *skill == "夜读"), "{found}");
    let first = each(&found["scenarios"], "scenario")[0];
    assert!(first.starts_with("测试 \"夜读令甲摸2张牌") && first.contains("甲 发动 夜读"), "{first}");
    assert_eq!((found["added"].as_bool(), text(&folder, "a.sgs").as_str()), (Some(false), source));
    assert_eq!(folder.refusal("test --suggest --accept", 2)["code"], "usage::accept");
}

#[test]
fn a_diff_shows_a_moved_threshold_and_a_new_general_and_nothing_of_a_rewrite() {
    let old = format!("{VOLLEY}\ngeneral 射手 {{ kingdom 蜀  hp 4  male  skills 连射 }}\n");
    let rewritten = "cost discard(self, 1 hand); pick rival: other; damage(self, rival, 2 - 1)";
    let new = old.replace("pick foe: other; cost discard(self, 1 hand); damage(self, foe, 1)", rewritten);
    let new = new.replace(">= 5", "> 5").replace("hp 4", "hp 3") + "general 新人 { kingdom 吴  hp 4  male }\n";
    let folder = Folder::with(&[("old.sgs", &old), ("new.sgs", &new)]);
    let report = folder.json("diff old.sgs new.sgs", 0);
    assert_eq!(each(&report["generals"], "change"), ["changed", "added"]);
    assert_eq!(report["generals"][0]["fields"], json!([{"field": "hp", "old": "4", "new": "3"}]));
    assert_eq!(each(&report["searched"], "skill"), ["连射", "蓄势"]);
    assert_eq!(each(&report["behaviour"], "skill"), ["蓄势"]);
    let scenario = each(&report["behaviour"], "scenario")[0];
    assert!(scenario.contains("mark 势 5"), "{scenario}");
    folder.write("case.sgs", scenario);
    assert_eq!(folder.json("test case.sgs --with new.sgs", 0)["passed"], 1);
    assert_eq!(folder.json("test case.sgs --with old.sgs", 1)["failed"], 1);
}

#[test]
fn a_diff_shows_a_new_companion() {
    let old = "general 射手 { kingdom 蜀  hp 4  male }\n";
    let folder = Folder::with(&[("old.sgs", old), ("new.sgs", &old.replace("male", "male  companions 关羽"))]);
    let report = folder.json("diff old.sgs new.sgs", 0);
    assert_eq!(each(&report["generals"][0]["fields"], "field"), ["companions"]);
}

#[test]
fn interactions_name_what_changes_or_interrupts_a_judgement_and_not_what_has_no_bearing() {
    let source = "general 卜者 { kingdom 群  hp 3  male  skills 问卦 }
skill 问卦 { action once per phase { if judge(self) is ♠ { draw(self, 2) } } }\n";
    let folder = Folder::with(&[("a.sgs", source)]);
    let report = folder.json("show 卜者 a.sgs --interactions", 0);
    let all = report["interactions"].as_array().unwrap();
    let with = |name: &str| all.iter().find(|found| found["with"] == name);
    let effects = ["鬼才", "天妒", "马术", "英姿"].map(|name| with(name).and_then(|found| found["effect"].as_str()));
    assert_eq!(effects, [Some("changes"), Some("interrupts"), None, None]);
    folder.write("case.sgs", with("鬼才").unwrap()["scenario"].as_str().unwrap());
    assert_eq!(folder.json("test case.sgs --with a.sgs", 0)["passed"], 1);
}
