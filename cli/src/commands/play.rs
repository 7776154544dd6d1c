//! `sgs play`.

mod autosave;
mod choices;
pub mod input;
mod screen;
pub mod seating;
pub mod session;
mod sitting;
mod texts;
mod typed;

use std::path::PathBuf;

use sgs_bots::Knowledge;
use sgs_diagnostic::text;
use sgs_runtime::ids::Seat;

use super::Outcome;
use super::replay::{self, Loaded};
use super::sim::table::{self, TableOptions};
use crate::arguments::Source;
use crate::console::Console;
use crate::language::help;
use crate::{Failure, files};
use autosave::Autosave;
use seating::Wish;
use session::{Plan, Session};
pub use texts::visible;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    table: TableOptions,
    #[command(flatten)]
    wish: Wish,
    #[arg(long, value_name = "BOT", help = help(
        "Who plays the other seats: random, heuristic or search, or as in 反贼=search [default: heuristic]",
        "其他座位用哪种机器人：random、heuristic 或 search，也可以写成 反贼=search [默认：heuristic]",
    ))]
    bot: Vec<String>,
    #[arg(long, value_name = "N", help = help("The same seed gives the same deal [default: a new one]", "种子相同，发牌就相同 [默认：随机]"))]
    seed: Option<u64>,
    #[arg(long, value_name = "FILE", conflicts_with_all = ["path", "mode", "players", "packs", "options", "general", "role", "seed"], help = help(
        "Go on with a saved game (.sgsr)",
        "继续保存的对局（.sgsr）",
    ))]
    resume: Option<PathBuf>,
    #[arg(long, value_name = "FILE", help = help(
        "Where the game is saved after each answer [default: a new game-N.sgsr]",
        "每次回答后把对局保存到哪里 [默认：新的 game-N.sgsr]",
    ))]
    save: Option<PathBuf>,
}

pub fn run(options: &Options, console: &Console) -> Outcome {
    check_usage(options, console)?;
    let (project, replay) = match &options.resume {
        Some(path) => replay::load(path, console).map(|Loaded { project, replay }| (project, Some(replay)))?,
        None => (super::open(&options.source, console)?.checked(), None),
    };
    let text_rules = super::text_rules(&project, console)?;
    let program = text_rules.program();
    let plan = match replay {
        Some(replay) => {
            let asked = options.wish.seat.map(|number| table::seat(&replay.setup, number)).transpose()?;
            let seat = asked.or(session::people_of(&replay).first().copied()).unwrap_or(Seat(0));
            Plan::resumed(program, replay, vec![seat], &options.bot)?
        }
        None => {
            let wishes = std::slice::from_ref(&options.wish);
            Plan::new(program, &options.table, wishes, &options.bot, options.seed, console)?
        }
    };
    let knowledge = Knowledge::new(program);
    let session = Session::start(program, &knowledge, plan, console.lang);
    let autosave =
        Autosave::start(options.save.as_deref(), options.resume.as_deref(), &project, session.replay(), console)?;
    sitting::play(session, &text_rules, &autosave, console)
}

fn check_usage(options: &Options, console: &Console) -> Outcome {
    let (message, help) = match options.source.path.as_ref().filter(|path| files::has_extension(path, "sgsr")) {
        Some(path) => {
            let path = path.display();
            (
                text!("{path} is a saved game, and not a pack", "{path} 是保存的对局，不是扩展包"),
                text!("Go on with it by `sgs play --resume {path}`.", "请用 `sgs play --resume {path}` 继续。"),
            )
        }
        None if console.json => (
            text!("`play` has no JSON output", "`play` 没有 JSON 输出"),
            text!("A program takes a seat through `sgs serve`.", "程序请通过 `sgs serve` 入座。"),
        ),
        None => return Ok(()),
    };
    Err(Failure::unusable("usage::arguments", message, help))
}
