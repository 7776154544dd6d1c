//! The event stack: everything that has begun and not yet finished.
//!
//! A 【杀】 can cause damage, and that damage a rescue. Each is one frame, and only the top frame advances.

use super::budgets::{MAX_DEPTH, MAX_REGISTERS};
use super::timing::TimingFrame;
use super::{Fault, Game, OldRule, Res, Status};
use crate::events::{Flow, Procedure, Step};
use crate::hints::rarely;
use crate::ids::*;
use crate::program::SkillOrigin;
use crate::value::Event;
use crate::vocabulary::Record;
use crate::vocabulary::records::{aim, damage, death, invocation, play, request, using};

#[derive(Debug, Clone, Copy)]
#[repr(u8)]
pub(crate) enum Frame {
    Event {
        event: Event,
        procedure: Procedure,
        step: u8,
    },
    Timing(TimingFrame),
    Code {
        pc: u32,
        base: u32,
        outer_top: u32,
    },
    /// Code that is not to go on.
    Cut {
        outer_top: u32,
    },
    /// Everything above the mode's own code is to be dropped.
    Abandon,
}

/// On whose behalf the running code acts.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Context {
    pub event: Event,
    /// The event that keeps the cards which this code turns up.
    pub holder: Event,
    pub actor: Option<Seat>,
    pub skill: Option<SkillId>,
    /// Set while a card has its effect on one target.
    pub aim: Option<Event>,
}

