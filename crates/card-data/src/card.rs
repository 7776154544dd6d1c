//! The words and numbers of a card.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Layer;

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "PrintedCard")]
pub struct Card {
    pub name: String,
    pub pack: String,
    pub kind: Kind,
    pub passages: Vec<Passage>,
    /// The words that are bold where they open a sentence, such as 锁定技.
    pub tags: Vec<String>,
    /// The author's pictures, from the lowest.
    pub layers: Vec<Layer>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "PrintedKind")]
pub enum Kind {
    General(General),
    Game(GameCard),
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "PrintedGeneral")]
pub struct General {
    pub title: String,
    /// One, or those that its player can pick from.
    pub kingdoms: Vec<String>,
    /// The maximum.
    pub hp: u32,
    pub starting_hp: u32,
    pub armour: u32,
    /// Each credit is empty if there is none.
    pub designer: String,
    pub artist: String,
    pub number: String,
    pub lord: bool,
    /// False where the author's frame has one of its own.
    pub emblem: bool,
    /// The 国战 face, on which each HP is half of a 阴阳鱼.
    pub paired: bool,
    /// Its 珠联璧合, which only the 国战 face shows.
    pub companions: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "PrintedGameCard")]
pub struct GameCard {
    pub suit: Option<Suit>,
    pub rank: String,
    pub class: Class,
    /// The class in words, such as 装备牌·武器.
    pub caption: String,
    pub range: Option<i32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "PrintedSuit")]
pub enum Suit {
    Spade,
    Heart,
    Club,
    Diamond,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "PrintedClass")]
pub enum Class {
    Basic,
    Trick,
    DelayedTrick,
    Equipment,
}

/// One skill, or the whole text of a game card.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "PrintedPassage")]
pub struct Passage {
    /// The skill's name, or empty.
    pub label: String,
    pub text: String,
}
