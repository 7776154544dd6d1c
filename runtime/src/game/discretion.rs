//! Discreet play, for a table where others can see who is being waited for.
//!
//! A game asks only those who have a choice, so being asked gives away a card. A discreet game also stops wherever the
//! others could not tell that there is none, with a question of one answer. Whether it stops depends on no hidden card.
//!
//! Invariant: it is the same game. Its real questions, its chance and its trace are those of a plain one, so a replay
//! holds nothing of these stops.

use std::sync::Arc;

use super::budgets::MAX_STEPS;
use super::timing::{About, TimingFrame};
use super::{Answer, Frame, Game, MAX_GAME_STEPS, Prompt, Rng, Setup, SetupError};
use crate::Program;
use crate::ids::*;
use crate::program::{ClauseKind, Hook};
use crate::trace::Trace;
use crate::value::{Event, Face};
use crate::vocabulary::records::{aim, request};
use crate::vocabulary::{Base, Record, Timing};

/// Stands for someone who has no seat, in a view or a log. They know only what every seat does.
pub const ONLOOKER: Seat = Seat(u8::MAX);

/// How many hands of mixed cards are supposed, after those of one kind.
const MIXED_HANDS: usize = 12;
/// For supposing other hands at one timing. A whole game has [`MAX_GAME_STEPS`] for it, apart from its own.
const STEPS_TO_SUPPOSE: u32 = 100_000;

#[derive(Debug, Clone)]
pub(crate) struct Discretion {
    /// One of each name in each suit, and of each rank.
    kinds: Arc<[Face]>,
    /// Every card, in an order that says nothing of where they are.
    mixed: Arc<[Face]>,
    /// The timings at which a seat has been stopped for a skill that it could not invoke.
    stopped: Vec<(Event, Timing, Seat)>,
    steps: u64,
}

/// What the others may know of the waiting question.
#[derive(Debug, Clone, PartialEq)]
pub enum Asking {
    /// That this seat is asked.
    Openly,
    /// That all who might have a card in reply are asked in turn.
    InWindow(Window),
    /// Nothing. It is asked only because a hidden general has these skills.
    ForHiddenSkills(Vec<(Answer, SkillId)>),
    /// It is the mode's own question. If the seat's role is hidden, that may be why it is asked.
    ByMode { role_is_hidden: bool },
}

/// One chance to reply. Its numbers depend on secrets, so they are only for comparing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Window {
    event: u32,
    timing: i32,
    /// The same for every target of one card.
    pub occasion: u32,
}

impl<'p> Game<'p> {
    /// The game that [`Game::with_trace`] gives. Where its question [has no choice](Game::has_choice), [`Game::go_on`].
    pub fn discreet(program: &'p Program, setup: &Setup, seed: u64, trace: Trace) -> Result<Self, SetupError> {
        let (mut game, mode) = (Self::shuffled(program, setup, seed)?, &program.modes[setup.mode]);
        let mut mixed: Vec<Face> = game.board.cards.iter().map(|card| card.printed).collect();
        mixed.sort_by_key(|face| (face.name, face.suit.map(|suit| suit as u8), face.rank));
        let mut kinds = mixed.clone();
        kinds.dedup_by_key(|face| (face.name, face.suit));
        for face in &mixed {
            if kinds.iter().all(|kind| kind.rank != face.rank) {
                kinds.push(*face);
            }
        }
        Rng::new(0, 7).shuffle(&mut mixed);
        let discretion = Discretion { kinds: kinds.into(), mixed: mixed.into(), stopped: Vec::new(), steps: 0 };
        (game.discretion, game.trace) = (Some(Box::new(discretion)), Some(Box::new(trace)));
        game.launch([mode.draft, mode.deal]);
        Ok(game)
    }

    /// Whether a plain game would ask the waiting question.
    pub fn has_choice(&self) -> bool {
        self.waiting && !self.question.is_forced()
    }

    /// Runs on from a question that has no choice. That is not an answer, and counts toward nothing.
    pub fn go_on(&mut self) {
        if self.waiting && self.question.is_forced() {
            (self.answer, self.waiting) = (self.question.answers.first().copied(), false);
            self.run();
        }
    }

    pub fn asking(&self) -> Asking {
        let question = &self.question;
        match (question.prompt, self.stack.last()) {
            (Prompt::Card { .. }, Some(&Frame::Event { event, .. })) if self.heap.record(event) == Record::Request => {
                self.window_of(event).map_or(Asking::Openly, Asking::InWindow)
            }
            (Prompt::Trigger, _) => self.hidden_skills_offered().map_or(Asking::Openly, Asking::ForHiddenSkills),
            _ if self.is_a_modes_question() => {
                let player = &self.board.players[question.seat];
                let role_is_hidden = player.role.is_some() && !self.is_among(ONLOOKER, player.role_known_to);
                Asking::ByMode { role_is_hidden }
            }
            _ => Asking::Openly,
        }
    }

    fn window_of(&self, asking: Event) -> Option<Window> {
        let event = self.heap.get(asking, request::WINDOW)?;
        let occasion =
            if self.heap.record(event) == Record::Targeting { self.heap.get(event, aim::USE) } else { event };
        Some(Window { event: event.0, timing: self.heap.get(asking, request::WINDOW_TIMING), occasion: occasion.0 })
    }

