//! A job that cannot be done at all, because of wrong usage or unreadable input.

use crate::{Diagnostic, Text};

pub type Refusal = Box<Diagnostic>;

pub type Fallible<T> = Result<T, Refusal>;

pub fn refusal(code: &'static str, message: Text, help: Text) -> Refusal {
    Box::new(Diagnostic::error(code, None, message, help))
}

/// From a code, a message and its help.
impl From<(&'static str, Text, Text)> for Refusal {
    fn from((code, message, help): (&'static str, Text, Text)) -> Self {
        refusal(code, message, help)
    }
}
