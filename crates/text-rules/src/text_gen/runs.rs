//! What takes code several steps and a text one phrase. Each is rewritten as the step that a text would tell.
//!
//! Besides the built-ins, this gives the effects `restore`, `move_field`, `lose_skills`, `take_generals`, `resemble`,
//! `alternate`, `poll` and `again`, the tests `tally` and `declined`, and the list `both`.

use sgs_runtime::vocabulary::Base;

use super::relatives::Filtered;
use super::shapes::made;
use crate::rule_tree::{Choice, Step, Term};

pub(super) fn retold(steps: &[Step]) -> Vec<Step> {
    let (steps, mut told) = (in_written_order(steps), Vec::new());
    let mut rest = &steps[..];
    while let [step, ..] = rest {
        let (length, new) = phrase(rest).unwrap_or_else(|| (1, vec![inside(step)]));
        told.extend(new);
        rest = &rest[length..];
    }
    told
}

/// The compiler puts every pick before the costs.
fn in_written_order(steps: &[Step]) -> Vec<Step> {
    let mut steps = steps.to_vec();
    for first in (0..steps.len()).rev() {
        let Step::Pick { pick, optional: false, .. } = steps[first].clone() else { continue };
        let comes_before = |step: &&Step| {
            step.span().is_some_and(|span| span.file == pick.span.file && span.end <= pick.span.start)
                && !Step::mention(std::slice::from_ref(step), &|part| *part == pick)
        };
        let passed = steps[first + 1..].iter().take_while(comes_before).count();
        steps[first..=first + passed].rotate_left(1);
    }
    steps
}

fn inside(step: &Step) -> Step {
    let mut step = step.clone();
    match &mut step {
        Step::Pick { otherwise: body, .. }
        | Step::For { body, .. }
        | Step::Repeat { body, .. }
        | Step::While { body, .. } => *body = retold(body),
        Step::If { then, otherwise, .. } => (*then, *otherwise) = (retold(then), retold(otherwise)),
        Step::Menu { options, otherwise, .. } => {
            options.iter_mut().for_each(|option| option.steps = retold(&option.steps));
            *otherwise = retold(otherwise);
        }
        _ => {}
    }
    step
}

fn may(chooser: &Term, step: Step) -> Step {
    let options = vec![Choice { label: None, limit: None, steps: vec![step] }];
    Step::Menu { chooser: chooser.clone(), optional: true, options, otherwise: Vec::new() }
}

