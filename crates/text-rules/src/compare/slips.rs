//! A clause that parses but makes no sense, such as one with a 其 that stands for nobody, and the one word that would make
//! the whole text agree with its code.

use std::ops::Range;

use sgs_diagnostic::Diagnostic;
use sgs_text_lint::Passage;

use super::messages::Messages;
use crate::binding::Reading;

/// What is written, what may be meant, and the conflict that it is.
const SLIPS: [(&str, &[&str], &str); 5] = [
    ("其", &["你"], "text::mismatch::who"),
    ("X", &["一", "两", "三"], "text::mismatch::amount"),
    ("你", &["你可以"], "text::mismatch::optional"),
    ("使用或打出", &["使用"], "text::mismatch::effect"),
    ("打出", &["使用"], "text::mismatch::effect"),
];

/// Each costs a reading of the whole text.
const MOST_TRIES: usize = 6;

pub(super) fn slip(reading: &Reading, messages: &Messages, agrees: &dyn Fn(&Passage) -> bool) -> Option<Diagnostic> {
    // Words that did not parse could be what gives the others their sense.
    let first = reading.holes.first().filter(|_| reading.holes.iter().all(|hole| hole.cause.is_some()))?;
    let text = &messages.passage.text;
    let mut tries: Vec<(Range<usize>, &str, &'static str)> = Vec::new();
    for (written, meant, code) in SLIPS {
        for (offset, _) in text[first.range.clone()].match_indices(written) {
            let start = first.range.start + offset;
            tries.extend(meant.iter().map(|meant| (start..start + written.len(), *meant, code)));
        }
    }
    let mended =
        |range: &Range<usize>, meant: &str| Passage::plain(&[&text[..range.start], meant, &text[range.end..]].concat());
    let (range, meant, code) =
        tries.into_iter().take(MOST_TRIES).find(|(range, meant, _)| agrees(&mended(range, meant)))?;
    Some(messages.slip(code, range, meant))
}
