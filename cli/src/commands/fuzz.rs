//! `sgs fuzz`.

use std::path::{Path, PathBuf};

use sgs_diagnostic::{Fallible, Locator, Text, counted, text};
use sgs_explore::{Finding, Report};
use sgs_playtest::{Filed, Filing, Findings, fuzzing_plan};
use sgs_runtime::Program;

use super::opening::open;
use crate::console::Console;
use crate::disk::{self, DISK};
use crate::failure::{Outcome, succeed_if};
use crate::flags::Source;
use crate::language::help;
use crate::threads;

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

pub fn run(options: &Options, console: &Console) -> Outcome {
    let project = open(&options.source, console)?;
    let program = console.program(&project)?;
    let plan = fuzzing_plan(program, &options.packs, options.games as usize, options.seed)?;
    let filing = Filing::new(DISK, &project, options.source.path.as_deref(), options.output.as_deref(), console.lang)?;
    disk::require_possible(&filing.folder)?;
    let report = threads::with_progress(options.jobs, console.lang.pick("games", "局"), console, |pool, progress| {
        sgs_explore::hunt(program, &plan, pool, progress)
    })?;
    let filed = report.findings.iter().map(|finding| file(&filing, program, finding)).collect::<Fallible<Vec<_>>>()?;
    if console.json {
        console.print_json(&Findings::new(program, &report, filed, console.lang));
    } else {
        print(program, &report, &filed, console);
    }
    succeed_if(report.findings.is_empty())
}

fn file(filing: &Filing, program: &Program, finding: &Finding) -> Fallible<Filed> {
    let filed = filing.file(program, finding);
    if filed.is_new {
        disk::create_folder(&filing.folder, Path::new(""))?;
        disk::write_all(&[filed.draft.to_write()?])?;
    }
    Ok(filed)
}

fn print(program: &Program, report: &Report, filed: &[Filed], console: &Console) {
    for (found, filed) in report.findings.iter().zip(filed) {
        console.print_diagnostic(&found.trouble.diagnostic, &Locator::new(&program.files));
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