    /// Absent if the question would be asked without them.
    fn hidden_skills_offered(&self) -> Option<Vec<(Answer, SkillId)>> {
        let mut hidden = Vec::new();
        for &answer in &self.question.answers {
            let Answer::Skill { clause: id, owner } = answer else { continue };
            let clause = &self.program.clauses[id];
            if self.post_behind(id, owner).is_some() {
                hidden.push((answer, clause.skill));
            } else if clause.is_at_will() {
                return None;
            }
        }
        (!hidden.is_empty()).then_some(hidden)
    }

    /// Whether one who views the game is among these seats.
    #[inline]
    pub(crate) fn is_among(&self, viewer: Seat, seats: Seats) -> bool {
        if viewer == ONLOOKER { self.seats().all(|seat| seats.has(seat)) } else { seats.has(viewer) }
    }

    /// Whether the seat has to be stopped for, whatever it holds.
    #[inline]
    pub(crate) fn has_secrets_to_keep(&self, seat: Seat) -> bool {
        self.discretion.is_some() && (self.board.concealed.has(seat) || self.hidden_cards_of(seat).next().is_some())
    }

    fn hidden_cards_of(&self, seat: Seat) -> impl Iterator<Item = CardId> {
        let held = self.board.players[seat].hand.iter().copied().chain(self.board.piled_on(seat));
        held.filter(|&id| !self.can_see(ONLOOKER, id))
    }

    /// Whether the waiting question, which has no choice, might have had one with other hidden cards.
    #[cold]
    pub(super) fn might_have_had_choice(&self) -> bool {
        let question = &self.question;
        let holds_cards = self.hidden_cards_of(question.subject).next().is_some();
        let is_own = |answer: &Answer| match *answer {
            Answer::Card(id) => self.board.cards[id].owner == Some(question.subject),
            Answer::Unseen { .. } => false,
            _ => true,
        };
        match question.prompt {
            Prompt::Act | Prompt::Card { .. } | Prompt::Trigger => true,
            Prompt::Pick(Base::Card) => holds_cards && question.answers.iter().any(is_own),
            Prompt::Menu(_) => holds_cards,
            Prompt::Pick(_) | Prompt::Target { .. } | Prompt::Name { .. } => false,
        }
    }

    /// Stops a seat that has nothing to pick or choose, if other hidden cards might have given it something.
    #[cold]
    pub(crate) fn stop_for_nothing(&mut self, seat: Seat, prompt: Prompt, answer: Answer) -> bool {
        let stops = self.can_be_asked(seat) && self.hidden_cards_of(seat).next().is_some();
        if stops {
            self.begin_question(seat, prompt, self.context().skill);
            self.offer(answer);
        }
        stops
    }

    /// Stops a seat that has no skill to invoke at a timing, if it would have with other hands at the table.
    #[cold]
    pub(super) fn stop_for_skill(&mut self, frame: &TimingFrame, about: About, seat: Seat) -> bool {
        let program = self.program;
        let is_open_choice = |listener: &super::Listener| {
            program.clauses[listener.clause].kind == ClauseKind::Trigger { optional: true }
                && listener.veil.post().is_none()
        };
        let mut listeners = self.listeners.at(Hook::Timing(frame.timing)).iter();
        if !listeners.any(|it| is_open_choice(it) && self.concerns(it, about) && self.actors(it).has(seat)) {
            return false;
        }
        let Some(mut discretion) = self.discretion.take() else { return false };
        let (here, mut found) = ((frame.event, frame.timing, seat), None);
        if discretion.steps < MAX_GAME_STEPS && !discretion.stopped.contains(&here) {
            let trace = self.trace.take();
            let mut twin = self.clone();
            self.trace = trace;
            twin.scratch.steps = MAX_STEPS - STEPS_TO_SUPPOSE;
            let hidden: Vec<CardId> = self.seats().flat_map(|seat| self.hidden_cards_of(seat)).collect();
            found = (0..discretion.kinds.len() + MIXED_HANDS).find_map(|hand| {
                for (place, &id) in hidden.iter().enumerate() {
                    twin.board.cards[id].printed = discretion.supposed(hand, hand * hidden.len() + place);
                }
                twin.scratch.steps += 1;
                twin.eligible_for(frame, about, seat).ok()?.into_iter().find(is_open_choice)
            });
            discretion.steps += u64::from(twin.scratch.steps.saturating_sub(MAX_STEPS - STEPS_TO_SUPPOSE));
        }
        if let Some(listener) = found {
            let is_open = |event| self.stack.iter().any(|open| matches!(open, Frame::Timing(it) if it.event == event));
            discretion.stopped.retain(|&(event, ..)| is_open(event));
            discretion.stopped.push(here);
            self.begin_question(seat, Prompt::Trigger, Some(program.clauses[listener.clause].skill));
            self.offer(Answer::Pass);
        }
        self.discretion = Some(discretion);
        found.is_some()
    }
}

impl Discretion {
    fn supposed(&self, hand: usize, place: usize) -> Face {
        self.kinds.get(hand).copied().unwrap_or_else(|| self.mixed[place % self.mixed.len()])
    }
}
