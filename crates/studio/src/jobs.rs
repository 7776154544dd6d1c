//! The table of jobs. The page's types are generated from it, so the two sides cannot disagree.

use std::collections::BTreeMap;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use sgs_diagnostic::Fallible;
use sgs_project::JsonDiagnostic;

use crate::Studio;

#[derive(Default)]
pub struct Jobs(BTreeMap<&'static str, Job>);

type Run = dyn Fn(&mut Studio, &str) -> serde_json::Result<String>;
type Describe = fn(&mut SchemaGenerator) -> Schema;

struct Job {
    run: Box<Run>,
    request: Describe,
    reply: Describe,
}

/// The request of a job that needs only the files.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Nothing {}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Outcome<R> {
    Reply(R),
    Refusal(JsonDiagnostic),
}

impl Jobs {
    pub(crate) fn add<Q, R>(&mut self, name: &'static str, job: fn(&mut Studio, Q) -> Fallible<R>)
    where
        Q: DeserializeOwned + JsonSchema + 'static,
        R: Serialize + JsonSchema + 'static,
    {
        let run = Box::new(move |studio: &mut Studio, request: &str| {
            studio.faulty_sources.clear();
            serde_json::to_string(&match job(studio, serde_json::from_str(request)?) {
                Ok(reply) => Outcome::Reply(reply),
                Err(refusal) => Outcome::Refusal(JsonDiagnostic::of(&refusal, &studio.faulty_sources, studio.lang)),
            })
        });
        let (request, reply) = (SchemaGenerator::subschema_for::<Q>, SchemaGenerator::subschema_for::<R>);
        self.0.insert(name, Job { run, request, reply });
    }

    /// Gives `{"reply": …}` or `{"refusal": …}`. An error is a mistake of the page's, and not of the author's.
    pub fn run(&self, studio: &mut Studio, name: &str, request: &str) -> Result<String, String> {
        let job = self.0.get(name).ok_or_else(|| format!("there is no job {name}"))?;
        (job.run)(studio, request).map_err(|error| format!("{name}: {error}"))
    }

    /// Two JSON Schemas, `requests` and `replies`. Each has a property for every job.
    pub fn schemas(&self) -> Value {
        let all = |settings: SchemaSettings, side: fn(&Job) -> Describe| {
            let mut generator = settings.into_generator();
            let properties: Map<_, _> =
                self.0.iter().map(|(name, job)| (name.to_string(), side(job)(&mut generator).to_value())).collect();
            let (required, definitions) = (self.0.keys().collect::<Vec<_>>(), generator.take_definitions(true));
            json!({ "type": "object", "properties": properties, "required": required, "definitions": definitions })
        };
        json!({
            "requests": all(SchemaSettings::draft07().for_deserialize(), |job| job.request),
            "replies": all(SchemaSettings::draft07().for_serialize(), |job| job.reply),
        })
    }
}
