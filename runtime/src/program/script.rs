//! A compiled `test`: a table to set, and steps that answer by meaning.

use serde::{Deserialize, Serialize};
use sgs_diagnostic::Span;

use super::{Choices, Image};
use crate::ids::*;
use crate::value::{Face, Word};
use crate::vocabulary::{Base, Gender, Phase, Suit, Type, Zone};
use crate::{Chosen, Rules, SecretSeed, Setup};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Scenario {
    pub name: String,
    pub pack: PackId,
    pub span: Span,
    pub mode: ModeId,
    /// The packs in play, if not the mode's and the test's own.
    pub packs: Option<Vec<PackId>>,
    /// The standalone packs that it uses a name of.
    pub borrows: Vec<PackId>,
    pub choices: Choices,
    /// For a test that starts at the shuffle: the generals that it seats whatever the draft gives.
    pub chosen: Vec<Chosen>,
    /// Without a seed nothing is shuffled, and a random pick takes the first.
    pub seed: Option<u64>,
    /// Takes the place of `seed`.
    pub secret_seed: Option<SecretSeed>,
    pub start: Start,
    /// Whose turn it is.
    pub first: Seat,
    pub seats: Vec<SeatSetup>,
    /// Indexed by [`CardId`]. The deck is listed from the top.
    pub cards: Vec<CardSetup>,
    pub under_deck: UnderDeck,
    pub memories: Vec<GivenMemory>,
    /// The generals that are not at the table and can be dealt, if not all of them.
    pub pool: Option<Vec<GeneralId>>,
    pub steps: Vec<Step>,
    /// Who must be the one asked at the `stop`.
    pub asked: Option<Seat>,
    /// What follows the steps.
    pub probe: Option<Probe>,
    /// Source cannot state this, so a test is always of today's rules. Only the following of an old replay is not.
    #[serde(skip)]
    pub rules: Rules,
}

impl Scenario {
    /// The table of the game that this set-up and seed give.
    pub fn from_shuffle(setup: &Setup, seed: u64) -> Self {
        Self {
            mode: setup.mode,
            packs: Some(setup.packs.clone()),
            choices: setup.choices.clone(),
            chosen: setup.chosen.clone(),
            seed: setup.secret_seed.is_none().then_some(seed),
            secret_seed: setup.secret_seed,
            rules: setup.rules,
            start: Start::Shuffle,
            seats: (0..setup.players).map(|seat| SeatSetup::plain(Seat(seat))).collect(),
            ..Self::default()
        }
    }

    /// The packs that its mode and options play with, unless it names its own.
    pub(crate) fn usual_packs(&self, image: &Image) -> Vec<PackId> {
        let mode = &image.modes[self.mode];
        self.packs.clone().unwrap_or_else(|| image.packs_named(mode.packs.iter().chain(self.choices.packs(mode))))
    }

    pub(crate) fn setup(&self, image: &Image) -> Setup {
        let packs = self.usual_packs(image).into_iter().chain(self.packs.is_none().then_some(self.pack)).collect();
        let setup = Setup::new(self.mode, self.seats.len() as u8, packs);
        Setup {
            choices: self.choices.clone(),
            chosen: self.chosen.clone(),
            rules: self.rules,
            secret_seed: self.secret_seed,
            ..setup
        }
    }
}

/// Steps that are taken only as far as they can be, and what is then looked for.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Probe {
    pub span: Span,
    pub tried: Vec<Act>,
    pub goal: Goal,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub enum Goal {
    /// The game gets to its next play-phase question, or its end.
    #[default]
    NoTrouble,
    /// These steps cannot be repeated for gain without end.
    NoLoop(Vec<Act>),
    /// This skill fires in random play.
    Fires(SkillId),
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
    /// As a real game does, so that a seed gives the same game as it does there.
    Shuffle,
    Draft,
    Deal,
    Turn,
    Phase(Phase),
}

impl Start {
    pub fn all() -> impl Iterator<Item = Start> {
        [Start::Shuffle, Start::Draft, Start::Deal, Start::Turn]
            .into_iter()
            .chain(Phase::ALL.iter().copied().map(Start::Phase))
    }

