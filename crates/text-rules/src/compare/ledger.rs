//! What is left over when the trees have been matched, as plain facts, and those of them that nothing accounts for.
//!
//! It is how code is checked that has another form than its text, or that only unread words could be about. Such words
//! account for any fact that they could mean. They never ask for one.

use std::collections::HashSet;

use sgs_diagnostic::Span;
use sgs_runtime::vocabulary::Base;

use super::case::Case;
use super::deeds::Deed;
use super::facts::{Fact, Gap};
use super::findings::{Finding, Part};
use super::guards::Setting;
use super::roads::is_other_road;
use super::unsaid::is_excused;
use super::{term_facts, word_facts};
use crate::binding::{TEXT, range_of};
use crate::rule_tree::Term;
use crate::words::is_among;

/// A test that only makes sure that an effect can be done still has to be about the right things.
const KEPT_BY_GUARDS: &str = "suit colour kingdom gender name";

/// A fact of one side that the other lacks, or one of each.
pub(super) struct Shortfall {
    pub gap: Gap,
    pub aspect: &'static str,
    pub text: Option<Span>,
    pub code: Option<Span>,
}

impl Shortfall {
    pub fn rivals(aspect: &'static str, text: Span, code: Span) -> Self {
        Self { gap: Gap::Rivals, aspect, text: Some(text), code: Some(code) }
    }

    pub fn undone(aspect: &'static str, text: Span) -> Self {
        Self { gap: Gap::Undone, aspect, text: Some(text), code: None }
    }

    pub fn unsaid(aspect: &'static str, code: Span) -> Self {
        Self { gap: Gap::Unsaid, aspect, text: None, code: Some(code) }
    }
}

#[derive(Default)]
struct Side {
    all: HashSet<Fact>,
    /// Those that were not matched in the trees.
    left: Vec<Entry>,
}

struct Entry {
    fact: Fact,
    /// What to quote for it.
    place: Span,
    /// Whether it is in words that were not understood, or rests on them.
    is_unread: bool,
    /// Whether it is in what is done, and not in when.
    is_effect: bool,
}

pub(super) struct Ledger {
    text: Side,
    code: Side,
    /// Whether some unread words could mean any effect, or any test.
    is_open: (bool, bool),
    /// Unread words may be coded with any test or detail, though not with any effect.
    has_holes: bool,
    /// Whether the code does something out of sight.
    is_opaque: bool,
    keeps_memory: bool,
}

impl Entry {
    /// Of the part `at` of one of a deed's terms.
    fn of(fact: Fact, at: &Term, term: &Term, deed: &Deed) -> Self {
        // A bare number would be a poor quotation.
        let places = [at, term, &deed.action].into_iter().skip(usize::from(at.int().is_some()));
        let place = places.map(|term| term.span).find(|span| span.start < span.end).unwrap_or(at.span);
        let is_effect = std::ptr::eq(term, &deed.action) && fact.aspect == "effect";
        // A verb that was read is asked for, whoever or whatever it is done to.
        let is_unread = !(is_effect && std::ptr::eq(at, term)) && term.contains(&|part| part.is("unread"));
        Self { fact, place, is_unread, is_effect }
    }
}

fn is_left_to_code(fact: &Fact, deed: &Deed) -> bool {
    let timing = deed.timing().unwrap_or_default();
    match fact.aspect {
        _ if deed.is_borrowed => true,
        // The two cards of a response can be told from either side.
        "name" => timing == "when cancelled",
        // The dead invoke nothing, so anyone's death is another's.
        "subject" | "other" => timing.ends_with("death"),
        _ => false,
    }
}

