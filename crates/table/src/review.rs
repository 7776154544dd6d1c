//! Going through a saved game: its trace, its questions and how it ended.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::{Diagnostic, Fallible, Lang, SourceFile, Text, counted, text};
use sgs_project::JsonDiagnostic;
use sgs_runtime::Status;
use sgs_runtime::ids::Id;
use sgs_runtime::replay::{self, Account};
use sgs_runtime::trace::Trace;

use crate::plan::Plan;
use crate::saved::SavedGame;
use crate::session::Session;
use crate::setup;
use crate::stage::{Stage, unplayable};

pub struct Review {
    account: Account,
    lang: Lang,
    seed: String,
    /// Where the game got to. Absent if today's rules cannot play it, and only its stored account is left.
    pub session: Option<Session>,
    /// The runtime error that stopped the game, or how it diverged.
    pub error: Option<Diagnostic>,
    has_diverged: bool,
}

/// A saved game.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Replayed {
    mode: String,
    packs: Vec<String>,
    /// In decimal, or for a hosted game in hexadecimal. It is text because it can be too large for some readers of JSON.
    seed: String,
    /// Who played each seat, as the command that saved the game put it.
    players: Vec<String>,
    status: Ending,
    /// The side that won.
    winner: Option<String>,
    turns: u32,
    /// With `--seat`, only what that seat saw.
    pub trace: String,
    /// Every question that had a real choice. Empty with `--seat`.
    questions: Vec<Asked>,
    /// The runtime error that stopped the game, or how it diverged.
    error: Option<JsonDiagnostic>,
    /// False if this release cannot play it to its end, so that it cannot be resumed.
    playable: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Ending {
    /// It was saved before it was over.
    Unfinished,
    Won,
    Drawn,
    /// A runtime error stopped it.
    Failed,
    /// It no longer goes as it did, and is shown only as far as it does.
    Diverged,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Asked {
    /// From 1, as `--cut` takes it.
    number: usize,
    turn: u32,
    /// From 1.
    seat: usize,
    question: String,
    legal: Vec<String>,
    /// Absent for the question at which the game was saved.
    answer: Option<String>,
    /// How many bytes of the trace come before it.
    #[serde(skip)]
    place: usize,
}

impl Review {
    /// The game as it was. If the file holds an account of it, nothing that has been corrected since changes that.
    pub fn as_it_was(saved: &SavedGame, lang: Lang) -> Fallible<Self> {
        let played = saved.stage().and_then(|stage| Self::played_on(stage, saved, lang, false));
        let Some(account) = saved.account(lang) else { return played };
        let (session, error) = match played {
            Ok(played) if !played.has_diverged && played.account.summary.ending == account.summary.ending => {
                (played.session, played.error)
            }
            Ok(played) if !played.has_diverged => (played.session, stored_error(&account)),
            _ => (None, stored_error(&account)),
        };
        Ok(Self { seed: saved.seed(&account), account, lang, session, error, has_diverged: false })
    }

    /// The game played again with these packs, as far as it goes as it did. A page needs the `timeline`.
    pub fn played_on(stage: Arc<Stage>, saved: &SavedGame, lang: Lang, timeline: bool) -> Fallible<Self> {
        let (replay, divergence) = saved.restore(stage.program())?;
        let account = Account::of(&replay, stage.program(), lang).ok_or_else(unplayable)?;
        let trace = if timeline { Trace::by_general(lang).with_timeline() } else { Trace::by_general(lang) };
        let session = Session::traced(stage, Plan::watched(replay), trace)?;
        let failure =
            if let Status::Failed(error) = session.game().status() { Some(error.diagnostic.clone()) } else { None };
        Ok(Self {
            seed: saved.seed(&account),
            account,
            lang,
            session: Some(session),
            has_diverged: divergence.is_some(),
            error: divergence.or(failure),
        })
    }

    /// What the error's place points into.
    pub fn files(&self) -> &[SourceFile] {
        self.session.as_ref().map_or(&[], |session| &session.stage().program().files)
    }

    /// With a `seat`, counted from 1, only what that seat saw.
    pub fn replayed(&self, seat: Option<u32>) -> Fallible<Replayed> {
        let Account { summary, trace, logs, questions, .. } = &self.account;
        let viewer = seat.map(|number| setup::seat(summary.seats, number)).transpose()?;
        let (status, winner) = match &summary.ending {
            _ if self.has_diverged => (Ending::Diverged, None),
            replay::Ending::Unfinished => (Ending::Unfinished, None),
            replay::Ending::Won { side } => (Ending::Won, Some(side.clone())),
            replay::Ending::Drawn => (Ending::Drawn, None),
            replay::Ending::Failed { .. } => (Ending::Failed, None),
        };
        let questions = questions.iter().zip(1..).filter(|_| viewer.is_none());
        Ok(Replayed {
            mode: summary.mode.clone(),
            packs: summary.packs.clone(),
            seed: self.seed.clone(),
            players: summary.players.clone(),
            status,
            winner,
            turns: summary.turns,
            trace: viewer.map_or(Some(trace), |seat| logs.get(seat.index())).cloned().unwrap_or_default(),
            questions: questions.map(|(asked, number)| Asked::of(asked, number, self.lang)).collect(),
            error: self.error.as_ref().map(|error| JsonDiagnostic::of(error, self.files(), self.lang)),
            playable: self.session.is_some() && !self.has_diverged,
        })
    }

    /// What to say after the trace.
    pub fn remarks(&self) -> Vec<Text> {
        let replay::Summary { mode, seats, turns, answers, ending, .. } = &self.account.summary;
        let seed = &self.seed;
        let [turns, answers] =
            [(*turns as usize, "turn", "个回合"), (*answers as usize, "answer", "次回答")].map(counted);
        let is_unfinished = *ending == replay::Ending::Unfinished && !self.has_diverged;
        let state = if is_unfinished { text!(", unfinished", "，尚未结束") } else { Text::default() };
        let mut remarks = vec![text!(
            "{mode} for {seats}, seed {seed}: {turns}, {answers}{state}",
            "{mode}，{seats} 人，种子 {seed}：{turns}，{answers}{state}"; turns, answers, state
        )];
        if self.account.is_cut_short {
            remarks
                .push(text!("The game is so long that its later part is not shown.", "对局太长，后面的部分没有显示。"));
        }
        if self.session.is_none() {
            remarks.push(text!(
                "This is the account stored in the file. This sgs would play the game otherwise, so it cannot be resumed.",
                "以上是文件里保存的经过。这个 sgs 已无法照原样进行这局游戏，所以不能继续。"
            ));
        }
        remarks
    }
}

fn stored_error(account: &Account) -> Option<Diagnostic> {
    let replay::Ending::Failed { code, message, help } = &account.summary.ending else { return None };
    // A code that this release lacks is from a later one.
    let code = sgs_explain::codes().into_iter().find(|known| known == code).unwrap_or("replay::newer");
    Some(Diagnostic::error(code, None, Text::build(|_| message.clone()), Text::build(|_| help.clone())))
}

impl Asked {
    fn of(asked: &replay::Asked, number: usize, lang: Lang) -> Self {
        let written = |step: &String| if lang == Lang::Zh { sgs_dsl::in_chinese(step, "test") } else { step.clone() };
        Self {
            number,
            turn: asked.turn,
            seat: asked.seat.into(),
            question: asked.question.clone(),
            legal: asked.legal.iter().map(written).collect(),
            answer: asked.answer.as_ref().map(written),
            place: asked.place as usize,
        }
    }
}

impl Replayed {
    /// The trace, with each question and its answer at its place.
    pub fn with_questions(&self) -> String {
        let (mut text, mut shown) = (String::new(), 0);
        let indented = |part: &str| part.lines().map(|line| format!("      {line}\n")).collect::<String>();
        for asked in &self.questions {
            // A stranger may have written the file.
            let place = self.trace.floor_char_boundary(asked.place).max(shown);
            text += &indented(&self.trace[shown..place]);
            text += &format!("{:>4}? {} -> {}\n", asked.number, asked.question, asked.answer.as_deref().unwrap_or("…"));
            shown = place;
        }
        text + &indented(&self.trace[shown..])
    }
}
