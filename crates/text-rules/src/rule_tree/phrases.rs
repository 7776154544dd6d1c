//! The patterns by which card text says a call: the prelude's, or those of an author's own procedure.

use std::borrow::Cow;

use sgs_prelude::pattern::{ANY, Parameter, Pattern};
use sgs_prelude::{Builtin, Wording};

use super::Term;

/// The effects that stand for several calls. A slot is a part, by its position.
const IDIOMS: &[(&str, &str, &str)] = &[
    ("recover_to", "{0}将体力回复至{1}点", "{0} recover to {1} HP"),
    ("lose_skills", "{0}失去所有武将技能", "{0} lose all the general's skills"),
    ("restore", "{0}复原武将牌", "{0} turn face up and become unchained"),
    ("move_field", "{0}移动场上的一张牌", "{0} move a card on the table"),
    ("again", "{0}重复此流程", "{0} do this again"),
    (
        "take_generals",
        "{0}随机获得{1}张未登场的武将牌，称为{2}",
        "{0} take {1} of the unused generals at random as {2}",
    ),
    ("alternate", "{0}先开始，与{1}轮流打出一张{2}", "{0} take turns with {1} to play a {2}, going first"),
];

impl Term {
    /// Of overloads, the first.
    pub fn builtin(&self) -> Option<Builtin> {
        Builtin::named(self.view().0)
    }

    pub fn patterns(&self) -> Cow<'_, [Pattern]> {
        if let Some(own) = &self.own {
            return own.patterns.as_slice().into();
        }
        if let Some(builtin) = self.builtin() {
            return builtin.entry().patterns().into();
        }
        IDIOMS.iter().filter(|row| self.is(row.0)).filter_map(|row| self.pattern(row.1, row.2)).collect()
    }

    pub fn wording(&self) -> Wording {
        let declared = || self.builtin().map(|builtin| builtin.entry().wording);
        self.own.as_ref().map(|own| own.wording).or_else(declared).unwrap_or_default()
    }

    /// One whose slots are this term's parts, by position.
    pub fn pattern(&self, zh: &str, en: &str) -> Option<Pattern> {
        let parameter = |(name, part): (_, &Term)| Parameter { name, kind: part.ty.kind(), default: Some(ANY) };
        let parameters: Vec<_> = ["0", "1", "2", "3"].into_iter().zip(self.parts.iter()).map(parameter).collect();
        Pattern::new(zh, Some(en), &[], &parameters).ok()
    }

    /// Whether the call meets the pattern's conditions.
    pub fn suits(&self, pattern: &Pattern) -> bool {
        let is = |part: &Term, word: &str| match part.int() {
            Some(number) => word.parse() == Ok(number),
            None if word == "[]" => part.is("list") && part.parts.is_empty(),
            None => *part.head == *word && part.parts.is_empty(),
        };
        pattern.conditions.iter().all(|(at, word)| self.parts.get(*at).is_some_and(|part| is(part, word)))
    }
}
