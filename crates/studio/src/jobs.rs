//! The table of jobs.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sgs_project::JsonDiagnostic;

use crate::{Refused, Studio};

/// What jobs are added to. One kind runs them and another describes them, so a module holds only the code that it uses.
pub trait Jobs {
    fn add<Q, R, E>(&mut self, name: &'static str, job: fn(&mut Studio, Q) -> Result<R, E>)
    where
        Q: DeserializeOwned + JsonSchema + 'static,
        R: Serialize + JsonSchema + 'static,
        E: Into<Refused> + 'static;
}

#[derive(Default)]
pub struct JobTable(BTreeMap<&'static str, Box<Run>>);

type Run = dyn Fn(&mut Studio, &str) -> serde_json::Result<String>;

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

impl Jobs for JobTable {
    fn add<Q, R, E>(&mut self, name: &'static str, job: fn(&mut Studio, Q) -> Result<R, E>)
    where
        Q: DeserializeOwned + 'static,
        R: Serialize + 'static,
        E: Into<Refused> + 'static,
    {
        let run = move |studio: &mut Studio, request: &str| {
            serde_json::to_string(&match job(studio, serde_json::from_str(request)?) {
                Ok(reply) => Outcome::Reply(reply),
                Err(refusal) => Outcome::Refusal(refusal.into().described(studio.lang)),
            })
        };
        self.0.insert(name, Box::new(run));
    }
}

impl JobTable {
    /// Gives `{"reply": …}` or `{"refusal": …}`. An error is a mistake of the page's, and not of the author's.
    pub fn run(&self, studio: &mut Studio, name: &str, request: &str) -> Result<String, String> {
        let job = self.0.get(name).ok_or_else(|| format!("there is no job {name}"))?;
        job(studio, request).map_err(|error| format!("{name}: {error}"))
    }

    pub fn names(&self) -> Vec<String> {
        self.0.keys().map(|name| name.to_string()).collect()
    }
}
