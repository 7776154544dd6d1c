//! What happened in a game, in words. Reading it takes no compiler and no rules.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use sgs_diagnostic::Lang;

use super::Replay;
use crate::scenario::Wording;
use crate::trace::Trace;
use crate::{Answer, Game, Program, Status};

/// A game told in one language.
#[derive(Debug, Clone, PartialEq)]
pub struct Account {
    pub summary: Summary,
    /// With nothing hidden.
    pub trace: String,
    /// What each seat saw.
    pub logs: Vec<String>,
    /// Every question that had a real choice. Question N, counted from 1, is `questions[N - 1]`.
    pub questions: Vec<Asked>,
    /// Whether the game was so long that the later part of the above is missing.
    pub is_cut_short: bool,
}

/// This is a stored format, as are [`Ending`] and [`Asked`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub mode: String,
    pub packs: Vec<String>,
    pub seats: u8,
    pub seed: u64,
    /// Who played each seat, in the words of whatever saved the game.
    pub players: Vec<String>,
    pub turns: u32,
    pub answers: u32,
    pub ending: Ending,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Unfinished,
    Won { side: String },
    Drawn,
    Failed { code: String, message: String, help: String },
}

/// Answers are as a script would write them, with English keywords in either language.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Asked<Words = String> {
    pub turn: u32,
    /// From 1.
    pub seat: u8,
    /// How many bytes of the trace come before it.
    pub place: u32,
    pub question: Words,
    pub legal: Vec<Words>,
    /// Absent for the question at which the game was saved.
    pub answer: Option<Words>,
}

/// In bytes. A runaway game stops adding questions here.
const MAX_ASKED: usize = 16 << 20;

impl Account {
    /// Plays the game again. Absent if it is not a game of that program.
    pub fn of(replay: &Replay, program: &Program, lang: Lang) -> Option<Self> {
        let trace = Trace::by_general(lang).for_seats((0..replay.setup.players).map(crate::ids::Seat));
        let (mut questions, mut weight) = (Vec::new(), 0);
        let mut note = |game: &Game, answer| {
            if weight <= MAX_ASKED {
                questions.extend(Asked::of(game, answer).inspect(|asked| weight += asked.weight(String::len)));
            }
        };
        let game = replay.follow(program, Some(trace), |game, answer| note(game, Some(answer)))?;
        note(&game, None);
        Some(Self {
            summary: Summary::of(replay, &game, lang),
            trace: game.trace_text().into(),
            logs: game.seats().map(|seat| game.log(seat).iter().map(|line| format!("{line}\n")).collect()).collect(),
            questions,
            is_cut_short: weight > MAX_ASKED || game.is_trace_full(),
        })
    }
}

impl Summary {
    /// `game` is the replay after its last answer.
    pub fn of(replay: &Replay, game: &Game, lang: Lang) -> Self {
        let (program, setup) = (game.program, &replay.setup);
        let ending = match game.status() {
            Status::Playing => Ending::Unfinished,
            Status::Over(outcome) => {
                outcome.side.map_or(Ending::Drawn, |side| Ending::Won { side: program.symbols[side].name.clone() })
            }
            Status::Failed(error) => Ending::Failed {
                code: error.diagnostic.code.into(),
                message: error.diagnostic.message.get(lang).into(),
                help: error.diagnostic.help.get(lang).into(),
            },
        };
        Self {
            mode: program.modes[setup.mode].name.clone(),
            packs: BTreeSet::from_iter(&setup.packs).into_iter().map(|&id| program.packs[id].name.clone()).collect(),
            seats: setup.players,
            seed: replay.seed,
            players: replay.players.clone(),
            turns: game.turns(),
            answers: replay.answers.len() as u32,
            ending,
        }
    }
}

impl Asked {
    /// The waiting question, in the language of the game's trace.
    pub fn of(game: &Game, answer: Option<Answer>) -> Option<Self> {
        let (question, names) = (game.question()?, game.names());
        let wording = Wording { game, seats: names.seats };
        let written = |answer| wording.answer(question, answer).get(names.lang).to_string();
        Some(Self {
            turn: game.turns(),
            seat: question.seat.0 + 1,
            place: game.trace_text().len() as u32,
            question: wording.question(question).get(names.lang).into(),
            legal: question.answers.iter().copied().map(written).collect(),
            answer: answer.map(written),
        })
    }
}

impl<Words> Asked<Words> {
    /// About how many bytes of memory it takes, written out.
    pub(super) fn weight(&self, length: impl Fn(&Words) -> usize) -> usize {
        const PER_STRING: usize = 32;
        let all = self.legal.iter().chain(&self.answer).chain([&self.question]);
        all.fold(PER_STRING, |sum, words| sum.saturating_add(PER_STRING + length(words)))
    }

    pub(super) fn map<'a, Other>(&'a self, mut change: impl FnMut(&'a Words) -> Other) -> Asked<Other> {
        Asked {
            turn: self.turn,
            seat: self.seat,
            place: self.place,
            question: change(&self.question),
            legal: self.legal.iter().map(&mut change).collect(),
            answer: self.answer.as_ref().map(change),
        }
    }
}