/// How many of the first steps make one phrase, and what stands for them.
fn phrase(steps: &[Step]) -> Option<(usize, Vec<Step>)> {
    let one = |length: usize, call: Term| Some((length, vec![Step::Do(call)]));
    match steps {
        [Step::If { test, then, otherwise }, Step::Do(unchain), ..]
            if let ("face_down", [who]) = test.view()
                && matches!((&then[..], &otherwise[..]), ([Step::Do(turn)], []) if turn.is("turn_over") && turn.parts[0] == *who)
                && matches!(unchain.view(), ("set_chained", [same, state]) if same == who && state.name() == Some("false")) =>
        {
            one(2, made("restore", &[who], unchain))
        }
        [
            Step::Do(peek),
            Step::Pick { pick: top, .. },
            Step::Pick { pick: bottom, .. },
            Step::Do(up),
            Step::Do(down),
            later @ ..,
        ] if is_arranging(peek, top, bottom)
            && up.view() == ("put_top", std::slice::from_ref(top))
            && down.view() == ("put_bottom", std::slice::from_ref(bottom))
            && !Step::mention(later, &|part| part == top || part == bottom) =>
        {
            one(5, made("arrange_top", &[&peek.parts[0], &peek.parts[1]], peek))
        }
        // To pick from one character is to take them, if they will do.
        [Step::Pick { pick, optional: false, .. }, later @ ..]
            if pick.is("pick")
                && !pick.ty.list
                && pick.ty.base == Base::Player
                && !pick.parts[1].unfiltered().0.ty.list =>
        {
            let Filtered { source, item, tests } = Filtered::of(&pick.parts[1]);
            let later = later
                .iter()
                .map(|step| step.mapped(&|term| term.rewritten(&|part| (part == pick).then(|| source.clone()))));
            let all: Vec<Step> =
                tests.iter().map(|test| Step::Require(test.with_item(item.number, &source))).chain(later).collect();
            Some((steps.len(), retold(&all)))
        }
        [Step::Do(first), Step::Do(second), ..] if let Some(both) = together(first, second) => one(2, both),
        [Step::Pick { pick: card, optional, .. }, Step::Pick { pick: who, .. }, Step::Do(call), after @ ..]
            if call.is("place")
                && call.parts[..] == [who.clone(), card.clone()]
                && is_any_move(card, who)
                && (after.is_empty() || !optional) =>
        {
            let moving = Step::Do(made("move_field", &[&card.parts[0]], call));
            Some((3, vec![if *optional { may(&card.parts[0], moving) } else { moving }]))
        }
        [Step::Do(drawn), Step::For { item, list, body }, ..]
            if let (("random", [pool, count]), [Step::Do(withdraw), Step::Set { target, sign: "+", value }]) =
                (drawn.view(), &body[..])
                && pool.is("unused_generals")
                && list.parts.contains(drawn)
                && withdraw.is("withdraw_general")
                && target.is("memory")
                && value == item =>
        {
            one(2, made("take_generals", &[&target.parts[0], count, target], drawn))
        }
        [Step::Set { target, sign: "+", value }, Step::If { test, then, otherwise }, ..]
            if let (("crosses", [total, goal]), ("count", [cards])) = (test.view(), value.view())
                && total == target
                && cards.is("result") =>
        {
            let test = made("tally", &[&cards.parts[0], goal], test).numbered(total.number);
            Some((2, vec![Step::If { test, then: retold(then), otherwise: retold(otherwise) }]))
        }
        [Step::Set { target, value, .. }, Step::For { item, list, body }, ..]
            if let [Step::Menu { chooser, optional: true, options, otherwise }] = &body[..]
                && let [Choice { label: Some(label), steps, .. }] = &options[..]
                && matches!(&steps[..], [Step::Set { target: all, sign: "+", value: who }] if all == target && who == item)
                && target.is("var")
                && value.view() == ("list", &[])
                && chooser == item
                && otherwise.is_empty() =>
        {
            one(2, made("poll", &[item, target, &Term::named(label, Base::Void.one(), list.span)], list))
        }
        [Step::Do(first), Step::While { test, body }, last @ ..]
            if first.is("ask_play") && test.parts.contains(first) =>
        {
            Some((steps.len(), alternation(first, body, last)?))
        }
        [Step::While { test, body }] if test.is_idle() => Some((1, repetition(body)?)),
        // One character or another is two branches, if few steps have to be said twice.
        [Step::Do(call), ..] if let Some(either) = call.parts.iter().find(|part| is_one_or_another(part)) => {
            let last = steps
                .iter()
                .rposition(|step| Step::mention(std::slice::from_ref(step), &|part| part == either))
                .filter(|last| *last < 3)?;
            let taking = |who: &Term| -> Vec<Step> {
                let settle = |term: &Term| settled(&term.rewritten(&|part| (part == either).then(|| who.clone())));
                retold(&steps[..=last].iter().map(|step| step.mapped(&settle)).collect::<Vec<_>>())
            };
            Some((
                last + 1,
                vec![Step::If {
                    test: either.parts[0].clone(),
                    then: taking(&either.parts[1]),
                    otherwise: taking(&either.parts[2]),
                }],
            ))
        }
        // One of several timings can settle a test.
        [Step::If { test, then, otherwise }, ..] if matches!(test.view(), ("==" | "!=", [a, b]) if a == b && a.is("self")) => {
            Some((1, retold(if test.is("==") { then } else { otherwise })))
        }
        [Step::If { test, then, otherwise }, ..]
            if let ([Step::If { test: inner, then, otherwise: neither }], []) = (&then[..], &otherwise[..])
                && neither.is_empty() =>
        {
            let test = Term::test("and", vec![test.clone(), inner.clone()], test.span);
            Some((1, retold(&[Step::If { test, then: then.clone(), otherwise: Vec::new() }])))
        }
        // A truth that is worked out is one of two.
        [Step::Set { target, sign, value }, ..]
            if value.ty == Base::Bool.one() && !value.constant && !target.is(".cancelled") =>
        {
            let set = |truth| {
                vec![Step::Set { target: target.clone(), sign, value: Term::named(truth, value.ty, value.span) }]
            };
            Some((1, vec![Step::If { test: value.clone(), then: set("true"), otherwise: set("false") }]))
        }
        // A loop over one thing at most is done to that thing.
        [Step::For { item, list, body }, ..]
            if list.unfiltered().0.is("result") && list.unfiltered().0.is_one_item() =>
        {
            let Filtered { source, item: tested, tests } = Filtered::of(list);
            let one = source.clone().of_type(item.ty);
            let body: Vec<Step> = body
                .iter()
                .map(|step| step.mapped(&|term| term.rewritten(&|part| (part == item).then(|| one.clone()))))
                .collect();
            let tests: Vec<Term> = tests.iter().map(|test| test.with_item(tested.number, &one)).collect();
            Some((
                1,
                match tests.into_iter().reduce(|a, b| Term::test("and", vec![a, b], list.span)) {
                    Some(test) => vec![Step::If { test, then: retold(&body), otherwise: Vec::new() }],
                    None => retold(&body),
                },
            ))
        }
        [Step::For { item, list, body }, ..] => Some((1, each_apart(item, list, body)?)),
        _ => None,
    }
}

