//! `--watch`: running a command again whenever what it reads has changed.
//!
//! A notice from the file system only says when to look. What decides is whether the sources read differently, so it
//! does not matter how an editor saves, and neither its backups nor our own snapshots set anything off.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use notify::{Event, RecursiveMode, Watcher};
use sgs_diagnostic::{Fallible, text};
use sgs_project::files::{folder_of, unreadable};
use sgs_project::{Input, folders};

use crate::console::Console;
use crate::disk::{DISK, long_paths};
use crate::failure::{Failure, Outcome};
use crate::flags::Source;
use crate::language::help;

/// A save is over once the sources have stayed the same for this long.
const QUIET: Duration = Duration::from_millis(80);
/// Network drives send no notices, and nor does a folder that is not there yet.
const PATIENCE: Duration = Duration::from_secs(2);

/// Whether a change to a snapshot can change the result.
#[derive(Clone, Copy, PartialEq)]
pub enum Snapshots {
    Compared,
    Ignored,
}

#[derive(Debug, clap::Args)]
pub struct Watch {
    #[arg(long, help = help("Run again whenever a file is saved", "每次保存文件后自动重新运行"))]
    watch: bool,
}

impl Watch {
    /// Runs the command once on what `read` gives, unless the flag is given.
    pub fn run(
        &self,
        source: &Source,
        snapshots: Snapshots,
        console: &Console,
        read: &dyn Fn() -> Fallible<Input>,
        command: &dyn Fn(Input) -> Outcome,
    ) -> Outcome {
        let once = || command(read()?);
        if !self.watch {
            return once();
        }
        repeat(&watched_path(source, console)?, console, &|| read().map(|input| snapshots.of(input)), &once)
    }
}

impl Snapshots {
    fn of(self, mut input: Input) -> Input {
        if let (Self::Ignored, Input::Own(own)) = (self, &mut input) {
            own.packs.iter_mut().for_each(|pack| pack.snapshots.clear());
        }
        input
    }
}

/// Goes on until it is interrupted, or its output is closed.
fn repeat(
    path: &Path,
    console: &Console,
    read: &dyn Fn() -> Fallible<Input>,
    command: &dyn Fn() -> Outcome,
) -> Outcome {
    let mut inputs = read();
    loop {
        let (sender, notices) = mpsc::channel();
        let notice = sender.clone();
        // Reading the sources causes notices too.
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) {
                let _ = notice.send(());
            }
        });
        let _watcher = watcher.map(|mut watcher| {
            for (folder, mode) in folders_of(path, inputs.as_ref().ok()) {
                let _ = long_paths::for_library(&folder).map(|folder| watcher.watch(&folder, mode));
            }
            watcher
        });
        console.clear_screen();
        console.conclude(command());
        console.say(&text!("Watching for changes. Press Ctrl+C to stop.", "正在监视文件的改动。按 Ctrl+C 停止。"));
        if console.is_closed() {
            return Ok(());
        }
        loop {
            let seen = read();
            if seen == inputs {
                let _ = notices.recv_timeout(PATIENCE);
            }
            std::thread::sleep(QUIET);
            notices.try_iter().for_each(drop);
            if seen != inputs && read() == seen {
                inputs = seen;
                break;
            }
        }
    }
}

fn watched_path(source: &Source, console: &Console) -> Result<PathBuf, Failure> {
    let (message, help) = match source.path.clone().or_else(|| folders::enclosing_pack(DISK, Path::new(""))) {
        _ if console.json => (
            text!("`--watch` cannot print one JSON document", "`--watch` 无法只输出一份 JSON 文档"),
            text!("Leave out `--watch` or `--format json`.", "请去掉 `--watch` 或 `--format json`。"),
        ),
        None => (
            text!("there is no pack here to watch", "这里没有可以监视的扩展包"),
            text!("Give a path, such as `.` for the files in this folder.", "请给出路径，比如用 `.` 表示这个文件夹。"),
        ),
        Some(path) => {
            DISK.kind(&path).map_err(|error| unreadable(&path, &error))?;
            return Ok(path);
        }
    };
    Err(Failure::unusable("usage::watch", message, help))
}

/// Never a file, since an editor that saves by renaming leaves a watch on the old one.
fn folders_of(path: &Path, input: Option<&Input>) -> BTreeMap<PathBuf, RecursiveMode> {
    let packs = if let Some(Input::Own(own)) = input { &own.packs[..] } else { &[] };
    let loose = packs.iter().filter(|pack| pack.manifest.is_none()).flat_map(|pack| &pack.files);
    let beside = loose.map(|file| Path::new(&file.path)).chain([path].into_iter().filter(|path| !DISK.is_folder(path)));
    let roots = packs.iter().flat_map(|pack| &pack.manifest).map(|manifest| folder_of(manifest.path.as_ref()));
    let whole = roots.chain([path].into_iter().filter(|path| DISK.is_folder(path)));
    let beside = beside.map(|file| (folder_of(file).into(), RecursiveMode::NonRecursive));
    beside.chain(whole.map(|folder| (folder.into(), RecursiveMode::Recursive))).collect()
}
