//! `sgs play`, through a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Command;

use rexpect::process::{PtyProcess, WaitStatus};

use super::{PLAY, assert_in_order, duel};
use crate::Folder;

const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";
const ENDINGS: [&str; 6] = ["You win!", "You lose.", "It is a draw.", "你赢了！", "你输了。", "平局。"];

struct Terminal {
    process: PtyProcess,
    device: File,
    /// What was printed after the last key.
    screen: String,
}

impl Terminal {
    fn start(folder: &Folder, line: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sgs"));
        command.args(line.split(' ')).current_dir(folder.0.path());
        command.env("TERM", "xterm").env("LC_ALL", "C").env_remove("LANGUAGE").env_remove("NO_COLOR");
        let process = PtyProcess::new(command).unwrap();
        let mut terminal = Self { device: process.get_file_handle().unwrap(), process, screen: String::new() };
        terminal.press("");
        terminal
    }

    /// Reads up to the next prompt, or to the end.
    fn press(&mut self, keys: &str) -> &str {
        self.press_until(keys, |bytes| bytes.ends_with(b"\n> "))
    }

    fn press_until(&mut self, keys: &str, is_enough: impl Fn(&[u8]) -> bool) -> &str {
        self.device.write_all(keys.as_bytes()).unwrap();
        let (mut bytes, mut buffer) = (Vec::new(), [0; 4096]);
        while !is_enough(&bytes)
            && let Ok(count @ 1..) = self.device.read(&mut buffer)
        {
            bytes.extend(&buffer[..count]);
        }
        self.screen = String::from_utf8_lossy(&bytes).replace('\r', "");
        &self.screen
    }

    fn leave(mut self, keys: &str) -> String {
        self.press_until(keys, |_| false);
        assert!(matches!(self.process.wait().unwrap(), WaitStatus::Exited(_, 0)), "{}", self.screen);
        self.screen
    }

    fn is_over(&self) -> bool {
        ENDINGS.iter().any(|ending| self.screen.contains(ending))
    }

    /// Types what a bot would, or Enter once the player is dead. Gives the line.
    fn follow_hint(&mut self) -> String {
        assert!(!self.screen.contains(".sgs:"), "a pick has no caption: {}", self.screen);
        let hint = self.press("h\n").split([':', '：']).next().unwrap();
        let line = format!("{}\n", hint.trim_start_matches(|c: char| !c.is_ascii_digit()));
        assert!(self.press(&line).ends_with("\n> "), "{}", self.screen);
        line
    }

    fn play_out(&mut self) -> Vec<String> {
        let lines: Vec<_> = std::iter::from_fn(|| (!self.is_over()).then(|| self.follow_hint())).take(5_000).collect();
        assert!(self.is_over(), "{}", self.screen);
        lines
    }
}

#[test]
fn it_has_colour_and_survives_ctrl_c_and_ctrl_d() {
    let folder = duel();
    let mut terminal = Terminal::start(&folder, PLAY);
    assert!(terminal.screen.contains("\x1b[1mIt is your play phase\x1b[0m"), "{}", terminal.screen);
    assert!(terminal.press("1 2\n").contains("(2 -> 1)"));
    assert!(terminal.leave(CTRL_C).contains("sgs play --resume game-1.sgsr"));

    let mut terminal = Terminal::start(&folder, "play --resume game-1.sgsr");
    assert!(terminal.screen.contains("1/2") && terminal.press("1 2\n").contains("You win!"));
    assert!(terminal.leave(CTRL_D).contains("sgs replay game-1.sgsr"));
    assert_eq!(folder.json("replay game-1.sgsr", 0)["winner"], "红方");
}

#[test]
fn ctrl_c_while_the_bots_think_keeps_the_last_answer() {
    let folder = duel();
    let mut terminal = Terminal::start(&folder, &format!("{PLAY} --bot search"));
    terminal.press("0\n");
    terminal.press("1\n");
    terminal.press_until("蓄势\n", |bytes| String::from_utf8_lossy(bytes).contains("invokes 蓄势"));
    terminal.leave(CTRL_C);
    assert!(folder.run("replay game-1.sgsr").out.contains("剑客(1) invokes 蓄势"));
}

