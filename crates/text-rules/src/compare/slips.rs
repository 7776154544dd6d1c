//! A clause that makes no sense, such as one with a 其 that stands for nobody, and the one word that would make it say just
//! what the code does.

use std::ops::Range;

use sgs_diagnostic::Diagnostic;
use sgs_runtime::vocabulary::Base;
use sgs_text_lint::Passage;

use super::facts::Fact;
use super::findings::{Finding, Part};
use super::messages::{Messages, Topic};
use super::{Code, Comparison};
use super::{term_facts, word_facts};
use crate::binding::{Hole, Reading, TEXT, range_of};

/// For a clause that parses: what is written in it or before it, what may be meant, and the conflict that it is.
const SENSELESS: [(&str, &[&str], Topic); 16] = [
    ("其", &["你"], Topic::Who),
    ("当你", &["当其他角色"], Topic::Who),
    ("少摸", &["多摸"], Topic::Amount),
    ("两名", &["一名"], Topic::Amount),
    ("一名", &["两名"], Topic::Amount),
    ("X", &["一", "两", "三"], Topic::Amount),
    ("每回合限", &["出牌阶段限"], Topic::Limit),
    ("每轮限", &["出牌阶段限"], Topic::Limit),
    ("出牌阶段限一次", &["出牌阶段"], Topic::Limit),
    ("获得", &["摸", "弃置"], Topic::Effect),
    ("使用或打出", &["使用"], Topic::Effect),
    ("打出", &["使用"], Topic::Effect),
    ("后，", &["时，"], Topic::Timing),
    ("时，", &["后，"], Topic::Timing),
    ("受到", &["造成"], Topic::Timing),
    ("造成", &["受到"], Topic::Timing),
];

/// For a clause that does not: an aspect of which it states a fact that the code has nowhere, and the usual words of it.
const UNPARSED: [(&str, &[&str]); 6] = [
    ("cards", &["一张", "两张"]),
    ("people", &["一名"]),
    ("points", &["1点"]),
    ("times", &["一次"]),
    ("effect", &["使用", "获得"]),
    ("phase", &["出牌阶段"]),
];

/// Each costs a reading of the whole text.
const MOST_TRIES: usize = 8;

struct Slip {
    range: Range<usize>,
    meant: String,
    topic: Topic,
    /// The clause that it would mend.
    hole: Range<usize>,
}

/// Reads another text, unless the clause that has this place in it does not parse.
pub(crate) type Reader<'r> = &'r dyn Fn(&Passage, usize) -> Option<Reading>;

