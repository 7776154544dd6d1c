//! `sgs play`.

mod game_loop;
mod saving;
mod screen;
mod typed;

use std::path::{Path, PathBuf};

use sgs_diagnostic::text;
use sgs_project::files::{self, has_extension};
use sgs_table::{Plan, SavedGame, Session, Stage, Wish, setup};
use sgs_text_rules::TextRules;

use super::opening::open;
use crate::console::Console;
use crate::disk::DISK;
use crate::entropy;
use crate::failure::{Failure, Outcome};
use crate::flags::{Source, TableFlags, one_path};
use crate::language::help;
use saving::Saves;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    table: TableFlags,
    #[arg(long, value_name = "NAME", help = help("Your general, instead of drafting one. With two to a seat, also MAIN/DEPUTY", "你的武将，不再选将。每人两名武将时也可以写“主将/副将”"))]
    general: Option<String>,
    #[arg(long, conflicts_with = "seat", help = help("Sit where this role is dealt", "坐在分到这个身份的座位上"))]
    role: Option<String>,
    #[arg(long, value_name = "N", help = help("Your seat, counted from 1", "你的座位，从 1 数起"))]
    seat: Option<u32>,
    #[arg(long, value_name = "BOT", help = help(
        "Who plays the other seats: random, heuristic or search, or as in 反贼=search [default: heuristic]",
        "其他座位用哪种机器人：random、heuristic 或 search，也可以写成 反贼=search [默认：heuristic]",
    ))]
    bot: Vec<String>,
    #[arg(long, value_name = "N", help = help("The same seed gives the same deal [default: a new one]", "种子相同，发牌就相同 [默认：随机]"))]
    seed: Option<u64>,
    #[arg(long, value_name = "FILE", value_parser = one_path(), conflicts_with_all = ["path", "mode", "players", "packs", "options", "general", "role", "seed"], help = help(
        "Go on with a saved game (.sgsr)",
        "继续保存的对局（.sgsr）",
    ))]
    resume: Option<PathBuf>,
    #[arg(long, value_name = "FILE", help = help(
        "A new file for the game, which is saved after each answer [default: a new game-N.sgsr]",
        "每次回答后把对局保存到哪个新文件 [默认：新的 game-N.sgsr]",
    ))]
    save: Option<PathBuf>,
}

pub fn run(options: &Options, console: &Console) -> Outcome {
    check_usage(options, console)?;
    let (session, resumed) = match &options.resume {
        Some(path) => {
            let bytes = files::read(DISK, path)?;
            (resume(path, &bytes, options, console)?, Some((path.as_path(), bytes)))
        }
        None => (start(options, console)?, None),
    };
    let stage = session.stage().clone();
    let text_rules = TextRules::of(&stage.project().compilation).ok_or(Failure::Reported)?;
    let saves = Saves::start(options.save.as_deref(), resumed, &session, console)?;
    game_loop::play(session, &text_rules, saves, console)
}

fn start(options: &Options, console: &Console) -> Result<Session, Failure> {
    let project = open(&options.source, console)?.checked();
    let program = console.program(&project)?;
    let wish = Wish { general: options.general.clone(), role: options.role.clone(), seat: options.seat };
    let seed = options.seed.unwrap_or_else(entropy::new_seed);
    let plan = Plan::new(program, &options.table.options(), &[wish], &options.bot, seed)?;
    setup::left_out(program, &plan.replay.setup).inspect(|remark| console.note(remark));
    Ok(Session::start(Stage::new(project)?, plan, console.lang)?)
}

fn resume(path: &Path, bytes: &[u8], options: &Options, console: &Console) -> Result<Session, Failure> {
    let (stage, replay) = SavedGame::read(&path.display().to_string(), bytes)?.resume()?;
    let seat = options.seat.or(Plan::people_of(&replay).first().map(|seat| u32::from(seat.0) + 1)).unwrap_or(1);
    let plan = Plan::resumed(console.program(stage.project())?, replay, Some(&[seat]), &options.bot)?;
    Ok(Session::start(stage, plan, console.lang)?)
}

fn check_usage(options: &Options, console: &Console) -> Outcome {
    let (message, help) = match options.source.path.as_ref().filter(|path| has_extension(path, "sgsr")) {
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
