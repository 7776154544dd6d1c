//! `sim`.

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
        ("--mode duel", "There are: identity, 1v1, 3v3, beginner, hulao, killer."),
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
        folder.json("sim --games 300 --coverage --option ban=夏侯惇,黄盖", 0)["skills_unused"],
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
    let result = folder.json("sim a.sgs --packs local --games 200", 1);
    let error = &result["first_error"]["diagnostic"];
    assert!(result["errors"].as_u64().unwrap() > 0);
    assert_eq!((&error["code"], &error["line"]), (&json!("run::division_by_zero"), &json!(5)));
}
