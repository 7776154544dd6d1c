//! The steps that need `sgs_render`.

mod flaws;
pub mod images;
mod output;

pub use flaws::flaws;
pub use output::{Job, Written};
