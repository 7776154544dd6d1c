//! One form for the terms that mean the same, whether they came from a text or from code.

use sgs_runtime::vocabulary::Base;

use super::shapes::usual_pool;
use crate::binding::forms::{all_of, any, any_of, filtered, truth};
use crate::rule_tree::{Term, compared, mirrored};

/// The lists of cards whose members are named by where they lie.
pub(super) const ZONES: [&str; 9] =
    ["hand", "cards", "equipped", "field", "all_cards", "delayed_tricks", "pile", "cards_in", "table_cards"];
pub(super) const FOLDS: [&str; 5] = ["where", "any", "map", "most", "least"];

/// The numbers of the items that rewriting brings in. They are all numbered afresh at the end.
pub(super) const FRESH: i32 = -1_000;

pub(super) fn normal(term: &Term) -> Term {
    let mut term = term.with_parts(term.parts.iter().map(normal).collect());
    // Each rewriting leads towards a form that none matches. The bound is for a mistake in that.
    for _ in 0..8 {
        match step(&term) {
            Some(next) if next.parts.iter().all(|part| term.parts.contains(part)) => term = next,
            Some(next) => term = next.with_parts(next.parts.iter().map(normal).collect()),
            None => break,
        }
    }
    term
}

/// With each item numbered by the depth of its filter.
pub(super) fn renumbered(term: &Term, outer: &[i32]) -> Term {
    match term.view() {
        ("item", []) => {
            term.clone().numbered(outer.iter().rposition(|&number| number == term.number).map_or(-1, |at| at as i32))
        }
        (head, [list, body]) if FOLDS.contains(&head) => {
            let inner = [outer, &[term.number]].concat();
            term.with_parts(vec![renumbered(list, outer), renumbered(body, &inner)]).numbered(0)
        }
        _ => term.with_parts(term.parts.iter().map(|part| renumbered(part, outer)).collect()),
    }
}

/// Whether it names the item of a filter that it stands inside.
pub(super) fn has_free_item(term: &Term, bound: &mut Vec<i32>) -> bool {
    if term.is("item") && term.parts.is_empty() {
        return !bound.contains(&term.number);
    }
    bound.extend(FOLDS.contains(&term.view().0).then_some(term.number));
    term.parts.iter().any(|part| has_free_item(part, bound))
}

fn step(term: &Term) -> Option<Term> {
    value(term)
        .or_else(|| super::history::step(term).filter(|next| next != term))
        .or_else(|| list(term))
        .or_else(|| test(term))
        .or_else(|| Some(term.clone().idiomatic()))
        .filter(|next| next != term)
}

pub(super) fn node(like: &Term, head: &str, parts: &[&Term]) -> Term {
    Term::new(head, parts.iter().copied().cloned().collect(), like.ty, like.span)
}

pub(super) fn item_of(list: &Term, number: i32) -> Term {
    Term::leaf("item", list.ty.base.one(), list.span).numbered(number)
}

