//! What the author takes from a game: a hint, its file, or its present moment as a scenario.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::Fallible;
use sgs_project::Files;
use sgs_table::cutting::CutRequest;

use crate::Studio;
use crate::bytes::Bytes;
use crate::jobs::Nothing;

/// What messages call a game that has no file yet.
pub const FILE_NAME: &str = "game.sgsr";

#[derive(Serialize, JsonSchema)]
pub struct KeptMoment {
    /// A file that the pack does not have yet.
    path: String,
    source: String,
    /// The name of its test.
    test: String,
}

/// A position among the question's answers.
pub fn hint(studio: &mut Studio, _: Nothing) -> Fallible<Option<usize>> {
    let session = &studio.tables.shown()?.session;
    let hinted = session.question().zip(session.hint());
    Ok(hinted.and_then(|(question, hint)| question.answers.iter().position(|&answer| answer == hint)))
}

pub fn save(studio: &mut Studio, _: Nothing) -> Fallible<Bytes> {
    let session = &studio.tables.shown()?.session;
    sgs_table::save(FILE_NAME, session.stage().project(), session.replay()).map(Bytes)
}

pub fn cut(studio: &mut Studio, _: Nothing) -> Fallible<KeptMoment> {
    let (files, lang) = (&studio.files, studio.lang);
    let session = &studio.tables.shown()?.session;
    let numbered = (1..).map(|number: u32| PathBuf::from(format!("{}{number}.sgs", lang.pick("moment", "对局片段"))));
    let output = numbered.take(10_000).find(|path| !files.is_taken(path)).unwrap_or_default();
    let question = session.replay().answers.len() + 1;
    let request = CutRequest { question, output: &output, from_seed: false, replay: None };
    let (cut, file) = request.carry_out(files, session.stage(), session.replay(), lang)?;
    let source = String::from_utf8_lossy(&file.bytes).into();
    Ok(KeptMoment { path: output.display().to_string(), source, test: cut.test })
}
