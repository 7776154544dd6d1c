//! The record of a resolution that a player can follow, indented by the depth of the event stack.
//!
//! One stream of facts feeds the text, which shows everything; a log for each seat, which shows what that seat knows;
//! and a timeline, for stepping through.
//!
//! Users keep traces as snapshots, so the wording is a stored format: it shows game facts, never VM details.

mod asking;
mod events;
mod fact;
mod gist;
mod log;
mod moves;
mod names;
mod options;
mod outline;
mod pairs;
mod players;
mod states;
mod timeline;
mod values;
mod wording;

use sgs_diagnostic::Lang;

pub(crate) use fact::{Fact, PostChange};
pub use gist::Gist;
pub use names::Names;
pub use outline::Line;
pub use timeline::Timeline;

use crate::game::Game;
use crate::ids::*;
use crate::program::SkillOrigin;
use crate::vocabulary::Record;
use crate::vocabulary::records::invocation;
use log::Log;
use outline::Outline;
use timeline::Camera;

/// What to keep of a game as it is played.
#[derive(Debug, Clone, Default)]
pub struct Trace {
    pub(crate) lang: Lang,
    pub(crate) seat_names: Vec<String>,
    pub(crate) text: String,
    /// How many bytes of it have been let go.
    forgotten: usize,
    /// When players are called by their generals, those that `seat_names` was made from.
    generals: Option<Vec<Option<GeneralId>>>,
    outline: Outline,
    logs: Vec<Log>,
    camera: Option<Camera>,
    /// The text again, line by line, if that was asked for.
    lines: Option<Vec<Line>>,
}

/// A runaway game stops adding to its text here.
const MAX_BYTES: usize = 1 << 22;

impl Trace {
    pub fn new(lang: Lang, seat_names: Vec<String>) -> Self {
        Self { lang, seat_names, ..Self::default() }
    }

    /// Calls each player by their general, or by their seat while they have none.
    pub fn by_general(lang: Lang) -> Self {
        Self { lang, generals: Some(Vec::new()), ..Self::default() }
    }

    /// Also records a [`Timeline`].
    pub fn with_timeline(self) -> Self {
        Self { camera: Some(Camera::default()), ..self }
    }

    /// Also keeps each [`Line`] of the text.
    pub fn with_lines(self) -> Self {
        Self { lines: Some(Vec::new()), ..self }
    }

    /// Also keeps a log for each of these seats.
    pub fn for_seats(self, seats: impl IntoIterator<Item = Seat>) -> Self {
        Self { logs: seats.into_iter().map(Log::new).collect(), ..self }
    }

    fn note(&mut self, game: &Game, fact: Fact) {
        // "刘备 is 刘备" would not say which seat is meant.
        // One whose generals change is told of by the name that they had.
        if !matches!(fact, Fact::Post { .. }) || self.seat_names.is_empty() {
            self.rename(game, if let Fact::General(seat) | Fact::Emerged(seat) = fact { Some(seat) } else { None });
        }
        let names = Names { game, seats: &self.seat_names, lang: self.lang };
        let mut lines = Vec::new();
        let has_line = match fact {
            Fact::Running(_) | Fact::Scripted(_) | Fact::Disclosed { .. } | Fact::DisclosedOption { .. } => false,
            // What a mode remembers follows from its picks, which have lines of their own.
            Fact::Memory { .. } => !game.is_mode_acting(),
            _ => true,
        };
        if self.forgotten + self.text.len() < MAX_BYTES {
            if has_line {
                self.outline.close_finished(game);
                let cards = names.cards_of(fact, &game.physical(fact.private_cards(game)));
                if let Some((text, shape)) = names.word(fact, &cards, self.text.is_empty()) {
                    self.outline.add((text, names.gist(fact)), shape, &mut lines);
                }
            }
            self.logs.iter_mut().for_each(|log| log.note(names, fact));
        }
        self.write(&lines);
        self.rename(game, None);
        if let Some(camera) = &mut self.camera {
            camera.note(Names { game, seats: &self.seat_names, lang: self.lang }, fact, lines);
        }
    }

    fn write(&mut self, lines: &[Line]) {
        self.text.extend(lines.iter().map(|line| format!("{line}\n")));
        self.lines.iter_mut().for_each(|kept| kept.extend_from_slice(lines));
    }

