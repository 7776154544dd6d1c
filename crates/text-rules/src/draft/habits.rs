//! What code has to say and a text takes for granted.

use sgs_diagnostic::Span;
use sgs_runtime::vocabulary::Base;

use super::openings::is_all_about;
use super::picks;
use crate::binding::field_of;
use crate::binding::forms::{all_of, any, filtered, truth};
use crate::binding::picks::{is_payment, result_of};
use crate::rule_tree::{Rule, RuleKind, Step, Term, UNLIMITED};

/// The effects that move the cards that they are given.
const MOVES: [&str; 8] = ["gain", "give", "put_pile", "put_top", "put_bottom", "put_away", "share_out", "use"];

/// `quote` gives the words of the text in a span.
pub(super) fn spell_out(rule: &Rule, quote: &dyn Fn(Span) -> String) -> Rule {
    let mut rule = with_self_named(rule).rewritten(&by_side);
    rule.conditions.extend(worth_offering(&rule));
    rule.conditions.extend(with_cards_to_spend(&rule));
    rule.conditions.extend(of_damage(&rule, quote));
    repeat_rescue(&mut rule);
    picks::split_a_pair(&mut rule.steps);
    let mut picks = Vec::new();
    find_picks(&rule.steps, &mut picks);
    // A later pick may speak of an earlier one.
    for (pick, guarded) in picks.iter().rev() {
        rule = rule.rewritten(&|part| (part.is("pick") && part.number == pick.number).then(|| guarded.clone()));
    }
    rule = kept_judgements(&rule);
    rule = won_contests(&rule);
    let timing = rule.timing().unwrap_or_default().to_string();
    rule = rule.rewritten(&|part| {
        let pool = part
            .parts
            .get(1)
            .filter(|pool| part.is("pick") && pool.ty.list && pool.unfiltered().0.head.starts_with('.'))?;
        Some(part.with_parts([&[part.parts[0].clone(), where_they_were(pool, &timing)], &part.parts[2..]].concat()))
    });
    still_held(&mut rule.steps, &mut Vec::new());
    tidy(&mut rule.steps, &timing, quote);
    let (is_offered, payer) = (rule.is_at_will(), rule.actor());
    picks::allow_none(&mut rule.steps, quote);
    picks::arrange(&mut rule.steps, is_offered, &payer);
    as_own_card(&rule).or_else(|| as_card_of_a_kind(&rule)).unwrap_or(rule)
}

/// In 国战 a kingdom does not tell sides apart: a hidden character has none, and a 野心家 is alone.
fn by_side(test: &Term) -> Option<Term> {
    let (sign @ ("==" | "!="), [one, another]) = test.view() else { return None };
    let (("kingdom", [one]), ("kingdom", [another])) = (one.view(), another.view()) else { return None };
    let same = Term::test("same_side", vec![one.clone(), another.clone()], test.span);
    let are_people = one.ty == Base::Player.one() && another.ty == one.ty;
    are_people.then(|| if sign == "==" { same } else { same.negated() })
}

/// A rescue that is paid for with cards can be made again while they are still dying, as a 桃 can.
fn repeat_rescue(rule: &mut Rule) {
    let payer = rule.actor();
    let spends = |step: &Step| is_payment(step, &payer) && matches!(step, Step::Do(call) if call.ty.base == Base::Card);
    let saves = |step: &Step| matches!(step, Step::Do(call) if call.is("use"));
    let is_repeatable = rule.limits.is_empty() && rule.steps.iter().any(spends) && rule.steps.iter().any(saves);
    if let RuleKind::Trigger { timing, optional: true, per: per @ None } = &mut rule.kind
        && timing == "when rescuing"
        && is_repeatable
    {
        *per = Some(Term::integer(UNLIMITED, rule.span));
    }
}

