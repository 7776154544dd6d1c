//! `sgs sim`.

mod changes;
pub mod output;
mod running;
pub mod table;

use std::path::{Path, PathBuf};

use sgs_balance::shard::ShardFile;
use sgs_balance::{Arm, FirstError, Focus, Part, Settings, Study, Version};
use sgs_bots::{Kind, Lineup};
use sgs_diagnostic::{Text, text};
use sgs_runtime::replay::Replay;
use sgs_runtime::{Program, Setup};

use self::changes::changed_generals;
use self::output::{Reports, check_destination};
use self::table::TableOptions;
use super::{Outcome, replay, succeed_if};
use crate::arguments::Source;
use crate::console::Console;
use crate::language::help;
use crate::project::Project;
use crate::{Failure, files};

const USUAL_GAMES: u64 = 1000;
/// A general has only a share of these in each role.
const USUAL_GAMES_OF_A_GENERAL: u64 = 2000;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    table: TableOptions,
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
    let project = super::open(&options.source, console)?;
    let against = options.against.as_deref().map(|path| Project::open(Some(path), Default::default())).transpose()?;
    let study = options.study(&project, against.as_ref(), console)?;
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
    running::conclude(output::unless_printed(saved, console).and(outcome), console)
}

impl Options {
    fn study<'p>(
        &self,
        project: &'p Project,
        against: Option<&'p Project>,
        console: &Console,
    ) -> Result<Study<'p>, Failure> {
        let program = console.program(project)?;
        // A general that visits another roster leaves its pack behind on purpose.
        let is_visiting = self.general.is_some();
        let setup = if is_visiting { self.table.quiet_setup(program) } else { self.table.setup(program, console) };
        let version = self.version(program, setup?)?;
        let focus = version.general().map(|general| {
            let roster = table::roster_with_generals(program, version.setup())?;
            let role = self.role.as_ref().map(|name| table::role(program, version.setup(), name)).transpose()?;
            Focus::new(program, roster, general, role)
                .map_err(|(message, help)| Failure::unusable("usage::setup", message, help))
        });
        let against = against.zip(self.against.as_ref()).map(|(project, path)| {
            let program = console.program(project)?;
            let version = self.table.quiet_setup(program).and_then(|setup| self.version(program, setup));
            version.map_err(|failure| in_other_version(failure, path))
        });
        let (focus, against) = (focus.transpose()?, against.transpose()?);
        let edits = |old: &Version| changed_generals((program, version.setup()), (old.program(), old.setup()));
        let settings = Settings {
            games: self.games.unwrap_or(if focus.is_some() { USUAL_GAMES_OF_A_GENERAL } else { USUAL_GAMES }),
            seed: self.seed,
            audit: self.audit,
            coverage: self.coverage,
            own_packs: table::own_packs(program).collect(),
            changed: against.as_ref().filter(|_| focus.is_none()).map(edits).unwrap_or_default(),
        };
        Ok(Study::new(version, against, focus, settings))
    }

    fn version<'p>(&self, program: &'p Program, mut setup: Setup) -> Result<Version<'p>, Failure> {
        let general = self.general.as_ref().map(|name| self.table.general(program, &mut setup, name)).transpose()?;
        let lineup = Lineup::parse(&self.bot, Kind::Heuristic, program, &setup).map_err(Failure::Unusable)?;
        let mode = &program.modes[setup.mode];
        Version::new(program, setup, lineup, general).map_err(|error| table::explain(error, mode))
    }

    fn save(&self, error: &FirstError, study: &Study, project: &Project, console: &Console) -> Outcome {
        let Some(path) = &self.save_error else {
            console.note(&text!(
                "A game had an error. Add `--save-error game.sgsr` to save it for `sgs replay`.",
                "有对局出错了。加上 `--save-error game.sgsr` 可以把它保存下来，供 `sgs replay` 查看。"
            ));
            return Ok(());
        };
        let (setup, seed, answers) = study.record(error.arm, error.game);
        let mut replay = Replay::new(setup, seed);
        replay.answers = answers;
        replay::save(path, project, &replay)?;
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
        files::write(path, &serde_json::to_vec(shard).expect("plain data always encodes"))?;
        let (path, games) = (path.display(), shard.summary.games);
        console.result(shard, &text!("wrote {path} ({games} games)", "已写入 {path}（{games} 局）"));
        Ok(())
    }
}

fn in_other_version(failure: Failure, path: &Path) -> Failure {
    let Failure::Unusable(mut diagnostic) = failure else { return failure };
    let (message, path): (&Text, _) = (&diagnostic.message, path.display());
    diagnostic.message = text!("in {path}, {message}", "在 {path} 里，{message}"; message);
    Failure::Unusable(diagnostic)
}
