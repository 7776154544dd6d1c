//! What may reach a terminal: our own colours, and no command from a pack's text.

use std::hash::{BuildHasher, RandomState};
use std::io::IsTerminal;
use std::sync::LazyLock;

use sgs_diagnostic::harmless;

/// Stands for the start of one of our own escape sequences until it is printed. No input can guess it.
static OWN_ESCAPE: LazyLock<String> = LazyLock::new(|| format!("\x1b{:016x}", RandomState::new().hash_one(())));

/// The colour shows only once the text has been through [`finished`].
pub fn painted(code: u8, text: &str) -> String {
    let escape = &*OWN_ESCAPE;
    format!("{escape}[{code}m{text}{escape}[0m")
}

/// As it takes up room on the screen.
pub fn unpainted(text: &str) -> String {
    let mut parts = text.split(&*OWN_ESCAPE);
    let first = parts.next().unwrap_or_default();
    let rest = parts.map(|part| part.split_once('m').map_or(part, |(_, rest)| rest));
    std::iter::once(first).chain(rest).map(harmless).collect()
}

/// Harmless, but for our own colours.
pub fn finished(text: &str) -> String {
    text.split(&*OWN_ESCAPE).map(harmless).collect::<Vec<_>>().join("\x1b")
}

pub fn takes_escapes(stream: &impl IsTerminal) -> bool {
    // An older Windows console prints them as they are until it is asked not to.
    static IS_CAPABLE: LazyLock<bool> = LazyLock::new(|| {
        anstyle_query::windows::enable_ansi_colors() != Some(false)
            && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
    });
    stream.is_terminal() && *IS_CAPABLE
}

pub fn has_colour(stream: &impl IsTerminal) -> bool {
    takes_escapes(stream) && !anstyle_query::no_color()
}
