//! `sgs serve`: one line of JSON in, one line out.

mod describe;
pub mod protocol;
mod server;
mod view;

use std::io;

use sgs_diagnostic::text;

use super::Outcome;
use super::play::input::{Line, MAX_LINE, read_line};
use crate::Failure;
use crate::arguments::Source;
use crate::console::Console;
use protocol::{Greeting, PROTOCOL, Request};
use server::{Server, Stage, Turn};

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
}

pub fn run(options: &Options, console: &Console) -> Outcome {
    let project = super::open(&options.source, console)?;
    let own = Stage::new(&project, console.program(&project)?);
    // A saved game brings its own packs, which have to outlive the server that plays it.
    let mut next = None;
    loop {
        let (project, plan) = next.take().unzip();
        let loaded = project.as_ref().and_then(Stage::of);
        let mut server = Server::new(&own, console);
        if let Some((stage, plan)) = loaded.as_ref().zip(plan) {
            console.print_json_line(&server.start(stage, plan));
        }
        while next.is_none() {
            let Some(line) = read_line(&mut io::stdin().lock()).filter(|_| !console.is_closed()) else { return Ok(()) };
            match parse(line).and_then(|request| server.handle(request)) {
                Ok(Turn::Reply(reply)) => console.print_json_line(&reply),
                Ok(Turn::Load(project, plan)) => next = Some((*project, *plan)),
                Err(failure) => console.print_json_line(&describe::error(failure, console.lang)),
            }
        }
    }
}

fn parse(line: Line) -> Result<Request, Failure> {
    let cause = match line {
        Line::TooLong => text!("it is longer than {MAX_LINE} bytes", "它超过了 {MAX_LINE} 字节"),
        Line::Bytes(bytes) => match str::from_utf8(&bytes).map(str::trim_end) {
            Ok(line) => match (serde_json::from_str(line), serde_json::from_str(line)) {
                (Ok(request), _) => return Ok(request),
                (_, Ok(Greeting::Hello { protocol })) if protocol > PROTOCOL => return Ok(Request::Hello { protocol }),
                (Err(error), _) => text!("{error}", "{error}"),
            },
            Err(_) => text!("it is not UTF-8", "它不是 UTF-8 编码"),
        },
    };
    Err(Failure::unusable(
        "serve::bad_request",
        text!("this line is not a request: {cause}", "这一行不是有效的请求：{cause}"; cause),
        text!(
            "Send one JSON object a line, such as {{\"op\":\"new\"}}. `sgs schema serve-request` describes them.",
            "每行发送一个 JSON 对象，如 {{\"op\":\"new\"}}。格式见 `sgs schema serve-request`。"
        ),
    ))
}
