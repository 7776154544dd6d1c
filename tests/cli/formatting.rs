//! `fmt`.

use crate::Folder;
use crate::variants::savings;

const MESSY: &str =
    "// 注释\nskill 夜读{text \"结束阶段，你可以摸两张牌。\"\nmay at end_phase( self ){draw(self,2)}}\n";
const TIDY: &str =
    "// 注释\nskill 夜读 {\n    text \"结束阶段，你可以摸两张牌。\"\n    may at end_phase(self) { draw(self, 2) }\n}\n";

#[test]
fn check_shows_the_difference_and_changes_nothing() {
    let folder = Folder::with(&[("a.sgs", MESSY), ("b.sgs", "mark 怒\n")]);
    let output = folder.run("fmt --check");
    assert!(output.status == 1 && output.out.contains("\n+skill 夜读 {\n"), "{}", output.out);
    assert_eq!(folder.json("fmt --check", 1)["changed"], serde_json::json!(["a.sgs"]));
    assert_eq!(folder.read("a.sgs"), MESSY.as_bytes());
    assert_eq!(folder.run("fmt").out, "formatted a.sgs\nread 2 files: 1 changed\n");
    assert_eq!((folder.read("a.sgs"), folder.run("fmt --check").status), (TIDY.into(), 0));
}

#[test]
fn a_file_that_does_not_parse_is_left_and_the_others_are_formatted() {
    let broken = MESSY.replace("2)", "2");
    let folder = Folder::with(&[("a.sgs", &broken), ("b.sgs", MESSY)]);
    assert_eq!(folder.refusal("fmt", 1)["code"], "syntax::unclosed");
    assert_eq!((folder.read("a.sgs"), folder.read("b.sgs")), (broken.into(), TIDY.into()));
}

#[test]
fn keywords_go_there_and_back() {
    let folder = Folder::with(&[("a.sgs", TIDY)]);
    folder.run("fmt --keywords zh");
    let chinese = "// 注释\n技能 夜读 {\n    描述 \"结束阶段，你可以摸两张牌。\"\n    结束阶段开始时(自己) 可以 { 摸牌(自己, 2) }\n}\n";
    assert_eq!(String::from_utf8(folder.read("a.sgs")).unwrap(), chinese);
    folder.run("fmt --keywords en");
    assert_eq!(folder.read("a.sgs"), TIDY.as_bytes());
}

#[test]
fn a_file_keeps_its_encoding_and_line_endings() {
    let folder = Folder::with(&[]);
    savings(MESSY).iter().for_each(|(name, bytes)| folder.write(&format!("{name}.sgs"), bytes));
    assert_eq!(folder.run("fmt").status, 0);
    for (name, bytes) in savings(TIDY) {
        assert_eq!(folder.read(&format!("{name}.sgs")), bytes, "{name}");
    }
}

#[test]
fn characters_that_the_encoding_lacks_are_not_lost() {
    let folder = Folder::with(&[]);
    let source =
        "skill 夜讀 {\n    text \"結束階段，你可以摸兩張牌。\"\n    may at end_phase(self) { draw(self, 2) }\n}\n";
    let saved = encoding_rs::BIG5.encode(source).0;
    folder.write("a.sgs", &saved);
    assert_eq!(folder.refusal("fmt --keywords zh", 2)["code"], "io::unwritable");
    assert_eq!(folder.read("a.sgs"), *saved);
}

#[test]
fn the_shipped_packs_and_the_examples_are_formatted() {
    for path in ["cards", "examples"] {
        let path = format!("{}/../{path}", env!("CARGO_MANIFEST_DIR"));
        let output = Folder::with(&[]).run_words(".", "C", &["fmt", "--check", &path]);
        assert_eq!(output.status, 0, "{}", output.out);
    }
}
