//! What packs tell the bots. The unit is the worth of a card drawn from the deck.

use serde::{Deserialize, Serialize};

use crate::ids::{NameId, SkillId};

/// No hint is further from zero.
pub const LARGEST_HINT: f32 = 20.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hinted {
    /// What it is worth to hold it.
    Card(NameId),
    /// What to add to the worth of invoking it.
    Skill(SkillId),
}

/// A procedure's `@worth`: `value` to the argument `to`, times the argument `times`, on top of what its body does.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Worth {
    pub to: u8,
    pub value: f32,
    pub times: Option<u8>,
}
