//! The kinds of bot, and which one sits where.

use std::fmt;
use std::str::FromStr;

use sgs_diagnostic::{Diagnostic, Text, text};
use sgs_dsl::closest;
use sgs_runtime::bot_view::BotView;
use sgs_runtime::ids::{Id, Seat, SymbolId};
use sgs_runtime::{Program, Setup};

use crate::Knowledge;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Random,
    /// `heuristic` with none of its attention to other skills, to measure by.
    Baseline,
    Heuristic,
    /// The budget is the number of answers that it may play out for one question.
    Search {
        budget: u32,
    },
}

impl Kind {
    pub const DEFAULT_BUDGET: u32 = 600;
    pub const MAX_BUDGET: u32 = 1_000_000;
}

impl FromStr for Kind {
    type Err = Box<Diagnostic>;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let (name, budget) = word.split_once([':', '：']).map_or((word, None), |(name, budget)| (name, Some(budget)));
        match (name.trim(), budget) {
            ("random", None) => Ok(Kind::Random),
            ("baseline", None) => Ok(Kind::Baseline),
            ("heuristic", None) => Ok(Kind::Heuristic),
            ("search", None) => Ok(Kind::Search { budget: Kind::DEFAULT_BUDGET }),
            ("search", Some(budget)) => match budget.trim().parse() {
                Ok(budget @ 1..=Kind::MAX_BUDGET) => Ok(Kind::Search { budget }),
                _ => {
                    let (most, usual) = (Kind::MAX_BUDGET, Kind::DEFAULT_BUDGET);
                    Err(misuse(
                        text!("`{budget}` is not a budget for `search`", "`{budget}` 不能作为 `search` 的预算"),
                        text!(
                            "Give a number of steps from 1 to {most}, as in `search:{usual}`.",
                            "请写 1 到 {most} 之间的步数，如 `search:{usual}`。"
                        ),
                    ))
                }
            },
            _ => {
                let all = text!(
                    "The bots are `random`, `baseline`, `heuristic`, `search` and `search:BUDGET`.",
                    "机器人有 `random`、`baseline`、`heuristic`、`search` 和 `search:预算`。"
                );
                let message = text!("there is no bot called `{word}`", "没有叫 `{word}` 的机器人");
                Err(misuse(message, suggest(name, ["random", "baseline", "heuristic", "search"]).unwrap_or(all)))
            }
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Kind::Random => f.write_str("random"),
            Kind::Baseline => f.write_str("baseline"),
            Kind::Heuristic => f.write_str("heuristic"),
            Kind::Search { budget: Kind::DEFAULT_BUDGET } => f.write_str("search"),
            Kind::Search { budget } => write!(f, "search:{budget}"),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lineup {
    usual: Kind,
    /// Sorted, so the narrowest comes first.
    exceptions: Vec<(Who, Kind)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Who {
    Seat(Seat),
    Role(SymbolId),
    Side(SymbolId),
}

impl Lineup {
    pub fn all(kind: Kind) -> Self {
        Self { usual: kind, exceptions: Vec::new() }
    }

    /// Reads the values of `--bot`: `BOT`, `SIDE=BOT`, `ROLE=BOT` or `SEAT=BOT`. Of two for the same, the later wins.
    pub fn parse(
        values: &[impl AsRef<str>],
        default: Kind,
        program: &Program,
        setup: &Setup,
    ) -> Result<Self, Box<Diagnostic>> {
        let mut lineup = Self::all(default);
        for value in values.iter().flat_map(|value| value.as_ref().split([',', '，', '、'])) {
            match value.split_once(['=', '＝']) {
                Some((who, kind)) => {
                    lineup = lineup.with(Who::parse(who.trim(), program, setup)?, kind.trim().parse()?)
                }
                None => lineup.usual = value.trim().parse()?,
            }
        }
        Ok(lineup)
    }

    pub fn with_seat(self, seat: Seat, kind: Kind) -> Self {
        self.with(Who::Seat(seat), kind)
    }

    fn with(mut self, who: Who, kind: Kind) -> Self {
        self.exceptions.retain(|&(other, _)| other != who);
        self.exceptions.push((who, kind));
        self.exceptions.sort_by_key(|&(who, _)| who);
        self
    }

    /// One spelling for each line-up, which [`Lineup::parse`] reads.
    pub fn describe(&self, program: &Program) -> String {
        let exceptions = self.exceptions.iter().map(|&(who, kind)| match who {
            Who::Seat(seat) => format!(",{}={kind}", seat.index() + 1),
            Who::Role(name) | Who::Side(name) => format!(",{}={kind}", program.symbols[name].name),
        });
        std::iter::once(self.usual.to_string()).chain(exceptions).collect()
    }

    pub(crate) fn is_all(&self, kind: Kind) -> bool {
        self.usual == kind && self.exceptions.is_empty()
    }

    pub(crate) fn kind_for(&self, view: BotView, knowledge: &Knowledge) -> Kind {
        let is_meant = |who| match who {
            Who::Seat(seat) => seat == view.seat(),
            Who::Role(role) => view.role(view.seat()) == Some(role),
            Who::Side(side) => knowledge.own_side(view) == Some(side),
        };
        self.exceptions.iter().find(|&&(who, _)| is_meant(who)).map_or(self.usual, |&(_, kind)| kind)
    }
}

impl Who {
    fn parse(word: &str, program: &Program, setup: &Setup) -> Result<Self, Box<Diagnostic>> {
        let (mode, players) = (&program.modes[setup.mode], setup.players);
        let name = |symbol: SymbolId| program.symbols[symbol].name.as_str();
        if let Some(seat) = word.parse::<u8>().ok().filter(|seat| (1..=players).contains(seat)) {
            return Ok(Who::Seat(Seat(seat - 1)));
        }
        let mut named: Vec<(Who, &str)> = mode.sides.iter().map(|&side| (Who::Side(side), name(side))).collect();
        if !named.iter().any(|&(_, name)| name == word) {
            let roles =
                crate::knowledge::roles_of(program, setup).into_iter().filter(|role| !mode.sides.contains(role));
            named.extend(roles.map(|role| (Who::Role(role), name(role))));
        }
        if let Some(&(who, _)) = named.iter().find(|&&(_, name)| name == word) {
            return Ok(who);
        }
        let (mode, names) = (&mode.name, || named.iter().map(|&(_, name)| name));
        let listed = Text::build(|lang| lang.join(names().map(String::from).chain([format!("1..{players}")])));
        let all = text!("Before `=` write one of: {listed}.", "`=` 前面可以写：{listed}。"; listed);
        let message = text!("{mode} has no side, role or seat `{word}`", "{mode} 没有叫 `{word}` 的阵营、身份或座位");
        Err(misuse(message, suggest(word, names()).unwrap_or(all)))
    }
}

fn suggest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<Text> {
    closest(word, candidates).map(|meant| text!("Did you mean `{meant}`?", "你是不是想写 `{meant}`？"))
}

fn misuse(message: Text, help: Text) -> Box<Diagnostic> {
    Diagnostic::error("usage::bot", None, message, help).into()
}
