//! `test --mutate`, `--review` and `--junit`.

use assert_cmd::Command;
use serde_json::{Value, json};

use crate::{Folder, SKILL};

const IDLE: &str = "test \"<闲> & \\\"置\\\"\" { seat 甲 { hand 无中生有 }; 甲 uses 无中生有 }\n";

fn drawing_three(result: &Value) -> Option<&Value> {
    result["mutation"]["survivors"].as_array().unwrap().iter().find(|survivor| survivor["kind"] == "number")
}

#[test]
fn a_survivor_is_told_at_its_line_until_a_snapshot_notices_it() {
    let folder = Folder::with(&[("a.sgs", SKILL)]);
    let result = folder.json("test a.sgs --mutate --lang zh", 0);
    let (mutation, survivor) = (&result["mutation"], drawing_three(&result).unwrap());
    let missed = mutation["mutants"].as_u64().unwrap() - mutation["killed"].as_u64().unwrap();
    assert_eq!(missed as usize, mutation["survivors"].as_array().unwrap().len());
    assert_eq!(
        [&survivor["file"], &survivor["line"], &survivor["change"]],
        [&json!("a.sgs"), &json!(5), &json!("“你可以摸两张牌”变成“你可以摸三张牌”")]
    );
    assert_eq!(drawing_three(&folder.json("test a.sgs --accept --mutate", 0)), None);
}

#[test]
fn nothing_is_mutated_while_a_test_fails() {
    let folder = Folder::with(&[("a.sgs", &SKILL.replace(">= 2", ">= 9"))]);
    let output = folder.run("test a.sgs --mutate");
    assert!(output.status == 1 && output.err.contains("has to pass first") && !output.out.contains("mutation:"));
}

fn review(folder: &Folder, typed: &str) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sgs"));
    command.current_dir(folder.0.path()).args(["test", "a.sgs", "--review", "--lang", "en"]);
    let output = command.write_stdin(typed).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn a_review_saves_only_what_is_accepted() {
    let folder = Folder::with(&[("a.sgs", SKILL)]);
    folder.run("test a.sgs --accept");
    let saved = folder.read("a.snap");
    folder.write("a.sgs", SKILL.replace("self, 2", "self, 3") + IDLE);
    for typed in ["", "q\n", "what\nr\nr\n"] {
        assert_eq!((review(&folder, typed).0, folder.read("a.snap")), (Some(1), saved.clone()), "{typed}");
    }
    let (status, out) = review(&folder, "r\na\n");
    assert!(status == Some(1) && out.contains("  +   甲 draws 3 blanks\n") && out.contains("[2/2] <闲>"), "{out}");
    let snapshots = String::from_utf8(folder.read("a.snap")).unwrap();
    assert!(snapshots.contains("## <闲>") && !snapshots.contains("3 blanks"), "{snapshots}");
    assert_eq!((review(&folder, "a\n").0, folder.run("test a.sgs").status), (Some(0), 0));
    assert_eq!(folder.refusal("test a.sgs --review", 2)["code"], "usage::accept");
}

#[test]
fn junit_has_each_test_with_its_text_escaped() {
    let folder = Folder::with(&[("a.sgs", &format!("{SKILL}{IDLE}"))]);
    assert_eq!(folder.run("test a.sgs --junit results.xml").status, 1);
    let xml = String::from_utf8(folder.read("results.xml")).unwrap();
    for part in [
        r#"<testsuite name="a.sgs" tests="2" failures="1" errors="0">"#,
        r#"<testcase name="夜读 draws two" classname="a.sgs" file="a.sgs" line="8"/>"#,
        r#"<testcase name="&lt;闲&gt; &amp; &quot;置&quot;""#,
        r#"<failure type="test::checks_nothing""#,
    ] {
        assert!(xml.contains(part), "{xml}");
    }
}
