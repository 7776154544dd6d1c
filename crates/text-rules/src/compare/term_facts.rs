//! The plain facts that a part of a rule tree states or bears on.

use sgs_runtime::vocabulary::Base;

use super::facts::{Fact, TABLE, UNITS};
use super::findings::is_about_subject;
use super::normal::ZONES;
use crate::rule_tree::{Term, UNLIMITED};
use crate::words::is_among;

/// The cards that go without saying in a rule tree.
const IMPLIED_NAMES: [(&str, &[&str]); 9] = [
    ("use", &["无懈可击"]),
    ("ask_use", &["无懈可击"]),
    (".responses", &["闪", "杀"]),
    (".user_responses", &["杀"]),
    (".answerable", &["闪", "无懈可击"]),
    (".cancellable", &["无懈可击"]),
    ("on:cancelled", &["闪", "杀"]),
    ("on:answering", &["闪", "杀", "无懈可击"]),
    ("on:rescuing", &["桃"]),
];

struct Gatherer<'g> {
    add: &'g mut dyn FnMut(&Term, Fact),
    /// Whether the numbers here are such as a text would give.
    counts: bool,
    /// Whether the term is under an even number of `not`s.
    holds: bool,
}

/// Each fact, with the part of the term that states it.
pub(super) fn of_term(term: &Term, add: &mut dyn FnMut(&Term, Fact)) {
    Gatherer { add, counts: true, holds: true }.visit(term, true);
}

pub(super) fn stated_by(term: &Term) -> Vec<Fact> {
    let mut facts = Vec::new();
    of_term(term, &mut |_, fact| facts.extend(fact.is_stated.then_some(fact)));
    facts
}

