//! What the rest of an opening has asked about the cards of a pick. Cards that answer alike are interchangeable.
//!
//! Code learns of a card only from built-ins, so each that takes a card reports here while a search is on.

use sgs_prelude::Builtin;

use crate::game::{Game, Res};
use crate::ids::*;
use crate::item_set::ItemSet;
use crate::value::{Card, List, NONE, Shape, Value, Word};
use crate::vocabulary::Zone;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Look {
    Colour,
    Suit,
    Rank,
    Class,
    CountsAs(NameId),
    Name,
    /// Anything else. It tells every card from every other.
    Identity,
}

/// One search that is going on.
#[derive(Debug, Clone)]
pub(crate) struct Inspection {
    pub(super) pool: ItemSet,
    pub(super) looks: Vec<Look>,
}

impl Look {
    /// A built-in that is not listed is taken to tell all cards apart, which is slow but never wrong.
    fn taken_by(native: Builtin, arguments: &[(Shape, Word)]) -> Option<Self> {
        Some(match native {
            Builtin::Colour => Self::Colour,
            Builtin::Suit => Self::Suit,
            Builtin::Rank => Self::Rank,
            Builtin::Class => Self::Class,
            Builtin::CardIs => Self::CountsAs(Value::from_word(arguments.last()?.1)),
            Builtin::Name
            | Builtin::BaseName
            | Builtin::NameLength
            | Builtin::Delayed
            | Builtin::Slot
            | Builtin::Nature
            | Builtin::WeaponRange
            | Builtin::Converted
            | Builtin::Printed
            | Builtin::Restyle
            | Builtin::Accepts
            | Builtin::AcceptsOn
            | Builtin::AcceptsRidden
            | Builtin::CanUse
            | Builtin::CanTarget => Self::Name,
            // These read only where a card is, or hand it on to code whose own looks are noted.
            Builtin::Zone
            | Builtin::Owner
            | Builtin::Materials
            | Builtin::Movable
            | Builtin::Convert
            | Builtin::Rename
            | Builtin::CanDiscard
            | Builtin::Discardable
            | Builtin::CanPlay => return None,
            _ => Self::Identity,
        })
    }

    /// Whether the result can depend on the physical cards behind `card`.
    fn reaches(self, card: Card) -> bool {
        match self {
            Self::Identity | Self::Colour => true,
            Self::Suit | Self::Rank => card.several().is_none(),
            Self::Class | Self::CountsAs(_) | Self::Name => !card.is_fixed(),
        }
    }
}

impl Inspection {
    fn note(&mut self, look: Look) {
        if !self.looks.contains(&look) && !self.looks.contains(&Look::Identity) {
            self.looks.push(look);
        }
    }
}

impl Game<'_> {
    #[cold]
    pub(in crate::vm) fn note_look(&mut self, native: Builtin, arguments: &[(Shape, Word)]) {
        let Some(look) = Look::taken_by(native, arguments) else { return };
        for inspection in &mut self.scratch.inspections {
            let is_involved = |card: Card| {
                look.reaches(card)
                    && (card.several().is_some() || card.id().is_some_and(|id| inspection.pool.contains(id.word())))
            };
            let involves = |&(shape, word): &(Shape, Word)| match shape {
                Shape::Card if word != NONE => is_involved(Card::from_word(word)),
                Shape::Cards => self.heap.iter(List::from_word(word)).any(is_involved),
                _ => false,
            };
            if arguments.iter().any(involves) {
                inspection.note(look);
            }
        }
    }

    /// For what goes through a hand without being given its cards.
    pub(in crate::vm) fn note_look_at_names(&mut self) {
        self.scratch.inspections.iter_mut().for_each(|inspection| inspection.note(Look::Name));
    }

    /// Equal for two cards if neither those looks nor the rules can tell them apart.
    pub(super) fn likeness(&mut self, id: CardId, looks: &[Look]) -> Res<Vec<Word>> {
        let (card, face, program) = (self.board.cards[id], self.live_face(id)?, self.program);
        let mut likeness = vec![card.zone.word(), card.owner.word(), card.pile.word()];
        // Spending one of these changes what the rules allow.
        likeness.extend(matches!(card.zone, Zone::Equipment | Zone::Judgement).then_some(id.word()));
        for look in looks {
            likeness.extend([face, card.printed].map(|face| match *look {
                Look::Colour => face.colour.word(),
                Look::Suit => face.suit.word(),
                Look::Rank => face.rank.into(),
                Look::Class => program.names[face.name].class.word(),
                Look::CountsAs(name) => program.counts_as(face.name, name).word(),
                Look::Name => face.name.word(),
                Look::Identity => id.word(),
            }));
        }
        Ok(likeness)
    }
}
