//! The jobs that the studio's page asks for, as typed requests and replies.
//!
//! Invariant: the page owns the author's work. A [`Studio`] holds a copy of the files, and a job that would change them
//! hands back the changes, so a worker can be thrown away at any moment.

mod bytes;
mod checking;
mod editing;
mod form;
mod jobs;
mod keeping;
mod library;
mod pictures;
mod playing;
mod refusals;
mod scenarios;
mod schemas;
mod studies;
mod studio;

pub use jobs::{JobTable, Jobs};
use refusals::Answered;
pub use refusals::Refused;
pub use schemas::schemas;
pub use studio::{Listener, Studio};

/// Those of the first screen and the editor. They play no game, so a module that has only them is a smaller download.
pub fn writing_jobs(jobs: &mut impl Jobs) {
    editing::register(jobs);
    form::register(jobs);
    keeping::register_starter(jobs);
    library::register(jobs);
    pictures::register(jobs);
}

/// Every job, by the name that the page calls it.
pub fn all_jobs(jobs: &mut impl Jobs) {
    writing_jobs(jobs);
    checking::register(jobs);
    keeping::register(jobs);
    playing::register(jobs);
    scenarios::register(jobs);
    studies::register(jobs);
}
