//! Playing a table by hand, for every seat. The page keeps the moves, and each job plays them again from the start.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sgs_diagnostic::Lang;
use sgs_project::JsonDiagnostic;
use sgs_runtime::ids::*;
use sgs_runtime::program::script::{Scenario, Step, StepKind};
use sgs_runtime::scenario::{self, Recorder};
use sgs_runtime::trace::{Names, Trace};
use sgs_runtime::{Answer, Game, Prompt, Status};
use sgs_table::protocol::{Ending, Question, Seen, View, describe};

use super::bench::Bench;
use super::running::{TraceLine, trace_lines};
use super::table::{TrialTable, seated_skills};
use crate::{Answered, Studio};

/// After this many in a row, a question with no real choice is put to the author all the same.
const MAX_FORCED: usize = 500;

#[derive(Deserialize, JsonSchema)]
pub struct TrialSoFar {
    pub table: TrialTable,
    pub moves: Vec<TrialMove>,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum TrialMove {
    Answer {
        /// A position in the question's `answers`.
        answer: usize,
        /// What it meant, by which it is found again once the pack or the table has changed.
        meaning: Option<String>,
    },
    SetOff {
        /// The `code` of one of the `happenings`.
        happening: String,
        /// From 0.
        seats: [u8; 2],
    },
}

#[derive(Serialize, JsonSchema)]
pub struct Trial {
    /// Those that could be made, each with its meaning.
    moves: Vec<TrialMove>,
    /// How many of them come before the last thing done, or the thing being done.
    before_last: usize,
    view: View,
    question: Option<Question>,
    /// Its answers that only lead on to more of the same act.
    openers: Vec<usize>,
    result: Option<Ending>,
    lines: Vec<TraceLine>,
    /// What stopped the game, if it did not simply end.
    error: Option<JsonDiagnostic>,
    /// None, unless it is a play phase.
    happenings: Vec<TrialHappening>,
    skills: Vec<TriedSkill>,
}

#[derive(Serialize, JsonSchema)]
struct TrialHappening {
    code: String,
    /// With `{a}`, and perhaps `{b}`, for seats.
    words: String,
    /// How many seats it can name, from the first.
    seats: usize,
}

#[derive(Serialize, JsonSchema)]
struct TriedSkill {
    key: String,
    name: String,
    own: bool,
    has_acted: bool,
}

pub struct Played<'b> {
    bench: &'b Bench,
    seats: Vec<String>,
    recorder: Recorder<'b>,
    /// Each `do` and its code, with the number of acts before it.
    asides: Vec<(usize, FunctionId, String)>,
    moves: Vec<TrialMove>,
    before_last: usize,
}

impl<'b> Played<'b> {
    /// As far as the moves can be made.
    pub fn of(bench: &'b Bench, moves: &[TrialMove]) -> Self {
        let (recorder, seats) = (Recorder::new(bench.program(), bench.table(), true), seat_names(bench.table()));
        let mut played = Self { bench, seats, recorder, asides: Vec::new(), moves: Vec::new(), before_last: 0 };
        played.answer_the_forced();
        for wanted in moves {
            let Some(made) = played.make(wanted) else { break };
            played.moves.push(made);
            played.answer_the_forced();
        }
        played
    }

    pub fn game(&self) -> &Game<'b> {
        self.recorder.game()
    }

    fn make(&mut self, wanted: &TrialMove) -> Option<TrialMove> {
        let question = self.game().question()?.clone();
        let made = match wanted {
            TrialMove::Answer { answer, meaning } => {
                let names = Names { game: self.recorder.game(), seats: &self.seats, lang: Lang::En };
                let meaning_of = |index: usize| {
                    let answer = names.answer(&question, *question.answers.get(index)?);
                    Some(format!("{} {answer}", names.seat(question.seat)))
                };
                let is_meant = |index: &usize| meaning.is_none() || meaning_of(*index) == *meaning;
                let index = [*answer].into_iter().chain(0..question.answers.len()).find(is_meant)?;
                let meaning = Some(meaning_of(index)?);
                self.recorder.answer(question.answers[index]);
                TrialMove::Answer { answer: index, meaning }
            }
            TrialMove::SetOff { happening, seats } => {
                let are_there = seats.iter().all(|&seat| usize::from(seat) < self.seats.len());
                (question.prompt == Prompt::Act && are_there).then_some(())?;
                let (function, code) = self.bench.kit().set_off(happening, seats.map(Seat))?;
                self.asides.push((self.recorder.acts().len(), function, code));
                self.recorder.interject(function);
                wanted.clone()
            }
        };
        if !question.continuing {
            self.before_last = self.moves.len();
        }
        Some(made)
    }

    fn answer_the_forced(&mut self) {
        for _ in 0..MAX_FORCED {
            let Some(answer) = forced_answer(self.game()) else { return };
            self.recorder.answer(answer);
        }
    }

    /// The scenario that gets here, and the source of each `do` with the place of its step. Its last step is a `stop` if
    /// it ends anywhere but in a play phase.
    pub fn scenario(&self) -> (Scenario, Vec<(usize, String)>) {
        let table = self.bench.table();
        let asked = self.game().question().filter(|question| question.prompt != Prompt::Act);
        let acts = if asked.is_some() { self.recorder.acts_up_to_here() } else { self.recorder.acts().to_vec() };
        let (mut kinds, mut lines) = (Vec::from_iter(acts.into_iter().map(StepKind::Act)), Vec::new());
        for (earlier, (acts_before, function, code)) in self.asides.iter().enumerate() {
            kinds.insert(acts_before + earlier, StepKind::Do(*function));
            lines.push((acts_before + earlier, format!("do {{ {code} }}")));
        }
        kinds.extend(asked.map(|_| StepKind::Stop));
        let steps = kinds.into_iter().map(|kind| Step { span: table.span, kind }).collect();
        (Scenario { steps, asked: asked.map(|question| question.seat), ..table.clone() }, lines)
    }

    pub fn has_acted(&self, skill: SkillId) -> bool {
        let (game, program) = (self.game(), self.bench.program());
        game.coverage().is_some_and(|coverage| coverage.times(program, game.names().version_of(skill)) > 0)
    }
}

