//! A game in progress, and the one interface to it: run to a question, list the answers, answer.

mod board;
pub(crate) mod budgets;
mod card_lists;
mod card_tags;
mod cards;
mod copying;
mod coverage;
mod deciders;
mod discretion;
mod equipment_in_use;
mod fault;
mod heap;
mod hiding;
mod invariants;
mod kingdom_skills;
mod listeners;
mod lots;
mod occurrences;
mod old_rules;
mod packing;
mod pairs;
mod past;
mod queries;
mod question;
mod redealing;
mod reliance;
mod rng;
mod scopes;
mod seating;
mod secrets;
mod setup;
mod sides;
mod skills;
mod stack;
mod stretch;
mod targets;
mod timing;
mod unwinding;
mod upcoming;
mod view;
mod watching;

pub(crate) use board::{Board, Cards, PhysicalCard};
pub use budgets::MAX_GAME_STEPS;
pub(crate) use card_tags::CardTag;
pub use coverage::Coverage;
pub use discretion::{Asking, ONLOOKER, Window};
pub use fault::RuntimeError;
pub(crate) use fault::{Fault, Res};
pub(crate) use heap::{Fields, Heap};
pub use invariants::BrokenLaw;
pub(crate) use listeners::{Listener, Listeners, Veil};
pub(crate) use lots::{Lot, Rank};
pub(crate) use old_rules::OldRule;
pub use question::{Answer, IllegalAnswer, Prompt, Question};
pub(crate) use reliance::{Posts, Reliance};
pub(crate) use rng::Rng;
pub use rng::SecretSeed;
pub(crate) use setup::MAX_CARDS;
pub use setup::{Chosen, Place, Rules, Setup, SetupError};
pub use sides::Side;
pub(crate) use skills::{Holding, Source};
pub(crate) use stack::Frame;
pub(crate) use stretch::Stretch;
pub(crate) use targets::Aiming;
pub use view::{CardView, GeneralView, PlayerView, View};

use crate::Program;
use crate::ids::*;
use crate::trace::Trace;
use crate::value::{Event, List, Word};
use crate::why::{Moment, Refusal};

/// A game that reaches this many turns is a draw.
pub const TURN_CAP: u32 = 1000;

/// The fields that are read most come first, and stay there. Within 128 bytes of the start, each instruction that reads
/// one is shorter, and the engine's speed is bound by how much code the processor has to fetch.
#[derive(Debug, Clone)]
#[repr(C)]
pub struct Game<'p> {
    pub(crate) program: &'p Program,
    pub(crate) stack: Vec<Frame>,
    pub(crate) registers: Vec<Word>,
    /// The first register that no frame is using.
    pub(crate) top: u32,
    pub(crate) waiting: bool,
    pub(crate) rules: Rules,
    pub(crate) mode: ModeId,
    pub(crate) status: Status,
    pub(crate) trace: Option<Box<Trace>>,
    pub(crate) heap: Heap,

    pub(crate) board: Board,
    pub(crate) rng: Rng,
    pub(crate) listeners: Listeners,
    pub(crate) holdings: Vec<Holding>,
    pub(crate) scopes: scopes::Scopes,

    fired: Vec<timing::Fired>,
    /// Cards picked as a cost and not yet paid.
    pub(crate) spent: Cards,
    pub(crate) reliance: Option<Reliance>,
    /// Each open `together` block: the event that it runs in, and its batch.
    pub(crate) batches: Vec<(Event, Event)>,
    pub(crate) extra_turns: Vec<(Seat, Option<SkillId>)>,
    /// The generals that can still be dealt or swapped in, and the card names and kingdoms of the packs in play.
    pub(crate) pool: List<GeneralId>,
    pub(crate) substitutes: List<GeneralId>,
    pub(crate) names: List<NameId>,
    pub(crate) kingdoms: List<SymbolId>,
    pub(crate) slots: List<SymbolId>,
    /// The skills in play that stand in for others.
    pub(crate) replacements: List<SkillId>,
    /// The value of each of the mode's options.
    pub(crate) options: List<i32>,
    pub(crate) chosen: setup::ChosenGenerals,

    pub(crate) question: Question,
    pub(crate) answer: Option<Answer>,
    pub(crate) turns: u32,
    decisions: u32,
    answers: u32,
    /// Those taken before the last answer or the start of this turn.
    earlier_steps: u64,

    pub(crate) scratch: Scratch,
    pub(crate) script: Option<Box<crate::scenario::Controls>>,
    pub(crate) discretion: Option<Box<discretion::Discretion>>,
    pub(crate) coverage: Option<Box<Coverage>>,
}

