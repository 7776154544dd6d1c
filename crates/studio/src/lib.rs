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
mod scenarios;
mod studies;
mod studio;

pub use jobs::Jobs;
pub use studio::{Listener, Studio};

/// Those of the first screen and the editor. They play no game, so a module that has only them is a smaller download.
pub fn writing_jobs() -> Jobs {
    let mut jobs = Jobs::default();
    checking::register(&mut jobs);
    editing::register(&mut jobs);
    form::register(&mut jobs);
    keeping::register_starter(&mut jobs);
    library::register(&mut jobs);
    pictures::register(&mut jobs);
    jobs
}

/// Every job, by the name that the page calls it.
pub fn all_jobs() -> Jobs {
    let mut jobs = writing_jobs();
    keeping::register(&mut jobs);
    playing::register(&mut jobs);
    scenarios::register(&mut jobs);
    studies::register(&mut jobs);
    jobs
}
