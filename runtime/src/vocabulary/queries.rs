//! The questions that the rules put to `modify` and `forbid` clauses.

use serde::{Deserialize, Serialize};

use super::Type;

#[derive(Debug, Clone, Copy)]
pub struct QueryInfo {
    pub word: &'static str,
    pub doc: &'static str,
    parameters: &'static [(&'static str, &'static str)],
    result: Option<&'static str>,
}

impl QueryInfo {
    /// The first parameter is always a player.
    pub fn parameters(&self) -> impl Iterator<Item = (&'static str, Type)> {
        self.parameters.iter().map(|&(name, spelling)| (name, Type::spelled(spelling)))
    }

    /// What is modified; `None` for a prohibition.
    pub fn result(&self) -> Option<Type> {
        self.result.map(Type::spelled)
    }
}

macro_rules! queries {
    (@result) => { None };
    (@result $result:literal) => { Some($result) };
    ($($variant:ident $word:literal($($name:literal: $spelling:literal),*) $(-> $result:literal)?, $doc:literal;)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Query {
            $($variant),*
        }

        impl Query {
            pub const ALL: &[Query] = &[$(Query::$variant),*];

            pub fn info(self) -> &'static QueryInfo {
                const INFO: &[QueryInfo] = &[$(QueryInfo {
                    word: $word,
                    doc: $doc,
                    parameters: &[$(($name, $spelling)),*],
                    result: queries!(@result $($result)?),
                }),*];
                &INFO[self as usize]
            }
        }
    };
}

queries! {
    Distance "distance"("from": "player", "to": "player") -> "int", "One character's distance to another.";
    AttackRange "attack_range"("player": "player") -> "int", "Attack range.";
    InRange "in_range"("from": "player", "to": "player") -> "bool", "Whether one character has another in attack range.";
    DrawsFromBottom "draws_from_bottom"("player": "player") -> "bool", "Whether they draw from the bottom of the deck.";
    HandLimit "hand_limit"("player": "player") -> "int", "The hand limit.";
    UseLimit "use_limit"("user": "player", "card": "card", "target": "player") -> "int",
        "How often a card with a `limit` may be used.";
    Reach "reach"("user": "player", "card": "card", "target": "player") -> "int",
        "How far a card with a `within` reaches.";
    MaxTargets "max_targets"("user": "player", "card": "card") -> "int", "How many targets may be picked. Not for a delayed trick, or a card with no choice of target: see `add_target`.";
    Recastable "recastable"("user": "player", "card": "card") -> "bool", "Whether a card may be recast.";
    SkillLimit "skill_limit"("player": "player", "skill": "skill") -> "int",
        "How often a skill with a limit may be invoked.";
    PickLimit "pick_limit"("player": "player", "skill": "skill") -> "int",
        "The most cards that one pick of a skill can take.";
    Suit "suit"("holder": "player", "card": "card") -> "suit", "The suit of a card that someone holds or judges.";
    Name "name"("holder": "player", "card": "card") -> "name", "The name of a hand card.";
    Target "target"("target": "player", "card": "card", "user": "player"), "Being chosen as a card's target.";
    Effect "effect"("target": "player", "card": "card", "user": "player"), "A card having an effect (对其无效).";
    Use "use"("user": "player", "card": "card"), "Using a card.";
    Play "play"("user": "player", "card": "card"), "Playing a card.";
    Discard "discard"("player": "player", "card": "card"), "Discarding a card of one's own.";
    Counting "counting"("player": "player", "card": "card"), "A hand card counting toward the hand limit.";
    Skill "skill"("player": "player", "skill": "skill"), "A skill working at all (失效).";
    Dying "dying"("player": "player"), "Dying, at 0 HP or less.";
}
