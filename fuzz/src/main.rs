//! Runs the target that `SGS_FUZZ_TARGET` names under libFuzzer, in the working folder. Without it, lists them.
//!
//! A broken law does not end the run, since a build costs more than most runs do. The smallest input for each place that
//! panics is kept in `findings`, with its message beside it.

#![no_main]

mod splicing;
mod targets;

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, OnceLock};
use std::{env, fs, panic, process};

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target, fuzzer_mutate};
use splicing::Splicer;
use targets::{Input, TARGETS, Target, text_in};

/// Running hundreds of seeds would take all of a short run.
const SEEDS_AT_START: usize = 40;

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("SGS_FUZZ_TARGET");
    name.as_deref().ok().and_then(Target::named).unwrap_or_else(|| {
        TARGETS.iter().for_each(|target| println!("{}", target.name));
        process::exit(name.is_ok().into())
    })
});
static SPLICER: OnceLock<Splicer> = OnceLock::new();
/// The place and the message of the latest panic.
static PANIC: Mutex<(String, String)> = Mutex::new((String::new(), String::new()));
/// By its place, the length of each finding.
static SMALLEST: Mutex<BTreeMap<String, usize>> = Mutex::new(BTreeMap::new());

fuzz_target!(init: prepare(), |input: &[u8]| -> Corpus {
    if panic::catch_unwind(|| TARGET.run(input)).is_ok() {
        return Corpus::Keep;
    }
    keep_finding(input);
    Corpus::Reject
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let spliced = SPLICER.get().and_then(|splicer| splicer.change(&text_in(&data[..size]), seed));
    let Some(text) = spliced.filter(|text| text.len() <= max_size) else { return fuzzer_mutate(data, size, max_size) };
    data[..text.len()].copy_from_slice(text.as_bytes());
    text.len()
});

fn prepare() {
    let seeds = (TARGET.seeds)();
    for folder in ["corpus", "findings"] {
        fs::create_dir_all(folder).unwrap();
    }
    for (index, seed) in seeds.iter().step_by(seeds.len().div_ceil(SEEDS_AT_START)).enumerate() {
        fs::write(format!("corpus/seed-{index}"), seed).unwrap();
    }
    if let Input::Text(_) = TARGET.input {
        SPLICER.get_or_init(|| Splicer::new(seeds.iter().map(|seed| text_in(seed)).collect()));
    }
    panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(|place| {
            let file = place.file().rsplit("src/").next().unwrap_or_default();
            format!("{}-{}", file.replace('/', "-"), place.line())
        });
        *PANIC.lock().unwrap() = (place.unwrap_or_default(), panic.to_string());
    }));
}

fn keep_finding(input: &[u8]) {
    let (place, message) = &*PANIC.lock().unwrap();
    let mut smallest = SMALLEST.lock().unwrap();
    if smallest.get(place).is_none_or(|&length| input.len() < length) {
        smallest.insert(place.clone(), input.len());
        fs::write(format!("findings/{place}"), input).unwrap();
        fs::write(format!("findings/{place}.txt"), message).unwrap();
    }
}
