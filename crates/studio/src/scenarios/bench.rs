//! A table, compiled as the scenario that it would be, with all that can be set off at it and expected of it.

use std::collections::BTreeSet;
use std::sync::Arc;

use sgs_explore::{Kit, Part, Subject};
use sgs_project::Project;
use sgs_project::exploring::lab::Lab;
use sgs_runtime::Program;
use sgs_runtime::ids::{NameId, PackId, SkillId};
use sgs_runtime::program::script::Scenario;
use sgs_table::Stage;

use super::finding::{drafts, home, with_draft};
use super::table::{Keys, TrialTable, seated_skills};
use crate::refusals::compiled;
use crate::{Answered, Studio};

/// It is kept for as long as neither the pack nor the table changes.
pub struct Bench {
    pub(super) stage: Arc<Stage>,
    source: String,
    lab: Lab,
    home: PackId,
}

impl Bench {
    pub(super) fn of<'s>(studio: &'s mut Studio, table: &TrialTable) -> Answered<&'s Self> {
        let stage = studio.stage()?;
        let (program, home) = (stage.program(), home(&stage)?);
        let test = table.scenario(Keys { program, home })?;
        let source = table.source(program, &test, &Default::default());
        let bench = match studio.bench.take().filter(|old| Arc::ptr_eq(&old.stage, &stage) && old.source == source) {
            Some(bench) => bench,
            None => Self { lab: lab_for(&stage, &test, &source)?, stage, source, home },
        };
        Ok(studio.bench.insert(bench))
    }

    pub(super) fn program(&self) -> &Program {
        self.lab.program()
    }

    pub(super) fn keys(&self) -> Keys<'_> {
        Keys { program: self.program(), home: self.home }
    }

    pub(super) fn kit(&self) -> &Kit {
        self.lab.kit_of(self.home)
    }

    /// With no steps.
    pub(super) fn table(&self) -> &Scenario {
        drafts(self.program()).next().expect("the table was compiled")
    }

    /// The author's skills that someone at the table has.
    pub(super) fn subjects(&self) -> Vec<&Subject> {
        let seated = seated_skills(self.program(), self.table());
        self.lab.subjects.iter().filter(|subject| seated.iter().any(|(_, skill)| *skill == subject.held)).collect()
    }
}

fn lab_for(stage: &Stage, test: &Scenario, source: &str) -> Answered<Lab> {
    let (program, sources) = (stage.program(), with_draft(stage, source)?);
    let of_cards =
        test.cards.iter().filter(|card| card.owner.is_some()).map(|card| program.names[card.face.name].skill);
    let mut skills: BTreeSet<SkillId> = seated_skills(program, test).into_iter().map(|(_, skill)| skill).collect();
    skills.extend(of_cards.chain([program.modes[test.mode].skill]));
    // The kit is compiled in the author's pack, where it could not name what other packs' skills mention.
    let keys = Keys { program, home: test.pack };
    let subjects = Subject::all(program, |pack| keys.sees(pack));
    let concerned = subjects.iter().filter(|subject| {
        skills.contains(&subject.held) || subject.pack == test.pack && subject.general.is_none() && subject.is_a_skill()
    });
    // Even a bare table has HP and hands to expect things of.
    let mut blank = Subject::default();
    blank.card = Some(NameId(0));
    let parts = Part::all(program, &Vec::from_iter(concerned.chain([&blank])));
    // A lab does not say what is wrong with the table.
    Lab::new(&sources, program, [(test.pack, parts)].into()).map_err(|refusal| {
        compiled(&Project::exactly(sources.clone(), Default::default())).err().unwrap_or(refusal.into())
    })
}
