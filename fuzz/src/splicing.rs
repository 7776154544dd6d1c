//! Changing a text by whole words. libFuzzer's own edits are of bytes, and seldom leave anything that parses.

use std::ops::Range;

use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

const NUMBERS: &str = "0 1 -1 2 9 13 32 64 255 256 1000 65535 65536 2147483647 -2147483648 4294967295 4294967296 \
    9223372036854775807 18446744073709551615 1e39 nan ０ ２ 零 十 一万";
const ODDITIES: [&str; 32] = [
    "\n",
    "\r\n",
    "\t",
    " ",
    "\u{3000}",
    "\u{A0}",
    "\u{FEFF}",
    "\u{200B}",
    "\u{202E}",
    "\u{2028}",
    "\u{FE0F}",
    "\\u0000",
    "𠮷",
    "İ",
    "ß",
    "殺",
    "Ｘ",
    "\"",
    "＂",
    "“",
    "”",
    "\\",
    "\\\"",
    "// 注\n",
    "<br>",
    "<marquee>",
    "&#10;",
    "□",
    "①",
    "null",
    "[]",
    "::",
];

pub struct Splicer {
    seeds: Vec<String>,
    /// The language's words, in both spellings.
    words: Vec<&'static str>,
}

impl Splicer {
    pub fn new(seeds: Vec<String>) -> Self {
        Self { seeds, words: sgs_dsl::SPELLINGS.iter().flat_map(|row| [row.english, row.chinese[0]]).collect() }
    }

    /// Absent when it is libFuzzer's turn.
    pub fn change(&self, text: &str, seed: u32) -> Option<String> {
        let mut dice = Dice(Pcg32::seed_from_u64(seed.into()));
        // Only a few of the seeds are run at the start, so the rest come in here.
        let mut text = if dice.below(12) == 0 { dice.one_of(&self.seeds).clone() } else { text.into() };
        let (other, mut place) = (dice.one_of(&self.seeds), dice.part_of(&text));
        let new = match dice.below(12) {
            0 | 1 => return None,
            2 => String::new(),
            3 => dice.one_of(&ODDITIES).to_string(),
            4 => dice.one_of(&self.words).to_string(),
            5 => text[place.clone()].repeat(*dice.one_of(&[2, 2, 3, 40])),
            6 => text[dice.part_of(&text)].into(),
            7 => other[dice.part_of(other)].into(),
            8 | 9 => {
                place = dice.clause_of(&text);
                other[dice.clause_of(other)].into()
            }
            _ => {
                let numbers = runs(&text, |c| c.is_ascii_digit() || "一两三".contains(c));
                place = if numbers.is_empty() { place } else { dice.one_of(&numbers).clone() };
                dice.one_of(&NUMBERS.split(' ').collect::<Vec<_>>()).to_string()
            }
        };
        if dice.below(5) == 0 {
            place.end = place.start;
        }
        text.replace_range(place, &new);
        Some(text)
    }
}

struct Dice(Pcg32);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    fn one_of<'a, T>(&mut self, all: &'a [T]) -> &'a T {
        &all[self.below(all.len())]
    }

    /// A word, or a few characters.
    fn part_of(&mut self, text: &str) -> Range<usize> {
        let words = runs(text, |c| c.is_alphanumeric() || c == '_');
        if !words.is_empty() && self.below(2) == 0 {
            return self.one_of(&words).clone();
        }
        let start = text.floor_char_boundary(self.below(text.len() + 1));
        start..text.ceil_char_boundary(start + 1 + self.below(9))
    }

    /// A line, or a part of one between two marks.
    fn clause_of(&mut self, text: &str) -> Range<usize> {
        let marks = *self.one_of(&["\n", "\n，。；：,{}"]);
        let clauses = runs(text, |c| !marks.contains(c));
        if clauses.is_empty() { 0..0 } else { self.one_of(&clauses).clone() }
    }
}

fn runs(text: &str, belongs: impl Fn(char) -> bool) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for (at, c) in text.char_indices().filter(|&(_, c)| belongs(c)) {
        match runs.last_mut().filter(|run| run.end == at) {
            Some(run) => run.end += c.len_utf8(),
            None => runs.push(at..at + c.len_utf8()),
        }
    }
    runs
}
