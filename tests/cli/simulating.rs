//! `sim` and `merge`.

#[cfg(unix)]
pub mod interrupting;
mod merging;

use serde_json::json;

use crate::{Folder, SKILL};

#[test]
fn the_result_depends_on_the_seed_and_not_on_the_jobs() {
    let folder = Folder::with(&[]);
    let [one, three, other] = ["--seed 7 --jobs 1", "--seed 7 --jobs 3", "--seed 8"]
        .map(|flags| folder.json(&format!("sim --packs all --games 200 --bot random {flags}"), 0));
    assert_eq!(one, three);
    assert_ne!(one["digest"], other["digest"]);
    let wins: u64 = one["wins"].as_object().unwrap().values().map(|wins| wins.as_u64().unwrap()).sum();
    assert_eq!((wins + one["draws"].as_u64().unwrap(), &one["errors"]), (200, &json!(0)));
}

#[test]
fn a_mode_brings_its_own_packs_and_those_of_its_options_and_yours() {
    let folder =
        Folder::with(&[("a/pack.toml", "name = \"mine\"\n[dependencies]\nstandard = {}\n"), ("a/a.sgs", SKILL)]);
    assert_eq!(
        folder.json("sim --mode hulao --option maneuver=true --games 1", 0)["packs"],
        json!(["standard", "ex", "maneuver", "wind"])
    );
    assert_eq!(folder.json("sim a --mode 1v1 --games 1", 0)["packs"], json!(["standard", "ex", "mine"]));
}

#[test]
fn a_wrong_setting_lists_the_valid_ones() {
    let cases = [
        ("--mode 3v3 --players 5", "`--players` can be 6."),
        ("--mode duel", "There are: identity, hegemony, 1v1, 3v3, beginner, hulao, killer."),
        ("--packs wnid", "Did you mean `wind`?"),
        ("--option 三禁=true", "Its options are: two_renegades=true|false  四禁=true|false  ban=A,B"),
        ("--option 四禁=2", "It can be true|false."),
        ("--option two_renegades=true --players 5", "It is for these numbers of players: 6, 8."),
        ("--option ban=曹操,无名", "`sgs list generals` shows their names."),
    ];
    for (flags, help) in cases {
        assert_eq!(Folder::with(&[]).refusal(&format!("sim {flags}"), 2)["help"], help);
    }
}

#[test]
fn a_banned_general_is_never_dealt_and_too_many_bans_are_an_error() {
    let folder = Folder::with(&[]);
    assert_eq!(
        folder.json("sim --games 300 --bot random --coverage --option ban=夏侯惇,黄盖", 0)["skills_unused"],
        json!(["刚烈", "苦肉"])
    );
    assert_eq!(
        folder.json("sim --mode beginner --games 1 --option ban=关羽", 1)["first_error"]["diagnostic"]["code"],
        "run::too_few_generals"
    );
}

#[test]
fn a_game_that_goes_wrong_is_counted_and_traced_to_its_line() {
    let folder = Folder::with(&[("a.sgs", &SKILL.replace("self, 2", "self, 2 / (self.hp - self.hp)"))]);
    let result = folder.json("sim a.sgs --packs local --games 200 --bot random --save-error a.sgsr", 1);
    let error = &result["first_error"]["diagnostic"];
    assert!(result["errors"].as_u64().unwrap() > 0);
    assert_eq!((&error["code"], &error["line"]), (&json!("run::division_by_zero"), &json!(5)));
    assert_eq!(folder.run("replay a.sgsr --format json").out.matches("run::division_by_zero").count(), 1);
}

#[test]
fn the_summary_of_a_general_says_whose_figures_they_are_and_what_they_come_to() {
    let folder = Folder::with(&[("new.sgs", SKILL)]);
    let output =
        folder.run("sim new.sgs --general 文士 --role 主公 --against new.sgs --players 4 --games 20 --lang zh");
    assert_eq!(output.status, 0, "{}", output.err);
    for part in
        ["机器人 heuristic", "这些是机器人对局的数据", "文士各身份的胜率", "  夜读 ", "造成伤害", "20 局的结果完全相同"]
    {
        assert!(output.out.contains(part), "{part}: {}", output.out);
    }
    assert!(output.out.contains("\n  主公 ") && !output.out.contains("反贼"));
}

#[test]
fn a_comparison_finds_the_edited_generals_and_seats_them() {
    let other = "general 武夫 { kingdom 魏  hp 4  male }";
    let (old, new) = (format!("{other}\n{SKILL}"), format!("{other}\n\n{}", SKILL.replace("hp 3", "hp   3")));
    let folder =
        Folder::with(&[("old.sgs", &old), ("same.sgs", &new), ("new.sgs", &new.replace("self, 2", "self, 9"))]);
    let against =
        |file| folder.json(&format!("sim {file} --against old.sgs --players 2 --games 20"), 0)["against"].take();
    let (same, edited) = (against("same.sgs"), against("new.sgs"));
    assert_eq!(
        (&same["changed"], &same["identical_games"], &same["significant"]),
        (&json!([]), &json!(20), &json!(false))
    );
    let row = edited["generals"].as_array().unwrap().iter().find(|row| row["name"] == "文士").unwrap();
    assert_eq!((&edited["changed"], &row["games"]), (&json!(["文士"]), &json!(20)));
}

#[test]
fn each_side_can_have_its_own_bot() {
    let result = Folder::with(&[]).json("sim --mode 3v3 --games 30 --bot random --bot 冷色=heuristic", 0);
    assert!(result["wins"]["冷色"].as_u64().unwrap() >= 22, "{}", result["wins"]);
}

#[test]
fn what_cannot_be_measured_or_written_is_refused_before_any_game() {
    let folder = Folder::with(&[("new.sgs", SKILL), ("old.sgs", "role 看客")]);
    let cases = [
        ("--general 关宇", "there is no general called `关宇`"),
        ("new.sgs --general 文士 --against old.sgs", "in old.sgs, there is no general called `文士`"),
        ("--general 关羽 --mode killer", "killer is played without generals"),
        ("--general 关羽 --mode hulao --role 战神", "the mode itself decides the general of 战神"),
        ("--general 关羽 --players 3 --role 忠臣", "there is no role called `忠臣`"),
        ("--csv new.sgs", "new.sgs is not the name of a .csv file"),
        ("--html none/a.html", "the folder of none/a.html does not exist"),
    ];
    for (flags, message) in cases {
        assert_eq!(folder.refusal(&format!("sim --games 1000000000 {flags}"), 2)["message"], message);
    }
    for flags in ["--shard 0/2", "--shard 3/2", "--shard 1/2 --csv a.csv", "--role 主公"] {
        assert_eq!(folder.run(&format!("sim {flags}")).status, 2, "{flags}");
    }
}
