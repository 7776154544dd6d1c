//! `sgs lsp`: the language server. Only this module speaks the protocol; every answer comes from `sgs_ide`.

mod answers;
mod client;
mod editor;
mod markup;
mod places;
mod server;
mod shipped;
mod transport;
mod uris;

use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use crate::console::Console;
use crate::failure::{Outcome, succeed_if};
use crate::language::help;
use server::Server;

/// How long typing must pause before whole packs are checked.
const PAUSE: Duration = Duration::from_millis(300);
/// How often it is asked whether the editor is still running.
const WATCH: Duration = Duration::from_secs(1);

#[derive(Debug, clap::Args)]
pub struct Options {
    #[arg(long, help = help("Talk over standard input and output, as it always does", "通过标准输入输出通信（本来就是如此）"))]
    stdio: bool,
}

pub fn run(_: &Options, console: &Console) -> Outcome {
    let (incoming, mut server) = (transport::listen(), Server::new(console));
    let mut watched = Instant::now();
    while !server.has_exited {
        if watched.elapsed() >= WATCH {
            if server.is_orphaned() {
                break;
            }
            watched = Instant::now();
        }
        // Diagnostics wait for whatever has already arrived, so a burst of edits is checked once.
        let message = incoming.try_recv().or_else(|_| {
            server.check_edited_files();
            incoming.recv_timeout(if server.has_unchecked_projects() { PAUSE } else { WATCH })
        });
        match message {
            Ok(message) => server.receive(message),
            Err(RecvTimeoutError::Timeout) => server.check_projects(),
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    succeed_if(server.was_shut_down)
}
