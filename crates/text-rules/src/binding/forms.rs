//! Terms in the shape that the same meaning has when it is lifted from code.

use sgs_diagnostic::Span;
use sgs_runtime::vocabulary::Base;

use crate::rule_tree::Term;

pub(crate) fn truth(holds: bool, span: Span) -> Term {
    Term::named(if holds { "true" } else { "false" }, Base::Bool.one(), span)
}

pub(crate) fn all_of(tests: Vec<Term>, span: Span) -> Term {
    let tests = tests.iter().flat_map(|test| test.split("and")).filter(|test| test.name() != Some("true"));
    tests.reduce(|a, b| Term::test("and", vec![a, b], span)).unwrap_or_else(|| truth(true, span))
}

pub(crate) fn any_of(tests: Vec<Term>, span: Span) -> Term {
    if tests.iter().any(|test| test.name() == Some("true")) {
        return truth(true, span);
    }
    tests.into_iter().reduce(|a, b| Term::test("or", vec![a, b], span)).unwrap_or_else(|| truth(false, span))
}

pub(crate) fn as_list(value: Term) -> Term {
    match value.ty.base {
        Base::Zone => Term::new("cards_in", vec![value.clone()], Base::Card.many(), value.span),
        _ => value,
    }
}

/// Absent for a list that may have several items.
pub(crate) fn single(value: Term) -> Option<Term> {
    match value.ty.list {
        false => Some(value),
        true if value.is_one_item() => Some(Term::new("first", vec![value.clone()], value.ty.base.maybe(), value.span)),
        true => None,
    }
}

/// Absent if the one cannot be the other, as a character cannot be red.
pub(crate) fn is(value: Term, kind: Term, serial: i32, span: Span) -> Option<Term> {
    use Base::{
        Card, Class, Colour, Gender, General, Kingdom, Name, Nature, Pile, Player, Role, Skill, Slot, Suit, Tag, Zone,
    };
    let suits = match value.ty.base {
        Card | Name => [Name, Suit, Colour, Class, Slot, Nature, Zone, Tag, Pile].contains(&kind.ty.base),
        Player => [Kingdom, Gender, Role, General].contains(&kind.ty.base),
        Skill => [Tag, Slot].contains(&kind.ty.base),
        _ => false,
    };
    if !suits && value.ty.base != kind.ty.base {
        return None;
    } else if value == kind {
        return Some(truth(true, span));
    } else if value.ty.list {
        let item = Term::leaf("item", value.ty.base.one(), span).numbered(serial);
        return Some(any(value, is(item, kind, serial, span)?, serial, span));
    }
    // A card that is being used is no longer in the hand.
    if let ((".card", [event]), Some("hand_zone")) = (value.view(), kind.name()) {
        let Base::Event(record) = event.ty.base else { return None };
        return record.field("from_hand").map(|_| Term::test(".from_hand", vec![event.clone()], span));
    }
    Some(Term::test(if suits || kind.constant { "is" } else { "==" }, vec![value, kind], span))
}

pub(crate) fn compared(sign: &str, a: Term, b: Term, span: Span) -> Option<Term> {
    if a.ty.base != b.ty.base || a.ty.base != Base::Int && !["==", "!="].contains(&sign) {
        return None;
    }
    Some(match sign {
        "==" if a == b => truth(true, span),
        _ => Term::test(sign, vec![a, b], span),
    })
}

pub(crate) fn arithmetic(sign: &str, a: Term, b: Term, span: Span) -> Option<Term> {
    let (a, b) = (as_list(a), as_list(b));
    let base = Some(a.ty.base).filter(|&base| base == b.ty.base)?;
    Some(match (base, sign, a.int(), b.int()) {
        (_, "-", Some(a), Some(b)) => Term::integer(a.checked_sub(b)?, span),
        (_, "+", Some(a), Some(b)) => Term::integer(a.checked_add(b)?, span),
        (_, "*", Some(1), _) => b,
        (_, "*", _, Some(1)) | (_, "+" | "-", _, Some(0)) => a,
        (Base::Int, ..) => Term::new(sign, vec![a, b], base.one(), span),
        (_, "+", ..) => Term::new("concat", vec![a, b], base.many(), span),
        (_, "-", ..) => Term::new("without", vec![a, b], base.many(), span),
        _ => return None,
    })
}

