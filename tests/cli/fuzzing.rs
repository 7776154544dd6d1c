//! `sgs fuzz`.

use crate::{Folder, SKILL};

const GREEDY: &str = "general 贪 { kingdom 魏  hp 4  male  skills 贪得 }\nskill 贪得 { action { draw(self, 1) } }\n";
const MANIFEST: &str =
    "name = \"mine\"\nversion = \"1.0.0\"\nedition = 2026\nlanguage = \"zh\"\n[dependencies]\nstandard = {}\n";

#[test]
fn a_finding_in_a_lone_file_fails_until_that_file_is_mended() {
    let folder = Folder::with(&[("mine.sgs", GREEDY), ("fuzz/unbounded-贪得.sgs", "// The author's own.\n")]);
    let report = folder.json("fuzz mine.sgs --games 1 --jobs 1", 1);
    let [finding] = &report["findings"].as_array().unwrap()[..] else { panic!("{report}") };
    let file = finding["file"].as_str().unwrap();
    assert_eq!(
        (&finding["kind"], file.replace('\\', "/")),
        (&"unbounded_gain".into(), "fuzz/unbounded-贪得-2.sgs".into())
    );
    assert_eq!(folder.read("fuzz/unbounded-贪得.sgs"), b"// The author's own.\n");
    assert_eq!(folder.read(file), finding["scenario"].as_str().unwrap().as_bytes());
    for path in [file, "fuzz", "."] {
        assert_eq!(folder.json(&format!("test {path}"), 1)["tests"][0]["failure"]["code"], "test::unbounded_gain");
    }
    // The second run finds its own file there, and adds no other.
    assert_eq!(folder.json("fuzz mine.sgs --games 1 --jobs 3", 1), report);

    folder.write("mine.sgs", GREEDY.replace("action", "action once per phase"));
    assert_eq!(folder.json(&format!("test {file}"), 0)["passed"], 1);
}

#[test]
fn a_finding_in_a_pack_can_seat_a_general_that_the_pack_does_not_depend_on() {
    let source = "general 循 { kingdom 魏  hp 4  male  skills 循环 }\nskill 循环 { action { cost discard(self, 1 hand); draw(self, 1) } }\n";
    let folder = Folder::with(&[("mine/pack.toml", MANIFEST), ("mine/a.sgs", source)]);
    let output = folder.run_in("mine", "C", "fuzz --games 400 --packs fame2011");
    assert_eq!(output.status, 1, "{}", output.out);
    let written = String::from_utf8(folder.read("mine/fuzz/unbounded-循环-落英.sgs")).unwrap();
    assert!(written.contains("曹植") && written.starts_with("// 由 `sgs fuzz` 发现"), "{written}");
    assert_eq!(folder.json("test mine", 1)["failed"], 1);
}

#[test]
fn a_sound_pack_has_no_findings_and_gets_no_folder() {
    let folder = Folder::with(&[("pack.toml", MANIFEST), ("a.sgs", SKILL)]);
    let output = folder.run("fuzz --games 40 --packs standard");
    assert_eq!((output.status, output.out.as_str(), output.err.as_str()), (0, "40 games, 0 findings\n", ""));
    assert!(!folder.0.path().join("fuzz").exists());
    assert_eq!(folder.refusal("fuzz --packs standerd", 2)["help"], "Did you mean `standard`?");
}
