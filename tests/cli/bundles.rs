//! `build` and `disasm`.

use crate::{Folder, SKILL};

#[test]
fn a_bundle_stands_in_for_its_source() {
    let folder = Folder::with(&[("a.sgs", SKILL)]);
    folder.run("test a.sgs --accept");
    assert_eq!(folder.run("build a.sgs -o a.sgsb").status, 0);
    for command in ["test", "test --coverage", "disasm", "list skills", "sim --games 100"] {
        assert_eq!(
            folder.json(&format!("{command} a.sgsb"), 0),
            folder.json(&format!("{command} a.sgs"), 0),
            "{command}"
        );
    }
    assert_eq!(folder.refusal("test a.sgsb --accept", 2)["code"], "usage::accept");
}

#[test]
fn a_damaged_bundle_is_refused() {
    let folder = Folder::with(&[("a.sgs", SKILL), ("text.sgsb", SKILL)]);
    folder.run("build a.sgs -o a.sgsb");
    folder.write("cut.sgsb", &folder.read("a.sgsb")[..1000]);
    assert_eq!(folder.refusal("sim cut.sgsb", 2)["code"], "bundle::damaged");
    assert_eq!(folder.refusal("check text.sgsb", 2)["code"], "bundle::not_a_bundle");
}

#[test]
fn a_build_that_cannot_be_made_changes_nothing() {
    let folder = Folder::with(&[("a.sgs", SKILL), ("wrong.sgs", "skill {"), ("old.sgsb", "old")]);
    assert_eq!(folder.run("build wrong.sgs -o old.sgsb").status, 1);
    assert_eq!(folder.refusal("build a.sgs -o a.sgs", 2)["code"], "usage::output");
    assert_eq!(folder.refusal("build a.sgs -o nowhere/a.sgsb", 2)["code"], "io::unwritable");
    assert_eq!((folder.read("old.sgsb"), folder.read("a.sgs")), (b"old".into(), SKILL.into()));
}

#[test]
fn the_disassembly_shows_each_line_above_its_instructions() {
    let listing = Folder::with(&[("a.sgs", SKILL)]).run("disasm a.sgs").out;
    let skill = listing.split("\n\n").find(|function| function.starts_with("local::夜读: at phase")).unwrap();
    assert!(
        skill.contains("; 5: may at end_phase(self) { draw(self, 2) }\n") && skill.contains("= builtin draw(r"),
        "{skill}"
    );
}
