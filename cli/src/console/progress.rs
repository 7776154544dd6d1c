//! A bar for long work, shown only to a person at a terminal.

use std::io::{self, IsTerminal};

use indicatif::{ProgressBar, ProgressStyle};

use super::Console;

/// It is cleared when it is dropped.
pub struct Progress(ProgressBar);

impl Console {
    /// `unit` is what is counted.
    pub fn progress(&self, unit: &'static str) -> Progress {
        let bar = if io::stderr().is_terminal() && !self.json { ProgressBar::new(0) } else { ProgressBar::hidden() };
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}");
        Progress(bar.with_style(style.expect("the template is part of the program")).with_message(unit))
    }
}

impl Progress {
    pub fn show(&self, done: u64, planned: u64) {
        self.0.set_length(planned);
        self.0.set_position(done);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
