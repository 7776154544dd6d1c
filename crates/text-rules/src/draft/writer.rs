//! The source that is being written, and the names that are in scope in it.

use sgs_diagnostic::{Lang, Span};
use sgs_runtime::vocabulary::Base;

use crate::binding::field_of;
use crate::rule_tree::Term;
use crate::signatures::Signature;

/// Names in English and in Chinese, the best first.
type Wishes = (&'static str, &'static str);

pub(super) struct Writer<'a> {
    pub skill: &'a str,
    /// In simplified characters.
    pub text: &'a str,
    /// Of the names that it makes up.
    pub lang: Lang,
    /// Whether a compulsory trigger has to be quiet, lest it count as a use of the skill.
    pub counts_invocations: bool,
    /// The words of the text in a span.
    pub quote: &'a dyn Fn(Span) -> String,
    pub own_name: &'a dyn Fn(usize) -> String,
    /// Each with the words that it came from. The formatter lays them out.
    pub lines: Vec<(String, Span)>,
    pub names: Vec<(Term, String)>,
    /// The events and queries of the clauses that are open.
    pub events: Vec<Term>,
    pub it: Option<Term>,
    /// The optional values that are known to exist.
    pub known: Vec<Term>,
}

impl Writer<'_> {
    pub fn line(&mut self, source: String, span: Span) {
        self.lines.push((source, span));
    }

    /// Goes on with the last line, as `else` does after a brace.
    pub fn append(&mut self, source: &str) {
        if let Some((line, _)) = self.lines.last_mut() {
            *line += source;
        }
    }

    pub fn hole(&self, span: Span) -> String {
        format!("todo {}", string(&(self.quote)(span)))
    }

    pub fn name_of(&self, term: &Term) -> Option<String> {
        self.names.iter().rev().find(|(known, _)| known == term).map(|(_, name)| name.clone())
    }

    pub fn is_taken(&self, name: &str) -> bool {
        self.names.iter().any(|(_, known)| known == name)
            || self.events.iter().any(|event| field_of(event, name, event.span).is_some())
    }

    /// The first of some names, between spaces, that is free.
    pub fn name(&mut self, term: &Term, (en, zh): Wishes) -> String {
        let wishes = self.lang.pick(en, zh);
        let first = wishes.split(' ').next().unwrap_or_default();
        let mut names = wishes.split(' ').map(str::to_string).chain((2..).map(|number| format!("{first}{number}")));
        // A word of the text may be the name of a mark or a skill.
        let is_the_texts = |name: &str| !name.is_ascii() && (self.text.contains(name) || self.skill == name);
        let name = names.find(|name| !self.is_taken(name) && !is_the_texts(name)).unwrap_or_default();
        self.names.push((term.clone(), name.clone()));
        name
    }

    /// The tests, each after those that make sure of what it needs.
    pub fn guarded(&mut self, tests: &[Term]) -> Vec<Term> {
        let mut all = Vec::new();
        for test in tests {
            if !test.is("or") {
                all.extend(self.needed(test).into_iter().map(|value| Term::test("exists", vec![value], test.span)));
            }
            self.learn(test);
            all.push(test.clone());
        }
        all
    }

    pub fn learn(&mut self, test: &Term) {
        match test.view() {
            ("exists" | "is", [value, ..]) => self.known.push(value.clone()),
            ("==" | "!=", [value, me]) if me.is("self") && !value.is(".winner") => self.known.push(value.clone()),
            ("and", both) => both.iter().for_each(|test| self.learn(test)),
            ("or", [a, b]) if a.is("is") && b.parts.first() == a.parts.first() => self.learn(a),
            _ => {}
        }
    }

    /// The optional values that a term cannot do without. They then count as known.
    pub fn needed(&mut self, term: &Term) -> Vec<Term> {
        let mut needed = Vec::new();
        if self.name_of(term).is_some() || term.is("or") || term.is("and") {
            return needed;
        }
        // The test of an `if` makes sure of what it needs by itself.
        if let ("if", [test, then, otherwise]) = term.view() {
            let known = self.known.len();
            self.guarded(&test.split("and"));
            needed.extend(self.needed(then));
            self.known.truncate(known);
            self.known.extend(needed.iter().cloned());
            needed.extend(self.needed(otherwise));
            return needed;
        }
        let signature = Signature::named(&term.head, term.parts.first().map(|first| first.ty.base));
        for (index, part) in term.parts.iter().enumerate() {
            let is_body = index == 1 && ["where", "any", "map", "most", "least"].contains(&term.view().0);
            let takes_none = match signature.and_then(|signature| signature.parameters.get(index)) {
                // Where nobody has won, or has more, nobody deals damage.
                Some(parameter) => parameter.ty.optional && !part.is(".winner") && !part.is("sole"),
                None => ["exists", "is", "==", "!=", "result", "let"].contains(&term.view().0) || is_body,
            };
            let inner = self.needed(part);
            if is_body {
                // What depends on the item is tested in the filter.
                let (own, outer): (Vec<Term>, _) =
                    inner.into_iter().partition(|value| value.contains(&|part| part.is("item")));
                self.known.retain(|known| !own.contains(known));
                needed.extend(outer);
            } else {
                needed.extend(inner);
            }
            if !takes_none && self.may_be_absent(part) {
                self.known.push(part.clone());
                needed.push(part.clone());
            }
        }
        needed
    }

    pub fn may_be_absent(&self, value: &Term) -> bool {
        value.ty.optional && !value.constant && !self.known.contains(value)
    }
}

