//! `sgs lsp`: the language server. Only this module speaks the protocol; every answer comes from `sgs_ide`.

mod answers;
mod documents;
mod markup;
mod positions;
mod projects;
mod server;
mod transport;
mod uris;

use std::sync::mpsc::{RecvTimeoutError, TryRecvError};
use std::time::Duration;

use crate::console::Console;
use crate::failure::{Outcome, succeed_if};
use crate::language::help;
use server::Server;

/// How long typing must pause before whole packs are checked.
const PAUSE: Duration = Duration::from_millis(300);

#[derive(Debug, clap::Args)]
pub struct Options {
    #[arg(long, help = help("Talk over standard input and output, as it always does", "通过标准输入输出通信（本来就是如此）"))]
    stdio: bool,
}

pub fn run(_: &Options, console: &Console) -> Outcome {
    let (incoming, mut server) = (transport::listen(), Server::new(console));
    while !server.has_exited {
        // Diagnostics wait for whatever has already arrived, so a burst of edits is checked once.
        let message = match incoming.try_recv() {
            Ok(message) => message,
            Err(TryRecvError::Disconnected) => break,
            Err(TryRecvError::Empty) => {
                server.check_edited_files();
                let patience = if server.has_unchecked_projects() { PAUSE } else { Duration::MAX };
                match incoming.recv_timeout(patience) {
                    Ok(message) => message,
                    Err(RecvTimeoutError::Disconnected) => break,
                    Err(RecvTimeoutError::Timeout) => {
                        server.check_projects();
                        continue;
                    }
                }
            }
        };
        server.receive(message);
    }
    succeed_if(server.was_shut_down)
}