impl Game<'_> {
    #[inline(always)]
    pub(crate) fn start(&mut self, procedure: Procedure, event: Event) {
        self.stack.push(Frame::Event { event, procedure, step: 0 });
    }

    /// Starts an event and takes its first steps, without a trip through the game's loop. This is
    /// for the last thing that a step does, and only where procedures cannot nest without end.
    #[inline(always)]
    pub(crate) fn begin_now(&mut self, procedure: Procedure, event: Event) -> Res<()> {
        self.begin_at(procedure, event, 0)
    }

    /// The same for an event whose earlier steps have been done some other way.
    #[inline(always)]
    pub(crate) fn begin_at(&mut self, procedure: Procedure, event: Event, step: u8) -> Res<()> {
        self.stack.push(Frame::Event { event, procedure, step });
        procedure.advance(self, event, step)
    }

    #[inline]
    pub(super) fn advance_top_frame(&mut self) -> Res<()> {
        self.tick()?;
        if rarely(self.stack.len() > MAX_DEPTH || self.top > MAX_REGISTERS) {
            return Err(Fault::TooDeep);
        }
        match self.stack.last() {
            Some(&Frame::Event { event, procedure, step }) => procedure.advance(self, event, step),
            Some(&Frame::Timing(frame)) => self.advance_timing(frame),
            Some(&Frame::Code { pc, base, outer_top }) => self.advance_code(pc, base, outer_top),
            Some(&Frame::Cut { outer_top }) => {
                self.top = outer_top;
                self.stack.pop();
                Ok(())
            }
            Some(Frame::Abandon) => self.abandon(),
            None => {
                self.finish_drawn();
                Ok(())
            }
        }
    }

    /// Runs an event's steps until one of them sets something off, asks a question or has to be taken again.
    ///
    /// Each procedure has a copy of this, with its steps written out, so that it becomes straight code.
    #[inline(always)]
    pub(crate) fn advance_event(&mut self, procedure: Procedure, event: Event, step: u8) -> Res<()> {
        let ((steps, cleanup), depth, mut step) = (procedure.steps(), self.stack.len(), usize::from(step));
        // Only code prevents an event, and that runs in a frame of its own.
        if step < cleanup && rarely(self.heap.is_prevented(event)) {
            step = cleanup;
        }
        macro_rules! take_steps {
            ($($index:literal)*) => {$(
                if $index < steps.len() && step == $index {
                    let flow = match steps[$index] {
                        Step::Raise(timing) => self.raise_now(timing, event)?,
                        Step::RaiseIf(timing, is_due) => self.raise_now_if(timing, event, |game| is_due(game, event))?,
                        Step::Do(action) => action(self, event)?,
                        Step::Cleanup => Flow::Idle,
                    };
                    step = flow.step_after($index, cleanup);
                    if flow != Flow::Idle && (step < $index + 1 || self.is_interrupted(depth)) {
                        self.suspend(depth, step);
                        return Ok(());
                    }
                }
            )*
            const _: () = assert!(Procedure::MOST_STEPS <= [$($index),*].len());};
        }
        take_steps!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
        // Aiming is one part of a request, which goes on.
        if procedure == Procedure::Aim && !self.keeps(OldRule::RequestsEndOnceAimed) {
            self.stack.pop();
            return Ok(());
        }
        self.leave(event)
    }

    #[inline(never)]
    fn suspend(&mut self, depth: usize, next: usize) {
        if let Some(Frame::Event { step, .. }) = self.stack.get_mut(depth - 1) {
            *step = next as u8;
        }
    }

    #[inline(never)]
    fn leave(&mut self, event: Event) -> Res<()> {
        self.stack.pop();
        self.finish_event(event)
    }

    /// Whether the frame that was on top at this depth has to give way.
    #[inline(always)]
    pub(crate) fn is_interrupted(&self, depth: usize) -> bool {
        self.stack.len() != depth || self.waiting || rarely(!matches!(self.status, Status::Playing))
    }

    /// Ends whatever lasted for it too.
    #[inline(always)]
    pub(super) fn finish_event(&mut self, event: Event) -> Res<()> {
        if self.keeps(OldRule::LongEventsNeverFinish) && self.heap.is_sealed(event) {
            return self.expire(event);
        }
        if rarely(self.heap.finish(event)) { self.clear_scope(event) } else { Ok(()) }
    }

    pub(crate) fn open_events(&self) -> impl DoubleEndedIterator<Item = Event> {
        self.stack.iter().filter_map(|frame| if let Frame::Event { event, .. } = frame { Some(*event) } else { None })
    }

    /// The dead are not asked anything, save by a skill that acts at their own death.
    #[inline]
    pub(crate) fn can_be_asked(&self, seat: Seat) -> bool {
        let is_own_death =
            |event| self.heap.record(event) == Record::Death && self.heap.get(event, death::PLAYER) == seat;
        self.board.is_alive(seat)
            || self.context().actor == Some(seat) && self.open_events().rev().nth(1).is_some_and(is_own_death)
    }

    /// Whose card, skill or damage is the innermost thing being resolved. Nobody is behind dying or a mode's rule.
    pub(crate) fn acting_player(&self) -> Option<Seat> {
        self.open_events().rev().map(|event| self.heap.fields(event)).find_map(|fields| match fields.record() {
            Record::Use => Some(Some(fields.get(using::USER))),
            Record::Targeting => Some(Some(fields.get(aim::USER))),
            Record::Play => Some(Some(fields.get(play::USER))),
            Record::Damage => Some(fields.get(damage::SOURCE)),
            Record::Request if fields.get(request::AT_WILL) => Some(Some(fields.get(request::PLAYER))),
            Record::Invocation => {
                let is_a_rule = self.program.skills[fields.get(invocation::SKILL)].origin == SkillOrigin::Mode;
                Some((!is_a_rule).then(|| fields.get(invocation::PLAYER)))
            }
            Record::Dying | Record::Death | Record::Phase | Record::Turn => Some(None),
            _ => None,
        })?
    }

    #[inline(always)]
    pub(crate) fn context(&self) -> Context {
        let Some(event) = self.open_events().next_back() else { return Context::default() };
        let (plain, fields) = (Context { event, holder: event, ..Context::default() }, self.heap.fields(event));
        let (used, aim) = match fields.record() {
            Record::Invocation => {
                let (actor, skill) = (Some(fields.get(invocation::PLAYER)), Some(fields.get(invocation::SKILL)));
                return Context { actor, skill, ..plain };
            }
            Record::Targeting => (fields.get(aim::USE), Some(event)),
            Record::Use => (event, None),
            _ => return plain,
        };
        let fields = self.heap.fields_of(Record::Use, used);
        let (actor, skill) = (Some(fields.get(using::USER)), Some(self.kind_of(fields.get(using::CARD)).skill));
        Context { event, holder: used, actor, skill, aim }
    }
}
