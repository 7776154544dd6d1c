//! Carrying out requests. One that is refused changes nothing.

use std::path::Path;

use sgs_bots::Knowledge;
use sgs_diagnostic::text;
use sgs_runtime::Program;
use sgs_runtime::ids::Seat;

use super::describe;
use super::protocol::{LogLine, PROTOCOL, Reply, Request};
use super::view::{Seen, number};
use crate::Failure;
use crate::commands::play::seating::Wish;
use crate::commands::play::session::{self, Plan, Session};
use crate::commands::replay::{self, Loaded};
use crate::commands::sim::table::{self, TableOptions};
use crate::console::Console;
use crate::project::Project;

/// Packs to play with, and what the bots make of them.
pub struct Stage<'p> {
    project: &'p Project,
    program: &'p Program,
    knowledge: Knowledge<'p>,
}

impl<'p> Stage<'p> {
    pub fn new(project: &'p Project, program: &'p Program) -> Self {
        Self { project, program, knowledge: Knowledge::new(program) }
    }

    pub fn of(project: &'p Project) -> Option<Self> {
        Some(Self::new(project, project.program()?))
    }
}

pub enum Turn {
    Reply(Reply),
    /// The caller is to start this game on a stage of its own.
    Load(Box<Project>, Box<Plan>),
}

pub struct Server<'p> {
    /// The packs of every new game.
    own: &'p Stage<'p>,
    console: &'p Console,
    game: Option<(&'p Stage<'p>, Session<'p>)>,
}

impl<'p> Server<'p> {
    pub fn new(own: &'p Stage<'p>, console: &'p Console) -> Self {
        Self { own, console, game: None }
    }

    pub fn start(&mut self, stage: &'p Stage<'p>, plan: Plan) -> Reply {
        let session = Session::start(stage.program, &stage.knowledge, plan, self.console.lang);
        go_on(&mut self.game.insert((stage, session)).1, self.console)
    }

    pub fn handle(&mut self, request: Request) -> Result<Turn, Failure> {
        let console = self.console;
        Ok(Turn::Reply(match request {
            Request::Hello { protocol } => hello(protocol)?,
            Request::New { mode, players, packs, options, seed, seats, bots } => {
                let table = TableOptions { mode: mode.unwrap_or("identity".into()), players, packs, options };
                let wishes = seats.unwrap_or(vec![Wish::default()]);
                self.start(self.own, Plan::new(self.own.program, &table, &wishes, &bots, seed, console)?)
            }
            Request::Load { file, seats, bots } => return load(&file, seats, &bots, console),
            Request::State {} => describe::state(self.session()?, console),
            Request::Answer { answer } => {
                let session = self.session()?;
                let offered = session.question().map_or(&[][..], |question| &question.answers);
                let (chosen, count) = (offered.get(answer).copied(), offered.len());
                chosen.and_then(|chosen| session.answer(chosen).ok()).ok_or_else(|| illegal(answer, count))?;
                go_on(session, console)
            }
            Request::Undo { answers } => {
                let (session, answers) = (self.session()?, answers.unwrap_or(1));
                if answers > 0 && !session.undo(answers) {
                    return Err(Failure::unusable(
                        "serve::nothing_to_undo",
                        text!("the client has not given that many answers", "客户端没有给出过这么多回答"),
                        text!(
                            "Only the answers of your own seats are counted.",
                            "只有你自己的座位给出的回答才算在内。"
                        ),
                    ));
                }
                go_on(session, console)
            }
            Request::Hint {} => {
                let session = self.session()?;
                let hinted = session.question().zip(session.hint());
                let answer =
                    hinted.and_then(|(question, hint)| question.answers.iter().position(|&answer| answer == hint));
                Reply::Hint { answer: answer.ok_or_else(|| illegal(0, 0))? }
            }
            Request::View { seat } => {
                let session = self.session()?;
                let view = session.game.view(own_seat(session, seat)?);
                Reply::View(Box::new(Seen { names: session.game.names(), view }.view()))
            }
            Request::Log { seat, start } => {
                let session = self.session()?;
                let log = session.game.log(own_seat(session, seat)?);
                let lines = log.iter().skip(start).map(|line| LogLine { depth: line.depth, text: line.text.clone() });
                Reply::Log { lines: lines.collect(), end: log.len() }
            }
            Request::Save { file } => {
                let (stage, session) = self.game.as_ref().ok_or_else(no_game)?;
                replay::save(&file, stage.project, session.replay())?;
                Reply::Saved { file: file.display().to_string() }
            }
        }))
    }

    fn session(&mut self) -> Result<&mut Session<'p>, Failure> {
        self.game.as_mut().map(|(_, session)| session).ok_or_else(no_game)
    }
}

fn go_on(session: &mut Session, console: &Console) -> Reply {
    while session.let_bot_answer() {}
    describe::state(session, console)
}

fn hello(protocol: u32) -> Result<Reply, Failure> {
    let version = env!("CARGO_PKG_VERSION");
    (protocol <= PROTOCOL).then_some(Reply::Hello { protocol: PROTOCOL, version }).ok_or_else(|| {
        Failure::unusable(
            "serve::newer_protocol",
            text!(
                "the client speaks protocol {protocol}, and sgs {version} only up to {PROTOCOL}",
                "客户端使用第 {protocol} 版协议，而 sgs {version} 只支持到第 {PROTOCOL} 版"
            ),
            text!("Update sgs.", "请升级 sgs。"),
        )
    })
}

fn load(file: &Path, seats: Option<Vec<u32>>, bots: &[String], console: &Console) -> Result<Turn, Failure> {
    let Loaded { project, replay } = replay::load(file, console)?;
    let named = seats.map(|seats| seats.into_iter().map(|seat| table::seat(&replay.setup, seat)).collect());
    let people = named.unwrap_or_else(|| Ok(session::people_of(&replay)))?;
    let plan = Plan::resumed(project.program().ok_or(Failure::Reported)?, replay, people, bots)?;
    Ok(Turn::Load(Box::new(project), Box::new(plan)))
}

fn own_seat(session: &Session, wanted: u32) -> Result<Seat, Failure> {
    session.people().iter().copied().find(|&seat| number(seat) == wanted).ok_or_else(|| {
        Failure::unusable(
            "serve::hidden_seat",
            text!("seat {wanted} is not the client's", "{wanted} 号位不是客户端的座位"),
            text!("Name one of the `seats` of the state.", "请指定状态的 `seats` 中的一个。"),
        )
    })
}

fn illegal(answer: usize, count: usize) -> Failure {
    let (message, help) = match count.checked_sub(1) {
        Some(last) => (
            text!("there is no answer {answer}", "没有第 {answer} 个回答"),
            text!("Give a position in `answers`, from 0 to {last}.", "请给出 `answers` 中的位置，从 0 到 {last}。"),
        ),
        None => (
            text!("the game is over, so nothing is asked", "对局已结束，没有要回答的问题"),
            text!("Send `new` or `undo`.", "请发送 `new` 或 `undo`。"),
        ),
    };
    Failure::unusable("serve::illegal_answer", message, help)
}

fn no_game() -> Failure {
    Failure::unusable(
        "serve::no_game",
        text!("no game has been started", "还没有开始对局"),
        text!("Send `new` or `load` first.", "请先发送 `new` 或 `load`。"),
    )
}
