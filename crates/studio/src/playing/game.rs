//! The game that the page shows, a beat at a time.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sgs_diagnostic::{Fallible, Lang, refusal, text};
use sgs_runtime::Answer;
use sgs_runtime::ids::Seat;
use sgs_runtime::replay::Replay;
use sgs_table::protocol::{Ending, LogLine, Question, Seen, View, describe, number};
use sgs_table::{Glossary, Plan, Session, Stage, setup};

use crate::Studio;

/// One job lets the bots give no more answers than this, so that it ends soon however long the game is.
const MOST_ANSWERS: usize = 60;

pub struct ShownGame {
    pub session: Session,
    /// The game as its file has it.
    recorded: Replay,
    part: Part,
    seat: Seat,
    open: bool,
    lang: Lang,
}

/// What the author does at the table.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Playing,
    /// Bots have every seat.
    Watching,
    /// The answers are those of the file.
    Reviewing,
}

/// How far a game has got, and how it is being looked at.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Position {
    /// Every answer from the start, as a position among those offered.
    pub answers: Vec<usize>,
    pub part: Part,
    /// The one that is played or looked from.
    pub seat: u32,
    /// Whether nothing is hidden.
    pub open: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct GameMoment {
    position: Position,
    view: View,
    /// The lines after those that the page has.
    log: Vec<LogLine>,
    /// The author's to answer.
    question: Option<Question>,
    /// Its answers that only lead on to more of the same act, so that nothing has happened yet.
    openers: Vec<usize>,
    /// Whether undoing would only drop a part-made act.
    mid_act: bool,
    can_undo: bool,
    /// Whether `advance` has anything to do.
    can_advance: bool,
    result: Option<Ending>,
    /// How many answers the file has.
    recorded: usize,
    /// In a review, what is asked here, if the seat may know.
    asked: Option<RecordedQuestion>,
}

#[derive(Serialize, JsonSchema)]
struct RecordedQuestion {
    who: String,
    prompt: String,
    /// Null at the end of the file.
    answer: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
pub enum GameMove {
    Answer {
        answer: usize,
        /// How many lines of the log the page has.
        known: usize,
    },
    /// Goes on until there is something to see, or with `skip` further.
    Advance { skip: bool, known: usize },
    /// Takes back the author's last act, or the one that is part-made.
    Undo {},
    /// Goes to where a review has had this many answers.
    Seek { answers: usize },
    /// Stays at this moment, in another way.
    Sit { part: Part, seat: u32, open: bool },
}

pub fn make_move(studio: &mut Studio, next: GameMove) -> Fallible<GameMoment> {
    let shown = studio.tables.shown()?;
    let mut lines_known = 0;
    match next {
        GameMove::Answer { answer, known } => {
            shown.answer(answer)?;
            lines_known = known;
        }
        GameMove::Advance { skip, known } => {
            shown.advance(skip);
            lines_known = known;
        }
        GameMove::Undo {} => {
            shown.session.undo(shown.session.last_act());
        }
        GameMove::Seek { answers } => shown.seek(answers)?,
        GameMove::Sit { part, seat, open } => {
            let so_far = shown.session.replay().clone();
            shown.restart(so_far, (part, seat, open))?;
        }
    }
    Ok(shown.moment(lines_known))
}

impl ShownGame {
    pub fn new(
        stage: Arc<Stage>,
        recorded: Replay,
        so_far: Replay,
        (part, seat, open): (Part, u32, bool),
        lang: Lang,
    ) -> Fallible<Self> {
        let people = Vec::from_iter((part == Part::Playing).then_some(seat));
        let seat = setup::seat(so_far.setup.players, seat)?;
        let plan = Plan::resumed(stage.program(), so_far, Some(&people), &[])?;
        Ok(Self { session: Session::seen_from(stage, plan, lang, seat)?, recorded, part, seat, open, lang })
    }

    pub fn glossary(&self) -> Glossary {
        Glossary::of(self.session.stage().project(), self.session.game(), &self.recorded.setup)
    }

