//! Running a `test`: set the table, answer by meaning, check what it expects.
//!
//! An optional question that the script does not mention is declined. Anything else that the script and the game
//! disagree on is a failure.

mod clues;
mod cutting;
mod eager;
mod failure;
mod ledger;
mod matching;
mod offers;
mod order;
mod probing;
mod recorder;
mod snapshot;
mod source;
mod staging;
mod table;
mod trouble;
mod wording;

use sgs_diagnostic::Diagnostic;

pub use cutting::{Cut, Standing};
pub use eager::Eager;
pub use probing::{Prober, trouble_in};
pub use recorder::Recorder;
pub use snapshot::{Phases, snapshot};
pub use source::{Remarks, card_source, source};
pub use staging::{Attempt, run_untraced};
pub use trouble::{Trouble, TroubleKind};
pub use wording::Wording;

use crate::Program;
use crate::game::{Answer, Coverage, Game, Prompt, Question, Status};
use crate::ids::*;
use crate::program::Hook;
use crate::program::script::{Act, Assertion, Scenario, SeatSetup, StepKind, Verb};
use crate::trace::{Fact, Trace};
use crate::vocabulary::Phase;
use matching::Following;

#[derive(Debug, Clone)]
pub struct Report {
    /// As far as the game got.
    pub trace: String,
    pub failure: Option<Diagnostic>,
    pub coverage: Option<Coverage>,
}

/// What a script can do to a game that a player cannot.
#[derive(Debug, Clone, Default)]
pub(crate) struct Controls {
    /// The first turn starts here.
    pub resume_at: Option<Phase>,
    /// The cards behind the answers to the current pick, seen or not.
    pub candidates: Vec<CardId>,
    /// What the next random pick gives.
    pub rigged: Option<CardId>,
    /// The script's last answer, until the offers have been counted.
    pub answered: Option<Answer>,
}

impl Scenario {
    /// Whether it checks anything itself. One that does not needs a snapshot.
    pub fn asserts(&self) -> bool {
        self.steps.iter().any(|step| !step.kind.acts()) || self.asked.is_some() || self.probe.is_some()
    }
}

impl StepKind {
    /// Whether it does something, rather than only checking.
    fn acts(&self) -> bool {
        matches!(self, StepKind::Act(_) | StepKind::Do(_) | StepKind::Stop)
    }
}

impl Game<'_> {
    /// A copy to try something on, which neither traces nor counts.
    pub fn bare_clone(&self) -> Self {
        let mut copy = self.clone();
        (copy.trace, copy.coverage) = (None, None);
        copy
    }

    fn answer_for_script(&mut self, answer: Answer) {
        self.script.iter_mut().for_each(|script| script.answered = Some(answer));
        let _ = self.answer(answer);
    }
}

pub fn run(program: &Program, scenario: &Scenario, coverage: bool) -> Report {
    run_with(program, scenario, coverage, |_| {}).0
}

/// Keeps the given kind of trace in place of the usual one, and gives the game as the test left it.
pub fn run_traced<'a>(program: &'a Program, scenario: &'a Scenario, trace: Trace) -> (Report, Game<'a>) {
    run_with(program, scenario, false, |game| game.trace = Some(Box::new(trace)))
}

/// `prepare` sees the table before the game starts. Also gives the game as the test left it.
pub(crate) fn run_with<'a>(
    program: &'a Program,
    scenario: &'a Scenario,
    coverage: bool,
    prepare: impl FnOnce(&mut Game<'a>),
) -> (Report, Game<'a>) {
    let mut game = table::set(program, scenario, coverage);
    prepare(&mut game);
    let (failure, mut game) = play_out(game, scenario, table::start);
    (Report { trace: game.trace_text().to_string(), failure, coverage: game.take_coverage() }, game)
}

/// `start` takes the table to its first question.
fn play_out<'a>(
    game: Game<'a>,
    scenario: &'a Scenario,
    start: fn(&mut Game, &Scenario),
) -> (Option<Diagnostic>, Game<'a>) {
    let mut runner = Runner {
        game,
        scenario,
        next: 0,
        following: None,
        meaningful: vec![false; scenario.steps.len()],
        declined: Vec::new(),
        offers: offers::Tally::for_steps(&scenario.steps),
    };
    runner.note_meaningful();
    start(&mut runner.game, scenario);
    (runner.play().err().map(|failure| *failure), runner.game)
}

type Verdict<T = ()> = Result<T, Box<Diagnostic>>;

