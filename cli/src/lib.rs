//! The `sgs` command: arguments, the disk, the terminal, the clock and threads. Everything else is in the crates that
//! it wraps.
//!
//! The public modules are so for the sake of the tests and benchmarks, and are no promise to anyone else.

mod arguments;
mod argv;
mod commands;
mod console;
pub mod disk;
mod entropy;
mod failure;
mod flags;
mod language;
pub mod threads;
mod usage;
mod watch;

use std::process::ExitCode;

use clap::Parser;

use console::Console;

/// The system's own is slower, on musl and Windows by far. It is set here so that the benchmarks have it too.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

pub fn main() -> ExitCode {
    ExitCode::from(match std::thread::Builder::new().stack_size(threads::STACK_BYTES).spawn(run) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => run(),
    })
}

fn run() -> u8 {
    match arguments::Arguments::try_parse_from(argv::words()) {
        Ok(arguments) => {
            let console = Console::new(&arguments.common);
            console.exit_status(arguments.command.run(&console))
        }
        Err(error) => usage::report(&error),
    }
}
