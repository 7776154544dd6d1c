//! X and Y, by the notes that define them.

use sgs_runtime::vocabulary::Base;

use super::{Binder, Bound, span_of, unbound};
use crate::grammar::Phrase;
use crate::rule_tree::Term;

impl Binder<'_> {
    /// X, by the first definition that follows it, or else the last.
    pub(super) fn unknown_number(&mut self, letter: &Phrase) -> Bound {
        if let Some(known) = self.mentions.iter().rev().find(|mention| mention.role == letter.head) {
            return Ok(known.term.clone());
        }
        let defines = |note: &&Phrase| note.contains(&|part| part.is("define") && part.parts[0].is(&letter.head));
        let all = || self.source.parsed.notes.iter().filter(defines);
        let Some(note) = all().find(|note| note.range.end > letter.range.start).or_else(|| all().next_back()) else {
            let stand_in = Term::leaf("unread", Base::Int.one(), span_of(letter)).numbered(self.next_serial());
            let may_be_defined = self.source.parsed.clauses.iter().any(|clause| {
                clause.readings.is_empty() && self.source.text[clause.range.clone()].contains(&*letter.head)
            });
            return if may_be_defined {
                Ok(stand_in).inspect(|term| self.mention(&letter.head, term.clone()))
            } else {
                unbound(letter)
            };
        };
        let (names, mentions) = (std::mem::take(&mut self.names), self.mentions.len());
        let me = Term::player("self", span_of(letter));
        let value = self.with("defining", me.clone(), |this| this.with("who", me, |this| this.value(note)));
        self.names = names;
        self.mentions.truncate(mentions);
        let value = self.counted_alike(letter, note, value?)?;
        let named = Term::new("let", vec![value.clone()], value.ty, span_of(letter)).numbered(self.next_serial());
        self.mention(&letter.head, named.clone());
        Ok(named)
    }

    /// In X为你手牌中的红色牌数，Y为黑色牌数, Y is counted among the same cards as X.
    fn counted_alike(&mut self, letter: &Phrase, note: &Phrase, value: Term) -> Bound {
        let words = self.source.text.get(note.range.clone()).unwrap_or_default();
        let names_holder = words.rsplit('Y').next().is_some_and(|words| words.contains(['你', '其', '角']));
        let ("count", [counted]) = value.view() else { return Ok(value) };
        if !letter.is("Y") || names_holder || !counted.is("where") || !counted.parts[0].is("cards") {
            return Ok(value);
        }
        let first = self.clone().unknown_number(&Phrase::new("X", Vec::new(), letter.range.clone()))?;
        match first.parts.first().map(Term::view) {
            Some(("count", [model])) if model.is("where") && model.parts[0].ty == counted.ty => {
                Ok(value.with_parts(vec![counted.with_parts(vec![model.parts[0].clone(), counted.parts[1].clone()])]))
            }
            _ => unbound(letter),
        }
    }
}
