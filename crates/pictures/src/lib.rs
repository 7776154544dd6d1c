//! The pictures of a program: what to draw, with which art, and into which files. `sgs_render` does the drawing.
//!
//! Each slow step is for one picture, so that a shell can spread them over its threads.

pub mod art;
#[cfg(feature = "drawing")]
pub mod drawing;
pub mod looks;
mod names;
mod plan;
mod subjects;

pub use names::safe_stem;
pub use plan::{Content, Picture, plan};
pub use subjects::{Subject, chosen, general_named, is_for_pairs};
