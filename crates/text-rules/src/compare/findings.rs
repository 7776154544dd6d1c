//! Pairs each deed of a text with the nearest of its code, and lists what is left between them.

use std::rc::Rc;

use sgs_diagnostic::Span;

use super::deeds::Deed;
use super::differences::{Difference, among, between, weight};
use super::guards::Setting;
use super::same::Pair;
use super::unsaid;
use crate::rule_tree::Term;

/// A difference, and the deeds that it is between.
#[derive(Debug, Clone)]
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

/// What tells one difference from another, whichever deeds it is found between.
pub(super) type Place = ([Option<(Span, Rc<str>)>; 2], bool);

impl Finding {
    pub fn place(&self) -> Place {
        let side = |term: &Term| (term.span, if term.is("so") { "may".into() } else { term.head.clone() });
        ([&self.difference.text, &self.difference.code].map(|term| term.as_ref().map(side)), self.part == Part::Order)
    }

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

pub(super) fn findings(text: &[Deed], code: &[Deed], words: &str) -> Vec<Finding> {
    let (mut found, partners) = paired(text, code, words);
    found.extend(of_blanks(text, code, &partners, words));
    for (a, partner) in partners.iter().enumerate() {
        let is_swapped = |(earlier, other): (usize, &Option<usize>)| {
            partner.zip(*other).is_some_and(|(b, other)| {
                other > b && comes_before(&text[earlier], &text[a]) && are_in_sequence(&code[b], &code[other])
            })
        };
        let part = match partner {
            None if text[a].is_blank() => continue,
            // The game clears away what was turned up.
            None if text[a].action.is("put_away") && text[a].action.contains(&|part| part.is("revealed")) => continue,
            None => Part::Whole,
            Some(_) if partners[..a].iter().enumerate().any(is_swapped) => Part::Order,
            Some(_) => continue,
        };
        let difference = Difference::new(Some(&text[a].action), partner.map(|b| &code[b].action));
        found.push(Finding { difference, text: Some(a), code: *partner, part });
    }
    let is_tacit = |deed: &Deed| {
        deed.action.wording().tacit
            || partners.iter().flatten().any(|&b| super::riders::are_one_freedom(deed, &code[b]))
    };
    for b in (0..code.len()).filter(|&b| !partners.contains(&Some(b)) && !is_tacit(&code[b])) {
        let difference = Difference::new(None, Some(&code[b].action));
        found.push(Finding { difference, text: None, code: Some(b), part: Part::Whole });
    }
    found
}

/// Also gives the partner of each deed of the text.
pub(super) fn paired(text: &[Deed], code: &[Deed], words: &str) -> (Vec<Finding>, Vec<Option<usize>>) {
    let mut pairs = Vec::new();
    for (a, own) in text.iter().enumerate().filter(|(_, own)| !own.is_blank()) {
        for (b, theirs) in code.iter().enumerate() {
            let is_same_verb = own.action.head == theirs.action.head;
            if !is_same_verb && own.action.parts.first() != theirs.action.parts.first() {
                continue;
            }
            let pair = Pair { said: own, done: theirs, code, words };
            let mut of_context = of_context((own, text), (theirs, code));
            of_context.retain(|difference| !pair.is_same(difference));
            // Another verb is the same deed only if all else is the same.
            if is_same_verb || of_context.is_empty() {
                let mut of_action = between(&own.action, &theirs.action);
                of_action.retain(|difference| !pair.is_same(difference));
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

/// Whatever an effect that was not understood is, a deed of the code that has its timing has to stand under its head.
fn of_blanks(text: &[Deed], code: &[Deed], partners: &[Option<usize>], words: &str) -> Vec<Finding> {
    let paired = || text.iter().zip(partners).filter(|(_, partner)| partner.is_some()).map(|(deed, _)| deed);
    let mut seen: Vec<&Term> = paired().flat_map(|deed| &deed.context).collect();
    let mut found = Vec::new();
    for (a, blank) in text.iter().enumerate().filter(|(_, deed)| deed.is_blank() && deed.timing().is_some()) {
        let is_new = |term: &&Term| {
            !term.is("so") && !term.is("unread") && !seen.iter().any(|known| known.span == term.span && known == term)
        };
        let new: Vec<&Term> = blank.context.iter().filter(is_new).collect();
        let has_new_head = new.iter().any(|term| term.is("on") && term.parts[0].number == 1);
        // The rest of what the code stands under may be in the words themselves.
        let is_known = |difference: &Difference| {
            let is_of_head = |term: &Term| difference.under.is_empty() && is_of_head(term);
            match (&difference.text, &difference.code) {
                (Some(own), done) => {
                    new.contains(&difference.under.first().unwrap_or(own)) && (done.is_some() || is_of_head(own))
                }
                (None, done) => has_new_head && done.as_ref().is_some_and(is_of_head),
            }
        };
        let against = |(b, theirs): (usize, &Deed)| {
            let mut all = of_context((blank, text), (theirs, code));
            all.retain(|difference| !Pair { said: blank, done: theirs, code, words }.is_same(difference));
            let said = all.iter().filter(|difference| difference.text.is_some()).map(Difference::weight).sum::<usize>();
            let known: Vec<Difference> = all.into_iter().filter(is_known).collect();
            (said + weight(&known), b, known)
        };
        let timely = code.iter().enumerate().filter(|(_, deed)| !new.is_empty() && deed.timing() == blank.timing());
        if let Some((_, b, known)) = timely.map(against).min_by_key(|way| way.0) {
            let finding = |difference| Finding { difference, text: Some(a), code: Some(b), part: Part::Context };
            found.extend(known.into_iter().map(finding));
        }
        seen.extend(new);
    }
    found
}

fn is_of_head(term: &Term) -> bool {
    term.is("may") || term.is("limit") && term.parts[1].name() != Some("once") || is_about_subject(term)
}

/// Whether it tests if the one whom a timing is about is the skill's owner.
pub(super) fn is_about_subject(test: &Term) -> bool {
    matches!(test.view(), ("==" | "!=", [who, me]) if me.is("self") && who.parts.first().is_some_and(|of| of.is("event")))
}

/// What several deeds stand under is one difference.
pub(super) fn without_repeats(all: &[Finding]) -> Vec<Finding> {
    let (mut seen, mut kept) = (Vec::new(), Vec::new());
    for finding in all {
        let place = finding.place();
        if !seen.contains(&place) {
            seen.push(place);
            kept.push(finding.clone());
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
