//! A compiled `test`: a table to set, and steps that answer by meaning.

use serde::{Deserialize, Serialize};
use sgs_diagnostic::Span;

use super::Choices;
use crate::ids::*;
use crate::value::{Face, Word};
use crate::vocabulary::{Base, Gender, Phase, Suit, Type, Zone};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Scenario {
    pub name: String,
    pub pack: PackId,
    pub span: Span,
    pub mode: ModeId,
    pub choices: Choices,
    /// Without a seed nothing is shuffled, and a random pick takes the first.
    pub seed: Option<u64>,
    pub start: Start,
    /// Whose turn it is.
    pub first: Seat,
    pub seats: Vec<SeatSetup>,
    /// Indexed by [`CardId`]. The deck is listed from the top.
    pub cards: Vec<CardSetup>,
    pub under_deck: UnderDeck,
    /// The generals that are not at the table and can be dealt, if not all of them.
    pub pool: Option<Vec<GeneralId>>,
    pub steps: Vec<Step>,
}

/// What lies under the cards that a test lists for the deck.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum UnderDeck {
    #[default]
    Blanks,
    Nothing,
    /// The cards that the mode is played with.
    Printed,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Start {
    Draft,
    Deal,
    Turn,
    Phase(Phase),
}

impl Default for Start {
    fn default() -> Self {
        Start::Phase(Phase::Play)
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct SeatSetup {
    pub name: String,
    pub general: Option<GeneralId>,
    pub hp: Option<i32>,
    pub max_hp: Option<i32>,
    pub armour: i32,
    pub kingdom: Option<SymbolId>,
    pub gender: Option<Gender>,
    pub role: Option<SymbolId>,
    pub lord: bool,
    pub dead: bool,
    pub chained: bool,
    pub face_down: bool,
    pub skills: Vec<SkillId>,
    pub marks: Vec<(VariableId, i32)>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct CardSetup {
    pub face: Face,
    pub zone: Zone,
    pub owner: Option<Seat>,
    pub pile: SymbolId,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Step {
    pub span: Span,
    pub kind: StepKind,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum StepKind {
    Act(Act),
    /// The act must be impossible at every question from the step before to the step after.
    Cannot(Act),
    Expect(Vec<Assertion>),
    /// Code to run at the next play-phase question.
    Do(FunctionId),
    /// Ends the test at the next question that has a real choice.
    Stop,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Assertion {
    pub span: Span,
    pub test: FunctionId,
    /// A value to show when it fails, with its source.
    pub actual: Option<(FunctionId, Type, Span)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Act {
    pub seat: Seat,
    pub verb: Verb,
    /// The answers to the questions that follow from it.
    pub details: Vec<Detail>,
    /// Whether they wait while optional questions are declined.
    pub patient: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Verb {
    Use {
        card: CardPattern,
        via: Option<SkillId>,
    },
    Play {
        card: CardPattern,
        via: Option<SkillId>,
    },
    /// With its owner, where several could be meant.
    Invoke(SkillId, Option<Seat>),
    Accept,
    Choose,
    /// Declines the next question, or the next one that offers this skill.
    Decline(Option<SkillId>),
    EndPlay,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Detail {
    Card(CardPattern),
    /// A random card from a hand that the chooser cannot see.
    Unseen,
    Seat(Seat),
    /// Someone named along with a target, or picked by a skill.
    Named(Seat),
    /// The first meaning that the question can take. A word may be both a label and a name.
    Word {
        label: String,
        value: Option<(Base, Word)>,
    },
    Recast,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct CardPattern {
    pub name: NameId,
    pub suit: Option<Suit>,
    pub rank: Option<u8>,
}

impl CardPattern {
    pub fn matches(&self, face: Face) -> bool {
        face.name == self.name
            && self.suit.is_none_or(|suit| face.suit == Some(suit))
            && self.rank.is_none_or(|rank| face.rank == rank)
    }
}
