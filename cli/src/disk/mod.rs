//! The disk. Every path that reaches it goes through [`names`].

pub mod filling;
pub mod names;
mod reading;
mod writing;

pub use reading::DISK;
pub use writing::{create_folder, remove, replace_if_unchanged, require_new, write, write_all, write_new};
