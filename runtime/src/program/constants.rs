//! The names of constants.

use super::Image;
use crate::ids::{GeneralId, NameId, SkillId, SymbolId, VariableId};
use crate::value::{Value, Word};
use crate::vocabulary::{Base, Class, Colour, Gender, Period, Phase, Reason, Suit, Zone};

impl Image {
    /// A value as source spells it, if its type is one whose values have names.
    pub fn spelling(&self, kind: Base, word: Word) -> Option<&str> {
        Some(match kind {
            Base::Name => &self.names[NameId::from_word(word)].name,
            Base::Skill => &self.skills[SkillId::from_word(word)].name,
            Base::General => &self.generals[GeneralId::from_word(word)].key,
            Base::Mark => &self.variables[VariableId::from_word(word)].name,
            Base::Suit => Suit::from_word(word).spelling(),
            Base::Colour => Colour::from_word(word).spelling(),
            Base::Class => Class::from_word(word).spelling(),
            Base::Gender => Gender::from_word(word).spelling(),
            Base::Phase => Phase::from_word(word).spelling(),
            Base::Zone => Zone::from_word(word).spelling(),
            Base::Reason => Reason::from_word(word).spelling(),
            Base::Period => Period::from_word(word).spelling(),
            Base::Kingdom | Base::Role | Base::Nature | Base::Slot | Base::Tag | Base::Pile => {
                &self.symbols[SymbolId::from_word(word)].name
            }
            _ => return None,
        })
    }
}
