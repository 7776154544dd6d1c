//! One request of the protocol, answered as by `sgs serve`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sgs_diagnostic::{Fallible, Text};
use sgs_project::files::{self, MemoryFiles};
use sgs_table::protocol::{Reply, Server, Shell};

use crate::Studio;
use crate::bytes::Bytes;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ServedLine {
    /// A request, in JSON.
    line: String,
    /// The seed of a `new` that names none.
    #[serde(default)]
    seed: u32,
    /// What a `load` reads, whichever file it names.
    file: Option<Bytes>,
}

#[derive(Serialize, JsonSchema)]
pub struct ServedReply {
    reply: Reply,
    /// What a `save` wrote.
    file: Option<Bytes>,
}

pub fn serve(studio: &mut Studio, request: ServedLine) -> Fallible<ServedReply> {
    let (stage, lang) = (studio.stage()?, studio.lang);
    let server = studio.tables.server.get_or_insert_with(|| Server::new(stage.clone(), lang));
    server.restage(stage, lang);
    let mut memory = Memory { seed: request.seed, given: request.file, written: None };
    Ok(ServedReply { reply: server.reply(request.line.as_bytes(), &mut memory), file: memory.written })
}

struct Memory {
    seed: u32,
    given: Option<Bytes>,
    written: Option<Bytes>,
}

impl Shell for Memory {
    fn new_seed(&mut self) -> u64 {
        self.seed.into()
    }

    fn load(&mut self, file: &str) -> Fallible<Vec<u8>> {
        self.given.take().map_or_else(|| files::read(&MemoryFiles::default(), file.as_ref()), |bytes| Ok(bytes.0))
    }

    fn store(&mut self, _: &str, bytes: Vec<u8>) -> Fallible<()> {
        self.written = Some(Bytes(bytes));
        Ok(())
    }

    /// There is no standard error to say it on.
    fn note(&mut self, _: &Text) {}
}
