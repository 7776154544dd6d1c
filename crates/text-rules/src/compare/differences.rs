//! The smallest parts in which a term of a text and a term of code differ.

use sgs_runtime::vocabulary::Base;

use super::normal::FOLDS;
use crate::binding::forms::all_of;
use crate::rule_tree::{Term, mirrored};

/// Operators whose operands may come in any order.
const UNORDERED: [&str; 9] = ["and", "or", "+", "*", "min", "max", "concat", "difference", "list"];

/// At least one side is there.
#[derive(Debug, Clone)]
pub(super) struct Difference {
    pub text: Option<Term>,
    pub code: Option<Term>,
    /// The heads that it stands under, from the outermost.
    pub under: Vec<Term>,
}

impl Difference {
    pub fn new(text: Option<&Term>, code: Option<&Term>) -> Self {
        Self { text: text.cloned(), code: code.cloned(), under: Vec::new() }
    }

    pub fn weight(&self) -> usize {
        match (&self.text, &self.code) {
            (Some(text), Some(code)) if text.parts == code.parts => 2,
            (Some(text), Some(code)) => text.size().min(8) + code.size().min(8),
            (only, None) | (None, only) => 1 + only.as_ref().map_or(0, |term| term.size().min(4)),
        }
    }
}

pub(super) fn weight(differences: &[Difference]) -> usize {
    differences.iter().map(Difference::weight).sum()
}

pub(super) fn between(text: &Term, code: &Term) -> Vec<Difference> {
    if text == code {
        return Vec::new();
    }
    // The pattern of an author's word may leave its last parameters unsaid.
    if text.is("proc") && code.is("proc") && text.number == code.number && text.parts.len() < code.parts.len() {
        return between(text, &code.with_parts(code.parts[..text.parts.len()].to_vec()));
    }
    let whole = || vec![Difference::new(Some(text), Some(code))];
    let under = |mut found: Vec<Difference>| {
        found.iter_mut().for_each(|difference| difference.under.insert(0, text.clone()));
        found
    };
    let (head, other) = (text.view().0, code.view().0);
    if head != other && text.parts == code.parts {
        return whole();
    }
    if let Some(operator) = [head, other].into_iter().find(|head| UNORDERED.contains(head)) {
        let (own, theirs) = (text.split(operator), code.split(operator));
        let mut inner = under(among(&own, &theirs, &|_, _| false));
        // What only the code has stands under the code's `or`.
        if operator == "or" && head != "or" {
            inner.iter_mut().filter(|found| found.under.len() == 1).for_each(|found| found.under.push(code.clone()));
        }
        return if head == other
            || inner.iter().all(|found| found.text.is_none() || found.code.is_none()) && inner.len() == 1
        {
            inner
        } else {
            whole()
        };
    }
    let paired = |parts: &[Term]| under(text.parts.iter().zip(parts).flat_map(|(a, b)| between(a, b)).collect());
    match (head, other) {
        _ if mirrored(head).is_some()
            && let Some(turned) = mirrored(other) =>
        {
            // Another sign has moved the bound too.
            if head != other && text.parts[0] == code.parts[0] && text.parts[1].int().and(code.parts[1].int()).is_some()
            {
                return whole();
            }
            let way = |sign: &str, parts: &[Term]| {
                let sign = (sign != head)
                    .then(|| Difference::new(Some(text), Some(&Term::test(sign, text.parts.to_vec(), code.span))));
                sign.into_iter().chain(paired(parts)).collect::<Vec<_>>()
            };
            let swapped = [code.parts[1].clone(), code.parts[0].clone()];
            std::cmp::min_by_key(way(other, &code.parts), way(turned, &swapped), |found| weight(found))
        }
        _ if text.head == code.head && text.number == code.number && text.parts.len() == code.parts.len() => {
            paired(&code.parts)
        }
        ("where", _) if !FOLDS.contains(&other) => {
            [between(&text.parts[0], code), under(vec![Difference::new(Some(&text.parts[1]), None)])].concat()
        }
        (_, "where") if !FOLDS.contains(&head) => {
            [between(text, &code.parts[0]), under(vec![Difference::new(None, Some(&code.parts[1]))])].concat()
        }
        // One word apart, as 弃置 is from 获得.
        _ => whole(),
    }
}

