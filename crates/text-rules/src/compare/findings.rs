//! Pairs each deed of a text with the nearest of its code, and lists what is left between them.

use super::deeds::Deed;
use super::differences::{Difference, among, between, weight};
use super::unsaid::{self, Setting};
use crate::rule_tree::Term;

/// A difference, and the deeds that it is between.
#[derive(Debug)]
pub(super) struct Finding {
    pub difference: Difference,
    pub text: Option<usize>,
    pub code: Option<usize>,
    pub part: Part,
}

/// What a finding is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    /// A deed that only one side has.
    Whole,
    Action,
    Context,
    /// The code does it before something that the text has first.
    Order,
}

impl Finding {
    pub fn sides(&self) -> impl Iterator<Item = &Term> {
        self.difference.text.iter().chain(&self.difference.code)
    }

    pub fn both(&self) -> Option<(&Term, &Term)> {
        self.difference.text.as_ref().zip(self.difference.code.as_ref())
    }

    /// The head that it stands straight under.
    pub fn is_under(&self, head: &str) -> bool {
        self.difference.under.last().is_some_and(|outer| outer.is(head))
    }
}

pub(super) fn findings(text: &[Deed], code: &[Deed]) -> Vec<Finding> {
    let (mut found, partners) = paired(text, code);
    for (a, partner) in partners.iter().enumerate() {
        let is_swapped = |(earlier, other): (usize, &Option<usize>)| {
            partner.zip(*other).is_some_and(|(b, other)| {
                other > b && comes_before(&text[earlier], &text[a]) && are_in_sequence(&code[b], &code[other])
            })
        };
        let part = match partner {
            // The game clears away what was turned up.
            None if text[a].action.is("put_away") && text[a].action.contains(&|part| part.is("revealed")) => continue,
            None => Part::Whole,
            Some(_) if partners[..a].iter().enumerate().any(is_swapped) => Part::Order,
            Some(_) => continue,
        };
        let difference = Difference::new(Some(&text[a].action), partner.map(|b| &code[b].action));
        found.push(Finding { difference, text: Some(a), code: *partner, part });
    }
    for b in (0..code.len()).filter(|&b| !partners.contains(&Some(b)) && !code[b].action.wording().tacit) {
        let difference = Difference::new(None, Some(&code[b].action));
        found.push(Finding { difference, text: None, code: Some(b), part: Part::Whole });
    }
    without_repeats(found)
}

/// Also gives the partner of each deed of the text.
fn paired(text: &[Deed], code: &[Deed]) -> (Vec<Finding>, Vec<Option<usize>>) {
    let mut pairs = Vec::new();
    for (a, own) in text.iter().enumerate() {
        for (b, theirs) in code.iter().enumerate() {
            let is_same_verb = own.action.head == theirs.action.head;
            if !is_same_verb && own.action.parts.first() != theirs.action.parts.first() {
                continue;
            }
            let of_context = of_context((own, text), (theirs, code));
            // Another verb is the same deed only if all else is the same.
            if is_same_verb || of_context.is_empty() {
                let of_action = between(&own.action, &theirs.action);
                let cost = 2 * weight(&of_action) + weight(&of_context) + 4 * usize::from(!is_same_verb);
                pairs.push(((cost, a.abs_diff(b)), a, b, of_action, of_context));
            }
        }
    }
    pairs.sort_by_key(|pair| pair.0);
    let (mut found, mut partners) = (Vec::new(), vec![None; text.len()]);
    for (_, a, b, of_action, of_context) in pairs {
        if partners[a].is_none() && !partners.contains(&Some(b)) {
            partners[a] = Some(b);
            for (part, differences) in [(Part::Action, of_action), (Part::Context, of_context)] {
                let finding = |difference| Finding { difference, text: Some(a), code: Some(b), part };
                found.extend(differences.into_iter().map(finding));
            }
        }
    }
    (found, partners)
}

/// What several deeds stand under is one difference.
fn without_repeats(all: Vec<Finding>) -> Vec<Finding> {
    let (mut seen, mut kept) = (Vec::new(), Vec::new());
    for finding in all {
        let side = |term: &Option<Term>| {
            term.as_ref().map(|term| (term.span, if term.is("so") { "may".into() } else { term.head.clone() }))
        };
        let place = (side(&finding.difference.text), side(&finding.difference.code), finding.part == Part::Order);
        if !seen.contains(&place) {
            seen.push(place);
            kept.push(finding);
        }
    }
    kept
}

/// Whether it matters that one deed is done before another. What is only granted or adjusted takes effect later, so it
/// has only to come before the cards and the damage that it may bear on.
fn comes_before(first: &Deed, second: &Deed) -> bool {
    let is_silent = |deed: &Deed| {
        deed.has("lasting")
            || deed.action.is("set") && !deed.action.parts[0].is("mark")
            || ["converts", "prevent", "set_chained"].contains(&deed.action.view().0)
    };
    let bears_on = first.has("lasting") && ["use", "ask_use", "damage"].contains(&second.action.view().0);
    are_in_sequence(first, second) && !is_silent(second) && (bears_on || !is_silent(first))
}

fn are_in_sequence(first: &Deed, second: &Deed) -> bool {
    first.rule == second.rule && !first.excludes(second)
}

fn of_context(text: (&Deed, &[Deed]), code: (&Deed, &[Deed])) -> Vec<Difference> {
    let is_excused = |test: &Term, is_code: bool| {
        let ((deed, all), other) = if is_code { (code, text.0) } else { (text, code.0) };
        unsaid::is_excused(test, &Setting { deed, all, other }, is_code)
    };
    among(&text.0.context, &code.0.context, &is_excused)
}
