//! Indenting lines by the events that are open, and leaving out headings under which nothing happens.

use std::fmt;

use super::Gist;
use crate::game::Game;
use crate::value::Event;

const MAX_DEPTH: usize = 40;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Line {
    /// How many lines it is nested under.
    pub depth: usize,
    pub text: String,
    pub gist: Gist,
}

/// A line whose depth is not yet known.
type Worded = (String, Gist);

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", "  ".repeat(self.depth), self.text)
    }
}

/// How a fact's line relates to those that follow.
pub(super) enum Shape {
    Plain,
    /// What happens while this event is on the stack is indented under it.
    Heading(Event),
    /// The same, but left out if nothing does happen.
    QuietHeading(Event),
    /// Names a stretch of the turn, and is left out if nothing happens in it.
    Divider,
    /// Part of a declaration, so it waits for the heading that follows.
    Deferred,
    /// Makes the waiting divider pointless.
    InsteadOfDivider,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Outline {
    /// The headings whose events are on the stack, with the line of any not yet written.
    headings: Vec<(Event, Option<Worded>)>,
    divider: Option<(usize, Worded)>,
    deferred: Vec<Worded>,
}

impl Outline {
    pub fn close_finished(&mut self, game: &Game) {
        while self.headings.last().is_some_and(|&(heading, _)| game.open_events().rev().all(|open| open != heading)) {
            self.headings.pop();
        }
    }

    /// Adds to `lines` whatever can now be written.
    pub fn add(&mut self, line: Worded, shape: Shape, lines: &mut Vec<Line>) {
        // Each event has one heading, unless forged bytecode announces it again and again.
        let is_full = self.headings.len() + self.deferred.len() > crate::game::budgets::MAX_DEPTH;
        let shape = if is_full { Shape::Plain } else { shape };
        match shape {
            Shape::Divider => {
                self.divider = Some((self.headings.len(), line)).filter(|(_, (text, _))| !text.is_empty())
            }
            Shape::Deferred => self.deferred.push(line),
            Shape::QuietHeading(event) => {
                self.headings.push((event, Some(line)));
                self.add_deferred(lines);
            }
            Shape::InsteadOfDivider => {
                self.divider = None;
                self.add(line, Shape::Plain, lines);
            }
            Shape::Plain | Shape::Heading(_) => {
                let depth = self.write_waiting(lines);
                lines.push(Line { depth, text: line.0, gist: line.1 });
                if let Shape::Heading(event) = shape {
                    self.headings.push((event, None));
                    self.add_deferred(lines);
                }
            }
        }
    }

    /// Gives the depth of the next line.
    pub fn write_waiting(&mut self, lines: &mut Vec<Line>) -> usize {
        for depth in 0..=self.headings.len() {
            let divider = self.divider.take_if(|(at, _)| *at <= depth).map(|(_, divider)| divider);
            let heading = self.headings.get_mut(depth).and_then(|(_, waiting)| waiting.take());
            lines.extend(divider.into_iter().chain(heading).map(|(text, gist)| Line {
                depth: depth.min(MAX_DEPTH),
                text,
                gist,
            }));
        }
        self.headings.len().min(MAX_DEPTH)
    }

    fn add_deferred(&mut self, lines: &mut Vec<Line>) {
        std::mem::take(&mut self.deferred).into_iter().for_each(|line| self.add(line, Shape::Plain, lines));
    }
}