impl Side {
    fn of(case: &Case, is_code: bool) -> Self {
        let (mut side, mut settled) = (Side::default(), HashSet::new());
        let deeds = if is_code { case.code } else { case.text };
        for (index, deed) in deeds.iter().enumerate() {
            let is_own = |finding: &&Finding| {
                finding.part != Part::Order && (if is_code { finding.code } else { finding.text }) == Some(index)
            };
            let own = case.all.iter().filter(is_own);
            let own: Vec<_> = own
                .map(|finding| (finding, is_other_road(finding, case) || !is_code && case.is_guessed(finding)))
                .collect();
            for term in deed.context.iter().chain([&deed.action]) {
                let is_guard = is_guard(term, deed, deeds, is_code);
                term_facts::of_term(term, &mut |at, mut fact| {
                    let has_it = |finding: &Finding| {
                        let differing = if is_code { &finding.difference.code } else { &finding.difference.text };
                        let is_it = |part: &Term| part.span == at.span && part == at;
                        finding.part == Part::Whole || differing.as_ref().is_some_and(|term| term.contains(&is_it))
                    };
                    let found = own.iter().find(|(finding, _)| has_it(finding));
                    let is_soft = is_guard || found.is_some_and(|(_, is_road)| *is_road);
                    let is_kept = is_guard && is_among(fact.aspect, KEPT_BY_GUARDS);
                    // The grammar supplies some facts that no word states.
                    let is_said = is_code
                        || case.is_written(&fact)
                            && (fact.aspect != "choice" || case.is_offered(at))
                            && (fact.aspect != "period" || case.is_period_written(at));
                    fact.is_stated &= is_said && (!is_soft || is_kept) && !is_left_to_code(&fact, deed);
                    side.all.insert(fact.clone());
                    if found.is_some() || deed.is_blank() {
                        side.left.push(Entry::of(fact, at, term, deed));
                    } else {
                        settled.insert(fact);
                    }
                });
            }
        }
        // What several deeds stand under is matched if it is for any of them.
        side.left.retain(|entry| {
            !settled.contains(&Fact { is_stated: true, ..entry.fact.clone() }) && settled.insert(entry.fact.clone())
        });
        side
    }

    fn has(&self, fact: &Fact) -> bool {
        self.all.iter().any(|known| known.meets(fact))
    }

    fn has_left(&self, fact: &Fact) -> bool {
        self.left.iter().any(|known| known.fact.meets(fact))
    }

    fn stated(&self) -> impl Iterator<Item = &Entry> {
        self.left.iter().filter(|entry| entry.fact.is_stated)
    }

    fn times_stated(&self, fact: &Fact) -> usize {
        self.stated().filter(|known| known.fact.meets(fact)).count()
    }

    /// To draw one card twice is a way to draw two.
    fn add_sums(&mut self) {
        let ones = || self.stated().map(|entry| &entry.fact).filter(|fact| fact.value == "1");
        let sums =
            ones().map(|one| Fact { value: self.times_stated(one).to_string(), is_stated: false, ..one.clone() });
        let sums: Vec<Fact> = sums.collect();
        self.add(sums, false);
    }

    fn add(&mut self, facts: Vec<Fact>, is_unread: bool) {
        self.all.extend(facts.iter().cloned());
        self.left.extend(facts.into_iter().map(|fact| Entry { place: fact.span, fact, is_unread, is_effect: false }));
    }
}

fn is_guard(test: &Term, deed: &Deed, all: &[Deed], is_code: bool) -> bool {
    let setting = Setting { deed, all, other: deed };
    test.ty.base == Base::Bool && (is_excused(test, &setting, is_code) || is_code && setting.is_loose_guard(test))
}

