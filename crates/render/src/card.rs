//! What is printed on a card.

use crate::Art;

#[derive(Debug, Clone)]
pub struct Card {
    pub name: String,
    pub pack: String,
    pub kind: Kind,
    pub passages: Vec<Passage>,
    /// The words that are bold where they open a sentence, such as 锁定技.
    pub tags: Vec<String>,
    pub art: Option<Art>,
}

#[derive(Debug, Clone)]
pub enum Kind {
    General(General),
    Game(GameCard),
}

#[derive(Debug, Clone)]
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
}

#[derive(Debug, Clone)]
pub struct GameCard {
    pub suit: Option<Suit>,
    pub rank: String,
    pub class: Class,
    /// The class in words, such as 装备牌·武器.
    pub caption: String,
    pub range: Option<i32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Suit {
    Spade,
    Heart,
    Club,
    Diamond,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Basic,
    Trick,
    DelayedTrick,
    Equipment,
}

/// One skill, or the whole text of a game card.
#[derive(Debug, Clone)]
pub struct Passage {
    /// The skill's name, or empty.
    pub label: String,
    pub text: String,
}