/// Two effects that one verb can do.
fn together(first: &Term, second: &Term) -> Option<Term> {
    match (first.view(), second.view()) {
        (("skip", [one]), ("skip", [another])) => Some(made("skip", &[&made("both", &[one, another], one)], first)),
        ((verb @ ("gain_skill" | "lose_skill"), [who, one]), (same, [too, another])) if verb == same && who == too => {
            Some(made(verb, &[who, &made("both", &[one, another], one)], first))
        }
        (("set_kingdom", [who, kingdom]), ("set_gender", [too, gender]))
            if who == too && kingdom.is("kingdom") && gender.is("gender") && kingdom.parts == gender.parts =>
        {
            Some(made("resemble", &[who, &kingdom.parts[0]], first))
        }
        _ => None,
    }
}

/// But for 对方, which is a word.
fn is_one_or_another(who: &Term) -> bool {
    who.is("if") && who.ty.base == Base::Player && !who.parts[2].is(".user")
}

/// With each choice made that depends only on whether someone is the owner, where that is plain.
fn settled(term: &Term) -> Term {
    let term = term.with_parts(term.parts.iter().map(settled).collect());
    let ("if", [test, then, otherwise]) = term.view() else { return term };
    let is_other =
        |who: &Term| who.is("pick") && matches!(who.parts[1].unfiltered().0.view(), ("others", [me]) if me.is("self"));
    match test.view() {
        ("==", [a, b]) if a == b => then.clone(),
        ("==", [who, me] | [me, who]) if me.is("self") && is_other(who) => otherwise.clone(),
        _ => term,
    }
}

/// Whether any of the cards looked at can go on top, and the rest below.
fn is_arranging(peek: &Term, top: &Term, bottom: &Term) -> bool {
    let (("pick", [_, seen, fewest, _]), ("pick", [_, rest, ..])) = (top.view(), bottom.view()) else { return false };
    matches!(peek.view(), ("peek", [_, _, below]) if below.name() == Some("false"))
        && seen.view() == ("result", std::slice::from_ref(peek))
        && fewest.int() == Some(0)
        && rest.view() == ("without", &[seen.clone(), top.clone()][..])
}

