//! The game's events, each written as its sequence of timings and steps.
//!
//! A step never waits. It pushes whatever it sets off, and the next step runs when that has finished.

mod after_moves;
mod changes;
mod clearing;
mod damage;
mod death;
mod health;
mod invocation;
mod judgement;
mod move_riders;
mod moves;
mod needs;
mod plain_moves;
mod quiet_phases;
mod request;
mod rescue;
mod revealing;
mod riders;
mod slots;
mod suppliers;
mod turn;
mod using;

pub(crate) use move_riders::Doom;
pub(crate) use moves::Destination;
pub(crate) use needs::SteadyNames;
pub(crate) use request::Reply;
pub(crate) use riders::Rider;
pub(crate) use suppliers::Printings;

use crate::game::{Game, Res};
use crate::value::Event;
use crate::vocabulary::Timing;

pub(crate) enum Step {
    Raise(Timing),
    RaiseIf(Timing, fn(&Game, Event) -> bool),
    Do(fn(&mut Game, Event) -> Res<Flow>),
    /// The steps after this one run even when the event is prevented or stopped.
    Cleanup,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Flow {
    Next,
    /// The same, from a step that has set nothing off and asked nothing, which spares a look at the stack.
    Idle,
    /// Run this step again, after whatever it has set off.
    Again,
    Back,
    /// Go to the cleanup.
    Stop,
}

impl Flow {
    #[inline(always)]
    pub fn step_after(self, step: usize, cleanup: usize) -> usize {
        match self {
            Flow::Next | Flow::Idle => step + 1,
            Flow::Again => step,
            Flow::Back => step.saturating_sub(1),
            Flow::Stop => cleanup.max(step + 1),
        }
    }
}

macro_rules! procedures {
    ($($name:ident = $steps:expr,)*) => {
        /// Which sequence an event follows. Some kinds of event have several.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Procedure {
            $($name),*
        }

        impl Procedure {
            pub const MOST_STEPS: usize = {
                let mut most = 0;
                $(if $steps.len() > most {
                    most = $steps.len();
                })*
                most
            };

            #[inline(always)]
            pub fn advance(self, game: &mut Game, event: Event, step: u8) -> Res<()> {
                $(#[allow(non_snake_case)]
                fn $name(game: &mut Game, event: Event, step: u8) -> Res<()> {
                    game.advance_event(Procedure::$name, event, step)
                })*
                const ALL: &[fn(&mut Game, Event, u8) -> Res<()>] = &[$($name),*];
                ALL[self as usize](game, event, step)
            }

            /// The steps, and where their cleanup begins.
            #[inline(always)]
            pub fn steps(self) -> (&'static [Step], usize) {
                const ALL: &[(&[Step], usize)] = &[$(($steps, cleanup_index($steps))),*];
                ALL[self as usize]
            }
        }
    };
}

procedures! {
    Settle = &[Step::Do(settle)],
    BeginGame = turn::BEGIN_GAME,
    Enter = &[Step::Do(settle), Step::Raise(Timing::Entering)],
    NextRound = turn::NEXT_ROUND,
    Turn = turn::TURN,
    Phase = turn::PHASE,
    Drawing = turn::DRAWING,
    Deal = turn::DEAL,
    Request = request::REQUEST,
    Aim = request::AIM,
    Use = using::USE,
    Delayed = using::DELAYED,
    Effect = using::EFFECT,
    Play = using::PLAY,
    Damage = damage::DAMAGE,
    LoseHp = health::LOSE_HP,
    Recover = health::RECOVER,
    HpChange = health::HP_CHANGE,
    Dying = death::DYING,
    Death = death::DEATH,
    Judge = judgement::JUDGE,
    Contest = judgement::CONTEST,
    LaidContest = judgement::LAID_CONTEST,
    JointContest = judgement::JOINT_CONTEST,
    Chain = changes::CHAIN,
    TurnOver = changes::TURN_OVER,
    Move = moves::MOVE,
    Scope = &[Step::Do(clearing::sweep)],
    ReleasePiles = clearing::RELEASE_PILES,
    Invoke = invocation::INVOKE,
    Custom = invocation::CUSTOM,
    Reveal = revealing::REVEAL,
}

const fn cleanup_index(steps: &[Step]) -> usize {
    let mut index = 0;
    while index < steps.len() && !matches!(steps[index], Step::Cleanup) {
        index += 1;
    }
    index
}

impl Game<'_> {
    /// Enters an event in the history, under the phase that is running.
    #[inline]
    pub(crate) fn remember(&mut self, event: Event) {
        self.heap.remember(event, self.board.phase);
    }

    #[inline(always)]
    fn raise_if(&mut self, condition: bool, timing: Timing, event: Event) -> Res<Flow> {
        if condition {
            self.raise(timing, event)?;
        }
        Ok(Flow::Next)
    }

    /// For a step that does nothing else that could set anything off.
    #[inline(always)]
    pub(crate) fn raise_now_if(
        &mut self,
        timing: Timing,
        event: Event,
        is_due: impl FnOnce(&Self) -> bool,
    ) -> Res<Flow> {
        if self.hears(timing) && is_due(self) { self.raise_now(timing, event) } else { Ok(Flow::Idle) }
    }
}

fn settle(game: &mut Game, _: Event) -> Res<Flow> {
    game.settle().map(|()| Flow::Next)
}

#[inline(always)]
fn proceed_if(condition: bool) -> Res<Flow> {
    Ok(if condition { Flow::Next } else { Flow::Stop })
}
