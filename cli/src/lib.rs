//! The `sgs` command: files, the terminal, the clock and threads. Everything else is in the crates that it wraps.
//!
//! The modules are public for the sake of the tests and benchmarks, and are no promise to anyone else.

mod arguments;
mod commands;
mod console;
mod files;
mod language;
pub mod project;
pub mod simulation;
pub mod snapshots;
pub mod sources;
mod subjects;
mod usage;

use std::process::ExitCode;

use clap::Parser;
use sgs_diagnostic::{Diagnostic, Text};

use console::Console;

/// Why a command did not succeed.
#[derive(Debug)]
pub enum Failure {
    /// It found errors or failing tests, and has said so.
    Reported,
    /// Wrong usage or unreadable input.
    Unusable(Box<Diagnostic>),
    /// Some of its input was unreadable, and it has said so.
    Unreadable,
}

impl Failure {
    fn unusable(code: &'static str, message: Text, help: Text) -> Self {
        Self::Unusable(Box::new(Diagnostic::error(code, None, message, help)))
    }
}

/// Windows gives the main thread only 1 MiB, and the limits on nesting are the same everywhere.
const STACK: usize = 16 << 20;

pub fn main() -> ExitCode {
    ExitCode::from(match std::thread::Builder::new().stack_size(STACK).spawn(run) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => run(),
    })
}

fn run() -> u8 {
    match arguments::Arguments::try_parse() {
        Ok(arguments) => {
            let console = Console::new(&arguments.common);
            console.exit_status(commands::run(&arguments.command, &console))
        }
        Err(error) => usage::report(&error),
    }
}
