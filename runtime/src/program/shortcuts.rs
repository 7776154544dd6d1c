//! What the compiler knows of an opening, so that most probes run no code.

use serde::{Deserialize, Serialize};

use super::Program;
use crate::ids::NameId;
use crate::vocabulary::Class;

/// An opening's first test, if that is only of what kind a card is.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Guard {
    /// The argument that is the card, or the event that has it.
    pub argument: u8,
    pub field: Option<u16>,
    pub test: CardTest,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub enum CardTest {
    Name(NameId),
    EitherName(NameId, NameId),
    Class(Class),
}

impl CardTest {
    #[inline]
    pub(crate) fn passes(self, program: &Program, name: NameId) -> bool {
        let kinship = program.kinships[name];
        let counts_as = |wanted: NameId| kinship.root == wanted || name == wanted;
        match self {
            Self::Name(wanted) => counts_as(wanted),
            Self::EitherName(one, other) => counts_as(one) || counts_as(other),
            Self::Class(class) => kinship.class == Some(class),
        }
    }
}
