//! Packs from a set of named files, wherever those are kept: loading, checking, testing and formatting them.
//!
//! Invariant: everything is read through [`Files`], and nothing is written. A job that changes files gives them back as
//! [`FileToWrite`], for the shell to store.

pub mod archive;
pub mod catalogue;
pub mod coverage;
pub mod diff;
pub mod drafting;
pub mod exploring;
pub mod files;
pub mod folders;
pub mod formatting;
mod input;
mod json;
pub mod junit;
pub mod lint;
pub mod mutation;
mod names;
pub mod packs;
mod project;
pub mod snapshots;
pub mod starter;
pub mod test_files;
pub mod test_folders;
pub mod testing;
pub mod tracing;

pub use files::{FileToWrite, Files};
pub use input::{Input, read_replay};
pub use json::{CheckReport, Describer, Diagnostics, JsonDiagnostic};
pub use names::{Qualified, listed_names, unknown};
pub use project::Project;
