//! The protocol of `sgs serve`: one line of JSON in, one reply out.

pub mod describe;
mod messages;
mod server;
mod uses;
mod view;

pub use messages::{Ending, LogLine, MAX_LINE, Question, Reply, Request};
pub use server::{Server, Shell};
pub use view::{Card, Seen, View, number};