/// Nothing asks for a 杀 in the play phase, so a trigger that supplies one has to be a conversion.
fn as_own_card(rule: &Rule) -> Option<Rule> {
    let is_need = |test: &Term| test.is("any") && test.parts[0].is(".wanted") && test.parts[1].is("is");
    let name = rule.conditions.iter().find(|test| is_need(test))?.parts[1].parts[1].clone();
    let is_mine = |test: &Term| test.is("==") && test.parts[0].is(".player") && test.parts[1].is("self");
    let conditions: Vec<Term> =
        rule.conditions.iter().filter(|test| !is_need(test) && !is_mine(test)).cloned().collect();
    let is_for_any_need =
        rule.timing() == Some("when needing") && rule.is_at_will() && rule.conditions.iter().any(is_mine);
    if !is_for_any_need
        || name.name() != Some("杀")
        || conditions.iter().any(|test| test.contains(&|part| part.is("event")))
    {
        return None;
    }
    let mut steps = rule.steps.clone();
    match steps.pop()? {
        Step::Do(call) if call.is("supply") && call.parts[0] == name => {}
        Step::If { test, then, otherwise } if otherwise.is_empty() => {
            steps.push(Step::If {
                test,
                then,
                otherwise: vec![Step::Do(Term::leaf("fail", Base::Void.one(), rule.span))],
            });
        }
        _ => return None,
    }
    let kind = RuleKind::Conversion { materials: None, names: name, to_use: true, to_play: true, recasts: false };
    Some(Rule { kind, conditions, steps, subject: None, ..rule.clone() })
}

/// To pay for any card of a kind that one needs is to convert nothing into it.
fn as_card_of_a_kind(rule: &Rule) -> Option<Rule> {
    let [price @ .., Step::Pick { pick, .. }, Step::Do(call)] = &rule.steps[..] else { return None };
    let ("where", [wanted, kind]) = pick.parts[1].view() else { return None };
    let is_mine = |test: &Term| test.is("==") && test.parts[0].is(".player") && test.parts[1].is("self");
    let is_need = |test: &Term| test.is("any") && test.parts[0] == *wanted;
    let conditions: Vec<Term> =
        rule.conditions.iter().filter(|test| !is_need(test) && !is_mine(test)).cloned().collect();
    let names_event = |term: &Term| term.contains(&|part| part.is("event"));
    let is_plain = wanted.is(".wanted")
        && call.is("supply")
        && rule.is_at_will()
        && rule.conditions.iter().any(is_mine)
        && !conditions.iter().chain(price.iter().flat_map(Step::all_terms)).any(names_event)
        && price.iter().all(|step| matches!(step, Step::Do(_) | Step::Set { .. } | Step::Pick { .. }));
    let names = pick.parts[1].with_parts(vec![Term::leaf("card_names", wanted.ty, wanted.span), kind.clone()]);
    let to_play = rule.timing() == Some("when needing");
    let kind = RuleKind::Conversion { materials: None, names, to_use: true, to_play, recasts: false };
    is_plain.then(|| Rule { kind, conditions, steps: price.to_vec(), subject: None, ..rule.clone() })
}

/// A field that the head says is `self` is called that.
fn with_self_named(rule: &Rule) -> Rule {
    let is_count = |part: &Term| part.is("first_time") || part.is("nth_time");
    let is_own = |test: &&Term| test.is("==") && test.parts[0].head.starts_with('.') && test.parts[1].is("self");
    let mut named = rule.clone();
    for test in rule.conditions.iter().filter(is_own) {
        let [field, me] = [&test.parts[0], &test.parts[1]];
        if !Step::any(&rule.steps, &|step| matches!(step, Step::Set { target, .. } if target == field)) {
            named = named.mapped(&|term| match term == test {
                true => term.clone(),
                false => term.rewritten(&|part| (part == field).then(|| me.clone().at(part.span))),
            });
        }
    }
    named.conditions.retain(|test| !(test.is("==") && test.parts[0] == test.parts[1]));
    // What 首次 counts has to stay a pattern of its field.
    if rule.conditions.iter().any(|test| test.contains(&is_count)) {
        named.conditions = rule.conditions.clone();
    }
    named
}

