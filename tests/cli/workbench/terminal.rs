//! What reaches the terminal, and what happens when nothing can.

use std::process::Command;

use crate::{Folder, SKILL};

/// Clears the screen, sets the title, does both again with C1 controls, and reverses the text.
const HOSTILE: &str = "\x1b[2J\x1b]0;x\x07\u{9b}8m\u{202E}";

fn is_harmless(text: &str) -> bool {
    !text.contains(['\x1b', '\x07', '\u{9b}', '\u{202E}', '\u{2066}'])
}

fn on_a_terminal(folder: &Folder, words: &[&str], no_colour: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sgs"));
    command.current_dir(folder.0.path()).env("TERM", "xterm").env("NO_COLOR", no_colour).args(words).arg("--lang=en");
    rexpect::session::spawn_command(command, Some(120_000)).unwrap().exp_eof().unwrap()
}

#[test]
fn names_texts_and_paths_stay_text_in_every_output() {
    let name = format!("a{HOSTILE}.sgs");
    let source = SKILL
        .replace("draws two", "\u{202E}draws")
        .replace(">= 2", "== 0")
        .replace("hp 3", "hp 3  title \"\u{2066}书生\"");
    let folder = Folder::with(&[(&name, &source), ("b.sgs", &format!("fn f() = g // {HOSTILE}"))]);
    for words in [
        &["test", &name][..],
        &["test", &name, "--format=json"],
        &["test", &name, "--coverage"],
        &["list", "generals", &name],
        &["show", "文士", &name],
        &["check", "b.sgs"],
        &["check", HOSTILE],
        &["new", HOSTILE],
        &[HOSTILE],
    ] {
        let output = folder.run_words(".", "C", words);
        let all = output.out + &output.err;
        assert!(is_harmless(&all) && (all.contains('�') || all.contains("\\u202e")), "{words:?}: {all}");
    }
    let results = folder.run_words(".", "C", &["test", &name, "--format=json"]).out;
    assert_eq!(serde_json::from_str::<serde_json::Value>(&results).unwrap()["tests"][0]["file"], name);
}

#[test]
fn our_own_colours_reach_a_terminal_and_a_snapshots_do_not() {
    let folder = Folder::with(&[("a.sgs", SKILL)]);
    folder.run("test a.sgs --accept");
    folder.write("a.snap", [&folder.read("a.snap")[..], b"\x1b[8mhidden\n"].concat());
    let shown = on_a_terminal(&folder, &["test", "a.sgs"], "");
    assert!(
        shown.contains("\x1b[31mFAILED\x1b[0m") && shown.contains("[8mhidden") && !shown.contains("\x1b[8m"),
        "{shown}"
    );
    assert!(!on_a_terminal(&folder, &["test", "a.sgs"], "1").contains('\x1b'));
}

#[test]
fn a_closed_pipe_keeps_the_status_and_a_full_disk_is_an_error() {
    let folder = Folder::with(&[("a.sgs", &SKILL.replace(">= 2", "== 0"))]);
    for (line, status) in
        [("explain", 0), ("--help", 0), ("completions bash", 0), ("test a.sgs", 1), ("check a.sgs --watch", 0)]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(env!("CARGO_BIN_EXE_sgs"));
        command.current_dir(folder.0.path()).args(line.split(' ')).stdout(writer.try_clone().unwrap()).stderr(writer);
        assert_eq!(command.status().unwrap().code(), Some(status), "{line}");

        let full = folder.bash(&format!("sgs {line} > /dev/full"));
        assert!(full.status == 2 && full.err.matches("io::output\n").count() == 1, "{line}: {}", full.err);
    }
    assert_eq!(folder.bash("sgs explain --format json &> /dev/full").status, 2);
}

#[test]
fn play_and_serve_stop_when_their_reader_does() {
    let folder = Folder::with(&[]);
    for command in ["play --seed 1", "serve"] {
        let output = folder.bash(&format!("yes t | sgs {command} | head -n 1; echo ${{PIPESTATUS[1]}}"));
        assert!(output.out.ends_with("\n0\n") && !output.err.contains("panic"), "{}{}", output.out, output.err);
        let full = folder.bash(&format!("yes t | sgs {command} > /dev/full"));
        assert!(full.status == 2 && full.err.contains("io::output"), "{command}: {}", full.err);
    }
    assert_eq!(folder.run("play --resume game-1.sgsr").status, 0);
}

#[test]
fn a_huge_line_or_name_is_cut_to_what_matters() {
    let (filler, title) = ("长".repeat(100_000), "长".repeat(2_000));
    let source =
        format!("// {filler}\ngeneral 文士 {{ title \"{title}\"  kingdom 汉  hp 3  male }} // {filler}\n// {filler}\n");
    let folder = Folder::with(&[("a.sgs", &source), ("b.sgs", &format!("fn f() = {filler}"))]);
    let drawn = folder.run("check a.sgs").err;
    let lines: Vec<&str> = drawn.lines().collect();
    assert!(drawn.len() < 1000 && lines[3] == "   ╭─[a.sgs:2:2032]", "{drawn}");
    assert!(
        lines[4].ends_with("长…") && lines[5].starts_with(" 2 │ …长") && lines[7].starts_with(" 3 │ // 长"),
        "{drawn}"
    );
    let width_before = |line: &str, c: char| unicode_width::UnicodeWidthStr::width(line.split(c).next().unwrap());
    assert_eq!(width_before(lines[5], '汉'), width_before(lines[6], '─'), "{drawn}");
    assert!((100..2000).contains(&folder.run("check b.sgs").err.len()));
}

#[test]
fn places_far_apart_keep_their_line_numbers() {
    let folder = Folder::with(&[(
        "a.sgs",
        &format!("\n\n\nmark 怒{}mark 怒\nfn 甲() = 乙; fn 丙() = 丁", "\n// …".repeat(500) + "\n"),
    )]);
    let drawn = folder.run("check a.sgs").err;
    assert!(
        drawn.contains(" 4 │ mark 怒") && drawn.contains("[a.sgs:505:6]") && drawn.contains(" 505 │ mark 怒"),
        "{drawn}"
    );
    let found = folder.json("check a.sgs", 1);
    let place = |index: usize| ["line", "column"].map(|field| found["diagnostics"][index][field].as_u64().unwrap());
    assert_eq!([0, 1, 2].map(place), [[505, 6], [506, 10], [506, 22]]);
}
