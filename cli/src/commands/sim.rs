//! `sgs sim`.

mod running;

use std::path::PathBuf;

use sgs_balance::shard::ShardFile;
use sgs_balance::{Arm, FirstError, Part, Study};
use sgs_diagnostic::text;
use sgs_playtest::{StudyOptions, replay_of};
use sgs_project::{FileToWrite, Project};

use super::opening::{open, open_at};
use super::reports::{Reports, check_destination, unless_printed};
use crate::console::Console;
use crate::disk;
use crate::failure::{Outcome, succeed_if};
use crate::flags::{Source, TableFlags};
use crate::language::help;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    table: TableFlags,
    #[arg(long, value_name = "N", help = help(
        "How many seeds to play [default: 1000, or 2000 with --general]",
        "对局数 [默认：1000；有 --general 时为 2000]",
    ))]
    games: Option<u64>,
    #[arg(long, value_name = "N", default_value_t = 0, help = help(
        "Each game depends only on this and its own number",
        "随机种子。每一局只取决于它和这一局的编号",
    ))]
    seed: u64,
    #[arg(long, value_name = "BOT", help = help(
        "`random`, `heuristic` or `search`; `SIDE=BOT` for one side, role or seat [default: heuristic]",
        "`random`、`heuristic` 或 `search`；写成 `阵营=机器人` 可只指定某一方、某个身份或座位 [默认：heuristic]",
    ))]
    bot: Vec<String>,
    #[arg(long, value_name = "NAME", help = help(
        "Measure this general against the rest of the roster",
        "把这名武将和武将池里的其他武将作比较",
    ))]
    general: Option<String>,
    #[arg(long, value_name = "ROLE", requires = "general", help = help(
        "Give that general only this role",
        "只让这名武将担任这个身份",
    ))]
    role: Option<String>,
    #[arg(long, value_name = "PATH", help = help(
        "Compare with another version of the pack, on the same seeds",
        "用同样的种子和扩展包的另一个版本作比较",
    ))]
    against: Option<PathBuf>,
    #[command(flatten)]
    reports: Reports,
    #[arg(long, value_name = "FILE", help = help(
        "Save the first game that has an error, as a .sgsr file for `sgs replay`",
        "把第一局出错的对局存为 .sgsr 文件，供 `sgs replay` 使用",
    ))]
    save_error: Option<PathBuf>,
    #[arg(long, value_name = "K/N", value_parser = part, conflicts_with_all = ["csv", "html"], help = help(
        "Play only the Kth of N parts, and print it as JSON for `sgs merge`",
        "只运行 N 个分片中的第 K 个，并输出供 `sgs merge` 使用的 JSON",
    ))]
    shard: Option<Part>,
    #[arg(short, long, value_name = "FILE", requires = "shard", help = help(
        "Write the shard to this .json file",
        "把分片写入这个 .json 文件",
    ))]
    output: Option<PathBuf>,
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), help = help(
        "Threads. The results do not depend on it [default: one for each core]",
        "线程数，不影响结果 [默认：每个核心一个]",
    ))]
    jobs: Option<u16>,
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), help = help(
        "Check the engine's invariants at every question of every Nth game",
        "每 N 局抽一局，在每次询问时检查引擎的不变量",
    ))]
    audit: Option<u64>,
    #[arg(long, help = help("Report the skills that never fired or applied", "列出从未发动或生效的技能"))]
    coverage: bool,
}

fn part(text: &str) -> Result<Part, &'static str> {
    text.parse().map_err(|_| help("write K/N with K from 1 to N, such as 2/8", "请写成 K/N，K 从 1 到 N，如 2/8"))
}

pub fn run(options: &Options, console: &Console) -> Outcome {
    // A long run is not to be lost to a mistyped path.
    options.reports.check()?;
    check_destination(options.output.as_deref(), "json")?;
    check_destination(options.save_error.as_deref(), "sgsr")?;
    let project = open(&options.source, console)?;
    let against = options.against.as_deref().map(open_at).transpose()?;
    let program = console.program(&project)?;
    let other = against.as_ref().map(|project| console.program(project)).transpose()?;
    let other_name = options.against.as_ref().map(|path| path.display().to_string());
    let (study, remark) = options.study_options().study(program, other.zip(other_name.as_deref()))?;
    remark.inspect(|remark| console.note(remark));
    let sums = running::play(&study, options.shard.unwrap_or(Part::WHOLE), options.jobs, console)?;

    let saved = sums.first_error().map_or(Ok(()), |error| {
        let project = against.as_ref().filter(|_| error.arm == Arm::Against).unwrap_or(&project);
        options.save(error, &study, project, console)
    });
    let outcome = match options.shard {
        None => options.reports.show(&study.plan(), &sums, console),
        Some(part) => {
            let has_error = sums.first_error().is_some();
            options.write_shard(&ShardFile::new(part, study.plan(), sums), console).and(succeed_if(!has_error))
        }
    };
    running::conclude(unless_printed(saved, console).and(outcome), console)
}

impl Options {
    fn study_options(&self) -> StudyOptions {
        StudyOptions {
            table: self.table.options(),
            games: self.games,
            seed: self.seed,
            bots: self.bot.clone(),
            general: self.general.clone(),
            role: self.role.clone(),
            audit: self.audit,
            coverage: self.coverage,
        }
    }

    fn save(&self, error: &FirstError, study: &Study, project: &Project, console: &Console) -> Outcome {
        let Some(path) = &self.save_error else {
            console.note(&text!(
                "A game had an error. Add `--save-error game.sgsr` to save it for `sgs replay`.",
                "有对局出错了。加上 `--save-error game.sgsr` 可以把它保存下来，供 `sgs replay` 查看。"
            ));
            return Ok(());
        };
        disk::write(path, &sgs_table::save(&path.display().to_string(), project, &replay_of(study, error))?)?;
        let (game, path) = (error.game, path.display());
        console.note(&text!(
            "Saved game {game} for `sgs replay {path}`.",
            "已保存第 {game} 局，可用 `sgs replay {path}` 查看。"
        ));
        Ok(())
    }

    fn write_shard(&self, shard: &ShardFile, console: &Console) -> Outcome {
        let Some(path) = &self.output else {
            console.print_json(shard);
            return Ok(());
        };
        disk::write_all(&[FileToWrite::to_read_again(
            path,
            serde_json::to_vec(shard).expect("plain data always encodes"),
        )?])?;
        let (path, games) = (path.display(), shard.summary.games);
        console.result(shard, &text!("wrote {path} ({games} games)", "已写入 {path}（{games} 局）"));
        Ok(())
    }
}
