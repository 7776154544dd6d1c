//! Who and what a text has mentioned, and the words that refer to them.

use std::rc::Rc;

use sgs_runtime::vocabulary::Base;

use super::{Binder, Bound, span_of, unbound};
use crate::grammar::Phrase;
use crate::rule_tree::Term;

#[derive(Clone)]
pub(super) struct Mention {
    /// `person`, `people`, `card` or `count`; the name of an effect, for its result; or whatever a rule has called it.
    pub role: Rc<str>,
    pub term: Term,
    /// Whether the text only implies it, as 受到伤害后 implies a source.
    pub is_implied: bool,
}

impl Binder<'_> {
    pub(super) fn referent(&mut self, phrase: &Phrase) -> Option<Bound> {
        Some(match phrase.view() {
            ("some" | "recall", _) => self.once(phrase),
            ("X" | "Y" | "Z" | "N", []) => self.unknown_number(phrase),
            ("mention", [role, value]) => self.value(value).inspect(|value| self.mention(role.word(), value.clone())),
            ("speak_of", [value]) => {
                self.value(value).map(|value| value.at(span_of(phrase))).inspect(|value| self.speak_of(value))
            }
            ("fits", [value, description]) => self.fits(value, description),
            ("described", [description]) => self.described(description).map(|described| match described.view() {
                ("described", [pool]) => pool.clone(),
                _ => described,
            }),
            ("afresh", [body]) => {
                let settled = self.settled.len();
                self.value(body).inspect(|_| self.settled.truncate(settled))
            }
            ("one", [person]) => self.one_person(person),
            ("single", [value]) => self.single(value),
            ("first_of" | "second_of", [pair]) => self.value(pair).and_then(|pair| match pair.view() {
                ("list", [first, second]) => Ok(if phrase.is("first_of") { first } else { second }.clone()),
                _ => unbound(phrase),
            }),
            ("every", [list]) => self.value(list).map(|list| if list.ty.list { self.open_loop(list) } else { list }),
            ("kept", [value]) => self.value(value).map(|value| {
                Term::new("let", vec![value.clone()], value.ty, span_of(phrase)).numbered(self.next_serial())
            }),
            ("doer_of", [result]) => self.value(result).and_then(|result| {
                let doer = result.parts.first().and_then(|call| call.parts.first());
                doer.cloned().map_or_else(|| unbound(phrase), Ok)
            }),
            ("apart", [person]) => self.apart(person),
            ("done_by", [doer, effects @ ..]) => self.done_by(phrase, doer, effects),
            ("jointly", [body]) => self.jointly(body),
            ("leftover", []) => self.leftover(phrase),
            _ => return None,
        })
    }

    pub(super) fn mention(&mut self, role: &str, term: Term) {
        self.mentions.push(Mention { role: role.into(), term, is_implied: false });
    }

    /// Under the role that its type gives it.
    pub(super) fn speak_of(&mut self, term: &Term) {
        let role = match (term.ty.base, term.ty.list) {
            _ if term.is("self") || term.constant || term.is("item") => return,
            (Base::Player, false) => "person",
            (Base::Player, true) => "people",
            (base, _) => base.names().0,
        };
        let is_acted_on = |doer: &Term| doer != term && doer.is("pick") && self.causee.as_ref() == Some(doer);
        if role == "person" && !term.is("pick") && self.bound("who").as_ref().is_some_and(is_acted_on) {
            self.mention("object", term.clone());
        }
        self.mention(role, term.clone());
    }

    /// The object of a verb, which is not its subject over again.
    pub(super) fn apart(&mut self, person: &Phrase) -> Bound {
        let doer = self.bound("who").unwrap_or_else(|| self.subject.clone());
        if person.is("recall") { self.with("avoided", doer, |this| this.value(person)) } else { self.value(person) }
    }

    /// Several characters where a verb takes one are gone through in turn.
    pub(super) fn one_person(&mut self, phrase: &Phrase) -> Bound {
        let people = self.value(phrase)?;
        self.each_of(people, phrase)
    }

    pub(super) fn each_of(&mut self, people: Term, phrase: &Phrase) -> Bound {
        match people.ty {
            ty if ty.base != Base::Player || ty.list && self.bound("it").is_some() => unbound(phrase),
            ty if ty.list => Ok(self.open_loop(people)),
            _ => Ok(people),
        }
    }

    fn once(&mut self, phrase: &Phrase) -> Bound {
        let is_same = |(known, _): &&(Phrase, Term)| Rc::ptr_eq(&known.parts, &phrase.parts);
        if let Some((_, term)) = self.settled.iter().find(is_same).filter(|_| !self.is_describing) {
            return Ok(term.clone());
        }
        let term = match phrase.view() {
            ("some", [fewest, most, pool]) => self.pick(phrase, fewest, most, pool)?,
            (_, roles) => self.recall(phrase, roles)?,
        };
        if !self.is_describing {
            self.settled.push((phrase.clone(), term.clone()));
        }
        Ok(term)
    }

    /// The cards of the latest such effect that someone did, where several have done it.
    fn done_by(&mut self, whole: &Phrase, doer: &Phrase, effects: &[Phrase]) -> Bound {
        let doer = self.described(doer)?;
        let is_theirs = |pair: &&[Mention]| {
            effects.iter().any(|effect| effect.is(&pair[0].role))
                && pair[1].role.ends_with("_by")
                && pair[1].term == doer
        };
        self.mentions.windows(2).rfind(is_theirs).map_or_else(|| unbound(whole), |pair| Ok(pair[0].term.clone()))
    }

    /// After two have each done the same with some cards, 这些牌 are those of both.
    fn jointly(&mut self, body: &Phrase) -> Bound {
        let from = self.mentions.len();
        let done = self.value(body)?;
        let new = self.mentions.get(from..).unwrap_or_default();
        let made: Vec<&Mention> =
            new.windows(2).filter(|pair| pair[1].role.ends_with("_by")).map(|pair| &pair[0]).collect();
        if let [one, another] = made[..]
            && one.role == another.role
            && one.term.ty.base == Base::Card
        {
            let (role, parts) = (one.role.clone(), vec![one.term.clone(), another.term.clone()]);
            let head = if parts.iter().any(|cards| cards.ty.list) { "concat" } else { "list" };
            let both = Term::new(head, parts, Base::Card.many(), span_of(body));
            self.mention(&role, both.clone());
            self.mention("card", both);
        }
        Ok(done)
    }
}
