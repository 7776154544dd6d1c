//! One form for the ways of asking what has happened.

use sgs_runtime::vocabulary::Base;

use super::normal::{FRESH, item_of, node, renumbered};
use crate::binding::forms::{all_of, any, any_of, filtered};
use crate::rule_tree::Term;

pub(super) fn step(term: &Term) -> Option<Term> {
    let span = term.span;
    let test = |head: &str, parts: &[&Term]| Term::test(head, parts.iter().copied().cloned().collect(), span);
    let records = |kind: &str, period: &Term| Term::new(kind, vec![period.clone()], Base::Void.many(), span);
    let field = |name: &str, ty, all: &Term| Term::new(name, vec![item_of(all, FRESH)], ty, span);
    let invoked = |period: &Term, who: &Term, skill: &Term, target: Option<&Term>| {
        let all = records("invocations", period);
        let mut tests = vec![
            test("==", &[&field(".player", who.ty, &all), who]),
            test("is", &[&field(".skill", skill.ty, &all), skill]),
        ];
        tests.extend(target.map(|target| test("contains", &[&field(".targets", Base::Player.many(), &all), target])));
        any(all, all_of(tests, span), FRESH, span)
    };
    Some(match term.view() {
        ("<", [times, most]) if times.is("times_invoked") && times.parts[1].is("self") => {
            test("limit", &[most, &times.parts[0]])
        }
        (">=", [times, one]) if times.is("times_invoked") && one.int() == Some(1) => {
            invoked(&times.parts[0], &times.parts[1], &times.parts[2], None)
        }
        ("==" | "<=", [times, none]) if times.is("times_invoked") && none.int() == Some(0) => {
            invoked(&times.parts[0], &times.parts[1], &times.parts[2], None).negated()
        }
        ("was_picked", [target, period, who, skill]) => invoked(period, who, skill, Some(target)),
        ("discarded_by", [who, period]) => {
            let all = records("moves", period);
            let reason = Term::named("discarded", Base::Reason.one(), span);
            let tests = vec![
                test("is", &[&field(".reason", reason.ty, &all), &reason]),
                test("==", &[&field(".from", who.ty, &all), who]),
                test("==", &[&field(".mover", who.ty, &all), who]),
            ];
            let cards = field(".from_hand", term.ty, &all);
            node(term, "map", &[&filtered(all, all_of(tests, span), FRESH, span), &cards]).numbered(FRESH)
        }
        // The order of the uses and the plays is nothing to these.
        ("count" | "any" | "empty" | "contains" | "alike" | "unlike", [all, rest @ ..])
            if let Some(all) = in_two_lists(all) =>
        {
            term.with_parts([&[all], rest].concat())
        }
        ("count", [some]) if some.is("where") && is_of_records(&some.parts[0]) => {
            node(term, "count", &[&sifted(&some.parts[0], &some.parts[1], some.number)])
        }
        ("any", [all, tests]) if all.is("concat") && is_of_records(all) => {
            any_of(all.parts.iter().map(|part| any(part.clone(), tests.clone(), term.number, span)).collect(), span)
        }
        ("total", [all]) if all.is("map") && all.parts[1].is("count") && all.parts[1].parts[0].is(".cards") => {
            let cards = &all.parts[1].parts[0];
            node(term, "count", &[&all.with_parts(vec![all.parts[0].clone(), cards.clone()]).of_type(cards.ty)])
        }
        // Every event has at least one point.
        (sign @ ("==" | "<=" | ">=" | "!="), [sum, bound])
            if let ("total", [all]) = sum.view()
                && all.is("map")
                && (all.parts[1].is(".amount") || is_of_falls(all))
                && bound.int() == Some(i32::from(sign == ">=")) =>
        {
            let none = test("empty", &[&all.parts[0]]);
            if ["==", "<="].contains(&sign) { none } else { none.negated() }
        }
        ("!=", [item, now]) if item.is("item") && now.is("event") => test("came_after", &[now, item]),
        // Some of the cards of each move are some of the cards of all.
        ("map", [all, some])
            if some.is("where") && !some.parts[1].contains(&|part| *part == item_of(all, term.number)) =>
        {
            let idle = any(
                some.parts[0].with_item(term.number, &item_of(all, all.number)),
                some.parts[1].clone(),
                some.number,
                span,
            );
            let is_needed = |test: &Term| renumbered(test, &[all.number]) != renumbered(&idle, &[all.number]);
            let (source, tests) = all.unfiltered();
            let all =
                filtered(source.clone(), all_of(tests.into_iter().filter(is_needed).collect(), span), all.number, span);
            some.with_parts(vec![term.with_parts(vec![all, some.parts[0].clone()]), some.parts[1].clone()])
        }
        ("map", [all, each]) if all.is("where") && each.ty.list => {
            let idle = test("empty", &[&each.with_item(term.number, &item_of(all, all.number))]).negated();
            let tests: Vec<Term> = all.parts[1].split("and").into_iter().filter(|test| *test != idle).collect();
            term.with_parts(vec![filtered(all.parts[0].clone(), all_of(tests, span), all.number, span), each.clone()])
        }
        ("where" | "any", [all, tests]) if all.is("damages") && all.parts[0].is("since") => {
            let cause = &all.parts[0].parts[0];
            let (own, rest): (Vec<Term>, Vec<Term>) = tests
                .split("and")
                .into_iter()
                .partition(|test| test.is("==") && test.parts[0].is(".use") && test.parts[1] == *cause);
            own.first()?;
            term.with_parts(vec![node(all, "damage_by", &[cause]), all_of(rest, span)])
        }
        // To have been a target is to be among the targets of a use.
        ("any", [all, tests]) if all.is("targetings") => {
            let item = item_of(all, term.number);
            let (target, targets) =
                (node(&item, ".target", &[&item]), Term::new(".targets", vec![item], Base::Player.many(), span));
            let (own, mut rest): (Vec<Term>, Vec<Term>) =
                tests.split("and").into_iter().partition(|test| test.contains(&|part| *part == target));
            let (own, number) = (all_of(own, span), term.number.wrapping_add(FRESH));
            let own = own.rewritten(&|part| (*part == target).then(|| item_of(&targets, number)));
            rest.extend((!own.constant).then(|| any(targets.clone(), own, number, span)));
            any(node(all, "uses", &[&all.parts[0]]), all_of(rest, span), term.number, span)
        }
        // What a character gains goes to their hand.
        ("where" | "any", [all, tests])
            if all.is("moves")
                && tests.contains(&|part| part.is(".to"))
                && tests.split("and").iter().any(is_to_hand) =>
        {
            term.with_parts(vec![
                all.clone(),
                all_of(tests.split("and").into_iter().filter(|test| !is_to_hand(test)).collect(), span),
            ])
        }
        // Two fields that are one character are each that character.
        ("where" | "any", [all, tests]) => {
            let tests = tests.split("and");
            let is_field =
                |term: &Term| term.head.starts_with('.') && term.parts.first().is_some_and(|of| of.is("item"));
            let known = |field: &Term| {
                tests.iter().find(|test| test.is("==") && test.parts[0] == *field && !is_field(&test.parts[1]))
            };
            let settled = |said: &Term| match said.view() {
                ("==", [a, b]) if is_field(a) && is_field(b) => {
                    Some(said.with_parts(vec![a.clone(), known(b)?.parts[1].clone()]))
                }
                _ => None,
            };
            tests.iter().find_map(settled)?;
            let tests = tests.iter().map(|test| settled(test).unwrap_or_else(|| test.clone())).collect();
            term.with_parts(vec![all.clone(), all_of(tests, span)])
        }
        _ => return None,
    })
}

