//! A stranger's pack is refused when it is too large, and reaches nothing outside itself.

use std::fs::File;

use crate::{Folder, SKILL};

#[test]
fn a_huge_file_of_any_kind_is_refused() {
    let cases = [
        ("a.sgs", "check a.sgs"),
        ("a.sgs", "fmt a.sgs"),
        ("pack.toml", "check"),
        ("a.snap", "test a.sgs"),
        ("a.sgsb", "test a.sgsb"),
        ("a.csv", "text lint a.csv"),
        ("a.json", "merge a.json"),
    ];
    for (path, line) in cases {
        let folder = Folder::with(&[("a.sgs", SKILL)]);
        File::create(folder.0.path().join(path)).unwrap().set_len(200 << 20).unwrap();
        assert_eq!(folder.refusal(line, 2)["code"], "io::too_large", "{line}");
    }
}

#[test]
fn files_that_are_too_large_together_are_refused() {
    let comment = format!("// {}\n", "x".repeat(6 << 20));
    let folder = Folder::with(&[("a.sgs", &comment), ("b.sgs", &comment), ("c.sgs", &comment)]);
    assert_eq!(folder.refusal("check .", 2)["code"], "limit::too_large");
}

#[test]
fn each_limit_on_source_is_where_the_manual_puts_it() {
    type Source = fn(usize) -> String;
    let cases: [(Source, usize, &str); 4] = [
        (|n| format!("fn f() = {}1{}", "(".repeat(n), ")".repeat(n)), 48, "syntax::too_deep"),
        (|n| format!("mark {}", "怒".repeat(n)), 64, "syntax::too_long"),
        (
            |n| format!("general 文士 {{ title \"{}\"  kingdom 蜀  hp 3  male }}", "长".repeat(n)),
            2_000,
            "syntax::too_long",
        ),
        (|n| format!("deck {{ 杀 {}}}", "♠7 ".repeat(n / 2 - 2)), 20_001, "syntax::too_long"),
    ];
    for (source, most, code) in cases {
        let folder = Folder::with(&[("within.sgs", &source(most)), ("past.sgs", &source(most + 1))]);
        folder.json("check within.sgs", 0);
        assert_eq!(folder.refusal("check past.sgs", 1)["code"], code);
    }
}

#[test]
fn a_flood_of_brackets_or_mistakes_gets_few_errors() {
    let folder = Folder::with(&[("a.sgs", &"({[".repeat(70_000)), ("b.sgs", &"x\n".repeat(100_000))]);
    for command in ["check", "fmt"] {
        assert_eq!(folder.refusal(&format!("{command} a.sgs"), 1)["code"], "syntax::too_deep");
        assert_eq!(folder.json(&format!("{command} b.sgs"), 1)["diagnostics"].as_array().unwrap().len(), 200);
    }
}

#[test]
fn a_flood_of_mistakes_is_cut_short_with_a_note() {
    let warning = |n: usize| format!("skill 空{n} {{ }}\n");
    let warnings: String = (0..1_100).map(warning).collect();
    let folder = Folder::with(&[
        ("twice.sgs", &"mark a\n".repeat(3_000)),
        ("syntax.sgs", &"x\n".repeat(201)),
        ("warnings.sgs", &(warnings + "skill 错 { has 没有 }")),
    ]);
    for (file, errors, all) in [("twice", 1_000, 1_001), ("syntax", 199, 200), ("warnings", 1, 1_002)] {
        let found = folder.json(&format!("check {file}.sgs"), 1)["diagnostics"].take();
        let count =
            |field: &str, value: &str| found.as_array().unwrap().iter().filter(|one| one[field] == value).count();
        assert_eq!((count("severity", "error"), count("code", "limit::too_many")), (errors, 1), "{file}");
        assert_eq!(found.as_array().unwrap().len(), all, "{file}");
    }
    let wordy = |n: usize| format!("skill 技{n} {{ text \"{}\"  has 马术 }}\n", "摸2张牌，".repeat(60));
    folder.write("texts.sgs", (0..30).map(wordy).collect::<String>());
    assert!(folder.run("check texts.sgs").err.contains("too many mistakes"));
    assert!(folder.run("check twice.sgs").err.contains("too many mistakes"));
}

#[cfg(unix)]
mod links {
    use super::*;

    const SECRET: &str = "mark   机密\n";

    fn pack_with_link(link: &str, target: &str) -> Folder {
        let manifest = "name = \"mine\"\n[dependencies]\nstandard = {}\n";
        let folder = Folder::with(&[("mine/pack.toml", manifest), ("mine/a.sgs", SKILL), ("home/secret.sgs", SECRET)]);
        let link = folder.0.path().join(link);
        std::fs::create_dir_all(link.parent().unwrap()).unwrap();
        let _ = std::fs::remove_file(&link);
        std::os::unix::fs::symlink(folder.0.path().join(target), link).unwrap();
        folder
    }

    #[test]
    fn one_that_leaves_the_pack_is_refused() {
        let cases = [
            ("mine/b.sgs", "check mine"),
            ("mine/b.sgs", "fmt mine"),
            ("mine/pack.toml", "check mine"),
            ("mine/a.snap", "test mine --accept"),
            ("mine/a.snap", "build mine -o a.sgsb"),
        ];
        for (link, line) in cases {
            let folder = pack_with_link(link, "home/secret.sgs");
            assert_eq!(folder.refusal(line, 2)["code"], "io::outside", "{link}: {line}");
            assert_eq!(folder.read("home/secret.sgs"), SECRET.as_bytes());
        }
    }

    #[test]
    fn one_to_a_folder_is_not_followed() {
        assert_eq!(pack_with_link("mine/more", "home").run("check mine").out, "checked 1 file: 0 errors, 0 warnings\n");
        let folder = pack_with_link("mine/cards/mine", "home");
        assert_eq!(folder.refusal("render mine -o mine/cards --no-png", 2)["code"], "io::unwritable");
        assert_eq!(folder.0.path().join("home").read_dir().unwrap().count(), 1);
    }

    #[test]
    fn one_to_nothing_is_replaced_rather_than_written_through() {
        let folder = pack_with_link("mine/a.snap", "home/planted");
        assert_eq!(folder.json("test mine --accept", 0)["accepted"], 1);
        assert!(!folder.0.path().join("home/planted").exists());
    }

    #[test]
    fn one_that_the_user_names_is_followed_and_stays_a_link() {
        let folder = pack_with_link("link.sgs", "home/secret.sgs");
        assert_eq!(folder.run("fmt link.sgs").status, 0);
        assert_eq!(folder.read("home/secret.sgs"), "mark 机密\n".as_bytes());
    }
}