pub fn trial(studio: &mut Studio, TrialSoFar { table, moves }: TrialSoFar) -> Answered<Trial> {
    let lang = studio.lang;
    let bench = Bench::of(studio, &table)?;
    let (program, keys, played) = (bench.program(), bench.keys(), Played::of(bench, &moves));
    let (game, (test, _)) = (played.game(), played.scenario());
    let (report, _) = scenario::run_traced(program, &test, Trace::new(lang, seat_names(&test)));
    let names = Names { game, seats: &played.seats, lang };
    let (question, seen) = (game.question(), openly(names));
    let mut happenings = bench.kit().happenings(lang);
    happenings.retain(|_| question.is_some_and(|question| question.prompt == Prompt::Act));
    let mut skills = Vec::from_iter(seated_skills(program, &test).into_iter().map(|(_, skill)| skill));
    skills.sort_by_key(|&skill| (program.skills[skill].pack != keys.home, skill));
    skills.dedup();
    let tried = |skill: SkillId| TriedSkill {
        key: keys.skill(skill),
        name: program.skills[skill].name.clone(),
        own: program.skills[skill].pack == keys.home,
        has_acted: played.has_acted(skill),
    };
    Ok(Trial {
        moves: played.moves.clone(),
        before_last: played.before_last,
        view: seen.view(),
        question: question.map(|asked| describe::question(&seen, asked)),
        openers: openers(game),
        result: describe::ending(game),
        lines: trace_lines(&report.trace),
        error: match game.status() {
            Status::Failed(error) => Some(JsonDiagnostic::of(&error.diagnostic, &program.files, lang)),
            _ => None,
        },
        happenings: Vec::from_iter(happenings.into_iter().map(|happening| TrialHappening {
            code: happening.code.into(),
            words: happening.words.into(),
            seats: happening.seats.min(test.seats.len()),
        })),
        skills: skills.into_iter().map(tried).collect(),
    })
}

/// From the seat that is asked, with nothing hidden, since the author plays them all.
pub fn openly(names: Names<'_>) -> Seen<'_> {
    let seat = names.game.question().map_or(Seat(0), |question| question.seat);
    Seen { names, ..Seen::openly(names.game, seat) }
}

/// The answer to a question that leaves no real choice. A play phase always waits, since there the author can look
/// round, or set something off.
fn forced_answer(game: &Game) -> Option<Answer> {
    let question = game.question().filter(|question| question.prompt != Prompt::Act)?;
    let (answer, mut copy) = (question.answers[0], game.bare_clone());
    (copy.answer(answer).is_ok() && copy.decisions() == game.decisions()).then_some(answer)
}

fn openers(game: &Game) -> Vec<usize> {
    let Some(question) = game.question().filter(|question| !question.continuing) else { return Vec::new() };
    let only_opens = |answer: Answer| {
        let (mut copy, mut due) = (game.bare_clone(), Some(answer));
        for _ in 0..MAX_FORCED {
            let Some(answer) = due else { return true };
            let _ = copy.answer(answer);
            if !copy.question().is_some_and(|next| next.continuing && next.seat == question.seat) {
                break;
            }
            due = forced_answer(&copy);
        }
        false
    };
    let begins = |answer: Answer| matches!(answer, Answer::Card(_) | Answer::Skill { .. } | Answer::Convert { .. });
    let positions = 0..question.answers.len();
    positions.filter(|&at| begins(question.answers[at]) && only_opens(question.answers[at])).collect()
}

pub fn seat_names(test: &Scenario) -> Vec<String> {
    test.seats.iter().map(|seat| seat.name.clone()).collect()
}