/// With `cards_used_or_played` at the root of a list made into the cards used, and then those played.
fn in_two_lists(list: &Term) -> Option<Term> {
    let span = list.span;
    match list.view() {
        ("cards_used_or_played", [who, period]) => {
            let cards_of = |kind: &str| {
                let all = Term::new(kind, vec![period.clone()], Base::Void.many(), span);
                let field = |name: &str, base: Base| Term::new(name, vec![item_of(&all, FRESH)], base.one(), span);
                let is_theirs = Term::test("==", vec![field(".user", Base::Player), who.clone()], span);
                node(list, "map", &[&filtered(all.clone(), is_theirs, FRESH, span), &field(".card", Base::Card)])
                    .numbered(FRESH)
            };
            Some(node(list, "concat", &[&cards_of("uses"), &cards_of("plays")]))
        }
        ("where" | "map" | "distinct", [all, rest @ ..]) => {
            Some(list.with_parts([&[in_two_lists(all)?], rest].concat()))
        }
        _ => None,
    }
}

/// Whether it is the card of each of some uses or plays.
fn is_of_records(list: &Term) -> bool {
    match list.view() {
        ("concat", both) => both.iter().all(is_of_records),
        ("map", [all, each]) => each.is(".card") && matches!(all.unfiltered().0.view().0, "uses" | "plays"),
        _ => false,
    }
}

/// Such a list, with a test of its cards made a test of the records.
fn sifted(list: &Term, test: &Term, number: i32) -> Term {
    if list.is("concat") {
        return list.with_parts(list.parts.iter().map(|part| sifted(part, test, number)).collect());
    }
    let kept = filtered(list.parts[0].clone(), test.with_item(number, &list.parts[1]), list.number, list.span);
    list.with_parts(vec![kept, list.parts[1].clone()])
}

/// Whether it is how far HP fell, in each change that was a fall.
fn is_of_falls(sizes: &Term) -> bool {
    let is_fall =
        |test: &Term| matches!(test.view(), ("<=", [change, less]) if change.is(".change") && less.int() == Some(-1));
    matches!(sizes.parts[1].view(), ("-", [zero, change]) if zero.int() == Some(0) && change.is(".change"))
        && sizes.parts[0].unfiltered().1.iter().any(is_fall)
}

fn is_to_hand(test: &Term) -> bool {
    test.is("is") && test.parts[0].is(".destination") && test.parts[1].name() == Some("hand_zone")
}
