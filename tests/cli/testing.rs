//! `test` and `trace`.

use crate::{Folder, SKILL};

#[test]
fn the_shipped_scenarios_pass_from_any_folder() {
    let result = Folder::with(&[]).json("test --coverage", 0);
    assert!(result["passed"].as_u64().unwrap() >= 120 && result["failed"] == 0);
    let coverage = &result["coverage"];
    assert_eq!(
        (&coverage["skills_untested"], &coverage["cards_untested"]),
        (&serde_json::json!([]), &serde_json::json!([]))
    );
}

#[test]
fn a_changed_resolution_shows_a_diff_until_it_is_accepted() {
    let folder = Folder::with(&[("a.sgs", SKILL)]);
    assert_eq!(folder.run("test a.sgs --accept").out, "saved 1 snapshot\n1 passed, 0 failed\n");
    let saved = folder.read("a.snap");
    folder.write("a.sgs", SKILL.replace("self, 2", "self, 3"));
    let output = folder.run("test a.sgs");
    assert!(
        output.status == 1 && output.out.contains("  -   甲 draws 2 blanks\n  +   甲 draws 3 blanks\n"),
        "{}",
        output.out
    );
    assert_eq!(folder.read("a.snap"), saved);
    assert_eq!(folder.run("test a.sgs --accept").status, 0);
    assert_eq!(folder.run("test a.sgs").out, "1 passed, 0 failed\n");
}

#[test]
fn accepting_keeps_the_snapshots_of_tests_that_fail_or_are_filtered_out() {
    let second = "test \"idle\" {\n    seat 甲 { hand 无中生有 }\n    甲 uses 无中生有\n}\n";
    let folder = Folder::with(&[("a.sgs", &format!("{SKILL}{second}"))]);
    let result = folder.json("test a.sgs", 1);
    assert_eq!(
        (&result["tests"][0]["status"], &result["tests"][1]["failure"]["code"]),
        (&"passed".into(), &"test::checks_nothing".into())
    );
    folder.run("test a.sgs --accept");
    let saved = folder.read("a.snap");
    folder.write("a.sgs", format!("{SKILL}{second}").replace("self, 2", "self, 1"));
    assert_eq!(
        (folder.run("test a.sgs --accept --filter idle").status, folder.run("test a.sgs --accept").status),
        (0, 1)
    );
    assert_eq!(folder.read("a.snap"), saved);
}

#[test]
fn a_snapshot_survives_crlf_and_a_foreign_or_newer_one_is_left_alone() {
    let folder = Folder::with(&[("a.sgs", SKILL)]);
    folder.run("test a.sgs --accept");
    let saved = String::from_utf8(folder.read("a.snap")).unwrap();
    folder.write("a.snap", saved.replace('\n', "\r\n"));
    assert_eq!(folder.run("test a.sgs").out, "1 passed, 0 failed\n");
    for text in [saved.replace("format 1", "format 2"), "my notes".into()] {
        folder.write("a.snap", &text);
        assert_eq!(folder.refusal("test a.sgs --accept", 2)["code"], "snapshot::unreadable");
        assert_eq!(folder.read("a.snap"), text.as_bytes());
    }
}

#[test]
fn a_failure_names_the_step_the_question_and_the_legal_answers() {
    let folder = Folder::with(&[(
        "a.sgs",
        "test \"far\" {\n seat 甲 { hand 杀 }\n seat 乙\n seat 丙\n seat 丁\n 甲 uses 杀 on 丙\n}\n",
    )]);
    let failure = &folder.json("test a.sgs", 1)["tests"][0]["failure"];
    assert_eq!(
        (&failure["line"], &failure["message"]),
        (&6.into(), &"the step `甲 uses 杀 on 丙` could not go on to 丙".into())
    );
    assert_eq!(failure["help"], "甲 was asked by 杀 for a target. Legal answers: `chooses 乙`, `chooses 丁`");
}

#[test]
fn a_failure_is_in_the_language_of_messages_and_a_snapshot_in_its_own() {
    let test =
        |hp| format!("test \"t\" {{\n seat 甲 {{ hand 杀 }}\n seat 乙\n 甲 uses 杀 on 乙\n expect 乙.hp == {hp}\n}}\n");
    let folder = Folder::with(&[("a.sgs", &test(3))]);
    assert_eq!([folder.run("test a.sgs --accept").status, folder.run("test a.sgs --lang zh").status], [0, 0]);
    folder.write("a.sgs", test(4));
    let shown = folder.run("test a.sgs --lang zh").out;
    assert!(shown.contains("甲对乙使用杀") && !shown.contains("damage"), "{shown}");
}

#[test]
fn a_trace_is_in_the_language_of_its_pack_whatever_the_locale() {
    let manifest = "name = \"mine\"\nlanguage = \"zh\"\n[dependencies]\nstandard = {}\n";
    let folder = Folder::with(&[("我的/pack.toml", manifest), ("我的/武将/a.sgs", SKILL)]);
    assert!(
        folder
            .run_in("我的/武将", "C", "trace --test 夜读")
            .out
            .starts_with("-- 结束阶段 --\n甲发动“夜读”\n  甲摸2张白板\n")
    );
    assert_eq!(folder.refusal("trace 我的 --test 夜渡", 2)["code"], "usage::unknown_name");
    assert_eq!(folder.refusal("trace --test R0", 2)["code"], "usage::ambiguous_name");
}

