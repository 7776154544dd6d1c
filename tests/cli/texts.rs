//! Text against behaviour in `check` and `show`, and `text gen`.

use serde_json::json;

use crate::Folder;

const DRIFTED: &str =
    "skill 赏月 {\n    text \"结束阶段，你可以摸两张牌。\"\n    may at end_phase(self) { draw(self, 1) }\n}\n";
const UNWORDED: &str = "skill 赏月 {\n    may at end_phase(self) { draw(self, 2) }\n}\n\
    skill 自苦 {\n    action { debate(self, players) }\n}\n";

#[test]
fn a_conflict_fails_the_check_and_shows_both_places() {
    let folder = Folder::with(&[("a.sgs", DRIFTED)]);
    let found = &folder.json("check a.sgs", 1)["diagnostics"][0];
    assert_eq!(
        [&found["code"], &found["line"], &found["column"]],
        [&json!("text::mismatch::amount"), &json!(2), &json!(20)]
    );
    let shown = folder.run("check a.sgs").err;
    assert!(shown.contains("摸两张牌") && shown.contains("draw(self, 1)"), "{shown}");
    assert_eq!(folder.json("show 赏月 a.sgs", 0)[0]["review"]["verdict"], "conflicts");
}

#[test]
fn a_conflict_can_be_allowed_for_a_skill_or_a_pack() {
    let allowed = DRIFTED.replace("    may", "    allow mismatch\n    may");
    let manifest = "name = \"mine\"\n[text]\nallow = [\"mismatch\"]\n";
    let folder = Folder::with(&[("a.sgs", &allowed), ("mine/pack.toml", manifest), ("mine/a.sgs", DRIFTED)]);
    for path in ["a.sgs", "mine"] {
        assert_eq!(folder.json(&format!("check {path}"), 0)["diagnostics"], json!([]));
    }
}

#[test]
fn show_lists_what_was_not_understood_even_from_a_bundle() {
    let folder = Folder::with(&[("a.sgs", &DRIFTED.replace("你可以摸两张", "若月色皎洁，你可以摸一张"))]);
    folder.json("build a.sgs -o a.sgsb", 0);
    let review = &folder.json("show 赏月 a.sgsb", 0)[0]["review"];
    assert_eq!(
        [&review["verdict"], &review["unchecked_phrases"]],
        [&json!("partly unchecked"), &json!(["若月色皎洁"])]
    );
}

#[test]
fn text_is_generated_in_either_language_or_said_to_be_too_intricate() {
    let folder = Folder::with(&[("a.sgs", UNWORDED)]);
    let texts = folder.json("text gen a.sgs", 0);
    assert_eq!([&texts[0]["text"], &texts[1]["complete"]], [&json!("结束阶段，你可以摸两张牌。"), &json!(false)]);
    assert!(texts[1]["text"].as_str().unwrap().contains("a.sgs:5"));
    assert_eq!(folder.json("text gen a.sgs --lang en", 0)[0]["text"], "In your end phase, you may draw 2 cards.");
    let listed = folder.json("list skills a.sgs", 0);
    assert_eq!([&listed[0]["text"], &listed[1]["text"]], [&texts[0]["text"], &json!(null)]);
}

#[test]
fn a_phrase_accepts_only_the_conflicts_that_point_at_it() {
    let found = |allow: &str| -> Vec<(String, u64)> {
        let source = format!(
            "skill 赏月 {{\n    text \"结束阶段，你可以摸两张牌。当你受到伤害后，你可以回复2点体力。\"\n    {allow}\n    \
             may at end_phase(self) {{ draw(self, 1) }}\n    may after damaged(self) {{ recover(self, 1) }}\n}}\n"
        );
        let out = Folder::with(&[("a.sgs", &source)]).run("check a.sgs --format json").out;
        let report: serde_json::Value = serde_json::from_str(&out).unwrap();
        let brief =
            |found: &serde_json::Value| (found["code"].as_str().unwrap().into(), found["line"].as_u64().unwrap());
        report["diagnostics"].as_array().unwrap().iter().map(brief).collect()
    };
    let (conflict, idle) = (("text::mismatch::amount".to_string(), 2), ("text::idle_allowance".to_string(), 3));
    assert_eq!(found("allow mismatch \"摸两张牌\""), std::slice::from_ref(&conflict));
    assert_eq!(found("忽略 W5, mismatch “摸兩張牌”, \"回复2点体力\""), []);
    assert_eq!(found("allow mismatch \"摸两张牌\"; allow mismatch \"回复2点体力\""), []);
    for phrase in ["三张", "结束阶段", ""] {
        assert_eq!(found(&format!("allow mismatch \"{phrase}\"")), [conflict.clone(), conflict.clone(), idle.clone()]);
    }
    assert_eq!(found("allow W5 \"摸两张牌\""), [("syntax::unexpected".to_string(), 3)]);
}

#[test]
fn check_counts_the_texts_that_it_only_partly_checked() {
    let folder = Folder::with(&[("a.sgs", &DRIFTED.replace("你可以摸两张", "若月色皎洁，你可以摸一张"))]);
    assert_eq!(
        folder.json("check a.sgs --deny-warnings", 0),
        json!({ "diagnostics": [], "partly_checked": 1, "partly_checked_names": ["赏月"] })
    );
    assert_eq!(
        folder.run("check a.sgs").out,
        "checked 1 file: 0 errors, 0 warnings; 1 text only partly checked\n\
         `sgs show NAME` tells what was not compared in: 赏月\n"
    );
    assert!(folder.run("check a.sgs --lang zh").out.contains("0 个警告；1 段描述只核对了一部分\n"));
    folder.write("a.sgs", DRIFTED.replace("两张", "一张"));
    assert_eq!(folder.json("check a.sgs", 0), json!({ "diagnostics": [], "partly_checked": 0 }));
}