struct Runner<'a> {
    game: Game<'a>,
    scenario: &'a Scenario,
    /// The first step that has not been taken.
    next: usize,
    /// The act whose details are being given, and its step.
    following: Option<(Following, usize)>,
    /// For each `cannot`, whether it has had any chance of failing.
    meaningful: Vec<bool>,
    /// The questions declined by default since the last step.
    declined: Vec<Question>,
    offers: Vec<offers::Tally>,
}

impl<'a> Runner<'a> {
    fn play(&mut self) -> Verdict {
        loop {
            self.count_offers();
            if let Some(probe) = self.scenario.probe.as_ref().filter(|_| self.is_past_its_steps()) {
                self.check_expectations(self.scenario.steps.len())?;
                let found = Prober::new(&mut self.game).run(probe);
                return found.map_err(|trouble| Box::new(failure::stopped(trouble.diagnostic, probe.span)));
            }
            if let Status::Failed(error) = self.game.status() {
                let diagnostic = error.diagnostic.clone();
                let here = self.scenario.steps[..self.next].last().map_or(self.scenario.span, |step| step.span);
                return Err(Box::new(failure::stopped(diagnostic, here)));
            }
            self.note_meaningful();
            if self.follow_through()? {
                continue;
            }
            let upcoming = self.upcoming();
            self.check_prohibitions(upcoming)?;
            if self.stops_next()
                && self.game.question().is_none_or(|question| !question.is_forced() || question.prompt == Prompt::Act)
            {
                self.check_expectations(upcoming)?;
                let asked = self.game.question().map(|question| question.seat);
                return self
                    .scenario
                    .asked
                    .filter(|&seat| Some(seat) != asked)
                    .map_or(Ok(()), |seat| Err(self.not_asked(upcoming, seat)));
            }
            if self.take_scripted(upcoming)? {
                continue;
            }
            match self.game.question().map(|question| question.prompt) {
                Some(Prompt::Act) | None => {
                    self.check_expectations(upcoming)?;
                    match self.scenario.steps.get(upcoming).map(|step| &step.kind) {
                        None => return Ok(()),
                        Some(&StepKind::Do(function)) if self.game.waiting => self.interject(function),
                        Some(_) => return Err(self.impossible_step(upcoming)),
                    }
                }
                Some(_) => self.answer_by_default(upcoming)?,
            }
        }
    }

    /// The next step that does something. Those before it only check.
    fn upcoming(&self) -> usize {
        let steps = &self.scenario.steps;
        (self.next..steps.len()).find(|&index| steps[index].kind.acts()).unwrap_or(steps.len())
    }

    fn stops_next(&self) -> bool {
        matches!(self.scenario.steps.get(self.upcoming()).map(|step| &step.kind), Some(StepKind::Stop))
    }

    fn is_past_its_steps(&self) -> bool {
        self.following.is_none() && self.upcoming() == self.scenario.steps.len()
    }

    /// Gives the open act's next detail. Tells whether to look at the game afresh.
    fn follow_through(&mut self) -> Verdict<bool> {
        let Some((mut following, step)) = self.following.take() else { return Ok(false) };
        // `stop at` can stop in the middle of a pick of several.
        following.ends_picks &= !(following.is_complete() && self.scenario.asked.is_some() && self.stops_next());
        if following.advance(&mut self.game) {
            self.following = Some((following, step));
            return Ok(true);
        }
        // Once the act is over, a probe may have to take over before any default is given.
        if following.is_complete() {
            Ok(self.scenario.probe.is_some())
        } else {
            Err(self.unused_detail(step, &following))
        }
    }

    fn take_scripted(&mut self, upcoming: usize) -> Verdict<bool> {
        let Some(StepKind::Act(act)) = self.scenario.steps.get(upcoming).map(|step| &step.kind) else {
            return Ok(false);
        };
        let openings = matching::openings(&mut self.game, act);
        let Some(&opening) =
            openings.iter().find(|&&opening| matching::fits(&self.game, act, opening)).or(openings.first())
        else {
            return Ok(false);
        };
        self.check_expectations(upcoming)?;
        self.next = upcoming + 1;
        self.declined.clear();
        self.game.tell(Fact::Scripted(self.scenario.steps[upcoming].span));
        self.following = Some((Following::begin(&mut self.game, act, opening), upcoming));
        Ok(true)
    }

