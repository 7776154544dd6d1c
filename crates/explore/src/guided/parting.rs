//! Playing one walk in a program and in a revision of it, to see where they part.
//!
//! That is cheap, and only a hint: it gives scenarios that are worth running in both.

use std::mem::discriminant;

use sgs_runtime::ids::*;
use sgs_runtime::program::script::Scenario;
use sgs_runtime::scenario::Recorder;
use sgs_runtime::{Answer, Program, Question};

use super::script::Misfit;
use super::search::{Input, Walk, give, is_a_rest};
use super::stage::{Reading, Stage};

/// How a walk goes in the stage's own program: before each input, and at the end.
pub struct Course<'w> {
    walk: &'w Walk,
    moments: Vec<Moment>,
}

struct Moment {
    question: Option<Question>,
    /// Only where a scenario could end.
    readings: Option<Vec<Reading>>,
}

pub struct Parting {
    /// Up to there, in the rival's own terms.
    inputs: Vec<Input>,
    /// What the rival asks there.
    question: Option<Question>,
}

/// A question, and the program whose ids it has.
type Asked<'a> = (&'a Program, &'a Question);

impl<'w> Course<'w> {
    pub fn of(stage: &Stage, walk: &'w Walk) -> Self {
        let (mut game, mut moments) = (Recorder::new(stage.program, &walk.table, false).into_game(), Vec::new());
        for input in walk.inputs.iter().map(Some).chain([None]) {
            let readings = is_a_rest(&walk.table, &game).then(|| stage.read(&mut game));
            moments.push(Moment { question: game.question().cloned(), readings });
            input.map(|&input| give(&mut game, input));
        }
        stage.pay_for(&game);
        Self { walk, moments }
    }

    pub fn parting(&self, stage: &Stage, rival: &Program) -> Option<Parting> {
        let (mut game, mut inputs) = (Recorder::new(rival, &self.walk.table, false).into_game(), Vec::new());
        let mut parts = |(moment, input): (&Moment, Option<&Input>)| {
            let is_same = match (&moment.question, game.question()) {
                (Some(ours), Some(theirs)) => is_same((stage.program, ours), (rival, theirs)),
                (ours, theirs) => ours.is_none() && theirs.is_none(),
            };
            if !is_same || moment.readings.as_ref().is_some_and(|ours| *ours != stage.read(&mut game)) {
                return true;
            }
            let same_place = |answer| {
                let place = moment.question.as_ref()?.answers.iter().position(|&other| other == answer)?;
                Some(game.question()?.answers[place])
            };
            let input = input.and_then(|&input| match input {
                Input::Answer(seat, answer) => Some(Input::Answer(seat, same_place(answer)?)),
                Input::Aside(_) => Some(input),
            });
            inputs.extend(input.filter(|&input| give(&mut game, input)));
            false
        };
        let has_parted = self.moments.iter().zip(self.walk.inputs.iter().map(Some).chain([None])).any(&mut parts);
        stage.pay_for(&game);
        has_parted.then(|| Parting { inputs, question: game.question().cloned() })
    }

    /// Scenarios of the stage's program that may fail in the rival, or leave another table there, the likeliest first.
    pub fn witnesses(&self, stage: &Stage, rival: &Program, parting: &Parting) -> impl Iterator<Item = Scenario> {
        let at = parting.inputs.len();
        let ours = self.moments[at].question.as_ref().map(|question| (stage.program, question));
        let theirs = parting.question.as_ref().map(|question| (rival, question));
        let taking =
            |before: &[Input], input| Walk { table: self.walk.table.clone(), inputs: [before, &[input]].concat() };
        let only_ours = only_in(ours, theirs).map(|input| taking(&self.walk.inputs[..at], input));
        let only_theirs = only_in(theirs, ours).map(|input| taking(&parting.inputs, input));
        let rest = (at..self.moments.len()).find(|&index| self.moments[index].readings.is_some());
        let walks = rest.map(|inputs| self.walk.cut(inputs)).into_iter().chain(only_ours).chain([self.walk.clone()]);
        let refused = only_theirs
            .into_iter()
            .filter_map(move |walk| stage.retake(stage.program, &stage.write_down(rival, &walk)?, Misfit::Forbidden));
        refused.chain(walks.filter_map(|walk| stage.write_down(stage.program, &walk)))
    }
}

/// A revision numbers its clauses afresh, so a clause goes by its skill.
fn meaning(program: &Program, mut answer: Answer) -> Answer {
    if let Answer::Skill { clause, .. } | Answer::Convert { clause, .. } = &mut answer {
        *clause = ClauseId(program.clauses[*clause].borrowed.unwrap_or(program.clauses[*clause].skill).0);
    }
    answer
}

fn answers((program, question): Asked) -> impl Iterator<Item = Answer> {
    question.answers.iter().map(move |&answer| meaning(program, answer))
}

fn is_alike(one: &Question, other: &Question) -> bool {
    one.seat == other.seat && discriminant(&one.prompt) == discriminant(&other.prompt)
}

fn is_same(one: Asked, other: Asked) -> bool {
    is_alike(one.1, other.1) && answers(one).eq(answers(other))
}

/// Something that can be done at the one question and not at the other.
fn only_in(one: Option<Asked>, other: Option<Asked>) -> Option<Input> {
    let (program, question) = one?;
    let shared = Vec::from_iter(other.filter(|other| is_alike(question, other.1)).into_iter().flat_map(answers));
    let is_new = |answer: &&Answer| **answer != Answer::Pass && !shared.contains(&meaning(program, **answer));
    Some(Input::Answer(question.seat, *question.answers.iter().find(is_new)?))
}
