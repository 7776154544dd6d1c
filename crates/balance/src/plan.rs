//! Everything that decides a run's games, and everything that its report needs besides the sums.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sgs_diagnostic::{Text, text};

/// Raise this when the bots or the counting change, so that shards from before and after are not merged.
pub(crate) const REVISION: u32 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// Of sgs. Another release may play the same seed differently.
    pub(crate) release: String,
    #[serde(default)]
    pub(crate) revision: u32,
    /// A hash of the text of every pack that was loaded.
    pub(crate) sources: String,
    /// The same for the version that is compared against.
    pub(crate) against: Option<String>,
    pub(crate) mode: String,
    #[serde(default)]
    pub(crate) mode_title: Option<String>,
    pub(crate) players: u8,
    pub(crate) packs: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) generals_from: Option<Vec<String>>,
    /// Those that are not at their defaults, as `name=value`.
    pub(crate) options: Vec<String>,
    pub(crate) bots: String,
    pub(crate) seed: u64,
    pub(crate) games: u64,
    pub(crate) audit: Option<u64>,
    pub(crate) general: Option<String>,
    pub(crate) role: Option<String>,
    /// The skills to report if they never fire.
    pub(crate) watched_skills: Option<Vec<String>>,
    /// These are all in the order of their declaration.
    pub(crate) sides: Vec<String>,
    pub(crate) roles: Vec<String>,
    pub(crate) general_skills: Vec<String>,
    pub(crate) own_generals: Vec<String>,
    pub(crate) changed_generals: Vec<String>,
}

impl Plan {
    /// The first thing in which two plans differ.
    pub(crate) fn difference(&self, other: &Plan) -> Option<Text> {
        let flag = |name: &str| text!("`{name}`", "`{name}`");
        let differences = [
            (
                self.release != other.release || self.revision != other.revision,
                text!("the release of sgs", "sgs 的版本"),
            ),
            (self.sources != other.sources, text!("the text of the packs", "扩展包的内容")),
            (self.against != other.against, flag("--against")),
            (self.mode != other.mode, flag("--mode")),
            (self.players != other.players, flag("--players")),
            (self.options != other.options, flag("--option")),
            (self.general != other.general, flag("--general")),
            (self.role != other.role, flag("--role")),
            (self.packs != other.packs || self.generals_from != other.generals_from, flag("--packs")),
            (self.bots != other.bots, flag("--bot")),
            (self.seed != other.seed, flag("--seed")),
            (self.games != other.games, flag("--games")),
            (self.audit != other.audit, flag("--audit")),
            (self.watched_skills != other.watched_skills, flag("--coverage")),
            (self != other, text!("the path that was given", "给出的路径")),
        ];
        differences.into_iter().find(|(differs, _)| *differs).map(|(_, what)| what)
    }
}

/// The Kth of N equal parts of a run, which has every Nth game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Part {
    pub(crate) number: u32,
    pub(crate) of: u32,
}

impl Part {
    pub const WHOLE: Part = Part { number: 1, of: 1 };

    /// How many of a run's games it has.
    pub fn size(self, games: u64) -> u64 {
        games.saturating_sub(self.game(0)).div_ceil(self.of.into())
    }

    /// The number in the run of its game at this position.
    pub fn game(self, position: u64) -> u64 {
        position * u64::from(self.of) + u64::from(self.number - 1)
    }
}

impl FromStr for Part {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers =
            text.split_once(['/', '／']).and_then(|(k, n)| Some((k.trim().parse().ok()?, n.trim().parse().ok()?)));
        numbers.filter(|&(number, of)| (1..=of).contains(&number)).map(|(number, of)| Self { number, of }).ok_or("K/N")
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

impl TryFrom<String> for Part {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Part> for String {
    fn from(part: Part) -> Self {
        part.to_string()
    }
}
