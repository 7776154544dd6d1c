//! The changes to the selected packs that none of their tests notices.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;
use sgs_compiler::revision::with_baseline;
use sgs_diagnostic::{Lang, Locator, Text, counted, text};
use sgs_dsl::ast::Word;
use sgs_explore::Workers;
use sgs_explore::mutation::{Judge, Mutation, Survivor, mutate};

use crate::project::Project;
use crate::testing::Verdict;

/// How many changes to the code the tests notice.
#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "Mutation")]
pub struct Summary {
    mutants: usize,
    /// Those that made a test fail, or changed a trace that has a snapshot.
    killed: usize,
    survivors: Vec<Unnoticed>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Unnoticed {
    file: String,
    line: usize,
    /// In the words of a card where there are any, and otherwise the same as `edit`.
    change: String,
    /// The name of the skill, card, mode or function.
    skill: String,
    /// Such as `number`, `person` or `timing`. It is never translated.
    kind: String,
    /// What was done to the code.
    edit: String,
}

pub struct Mutants<'p> {
    project: &'p Project,
    mutation: Mutation,
}

impl<'p> Mutants<'p> {
    /// Judged by these tests, which have all passed. Only the definitions whose names are wanted are changed.
    pub fn of(
        project: &'p Project,
        verdicts: &[Verdict],
        is_named: &dyn Fn(&str) -> bool,
        workers: &impl Workers,
        progress: &(dyn Fn(u64, u64) + Sync),
    ) -> Option<Self> {
        let is_wanted = |name: &Word| {
            is_named(&name.value) && project.focus.as_deref().is_none_or(|focus| project.path_of(name.span) == focus)
        };
        let mutation = with_baseline(&project.sources, |baseline| {
            // The baseline is another compilation of the same sources, so its tests are at the same places.
            let tests = BTreeMap::from_iter(baseline.program.scenarios.iter().map(|test| (test.span, test)));
            let judges = verdicts.iter().filter_map(|verdict| {
                Some(Judge { scenario: tests.get(&verdict.scenario.span)?, snapshot: verdict.saved.as_deref() })
            });
            mutate(baseline, &is_wanted, &Vec::from_iter(judges), workers, progress)
        })?;
        Some(Self { project, mutation })
    }

    pub fn summary(&self, lang: Lang) -> Summary {
        let locator = Locator::new(&self.project.compilation.files);
        let unnoticed = |Survivor { owner, change, on_the_card }: &Survivor| {
            let (file, line) = locator.place(change.span);
            Unnoticed {
                file: file.into(),
                line,
                change: on_the_card.as_ref().unwrap_or(&change.edit).get(lang).into(),
                skill: owner.clone(),
                kind: change.kind.name().en,
                edit: change.edit.get(lang).into(),
            }
        };
        let survivors = self.mutation.survivors.iter().map(unnoticed).collect();
        Summary { mutants: self.mutation.mutants, killed: self.killed(), survivors }
    }

    /// A line for each survivor, with the change to the code under it if that says something else.
    pub fn listing(&self, lang: Lang) -> String {
        let locator = Locator::new(&self.project.compilation.files);
        let entry = |Survivor { owner, change, on_the_card }: &Survivor| {
            let ((file, line), kind) = (locator.place(change.span), change.kind.name());
            let told = on_the_card.as_ref().unwrap_or(&change.edit);
            let head = text!("{file}:{line}  {owner} ({kind}): {told}", "{file}:{line}  {owner}（{kind}）：{told}"; kind, told);
            let edit = on_the_card.as_ref().map(|_| format!("    {}\n", change.edit.get(lang)));
            format!("{}\n{}", head.get(lang), edit.unwrap_or_default())
        };
        self.mutation.survivors.iter().map(entry).collect()
    }

    pub fn total(&self) -> Text {
        let (all, killed, missed) = (self.mutation.mutants, self.killed(), self.mutation.survivors.len());
        if all == 0 {
            return text!("mutation: there is no code here to change", "变异测试：这里没有可以改动的代码");
        }
        let (percent, changes) = (100.0 * killed as f64 / all as f64, counted((all, "change", "处改动")));
        text!(
            "mutation: the tests noticed {killed} of {changes} ({percent:.1}%), and missed {missed}",
            "变异测试：{changes}中，测试发现了 {killed} 处（{percent:.1}%），漏掉了 {missed} 处"; changes
        )
    }

    fn killed(&self) -> usize {
        self.mutation.mutants - self.mutation.survivors.len()
    }
}
