//! The disk, for the shells that have one. What differs between systems is settled here.
//!
//! Invariant: every path that reaches the disk goes through [`names::real`].

pub mod filling;
mod held;
pub mod long_paths;
pub mod names;
mod naming;
pub mod patterns;
mod reading;
mod writing;

pub use naming::{bad_name, require_possible};
pub use reading::{DISK, stamp};
pub use writing::{create_folder, remove, replace_if_unchanged, require_new, write, write_all, write_new};
