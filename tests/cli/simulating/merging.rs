//! `sim --shard` and `merge`.

use serde_json::{Value, json};

use crate::{Folder, SKILL};

const STORED: &str = include_str!("../../stored/1/shards.json");

#[test]
fn merged_shards_give_every_output_of_one_run() {
    // Some games of the old version fail, so that the first error has to survive the merge too.
    let faulty = SKILL.replace("self, 2", "self, 2 / (self.hp - 2)");
    let folder = Folder::with(&[("new.sgs", SKILL), ("old.sgs", &faulty), ("parts/notes.txt", "")]);
    let run = "sim new.sgs --general 文士 --against old.sgs --players 3 --games 31 --coverage";
    folder.run(&format!("{run} --shard 1/2 -o parts/1.json"));
    // As Windows PowerShell saves what is redirected.
    let printed = format!("\u{FEFF}{}", folder.run(&format!("{run} --shard 2/2 --jobs 3")).out.replace('\n', "\r\n"));
    folder.write("parts/2.json", printed.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    for flags in ["--format json", "--lang zh"] {
        let [whole, merged] = [run, "merge parts"].map(|command| {
            let output = folder.run(&format!("{command} {flags} --csv a.csv --html a.html"));
            (output.status, output.out, folder.read("a.csv"), folder.read("a.html"))
        });
        assert!(whole.0 == 1 && whole.1.contains("run::division_by_zero"), "{}", whole.1);
        assert!(whole == merged, "{}\n{}", whole.1, merged.1);
    }
    assert_eq!(folder.refusal("merge parts/2.json", 2)["code"], "shard::missing");
}

/// The file is never to be written again: users have shards like these.
#[test]
fn shards_of_the_first_format_still_open() {
    let merged = Folder::with(&[("a.json", STORED)]).json("merge a.json", 1);
    let (general, against): (&Value, _) = (&merged["general"], &merged["against"]);
    let found = json!([
        merged["games"],
        merged["digest"],
        merged["first_error"]["diagnostic"]["line"],
        general["overall"]["wins"],
        general["skills"][0]["used"],
        general["cards_gained"]["own"]["value"],
        against["errors"],
        against["overall"]["baseline_wins"],
    ]);
    assert_eq!(found, json!([12, "a2707d49e21567d0", 5, 6, 66, 27.75, 5, 3]));
}

/// Its bots played differently.
#[test]
fn a_shard_of_the_first_release_is_not_merged_with_a_new_one() {
    let folder = Folder::with(&[("a.json", STORED)]);
    folder.run("sim --players 2 --games 2 --shard 1/2 -o b.json");
    let refusal = folder.run("merge a.json b.json").err;
    assert!(refusal.contains("they differ in the release of sgs"), "{refusal}");
}

#[test]
fn a_shard_from_a_newer_release_says_so() {
    let folder = Folder::with(&[("a.json", r#"{"sgs_shard": 2, "shape": "unknown"}"#)]);
    let refusal = folder.refusal("merge a.json", 2);
    assert_eq!((&refusal["code"], &refusal["help"]), (&json!("shard::newer"), &json!("Update sgs.")));
}

#[cfg(unix)]
#[test]
fn the_recipe_for_many_machines_gives_the_result_of_one_run() {
    use std::path::Path;
    use std::process::Command;

    let version = Command::new("parallel").arg("--version").output();
    assert!(version.is_ok_and(|output| output.stdout.starts_with(b"GNU")), "this test needs GNU parallel");
    let mut blocks =
        include_str!("../../../docs/balance.md").split("```sh\n").map(|rest| rest.split("```").next().unwrap());
    let recipe = blocks.find(|block| block.contains("| parallel")).unwrap().replace("--games 100000", "--games 12");
    assert!(recipe.contains("--games 12 "));
    // To parallel, a colon is this machine, with no ssh.
    let folder = Folder::with(&[("mine.sgs", &SKILL.replace("文士", "魏卒")), ("machines.txt", ":\n")]);
    let binaries = Path::new(env!("CARGO_BIN_EXE_sgs")).parent().unwrap().display();
    let mut shell = Command::new("sh");
    shell.args(["-ec", &recipe]).current_dir(folder.0.path()).env("HOME", folder.0.path()).env("LC_ALL", "C");
    let output = shell.env("PATH", format!("{binaries}:{}", std::env::var("PATH").unwrap())).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let whole = folder.run("sim mine.sgs --general 魏卒 --games 12 --html whole.html");
    assert!(String::from_utf8(output.stdout).unwrap().ends_with(&whole.out) && whole.out.contains("12 games"));
    assert!(folder.read("report.html") == folder.read("whole.html"));
}