    fn rename(&mut self, game: &Game, except: Option<Seat>) {
        let generals =
            || game.board.players.entries().map(|(seat, player)| player.general.filter(|_| Some(seat) != except));
        let Some(known) = self.generals.as_mut().filter(|known| !known.iter().copied().eq(generals())) else { return };
        *known = generals().collect();
        let key = |general: &Option<GeneralId>| general.map(|id| &game.program.generals[id].key);
        let name = |(general, number): (_, usize)| match key(general) {
            Some(name) if known.iter().filter(|other| key(other) == Some(name)).count() > 1 => {
                format!("{name}({number})")
            }
            Some(name) => name.clone(),
            None => self.lang.pick(format!("P{number}"), format!("{number}号位")),
        };
        self.seat_names = known.iter().zip(1..).map(name).collect();
    }
}

impl Game<'_> {
    /// The whole trace so far, with nothing hidden. Empty in a game that keeps none.
    pub fn trace_text(&self) -> &str {
        self.trace.as_ref().map_or("", |trace| &trace.text)
    }

    /// The same, if [`Trace::with_lines`] asked for it.
    pub fn trace_lines(&self) -> &[Line] {
        self.trace.as_ref().and_then(|trace| trace.lines.as_deref()).unwrap_or_default()
    }

    /// Whether the trace has stopped growing, in a runaway game.
    pub(crate) fn is_trace_full(&self) -> bool {
        self.trace_text().len() >= MAX_BYTES
    }

    /// What a seat has seen happen, if [`Trace::for_seats`] named it.
    pub fn log(&self, seat: Seat) -> &[Line] {
        let mut logs = self.trace.iter().flat_map(|trace| &trace.logs);
        logs.find(|log| log.seat == seat).map_or(&[], |log| &log.lines)
    }

    /// Hands over the lines that each log has gained, in the order of [`Trace::for_seats`], and lets the text go. A game
    /// that is kept for long then stays small.
    pub fn take_logs(&mut self) -> Vec<Vec<Line>> {
        let Some(trace) = &mut self.trace else { return Vec::new() };
        trace.forgotten += std::mem::take(&mut trace.text).len();
        let take = |log: &mut Log| {
            log.has_begun |= !log.lines.is_empty();
            std::mem::take(&mut log.lines)
        };
        trace.logs.iter_mut().map(take).collect()
    }

    /// The game so far, if [`Trace::with_timeline`] asked for it.
    pub fn timeline(&self) -> Option<Timeline> {
        Some(self.trace.as_ref()?.camera.clone()?.finish(self.names()))
    }

    /// What the trace calls things.
    pub fn names(&self) -> Names<'_> {
        let (seats, lang) = self.trace.as_ref().map(|trace| (&trace.seat_names[..], trace.lang)).unwrap_or_default();
        Names { game: self, seats, lang }
    }

    #[inline]
    pub(crate) fn tell(&mut self, fact: Fact) {
        if self.trace.is_some() {
            self.write_fact(fact);
        }
    }

    #[cold]
    fn write_fact(&mut self, fact: Fact) {
        let Some(mut trace) = self.trace.take() else { return };
        trace.note(self, fact);
        self.trace = Some(trace);
    }

    /// Writes any heading or divider that is waiting. Gives the number of lines so far, and the depth of the next.
    pub(crate) fn bookmark(&mut self) -> (usize, usize) {
        let Some(mut trace) = self.trace.take() else { return (0, 0) };
        let mut lines = Vec::new();
        trace.outline.close_finished(self);
        let depth = trace.outline.write_waiting(&mut lines);
        trace.write(&lines);
        (self.trace.insert(trace).text.lines().count(), depth)
    }

    /// Whether the running code is the mode's, and not a skill's or a card's.
    fn is_mode_acting(&self) -> bool {
        let verdict = |event| match self.heap.record(event) {
            Record::Invocation => {
                Some(self.program.skills[self.heap.get(event, invocation::SKILL)].origin == SkillOrigin::Mode)
            }
            Record::Use | Record::Targeting => Some(false),
            _ => None,
        };
        self.open_events().rev().find_map(verdict).unwrap_or(true)
    }
}
