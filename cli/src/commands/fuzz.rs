//! `sgs fuzz`.

mod filing;

use std::io::IsTerminal;
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Text, text};
use sgs_explore::{Plan, Report};
use sgs_runtime::Program;
use sgs_runtime::ids::PackId;
use sgs_runtime::scenario::TroubleKind;

use super::{Outcome, counted, succeed_if, unknown};
use crate::Failure;
use crate::arguments::Source;
use crate::console::{Console, JsonDiagnostic};
use crate::language::help;
use filing::{Filed, Filing};

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    #[arg(long, value_name = "N", default_value_t = 3000, value_parser = clap::value_parser!(u32).range(1..=1_000_000), help = help(
        "How many games to play. More are played if it takes more for every pair to meet",
        "对局数。若不足以让每一对武将都相遇，会多玩一些",
    ))]
    games: u32,
    #[arg(long, value_name = "N", default_value_t = 0, help = help("Another seed plays other games", "换一个种子，就是另一批对局"))]
    seed: u64,
    #[arg(long, value_name = "A,B", value_delimiter = ',', help = help(
        "The packs whose generals and cards yours meet [default: all]",
        "与你的内容同场的武将和牌来自哪些扩展包 [默认：全部]",
    ))]
    packs: Vec<String>,
    #[arg(short, long, value_name = "DIR", help = help(
        "The folder for the findings' scenarios [default: `fuzz` in a pack, and `NAME.sgs.tests` beside a lone file]",
        "存放复现测试的文件夹 [默认：扩展包里的 `fuzz`，或单个文件旁边的 `名字.sgs.tests`]",
    ))]
    output: Option<PathBuf>,
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), help = help(
        "Threads. The results do not depend on it [default: one for each core]",
        "线程数，不影响结果 [默认：每个核心一个]",
    ))]
    jobs: Option<u16>,
}

/// What `sgs fuzz` found.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Findings {
    games: u64,
    findings: Vec<Finding>,
    /// Generals that did not meet everyone, because their games kept running out of steps or memory.
    abandoned: Vec<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Finding {
    kind: Kind,
    /// The skills and cards that take part.
    skills: Vec<String>,
    /// The generals that the scenario seats.
    generals: Vec<String>,
    diagnostic: JsonDiagnostic,
    /// The file that `sgs test` fails on for as long as the fault is there.
    file: String,
    /// The name of the test in that file.
    test: String,
    /// The text of that file.
    scenario: String,
    /// What to type to run it.
    command: String,
    /// Whether that was seen to fail in the same way. If not, it is a fault in sgs.
    reproduces: bool,
}

#[derive(Debug, Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Kind {
    EndlessChain,
    UnboundedGain,
    RuntimeError,
    BrokenInvariant,
    NeverFires,
}

impl From<TroubleKind> for Kind {
    fn from(kind: TroubleKind) -> Self {
        match kind {
            TroubleKind::EndlessChain => Self::EndlessChain,
            TroubleKind::UnboundedGain => Self::UnboundedGain,
            TroubleKind::RuntimeError => Self::RuntimeError,
            TroubleKind::BrokenInvariant => Self::BrokenInvariant,
            TroubleKind::NeverFires => Self::NeverFires,
        }
    }
}

pub fn run(options: &Options, console: &Console) -> Outcome {
    let project = super::open(&options.source, console)?;
    let program = console.program(&project)?;
    let plan = Plan {
        tested: program.packs.entries().filter(|(_, pack)| pack.selected).map(|(id, _)| id).collect(),
        others: packs(program, &options.packs)?,
        games: options.games as usize,
        seed: options.seed,
    };
    let filing = Filing::new(&project, options.source.path.as_deref(), options.output.as_deref(), console.lang)?;
    let report = search(program, &plan, options.jobs, console)?;
    let filed = filing.file_all(program, &report.findings)?;
    if console.json {
        console.print_json(&document(program, &report, filed, console));
    } else {
        print(program, &report, &filed, console);
    }
    succeed_if(report.findings.is_empty())
}

