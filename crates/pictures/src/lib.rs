//! The pictures of a program: what to draw, with which art, and into which files. `sgs_render` does the drawing.
//!
//! Each slow step is for one picture, so that a shell can spread them over its threads.

pub mod art;
mod flaws;
mod names;
mod output;
mod subjects;

pub use flaws::flaws;
pub use output::{Job, Picture, Written};
pub use subjects::{Subject, chosen};