/// Whether any card on the table can be picked, and then anyone who has room for it.
fn is_any_move(card: &Term, who: &Term) -> bool {
    let [(cards, narrowed), (people, fitting)] = [card, who].map(|pick| pick.parts.get(1).unwrap_or(pick).unfiltered());
    let has_room = |test: &Term| test.is("can_place") || test.is("any") && test.parts[1].is("can_place");
    cards.contains(&|part| part.is("map") && part.parts[0].is("players") && part.parts[1].is("field"))
        && people.is("players")
        && narrowed.iter().chain(&fitting).all(has_room)
}

/// Two characters play a card in turn until one does not.
fn alternation(first: &Term, body: &[Step], last: &[Step]) -> Option<Vec<Step>> {
    let [Step::Do(second), Step::If { test, then, otherwise }] = body else { return None };
    let [penalty @ .., Step::Stop] = &then[..] else { return None };
    let is_refusal = test.is("not") && test.parts[0].parts.contains(second) && otherwise.is_empty();
    let on = |ask: &Term, then: &[Step], otherwise| Step::If {
        test: made("declined", &[&ask.parts[0], &ask.parts[1]], test),
        then: retold(then),
        otherwise,
    };
    (is_refusal && second.is("ask_play") && first.parts[1] == second.parts[1]).then(|| {
        let turns = made("alternate", &[&first.parts[0], &second.parts[0], &first.parts[1]], first);
        vec![Step::Do(turns), on(first, last, vec![on(second, penalty, Vec::new())])]
    })
}

/// A loop that goes round again only if someone wants it to.
fn repetition(body: &[Step]) -> Option<Vec<Step>> {
    let [round @ .., Step::Menu { chooser, optional: true, options, otherwise }] = body else { return None };
    let ([Choice { steps, .. }], [Step::Stop]) = (&options[..], &otherwise[..]) else { return None };
    let going_on = |step: &Step| match step {
        Step::If { test, then, otherwise } if matches!((&then[..], &otherwise[..]), ([Step::Stop], [])) => {
            Step::Require(test.negated())
        }
        _ => step.clone(),
    };
    let again = may(chooser, Step::Do(made("again", &[chooser], chooser)));
    matches!(steps[..], [] | [Step::Again])
        .then(|| retold(&round.iter().map(going_on).chain([again]).collect::<Vec<_>>()))
}

/// A loop over every skill, or over picked characters in the order of their seats.
fn each_apart(item: &Term, list: &Term, body: &[Step]) -> Option<Vec<Step>> {
    let [Step::Do(call)] = body else { return None };
    if let (("skills", [who]), ("lose_skill", [same, skill])) = (list.view(), call.view()) {
        return (who == same && skill == item).then(|| vec![Step::Do(made("lose_skills", &[who], call))]);
    }
    let ("where", [all, filter]) = list.view() else { return None };
    let apart = |test: &Term| {
        let (each, group) = match test.view() {
            ("==", [it, one]) if it.is("item") && one.is("pick") => (one.clone(), None),
            ("contains", [group, it]) if it.is("item") && group.is("pick") => {
                (made("each", &[group], item), Some(group))
            }
            _ => return None,
        };
        let call = call.rewritten(&|part| match part.view() {
            ("if", [test, then, _]) if test.is("==") && test.parts[..] == [item.clone(), each.clone()] => {
                Some(then.clone())
            }
            ("if", [test, _, otherwise])
                if test.is("==")
                    && test.parts[0] == *item
                    && group.is_some_and(|group| leaves_out(group, &test.parts[1])) =>
            {
                Some(otherwise.clone())
            }
            _ => (part == item).then(|| each.clone()),
        });
        Some(match group {
            Some(group) => Step::For { item: each, list: group.clone(), body: vec![Step::Do(call)] },
            None => Step::Do(call),
        })
    };
    filter.split("or").iter().map(apart).collect::<Option<_>>().filter(|_| all.is("players"))
}

fn leaves_out(pick: &Term, who: &Term) -> bool {
    pick.parts[1].unfiltered().1.iter().any(|test| test.is("!=") && test.parts[1] == *who)
}