/// The test without which a rule that is used at will would be offered, and perhaps paid for, to no end.
fn worth_offering(rule: &Rule) -> Option<Term> {
    let (payer, is_made) = (rule.actor(), |part: &Term| part.is("pick") || part.is("result"));
    let is_price = |step: &&Step| matches!(step, Step::Pick { .. }) || is_payment(step, &payer);
    let Step::Do(call) = rule.steps.iter().find(|step| !is_price(step))? else { return None };
    let is_offered = matches!(rule.kind, RuleKind::Action | RuleKind::Trigger { optional: true, .. });
    let test = match call.view() {
        _ if !is_offered => return None,
        ("ask_helpers", [helpers, _]) if let ("where", [all, test]) = helpers.view() => {
            any(all.clone(), test.clone(), helpers.number, call.span)
        }
        ("contest", both) => Term::test("can_contest", both.to_vec(), call.span),
        ("use", parts) if rule.steps.len() > 1 => Term::test("can_use", parts.get(..5)?.to_vec(), call.span),
        ("give" | "discard" | "put_pile" | "recast", [_, hand, ..]) | ("show", [hand, ..])
            if hand.is("hand") && hand.parts[0] == payer =>
        {
            Term::test("empty", vec![hand.clone()], call.span).negated()
        }
        ("discard" | "gain", [_, cards, ..])
            if cards.is("pick") && rule.steps.len() > 2 && rule.steps.last()?.terms() == [call] =>
        {
            Term::test("empty", vec![cards.parts[1].unfiltered().0.clone()], call.span).negated()
        }
        _ => return None,
    };
    Some(test).filter(|test| !test.contains(&is_made) && !rule.conditions.contains(test))
}

/// A conversion of all of some cards needs one. So does an action that lets another take a card from the hand.
fn with_cards_to_spend(rule: &Rule) -> Option<Term> {
    let cards = match &rule.kind {
        RuleKind::Conversion { materials: Some(pick), .. } if pick.parts[2].is("count") => {
            Some(&pick.parts[1]).filter(|pool| pick.parts[2].parts[0] == **pool)?
        }
        RuleKind::Action => {
            let opening =
                rule.steps.iter().map_while(|step| if let Step::Pick { pick, .. } = step { Some(pick) } else { None });
            let is_taken = |pick: &&Term| {
                pick.parts[0] != rule.actor() && pick.parts[1].is("hand") && pick.parts[1].parts[0].is("self")
            };
            &{ opening }.find(is_taken)?.parts[1]
        }
        _ => return None,
    };
    Some(Term::test("empty", vec![cards.clone()], cards.span).negated()).filter(|test| !rule.conditions.contains(test))
}

/// Damage along a chain is not to a card's target, and is not added to again. Nothing is offered against the dead.
fn of_damage(rule: &Rule, quote: &dyn Fn(Span) -> String) -> Vec<Term> {
    let (Some(event), Some(timing @ ("when dealing" | "after dealing" | "after damaged"))) =
        (&rule.event, rule.timing())
    else {
        return Vec::new();
    };
    let field = |name| field_of(event, name, rule.span);
    let is_of_card = rule.conditions.iter().any(|test| test.contains(&|part| Some(part) == field("card").as_ref()));
    let names_target = quote(rule.span).split('，').any(|clause| clause.contains("对目标角色造成"));
    let adds = matches!(&rule.steps[..], [Step::Set { target, sign: "+", .. }] if target.is(".amount"));
    let direct = field("direct").filter(|_| is_of_card && timing != "after damaged" && (names_target || adds));
    let is_against = |victim: &Term| timing != "when dealing" && rule.is_at_will() && is_all_about(&rule.steps, victim);
    let alive = field("target").filter(is_against).map(|victim| Term::test("alive", vec![victim], rule.span));
    direct.into_iter().chain(alive).filter(|test| !rule.conditions.contains(test)).collect()
}

