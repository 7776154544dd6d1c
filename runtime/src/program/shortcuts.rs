//! What the compiler knows of an opening, so that most probes run no code.

use serde::{Deserialize, Serialize};

use super::Image;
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
    pub(crate) fn passes(self, image: &Image, name: NameId) -> bool {
        match self {
            Self::Name(wanted) => image.counts_as(name, wanted),
            Self::EitherName(one, other) => image.counts_as(name, one) || image.counts_as(name, other),
            Self::Class(class) => image.names[name].class == Some(class),
        }
    }
}
