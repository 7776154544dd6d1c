//! How soon `sgs lsp` answers an edit, and how `sgs check` grows with the packs. Each is the whole command, in a process
//! of its own: this program is `sgs` when it is given one of those words.

#[allow(dead_code)]
#[path = "../cli/editing/client.rs"]
mod client;
#[path = "editor/packs.rs"]
mod packs;

use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use serde_json::json;

use client::{Client, position_after, uri};

const CHECKS: usize = 5;
/// Typed a character at a time, so most edits leave the file broken and a few leave it whole.
const TYPED: &str =
    "\nskill 夜读 {\n    text \"当你受到伤害后，你可以摸两张牌。\"\n    may after damaged(self) { draw(self, 2) }\n}\n";

fn main() -> ExitCode {
    if std::env::args().nth(1).is_some_and(|command| ["check", "lsp"].contains(&command.as_str())) {
        let status = sgs::main();
        let memory = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let peak =
            memory.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<u32>().ok());
        if let Some(peak) = peak {
            eprintln!("  peak memory {} MB", peak / 1024);
        }
        return status;
    }
    let folder = tempfile::tempdir().unwrap();
    let [once, tenfold, roster] = ["once", "tenfold", "roster"].map(|name| folder.path().join(name));
    packs::copies_of_the_shipped(&once, 1);
    packs::copies_of_the_shipped(&tenfold, 10);
    packs::roster(&roster, 1000);

    edit("the largest shipped file, with all packs loaded (target: under 50 ms)", &once.join("mountain0/generals.sgs"));
    edit("a pack of 1,000 generals", &roster.join("0.sgs"));
    check("the shipped packs", &once);
    check("ten times the shipped packs", &tenfold);
    check("1,000 generals (target: under 1 s)", &roster);
    ExitCode::SUCCESS
}

fn sgs() -> Command {
    Command::new(std::env::current_exe().unwrap())
}

fn timed<T>(times: &mut Vec<Duration>, work: impl FnOnce() -> T) -> T {
    let (start, result) = (Instant::now(), work());
    times.push(start.elapsed());
    result
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    println!(
        "  {what}: median {:.1?}, slowest {:.1?} of {}",
        times[times.len() / 2],
        times[times.len() - 1],
        times.len()
    );
}

fn edit(what: &str, file: &Path) {
    println!("An edit to {what}");
    let (mut client, uri, old) = (Client::start(&mut sgs()), uri(file), std::fs::read_to_string(file).unwrap());
    client.request("initialize", json!({ "capabilities": {} }));
    client.open(&uri, &old);
    assert!(client.diagnostics(&uri, Some(0)).is_empty());
    let [mut diagnostics, mut completion, mut colours, mut hover] = Default::default();
    for (end, _) in TYPED.char_indices().skip(1) {
        let text = old.clone() + &TYPED[..end];
        let problems = timed(&mut diagnostics, || {
            client.change(&uri, end, &text);
            client.diagnostics(&uri, Some(end))
        });
        assert!(end + 1 < TYPED.len() || problems.is_empty());
        timed(&mut completion, || client.ask("completion", &uri, json!({ "position": position_after(&text, &text) })));
        timed(&mut colours, || client.ask("semanticTokens/full", &uri, json!({})));
        timed(&mut hover, || client.ask("hover", &uri, json!({ "position": position_after(&text, "\nskill ") })));
    }
    report("until its diagnostics", diagnostics);
    report("then completion", completion);
    report("then colours", colours);
    report("then hover on a skill", hover);
    assert!(client.finish());
}

fn check(what: &str, folder: &Path) {
    println!("Checking {what}, with their texts and tests");
    let mut times = Vec::new();
    let outputs = [(); CHECKS]
        .map(|()| timed(&mut times, || sgs().args(["check", "--deny-warnings"]).arg(folder).output().unwrap()));
    let [output, ..] = outputs;
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    report(String::from_utf8_lossy(&output.stdout).trim(), times);
    print!("{}", String::from_utf8_lossy(&output.stderr));
}