fn value(term: &Term) -> Option<Term> {
    let span = term.span;
    let count = |list: Term| Term::new("count", vec![list], Base::Int.one(), span);
    Some(match term.view() {
        ("let" | "materials" | "printed", [inner]) => inner.clone().at(if term.is("let") { inner.span } else { span }),
        ("list", [only]) => only.clone(),
        ("list", [first, rest @ ..]) if term.ty.base == Base::Player => {
            rest.iter().fold(first.clone(), |all, next| node(term, "concat", &[&all, next]))
        }
        (".rival", [outcome]) if outcome.is("result") && outcome.parts[0].is("contest") => {
            outcome.parts[0].parts[1].clone().at(span)
        }
        ("result", [call]) if call.is("reveal") => node(term, "revealed", &[]),
        ("if", [known, value, _]) if known.is("exists") && known.is_idle() && value.ty.list => value.clone(),
        ("flatten", [all]) => all.clone(),
        ("+", [a, b])
            if a.is("count")
                && b.is("count")
                && a.parts[0].is("hand")
                && b.parts[0].is("equipped")
                && a.parts[0].parts == b.parts[0].parts =>
        {
            count(node(&a.parts[0], "cards", &[&a.parts[0].parts[0]]))
        }
        ("alike" | "unlike", [all, aspect]) if all.is("map") && !all.parts[1].ty.list => {
            let item = aspect.find(&|part| part.is("item"))?;
            node(term, &term.head, &[&all.parts[0], &aspect.with_item(item.number, &all.parts[1])])
        }
        // Chance is only ever among what is legal.
        ("random", [pool, count]) if pool.is("where") => {
            let (source, mut tests) = pool.unfiltered();
            tests.retain(|test| !test.head.starts_with("can_"));
            term.with_parts(vec![filtered(source.clone(), all_of(tests, span), pool.number, span), count.clone()])
        }
        ("item", [list, place]) if place.int() == Some(1) => node(term, "first", &[list]),
        ("first", [all]) if all.is("shuffled") => node(all, "random", &[&all.parts[0], &Term::integer(1, span)]),
        ("name", [name]) if name.ty.base == Base::Name => name.clone(),
        ("first", [list]) if list.is_one_item() || list.is("random") && list.parts[1].int() == Some(1) => list.clone(),
        ("result", [call]) if call.is("beats") => {
            let contest = Term::new("contest", call.parts.to_vec(), Base::Void.one(), call.span);
            let winner = Term::new(".winner", vec![node(term, "result", &[&contest])], Base::Player.maybe(), span);
            Term::test("==", vec![winner, call.parts[0].clone()], span)
        }
        ("result", [call]) if ["random", "deck_cards", "shuffled", "create"].contains(&call.view().0) => call.clone(),
        // A move gives the cards that it was given.
        ("result", [call]) if term.ty.base == Base::Card && !call.is("retrial") && !call.is("exchange") => {
            call.parts.iter().find(|part| part.ty.base == Base::Card)?.clone().at(span)
        }
        ("judge", [who, _]) | ("first_time" | "nth_time", [who, _, _])
            if !term.is("first_time") || term.parts[1].name() != Some("true") =>
        {
            node(term, &term.head, &[who])
        }
        ("first_time", [period, overall, _]) => node(term, "first_time", &[period, overall]),
        // A text speaks of the side that a skill is invoked on.
        ("was_yin" | "was_yang", parts) => Term::test(&term.head["was_".len()..], parts.to_vec(), span),
        ("base_name", [card]) => node(term, "name", &[card]),
        ("usable_hand", [who]) => node(term, "hand", &[who]),
        (".targets" | ".card" | ".user" | ".counted", [use_]) if use_.is(".use") => {
            node(term, &term.head, &[&use_.parts[0]])
        }
        ("count", [list]) if list.is("map") && !list.parts[1].ty.list => count(list.parts[0].clone()),
        ("count", [list]) if list.is("pick") && list.parts[2] == list.parts[3] => list.parts[2].clone(),
        ("count", [list]) if list.is("result") && list.parts[0].is("draw") => list.parts[0].parts[1].clone(),
        ("+", [a, b]) if b.int().is_some_and(|number| number < 0) => {
            node(term, "-", &[a, &Term::integer(b.number.checked_neg()?, b.span)])
        }
        ("*", [less, each] | [each, less]) if less.int() == Some(-1) => {
            node(term, "-", &[&Term::integer(0, span), each])
        }
        ("+" | "-" | "*", [a, b]) => crate::binding::forms::arithmetic(&term.head, a.clone(), b.clone(), span)?,
        _ => return None,
    })
}

