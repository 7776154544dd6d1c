//! The conflicts that `sgs check` does not report: those that `allow mismatch "…"` accepts, and those that a hole causes.

use std::ops::Range;

use sgs_diagnostic::{Diagnostic, Span, text};
use sgs_runtime::Program;
use sgs_runtime::program::{Skill, SkillOrigin, Written};
use sgs_text_lint::Passage;

use crate::Review;

/// Takes them out of the review, and gives a warning for each phrase that accepts nothing.
pub(crate) fn excuse(program: &Program, skill: &Skill, review: &mut Review) -> Vec<Diagnostic> {
    if skill.accepted.is_empty() && skill.holes.is_empty() {
        return Vec::new();
    }
    let quoted = |span: Span| Passage::quoted(&skill.name, &program.files[span.file.0 as usize].text, span);
    let passage = skill.text_span.map(quoted).unwrap_or_default();
    let mut warnings = Vec::new();
    let mut excused: Vec<Span> = Vec::new();
    for phrase in &skill.accepted {
        let places: Vec<Span> = places_of(phrase, &passage).into_iter().map(|range| passage.span(range)).collect();
        if places.is_empty() {
            warnings.push(not_in_text(phrase));
        } else if skill.holes.is_empty() && !review.conflicts.iter().any(|conflict| lies_at(conflict, &places)) {
            warnings.push(accepts_nothing(phrase));
        }
        excused.extend(places);
    }
    // A card that is not equipment has none of its code while it has a hole.
    let is_blank = matches!(skill.origin, SkillOrigin::Card(card) if program.names[card].slot.is_none());
    for hole in skill.holes.iter().filter(|_| skill.text_span.is_some()) {
        review.opaque.push(hole.span);
        let places = places_of(hole, &passage);
        // A hole that quotes no part of the text could stand for any.
        if places.is_empty() || is_blank {
            review.conflicts.clear();
        }
        excused.extend(places.into_iter().map(|range| passage.span(sentences_around(range, &passage.text))));
    }
    review.conflicts.retain(|conflict| !lies_at(conflict, &excused));
    warnings
}

/// Both are read alike, so a phrase need not be in the script of its text, or have its markup.
fn places_of(phrase: &Written, passage: &Passage) -> Vec<Range<usize>> {
    let phrase = Passage::plain(&phrase.value).text;
    let found = passage.text.match_indices(phrase.trim()).filter(|(_, found)| !found.is_empty());
    found.map(|(start, found)| start..start + found.len()).collect()
}

fn sentences_around(range: Range<usize>, text: &str) -> Range<usize> {
    const STOP: char = '。';
    let last = range.start + text[range.clone()].trim_end_matches(STOP).len();
    let start = text[..range.start].rfind(STOP).map_or(0, |stop| stop + STOP.len_utf8());
    start..text[last..].find(STOP).map_or(text.len(), |stop| last + stop + STOP.len_utf8())
}

fn lies_at(conflict: &Diagnostic, places: &[Span]) -> bool {
    let overlaps =
        |span: Span, place: &Span| span.file == place.file && span.start < place.end && place.start < span.end;
    conflict.span.is_some_and(|span| places.iter().any(|place| overlaps(span, place)))
}

fn not_in_text(Written { value, span }: &Written) -> Diagnostic {
    let message = text!("“{value}” is not in the text", "描述里没有“{value}”");
    let help =
        text!("Copy the words that the conflict points at, or remove this.", "请照抄冲突所指的词句，或把它删掉。");
    Diagnostic::warning("text::idle_allowance", *span, message, help)
}

fn accepts_nothing(Written { value, span }: &Written) -> Diagnostic {
    let message = text!("there is no conflict at “{value}” to accept", "“{value}”处没有需要忽略的冲突");
    let help = text!("Remove it, so that it cannot hide a later one.", "请把它删掉，以免掩盖以后出现的冲突。");
    Diagnostic::warning("text::idle_allowance", *span, message, help)
}
