//! Turning a walk into steps, and taking steps again at a table or in a program that has changed.

use sgs_runtime::ids::*;
use sgs_runtime::program::script::{Act, Scenario, Step, StepKind, Verb};
use sgs_runtime::scenario::Recorder;
use sgs_runtime::{Answer, Game, Program, Prompt, Status};

use super::search::{Input, Walk, is_a_rest};
use super::stage::Stage;

/// How many questions in a row may go unscripted.
const MAX_DEFAULTS: usize = 40;

/// What becomes of a step that cannot be taken in full.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Misfit {
    /// As much of it is taken as can be.
    Dropped,
    /// It becomes a `cannot`, and ends the scenario.
    Forbidden,
}

/// Answers a question that the script does not, or leaves it to the default.
pub type Improviser<'a> = &'a mut dyn FnMut(&Game) -> Option<Answer>;

/// A game that is written down as it goes, with the steps that a [`Recorder`] does not know of.
struct Take<'p> {
    table: &'p Scenario,
    recorder: Recorder<'p>,
    /// Each with the number of acts before it.
    others: Vec<(usize, StepKind)>,
}

impl Stage<'_> {
    /// The walk is carried on by defaults until it can end. Absent if the game runs into an error.
    pub fn write_down(&self, program: &Program, walk: &Walk) -> Option<Scenario> {
        let mut take = Take::new(program, &walk.table);
        for &input in &walk.inputs {
            match input {
                Input::Answer(_, answer) => take.recorder.answer(answer).then_some(())?,
                Input::Aside(function) => take.aside(function, &mut |_| None)?,
            }
        }
        take.finish(self, &mut |_| None)
    }

    /// The scenario as it goes in this program, with a step for every choice that it turns out to need.
    pub fn retake(&self, program: &Program, scenario: &Scenario, misfit: Misfit) -> Option<Scenario> {
        self.improvise(program, scenario, misfit, &mut |_| None)
    }

    pub fn improvise(
        &self,
        program: &Program,
        scenario: &Scenario,
        misfit: Misfit,
        improviser: Improviser,
    ) -> Option<Scenario> {
        let mut take = Take::new(program, scenario);
        for step in &scenario.steps {
            let place = take.recorder.acts().len();
            match &step.kind {
                StepKind::Act(act) => {
                    let is_refusable = !matches!(act.verb, Verb::Decline(_) | Verb::EndPlay);
                    let is_strict = misfit == Misfit::Forbidden && is_refusable;
                    if !take.act(act, is_strict, improviser)? && is_strict {
                        take.others.push((place, StepKind::Cannot(act.clone())));
                        break;
                    }
                }
                StepKind::Do(function) => take.aside(*function, improviser)?,
                StepKind::Cannot(_) => take.others.push((place, step.kind.clone())),
                _ => {}
            }
        }
        take.finish(self, improviser)
    }
}

impl<'p> Take<'p> {
    fn new(program: &'p Program, table: &'p Scenario) -> Self {
        Self { table, recorder: Recorder::new(program, table, false), others: Vec::new() }
    }

    fn prompt(&self) -> Option<Prompt> {
        self.recorder.game().question().map(|question| question.prompt)
    }

    /// Tells whether it was taken by the next play-phase question.
    fn act(&mut self, act: &Act, is_strict: bool, improviser: Improviser) -> Option<bool> {
        for _ in 0..MAX_DEFAULTS {
            let attempt = self.recorder.game_mut().attempt(act).filter(|attempt| attempt.is_whole || !is_strict);
            if let Some(attempt) = attempt {
                // A card that is taken unseen may be another than the step names, and lead elsewhere.
                attempt.answers.into_iter().take_while(|&answer| self.recorder.answer(answer)).for_each(drop);
                let question = self.recorder.game().question().filter(|question| question.continuing);
                if question.is_some_and(|question| question.answers.contains(&Answer::Done)) {
                    self.recorder.answer(Answer::Done);
                }
                return Some(true);
            }
            if self.prompt().is_none_or(|prompt| prompt == Prompt::Act) {
                return Some(false);
            }
            self.answer_unscripted(improviser);
        }
        None
    }

    fn aside(&mut self, function: FunctionId, improviser: Improviser) -> Option<()> {
        self.go_until(improviser, |game| game.question().is_none_or(|question| question.prompt == Prompt::Act))?;
        if self.prompt().is_some() {
            self.others.push((self.recorder.acts().len(), StepKind::Do(function)));
            self.recorder.interject(function);
        }
        Some(())
    }

    fn go_until(&mut self, improviser: Improviser, is_there: impl Fn(&Game) -> bool) -> Option<()> {
        for _ in 0..MAX_DEFAULTS {
            if is_there(self.recorder.game()) {
                return Some(());
            }
            self.answer_unscripted(improviser);
        }
        None
    }

    fn answer_unscripted(&mut self, improviser: Improviser) {
        let game = self.recorder.game();
        let Some(answers) = game.question().map(|question| &question.answers) else { return };
        let decline = [Answer::Pass, Answer::Done].into_iter().find(|answer| answers.contains(answer));
        let answer = improviser(game).or(decline).unwrap_or(answers[0]);
        self.recorder.answer(answer);
    }

    fn finish(mut self, stage: &Stage, improviser: Improviser) -> Option<Scenario> {
        let table = self.table;
        let has_ended = self.go_until(improviser, |game| is_a_rest(table, game));
        // Each step is tried before it is taken.
        (0..2).for_each(|_| stage.pay_for(self.recorder.game()));
        has_ended.filter(|()| !matches!(self.recorder.game().status(), Status::Failed(_)))?;
        let stops = self.prompt().is_some_and(|prompt| prompt != Prompt::Act);
        let acts = if stops { self.recorder.acts_up_to_here() } else { self.recorder.acts().to_vec() };
        let mut kinds: Vec<StepKind> = acts.into_iter().map(StepKind::Act).collect();
        self.others.sort_by_key(|(place, _)| *place);
        self.others.into_iter().rev().for_each(|(place, kind)| kinds.insert(place, kind));
        kinds.extend(stops.then_some(StepKind::Stop));
        Some(Scenario {
            steps: kinds.into_iter().map(|kind| Step { span: table.span, kind }).collect(),
            ..table.clone()
        })
    }
}

pub fn ends_play(step: &Step) -> bool {
    matches!(step.kind, StepKind::Act(Act { verb: Verb::EndPlay, .. }))
}

pub fn forbids(scenario: &Scenario) -> bool {
    scenario.steps.iter().any(|step| matches!(step.kind, StepKind::Cannot(_)))
}

/// The scenario with each `cannot` as a step to take.
pub fn unforbidden(scenario: &Scenario) -> Scenario {
    let mut scenario = scenario.clone();
    for step in &mut scenario.steps {
        if let StepKind::Cannot(act) = &step.kind {
            step.kind = StepKind::Act(act.clone());
        }
    }
    scenario
}
