//! An [`Account`] as a file holds it. The logs mostly repeat the trace, so each line is kept once and named by number.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::account::{Account, Asked, Summary};

/// In bytes, as stored. With the other language and the summaries, this fits in one part of a file.
const MAX_STORED: usize = 7 << 20;
/// In bytes, once written out.
const MAX_TOLD: usize = 64 << 20;
/// The most that a number takes in postcard encoding, while it is under `MAX_STORED`.
const NUMBER_BYTES: usize = 4;

/// The fields here, in this order, are a stored format.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Condensed {
    summary: Summary,
    lines: Vec<String>,
    trace: Vec<u32>,
    logs: Vec<Vec<u32>>,
    questions: Vec<Asked<u32>>,
    is_cut_short: bool,
}

#[derive(Default)]
struct Numbering<'a> {
    numbers: BTreeMap<&'a str, u32>,
    lines: Vec<String>,
    stored: usize,
    told: usize,
}

impl<'a> Numbering<'a> {
    fn number(&mut self, line: &'a str) -> u32 {
        self.stored += NUMBER_BYTES;
        *self.numbers.entry(line).or_insert_with(|| {
            self.stored += NUMBER_BYTES + line.len();
            self.lines.push(line.into());
            self.lines.len() as u32 - 1
        })
    }

    fn text(&mut self, text: &'a str) -> Vec<u32> {
        text.split_inclusive('\n').map_while(|line| self.admits(line.len()).then(|| self.number(line))).collect()
    }

    fn question(&mut self, asked: &'a Asked) -> Option<Asked<u32>> {
        self.stored += 4 * NUMBER_BYTES;
        self.admits(asked.weight(String::len)).then(|| asked.map(|words| self.number(words)))
    }

    fn admits(&mut self, bytes: usize) -> bool {
        self.told += bytes;
        !self.is_full()
    }

    fn is_full(&self) -> bool {
        self.stored > MAX_STORED || self.told > MAX_TOLD
    }
}

impl Condensed {
    /// A runaway game is worth saving too, so what does not fit is left out.
    pub fn of(account: &Account) -> Self {
        let mut numbering = Numbering::default();
        Self {
            summary: account.summary.clone(),
            trace: numbering.text(&account.trace),
            questions: account.questions.iter().map_while(|asked| numbering.question(asked)).collect(),
            logs: account.logs.iter().map(|log| numbering.text(log)).collect(),
            is_cut_short: account.is_cut_short || numbering.is_full(),
            lines: numbering.lines,
        }
    }

    /// Only for one that [`Self::is_sound`].
    pub fn expand(&self) -> Account {
        Account {
            summary: self.summary.clone(),
            trace: self.text(&self.trace),
            logs: self.logs.iter().map(|log| self.text(log)).collect(),
            questions: self
                .questions
                .iter()
                .map(|asked| asked.map(|&line| self.lines[line as usize].clone()))
                .collect(),
            is_cut_short: self.is_cut_short,
        }
    }

    /// Whether [`Self::of`] could have made it: it names only lines that it has, and its questions cut its trace.
    pub fn is_sound(&self) -> bool {
        let length = |&line: &u32| self.lines.get(line as usize).map_or(MAX_TOLD + 1, String::len);
        let lines = self.trace.iter().chain(self.logs.iter().flatten()).map(length);
        let told = lines.chain(self.questions.iter().map(|asked| asked.weight(length))).fold(0, usize::saturating_add);
        told <= MAX_TOLD && self.logs.len() == usize::from(self.summary.seats) && {
            let trace = self.text(&self.trace);
            self.questions.is_sorted_by_key(|asked| asked.place)
                && self.questions.iter().all(|asked| trace.is_char_boundary(asked.place as usize))
        }
    }

    fn text(&self, lines: &[u32]) -> String {
        lines.iter().map(|&line| self.lines[line as usize].as_str()).collect()
    }
}
