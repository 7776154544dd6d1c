//! What each head of a meaning does. `grammar/README.md` lists them.

use sgs_diagnostic::Span;
use sgs_runtime::vocabulary::{Base, Class, Colour, Gender, Period, Phase, Reason, Suit, Zone};

use super::forms::{all_of, any_of, compared, filtered, is, truth};
use super::{Binder, Bound, Doubt, span_of, unbound};
use crate::grammar::Phrase;
use crate::rule_tree::{Step, Term, UNLIMITED};

const DEEPEST: u32 = 96;

impl Binder<'_> {
    pub(super) fn value(&mut self, phrase: &Phrase) -> Bound {
        let Some(left) = self.fuel.get().checked_sub(1).filter(|_| self.depth < DEEPEST) else {
            return unbound(phrase);
        };
        self.fuel.set(left);
        self.depth += 1;
        let value = self.meaning(phrase);
        self.depth -= 1;
        value.and_then(|value| if value.is("?") { unbound(phrase) } else { Ok(value) })
    }

    fn meaning(&mut self, phrase: &Phrase) -> Bound {
        let span = span_of(phrase);
        let done = |()| truth(true, span);
        match phrase.view() {
            ("nothing", []) => Ok(done(())),
            (";", [first, then]) => self.in_turn(first, then),
            // A slot that is filled is meant, even if it cannot be bound.
            ("|", [slot, _]) if slot.is("given") && !slot.parts[0].is_nothing() => self.value(slot),
            ("|", ways) => self.first_fitting(phrase, ways),
            (word @ ("choice" | "nearly"), ways) => {
                let doubt = if word == "choice" { Doubt::Form } else { Doubt::Near };
                let way = self.fork(doubt, &phrase.range, vec![0..0; ways.len()]);
                self.first_fitting(phrase, &ways[way..])
            }
            // 你指定的角色 with no number is one who has been picked already.
            ("with", [name, _, body]) if name.is("chooser") && !body.has(&["some"]) => unbound(phrase),
            ("with", [name, value, body]) => {
                let value = self.value(value)?;
                let noun = if name.is("pool") { "noun" } else { "" };
                self.with(noun, done(()), |this| this.with(name.word(), value, |this| this.value(body)))
            }
            ("of", [_, body]) if body.is_nothing() => Ok(done(())),
            ("of", [value, body]) => {
                let value = self.value(value)?;
                self.about(value, body).map(|term| term.at(span))
            }
            ("given", [slot]) if !slot.is_nothing() => self.value(slot),
            ("given", _) => unbound(phrase),
            ("named", [name, kind]) => {
                let base = Base::named().find(|base| base.names().0 == kind.word()).unwrap_or(Base::Error);
                // Cards that are only called after the skill, as those that it drew are, are in no pile.
                let is_own_pile = base == Base::Pile && name.word() == self.source.name;
                if is_own_pile
                    && !["武将牌", "称", "置为", "作为", "移去", "移出", "扣置"]
                        .iter()
                        .any(|words| self.source.text.contains(words))
                {
                    return unbound(phrase);
                }
                Ok(Term::named(name.word(), base.one(), span))
            }
            ("written", [word]) => self.written(word.word(), phrase),
            ("compare", [sign, a, b]) => {
                self.value(&Phrase::new(sign.word(), vec![a.clone(), b.clone()], phrase.range.clone()))
            }
            ("where" | "any" | "map" | "most" | "least", [list, body]) => self.each(phrase, list, body),
            ("if_else", [test, then, otherwise]) => {
                let parts = vec![self.test(test)?, self.value(then)?, self.value(otherwise)?];
                Ok(Term::new("if", parts.clone(), parts[1].ty, span))
            }
            ("list", items) => {
                let items = items.iter().map(|item| self.value(item)).collect::<Bound<Vec<_>>>()?;
                let base = items.first().map_or(Base::Unknown, |item| item.ty.base);
                Ok(Term::new("list", items, base.many(), span))
            }
            ("and", [a, b]) => Ok(all_of(vec![self.test(a)?, self.test(b)?], span)),
            // The cards of a pile are not among those that a kind is looked for in.
            ("or", sides)
                if sides
                    .iter()
                    .any(|side| side.is("is") && side.parts[1].parts.last().is_some_and(|kind| kind.is("pile"))) =>
            {
                unbound(phrase)
            }
            ("or", [a, b]) => Ok(any_of(vec![self.test(a)?, self.test(b)?], span)),
            ("not", [test]) => Ok(self.test(test)?.negated().at(span)),
            ("exists", [value]) => Ok(Term::test("exists", vec![self.value(value)?], span)),
            ("is", [value, kind]) => {
                let (value, kind) = (self.value(value)?, self.value(kind)?);
                is(value, kind, self.next_serial(), span).map_or_else(|| unbound(phrase), Ok)
            }
            ("in", [item, list]) => {
                let (item, list) = (self.value(item)?, self.value(list)?);
                Ok(super::forms::member(&item, &list, span))
            }
            (sign @ ("==" | "!=" | "<" | "<=" | ">" | ">="), [a, b]) => {
                let (a, b) = (self.single(a)?, self.single(b)?);
                // No text compares a thing with itself.
                if a == b && a.ty.base != Base::Player && !a.constant && a.int().is_none() {
                    return unbound(phrase);
                }
                compared(sign, a, b, span).map_or_else(|| unbound(phrase), Ok)
            }
            (sign @ ("+" | "-" | "*" | "/" | "%"), [a, b]) => {
                let (a, b) = (self.value(a)?, self.value(b)?);
                super::forms::arithmetic(sign, a, b, span).map_or_else(|| unbound(phrase), Ok)
            }
            (sign @ ("=" | "+=" | "-="), [target, value]) => self.assign(phrase, sign, target, value).map(done),
            ("mark", [holder, name]) => {
                let (holder, name) = (self.one_person(holder)?, self.value(name)?);
                let parts = vec![holder, Term::named(&name.head, Base::Void.one(), name.span)];
                Ok(Term::new("mark", parts, Base::Int.one(), span).numbered(Period::Game as i32))
            }
            (head, []) if let Some(known) = self.name(head, span) => Ok(known),
            _ => (self.referent(phrase))
                .or_else(|| self.unread_field(phrase))
                .or_else(|| self.guard(phrase))
                .or_else(|| self.amendment(phrase))
                .or_else(|| self.event_phrase(phrase))
                .or_else(|| self.proviso(phrase))
                .or_else(|| self.option_phrase(phrase))
                .or_else(|| self.memory_phrase(phrase))
                .or_else(|| self.standing(phrase).map(|result| result.map(done)))
                .or_else(|| self.structure(phrase).transpose())
                .unwrap_or_else(|| self.call(phrase)),
        }
    }

    pub(super) fn test(&mut self, phrase: &Phrase) -> Bound {
        match self.value(phrase)? {
            test if test.ty == Base::Bool.one() => Ok(test),
            used if used.is("result") && used.ty.optional => Ok(Term::test("exists", vec![used], span_of(phrase))),
            _ => unbound(phrase),
        }
    }

    /// The one item of a list that the text treats as one thing, such as a card that was drawn.
    pub(super) fn single(&mut self, phrase: &Phrase) -> Bound {
        let value = self.value(phrase)?;
        super::forms::single(value).map_or_else(|| unbound(phrase), Ok)
    }

    fn first_fitting(&mut self, whole: &Phrase, ways: &[Phrase]) -> Bound {
        let mut result = unbound(whole);
        for way in ways {
            result = self.attempt(|this| this.value(way));
            if result.is_ok() {
                break;
            }
        }
        result
    }

    /// A loop over the objects of one verb ends with that verb.
    fn in_turn(&mut self, first: &Phrase, then: &Phrase) -> Bound {
        let depth = self.blocks.len();
        let before = self.value(first)?;
        self.close_loops(depth)?;
        if then.is_nothing() { Ok(before) } else { self.value(then) }
    }

    pub(super) fn with<T>(&mut self, name: &str, value: Term, bind: impl FnOnce(&mut Self) -> Bound<T>) -> Bound<T> {
        self.names.push((name.into(), value));
        let result = bind(self);
        self.names.pop();
        result
    }

    /// With `it` for the value, and an event's fields in sight.
    pub(super) fn about(&mut self, value: Term, body: &Phrase) -> Bound {
        let events = self.events.len();
        self.events.extend(matches!(value.ty.base, Base::Event(_)).then(|| value.clone()));
        let result = self.with("it", value, |this| this.value(body));
        self.events.truncate(events);
        result
    }

    pub(super) fn bound(&self, name: &str) -> Option<Term> {
        self.names.iter().rev().find(|(known, _)| **known == *name).map(|(_, value)| value.clone())
    }

    fn name(&self, word: &str, span: Span) -> Option<Term> {
        let at_phrase = |term: Term| if term.is("item") || term.is("self") { term.at(span) } else { term };
        (self.bound(word).map(at_phrase))
            .or_else(|| (word == "who").then(|| self.subject.clone()))
            .or_else(|| (word == "decider").then(|| self.decider()))
            // An invocation's `owner` is not that of the cards in a noun phrase.
            .or_else(|| self.field(word, span).filter(|_| word != "owner"))
            .or_else(|| self.constant(word, span))
    }

    /// In 令其摸或弃置一张牌, the one who makes them do it says which.
    fn decider(&self) -> Term {
        let doer = self.bound("who").unwrap_or_else(|| self.subject.clone());
        if self.causee.is_some() && !self.subject.ty.list { self.subject.clone() } else { doer }
    }

    pub(super) fn constant(&self, word: &str, span: Span) -> Option<Term> {
        if let Ok(number) = word.parse() {
            return Some(Term::integer(number, span));
        } else if let Some(period) = word.strip_prefix("this_").filter(|&rest| rest != "skill") {
            return Some(Term::named(period, Base::Period.one(), span));
        }
        let among = |base: Base, mut words: std::vec::IntoIter<&str>| words.any(|known| known == word).then_some(base);
        macro_rules! terms {
            ($($kind:ident),*) => {
                None$(.or_else(|| among(Base::$kind, Vec::from_iter($kind::ALL.iter().map(|term| term.spelling())).into_iter())))*
            };
        }
        let base = match word {
            "self" => return Some(Term::player(word, span)),
            "unlimited" => return Some(Term::integer(UNLIMITED, span)),
            "this_skill" => return Some(Term::named(&self.source.name, Base::Skill.one(), span)),
            "own_pile" => return Some(Term::named(&self.source.name, Base::Pile.one(), span)),
            "none" => return Some(Term::named(word, Base::Unknown.maybe(), span)),
            "true" | "false" => Base::Bool,
            "normal" => Base::Nature,
            _ if word.starts_with('"') => return Some(Term::named(&word[1..], Base::Void.one(), span)),
            _ => terms!(Suit, Colour, Class, Gender, Phase, Zone, Reason).or_else(|| {
                let kinds = self.source.lexicon.kinds(word).iter();
                kinds.copied().find(|kind| ![Base::Skill, Base::Pile, Base::Mark, Base::General].contains(kind))
            })?,
        };
        Some(Term::named(word, base.one(), span))
    }

    /// A value as the prelude writes it.
    pub(super) fn written(&mut self, word: &str, within: &Phrase) -> Bound {
        match word {
            "[]" => Ok(Term::leaf("list", Base::Unknown.many(), span_of(within))),
            _ if word.starts_with('_') => self.written("none", within),
            _ => self.value(&Phrase::new(&word.replace(' ', "_"), Vec::new(), within.range.clone())),
        }
    }

    fn each(&mut self, whole: &Phrase, list: &Phrase, body: &Phrase) -> Bound {
        let (span, list) = (span_of(whole), super::forms::as_list(self.value(list)?));
        let number = self.next_serial();
        let item = Term::leaf("item", list.ty.base.one(), span).numbered(number);
        let picked = Term::leaf("picked", list.ty.base.many(), span);
        let body = match whole.is("where") {
            true => {
                // In 其中一张花色不同的牌, it is not they that it differs from.
                let among = self.mentions.iter().map(|mention| &mention.term).rfind(|cards| {
                    cards.is("result") && (**cards == list || list.is("revealed") && cards.parts[0].is("reveal"))
                });
                let (name, among) = among.cloned().map_or(("", picked.clone()), |among| ("avoided", among));
                self.with(name, among, |this| this.with("picked", picked, |this| this.about(item, body)))?
            }
            false => self.about(item, body)?,
        };
        let ty = match &*whole.head {
            "where" | "any" if body.ty != Base::Bool.one() => return unbound(whole),
            "where" => return Ok(filtered(list, body, number, span)),
            "any" => return Ok(super::forms::any(list, body, number, span)),
            "map" if !list.ty.list && !list.is("unread") => return unbound(whole),
            "map"
                if let ("map", [all, each]) = list.view()
                    && !each.ty.list =>
            {
                let parts = vec![all.clone(), body.with_item(number, each)];
                return Ok(Term::new("map", parts, body.ty.base.many(), span).numbered(list.number));
            }
            "map" => body.ty.base.many(),
            _ if body.ty.base != Base::Int => return unbound(whole),
            _ => list.ty.base.many(),
        };
        // Nobody is their own nearest.
        let list = match body.view() {
            ("distance", [from, _]) if whole.is("least") && list.is("players") && !from.is("item") => {
                Term::new("others", vec![from.clone()], list.ty, list.span)
            }
            _ => list,
        };
        Ok(Term::new(&whole.head, vec![list, body], ty, span).numbered(number))
    }

    /// In 当有“橘”的角色受到伤害时，移去1枚“橘”, the mark is theirs.
    fn held_mark(&mut self, mark: Term, phrase: &Phrase) -> Term {
        let ("mark", [holder, name]) = mark.view() else { return mark };
        let clause = self.source.text[..phrase.range.end].rsplit(['，', '。', '；']).next().unwrap_or_default();
        let is_same_kind = |part: &Term| part.is("mark") && part.parts[1] == *name && !part.parts[0].is("item");
        let tested = self.rule().conditions.iter().find_map(|test| test.find(&is_same_kind)).cloned();
        tested.filter(|_| holder.is("self") && !clause.contains('你')).unwrap_or(mark)
    }

    fn assign(&mut self, whole: &Phrase, sign: &str, target: &Phrase, value: &Phrase) -> Bound<()> {
        let depth = self.blocks.len();
        let (target, value) = (self.value(target)?, self.value(value)?);
        if !target.is("mark") && !target.is("memory") && !self.can_change(&target) || target.ty.base != value.ty.base {
            return unbound(whole);
        }
        let target = if sign == "-=" { self.held_mark(target, whole) } else { target };
        if target.is("mark") {
            self.mention("tally", target.clone());
        }
        if value.ty.base == Base::Int && (sign != "=" || !target.is("mark")) {
            self.mention("count", value.clone());
            if sign == "-=" && target.is("mark") {
                self.mention("spent", value.clone());
            }
        }
        let sign = ["=", "+", "-"].into_iter().find(|known| sign.starts_with(known)).unwrap_or("=");
        let (sign, value) = match super::forms::opposite_of(&value) {
            Some(less) if sign == "+" => ("-", less),
            _ => (sign, value),
        };
        self.step(Step::Set { target: target.at(span_of(whole)), sign, value });
        self.close_loops(depth)
    }
}