/// Of a number that is written with a minus.
pub(crate) fn opposite_of(value: &Term) -> Option<Term> {
    match (value.view(), value.int()) {
        (("-", [zero, less]), _) if zero.int() == Some(0) => Some(less.clone()),
        (_, Some(number @ ..0)) => Some(Term::integer(number.checked_neg()?, value.span)),
        _ => None,
    }
}

pub(crate) fn any(list: Term, test: Term, number: i32, span: Span) -> Term {
    if !list.ty.list {
        let asked = |part: &Term| match part.view() {
            ("is", [card, kind]) => Some(part.with_parts(vec![as_it_was(card.clone(), kind), kind.clone()])),
            _ => None,
        };
        return test.with_item(number, &list).rewritten(&asked);
    }
    let kept = filtered(list, test, number, span);
    match kept.view() {
        ("where", parts) => Term::test("any", parts.to_vec(), span).numbered(number),
        // No move is of no cards.
        (".cards", _) => truth(true, span),
        _ => Term::test("empty", vec![kept], span).negated(),
    }
}

/// With a test of a zone or a pile made into the list of that place.
pub(crate) fn filtered(mut list: Term, test: Term, number: i32, span: Span) -> Term {
    let item = Term::leaf("item", list.ty.base.one(), span).numbered(number);
    let mut tests = test.split("and");
    while let ("where", [inner, earlier]) = list.view() {
        tests.splice(..0, earlier.with_item(list.number, &item).split("and"));
        list = inner.clone();
    }
    tests.retain(|test| {
        let ("is", [subject, place]) = test.view() else { return true };
        let head = match (list.view().0, place.name()) {
            _ if *subject != item => return true,
            ("cards" | "all_cards" | "pile", _) if place.ty.base == Base::Pile => "pile",
            ("cards" | "all_cards" | "hand", Some("hand_zone")) => "hand",
            ("cards" | "all_cards" | "equipped", Some("equipment_zone")) => "equipped",
            (".cards" | ".from_hand", Some("hand_zone")) => ".from_hand",
            (".cards", Some("equipment_zone")) => ".from_equipment",
            ("cards_discarded", Some("hand_zone")) => {
                list = Term::new("discarded_by", list.parts.to_vec(), list.ty, span);
                return false;
            }
            // What was taken from a hand is still called a hand card.
            ("result" | "pick", Some("hand_zone")) => return false,
            _ => return true,
        };
        let parts = [list.parts[0].clone()].into_iter().chain((head == "pile").then(|| place.clone()));
        list = Term::new(head, parts.collect(), list.ty, span);
        false
    });
    match all_of(tests, span) {
        test if test.name() == Some("true") => list,
        test => Term::new("where", vec![list.clone(), test], list.ty.base.many(), span).numbered(number),
    }
}

/// The test that something is the one, or one of those, that a noun phrase describes.
pub(crate) fn member(item: &Term, of: &Term, span: Span) -> Term {
    let is_among = |list: &Term| member(item, list, span);
    match of.view() {
        ("described", [pool]) => is_among(pool),
        ("where", [list, test]) => all_of(vec![is_among(list), test.with_item(of.number, item)], span),
        ("players" | "seats", []) => truth(true, span),
        ("others", [who]) => Term::test("!=", vec![item.clone(), who.clone()], span),
        ("list" | "concat", items) if !items.is_empty() => any_of(items.iter().map(is_among).collect(), span),
        ("without", [all, but]) => all_of(vec![is_among(all), is_among(but).negated()], span),
        _ if of.ty.list => Term::test("contains", vec![of.clone(), item.clone()], span),
        _ if item == of => truth(true, span),
        _ if of.constant => Term::test("is", vec![item.clone(), of.clone()], span),
        _ => Term::test("==", vec![item.clone(), of.clone()], span),
    }
}

/// The class of a card that has just been converted goes without saying, so one that is asked about is its material's.
fn as_it_was(card: Term, kind: &Term) -> Term {
    let used = card.parts.first().filter(|made| card.is(".card") && made.is("result")).map(|made| &made.parts[0]);
    match used.and_then(|call| call.parts.get(1)).map(Term::view) {
        Some(("convert", [materials, name])) if name.constant && [Base::Class, Base::Slot].contains(&kind.ty.base) => {
            materials.clone()
        }
        _ => card,
    }
}
