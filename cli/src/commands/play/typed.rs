//! What a player can type.

use std::path::PathBuf;

use sgs_diagnostic::{Text, text};

#[derive(Debug, PartialEq)]
pub enum Typed {
    /// Numbers or names, for this question and those that carry on from it.
    Answers(Vec<String>),
    /// An empty line.
    Enter,
    Table,
    Help,
    About(String),
    Log,
    Hint,
    Undo,
    Save(Option<PathBuf>),
    Cut(Option<PathBuf>),
    Quit,
}

pub fn help() -> [(&'static str, Text); 10] {
    [
        ("3, 杀", text!("Answer by number or by name. 0 declines or finishes", "用编号或名字回答。0 表示不了或结束")),
        ("3 5", text!("Several answers at once, such as a card and its target", "一次回答多步，如一张牌和它的目标")),
        (
            "? 2, ? 刚烈",
            text!(
                "Read a seat's skills, or a general, skill, card or mode",
                "查看某个座位的技能，或某个武将、技能、牌、模式"
            ),
        ),
        (
            "t, table",
            text!(
                "Show the table and the question again; so does an empty line",
                "再看一次牌桌和问题，也可以直接回车（牌桌）"
            ),
        ),
        ("l, log", text!("Show all that you have seen happen", "查看你见到的全部经过（记录）")),
        ("h, hint", text!("Ask what a bot would do", "问问机器人会怎么做（提示）")),
        ("u, undo", text!("Take back the last thing that you did", "撤销你的上一个操作（悔棋）")),
        ("s, save FILE", text!("Keep a copy of the game as it is now", "把此刻的对局另存一份（保存）")),
        ("c, cut FILE", text!("Write the present question as a scenario", "把当前的问题写成测试（截取）")),
        ("q, quit", text!("Stop. The game is saved after every answer", "退出。每次回答后都会自动保存（退出）")),
    ]
}

impl Typed {
    pub fn parse(line: &str) -> Self {
        let line = line.trim();
        if let Some(name) = line.strip_prefix(['?', '？']).map(str::trim) {
            return if name.is_empty() { Self::Help } else { Self::About(plain(name)) };
        }
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let file = Some(rest.trim().trim_matches(['"', '“', '”'])).filter(|file| !file.is_empty()).map(PathBuf::from);
        match plain(word).to_lowercase().as_str() {
            "" => Self::Enter,
            "t" | "table" | "牌桌" => Self::Table,
            "help" | "帮助" => Self::Help,
            "l" | "log" | "记录" => Self::Log,
            "h" | "hint" | "提示" => Self::Hint,
            "u" | "undo" | "悔棋" | "撤销" => Self::Undo,
            "s" | "save" | "保存" => Self::Save(file),
            "c" | "cut" | "截取" => Self::Cut(file),
            "q" | "quit" | "exit" | "退出" => Self::Quit,
            _ => {
                let words = line.split(|c: char| c.is_whitespace() || matches!(c, ',' | '，' | '、'));
                Self::Answers(words.filter(|word| !word.is_empty()).map(plain).collect())
            }
        }
    }
}

/// With full-width letters and digits as ASCII.
fn plain(word: &str) -> String {
    word.chars().map(|c| if matches!(c, '！'..='～') { char::from((c as u32 - 0xFEE0) as u8) } else { c }).collect()
}
