//! What a browser and a room say to each other. The page comes from the same program, so this is no stable format.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sgs_diagnostic::Text;
use sgs_table::protocol::{Card, Ending, LogLine, Question, View};

use crate::Settings;
use crate::records::Archive;

/// One message from a browser. Seats are counted from 1.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
pub enum Order {
    /// The first message. With a token that the room knows, one is who one was.
    Join {
        name: String,
        token: Option<String>,
    },
    Rename {
        name: String,
    },
    Sit {
        seat: u32,
    },
    /// Anyone can leave their own seat, and the owner can empty any.
    Vacate {
        seat: u32,
    },
    Configure {
        settings: Settings,
    },
    Start {},
    /// Ends the game with no winner.
    Stop {},
    /// `answer` is a position among those of the question that `ask` names.
    Answer {
        ask: u64,
        answer: usize,
    },
    /// Declines to reply, now and for the other targets of the same card.
    Skip {
        ask: u64,
    },
    /// Gives the open window the whole time for an answer. Everyone sees that, but not who wanted it.
    Think {},
    Prefer {
        preferences: Preferences,
    },
    /// Hands the seat to a bot, or takes it back.
    Away {
        away: bool,
    },
    Chat {
        text: String,
    },
    /// Keeps this moment for the next flag, whose note is still being written.
    Mark {},
    /// Says that the marked moment, or else this one, looks wrong.
    Flag {
        note: String,
    },
}

/// What a seat has settled beforehand. This is a stored format.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Preferences {
    /// Whether it declines every window, whatever it holds.
    pub declines_windows: bool,
    /// By the skill's name.
    pub hidden_skills: BTreeMap<String, HiddenUse>,
}

/// What happens when a hidden general's skill could be invoked.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum HiddenUse {
    #[default]
    Never,
    Always,
    /// The others can notice the pause, though not whose it is.
    Ask,
}

/// A message to a browser is a list of these. Each part of the state is sent only when it changes.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Notice {
    /// All that follows starts from nothing.
    Welcome {
        you: u32,
        token: String,
    },
    Room {
        room: Box<RoomState>,
    },
    Chat {
        lines: Vec<ChatLine>,
    },
    /// Without its discard pile. A watcher's has a `seat` that the table does not.
    View {
        view: Box<View>,
    },
    /// The discard pile is its first `kept` cards, and then these.
    Discards {
        kept: usize,
        cards: Vec<Card>,
    },
    Log {
        lines: Vec<LogLine>,
    },
    Waiting {
        waiting: Option<Waiting>,
    },
    Asked {
        ask: Option<Box<Ask>>,
    },
    /// This seat's own. A game begins with none.
    Preferences {
        preferences: Preferences,
    },
    Ended {
        result: Box<Ending>,
    },
    /// If the answer was `taken`, it is on disk. If not it was late, and changed nothing.
    Acknowledged {
        ask: u64,
        taken: bool,
    },
    Flagged {},
    /// The order changed nothing.
    Refused {
        reason: Words,
    },
    /// While there is a reason, nothing can be stored, and the room stands still.
    Stalled {
        reason: Option<Words>,
    },
    /// The connection ends, and another would fare no better.
    Closed {
        reason: Words,
    },
}

impl Notice {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("plain data always encodes")
    }

    /// As a message of its own.
    pub fn alone(&self) -> String {
        format!("[{}]", self.to_json())
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Words {
    pub zh: String,
    pub en: String,
}

impl From<Text> for Words {
    fn from(Text { en, zh }: Text) -> Self {
        Self { zh, en }
    }
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct RoomState {
    pub settings: Settings,
    /// Those who are here, and those who have a seat.
    pub people: Vec<Member>,
    pub owner: Option<u32>,
    /// Who has each seat in the next game. A bot takes an empty one.
    pub seats: Vec<Option<u32>>,
    /// The one that is being played, or else the last.
    pub game: Option<GameState>,
    /// The latest is last.
    pub archives: Vec<Archive>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Member {
    pub id: u32,
    pub name: String,
    pub connected: bool,
    /// Whether a bot is answering for them.
    pub away: bool,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct GameState {
    /// From 1, in this room.
    pub number: u32,
    pub players: Vec<Option<u32>>,
    pub over: bool,
    /// Why it was ended before its end.
    pub stopped: Option<Words>,
}

/// What the lobby shows of a room. This is a stored format.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Summary {
    pub title: String,
    pub listed: bool,
    pub mode: String,
    pub seats: u8,
    /// The names of those who have seats.
    pub seated: Vec<String>,
    pub playing: bool,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct ChatLine {
    pub from: u32,
    pub name: String,
    pub text: String,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Waiting {
    pub kind: WaitingKind,
    /// Empty when that is a secret.
    pub seats: Vec<u32>,
    /// In milliseconds, like `whole`.
    pub left: u64,
    pub whole: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum WaitingKind {
    Seat,
    /// All who might hold a reply are asked at once.
    Window,
    /// Several choose at once.
    Together,
    Secret,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Ask {
    /// It counts only this person's questions.
    pub id: u64,
    pub question: Question,
    /// False if there is one answer, and it is asked only because the others cannot know that.
    pub has_choice: bool,
    /// The answers that only begin an act, which can then be taken back.
    pub openers: Vec<usize>,
    /// The answer, past those of the question, that takes back the act that is part-made.
    pub cancel: Option<usize>,
}
