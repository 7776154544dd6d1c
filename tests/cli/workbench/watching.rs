//! `--watch`. Each step waits for the next report, so one report too many shows up as the wrong one.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::{Folder, SKILL};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

struct Watching {
    child: Child,
    lines: Receiver<String>,
}

impl Watching {
    fn start(folder: &Folder, inside: &str, line: &str) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_sgs"));
        command.current_dir(folder.0.path().join(inside)).args(line.split(' ')).args(["--watch", "--lang", "en"]);
        let child = command.stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    #[track_caller]
    fn reports(&self, expected: &str) {
        let lines = std::iter::repeat_with(|| self.lines.recv_timeout(PATIENCE).expect(expected));
        let report = lines.take_while(|line| !line.starts_with("Watching")).collect::<Vec<_>>().join("\n");
        assert!(report.contains(expected), "expected {expected} in:\n{report}");
    }

    #[track_caller]
    fn stays_quiet(&self) {
        assert_eq!(self.lines.recv_timeout(Duration::from_millis(700)).ok(), None);
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// As most editors save.
fn save(folder: &Folder, path: &str, content: impl AsRef<[u8]>) {
    folder.write(&format!("{path}.tmp"), content);
    fs::rename(folder.0.path().join(format!("{path}.tmp")), folder.0.path().join(path)).unwrap();
}

#[test]
fn check_follows_saves_new_files_dependencies_and_errors() {
    let manifest = "name = \"mine\"\n[dependencies]\nstandard = {}\n";
    let folder = Folder::with(&[("我的/pack.toml", manifest), ("我的/a.sgs", SKILL)]);
    let watching = Watching::start(&folder, "我的", "check");
    watching.reports("checked 1 file: 0 errors");
    save(&folder, "我的/a.sgs", SKILL.replace("draw(", "drow("));
    watching.reports("sgs explain name::unknown");
    save(&folder, "我的/a.sgs", [0xFF, 0, 0xFF]);
    watching.reports("io::encoding");
    save(&folder, "我的/a.sgs", SKILL);
    watching.reports("checked 1 file: 0 errors");

    save(&folder, "我的/新/b.sgs", "fn 二() = 一() + 1");
    watching.reports("checked 2 files: 1 error");
    save(&folder, "我的/pack.toml", format!("{manifest}friend = {{ path = \"../friend\" }}\n"));
    watching.reports("pack::missing");
    folder.write("friend/c.sgs", "fn 一() = 1");
    save(&folder, "friend/pack.toml", "name = \"friend\"");
    watching.reports("checked 2 files: 0 errors");
    save(&folder, "friend/c.sgs", "fn 一() = true");
    watching.reports("type::mismatch");
    fs::remove_dir_all(folder.0.path().join("我的/新")).unwrap();
    watching.reports("checked 1 file: 0 errors");

    for clutter in ["我的/.a.sgs.swp", "我的/a.sgs~", "我的/notes.txt"] {
        folder.write(clutter, "}");
    }
    watching.stays_quiet();
}

#[test]
fn test_heeds_the_snapshots_of_others_and_not_its_own() {
    let folder = Folder::with(&[("a.sgs", SKILL)]);
    let accepting = Watching::start(&folder, ".", "test a.sgs --accept");
    accepting.reports("saved 1 snapshot");
    accepting.stays_quiet();
    drop(accepting);

    let watching = Watching::start(&folder, ".", "test a.sgs");
    watching.reports("1 passed");
    save(&folder, "a.sgs", SKILL.replace("self, 2", "self, 3"));
    watching.reports("test::snapshot");
    folder.run("test a.sgs --accept");
    watching.reports("1 passed");
    fs::remove_file(folder.0.path().join("a.sgs")).unwrap();
    watching.reports("io::not_found");
    save(&folder, "a.sgs", SKILL.replace("self, 2", "self, 3"));
    watching.reports("1 passed");
}

#[test]
fn there_has_to_be_something_to_watch() {
    let folder = Folder::with(&[]);
    for (line, code) in [("check --watch", "usage::watch"), ("test nowhere --watch", "io::not_found")] {
        let output = folder.run(line);
        assert!(output.status == 2 && output.err.starts_with(code), "{}", output.err);
    }
}