impl Ledger {
    /// `own` is the name of the skill or card.
    pub fn of(case: &Case, own: &str) -> Self {
        let (mut text, mut code) = (Side::of(case, false), Side::of(case, true));
        let hints =
            |range| word_facts::of_words(case.words, range).into_iter().map(|fact| Fact { is_stated: false, ..fact });
        let said = case.findings.iter().filter_map(|finding| finding.difference.text.as_ref()).map(|term| term.span);
        text.add(said.filter(|span| span.file == TEXT).flat_map(|span| hints(range_of(span))).collect(), false);
        text.all.extend(case.written.iter().cloned());
        let itself = |aspect| Fact { aspect, value: own.into(), is_stated: false, span: Span::default() };
        text.add(vec![itself("name"), itself("skill")], false);
        code.add_sums();
        // Another skill that the text invokes could do anything.
        let borrows = ["发动“", "发动〖", "发动【", "发动「"].iter().any(|words| case.words.contains(words));
        let mut is_open = (borrows, borrows);
        for hole in &case.reading.holes {
            let words = &case.words[hole.range.clone()];
            let is_condition = words.trim_start_matches("然后").starts_with(['若', '当']);
            let is_mute = word_facts::could_mean_anything(words);
            is_open = (is_open.0 || is_mute && !is_condition, is_open.1 || is_mute);
            text.add(word_facts::of_words(case.words, hole.range.clone()), true);
        }
        let does = |wanted: &dyn Fn(&Term) -> bool| case.code.iter().any(|deed| deed.any(wanted));
        // A skill that the text does not name may be doing some of the work.
        let is_opaque = does(&|part| is_among(part.view().0, "? proc invoke apply_effect"))
            || code.stated().any(|entry| entry.fact.aspect == "skill" && !text.has(&entry.fact));
        let keeps_memory = does(&|part| is_among(part.view().0, "memory tag"));
        Self { text, code, is_open, has_holes: !case.reading.holes.is_empty(), is_opaque, keeps_memory }
    }

    /// What the code has that was not matched, with what it states outright first.
    pub fn left_in_code(&self) -> Vec<&Fact> {
        let mut left: Vec<&Fact> = self.code.left.iter().map(|entry| &entry.fact).collect();
        left.sort_by_key(|fact| !fact.is_stated);
        left
    }

    /// The plainest first.
    pub fn shortfalls(&self) -> Vec<Shortfall> {
        let mut found = Vec::new();
        let mut note = |gap: Gap, text: Option<&Entry>, code: Option<&Entry>| {
            let Some(aspect) = text.or(code).map(|entry| entry.fact.aspect) else { return };
            let [text, code] = [text, code].map(|entry| entry.map(|entry| entry.place));
            found.push(Shortfall { gap, aspect, text, code });
        };
        let is_closed = |done: &&Entry| !if done.is_effect { self.is_open.0 } else { self.is_open.1 };
        for done in self.code.stated().filter(is_closed) {
            // One for each of something is a number that is worked out.
            let is_rate = |said: &Entry| {
                ["1", "X"].iter().all(|value| [&said.fact.value, &done.fact.value].iter().any(|own| own == value))
            };
            let rivals = self
                .text
                .stated()
                .filter(|said| said.fact.aspect == done.fact.aspect && !said.is_unread && !is_rate(said));
            let (is_spare, is_unsaid) = (!self.text.has_left(&done.fact), !self.text.has(&done.fact));
            for said in rivals.filter(|said| !self.code.has_left(&said.fact)) {
                let is_undone = !self.code.has(&said.fact);
                if is_spare && (is_unsaid || is_undone) {
                    note(Gap::Rivals, Some(said), Some(done));
                } else if is_undone
                    && done.fact.value != "X"
                    && self.code.times_stated(&done.fact) > self.text.times_stated(&done.fact)
                {
                    note(Gap::Outnumbered, Some(said), Some(done));
                }
            }
            if is_unsaid && (done.is_effect || !self.has_holes) && !done.fact.goes_without_saying() {
                note(Gap::Unsaid, None, Some(done));
            }
        }
        let is_asked = |said: &&Entry| {
            let could_be_kept = self.keeps_memory && is_among(said.fact.aspect, "limit times");
            !said.is_unread && !self.is_opaque && !could_be_kept && !said.fact.goes_without_saying()
        };
        for said in self.text.stated().filter(is_asked).filter(|said| !self.code.has(&said.fact)) {
            note(Gap::Undone, Some(said), None);
        }
        found.retain(|found| found.gap.is_mistake_in(found.aspect));
        found.sort_by_key(|found| (found.gap, found.aspect != "effect"));
        found
    }
}
