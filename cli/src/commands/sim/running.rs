//! While the games are played: the progress bar, and Ctrl-C.

use std::process;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use sgs_balance::{Part, Study, Sums};
use sgs_diagnostic::text;

use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::threads::{self, spread};

/// What a shell reports for a command that Ctrl-C has stopped.
const INTERRUPTED_STATUS: i32 = 130;
/// A short run shows no bar.
const BEFORE_THE_BAR: Duration = Duration::from_millis(300);

static STOP: AtomicBool = AtomicBool::new(false);

pub fn play(study: &Study, part: Part, jobs: Option<u16>, console: &Console) -> Result<Sums, Failure> {
    // Where there can be no handler, Ctrl-C just ends the process.
    let _ = ctrlc::set_handler(|| {
        if STOP.swap(true, Relaxed) {
            process::exit(INTERRUPTED_STATUS);
        }
    });
    let (due, started) = (part.size(study.games()), Instant::now());
    // It draws on standard error, and only if that is a terminal.
    let bar = ProgressBar::new(due);
    let layout = console
        .lang
        .pick("{wide_bar} {pos}/{len} games, {eta} left. {msg}", "{wide_bar} {pos}/{len} 局，还需 {eta}。{msg}");
    bar.set_style(ProgressStyle::with_template(layout).expect("the template is sound"));
    let progress = |begun| {
        if started.elapsed() > BEFORE_THE_BAR {
            bar.set_position(begun);
            bar.set_message(match STOP.load(Relaxed) {
                false => console.lang.pick("Ctrl-C stops and reports", "按 Ctrl-C 停止并出报告"),
                true => console.lang.pick("Stopping; Ctrl-C again quits", "正在停止；再按 Ctrl-C 直接退出"),
            });
        }
    };
    let jobs = jobs.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from);
    let sums = spread(study, part, jobs, &STOP, progress);
    bar.finish_and_clear();
    let sums = sums.map_err(threads::not_started)?;
    let (games, seconds) = (sums.games(), started.elapsed().as_secs_f64());
    console.note(&if games < due {
        text!("Interrupted after {games} of {due} games.", "已中断：{due} 局完成了 {games} 局。")
    } else {
        text!("Played in {seconds:.2} s.", "用时 {seconds:.2} 秒。")
    });
    Ok(sums)
}

/// After Ctrl-C, ends the process with a status that no script will take for a whole run.
pub fn conclude(outcome: Outcome, console: &Console) -> Outcome {
    if STOP.load(Relaxed) {
        console.conclude(outcome);
        process::exit(INTERRUPTED_STATUS);
    }
    outcome
}