fn list(term: &Term) -> Option<Term> {
    let span = term.span;
    let players = || Term::leaf("players", Base::Player.many(), span);
    Some(match term.view() {
        ("others", [who]) => {
            filtered(players(), Term::test("!=", vec![item_of(term, FRESH), who.clone()], span), FRESH, span)
        }
        ("without", [all, but]) if all.ty.base == Base::Player => {
            filtered(all.clone(), crate::binding::forms::member(&item_of(all, FRESH), but, span).negated(), FRESH, span)
        }
        ("distinct", [all]) if [Base::Player, Base::Card].contains(&all.ty.base) => all.clone(),
        ("map", [all, each]) if all.is("players") && each.is("field") => node(term, "table_cards", &[]),
        ("where", [all, test])
            if all.is("map")
                && all.parts[0].is("players")
                && all.parts[1].is("delayed_tricks")
                && test.is("is")
                && test.parts[1].ty.base == Base::Name =>
        {
            term.with_parts(vec![node(all, "table_cards", &[]), test.clone()])
        }
        ("map", [all, each]) if all.is("map") && !all.parts[1].ty.list => {
            node(term, "map", &[&all.parts[0], &each.with_item(term.number, &all.parts[1])]).numbered(all.number)
        }
        ("concat", [a, b]) if a.is(".from_hand") && b.is(".from_equipment") => node(term, ".cards", &[&a.parts[0]]),
        ("extremes", [all, keys, lowest]) if keys.is("map") => {
            node(term, if lowest.name() == Some("true") { "least" } else { "most" }, &[all, &keys.parts[1]])
                .numbered(keys.number)
        }
        ("where", [all, tests])
            if all.is("players")
                && let (named, rest) = tests
                    .split("and")
                    .into_iter()
                    .partition::<Vec<Term>, _>(|test| named_two(test, term.number).is_some())
                && let [two] = &named[..] =>
        {
            filtered(node(term, "concat", &named_two(two, term.number)?), all_of(rest, span), term.number, span)
        }
        // Going through them in turn order.
        ("where", [all, test]) if all.is("players") && test.is("contains") && test.parts[1].is("item") => {
            test.parts[0].clone()
        }
        ("any", [all, test])
            if all.ty.list
                && !all.is("players")
                && !all.is("map")
                && !all.is("where")
                && let ("==", [item, one]) = test.view()
                && *item == item_of(all, term.number)
                && item.ty.base == Base::Player
                && !one.contains(&|part| part == item) =>
        {
            node(term, "contains", &[all, one])
        }
        // The dead have a past too.
        ("where" | "any", [all, test]) if all.is("seats") && test.contains(&|part| part.ty.base == Base::Period) => {
            term.with_parts(vec![players(), test.clone()])
        }
        ("where" | "any", [all, test]) if all.is("cards") && usual_pool(all, &test.split("and")) != *all => {
            term.with_parts(vec![usual_pool(all, &test.split("and")), test.clone()])
        }
        ("where" | "any", [all, test]) => {
            // That cards are still where an event left them goes without saying.
            let is_said = |test: &Term| match test.view() {
                ("is", [item, zone]) if item.is("item") && zone.ty.base == Base::Zone => {
                    ZONES.contains(&all.unfiltered().0.view().0)
                        || !matches!(zone.name(), Some("processing_area" | "discard_pile"))
                }
                ("or", _) if test.split("or").iter().all(is_in_passing) => ZONES.contains(&all.unfiltered().0.view().0),
                // Nobody has more or less than they have.
                ("!=", [item, who]) if item.is("item") && term.is("any") => {
                    !compares_strictly(&term.parts[1], item, who)
                }
                ("contains", [hand, item]) if hand.is("hand") && item.is("item") => !all.is("result"),
                ("==", [owner, _]) if owner.is("owner") => ZONES.contains(&all.unfiltered().0.view().0),
                _ => !test.is_idle() && !is_real_loss(test, &term.parts[1]),
            };
            let test = all_of(without_repeats(test.split("and").into_iter().filter(is_said).collect()), test.span);
            match term.is("where") {
                true => filtered(all.clone(), test, term.number, span),
                false if all.is_one_item() || all.is("deck_cards") && all.parts[0].int() == Some(1) => {
                    test.with_item(term.number, all)
                }
                false if all.is("map") && !all.parts[1].ty.list => {
                    any(all.parts[0].clone(), test.with_item(term.number, &all.parts[1]), all.number, span)
                }
                false => any(all.clone(), test, term.number, span),
            }
        }
        _ => return None,
    })
}

