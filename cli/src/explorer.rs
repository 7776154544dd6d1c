//! Being started by a double click on Windows, or by a folder dropped on the program.
//!
//! Its window then closes as it ends, so the help would be gone before anyone read it. It opens the studio instead.

use std::path::Path;

use sgs_diagnostic::text;

use crate::console::{Console, read_line};

/// The command line that this start stands for. Neither of those that it replaces names a command.
pub fn meaning_of(words: &[String]) -> Option<Vec<String>> {
    let (program, dropped) = words.split_first()?;
    let is_from_explorer = dropped.len() <= 1 && dropped.iter().all(|path| Path::new(path).is_absolute());
    (is_from_explorer && has_own_window()).then(|| [&[program.clone(), "studio".into()], dropped].concat())
}

/// Until it has been read why sgs stopped.
pub fn keep_window_open(console: &Console) {
    console.note(&text!("Press Enter to close this window.", "按回车键关闭这个窗口。"));
    read_line(0);
}

/// A shell would have printed its prompt.
#[cfg(windows)]
fn has_own_window() -> bool {
    winapi_util::console::screen_buffer_info(std::io::stdout()).is_ok_and(|screen| screen.cursor_position() == (0, 0))
}

#[cfg(not(windows))]
fn has_own_window() -> bool {
    false
}
