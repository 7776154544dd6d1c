//! `sgs replay`, and saving and loading games for the other commands.

mod cutting;
mod storage;
pub mod writing;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Diagnostic, Lang, text};
use sgs_runtime::replay::Replay;
use sgs_runtime::scenario::Wording;
use sgs_runtime::trace::Trace;
use sgs_runtime::{Answer, Game, Program, Status};

pub use cutting::{CutScenario, cut};
pub use storage::{EXTENSION, Loaded, load, read, save};

use super::sim::table;
use super::{Outcome, counted, succeed_if};
use crate::console::{Console, JsonDiagnostic};
use crate::language::help;
use crate::project::Project;
use cutting::Request;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[arg(help = help("A saved game (.sgsr)", "保存的对局（.sgsr）"))]
    file: PathBuf,
    #[arg(long, help = help("Number each question in the trace, with its answer", "在结算记录里列出每个问题的编号和回答"))]
    questions: bool,
    #[arg(long, value_name = "N", conflicts_with_all = ["questions", "html"], help = help(
        "Show only what this seat saw, counting from 1",
        "只显示这个座位看得到的内容，从 1 数起",
    ))]
    seat: Option<u32>,
    #[arg(long, value_name = "FILE", help = help("Write a web page that steps through the game", "生成可逐步查看对局的网页"))]
    html: Option<PathBuf>,
    #[arg(long, value_name = "N", requires = "output", conflicts_with_all = ["questions", "seat", "html"], value_parser = question, help = help(
        "Write a scenario that stops at this question, or at the `end`",
        "写出一个停在这个问题的测试；`end` 表示对局的末尾",
    ))]
    cut: Option<usize>,
    #[arg(short, long, value_name = "FILE", requires = "cut", help = help("The new .sgs file for `--cut`", "`--cut` 要新建的 .sgs 文件"))]
    output: Option<PathBuf>,
    #[arg(long, requires = "cut", help = help(
        "Start the scenario at the shuffle, and not at a recent play phase",
        "让测试从洗牌开始，而不是从最近的出牌阶段开始",
    ))]
    from_seed: bool,
    #[arg(long, value_name = "PATH", help = help(
        "Play the game with these packs, and not those saved in it",
        "用这些扩展包重放，而不用对局里保存的",
    ))]
    with: Option<PathBuf>,
}

/// Stands for the last question, whatever its number.
const END: usize = usize::MAX;

fn question(text: &str) -> Result<usize, &'static str> {
    let number = if text == "end" { Some(END) } else { text.parse().ok().filter(|&number| number > 0) };
    number.ok_or(help("write the number of a question, from 1, or `end`", "请写问题的编号（从 1 数起）或 `end`"))
}

