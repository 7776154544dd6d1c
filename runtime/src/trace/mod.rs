//! The record of a resolution that a player can follow, indented by the depth of the event stack.
//!
//! Users keep traces as snapshots, so the wording is a stored format: it shows game facts, never VM details.

mod moves;
mod names;
mod states;
mod wording;

use sgs_diagnostic::Lang;

pub(crate) use names::Names;

use crate::game::{Game, Outcome};
use crate::ids::*;
use crate::value::{Card, Event, List, Word};
use crate::vocabulary::Base;

/// Something that happened. Most name an event, whose record has the details.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Fact {
    Round {
        number: i32,
        starts: bool,
    },
    BeforeTurn(Seat),
    Turn(Event),
    BeforePhase(Event),
    Phase(Event),
    PhaseOver(Event),
    TurnEnd,
    Skipped(Event),
    Use(Event),
    Play(Event),
    Invocation(Event),
    Custom(Event),
    TargetAdded {
        used: Event,
        target: Seat,
    },
    NoEffect {
        targeting: Event,
        because: Option<SkillId>,
    },
    Cancelled(Event),
    Prevented(Event),
    Damage(Event),
    HpLoss(Event),
    Recovery(Event),
    MaxHp {
        seat: Seat,
        before: (i32, i32),
    },
    Dying(Event),
    Death(Event),
    Judgement(Event),
    Retrial(Event),
    Contest(Event),
    ContestResult(Option<Seat>),
    Move(Event),
    Look {
        viewer: Option<Seat>,
        cards: List<Card>,
    },
    Reshuffle,
    TurnedOver(Seat),
    Chained(Seat),
    Mark {
        seat: Seat,
        variable: VariableId,
        before: Word,
        after: Word,
    },
    Skill {
        seat: Seat,
        skill: SkillId,
        gained: bool,
    },
    Alternated {
        seat: Seat,
        skill: SkillId,
    },
    Mission {
        seat: Seat,
        skill: SkillId,
        succeeded: bool,
    },
    Armour {
        seat: Seat,
        before: i32,
    },
    /// With no slot, the judgement zone.
    Abolished {
        seat: Seat,
        slot: Option<SymbolId>,
        abolished: bool,
    },
    Tagged {
        cards: List<Card>,
        tag: SymbolId,
    },
    Repeated(Event),
    PlacesSwapped(Seat, Seat),
    Revived(Seat),
    Hp {
        seat: Seat,
        before: i32,
    },
    Abandoned,
    Kingdom(Seat),
    General(Seat),
    Gender(Seat),
    Recast {
        seat: Seat,
        card: Card,
        skill: SkillId,
    },
    Role(Seat),
    Option {
        chooser: Seat,
        menu: u32,
        option: u8,
    },
    Values {
        chooser: Seat,
        kind: Base,
        values: List<Word>,
        declaring: bool,
    },
    ConversionFailed,
    Over(Outcome),
}

/// How a fact's line relates to those that follow.
enum Shape {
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
pub(crate) struct Trace {
    pub lang: Lang,
    pub seat_names: Vec<String>,
    pub text: String,
    /// The headings whose events are on the stack, with the line of any not yet written.
    headings: Vec<(Event, Option<String>)>,
    divider: Option<(usize, String)>,
    deferred: Vec<String>,
}

/// A runaway game stops adding to its trace here.
const MAX_BYTES: usize = 1 << 22;
const MAX_INDENT: usize = 40;

impl Trace {
    pub fn new(lang: Lang, seat_names: Vec<String>) -> Self {
        Self { lang, seat_names, ..Self::default() }
    }

    fn add(&mut self, line: String, shape: Shape) {
        match shape {
            Shape::Divider => self.divider = Some((self.headings.len(), line)).filter(|(_, line)| !line.is_empty()),
            Shape::Deferred => self.deferred.push(line),
            Shape::QuietHeading(event) => {
                self.headings.push((event, Some(line)));
                self.add_deferred();
            }
            Shape::InsteadOfDivider => {
                self.divider = None;
                self.add(line, Shape::Plain);
            }
            Shape::Plain | Shape::Heading(_) => {
                for depth in 0..=self.headings.len() {
                    if let Some((_, divider)) = self.divider.take_if(|(at, _)| *at <= depth) {
                        self.write(depth, &divider);
                    }
                    if let Some(heading) = self.headings.get_mut(depth).and_then(|(_, waiting)| waiting.take()) {
                        self.write(depth, &heading);
                    }
                }
                self.write(self.headings.len(), &line);
                if let Shape::Heading(event) = shape {
                    self.headings.push((event, None));
                    self.add_deferred();
                }
            }
        }
    }

    fn add_deferred(&mut self) {
        std::mem::take(&mut self.deferred).into_iter().for_each(|line| self.add(line, Shape::Plain));
    }

    fn write(&mut self, depth: usize, line: &str) {
        if self.text.len() < MAX_BYTES {
            self.text.extend(["  ".repeat(depth.min(MAX_INDENT)).as_str(), line, "\n"]);
        }
    }
}

impl Game<'_> {
    #[inline]
    pub(crate) fn tell(&mut self, fact: Fact) {
        if self.trace.is_some() {
            self.write_fact(fact);
        }
    }

    #[cold]
    fn write_fact(&mut self, fact: Fact) {
        let Some(mut trace) = self.trace.take() else { return };
        while trace.headings.last().is_some_and(|&(heading, _)| self.open_events().rev().all(|open| open != heading)) {
            trace.headings.pop();
        }
        let names = Names { game: self, seats: &trace.seat_names, lang: trace.lang };
        if let Some((line, shape)) = names.word(fact, trace.text.is_empty()) {
            trace.add(line, shape);
        }
        self.trace = Some(trace);
    }
}
