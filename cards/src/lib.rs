//! The packs that ship inside `sgs`. They are ordinary source, with no privilege that a user's pack lacks.

/// The path and text of every manifest, source and snapshot. Each path starts with its pack's name and a slash.
pub static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));
