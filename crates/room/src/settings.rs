//! What a room plays, and how fast.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sgs_diagnostic::{Fallible, Lang, Text, text};
use sgs_runtime::{Place, Program, Setup};
use sgs_table::{TableOptions, setup};

use crate::{Time, limits, typed};

/// This is a stored format.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub title: String,
    /// Whether the lobby shows the room. Otherwise only its link leads to it.
    pub listed: bool,
    pub mode: String,
    pub players: u8,
    /// Empty for the mode's own and the host's.
    pub packs: Vec<String>,
    /// Each is `NAME=VALUE`.
    pub options: Vec<String>,
    pub promise: Option<Promise>,
    /// After this a bot answers.
    pub answer_seconds: u32,
    /// How long everyone has for a reply that any of them might hold.
    pub window_seconds: u32,
    /// How long a bot lets people look at what has happened.
    pub pace_milliseconds: u32,
    /// Whether the log and the questions are in English, and not in Chinese.
    pub english: bool,
}

/// A general that a seat gets, whatever the draft would have given it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Promise {
    /// From 1.
    pub seat: u32,
    /// `pack::name`, or two of those with a `/` between where a seat has two.
    pub general: String,
}

impl Settings {
    /// Tidied, if a game can be set up by them.
    pub(crate) fn checked(self, program: &Program) -> Result<Self, Text> {
        let numbers = [
            (self.answer_seconds, limits::ANSWER_SECONDS, text!("The time for an answer", "操作时限")),
            (self.window_seconds, limits::WINDOW_SECONDS, text!("The time for a reply", "响应时间")),
            (self.pace_milliseconds, limits::PACE_MILLISECONDS, text!("The bots' pause", "机器人的停顿")),
        ];
        if let Some((_, range, what)) = numbers.into_iter().find(|(number, range, _)| !range.contains(number)) {
            let (least, most) = range.into_inner();
            return Err(text!("{what} has to be from {least} to {most}.", "{what}须在 {least} 到 {most} 之间。"; what));
        }
        if self.packs.len().max(self.options.len()) > limits::LISTED {
            let most = limits::LISTED;
            return Err(text!("A room has at most {most} packs and options.", "扩展包和选项各自最多 {most} 个。"));
        }
        self.setup(program).map_err(|refusal| refusal.message)?;
        Ok(Self { title: typed::line(&self.title, 2 * limits::NAME)?, ..self })
    }

    pub(crate) fn setup(&self, program: &Program) -> Fallible<Setup> {
        let table = TableOptions {
            mode: self.mode.clone(),
            players: Some(self.players.into()),
            packs: self.packs.clone(),
            options: self.options.clone(),
        };
        let mut setup = table.setup(program)?;
        if let Some(Promise { seat, general }) = &self.promise {
            setup::roster_with_generals(program, &setup)?;
            let place = Place::Seat(setup::seat(setup.players, *seat)?);
            table.choose(program, &mut setup, general, place)?;
        }
        Ok(setup)
    }

    pub(crate) fn lang(&self) -> Lang {
        if self.english { Lang::En } else { Lang::Zh }
    }

    pub(crate) fn answer_time(&self) -> Time {
        Time::from(self.answer_seconds) * 1000
    }
}
