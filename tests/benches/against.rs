//! `sgs sim` in two programs, turn and turn about, so that both meet the same machine.
//!
//! `cargo bench -p sgs-tests --bench against -- OLD NEW`, with two absolute paths. A time is that of the whole command.

use std::process::Command;
use std::time::Instant;

use serde_json::Value;

const SAMPLES: usize = 3;
const PACKS: [(&str, &str); 2] =
    [("standard and ex", "standard,ex"), ("classic", "standard,ex,maneuver,wind,fire,forest,mountain,fame2011,sp")];
/// Each bot, the games in a sample, and the field of the report that is counted.
const BOTS: [(&str, &str, &str); 2] = [("random", "10000", "turns"), ("heuristic", "3000", "games")];

fn main() {
    let programs: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let [old, new] = &programs[..] else { return println!("Give the paths of two programs: the old sgs and the new.") };
    for (bot, games, counted) in BOTS {
        for (title, packs) in PACKS {
            let flags = ["--bot", bot, "--games", games, "--packs", packs];
            let samples = [(); SAMPLES].map(|()| [old, new].map(|program| rate(program, &flags, counted)));
            let [old, new] = [0, 1].map(|side| median(samples.map(|pair| pair[side])));
            println!("{bot}, {title}: {old:.0} and {new:.0} {counted} a second, {:.2} times", new / old);
        }
    }
}

fn rate(program: &str, flags: &[&str], counted: &str) -> f64 {
    let mut command = Command::new(program);
    command.args(["sim", "--players", "8", "--jobs", "1", "--seed", "1", "--format", "json"]).args(flags);
    let start = Instant::now();
    let output = command.current_dir(env!("CARGO_TARGET_TMPDIR")).output().expect("the program starts");
    let seconds = start.elapsed().as_secs_f64();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report: Value = serde_json::from_slice(&output.stdout).expect("a report");
    report[counted].as_f64().expect("a count") / seconds
}

fn median(mut samples: [f64; SAMPLES]) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[SAMPLES / 2]
}
