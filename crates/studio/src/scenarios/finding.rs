//! The author's pack, and a scenario of it: one that is kept, or a draft that is compiled beside those.

use schemars::JsonSchema;
use serde::Deserialize;
use sgs_diagnostic::{Fallible, SourceFile, refusal, text};
use sgs_project::exploring::lab::source_of;
use sgs_project::{Project, unknown};
use sgs_runtime::Program;
use sgs_runtime::ids::PackId;
use sgs_runtime::program::bundle::PackSource;
use sgs_runtime::program::script::Scenario;
use sgs_table::Stage;

use crate::refusals::compiled;
use crate::{Answered, Studio};

/// The file of a draft. The angle brackets keep it apart from those on disk.
const DRAFT: &str = "<draft>.sgs";

#[derive(Deserialize, JsonSchema)]
pub struct KeptScenario {
    pub file: String,
    pub test: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum AnyScenario {
    Kept(KeptScenario),
    Draft { source: String },
}

impl KeptScenario {
    pub fn is(&self, program: &Program, test: &Scenario) -> bool {
        test.name == self.test && file_of(program, test).path == self.file
    }

    pub fn find<'p>(&self, program: &'p Program) -> Fallible<&'p Scenario> {
        let names = || Vec::from_iter(program.scenarios.iter().map(|test| test.name.as_str()));
        let found = program.scenarios.iter().find(|test| self.is(program, test));
        found.ok_or_else(|| unknown(&text!("test", "测试"), &self.test, &names()))
    }
}

impl AnyScenario {
    pub fn with<R>(
        &self,
        studio: &mut Studio,
        work: impl FnOnce(&Project, &Program, &Scenario) -> Answered<R>,
    ) -> Answered<R> {
        let stage = studio.stage()?;
        match self {
            Self::Kept(kept) => work(stage.project(), stage.program(), kept.find(stage.program())?),
            Self::Draft { source } => {
                let project = Project::exactly(with_draft(&stage, source)?, Default::default());
                let program = compiled(&project)?;
                work(
                    &project,
                    program,
                    drafts(program).next().ok_or_else(|| unknown(&text!("test", "测试"), DRAFT, &[]))?,
                )
            }
        }
    }
}

/// The pack that the author's scenarios go in.
pub fn home(stage: &Stage) -> Fallible<PackId> {
    let own = stage.program().packs.entries().skip(1).find(|(_, pack)| pack.selected && stage.project().in_files);
    own.map(|(id, _)| id).ok_or_else(|| {
        let help = text!("Make or open a pack first.", "请先新建或打开一个扩展包。");
        refusal("test::setup", text!("there is no pack to try things in", "还没有可以试招的扩展包"), help)
    })
}

pub fn with_draft(stage: &Stage, source: &str) -> Fallible<Vec<PackSource>> {
    let mut sources = stage.project().sources.clone();
    if let Some(index) = source_of(&sources, stage.program(), home(stage)?) {
        sources[index].files.push(SourceFile { path: DRAFT.into(), text: source.into() });
    }
    Ok(sources)
}

pub fn drafts(program: &Program) -> impl Iterator<Item = &Scenario> {
    program.scenarios.iter().filter(|test| file_of(program, test).path == DRAFT)
}

pub fn file_of<'p>(program: &'p Program, test: &Scenario) -> &'p SourceFile {
    &program.files[test.span.file.0 as usize]
}
