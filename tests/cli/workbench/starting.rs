//! `new`.

use super::has_chinese;
use crate::Folder;

fn everything(folder: &Folder) -> Vec<String> {
    let entries = walkdir::WalkDir::new(folder.0.path()).min_depth(1).sort_by_file_name().into_iter();
    entries.map(|entry| entry.unwrap().file_name().to_string_lossy().into_owned()).collect()
}

#[test]
fn a_new_pack_checks_and_passes_and_each_next_step_works() {
    for (locale, source, fact) in [("zh_CN.UTF-8", "武将", "乙发动“回击”"), ("C", "generals", "乙 invokes 回击")]
    {
        let (folder, pack) = (Folder::with(&[]), "三国 杀/我的 扩展包");
        let said = folder.run_words(".", locale, &["new", pack]);
        assert_eq!((said.status, said.err.as_str()), (0, ""));
        assert!(
            said.out.contains("`我的_扩展包`") && said.out.contains("\n  cd \"三国 杀/我的 扩展包\"\n"),
            "{}",
            said.out
        );
        let run = |line: &str| folder.run_in(pack, "C", line);
        assert_eq!(run("check --deny-warnings").out, "checked 1 file: 0 errors, 0 warnings\n");
        let keywords = if locale == "C" { "en" } else { "zh" };
        for line in ["fmt --check".into(), format!("fmt --check --keywords {keywords}")] {
            let output = run(&line);
            assert_eq!((output.status, output.out.as_str()), (0, "read 1 file: 0 to format\n"), "{line}");
        }
        // With no snapshot there would be a line to say so.
        assert_eq!(run("test").out, "1 passed, 0 failed\n");
        assert!(run("show 回击 --format json").out.contains("\"agrees\""));

        let read = |ending: &str| String::from_utf8(folder.read(&format!("{pack}/{source}.{ending}"))).unwrap();
        assert!(read("snap").contains(fact), "{}", read("snap"));
        assert_eq!(has_chinese(read("sgs").lines().next().unwrap()), locale != "C");
        let steps: Vec<&str> =
            said.out.lines().filter_map(|line| line.strip_prefix("  sgs ")?.split("  ").next()).collect();
        assert_eq!(steps.len(), 4);
        for step in steps.iter().filter(|step| !step.ends_with("--watch")) {
            assert_eq!(run(step).status, 0, "{step}");
        }
    }
}

#[test]
fn a_pack_gets_a_name_that_is_allowed_and_replaces_no_shipped_one() {
    let folder = Folder::with(&[]);
    for (path, name) in [("standard", "my_standard"), ("all", "my_all"), ("2024（新）", "my_2024_新"), ("+", "mine")]
    {
        assert_eq!(folder.json(&format!("new {path}"), 0)["name"], name);
    }
    assert_eq!(folder.run("check . --deny-warnings").out, "checked 4 files: 0 errors, 0 warnings\n");
}

#[test]
fn nothing_is_overwritten_and_hidden_files_are_no_obstacle() {
    let folder = Folder::with(&[("used/pack.toml", "mine"), ("file", "mine"), ("repo/.gitignore", "mine")]);
    let before = everything(&folder);
    for path in ["used", "file", "."] {
        assert_eq!(folder.refusal(&format!("new {path}"), 2)["code"], "usage::exists");
    }
    assert_eq!(folder.refusal("new file/pack", 2)["code"], "io::unwritable");
    assert_eq!(everything(&folder), before);

    let said = folder.run_in("repo", "C", "new .").out;
    assert!(said.contains("`repo`") && !said.contains(" cd "), "{said}");
    assert!(["used/pack.toml", "file", "repo/.gitignore"].iter().all(|path| folder.read(path) == b"mine"));
}

#[test]
fn a_name_that_windows_keeps_for_a_device_is_refused_everywhere() {
    let folder = Folder::with(&[]);
    for path in ["con", "新/Aux.旧", "lpt1/mine"] {
        assert_eq!(folder.refusal(&format!("new {path}"), 2)["code"], "io::file_name");
    }
    assert_eq!(everything(&folder), [""; 0]);
}

#[cfg(unix)]
#[test]
fn a_disk_with_no_room_is_left_as_it_was() {
    let folder = Folder::with(&[]);
    let output = folder.bash("mkdir empty; trap '' XFSZ; ulimit -f 0; sgs new a/b/c || sgs new empty");
    assert_eq!((output.status, output.err.matches("× a pack cannot be made").count()), (2, 2), "{}", output.err);
    assert_eq!(everything(&folder), ["empty"]);
}

#[cfg(unix)]
#[test]
fn the_line_that_enters_the_folder_can_be_pasted() {
    let folder = Folder::with(&[]);
    for path in ["it's $HOME", "-x"] {
        let said = folder.run_words(".", "C", &["new", "--", path]).out;
        let line = said.lines().find(|line| line.starts_with("  cd ")).unwrap();
        assert_eq!(folder.bash(&format!("{line} && ls pack.toml")).out, "pack.toml\n", "{line}");
    }
}