/// Each pick of characters, with the tests without which the first effect on them would do nothing.
fn find_picks(steps: &[Step], picks: &mut Vec<(Term, Term)>) {
    for (index, step) in steps.iter().enumerate() {
        step.blocks().into_iter().for_each(|block| find_picks(block, picks));
        let Step::Pick { pick, .. } = step else { continue };
        let (number, span) = (-pick.number, pick.span);
        let item = Term::leaf("item", pick.ty.base.one(), span).numbered(number);
        let is_picked = |part: &Term| part == pick || part.is("each") && part.parts[0] == *pick;
        let rest = steps[index + 1..]
            .iter()
            .flat_map(|step| if let Step::For { body, .. } = step { &body[..] } else { std::slice::from_ref(step) });
        let about = |step: &&Step| matches!(step, Step::Do(call) if call.contains(&is_picked));
        let effects: Vec<&Term> = rest.filter(about).flat_map(Step::terms).collect();
        let Some(first) = effects.first().map(|call| call.rewritten(&|part| is_picked(part).then(|| item.clone())))
        else {
            continue;
        };
        let is_later =
            |part: &Term| (part.is("pick") || part.is("result") || part.is("each")) && part.number > pick.number;
        // Nobody has the most of a mark while nobody has any.
        let has_some = match pick.parts[1].view() {
            ("most", [_, held]) if held.is("mark") => {
                Some(Term::test(">", vec![held.with_item(pick.parts[1].number, &item), Term::integer(0, span)], span))
            }
            _ => None,
        };
        // To take from each of their zones needs a card in none in particular.
        let is_by_zone =
            effects.get(1).is_some_and(|next| next.head == first.head && next.parts[0] == effects[0].parts[0]);
        let needed = if is_by_zone && first.ty.base == Base::Card {
            Vec::new()
        } else {
            let is_in_block = |step: &Step| {
                matches!(step, Step::If { .. } | Step::Menu { .. } | Step::Grant { .. })
                    && step.all_terms().iter().any(|term| term.contains(&is_picked))
            };
            let is_whole_hand = first.is("gain") && first.parts[1].is("hand");
            let can_be_idle = first.is("recover") || is_whole_hand;
            let is_only = effects.len() == 1 && !(can_be_idle && steps[index + 1..].iter().any(is_in_block));
            needs(&first, &item, is_only)
        };
        let tests = needed.into_iter().chain(has_some).filter(|test| !test.contains(&is_later));
        let said = pick.parts[1]
            .unfiltered()
            .1
            .iter()
            .map(|test| test.with_item(pick.parts[1].number, &item))
            .collect::<Vec<_>>();
        let pool = pick.parts[1].unfiltered().0;
        let is_of_pool = |test: &Term| test.is("!=") && pool.is("others") && test.parts.contains(&pool.parts[0]);
        let tests = all_of(tests.filter(|test| !said.contains(test) && !is_of_pool(test)).collect(), span);
        let mut parts = pick.parts.to_vec();
        parts[1] = filtered(parts[1].clone(), tests, number, span);
        picks.push((pick.clone(), pick.with_parts(parts)));
    }
}

