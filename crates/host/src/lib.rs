//! The shell for a network: the studio's page on loopback, and tables for friends.

pub mod guard;
pub mod listening;
pub mod page;
pub mod studio;
pub mod tables;