/// Between two sets. `is_excused` tells, of a member and whether it is the code's, that it may go unmatched.
pub(super) fn among(text: &[Term], code: &[Term], is_excused: &dyn Fn(&Term, bool) -> bool) -> Vec<Difference> {
    let (mut own, mut theirs): (Vec<&Term>, Vec<&Term>) = (Vec::new(), code.iter().collect());
    for term in text {
        match theirs.iter().position(|other| {
            *other == term
                || other.head != "and".into() && other.size() == term.size() && between(term, other).is_empty()
        }) {
            Some(at) => {
                theirs.remove(at);
            }
            None => own.push(term),
        }
    }
    own.retain(|term| !is_excused(term, false));
    let mut found = regrouped(&mut own, &mut theirs, &|term| is_excused(term, true));
    let mut pairs: Vec<(usize, usize, Vec<Difference>)> = Vec::new();
    for (a, term) in own.iter().enumerate() {
        let rivals = theirs.iter().enumerate().filter(|(_, other)| are_rivals(term, other));
        pairs.extend(rivals.map(|(b, other)| (a, b, between(term, other))));
    }
    pairs.sort_by_key(|pair| weight(&pair.2));
    let mut taken = (vec![false; own.len()], vec![false; theirs.len()]);
    for (a, b, differences) in pairs {
        if !taken.0[a] && !taken.1[b] && (differences.len() <= 1 || !is_excused(theirs[b], true)) {
            (taken.0[a], taken.1[b]) = (true, true);
            found.extend(differences);
        }
    }
    let left = |terms: Vec<&'_ Term>, taken: Vec<bool>| {
        terms.into_iter().zip(taken).filter(|(_, taken)| !taken).map(|(term, _)| term.clone()).collect::<Vec<_>>()
    };
    found.extend(left(own, taken.0).iter().map(|term| Difference::new(Some(term), None)));
    found.extend(
        left(theirs, taken.1)
            .iter()
            .filter(|term| !is_excused(term, true))
            .map(|term| Difference::new(None, Some(term))),
    );
    found
}

/// The tests that `and` and `or` join.
pub(super) fn atoms(test: &Term) -> Vec<&Term> {
    if test.is("and") || test.is("or") { test.parts.iter().flat_map(atoms).collect() } else { vec![test] }
}

/// Takes out the tests that one side asks for all of, where the other has them in an `or`.
fn regrouped(own: &mut Vec<&Term>, theirs: &mut Vec<&Term>, is_excused: &dyn Fn(&Term) -> bool) -> Vec<Difference> {
    fn take(joined: &mut Vec<&Term>, apart: &mut Vec<&Term>, is_wanted: &dyn Fn(&Term) -> bool) -> Option<[Term; 2]> {
        let is_joined = |either: &&Term| {
            either.is("or") && is_wanted(either) && apart.iter().filter(|test| atoms(either).contains(test)).count() > 1
        };
        let either = joined.remove(joined.iter().position(is_joined)?);
        let tests: Vec<Term> = apart.extract_if(.., |test| atoms(either).contains(test)).cloned().collect();
        let span = tests[0].span;
        Some([either.clone(), all_of(tests, span)])
    }
    let in_text = take(own, theirs, &|_| true).map(|[text, code]| Difference::new(Some(&text), Some(&code)));
    let in_code =
        take(theirs, own, &|test| !is_excused(test)).map(|[code, text]| Difference::new(Some(&text), Some(&code)));
    in_text.into_iter().chain(in_code).collect()
}

/// Whether the two could be answers to one question.
pub(super) fn are_rivals(text: &Term, code: &Term) -> bool {
    let (one, another) = (text.signed().1, code.signed().1);
    let are_choices = [one, another].iter().all(|term| term.is("may") || term.is("so"));
    let are_comparisons = mirrored(&one.head).is_some()
        && mirrored(&another.head).is_some()
        && one.parts[0].ty.base == another.parts[0].ty.base;
    let is_class = |term: &Term| {
        term.is("ordinary_trick") || term.is("delayed") || term.is("is") && term.parts[1].ty.base == Base::Class
    };
    let are_classes = is_class(one) && is_class(another) && one.parts[0] == another.parts[0];
    let is_akin = |a: &Term, b: &Term| a.signed().1.parts.first() == b.signed().1.parts.first();
    let are_sets = [one, another].iter().any(|term| term.is("or"))
        && atoms(one).iter().any(|a| atoms(another).iter().any(|b| is_akin(a, b)));
    let are_values = text.ty.base == code.ty.base && ![Base::Bool, Base::Void].contains(&text.ty.base);
    // Tests of two characters answer two questions.
    let is_of_people = |test: &Term| (test.is("==") || test.is("!=")) && test.parts[0].ty.base == Base::Player;
    if is_of_people(one) && is_of_people(another) && !one.parts.iter().any(|who| another.parts.contains(who)) {
        return false;
    }
    if one.is("is")
        && another.is("is")
        && one.parts[0] != another.parts[0]
        && one.parts[1].ty.base != another.parts[1].ty.base
    {
        return false;
    }
    one.head == another.head
        || one.parts == another.parts && !one.parts.is_empty() && one.ty == another.ty
        || are_choices
        || are_comparisons
        || are_classes
        || are_sets
        || are_values
}
