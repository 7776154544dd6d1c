//! The `sgs` command: arguments, the terminal, the clock and threads. Everything else is in the crates that
//! it wraps.
//!
//! The public modules are so for the sake of the tests and benchmarks, and are no promise to anyone else.

mod arguments;
mod argv;
mod commands;
mod console;
mod entropy;
mod explorer;
mod failure;
mod flags;
mod language;
pub mod threads;
mod usage;
mod watch;

use std::process::ExitCode;

use clap::Parser;

use console::Console;
pub use sgs_disk as disk;

pub fn main() -> ExitCode {
    ExitCode::from(match std::thread::Builder::new().stack_size(threads::STACK_BYTES).spawn(run) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => run(),
    })
}

fn run() -> u8 {
    let words = argv::words();
    let from_explorer = explorer::meaning_of(&words);
    match arguments::Arguments::try_parse_from(from_explorer.as_ref().unwrap_or(&words)) {
        Ok(arguments) => {
            let console = Console::new(&arguments.common);
            let status = console.exit_status(arguments.command.run(&console));
            if from_explorer.is_some() && status != 0 {
                explorer::keep_window_open(&console);
            }
            status
        }
        Err(error) => usage::report(&error),
    }
}
