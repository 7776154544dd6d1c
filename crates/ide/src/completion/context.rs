//! Where the cursor is, as far as the words before it tell: in which kind of block, and after what in its statement.

use std::mem::{replace, take};

use sgs_dsl::TokenKind;

use crate::words::{Piece, pieces};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Block {
    File,
    General,
    Skill,
    Card,
    Deck,
    Mode,
    ModeOption,
    Test,
    Seat,
    /// The clauses of a lasting effect.
    Grant,
    Code,
}

pub(super) struct Context {
    pub block: Block,
    /// The statement so far, in English. A number is `0`, a string is `"`, and a block that has been closed is `}`.
    pub words: Vec<String>,
    /// Inside `(` or `[`.
    pub is_bracketed: bool,
}

impl Context {
    /// `source` runs from the start of a definition to the cursor.
    pub fn of(source: &str) -> Self {
        let (mut outer, mut block, mut words) = (Vec::new(), Block::File, Vec::<String>::new());
        let mut brackets = 0;
        for token in pieces(source) {
            match token.kind {
                _ if token.is("{") => {
                    let inner = block.opened_by(&words);
                    outer.push((replace(&mut block, inner), take(&mut words), take(&mut brackets)));
                }
                _ if token.is("}") => {
                    (block, words, brackets) = outer.pop().unwrap_or((Block::File, Vec::new(), 0));
                    words.push("}".into());
                }
                _ if token.ends_statement() => {
                    let goes_on = |last: &String| ["and", "or", "where", ",", "="].contains(&last.as_str());
                    if brackets == 0 && !words.last().is_some_and(goes_on) {
                        words.clear();
                    }
                }
                TokenKind::Symbol => {
                    brackets = (brackets + token.brackets()).max(0);
                    words.push(token.text.into());
                }
                // One Chinese word may be a phrase, with a number in it.
                TokenKind::Word => words.extend(
                    pieces(&token.reading()).iter().map(|part| if part.is_number() { "0" } else { &part.text }.into()),
                ),
                TokenKind::String | TokenKind::UnclosedString => words.push("\"".into()),
                _ => {}
            }
            if matches!(block, Block::Skill | Block::Card | Block::Mode) && is_whole_item(&words) {
                words.clear();
            }
        }
        Self { block, words, is_bracketed: brackets > 0 }
    }

    pub fn starts_statement(&self) -> bool {
        self.block == Block::Code && self.words.is_empty()
    }

    pub fn follows_dot(&self) -> bool {
        self.words.last().is_some_and(|last| last == ".")
    }

    /// In the vocabulary's terms, which choose among the Chinese spellings of a keyword.
    pub fn places(&self) -> Vec<&'static str> {
        let first = self.words.first().map_or("", String::as_str);
        match (self.block, first) {
            (Block::Test, "start") => vec!["start", "timing"],
            (Block::Test, "" | "deck") => vec!["test"],
            (Block::Test, "expect") => Vec::new(),
            (Block::Test, _) => vec!["act"],
            (Block::File, "") => vec!["card"],
            (Block::General, _) => vec!["general"],
            (Block::Seat, _) => vec!["seat"],
            (Block::Card, "") => vec!["card", "conversion"],
            (Block::Mode | Block::ModeOption, "") => vec!["mode", "conversion"],
            (Block::Skill | Block::Grant, "") => vec!["conversion"],
            (_, "convert") => vec!["conversion", "pool"],
            (_, "memory" | "secret" | "open") => vec!["memory"],
            (_, "has") => vec!["lending"],
            (_, "for") => vec!["for_statement"],
            _ => vec!["pool", "repetition"],
        }
    }
}

impl Block {
    fn opened_by(self, head: &[String]) -> Self {
        let first = head.first().map_or("", String::as_str);
        match self {
            Self::File => match first {
                "general" => Self::General,
                "card" => Self::Card,
                "deck" => Self::Deck,
                "mode" => Self::Mode,
                "test" => Self::Test,
                "fn" | "proc" | "event" => Self::Code,
                // The keyword can be left out after a tag.
                _ => Self::Skill,
            },
            Self::Test if first == "seat" => Self::Seat,
            Self::Mode if first == "option" => Self::ModeOption,
            Self::Mode if first == "deck" => Self::Deck,
            Self::Code if ["this", "during", "until"].contains(&first) => Self::Grant,
            _ => Self::Code,
        }
    }
}

/// After one of these, another can follow on the same line.
fn is_whole_item(words: &[String]) -> bool {
    match words {
        [flag] => ["basic", "trick", "delayed", "recastable"].contains(&flag.as_str()),
        [key, value] if value != "}" => ["text", "art", "equipment", "range"].contains(&key.as_str()),
        [.., last] => last == "}" && !words.iter().any(|word| word == "modify"),
        [] => false,
    }
}