#[test]
fn coverage_names_what_is_untested_with_its_line() {
    let extra = "skill 闲置 {\n    action { if self.wounded { draw(self, 1) } }\n}\n";
    let coverage = &Folder::with(&[("a.sgs", &format!("{extra}{SKILL}"))]).json("test a.sgs --coverage", 0)["coverage"];
    assert_eq!(
        (&coverage["skills_untested"][0], &coverage["branches"], &coverage["branches_hit"]),
        (&"闲置".into(), &4.into(), &1.into())
    );
    assert_eq!(coverage["branches_missed"][0], serde_json::json!({ "file": "a.sgs", "line": 2 }));
}

#[test]
fn coverage_knows_a_condition_that_never_failed_in_either_keyword_language() {
    for word in ["if", "若"] {
        let source = SKILL.replace("draw(self, 2)", &format!("{word} self.hp > 0 {{ draw(self, 2) }}"));
        let out = Folder::with(&[("a.sgs", &source)]).run("test a.sgs --coverage").out;
        assert!(out.contains("always true"), "{out}");
    }
}

#[test]
fn a_files_own_folder_of_tests_runs_with_it() {
    let more = "test \"three\" {\n    seat 甲: 文士\n    seat 乙\n    expect 甲.hp == 4\n}\n";
    let folder = Folder::with(&[("a.sgs", SKILL), ("a.sgs.tests/deep/more.sgs", more)]);
    folder.run("build a.sgs -o a.sgsb");
    folder.write("a.sgsb.tests/more.sgs", more);
    folder.write("pack/pack.toml", "name = \"mine\"\n[dependencies]\nstandard = {}\n");
    [("a.sgs", SKILL), ("a.sgs.tests/more.sgs", more), ("other.sgs", &more.replace("three", "other"))]
        .iter()
        .for_each(|(path, text)| folder.write(&format!("pack/{path}"), text));
    for path in ["a.sgs", "a.sgsb", "pack/a.sgs"] {
        let result = folder.json(&format!("test {path}"), 1);
        assert_eq!((&result["passed"], &result["failed"]), (&1.into(), &1.into()), "{path}");
    }
    assert_eq!(folder.json("trace a.sgs --test three", 1)["file"], "a.sgs.tests/deep/more.sgs");
    folder.write("a.sgs.tests/deep/more.sgs", more.replace("== 4", "== 3"));
    assert_eq!(folder.json("test a.sgs --accept", 0)["accepted"], 2);
    assert_eq!(folder.run("test a.sgs.tests").out, "1 passed, 0 failed\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_not_utf8_is_a_name_like_any_other() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let folder = Folder::with(&[]);
    // 包 and 武将, in GBK.
    let pack = folder.0.path().join(OsStr::from_bytes(b"\xB0\xFC"));
    let source = pack.join(OsStr::from_bytes(b"\xCE\xE4\xBD\xAB.sgs"));
    std::fs::create_dir(&pack).unwrap();
    std::fs::write(pack.join("pack.toml"), "name = \"mine\"\n[dependencies]\nstandard = {}\n").unwrap();
    std::fs::write(&source, SKILL).unwrap();
    assert_eq!(folder.json("test . --accept", 0)["accepted"], 1);
    assert!(source.with_extension("snap").is_file());

    std::fs::write(&source, SKILL.replace("self, 2", "self,3")).unwrap();
    let output = folder.bash("sgs test $'\\xB0\\xFC/\\xCE\\xE4\\xBD\\xAB.sgs'");
    assert!(output.status == 1 && output.out.contains("test::snapshot"), "{}{}", output.out, output.err);
    assert_eq!(folder.run("fmt .").status, 0);
    assert_eq!(std::fs::read_to_string(&source).unwrap(), SKILL.replace("self, 2", "self, 3"));
    assert_eq!((pack.read_dir().unwrap().count(), folder.0.path().read_dir().unwrap().count()), (3, 1));
}

#[test]
fn snapshots_that_could_not_be_read_again_are_not_written() {
    let name = "将".repeat(60);
    let long = |number| {
        format!(
            "test \"{number}\" {{\n seat {name}\n do {{ repeat 2000 {{ lose_hp({name}, 1); recover({name}, 1) }} }}\n}}\n"
        )
    };
    let folder = Folder::with(&[("a.sgs", SKILL), ("b.sgs", &(0..11).map(long).collect::<String>())]);
    assert_eq!(folder.refusal("test . --accept", 2)["code"], "io::too_large");
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 2);

    // Each of these would fit, and all together would not.
    for file in ["b.sgs", "c.sgs", "d.sgs"] {
        folder.write(
            file,
            (0..8).map(|number| long(number).replace("test \"", &format!("test \"{file}"))).collect::<String>(),
        );
    }
    assert_eq!(folder.refusal("test . --accept", 2)["code"], "limit::too_large");
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 4);
}
