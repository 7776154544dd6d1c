//! What cannot be a text in another form, whatever else differs around it: the opposite test, another character or
//! zone in the same effect, and a test that can never hold.

use sgs_diagnostic::Span;
use sgs_runtime::vocabulary::Base;

use super::case::Case;
use super::deeds::Deed;
use super::differences::between;
use super::findings::{Finding, Part};
use super::kinds::{is_murky, is_unread};
use super::ledger::Shortfall;
use super::normal::{normal, renumbered};
use super::roads::is_other_road;
use crate::rule_tree::{Rule, Term};
use crate::words::is_among;

/// The effects that fall on the one character whom they name.
const OF_ONE: &str = "draw recover lose_hp turn_over gain_max_hp lose_max_hp gain_skill judge";

pub(super) fn shortfall(case: &Case, code: &[Rule]) -> Option<Shortfall> {
    let of_finding = |finding: &Finding| {
        let (said, done) = case.said(finding).zip(case.done(finding))?;
        let is_sure = !case.is_guessed(finding) && !case.has_rival(finding) && !is_other_road(finding, case);
        let other = || other_doer(case, finding, [said, done]).or_else(|| other_zone(case, finding));
        opposite_test(case, finding, said, done).or_else(|| is_sure.then(other)?)
    };
    case.findings.iter().find_map(of_finding).or_else(|| code.iter().find_map(never_holds))
}

/// The same effect, under a test on one side and under its opposite on the other.
fn opposite_test(case: &Case, finding: &Finding, said: &Deed, done: &Deed) -> Option<Shortfall> {
    let is_other_deed = |other: &Finding| other.part == Part::Action || other.sides().any(|term| term.is("lasting"));
    // A 否则 may belong to an unread choice.
    if case.of_pair(finding).any(is_other_deed) || case.has_holes(said) && case.words.contains("否则") {
        return None;
    }
    // Where the other side has the test too, the two deeds only have the wrong partners.
    let surplus = |deed: &Deed, others: &[Deed]| -> Vec<Term> {
        let is_peer = |other: &&Deed| said.is_blank() || other.is_blank() || other.action.head == deed.action.head;
        let is_of_people = |test: &Term| is_among(test.view().0, "== !=") && test.parts[0].ty.base == Base::Player;
        let is_own = |test: &&Term| {
            let is_plain = test.ty.base == Base::Bool && !is_unread(test) && !is_murky(test) && !is_of_people(test);
            is_plain && !others.iter().filter(is_peer).any(|other| other.context.contains(test))
        };
        deed.context.iter().filter(is_own).cloned().collect()
    };
    let (own, theirs) = (surplus(said, case.code), surplus(done, case.text));
    let in_code = own.iter().find_map(|test| Some((test.span, denial(test, &theirs)?)));
    let (text, code) = in_code.or_else(|| theirs.iter().find_map(|test| Some((denial(test, &own)?, test.span))))?;
    Some(Shortfall::rivals("state", text, code))
}

/// Where some of the tests together say that this one fails.
fn denial(test: &Term, tests: &[Term]) -> Option<Span> {
    let each_way: Vec<Term> = test.split("or").iter().map(Term::negated).collect();
    let whole = renumbered(&normal(&Term::test("not", vec![test.clone()], test.span)), &[]).split("and");
    let place = |wanted: &Term| tests.iter().find(|known| between(wanted, known).is_empty()).map(|known| known.span);
    [each_way, whole].iter().find_map(|all| all.iter().map(place).collect::<Option<Vec<_>>>()?.first().copied())
}

/// The owner on one side, and on the other someone who was picked or aimed at.
fn other_doer(case: &Case, finding: &Finding, deeds: [&Deed; 2]) -> Option<Shortfall> {
    let (own, theirs) =
        finding.both().filter(|_| finding.part == Part::Action && finding.difference.under.len() == 1)?;
    let another = [[own, theirs], [theirs, own]].into_iter().find(|pair| pair[0].is("self"))?[1];
    // The owner may be one of those whom a loop goes through.
    let is_looped = |deed: &&Deed| deed.context.iter().any(|term| term.is("for_each") && term.parts[0] == *another);
    let is_named = if own.is("self") { case.words_of(own) == "你" } else { !case.words_of(own).is_empty() };
    let is_plain = is_named
        && is_among(deeds[0].action.view().0, OF_ONE)
        && is_among(another.view().0, "picked_one @target")
        && !deeds.iter().any(is_looped)
        && case.of_pair(finding).filter(|other| other.part == Part::Action).count() == 1;
    is_plain.then(|| Shortfall::rivals("subject", deeds[0].action.span, deeds[1].action.span))
}

/// The same pick for the same effect, from another of one character's zones.
fn other_zone(case: &Case, finding: &Finding) -> Option<Shortfall> {
    let (own, theirs) = finding.both().filter(|_| finding.is_under("picks"))?;
    let is_plain = [own, theirs].iter().all(|pool| is_among(pool.view().0, "hand cards all_cards"))
        && own.parts == theirs.parts
        && case.of_pair(finding).all(|other| other.part != Part::Action)
        && case.of_pair(finding).filter(|other| other.sides().any(|term| term.ty.base == Base::Card)).count() == 1;
    let pick = finding.difference.under.last()?;
    is_plain
        .then(|| Shortfall::rivals("zone", pick.span, case.done(finding).map_or(theirs.span, |done| done.action.span)))
}

/// `杀 and 决斗`, as 【杀】和【决斗】 is easily coded.
fn never_holds(rule: &Rule) -> Option<Shortfall> {
    let mut groups = vec![rule.conditions.iter().flat_map(|test| test.split("and")).collect::<Vec<_>>()];
    for term in rule.all_terms() {
        term.each(&mut |part| groups.extend(part.is("and").then(|| part.split("and"))));
    }
    let clash = |tests: &Vec<Term>| {
        tests.iter().rev().find(|one| tests.iter().any(|another| are_two_kinds(one, another))).map(|one| one.span)
    };
    groups.iter().find_map(clash).map(|place| Shortfall::unsaid("state", place))
}

fn are_two_kinds(one: &Term, another: &Term) -> bool {
    let (("is", [a, x]), ("is", [b, y])) = (one.view(), another.view()) else { return false };
    // A 火杀 is a 杀.
    let is_a_sort = x.head.contains(&*y.head) || y.head.contains(&*x.head);
    let is_single = [Base::Name, Base::Suit, Base::Colour, Base::Class, Base::Slot, Base::Kingdom].contains(&x.ty.base);
    a == b && x.constant && y.constant && x.ty.base == y.ty.base && is_single && !is_a_sort
}
