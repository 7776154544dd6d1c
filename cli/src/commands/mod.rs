//! The commands. Each parses its flags, calls the core, and prints.

pub mod build;
pub mod check;
pub mod completions;
pub mod diff;
pub mod disasm;
pub mod draft;
pub mod explain;
pub mod fmt;
pub mod fuzz;
pub mod host;
pub mod lint;
pub mod list;
pub mod lsp;
pub mod merge;
pub mod new;
pub mod play;
pub mod render;
pub mod replay;
pub mod schema;
pub mod serve;
pub mod show;
pub mod sim;
pub mod studio;
pub mod test;
pub mod text_gen;
pub mod trace;

mod opening;
mod page;
mod reports;
