//! `sgs trace --why`.

use serde_json::json;

use crate::Folder;

const FAILING: &str = r#"skill 回击 {
    may after damaged(self) if source exists and self.hp < 3 { damage(self, source, 1) }
}

test "hits back" {
    seat 甲 { hand 杀[♠7] }
    seat 乙 { skills 回击 }
    甲 uses 杀 on 乙
    乙 invokes 回击
}
"#;

const LINE: &str = "may after damaged(self) if source exists and self.hp < 3 { damage(self, source, 1) }";

#[test]
fn the_reason_stands_in_the_trace_of_a_failing_test() {
    let folder = Folder::with(&[("a.sgs", FAILING)]);
    let output = folder.run("trace a.sgs --test hits --why 回击");
    let expected = format!(
        "甲 uses 杀[♠7] on 乙\n  乙 takes 1 damage from 甲 (4 -> 3)\n    \
        × 回击, after damaged(乙): `self.hp < 3` is false (self.hp = 3)\n      a.sgs:2 │ {LINE}\n"
    );
    assert_eq!((output.status, output.out), (1, expected));
    assert!(output.err.contains("乙 invokes 回击"), "{}", output.err);

    let expected = json!([{
        "verdict": "condition", "moment": "after damaged(乙)", "message": "`self.hp < 3` 不成立（self.hp = 3）",
        "after_line": 2, "source": { "file": "a.sgs", "line": 2, "column": 50, "text": LINE }, "causes": [],
    }]);
    let report = folder.json("trace a.sgs --test hits --why local::回击 --lang zh", 1);
    assert_eq!((&report["findings"], &report["failure"]["line"]), (&expected, &json!(9)));
}

#[test]
fn a_name_that_cannot_fire_is_refused() {
    let folder = Folder::with(&[("a.sgs", FAILING)]);
    let misspelt = folder.refusal("trace a.sgs --test hits --why 回机", 2);
    assert_eq!((&misspelt["code"], &misspelt["help"]), (&json!("usage::unknown_name"), &json!("Did you mean `回击`?")));
    assert_eq!(folder.refusal("trace a.sgs --test hits --why 闪", 2)["code"], "usage::no_clauses");
}

#[test]
fn an_author_who_writes_chinese_keywords_is_answered_in_them() {
    let folder = Folder::with(&[("a.sgs", FAILING)]);
    assert_eq!(folder.run("fmt a.sgs --keywords zh").status, 0);
    let said = folder.run("trace a.sgs --test hits --why 回击 --lang zh").out;
    assert!(said.contains("× 回击，受到伤害后(乙)：`自己.体力 < 3` 不成立（自己.体力 = 3）\n"), "{said}");
}
