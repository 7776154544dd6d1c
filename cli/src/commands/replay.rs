//! `sgs replay`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use sgs_project::files;
use sgs_runtime::Status;
use sgs_table::cutting::CutRequest;
use sgs_table::review::Review;
use sgs_table::{SavedGame, Stage, Steps};

use super::opening::open_at;
use super::page::write_page;
use crate::console::Console;
use crate::disk::{self, DISK};
use crate::failure::{Failure, Outcome, succeed_if};
use crate::flags::one_path;
use crate::language::help;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[arg(value_parser = one_path(), help = help("A saved game (.sgsr)", "保存的对局（.sgsr）"))]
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

pub fn run(options: &Options, console: &Console) -> Outcome {
    let saved = SavedGame::read(&options.file.display().to_string(), &files::read(DISK, &options.file)?)?;
    if let (Some(number), Some(output)) = (options.cut, &options.output) {
        return cut(options, &saved, number, output, console);
    }
    let review = match (&options.with, &options.html) {
        (None, None) => Review::as_it_was(&saved, console.lang)?,
        (_, page) => Review::played_on(stage(options, &saved, console)?, &saved, console.lang, page.is_some())?,
    };
    let replayed = review.replayed(options.seat)?;
    if let (Some(page), Some(session)) = (&options.html, &review.session) {
        let failure = if let Status::Failed(error) = session.game().status() { Some(&error.diagnostic) } else { None };
        write_page(
            &Steps::of(session.stage().project(), session.game(), failure),
            &options.file.file_name().unwrap_or_default().to_string_lossy(),
            page,
            console,
        )?;
    }
    if console.json {
        console.print_json(&replayed);
    } else {
        if options.html.is_none() {
            console.print(&if options.questions { replayed.with_questions() } else { replayed.trace });
        }
        review.remarks().iter().for_each(|remark| console.note(remark));
        console.diagnostics(review.error.as_slice(), review.files());
    }
    succeed_if(review.error.is_none())
}

fn stage(options: &Options, saved: &SavedGame, console: &Console) -> Result<Arc<Stage>, Failure> {
    let Some(path) = &options.with else { return Ok(saved.stage()?) };
    let project = open_at(path)?;
    console.program(&project)?;
    Ok(Stage::new(project)?)
}

fn cut(options: &Options, saved: &SavedGame, number: usize, output: &Path, console: &Console) -> Outcome {
    let stage = stage(options, saved, console)?;
    let (replay, divergence) = saved.restore(stage.program())?;
    // What comes before a divergence can still be cut.
    if let Some(divergence) = divergence.filter(|_| number > replay.answers.len()) {
        return Err(Box::new(divergence).into());
    }
    let request = CutRequest {
        question: if number == END { replay.answers.len() + 1 } else { number },
        output,
        from_seed: options.from_seed,
        replay: Some(options.file.as_path()).filter(|_| options.with.is_none()),
    };
    let (scenario, file) = request.carry_out(DISK, &stage, &replay, console.lang)?;
    disk::write_all(&[file])?;
    console.result(&scenario, &scenario.summary());
    Ok(())
}
