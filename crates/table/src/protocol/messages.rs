//! The requests and replies. Within one version of the protocol they only gain fields and kinds.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sgs_diagnostic::{Fallible, refusal, text};
use sgs_project::JsonDiagnostic;
use sgs_runtime::trace::Line;

use super::view::{Card, View};
use crate::seating::Wish;

pub const PROTOCOL: u32 = 1;
/// In bytes.
pub const MAX_LINE: usize = 1 << 16;

/// One line sent to `sgs serve`. Seats are counted from 1.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
pub enum Request {
    /// Checks that the server speaks the client's version of the protocol. The reply is `hello`.
    Hello { protocol: u32 },
    /// Starts a game, in place of any other. The reply is `state`.
    New {
        /// `identity` if it is left out.
        mode: Option<String>,
        /// The size of the table: 8, or the nearest that the mode allows.
        players: Option<u32>,
        /// As for `--packs`.
        #[serde(default)]
        packs: Vec<String>,
        /// Each is `NAME=VALUE`, as for `--option`.
        #[serde(default)]
        options: Vec<String>,
        /// A new one is drawn if it is left out.
        seed: Option<u64>,
        /// The seats that the client plays: one, if it is left out. With none, the bots play the whole game.
        seats: Option<Vec<Wish>>,
        /// Who plays the rest, as for `--bot`: `heuristic`, if it is left out.
        #[serde(default)]
        bots: Vec<String>,
    },
    /// The reply is `state`.
    State {},
    /// Answers the question, and lets the bots play up to the client's next. The reply is `state`.
    Answer {
        /// A position in the question's `answers`, from 0.
        answer: usize,
    },
    /// Takes back the client's last answers, and all that followed them. The reply is `state`.
    Undo {
        /// How many: 1, if it is left out.
        answers: Option<usize>,
    },
    /// Asks what the bot for the seat that is asked would answer. The reply is `hint`.
    Hint {},
    /// What one of the client's seats sees now. The reply is `view`.
    View { seat: u32 },
    /// What one of the client's seats has seen happen. The reply is `log`.
    Log {
        seat: u32,
        /// How many lines to skip.
        #[serde(default)]
        start: usize,
    },
    /// Writes the game to a `.sgsr` file. The reply is `saved`.
    Save { file: String },
    /// Goes on with a saved game, with the packs saved in it. The reply is `state`.
    Load {
        file: String,
        /// The seats that the client plays: those that bots did not have, if it is left out.
        seats: Option<Vec<u32>>,
        /// Those of the saved game, if it is left out.
        #[serde(default)]
        bots: Vec<String>,
    },
}

impl Request {
    pub fn parse(line: &[u8]) -> Fallible<Self> {
        let cause = match str::from_utf8(line).map(str::trim_end) {
            _ if line.strip_suffix(b"\n").unwrap_or(line).len() > MAX_LINE => {
                text!("it is longer than {MAX_LINE} bytes", "它超过了 {MAX_LINE} 字节")
            }
            Ok(line) => match (serde_json::from_str(line), serde_json::from_str(line)) {
                (Ok(request), _) => return Ok(request),
                (_, Ok(Greeting::Hello { protocol })) if protocol > PROTOCOL => return Ok(Request::Hello { protocol }),
                (Err(error), _) => sgs_diagnostic::data_error(&error.to_string()),
            },
            Err(_) => text!("it is not UTF-8", "它不是 UTF-8 编码"),
        };
        Err(refusal(
            "serve::bad_request",
            text!("this line is not a request: {cause}", "这一行不是有效的请求：{cause}"; cause),
            text!(
                "Send one JSON object a line, such as {{\"op\":\"new\"}}. `sgs schema serve-request` describes them.",
                "每行发送一个 JSON 对象，如 {{\"op\":\"new\"}}。格式见 `sgs schema serve-request`。"
            ),
        ))
    }
}

/// A `hello` of any version. A later one may have fields that this one would refuse.
#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
enum Greeting {
    Hello { protocol: u32 },
}

/// The one line that `sgs serve` writes for each that it reads.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Reply {
    Hello {
        protocol: u32,
        /// The release of sgs.
        version: &'static str,
    },
    State(Box<State>),
    Hint {
        /// A position in the question's `answers`.
        answer: usize,
    },
    View(Box<View>),
    Log {
        lines: Vec<LogLine>,
        /// The `start` that gives what comes after these.
        end: usize,
    },
    Saved {
        file: String,
    },
    /// The request was refused, and changed nothing.
    Error {
        /// A stable name for the kind of mistake, which `sgs explain` takes.
        code: &'static str,
        message: String,
        help: String,
    },
}

/// Either a question for the client, or the result.
#[derive(Debug, Serialize, JsonSchema)]
pub struct State {
    pub mode: String,
    /// In decimal, or for a hosted game in hexadecimal. It is text because it can be too large for some readers of JSON.
    pub seed: String,
    /// The client's seats, in the order in which it asked for them.
    pub seats: Vec<u32>,
    pub question: Option<Question>,
    /// That of the seat that is asked.
    pub view: Option<View>,
    pub result: Option<Ending>,
}

/// One small step. It has two answers or more, and none of them is a dead end.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Question {
    pub seat: u32,
    /// The seat whose choice this one is making, if it is not its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on_behalf_of: Option<u32>,
    pub kind: QuestionKind,
    /// In a player's words.
    pub prompt: String,
    /// What is being resolved, in a player's words.
    pub situation: Option<String>,
    /// The skill, card or mode that asks.
    pub source: Option<String>,
    /// The card that is wanted, or that is being aimed.
    pub card: Option<String>,
    /// Whether it carries on from this seat's last answer.
    pub continuing: bool,
    pub answers: Vec<Answer>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum QuestionKind {
    /// What to do next in the play phase.
    Act,
    /// Whether to use `card`.
    Use,
    /// Whether to play `card`.
    Play,
    /// Whether to invoke a skill.
    Trigger,
    /// A target for `card`.
    Target,
    /// A character to name along with the target of `card`.
    Name,
    /// A card, a character or a value.
    Pick,
    /// One of some options.
    Menu,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Answer {
    #[serde(flatten)]
    pub meaning: Meaning,
    /// In a player's words.
    pub text: String,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Meaning {
    /// Decline, or end the play phase.
    Pass,
    /// Pick no more.
    Done,
    Recast,
    Card {
        card: Option<Card>,
    },
    /// A random one of the cards there that the chooser cannot see.
    Unseen {
        owner: Option<u32>,
        zone: &'static str,
    },
    Seat {
        seat: u32,
    },
    Skill {
        skill: String,
        owner: Option<u32>,
    },
    /// Make a card of this name through a skill.
    Convert {
        skill: String,
        owner: Option<u32>,
        name: String,
    },
    /// `label` is the option's number, from 1, unless the author named it.
    Option {
        label: String,
    },
    /// `of` is a type of the language, such as `general` or `suit`.
    Value {
        of: &'static str,
        value: String,
    },
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct LogLine {
    /// How many lines it is nested under.
    pub depth: usize,
    pub text: String,
}

impl From<&Line> for LogLine {
    fn from(line: &Line) -> Self {
        Self { depth: line.depth, text: line.text.clone() }
    }
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Ending {
    /// The side that won. Null in a draw, and after an error.
    pub side: Option<String>,
    pub winners: Vec<u32>,
    /// The role of each seat, from the first.
    pub roles: Vec<Option<String>>,
    pub turns: u32,
    /// The fault in a pack that stopped the game.
    pub error: Option<JsonDiagnostic>,
}
