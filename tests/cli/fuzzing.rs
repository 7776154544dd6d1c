//! `sgs fuzz`.

use serde_json::json;

use crate::{Folder, SKILL};

const GREEDY: &str = "general 贪 { kingdom 魏  hp 4  male  skills 贪得 }\nskill 贪得 { action { draw(self, 1) } }\n";
const MANIFEST: &str =
    "name = \"mine\"\nversion = \"1.0.0\"\nedition = 2026\nlanguage = \"zh\"\n[dependencies]\nstandard = {}\n";

#[test]
fn a_finding_in_a_lone_file_fails_until_that_file_is_mended() {
    let taken = "mine.sgs.tests/unbounded-贪得.sgs";
    let folder = Folder::with(&[("mine.sgs", GREEDY), (taken, "// The author's own.\n")]);
    let report = folder.json("fuzz mine.sgs --games 1 --jobs 1", 1);
    let [finding] = &report["findings"].as_array().unwrap()[..] else { panic!("{report}") };
    let file = finding["file"].as_str().unwrap();
    assert_eq!(
        json!([finding["kind"], finding["reproduces"], file.replace('\\', "/")]),
        json!(["unbounded_gain", true, "mine.sgs.tests/unbounded-贪得-2.sgs"])
    );
    assert_eq!(folder.read(taken), b"// The author's own.\n");
    assert_eq!(folder.read(file), finding["scenario"].as_str().unwrap().as_bytes());
    for path in [file, "mine.sgs.tests", "."] {
        assert_eq!(folder.json(&format!("test {path}"), 1)["tests"][0]["failure"]["code"], "test::unbounded_gain");
    }
    // The second run finds its own file there, and adds no other.
    assert_eq!(folder.json("fuzz mine.sgs --games 1 --jobs 3", 1), report);

    folder.write("mine.sgs", GREEDY.replace("action", "action once per phase"));
    assert_eq!(folder.json(&format!("test {file}"), 0)["passed"], 1);
}

#[test]
fn a_finding_has_the_keywords_of_its_pack_and_can_seat_a_general_that_the_pack_does_not_depend_on() {
    let source = "武将 换 { 势力 魏  体力 4  男性  技能 换牌 }\n技能 换牌 { 出牌阶段内 { 代价 弃置(自己, 1张手牌); 摸牌(自己, 1) } }\n";
    let folder =
        Folder::with(&[("mine/pack.toml", MANIFEST), ("mine/a.sgs", source), ("mine/b.sgs", ""), ("mine/c.sgs", "")]);
    let output = folder.run_in("mine", "C", "fuzz --games 200 --packs fame2011");
    assert!(
        output.status == 1 && output.out.contains("To see it happen: sgs test fuzz"),
        "{}{}",
        output.out,
        output.err
    );
    let written = String::from_utf8(folder.read("mine/fuzz/unbounded-换牌-落英.sgs")).unwrap();
    assert!(written.starts_with("// 由 `sgs fuzz` 发现") && written.contains(": 曹植"), "{written}");
    assert!(written.contains("\n    不能无限重复 {"), "{written}");
    assert_eq!(folder.run("fmt mine/fuzz --check --keywords zh").status, 0);
    assert_eq!(folder.json("test mine", 1)["failed"], 1);
}

#[cfg(unix)]
#[test]
fn a_finding_that_is_put_elsewhere_comes_with_the_command_that_runs_it() {
    let source = GREEDY.replace("贪得", "☆贪&得");
    let folder = Folder::with(&[("my pack/pack.toml", MANIFEST), ("my pack/a.sgs", &source)]);
    let output = folder.run_words(".", "C", &["fuzz", "my pack", "--games", "1", "--packs", "mine", "-o", "$out"]);
    let command = "sgs test '$out/unbounded-贪得.sgs' --with \"my pack\"";
    assert!(output.out.contains(command), "{}{}", output.out, output.err);
    assert!(folder.bash(command).out.contains("test::unbounded_gain"));
}

#[test]
fn a_folder_that_would_do_harm_is_refused_before_the_hunt() {
    let files = [("mine/pack.toml", MANIFEST), ("mine/a.sgs", GREEDY), ("other/pack.toml", "name = 'other'")];
    let folder = Folder::with(&files);
    for output in ["other/found", "mine/a.sgs"] {
        assert_eq!(folder.refusal(&format!("fuzz mine -o {output}"), 2)["code"], "usage::output");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("..", folder.0.path().join("mine/fuzz")).unwrap();
        assert!(folder.refusal("fuzz mine", 2)["message"].as_str().unwrap().contains("is a link"));
    }
}

#[test]
fn a_sound_pack_has_no_findings_and_gets_no_folder() {
    let folder = Folder::with(&[("pack.toml", MANIFEST), ("a.sgs", SKILL)]);
    let output = folder.run("fuzz --games 40 --packs standard");
    assert_eq!((output.status, output.out.as_str(), output.err.as_str()), (0, "40 games, 0 findings\n", ""));
    assert!(!folder.0.path().join("fuzz").exists());
    assert_eq!(folder.refusal("fuzz --packs standerd", 2)["help"], "Did you mean `standard`?");
}
