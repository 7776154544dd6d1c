//! The search that is about one skill, card or mode, and is led by its code.
//!
//! [`search`] walks at random from tables that are laid with what the code mentions, and goes on from the walks that
//! reached something new. Whoever runs it says which walk is of interest. That one is written down as a scenario,
//! shrunk as a fault is, and given expectations and a name.
//!
//! Invariant: budgets count work and never time, and every seed comes from the subject's name.

pub mod circumstances;
mod english;
pub mod expecting;
pub mod kit;
pub mod laying;
pub mod naming;
pub mod parting;
pub mod polish;
pub mod probes;
mod repertoire;
pub mod rulings;
pub mod script;
pub mod search;
pub mod stage;
pub mod story;
pub mod subject;
pub mod tidy;
pub mod translation;
