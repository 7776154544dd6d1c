//! `--watch`: running a command again whenever what it reads has changed.
//!
//! A notice from the file system only says when to look. What decides is whether the sources read differently, so it
//! does not matter how an editor saves, and neither its backups nor our own snapshots set anything off.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use notify::{Event, RecursiveMode, Watcher};
use sgs_diagnostic::{Diagnostic, text};
use sgs_runtime::program::bundle::PackSource;

use super::Outcome;
use crate::arguments::Source;
use crate::console::Console;
use crate::language::help;
use crate::{Failure, files, sources, subjects};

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

#[derive(PartialEq)]
enum Inputs {
    Packs(Vec<PackSource>),
    Bundle(Vec<u8>),
    Unreadable(Option<Box<Diagnostic>>),
}

#[derive(Debug, clap::Args)]
pub struct Watch {
    #[arg(long, help = help("Run again whenever a file is saved", "每次保存文件后自动重新运行"))]
    watch: bool,
}

impl Watch {
    /// Runs the command once, unless the flag is given.
    pub fn run(
        &self,
        source: &Source,
        snapshots: Snapshots,
        console: &Console,
        command: &dyn Fn() -> Outcome,
    ) -> Outcome {
        if self.watch { repeat(source, snapshots, console, command) } else { command() }
    }
}

/// Goes on until it is interrupted, or its output is closed.
fn repeat(source: &Source, snapshots: Snapshots, console: &Console, command: &dyn Fn() -> Outcome) -> Outcome {
    let path = watched_path(source, console)?;
    let read = || Inputs::of(&path, snapshots);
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
            for (folder, mode) in inputs.folders(&path) {
                let _ = watcher.watch(&Path::new(".").join(folder), mode);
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
    let (message, help) = match source.path.clone().or_else(|| sources::enclosing_pack(Path::new(""))) {
        _ if console.json => (
            text!("`--watch` cannot print one JSON document", "`--watch` 无法只输出一份 JSON 文档"),
            text!("Leave out `--watch` or `--format json`.", "请去掉 `--watch` 或 `--format json`。"),
        ),
        None => (
            text!("there is no pack here to watch", "这里没有可以监视的扩展包"),
            text!("Give a path, such as `.` for the files in this folder.", "请给出路径，比如用 `.` 表示这个文件夹。"),
        ),
        Some(path) => {
            Path::new(".").join(&path).metadata().map_err(|error| files::unreadable(&path, &error))?;
            return Ok(path);
        }
    };
    Err(Failure::unusable("usage::watch", message, help))
}

/// The folder that is read as a whole, unless the path is a file on its own.
fn root_of(path: &Path) -> Option<PathBuf> {
    if Path::new(".").join(path).is_dir() {
        return sources::enclosing_pack(path).or(Some(path.into()));
    }
    sources::enclosing_pack(path.parent()?)
}

impl Inputs {
    fn of(path: &Path, snapshots: Snapshots) -> Self {
        let packs = |mut packs: Vec<PackSource>| {
            let subject = subjects::owner_of(path).or_else(|| subjects::owner_of(path.parent()?));
            packs.extend(subject.and_then(|file| sources::lone_file(&file).ok()));
            packs.iter_mut().filter(|_| snapshots == Snapshots::Ignored).for_each(|pack| pack.snapshots.clear());
            Self::Packs(packs)
        };
        let inputs = match root_of(path) {
            _ if files::has_extension(path, "sgsb") => files::read(path).map(Self::Bundle),
            Some(root) => sources::in_folder(&root).map(packs),
            None => sources::lone_file(path).map(|pack| packs(vec![pack])),
        };
        inputs.unwrap_or_else(|failure| match failure {
            Failure::Unusable(diagnostic) => Self::Unreadable(Some(diagnostic)),
            _ => Self::Unreadable(None),
        })
    }

    /// Never a file, since an editor that saves by renaming leaves a watch on the old one.
    fn folders(&self, path: &Path) -> Vec<(PathBuf, RecursiveMode)> {
        let Some(root) = root_of(path) else {
            return path.parent().map(|folder| (folder.into(), RecursiveMode::NonRecursive)).into_iter().collect();
        };
        let packs = if let Self::Packs(packs) = self { &packs[..] } else { &[] };
        let manifests = packs.iter().filter(|pack| !pack.selected).filter_map(|pack| pack.manifest.as_ref());
        let dependencies = manifests.filter_map(|manifest| Path::new(&manifest.path).parent()).map(PathBuf::from);
        dependencies.chain([root]).map(|folder| (folder, RecursiveMode::Recursive)).collect()
    }
}