impl Code<'_> {
    pub(super) fn slip(&self, reading: &Reading, messages: &Messages, read: Reader) -> Option<Diagnostic> {
        let text = &messages.passage.text;
        let senseless = reading.holes.iter().filter(|hole| hole.cause.is_some());
        let unparsed = reading.holes.iter().filter(|hole| hole.cause.is_none());
        // Words that did not parse could be what gives those after them their sense, or an X its value.
        let is_first = |hole: &&Hole| {
            unparsed.clone().all(|other| other.range.start > hole.range.start && hole.cause.as_deref() != Some("X"))
        };
        let tries = unparsed.clone().flat_map(|hole| self.foreign_words(hole, text));
        let tries = tries.chain(senseless.take(1).filter(is_first).flat_map(|hole| nearest_words(hole, text)));
        let slip = tries.take(MOST_TRIES).find(|slip| self.is_mended_by(slip, reading, text, read))?;
        Some(messages.slip(slip.topic, slip.range, &slip.meant))
    }

    fn foreign_words(&self, hole: &Hole, text: &str) -> Vec<Slip> {
        let mut coded: Vec<Fact> = Vec::new();
        let terms = self.deeds.iter().flat_map(|deed| deed.context.iter().chain([&deed.action]));
        terms.for_each(|term| term_facts::of_term(term, &mut |_, fact| coded.push(fact)));
        let is_foreign = |fact: &Fact| {
            let is_usual =
                fact.aspect == "effect" && !fact.value.contains("play") && fact.value != "draw" || fact.value == "1";
            fact.is_stated && !is_usual && !coded.iter().any(|known| known.meets(fact))
        };
        let mut slips = Vec::new();
        for fact in word_facts::of_words(text, hole.range.clone()).into_iter().filter(is_foreign) {
            for (_, meant) in UNPARSED.iter().filter(|row| row.0 == fact.aspect) {
                let slip = |meant: &&str| Slip {
                    range: range_of(fact.span),
                    meant: meant.to_string(),
                    topic: Topic::of_aspect(fact.aspect),
                    hole: hole.range.clone(),
                };
                slips.extend(meant.iter().map(slip).filter(|slip| text[slip.range.clone()] != slip.meant));
            }
        }
        slips
    }

    /// Whether the clause is then read, and it and the changed word have their like in the code.
    fn is_mended_by(&self, slip: &Slip, reading: &Reading, text: &str, read: Reader) -> bool {
        let mended = Passage::plain(&[&text[..slip.range.start], &slip.meant, &text[slip.range.end..]].concat());
        let Some(other) = read(&mended, slip.range.start) else { return false };
        let stretch = slip.range.start.min(slip.hole.start)..slip.hole.end + slip.meant.len() - slip.range.len();
        let overlaps = |range: &Range<usize>| range.start < stretch.end && stretch.start < range.end;
        if other.holes.len() >= reading.holes.len() || other.holes.iter().any(|hole| overlaps(&hole.range)) {
            return false;
        }
        let Comparison { deeds, findings, .. } = self.compare(&other, &mended.text);
        // A pronoun that stands for nobody is wrong in any case, so only the characters have to match.
        let counts =
            |finding: &&Finding| slip.meant != "你" || finding.sides().any(|term| term.ty.base == Base::Player);
        let said = findings.iter().filter(counts).filter_map(|finding| {
            let action = finding.text.filter(|_| finding.part == Part::Action).map(|at| &deeds[at].action);
            finding.difference.text.as_ref().or(action)
        });
        let is_matched = said.filter(|term| term.span.file == TEXT).all(|term| !overlaps(&range_of(term.span)));
        let distance = self.distance(&other, &mended.text);
        is_matched
            && (distance == 0 || (distance.saturating_add(1)..usize::MAX).contains(&self.distance(reading, text)))
    }
}

/// The nearest, since what comes later has no bearing on it.
fn nearest_words(hole: &Hole, text: &str) -> Vec<Slip> {
    let slip = |range, meant: &str, topic| Slip { range, meant: meant.into(), topic, hole: hole.range.clone() };
    let mut slips = Vec::new();
    for (written, meant, topic) in SENSELESS {
        let is_whole_word =
            |&start: &usize| written != "其" || !text[start + written.len()..].starts_with(['他', '中', '余']);
        let places = text[..hole.range.end].rmatch_indices(written).map(|(start, _)| start).filter(is_whole_word);
        // Of several in the clause itself, the first.
        if let Some(start) = places.min_by_key(|&start| (start < hole.range.start, start.abs_diff(hole.range.start))) {
            slips.extend(meant.iter().map(|meant| slip(start..start + written.len(), meant, topic)));
        }
    }
    // What X is may be said after the clause.
    if let Some(at) = text[hole.range.end..].find("X为其").filter(|_| text[hole.range.clone()].contains('X')) {
        let start = hole.range.end + at + "X为".len();
        slips.push(slip(start..start + '其'.len_utf8(), "你", Topic::Who));
    }
    slips.sort_by_key(|slip| slip.range.start < hole.range.start);
    slips.truncate(MOST_TRIES - 2);
    if let Some("place" | "fresh") = hole.cause.as_deref() {
        // A lasting effect with no duration has no place in a rule, and nor has an effect with no timing.
        let words = &text[hole.range.clone()];
        slips.push(slip(hole.range.clone(), &format!("本回合{words}"), Topic::Duration));
        if let Some(rest) = words.strip_prefix('你').filter(|rest| !rest.starts_with('可')) {
            slips.push(slip(hole.range.clone(), &format!("你可以{rest}"), Topic::Optional));
        }
    }
    slips
}