fn packs(program: &Program, named: &[String]) -> Result<Vec<PackId>, Failure> {
    if named.is_empty() || named.iter().any(|name| name == "all") {
        return Ok(program.packs.ids().collect());
    }
    let known: Vec<&str> = program.packs.iter().skip(1).map(|pack| pack.name.as_str()).collect();
    let find = |name: &str| {
        program.packs_named([&name.to_string()]).pop().ok_or_else(|| unknown(&text!("pack", "扩展包"), name, &known))
    };
    named.iter().flat_map(|names| names.split(['，', '、'])).map(str::trim).map(find).collect()
}

fn search(program: &Program, plan: &Plan, jobs: Option<u16>, console: &Console) -> Result<Report, Failure> {
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(jobs.map_or(0, usize::from)).stack_size(16 << 20).build().map_err(
            |error| {
                Failure::unusable(
                    "usage::jobs",
                    text!("the threads could not start: {error}", "无法启动线程：{error}"),
                    text!("Lower `--jobs`.", "请减小 `--jobs`。"),
                )
            },
        )?;
    let bar =
        if std::io::stderr().is_terminal() && !console.json { ProgressBar::new(0) } else { ProgressBar::hidden() };
    let template = console.lang.pick("{bar:30} {pos}/{len} games", "{bar:30} {pos}/{len} 局");
    bar.set_style(ProgressStyle::with_template(template).expect("the template is part of the program"));
    let progress = |played, planned| {
        bar.set_length(planned);
        bar.set_position(played);
    };
    let report = pool.install(|| sgs_explore::hunt(program, plan, &progress));
    bar.finish_and_clear();
    Ok(report)
}

fn document(program: &Program, report: &Report, filed: Vec<Filed>, console: &Console) -> Findings {
    let finding = |(found, filed): (&sgs_explore::Finding, Filed)| {
        let seated = found.scenario.seats.iter().filter_map(|seat| seat.general);
        let generals = seated.chain(found.scenario.chosen.iter().map(|chosen| chosen.general));
        Finding {
            kind: found.trouble.kind.into(),
            skills: found.trouble.skills.iter().map(|&skill| program.skills[skill].name.clone()).collect(),
            generals: generals.map(|general| program.generals[general].key.clone()).collect(),
            diagnostic: console.describe(&found.trouble.diagnostic, &program.files),
            command: filed.draft.command(),
            file: filed.draft.file.path,
            test: filed.test,
            scenario: filed.draft.file.text,
            reproduces: filed.reproduces,
        }
    };
    Findings {
        games: report.games,
        findings: report.findings.iter().zip(filed).map(finding).collect(),
        abandoned: report.abandoned.iter().map(|&general| program.generals[general].key.clone()).collect(),
    }
}

fn print(program: &Program, report: &Report, filed: &[Filed], console: &Console) {
    for (found, filed) in report.findings.iter().zip(filed) {
        console.print_diagnostic(&found.trouble.diagnostic, &program.files);
        let command = filed.draft.command();
        console.say(&if filed.reproduces {
            text!("  To see it happen: {command}\n", "  复现方法：{command}\n")
        } else {
            text!(
                "  `{command}` ought to show this, and does not. That is a fault in sgs: please report it.\n",
                "  `{command}` 本应复现这个问题，却没有。这是 sgs 的缺陷，请反馈。\n"
            )
        });
    }
    if !report.abandoned.is_empty() {
        let names =
            Text::build(|lang| lang.join(report.abandoned.iter().map(|&general| &program.generals[general].key)));
        console.say(&text!(
            "Not every game with {names} was played, since so many ran away. Mend that, and hunt again.",
            "{names}的对局屡屡停不下来，所以没有全部玩完。请先修正，再重新查找。"; names
        ));
    }
    let [games, findings] =
        [(report.games as usize, "game", "局"), (report.findings.len(), "finding", "个问题")].map(counted);
    console.say(&text!("{games}, {findings}", "共 {games}，发现 {findings}"; games, findings));
}
