//! The form of a general: reading it from source, and editing that source for each thing that the author fills in.
//!
//! Invariants:
//! - The source is the only truth. An edit changes the words that it is about, and no others.
//! - Code follows its text only while it is, but for layout, the draft of that text. See `following`.

mod adopting;
mod declaring;
mod dependencies;
mod drafts;
mod edits;
mod following;
mod generals;
mod memo;
mod outline;
mod pack;
mod pasting;
mod reading;
mod renaming;
mod review;
mod settings;
mod shipped;
mod skills;

pub(crate) use adopting::{Adopted, Adoption, adopt};
pub(crate) use memo::Memo;
pub(crate) use shipped::title_of;

use crate::Jobs;

pub(crate) fn register(jobs: &mut impl Jobs) {
    jobs.add("form", reading::form);
    jobs.add("form_choices", reading::choices);
    jobs.add("edit_form", edits::edit);
    jobs.add("review_form", review::review);
}
