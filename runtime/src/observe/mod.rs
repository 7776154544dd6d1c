//! What only watches a game, or a copy of one: nothing here decides a rule.

pub mod bot_view;
pub mod replay;
pub mod scenario;
pub mod tally;
pub mod trace;
pub mod why;
