//! Carrying out requests. One that is refused changes nothing.

use std::sync::Arc;

use sgs_diagnostic::{Fallible, Lang, Refusal, Text, refusal, text};
use sgs_runtime::ids::Seat;

use super::describe;
use super::messages::{LogLine, PROTOCOL, Reply, Request};
use super::view::{Seen, number};
use crate::plan::Plan;
use crate::saved::{SavedGame, save};
use crate::seating::Wish;
use crate::session::Session;
use crate::setup::{self, TableOptions, USUAL_MODE};
use crate::stage::Stage;

/// What a server needs of the program that it runs in.
pub trait Shell {
    fn new_seed(&mut self) -> u64;

    fn load(&mut self, file: &str) -> Fallible<Vec<u8>>;

    fn store(&mut self, file: &str, bytes: Vec<u8>) -> Fallible<()>;

    /// A remark for a person, which is no part of any reply.
    fn note(&mut self, remark: &Text);
}

pub struct Server {
    /// The packs of every new game. A saved game brings its own.
    stage: Arc<Stage>,
    lang: Lang,
    session: Option<Session>,
}

impl Server {
    pub fn new(stage: Arc<Stage>, lang: Lang) -> Self {
        Self { stage, lang, session: None }
    }

    /// For the games to come. The one in hand goes on as it is.
    pub fn restage(&mut self, stage: Arc<Stage>, lang: Lang) {
        (self.stage, self.lang) = (stage, lang);
    }

    pub fn reply(&mut self, line: &[u8], shell: &mut dyn Shell) -> Reply {
        let reply = Request::parse(line).and_then(|request| self.handle(request, shell));
        reply.unwrap_or_else(|error| describe::error(&error, self.lang))
    }

    fn handle(&mut self, request: Request, shell: &mut dyn Shell) -> Fallible<Reply> {
        Ok(match request {
            Request::Hello { protocol } => hello(protocol)?,
            Request::New { mode, players, packs, options, seed, seats, bots } => {
                let table = TableOptions { mode: mode.unwrap_or(USUAL_MODE.into()), players, packs, options };
                let (wishes, program) = (seats.unwrap_or(vec![Wish::default()]), self.stage.program());
                let plan = Plan::new(program, &table, &wishes, &bots, seed.unwrap_or_else(|| shell.new_seed()))?;
                setup::left_out(program, &plan.replay.setup).inspect(|remark| shell.note(remark));
                self.start(self.stage.clone(), plan)?
            }
            Request::Load { file, seats, bots } => {
                let (stage, replay) = SavedGame::read(&file, &shell.load(&file)?)?.resume()?;
                let plan = Plan::resumed(stage.program(), replay, seats.as_deref(), &bots)?;
                self.start(stage, plan)?
            }
            Request::State {} => describe::state(self.session()?),
            Request::Answer { answer } => {
                let session = self.session()?;
                let offered = session.question().map_or(&[][..], |question| &question.answers);
                let (chosen, count) = (offered.get(answer).copied(), offered.len());
                chosen.and_then(|chosen| session.answer(chosen).ok()).ok_or_else(|| illegal(answer, count))?;
                go_on(session)
            }
            Request::Undo { answers } => {
                let (session, answers) = (self.session()?, answers.unwrap_or(1));
                if answers > 0 && !session.undo(answers) {
                    return Err(refusal(
                        "serve::nothing_to_undo",
                        text!("the client has not given that many answers", "客户端没有给出过这么多回答"),
                        text!(
                            "Only the answers of your own seats are counted.",
                            "只有你自己的座位给出的回答才算在内。"
                        ),
                    ));
                }
                go_on(session)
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
                Reply::View(Box::new(Seen::by(session.game(), own_seat(session, seat)?).view()))
            }
            Request::Log { seat, start } => {
                let session = self.session()?;
                let log = session.game().log(own_seat(session, seat)?);
                Reply::Log { lines: log.iter().skip(start).map(LogLine::from).collect(), end: log.len() }
            }
            Request::Save { file } => {
                let session = self.session()?;
                shell.store(&file, save(&file, session.stage().project(), session.replay())?)?;
                Reply::Saved { file }
            }
        })
    }

    fn start(&mut self, stage: Arc<Stage>, plan: Plan) -> Fallible<Reply> {
        Ok(go_on(self.session.insert(Session::start(stage, plan, self.lang)?)))
    }

    fn session(&mut self) -> Fallible<&mut Session> {
        self.session.as_mut().ok_or_else(no_game)
    }
}

fn go_on(session: &mut Session) -> Reply {
    while session.let_bot_answer() {}
    describe::state(session)
}

fn hello(protocol: u32) -> Fallible<Reply> {
    let version = env!("CARGO_PKG_VERSION");
    (protocol <= PROTOCOL).then_some(Reply::Hello { protocol: PROTOCOL, version }).ok_or_else(|| {
        refusal(
            "serve::newer_protocol",
            text!(
                "the client speaks protocol {protocol}, and sgs {version} only up to {PROTOCOL}",
                "客户端使用第 {protocol} 版协议，而 sgs {version} 只支持到第 {PROTOCOL} 版"
            ),
            text!("Update sgs.", "请升级 sgs。"),
        )
    })
}

fn own_seat(session: &Session, wanted: u32) -> Fallible<Seat> {
    session.people().iter().copied().find(|&seat| number(seat) == wanted).ok_or_else(|| {
        refusal(
            "serve::hidden_seat",
            text!("seat {wanted} is not the client's", "{wanted} 号位不是客户端的座位"),
            text!("Name one of the `seats` of the state.", "请指定状态的 `seats` 中的一个。"),
        )
    })
}

fn illegal(answer: usize, count: usize) -> Refusal {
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
    refusal("serve::illegal_answer", message, help)
}

fn no_game() -> Refusal {
    refusal(
        "serve::no_game",
        text!("no game has been started", "还没有开始对局"),
        text!("Send `new` or `load` first.", "请先发送 `new` 或 `load`。"),
    )
}
