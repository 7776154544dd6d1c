//! A choice of several options, which the compiler has spelled out as a loop around one menu.

use sgs_runtime::vocabulary::Base;

use super::{Choice, Rule, Step, Term};

/// Whether the compiler wrote it, and no author.
fn is_unwritten(term: &Term) -> bool {
    term.span.start == term.span.end
}

/// The compiler's own tests keep an option from being taken twice, or out of its turn.
pub(crate) fn is_authors(test: &Term) -> bool {
    match test.signed().1.view() {
        ("contains", [taken, _]) => !taken.is("var"),
        ("==", [_, due]) => !(due.is("each") && due.parts[0].is("range")),
        _ => true,
    }
}

/// The variable in which each option notes its own number becomes `taken`, which needs no steps.
pub(crate) fn with_numbers_taken(mut rule: Rule) -> Rule {
    fn forget(steps: &mut Vec<Step>, variable: &Term) {
        steps.retain(|step| !matches!(step, Step::Set { target, .. } if target == variable));
        steps.iter_mut().flat_map(Step::blocks_mut).for_each(|block| forget(block, variable));
    }
    let is_noting = |step: &Step| matches!(step, Step::Set { target, value, .. } if target.is("var") && value.parts.is_empty() && is_unwritten(value));
    while let Some(Step::Set { target, .. }) = Step::find(&rule.steps, &is_noting).cloned() {
        forget(&mut rule.steps, &target);
        rule = rule.rewritten(&|part| (*part == target).then(|| Term::leaf("taken", target.ty, part.span)));
    }
    rule
}

/// A menu from which so many different options are taken.
pub(crate) fn several(fewest: Term, most: Term, menu: Step) -> Step {
    let span = menu.span().unwrap_or(most.span);
    Step::Repeat { times: Term::new("several", vec![fewest, most], Base::Int.one(), span), body: vec![menu] }
}

impl Step {
    pub fn menu_of_several(&self) -> Option<&Step> {
        match self {
            Step::Repeat { times, body } if times.is("several") => body.first(),
            _ => None,
        }
    }
}

/// With each such loop as a text has it: [`several`], or for `all of` one option after another.
pub(crate) fn with_plain_menus(rule: &Rule, asides: &[Term]) -> Rule {
    fn visit(steps: &mut Vec<Step>, asides: &[Term]) {
        *steps =
            std::mem::take(steps).into_iter().flat_map(|step| plain(&step, asides).unwrap_or(vec![step])).collect();
        for step in steps {
            if let Step::Grant { rules, .. } = step {
                rules.iter_mut().for_each(|rule| *rule = with_plain_menus(rule, asides));
            }
            step.blocks_mut().into_iter().for_each(|block| visit(block, asides));
        }
    }
    let mut rule = with_numbers_taken(rule.clone());
    visit(&mut rule.steps, asides);
    rule
}

fn plain(step: &Step, asides: &[Term]) -> Option<Vec<Step>> {
    let Step::For { list, body, .. } = step else { return None };
    let (("range", [_, most]), [Step::Menu { chooser, optional, options, otherwise }]) = (list.view(), &body[..])
    else {
        return None;
    };
    let tests = |kind: &str| -> Vec<Term> {
        let own = asides.iter().filter(|aside| aside.is(kind) && aside.span == chooser.span);
        own.flat_map(|aside| aside.parts.to_vec()).collect()
    };
    let (filters, rounds): (Vec<Term>, Vec<Term>) = tests("offered").into_iter().partition(is_authors);
    rounds.first()?;
    let menu = |optional, options| Step::Menu { chooser: chooser.clone(), optional, options, otherwise: Vec::new() };
    if otherwise.is_empty() {
        let in_turn = |(at, option): (usize, &Choice)| {
            let then = if *optional { vec![menu(true, vec![option.clone()])] } else { option.steps.clone() };
            match filters.get(at) {
                Some(test) => vec![Step::If { test: test.clone(), then, otherwise: Vec::new() }],
                None => then,
            }
        };
        return Some(options.iter().enumerate().flat_map(in_turn).collect());
    }
    let stops: Vec<Term> = tests("may_stop").iter().flat_map(|test| test.split("or")).collect();
    let most = if most.is("min") && most.parts[1].int() == Some(options.len() as i32) { &most.parts[0] } else { most };
    let fewest = stops.iter().find(|test| test.is(">")).map_or(most, |test| &test.parts[1]);
    let mut choice = several(fewest.clone(), most.clone(), menu(false, options.clone()));
    if stops.iter().any(|test| test.is("==")) {
        choice = menu(true, vec![Choice { label: None, limit: None, steps: vec![choice] }]);
    }
    filters.is_empty().then(|| vec![choice])
}
