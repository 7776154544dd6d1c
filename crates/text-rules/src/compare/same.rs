//! Differences that make none, given what else the two deeds say.

use sgs_runtime::vocabulary::Base;

use super::deeds::Deed;
use super::differences::Difference;
use crate::binding::{TEXT, range_of};
use crate::rule_tree::{Term, UNLIMITED};
use crate::words::is_among;

/// A deed of the text, one of the code, and what each is a part of.
pub(super) struct Pair<'p> {
    pub said: &'p Deed,
    pub done: &'p Deed,
    pub code: &'p [Deed],
    pub words: &'p str,
}

impl Pair<'_> {
    pub fn is_same(&self, difference: &Difference) -> bool {
        let outer = difference.under.last().map_or(("", &[][..]), Term::view);
        match (&difference.text, &difference.code) {
            (Some(text), Some(code)) => self.are_same(text, code, outer),
            // There is no other party if both are one character.
            (Some(test), None) => {
                matches!(test.view(), ("!=", [who, me]) if me.is("self") && self.is_other_party(who))
                    && self
                        .code
                        .iter()
                        .any(|deed| deed.rule == self.done.rule && deed.any(&|part| part.is("other_party")))
            }
            (None, Some(part)) => match (outer.0, part.int()) {
                // No amount is below nothing, and no pick is of less than one.
                ("max", Some(0)) => difference.under.len() == 2,
                (_, Some(1)) => self.is_least_pick(part),
                _ => false,
            },
            (None, None) => true,
        }
    }

    fn are_same(&self, text: &Term, code: &Term, outer: (&str, &[Term])) -> bool {
        match (text.view(), code.view(), outer) {
            // Nothing but a 杀 or a 闪 is ever played, so code need not say `to use`.
            (_, _, ("converts", [_, _, names, _, plays, _])) if text == plays && code.name() == Some("true") => {
                let is_played = |name: &Term| matches!(name.name(), Some("杀" | "闪" | "basic"));
                let is_known =
                    names.constant || names.contains(&|part| part.is("ordinary_trick") || part.name() == Some("trick"));
                is_known
                    && !names.contains(&is_played)
                    && self.said.action.parts[3] == self.done.action.parts[3]
                    && self.said.action.parts[5] == self.done.action.parts[5]
            }
            (_, ("other_party", [_, me]), _) => me.is("self") && self.is_other_party(text),
            // The dead have a past too.
            (("players", _), ("seats", _), ("where" | "any", [_, test])) => {
                test.contains(&|part| part.ty.base == Base::Period)
            }
            (("gained_thus", own), ("drawn_thus", theirs), _) => {
                own == theirs && !self.code.iter().any(|deed| deed.action.is("gain"))
            }
            (("put_equipment", own), ("place", theirs @ [_, card]), _) => {
                let is_worn = |term: &Term| term.is("picks") && term.parts[0] == *card && term.parts[1].is("equipped");
                own == theirs && self.done.context.iter().any(is_worn)
            }
            // A text has no name for what it says to remember.
            (_, _, ("memory", _)) if text.constant && code.constant => {
                let is_other = |part: &Term| part.is("memory") && part.parts[1] != *code;
                !self.code.iter().any(|deed| deed.any(&is_other))
            }
            _ if text.constant && code.constant && text.ty.base == Base::Tag => {
                code.head.strip_suffix('牌') == Some(&text.head)
            }
            // A text that gives a pile no name leaves it to the code.
            _ if text.constant && code.constant && text.ty.base == Base::Pile && code.ty.base == Base::Pile => {
                let is_other_pile = |part: &Term| part.constant && part.ty.base == Base::Pile && part != code;
                !self.words.contains(&*text.head) && !self.code.iter().any(|deed| deed.any(&is_other_pile))
            }
            // 任意张 and 至多两张 do not say whether none will do.
            (_, _, ("picks", [.., fewest, most])) if text == fewest && fewest != most && code.int() == Some(0) => {
                let is_open = |words: &str| words.contains("任意") || words.contains("至多");
                text.int() == Some(1) && self.words_of(&outer.1[0]).is_some_and(is_open)
            }
            (_, ("count", [all]), ("picks", [picked, ..])) if text.int() == Some(UNLIMITED) => self
                .done
                .context
                .iter()
                .any(|term| term.is("picks") && term.parts[0] == *picked && term.parts[1] == *all.unfiltered().0),
            _ => false,
        }
    }

    fn words_of(&self, term: &Term) -> Option<&str> {
        self.words.get(range_of(term.span)).filter(|_| term.span.file == TEXT)
    }

    /// Whether it is the one of two characters in an event that is not known to be the owner.
    fn is_other_party(&self, who: &Term) -> bool {
        let is_party = |term: &Term| is_among(term.view().0, ".source .target .user");
        let is_owner = |test: &Term| matches!(test.view(), ("==", [party, me]) if is_party(party) && party != who && me.is("self"));
        is_party(who) && self.said.context.iter().any(is_owner)
    }

    fn is_least_pick(&self, one: &Term) -> bool {
        let is_least = |least: &Term| least.is("max") && least.parts.iter().any(|part| part.span == one.span);
        self.done
            .context
            .iter()
            .any(|term| term.is("picks") && is_least(&term.parts[3]) && term.parts[3] != term.parts[4])
    }
}
