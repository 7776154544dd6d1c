//! Many games by bots: balance figures, and the hunt for loops and faults.

use std::collections::BTreeMap;
use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sgs_balance::{Arm, Layout, PlottedReport, Report, Study, Sums};
use sgs_diagnostic::Lang;
use sgs_explore::Alone;
use sgs_playtest::{Filing, Findings, SimResult, StudyOptions, fuzzing_plan, replay_of};
use sgs_project::Project;
use sgs_project::files::MemoryFiles;
use sgs_table::TableOptions;

use crate::bytes::Bytes;
use crate::{Answered, Jobs, Studio};

/// The figures are worked out afresh after this many games, so a study that is stopped loses no more.
const GAMES_TO_A_REPORT: u64 = 20;

pub(crate) fn register(jobs: &mut impl Jobs) {
    jobs.add("balance", balance);
    jobs.add("fuzz", fuzz);
}

/// As the flags of `sgs sim`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct BalanceRequest {
    mode: String,
    players: Option<u32>,
    packs: Vec<String>,
    options: Vec<String>,
    games: u64,
    seed: u64,
    bots: Vec<String>,
    general: Option<String>,
    /// The text files of an earlier version of the pack, by path.
    against: Option<BTreeMap<String, String>>,
}

#[derive(Serialize, JsonSchema)]
struct Balance {
    plots: PlottedReport,
    figures: SimResult,
    csv: String,
    /// The first game of this version that had an error, as a replay.
    faulty_game: Option<Bytes>,
}

fn balance(studio: &mut Studio, request: BalanceRequest) -> Answered<Balance> {
    let BalanceRequest { mode, players, packs, options, games, seed, bots, general, against } = request;
    let (stage, lang) = (studio.stage()?, studio.lang);
    let earlier = against.map(|texts| {
        let mut files = MemoryFiles::default();
        texts.into_iter().for_each(|(path, text)| files.insert(path, text));
        Project::open(&files, Some(Path::new("")), Default::default())
    });
    let earlier = earlier.transpose()?;
    let against = earlier.as_ref().and_then(Project::program);
    let table = TableOptions { mode, players, packs, options };
    let options = StudyOptions { table, games: Some(games), seed, bots, general, ..StudyOptions::default() };
    let (study, _) = options.study(stage.program(), against.zip(Some(lang.pick("the earlier version", "上一版"))))?;
    let (mut sums, mut faulty_game) = (Sums::default(), None);
    for game in 0..study.games() {
        study.play(game, &mut sums);
        if let (None, Some(error)) = (&faulty_game, sums.first_error().filter(|error| error.arm != Arm::Against)) {
            faulty_game = Some(sgs_table::save("error.sgsr", stage.project(), &replay_of(&study, error)).ok());
        }
        let is_due = (game + 1) % GAMES_TO_A_REPORT == 0;
        let so_far = is_due.then(|| Balance::of(&study, &sums, faulty_game.clone().flatten(), lang));
        studio.listener.progress(game + 1, study.games(), so_far.as_ref());
    }
    Ok(Balance::of(&study, &sums, faulty_game.flatten(), lang))
}

impl Balance {
    fn of(study: &Study, sums: &Sums, faulty_game: Option<Vec<u8>>, lang: Lang) -> Self {
        let report = Report::new(&study.plan(), sums);
        Self {
            plots: Layout::new(&report, lang).plotted(),
            csv: String::from_utf8_lossy(&report.csv(lang)).into(),
            figures: SimResult::new(report, sums, lang),
            faulty_game: faulty_game.map(Bytes),
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct FuzzRequest {
    games: usize,
    seed: u64,
}

/// Each finding has a file that the pack does not have yet, unless an earlier hunt found the very same.
fn fuzz(studio: &mut Studio, FuzzRequest { games, seed }: FuzzRequest) -> Answered<Findings> {
    let (stage, listener) = (studio.stage()?, studio.listener);
    let plan = fuzzing_plan(stage.program(), &[], games, seed)?;
    let progress = |played, planned| listener.progress::<Findings>(played, planned, None);
    let report = sgs_explore::hunt(stage.program(), &plan, &Alone, &progress);
    let (mut files, mut all) = (studio.files.clone(), Vec::new());
    for finding in &report.findings {
        let filed = Filing::new(&files, stage.project(), None, None, studio.lang)?.file(stage.program(), finding);
        files.insert(&filed.draft.file.path, filed.draft.file.text.clone());
        all.push(filed);
    }
    Ok(Findings::new(stage.program(), &report, all, studio.lang))
}
