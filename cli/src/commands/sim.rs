//! `sgs sim`.

pub mod table;

use std::time::Instant;

use serde_json::{Map, Value, json};
use sgs_diagnostic::{Text, text};
use sgs_runtime::program::SkillOrigin;
use sgs_runtime::{Program, Setup};

use self::table::{TableOptions, explain};
use super::{Outcome, succeed_if};
use crate::Failure;
use crate::arguments::Source;
use crate::console::Console;
use crate::simulation::{Run, Totals};

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub table: TableOptions,
    #[arg(long, value_name = "N", default_value_t = 1000)]
    pub games: u64,
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    #[arg(long, value_enum, default_value_t = Bot::Random)]
    pub bot: Bot,
    /// Threads. The results do not depend on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Check the engine's invariants at every question of every Nth game
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub audit: Option<u64>,
    /// Report the skills that never fired or applied
    #[arg(long)]
    pub coverage: bool,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
pub enum Bot {
    /// Picks uniformly among the legal answers
    Random,
}

pub fn run(options: &Options, console: &Console) -> Outcome {
    let project = super::open(&options.source, console)?;
    let program = console.program(&project)?;
    let setup = Setup { coverage: options.coverage, ..options.table.setup(program, console)? };
    let mode = &program.modes[setup.mode];
    let run = Run { setup, games: options.games, seed: options.seed, audit: options.audit };
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(options.jobs.map_or(0, usize::from))
        .stack_size(16 << 20)
        .build()
        .map_err(|error| {
            Failure::unusable(
                "usage::jobs",
                text!("the threads could not start: {error}", "无法启动线程：{error}"),
                text!("Lower `--jobs`.", "请减小 `--jobs`。"),
            )
        })?;
    let started = Instant::now();
    let totals = pool.install(|| run.play(program)).map_err(|error| explain(error, mode))?;
    let summary = summarise(program, &run, &totals, started.elapsed().as_secs_f64(), console);
    if console.json {
        console.print_json(&summary)
    } else {
        print(program, &summary, &totals, console)
    }
    succeed_if(totals.errors == 0)
}

fn summarise(program: &Program, run: &Run, totals: &Totals, seconds: f64, console: &Console) -> Value {
    let (mode, packs) = (&program.modes[run.setup.mode], program.with_dependencies(&run.setup.packs));
    let wins = mode
        .sides
        .iter()
        .chain(totals.wins.keys())
        .map(|side| (program.symbols[*side].name.clone(), json!(totals.wins.get(side).unwrap_or(&0))));
    let mut summary = json!({
        "mode": mode.name,
        "players": run.setup.players,
        "packs": packs.iter().map(|&pack| program.packs[pack].name.as_str()).collect::<Value>(),
        "seed": run.seed,
        "games": totals.games,
        "errors": totals.errors,
        "draws": totals.draws,
        "turns": totals.turns,
        "decisions": totals.decisions,
        "wins": wins.collect::<Map<_, _>>(),
        "digest": format!("{:016x}", totals.digest),
    });
    if let Some((game, error)) = &totals.first_error {
        summary["first_error"] = json!({ "game": game, "diagnostic": console.to_json(error, &program.files) });
    }
    if let Some(coverage) = &totals.coverage {
        let idle = program.skills.entries().filter(|(id, skill)| {
            skill.origin == SkillOrigin::General && packs.contains(&skill.pack) && coverage.times(program, *id) == 0
        });
        summary["skills_unused"] = idle.map(|(_, skill)| skill.name.as_str()).collect();
    }
    // The time is left out of the JSON, which is the same on every run.
    if !console.json {
        summary["seconds"] = json!(seconds);
    }
    summary
}

fn print(program: &Program, summary: &Value, totals: &Totals, console: &Console) {
    let [mode, players, packs, seed, digest] =
        ["mode", "players", "packs", "seed", "digest"].map(|field| super::list::cell(&summary[field]));
    let Totals { games, errors, turns, decisions, .. } = *totals;
    if let Some((game, error)) = &totals.first_error {
        console.say(&text!("The first error was in game {game}:", "第一个错误出现在第 {game} 局："));
        console.print_diagnostic(error, &program.files);
    }
    let with = if packs.is_empty() { Text::default() } else { text!(", with {packs}", "；扩展包：{packs}") };
    console.say(&text!(
        "{games} games of {mode} for {players} random bots{with} (seed {seed})",
        "{mode}，{players} 个随机机器人，共 {games} 局{with}（种子 {seed}）"; with
    ));
    let sides = summary["wins"]
        .as_object()
        .into_iter()
        .flatten()
        .map(|(side, wins)| (side.as_str(), wins.as_u64().unwrap_or(0)));
    let rows = sides
        .chain([(console.lang.pick("draws", "平局"), totals.draws), (console.lang.pick("errors", "出错"), errors)]);
    let row = |(label, count): (&str, u64)| {
        vec![
            format!("  {label}"),
            format!("{count:>8}"),
            format!("{:5.1}%", 100.0 * count as f64 / games.max(1) as f64),
        ]
    };
    console.table(&rows.map(row).collect::<Vec<_>>());
    if let Some(unused) = summary.get("skills_unused").map(super::list::cell) {
        let unused = if unused.is_empty() { text!("none", "无") } else { text!("{unused}", "{unused}") };
        console.say(&text!("skills that never fired: {unused}", "从未发动的技能：{unused}"; unused));
    }
    let seconds = summary["seconds"].as_f64().unwrap_or(0.0);
    let rate = turns as f64 / seconds.max(1e-9);
    console.say(&text!(
        "{turns} turns and {decisions} decisions in {seconds:.2} s ({rate:.0} turns a second)\ndigest {digest}",
        "{turns} 个回合，{decisions} 次决策，用时 {seconds:.2} 秒（每秒 {rate:.0} 个回合）\n摘要 {digest}"
    ));
}
