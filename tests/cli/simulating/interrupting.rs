//! Ctrl-C, typed at a real terminal.

use std::process::Command;

use rexpect::process::WaitStatus;
use rexpect::session::spawn_command;

use crate::Folder;

const TABLE: &str = "sim --players 3 --bot random";
const PATIENCE_MS: u64 = 120_000;

/// Waits for the progress bar, and gives what is printed after the key.
pub fn interrupt(folder: &Folder, flags: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sgs"));
    command.args(format!("{TABLE} --games 1000000000 --jobs 2 --lang en {flags}").split(' '));
    command.current_dir(folder.0.path()).env("TERM", "xterm");
    let mut terminal = spawn_command(command, Some(PATIENCE_MS)).unwrap();
    terminal.exp_regex(r"[1-9]\d*/\d+ games").unwrap();
    terminal.send_control('c').unwrap();
    let printed = terminal.exp_eof().unwrap();
    assert!(matches!(terminal.process().wait().unwrap(), WaitStatus::Exited(_, 130)), "{printed}");
    printed
}

#[test]
fn an_interrupted_run_reports_exactly_the_games_that_it_finished() {
    let folder = Folder::with(&[]);
    let printed = interrupt(&folder, "--html a.html");
    let games = printed.split("Interrupted after ").nth(1).and_then(|rest| rest.split(' ').next()).unwrap();
    let whole = folder.json(&format!("{TABLE} --games {games}"), 0);
    let digest = whole["digest"].as_str().unwrap();
    for report in [printed.clone(), String::from_utf8(folder.read("a.html")).unwrap()] {
        assert!(report.contains(digest) && report.contains("interrupted)"), "{report}");
    }
}

#[test]
fn an_interrupted_shard_is_not_merged() {
    let folder = Folder::with(&[]);
    interrupt(&folder, "--shard 1/1 -o a.json");
    assert_eq!(folder.refusal("merge a.json", 2)["code"], "shard::interrupted");
}