/// Working state, which has no part in what the game is.
#[derive(Debug, Clone, Default)]
pub(crate) struct Scratch {
    pub steps: u32,
    pub pure_depth: u32,
    /// Lists under construction.
    pub collected: Vec<Word>,
    /// Set when code reads a hand from which a card is being spent.
    pub read_spent_hand: bool,
    /// The instructions that a fault passed through, innermost first.
    pub fault_path: Vec<u32>,
    /// The searches of many cards that are going on, innermost last.
    pub inspections: Vec<crate::vm::Inspection>,
    /// Present while a witness runs.
    pub refusal: Option<Box<Refusal>>,
    /// Present while `random` plays a game out unwatched.
    pub autoplayer: Option<crate::playout::RandomBot>,
    pub printings: Vec<crate::events::Printings>,
    pub steady_names: Option<crate::events::SteadyNames>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Status {
    Playing,
    Over(Outcome),
    Failed(Box<RuntimeError>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Outcome {
    /// `None` in a draw.
    pub side: Option<SymbolId>,
    pub winners: Seats,
}

impl<'p> Game<'p> {
    /// What is being asked, or `None` once the game is over.
    pub fn question(&self) -> Option<&Question> {
        self.waiting.then_some(&self.question)
    }

    /// Answers the question and runs to the next. An illegal answer changes nothing.
    pub fn answer(&mut self, answer: Answer) -> Result<(), IllegalAnswer> {
        if !self.waiting || !self.question.offers(answer) {
            return Err(IllegalAnswer);
        }
        self.inquire(|| Moment::Answered(answer));
        self.take_answer(answer);
        self.run();
        Ok(())
    }

    /// Lets the one who is playing the game out answer the question that has just been put, and tells whether they did.
    /// The caller then goes on as if it had given way and been resumed.
    #[inline(always)]
    pub(crate) fn answer_at_once(&mut self) -> Res<bool> {
        if self.scratch.autoplayer.is_some() { self.ask_autoplayer() } else { Ok(false) }
    }

    #[inline(never)]
    fn ask_autoplayer(&mut self) -> Res<bool> {
        self.tick()?;
        let may_go_on = self.answers < budgets::MAX_ANSWERS && matches!(self.status, Status::Playing);
        let Some(bot) = self.scratch.autoplayer.as_mut().filter(|_| may_go_on) else { return Ok(false) };
        if self.question.is_forced() {
            (self.answer, self.waiting) = (self.question.answers.first().copied(), false);
        } else {
            let answer = bot.answer(&self.question);
            self.take_answer(answer);
        }
        Ok(true)
    }

    /// For an answer that the waiting question offers.
    #[inline(always)]
    pub(crate) fn take_answer(&mut self, answer: Answer) {
        self.decisions += u32::from(!self.question.is_forced());
        self.answers += 1;
        self.renew_steps();
        self.answer = Some(answer);
        self.waiting = false;
    }

    /// Whether anything but the players takes note of what is tried or offered.
    pub(crate) fn is_watched(&self) -> bool {
        self.trace.is_some()
            || self.coverage.is_some()
            || self.script.is_some()
            || self.discretion.is_some()
            || self.listeners.inquiry.is_some()
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    pub fn program(&self) -> &'p Program {
        self.program
    }

    pub fn turns(&self) -> u32 {
        self.turns
    }

    /// How many questions have had a real choice.
    pub fn decisions(&self) -> u32 {
        self.decisions
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        self.board.players.ids()
    }

    /// Hands over what has been counted, if [`Setup::coverage`] asked for it.
    pub fn take_coverage(&mut self) -> Option<Coverage> {
        self.coverage.take().map(|coverage| *coverage)
    }

    /// Makes the history small, for a game that is to be kept waiting. The game goes on just as it would have.
    pub fn pack_history(&mut self) {
        self.heap.pack();
    }

    pub(crate) fn run(&mut self) {
        if let Err(fault) = self.run_to_question() {
            self.waiting = false;
            self.status = Status::Failed(Box::new(self.explain(fault)));
        }
    }

    fn run_to_question(&mut self) -> Res<()> {
        if self.answers > budgets::MAX_ANSWERS {
            return Err(Fault::TooManyAnswers);
        }
        while matches!(self.status, Status::Playing) {
            if self.waiting {
                // A script may spell out a forced answer, so it sees those questions too.
                if !self.question.is_forced()
                    || self.script.is_some()
                    || self.discretion.is_some() && self.might_have_had_choice()
                {
                    return self.hand_to_decider();
                }
                self.answer = self.question.answers.first().copied();
                self.waiting = false;
            }
            self.advance_top_frame()?;
        }
        self.waiting = false;
        Ok(())
    }

    pub(crate) fn finish(&mut self, outcome: Outcome) {
        if matches!(self.status, Status::Playing) {
            self.tell(crate::trace::Fact::Over(outcome));
            self.status = Status::Over(outcome);
        }
    }

    pub(crate) fn finish_drawn(&mut self) {
        self.finish(Outcome { side: None, winners: Seats::NONE });
    }
}