impl Gatherer<'_> {
    fn fact(&mut self, at: &Term, (aspect, value, is_stated): (&'static str, &str, bool)) {
        (self.add)(at, Fact { aspect, value: value.into(), is_stated, span: at.span });
    }

    fn token(&mut self, at: &Term, token: &str, is_stated: bool) {
        for &(aspect, value, states) in TABLE.by_token.get(token).into_iter().flatten() {
            self.fact(at, (aspect, value, states && is_stated));
        }
        for name in IMPLIED_NAMES.iter().filter(|row| row.0 == token).flat_map(|row| row.1) {
            self.fact(at, ("name", name, false));
        }
    }

    fn amount(&mut self, amount: &Term, unit: &'static str, is_stated: bool) {
        let value = amount.int().map_or("X".into(), |number| number.unsigned_abs().to_string());
        let is_stated = is_stated && ![Some(0), Some(UNLIMITED)].contains(&amount.int());
        for (other, _) in UNITS.into_iter().filter(|(other, _)| [unit, *other].contains(&"number") || *other == unit) {
            self.fact(amount, (other, &value, is_stated && other == unit));
        }
    }

    fn visit(&mut self, term: &Term, is_stated: bool) {
        let (head, parts) = term.view();
        // What an effect came to has been stated by that effect, and what code keeps for itself is its own affair.
        let is_private = |term: &Term| term.is("var") || term.is("memory");
        let is_stated = is_stated && !["result", "since", "create"].contains(&head) && term.name() != Some("none");
        let is_stated = is_stated && !matches!(term.view(), ("limit", [_, period]) if period.name() == Some("once"));
        // A reach is added to where a text gives the distance.
        let is_kept = head == "set" && is_private(&parts[0]) || head == "modify" && parts[0].name() == Some("reach");
        let counts = self.counts;
        self.counts &= !is_kept && !parts.first().is_some_and(|held| held.is("var"));
        match term.ty.base {
            Base::Name if term.constant => self.fact(term, ("name", &term.head, is_stated)),
            Base::Skill if term.constant => self.fact(term, ("skill", &term.head, is_stated && term.number == 0)),
            _ => {}
        }
        self.token(term, &term.head, is_stated);
        self.shape(term, is_stated);
        self.numbers(term, is_stated && self.counts);
        match (head, parts) {
            // A kind can be named by what it is not.
            ("not", [test]) if test.is("is") && [Base::Phase, Base::Class].contains(&test.parts[1].ty.base) => {
                self.visit(test, false);
                self.token(term, "not:kind", false);
            }
            // So can a few cards by their names.
            ("or", _) if term.split("or").len() > 2 => parts.iter().for_each(|part| self.visit(part, false)),
            ("not", [test]) => {
                self.holds = !self.holds;
                self.visit(test, is_stated);
                self.holds = !self.holds;
            }
            _ => parts.iter().for_each(|part| self.visit(part, is_stated)),
        }
        self.counts = counts;
    }

    /// The tokens that take more than one head to tell.
    fn shape(&mut self, term: &Term, is_stated: bool) {
        let is_true = |part: &Term| part.name() == Some("true");
        match term.view() {
            ("on", [_, timing]) | ("until" | "reply", [timing, ..]) => self.timing(timing, term, is_stated),
            (
                "picks" | "for_each" | "random" | "discard" | "gain" | "give" | "show" | "look" | "put_pile" | "recast",
                parts,
            ) => {
                for pool in parts.iter().map(|part| part.unfiltered().0).filter(|pool| ZONES.contains(&pool.view().0)) {
                    self.token(pool, &format!("pool:{}", pool.head), is_stated);
                }
            }
            ("count", [list]) if list.is("hand") => self.token(term, "count:hand", is_stated),
            ("peek" | "reveal" | "deck_cards", [.., bottom]) => {
                self.token(bottom, if is_true(bottom) { "deck:bottom" } else { "deck:top" }, is_stated);
            }
            ("converts", [_, _, name, uses, plays, recasts]) => {
                let is_played = matches!(name.name(), Some("杀" | "闪"));
                let tokens = [
                    (uses, "as:use"),
                    (plays, if is_played { "as:play" } else { "as:maybe_play" }),
                    (recasts, "as:recast"),
                ];
                tokens
                    .into_iter()
                    .filter(|(is, _)| is_true(is))
                    .for_each(|(is, token)| self.token(is, token, is_stated));
            }
            ("set", [held, sign, _]) if held.is("mark") => self.token(sign, &format!("mark:{}", sign.head), is_stated),
            ("set", [held, ..]) if held.is("memory") || held.is("var") => self.token(term, "set:memory", false),
            ("set" | "modify", [_, sign, amount]) if amount.ty.base == Base::Int => {
                let is_less =
                    amount.int().is_some_and(i32::is_negative) || amount.is("-") && amount.parts[0].int() == Some(0);
                let at = if is_less { amount } else { sign };
                self.token(at, &format!("change:{}", if is_less { "-" } else { &sign.head }), is_stated);
            }
            (sign @ ("==" | "!="), [who, me]) if me.is("self") && who.ty.base == Base::Player => {
                self.token(
                    term,
                    &format!("self:{sign}"),
                    is_stated && (who.is("picked_one") || is_about_subject(term)),
                );
                self.token(term, &format!("subject:{sign}"), is_stated && is_about_subject(term));
            }
            (sign @ ("==" | "!=" | "alike" | "unlike"), [.., aspect])
                if is_among(aspect.view().0, "suit colour class name kingdom") =>
            {
                let is_same = ["==", "alike"].contains(&sign) == self.holds;
                self.token(term, if is_same { "match:same" } else { "match:different" }, is_stated && self.holds);
                if !self.holds {
                    self.token(term, "match:any", false);
                }
            }
            (sign @ (">=" | "<="), [_, bound]) if bound.int().is_some() => {
                self.token(term, &format!("bound:{sign}"), false);
            }
            _ => {}
        }
    }

    fn timing(&mut self, timing: &Term, within: &Term, is_stated: bool) {
        let (moment, event) = timing.head.split_once(' ').unwrap_or(("", &timing.head));
        // What a duration ends with is named in many ways.
        let is_stated = is_stated && within.is("on");
        self.token(timing, &format!("on:{event}"), is_stated);
        self.token(timing, &format!("on:{moment}_{event}"), is_stated);
        if event.ends_with("_phase") {
            self.token(timing, &format!("phase:{moment}"), is_stated);
        }
    }

    fn numbers(&mut self, term: &Term, is_stated: bool) {
        match term.view() {
            ("draw" | "peek" | "arrange_top" | "draw_up_to" | "random", [_, count, ..])
            | ("reveal" | "deck_cards", [count, ..])
            | ("ask_play", [_, _, count, ..]) => {
                self.amount(count, if term.is("draw_up_to") { "number" } else { "cards" }, is_stated);
            }
            (
                "recover" | "lose_hp" | "gain_max_hp" | "lose_max_hp" | "gain_armour" | "lose_armour",
                [_, points, ..],
            )
            | ("damage", [_, _, points, ..]) => self.amount(points, "points", is_stated),
            ("recover_to" | "adjust_hand" | "discard_down_to", [_, size, ..]) => self.amount(size, "number", is_stated),
            ("limit", [times, _]) => self.amount(times, "times", is_stated),
            ("use" | "ask_use" | "supply" | "retrial" | "converts", _) => self.fact(term, ("cards", "1", false)),
            ("repeat" | "per", [times]) => self.amount(times, "number", false),
            ("set", [held, _, count]) if held.is("mark") => self.amount(count, "marks", is_stated),
            ("set" | "modify", [_, _, amount]) if amount.ty.base == Base::Int => {
                self.amount(amount, "number", is_stated && amount.int().is_some());
            }
            ("picks" | "aim", [picked, .., fewest, most]) if most.ty.base == Base::Int => {
                let unit = match picked.ty.base {
                    Base::Card => "cards",
                    Base::Player => "people",
                    _ => "number",
                };
                self.amount(most, unit, is_stated && (fewest == most || most.int().is_some()));
                self.amount(fewest, unit, is_stated && fewest.int() > Some(1));
                if fewest != most {
                    let is_open = most.int().is_none_or(|most| most == UNLIMITED);
                    self.token(most, "picks:at_most", is_stated && !is_open);
                    self.token(most, "picks:at_least", is_stated && most.int() == Some(UNLIMITED));
                }
                if fewest.int() == Some(0) {
                    self.token(fewest, "picks:none", false);
                }
            }
            (sign @ (">=" | "<="), [_, bound]) if let Some(number) = bound.int() => {
                // The first number that is on the high side, however the test is put.
                let high = number.saturating_add(i32::from(sign == "<="));
                self.fact(bound, ("bound", &high.to_string(), is_stated && high > 1));
                for ((unit, _), near) in
                    UNITS.into_iter().flat_map(|unit| [(unit, high), (unit, high.saturating_sub(1))])
                {
                    self.fact(bound, (unit, &near.to_string(), false));
                }
            }
            (head, parts) if !["on", "option"].contains(&head) => {
                let is_plain = ["==", "!=", "+", "-", "*", "/", "min", "max"].contains(&head);
                for number in parts.iter().filter(|part| part.int().is_some()) {
                    self.amount(number, "number", is_stated && is_plain);
                }
            }
            _ => {}
        }
    }
}
