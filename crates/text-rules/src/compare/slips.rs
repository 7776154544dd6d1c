//! A clause that parses but makes no sense, such as one with a 其 that stands for nobody, and the one word that would make
//! the whole text agree with its code.

use std::ops::Range;

use sgs_diagnostic::Diagnostic;
use sgs_text_lint::Passage;

use super::messages::Messages;
use crate::binding::Reading;

/// What is written, what may be meant, and the conflict that it is.
const SLIPS: [(&str, &[&str], &str); 15] = [
    ("其", &["你"], "text::mismatch::who"),
    ("当你", &["当其他角色"], "text::mismatch::who"),
    ("两名", &["一名"], "text::mismatch::amount"),
    ("X", &["一", "两", "三"], "text::mismatch::amount"),
    ("每回合限", &["出牌阶段限"], "text::mismatch::limit"),
    ("每轮限", &["出牌阶段限"], "text::mismatch::limit"),
    ("出牌阶段限一次", &["出牌阶段"], "text::mismatch::limit"),
    ("获得", &["摸", "弃置"], "text::mismatch::effect"),
    ("使用或打出", &["使用"], "text::mismatch::effect"),
    ("打出", &["使用"], "text::mismatch::effect"),
    ("后，", &["时，"], "text::mismatch::timing"),
    ("时，", &["后，"], "text::mismatch::timing"),
    ("受到", &["造成"], "text::mismatch::timing"),
    ("造成", &["受到"], "text::mismatch::timing"),
    ("你", &["你可以"], "text::mismatch::optional"),
];

/// Each costs a reading of the whole text.
const MOST_TRIES: usize = 8;

pub(super) fn slip(reading: &Reading, messages: &Messages, agrees: &dyn Fn(&Passage) -> bool) -> Option<Diagnostic> {
    // Words that did not parse could be what gives the others their sense.
    let first = reading.holes.first().filter(|_| reading.holes.iter().all(|hole| hole.cause.is_some()))?;
    let text = &messages.passage.text;
    let mut tries: Vec<(Range<usize>, String, &'static str)> = Vec::new();
    for (written, meant, code) in SLIPS {
        // The nearest, since what comes later has no bearing on it.
        if let Some(start) = text[..first.range.end].rfind(written) {
            tries.extend(meant.iter().map(|meant| (start..start + written.len(), meant.to_string(), code)));
        }
    }
    tries.truncate(MOST_TRIES);
    // A lasting effect with no duration has no place in a rule.
    if first.cause.as_deref() == Some("place") {
        tries.push((first.range.clone(), format!("本回合{}", &text[first.range.clone()]), "text::mismatch::duration"));
    }
    let mended =
        |range: &Range<usize>, meant: &str| Passage::plain(&[&text[..range.start], meant, &text[range.end..]].concat());
    let (range, meant, code) = tries.into_iter().find(|(range, meant, _)| agrees(&mended(range, meant)))?;
    Some(messages.slip(code, range, &meant))
}
