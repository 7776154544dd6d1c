//! Whether the figures find what is known to be there, and nothing where there is nothing.

use std::sync::LazyLock;

use sgs_balance::report::Comparison;
use sgs_bots::Kind;
use sgs_project::Project;

use super::{DUEL, Trial};
use crate::{clean, lone_file};

const SOURCE: &str = include_str!("../../balance/yardsticks.sgs");

static YARDSTICKS: LazyLock<Project> = LazyLock::new(|| lone_file("yardsticks.sgs", SOURCE));

fn edited(old: &str, new: &str) -> Project {
    assert!(SOURCE.contains(old));
    lone_file("edited.sgs", &SOURCE.replace(old, new))
}

fn compare(edited: &Project, trial: Trial) -> Comparison {
    Trial { against: Some(clean(&YARDSTICKS)), ..trial }.report(clean(edited)).against.unwrap()
}

#[test]
fn a_general_with_no_skills_ranks_near_the_bottom() {
    let general = Trial { general: Some("白板"), games: 1500, ..DUEL }.report(clean(&YARDSTICKS)).general.unwrap();
    let rank = general.rank.unwrap();
    assert!(general.overall.significant && general.overall.difference.high < 0.0, "{:?}", general.overall);
    assert!(rank.of == 26 && rank.place > 15 && rank.worst >= 24, "{rank:?}");
}

#[test]
fn an_overpowered_general_ranks_first_in_every_role() {
    let general = Trial { general: Some("天人"), games: 600, ..DUEL }.report(clean(&YARDSTICKS)).general.unwrap();
    assert_eq!(general.rank.unwrap().place, 1);
    assert!(general.roles.len() == 2 && general.roles.iter().all(|role| role.significant && role.difference.low > 0.2));
    assert!(general.damage_taken.own.high < general.damage_taken.stand_in.low);
}

#[test]
fn identical_generals_get_the_same_figures() {
    let [left, right] = ["左童", "右童"].map(|name| Trial { general: Some(name), ..DUEL }.report(clean(&YARDSTICKS)));
    let json = |report| serde_json::to_string(report).unwrap();
    assert_eq!(json(&left).replace("左童", "右童"), json(&right));
}

#[test]
fn the_roster_of_plain_games_tells_the_yardsticks_apart_and_not_the_twins() {
    let trial = Trial { packs: &["local"], bot: Kind::Random, games: 12_000, ..DUEL };
    let roster = trial.report(clean(&YARDSTICKS)).roster;
    let edge = |name| roster.iter().find(|standing| standing.name == name).unwrap().edge;
    assert!(edge("天人").low > edge("白板").high, "{roster:?}");
    assert!(edge("左童").low < edge("右童").high && edge("右童").low < edge("左童").high);
}

#[test]
fn a_change_that_no_game_can_feel_changes_no_game() {
    let reworded = edited("draw(self, 1)", "let 张数 = 1; draw(self, 张数)");
    for general in [None, Some("左童")] {
        let comparison = compare(&reworded, Trial { general, packs: &["local"], bot: Kind::Random, ..DUEL });
        assert_eq!((comparison.significant, comparison.identical_games), (false, 100));
    }
}

/// Each run has a chance of one in twenty, so more than four of twenty come up three times in a thousand.
#[test]
fn a_change_that_only_reshuffles_the_games_seldom_raises_an_alarm() {
    let enlarged = edited("general 白板", "general 路人 { kingdom 群  hp 4  male }\ngeneral 白板");
    let trial = Trial { packs: &["local"], bot: Kind::Random, ..DUEL };
    let comparisons: Vec<Comparison> = (0..20).map(|seed| compare(&enlarged, Trial { seed, ..trial })).collect();
    assert!(comparisons.iter().all(|comparison| comparison.identical_games < 50));
    assert!(comparisons.iter().filter(|comparison| comparison.significant).count() <= 4);
}

#[test]
fn a_real_buff_is_found_with_or_without_being_pointed_at() {
    let buffed = edited("左童 { kingdom 群  hp 4", "左童 { kingdom 群  hp 9");
    let overall = compare(&buffed, Trial { general: Some("左童"), games: 200, ..DUEL }).overall.unwrap();
    assert!(overall.significant && overall.difference.low > 0.0, "{overall:?}");

    let unaided = compare(&buffed, Trial { packs: &["local"], bot: Kind::Random, games: 4000, ..DUEL });
    let found: Vec<_> = unaided.generals.iter().filter(|row| row.significant).map(|row| row.name.as_str()).collect();
    assert_eq!((unaided.significant, found), (true, vec!["左童"]));
}
