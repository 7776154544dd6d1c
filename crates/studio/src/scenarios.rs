//! Scenarios without code: a table is set, played by hand and kept. And all that is done with those that are kept.
//!
//! Invariant: a scenario is handed back for keeping only once it has been compiled in its place, and has passed there.

mod bench;
mod checks;
mod filing;
mod finding;
mod props;
mod running;
mod searching;
mod starting;
mod table;
mod trial;

pub(crate) use bench::Bench;

use crate::Jobs;

pub(crate) fn register(jobs: &mut impl Jobs) {
    jobs.add("trial_props", props::props);
    jobs.add("starting_table", starting::for_general);
    jobs.add("scenario_table", starting::of_scenario);
    jobs.add("lay_table", starting::lay);
    jobs.add("trial_glossary", starting::glossary);
    jobs.add("trial", trial::trial);
    jobs.add("trial_checks", checks::checks);
    jobs.add("trial_source", checks::source);
    jobs.add("keep_scenarios", filing::keep);
    jobs.add("delete_scenario", filing::delete);
    jobs.add("accept_snapshots", filing::accept);
    jobs.add("run_scenarios", running::run);
    jobs.add("scenario_steps", running::steps);
    jobs.add("scenario_why", running::why);
    jobs.add("suggest_scenarios", searching::suggest);
    jobs.add("mutate_scenarios", searching::mutate);
}