pub(super) fn string(text: &str) -> String {
    sgs_dsl::quoted(&text.replace(['\n', '\r'], " "))
}

/// What a person would call it.
pub(super) fn wishes(term: &Term) -> Wishes {
    match (term.view(), term.ty.base, term.ty.list) {
        (("let", _), ..) => ("x y z", "x y z"),
        (("result", [call]), ..) => match call.view().0 {
            "judge" | "contest" => ("result outcome", "此次结果 另一结果"),
            "beats" => ("won", "赢了"),
            "discard" | "put_away" => ("gone lost", "弃掉的牌 另弃的牌"),
            "draw" | "draw_up_to" => ("fresh newer", "摸到的牌 另摸的牌"),
            "gain" | "random" => ("taken found", "得到的牌 另得的牌"),
            "peek" | "look" => ("seen", "看到的牌"),
            "reveal" | "show" => ("shown turned", "所示的牌 另示的牌"),
            "deck_cards" => ("top", "顶上的牌"),
            "ask_helpers" => ("offered", "提供的牌"),
            "give" => ("gift", "交出的牌"),
            "damage" => ("blow", "这次伤害"),
            "use" | "ask_use" => ("made", "这次使用"),
            _ => ("outcome", "此次结果"),
        },
        (("each", _), Base::Player, _) => ("who person", "此人 那人"),
        (("current_player", _), ..) => ("current", "回合主人"),
        ((".source", _), ..) => ("culprit", "肇事者"),
        ((".target", _), ..) => ("victim", "受害者"),
        ((".player" | ".user" | ".from" | ".to", _), ..) => ("subject", "当事人"),
        (("event", _), ..) => ("earlier occasion", "先前的事 那件事"),
        (_, Base::Player, false) => ("chosen partner third", "所选角色 另一角色 第三人"),
        (_, Base::Player, true) => ("group party", "所选众人 另一些人"),
        (_, Base::Card, false) => ("piece spare", "所选的牌 另一张牌"),
        (_, Base::Card, true) => ("batch extras", "那些牌 另一些牌"),
        (_, Base::Int, _) => ("number size", "所选数目 另一数目"),
        _ => ("kind sort", "所选种类 另一种类"),
    }
}
