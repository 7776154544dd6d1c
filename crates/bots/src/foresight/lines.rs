//! The picks and options that an answer leads straight to. They are weighed along with it, and the best way through
//! them is kept, so that their questions need no thought.
//!
//! A path is direct until the code does something or asks someone else. So all the direct paths from one answer start
//! level, and the best line is that of the choice whose sequel is worth most.

use sgs_runtime::Answer;
use sgs_runtime::value::Word;
use smallvec::SmallVec;

use super::Foresight;

#[derive(Debug, Clone, Copy)]
pub struct Step {
    /// The instruction that asks.
    pub site: u32,
    pub answer: Answer,
    /// Whether it is the first answer there.
    pub opens: bool,
}

pub type Line = SmallVec<[Step; 4]>;

#[derive(Default)]
pub(super) struct Lines {
    /// The way to the choice that is being weighed.
    pub trail: Line,
    best: Line,
    value: Option<f32>,
    /// What was best at each pick. While the choices before it are compared, nothing else is tried there.
    pub favourites: SmallVec<[(Fork, Word); 4]>,
    pub has_used_favourite: bool,
}

/// A pick of one, on the way that follows the picking of a friend, or else on the other.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Fork {
    pub site: u32,
    pub is_for_friend: bool,
}

impl Foresight<'_> {
    /// Notes what came of the trail, and goes back to where it had this length.
    pub(super) fn retrace(&mut self, length: usize, value: Option<f32>) -> Option<f32> {
        let lines = &mut self.lines;
        if lines.trail.len() > length && value > lines.value {
            (lines.best, lines.value) = (Line::from_slice(&lines.trail), value);
        }
        lines.trail.truncate(length);
        value
    }

    /// Weighs something, and gives the line by which it is worth that.
    pub(super) fn with_line(&mut self, weigh: impl FnOnce(&mut Self) -> Option<f32>) -> (Option<f32>, Line) {
        self.lines.value = None;
        self.lines.favourites.clear();
        let value = weigh(self);
        let line = std::mem::take(&mut self.lines.best);
        (value, if value > self.lines.value { Line::new() } else { line })
    }

    pub(super) fn intend(&mut self, answer: Answer, line: &[Step]) {
        if !line.is_empty() {
            self.sequels.push((answer, Line::from_slice(line)));
        }
    }
}
