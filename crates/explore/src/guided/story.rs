//! Reading a trace for what happened, whatever the faces of the cards. A trace has the same lines in each language.

use std::ops::Range;

use sgs_runtime::ids::*;
use sgs_runtime::program::script::SeatSetup;
use sgs_runtime::trace::{self, Gist};

#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    pub depth: usize,
    pub gist: Gist,
    /// Without suits and ranks, the names of cards that are drawn, or the numbers before and after a change of HP.
    pub text: String,
}

pub fn lines(trace: &[trace::Line]) -> Vec<Line> {
    trace.iter().map(|line| Line { depth: line.depth, gist: line.gist, text: plain(line) }).collect()
}

fn plain(line: &trace::Line) -> String {
    let text = without(&line.text, '[', ']', |_| true);
    let is_change = |remark: &str| remark.contains(" -> ");
    match line.gist {
        Gist::Drawn(_) if let Some((who, cards)) = text.split_once(" draws ") => {
            let count = |cards: &str| cards.split(' ').next().and_then(|number| number.parse().ok()).unwrap_or(1);
            format!("{who} draws {} cards", cards.split(", ").map(count).sum::<usize>())
        }
        Gist::HpLost | Gist::Recovery => without(&without(&text, '(', ')', is_change), '（', '）', is_change),
        _ => text,
    }
}

/// Leaves out what is between these brackets, where it passes the test.
pub fn without(line: &str, open: char, close: char, is_unwanted: impl Fn(&str) -> bool) -> String {
    let (mut kept, mut rest) = (String::new(), line);
    while let Some((before, (inside, after))) =
        rest.split_once(open).and_then(|(before, rest)| Some((before, rest.split_once(close)?)))
    {
        kept += &if is_unwanted(inside) { before.trim_end().into() } else { format!("{before}{open}{inside}{close}") };
        rest = after;
    }
    kept + rest
}

/// As a search names them.
pub fn is_a_seat(word: &str) -> bool {
    (0..MAX_SEATS).any(|seat| SeatSetup::plain(Seat::from_index(seat)).name == word)
}

impl Line {
    /// Whether it names a turn, a round or a phase.
    pub fn is_a_divider(&self) -> bool {
        matches!(self.gist, Gist::Turn(_) | Gist::Phase { .. } | Gist::Interval | Gist::Boundary)
    }

    pub fn is_a_choice(&self) -> bool {
        self.gist == Gist::Choice
    }

    /// Whether it only says that a skill is invoked or applies.
    pub fn is_an_invocation(&self) -> bool {
        matches!(self.gist, Gist::Invoked(_) | Gist::Applied)
    }

    /// As a whole word, so that 杀 is not found in 完杀.
    pub fn names(&self, name: &str) -> bool {
        self.text.split([' ', '(', ')', ',', ':']).any(|word| word == name)
    }
}

/// The line that this one is nested under.
pub fn above(lines: &[Line], place: usize) -> Option<usize> {
    (0..place).rfind(|&earlier| lines[earlier].depth < lines[place].depth)
}

/// The first line at which two stories differ, or else the end of the shorter.
pub fn parting(one: &[Line], other: &[Line]) -> usize {
    one.iter().zip(other).position(|(ours, theirs)| ours != theirs).unwrap_or(one.len().min(other.len()))
}

/// The line at `head`, and all that is nested under it.
pub fn block_at(lines: &[Line], head: usize) -> Range<usize> {
    head..(head + 1..lines.len()).find(|&index| lines[index].depth <= lines[head].depth).unwrap_or(lines.len())
}

/// The outermost stretches in which a skill or card is at work.
pub fn blocks_of(lines: &[Line], name: &str) -> Vec<Range<usize>> {
    let is_head = |line: &Line| {
        let is_a_deed = matches!(line.gist, Gist::CardSpent(_) | Gist::Resolution);
        line.names(name) && (line.is_an_invocation() || is_a_deed || line.text.ends_with(&format!("({name})")))
    };
    let mut blocks: Vec<Range<usize>> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        if is_head(line) && blocks.last().is_none_or(|last| last.end <= index) {
            blocks.push(block_at(lines, index));
        }
    }
    blocks
}

/// The places of the lines that the other story does not have, or not so often.
pub fn only_in(one: &[Line], other: &[Line]) -> Vec<usize> {
    let mut others: Vec<&Line> = other.iter().collect();
    let mut places = Vec::from_iter(0..one.len());
    // A line at the same depth is the better match.
    for same_depth in [true, false] {
        places.retain(|&place| {
            let is_same =
                |line: &&Line| line.text == one[place].text && (!same_depth || line.depth == one[place].depth);
            others.iter().position(is_same).map(|index| others.remove(index)).is_none()
        });
    }
    places
}