/// Of tests that all hold: each once, and no way of an `or` that another of them rules out.
fn without_repeats(tests: Vec<Term>) -> Vec<Term> {
    let mut kept: Vec<Term> = Vec::new();
    for test in &tests {
        let (barred, open): (Vec<Term>, Vec<Term>) =
            test.split("or").into_iter().partition(|way| tests.contains(&way.negated()));
        let test = if barred.is_empty() || open.is_empty() { test.clone() } else { any_of(open, test.span) };
        kept.extend((!kept.contains(&test)).then_some(test));
    }
    kept
}

/// Whether it asks if an item is in one of the places that a used card goes through.
fn is_in_passing(test: &Term) -> bool {
    matches!(test.view(), ("is", [item, zone])
        if item.is("item") && matches!(zone.name(), Some("processing_area" | "judgement_zone" | "discard_pile")))
}

/// Whether it is the test that a move from a character was not between their own hand and equipment, which 失去 implies.
fn is_real_loss(test: &Term, all: &Term) -> bool {
    let ("or", [elsewhere, neither]) = test.view() else { return false };
    let (("!=", [to, who]), ("and", zones)) = (elsewhere.view(), neither.view()) else { return false };
    let is_from_them = |test: &Term| test.is("==") && test.parts[0].is(".from") && test.parts[1] == *who;
    let is_not_to = |(test, zone): (&Term, &str)| matches!(test.negated().view(), ("is", [end, place]) if end.is(".destination") && place.name() == Some(zone));
    to.is(".to") && all.contains(&is_from_them) && zones.iter().zip(["hand_zone", "equipment_zone"]).all(is_not_to)
}

/// The two characters of `it == one or it == another`.
fn named_two(test: &Term, number: i32) -> Option<[&Term; 2]> {
    fn named(test: &Term, number: i32) -> Option<&Term> {
        let ("==", [item, who]) = test.view() else { return None };
        (item.is("item") && item.number == number && !who.contains(&|part| part == item)).then_some(who)
    }
    let ("or", [one, another]) = test.view() else { return None };
    Some([named(one, number)?, named(another, number)?])
}

/// Whether the tests would fail if the two were one character.
pub(super) fn compares_strictly(all: &Term, one: &Term, another: &Term) -> bool {
    let as_one = |term: &Term| term.rewritten(&|part| (part == one).then(|| another.clone()));
    let is_strict = |test: &Term| matches!(test.view(), ("<" | ">" | "!=", [a, b]) if a.ty.base != Base::Player && as_one(a) == as_one(b));
    all.split("and").iter().any(is_strict)
}

/// To be `players.most(key).sole` is to have no other as high.
fn is_unrivalled(who: &Term, sole: &Term) -> Option<Term> {
    let ("if", [is_one, first, nobody]) = sole.view() else { return None };
    let (("==", [count, one]), ("first", [best])) = (is_one.view(), first.view()) else { return None };
    let (end @ ("most" | "least"), [all, key]) = best.view() else { return None };
    let is_sole = count.is("count") && count.parts[0] == *best && one.int() == Some(1) && nobody.name() == Some("none");
    let span = sole.span;
    let rivals = vec![
        Term::test("!=", vec![item_of(all, best.number), who.clone()], span),
        Term::test(if end == "most" { ">=" } else { "<=" }, vec![key.clone(), key.with_item(best.number, who)], span),
    ];
    (is_sole && all.is("players")).then(|| any(all.clone(), all_of(rivals, span), best.number, span).negated())
}

/// A character, or another of their kingdom, is any of their kingdom.
fn absorbing(same: &Term, akin: &Term) -> Option<Term> {
    let ("==", [one, another]) = same.view() else { return None };
    let mut tests = akin.split("and");
    tests.retain(|test| *test != same.negated());
    let [test] = &tests[..] else { return None };
    let is_of = |who: &Term| test.parts.iter().any(|part| part.is("kingdom") && part.parts[0] == *who);
    (test.is("==") && one != another && is_of(one) && is_of(another)).then(|| test.clone())
}

