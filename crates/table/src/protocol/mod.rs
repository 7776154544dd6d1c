//! The protocol of `sgs serve`: one line of JSON in, one reply out.

mod describe;
mod messages;
mod server;
mod view;

pub use messages::{MAX_LINE, Reply, Request};
pub use server::{Server, Shell};
