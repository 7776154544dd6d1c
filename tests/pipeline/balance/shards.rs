//! Parts of a run add up to the run, and nothing else adds up at all.

use serde_json::Value;
use sgs_balance::shard::{Merger, ShardFile};
use sgs_balance::{Part, Plan, Sums};
use sgs_bots::Kind;
use sgs_diagnostic::{Diagnostic, SourceFile};
use sgs_runtime::Program;

use super::{DUEL, Trial, play};
use crate::{SHIPPED, clean, lone_file};

const SHORT: Trial = Trial { bot: Kind::Random, games: 10, ..DUEL };

fn shard(program: &Program, trial: Trial, part: &str) -> String {
    let (study, part) = (trial.study(program), part.parse().unwrap());
    serde_json::to_string(&ShardFile::new(part, study.plan(), play(&study, part))).unwrap()
}

fn merge(texts: &[&str]) -> Result<(Plan, Sums), Box<Diagnostic>> {
    let mut merger = Merger::default();
    for (text, name) in texts.iter().zip('a'..) {
        merger.add(&SourceFile { path: format!("{name}.json"), text: text.to_string() })?;
    }
    merger.finish()
}

#[test]
fn any_split_in_any_order_gives_the_sums_of_one_run() {
    let program = clean(&SHIPPED);
    for (trial, parts) in
        [(SHORT, 3), (SHORT, 13), (Trial { general: Some("甄姬"), against: Some(program), ..SHORT }, 4)]
    {
        let shards: Vec<String> =
            (1..=parts).rev().map(|number| shard(program, trial, &format!("{number}/{parts}"))).collect();
        let whole = trial.study(program);
        assert_eq!(merge(&[&shards[0], &shards[1..].join("\n")]).unwrap(), (whole.plan(), play(&whole, Part::WHOLE)));
    }
}

#[test]
fn a_set_that_is_not_one_whole_run_is_refused_with_its_cause() {
    let (program, other) = (clean(&SHIPPED), lone_file("a.sgs", "role 看客"));
    let [first, second] = ["1/2", "2/2"].map(|part| shard(program, SHORT, part));
    let stopped = ShardFile::new("2/2".parse().unwrap(), SHORT.study(program).plan(), Sums::default());
    let unlike = |trial| shard(program, trial, "2/2");
    let cases = [
        (first.clone(), "shard::doubled", "shard 1/2 is given twice: in a.json and in b.json"),
        (serde_json::to_string(&stopped).unwrap(), "shard::interrupted", "after 0 of its 5 games"),
        (shard(clean(&other), SHORT, "2/2"), "shard::mismatch", "the text of the packs"),
        (shard(program, SHORT, "2/3"), "shard::mismatch", "the N of"),
        (unlike(Trial { seed: 2, ..SHORT }), "shard::mismatch", "`--seed`"),
        (unlike(Trial { games: 11, ..SHORT }), "shard::mismatch", "`--games`"),
        (unlike(Trial { players: 3, ..SHORT }), "shard::mismatch", "`--players`"),
        (unlike(Trial { packs: &["standard"], ..SHORT }), "shard::mismatch", "`--packs`"),
        (unlike(Trial { bot: Kind::Heuristic, ..SHORT }), "shard::mismatch", "`--bot`"),
        (unlike(Trial { general: Some("甄姬"), ..SHORT }), "shard::mismatch", "`--general`"),
        (unlike(Trial { against: Some(program), ..SHORT }), "shard::mismatch", "`--against`"),
        (second.replace("\"sgs_shard\":1", "\"sgs_shard\":2"), "shard::newer", "format 2"),
        (second.trim_end_matches('}').into(), "shard::damaged", "b.json"),
        (String::new(), "shard::not_a_shard", "b.json"),
        ("{\"games\": 5}".into(), "shard::not_a_shard", "b.json"),
    ];
    for (text, code, cause) in cases {
        let refusal = merge(&[&first, &text]).unwrap_err();
        assert!(refusal.code == code && refusal.message.en.contains(cause), "{cause}: {refusal:?}");
    }
    assert_eq!(merge(&[&second]).unwrap_err().message.en, "missing 1 of 2 shards: 1/2");
    assert!(merge(&[&shard(program, SHORT, "2/4000000000")]).unwrap_err().message.en.ends_with("11/4000000000, …"));
}

#[test]
fn a_change_to_any_digit_is_noticed_and_a_change_of_layout_is_not() {
    let text = shard(clean(&SHIPPED), Trial { games: 2, ..SHORT }, "1/1");
    for (at, digit) in text.match_indices(|c: char| c.is_ascii_digit()) {
        let other = if digit == "3" { "4" } else { "3" };
        assert!(merge(&[&format!("{}{other}{}", &text[..at], &text[at + 1..])]).is_err(), "at {at}");
    }
    let mut document: Value = serde_json::from_str(&text).unwrap();
    document.sort_all_objects();
    assert_eq!(merge(&[&format!("{document:#}")]).unwrap(), merge(&[&text]).unwrap());
}
