//! The whole pack, checked as by `sgs check`.

use sgs_diagnostic::Fallible;
use sgs_project::CheckReport;

use crate::jobs::Nothing;
use crate::{Jobs, Studio};

pub(crate) fn register(jobs: &mut impl Jobs) {
    jobs.add("check", check);
}

fn check(studio: &mut Studio, _: Nothing) -> Fallible<CheckReport> {
    let (project, partly_checked) = studio.project()?.with_texts_checked();
    Ok(CheckReport::of(&project, partly_checked, studio.lang))
}
