//! Manifests, dependencies, and whose name is whose.

use crate::{Folder, SKILL};

fn manifest(name: &str, dependencies: &[&str]) -> String {
    let lines: String = dependencies.iter().map(|other| format!("{other} = {{ path = \"../{other}\" }}\n")).collect();
    format!("name = \"{name}\"\n[dependencies]\nstandard = {{}}\n{lines}")
}

#[test]
fn a_manifest_that_cannot_be_read_is_explained_in_chinese() {
    for (manifest, cause) in [
        ("name = mine", "文字要加引号"),
        ("version = \"1\"", "缺少 `name`"),
        ("name = \"a\"\nname = \"b\"", "同一个键写了两次"),
        ("name = \"a\"\n[dependencies", "`[` 没有闭合"),
        ("name = \"a\"\nversion = 1", "这里需要带引号的字符串，实际是整数 `1`"),
        ("name = \"a\"\nlanguage = \"cn\"", "不认识 `cn`，可以写 `en` 或 `zh`"),
    ] {
        let error = sgs_compiler::Manifest::parse(Default::default(), manifest).unwrap_err();
        assert_eq!(error.message.zh, format!("无法读取清单：{cause}"));
    }
}

#[test]
fn a_wrong_manifest_is_pointed_at() {
    let cases = [
        ("name = \"a\"\nverison = \"1\"\n", "manifest::unknown_key", 2),
        ("name = \"a\"\nedition = 2099\n", "manifest::edition", 2),
        ("name = \"a b\"\n", "manifest::name", 1),
        ("name = \n", "manifest::invalid", 1),
        ("name = \"a\"\n[dependencies]\nstandrad = {}\n", "pack::missing", 3),
        ("name = \"a\"\n[dependencies]\n\ngone = { path = \"../gone\" }\n", "pack::missing", 4),
    ];
    for (text, code, line) in cases {
        let error = Folder::with(&[("a/pack.toml", text), ("a/a.sgs", SKILL)]).refusal("check a", 1);
        assert_eq!(
            (&error["code"], &error["file"], &error["line"]),
            (&code.into(), &"a/pack.toml".into(), &line.into())
        );
    }
}

#[test]
fn a_pack_reuses_a_neighbours_skill_and_runs_only_its_own_tests() {
    let borrower = "general 学子 { kingdom 吴  hp 4  female  skills 夜读 }\ntest \"hers\" { seat 甲: 学子; expect 夜读 in 甲.skills }\n";
    let folder = Folder::with(&[
        ("a/pack.toml", &manifest("a", &[])),
        ("a/a.sgs", SKILL),
        ("b/pack.toml", &manifest("b", &["a"])),
        ("b/b.sgs", borrower),
    ]);
    assert_eq!((&folder.json("test b", 0)["passed"], &folder.json("test .", 0)["passed"]), (&1.into(), &2.into()));
    folder.write("b/pack.toml", manifest("b", &[]));
    let errors = folder.json("check .", 1);
    assert_eq!(
        errors["diagnostics"][0]["help"],
        "It is in the pack `a`. Add `a = {}` under `[dependencies]` in pack.toml."
    );
}

#[test]
fn a_cycle_is_spelt_out() {
    let folder = Folder::with(&[("a/pack.toml", &manifest("a", &["b"])), ("b/pack.toml", &manifest("b", &["a"]))]);
    assert_eq!(folder.refusal("check a", 1)["message"], "packs depend on each other in a circle: a -> b -> a");
}

#[test]
fn a_name_from_two_dependencies_needs_its_pack() {
    let user = |skill| format!("general 学子 {{ kingdom 吴  hp 4  female  skills {skill} }}\n");
    let manifests = [manifest("a", &[]), manifest("b", &[]), manifest("c", &["a", "b"])];
    let folder = Folder::with(&[
        ("a/pack.toml", &manifests[0]),
        ("b/pack.toml", &manifests[1]),
        ("c/pack.toml", &manifests[2]),
        ("a/a.sgs", SKILL),
        ("b/b.sgs", SKILL),
    ]);
    folder.write("c/c.sgs", user("夜读"));
    assert_eq!(folder.refusal("check c", 1)["help"], "Write `a::夜读` or `b::夜读`.");
    folder.write("c/c.sgs", user("b::夜读"));
    assert_eq!(folder.run("check c").status, 0);
}

#[test]
fn a_replacement_holds_only_in_games_that_include_its_pack() {
    let stronger = "skill 英姿 {\n replaces standard::英姿\n when drawing(self) { amount += 5 }\n}\n\
        test \"seven\" { seat 甲: 周瑜; start at draw_phase; expect 甲.hand.count == 7 }\n";
    let folder = Folder::with(&[("a/pack.toml", &manifest("a", &[])), ("a/a.sgs", stronger)]);
    assert_eq!(folder.json("test a", 0)["passed"], 1);
    let digest = |line: &str| folder.json(&format!("{line} --games 50"), 0)["digest"].clone();
    assert_eq!(digest("sim a --packs standard,ex"), digest("sim"));
    assert_ne!(digest("sim a"), digest("sim"));
}

#[test]
fn a_pack_on_disk_replaces_the_shipped_one_even_if_others_then_break() {
    let folder = Folder::with(&[
        ("standard/pack.toml", "name = \"standard\"\n"),
        ("standard/a.sgs", &format!("kingdom 蜀\n{SKILL}")),
    ]);
    assert_eq!(folder.json("list generals standard", 0).as_array().unwrap().len(), 1);
}

#[test]
fn a_name_from_a_pack_that_is_no_dependency_is_an_error_even_in_a_pattern() {
    let source = "锁定技 skill 醉 {\n    when using(self, 酒) { draw(self, 1) }\n}\n";
    let folder = Folder::with(&[("mine/pack.toml", "name = \"mine\"\n"), ("mine/a.sgs", source)]);
    let found = &folder.json("check mine", 1)["diagnostics"][0];
    assert!(found["help"].as_str().unwrap().contains("maneuver = {}"), "{found}");
}