fn needs(call: &Term, item: &Term, is_only: bool) -> Vec<Term> {
    let test = |head: &str, parts: &[Term]| Term::test(head, parts.to_vec(), call.span);
    let theirs = |cards: &Term| {
        let pool = if cards.is("pick") { &cards.parts[1] } else { cards };
        let is_theirs = pool.ty.base == Base::Card && pool.ty.list && pool.unfiltered().0.parts.first() == Some(item);
        // Which cards are in a hand is a secret.
        let seen = if pool.unfiltered().0.is("equipped") || pool.unfiltered().0.is("field") {
            pool
        } else {
            pool.unfiltered().0
        };
        is_theirs.then(|| test("empty", std::slice::from_ref(seen)).negated())
    };
    match call.view() {
        ("contest", both) => vec![test("can_contest", both)],
        ("use", [.., _]) => vec![test("can_use", &call.parts[..5])],
        ("ask_use", [user, _, aim, ..]) if aim == item => vec![test("!=", &[item.clone(), user.clone()])],
        ("recover", [who, _]) if who == item && is_only => vec![test("wounded", &call.parts[..1])],
        ("swap", [one, _, another, ..]) => vec![test("!=", &[another.clone(), one.clone()])],
        ("gain", [taker, cards, ..])
            if cards.is("pick") && cards.parts[1].is("hand") && cards.parts[1].parts[0] == *item =>
        {
            theirs(cards).into_iter().chain([test("!=", &[item.clone(), taker.clone()])]).collect()
        }
        ("gain", [_, cards, ..]) if cards.is("hand") && !is_only => Vec::new(),
        ("redirect" | "add_target", [_, event]) => {
            let field = |name| field_of(event, name, call.span);
            let both = field("user").zip(field("card"));
            let is_new = field("targets").map(|targets| test("contains", &[targets, item.clone()]).negated());
            both.map(|(user, card)| test("can_target", &[user, card, item.clone(), truth(true, call.span)]))
                .into_iter()
                .chain(is_new)
                .collect()
        }
        ("place", both) => vec![test("can_place", both)],
        ("give", [giver, cards, to]) if to == item => {
            let pool = if cards.is("pick") { &cards.parts[1] } else { cards }.unfiltered().0;
            let is_held = (pool.is("hand") || pool.is("cards")) && pool.parts[0] == *giver;
            Vec::from_iter(is_held.then(|| test("!=", &[item.clone(), giver.clone()])))
        }
        ("discard", [who, _]) if who == item && !is_only => Vec::new(),
        (_, parts) => parts.iter().filter_map(theirs).collect(),
    }
    .into_iter()
    .filter(|test| test.contains(&|part| part == item))
    .collect()
}

/// A judgement card that is taken afterwards has to be kept from the discard pile.
fn kept_judgements(rule: &Rule) -> Rule {
    let is_taken = |judgement: &Term| {
        let takes = |step: &Step| matches!(step, Step::Do(call) if MOVES.contains(&call.view().0) && call.parts.iter().any(|part| part.is("result") && part.parts[0] == *judgement));
        Step::any(&rule.steps, &takes)
    };
    rule.rewritten(&|part| {
        (part.is("judge") && is_taken(part))
            .then(|| part.with_parts(vec![part.parts[0].clone(), truth(true, part.span)]))
    })
}

/// Where only winning matters, `beats` says it.
fn won_contests(rule: &Rule) -> Rule {
    let won = |part: &Term| {
        let (sign @ ("==" | "!="), [winner, who]) = part.view() else { return None };
        let (".winner", [result]) = winner.view() else { return None };
        let call = result.parts.first().filter(|call| call.is("contest") && call.parts[0] == *who)?;
        let beats = Term::test("beats", call.parts.to_vec(), call.span).numbered(call.number);
        let result = Term::test("result", vec![beats], part.span).numbered(result.number);
        Some(if sign == "==" { result } else { result.negated() })
    };
    let shorter = rule.rewritten(&won);
    if shorter.all_terms().iter().any(|term| term.contains(&|part| part.is("result") && part.parts[0].is("contest"))) {
        return rule.clone();
    }
    shorter.mapped(&|term| match term.is("contest") {
        true => Term::test("beats", term.parts.to_vec(), term.span).numbered(term.number),
        false => term.clone(),
    })
}

