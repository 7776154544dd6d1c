//! `sgs play`, through a pipe and through a terminal.

mod serving;

use assert_cmd::Command;

use crate::{Folder, Output, SKILL};

const DUEL: &str = include_str!("playing/duel.sgs");
const PLAY: &str = "play duel.sgs --mode duel --seed 1";

impl Folder {
    pub fn feed(&self, line: &str, input: impl AsRef<[u8]>) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sgs"));
        command.current_dir(self.0.path()).env_remove("LANGUAGE").env("LC_ALL", "C");
        let output = command.args(line.split(' ')).write_stdin(input.as_ref()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Output { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}

fn duel() -> Folder {
    Folder::with(&[("duel.sgs", DUEL)])
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| rest.split_once(part).unwrap_or_else(|| panic!("no `{part}` in\n{text}")).1);
}

#[test]
fn a_game_is_played_to_its_end_with_the_table_and_the_texts_in_view() {
    let output = duel().feed(PLAY, "1\n2\n1 2\nq\n");
    assert_eq!((output.status, output.err.as_str()), (0, ""));
    let shown = [
        "剑客(1) draws 刺[♠A]\n剑客(2) draws 1 card\n",
        "> 1 剑客(1) 东 (you) 红方 2/2 3         蓄势\n  2 剑客(2) 东       ?    2/2 1    1    蓄势\n",
        "蓄势 结束阶段，你可以摸一张牌。\nYour hand (range 1): 刺[♠A] 刺[♠3] 刺[♠4]\n",
        "   1 刺[♠A]  出牌阶段，对一名角色使用。你对其造成1点伤害。\n",
        "   0 End the play phase\n> 1\n\nChoose a target for 刺\n   1 剑客(1)\n   2 剑客(2)\n> 2\n",
        "剑客(2) (蓝方) is killed by 剑客(1)",
        "You win!",
        "sgs replay game-1.sgsr",
    ];
    assert_in_order(&output.out, &shown);
    assert!(!output.out.contains(['\x1b']) && !output.out.contains("刺[♠2]"), "{}", output.out);
}

#[test]
fn chinese_is_typed_as_windows_types_it() {
    let typed = "？蓄势\r\n？蓄是\r\n９\r\n刺　２\r\n悔棋\r\n退出\r\n";
    let shown =
        ["现在是你的出牌阶段", "蓄势 结束阶段", "你是不是想看 `蓄势`", "`9` 不是可选的回答", "（2 -> 1）", "已撤销"];
    for bytes in [format!("\u{FEFF}{typed}").as_bytes(), &encoding_rs::GB18030.encode(typed).0] {
        assert_in_order(&duel().feed(&format!("{PLAY} --lang zh"), bytes).out, &shown);
    }
}

#[test]
fn undoing_and_resuming_give_the_game_that_playing_straight_through_gives() {
    let folder = Folder::with(&[]);
    let play = |flags: &str, typed: &str| assert_eq!(folder.feed(&format!("play {flags}"), typed).status, 0);
    let trace = |file: &str| folder.run(&format!("replay {file}")).out;
    let start = "--players 4 --role 主公 --general 甘宁 --seed 2 --bot random";
    let (first, second) = ("0\n1\n2\n3\n", "0\n0\n1\n0\n");
    play(&format!("{start} --save straight.sgsr"), &[first, second].concat());
    play(&format!("{start} --save undone.sgsr"), &format!("u\n0\nu\n{first}0\nu\n{second}"));
    play(start, &format!("{first}save 半 局\n"));
    let half = trace("game-1.sgsr");
    play("--resume game-1.sgsr", second);
    let straight = trace("straight.sgsr");
    assert!(straight.starts_with(&half) && straight.len() > half.len(), "{half}");
    assert_eq!((&trace("undone.sgsr"), &trace("game-1.sgsr")), (&straight, &straight));

    // A copy that the player named stays as it is, to be tried again.
    std::fs::rename(folder.0.path().join("半 局.sgsr"), folder.0.path().join("half.sgsr")).unwrap();
    play("--resume half.sgsr", second);
    assert_eq!((trace("half.sgsr"), trace("game-2.sgsr")), (half, straight));
}

#[test]
fn the_present_question_is_cut_into_a_scenario_that_passes() {
    let folder = Folder::with(&[("a.sgs", SKILL)]);
    let output = folder.feed("play a.sgs --general 文士 --role 主公 --players 2 --seed 1", "save no/where\ncut mine\n");
    assert_in_order(&output.out, &["文士 蜀 (you) 主公", "io::unwritable", "mine.sgs"]);
    assert!(String::from_utf8(folder.read("mine.sgs")).unwrap().contains("文士"));
    assert_eq!(folder.json("test mine.sgs", 0)["passed"], 1);
}

#[test]
fn wrong_usage_is_refused_before_a_game_is_saved() {
    let folder = duel();
    for (flags, code) in [
        ("--seat 9", "usage::setup"),
        ("--role 主攻", "usage::unknown_name"),
        ("--mode killer --general 关羽", "usage::setup"),
        ("--save duel.sgs", "usage::output"),
        ("game.sgsr", "usage::arguments"),
    ] {
        let output = folder.feed(&format!("play {flags}"), "");
        assert_eq!((output.status, output.err.lines().next()), (2, Some(code)), "{flags}");
    }
    assert_eq!(std::fs::read_dir(folder.0.path()).unwrap().count(), 1);
    assert_eq!(folder.read("duel.sgs"), DUEL.as_bytes());
}

#[test]
fn a_text_cannot_command_the_terminal() {
    let folder = Folder::with(&[("duel.sgs", &DUEL.replace("结束阶段，", "\x1b[2J\u{202E}"))]);
    let output = folder.feed(PLAY, b"\x1b]0;x\x07\n\xFF\xFF\n");
    assert!(output.out.contains("[2J") && !output.out.contains(['\x1b', '\x07', '\u{202E}']), "{}", output.out);
}

#[cfg(unix)]
#[test]
fn on_a_terminal_it_has_colour_and_survives_ctrl_c_and_ctrl_d() {
    let folder = duel();
    let spawn = |line: &str| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_sgs"));
        command.args(line.split(' ')).args(["--lang", "en"]).current_dir(folder.0.path());
        command.env("TERM", "xterm").env_remove("NO_COLOR");
        rexpect::session::spawn_command(command, Some(60_000)).unwrap()
    };
    let mut terminal = spawn(PLAY);
    terminal.exp_string("\x1b[1mIt is your play phase\x1b[0m").unwrap();
    terminal.exp_string("\n> ").unwrap();
    terminal.send_line("1 2").unwrap();
    terminal.exp_string("(2 -> 1)").unwrap();
    terminal.exp_string("End the play phase").unwrap();
    terminal.send_control('c').unwrap();
    assert!(terminal.exp_eof().unwrap().contains("sgs play --resume game-1.sgsr"));

    let mut terminal = spawn("play --resume game-1.sgsr");
    terminal.exp_string("1/2").unwrap();
    terminal.send_line("1 2").unwrap();
    terminal.exp_string("You win!").unwrap();
    terminal.send_control('d').unwrap();
    assert!(terminal.exp_eof().unwrap().contains("sgs replay game-1.sgsr"));
    assert_eq!(folder.json("replay game-1.sgsr", 0)["winner"], "红方");
}
