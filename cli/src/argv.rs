//! The command line as it was typed.

use crate::disk::names::spelled;

/// The first is the program's own name.
pub fn words() -> Vec<String> {
    std::env::args_os().map(|word| spelled(&word)).collect()
}

/// What follows a flag, for when the command line has not been parsed or cannot be.
pub fn value_of(flag: &str) -> Option<String> {
    let words = words();
    words.iter().flat_map(|word| word.splitn(2, '=')).skip_while(|word| *word != flag).nth(1).map(String::from)
}
