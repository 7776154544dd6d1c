//! What a page needs to step through a game.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};
use sgs_diagnostic::{Diagnostic, Lang};
use sgs_project::{JsonDiagnostic, Project};
use sgs_runtime::Game;

use crate::glossary::Glossary;

/// Made for the page that shows it, and no stored format.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Steps {
    pub failure: Option<JsonDiagnostic>,
    timeline: Value,
    /// Of what the timeline names.
    glossary: Glossary,
}

impl Steps {
    /// For a game whose trace is `with_timeline`. They are in the language of that trace.
    pub fn of(project: &Project, game: &Game, failure: Option<&Diagnostic>) -> Self {
        let (lang, mut timeline) = (game.names().lang, json!(game.timeline().unwrap_or_default()));
        if lang == Lang::Zh {
            respell_timings(&mut timeline);
        }
        let words = timeline["words"].as_array().into_iter().flatten().filter_map(Value::as_array);
        let named = BTreeSet::from_iter(words.flatten().filter_map(Value::as_str));
        let seated = Vec::from_iter(game.seats().flat_map(|seat| game.sitter(seat).generals()));
        let glossary = Glossary::of_all(project, game.names(), &seated).only(|name| named.contains(name));
        let failure = failure.map(|failure| JsonDiagnostic::of(failure, &game.program().files, lang));
        Self { failure, timeline, glossary }
    }
}

/// The runtime knows a timing only by its English keywords.
fn respell_timings(timeline: &mut Value) {
    for word in timeline["words"].as_array_mut().into_iter().flatten() {
        if let Some([kind, Value::String(label)]) = word.as_array_mut().map(Vec::as_mut_slice)
            && *kind == "timing"
        {
            *label = sgs_dsl::in_chinese(label, "skill");
        }
    }
}
