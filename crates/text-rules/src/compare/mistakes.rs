//! Which differences are mistakes.
//!
//! A difference may mean that the code is wrong, or only that it gets there by another road. It is a mistake when it is
//! plain and nothing else is left that could make up for it.

use sgs_diagnostic::Severity;
use sgs_runtime::vocabulary::Base;

use super::case::Case;
use super::deeds::Deed;
use super::echoes::echoes;
use super::findings::{Finding, Part, Place, is_about_subject};
use super::kinds::{Kind, is_everyday, is_murky, is_plain_verb, is_unread};
use crate::rule_tree::Term;
use crate::words::is_among;

/// Two deeds that differ in more ways are not the same deed.
const MOST_IN_PAIR: usize = 5;

/// Among more differences than this, a plain one may only be a part of another form.
const MOST_NEAR: usize = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ruling {
    Conflict(Severity),
    Unchecked,
    /// Another conflict tells of it.
    Told,
}

/// A finding among the others.
struct Company<'c> {
    case: &'c Case<'c>,
    finding: &'c Finding,
    /// The others between the same two deeds.
    of_pair: Vec<(&'c Finding, Kind)>,
    /// The others in the same rules, if they count as differences.
    near: Vec<(&'c Finding, Kind)>,
    has_holes: bool,
}

impl Case<'_> {
    /// One for each finding.
    pub fn rulings(&self) -> Vec<Ruling> {
        let mut kinds: Vec<Kind> = self.findings.iter().map(|finding| self.kind(finding)).collect();
        let mut causes = vec![None; kinds.len()];
        for at in (0..kinds.len()).rev() {
            let is_cause = |&other: &usize| {
                other != at
                    && matches!(kinds[other], Kind::Flat | Kind::Plain | Kind::Road)
                    && self.are_near(&self.findings[at], &self.findings[other])
                    && echoes(&self.findings[at], &self.findings[other])
            };
            causes[at] = (0..kinds.len()).find(is_cause).filter(|_| kinds[at] != Kind::Unread);
            if causes[at].is_some() {
                kinds[at] = Kind::Echo;
            }
        }
        let severities: Vec<Option<Severity>> =
            (0..kinds.len()).map(|at| Company::of(self, at, &kinds).severity(kinds[at])).collect();
        let ruling = |at: usize| match (severities[at], causes[at].and_then(|cause| severities[cause])) {
            (Some(severity), _) => Ruling::Conflict(severity),
            (None, Some(_)) => Ruling::Told,
            (None, None) => Ruling::Unchecked,
        };
        (0..kinds.len()).map(ruling).collect()
    }
}

fn counts(kind: Kind) -> bool {
    matches!(kind, Kind::Flat | Kind::Plain | Kind::Vague)
}

impl<'c> Company<'c> {
    fn of(case: &'c Case, at: usize, kinds: &[Kind]) -> Self {
        let finding = &case.findings[at];
        let others =
            || case.findings.iter().zip(kinds.iter().copied()).filter(|(other, _)| !std::ptr::eq(*other, finding));
        let places: Vec<Place> = case.of_pair(finding).map(Finding::place).collect();
        Self {
            case,
            finding,
            of_pair: others().filter(|(other, _)| places.contains(&other.place())).collect(),
            near: others().filter(|(other, kind)| counts(*kind) && case.are_near(finding, other)).collect(),
            has_holes: case.said(finding).is_some_and(|said| case.has_holes(said)),
        }
    }

    fn in_pair(&self) -> impl Iterator<Item = Kind> {
        self.of_pair.iter().map(|(_, kind)| *kind).filter(|kind| counts(*kind))
    }

    fn is_lone(&self) -> bool {
        self.in_pair().next().is_none() && !self.case.has_rival(self.finding)
    }

