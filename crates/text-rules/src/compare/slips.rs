//! A clause that makes no sense, such as one with a 其 that stands for nobody, and the one word that would make it say just
//! what the code does.

use std::ops::Range;

use sgs_diagnostic::Diagnostic;
use sgs_runtime::vocabulary::Base;
use sgs_text_lint::Passage;

use super::facts::Fact;
use super::findings::{Finding, Part};
use super::ledger::Ledger;
use super::messages::{Messages, Topic};
use super::{Code, Comparison};
use super::{term_facts, word_facts};
use crate::binding::{Hole, Reading, TEXT, range_of};

/// For a clause that parses: what is written in it or before it, what may be meant, and the conflict that it is.
const SENSELESS: [(&str, &[&str], Topic); 17] = [
    ("其", &["你"], Topic::Who),
    ("令你", &["令其"], Topic::Who),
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

/// Of each of the two kinds. Each costs a reading of the whole text.
const MOST_TRIES: usize = 8;
/// For one word.
const MOST_MEANT: usize = 3;

/// The characters of tags, limits and the owner's own turn, none of which brings in anyone.
const OF_NOBODY: &str =
    "锁定限觉醒主公转换隐匿技你的准备判摸牌出弃结束阶段回合开始时后前一两三次每轮游戏首个各若手数体力值上大小于不，。";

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
    pub(super) fn slip(
        &self,
        reading: &Reading,
        ledger: &Ledger,
        messages: &Messages,
        read: Reader,
    ) -> Option<Diagnostic> {
        let text = &messages.passage.text;
        let senseless = reading.holes.iter().filter(|hole| hole.cause.is_some());
        let unparsed = reading.holes.iter().filter(|hole| hole.cause.is_none());
        // Words that did not parse could be what gives those after them their sense, or an X its value.
        let is_first = |hole: &&Hole| {
            unparsed.clone().all(|other| other.range.start > hole.range.start && hole.cause.as_deref() != Some("X"))
        };
        let nearest = senseless.take(1).filter(is_first).flat_map(|hole| nearest_words(hole, text));
        let foreign = reading.holes.iter().flat_map(|hole| self.foreign_words(hole, text, ledger));
        let mut tries = nearest.take(MOST_TRIES).chain(foreign.take(MOST_TRIES));
        let slip = tries.find(|slip| self.is_mended_by(slip, reading, text, read));
        let slip = slip.or_else(|| reading.holes.iter().find_map(|hole| stray_pronoun(hole, text)))?;
        Some(messages.slip(slip.topic, slip.range, &slip.meant))
    }

    /// For each word of a hole that no unmatched code bears out, the words for what the code has of that aspect.
    fn foreign_words(&self, hole: &Hole, text: &str, ledger: &Ledger) -> Vec<Slip> {
        let (left, mut coded) = (ledger.left_in_code(), Vec::new());
        let terms = self.deeds.iter().flat_map(|deed| deed.context.iter().chain([&deed.action]));
        terms.for_each(|term| term_facts::of_term(term, &mut |_, fact| coded.push(fact)));
        let mut foreign = word_facts::of_words(text, hole.range.clone());
        // A card's name is also that of its skill.
        let is_borne_out = |fact: &Fact| {
            left.iter().any(|known| known.meets(fact) || known.aspect == "skill" && known.value == fact.value)
        };
        foreign.retain(|fact| fact.is_stated && !fact.goes_without_saying() && !is_borne_out(fact));
        foreign.sort_by_key(|fact| coded.iter().any(|known| known.meets(fact)));
        let mut slips = Vec::new();
        for fact in foreign {
            let one = Fact { value: "1".into(), ..fact.clone() };
            let rivals = left.iter().copied().chain((fact.aspect != "name").then_some(&one)).chain(&coded);
            let mut all: Vec<String> = Vec::new();
            for words in
                rivals.filter(|rival| rival.aspect == fact.aspect && !rival.meets(&fact)).filter_map(Fact::words)
            {
                all.extend((!all.contains(&words)).then_some(words));
            }
            let (range, topic) = (range_of(fact.span), Topic::of_aspect(fact.aspect));
            let slip = |meant| Slip { range: range.clone(), meant, topic, hole: hole.range.clone() };
            slips.extend(all.into_iter().take(MOST_MEANT).map(slip));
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

/// A 其 that opens a clause before anyone has been mentioned is wrong, whatever the rest of the clause says.
fn stray_pronoun(hole: &Hole, text: &str) -> Option<Slip> {
    let (before, rest) = (&text[..hole.range.start], text[hole.range.clone()].strip_prefix('其')?);
    let is_stray = before.ends_with('，')
        && before.chars().all(|c| OF_NOBODY.contains(c))
        && !rest.starts_with(['他', '它', '中', '余']);
    let range = hole.range.start..hole.range.start + '其'.len_utf8();
    is_stray.then(|| Slip { range, meant: "你".into(), topic: Topic::Who, hole: hole.range.clone() })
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
    // A state or a need has no afterwards.
    if hole.cause.as_deref() == Some("after") && text[hole.range.clone()].ends_with('后') {
        slips.push(slip(hole.range.end - '后'.len_utf8()..hole.range.end, "时", Topic::Timing));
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
