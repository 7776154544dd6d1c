//! What is kept of a room, so that it outlives its host. Each of these is a stored format.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sgs_runtime::SecretSeed;

use crate::Settings;
use crate::messages::{Preferences, Summary, Words};

/// To be stored before anyone is told of what it changes.
#[derive(Debug, Clone)]
pub enum Write {
    Room(RoomRecord, Summary),
    Game(GameRecord),
    /// Of the game with this number, after all that came before.
    Moves(u32, Moves),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RoomRecord {
    pub settings: Settings,
    /// In the order in which they came.
    pub people: Vec<Person>,
    pub seats: Vec<Option<u32>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub id: u32,
    pub name: String,
    pub token: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GameRecord {
    pub number: u32,
    /// What the store calls the packs that it is played with.
    pub packs: i64,
    pub settings: Settings,
    pub seed: SecretSeed,
    /// It is drawn apart from the other, so that no bot's play can tell of the cards.
    pub bots_seed: u64,
    pub players: Vec<Option<u32>>,
    pub flags: Vec<Flag>,
    pub over: bool,
    pub stopped: Option<Words>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Flag {
    pub by: u32,
    pub name: String,
    pub note: String,
    /// How many had been given.
    pub answers: usize,
}

/// One stretch of a game. The bots' answers are in it too, so it goes the same way whatever they have since become.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Moves {
    /// How many of the earlier answers stand.
    pub kept: usize,
    /// In the words of a replay.
    pub answers: Vec<String>,
    /// How many questions without a choice have been passed since the last answer.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub stops: usize,
    /// Those that wait for their turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub early: Vec<Early>,
    /// Each change to a seat's, in order. Seats are counted from 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub preferences: Vec<(u8, Preferences)>,
    /// The mode's latest prompt that every seat with a hidden role was given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub common_prompt: Option<String>,
}

/// An answer that was given before the game came to its question.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Early {
    /// From 0.
    pub seat: u8,
    pub offered: Vec<String>,
    pub chosen: usize,
}

/// The files that a finished game has become.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Archive {
    pub game: u32,
    pub replay: Made,
    pub scenarios: Vec<FlaggedScenario>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FlaggedScenario {
    /// Absent for the fault in a pack that ended the game.
    pub by: Option<String>,
    pub note: String,
    pub scenario: Made,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Made {
    File(String),
    Failed(Words),
}

impl Moves {
    /// All of them as one.
    pub fn joined(all: impl IntoIterator<Item = Self>) -> Self {
        all.into_iter().fold(Self::default(), |Self { mut answers, mut preferences, .. }, next| {
            answers.truncate(next.kept);
            answers.extend(next.answers);
            preferences.extend(next.preferences);
            Self { kept: 0, answers, preferences, ..next }
        })
    }
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}
