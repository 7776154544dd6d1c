//! Noun phrases that say what something is, and pick nothing.

use sgs_runtime::vocabulary::Base;

use super::forms::member;
use super::{Binder, Bound, span_of, unbound};
use crate::grammar::Phrase;
use crate::rule_tree::Term;

impl Binder<'_> {
    pub(super) fn described(&mut self, description: &Phrase) -> Bound {
        let (before, mentions) = (std::mem::replace(&mut self.is_describing, true), self.mentions.len());
        let described = self.value(description);
        self.is_describing = before;
        self.mentions.truncate(mentions);
        described
    }

    /// The test that a value is what a noun phrase says. The value is then what 其 means.
    pub(super) fn fits(&mut self, value: &Phrase, description: &Phrase) -> Bound {
        if description.is_nothing() {
            return self.value(description);
        }
        let (span, value) = (span_of(description), self.value(value)?);
        let described = self.described(description)?;
        if value.ty.base != described.ty.base && value.ty.base != Base::Card
            || value == described && value.ty.base == Base::Card
        {
            return unbound(description);
        }
        if !described.is("self") || self.bound("doing").is_some() {
            self.mentions.retain(|mention| mention.term != value);
        }
        let is_passing = value.contains(&|part| part.is("item"));
        if !described.is("self") && !is_passing {
            self.speak_of(&if described.ty.list { value.clone().at(span) } else { described.clone() });
        }
        // In 一名角色对其他角色…, it is another than that one.
        if let Some(doing) = self.bound("doing").filter(|doing| *doing != value && doing.ty.base == value.ty.base)
            && described.is("others")
            && !(is_passing || value.ty.list)
            && !self.rule().conditions.iter().any(|test| test.contains(&|part| part.is("self")))
        {
            let exists = value.ty.optional.then(|| Term::test("exists", vec![value.clone()], span));
            let differs = Term::test("!=", vec![value, doing], span);
            return Ok(super::forms::all_of(exists.into_iter().chain([differs]).collect(), span));
        }
        if !value.ty.list {
            return Ok(member(&value, &described, span));
        }
        let number = self.next_serial();
        let item = Term::leaf("item", value.ty.base.one(), span).numbered(number);
        Ok(super::forms::any(value, member(&item, &described, span), number, span))
    }
}