fn tidy(steps: &mut Vec<Step>, timing: &str, quote: &dyn Fn(Span) -> String) {
    *steps = std::mem::take(steps).into_iter().flat_map(crate::rule_tree::as_request).collect();
    for step in steps.iter_mut() {
        match step {
            Step::Menu { optional: true, options, otherwise, chooser }
                if let [Step::Menu { chooser: same, optional: false, options: inner, .. }] = &options[0].steps[..]
                    && same == chooser
                    && otherwise.is_empty() =>
            {
                *options = inner.clone();
            }
            Step::For { list, .. } if list.is("pick") && list.ty.base == Base::Player => {
                *list = Term::new("in_turn_order", vec![list.clone()], list.ty, list.span);
            }
            Step::Grant { rules, .. } => rules.iter_mut().for_each(|rule| *rule = spell_out(rule, quote)),
            _ => {}
        }
        step.blocks_mut().into_iter().for_each(|block| tidy(block, timing, quote));
    }
    merge_grants(steps);
    let still_there = |part: &Term| {
        let is_move = MOVES.contains(&part.view().0) && !part.is("use");
        is_move.then(|| part.with_parts(part.parts.iter().map(|cards| where_they_were(cards, timing)).collect()))
    };
    for step in steps {
        *step = step.mapped(&|term| term.rewritten(&still_there));
    }
}

/// A later effect moves the cards that someone was given only if they still have them. `given` has each with its holder.
fn still_held(steps: &mut [Step], given: &mut Vec<(Term, Term)>) {
    for step in steps {
        match step {
            Step::Do(call) => {
                let (holder, cards) = match call.view() {
                    ("give", [_, cards, to]) | ("gain", [to, cards, ..]) => (to, cards),
                    ("draw", [to, _]) => (to, &*call),
                    _ => continue,
                };
                given.extend([cards.clone(), result_of(call)].map(|cards| (cards, holder.clone())));
            }
            Step::Grant { rules, .. } => {
                let kept = |cards: &Term| {
                    let Some((_, holder)) = given.iter().rfind(|(known, _)| known == cards) else {
                        return cards.clone();
                    };
                    let item = Term::leaf("item", Base::Card.one(), cards.span).numbered(i32::MIN);
                    let owner = Term::new("owner", vec![item], Base::Player.maybe(), cards.span);
                    filtered(
                        cards.clone(),
                        Term::test("==", vec![owner, holder.clone()], cards.span),
                        i32::MIN,
                        cards.span,
                    )
                };
                let guarded = |part: &Term| {
                    let is_move = MOVES.contains(&part.view().0) && !part.is("use") || part.is("discard");
                    let is_later = !given.iter().any(|(result, _)| result.is("result") && result.parts[0] == *part);
                    (is_move && is_later).then(|| part.with_parts(part.parts.iter().map(kept).collect()))
                };
                rules.iter_mut().for_each(|rule| *rule = rule.rewritten(&guarded));
            }
            _ => step.blocks_mut().into_iter().for_each(|block| still_held(block, given)),
        }
    }
}

/// The cards of an event are taken only while they are where the event left them.
fn where_they_were(cards: &Term, timing: &str) -> Term {
    let (source, span) = (cards.unfiltered().0, cards.span);
    let (list, zone) = match (source.view(), source.parts.first().map(|event| event.ty.base.names().0)) {
        ((".card", _), Some("damage" | "use" | "play" | "targeting")) if source == cards => {
            (Term::new("materials", vec![cards.clone()], Base::Card.many(), span), "processing_area")
        }
        ((".cards" | ".from_hand" | ".from_equipment", _), _) if timing.contains("discard") => {
            (cards.clone(), "discard_pile")
        }
        _ => return cards.clone(),
    };
    let item = Term::leaf("item", Base::Card.one(), span).numbered(i32::MIN);
    let test = Term::test("is", vec![item, Term::named(zone, Base::Zone.one(), span)], span);
    if cards.contains(&|part| part.name() == Some(zone)) { cards.clone() } else { filtered(list, test, i32::MIN, span) }
}

fn merge_grants(steps: &mut Vec<Step>) {
    let end = |until: &Option<Box<Rule>>| until.as_ref().map(|rule| rule.span);
    steps.dedup_by(|later, earlier| match (later, earlier) {
        (Step::Grant { scope, until, rules }, Step::Grant { scope: same, until: also, rules: all })
            if scope == same && end(until) == end(also) =>
        {
            all.append(rules);
            true
        }
        _ => false,
    });
}
