//! How the tests went, as JSON.

use schemars::JsonSchema;
use serde::Serialize;
use sgs_diagnostic::Lang;

use super::{TestRun, Verdict};
use crate::coverage::{self, Gaps};
use crate::exploring::suggestions::Suggestions;
use crate::json::{Describer, JsonDiagnostic};
use crate::mutation;

/// How the tests went.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Results {
    passed: usize,
    failed: usize,
    /// The snapshots that `--accept` or `--review` added or changed.
    accepted: usize,
    tests: Vec<TestResult>,
    /// Only with `--coverage`.
    #[serde(skip_serializing_if = "Option::is_none")]
    coverage: Option<coverage::Summary>,
    /// Only with `--mutate`, and only if every test passes.
    #[serde(skip_serializing_if = "Option::is_none")]
    mutation: Option<mutation::Summary>,
    /// Only with `--suggest`.
    #[serde(skip_serializing_if = "Option::is_none")]
    suggestions: Option<Suggestions>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct TestResult {
    name: String,
    file: String,
    line: usize,
    #[serde(flatten)]
    status: Status,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(tag = "status", rename_all = "lowercase")]
enum Status {
    Passed,
    Failed {
        failure: JsonDiagnostic,
        /// As far as the test got.
        trace: String,
        /// The trace that is saved for it, if there is one.
        snapshot: Option<String>,
    },
}

impl TestRun<'_> {
    pub fn results(&self, lang: Lang) -> Results {
        let describer = Describer::new(&self.project.compilation.files, lang);
        let result = |verdict: &Verdict| {
            let (file, line) = describer.locator.place(verdict.scenario.span);
            let status = verdict.failure.as_ref().map_or(Status::Passed, |failure| Status::Failed {
                failure: describer.describe(failure),
                trace: verdict.trace.clone(),
                snapshot: verdict.saved.clone(),
            });
            TestResult { name: verdict.scenario.name.clone(), file: file.into(), line, status }
        };
        Results {
            passed: self.verdicts.len() - self.failed(),
            failed: self.failed(),
            accepted: self.accepted,
            tests: self.verdicts.iter().map(result).collect(),
            coverage: self.gaps.as_ref().map(Gaps::summary),
            mutation: self.mutants.as_ref().map(|mutants| mutants.summary(lang)),
            suggestions: self.suggestions.clone(),
        }
    }
}