    fn severity(&self, kind: Kind) -> Option<Severity> {
        let (case, finding) = (self.case, self.finding);
        let is_conflict = match kind {
            Kind::Flat | Kind::Plain if case.is_sharp(finding) => true,
            Kind::Flat => !self.is_mismatched() && self.is_flat_mistake(),
            Kind::Plain => !self.is_mismatched() && self.is_plain_mistake(),
            _ => false,
        };
        let is_promise =
            |said: &Term| said.is("may") || said.is("limit") || finding.part == Part::Whole && is_plain_verb(said);
        let is_broken_promise = case.findings.len() == 1
            && case.reading.holes.is_empty()
            && finding.difference.code.is_none()
            && finding.sides().all(is_promise);
        let is_certain = is_broken_promise
            || kind == Kind::Flat && !self.has_holes && self.in_pair().next().is_none() && self.near.len() <= 1;
        is_conflict.then_some(if is_certain { Severity::Error } else { Severity::Warning })
    }

    /// Whether the two deeds, or the two tests, may not be partners at all.
    fn is_mismatched(&self) -> bool {
        let differing = self.of_pair.iter().filter(|(_, kind)| !matches!(kind, Kind::Unread | Kind::Echo));
        let is_other_timing = |(other, _): &(&Finding, Kind)| other.is_under("on") && !other.sides().any(is_unread);
        let has_its_word = |(other, kind): &(&Finding, Kind)| {
            let said = self.finding.both().map(|(said, _)| said).filter(|said| said.constant);
            *kind == Kind::Unread
                && other.difference.text.is_none()
                && other.sides().any(|done| done.contains(&|part| Some(part) == said))
        };
        differing.count() >= MOST_IN_PAIR
            || self.has_holes && self.finding.part == Part::Action && self.of_pair.iter().any(is_other_timing)
            || self.of_pair.iter().any(has_its_word)
    }

    fn is_flat_mistake(&self) -> bool {
        let are_all_flat = self.in_pair().count() <= 2 && self.in_pair().all(|kind| kind == Kind::Flat);
        !self.case.has_rival(self.finding)
            && (are_all_flat || self.near.len() <= 1 && !self.has_holes || self.is_only_flaw_of_action())
    }

    /// A plain effect that is done once on both sides, and differs in nothing else, whatever it stands under.
    fn is_only_flaw_of_action(&self) -> bool {
        let (Some(said), Some(done)) = (self.case.said(self.finding), self.case.done(self.finding)) else {
            return false;
        };
        let is_once = |deed: &Deed| !["repeat", "per", "for_each", "while"].iter().any(|head| deed.has(head));
        self.finding.part == Part::Action
            && is_plain_verb(&said.action)
            && is_once(said)
            && is_once(done)
            && self.of_pair.iter().all(|(other, _)| other.part != Part::Action)
    }

    fn is_plain_mistake(&self) -> bool {
        let (case, finding) = (self.case, self.finding);
        let is_only_one = self.of_pair.iter().all(|(_, kind)| *kind == Kind::Echo) && finding.part != Part::Whole;
        let is_of_people = |term: &Term| term.ty.base == Base::Player || term.is("!=") && term.parts[1].is("self");
        let has_pick = |term: &Term| term.contains(&|part| part.is("picked_one"));
        match finding.part {
            _ if self.near.len() > MOST_NEAR && !is_only_one => false,
            // Unread words can bring in anyone.
            _ if self.has_holes && finding.sides().any(is_of_people) && !self.is_of_pronoun() && !is_only_one => false,
            Part::Whole => self.is_missing_deed(),
            // Past a hole, deeds that differ may have the wrong partners.
            Part::Order => {
                self.is_lone() && (!self.has_holes || case.findings.iter().all(|other| other.part != Part::Action))
            }
            _ if finding.both().is_none() => self.is_missing_test(),
            // Picks are numbered as they come, so any other difference may have shifted them.
            _ if finding.sides().any(has_pick) && !self.is_of_pronoun() => {
                self.is_lone() && self.near.iter().all(|(other, _)| other.part == Part::Whole)
            }
            _ => {
                let is_own_matter = |(other, kind): &(&Finding, Kind)| other.both().is_some() && *kind != Kind::Vague;
                self.is_lone() || self.near.len() == 1 && self.near.iter().all(is_own_matter) && !self.has_holes
            }
        }
    }