fn is_every_kind(kinds: &Term, number: &Term) -> bool {
    let ("count", [kinds]) = kinds.view() else { return false };
    let ("distinct", [all]) = kinds.view() else { return false };
    all.is("map")
        && matches!((all.parts[1].view().0, number.int()), ("suit", Some(4)) | ("class", Some(3)) | ("colour", Some(2)))
}

fn test(term: &Term) -> Option<Term> {
    let span = term.span;
    let is = |value: Term, kind: &Term| Term::test("is", vec![value, kind.clone()], span);
    Some(match term.view() {
        ("not", [inner]) => match inner.view() {
            ("exists", [value]) if value.name() == Some("none") => truth(true, span),
            ("exists", [value]) if value.is("self") => truth(false, span),
            ("and" | "or", parts) => {
                Term::test(if inner.is("or") { "and" } else { "or" }, parts.iter().map(Term::negated).collect(), span)
            }
            ("is", [card, colour]) if colour.ty.base == Base::Colour && colour.constant => is(
                card.clone(),
                &Term::named(if colour.name() == Some("red") { "black" } else { "red" }, colour.ty, colour.span),
            ),
            ("alike", [all, aspect]) => {
                let number = aspect.find(&|part| part.is("item"))?.number;
                let each =
                    Term::new("map", vec![all.clone(), aspect.clone()], aspect.ty.base.many(), span).numbered(number);
                let kinds = Term::new("count", vec![node(&each, "distinct", &[&each])], Base::Int.one(), span);
                node(term, ">=", &[&kinds, &Term::integer(2, span)])
            }
            ("yang" | "yin", parts) => Term::test(if inner.is("yin") { "yang" } else { "yin" }, parts.to_vec(), span),
            ("was_yang" | "was_yin", parts) => {
                Term::test(if inner.is("was_yin") { "was_yang" } else { "was_yin" }, parts.to_vec(), span)
            }
            ("", _) => truth(inner.name() == Some("false"), span),
            _ => inner.negated().at(span),
        },
        ("and", parts) => all_of(parts.iter().filter(|part| !part.is_idle()).cloned().collect(), span),
        ("or", parts) if parts.iter().any(|part| part.constant) => {
            any_of(parts.iter().filter(|part| part.name() != Some("false")).cloned().collect(), span)
        }
        ("or", [one, another])
            if let Some(shared) = one.split("and").into_iter().find(|test| another.split("and").contains(test)) =>
        {
            let rest =
                |all: &Term| all_of(all.split("and").into_iter().filter(|test| *test != shared).collect(), all.span);
            let either = any_of(vec![rest(one), rest(another)], span);
            all_of(vec![shared, either], span)
        }
        ("or", [one, another])
            if let [(false, held), (false, worn)] = [one.signed(), another.signed()]
                && let (("empty", [held]), ("empty", [worn])) = (held.view(), worn.view())
                && held.is("hand")
                && worn.is("equipped")
                && held.parts == worn.parts =>
        {
            node(term, "empty", &[&node(held, "cards", &[&held.parts[0]])]).negated()
        }
        (">=", [gap, one]) if gap.is("-") && one.int() == Some(1) && gap.parts[1].int().is_none() => {
            node(term, ">", &[&gap.parts[0], &gap.parts[1]])
        }
        ("is", [one, aspect]) if ["suit", "colour", "class", "kingdom"].contains(&aspect.view().0) => {
            node(term, "==", &[&node(aspect, &aspect.head, &[one]), aspect])
        }
        ("contains", [all, value]) if all.is("map") && !all.parts[1].ty.list => {
            any(all.parts[0].clone(), compared("==", all.parts[1].clone(), value.clone(), span), all.number, span)
        }
        ("==", [a, b]) if a == b && a.is("self") => truth(true, span),
        // There are no more.
        ("==", [kinds, all]) if is_every_kind(kinds, all) => node(term, ">=", &[kinds, all]),
        ("contains", [all, value]) if all.is("map") => {
            any(all.parts[0].clone(), node(term, "contains", &[&all.parts[1], value]), all.number, span)
        }
        ("empty", [all]) if all.is("map") && all.parts[1].ty.list => {
            any(all.parts[0].clone(), node(term, "empty", &[&all.parts[1]]).negated(), all.number, span).negated()
        }
        ("empty", [some]) if some.is("random") && some.parts[1].int() >= Some(1) => {
            node(term, "empty", &[&some.parts[0]])
        }
        ("==", [a, b]) if let Some(test) = is_unrivalled(a, b).or_else(|| is_unrivalled(b, a)) => test,
        ("or", [same, akin]) if let Some(test) = absorbing(same, akin) => test,
        ("empty", [cards]) if cards.is(".cards") => truth(false, span),
        // Only a character's distance to themselves is less than 1.
        (sign @ ("==" | "!="), [gap, one]) if gap.is("distance") && one.int() == Some(1) => {
            let apart = node(term, "!=", &[&gap.parts[0], &gap.parts[1]]);
            let next_to = node(term, "and", &[&node(term, "<=", &[gap, one]), &apart]);
            if sign == "==" { next_to } else { node(term, "not", &[&next_to]) }
        }
        ("==", [gap, one]) if gap.is(".distance") && one.int() == Some(1) => node(term, "<=", &[gap, one]),
        ("empty", [list]) if list.is("where") => {
            any(list.parts[0].clone(), list.parts[1].clone(), list.number, span).negated()
        }
        ("empty", [list]) if list.is("map") && !list.parts[1].ty.list => node(term, "empty", &[&list.parts[0]]),
        ("empty", [list]) if list.is("concat") => {
            all_of(list.parts.iter().map(|part| node(term, "empty", &[part])).collect(), span)
        }
        ("wears", [who, slot]) => {
            let worn = Term::new("equipped", vec![who.clone()], Base::Card.many(), span);
            any(worn.clone(), is(item_of(&worn, FRESH), slot), FRESH, span)
        }
        ("same_side", both) => {
            let kingdom = |who: &Term| Term::new("kingdom", vec![who.clone()], Base::Kingdom.one(), span);
            Term::test("==", both.iter().map(kingdom).collect(), span)
        }
        ("has_skill", [who, skill]) => {
            node(term, "contains", &[&Term::new("skills", vec![who.clone()], Base::Skill.many(), span), skill])
        }
        ("contains_card", parts) => node(term, "contains", &[&parts[0], &parts[1]]),
        ("contains", [list, name])
            if name.constant && name.ty.base == Base::Name && [Base::Card, Base::Name].contains(&list.ty.base) =>
        {
            any(list.clone(), is(item_of(list, FRESH), name), FRESH, span)
        }
        ("contains", [list, who]) if (list.is("most") || list.is("least")) && list.parts[0].is("players") => {
            let (key, sign) = (&list.parts[1], if list.is("most") { ">" } else { "<" });
            let beats = Term::test(sign, vec![key.clone(), key.with_item(list.number, who)], span);
            any(list.parts[0].clone(), beats, list.number, span).negated()
        }
        ("contains", [list, item]) => crate::binding::forms::member(item, list, span),
        ("==" | "!=", [a, b]) if a.constant && !b.constant || a.is("self") && !b.is("self") => {
            node(term, &term.head, &[b, a])
        }
        (sign @ ("==" | "!="), [a, b]) if a.ty.base != Base::Int => compared(sign, a.clone(), b.clone(), span),
        (sign, [a, b])
            if a.int().is_some()
                && b.int().is_none()
                && let Some(turned) = mirrored(sign) =>
        {
            node(term, turned, &[b, a])
        }
        (sign @ (">" | "<"), [a, b]) if b.int().is_some() && term.clone().idiomatic() == *term => {
            let bound = b.number.checked_add(if sign == ">" { 1 } else { -1 })?;
            node(term, if sign == ">" { ">=" } else { "<=" }, &[a, &Term::integer(bound, b.span)])
        }
        _ => return None,
    })
}
