//! Packs to play with, and what the bots make of them.

use std::sync::Arc;

use self_cell::self_cell;
use sgs_bots::Knowledge;
use sgs_diagnostic::{Fallible, Refusal, refusal, text};
use sgs_project::Project;
use sgs_runtime::Program;

self_cell!(
    struct Studied {
        owner: Project,
        #[covariant]
        dependent: Knowledge,
    }
);

/// Any number of sessions share one.
pub struct Stage(Studied);

impl Stage {
    /// The project has to have compiled.
    pub fn new(project: Project) -> Fallible<Arc<Self>> {
        let studied =
            Studied::try_new(project, |project| project.program().map(Knowledge::new).ok_or_else(unplayable))?;
        Ok(Arc::new(Self(studied)))
    }

    pub fn project(&self) -> &Project {
        self.0.borrow_owner()
    }

    pub fn program(&self) -> &Program {
        self.project().program().expect("a stage is made only of a project that compiled")
    }

    pub fn knowledge(&self) -> &Knowledge<'_> {
        self.0.borrow_dependent()
    }
}

pub(crate) fn unplayable() -> Refusal {
    refusal(
        "run::invariant",
        text!("the same seed and answers did not give the same game", "相同的种子和回答没有得到相同的对局"),
        text!(
            "This is a fault in sgs. Please report it with the packs and the seed.",
            "这是 sgs 的缺陷，请连同扩展包和种子一起反馈。"
        ),
    )
}
