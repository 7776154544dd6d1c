//! Playing many games on many threads. Each game depends only on the seed and its own number.

use std::fmt::Display;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use std::{io, panic, thread};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use sgs_balance::{Part, Study, Sums};
use sgs_diagnostic::{Fallible, Refusal, refusal, text};
use sgs_explore::Workers;

use crate::console::Console;

/// Windows gives the main thread only 1 MiB, and the limits on nesting are the same everywhere.
pub const STACK_BYTES: usize = 16 << 20;
const BETWEEN_REPORTS: Duration = Duration::from_millis(100);

/// Plays one part of a study on `jobs` threads, and now and then tells `progress` how many games have begun.
///
/// Once `stop` is set no game begins, and those that have begun are finished. So the sums are always those of the
/// part's first games. The threads share only a counter, and each keeps sums of its own until the end.
pub fn spread(study: &Study, part: Part, jobs: usize, stop: &AtomicBool, progress: impl Fn(u64)) -> io::Result<Sums> {
    let (due, next) = (part.size(study.games()), AtomicU64::new(0));
    let work = || {
        let mut sums = Sums::default();
        while !stop.load(Relaxed)
            && let Some(position) = Some(next.fetch_add(1, Relaxed)).filter(|&position| position < due)
        {
            study.play(part.game(position), &mut sums);
        }
        sums
    };
    thread::scope(|scope| {
        // Nothing is sent: the channel closes when the last thread ends.
        let (at_work, watch) = channel::<()>();
        let start =
            |at_work| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || (work(), at_work).0);
        let threads: io::Result<Vec<_>> = std::iter::repeat_n(at_work, jobs).map(start).collect();
        let threads = threads.inspect_err(|_| stop.store(true, Relaxed))?;
        while watch.recv_timeout(BETWEEN_REPORTS) == Err(RecvTimeoutError::Timeout) {
            progress(next.load(Relaxed).min(due));
        }
        let mut all = Sums::default();
        for thread in threads {
            all.include(&thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        Ok(all)
    })
}

pub(crate) struct Pool(ThreadPool);

impl Workers for Pool {
    fn map<T: Sync, R: Send>(&self, items: &[T], work: impl Fn(&T) -> R + Send + Sync) -> Vec<R> {
        self.0.install(|| items.par_iter().map(work).collect())
    }
}

/// Runs a search under a bar that counts `unit`. It is given the threads, and what to tell how much of how much is done.
///
/// With no number of `jobs`, there is a thread for each core.
pub(crate) fn with_progress<T>(
    jobs: Option<u16>,
    unit: &'static str,
    console: &Console,
    search: impl FnOnce(&Pool, &(dyn Fn(u64, u64) + Sync)) -> T,
) -> Fallible<T> {
    let threads = ThreadPoolBuilder::new().num_threads(jobs.map_or(0, usize::from)).stack_size(STACK_BYTES);
    let (pool, bar) = (Pool(threads.build().map_err(not_started)?), console.progress(unit));
    Ok(search(&pool, &|done, planned| bar.show(done, planned)))
}

pub fn not_started(error: impl Display) -> Refusal {
    let message = text!("the threads could not start: {error}", "无法启动线程：{error}");
    refusal("usage::jobs", message, text!("Lower `--jobs`.", "请减小 `--jobs`。"))
}