    fn answer_by_default(&mut self, upcoming: usize) -> Verdict {
        let question = self.game.question.clone();
        let decline = [Answer::Pass, Answer::Done].into_iter().find(|&answer| question.offers(answer));
        let Some(answer) = decline.or(matching::forced_answer(&self.game)) else {
            return Err(self.unscripted_choice(upcoming));
        };
        if decline.is_some() {
            self.declined.push(question);
        }
        self.game.answer_for_script(answer);
        Ok(())
    }

    fn interject(&mut self, function: FunctionId) {
        self.game.tell(Fact::Scripted(self.scenario.steps[self.next].span));
        self.next += 1;
        self.game.interject(function);
    }

    fn prohibitions(&self, until: usize) -> impl Iterator<Item = (usize, &'a Act)> + use<'a> {
        let steps = self.scenario.steps.iter().enumerate().take(until).skip(self.next);
        steps.filter_map(|(index, step)| if let StepKind::Cannot(act) = &step.kind { Some((index, act)) } else { None })
    }

    fn check_prohibitions(&mut self, upcoming: usize) -> Verdict {
        for (index, act) in self.prohibitions(upcoming) {
            let asked =
                self.game.question().is_some_and(|question| question.seat == act.seat && matching::is_choice(question));
            self.meaningful[index] |= asked && matches!(act.verb, Verb::Choose);
            for opening in matching::openings(&mut self.game, act) {
                if let Some(unsaid) = matching::fits_somehow(&self.game, act, opening) {
                    return Err(self.possible_after_all(index, act, opening, &unsaid));
                }
            }
        }
        Ok(())
    }

    /// A `cannot` says nothing unless the card or the skill is there at some point.
    fn note_meaningful(&mut self) {
        for (index, act) in self.prohibitions(usize::MAX) {
            self.meaningful[index] |= match act.verb {
                Verb::Use { card, via: None } | Verb::Play { card, via: None } => {
                    let board = &self.game.board;
                    let mut hand = board.players[self.game.standing_in_for(act.seat).unwrap_or(act.seat)].hand.clone();
                    hand.extend(board.piled_on(act.seat).chain(self.game.glimpsed_by(act.seat)));
                    hand.iter().any(|&id| matching::looks_like(&mut self.game, id, card))
                }
                Verb::Choose => false,
                Verb::Invoke(skill, _) | Verb::Use { via: Some(skill), .. } | Verb::Play { via: Some(skill), .. } => {
                    self.is_at_table(skill)
                }
                _ => true,
            };
        }
    }

    /// Even as a lord skill that is switched off, as equipment that is not worn, or as what a `has` might give.
    fn is_at_table(&self, skill: SkillId) -> bool {
        let (game, program) = (&self.game, self.game.program);
        let mut listeners = game.listeners.all().iter().map(|listener| &program.clauses[listener.clause]);
        let is_seated = |seat: &SeatSetup| {
            seat.skills.contains(&skill)
                || seat
                    .general
                    .iter()
                    .chain(&seat.deputy)
                    .any(|&general| program.generals[general].skills.contains(&skill))
        };
        listeners.any(|clause| clause.skill == skill || clause.borrowed == Some(skill) || clause.hook == Hook::Has)
            || self.scenario.seats.iter().any(is_seated)
            || self.scenario.cards.iter().any(|card| program.names[card.face.name].skill == skill)
    }

    /// Checks the steps before `upcoming`, and moves past them.
    fn check_expectations(&mut self, upcoming: usize) -> Verdict {
        for index in self.next..upcoming {
            match &self.scenario.steps[index].kind {
                StepKind::Expect(assertions) => assertions.iter().try_for_each(|assertion| self.assert(assertion))?,
                StepKind::Cannot(act) if !self.meaningful[index] => return Err(self.vacuous(index, act)),
                &StepKind::Offered { seat, skill, times } => self.check_offers(index, seat, skill, times)?,
                StepKind::Order(sides) => self.check_order(sides)?,
                _ => {}
            }
        }
        self.next = upcoming;
        Ok(())
    }

    fn assert(&mut self, assertion: &Assertion) -> Verdict {
        // What is being spent on a declaration is still on the table, to anyone who looks.
        let mut onlooker = self.game.clone();
        onlooker.spent.clear();
        onlooker.stop_relying();
        match onlooker.evaluate(assertion.test, [0; 6]) {
            Ok(Some(1)) => Ok(()),
            Ok(_) => Err(self.untrue(assertion, onlooker)),
            Err(fault) => Err(Box::new(failure::stopped(onlooker.explain(fault).diagnostic, assertion.span))),
        }
    }
}
