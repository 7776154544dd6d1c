//! A game, played through the protocol of `sgs serve`.

use std::sync::Arc;

use sgs_diagnostic::{Fallible, Lang, Text};
use sgs_project::files::{self, MemoryFiles};
use sgs_runtime::playout::game_seed;
use sgs_table::Stage;
use sgs_table::protocol::{Server, Shell};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Table {
    server: Server,
    memory: Memory,
}

struct Memory {
    saved_games: MemoryFiles,
    seed: u64,
}

#[wasm_bindgen]
impl Table {
    pub(crate) fn new(stage: Arc<Stage>, entropy: u64, lang: Lang) -> Self {
        Self { server: Server::new(stage, lang), memory: Memory { saved_games: MemoryFiles::default(), seed: entropy } }
    }

    pub fn reply(&mut self, request: &str) -> String {
        serde_json::to_string(&self.server.reply(request.as_bytes(), &mut self.memory)).expect("replies are plain data")
    }

    /// What a `save` request wrote.
    pub fn read(&mut self, file: &str) -> Option<Vec<u8>> {
        self.memory.load(file).ok()
    }

    /// For a `load` request to read.
    pub fn write(&mut self, file: &str, bytes: Vec<u8>) {
        self.memory.saved_games.insert(file, bytes);
    }
}

impl Shell for Memory {
    fn new_seed(&mut self) -> u64 {
        self.seed = game_seed(self.seed, 0);
        self.seed
    }

    fn load(&mut self, file: &str) -> Fallible<Vec<u8>> {
        files::read(&self.saved_games, file.as_ref())
    }

    fn store(&mut self, file: &str, bytes: Vec<u8>) -> Fallible<()> {
        self.saved_games.insert(file, bytes);
        Ok(())
    }

    /// There is no standard error to say it on.
    fn note(&mut self, _: &Text) {}
}
