//! A game as steps that can be played in either direction: the table, the event stack and the running line at each.
//!
//! A step holds only what differs from the one before it, and each string is stored once.

mod source;
mod stack;
mod table;

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use sgs_diagnostic::Span;

use super::{Fact, Line, Names};
use crate::program::Op;
use crate::vocabulary::Zone;
use crate::vocabulary::records::moving;
use source::{Excerpts, Place};
use stack::Row;
use table::Cell;

/// A runaway game skips from here to its end.
const MAX_STEPS: usize = 60_000;

/// Made for the page that shows it, and no stored format.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Timeline {
    seats: usize,
    words: Words,
    /// The name of each part of the table.
    cells: Vec<String>,
    /// The text of each skill and card that appears, by name.
    texts: BTreeMap<String, String>,
    /// The depth and the word of each line of the trace.
    lines: Vec<(usize, WordId)>,
    excerpts: Excerpts,
    steps: Vec<Step>,
    truncated: bool,
}

/// The lines written by now, the running line, the cells that changed, the rows of the stack kept, and those added.
#[derive(Debug, Clone, Serialize)]
struct Step(usize, Option<Place>, Vec<(usize, Cell)>, usize, Vec<Row>);

type WordId = u32;

/// A word is a few strings that belong together, such as a card's name, suit and rank.
#[derive(Debug, Clone, Default, Serialize)]
#[serde(transparent)]
struct Words {
    all: Vec<Vec<String>>,
    #[serde(skip)]
    ids: HashMap<Vec<String>, WordId>,
}

impl Words {
    fn id<const N: usize>(&mut self, parts: [&str; N]) -> WordId {
        *self.ids.entry(parts.map(String::from).into()).or_insert_with_key(|word| {
            self.all.push(word.clone());
            self.all.len() as WordId - 1
        })
    }
}

/// One step in full.
#[derive(Debug, Clone, Default)]
struct Shot {
    lines: usize,
    source: Option<Place>,
    cells: Vec<Cell>,
    rows: Vec<Row>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Camera {
    timeline: Timeline,
    written: Shot,
    /// The latest step and its fact. What follows may still complete it.
    pending: Option<(Shot, Fact)>,
    /// Whether that fact is a change of HP, which is told just before it is made.
    awaits_hp: bool,
    /// By depth in the stack, where each frame of code has got to.
    running: Vec<Option<Span>>,
    scripted: Option<Span>,
    /// The row of each frame at the last step.
    frames: Vec<Option<Row>>,
}

impl Camera {
    pub fn note(&mut self, names: Names, fact: Fact, lines: Vec<Line>) {
        if self.timeline.steps.len() >= MAX_STEPS {
            self.timeline.truncated = true;
            return;
        }
        self.settle_hp(names);
        let (game, has_lines) = (names.game, !lines.is_empty());
        self.timeline.lines.extend(lines.iter().map(|line| (line.depth, self.timeline.words.id([&line.text]))));
        match fact {
            Fact::Running(pc) if !self.run_to(names, pc) => return,
            Fact::Running(_) => {}
            Fact::Scripted(span) => self.scripted = Some(span),
            // Laying a card down belongs to the use that was just told.
            Fact::Move(part) if !has_lines && game.heap.get(part, moving::DESTINATION) == Zone::Processing => {
                let cells = self.timeline.table(names);
                self.pending.iter_mut().for_each(|(shot, _)| shot.cells.clone_from(&cells));
                return;
            }
            Fact::Move(_) | Fact::Memory { .. } => {}
            _ if !has_lines => return,
            _ => {}
        }
        let mut shot = self.shoot(names);
        if let Fact::Scripted(span) = fact {
            shot.source = self.timeline.excerpts.place(game.program, span);
        }
        match (&self.pending, fact) {
            (Some((last, _)), Fact::Running(_)) if last.source == shot.source => return,
            // A line of source and its first result are one step.
            (Some((last, Fact::Running(_))), _) if last.source == shot.source => {}
            _ => self.write_pending(),
        }
        self.pending = Some((shot, fact));
        self.awaits_hp = matches!(fact, Fact::Damage(_) | Fact::HpLoss(_) | Fact::Recovery(_));
    }

    /// Ends with the game as it stands.
    pub fn finish(mut self, names: Names) -> Timeline {
        self.settle_hp(names);
        self.write_pending();
        if self.timeline.truncated {
            (self.running, self.frames) = Default::default();
        }
        let last = self.shoot(names);
        if last.cells != self.written.cells || last.rows != self.written.rows {
            self.write(last);
        }
        Timeline { seats: names.game.board.players.len(), ..self.timeline }
    }

    /// Tells whether the instruction is one to stop at.
    fn run_to(&mut self, names: Names, pc: u32) -> bool {
        let (program, depth) = (names.game.program, names.game.stack.len());
        let span = program.spans.get(pc as usize).copied().filter(|span| span.file.0 != 0);
        self.running.resize(depth, None);
        // A commit has no source of its own. At that of a clause, its row falls back on the clause's head.
        let (span, stops) = match program.code.get(pc as usize) {
            Some(Op::Commit { clause: true }) => (None, false),
            Some(Op::Commit { .. } | Op::Paid) => return false,
            _ => (span, span.is_some()),
        };
        self.running.last_mut().into_iter().for_each(|top| *top = span);
        stops
    }

    fn settle_hp(&mut self, names: Names) {
        if let (true, Some((shot, _))) = (std::mem::take(&mut self.awaits_hp), &mut self.pending) {
            self.timeline.update_life(names, &mut shot.cells);
        }
    }

    fn shoot(&mut self, names: Names) -> Shot {
        let (rows, source) = self.stack(names);
        Shot { lines: self.timeline.lines.len(), source, cells: self.timeline.table(names), rows }
    }

    fn write_pending(&mut self) {
        if let Some((shot, _)) = self.pending.take() {
            self.write(shot);
        }
    }

    fn write(&mut self, shot: Shot) {
        let before = &self.written;
        let is_changed = |(index, cell): &(usize, Cell)| before.cells.get(*index).unwrap_or(&Cell::new()) != cell;
        let changes = shot.cells.iter().cloned().enumerate().filter(is_changed).collect();
        let kept = shot.rows.iter().zip(&before.rows).take_while(|(row, old)| row == old).count();
        self.timeline.steps.push(Step(shot.lines, shot.source, changes, kept, shot.rows[kept..].to_vec()));
        self.written = shot;
    }
}
