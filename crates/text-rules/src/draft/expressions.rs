//! Terms as source, in the shorthand that a person would use.

use sgs_runtime::vocabulary::Base;

use super::writer::Writer;
use crate::rule_tree::{Term, UNLIMITED};
use crate::signatures::Signature;

/// How tightly a piece of source holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Tightness {
    Value,
    Where,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Atom,
}

use Tightness::{And, Atom, Comparison, Not, Or, Product, Sum, Value, Where};

/// Functions of a character that are written with it in front.
const METHODS: [&str; 8] = ["reaches", "in_phase", "wears", "has_skill", "has_slot", "has_room", "happened_in", "take"];

impl Writer<'_> {
    pub(super) fn value(&mut self, term: &Term) -> String {
        self.expression(term, Value)
    }

    pub(super) fn expression(&mut self, term: &Term, least: Tightness) -> String {
        let (source, tightness) = self.shortest(term);
        if tightness < least { format!("({source})") } else { source }
    }

    /// A test about `it`, where `and` and `or` are not mixed without brackets.
    fn joined(&mut self, term: &Term, word: &str) -> String {
        let tests = term.split(word);
        let tests = if word == "and" { self.guarded(&tests) } else { tests };
        let each = |this: &mut Self, test: &Term| {
            let known = this.known.len();
            let alone = this.guarded(std::slice::from_ref(test));
            let source = match alone.len() > 1 && word == "or" {
                true => this.expression(&crate::binding::forms::all_of(alone, test.span), Not),
                false => this.expression(test, Not),
            };
            // What one side of an `or` makes sure of is not known on the other.
            if word == "or" {
                this.known.truncate(known);
            }
            source
        };
        tests.iter().map(|test| each(self, test)).collect::<Vec<_>>().join(&format!(" {word} "))
    }

    pub(super) fn is_it(&self, term: &Term) -> bool {
        self.it.as_ref() == Some(term)
    }

    fn shortest(&mut self, term: &Term) -> (String, Tightness) {
        if self.is_it(term) {
            return ("it".into(), Atom);
        } else if let Some(name) = self.name_of(term) {
            return (name, Atom);
        }
        let infix = |this: &mut Self, a: &Term, sign: &str, b: &Term, own: Tightness, tighter: Tightness| {
            let left = this.expression(a, if own == Comparison { tighter } else { own });
            (format!("{left} {sign} {}", this.expression(b, tighter)), own)
        };
        match term.view() {
            ("", _) => (self.constant(term), Atom),
            // It is in a clause that has a hole, and so never runs.
            ("unread", _) => (if term.ty.base == Base::Int { "1" } else { "self" }.into(), Atom),
            ("#", _) if term.number == UNLIMITED => ("unlimited".into(), Atom),
            ("#", _) => (term.number.to_string(), Atom),
            ("let" | "cards_in" | "result", [inner]) => self.shortest(inner),
            ("pick", _) => (self.selection(term), Value),
            ("list", items) => {
                (format!("[{}]", items.iter().map(|item| self.value(item)).collect::<Vec<_>>().join(", ")), Atom)
            }
            ("and", _) => (self.joined(term, "and"), And),
            ("or", _) => (self.joined(term, "or"), Or),
            // An effect that may not come about is a condition by itself.
            ("exists", [made]) if made.is("result") && !made.parts[0].is("contest") && self.name_of(made).is_none() => {
                self.shortest(made)
            }
            ("exists", [value]) => (format!("{} exists", self.expression(value, Atom)), Comparison),
            ("empty", [list]) if self.is_filter(list) => (format!("not {}", self.fold(list, "any").0), Not),
            ("not", [inner]) => match inner.view() {
                ("empty", [list]) if self.is_filter(list) => self.fold(list, "any"),
                ("and", [a, b]) if a.is("empty") && b.is("empty") => {
                    self.shortest(&Term::test("or", vec![a.negated(), b.negated()], term.span))
                }
                ("any", [list, test]) if self.is_plain_denial(test) => {
                    self.fold(&inner.with_parts(vec![list.clone(), test.negated()]), "all")
                }
                ("is", [value, kind]) if !self.is_it(value) => infix(self, value, "is not", kind, Comparison, Sum),
                ("contains", [list, item]) => infix(self, item, "not in", list, Comparison, Sum),
                _ => (format!("not {}", self.expression(inner, Atom)), Not),
            },
            ("is", [value, kind]) if kind.ty.base == Base::Pile && value.ty.base != Base::Pile => {
                (format!("{} in self.{}", self.expression(value, Sum), kind.head), Comparison)
            }
            ("is", [value, kind]) if self.is_it(value) => self.shortest(kind),
            ("is", [value, kind]) => infix(self, value, "is", kind, Comparison, Sum),
            ("==", [value, me]) if me.is("self") && self.is_it(value) => ("self".into(), Atom),
            ("!=", [value, me]) if me.is("self") && self.is_it(value) => ("other".into(), Atom),
            ("!=", [value, me]) if me.is("self") && !value.is(".winner") => {
                (format!("{} is other", self.expression(value, Sum)), Comparison)
            }
            ("==", [a, b]) if a.ty.base == Base::Player && b.is("self") => infix(self, a, "is", b, Comparison, Sum),
            ("contains", [list, item]) => infix(self, item, "in", list, Comparison, Sum),
            (sign @ ("==" | "!=" | "<" | "<=" | ">" | ">="), [a, b]) => infix(self, a, sign, b, Comparison, Sum),
            ("-", [zero, value]) if zero.int() == Some(0) => (format!("-{}", self.expression(value, Atom)), Product),
            ("+" | "concat", [a, b]) => {
                (format!("{} + {}", self.listed(a, term, Sum), self.listed(b, term, Product)), Sum)
            }
            ("-" | "without", [a, b]) => infix(self, a, "-", b, Sum, Product),
            (sign @ ("*" | "/" | "%"), [a, b]) => infix(self, a, sign, b, Product, Atom),
            ("if", [test, then, otherwise]) => {
                let test = self.condition(test);
                (format!("if {test} {{ {} }} else {{ {} }}", self.value(then), self.value(otherwise)), Value)
            }
            ("mark" | "pile" | "memory", [holder, name]) => (self.member(holder, &name.head), Atom),
            ("where", [list, test]) => {
                let list = self.listed(list, term, Or);
                (format!("{list} where {}", self.body(term, test)), Where)
            }
            ("count", [list]) if self.is_filter(list) => self.fold(list, "count"),
            ("total", [list]) if list.is("map") => self.fold(list, "sum"),
            (head @ ("any" | "map" | "most" | "least"), [_, _]) => self.fold(term, head),
            (field, [event]) if field.starts_with('.') => (self.member(event, &field[1..]), Atom),
            (parameter, []) if parameter.starts_with('@') => (parameter[1..].into(), Atom),
            ("others", [me]) if me.is("self") => ("others".into(), Atom),
            (head, _) => (self.call(head, term), Atom),
        }
    }

    fn is_filter(&self, list: &Term) -> bool {
        list.is("where") && self.name_of(list).is_none()
    }

    /// Whether a test is the opposite of another, even where a value is absent.
    fn is_plain_denial(&mut self, test: &Term) -> bool {
        let known = self.known.len();
        let needs_nothing = self.needed(test).is_empty();
        self.known.truncate(known);
        needs_nothing && (test.is("not") || test.is("!=") && test.parts[0].ty.base != Base::Player)
    }

    /// One item, where the whole needs a list.
    fn listed(&mut self, part: &Term, whole: &Term, least: Tightness) -> String {
        if whole.ty.list && !part.ty.list { format!("[{}]", self.value(part)) } else { self.expression(part, least) }
    }

    pub(super) fn condition(&mut self, test: &Term) -> String {
        let known = self.known.len();
        let source = match self.guarded(&test.split("and")) {
            tests if tests.len() == 1 => self.expression(&tests[0], Or),
            tests => tests.iter().map(|test| self.expression(test, Not)).collect::<Vec<_>>().join(" and "),
        };
        self.known.truncate(known);
        source
    }

    fn constant(&self, term: &Term) -> String {
        match term.ty.base {
            Base::Period => format!("this {}", term.head),
            Base::Skill if *term.head == *sgs_dsl::simplified(self.skill) => "this skill".into(),
            _ => term.head.to_string(),
        }
    }

    /// A bare name is that of `it`, or else of the event.
    fn member(&mut self, owner: &Term, name: &str) -> String {
        let is_its_too =
            self.it.as_ref().is_some_and(|it| it.is("item") && crate::binding::field_of(it, name, it.span).is_some());
        let is_hidden = owner.is("event") && self.names.iter().any(|(_, known)| known == name);
        match self.is_it(owner) {
            true if !self.is_taken(name) => name.into(),
            _ if self.events.last() == Some(owner) && !is_its_too && !is_hidden => name.into(),
            _ => format!("{}.{name}", self.expression(owner, Atom)),
        }
    }

    fn fold(&mut self, term: &Term, word: &str) -> (String, Tightness) {
        let list = if term.parts[0].ty.list {
            self.expression(&term.parts[0], Atom)
        } else {
            format!("[{}]", self.value(&term.parts[0]))
        };
        (format!("{list}.{word}({})", self.body(term, &term.parts[1])), Atom)
    }

    /// The item is `it`, unless a filter inside speaks of it too.
    pub(super) fn body(&mut self, whole: &Term, body: &Term) -> String {
        let item = Term::leaf("item", whole.parts[0].ty.base.one(), body.span).numbered(whole.number);
        let is_shared = self.is_in_inner_filter(body, &item);
        let (names, outer) = (self.names.len(), std::mem::replace(&mut self.it, (!is_shared).then(|| item.clone())));
        let start =
            if is_shared { format!("{} => ", self.name(&item, ("each", "其中之一"))) } else { String::new() };
        let source = if body.ty.base == Base::Bool { self.condition(body) } else { self.value(body) };
        self.names.truncate(names);
        self.it = outer;
        start + &source
    }

    fn is_in_inner_filter(&self, term: &Term, item: &Term) -> bool {
        let is_fold = ["where", "any", "map", "most", "least"].contains(&term.view().0);
        self.name_of(term).is_none()
            && (is_fold && term.parts[1].contains(&|part| part == item)
                || term.parts.iter().any(|part| self.is_in_inner_filter(part, item)))
    }

    /// A pick of one, as `pick x:` takes it.
    pub(super) fn pool(&mut self, pick: &Term) -> String {
        let (list, word) = self.pool_word(pick, false, false);
        word.unwrap_or_else(|| self.expression(list, Or)) + &self.filter(&pick.parts[1])
    }

    pub(super) fn selection(&mut self, pick: &Term) -> String {
        let (fewest, most) = (&pick.parts[2], &pick.parts[3]);
        let count = match (self.expression(fewest, Atom), self.expression(most, Atom)) {
            (fewest, _) if most.int() == Some(UNLIMITED) => format!("{fewest}.."),
            (fewest, most) if fewest == most => most,
            (fewest, most) => format!("{fewest}..{most}"),
        };
        let count =
            if most.is("count") && most.parts[0] == pick.parts[1] && fewest == most { "all of".into() } else { count };
        let (list, word) = self.pool_word(pick, true, most.int() != Some(1));
        let of = if count == "all of" { "" } else { "of " };
        let pool = word.filter(|_| !of.is_empty()).unwrap_or_else(|| format!("{of}{}", self.expression(list, Or)));
        format!("{count} {pool}{}", self.filter(&pick.parts[1]))
    }

    fn pool_word<'t>(&self, pick: &'t Term, is_counted: bool, is_plural: bool) -> (&'t Term, Option<String>) {
        let (chooser, pool) = (&pick.parts[0], &pick.parts[1]);
        let list = if pool.is("where") && self.name_of(pool).is_none() { &pool.parts[0] } else { pool };
        let word = match list.view() {
            ("hand", [who]) if who == chooser => return (list, Some("hand".into())),
            ("cards", [who]) if who == chooser => "card",
            ("others", [who]) if who == chooser => "other",
            ("others", [who]) if who.is("self") => {
                return (list, Some(format!("{}others(self)", if is_counted { "of " } else { "" })));
            }
            ("players", []) => "player",
            _ => return (list, None),
        };
        (list, Some(format!("{word}{}", if is_plural { "s" } else { "" })))
    }

    fn filter(&mut self, pool: &Term) -> String {
        match pool.view() {
            ("where", [_, test]) if self.name_of(pool).is_none() => format!(" where {}", self.body(pool, test)),
            _ => String::new(),
        }
    }

    fn call(&mut self, head: &str, call: &Term) -> String {
        if call.own.is_some() {
            let arguments: Vec<String> = call.parts.iter().map(|part| self.value(part)).collect();
            return format!("{}({})", (self.own_name)(call.number as usize), arguments.join(", "));
        }
        let Some(signature) = Signature::named(head, call.parts.first().map(|first| first.ty.base)) else {
            // A list of past events that has no word of its own.
            return match (call.ty.base, &call.parts[..]) {
                (Base::Event(record), [period]) => format!("history({}, {})", record.name(), self.value(period)),
                _ => head.into(),
            };
        };
        let (mut arguments, mut is_in_order) = (Vec::new(), true);
        for (parameter, part) in signature.parameters.iter().zip(call.parts.iter()) {
            let source = self.value(part);
            // In a filter, a bare function would be that of `it`.
            let would_be_its = call.parts.len() == 1 && self.it.as_ref().is_some_and(|it| it.ty.base == part.ty.base);
            match parameter.default {
                Some(_) if would_be_its => arguments.push(source),
                Some(default) if default == source || default.starts_with('_') => is_in_order = false,
                Some(_)
                    if !is_in_order
                        || parameter.ty.base == Base::Bool
                        || parameter.ty.base == Base::Player && !arguments.is_empty() =>
                {
                    arguments.push(format!("{}: {source}", parameter.name));
                    is_in_order = false;
                }
                _ => arguments.push(source),
            }
        }
        let is_pure = signature.builtin.is_pure();
        match (&arguments[..], call.parts.first()) {
            ([], _) if is_pure && !self.is_taken(head) => head.into(),
            ([_], Some(only))
                if is_pure && only.ty.base != Base::Period && signature.parameters[0].default.is_none() =>
            {
                self.member_call(only, head)
            }
            ([_, second], Some(first)) if METHODS.contains(&head) => {
                format!("{}.{head}({second})", self.expression(first, Atom))
            }
            _ => format!("{head}({})", arguments.join(", ")),
        }
    }

    fn member_call(&mut self, owner: &Term, name: &str) -> String {
        if self.is_it(owner) && !self.is_taken(name) {
            name.into()
        } else {
            format!("{}.{name}", self.expression(owner, Atom))
        }
    }
}
