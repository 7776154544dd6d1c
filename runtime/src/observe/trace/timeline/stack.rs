//! The event stack as rows, each with the source line that it has reached.

use serde::Serialize;
use sgs_diagnostic::Span;

use super::source::Place;
use super::{Camera, WordId};
use crate::game::{Frame, Game};
use crate::program::Hook;
use crate::trace::Names;
use crate::value::Event;
use crate::vocabulary::Record;
use crate::vocabulary::records::{invocation, using};

/// Only this many frames from the top are worded afresh at each step, or an endless chain would take hours.
const REWORDED: usize = 32;

/// Its event, a word of its kind and its label, and its line.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(super) struct Row(u32, WordId, Option<Place>);

impl Camera {
    /// The rows from the bottom up, and the line that is running.
    pub(super) fn stack(&mut self, names: Names) -> (Vec<Row>, Option<Place>) {
        let game = names.game;
        let deep = self.frames.iter().zip(&game.stack).take(game.stack.len().saturating_sub(REWORDED));
        let is_unchanged = |(row, frame): &(&Option<Row>, &Frame)| row.is_none_or(|row| Some(row.0) == id_of(frame));
        self.frames.truncate(deep.take_while(is_unchanged).count());
        for frame in &game.stack[self.frames.len()..] {
            let row = self.row(names, frame);
            self.frames.push(row);
        }
        let (mut rows, mut in_turn) = (Vec::<Row>::new(), 0);
        for (depth, frame) in game.stack.iter().enumerate() {
            rows.extend(self.frames[depth]);
            match frame {
                Frame::Event { event, .. } if game.heap.record(*event) == Record::Turn => in_turn = rows.len(),
                Frame::Code { .. } => self.add_code(names, depth, &mut rows),
                _ => {}
            }
        }
        // Under a turn there is only the mode's loop, which says less than the scenario's step.
        let innermost = |rows: &[Row]| rows.iter().rev().find_map(|row| row.2);
        let scripted = self.scripted.and_then(|span| self.timeline.excerpts.place(game.program, span));
        let source = innermost(&rows[in_turn..]).or(scripted).or(innermost(&rows));
        (rows, source)
    }

    fn row(&mut self, names: Names, frame: &Frame) -> Option<Row> {
        let game = names.game;
        let (kind, label, span) = match *frame {
            Frame::Event { event, .. } => {
                (game.heap.record(event).name(), names.event(event)?, defined_at(game, event))
            }
            Frame::Timing(frame) => ("timing", Hook::Timing(frame.timing).describe(), None),
            _ => return None,
        };
        let place = span.and_then(|span| self.timeline.excerpts.place(game.program, span));
        Some(Row(id_of(frame)?, self.timeline.words.id([kind, &label]), place))
    }

    /// Code gives its line to the event that it runs for. Under every event is the mode's own.
    fn add_code(&mut self, names: Names, depth: usize, rows: &mut Vec<Row>) {
        let program = names.game.program;
        let span = self.running.get(depth).copied().flatten();
        let Some(place) = span.and_then(|span| self.timeline.excerpts.place(program, span)) else { return };
        match rows.last_mut() {
            Some(row) => row.2 = Some(place),
            None => {
                rows.push(Row(0, self.timeline.words.id(["mode", &program.modes[names.game.mode].name]), Some(place)))
            }
        }
    }
}

fn id_of(frame: &Frame) -> Option<u32> {
    match frame {
        Frame::Event { event, .. } => Some(event.0),
        Frame::Timing(frame) => Some(frame.event.0),
        _ => None,
    }
}

fn defined_at(game: &Game, event: Event) -> Option<Span> {
    match game.heap.record(event) {
        Record::Invocation => Some(game.program.clauses[game.heap.get(event, invocation::CLAUSE)].span),
        Record::Use => Some(game.kind_of(game.heap.get(event, using::CARD)).span),
        _ => None,
    }
}