    /// Whether the text has 你 for another character, or 其 for the owner.
    fn is_of_pronoun(&self) -> bool {
        let (Some((own, theirs)), Some(said)) = (self.finding.both(), self.case.said(self.finding)) else {
            return false;
        };
        let before = self.case.words.get(..said.action.span.start as usize).unwrap_or_default();
        self.case.words_of(own) == "你" || theirs.is("self") && before.trim_end_matches(['可', '以']).ends_with('其')
    }

    /// Whether a part of a deed that only one side has is not on the other in some other shape.
    fn is_missing_test(&self) -> bool {
        let (case, finding) = (self.case, self.finding);
        let Some(own) = finding.sides().next() else { return false };
        let is_choice = |term: &Term| term.is("may") || term.is("so");
        let could_be_it = |(other, kind): &(&Finding, Kind)| {
            let theirs =
                if finding.difference.text.is_some() { &other.difference.code } else { &other.difference.text };
            let is_same_sort =
                |theirs: &Term| is_choice(own) == is_choice(theirs) || theirs.is("option") || other.is_under("on");
            let is_explained = matches!(kind, Kind::Echo | Kind::Flat) || *kind == Kind::Road && other.both().is_none();
            let are_qualities = other.sides().chain([own]).all(is_quality);
            theirs.as_ref().is_some_and(is_same_sort) && !is_explained && !are_qualities
        };
        let is_elsewhere = match own.view() {
            ("limit", _) => finding.difference.text.is_some() && self.keeps_memory(),
            // What waits for a later time can be coded in many ways.
            ("on" | "lasting", _) => self.has_holes || case.findings.len() > 1,
            ("==", [event, _]) if event.is("event") => self.has_holes || case.findings.len() > 1,
            _ => case.has_rival(finding) && !is_about_subject(own),
        };
        !is_elsewhere && !self.of_pair.iter().any(could_be_it)
    }

    fn keeps_memory(&self) -> bool {
        self.case.findings.iter().any(|other| other.part == Part::Whole && other.sides().any(is_murky))
    }

    /// Whether a deed that only one side has is nowhere on the other, in any shape.
    fn is_missing_deed(&self) -> bool {
        let (case, finding, near, keeps_memory) = (self.case, self.finding, &self.near, self.keeps_memory());
        let is_text = finding.difference.text.is_some();
        let could_make_up = |other: &Finding| {
            let has_more = if is_text { other.difference.code.is_some() } else { other.difference.text.is_some() };
            has_more && (other.part == Part::Whole || other.part == Part::Action) && !other.sides().any(is_murky)
        };
        let own = if is_text { case.text } else { case.code };
        let is_unmistakable =
            |term: &Term| is_plain_verb(term) && own.iter().filter(|deed| deed.action.head == term.head).count() == 1;
        // Unread words leave deeds of the code over, and any of them could be this one.
        let is_left_over = |other: &Finding| other.part == Part::Whole && other.difference.text.is_some() != is_text;
        // A memory can stand for cards that are not real.
        let is_of_cards = keeps_memory && finding.sides().all(|action| is_among(&action.head, "gain give show"));
        if (is_of_cards || !case.reading.holes.is_empty()) && case.findings.iter().any(is_left_over) {
            return false;
        } else if finding.sides().all(is_unmistakable) && !near.iter().any(|(other, _)| could_make_up(other)) {
            return true;
        }
        !keeps_memory && near.iter().all(|other| stand_apart(finding, *other))
    }
}

fn is_quality(test: &Term) -> bool {
    test.signed().1.is("is") && is_everyday(test)
}

/// Whether a deed that only one side has cannot be the other finding in different words.
fn stand_apart(finding: &Finding, (other, kind): (&Finding, Kind)) -> bool {
    let is_same_side = other.difference.text.is_some() == finding.difference.text.is_some();
    let both = || finding.sides().chain(other.sides());
    let are_verbs = both().all(is_plain_verb) && !both().any(|verb| verb.is("give") || verb.is("use"));
    kind != Kind::Vague && other.part == Part::Whole && (is_same_side || are_verbs)
}
