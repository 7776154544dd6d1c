//! One target for each reader of outside input. A target panics if a law is broken, whatever bytes it is given.
//!
//! `tests/pipeline/fuzzed.rs` compiles this folder too, so it may use only what the tests depend on.

mod binary;
mod card_text;
mod editor;
mod files;
mod fixtures;
mod laws;
mod room;
mod source;
mod studio;
mod table;

pub struct Target {
    pub name: &'static str,
    pub input: Input,
    pub seeds: fn() -> Vec<Vec<u8>>,
}

#[derive(Clone, Copy)]
pub enum Input {
    Text(fn(&str)),
    Bytes(fn(&[u8])),
}

pub const TARGETS: [Target; 20] = [
    source::SYNTAX,
    source::COMPILE,
    editor::EDITOR,
    files::MANIFEST,
    files::LOOKS,
    files::SNAPSHOTS,
    files::ENCODING,
    card_text::READERS,
    card_text::GRAMMAR,
    card_text::DRAFT,
    card_text::MANUSCRIPT,
    binary::BUNDLE,
    binary::REPLAY,
    binary::ZIP,
    files::SHARDS,
    table::SERVE,
    table::TYPED,
    room::ROOM,
    studio::FORM,
    studio::JOBS,
];

impl Target {
    pub fn named(name: &str) -> Option<&'static Self> {
        TARGETS.iter().find(|target| target.name == name)
    }

    pub fn run(&self, input: &[u8]) {
        match self.input {
            Input::Text(run) => run(&text_in(input)),
            Input::Bytes(run) => run(input),
        }
    }
}

/// Half a character is left out, so that an edit of bytes is one of characters.
pub fn text_in(input: &[u8]) -> String {
    input.utf8_chunks().map(|chunk| chunk.valid()).collect()
}
