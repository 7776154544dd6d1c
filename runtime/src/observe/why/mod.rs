//! Why a skill did or did not fire in a test.
//!
//! An [`Inquiry`] listens in on the game. At each moment that could concern the skill it puts the engine's own
//! questions to a copy of the game, so that the test goes as it would have gone without it.

mod diagnosis;
mod watching;
mod wording;

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Span, Text};

pub(crate) use diagnosis::Refusal;
pub(crate) use watching::Moment;

use crate::Program;
use crate::game::{Game, Listener};
use crate::ids::*;
use crate::program::script::Scenario;
use crate::program::{ClauseKind, Hook};
use crate::scenario::{self, Report};
use crate::value::Event;

/// An inquiry stops looking after this many.
pub const MAX_FINDINGS: usize = 500;

#[derive(Debug, Clone)]
pub struct Explanation {
    pub report: Report,
    /// In the order of the game, and then one for each clause that had none.
    pub findings: Vec<Finding>,
}

/// What became of one clause at one moment.
#[derive(Debug, Clone)]
pub struct Finding {
    pub clause: ClauseId,
    /// How many lines of the trace come before it, and its indentation. Absent if it is about the whole test.
    pub position: Option<(usize, usize)>,
    /// The timing, the request or the query.
    pub moment: Text,
    pub reason: Reason,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Reason {
    pub verdict: Verdict,
    pub message: Text,
    /// The part of the skill that it is about.
    pub span: Span,
    /// The clauses of other skills that stood in the way.
    pub causes: Vec<Span>,
}

/// What happened to a clause, or what stopped it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Fired,
    /// A modifier, a prohibition or a `has` took effect.
    Applied,
    /// The test ended while the question was open.
    Offered,
    Declined,
    Pattern,
    Condition,
    Limit,
    Cost,
    Pick,
    NoEffect,
    /// The card of a conversion is not the one that is needed.
    Unwanted,
    /// It is, but it cannot be used or played.
    Unusable,
    Prohibited,
    Suppressed,
    Overridden,
    /// The timing was over before the skill's turn.
    Forestalled,
    NotHeld,
    Dead,
    NotLord,
    NeverCame,
}

#[derive(Debug, Clone)]
pub(crate) struct Inquiry {
    skill: SkillId,
    /// The skill's own clauses, those that it grants, and their borrowed copies.
    clauses: Vec<ClauseId>,
    seat_names: Vec<String>,
    /// Those who were seated with the skill, or have had it since.
    claimants: Seats,
    /// The clauses that have been at the table.
    seen: Vec<ClauseId>,
    waiting: Vec<Waiting>,
    /// Each with the event that it was found in.
    findings: Vec<(Event, Finding)>,
}

/// A trigger whose timing is running.
#[derive(Debug, Clone)]
struct Waiting {
    event: Event,
    listener: Listener,
    /// How often it was last found to fire.
    times: i32,
    is_explained: bool,
}

pub fn explain(program: &Program, test: &Scenario, skill: SkillId) -> Explanation {
    let (report, mut game) = scenario::run_with(program, test, false, |game| {
        let inquiry = Inquiry::new(game, test, skill);
        let hooks: Vec<Hook> = inquiry.clauses.iter().map(|&clause| program.clauses[clause].hook).collect();
        game.listeners.listen_in(inquiry, &hooks);
    });
    let findings = game.listeners.inquiry.take().map(|inquiry| inquiry.conclude(&mut game)).unwrap_or_default();
    Explanation { report, findings }
}

impl Inquiry {
    fn new(game: &Game, test: &Scenario, skill: SkillId) -> Self {
        let program = game.program;
        let skill = program.skills[skill].replaces.unwrap_or(skill);
        let pack = game.version_of(skill).pack;
        let clauses = program.clauses.entries().filter(|(_, clause)| {
            let is_own = clause.skill == skill && program.functions[clause.function].pack == pack;
            let is_invoked = !matches!(clause.kind, ClauseKind::Expiry | ClauseKind::Reply { .. });
            is_invoked && (is_own || clause.borrowed == Some(skill))
        });
        let claimants = game.seats().zip(&test.seats).filter(|(_, seat)| seat.skills.contains(&skill));
        let mut inquiry = Self {
            skill,
            clauses: clauses.map(|(id, _)| id).collect(),
            seat_names: test.seats.iter().map(|seat| seat.name.clone()).collect(),
            claimants: claimants.map(|(seat, _)| seat).collect(),
            seen: Vec::new(),
            waiting: Vec::new(),
            findings: Vec::new(),
        };
        inquiry.look_round(game);
        inquiry
    }

    /// Notes who has the skill, or would have it, and which of its clauses are at the table.
    fn look_round(&mut self, game: &Game) {
        for seat in game.seats() {
            let is_printed =
                game.sitter(seat).generals().any(|id| game.program.generals[id].skills.contains(&self.skill));
            if is_printed || game.has_skill(seat, self.skill) {
                self.claimants = self.claimants.with(seat);
            }
        }
        for listener in game.listeners.all() {
            if self.clauses.contains(&listener.clause) && !self.seen.contains(&listener.clause) {
                self.seen.push(listener.clause);
            }
        }
    }

    fn conclude(mut self, game: &mut Game) -> Vec<Finding> {
        let was_cut_short = self.findings.len() >= MAX_FINDINGS;
        self.look_round(game);
        self.note_open_question(game);
        let own = &game.version_of(self.skill).clauses;
        for clause in self.clauses.clone().into_iter().filter(|_| !was_cut_short) {
            let is_found = self.findings.iter().any(|(_, finding)| finding.clause == clause);
            let is_listed = own.contains(&clause) || self.seen.contains(&clause);
            if is_listed && !is_found {
                let reason = self.silence(game, clause);
                let moment = self.words(game).hook(clause);
                self.findings.push((Event::GAME, Finding { clause, position: None, moment, reason }));
            }
        }
        self.findings.into_iter().map(|(_, finding)| finding).collect()
    }
}
