//! `sgs serve`: one line of JSON in, one line out.

use sgs_diagnostic::{Fallible, Text};
use sgs_project::files;
use sgs_table::Stage;
use sgs_table::protocol::{MAX_LINE, Server, Shell};

use super::opening::open_to_play;
use crate::console::{Console, read_line};
use crate::disk::{self, DISK};
use crate::entropy;
use crate::failure::Outcome;
use crate::flags::Source;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
}

pub fn run(options: &Options, console: &Console) -> Outcome {
    let project = open_to_play(&options.source, console)?;
    console.program(&project)?;
    let mut server = Server::new(Stage::new(project)?, console.lang);
    while let Some(line) = read_line(MAX_LINE).filter(|_| !console.is_closed()) {
        console.print_json_line(&server.reply(&line, &mut ThisMachine(console)));
    }
    Ok(())
}

struct ThisMachine<'c>(&'c Console);

impl Shell for ThisMachine<'_> {
    fn new_seed(&mut self) -> u64 {
        entropy::new_seed()
    }

    fn load(&mut self, file: &str) -> Fallible<Vec<u8>> {
        files::read(DISK, file.as_ref())
    }

    fn store(&mut self, file: &str, bytes: Vec<u8>) -> Fallible<()> {
        disk::write(file.as_ref(), &bytes)
    }

    fn note(&mut self, remark: &Text) {
        self.0.note(remark);
    }
}