    pub fn spelling(self) -> &'static str {
        match self {
            Start::Shuffle => "shuffle",
            Start::Draft => "draft",
            Start::Deal => "deal",
            Start::Turn => "turn_start",
            Start::Phase(phase) => phase.spelling(),
        }
    }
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
    /// With this, `general` is the main of two.
    pub deputy: Option<GeneralId>,
    /// Whether each of those two starts hidden.
    pub hidden: [bool; 2],
    pub hp: Option<i32>,
    pub max_hp: Option<i32>,
    pub armour: Option<i32>,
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

impl SeatSetup {
    /// With nothing but a name.
    pub fn plain(seat: Seat) -> Self {
        let stem = "甲乙丙丁戊己庚辛壬癸子丑寅卯辰巳午未申酉戌亥".chars().nth(seat.index());
        Self { name: stem.map_or_else(|| format!("座{}", seat.index() + 1), String::from), ..Self::default() }
    }
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct CardSetup {
    pub face: Face,
    pub zone: Zone,
    pub owner: Option<Seat>,
    pub pile: SymbolId,
}

/// A value that a seat's memory has from the start.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct GivenMemory {
    pub seat: Seat,
    pub memory: VariableId,
    /// Run once the cards are in place.
    pub value: FunctionId,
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
    /// The seat has had exactly this many chances to invoke the skill.
    Offered {
        seat: Seat,
        skill: SkillId,
        times: u32,
    },
    /// Each has happened, and first did so after the one before it.
    Order(Vec<(Span, Happening)>),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Happening {
    /// An invocation, a use or a play, with some of its targets.
    Deed { seat: Seat, verb: Verb, targets: Vec<Seat> },
    /// Code that gives a list of events, or else one or none.
    Events { function: FunctionId, is_list: bool },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Assertion {
    pub span: Span,
    pub test: FunctionId,
    pub clues: Vec<Clue>,
}

/// A value to show when an assertion fails.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Clue {
    pub kind: ClueKind,
    pub span: Span,
    pub ty: Type,
    /// It fails if the value had no part in the failure.
    pub function: FunctionId,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum ClueKind {
    Value,
    /// What a pattern or a predicate is about, which its name alone would not explain.
    Subject,
    /// The items that settle an `any` by passing its test, or an `all` by failing it.
    Witnesses {
        pass: bool,
    },
    /// What a value was worked out from, such as the list that is counted.
    Background,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Act {
    pub seat: Seat,
    pub verb: Verb,
    /// Which is meant, from 0, of several answers that the verb fits.
    pub nth: usize,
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
    /// With which is meant, from 0, of several such cards.
    Card(CardPattern, usize),
    /// A random card from a hand that the chooser cannot see.
    Unseen,
    Seat(Seat),
    /// Someone named along with a target, or picked by a skill.
    Named(Seat),
    /// The first meaning that the question can take. A word may be both a label and a name.
    Word {
        label: String,
        value: Option<(Base, Word)>,
        nth: usize,
    },
    Recast,
    /// Ends a pick of several.
    Done,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct CardPattern {
    pub name: NameId,
    pub suit: Option<Suit>,
    pub rank: Option<u8>,
}

impl From<Face> for CardPattern {
    fn from(face: Face) -> Self {
        Self { name: face.name, suit: face.suit, rank: face.suit.and(Some(face.rank)).filter(|&rank| rank > 0) }
    }
}

impl CardPattern {
    pub fn named(name: NameId) -> Self {
        Self { name, suit: None, rank: None }
    }

    /// What is left unsaid comes from the deck of the card's own pack: a copy that is not among those laid before it.
    pub fn face_among(self, image: &Image, laid: &[CardSetup]) -> Face {
        if self.name == NameId(0) && self.suit.is_none() {
            return Face::default();
        }
        let printed = || image.packs[image.names[self.name].pack].deck.iter().filter(|face| self.matches(**face));
        let is_fresh = |face: &&Face| laid.iter().all(|card| card.face != **face);
        let invented = Face::new(self.name, self.suit.or(Some(Suit::Spade)), self.rank.unwrap_or(1));
        printed().find(is_fresh).or(printed().next()).copied().unwrap_or(invented)
    }

    pub fn matches(&self, face: Face) -> bool {
        face.name == self.name
            && self.suit.is_none_or(|suit| face.suit == Some(suit))
            && self.rank.is_none_or(|rank| face.rank == rank)
    }
}
