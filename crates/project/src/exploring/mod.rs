//! What the guided search finds in a project: scenarios to add, what a new version changes, and what a general meets.

pub mod interactions;
pub mod lab;
pub mod placing;
mod printed;
pub mod style;
pub mod suggestions;
pub mod versions;
