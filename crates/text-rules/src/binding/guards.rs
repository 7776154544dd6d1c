//! Words of a meaning that add nothing to a rule, and only fail where a phrase would be misread.

use sgs_runtime::vocabulary::Base;

use super::blocks::Opened;
use super::forms::truth;
use super::{Binder, Bound, span_of, unbound};
use crate::grammar::Phrase;
use crate::rule_tree::{RuleKind, Step, Term};

impl Binder<'_> {
    pub(super) fn guard(&mut self, phrase: &Phrase) -> Option<Bound> {
        let holds = match phrase.view() {
            ("fresh", []) => Ok(self.is_fresh()),
            ("unless", [body]) => Ok(self.clone().value(body).is_err()),
            ("is_known", [a, b]) => self.is_known(a, b),
            ("is_several", [things]) => self.is_several(things),
            ("is_pair", [things]) => self.value(things).map(|things| is_pair(&things)),
            ("is_picked", [things]) => self.value(things).map(|things| things.is("pick")),
            ("is_sifted", [part, whole]) => self.is_sifted(part, whole),
            ("is_gear", [cards]) => self.value(cards).map(|cards| self.is_gear(&cards)),
            ("is_each", [who]) => self.value(who).map(|who| who.is("each")),
            ("opening", []) => {
                Ok(self.blocks.iter().flat_map(|block| &block.steps).all(|step| matches!(step, Step::Pick { .. })))
            }
            ("text_says", [words]) => Ok(self.source.text.contains(words.word())),
            ("is_action", []) => Ok(matches!(self.rule().kind, RuleKind::Action)),
            ("says_them", [words]) => {
                Ok(words.contains(&|part| part.is("recall") && part.parts.iter().any(|role| role.is("person"))))
            }
            ("picks_anew", [words]) => Ok(words.has(&["players", "others", "remove_target", "add_targets"])
                && !words.has(&["chooser", "most", "count"])),
            ("names_no_card", []) => Ok(self.bound("picked").is_none()
                && !self.is_describing
                && self.mentions.iter().all(|mention| mention.is_implied || &*mention.role != "card")),
            ("is_tagged", [tag]) => Ok(self.tags.iter().any(|known| known.name() == Some(tag.word()))),
            ("text_has", [word]) => Ok(self.text_has(word.word())),
            _ => return None,
        };
        Some(holds.and_then(|holds| if holds { Ok(truth(true, span_of(phrase))) } else { unbound(phrase) }))
    }

    /// Whether two values are the same, as they stand or by the head of the rule.
    fn is_known(&mut self, a: &Phrase, b: &Phrase) -> Bound<bool> {
        let (a, b) = (self.value(a)?, self.value(b)?);
        let equates = |test: &Term| test.is("==") && test.parts.contains(&a) && test.parts.contains(&b);
        Ok(a == b || self.rule().conditions.iter().any(equates))
    }

    /// Whether a number, a list or a pick can come to more than one. The pick is not made.
    fn is_several(&mut self, things: &Phrase) -> Bound<bool> {
        let most = if let ("some", [_, most, _]) = things.view() { most } else { things };
        let most = self.value(most)?;
        Ok(if most.ty.list { !most.is_one_item() } else { most.ty.base == Base::Int && most.int() != Some(1) })
    }

    /// Whether some cards are all those of a kind among others, with no choice made.
    fn is_sifted(&mut self, part: &Phrase, whole: &Phrase) -> Bound<bool> {
        let (part, whole) = (self.value(part)?, self.value(whole)?);
        Ok(part.contains(&|source| source.is("where") && source.parts[0] == whole)
            && !part.contains(&|source| source.is("pick")))
    }

    fn is_gear(&self, cards: &Term) -> bool {
        let names_gear =
            |part: &Term| part.is("equipped") || part.name() == Some("equipment") || part.ty.base == Base::Slot;
        let says_so = |term: &Term| term.contains(&names_gear) && !term.contains(&|part| part.is("not"));
        says_so(cards) || self.blocks.iter().any(|block| matches!(&block.opened, Opened::Then(test) if says_so(test)))
    }

    fn text_has(&self, word: &str) -> bool {
        let mut likeliest = self.source.parsed.clauses.iter().filter_map(|clause| clause.readings.first());
        likeliest.any(|(phrase, _)| phrase.has(&[word]))
    }
}

fn is_pair(things: &Term) -> bool {
    match things.view() {
        ("pick", [_, _, fewest, most]) => fewest.int() == Some(2) && most.int() == Some(2),
        ("list", items) => items.len() == 2,
        _ => false,
    }
}