/// A saved game, played again.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Replayed {
    mode: String,
    packs: Vec<String>,
    /// In decimal. It is text because it can be too large for some readers of JSON.
    seed: String,
    /// Who played each seat, as the command that saved the game put it.
    players: Vec<String>,
    status: Ending,
    /// The side that won.
    winner: Option<String>,
    turns: u32,
    /// With `--seat`, only what that seat saw.
    trace: String,
    /// Every question that had a real choice. Empty with `--seat`.
    questions: Vec<Asked>,
    /// The runtime error that stopped the game, or how it diverged.
    error: Option<JsonDiagnostic>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Ending {
    /// It was saved before it was over.
    Unfinished,
    Won,
    Drawn,
    /// A runtime error stopped it.
    Failed,
    /// It no longer goes as it did, and is shown only as far as it does.
    Diverged,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Asked {
    /// From 1, as `--cut` takes it.
    number: usize,
    turn: u32,
    /// From 1.
    seat: usize,
    question: String,
    legal: Vec<String>,
    /// Absent for the question at which the game was saved.
    answer: Option<String>,
    /// How many bytes of the trace come before it.
    #[serde(skip)]
    place: usize,
}

pub fn run(options: &Options, console: &Console) -> Outcome {
    let saved = storage::read(&options.file)?;
    let project = match &options.with {
        Some(path) => Project::open(Some(path), Default::default())?,
        None => storage::compile(&options.file, &saved)?,
    };
    let program = if options.with.is_some() { console.program(&project)? } else { storage::program(&project)? };
    let (replay, divergence) = storage::restore(&options.file, &saved, program)?;
    if let (Some(number), Some(output)) = (options.cut, &options.output) {
        // What comes before a divergence can still be cut.
        if let Some(divergence) = divergence.filter(|_| number > replay.answers.len()) {
            return Err(crate::Failure::Unusable(Box::new(divergence)));
        }
        let question = if number == END { replay.answers.len() + 1 } else { number };
        let (from_seed, file) = (options.from_seed, Some(options.file.as_path()).filter(|_| options.with.is_none()));
        return Request { question, output, from_seed, replay: file }.carry_out(&project, &replay, console);
    }
    show(options, program, &replay, divergence, console)
}

fn show(
    options: &Options,
    program: &Program,
    replay: &Replay,
    divergence: Option<Diagnostic>,
    console: &Console,
) -> Outcome {
    let viewer = options.seat.map(|number| table::seat(&replay.setup, number)).transpose()?;
    let trace = Trace::by_general(console.lang).for_seats(viewer);
    let trace = if options.html.is_some() { trace.with_timeline() } else { trace };
    let mut questions = Vec::new();
    let mut note = |game: &Game, answer| {
        questions.extend(asked(game, questions.len() + 1, answer, console).filter(|_| viewer.is_none()))
    };
    let game =
        replay.follow(program, Some(trace), |game, answer| note(game, Some(answer))).ok_or_else(storage::unplayable)?;
    note(&game, None);
    let (status, winner, error) = match (game.status(), &divergence) {
        (_, Some(divergence)) => (Ending::Diverged, None, Some(divergence)),
        (Status::Playing, _) => (Ending::Unfinished, None, None),
        (Status::Over(outcome), _) => (outcome.side.map_or(Ending::Drawn, |_| Ending::Won), outcome.side, None),
        (Status::Failed(error), _) => (Ending::Failed, None, Some(&error.diagnostic)),
    };
    let replayed = Replayed {
        mode: program.modes[replay.setup.mode].name.clone(),
        packs: BTreeSet::from_iter(&replay.setup.packs)
            .into_iter()
            .map(|&pack| program.packs[pack].name.clone())
            .collect(),
        seed: replay.seed.to_string(),
        players: replay.players.clone(),
        status,
        winner: winner.map(|side| program.symbols[side].name.clone()),
        turns: game.turns(),
        trace: viewer.map_or_else(
            || game.trace_text().into(),
            |seat| game.log(seat).iter().map(|line| format!("{line}\n")).collect(),
        ),
        questions,
        error: error.map(|error| console.describe(error, &program.files)),
    };
    if let Some(page) = &options.html {
        super::trace::write_page(&game, &file_name(&options.file), page, console)?;
    }
    if console.json {
        console.print_json(&replayed);
    } else {
        if options.html.is_none() {
            console.print(&if options.questions { with_questions(&replayed) } else { replayed.trace.clone() });
        }
        let (mode, seats, seed) = (&replayed.mode, replay.setup.players, replay.seed);
        let [turns, answers] =
            [(game.turns() as usize, "turn", "个回合"), (replay.answers.len(), "answer", "次回答")].map(counted);
        let state =
            if status == Ending::Unfinished { text!(", unfinished", "，尚未结束") } else { Default::default() };
        console.note(&text!(
            "{mode} for {seats}, seed {seed}: {turns}, {answers}{state}",
            "{mode}，{seats} 人，种子 {seed}：{turns}，{answers}{state}"; turns, answers, state
        ));
        console.diagnostics(&Vec::from_iter(error.cloned()), &program.files);
    }
    succeed_if(error.is_none())
}

fn asked(game: &Game, number: usize, answer: Option<Answer>, console: &Console) -> Option<Asked> {
    let (question, wording) = (game.question()?, Wording { game, seats: game.names().seats });
    let written = |answer| match (wording.answer(question, answer), console.lang) {
        (step, Lang::En) => step.en,
        (step, Lang::Zh) => sgs_dsl::in_chinese(&step.zh, "test"),
    };
    Some(Asked {
        number,
        turn: game.turns(),
        seat: usize::from(question.seat.0) + 1,
        question: wording.question(question).get(console.lang).into(),
        legal: question.answers.iter().copied().map(written).collect(),
        answer: answer.map(written),
        place: game.trace_text().len(),
    })
}

fn with_questions(replay: &Replayed) -> String {
    let (mut text, mut shown) = (String::new(), 0);
    let indented = |part: &str| part.lines().map(|line| format!("      {line}\n")).collect::<String>();
    for asked in &replay.questions {
        text += &indented(&replay.trace[shown..asked.place]);
        text += &format!("{:>4}? {} -> {}\n", asked.number, asked.question, asked.answer.as_deref().unwrap_or("…"));
        shown = asked.place;
    }
    text + &indented(&replay.trace[shown..])
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
