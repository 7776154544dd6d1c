//! The shell for a browser or Node. Files are in memory, and each job gives the JSON that its command prints.

mod table;
mod workspace;