    pub fn moment(&self, lines_known: usize) -> GameMoment {
        let (session, game) = (&self.session, self.session.game());
        let result = describe::ending(game);
        let seen =
            if self.open || result.is_some() { Seen::openly(game, self.seat) } else { Seen::by(game, self.seat) };
        let is_reviewing = self.part == Part::Reviewing;
        let asked = game.question().filter(|asked| is_reviewing && (self.open || asked.seat == self.seat));
        GameMoment {
            position: Position { answers: self.positions(), part: self.part, seat: number(self.seat), open: self.open },
            view: seen.view(),
            log: self.log(lines_known),
            question: session.question().map(|question| describe::question(&seen, question)),
            openers: self.openers(),
            mid_act: session.is_mid_act(),
            can_undo: session.has_moved(),
            can_advance: match self.part {
                Part::Reviewing => self.next_recorded().is_some(),
                Part::Playing | Part::Watching => result.is_none() && session.question().is_none(),
            },
            result,
            recorded: self.recorded.answers.len(),
            asked: asked.map(|asked| RecordedQuestion {
                who: seen.names.seat(asked.seat).into(),
                prompt: seen.names.prompt(asked),
                answer: self.next_recorded().map(|answer| seen.names.answer(asked, answer)),
            }),
        }
    }

    fn restart(&mut self, so_far: Replay, stance: (Part, u32, bool)) -> Fallible<()> {
        *self = Self::new(self.session.stage().clone(), self.recorded.clone(), so_far, stance, self.lang)?;
        Ok(())
    }

    fn answer(&mut self, position: usize) -> Fallible<()> {
        let chosen = self.session.question().and_then(|question| question.answers.get(position).copied());
        chosen.and_then(|chosen| self.session.answer(chosen).ok()).ok_or_else(|| {
            refusal(
                "serve::illegal_answer",
                text!("that cannot be chosen now", "现在不能这样选"),
                text!("Choose again.", "请重新选择。"),
            )
        })
    }

    fn advance(&mut self, skip: bool) {
        let before = self.log_length();
        for _ in 0..MOST_ANSWERS {
            let has_moved = match self.part {
                Part::Reviewing => self.next_recorded().is_some_and(|answer| self.session.follow(answer).is_ok()),
                Part::Playing | Part::Watching => self.session.let_bot_answer(),
            };
            if !has_moved || (!skip && self.log_length() > before) {
                return;
            }
        }
    }

    fn seek(&mut self, answers: usize) -> Fallible<()> {
        let mut so_far = self.recorded.clone();
        so_far.answers.truncate(answers);
        self.restart(so_far, (Part::Reviewing, number(self.seat), self.open))
    }

    fn next_recorded(&self) -> Option<Answer> {
        self.recorded.answers.get(self.session.replay().answers.len()).copied()
    }

    /// In some unit that grows with the log.
    fn log_length(&self) -> usize {
        let game = self.session.game();
        if self.open { game.trace_text().len() } else { game.log(self.seat).len() }
    }

    fn log(&self, known: usize) -> Vec<LogLine> {
        let game = self.session.game();
        if !self.open {
            return game.log(self.seat).iter().skip(known).map(LogLine::from).collect();
        }
        let line = |indented: &str| {
            let text = indented.trim_start_matches(' ');
            LogLine { depth: (indented.len() - text.len()) / 2, text: text.into() }
        };
        game.trace_text().lines().skip(known).map(line).collect()
    }

    fn positions(&self) -> Vec<usize> {
        let mut positions = Vec::new();
        self.session.replay().follow(self.session.stage().program(), None, |game, given| {
            positions.extend(game.question().and_then(|asked| asked.answers.iter().position(|&it| it == given)));
        });
        positions
    }

    fn openers(&self) -> Vec<usize> {
        let (game, Some(question)) = (self.session.game(), self.session.question()) else { return Vec::new() };
        let only_opens = |answer: Answer| {
            let mut trial = game.clone();
            trial.answer(answer).is_ok()
                && trial.question().is_some_and(|next| next.continuing && next.seat == question.seat)
                && trial.trace_text().len() == game.trace_text().len()
        };
        // A pick among hundreds of values is not worth trying out.
        let tried = question.answers.iter().enumerate().filter(|(_, answer)| !matches!(answer, Answer::Value(_)));
        tried.filter(|&(_, &answer)| only_opens(answer)).map(|(position, _)| position).collect()
    }
}
