//! `sgs play`, through a pipe.

mod serving;
#[cfg(unix)]
mod terminal;

use assert_cmd::Command;

use crate::{Folder, Output, SKILL};

const DUEL: &str = include_str!("playing/duel/duel.sgs");
const PLAY: &str = "play duel --mode duel --seed 1";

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
    duel_with(DUEL)
}

fn duel_with(source: &str) -> Folder {
    Folder::with(&[("duel/duel.sgs", source), ("duel/pack.toml", include_str!("playing/duel/pack.toml"))])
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
        "* 1 剑客(1) 东 (you) 红方 2/2 3         蓄势\n  2 剑客(2) 东       ?    2/2 1    1    蓄势\n",
        "蓄势 结束阶段，你可以摸一张牌。\nYour hand (range 1): 刺[♠A] 刺[♠3] 刺[♠4]\n",
        "   1 刺[♠A]  出牌阶段，对一名角色使用。你对其造成1点伤害。\n",
        "   0 End the play phase\n> 1\n\nChoose a target for 刺\n   1 剑客(1)\n   2 剑客(2)\n> 2\n",
        "剑客(2) (蓝方) is killed by 剑客(1)",
        "You win!",
        "sgs replay game-1.sgsr",
    ];
    assert_in_order(&output.out, &shown);
    let (_, since_the_deal) = output.out.split_once(" draws ").unwrap();
    assert!(!output.out.contains('\x1b') && !since_the_deal.contains("刺[♠2]"), "{}", output.out);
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
fn a_pick_says_what_it_is_for_and_a_number_is_typed_as_itself() {
    let action = "action {\n/// 要摸的张数\npick size: [2, 3]\ndraw(self, size)\n}";
    let folder = duel_with(&DUEL.replace("may at end_phase(self) { draw(self, 1) }", action));
    let shown =
        ["蓄势: Choose a number: 要摸的张数\n   2 2\n   3 3\n", "Type one of 2, 3, or", "draws 刺[♠5], 刺[♠6]\n"];
    assert_in_order(&folder.feed(PLAY, "蓄势\n1\n2\n").out, &shown);
    assert_in_order(&folder.feed(&format!("{PLAY} --lang zh"), "4\n").out, &["蓄势：请选择要摸的张数\n"]);
}

#[test]
fn a_player_in_english_can_read_what_a_skill_does() {
    let folder = duel();
    let written = folder.json("text gen duel --lang en", 0);
    let skill = written.as_array().unwrap().iter().find(|entry| entry["name"] == "蓄势").unwrap();
    assert_in_order(&folder.feed(PLAY, "? 2\n").out, &["> ? 2\n", "蓄势 结束阶段", skill["text"].as_str().unwrap()]);
}

#[test]
fn the_present_question_is_cut_into_a_scenario_that_passes() {
    let folder = Folder::with(&[("a.sgs", SKILL)]);
    let typed = "save no/where\ncut a\ncut mine\n";
    let output = folder.feed("play a.sgs --general 文士 --role 主公 --players 2 --seed 1", typed);
    assert_eq!(folder.read("a.sgs"), SKILL.as_bytes());
    assert_in_order(&output.out, &["文士 蜀 (you) 主公", "io::unwritable", "mine.sgs"]);
    assert!(String::from_utf8(folder.read("mine.sgs")).unwrap().contains("文士"));
    let command = output.out.lines().find_map(|line| line.strip_prefix("To run it: sgs ")).unwrap();
    assert_eq!(folder.json(command, 0)["passed"], 1, "{command}");
}

#[test]
fn wrong_usage_is_refused_before_a_game_is_saved() {
    let folder = duel();
    for (flags, code) in [
        ("--seat 9", "usage::setup"),
        ("--role 主攻", "usage::unknown_name"),
        ("--mode killer --general 关羽", "usage::setup"),
        ("--save duel/duel.sgs", "usage::output"),
        ("game.sgsr", "usage::arguments"),
    ] {
        let output = folder.feed(&format!("play {flags}"), "");
        assert_eq!((output.status, output.err.lines().next()), (2, Some(code)), "{flags}");
    }
    assert_eq!(std::fs::read_dir(folder.0.path()).unwrap().count(), 1);
    assert_eq!(folder.read("duel/duel.sgs"), DUEL.as_bytes());
}

#[test]
fn a_text_cannot_command_the_terminal() {
    let folder = duel_with(&DUEL.replace("结束阶段，", "\u{202E}"));
    let output = folder.feed(PLAY, b"\x1b[2J\x1b]0;x\x07\n\xFF\xFF\n");
    assert!(output.out.contains("[2J") && !output.out.contains(['\x1b', '\x07', '\u{202E}']), "{}", output.out);
}

#[test]
fn no_other_game_is_saved_over() {
    let folder = duel();
    folder.feed(&format!("{PLAY} --save k.sgsr"), "1\ns copy\n2\ns copy\nq\n");
    let (saved, copy) = (folder.read("k.sgsr"), folder.read("copy.sgsr"));
    assert_eq!(saved, copy, "a run may replace a copy of its own");

    for line in [format!("{PLAY} --save k.sgsr"), "play --resume copy.sgsr --save k.sgsr".into()] {
        let output = folder.feed(&line, "1\nq\n");
        assert!(output.status == 2 && output.err.contains("--resume k.sgsr"), "{}", output.err);
    }
    assert!(folder.feed(PLAY, "s k\nq\n").out.contains("k.sgsr is already there"));
    assert_eq!(folder.read("k.sgsr"), saved);

    folder.feed("play --resume k.sgsr --save ./k.sgsr", "1 2\nq\n");
    assert_eq!(folder.json("replay k.sgsr", 0)["status"], "won");
}