#[test]
fn every_mode_is_played_to_its_end_and_no_question_is_shown_as_code() {
    let folder = Folder::with(&[]);
    for (mode, lang) in folder.json("list modes", 0).as_array().unwrap().iter().zip(["zh", "en"].iter().cycle()) {
        let line = format!("play --mode {} --seed 1 --lang {lang}", mode["name"].as_str().unwrap());
        let mut terminal = Terminal::start(&folder, &line);
        terminal.play_out();
        assert!(terminal.leave("q\n").contains("sgs replay"), "{line}");
    }
}

#[test]
fn the_table_keeps_roles_hidden_until_the_end() {
    let folder = Folder::with(&[]);
    let mut terminal = Terminal::start(&folder, "play --players 5 --role 主公 --general 关羽 --seed 1");
    assert_in_order(&terminal.screen, &["关羽 蜀 (you)", "武圣", "当【杀】", "Your hand"]);
    let count = |screen: &str| ["忠臣", "反贼", "内奸", " ? "].map(|role| screen.matches(role).count());
    // The mode's own text names every role.
    assert_eq!(count(terminal.screen.split_once("for help").unwrap().1), [0, 0, 0, 4], "{}", terminal.screen);
    terminal.play_out();
    assert_eq!(count(terminal.press("t\n")), [1, 2, 1, 0]);
}

#[test]
fn undoing_and_resuming_give_the_game_that_playing_straight_through_gives() {
    let folder = Folder::with(&[]);
    let start = "play --players 5 --role 内奸 --general 甘宁 --seed 2";
    let trace = |file: &str| folder.run(&format!("replay {file}")).out;
    let mut terminal = Terminal::start(&folder, &format!("{start} --save straight.sgsr"));
    let lines = terminal.play_out();
    let straight = trace("straight.sgsr");
    while !terminal.press("u\n").contains("nothing to undo") {}
    assert!(trace("straight.sgsr").len() < straight.len());
    assert_eq!(terminal.play_out(), lines);
    assert_eq!(trace("straight.sgsr"), straight);

    let play = |line: &str, typed: String| assert_eq!(folder.feed(line, typed).status, 0);
    let (first, second) = lines.split_at(lines.len() / 2);
    play(start, first.concat() + "save 半局\n");
    let half = trace("game-1.sgsr");
    play("play --resume game-1.sgsr", second.concat());
    assert_eq!(trace("game-1.sgsr"), straight);
    // A copy that the player named stays as it is, to be tried again.
    play("play --resume 半局.sgsr", second.concat());
    assert_eq!((trace("半局.sgsr"), trace("game-2.sgsr")), (half, straight));
}

#[test]
fn a_game_left_at_the_players_death_goes_on_as_it_would_have() {
    let doomed =
        "general 将死 { kingdom 魏  hp 1  male  skills 寿终 }\nskill 寿终 { at start_phase(self) { die(self) } }";
    let folder = Folder::with(&[("a.sgs", doomed)]);
    let start = "play a.sgs --general 将死 --role 反贼 --seed 1 --bot random";
    let mut terminal = Terminal::start(&folder, start);
    while !terminal.screen.contains("You are dead") {
        assert!(!terminal.is_over());
        terminal.follow_hint();
    }
    terminal.press("save dead\n");
    terminal.play_out();
    Terminal::start(&folder, "play --resume dead.sgsr").play_out();
    assert_eq!(folder.run("replay game-1.sgsr").out, folder.run("replay game-2.sgsr").out);
}

#[test]
fn two_runs_resumed_from_one_file_keep_both_games() {
    let folder = duel();
    Terminal::start(&folder, PLAY).leave(CTRL_D);
    let [mut first, mut second] = [(); 2].map(|()| Terminal::start(&folder, "play --resume game-1.sgsr"));
    first.press("1 2\n");
    assert!(second.press("1 1\n").contains("goes on in game-2.sgsr"), "{}", second.screen);
    first.press("1 2\n");
    assert!(first.leave(CTRL_D).contains("game-1.sgsr") && second.leave(CTRL_D).contains("game-2.sgsr"));
    assert_eq!(folder.json("replay game-1.sgsr", 0)["winner"], "红方");
    assert!(folder.run("replay game-2.sgsr").out.contains("剑客(1) uses 刺[♠A] on 剑客(1)"));
}
